"""Reviews a finished game: its choices, its mistakes and what they cost.

A review is plain JSON, the same whatever `store` already holds. docs/reviews.md lists its fields.
"""

from games.engine import Deck, Log, Rules, tokens
from games.solver._cache import Store
from games.solver._hindsight import (
    best_by_round,
    good_play_by_round,
    last_round_won_by_good_play,
    last_winnable_round,
)
from games.solver._players import reference_player
from games.solver._playouts import SURE_MISTAKE, expected_score, good_tables, tempting_mistake
from games.solver._rounds import Round, after, split_game
from games.solver.findings import (
    AvoidedMistake,
    BlindFindings,
    BlindRound,
    Findings,
    LostWin,
    Mistake,
    ReviewedRound,
)
from games.solver.mistakes import explain_mistake
from games.solver.skill import REFERENCE_VERSION, RoundSkill, Skill, measure_skill

__all__ = [
    "Store",
    "add_hindsight",
    "close_call",
    "review_choices",
    "review_game",
    "review_mistakes",
]


def review_game(
    deck: Deck,
    moves: Log,
    rules: Rules,
    store: Store,
    *,
    key: str = "",
    par: int | None = None,
    first_round: int = 0,
) -> Findings:
    """Return a game's whole review: `review_choices`, followed by `add_hindsight`."""
    findings = review_choices(deck, moves, rules, store, key=key, par=par, first_round=first_round)
    return add_hindsight(findings, deck, moves, rules, store)


def review_choices(
    deck: Deck,
    moves: Log,
    rules: Rules,
    store: Store,
    *,
    key: str = "",
    par: int | None = None,
    first_round: int = 0,
) -> BlindFindings:
    """Review a game's choices, using only the cards that the player could see.

    `key` and `first_round` are passed to `measure_skill`, whose figures the review explains.
    A log that ends while moves remain is treated as a game that was stopped there.
    """
    rounds = split_game(deck, moves, rules)
    skill = measure_skill(deck, moves, rules, key, first_round=first_round)
    entries = _entries(rounds, skill, store)
    score = rounds[-1].end.cleared
    # Par is for a whole game, so it does not apply to one that began at a later round.
    par = None if first_round else par
    expected = _expected_before_play(entries[first_round]) if skill.rounds else score
    baseline = expected if par is None else par
    return {
        "expected_at_start": _expected_before_play(entries[0]),
        "luck": _rounded(sum(entry["luck"] for entry in entries)),
        "mistakes": _rounded(sum(map(_loss, entries))),
        "final_score": score,
        "baseline": baseline,
        "baseline_is_par": par is not None,
        "skill": skill.total,
        "luck_from_baseline": _rounded(score - baseline - skill.total, 2),
        "reference_version": REFERENCE_VERSION,
        "rounds": entries,
    }


def review_mistakes(
    deck: Deck, moves: Log, rules: Rules, store: Store, *, key: str = "", first_round: int = 0
) -> dict[int, Mistake]:
    """Return only the mistakes that `review_choices` would find, by round, at far less cost."""
    rounds = split_game(deck, moves, rules)
    skill = measure_skill(deck, moves, rules, key, first_round=first_round)
    figures = {each.round: each for each in skill.rounds}
    return {
        number: _mistake(
            rounds[number], figures[number], store, ends_game=number == len(rounds) - 1
        )
        for number, is_best in skill.choices
        if not is_best
    }


def close_call(deck: Deck, moves: Log, rules: Rules, skill: Skill) -> int | None:
    """Return the round that lost the win, if it was no mistake. `skill` is that game's."""
    judged = [each.round for each in skill.rounds]
    number = last_round_won_by_good_play(split_game(deck, moves, rules), judged)
    return None if (number, False) in skill.choices else number


def add_hindsight(
    findings: BlindFindings, deck: Deck, moves: Log, rules: Rules, store: Store
) -> Findings:
    """Return the findings of `review_choices`, with what the true order of the stock shows."""
    rounds = split_game(deck, moves, rules)
    best, good_play = best_by_round(rounds, store), good_play_by_round(rounds)
    entries: list[ReviewedRound] = []
    for entry, before, left in zip(findings["rounds"], best[:-1], best[1:], strict=True):
        was_sound = entry["skill"] is not None and entry["mistake"] is None
        entries.append(
            {
                **entry,
                "good_play_before": good_play[entry["round"]],
                "good_play_after": good_play[entry["round"] + 1],
                "best_reachable": left.score,
                "proven": left.proven,
                "best_line": tokens(before.moves),
                "best_line_score": before.score,
                "best_line_proven": before.proven,
                "unlucky_cost": before.score - left.score if was_sound and left.proven else 0,
            }
        )
    return {
        **findings,
        "lost_win": _lost_win(rounds, findings["rounds"]),
        "win_lost_in_round": last_winnable_round(best),
        "best_at_start": best[0].score,
        "best_at_start_proven": best[0].proven,
        "rounds": entries,
    }


def _lost_win(rounds: list[Round], entries: list[BlindRound]) -> LostWin | None:
    judged = [entry["round"] for entry in entries if entry["skill"] is not None]
    if (number := last_round_won_by_good_play(rounds, judged)) is None:
        return None
    start = rounds[number].start
    return {
        "round": number,
        "moves": tokens(reference_player(start.rules).play_round(start)),
        "is_close_call": entries[number]["mistake"] is None,
    }


def _entries(rounds: list[Round], skill: Skill, store: Store) -> list[BlindRound]:
    figures = {each.round: each for each in skill.rounds}
    choices = dict(skill.choices)
    entries: list[BlindRound] = []
    for number, played in enumerate(rounds):
        ends_game, figure = played is rounds[-1], figures.get(number)
        expected = played.end.cleared if ends_game else expected_score(played.end, store)
        entry: BlindRound = {
            "round": number,
            "expected": _rounded(expected),
            "luck": 0.0,
            "skill": figure.skill if figure else None,
            "is_choice": number in choices,
            "mistake": None,
            "avoided": _avoided(played, store) if choices.get(number) else None,
        }
        if figure and choices.get(number) is False:
            entry["mistake"] = _mistake(played, figure, store, ends_game=ends_game)
        if entries:
            entry["luck"] = _rounded(_expected_before_play(entry) - entries[-1]["expected"])
        entries.append(entry)
    return entries


def _loss(entry: BlindRound) -> float:
    return entry["mistake"]["worth"] if entry["mistake"] else 0.0


def _expected_before_play(entry: BlindRound) -> float:
    return _rounded(entry["expected"] + _loss(entry))


def _rounded(cards: float, decimals: int = 1) -> float:
    """Round a figure. Figures are rounded before they are summed, so they add up as shown."""
    # Adding 0.0 turns -0.0 into 0.0.
    return round(cards, decimals) + 0.0


def _mistake(played: Round, figure: RoundSkill, store: Store, *, ends_game: bool) -> Mistake:
    start, moves = played.start, figure.reference_moves
    better = after(start, moves)
    # The key's samples can understate a sure mistake.
    worth = -figure.skill if figure.kind else SURE_MISTAKE
    explained = explain_mistake(start, played.moves, moves, worth, ends_game=ends_game)
    return {
        **explained,
        "good_tables": good_tables(start, better, store) if better.stock else [],
    }


def _avoided(played: Round, store: Store) -> AvoidedMistake | None:
    """Explain the most tempting mistake of a round that was played well."""
    if not (tempting := tempting_mistake(played.start, played.end, store)):
        return None
    moves, worth = tempting
    return {
        **explain_mistake(played.start, moves, played.moves, worth),
        # Counting the cards that each play clears would not have told the two apart.
        "is_hard": after(played.start, moves).cleared >= played.end.cleared,
    }
