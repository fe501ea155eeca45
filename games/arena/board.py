"""The arena's board, which ranks every version of every listed bot with the built-in players."""

from typing import Any

from common.ranking import ranked
from games.arena.selectors import figures
from games.arena.visibility import listed_entries
from games.engine import RULE_SETS
from games.kit.scoring import Totals

# The API's last page ends at row 1,200. One more row shows that the list goes on.
LONGEST_LIST = 1201


def board_rows(rules: str) -> list[dict[str, Any]]:
    """Return a board's rows, ranked by the low end of each interval. Equal rows share a rank."""
    entries = listed_entries(rules)
    best = entries.select_related("player").order_by("-floor", "pk")[:LONGEST_LIST]
    landmarks = RULE_SETS[rules].landmarks
    everyone: list[tuple[Totals, str, str, int | None]] = [
        *((Totals(*sums), name, "built-in", None) for name, sums in landmarks.items()),
        *((entry.totals, str(entry.player), entry.version, entry.pk) for entry in best),
    ]
    everyone.sort(key=lambda each: -each[0].floor(rules))
    rows = ranked(everyone[:LONGEST_LIST], key=lambda each: each[0].floor(rules))
    return [
        {
            "rank": rank,
            "player": player,
            "version": version,
            "landmark": entry is None,
            "entry": entry,
            **figures(totals, rules),
        }
        for rank, (totals, player, version, entry) in rows
    ]
