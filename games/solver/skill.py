"""Skill: the cards that a game's choices gained or gave away, against a frozen reference player."""

from typing import NamedTuple

from games.engine import Deck, Log, Rules, write
from games.solver import REFERENCE_MEAN_SCORE, REFERENCE_VERSION, MistakeKind
from games.solver._advice import advice
from games.solver._players import BlindPlayer, reference_player, sample_stocks
from games.solver._rounds import Round, after, aligned, sorted_piles, split_game

__all__ = [
    "LEAST_MISTAKE",
    "REFERENCE_MEAN_SCORE",
    "REFERENCE_VERSION",
    "SAMPLES",
    "RoundSkill",
    "Skill",
    "measure_skill",
]

# Part of the reference's version: another number gives other figures, with the same mean.
SAMPLES = 400
# A smaller loss may be the noise of sampling, and is given no kind.
LEAST_MISTAKE = 0.3


class RoundSkill(NamedTuple):
    round: int
    # In cards, to two decimals. Below 0, the reference's moves were the better play.
    skill: float
    reference_moves: Log
    # Set when the round gave away 0.3 cards or more.
    kind: MistakeKind | None


class Skill(NamedTuple):
    """`total` is the sum of the rounds' figures."""

    total: float
    rounds: tuple[RoundSkill, ...]

    @property
    def loss_by_kind(self) -> dict[str, float]:
        """The cards given away to each kind of mistake that was made, as positive numbers."""
        losses: dict[str, float] = {}
        for _, skill, _, kind in self.rounds:
            if kind:
                losses[kind.value] = round(losses.get(kind.value, 0) - skill, 2)
        return losses


def measure_skill(
    deck: Deck, moves: Log, rules: Rules, key: str, *, first_round: int = 0, samples: int = SAMPLES
) -> Skill:
    """The skill of a finished game's rounds from `first_round` on, where the opening is round 0.

    The samples follow from `key`, which players must not have, and from what the player could see.
    A log that ends while there is still play loses what playing on would have brought.
    """
    if samples < 1:
        raise ValueError(f"Skill needs at least one sample, not {samples}.")
    reference, rounds, measured = reference_player(rules), split_game(deck, moves, rules), []
    for number, played in list(enumerate(rounds))[first_round:]:
        ends_game = played is rounds[-1]
        reference_moves = reference.play_round(played.start)
        gain = _gain(reference, played, reference_moves, key, samples, ends_game=ends_game)
        skill, kind = _to_hundredths(gain), None
        if skill <= -LEAST_MISTAKE:
            kind = advice(played, reference_moves, ends_game=ends_game).kind
        measured.append(RoundSkill(number, skill, reference_moves, kind))
    return Skill(_to_hundredths(sum(each.skill for each in measured)), tuple(measured))


def _gain(
    reference: BlindPlayer, played: Round, moves: Log, key: str, samples: int, *, ends_game: bool
) -> float:
    """The mean final score from the player's table, less that from the table after `moves`."""
    own = played.end
    other = own if moves == played.moves else after(played.start, moves)
    if not own.stock:
        return own.cleared - other.cleared
    if not ends_game and sorted_piles(own) == sorted_piles(other):
        return 0
    seen = "/".join(map(write, (*played.start.piles, sorted(own.stock))))
    stocks = sample_stocks(own.stock, samples, f"skill:{own.rules.name}:{seen}:{key}")
    others = reference.scores_after_dealing(other, stocks)
    owns = own.cleared if ends_game else reference.scores_after_dealing(aligned(own, other), stocks)
    return float((owns - others).mean())


def _to_hundredths(cards: float) -> float:
    return round(100 * cards) / 100
