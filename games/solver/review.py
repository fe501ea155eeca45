"""The review of a finished game: what was skill, and what was luck.

A review is plain JSON, the same whatever `store` already holds. docs/solver.md lists its fields.
"""

from typing import Any

from games.engine import Deck, Log, Position, Rules, tokens
from games.solver._advice import advice
from games.solver._cache import Store
from games.solver._hindsight import best_by_round, round_that_lost_the_win
from games.solver._playouts import expected_score, good_tables, is_as_good
from games.solver._reasons import reason
from games.solver._rounds import Round, after, split_game
from games.solver.skill import LEAST_MISTAKE, REFERENCE_VERSION, RoundSkill, Skill, measure_skill

__all__ = ["Store", "add_hindsight", "review_choices", "review_game"]

Findings = dict[str, Any]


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
    """Both halves: `review_choices`, then `add_hindsight`."""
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
) -> Findings:
    """The half that knows only what the player could see.

    `key` and `first_round` are those of `measure_skill`, whose figures this explains. A log that
    ends while there is still play is a game that was stopped there.
    """
    rounds = split_game(deck, moves, rules)
    skill = measure_skill(deck, moves, rules, key, first_round=first_round)
    entries = _entries(rounds, skill, store)
    score = rounds[-1].end.cleared
    # Par is no measure for a game that was played on from another's round.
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


def add_hindsight(
    findings: Findings, deck: Deck, moves: Log, rules: Rules, store: Store
) -> Findings:
    """`review_choices`' findings for this game, with what knowing the stock would have shown."""
    best = best_by_round(split_game(deck, moves, rules), store)
    entries = []
    for entry, before, left in zip(findings["rounds"], best[:-1], best[1:], strict=True):
        was_sound = entry["skill"] is not None and entry["skill"] > -LEAST_MISTAKE
        entries.append(
            {
                **entry,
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
        "win_lost_in_round": round_that_lost_the_win(best),
        "best_at_start": best[0].score,
        "best_at_start_proven": best[0].proven,
        "rounds": entries,
    }


def _entries(rounds: list[Round], skill: Skill, store: Store) -> list[Findings]:
    figures = {each.round: each for each in skill.rounds}
    entries: list[Findings] = []
    for number, played in enumerate(rounds):
        ends_game, figure = played is rounds[-1], figures.get(number)
        expected = played.end.cleared if ends_game else expected_score(played.end, store)
        entry: Findings = {
            "round": number,
            "expected": _rounded(expected),
            "skill": figure and figure.skill,
            "mistake": figure and _mistake(played, figure, store, ends_game=ends_game),
        }
        luck = _expected_before_play(entry) - entries[-1]["expected"] if entries else 0
        entries.append({**entry, "luck": _rounded(luck)})
    return entries


def _loss(entry: Findings) -> float:
    return float(entry["mistake"]["worth"] if entry["mistake"] else 0)


def _expected_before_play(entry: Findings) -> float:
    return _rounded(entry["expected"] + _loss(entry))


def _rounded(cards: float, decimals: int = 1) -> float:
    """Each figure is rounded before it is summed, so that they add up exactly as shown."""
    # Adding 0.0 turns -0.0 into 0.0.
    return round(cards, decimals) + 0.0


def _mistake(
    played: Round, figure: RoundSkill, store: Store, *, ends_game: bool
) -> Findings | None:
    """A round that lost skill is a mistake if more samples, and other ones, bear the loss out."""
    if figure.kind is None:
        return None
    better = after(played.start, figure.reference_moves)
    if not ends_game and is_as_good(played.end, better):
        return None
    advised = advice(played, figure.reference_moves, ends_game=ends_game)
    why = reason(played.end, better, advised)
    return {
        "moves": tokens(figure.reference_moves),
        "worth": _rounded(-figure.skill),
        "exact": not better.stock,
        "action": advised.action,
        "card": advised.card and advised.card.label,
        "kind": advised.kind.value,
        "reason": {**vars(why), "card": why.card and why.card.label},
        "tables": {"played": _piles(played.end), "better": _piles(better)},
        "good_tables": good_tables(played.start, better, store) if better.stock else [],
    }


def _piles(position: Position) -> list[list[str]]:
    return list(map(tokens, position.piles))
