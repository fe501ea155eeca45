"""The filter by which an operator picks a wave of spam accounts out of the list of players."""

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
_NAMES = {"": "Any", "yes": "Has a name", "no": "Guest"}
_GAMES = {"": "Any", "no": "Has never played", "yes": "Has played"}


class WaveForm(forms.Form):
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
    named = forms.ChoiceField(label="Name", required=False, choices=_NAMES)
    played = forms.ChoiceField(label="Games", required=False, choices=_GAMES)


class WaveFilter(admin.ListFilter):
    """Keeps the players who joined between two times, to the minute, by name and by play."""

    title = "when they joined, name and games"
    template = "admin/accounts/wave_filter.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        super().__init__(request, params, *args)
        self.form = WaveForm(request.GET)
        self.others = [
            each for each in request.GET.items() if each[0] not in (*self.form.fields, "p")
        ]
        for name in self.expected_parameters():
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[Any]:
        return list(WaveForm.base_fields)

    def choices(self, changelist: Any) -> Iterator[Any]:
        names = ["joined_from", "joined_until"]
        yield {"display": "At any time", "query_string": changelist.get_query_string(remove=names)}
        for name, length in _RECENT.items():
            start = {"joined_from": f"{timezone.now() - length:%Y-%m-%dT%H:%M}"}
            query = changelist.get_query_string(start, remove=names)
            yield {"display": f"In the last {name}", "query_string": query}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if not self.form.is_valid():
            raise IncorrectLookupParameters
        chosen = self.form.cleaned_data
        if start := chosen["joined_from"]:
            queryset = queryset.filter(date_joined__gte=start)
        if end := chosen["joined_until"]:
            queryset = queryset.filter(date_joined__lte=end.replace(second=59, microsecond=999_999))
        if chosen["named"]:
            queryset = queryset.filter(username__isnull=chosen["named"] == "no")
        if chosen["played"]:
            has_played = Exists(Game.objects.filter(player=OuterRef("pk")))
            queryset = queryset.filter(has_played if chosen["played"] == "yes" else ~has_played)
        return queryset
