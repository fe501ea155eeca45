"""Plays a bot on a site: a run in its arena, or today's deal."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from uuid import uuid4

from tqdm import tqdm

from games.engine import LAST_ROUND, PACK, RULE_SETS, Card, Rules, tokens, write
from games.engine.cards import CARD_OF_TOKEN
from games.kit._cores import on_cores
from games.kit._measuring import describe, play_numbered
from games.kit._playing import KitError, load_bot, play_round
from games.kit._site import Answer, Refused, Site
from games.kit._table import Table

_TRIAL_DEALS = 20
_SCORING_PATIENCE = 600


def enter(
    site: Site, name: str, rules: Rules, version: str, run_id: str | None, jobs: int | None
) -> Iterator[str]:
    """Play a run to its end, and yield lines to print. An unfinished run is picked up first."""
    runs = site.call("GET", "arena/runs/?limit=200")["results"]
    unfinished = [run for run in runs if run["status"] in ("playing", "scoring")]
    own = (
        run["id"] for run in unfinished if (run["rules"], run["version"]) == (rules.name, version)
    )
    run_id = run_id or next(own, None)
    for other in unfinished:
        if other["status"] == "playing" and other["id"] != run_id:
            yield (
                f"A run of version {other['version']!r} is unfinished, and after a day counts as it"
                f" stands. To go on with it, add --run {other['id']}"
            )
    if run_id:
        run = site.call("GET", f"arena/runs/{run_id}/")
        yield f"Picking up run {run['id']} of version {run['version']!r}."
    else:
        _try_out(name, rules)
        body = {"id": str(uuid4()), "version": version, "rules": rules.name}
        run = site.call("POST", "arena/runs/", body)
        yield f"Started run {run['id']} of version {run['version']!r}."
    try:
        run = _play_run(site, name, run, jobs)
    except (KitError, KeyboardInterrupt) as error:
        raise KitError(
            f"{str(error) or 'Stopped.'}\n\nTo go on with this run, add --run {run['id']}"
            "\nLeft for a day, it counts as it stands."
        ) from None
    yield "Every round is stored. Waiting for the site to score the run."
    run = _wait_for_score(site, run)
    figures = (run[key] for key in ("adjusted", "error", "cleared", "wins", "games"))
    yield f"{name}: {describe(*figures)}"
    yield f"Its costliest mistakes, and the board: {run['url']}"


def _try_out(name: str, rules: Rules) -> None:
    """Play a few deals locally to catch the bot's faults, since a game started on a site counts."""
    for number in range(1, _TRIAL_DEALS + 1):
        play_numbered(name, rules, number)


def _play_run(site: Site, name: str, run: Answer, jobs: int | None) -> Answer:
    if run["status"] != "playing":
        return run
    count = len(run["tables"])
    bar = {"total": (LAST_ROUND + 1) * count, "initial": run["round"] * count, "unit": "table"}
    with on_cores(jobs) as each, tqdm(**bar, desc="Playing", disable=None, leave=False) as progress:
        while run["status"] == "playing":
            moves = []
            for played in each(partial(_play_table, name, run["rules"]), enumerate(run["tables"])):
                moves.append(played)
                progress.update()
            path = f"arena/runs/{run['id']}/rounds/{run['round']}/"
            run = site.call("PUT", path, {"moves": moves})
    return run


def _play_table(name: str, rules: str, numbered: tuple[int, Answer]) -> str:
    number, sent = numbered
    table = _table(rules, sent["piles"], (CARD_OF_TOKEN[token] for token in sent["unseen"]))
    return write(play_round(load_bot(name), table, f"Table {number}"))


def _table(rules: str, piles: list[list[str]], unseen: Iterable[Card]) -> Table:
    cards = tuple(tuple(CARD_OF_TOKEN[token] for token in pile) for pile in piles)
    return Table(RULE_SETS[rules], cards, frozenset(sorted(unseen)))


def _wait_for_score(site: Site, run: Answer) -> Answer:
    for _ in range(_SCORING_PATIENCE):
        if run["status"] == "done":
            return run
        if run["status"] == "failed":
            raise KitError(
                "The site could not score the run. Tell its operator, or enter another run."
                f" If a later try succeeds, the result will be at {run['url']}"
            )
        time.sleep(1)
        run = site.call("GET", f"arena/runs/{run['id']}/")
    raise KitError(f"The site has not scored the run yet. Its result will be at {run['url']}")


def play_today(site: Site, name: str) -> str:
    """Play today's deal and each bonus deal that a win opens, and describe the result."""
    # This request is refused for a person's account, whose first try a program must not use up.
    site.call("GET", "arena/runs/?limit=1")
    deal = site.call("GET", "deals/today/")
    _try_out(name, RULE_SETS[deal["rules"]])
    path = f"deals/{deal['date']}/"
    game = _play(site, name, path)
    played = [game]
    # The site says where the day ends. A retry asks too, to take up a day that was interrupted.
    while played[-1]["status"] == "won":
        try:
            played.append(_play(site, name, f"{path}bonus/{len(played)}/"))
        except Refused as refused:
            if refused.answer["code"] not in ("forbidden", "not_found"):
                raise
            break
    rank = played[-1]["rank"] or game["rank"]
    place = f"rank {rank} among bots" if rank else "not ranked"
    retry = ", since only the day's first try counts" if game["kind"] != "first" else ""
    cleared = " + ".join(str(each["cleared"]) for each in played)
    return f"{deal['date']}: {cleared} cleared (par {deal['par']}), {place}{retry}."


def _play(site: Site, name: str, path: str) -> Answer:
    """Play a game on the deal at `path` to its end, or return the one try already made on it."""
    try:
        game = site.call("POST", f"{path}games/", {"id": str(uuid4())})
    except Refused as refused:
        if refused.answer["code"] not in ("game_in_progress", "game_over"):
            raise
        game = refused.answer["game"]
    while game["status"] == "playing":
        unseen = set(PACK) - {CARD_OF_TOKEN[token] for token in game["dealt"]}
        table = _table(game["rules"], game["piles"], unseen)
        moves = tokens(play_round(load_bot(name), table, f"The deal of {game['date']}"))
        body = {"moves": game["moves"] + moves + ["d"] * bool(unseen), "finish": not unseen}
        game = site.call("PUT", f"games/{game['id']}/moves/", body)
    return game
