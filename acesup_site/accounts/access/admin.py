from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from acesup_site.accounts.access.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    search_fields = ["note"]
    actions = ["revoke"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="Link, to copy")
        def link(invitation: Invitation) -> str:
            return format_html('<a href="{0}">{0}</a>', request.build_absolute_uri(invitation.path))

        return ["__str__", link, "uses_left", "expires_at", "is_revoked"]

    def response_add(
        self, request: HttpRequest, obj: Invitation, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        messages.success(request, f"Send this link: {request.build_absolute_uri(obj.path)}")
        return super().response_add(request, obj, *args, **kwargs)

    @admin.action(description="Revoke: the link stops working", permissions=["change"])
    def revoke(self, request: HttpRequest, invitations: QuerySet[Invitation]) -> None:
        self.message_user(request, f"Revoked: {invitations.update(is_revoked=True)}.")
