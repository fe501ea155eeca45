"""A league's webhook, and the posts that wait in the database until its chat takes them."""

from datetime import date, datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common.jobs.jobs import Job, Policy
from common.players.models import Player
from games.days import DAY
from leaderboards.models import League
from leaderboards.seasons.chat import addresses, markup, sending, text
from leaderboards.seasons.models import Post, Season, Webhook
from leaderboards.seasons.selectors.progress import is_complete
from leaderboards.seasons.selectors.standings import standings_through
from leaderboards.selectors.leagues import check_owner, lock_league

# A second request for a test within this time is taken for a double tap.
_BETWEEN_TESTS = timedelta(seconds=10)
# With waits that double from half a minute to an hour, these attempts take about two days.
_FOR_TWO_DAYS = Policy(55, timedelta(seconds=30), timedelta(hours=1), lease=timedelta(minutes=2))


@transaction.atomic
def set_webhook(league: League, owner: Player, url: str, site_url: str) -> None:
    """Give a league's chat an address, or a new one. Posts that are waiting go to it."""
    lock_league(league.pk)
    check_owner(league, owner)
    addresses.check_address(url)
    webhook, _is_new = Webhook.objects.get_or_create(
        league=league, defaults={"url": url, "site_url": site_url}
    )
    if webhook.url != url:
        _switch_on(webhook)
        changes = {"url": url, "site_url": site_url, "tested_at": None, "is_unconfirmed": False}
        Webhook.objects.filter(pk=webhook.pk).update(**changes)


def set_language(league: League, owner: Player, language: str) -> None:
    """Set the language of a league's posts, including those that are waiting."""
    check_owner(league, owner)
    Webhook.objects.filter(league=league).update(language=language)


def remove_webhook(league: League, owner: Player) -> None:
    """Forget the address, and discard the posts that are waiting."""
    check_owner(league, owner)
    Webhook.objects.filter(league=league).delete()


def send_test(league: League, owner: Player) -> bool:
    """Switch posting on, and send a test ahead of any waiting posts. False with no address."""
    with transaction.atomic():
        lock_league(league.pk)
        check_owner(league, owner)
        if not (webhook := Webhook.objects.filter(league=league).first()):
            return False
        now = timezone.now()
        if webhook.tested_at and now - webhook.tested_at < _BETWEEN_TESTS and not webhook.problem:
            return True
        _switch_on(webhook)
        Webhook.objects.filter(pk=webhook.pk).update(tested_at=now)
        with translation.override(webhook.language):
            test = _("A test from %(site)s: results will be posted here.")
        defaults = {"text": test % {"site": settings.ACESUP_SITE_NAME}}
        Post.objects.update_or_create(webhook=webhook, is_test=True, defaults=defaults)
    send_posts.enqueue()
    return True


def announce_next(season: Season, wait_for_figures: timedelta) -> datetime | None:
    """Queue a season's next post if it is ready, and return when to call again.

    Days that settled before the league had a webhook are passed over. Returns None once every day
    is done; the champions are announced by a call after the season has finished.
    """
    now, webhook = timezone.now(), Webhook.objects.filter(league=season.league_id).first()
    news_from = webhook.created_at if webhook else now
    # No zone is far enough from UTC for a day before this one to be news.
    passed = max(season.announced_through or date.min, news_from.date() - 3 * DAY)
    if day := season.day_after(passed):
        if now < (settles_at := season.settles_at(day)):
            return settles_at
        if not webhook or settles_at <= news_from:
            _advance(season, day)
        elif is_complete(season, day):
            _advance(season, day, Post(webhook=webhook, season=season, day=day))
        else:
            return now + wait_for_figures
        return now
    is_announced = (season.announced_through or date.min) > season.last_day
    if season.finished_at and not is_announced:
        post = None
        if webhook and season.finished_at > news_from:
            post = Post(webhook=webhook, season=season)
        _advance(season, season.last_day + DAY, post)
    return None


def _advance(season: Season, day: date, post: Post | None = None) -> None:
    """Mark a day as announced and store its post, unless another worker already has."""
    unmoved = Season.objects.filter(pk=season.pk, announced_through=season.announced_through)
    with transaction.atomic():
        if unmoved.update(announced_through=day) and post:
            post.save()


def _switch_on(webhook: Webhook) -> None:
    """Clear a webhook's problem, and end the waits of the posts that had failed."""
    if webhook.problem or webhook.is_off:
        Webhook.objects.filter(pk=webhook.pk).update(is_off=False, problem="")
        for post in _next_posts().filter(webhook=webhook):
            send_posts.reset(post)


def _next_posts() -> QuerySet[Post]:
    """Return each chat's oldest post, so that they go in order, and its test."""
    earlier = Post.objects.filter(webhook=OuterRef("webhook"), is_test=False, pk__lt=OuterRef("pk"))
    posts = Post.objects.filter(Q(is_test=True) | ~Exists(earlier), webhook__is_off=False)
    return posts.select_related("webhook").order_by("-is_test", "pk")


def _text_of(post: Post) -> str:
    """Put a post into words, in its chat's language and with the names that players have now."""
    season, day, site_url = post.season, post.day, post.webhook.site_url
    if season is None:
        return post.text
    with translation.override(post.webhook.language):
        if day is None:
            return markup.fitted(partial(text.standings_text, season, site_url))
        rows = standings_through(season, day)
        return markup.fitted(partial(text.day_text, season, day, rows, site_url))


def _send(post: Post) -> None:
    is_confirmed = sending.send(post.webhook.url, _text_of(post), post.webhook.site_url)
    with transaction.atomic():
        Post.objects.filter(pk=post.pk).delete()
        _same_webhook(post).update(
            problem="", last_posted_at=timezone.now(), is_unconfirmed=not is_confirmed
        )


@transaction.atomic
def _record_failure(post: Post, cause: str, has_given_up: bool) -> None:
    """Tell the owner of the cause. After the last attempt, posts wait until the owner mends it."""
    _same_webhook(post).update(problem=cause, is_off=has_given_up)
    if has_given_up:
        send_posts.reset(post)
        Post.objects.filter(webhook__in=_same_webhook(post), is_test=True).delete()


def _same_webhook(post: Post) -> QuerySet[Webhook]:
    """Return the post's webhook, unless the owner has changed its address during the attempt."""
    return Webhook.objects.filter(pk=post.webhook_id, url=post.webhook.url)


send_posts: Job[Post] = Job(
    "chat posts", _next_posts, _send, _FOR_TWO_DAYS, interval=20, on_failure=_record_failure
)
