"""Aces Up as a Gymnasium environment. Importing this registers `AcesUp-v0`.

It needs the `gym` extra.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from games.engine import DEAL, MAX_MOVES, PACK, PILES, RULE_SETS, Move, Position
from games.kit._table import Table, table_of

__all__ = ["ACTIONS", "AcesUpEnv", "action_mask", "observe"]

# An action is an index into this: x1 to x4, m12 to m43, and d.
ACTIONS: tuple[Move, ...] = (
    *(Move.discard(pile) for pile in PILES),
    *(Move.to_gap(source, target) for source in PILES for target in PILES if source != target),
    DEAL,
)

Observation = dict[str, NDArray[np.int8]]

_TALLEST_PILE = 13
_INDEX = {card: index for index, card in enumerate(PACK)}


def observe(table: Table) -> Observation:
    """Return a table as arrays.

    `piles` has a row for each pile, top card first. A card is 1 plus its index in `PACK`, and 0 is
    no card. `unseen` has a 1 for each card of `PACK` that is still to come.
    """
    piles = np.zeros((len(PILES), _TALLEST_PILE), np.int8)
    for row, pile in zip(piles, table.piles, strict=True):
        row[: len(pile)] = [1 + _INDEX[card] for card in reversed(pile)]
    return {"piles": piles, "unseen": np.array([card in table.unseen for card in PACK], np.int8)}


def action_mask(table: Table) -> NDArray[np.int8]:
    legal = table.legal_moves()
    return np.array([move in legal for move in ACTIONS], np.int8)


class AcesUpEnv(gymnasium.Env[Observation, np.int64]):
    """One game of Aces Up. A discard earns 1, and a masked action changes nothing."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, rules: str = "standard", render_mode: str | None = None) -> None:
        if rules not in RULE_SETS:
            raise ValueError(f"The rules are one of {', '.join(RULE_SETS)}, not {rules!r}.")
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(ACTIONS))
        piles = spaces.Box(0, len(PACK), (len(PILES), _TALLEST_PILE), np.int8)
        self.observation_space = spaces.Dict(piles=piles, unseen=spaces.MultiBinary(len(PACK)))  # type: ignore[assignment]
        self._position = Position.opening(PACK, RULE_SETS[rules])

    @property
    def table(self) -> Table:
        return table_of(self._position)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal. sb3-contrib looks for a method of this name."""
        return action_mask(self.table).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deck = tuple(PACK[index] for index in self.np_random.permutation(len(PACK)))
        self._position = Position.opening(deck, self._position.rules)
        return self._seen()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(ACTIONS):
            raise ValueError(f"An action is from 0 to {len(ACTIONS) - 1}, not {action}.")
        before, move = self._position, ACTIONS[action]
        if move in before.legal_moves():
            self._position = before.play(move)
        observation, info = self._seen()
        reward = float(self._position.cleared - before.cleared)
        return observation, reward, not info["action_mask"].any(), False, info

    def render(self) -> Any:
        return str(self.table) if self.render_mode else None

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        table = self.table
        return observe(table), {"action_mask": action_mask(table), "cleared": table.cleared}


gymnasium.register("AcesUp-v0", f"{__name__}:AcesUpEnv", max_episode_steps=MAX_MOVES)
