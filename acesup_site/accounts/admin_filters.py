"""The filters by which an operator picks a wave of spam accounts out of the list of players."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from common.players.models import Player
from games.models import Game

_RECENT = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(days=7)}


class _SpanForm(forms.Form):
    joined_from, joined_until = (
        forms.DateTimeField(
            label=label,
            required=False,
            widget=forms.TextInput({"type": "datetime-local"}),
            # A time at either end of the calendar can have no equivalent in UTC.
            validators=[
                MinValueValidator(datetime(1000, 1, 1, tzinfo=UTC)),
                MaxValueValidator(datetime(9000, 1, 1, tzinfo=UTC)),
            ],
        )
        for label in ("From (UTC)", "Until (UTC)")
    )


class SignedUpFilter(admin.ListFilter):
    """Keeps the players who joined between two times, each given to the minute."""

    title = "when they joined"
    template = "admin/accounts/signed_up_filter.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        super().__init__(request, params, *args)
        self.form = _SpanForm(request.GET)
        self.others = [
            each for each in request.GET.items() if each[0] not in (*self.form.fields, "p")
        ]
        for name in self.expected_parameters():
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[Any]:
        return list(_SpanForm.base_fields)

    def choices(self, changelist: Any) -> Iterator[Any]:
        names = self.expected_parameters()
        yield {"display": "At any time", "query_string": changelist.get_query_string(remove=names)}
        for name, length in _RECENT.items():
            start = {"joined_from": f"{timezone.now() - length:%Y-%m-%dT%H:%M}"}
            query = changelist.get_query_string(start, remove=names)
            yield {"display": f"In the last {name}", "query_string": query}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if not self.form.is_valid():
            raise IncorrectLookupParameters
        if start := self.form.cleaned_data["joined_from"]:
            queryset = queryset.filter(date_joined__gte=start)
        end: datetime | None = self.form.cleaned_data["joined_until"]
        if end:
            queryset = queryset.filter(date_joined__lte=end.replace(second=59, microsecond=999_999))
        return queryset


class PlayedFilter(admin.SimpleListFilter):
    title = "games"
    parameter_name = "played"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("no", "Has never played"), ("yes", "Has played")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        has_played = Exists(Game.objects.filter(player=OuterRef("pk")))
        if not self.value():
            return queryset
        return queryset.filter(has_played if self.value() == "yes" else ~has_played)


class NamedFilter(admin.SimpleListFilter):
    title = "name"
    parameter_name = "named"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Has a name"), ("no", "Guest")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(username__isnull=self.value() == "no") if self.value() else queryset


FILTER_PARAMETERS = {
    *_SpanForm.base_fields,
    PlayedFilter.parameter_name,
    NamedFilter.parameter_name,
}
