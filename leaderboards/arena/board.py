"""The board: every version of every listed bot, among the built-in players."""

from typing import Any

from games.engine import RULE_SETS
from games.kit.scoring import Totals
from leaderboards.arena.models import Entry
from leaderboards.arena.selectors import figures

# As far as the API's last page reaches, and one more.
LONGEST_LIST = 1201


def board_rows(rules: str) -> list[dict[str, Any]]:
    """Best first, by the low end of each interval. Equal rows share a rank."""
    entries = Entry.objects.filter(rules=rules, floor__isnull=False, player__is_hidden=False)
    best = entries.select_related("player").order_by("-floor", "pk")[:LONGEST_LIST]
    landmarks = RULE_SETS[rules].landmarks
    everyone: list[tuple[Totals, str, str, int | None]] = [
        *((Totals(*sums), name, "built-in", None) for name, sums in landmarks.items()),
        *((entry.totals, str(entry.player), entry.version, entry.pk) for entry in best),
    ]
    everyone.sort(key=lambda each: -each[0].floor(rules))
    ranks: dict[float, int] = {}
    return [
        {
            "rank": ranks.setdefault(totals.floor(rules), place),
            "player": player,
            "version": version,
            "landmark": entry is None,
            "entry": entry,
            **figures(totals, rules),
        }
        for place, (totals, player, version, entry) in enumerate(everyone[:LONGEST_LIST], start=1)
    ]
