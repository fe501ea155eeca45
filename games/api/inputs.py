"""The request bodies and query strings of the API for games and deals."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api import PageSerializer, WordField, refuse_misnamed
from games.engine import (
    LAST_ROUND,
    RULE_SETS,
    Deck,
    UnreadableDeck,
    read_deck,
)
from games.engine.notation import Written
from games.models import LAST_NUMBER
from games.refusals import translated


@extend_schema_field(
    {"oneOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
)
class TokensField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Written:
        if not isinstance(data, str | list):
            raise serializers.ValidationError("Send text, or an array of tokens.")
        return data


def rules_field() -> WordField:
    return WordField(list(RULE_SETS), default="standard", help_text=", ".join(RULE_SETS) + ".")


def id_field() -> serializers.UUIDField:
    return serializers.UUIDField(
        required=False, help_text="A UUID of your making. Sent again, it starts no second game."
    )


def finish_field() -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text="End the game where it stands.")


class LogSerializer(serializers.Serializer[Any]):
    moves = TokensField(help_text="The whole log so far.")
    finish = finish_field()
    base = TokensField(
        required=False, help_text="The stored log that this one builds on: 409 if it has changed."
    )
    revision = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The `revision` that this log builds on: 409 if the game has another.",
    )
    keep_open = serializers.BooleanField(
        default=False, help_text="Running out of moves leaves the game open, to undo or finish."
    )


class StartSerializer(serializers.Serializer[Any]):
    moves = TokensField(default="", help_text="A log to start with.")
    finish = finish_field()
    id = id_field()

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if values["finish"]:
            refuse_misnamed(self, "moves", "log")
        return values


class PracticeSerializer(StartSerializer):
    number = serializers.IntegerField(
        min_value=0, max_value=LAST_NUMBER, required=False, help_text="Random if left out."
    )
    rules = rules_field()


class CheckSerializer(serializers.Serializer[Any]):
    deck = TokensField(help_text="All 52 cards, in the order of dealing.")
    moves = TokensField()
    rules = rules_field()

    def validate_deck(self, written: Written) -> Deck:
        try:
            return read_deck(written)
        except UnreadableDeck as error:
            raise serializers.ValidationError(translated(error)) from error


class BranchSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(
        min_value=0, max_value=LAST_ROUND, help_text="0 is the opening."
    )
    id = id_field()


class GamePageSerializer(PageSerializer):
    before = serializers.UUIDField(
        required=False, help_text="Only games started before this one of yours."
    )


class DealPageSerializer(PageSerializer):
    before = serializers.DateField(required=False, help_text="Only deals before this date.")
