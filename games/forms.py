"""The forms that choose a practice deal, and that read a game's moves from text or a file."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.errors import NotFound
from common.formats import day
from common.text import decode
from games.engine import RULE_SETS, STANDARD, Deck, UnreadableDeck, deck_of_number, read_deck
from games.logfile import Header, read_header, write_logfile
from games.models.deal import Difficulty, rule_choices
from games.practice_deals import EXAMPLE_NUMBER
from games.refusals import Refusal, translated
from games.selectors.deals import today
from games.services.deals import opened_deal
from games.services.logs import check_header, read_moves
from games.typed import read_day, read_number

# No date or number is this long, and no deck is this short.
_LONGEST_NAME_OF_A_DEAL = 60
_BEGINS_WITH_A_CARD = re.compile(r"(10|[2-9atjqk])[cdhs♣♦♥♠](\W|$)", re.IGNORECASE)


class PracticeForm(forms.Form):
    difficulty = forms.ChoiceField(choices=Difficulty, required=False)
    rules = forms.ChoiceField(label=_("Rules"), choices=rule_choices, required=False)
    number = forms.CharField(
        label=_("Deal number"),
        required=False,
        max_length=_LONGEST_NAME_OF_A_DEAL,
        widget=forms.TextInput(
            {
                "inputmode": "numeric",
                "autocomplete": "off",
                "placeholder": str(EXAMPLE_NUMBER),
                "required": "",
            }
        ),
    )

    def clean_number(self) -> int | None:
        if not (written := self.cleaned_data["number"]):
            return None
        if (number := read_number(written)) is None:
            message = _("Write a whole number, such as %(number)s.")
            raise forms.ValidationError(message, params={"number": str(EXAMPLE_NUMBER)})
        return number


class LogForm(forms.Form):
    """Reads a pasted or uploaded log, and the deal that it was played on.

    The cleaned values are `log`, `header`, `moves`, `finish` and `rules`. With them comes either
    `deal`, or `deck` and, for a practice deal, `number`.
    """

    log = forms.CharField(
        label=_("Paste the moves"),
        required=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "placeholder": "x2 d x1 m31 d"}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False, allow_empty_file=True)
    played_on = forms.CharField(
        # Translators: The field that says which cards a game was played on.
        label=pgettext_lazy("field", "Deal"),
        required=False,
        widget=forms.TextInput({"spellcheck": "false"}),
        help_text=_(
            "A date, a practice number, or 52 cards. "
            "Leave it empty for the deal that the file names, or else today’s."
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
            raise forms.ValidationError(_("Paste the moves, or choose a file that holds them."))
        header = _in_standard_form(read_header(values["log"]))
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
        # To watch a log, its deck is the surest guide, since a date is another deal on another
        # site. To submit it, the date comes first, since a game cannot be stored on a bare deck.
        to_submit = header.date if "submit" in self.data else None
        named = to_submit or header.number or header.deck or header.date or "today"
        try:
            found = _read_deal(self.cleaned_data["played_on"] or named)
            if "deal" in found or "number" in found:
                check_header(self.cleaned_data["log"], found.get("deal"), found.get("number"))
            elif header.deck and not _is_same_deck(header.deck, found["deck"]):
                raise forms.ValidationError(_("The file says that it is for another deck."))
        except UnreadableDeck as error:
            raise forms.ValidationError({"played_on": translated(error)}) from error
        except NotFound as error:
            raise forms.ValidationError({"played_on": str(error)}) from error
        except forms.ValidationError as error:
            raise forms.ValidationError({"played_on": error.messages}) from error
        return found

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


def _in_standard_form(header: Header) -> Header:
    """Return a header with its date and number as a download has them, if they can be read.

    A person or a spreadsheet may have written them in another way.
    """
    with suppress(forms.ValidationError):
        if date := read_day(header.date, today()):
            header = header._replace(date=date.isoformat())
        if (number := read_number(header.number)) is not None:
            header = header._replace(number=str(number))
    return header


def _read_deal(written: str) -> dict[str, Any]:
    if len(written) > _LONGEST_NAME_OF_A_DEAL or _BEGINS_WITH_A_CARD.match(written):
        return {"deck": read_deck(written)}
    if (number := read_number(written)) is not None:
        return {"number": number, "deck": deck_of_number(number)}
    if date := read_day(written, today()):
        return {"deal": opened_deal(date.isoformat())}
    raise forms.ValidationError(
        gettext("Write a date such as %(day)s, a practice number, or all 52 cards.")
        % {"day": day(today(), "long_year")}
    )


def _is_same_deck(written: str, deck: Deck) -> bool:
    """Whether a file's deck may be this one.

    An unreadable deck is given the benefit of the doubt.
    """
    try:
        return read_deck(written) == deck
    except UnreadableDeck:
        return True
