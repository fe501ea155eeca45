"""Checks every sentence of advice against the two plays that it stands beside.

python -m benchmarks.advice puzzles|games [--count N]

The checker reads the English that a player reads, and shares no code with the advice. `puzzles`
needs Node.js, since the browser explains a try at a puzzle.
"""

import json
import os
import re
import subprocess
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import django

from benchmarks.habits import CARELESS, SENSIBLE
from games.advice import worded
from games.engine import RULE_SETS, STANDARD, Log, Position, deck_of_seed, read_log, tokens
from games.puzzles import bank
from games.solver._rounds import split_game
from games.solver.mistakes import explain_mistake
from games.solver.practice import is_good_play
from games.solver.puzzles import all_plays
from games.solver.skill import measure_skill

_BROWSER = Path(__file__).parents[1] / "tests" / "js" / "answer.js"


class Case(NamedTuple):
    """Advice as it is shown, and the two plays of a round that it compares."""

    start: Position
    played: Log
    better: Log
    sentence: str
    why: str


class Play:
    """What a play did with each card. Cards are tokens, such as "TH"."""

    def __init__(self, start: Position, moves: Log) -> None:
        piles = list(map(tokens, start.piles))
        self.moved, self.gone = set[str](), set[str]()
        for kind, source, *target in map(list, tokens(moves)):
            pile = piles[int(source) - 1]
            card = pile.pop()
            if kind == "x":
                self.gone.add(card)
                continue
            piles[int(target[0]) - 1].append(card)
            if pile:
                self.moved.add(card)
        self.cards = {card for pile in piles for card in pile}
        self.tops = {pile[-1] for pile in piles if pile}
        self.bottoms = {pile[0] for pile in piles if pile}
        self.under = {card: pile[:depth] for pile in piles for depth, card in enumerate(pile)}
        self.open_piles = sum(not pile or pile[0][0] != "A" for pile in piles)


def _beats(card: str, other: str) -> bool:
    ranks = "23456789TJQKA"
    return card[1] == other[1] and ranks.index(card[0]) > ranks.index(other[0])


def faults(case: Case) -> list[str]:
    """Return what is wrong with a case's advice. Words that are not understood are a fault."""
    own, better = Play(case.start, case.played), Play(case.start, case.better)
    sentence, why = (
        text.replace("\ufe0e", "").translate(str.maketrans("♠♥♦♣", "SHDC"))
        for text in (case.sentence, case.why)
    )
    sentence, why = (re.sub(r"10(?=[SHDC])", "T", text) for text in (sentence, why))
    verb, card = sentence.split()[:2]
    is_true = {
        "Discarding": card in better.gone - own.gone,
        "Moving": card in better.moved - own.moved,
        "Holding": card in own.gone - better.gone,
        "Leaving": card in own.moved - better.moved - better.gone,
    }[verb]
    exact = re.search(r"worth (\d+) more", sentence)
    checks = {
        "the advice is not what the plays differ in": is_true,
        "the card lies alike on both tables": own.under.get(card) != better.under.get(card),
        "the worth is wrong": not exact or int(exact[1]) == len(own.cards) - len(better.cards),
    }
    for pattern, (claim, link) in _claims(own, better, tokens(case.start.stock), verb, card):
        if match := re.fullmatch(pattern.replace("CARD", "(..)").replace("#", r"(\d+)"), why):
            values = [int(each) if each.isdigit() else each for each in match.groups()]
            checks["the reason is false"] = claim(*values)
            checks["the reason is about other cards"] = link(*values)
            return [fault for fault, holds in checks.items() if not holds]
    return ["the reason is not understood"]


Test = Callable[..., bool]


def _claims(
    own: Play, better: Play, stock: list[str], verb: str, advised: str
) -> Iterable[tuple[str, tuple[Test, Test]]]:
    """Pair each reason with a test that it is true, and a test that it explains the advice."""
    more = len(own.cards) - len(better.cards)
    frees_a_pile = len(better.tops) < len(own.tops)

    def higher(card: str, cards: Iterable[str] = stock) -> int:
        return sum(_beats(other, card) for other in cards)

    def lower(card: str) -> int:
        return sum(_beats(card, other) for other in stock)

    def is_advised(*verbs: str) -> Test:
        return lambda card, *_: verb in verbs and card == advised

    def lies_under_advised(card: str, _: int) -> bool:
        return verb in ("Moving", "Discarding") and own.under.get(advised, [])[-1:] == [card]

    def is_uncovered(card: str) -> bool:
        return card in own.cards - own.tops and card in better.tops | better.gone | better.moved

    def closes(card: str, count: int = 0) -> bool:
        is_ace_in_gap = card[0] == "A" and card in own.bottoms - better.bottoms
        return is_ace_in_gap and count == own.open_piles < better.open_piles

    def stays(card: str, count: int = 0) -> bool:
        is_in_gap = card in own.bottoms & own.moved and frees_a_pile
        return is_in_gap and higher(card) == count and not higher(card, own.cards)

    def is_lifted(card: str) -> bool:
        return bool(own.under.get(card)) and card in better.bottoms

    kept = better.cards - own.cards
    claims: dict[str, tuple[Test, Test]] = {
        "(?:That uncovers|It would have uncovered) CARD, and the round clears # more cards?.": (
            lambda card, count: is_uncovered(card) and count == more > 0,
            lies_under_advised,
        ),
        "The better play clears # more cards? in this round.": (
            lambda count: count == more > 0,
            lambda _: verb in ("Moving", "Discarding"),
        ),
        "Kept on the table, CARD can beat # cards? still to come.": (
            lambda card, count: card in kept and count == lower(card) > 0,
            is_advised("Holding"),
        ),
        "Kept on the table, CARD can beat CARD if that is uncovered after the last draw.": (
            lambda card, low: card in kept and low in better.cards and _beats(card, low),
            is_advised("Holding"),
        ),
        "An ace never leaves, so a pile with CARD at its bottom .* leaves # piles? that can be.": (
            closes,
            is_advised("Leaving"),
        ),
        "An ace never leaves. With CARD in the gap, every pile has an ace at its bottom, .*": (
            closes,
            is_advised("Leaving"),
        ),
        "In the gap, CARD stays until (?:one of )?the # cards? that can beat it turns up. .*": (
            stays,
            is_advised("Leaving"),
        ),
        "No card to come can beat CARD, so in the gap it is likely to fill that pile for good.": (
            stays,
            is_advised("Leaving"),
        ),
        "The better play takes CARD off its pile: # cards? to come can beat it.": (
            lambda card, count: is_lifted(card) and count == higher(card),
            is_advised("Moving"),
        ),
        "No card to come can beat CARD, and it was left blocking # cards?.": (
            lambda card, n: is_lifted(card) and not higher(card) and n == len(own.under[card]),
            is_advised("Moving"),
        ),
        "The better play keeps a pile free, .*": (
            lambda: frees_a_pile,
            lambda: advised in own.bottoms - better.bottoms,
        ),
        "(?:That|The better play) uncovers CARD, which can beat # cards? still to come.": (
            lambda card, count: card in better.tops and is_uncovered(card) and count == lower(card),
            lies_under_advised,
        ),
        "(?:That|The better play) uncovers CARD, which # cards? still to come can beat.": (
            lambda card, n: card in better.tops and is_uncovered(card) and n == higher(card),
            lies_under_advised,
        ),
        "The better table clears more cards on average, .*": (
            lambda: bool(stock) and more <= 0,
            lambda: True,
        ),
    }
    return claims.items()


def explained(start: Position, played: Log, better: Log, worth: float = 1) -> Case:
    """Return the server's advice on a play."""
    words = worded(explain_mistake(start, played, better, worth), was_made=False)
    return Case(start, played, better, words["sentence"], words["why"])


def ask_browser(question: str, plays: list[tuple[Position, Log, Log]]) -> Any:
    """Return what the browser's code answers for each start, play and better play."""
    cases: list[Any] = [
        [
            start.rules.may_move_lone_card,
            tokens(start.stock),
            tokens(played),
            tokens(better),
            *map(tokens, start.piles),
        ]
        for start, played, better in plays
    ]
    asked = json.dumps({"question": question, "cases": cases})
    return json.loads(subprocess.check_output(["node", _BROWSER], input=asked, text=True))


def in_the_browser(plays: list[tuple[Position, Log, Log]]) -> list[Case]:
    answers = ask_browser("advise", plays)
    return [Case(*play, *words) for play, words in zip(plays, answers, strict=True)]


def of_puzzles(entries: Iterable[bank.BankPuzzle]) -> list[Case]:
    """Return the advice that the puzzles ship with, and that on every play that they refuse."""
    shipped, refused = [], []
    for entry in entries:
        start, mistake = entry.start(STANDARD), entry.mistake(STANDARD)
        tempting, best = read_log(entry.tempting), read_log(entry.best)
        words = worded(mistake, was_made=False)
        shipped.append(Case(start, tempting, best, words["sentence"], words["why"]))
        plays = all_plays(start).values()
        refused += [(start, moves, best) for end, moves in plays if not is_good_play(mistake, end)]
    return shipped + in_the_browser(refused)


def of_games(count: int) -> Iterator[Case]:
    """Yield the advice on each mistake of simulated players, under every rule set."""
    for number, rules, player in zip(
        range(count), cycle(RULE_SETS.values()), cycle((CARELESS, SENSIBLE))
    ):
        deck = deck_of_seed(f"advice/{number}")
        moves = player.play(deck, rules, Random(number))[1]
        rounds = split_game(deck, moves, rules)
        for each in measure_skill(deck, moves, rules, "", samples=64).rounds:
            if each.kind:
                start, played, _ = rounds[each.round]
                yield explained(start, played, each.reference_moves, -each.skill)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("puzzles", "games"))
    parser.add_argument("--count", type=int, default=3000, help="The number of puzzles, or games.")
    arguments = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    is_games, count = arguments.check == "games", arguments.count
    found = list(map(faults, of_games(count) if is_games else of_puzzles(bank.entries()[:count])))
    print(f"{sum(map(bool, found))} of {len(found)} pieces of advice have a fault")
    for fault, times in Counter(fault for each in found for fault in each).most_common():
        print(f"  {times}: {fault}")
