"""How to play says what holds under the site's own rules, and where the promise ends."""

import pytest

from games.engine import RULE_SETS


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_guide_follows_the_rules_and_gives_the_limits_of_the_proof(db, client, settings, name):
    settings.ACESUP_RULES, rules = name, RULE_SETS[name]
    page = client.get("/how-to-play/").text
    assert "may need luck" in page
    assert ("does not cover holding a discard" in page) == rules.may_deal_over_discard
    assert ("does not cover moving a card" in page) == rules.may_move_lone_card
    assert ("alone in its pile cannot move" in page) != rules.may_move_lone_card
