"""The scale by which every chart turns values into coordinates."""

from math import floor
from typing import NamedTuple


class Scale(NamedTuple):
    """A linear scale that draws the value `low` at `start`, and `high` at `end`.

    >>> scale = Scale(low=40, high=48, start=130, end=10, step=4)
    >>> scale.at(46), scale.ticks()
    (40.0, [(40, 130.0), (44, 70.0), (48, 10.0)])
    """

    low: float
    high: float
    start: float
    end: float
    # The distance between two ticks, in the units of the values.
    step: float = 1

    @classmethod
    def of_slots(cls, count: int, start: float, end: float) -> "Scale":
        """A scale that puts each of the numbers 0 to `count - 1` in the middle of its own slot."""
        return cls(-0.5, count - 0.5, start, end)

    def at(self, value: float) -> float:
        """The coordinate of a value. One that is off the scale is drawn at the nearer end."""
        share = min(max((value - self.low) / (self.high - self.low), 0), 1)
        return round(float(self.start + (self.end - self.start) * share), 1)

    def ticks(self) -> list[tuple[float, float]]:
        """The value and the coordinate of each tick, from `low` up."""
        count = floor((self.high - self.low) / self.step) + 1
        values = (self.low + index * self.step for index in range(count))
        return [(value, self.at(value)) for value in values]
