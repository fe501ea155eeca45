"""Reads the arguments of `acesup-bot`, and runs its commands."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from uuid import UUID

from games.engine import RULE_SETS
from games.kit._entering import enter, play_today
from games.kit._measuring import measure, report
from games.kit._players import BUILT_IN
from games.kit._playing import KitError, load_bot, version_of
from games.kit._site import Site

_BOT = f"FILE.py with a function `bot`, FILE.py:FUNCTION, or one of {', '.join(BUILT_IN)}"


def _whole(written: str, least: int = 1) -> int:
    if not written.isdecimal() or int(written) < least:
        raise ArgumentTypeError(f"give a whole number from {least} up, not {written!r}")
    return int(written)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="acesup-bot", description="Measure an Aces Up bot, or enter it.")
    commands = parser.add_subparsers(dest="command", required=True)
    local = commands.add_parser("measure", help="play numbered deals here, with one bot or two")
    arena = commands.add_parser("enter", help="play a run of 1,000 deals in a site's arena")
    daily = commands.add_parser("daily", help="play today's deal on a site")
    for command in (local, arena, daily):
        command.add_argument("bot", help=_BOT)
    local.add_argument("rival", nargs="?", help="a second bot, to compare on the same deals")
    local.add_argument("--deals", type=_whole, default=1000, help="how many (default: 1000)")
    local.add_argument(
        "--first", type=partial(_whole, least=0), default=1, help="the first deal's number"
    )
    for command in (arena, daily):
        command.add_argument("--site", required=True, help="such as https://aces.example.org")
        command.add_argument("--token", help="a bot account's token (default: $ACESUP_TOKEN)")
    arena.add_argument("--version", help="a label for the board (default: from the bot's file)")
    arena.add_argument("--run", type=UUID, help="go on with this unfinished run")
    for command in (local, arena):
        command.add_argument("--rules", type=str.lower, choices=RULE_SETS, default="standard")
        command.add_argument("--jobs", type=_whole, help="processes to use (default: every core)")
    return parser


def _run(given: Namespace) -> Iterator[str]:
    load_bot(given.bot)
    if given.command == "measure":
        names, rules = list(filter(None, (given.bot, given.rival))), RULE_SETS[given.rules]
        numbers = range(given.first, given.first + given.deals)
        yield from report(names, measure(names, rules, numbers, given.jobs), rules)
        return
    if not (token := given.token or os.environ.get("ACESUP_TOKEN")):
        raise KitError("Give a bot account's token, in ACESUP_TOKEN or as --token.")
    site = Site(given.site, token)
    if given.command == "daily":
        yield play_today(site, given.bot)
    else:
        version = version_of(given.bot) if given.version is None else given.version
        label, run_id = " ".join(version.split()), given.run and str(given.run)
        yield from enter(site, given.bot, RULE_SETS[given.rules], label, run_id, given.jobs)


def run_command(arguments: Sequence[str]) -> None:
    """Run one command and print what it reports. A fault ends the process with its message."""
    try:
        for line in _run(_parser().parse_args(arguments)):
            print(line, flush=True)
    except KitError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
