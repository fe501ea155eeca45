"""Skill: the cards that a game's choices gained or gave away, against a frozen reference player."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from games.engine import Deck, Log, Rules, write
from games.solver import REFERENCE_MEAN_SCORE, REFERENCE_VERSION, MistakeKind
from games.solver._advice import advice
from games.solver._players import BlindPlayer, reference_player, sample_stocks
from games.solver._playouts import LEAST_MISTAKE, is_as_good, is_choice, is_sure_mistake
from games.solver._rounds import Round, after, aligned, sorted_piles, split_game

__all__ = [
    "REFERENCE_MEAN_SCORE",
    "REFERENCE_VERSION",
    "SAMPLES",
    "Choice",
    "RoundSkill",
    "Skill",
    "measure_skill",
]

# Changing this changes every figure a little, so it needs a new REFERENCE_VERSION.
SAMPLES = 400


class RoundSkill(NamedTuple):
    """How one round's play compares with the reference's."""

    round: int
    # In cards, to two decimals. Below 0, the reference's moves were the better play.
    skill: float
    reference_moves: Log
    # Set when the round gave away LEAST_MISTAKE cards or more.
    kind: MistakeKind | None


class Choice(NamedTuple):
    """A round that could go wrong, and whether it was played as well as the reference would."""

    round: int
    is_best: bool


@dataclass(frozen=True)
class Skill:
    """A game's skill. `total` is the sum of its `rounds`."""

    total: float
    rounds: tuple[RoundSkill, ...]
    _played: Sequence[Round] = field(compare=False, repr=False)

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """The rounds in which a plausible play, or the one that was made, is a mistake.

        They take further samples, so they are worked out only when first read.
        """
        choices = []
        for number, _, reference_moves, kind in self.rounds:
            played = self._played[number]
            best = after(played.start, reference_moves)
            ends_game = played is self._played[-1]
            # The key's samples are noisy. So a sure mistake counts whatever they say, and a smaller
            # loss only if other samples confirm it. Stopping early needs no second look.
            is_sure = played.end.stock and is_sure_mistake(played.end, best)
            if is_sure or (kind and (ends_game or not is_as_good(played.end, best))):
                choices.append(Choice(number, is_best=False))
            elif is_choice(played.start, best):
                choices.append(Choice(number, is_best=True))
        return tuple(choices)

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
    """Measure a finished game's rounds from `first_round` on. The opening is round 0.

    The samples are seeded by `key`, which must be secret from players, and by the visible cards.
    A game that was stopped early loses the cards that playing on would have cleared.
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
    return Skill(_to_hundredths(sum(each.skill for each in measured)), tuple(measured), rounds)


def _gain(
    reference: BlindPlayer, played: Round, moves: Log, key: str, samples: int, *, ends_game: bool
) -> float:
    """Return the mean final score from the player's table, less that after `moves` instead."""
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
