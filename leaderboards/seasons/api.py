"""The API's routes for seasons."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import (
    OffsetPageSerializer,
    WordField,
    page_of_list,
    request_example,
    validated,
)
from common.limits import SEASON_CHANGES, STARTS
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.api import examples, inputs
from games.api.deals import DAY_TO_PLAY
from games.api.parsers import LOG_PARSERS, log_fields
from games.api.serializers import DealSerializer, GameSerializer
from games.services.games import start_daily
from leaderboards.measures import season_measures
from leaderboards.scorecards import percent
from leaderboards.seasons.cells import SeasonRow
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors import standings
from leaderboards.seasons.selectors.progress import stage_of
from leaderboards.seasons.services import entrants, finishing, rules
from leaderboards.seasons.services.deals import open_deal
from leaderboards.seasons.visibility import playable
from leaderboards.selectors.leagues import check_owner, league_of_member, league_of_owner


class WeekdaysField(serializers.ListField):
    """A list of weekdays. A long list is refused before its items are read."""

    child = serializers.IntegerField(min_value=1, max_value=7)
    # This leaves room for a list that repeats some days.
    LONGEST = 50

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > self.LONGEST:
            raise serializers.ValidationError("A week has 7 days: list each one once.")
        return super().to_internal_value(data)


class NewSeasonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200, help_text="Up to 50 characters.")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    measure = WordField(list(season_measures()), default="cleared", help_text="cleared or skill.")
    best = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Under `cleared`, how many days count. Two thirds of them if left out.",
    )
    weekdays = WeekdaysField(
        required=False, help_text="Those that count; 1 is Monday. All if left out."
    )
    sealed = serializers.BooleanField(default=False, help_text="Whether it has deals of its own.")
    time_zone = serializers.CharField(
        required=False, max_length=64, help_text="Where a sealed season's day turns."
    )


class SeasonSerializer(serializers.Serializer[Season]):
    id = serializers.UUIDField()
    league = serializers.UUIDField(source="league_id")
    name = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    measure = serializers.CharField()
    best = serializers.IntegerField(source="best_days", allow_null=True)
    weekdays = serializers.ListField(child=serializers.IntegerField())
    sealed = serializers.BooleanField()
    time_zone = serializers.CharField(source="zone.key")
    status = serializers.SerializerMethodField(help_text="coming, running or finished.")
    champions = serializers.SerializerMethodField(help_text="Once finished. Null: a former player.")
    may_play = serializers.SerializerMethodField(help_text="False until the owner admits you.")

    stage = serializers.SerializerMethodField(
        help_text="As `status`, but a running season whose last deal has closed is `counting` "
        "while figures are awaited, and then `checking` until its title is final."
    )

    def get_status(self, season: Season) -> str:
        return "finished" if season.finished_at else "running" if season.has_begun else "coming"

    def get_stage(self, season: Season) -> str:
        return stage_of(season).value

    def get_champions(self, season: Season) -> list[str | None]:
        return list(self.context["champions"][season.pk])

    def get_may_play(self, season: Season) -> bool:
        return season.pk in self.context["playable"]


class SeasonListSerializer(serializers.Serializer[Any]):
    results = SeasonSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Ties share a rank.")
    player = serializers.CharField(allow_null=True, help_text="Null for a former player.")
    total = serializers.FloatField(
        allow_null=True, help_text="The sum of the best days, or the mean skill."
    )
    accuracy = serializers.FloatField(
        allow_null=True, help_text="The games' mean accuracy, in a season ranked by it."
    )
    days = serializers.IntegerField(help_text="Days played.")
    withdrawn = serializers.BooleanField(help_text="They left or were hidden, and are not ranked.")
    days_needed = serializers.IntegerField(help_text="Whoever needs more days is ranked last.")
    opened = serializers.ListField(
        child=serializers.DateField(), help_text="Sealed deals that were opened, with no result."
    )


class StandingListSerializer(serializers.Serializer[Any]):
    results = StandingSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class AdmissionSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=200, help_text="A member's name.")


class MembersView(APIView):
    """A view for a league's members. Anyone else gets 404, whether signed in or not."""

    permission_classes = [AllowAny]

    def season_answer(self, season: Season, status: int = 200) -> Response:
        return Response(SeasonSerializer(season, context=self.facts_of([season])).data, status)

    def facts_of(self, seasons: Sequence[Season]) -> dict[str, Any]:
        """Read what `SeasonSerializer` needs, for all of these seasons at once."""
        viewer = player_of(self.request)
        allowed = {season.pk for season in playable(seasons, viewer)}
        return {"champions": standings.champions_of(seasons, viewer), "playable": allowed}


@rate_limit("POST", SEASON_CHANGES)
class SeasonsView(MembersView):
    @extend_schema(
        operation_id="seasons_list",
        parameters=[OffsetPageSerializer],
        responses=SeasonListSerializer,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A league's seasons, latest first."""
        league = league_of_member(id, viewer_of(request))
        latest_first = league.seasons.select_related("series").order_by("-created_at")
        page = page_of_list(request, list(latest_first))
        facts = self.facts_of(finishing.load_seasons(page["results"]))
        return Response(SeasonListSerializer(page, context=facts).data)

    @extend_schema(
        request=NewSeasonSerializer,
        responses={201: SeasonSerializer},
        examples=[
            request_example(
                "A month", {"name": "March", "first_day": "2027-03-01", "last_day": "2027-03-31"}
            )
        ],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Set a season up. For the league's owner."""
        league = league_of_owner(id, viewer_of(request))
        asked = validated(NewSeasonSerializer, request.data)
        return self.season_answer(rules.create_season(league, player_of(request), **asked), 201)


class SeasonView(MembersView):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A season. 404 outside its league."""
        return self.season_answer(finishing.load_season(id, viewer_of(request)))


class PlayersView(MembersView):
    @extend_schema(request=AdmissionSerializer, responses=SeasonSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Admit a member who joined after a sealed season began. For the league's owner."""
        season = finishing.load_season(id, viewer_of(request))
        check_owner(season.league, owner := player_of(request))
        player = Player.objects.named(validated(AdmissionSerializer, request.data)["player"])
        people = season.league.memberships.filter(player__is_bot=False)
        if not (player and people.filter(player=player).exists()):
            raise serializers.ValidationError({"player": "No person of this name is a member."})
        entrants.admit(season, owner, player.pk)
        return self.season_answer(season)


class StandingsView(MembersView):
    @extend_schema(parameters=[OffsetPageSerializer], responses=StandingListSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who has played a day, or opened a sealed deal."""
        season = finishing.load_season(id, viewer := viewer_of(request))
        page = page_of_list(request, standings.standings_of(season))
        rows = standings.with_details(season, page["results"], viewer)
        return Response(page | {"results": [_standing(season, row) for row in rows]})


def _standing(season: Season, row: SeasonRow) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "player": row.name,
        "total": standings.total_of(season, row),
        "accuracy": percent(row.score) if season.ranked_by.needs_skill else None,
        "days": row.days,
        "days_needed": row.days_needed,
        "withdrawn": row.is_withdrawn,
        "opened": sorted(day for day, outcome in row.record.uncounted.items() if not outcome),
    }


class DealView(MembersView):
    @extend_schema(parameters=[DAY_TO_PLAY], responses=DealSerializer)
    def get(self, request: Request, id: UUID, day: str) -> Response:
        """The season's deal. Asking for a sealed one lists you as having opened it."""
        season = finishing.load_season(id, viewer_of(request))
        deal = open_deal(season, day, player_of(request))
        return Response(DealSerializer(deal, context={"viewer": player_of(request)}).data)


@rate_limit("POST", STARTS)
class GamesView(MembersView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        parameters=[DAY_TO_PLAY],
        request={"application/json": inputs.StartSerializer, "text/plain": str},
        responses={201: GameSerializer},
        examples=[examples.START],
    )
    def post(self, request: Request, id: UUID, day: str) -> Response:
        """Start a game on the season's deal. A sealed one has no retries."""
        season, player = finishing.load_season(id, viewer_of(request)), player_of(request)
        deal = open_deal(season, day, player)
        game = start_daily(player, deal, **validated(inputs.StartSerializer, log_fields(request)))
        return Response(GameSerializer(game).data, status=201)
