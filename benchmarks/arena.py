"""Prints each rule set's `landmarks`, the built-in players' totals: python -m benchmarks.arena"""

from games.engine import RULE_SETS
from games.kit._measuring import measure, total
from games.kit._players import BUILT_IN

LANDMARK_DEALS = range(1, 5001)


def main() -> None:
    for rules in RULE_SETS.values():
        games = measure(list(BUILT_IN), rules, LANDMARK_DEALS, jobs=None)
        totals = (
            f"{name!r}: {tuple(total(each))}," for name, each in zip(BUILT_IN, games, strict=True)
        )
        print(f"{rules.name}: landmarks={{{' '.join(totals)}}},", flush=True)


if __name__ == "__main__":
    main()
