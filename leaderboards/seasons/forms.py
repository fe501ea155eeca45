"""The forms for a season's rules and for a chat's address, and the rules that they offer."""

from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from common.formats import day as day_text
from games.days import DAY, read_zone
from games.selectors.deals import today
from leaderboards.measures import SKILL, season_measures
from leaderboards.seasons.models import Season, Webhook, days_between
from leaderboards.seasons.services.rules import EVERY_WEEKDAY, MOST_DAYS, usual_best

# A season that is offered runs to the end of a month, and for at least this long.
_SHORTEST_MONTH = timedelta(days=13)
# From the first day of four weeks to the last.
_FOUR_WEEKS = timedelta(days=27)


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        # A date such as 03/04/2027 is refused, because it means different days in different places.
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Write a date that exists, as YYYY-MM-DD.")},
    )


class SeasonForm(forms.Form):
    """Reads a season's rules. `services.rules` decides whether they are allowed."""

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
    measure = forms.ChoiceField(
        choices=lambda: [(name, name) for name in season_measures()],
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose how it is ranked.")),
    )
    best = forms.IntegerField(
        label=_("Best days that count"),
        required=False,
        help_text=_("Leave it empty for two thirds of the days, so that a holiday costs nothing."),
    )
    sealed = forms.BooleanField(required=False, initial=True)
    time_zone = forms.CharField(
        label=_("Time zone of its deals"),
        required=False,
        widget=forms.TextInput({"list": "zones", "spellcheck": "false"}),
        help_text=_("A new deal opens at midnight there."),
    )
    # The first day as the page offered it, which tells a default from a choice.
    offered_day = forms.DateField(required=False, widget=forms.HiddenInput)

    @property
    def rules(self) -> dict[str, Any]:
        """The arguments for the service that saves the season."""
        return {name: value for name, value in self.cleaned_data.items() if name != "offered_day"}

    def clean(self) -> None:
        self._ignore_hidden_fields()
        self._question_first_day()

    def _ignore_hidden_fields(self) -> None:
        """Drop the values and errors of fields that the page does not show with these choices."""
        fields = self.cleaned_data
        measure = season_measures().get(fields.get("measure", ""))
        unused = [each.name for each in self.hidden_fields() if each.errors]
        if not (measure and measure.counts_best_days):
            unused.append("best")
        if not fields.get("sealed"):
            unused.append("time_zone")
        for name in unused:
            fields.pop(name, None)
            self.errors.pop(name, None)

    def _question_first_day(self) -> None:
        """Warn once if the day that was offered as a future one has begun in the season's zone."""
        fields = self.cleaned_data
        if not (first := fields.get("first_day")) or first != fields.get("offered_day"):
            return
        current = today()
        if fields.get("sealed"):
            # The service reports a zone that cannot be read.
            with suppress(ValueError):
                zone = read_zone(fields.get("time_zone") or settings.ACESUP_TIME_ZONE)
                current = timezone.now().astimezone(zone).date()
        if first == current:
            self.data = {name: self[name].data for name in self.fields if name != "offered_day"}
            warning = _(
                "That day has already begun in the season’s time zone, so the season would start "
                "at once. Choose a later day to let everyone join, or save again."
            )
            self.add_error("first_day", warning)


class NewSeasonForm(SeasonForm):
    # The page carries the new season's id, so that sending it twice makes one season.
    id = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


def usual_rules() -> dict[str, Any]:
    """Offer about a month, starting tomorrow so that everyone has a day to join."""
    return {
        **_dates_from(today() + DAY),
        "weekdays": EVERY_WEEKDAY,
        "measure": SKILL.season_name,
        "time_zone": settings.ACESUP_TIME_ZONE,
    }


def rules_of(season: Season) -> dict[str, Any]:
    """Return the rules that a season was set up with, as the form's initial values."""
    fields = ("name", "first_day", "weekdays", "measure", "sealed")
    return {name: getattr(season, name) for name in fields} | {
        "last_day": season.planned_last_day or season.last_day,
        # The usual number is left empty, so that it follows a change of dates.
        "best": None if season.best == usual_best(season) else season.best,
        "offered_day": season.first_day,
        "time_zone": season.zone.key,
    }


def rules_to_run_again(season: Season) -> dict[str, Any]:
    """Offer a season's rules again: for a month if it was one, or else for as many days."""
    rules, usual = rules_of(season), _dates_from(season.first_day)
    last = rules["last_day"]
    is_named_for_month = season.name in (usual["name"], day_text(last, "month"))
    is_long = last - season.first_day >= _FOUR_WEEKS
    was_a_month = last == usual["last_day"] and (is_named_for_month or is_long)
    # Release 1.1 did not keep the planned length of a season that was ended early.
    if was_a_month or (season.ended_early and not season.planned_last_day):
        rules |= _dates_from(season.today + DAY) | {"best": None}
    else:
        rules |= _as_many_days(season)
    name = day_text(rules["last_day"], "month") if is_named_for_month else season.name
    return rules | {"name": name}


def _as_many_days(season: Season) -> dict[str, date]:
    """Return the earliest dates from tomorrow that hold as many counted days as a season did."""
    first, last = season.today + DAY, season.today + MOST_DAYS * DAY
    days = days_between(first, last, tuple(season.weekdays))[: len(season.planned_days)]
    return {"first_day": days[0], "offered_day": days[0], "last_day": days[-1]}


def _dates_from(first: date) -> dict[str, Any]:
    last = _end_of_month(first + _SHORTEST_MONTH)
    name = day_text(last, "month")
    return {"name": name, "first_day": first, "offered_day": first, "last_day": last}


def _end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


class WebhookForm(forms.Form):
    """Reads a chat's address and language. One that is set up may leave the address empty."""

    url = forms.CharField(
        label=_("Webhook address"),
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text=_(
            "In Slack, add an incoming webhook to a channel. In Discord, it is under the channel’s "
            "settings, Integrations. It is kept secret, and is not shown again."
        ),
    )
    language = forms.ChoiceField(
        label=_("Language of the posts"),
        choices=lambda: settings.LANGUAGES,
        required=False,
        widget=forms.Select({"translate": "no"}),
    )

    def __init__(self, data: QueryDict | None, webhook: Webhook | None) -> None:
        super().__init__(data)
        self.initial["language"] = webhook.language if webhook else get_language()
        if webhook:
            self.fields["url"].required = False
            self.fields["url"].label = _("New webhook address")
            self.fields["url"].help_text = _("Leave it empty to keep the address that is in use.")

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.initial["language"])
