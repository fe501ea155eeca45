"""The board: every version of every listed bot, among the built-in players."""

from typing import Any

from games.kit.scoring import Totals
from leaderboards.arena.models import Entry
from leaderboards.arena.selectors import figures

# As far as the API's last page reaches, and one more.
LONGEST_LIST = 1201

# On numbered deals 1 to 5,000. From `python -m benchmarks.arena landmarks`.
LANDMARKS = {
    "standard": {
        "careless": Totals(5000, 179402, 36, -1034704, 445367716),
        "sensible": Totals(5000, 189031, 160, -102615, 14428567),
        "blind": Totals(5000, 190134, 183, 0, 0),
    },
    "classic": {
        "careless": Totals(5000, 179402, 36, -997224, 424258052),
        "sensible": Totals(5000, 189031, 160, -73766, 10033926),
        "blind": Totals(5000, 189785, 180, 0, 0),
    },
    "strict": {
        "careless": Totals(5000, 179402, 36, -1002029, 426928193),
        "sensible": Totals(5000, 189031, 160, -75004, 10342478),
        "blind": Totals(5000, 189785, 180, 0, 0),
    },
}


def board_rows(rules: str) -> list[dict[str, Any]]:
    """Best first, by the low end of each interval. Equal rows share a rank."""
    entries = Entry.objects.filter(rules=rules, floor__isnull=False, player__is_hidden=False)
    best = entries.select_related("player").order_by("-floor", "pk")[:LONGEST_LIST]
    everyone: list[tuple[Totals, str, str, int | None]] = [
        *((totals, name, "built-in", None) for name, totals in LANDMARKS[rules].items()),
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
