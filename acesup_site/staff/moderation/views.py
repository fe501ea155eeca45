"""The page on which a player reports a name or a game."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from acesup_site.staff.moderation import services
from acesup_site.staff.moderation.models import LONGEST_NOTE
from acesup_site.staff.moderation.selectors import may_report, may_report_game, recent_ranked_games
from common.errors import NotFound
from common.formats import day
from common.limits import HOUR, Limit
from common.pages import name_required, posted
from common.players.models import Player
from common.players.selectors import player_of
from common.policies import rate_limit
from games.models import Game
from games.services.games import load_game
from leaderboards.selectors.profiles import visible_player

_REPORTS = Limit("reports", "reports", 10, HOUR, "player")

_NAME = "name"


class ReportForm(forms.Form):
    subject = forms.ChoiceField(label=_("What is wrong?"), widget=forms.RadioSelect)
    note = forms.CharField(
        label=_("Anything to add? (optional)"), max_length=LONGEST_NOTE, required=False
    )

    def __init__(self, games: list[Game], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.games = {_key_of(game): game for game in games}
        choices = [(_NAME, gettext("The name is offensive, misleading or spam."))]
        choices += [(key, _label_of(game)) for key, game in self.games.items()]
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]


@rate_limit("POST", _REPORTS)
@name_required
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    """Offer to report a player's name, or one of their last few games."""
    player = visible_player(username, player_of(request))
    if not may_report(player, player_of(request)):
        raise NotFound(gettext("You cannot report yourself."))
    return _page(request, player, recent_ranked_games(player), _NAME)


@rate_limit("POST", _REPORTS)
@name_required
def report_game(request: HttpRequest, id: UUID) -> HttpResponse:
    """Offer to report a game that the viewer can watch, or its player's name."""
    game = load_game(id, player_of(request))
    if not may_report_game(game, player_of(request)):
        raise NotFound(gettext("Only another player’s game on the leaderboard can be reported."))
    return _page(request, game.player, [game], _key_of(game))


def _page(request: HttpRequest, player: Player, games: list[Game], chosen: str) -> HttpResponse:
    form = ReportForm(games, posted(request), initial={"subject": chosen})
    if not form.is_valid():
        return render(
            request, "site/staff/moderation/report.html", {"form": form, "player": player}
        )
    game = form.games.get(form.cleaned_data["subject"])
    if services.report(player_of(request), player, game, form.cleaned_data["note"]):
        notice = gettext("Thank you. Whoever runs this site will look at your report.")
    else:
        notice = gettext("You have reported this before, and it has been looked at.")
    messages.success(request, notice)
    return redirect("profile", player.username)


def _key_of(game: Game) -> str:
    """Name a game by its deal, because its id is not public while that day is open."""
    assert game.deal
    return f"{game.deal}/{number}" if (number := game.deal.bonus_number) else str(game.deal)


def _label_of(game: Game) -> str:
    assert game.deal
    label = ngettext(
        # Translators: a player's game, in a list from which one is picked to be reported.
        "%(day)s: %(cleared)d card cleared",
        "%(day)s: %(cleared)d cards cleared",
        game.cleared,
    )
    deal = " · ".join(filter(None, [day(game.deal.date, "short"), game.deal.bonus_name]))
    return label % {"day": deal, "cleared": game.cleared}
