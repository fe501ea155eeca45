"""Request bodies and query strings."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from acesup_site.common.api import PageSerializer, WordField
from games.engine import RULE_SETS, Deck, UnreadableDeck, read_deck
from games.engine.notation import Written
from games.models import LAST_NUMBER


@extend_schema_field(
    {"oneOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
)
class TokensField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Written:
        if not isinstance(data, str | list):
            raise serializers.ValidationError("Send text, or an array of tokens.")
        return data


def rules_field() -> WordField:
    return WordField(list(RULE_SETS), default="standard", help_text="standard, classic or strict.")


class LogSerializer(serializers.Serializer[Any]):
    moves = TokensField(help_text="The whole log so far.")
    finish = serializers.BooleanField(default=False, help_text="End the game where it stands.")


class StartSerializer(LogSerializer):
    moves = TokensField(default="", help_text="A log to start with.")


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
            raise serializers.ValidationError(str(error)) from error


class BranchSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(min_value=0, max_value=12, help_text="0 is the opening.")


class DealPageSerializer(PageSerializer):
    before = serializers.DateField(required=False, help_text="Only deals before this date.")
