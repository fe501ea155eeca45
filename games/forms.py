import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from acesup_site.common.errors import NotFound
from acesup_site.common.text import decode
from games.engine import RULE_SETS, STANDARD, Deck, UnreadableDeck, deck_of_number, read_deck
from games.logfile import Header, read_header
from games.models import LAST_NUMBER
from games.models.deal import Difficulty, rule_choices
from games.refusals import Refusal
from games.services.deals import opened_deal
from games.services.logs import check_header, read_moves


class PracticeForm(forms.Form):
    difficulty = forms.ChoiceField(choices=Difficulty, required=False)
    rules = forms.ChoiceField(choices=rule_choices, required=False)
    number = forms.IntegerField(
        label=_("Deal number"),
        required=False,
        min_value=0,
        max_value=LAST_NUMBER,
        # Text, so that the server judges it: a browser cannot point at a field in a closed panel.
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text=_(
            "Most numbers are plain shuffles, and most of those cannot be won: 38 is a good score."
        ),
    )


class LogForm(forms.Form):
    """Reads a pasted or uploaded log, and the deal that it was played on.

    The cleaned values are `log`, `moves`, `finish` and `rules`. With them comes either `deal`, or
    `deck` and, for a practice deal, `number`.
    """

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
        label=_("Rules"),
        required=False,
        choices=lambda: [("", _("As the file says")), *rule_choices()],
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
        try:
            values["moves"] = read_moves(values["log"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.sentence) from refusal
        if not values["moves"] and not header.ended_early:
            raise forms.ValidationError(_("This log has no moves: all after a # is a comment."))
        values |= self._deal(header)
        return values | {"rules": self._rules(header), "finish": header.ended_early}

    def _deal(self, header: Header) -> dict[str, Any]:
        # To watch a log, its deck is the surest guide, since a date is another deal on another
        # site. To submit it, the date comes first, since a game cannot be stored on a bare deck.
        to_submit = header.date if "submit" in self.data else None
        named = to_submit or header.number or header.deck or header.date or "today"
        try:
            found = _read_deal(self.cleaned_data["played_on"].lower() or named)
        except (NotFound, UnreadableDeck) as error:
            raise forms.ValidationError({"played_on": str(error)}) from error
        if "deal" in found or "number" in found:
            try:
                check_header(self.cleaned_data["log"], found.get("deal"), found.get("number"))
            except forms.ValidationError as error:
                raise forms.ValidationError({"played_on": error.messages}) from error
        elif header.deck and not _is_same_deck(header.deck, found["deck"]):
            raise forms.ValidationError({"played_on": _("The log says it is for another deck.")})
        return found

    def _rules(self, header: Header) -> str:
        deal = self.cleaned_data.get("deal")
        default = deal.rules if deal else STANDARD.name
        rules: str = self.cleaned_data["rules"] or header.rules or default
        if rules not in RULE_SETS:
            detail = _("The file's rules must be one of: %(names)s.")
            raise forms.ValidationError(detail % {"names": ", ".join(RULE_SETS)})
        if deal and rules != deal.rules:
            detail = _("The deal of %(day)s is played under %(own)s rules, not %(asked)s.")
            values = {"day": deal, "own": deal.rules, "asked": rules}
            raise forms.ValidationError({"rules": detail % values})
        return rules


def _read_deal(written: str) -> dict[str, Any]:
    digits = written.removeprefix("#")
    if digits.isdecimal():
        if len(digits) > 20 or int(digits) > LAST_NUMBER:
            raise NotFound(gettext("A practice number has at most 15 digits."))
        return {"number": int(digits), "deck": deck_of_number(int(digits))}
    if re.fullmatch(r"today|[\d\s./-]+", written):
        return {"deal": opened_deal(written)}
    return {"deck": read_deck(written)}


def _is_same_deck(written: str, deck: Deck) -> bool:
    """Whether a file's deck may be this one.

    An unreadable deck is given the benefit of the doubt.
    """
    try:
        return read_deck(written) == deck
    except UnreadableDeck:
        return True
