from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import RecordAdmin
from common.players.selectors import player_of
from games.models import Deal, Series
from games.selectors.visibility import may_see_solution


@admin.register(Deal)
class DealAdmin(RecordAdmin):
    list_display = ["date", "series", "rules", "difficulty", "par", "settled_at"]
    list_filter = ["difficulty", "rules"]
    ordering = ["-date", "series"]

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        secrets = (
            ["seed", "deck", "solution"]
            if obj and may_see_solution(obj, player_of(request))
            else []
        )
        return [*self.list_display, "opens_at", "closes_at", "commitment", *secrets]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return Deal.objects.filter(series__in=Series.ON_BOARDS)
