from typing import Any
from uuid import UUID

from django.contrib.auth import get_user_model
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from acesup_site.common.api import (
    OffsetPageSerializer,
    WordField,
    page_of_list,
    refuse_misnamed,
    request_example,
    validated,
)
from acesup_site.common.players import player_of, viewer_of
from games.api import inputs
from games.api.deals import DAY
from games.api.parsers import LOG_PARSERS
from games.api.serializers import DealSerializer, GameSerializer
from games.services.games import start_daily
from leaderboards.seasons import entrants, services
from leaderboards.seasons.deals import open_deal
from leaderboards.seasons.models import Measure, Season
from leaderboards.seasons.selectors import champions_of, may_play, places_of
from leaderboards.seasons.standings import State
from leaderboards.selectors.leagues import league_of_member
from leaderboards.services.leagues import check_owner


class NewSeasonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200, help_text="Up to 50 characters.")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    measure = WordField(Measure.values, default="cleared", help_text="cleared or skill.")
    best = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Under `cleared`, how many days count. Two thirds of them if left out.",
    )
    weekdays = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=7),
        required=False,
        help_text="Those that count; 1 is Monday. All if left out.",
    )
    sealed = serializers.BooleanField(default=False, help_text="Whether it has deals of its own.")
    time_zone = serializers.CharField(
        required=False, max_length=64, help_text="Where a sealed season's day turns."
    )

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        # A season that begins today cannot be changed.
        for field, part in (("sealed", "seal"), ("time_zone", "zone"), ("weekdays", "weekday")):
            refuse_misnamed(self, field, lambda name, value, part=part: part in name)  # type: ignore[misc]
        return values


class SeasonSerializer(serializers.Serializer[Season]):
    id = serializers.UUIDField()
    league = serializers.UUIDField(source="league_id")
    name = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    measure = serializers.CharField()
    best = serializers.IntegerField(allow_null=True)
    weekdays = serializers.ListField(child=serializers.IntegerField())
    sealed = serializers.BooleanField()
    time_zone = serializers.CharField(source="zone.key")
    status = serializers.SerializerMethodField(help_text="coming, running or finished.")
    champions = serializers.SerializerMethodField(help_text="Once finished. Null: a former player.")
    may_play = serializers.SerializerMethodField(help_text="False until the owner admits you.")

    def get_status(self, season: Season) -> str:
        return "finished" if season.finished_at else "running" if season.has_begun else "coming"

    def get_champions(self, season: Season) -> list[str | None]:
        return champions_of(season, self.context["viewer"])

    def get_may_play(self, season: Season) -> bool:
        return may_play(season, self.context["viewer"])


class SeasonListSerializer(serializers.Serializer[Any]):
    results = SeasonSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Ties share a rank.")
    player = serializers.CharField(allow_null=True, help_text="Null for a former player.")
    total = serializers.FloatField(
        allow_null=True, help_text="The sum of the best days, or the mean skill."
    )
    days = serializers.IntegerField(help_text="Days played.")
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
    """To anyone outside the league, signed in or not, there is nothing here."""

    permission_classes = [AllowAny]

    def season_answer(self, season: Season, status: int = 200) -> Response:
        context = {"viewer": viewer_of(self.request)}
        return Response(SeasonSerializer(season, context=context).data, status)


class SeasonsView(MembersView):
    @extend_schema(
        operation_id="seasons_list",
        parameters=[OffsetPageSerializer],
        responses=SeasonListSerializer,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A league's seasons, latest first."""
        league = league_of_member(id, viewer := viewer_of(request))
        page = page_of_list(request, services.load_seasons(league))
        return Response(SeasonListSerializer(page, context={"viewer": viewer}).data)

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
        league = league_of_member(id, viewer_of(request))
        check_owner(league, owner := player_of(request))
        rules = validated(NewSeasonSerializer, request.data)
        return self.season_answer(services.create_season(league, owner, **rules), 201)


class SeasonView(MembersView):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A season. 404 outside its league."""
        return self.season_answer(services.load_season(id, viewer_of(request)))


class PlayersView(MembersView):
    @extend_schema(request=AdmissionSerializer, responses=SeasonSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Admit a member who joined after a sealed season began. For the league's owner."""
        season = services.load_season(id, viewer_of(request))
        check_owner(season.league, owner := player_of(request))
        player = get_user_model().objects.named(
            validated(AdmissionSerializer, request.data)["player"]
        )
        if (
            not player
            or player.is_bot
            or not season.league.memberships.filter(player=player).exists()
        ):
            raise serializers.ValidationError({"player": "No person of this name is a member."})
        entrants.admit(season, owner, player.pk)
        return self.season_answer(season)


class StandingsView(MembersView):
    @extend_schema(parameters=[OffsetPageSerializer], responses=StandingListSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who has played a day, or opened a sealed deal."""
        season = services.load_season(id, viewer := viewer_of(request))
        rows = [
            {
                "rank": standing.rank,
                "player": name,
                "total": standing.total,
                "days": standing.days,
                "days_needed": standing.days_needed,
                "opened": sorted(
                    d for d, cell in standing.cells.items() if cell.state is State.OPENED
                ),
            }
            for _entrant, name, standing in places_of(season, viewer)
        ]
        return Response(page_of_list(request, rows))


class DealView(MembersView):
    @extend_schema(parameters=[DAY], responses=DealSerializer)
    def get(self, request: Request, id: UUID, day: str) -> Response:
        """The season's deal. Asking for a sealed one lists you as having opened it."""
        season = services.load_season(id, viewer_of(request))
        deal = open_deal(season, day, player_of(request))
        return Response(DealSerializer(deal, context={"viewer": player_of(request)}).data)


class GamesView(MembersView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        parameters=[DAY],
        request={"application/json": inputs.StartSerializer, "text/plain": str},
        responses={201: GameSerializer},
    )
    def post(self, request: Request, id: UUID, day: str) -> Response:
        """Start a game on the season's deal. A sealed one has no retries."""
        season, player = services.load_season(id, viewer_of(request)), player_of(request)
        deal = open_deal(season, day, player)
        game = start_daily(player, deal, **validated(inputs.StartSerializer, request.data))
        return Response(GameSerializer(game).data, status=201)


urlpatterns = [
    path("leagues/<uuid:id>/seasons/", SeasonsView.as_view(), name="api-seasons"),
    path("seasons/<uuid:id>/", SeasonView.as_view(), name="api-season"),
    path("seasons/<uuid:id>/players/", PlayersView.as_view(), name="api-season-players"),
    path("seasons/<uuid:id>/standings/", StandingsView.as_view(), name="api-standings"),
    path("seasons/<uuid:id>/deals/<str:day>/", DealView.as_view(), name="api-season-deal"),
    path("seasons/<uuid:id>/deals/<str:day>/games/", GamesView.as_view(), name="api-season-games"),
]
