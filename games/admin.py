import re
from contextlib import suppress
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from acesup_site.common.admin import RecordAdmin
from acesup_site.common.players import player_of
from games.models import Deal, Game, Series
from games.selectors.visibility import may_see_hindsight, may_see_solution
from games.services.records import set_voided

_GAME_ID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_SHORT_ID = re.compile(r"[0-9a-f]{8}", re.IGNORECASE)
_MOST_PLAYERS_SEARCHED = 200


@admin.register(Deal)
class DealAdmin(RecordAdmin):
    list_display = ["date", "rules", "difficulty", "par", "settled_at"]
    list_filter = ["difficulty", "rules"]
    ordering = ["-date"]

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        secrets = (
            ["seed", "deck", "solution"]
            if obj and may_see_solution(obj, player_of(request))
            else []
        )
        return [*self.list_display, "opens_at", "closes_at", "commitment", *secrets]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return Deal.objects.filter(series=Series.SITE)


@admin.register(Game)
class GameAdmin(RecordAdmin):
    list_display = ["short_id", "player", "deal", "number", "kind", "status", "cleared", "voided"]
    list_filter = ["started_at", "kind", "voided"]
    list_select_related = ["player", "deal"]
    search_fields = ["player__username"]
    search_help_text = "Part of a player's name, a game's id or address, or a date as YYYY-MM-DD."
    ordering = ["-started_at"]
    actions = ["void", "unvoid"]

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        # A winning log is a solution, and an operator may be a player too.
        log = ["moves"] if obj and may_see_hindsight(obj, player_of(request)) else []
        return ["id", *self.list_display[1:], "rules", "started_at", "finished_at", *log]

    @admin.display(description="Id")
    def short_id(self, game: Game) -> str:
        return game.id.hex[:8]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.filter(Q(deal=None) | Q(deal__series=Series.SITE))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        wanted = Q(pk__in=_GAME_ID.findall(term))
        if _SHORT_ID.fullmatch(term):
            wanted |= Q(pk__range=[UUID(term.ljust(32, digit)) for digit in "0f"])
        players = get_user_model().objects
        # A whole name gives that player's games alone, however many other names hold it.
        if player := players.named(term):
            wanted |= Q(player=player)
        else:
            matching = players.with_name_containing(term).values_list("pk", flat=True)
            wanted |= Q(player__in=list(matching[:_MOST_PLAYERS_SEARCHED]))
        with suppress(ValueError):
            wanted |= Q(deal__in=Deal.objects.filter(date=date.fromisoformat(term)))
        return queryset.filter(wanted), False

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description="Void: take off every board", permissions=["void"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._set_voided(request, games, voided=True)

    @admin.action(description="Undo voiding", permissions=["void"])
    def unvoid(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._set_voided(request, games, voided=False)

    def _set_voided(self, request: HttpRequest, games: QuerySet[Game], *, voided: bool) -> None:
        for game in games:
            set_voided(game, voided=voided)
            self.log_change(request, game, "Voided." if voided else "Voiding undone.")
        self.message_user(request, f"Games changed: {len(games)}.")
