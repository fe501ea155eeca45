from datetime import time
from typing import Any

from django import forms
from django.utils.formats import time_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from acesup_site.reminders.subscriptions import are_browser_keys, service_of
from games.days import read_zone, zone_names


def _hours() -> list[tuple[int, str]]:
    return [(hour, time_format(time(hour))) for hour in range(24)]


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in zone_names()]


class ReminderForm(forms.Form):
    """The hour that a player picks, and the subscription that the page's script adds."""

    hour = forms.TypedChoiceField(label=_("Remind me at"), choices=_hours, coerce=int, initial=18)
    time_zone = forms.CharField(
        label=_("Time zone"), widget=forms.Select(choices=_zones), initial="UTC"
    )
    endpoint = forms.CharField(max_length=2000, required=False, widget=forms.HiddenInput)
    p256dh = forms.CharField(max_length=88, required=False, widget=forms.HiddenInput)
    auth = forms.CharField(max_length=24, required=False, widget=forms.HiddenInput)

    def clean_time_zone(self) -> str:
        try:
            return read_zone(self.cleaned_data["time_zone"]).key
        except ValueError as error:
            raise forms.ValidationError(gettext("Choose a time zone from the list.")) from error

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not are_browser_keys(data.get("p256dh", ""), data.get("auth", "")):
            raise forms.ValidationError(
                gettext("This browser did not set up notifications. Reload the page and try again.")
            )
        if not (service := service_of(data.get("endpoint", ""))):
            raise forms.ValidationError(
                gettext(
                    "This site does not send to this browser’s push service. "
                    "Try another browser, or ask whoever runs the site to allow it."
                )
            )
        return data | {"service": service}
