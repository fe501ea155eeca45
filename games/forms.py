"""The forms that choose a practice deal, and that read a game's moves from text or a file."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Forbidden, NotFound
from common.formats import day
from common.players.models import Player
from common.text import decode
from games.engine import RULE_SETS, STANDARD, UnreadableDeck, deck_of_number, read_deck
from games.logfile import Header, read_header, write_logfile
from games.models import LAST_NUMBER, Deal
from games.models.deal import Difficulty, rule_choices
from games.practice_deals import EXAMPLE_NUMBER
from games.refusals import Refusal, translated
from games.services.deals import opened_bonus_deal, opened_deal
from games.services.logs import check_header, read_moves

# Digits, which may be grouped in threes. The offline worker has the same pattern.
_NUMBER = re.compile(r"\d+|\d{1,3}([ ,.'’]\d{3})+")

NOT_A_LOG = _("That file cannot be a game’s moves. Choose a small text file, not a picture.")


class PracticeNumberField(forms.Field):
    """Reads a practice deal's number. It refuses `#425`, which is how a daily deal is named."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: str | None) -> int | None:
        if not (written := unicodedata.normalize("NFKC", value or "").strip()):
            return None
        if not _NUMBER.fullmatch(written):
            example = _("Write a whole number, such as %(number)s.") % {"number": EXAMPLE_NUMBER}
            daily = _("A number with # names a daily deal, which is chosen by its date.")
            raise forms.ValidationError([example, daily])
        digits = re.sub(r"\D", "", written)
        if len(digits) > 20 or int(digits) > LAST_NUMBER:
            raise forms.ValidationError(_("A practice number has at most 15 digits."))
        return int(digits)


class PracticeForm(forms.Form):
    difficulty = forms.ChoiceField(choices=Difficulty, required=False)
    rules = forms.ChoiceField(label=_("Rules"), choices=rule_choices, required=False)
    number = PracticeNumberField(label=_("Deal number"), required=False)
    number.widget.attrs |= {"placeholder": str(EXAMPLE_NUMBER), "required": ""}


class LogForm(forms.Form):
    """Reads a pasted or uploaded log, and the deal that it was played on.

    The cleaned values are `log`, `header`, `moves`, `finish` and `rules`. With them comes either
    `deal` or `deck`, and `number`, which is None unless the deck is a practice deal's.
    """

    log = forms.CharField(
        label=_("Paste the moves"),
        required=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "placeholder": "x2 d x1 m31 d"}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False, allow_empty_file=True)
    file.widget.attrs |= {
        "data-max-size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        "data-too-large": NOT_A_LOG,
    }
    date = forms.DateField(
        label=_("Daily deal"),
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Write a date that exists, as YYYY-MM-DD.")},
    )
    number = PracticeNumberField(
        label=_("Or a practice deal’s number"),
        required=False,
        help_text=_("Leave both empty for the deal that the file names, or else today’s."),
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=lambda: [("", _("As the file says")), *rule_choices()],
    )

    def __init__(self, viewer: Player | None, *args: Any) -> None:
        super().__init__(*args)
        self.viewer = viewer

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        if values["file"]:
            values["log"] = decode(values["file"].read())
            if "\0" in values["log"]:
                raise forms.ValidationError({"file": NOT_A_LOG})
            # A browser cannot refill a file field, so after an error the text is offered instead.
            self.data = {**dict(self.data.items()), "log": values["log"]}
        if values["date"] and values["number"] is not None:
            raise forms.ValidationError(_("Choose a date or a practice number, not both."))
        if not values["log"].strip():
            raise forms.ValidationError(_("Paste the moves, or choose a file that holds them."))
        header = read_header(values["log"])
        # A spreadsheet may have grouped the digits.
        with suppress(forms.ValidationError):
            if (number := PracticeNumberField().to_python(header.number)) is not None:
                header = header._replace(number=str(number))
        try:
            values["moves"] = read_moves(values["log"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.sentence) from refusal
        if not values["moves"] and not header.ended_early:
            raise forms.ValidationError(_("There are no moves here: all after a # is a comment."))
        values |= {"header": header, "log": write_logfile(header, values["moves"])}
        values |= self._deal(header)
        return values | {"rules": self._rules(header), "finish": header.ended_early}

    def _deal(self, header: Header) -> dict[str, Any]:
        """Return the deal chosen in the form or named by the file. An error goes to its field."""
        date, number = self.cleaned_data["date"], self.cleaned_data["number"]
        field = "date" if date else "number" if number is not None else NON_FIELD_ERRORS
        try:
            if field == NON_FIELD_ERRORS:
                # A date is another deal on another site, so a log is watched on its own deck. To
                # submit it the date comes first, since a game cannot be stored on a bare deck.
                date = header.date or "today"
                if not (header.date and "submit" in self.data):
                    number = PracticeNumberField().to_python(header.number)
                    if number is None and header.deck:
                        return {"deck": read_deck(header.deck)}
            deal = self._deal_of(str(date), header) if number is None else None
            check_header(self.cleaned_data["log"], deal, number)
        except UnreadableDeck as error:
            raise forms.ValidationError(translated(error)) from error
        except (NotFound, Forbidden) as error:
            raise forms.ValidationError({field: str(error)}) from error
        except forms.ValidationError as error:
            raise forms.ValidationError({field: error.messages}) from error
        return {"deal": deal} if deal else {"number": number, "deck": deck_of_number(number)}

    def _deal_of(self, date: str, header: Header) -> Deal:
        if header.bonus_number:
            return opened_bonus_deal(date, header.bonus_number, self.viewer)
        return opened_deal(date)

    def _rules(self, header: Header) -> str:
        deal = self.cleaned_data.get("deal")
        default = deal.rules if deal else STANDARD.name
        rules: str = self.cleaned_data["rules"] or header.rules or default
        if rules not in RULE_SETS:
            detail = _("The file’s rules must be one of: %(names)s.")
            raise forms.ValidationError(detail % {"names": ", ".join(RULE_SETS)})
        if deal and rules != deal.rules:
            detail = _("The deal of %(day)s is played under %(own)s rules, not %(asked)s.")
            values = {
                "day": day(deal.date, "long_year"),
                "own": gettext(RULE_SETS[deal.rules].label),
                "asked": gettext(RULE_SETS[rules].label),
            }
            raise forms.ValidationError({"rules": detail % values})
        return rules
