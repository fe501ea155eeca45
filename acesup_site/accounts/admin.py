from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from knox.admin import AuthTokenAdmin  # noqa: F401 - registers it, so that it can be removed
from knox.models import AuthToken

from acesup_site.accounts.models import Player
from acesup_site.accounts.services import update_player
from games.models import Game

# Knox's page would let an operator make a token for any player.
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

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # With these a moderator could take over an account, or promote their own.
        powers = [] if request.user.is_superuser else ["email", "is_staff", "groups"]
        return powers + (["username"] if obj and obj.is_guest else [])

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Player]", change: bool
    ) -> None:
        changed = set(form.changed_data) - {"groups"}
        update_player(obj, **{name: getattr(obj, name) for name in changed})

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would load and list every game, and ask for the right to delete each.
        players = [str(player) for player in objs]
        counts = {"players": len(players), "games": Game.objects.filter(player__in=objs).count()}
        return players, counts, set(), []

    @admin.action(description="Hide: take off every board", permissions=["change"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_hidden(request, players, hidden=True)

    @admin.action(description="Undo hiding", permissions=["change"])
    def unhide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_hidden(request, players, hidden=False)

    def _set_hidden(self, request: HttpRequest, players: QuerySet[Player], *, hidden: bool) -> None:
        for player in players:
            update_player(player, is_hidden=hidden)
            self.log_change(request, player, "Hidden." if hidden else "Hiding undone.")
        self.message_user(request, f"Players changed: {len(players)}.")
