"""The owner's pages: setting a season up, and the league's chat."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.errors import Forbidden
from common.limits import SEASON_CHANGES
from common.pages import posted
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.days import zone_names
from leaderboards.measures import season_measures
from leaderboards.models import League
from leaderboards.seasons import forms
from leaderboards.seasons.chat.problems import explanation_of
from leaderboards.seasons.models import Season, Webhook
from leaderboards.seasons.services import posts, rules
from leaderboards.seasons.services.finishing import load_season
from leaderboards.selectors.leagues import check_owner, league_of_owner


@rate_limit("POST", SEASON_CHANGES)
def new_season(request: HttpRequest, id: UUID) -> HttpResponse:
    league = league_of_owner(id, viewer_of(request))
    latest = league.seasons.order_by("-created_at").first()
    if latest and not latest.is_over and request.method != "POST":
        messages.info(request, _("A league runs one season at a time."))
        return redirect("season", latest.pk)
    initial = forms.rules_to_run_again(latest) if latest else forms.usual_rules()
    form = forms.NewSeasonForm(posted(request), initial=initial)
    save = partial(rules.create_season, league, player_of(request))
    return _season_form(request, league, form, save, _("New season"))


@rate_limit("POST", SEASON_CHANGES)
def change_season(request: HttpRequest, id: UUID) -> HttpResponse:
    season = load_season(id, viewer_of(request))
    check_owner(season.league, player_of(request))
    # A second tap may find that the first made the season begin. The service tells them apart.
    if season.is_over or (season.has_begun and request.method != "POST"):
        raise Forbidden(_("The season has begun, so its rules are fixed."))
    form = forms.SeasonForm(posted(request), initial=forms.rules_of(season))
    save = partial(rules.change_season, season, player_of(request))
    return _season_form(request, season.league, form, save, _("Change the season"))


@rate_limit("POST", SEASON_CHANGES)
def chat(request: HttpRequest, id: UUID) -> HttpResponse:
    league, owner = league_of_owner(id, viewer_of(request)), player_of(request)
    action = request.POST.get("action")
    webhook = Webhook.objects.filter(league=league).first()
    form = forms.WebhookForm(None if action else posted(request), webhook)
    if action == "remove":
        posts.remove_webhook(league, owner)
        messages.success(request, _("Nothing more will be posted."))
    elif form.is_valid():
        try:
            action = _save_chat(request, league, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
    if action == "test" and posts.send_test(league, owner):
        messages.success(request, _("A test is on its way to the chat."))
    if action:
        return redirect("league-chat", league.pk)
    context: dict[str, Any] = {"league": league, "form": form}
    if webhook:
        context |= {
            "webhook": webhook,
            "host": urlsplit(webhook.url).hostname,
            "problem": webhook.problem and explanation_of(webhook.problem),
            "waiting": webhook.posts.count(),
        }
    return render(request, "leaderboards/seasons/chat.html", context)


def _save_chat(request: HttpRequest, league: League, url: str, language: str) -> str:
    """Save what the form holds, and return the next action: a new address gets a test."""
    owner = player_of(request)
    if url:
        posts.set_webhook(league, owner, url, request.build_absolute_uri("/").removesuffix("/"))
    posts.set_language(league, owner, language)
    if url:
        return "test"
    messages.success(request, _("The language is saved."))
    return "show"


def _season_form(
    request: HttpRequest,
    league: League,
    form: forms.SeasonForm,
    save: Callable[..., Season],
    title: str,
) -> HttpResponse:
    if form.is_valid():
        try:
            season = save(**form.rules)
            messages.success(request, _("The season is saved."))
            return redirect("season", season.pk)
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "league": league,
        "form": form,
        "title": title,
        "zones": zone_names(),
        "measures": list(season_measures().values()),
        # Only the rules of a stored, sealed season have a zone of their own to start from.
        "guesses_zone": not form.is_bound and not form.initial.get("sealed"),
    }
    return render(request, "leaderboards/seasons/form.html", context)
