from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from common.api import PageSerializer, WordField
from leaderboards.measures import FIRST, MEASURES, Row
from leaderboards.models import League
from leaderboards.selectors.boards import BoardPage

ACCURACY_HELP = "From 0 to 100. Over several games, the mean of theirs. Null when `skill` is."


class BoardQuerySerializer(PageSerializer):
    board = WordField(
        MEASURES,  # type: ignore[arg-type]
        default=FIRST.name,
        help_text="first, skill (not a day), best (a day only) or bots.",
    )
    cursor = serializers.CharField(default="", help_text="From a `next` link.")


class RowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Ties share a rank.")
    player = serializers.CharField(allow_null=True, help_text="Null in a guest's own row.")
    cleared = serializers.IntegerField(help_text="Cards cleared in daily deals.")
    bonus = serializers.IntegerField(help_text="Cards cleared in bonus deals.")
    days = serializers.IntegerField(help_text="Days played.")
    wins = serializers.IntegerField()
    game = serializers.UUIDField(allow_null=True, help_text="On a day's board, once it settles.")
    skill = serializers.FloatField(
        allow_null=True, help_text="The mean on the skill board, and the game's on a day's board."
    )
    accuracy = serializers.FloatField(allow_null=True, help_text=ACCURACY_HELP)
    score = serializers.FloatField(
        help_text="What this board is ranked by. On the first and bots boards, `cleared` + `bonus`."
    )

    def to_representation(self, row: Row) -> dict[str, Any]:
        # Reading the attributes directly is several times quicker than asking each field.
        return {name: getattr(row, name) for name in self._declared_fields}


class BoardSerializer(serializers.Serializer[BoardPage]):
    period = serializers.CharField(source="board.period")
    board = serializers.CharField(source="board.measure.name")
    results = RowSerializer(many=True)
    next = serializers.SerializerMethodField(help_text="The address of the next page.")
    players = serializers.IntegerField(help_text="How many are on the board.")
    me = RowSerializer(allow_null=True, help_text="Your row. A guest gets the one they would have.")
    around_me = RowSerializer(many=True, help_text="Your row, with two neighbours on each side.")
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The percentage of the others who scored less than you."
    )
    histogram = serializers.ListField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="For a day: 49 counts of players, for 0 to 48 cards in the daily deal.",
    )

    days_needed = serializers.IntegerField(
        allow_null=True, help_text="On the skill board: the days you must still play to be on it."
    )

    def get_next(self, page: BoardPage) -> str | None:
        if not page.next_cursor:
            return None
        request = self.context["request"]
        # The link names the period by its key, so that paging across midnight stays on one board.
        route = request.resolver_match
        path = reverse(route.view_name, kwargs=route.kwargs | {"period": page.board.period})
        address = request.build_absolute_uri(f"{path}?{request.GET.urlencode()}")
        return replace_query_param(address, "cursor", page.next_cursor)


class ProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    played = serializers.IntegerField(help_text="Days with a finished first try.")
    wins = serializers.IntegerField()
    average = serializers.FloatField(allow_null=True)
    streak = serializers.IntegerField()
    best_streak = serializers.IntegerField()
    skill = serializers.FloatField(allow_null=True, help_text="The mean, as on the skill board.")
    accuracy = serializers.FloatField(allow_null=True, read_only=True, help_text=ACCURACY_HELP)


class LeagueSerializer(serializers.Serializer[League]):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=50)
    invite_url = serializers.SerializerMethodField(help_text="Whoever has it can join.")
    embed_url = serializers.SerializerMethodField(help_text="For a frame. Null unless shared.")
    board_url = serializers.SerializerMethodField(help_text="The same board, as JSON.")

    def get_invite_url(self, league: League) -> str:
        return self._url("join-league", league.invite_code)

    def get_embed_url(self, league: League) -> str | None:
        return league.board_code and self._url("shared-board", league.board_code, "today")

    def get_board_url(self, league: League) -> str | None:
        return league.board_code and self._url("api-shared", league.board_code, "today")

    def _url(self, route: str, *args: str) -> str:
        return str(self.context["request"].build_absolute_uri(reverse(route, args=args)))


class LeagueListSerializer(serializers.Serializer[Any]):
    results = LeagueSerializer(many=True)
    next = serializers.CharField(allow_null=True)
