from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api import OffsetPageSerializer
from common.text import one_line
from games.api.inputs import rules_field
from games.api.serializers import token_list
from games.arena import models, selectors
from games.engine.notation import Written


class NewRunSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(
        max_length=models.LONGEST_VERSION,
        default="",
        allow_blank=True,
        help_text="A label of up to 40 characters. The board pools all runs that share one.",
    )
    rules = rules_field()
    id = serializers.UUIDField(
        required=False, help_text="A UUID of your making. Sent again, it starts no second run."
    )

    def validate_version(self, version: str) -> str:
        return one_line(version)


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class _TextsField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, moves: object) -> list[Written]:
        if not isinstance(moves, list) or len(moves) != models.TABLES:
            raise serializers.ValidationError(
                f"Send an array of {models.TABLES:,} texts, one for each table."
            )
        for table, each in enumerate(moves):
            if not isinstance(each, str | list):
                raise serializers.ValidationError(
                    f'Table {table}: send its moves as text, or "" for none.'
                )
        return moves


class RunRoundSerializer(serializers.Serializer[Any]):
    moves = _TextsField(help_text="For each table, this round's moves as text, with no `d`.")


class RunTableSerializer(serializers.Serializer[Any]):
    piles = serializers.ListField(child=token_list(""), help_text="Four piles, bottom card first.")
    cleared = serializers.IntegerField()
    unseen = token_list("The cards still to come, sorted.")


class RunSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(
        [*models.RunStatus.values, selectors.FAILED],
        help_text="`failed` means that the site could not score the run. It tries again in a week.",
    )
    version = serializers.CharField()
    rules = serializers.CharField()
    started_at = serializers.DateTimeField()
    abandoned = serializers.BooleanField(help_text="Left for a day, and scored as it stood.")
    games = serializers.IntegerField(required=False, help_text="Once done.")
    cleared = serializers.FloatField(required=False, help_text="Once done: the plain mean.")
    wins = serializers.IntegerField(required=False, help_text="Once done.")
    adjusted = serializers.FloatField(
        required=False, help_text="Once done: the mean with luck removed."
    )
    error = serializers.FloatField(
        required=False, help_text="Once done: the standard error of `adjusted`."
    )
    url = serializers.URLField(help_text="The run's page.")


class RunSerializer(RunSummarySerializer):
    round = serializers.IntegerField(required=False, help_text="While playing: 0 to 12.")
    tables = RunTableSerializer(many=True, required=False, help_text="While playing: 1,000.")


class RunListSerializer(serializers.Serializer[Any]):
    results = RunSummarySerializer(many=True)
    next = serializers.URLField(allow_null=True)


class ArenaQuerySerializer(OffsetPageSerializer):
    rules = rules_field()


class ArenaRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="By `adjusted` less three times `error`.")
    player = serializers.CharField()
    version = serializers.CharField()
    landmark = serializers.BooleanField(help_text="A built-in player, and not an account.")
    games = serializers.IntegerField()
    cleared = serializers.FloatField(help_text="The plain mean.")
    wins = serializers.IntegerField()
    adjusted = serializers.FloatField(help_text="The mean with luck removed.")
    error = serializers.FloatField(help_text="The standard error of `adjusted`.")


class ArenaSerializer(serializers.Serializer[Any]):
    results = ArenaRowSerializer(many=True)
    next = serializers.URLField(allow_null=True)
