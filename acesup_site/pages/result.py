"""What the table shows when a game is over: the score, the marks, and the place among rivals."""

from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.accounts.selectors import lives_in_one_browser
from acesup_site.reminders.selectors import has_failed, may_offer_reminder, reminder_of
from common.errors import NotFound
from common.players.models import Player
from common.players.selectors import player_of
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind
from games.selectors.analysis import graded_deal_of, skill_has_failed
from games.selectors.bonus import DayProgress, day_progress
from games.selectors.games import finished_first_try
from games.services.games import load_own_game
from games.sharing import shared_text
from games.solver import BONUS_DEALS
from games.views.table import table_url
from leaderboards.challenges.selectors import code_for, news_for
from leaderboards.challenges.visibility import may_be_shared
from leaderboards.measures import day_board
from leaderboards.seasons.selectors.playing import season_places, seasons_to_play
from leaderboards.selectors.entries import score_counts
from leaderboards.selectors.profiles import profile_of
from leaderboards.selectors.rivals import first_leagues, nearest_rivals
from leaderboards.views.charts import LEAST_FOR_A_HISTOGRAM, histogram_of

# With these limits the fullest result fits a phone of 360 by 640 pixels.
_MOST_PLACES = 3
_MOST_INVITATIONS = 2
_MOST_RIVALS = 3
_STREAK_MILESTONES = (3, 7, 14, 30, 50)
# From a streak of this many days, a player with no way back into their account is offered one.
_WORTH_KEEPING = 3


class _Link(NamedTuple):
    label: str
    url: str


class _Record(NamedTuple):
    """What a game means for its player's record. Only their latest ranked game sets one."""

    streak: int = 0
    is_best: bool = False
    is_milestone: bool = False


@require_safe
@login_required
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    player = player_of(request)
    game = load_own_game(id, player)
    if not game.is_over:
        raise NotFound(_("This game is not over yet, so it has no result."))
    deal = game.deal
    if deal and deal.is_in_room:
        return redirect(deal.url)
    first_try = finished_first_try(player, deal) if deal and game.kind == Kind.RETRY else None
    ranked_on = deal if deal and deal.is_on_boards and game.counts and not game.voided else None
    progress = day_progress(player, ranked_on.date) if ranked_on else DayProgress([])
    # A bonus game counts only while the wins that opened it do.
    is_cut_off = bool(ranked_on and game.kind == Kind.FIRST and game not in progress.games)
    if is_cut_off:
        ranked_on, progress = None, DayProgress([])
    record = _record(game, ranked_on) if ranked_on else _Record()
    skill_failed = skill_has_failed(game)
    shared, *bonuses = progress.games[: len(progress.scores)] or [first_try or game]
    is_challenge = may_be_shared(shared)
    address = reverse("challenge", args=[code_for(shared)]) if is_challenge else _address(shared)
    places = season_places(game)[: _MOST_PLACES - bool(ranked_on)]
    standing = {}
    if ranked_on and progress.scores and not player.is_hidden:
        standing = _standing(player, ranked_on.date, progress.score, _MOST_PLACES - len(places))
    context = {
        "game": game,
        "short": WINNING_SCORE - game.cleared,
        "is_last_deal": game.counts and deal and deal.bonus_number == BONUS_DEALS,
        "record": record,
        "skill_failed": skill_failed,
        "is_pending": game.choices is None and not skill_failed,
        "first_try": first_try,
        "progress": progress,
        "is_cut_off": is_cut_off,
        "next_deal": _next_deal(game, progress),
        "challenge_game": shared if is_challenge else None,
        "places": places,
        "invitations": _invitations(game, record.streak, is_ranked=bool(standing)),
        "may_try_again": deal is None or deal.is_daily or not deal.is_open,
        "share_text": shared_text(
            shared,
            request.build_absolute_uri(address),
            bonuses=bonuses,
            streak=record.streak,
            retry=game if first_try else None,
        ),
        **standing,
    }
    return render(request, "site/pages/result.html", context)


def _next_deal(game: Game, progress: DayProgress) -> _Link | None:
    """Return the deal that a game leads to: a bonus deal, more practice, or today's deal."""
    if progress.next_url:
        is_begun = not progress.games[-1].is_over
        label = _("Back to bonus deal %(number)d") if is_begun else _("Play bonus deal %(number)d")
        return _Link(label % {"number": progress.next_number}, progress.next_url)
    if game.deal:
        return None if game.deal.is_open else _Link(_("Play today’s deal"), game.deal.todays_url)
    graded = graded_deal_of(game)
    query = urlencode({"rules": game.rules, "difficulty": graded.difficulty if graded else ""})
    return _Link(_("Next deal"), f"{reverse('practice')}?{query}")


def _address(game: Game) -> str:
    """Return where a friend can play a game's deal, or begin to earn it."""
    is_locked = game.deal and game.deal.bonus_number and not game.deal.is_settled
    return reverse("today") if is_locked else table_url(game)


def _record(game: Game, deal: Deal) -> _Record:
    profile = profile_of(game.player, deal.date if deal.is_open else None)
    scores, days = profile.card.cleared, profile.streak
    if game.kind != Kind.FIRST or deal.bonus_number or deal.date != scores.last_day:
        return _Record(days)
    earlier = scores.with_value(deal.date, None).highest
    is_milestone = days in _STREAK_MILESTONES or (days > 0 and 0 in (days % 100, days % 365))
    return _Record(days, earlier is not None and game.cleared > earlier, is_milestone)


def _invitations(game: Game, streak: int, *, is_ranked: bool) -> dict[str, Any]:
    """Return the most pressing things to offer a player. The others wait for a later result."""
    player = game.player
    needs_name = is_ranked and player.is_guest
    offers = {
        "season": next(iter(seasons_to_play(player)), None),
        "name": needs_name,
        "news": news_for(player)[:1],
        "failed_reminder": has_failed(reminder_of(player)),
        "reminder": may_offer_reminder(game),
        "keep_account": (
            not needs_name and streak >= _WORTH_KEEPING and lives_in_one_browser(player)
        ),
        "auto_discard": True,
    }
    return dict([each for each in offers.items() if each[1]][:_MOST_INVITATIONS])


def _standing(player: Player, day: date, score: int, most_leagues: int) -> dict[str, Any]:
    """The rank of a day's score on its board and in the player's leagues, and who is near it."""
    board = day_board(day, is_first=True, is_bot=player.is_bot)
    counts = score_counts(board, [score])
    leagues = first_leagues(player.pk, most=most_leagues) if player.is_listed else []
    is_small = counts.players < LEAST_FOR_A_HISTOGRAM
    rivals = []
    if leagues:
        rivals = nearest_rivals(board, player, score, in_leagues=True, most=_MOST_RIVALS)
    if is_small and not rivals:
        rivals = nearest_rivals(board, player, score, in_leagues=False, most=_MOST_RIVALS)
    # The chart is of the daily deal, so its last bar has everyone who won, however far they went.
    histogram = histogram_of(counts.players_by_score(WINNING_SCORE), min(score, WINNING_SCORE))
    return {
        "board": board,
        "rank": counts.rank_among(score, is_counted=player.is_listed),
        "leagues": [
            (each, score_counts(board, [score], each).rank_among(score)) for each in leagues
        ],
        "rivals": rivals,
        "histogram": None if rivals or is_small else histogram,
    }
