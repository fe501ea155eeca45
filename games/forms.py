from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from acesup_site.common.errors import NotFound
from acesup_site.common.text import decode
from games.engine import RULE_SETS, UnreadableDeck, deck_of_number, read_deck
from games.logfile import read_header
from games.models import LAST_NUMBER
from games.models.deal import RuleSet
from games.services.deals import opened_deal


class PracticeForm(forms.Form):
    rules = forms.ChoiceField(choices=RuleSet)
    number = forms.IntegerField(
        label=_("Deal number"),
        required=False,
        min_value=0,
        max_value=LAST_NUMBER,
        help_text=_("Leave it empty for a surprise. A number is the same deal for everyone."),
    )


class LogForm(forms.Form):
    """Cleans to `log`, `rules`, and one of `deal`, or `deck` with perhaps its `number`."""

    log = forms.CharField(
        label=_("Paste a log"),
        required=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "placeholder": "x2 d x1 m31 d"}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False, allow_empty_file=True)
    played_on = forms.CharField(
        label=_("Deal"),
        required=False,
        widget=forms.TextInput({"spellcheck": "false"}),
        help_text=_(
            "A date such as 2026-12-25, a practice number, or 52 cards. "
            "Empty means the deal that the file names, or else today's."
        ),
    )
    rules = forms.ChoiceField(
        label=_("Rules"), required=False, choices=[("", _("As the file says")), *RuleSet.choices]
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        if values["file"]:
            values["log"] = decode(values["file"].read())
            # A browser cannot refill a file field, so after an error the text is offered instead.
            self.data = {**dict(self.data.items()), "log": values["log"]}
        if not values["log"].strip():
            raise forms.ValidationError(_("Paste a log, or choose a file that holds one."))
        header = read_header(values["log"])
        values["rules"] = values["rules"] or header.rules or RuleSet.STANDARD.value
        if values["rules"] not in RULE_SETS:
            raise forms.ValidationError(_("The file's rules must be standard, classic or strict."))
        # A deck is the same on every site; a date is not. Only a daily deal can be submitted to.
        from_file = header.date if "submit" in self.data else None
        named = from_file or header.number or header.deck or header.date or "today"
        try:
            return values | _read_deal(values["played_on"].lower() or named)
        except (NotFound, UnreadableDeck) as error:
            raise forms.ValidationError({"played_on": str(error)}) from error


def _read_deal(written: str) -> dict[str, Any]:
    digits = written.removeprefix("#")
    if digits.isdecimal() and len(digits) < 20 and int(digits) <= LAST_NUMBER:
        return {"number": int(digits), "deck": deck_of_number(int(digits))}
    if len(written) > 20:
        return {"deck": read_deck(written)}
    deal = opened_deal(written)
    return {"deal": deal, "rules": deal.rules}
