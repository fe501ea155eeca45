from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from knox.admin import AuthTokenAdmin  # noqa: F401 - registers it, so that it can be removed
from knox.models import AuthToken

from acesup_site.accounts.models import Player
from acesup_site.accounts.services import delete_player, update_player
from games.models import Game

# Knox's admin page is removed, because it would let staff make a token for any player.
admin.site.unregister(AuthToken)


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    list_display = ["__str__", "is_bot", "is_hidden", "is_staff", "date_joined"]
    list_filter = ["is_hidden", "is_bot", "is_staff"]
    search_fields = ["username"]
    fields = ["username", "email", "is_bot", "is_hidden", "is_active", "is_staff", "groups"]
    actions = ["hide", "unhide"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_manage(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Staff who could edit these fields could take over an account, or promote their own.
        powers = [] if request.user.is_superuser else ["email", "is_staff", "groups"]
        return powers + (["username"] if obj and obj.is_guest else [])

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Player]", change: bool
    ) -> None:
        changed = set(form.changed_data) - {"groups"}
        update_player(obj, **{name: getattr(obj, name) for name in changed})

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_player(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            delete_player(player)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own version loads and lists every game, and demands the right to delete each.
        players = [str(player) for player in objs]
        counts = {"players": len(players), "games": Game.objects.filter(player__in=objs).count()}
        forbidden = {"staff"} if not all(_may_manage(request, each) for each in objs) else set()
        return players, counts, forbidden, []

    @admin.action(description="Hide: take off every board", permissions=["change"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_hidden(request, players, hidden=True)

    @admin.action(description="Undo hiding", permissions=["change"])
    def unhide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_hidden(request, players, hidden=False)

    def _set_hidden(self, request: HttpRequest, players: QuerySet[Player], *, hidden: bool) -> None:
        allowed = [player for player in players if _may_manage(request, player)]
        for player in allowed:
            update_player(player, is_hidden=hidden)
            self.log_change(request, player, "Hidden." if hidden else "Hiding undone.")
        self.message_user(request, f"Players changed: {len(allowed)}.")
        if len(allowed) < len(players):
            self.message_user(request, "Only a superuser can change staff.", "warning")


def _may_manage(request: HttpRequest, player: Player | None) -> bool:
    """Only a superuser may change or delete staff, or a moderator could lock the operator out."""
    return request.user.is_superuser or not (player and (player.is_staff or player.is_superuser))
