"""Games, blocked words, leagues and seasons in the admin site.

A league's invite code is never shown, because joining would show an operator its sealed deals.
Neither is its chat's address, nor anything of a sealed deal.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from acesup_site.staff.moderation import services
from acesup_site.staff.moderation.models import Action
from common.admin import GuardedAdmin, RecordAdmin
from common.players.models import ListedWord, Player
from common.players.selectors import player_of
from common.text import one_line
from games.models import Deal, Game, Series
from games.selectors.visibility import may_see_hindsight
from leaderboards.models import League, Membership
from leaderboards.seasons.models import Season, Webhook
from leaderboards.services.leagues import delete_league

_GAME_ID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_SHORT_ID = re.compile(r"[0-9a-f]{8}", re.IGNORECASE)
_MOST_PLAYERS_SEARCHED = 200


@admin.register(Game)
class GameAdmin(RecordAdmin):
    list_display = [
        "short_id",
        "player",
        "deal",
        "bonus",
        "number",
        "kind",
        "status",
        "cleared",
        "voided",
    ]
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

    @admin.display(description="Bonus deal")
    def bonus(self, game: Game) -> int | None:
        return game.deal.bonus_number or None if game.deal else None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.filter(Q(deal=None) | Q(deal__series__in=Series.ON_BOARDS))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        wanted = Q(pk__in=_GAME_ID.findall(term))
        if _SHORT_ID.fullmatch(term):
            wanted |= Q(pk__range=[UUID(term.ljust(32, digit)) for digit in "0f"])
        players = Player.objects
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
        for game in self._to_judge(request, games):
            if services.act(player_of(request), Action.Kind.VOID, game.player, game):
                self.log_change(request, game, "Voided.")

    @admin.action(description="Undo voiding", permissions=["void"])
    def unvoid(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in self._to_judge(request, games):
            services.unvoid(player_of(request), game)
            self.log_change(request, game, "Voiding undone.")

    def _to_judge(self, request: HttpRequest, games: QuerySet[Game]) -> Iterator[Game]:
        operator = player_of(request)
        return self.to_change(
            request, games, lambda game: services.may_act(operator, Action.Kind.VOID, game.player)
        )


@admin.register(ListedWord)
class ListedWordAdmin(admin.ModelAdmin[ListedWord]):
    list_display = ["word", "is_allowed"]
    list_filter = ["is_allowed"]
    search_fields = ["word"]
    ordering = ["word"]


class RenamingAdmin(GuardedAdmin):
    """An admin page on which only the name can be changed."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [field for field in self.fields or () if field != "name"]

    def save_model(
        self, request: HttpRequest, obj: Any, form: "ModelForm[Any]", change: bool
    ) -> None:
        # Saving the whole row would undo what its owner or a worker has changed meanwhile.
        self.model.objects.filter(pk=obj.pk).update(name=one_line(obj.name))


@admin.register(League)
class LeagueAdmin(RenamingAdmin):
    list_display = ["name", "size"]
    fields = ["name", "id", "members", "its_seasons", "has_chat"]
    search_fields = ["name"]
    ordering = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        members = Membership.objects.filter(league=OuterRef("pk")).values("league")
        return League.objects.annotate(size=Subquery(members.annotate(n=Count("pk")).values("n")))

    @admin.display(description="Members", ordering="size")
    def size(self, league: Any) -> int:
        return int(league.size or 0)

    @admin.display(description="Members, the owner first")
    def members(self, league: League) -> str:
        return _links("accounts_player", (each.player for each in _owner_first(league)))

    @admin.display(description="Seasons")
    def its_seasons(self, league: League) -> str:
        return _links("seasons_season", league.seasons.order_by("-first_day")[:50])

    @admin.display(description="Posts to a chat", boolean=True)
    def has_chat(self, league: League) -> bool:
        return Webhook.objects.filter(league=league).exists()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own version lists every related row, and demands the right to delete each.
        leagues = [str(league) for league in objs]
        seasons = Season.objects.filter(league__in=[league.pk for league in objs]).count()
        return leagues, {"leagues": len(leagues), "seasons": seasons}, set(), []

    def delete_model(self, request: HttpRequest, obj: League) -> None:
        for owner in _owner_first(obj)[:1]:
            delete_league(obj, owner.player)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[League]) -> None:
        for league in queryset:
            self.delete_model(request, league)


@admin.register(Season)
class SeasonAdmin(RenamingAdmin):
    list_display = ["name", "league", "first_day", "last_day", "is_sealed", "finished_at"]
    list_select_related = ["league"]
    fields = [
        *("name", "league", "id", "first_day", "last_day", "measure", "best"),
        *("is_sealed", "finished_at", "ended_early"),
    ]
    search_fields = ["name", "league__name"]
    ordering = ["-first_day"]

    @admin.display(description="Sealed", boolean=True)
    def is_sealed(self, season: Season) -> bool:
        return season.sealed

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return False


def _owner_first(league: League) -> QuerySet[Membership]:
    return league.memberships.select_related("player").order_by("-is_owner", "pk")


def _links(page: str, rows: Iterable[Any]) -> str:
    linked = ((reverse(f"admin:{page}_change", args=[row.pk]), row) for row in rows)
    return format_html_join(", ", '<a href="{}"><bdi>{}</bdi></a>', linked) or "None"
