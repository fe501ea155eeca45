"""Blocked words, leagues and seasons in the admin site.

A league's invite code is never shown, because joining would show an operator its sealed deals.
Neither is its chat's address, nor anything of a sealed deal.
"""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from acesup_site.common.admin import GuardedAdmin
from acesup_site.common.text import one_line
from leaderboards.models import League, Membership
from leaderboards.moderation.models import ListedWord
from leaderboards.seasons.models import Season, Webhook
from leaderboards.services.leagues import delete_league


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
