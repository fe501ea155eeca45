from datetime import time
from typing import Any

from django import forms
from django.utils.formats import time_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from acesup_site.reminders.subscriptions import are_browser_keys, service_of
from games.days import read_zone


def _hours() -> list[tuple[int, str]]:
    return [(hour, time_format(time(hour))) for hour in range(24)]


class ReminderForm(forms.Form):
    """The hour that a player picks, with the time zone and subscription that a script adds."""

    hour = forms.TypedChoiceField(label=_("Remind me at"), choices=_hours, coerce=int, initial=18)
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)
    endpoint = forms.CharField(max_length=2000, required=False, widget=forms.HiddenInput)
    p256dh = forms.CharField(max_length=88, required=False, widget=forms.HiddenInput)
    auth = forms.CharField(max_length=24, required=False, widget=forms.HiddenInput)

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
        try:
            zone = read_zone(data.get("time_zone", ""))
        except ValueError as error:
            raise forms.ValidationError(
                gettext("This device’s time zone is not one that the site knows. Check its clock.")
            ) from error
        return data | {"service": service, "time_zone": zone.key}
