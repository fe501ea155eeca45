from calendar import monthrange
from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.days import DAY
from games.selectors.deals import today
from leaderboards.seasons.models import Measure, Season
from leaderboards.seasons.services import EVERY_WEEKDAY, usual_best


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        # Not 03/04/2027, which is two different days.
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Write a date that exists, as YYYY-MM-DD.")},
    )


class SeasonForm(forms.Form):
    """Only reads the fields. `services.create_season` judges them."""

    name = forms.CharField(label=_("Name"), max_length=50)
    first_day = _date_field(_("First day"))
    last_day = _date_field(_("Last day"))
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days that count"),
        coerce=int,
        choices=[(number + 1, name) for number, name in WEEKDAYS_ABBR.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one day.")},
    )
    measure = forms.ChoiceField(choices=Measure)
    best = forms.IntegerField(
        label=_("Best days that count"),
        required=False,
        help_text=_("Leave it empty for two thirds of the days, so that a holiday costs nothing."),
    )
    sealed = forms.BooleanField(required=False)
    time_zone = forms.CharField(
        label=_("Time zone of its deals"),
        required=False,
        widget=forms.TextInput({"list": "zones", "spellcheck": "false"}),
        help_text=_("A new deal opens at midnight there."),
    )


def usual_rules() -> dict[str, Any]:
    """About a month, from tomorrow, which leaves a day for everyone to join."""
    return {
        **_dates_from(today() + DAY),
        "weekdays": EVERY_WEEKDAY,
        "measure": Measure.SKILL,
        "time_zone": settings.ACESUP_TIME_ZONE,
    }


def rules_of(season: Season) -> dict[str, Any]:
    fields = ("name", "first_day", "last_day", "weekdays", "measure", "sealed")
    return {name: getattr(season, name) for name in fields} | {
        # Left empty, it follows the dates.
        "best": None if season.best == usual_best(season) else season.best,
        "time_zone": season.zone.key,
    }


def rules_to_run_again(season: Season) -> dict[str, Any]:
    first, last = season.today + DAY, season.last_day
    dates = _dates_from(first)
    if season.name not in (_dates_from(season.first_day)["name"], date_format(last, "F Y")):
        dates["name"] = season.name
    if season.ended_early or last == _end_of_month(last):
        return rules_of(season) | dates | {"best": None}
    dates["last_day"] = first + (last - season.first_day)
    return rules_of(season) | dates


def _dates_from(first: date) -> dict[str, Any]:
    last = _end_of_month(first + timedelta(days=13))
    return {"name": date_format(last, "F Y"), "first_day": first, "last_day": last}


def _end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook address"),
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text=_(
            "In Slack, add an incoming webhook to a channel. In Discord, it is under the channel's "
            "settings, Integrations. It is kept secret, and is not shown again."
        ),
    )
