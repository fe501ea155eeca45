"""Giving awards once a week or month has finished, and keeping them true to the boards."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from django.db import transaction
from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from common.batches import read_each
from common.jobs.jobs import UNTIL_DONE, Job
from common.jobs.schedule import periodic_task
from common.players.models import Player
from common.ranking import ranked
from games.days import DAY
from games.models import Deal, Series
from games.selectors.deals import opened_deals, today
from leaderboards.awards.models import Award, Contest, ToldStreak
from leaderboards.awards.selectors import EndedStreak, entries_in, places_in
from leaderboards.measures import FIRST, Board
from leaderboards.models import Entry, Membership
from leaderboards.periods import period_of

_ROWS_AT_ONCE = 2000


@periodic_task(interval=60)
def finish_periods() -> None:
    """Store the contests of each week and month whose deals have all been settled.

    On the first run, periods that ended over a week ago are history. Their awards are not
    announced, and leagues get none, because nothing says who was a member then.
    """
    unsettled = Deal.objects.filter(series__in=Series.ON_BOARDS, settled_at=None)
    open_day = min(today(), unsettled.aggregate(first=Min("date"))["first"] or date.max)
    days = opened_deals().values_list("date", flat=True)
    boards = {Board(period_of(span, day), FIRST) for day in days for span in ("week", "month")}
    stored = dict(Contest.objects.filter(last_member=None).values_list("board", "is_news"))
    has_announced = any(stored.values())
    for board in sorted(boards, key=lambda board: board.period.last):
        if (last_day := board.period.last) < open_day and board.key not in stored:
            _store_contests(board, is_news=has_announced or last_day >= open_day - 7 * DAY)


@transaction.atomic
def _store_contests(board: Board, *, is_news: bool) -> None:
    shared = {"board": board.key, "last_day": board.period.last, "is_news": is_news}
    _contest, is_new = Contest.objects.get_or_create(shared, board=board.key, last_member=None)
    if is_new and is_news:
        leagues = Membership.objects.values_list("league").annotate(last=Max("pk"), n=Count("pk"))
        contests = [
            Contest(league_id=league, last_member=last, **shared)
            for league, last, _members in leagues.filter(n__gt=1)
        ]
        Contest.objects.bulk_create(contests, _ROWS_AT_ONCE)


def reconsider_awards(players: Sequence[Player], since: date = date.min) -> None:
    """Have the contests worked out again in which these players' results may have changed."""
    leagues = Membership.objects.filter(player__in=players).values("league")
    boards = Entry.objects.filter(player__in=players).values("board")
    entered = Contest.objects.filter(board__in=boards).values("pk")
    won = Award.objects.filter(player__in=players).values("contest")
    ids = won.union(entered.filter(last_member=None), entered.filter(league__in=leagues))
    Contest.objects.filter(pk__in=ids, last_day__gte=since).update(due_since=timezone.now())


def _due_contests() -> QuerySet[Contest]:
    return Contest.objects.filter(due_since__isnull=False).order_by("due_since")


def _judge(contest: Contest) -> None:
    """Bring a contest's awards up to date. If very many tie, it stays due for another batch."""
    entries, awards = entries_in(contest), contest.awards.all()
    _lapse_awards(contest)
    scoring = entries.filter(minus_score__lt=0).values_list("minus_score", flat=True)
    leading = [-minus_score for minus_score in scoring[: places_in(contest)]]
    for score in set(leading):
        rank, tied = leading.index(score) + 1, entries.filter(minus_score=-score).values("player")
        place = {"rank": rank, "score": score, "is_shared": tied[1:].exists()}
        awards.filter(Q(rank__gt=rank) | Q(is_lapsed=True), player__in=tied).update(
            is_lapsed=False, **place
        )
        missing = tied.filter(~Exists(awards.filter(player=OuterRef("player"))))
        new = [
            Award(contest=contest, player_id=row["player"], is_told=not contest.is_news, **place)
            for row in missing[:_ROWS_AT_ONCE]
        ]
        if len(Award.objects.bulk_create(new, ignore_conflicts=True)) == _ROWS_AT_ONCE:
            return
    # If a result has changed meanwhile, the contest has another `due_since`, and stays due.
    Contest.objects.filter(pk=contest.pk, due_since=contest.due_since).update(due_since=None)


def _lapse_awards(contest: Contest) -> None:
    """Lapse the awards whose scores have fallen or, if a fallen score is back, all of them."""

    def has(score: str) -> Exists:
        entries = Entry.objects.filter(board=contest.board, player=OuterRef("player"))
        return Exists(entries.filter(minus_score__lte=OuterRef(score) * -1))

    held = contest.awards.filter(is_lapsed=False)
    held.filter(~has("score")).update(is_lapsed=True, fell_from=Coalesce("fell_from", "score"))
    if (returned := contest.awards.filter(has("fell_from"))).exists():
        held.update(is_lapsed=True)
        returned.update(fell_from=None)


give_awards = Job(
    "giving awards", _due_contests, _judge, UNTIL_DONE, interval=60, is_write_heavy=True
)


def mark_told(player: Player, awards: Sequence[Award], streak: EndedStreak | None) -> None:
    """Record that a player has been shown these awards, and the end of this streak."""
    if awards:
        Award.objects.filter(pk__in=[award.pk for award in awards]).update(is_told=True)
    if streak:
        ToldStreak.objects.update_or_create(player=player, defaults={"last_day": streak.last_day})


def audit_awards(*, mend: bool) -> Iterator[str]:
    """Name each contest with an award that is missing or unearned, and mend it if asked."""
    for contest in read_each(Contest.objects.filter(due_since=None), _ROWS_AT_ONCE):
        if _has_wrong_awards(contest) and not _due_contests().filter(pk=contest.pk).exists():
            if mend:
                Contest.objects.filter(pk=contest.pk).update(due_since=timezone.now())
                while due := _due_contests().filter(pk=contest.pk).first():
                    _judge(due)
            yield f"contest {contest.pk} on {contest.board}: its awards differ from the board"


def _has_wrong_awards(contest: Contest) -> bool:
    entries, places = entries_in(contest).values_list("player", "minus_score"), places_in(contest)
    held = {award.player_id: award for award in contest.awards.filter(is_lapsed=False)}
    scores = dict(entries.filter(player__in=contest.awards.values("player")))
    rows = ranked(entries.filter(minus_score__lt=0).iterator(), key=lambda row: row[1])
    return any(award.score > -scores.get(player, 0) for player, award in held.items()) or any(
        player not in held or held[player].rank > rank
        for rank, (player, _score) in takewhile(lambda row: row[0] <= places, rows)
    )
