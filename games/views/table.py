"""The pages on which a game is played."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.formats import day
from common.players.selectors import opaque_id, viewer_of
from games.api.serializers import GameSerializer
from games.engine import RULE_SETS, STANDARD, Deck, cards_dealt, deck_of_number, tokens
from games.models import LAST_NUMBER, Deal, Game, Kind
from games.models.deal import Difficulty
from games.practice_deals import GradedDeal, graded_deal
from games.selectors.deals import SITE_SERIES
from games.selectors.games import current_game, finished_first_try, has_played
from games.services.games import game_in_grace, load_games, next_kind

Context = dict[str, Any]


def deal_context(request: HttpRequest, deal: Deal, start_url: str) -> Context:
    """What games/table.html needs to show a daily deal of any series."""
    viewer = viewer_of(request)
    games = load_games([current_game(viewer, deal.rules, deal, wanted=_wanted_game(request))])
    game = games[0] if games else None
    if game and game.is_over and "again" in request.GET and not deal.is_open:
        game = None
    first_try = finished_first_try(viewer, deal) if viewer and games else None
    setup: Context = {
        "startUrl": start_url,
        "startBody": {},
        "kind": next_kind(viewer, deal),
        "firstTry": first_try and first_try.id,
        "closesAt": None if deal.is_settled else deal.closes_at,
        "settlesAt": None if deal.is_settled else deal.settles_at,
    }
    series = SITE_SERIES if deal.is_on_boards else deal.series
    context = table_context(request, deal, deal.rules, deal.cards, game, setup)
    heading = day(deal.date, "short_weekday")
    if deal.bonus_number:
        context["facts"].insert(0, heading)
        heading = deal.bonus_name
    elif deal.is_daily and deal.number_or_date.startswith("#"):
        context["facts"].insert(0, heading)
        # Translators: A deal is one shuffle of the cards. The number is like "#70".
        heading = _("Deal %(number)s") % {"number": deal.number_or_date}
    return context | {
        "deal": deal,
        "heading": heading,
        "title": " · ".join(filter(None, [deal.bonus_name, day(deal.date, "long_year")])),
        "todays_url": deal.todays_url,
        "offers_hints": deal.is_settled,
        "yesterdays_game": game_in_grace(viewer, series) if viewer and deal.is_open else None,
    }


def table_of_deal(
    request: HttpRequest, deal: Deal, start_url: str, context: Context
) -> HttpResponse:
    """The table of a daily deal. A `series_name` in `context` links to the series' own page."""
    return render(request, "games/table.html", deal_context(request, deal, start_url) | context)


@require_safe
@ensure_csrf_cookie
def numbered(request: HttpRequest, rules: str, number: int) -> HttpResponse:
    if rules not in RULE_SETS or number > LAST_NUMBER:
        detail = _(
            "A practice deal has a number of up to 15 digits, and one of these rules: %(rules)s."
        )
        raise NotFound(detail % {"rules": ", ".join(RULE_SETS)})
    return render(request, "games/table.html", numbered_context(request, rules, number))


def numbered_context(request: HttpRequest, rules: str, number: int) -> Context:
    """What games/table.html needs to show a numbered deal."""
    setup = {
        "startUrl": reverse("api-games"),
        "startBody": {"number": number, "rules": rules},
        "kind": Kind.PRACTICE,
        "firstTry": None,
        "closesAt": None,
        "settlesAt": None,
    }
    game = current_game(viewer_of(request), rules, number=number, wanted=_wanted_game(request))
    # A game that was taken over in a later round may hold someone else's moves.
    if game and (game.is_over or game.first_round) and "again" in request.GET:
        game = None
    graded, deck = graded_deal(number, rules), deck_of_number(number)
    # Daily deals are numbered too, and have other cards, so the heading must tell the two apart.
    title = _("Practice deal %(number)s") % {"number": number}
    return table_context(request, graded, rules, deck, game, setup) | {
        "number": number,
        "heading": title,
        "title": title,
        "todays_url": reverse("today"),
        "offers_hints": True,
    }


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    is_local = url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    context = {"back": back if is_local else None, "setup": rules_setup(settings.ACESUP_RULES)}
    return render(request, "games/learn.html", context)


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    """Teach the game, under the rules of the site's daily deal."""
    context = {"rules": RULE_SETS[settings.ACESUP_RULES], "time_zone": SITE_SERIES.zone.key}
    return render(request, "games/how_to_play.html", context)


def rules_setup(name: str) -> Context:
    """A rule set as the browser's scripts take it."""
    rules = RULE_SETS[name]
    switches = {
        "mayDealOverDiscard": rules.may_deal_over_discard,
        "mayMoveLoneCard": rules.may_move_lone_card,
    }
    return {"rules": name, "switches": switches}


def table_url(game: Game) -> str:
    """The address at which a game's deal is played."""
    if game.deal is None:
        return reverse("numbered", args=[game.rules, game.number])
    return reverse("today") if game.deal.is_open and game.deal.is_daily else game.deal.url


def _wanted_game(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.GET.get("game", ""))
    except ValueError:
        return None


def table_context(
    request: HttpRequest,
    graded: Deal | GradedDeal | None,
    rules: str,
    deck: Deck,
    game: Game | None,
    setup: Context,
) -> Context:
    """What games/table.html needs for any deck. `setup` adds to the data for its script."""
    viewer = viewer_of(request)
    facts = [str(Difficulty(graded.difficulty).label)] if graded else []
    if rules != STANDARD.name or not graded:
        facts.append(_("%(name)s rules") % {"name": _(RULE_SETS[rules].label)})
    back = (
        ""
        if request.path == reverse("today")
        else f"?{urlencode({'next': request.path}, safe='/')}"
    )
    return {
        "game": game,
        "graded": graded,
        "facts": facts,
        "is_newcomer": not game and not (viewer and has_played(viewer)),
        "learn_url": reverse("learn") + back,
        "setup": {
            **setup,
            **rules_setup(rules),
            "player": opaque_id(viewer) if viewer else None,
            "opening": tokens(cards_dealt(deck, ())),
            "game": GameSerializer(game).data if game else None,
            "username": viewer.username if viewer else None,
            "now": timezone.now(),
        },
    }
