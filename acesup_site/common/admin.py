"""What the admin site's pages share."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model
from django.http import HttpRequest
from django.utils.functional import cached_property


class CappedPaginator(Paginator[Any]):
    """A paginator that stops counting at 5,000, since millions of rows take too long to count."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:5000].count())


class GuardedAdmin(admin.ModelAdmin[Any]):
    """An admin page for rows that only the site makes, and some of whose fields are secret."""

    paginator = CappedPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any field can be filtered on, which would spell out a secret letter by letter.
        return lookup.rpartition("__")[0] in self.list_filter or lookup in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class RecordAdmin(GuardedAdmin):
    """An admin page on which an operator reads rows, and can never change or delete one."""

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
