"""Posting a league's results to its chat. Posts are owed in the database until they are taken."""

import json
import re
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.players import Player
from acesup_site.common.queue import notify_worker
from games.days import DAY
from leaderboards.models import League
from leaderboards.seasons import chat
from leaderboards.seasons.models import Post, Season, Webhook
from leaderboards.seasons.selectors import places_of
from leaderboards.seasons.services import finish_if_due, is_complete
from leaderboards.services.leagues import check_owner

# No user name, backslash or other trick by which two parsers could find different hosts.
_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::\d{1,5})?)(/[\w./~%?=&-]{1,400})", re.I | re.A)
_TIMEOUT = 5
# Longer than a try can take. A killed worker's post is taken up again after this long.
_CLAIM = timedelta(minutes=2)
# With the waits doubling from half a minute to an hour, about two days.
_MOST_ATTEMPTS = 55
_LONGEST_WAIT = 3600


class _Failure(NamedTuple):
    problem: str
    is_final: bool = False
    retry_after: float = 0


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def is_allowed(url: str) -> bool:
    """Decided from the text alone, before any connection."""
    found = _ADDRESS.fullmatch(url)
    return found is not None and found[1].lower() in settings.ACESUP_WEBHOOK_HOSTS


@transaction.atomic
def set_webhook(league: League, owner: Player, url: str, site_url: str) -> None:
    check_owner(league, owner)
    if not is_allowed(url):
        detail = _(
            "The address must begin with one of: %(hosts)s. The site's operator can add more."
        )
        hosts = ", ".join(f"{host}/" for host in settings.ACESUP_WEBHOOK_HOSTS)
        raise ValidationError({"url": detail % {"hosts": hosts}})
    Webhook.objects.filter(league=league).delete()
    Webhook.objects.create(league=league, url=url, site_url=site_url)


def remove_webhook(league: League, owner: Player) -> None:
    check_owner(league, owner)
    Webhook.objects.filter(league=league).delete()


def send_test(league: League, owner: Player) -> None:
    """Also switches a hook back on."""
    check_owner(league, owner)
    test = _("A test from %(site)s: results will be posted here.")
    for webhook in Webhook.objects.filter(league=league):
        Webhook.objects.filter(pk=webhook.pk).update(is_off=False, problem="")
        if not webhook.posts.exists():
            _owe(webhook, lambda rows: test % {"site": settings.ACESUP_SITE_NAME})
    notify_worker("leaderboards.seasons.tasks.send_posts")


def announce_settled_days() -> None:
    """Owe a post for each day that has settled since the hook was set, and for a season's end."""
    unannounced = Q(announced_through=None) | Q(announced_through__lte=F("last_day"))
    seasons = Season.objects.filter(unannounced, league__webhook__isnull=False)
    for season in seasons.select_related("league__webhook", "series"):
        _announce(finish_if_due(season), season.league.webhook)


def send_owed_posts(seconds: float) -> bool:
    """For about this long, so that a slow chat holds up no other task. False once none is due."""
    deadline = time.monotonic() + seconds
    while post := _claim_post():
        _record(post, _send(post))
        if time.monotonic() > deadline:
            return True
    return False


def _announce(season: Season, webhook: Webhook) -> None:
    def is_news(since: datetime) -> bool:
        return since > webhook.created_at and not webhook.is_off

    site = webhook.site_url
    for day in season.days_so_far:
        if season.announced_through and day <= season.announced_through:
            continue
        if not is_complete(season, day):
            return
        write = None
        if is_news(season.settles_at(day)):
            write = partial(chat.day_text, season, day, places_of(season, through=day), site)
        _advance(season, day, webhook, write)
    if season.finished_at:
        final = partial(chat.standings_text, season, places_of(season), site)
        after_the_last = season.last_day + DAY
        _advance(season, after_the_last, webhook, final if is_news(season.finished_at) else None)


@transaction.atomic
def _advance(
    season: Season, day: date, webhook: Webhook, write: Callable[[int], str] | None
) -> None:
    """The bookmark moves with the post, and only if no other worker has moved it."""
    unmoved = Season.objects.filter(pk=season.pk, announced_through=season.announced_through)
    if unmoved.update(announced_through=day) and write:
        _owe(webhook, write)
    season.announced_through = day


def _owe(webhook: Webhook, write: Callable[[int], str]) -> None:
    Post.objects.create(webhook=webhook, body=chat.post_body(webhook.url, write))


def _claim_post() -> Post | None:
    earlier = Post.objects.filter(webhook=OuterRef("webhook"), pk__lt=OuterRef("pk"))
    due = Post.objects.filter(due_at__lte=timezone.now())
    while post := due.exclude(Exists(earlier)).select_related("webhook").order_by("due_at").first():
        if due.filter(pk=post.pk).update(due_at=timezone.now() + _CLAIM):
            return post
    return None


def _send(post: Post) -> _Failure | None:
    """No error is raised or logged, since one could quote the address."""
    if not is_allowed(post.webhook.url):
        return _Failure(_("the site no longer allows its host"), is_final=True)
    headers = {"Content-Type": "application/json", "User-Agent": "acesup-daily"}
    request = Request(post.webhook.url, json.dumps(post.body).encode(), headers)
    try:
        build_opener(_NoRedirects).open(request, timeout=_TIMEOUT).close()
    except HTTPError as error:
        with error:
            problem = _("it answered HTTP %(status)d") % {"status": error.code}
            wait = re.match(r"\d{1,6}", error.headers.get("Retry-After", ""))
        is_passing = error.code in (408, 429) or error.code >= 500
        return _Failure(problem, not is_passing, int(wait[0]) + 1 if wait else 0)
    except (OSError, HTTPException, ValueError):
        return _Failure(_("it could not be reached"))
    return None


@transaction.atomic
def _record(post: Post, failure: _Failure | None) -> None:
    webhook = Webhook.objects.filter(pk=post.webhook_id, url=post.webhook.url)
    stored = Post.objects.filter(pk=post.pk)
    if failure is None:
        stored.delete()
        webhook.update(problem="", last_posted_at=timezone.now())
    elif failure.is_final or post.attempts + 1 >= _MOST_ATTEMPTS:
        Post.objects.filter(webhook__in=webhook).delete()
        webhook.update(problem=failure.problem, is_off=True)
    else:
        wait = failure.retry_after or min(30 * 2**post.attempts, _LONGEST_WAIT)
        stored.update(attempts=post.attempts + 1, due_at=timezone.now() + timedelta(seconds=wait))
        webhook.update(problem=failure.problem)
