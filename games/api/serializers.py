"""The API's answers about games and deals.

What is still secret is decided in `games.selectors.visibility`.
"""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.engine import Position, Status, cards_dealt, tokens
from games.models import Deal, Game, Kind
from games.scorekeeper import scorekeeper
from games.selectors.analysis import skill_has_failed
from games.selectors.visibility import may_see_deck, may_see_solution


def token_list(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


def _position(position: Position) -> dict[str, Any]:
    return {
        "status": position.status.value,
        "cleared": position.cleared,
        "stock": len(position.stock),
        "piles": [tokens(pile) for pile in position.piles],
        "legal_moves": tokens(position.legal_moves()),
    }


# Positions and games are written out directly: building DRF's fields costs more than the replay.
# The fields are declared for the OpenAPI schema, and tests hold the answers to that schema.
class PositionSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        [status.value for status in Status],
        help_text="playing, won, no_moves, or ended when stopped early.",
    )
    cleared = serializers.IntegerField(help_text="The score. 48 wins.")
    stock = serializers.IntegerField(help_text="How many cards are still to be dealt.")
    piles = serializers.ListField(child=token_list(""), help_text="Four piles, bottom card first.")
    legal_moves = token_list("Discards, then moves to a gap, then the deal.")

    def to_representation(self, position: Any) -> dict[str, Any]:
        return _position(position)


class ChoiceSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="0 is the opening; then one for each deal made.")
    best = serializers.BooleanField(help_text="The play was as good as the reference's.")


class GameSerializer(PositionSerializer):
    id = serializers.UUIDField()
    date = serializers.DateField(allow_null=True, help_text="Null on a numbered deal.")
    bonus = serializers.IntegerField(allow_null=True, help_text="1 to 4 on a bonus deal, or null.")
    season = serializers.UUIDField(allow_null=True, help_text="Null but on a sealed season's deal.")
    room = serializers.CharField(allow_null=True, help_text="A room's code on its deals, or null.")
    number = serializers.IntegerField(allow_null=True, help_text="Null on a daily deal.")
    player = serializers.CharField(allow_null=True, help_text="Null for a guest.")
    rules = serializers.CharField()
    kind = serializers.ChoiceField(Kind.values, help_text="first, retry or practice.")
    moves = token_list("The stored log.")
    revision = serializers.IntegerField(help_text="Rises whenever the stored log changes.")
    dealt = token_list("The cards dealt so far, in order.")
    rank = serializers.IntegerField(
        allow_null=True, help_text="By the score of its whole day. Null until it has one."
    )
    voided = serializers.BooleanField(help_text="An operator has taken it off the boards.")
    timed_out = serializers.BooleanField(help_text="Its day settled before it was finished.")
    skill = serializers.FloatField(
        allow_null=True,
        help_text="Cards gained or given away against the reference player, with luck taken out. "
        "Null until the game is over and measured.",
    )
    accuracy = serializers.FloatField(
        allow_null=True, help_text="`skill` as a number from 0 to 100. Null when `skill` is."
    )
    choices = ChoiceSerializer(
        many=True, allow_null=True, help_text="The choices that mattered. Null until measured."
    )
    close_call = serializers.IntegerField(
        allow_null=True,
        help_text="The round that lost the win, if it was no mistake. Pages mark it as a close "
        "call, whatever `choices` says of it.",
    )
    skill_failed = serializers.BooleanField(help_text="The worker could not measure it.")

    def to_representation(self, game: Game) -> dict[str, Any]:
        season = UUID(game.deal.series_id) if game.deal and game.deal.is_sealed else None
        over = {"status": game.status, "legal_moves": []}
        return {
            "id": str(game.id),
            "date": game.deal.date.isoformat() if game.deal else None,
            "bonus": (game.deal and game.deal.bonus_number) or None,
            "season": season and str(season),
            "room": game.deal and game.deal.room_code,
            "number": game.number,
            "player": game.player.username,
            "rules": game.rules,
            "kind": str(game.kind),
            **_position(game.position),
            **(over if game.is_over else {"status": Status.PLAYING.value}),
            "moves": game.moves.split(),
            "revision": game.revision,
            "dealt": tokens(game.dealt),
            "rank": scorekeeper().rank_of(game),
            "voided": game.voided,
            "timed_out": game.timed_out,
            "skill": game.skill,
            "accuracy": game.accuracy,
            "choices": game.choices
            and [{"round": number, "best": is_best} for number, is_best in game.choices],
            "close_call": game.close_call,
            "skill_failed": skill_has_failed(game),
        }


class GameListSerializer(serializers.Serializer[Any]):
    results = GameSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the next page.")


class DealSerializer(serializers.Serializer[Deal]):
    date = serializers.DateField()
    rules = serializers.CharField()
    difficulty = serializers.CharField(help_text="easy, medium or hard.")
    par = serializers.IntegerField(help_text="A score that sensible play usually meets.")
    needs_no_luck = serializers.BooleanField(help_text="Playing every choice well wins it.")
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()
    settles_at = serializers.DateTimeField()
    commitment = serializers.CharField(help_text="The hex SHA-256 of the seed.")
    opening = serializers.SerializerMethodField(help_text="The first four cards.")
    deck = serializers.SerializerMethodField(
        help_text="Null until the deal settles or your first try is over."
    )
    seed = serializers.SerializerMethodField(help_text="Null until the deal settles.")
    solution = serializers.SerializerMethodField(help_text="A winning log, once the deal settles.")

    def get_opening(self, deal: Deal) -> list[str]:
        return tokens(cards_dealt(deal.cards, ()))

    def get_deck(self, deal: Deal) -> list[str] | None:
        return tokens(deal.cards) if may_see_deck(deal, self.context["viewer"]) else None

    def get_seed(self, deal: Deal) -> str | None:
        return deal.seed if may_see_solution(deal, self.context["viewer"]) else None

    def get_solution(self, deal: Deal) -> list[str] | None:
        return deal.solution.split() if may_see_solution(deal, self.context["viewer"]) else None


class DealListSerializer(serializers.Serializer[Any]):
    results = DealSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the next page.")
