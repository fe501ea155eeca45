"""Gives a puzzle the one shape that the API and the page use, in the reader's language."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language, pgettext

from games.advice import worded
from games.engine import RULE_SETS, Position, read_log, rounds_of, tokens
from games.models import Game
from games.puzzles import bank
from games.puzzles.models import OwnMistake, start_of_round
from games.puzzles.themes import THEME_OF_REASON
from games.solver.findings import Mistake
from games.solver.mistakes import explain_mistake

Shown = dict[str, Any]


def bank_puzzle(entry: bank.BankPuzzle, rules: str) -> Shown:
    return _bank_puzzle(entry, rules, get_language())


def own_puzzle(own: OwnMistake) -> Shown:
    return {**mistake_as_puzzle(own.game, own.round, own.mistake), "id": str(own)}


def mistake_as_puzzle(game: Game, round: int, mistake: Mistake) -> Shown:
    """Return a round of a game as a puzzle with no id, for which no attempt is stored."""
    start = start_of_round(game, round)
    # The mistake may have been stored by an earlier release, with advice that has since improved.
    played, better = rounds_of(game.log)[round], read_log(mistake["moves"])
    explained = explain_mistake(start, played, better, mistake["worth"])
    mistake = {**explained, "good_tables": mistake["good_tables"]}
    return {**_puzzle(start, mistake, is_from_game=True), "game": game.id}


# Newcomers all get puzzles from the same 650 or so of the bank, so those are worth keeping.
@lru_cache(maxsize=768)
def _bank_puzzle(entry: bank.BankPuzzle, rules: str, language: str) -> Shown:
    start, mistake = entry.start(RULE_SETS[rules]), entry.mistake(RULE_SETS[rules])
    shown = _puzzle(start, mistake, is_from_game=False)
    return {**shown, "id": str(entry.number), "difficulty": entry.difficulty, "theme": entry.theme}


def _puzzle(start: Position, mistake: Mistake, *, is_from_game: bool) -> Shown:
    words = worded(mistake, was_made=False)
    name = pgettext("play", "As played") if is_from_game else pgettext("play", "Tempting")
    context = {"start": start, "mistake": words, "name": name}
    return {
        "id": None,
        "game": None,
        "difficulty": None,
        "theme": THEME_OF_REASON.get(mistake["reason"]["code"]),
        "rules": start.rules.name,
        "piles": list(map(tokens, start.piles)),
        "unseen": tokens(start.stock),
        "answer": mistake["moves"],
        "tempting": mistake["played_moves"],
        "tables": mistake["tables"],
        "good_tables": mistake["good_tables"],
        "sentence": words["sentence"],
        "why": words["why"],
        "html": " ".join(render_to_string("games/puzzles/explanation.html", context).split()),
    }
