from typing import Any

from django.contrib import admin
from django.contrib.admin.actions import delete_selected
from django.db.models import Q, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from knox.admin import AuthTokenAdmin  # noqa: F401 - registers it, so that it can be removed
from knox.models import AuthToken

from acesup_site.accounts.admin_filters import WaveFilter, WaveForm
from acesup_site.accounts.services import delete_player, remove_players, update_player
from acesup_site.staff.dashboard.tasks import ask_for_recount
from acesup_site.staff.moderation import services as moderation
from acesup_site.staff.moderation.models import Action
from common.admin import GuardedAdmin
from common.players.models import Player
from common.players.selectors import player_of
from games.models import Game

# The page that confirms a deletion sends a field for each player, and Django takes 1,000 fields.
_MOST_REMOVED = 900
_MOST_DELETED_AT_ONCE = 5

# Knox's admin page is removed, because it would let staff make a token for any player.
admin.site.unregister(AuthToken)


@admin.register(Player)
class PlayerAdmin(GuardedAdmin):
    list_display = ["__str__", "is_bot", "is_hidden", "is_staff", "date_joined"]
    list_filter = [WaveFilter, "is_hidden", "is_bot", "is_staff"]
    search_fields = ["username"]
    search_help_text = "Any part of a name, in any letter case."
    fields = ["username", "email", "is_bot", "is_hidden", "is_active", "is_staff", "groups"]
    actions = ["hide", "unhide", "reset_name", "delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(removed_at=None)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in WaveForm.base_fields or super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if not search_term.strip():
            return queryset, False
        return queryset & Player.objects.with_name_containing(search_term), False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        may_delete = obj != request.user and _may_manage(request, obj)
        return may_delete and super().has_delete_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Staff who could edit these fields could take over an account, or promote their own.
        powers = [] if request.user.is_superuser else ["email", "is_staff", "groups"]
        # Nobody may lock themselves out.
        powers += ["is_active", "is_staff"] if obj == request.user else []
        return powers + (["username"] if obj and obj.is_guest else [])

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        # The form sends back what it showed, so that only the operator's edits count as changes.
        # Otherwise saving would undo whatever had happened to the player since it was opened.
        return super().formfield_for_dbfield(db_field, request, show_hidden_initial=True, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        if "groups" in form.changed_data:
            form.save_m2m()

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Player]", change: bool
    ) -> None:
        operator = player_of(request)
        changes = {name: getattr(obj, name) for name in form.changed_data if name != "groups"}
        if "username" in changes and obj == operator:
            changes["former_name_key"] = None
        elif "username" in changes:
            moderation.act(operator, Action.Kind.RESET_NAME, obj, name=changes.pop("username"))
        if (is_hidden := changes.pop("is_hidden", None)) is not None:
            if is_hidden:
                moderation.act(operator, Action.Kind.HIDE, obj)
            else:
                moderation.unhide(operator, obj)
        update_player(obj, **changes)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_player(obj)
        ask_for_recount()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        # These are the players that Django has just loaded, checked and logged.
        players = list(queryset)
        if len(players) > _MOST_DELETED_AT_ONCE:
            remove_players(Player.objects.filter(pk__in=[player.pk for player in players]))
            self.message_user(request, "They are signed out, and leave the boards shortly.")
        else:
            for player in players:
                delete_player(player)
        ask_for_recount()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own version loads and lists every game, and demands the right to delete each.
        players = [str(player) for player in objs]
        counts = {"players": len(players), "games": Game.objects.filter(player__in=objs).count()}
        return players, counts, set(), []

    @admin.action(description="Delete, with all their games", permissions=["delete"])
    def delete_selected(
        self, request: HttpRequest, players: QuerySet[Player]
    ) -> HttpResponse | None:
        players = self._without_staff(request, players)
        if not players.exists() or self.are_too_many(request, players, _MOST_REMOVED):
            return None
        return delete_selected(self, request, players)

    @admin.action(description="Reset the name, and ask for a new one", permissions=["change"])
    def reset_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._act(request, players, Action.Kind.RESET_NAME)

    @admin.action(description="Hide: take off every board", permissions=["change"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._act(request, players, Action.Kind.HIDE)

    @admin.action(description="Undo hiding", permissions=["change"])
    def unhide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self.to_change(request, self._without_staff(request, players)):
            moderation.unhide(player_of(request), player)
            self.log_change(request, player, "Hiding undone.")

    def _act(self, request: HttpRequest, players: QuerySet[Player], kind: str) -> None:
        for player in self.to_change(request, self._without_staff(request, players)):
            if action := moderation.act(player_of(request), kind, player):
                self.log_change(request, player, f"{action.get_kind_display()}.")

    def _without_staff(self, request: HttpRequest, players: QuerySet[Player]) -> QuerySet[Player]:
        """Take staff out of a batch, since "Select all" picks them up with everyone else."""
        staff = Q(is_staff=True) | Q(is_superuser=True)
        if players.filter(staff).exists():
            self.message_user(
                request, "Staff were left out: change each on its own page.", "warning"
            )
        return players.exclude(staff)


def _may_manage(request: HttpRequest, player: Player | None) -> bool:
    """Only a superuser may change or delete staff, or a moderator could lock the operator out."""
    return request.user.is_superuser or not (player and (player.is_staff or player.is_superuser))
