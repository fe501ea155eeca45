from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from games.services.games import start_daily
from leaderboards.periods import SPANS, period_of
from leaderboards.scorecards import DailyValues
from tests.support.factories import TODAY, TOMORROW, YESTERDAY, at, clearing, finish_on

DAYS = st.integers(-12, 0).map(lambda offset: TODAY + timedelta(days=offset))


@given(st.lists(st.tuples(DAYS, st.none() | st.integers(0, 48))), DAYS)
def test_daily_values_agree_with_a_plain_dictionary(changes, asked):
    card, scores = DailyValues(), {}
    for day, score in changes:
        card, scores[day] = card.with_value(day, score), score
    scores = {day: score for day, score in scores.items() if score is not None}
    for period in (period_of(span, asked) for span in SPANS):
        within = [score for day, score in scores.items() if period.first <= day <= period.last]
        part = card.during(period)
        assert (part.days, part.total) == (len(within), sum(within))
        assert part.days_with(48) == within.count(48)
    assert dict(card.items()) == scores
    runs = {}
    for day in sorted(scores):
        runs[day] = runs.get(day - timedelta(days=1), 0) + 1
    alive = [run for day, run in runs.items() if day >= asked - timedelta(days=1)]
    assert card.streaks(asked) == (max(alive, default=0), max(runs.values(), default=0))


def test_a_streak_holds_between_the_deadline_and_the_workers_settling(ada, api, deal, clock):
    finish_on(YESTERDAY, ada, 9)
    start_daily(ada, deal, clearing(5))
    for moment, streak in (("00:29", 1), ("00:31", 2)):
        clock.move_to(at(TOMORROW, moment))
        assert api.get("me/").json()["streak"] == streak
