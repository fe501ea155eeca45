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

from acesup_site.common.errors import Forbidden
from acesup_site.common.pages import posted
from acesup_site.common.players import player_of, viewer_of
from games.days import zone_names
from leaderboards.models import League
from leaderboards.seasons import forms, services, webhooks
from leaderboards.seasons.models import Season, Webhook
from leaderboards.selectors.leagues import league_of_member
from leaderboards.services.leagues import check_owner


def new_season(request: HttpRequest, id: UUID) -> HttpResponse:
    league = _own_league(request, id)
    latest = services.load_latest_season(league)
    if latest and not latest.finished_at and request.method != "POST":
        messages.info(request, _("A league runs one season at a time."))
        return redirect("season", latest.pk)
    rules = forms.rules_to_run_again(latest) if latest else forms.usual_rules()
    save = partial(services.create_season, league, player_of(request))
    guesses_zone = request.method != "POST" and not (latest and latest.sealed)
    return _season_form(request, league, rules, save, _("New season"), guesses_zone=guesses_zone)


def change_season(request: HttpRequest, id: UUID) -> HttpResponse:
    season = services.load_season(id, viewer_of(request))
    check_owner(season.league, player_of(request))
    if season.has_begun:
        raise Forbidden(_("The season has begun, so its rules are fixed."))
    save = partial(services.change_season, season, player_of(request))
    return _season_form(
        request, season.league, forms.rules_of(season), save, _("Change the season")
    )


def chat(request: HttpRequest, id: UUID) -> HttpResponse:
    league, owner = _own_league(request, id), player_of(request)
    action = request.POST.get("action")
    form = forms.WebhookForm(None if action else posted(request))
    if action == "remove":
        webhooks.remove_webhook(league, owner)
    elif form.is_valid():
        try:
            site_url = request.build_absolute_uri("/").removesuffix("/")
            webhooks.set_webhook(league, owner, form.cleaned_data["url"], site_url)
            action = "test"
        except ValidationError as error:
            form.add_error(None, error)
    if action == "test":
        webhooks.send_test(league, owner)
        messages.success(request, _("A test is on its way to the chat."))
    if action:
        return redirect("league-chat", league.pk)
    webhook = Webhook.objects.filter(league=league).first()
    context = {
        "league": league,
        "form": form,
        "webhook": webhook,
        "host": urlsplit(webhook.url).hostname if webhook else None,
    }
    return render(request, "seasons/chat.html", context)


def _own_league(request: HttpRequest, id: UUID) -> League:
    league = league_of_member(id, viewer_of(request))
    check_owner(league, player_of(request))
    return league


def _season_form(
    request: HttpRequest,
    league: League,
    initial: dict[str, Any],
    save: Callable[..., Season],
    title: str,
    *,
    guesses_zone: bool = False,
) -> HttpResponse:
    form = forms.SeasonForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            season = save(**form.cleaned_data)
            messages.success(request, _("The season is saved."))
            return redirect("season", season.pk)
        except ValidationError as error:
            form.add_error(None, error)
    context = {"league": league, "form": form, "title": title, "zones": zone_names()}
    return render(request, "seasons/form.html", context | {"guesses_zone": guesses_zone})
