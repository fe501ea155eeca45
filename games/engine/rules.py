from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rules:
    """The two switches in which the known variants differ."""

    name: str
    may_deal_over_discard: bool
    may_move_lone_card: bool


STANDARD = Rules("standard", may_deal_over_discard=True, may_move_lone_card=False)
CLASSIC = Rules("classic", may_deal_over_discard=False, may_move_lone_card=True)
STRICT = Rules("strict", may_deal_over_discard=False, may_move_lone_card=False)

RULE_SETS = {rules.name: rules for rules in (STANDARD, CLASSIC, STRICT)}
