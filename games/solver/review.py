"""The review of a finished game: what was skill, and what was luck."""

from typing import Any

from games.engine import Deck, Log, Rules, tokens
from games.solver._advice import advice
from games.solver._cache import Store
from games.solver._foresight import judge
from games.solver._hindsight import reaches, round_that_lost_the_win
from games.solver._rounds import split_game

__all__ = ["Store", "review_game"]


def review_game(deck: Deck, moves: Log, rules: Rules, store: Store) -> dict[str, Any]:
    """The review as plain JSON, the same whatever `store` already holds.

    A log that ends while there is still play is a game that was stopped there. The sums are kept
    in whole tenths of a card, so that the figures add up exactly as shown. A mistake's `action`
    is to `discard`, `move`, `hold` or `leave` its `card`, or to `play_on`. Its `worth` is `exact`
    once no card is unseen.
    """
    rounds = split_game(deck, moves, rules)
    hindsight = reaches(rounds, store)
    entries = []
    at_start = expected = total_luck = total_loss = 0
    for number, played in enumerate(rounds):
        ends_game = number == len(rounds) - 1
        verdict = judge(played, store, ends_game=ends_game)
        attainable = round(10 * verdict.attainable)
        if number == 0:
            at_start = expected = attainable
        luck, expected = attainable - expected, round(10 * verdict.expected)
        loss = attainable - expected
        total_luck, total_loss = total_luck + luck, total_loss + loss
        mistake = None
        if verdict.better is not None:
            action, card, _ = advice(played, verdict.better, ends_game=ends_game)
            mistake = {
                "moves": tokens(verdict.better),
                "worth": loss / 10,
                "exact": not played.end.stock,
                "action": action,
                "card": card and card.label,
            }
        entries.append(
            {
                "round": number,
                "luck": luck / 10,
                "expected": expected / 10,
                "best_reachable": hindsight[number + 1].score,
                "proven": hindsight[number + 1].proven,
                "best_line": tokens(hindsight[number].moves),
                "mistake": mistake,
            }
        )
    return {
        "expected_at_start": at_start / 10,
        "luck": total_luck / 10,
        "mistakes": total_loss / 10,
        "final_score": rounds[-1].end.cleared,
        "win_lost_in_round": round_that_lost_the_win(hindsight),
        "best_at_start": hindsight[0].score,
        "best_at_start_proven": hindsight[0].proven,
        "rounds": entries,
    }
