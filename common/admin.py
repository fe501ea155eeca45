"""What the admin site's pages share."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from common.batches import let_others_write

# A request changes at most this many rows itself, one transaction each.
_MOST_CHANGED = 500

Row = TypeVar("Row", bound=Model)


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

    def are_too_many(self, request: HttpRequest, rows: QuerySet[Any], most: int) -> bool:
        """Return whether more than `most` rows are chosen, and tell the operator if so."""
        if too_many := rows.order_by()[most : most + 1].exists():
            detail = f"Choose at most {most} {self.opts.verbose_name_plural} at a time."
            self.message_user(request, detail, "error")
        return too_many

    def to_change(
        self, request: HttpRequest, rows: QuerySet[Row], is_allowed: Callable[[Row], bool] = bool
    ) -> Iterator[Row]:
        """Yield those of the chosen rows that the operator may change, and then say how many."""
        if self.are_too_many(request, rows, _MOST_CHANGED):
            return
        allowed = list(filter(is_allowed, rows))
        for number, row in enumerate(allowed, start=1):
            yield row
            if number % 10 == 0:
                let_others_write()
        kind = str(self.opts.verbose_name_plural).capitalize()
        self.message_user(request, f"{kind} changed: {len(allowed)}.")
        if len(allowed) < len(rows):
            self.message_user(request, "Only a superuser can act on staff.", "warning")


class RecordAdmin(GuardedAdmin):
    """An admin page on which an operator reads rows, and can never change or delete one."""

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
