"""The rule sets. To add one, add an entry to `RULE_SETS`: everything else reads it from there."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine.errors import gettext_noop


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set: its name, the two switches in which variants differ, and what is known of it.

    Only the name and the switches take part in comparing two rule sets.
    """

    name: str
    may_deal_over_discard: bool
    may_move_lone_card: bool
    # What players call it, and one sentence on how it differs. Both are in English.
    label: str = field(default="", compare=False, repr=False)
    description: str = field(default="", compare=False, repr=False)
    # The reference player's mean score on random deals: `python -m benchmarks.skill reference`.
    # The default is within 0.04 cards of it for every setting of the switches.
    reference_mean: float = field(default=38.0, compare=False, repr=False)
    # The built-in players' rows on the arena's board, as the fields of `games.kit.scoring.Totals`:
    # `python -m benchmarks.arena`. Without them, the board lists only entered bots.
    landmarks: Mapping[str, tuple[int, ...]] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", self.label or self.name.capitalize())


STANDARD = Rules(
    "standard",
    may_deal_over_discard=True,
    may_move_lone_card=False,
    label=gettext_noop("Standard"),
    description=gettext_noop("You may draw even if a card can be discarded."),
    reference_mean=38.030,
    landmarks={
        "careless": (5000, 179402, 36, -1034704, 445367716),
        "sensible": (5000, 189031, 160, -102615, 14428567),
        "blind": (5000, 190134, 183, 0, 0),
    },
)
CLASSIC = Rules(
    "classic",
    may_deal_over_discard=False,
    may_move_lone_card=True,
    label=gettext_noop("Classic"),
    description=gettext_noop("Discards come first, and a lone card may move."),
    reference_mean=37.971,
    landmarks={
        "careless": (5000, 179402, 36, -997224, 424258052),
        "sensible": (5000, 189031, 160, -73766, 10033926),
        "blind": (5000, 189785, 180, 0, 0),
    },
)
STRICT = Rules(
    "strict",
    may_deal_over_discard=False,
    may_move_lone_card=False,
    label=gettext_noop("Strict"),
    description=gettext_noop("Discards come first, and a lone card stays."),
    reference_mean=37.971,
    landmarks={
        "careless": (5000, 179402, 36, -1002029, 426928193),
        "sensible": (5000, 189031, 160, -75004, 10342478),
        "blind": (5000, 189785, 180, 0, 0),
    },
)

RULE_SETS = {rules.name: rules for rules in (STANDARD, CLASSIC, STRICT)}
