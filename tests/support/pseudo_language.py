"""A made-up language, in which any Latin word on a page is one that nobody marked for translation.

It takes the place of Greek, so that Django's own messages and the names of months are not Latin.
"""

import re
import string
from html.parser import HTMLParser

import polib
import pytest
from django.test import override_settings

from tests.support.catalogues import NEW_LANGUAGE

CODE = NEW_LANGUAGE
PLACEHOLDER = r"%\(\w+\)[#\d.]*[sdfr]|%[sd%]|\{\w*\}"
TAG = r"</?\w[^>]*>|&\w+;"
_LETTERS = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
_SPOKEN_ATTRIBUTES = ("alt", "aria-label", "aria-description", "placeholder", "title")
_NOT_PROSE = ("script", "style", "code", "kbd", "pre", "textarea")
_EMPTY_ELEMENTS = ("br", "hr", "img", "input", "link", "meta", "wbr")


def _translated(text):
    parts = re.split(f"({PLACEHOLDER}|{TAG})", text)
    parts[::2] = [re.sub("[A-Za-z]+", _translated_word, part) for part in parts[::2]]
    return "".join(parts)


def _translated_word(match):
    """Returns a word in Greek letters and a third longer, as real translations often are."""
    word = match[0].translate(_LETTERS)
    return word + word[: len(word) // 3]


@pytest.fixture(scope="session")
def pseudo_locale(new_locale):
    """Translates and compiles every message of a newly added language."""
    for file in new_locale.glob("*/*/*.po"):
        catalogue = polib.pofile(file)
        # Django has these in the site's own languages, but not in Greek.
        for unit in ("%(num)d hour", "%(num)d minute"):
            catalogue.append(polib.POEntry(msgid=unit, msgid_plural=f"{unit}s"))
        for message in catalogue:
            if message.msgid_plural:
                forms = map(_translated, (message.msgid, message.msgid_plural))
                message.msgstr_plural = dict(enumerate(forms))
            elif message.msgctxt != "date format":
                message.msgstr = _translated(message.msgid)
        catalogue.save_as_mofile(file.with_suffix(".mo"))
    return new_locale


@pytest.fixture
def pseudo_language(pseudo_locale):
    languages = [("en", "English"), (CODE, "Ελληνικά")]
    with override_settings(LOCALE_PATHS=[pseudo_locale], LANGUAGES=languages, ACESUP_LANGUAGE=CODE):
        yield CODE


class _Prose(HTMLParser):
    """Collects what a page shows or speaks, but for parts that declare another language or none."""

    def __init__(self):
        super().__init__()
        self.texts, self._skipped = [], [False]

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        is_exempt = attributes.get("translate") == "no" or attributes.get("lang", CODE) != CODE
        is_exempt |= self._skipped[-1]
        names = _SPOKEN_ATTRIBUTES
        if re.search("description|title", attributes.get("name") or attributes.get("property", "")):
            names = (*names, "content")
        if not is_exempt:
            self.texts += [attributes.get(name) or "" for name in names]
        if tag not in _EMPTY_ELEMENTS:
            self._skipped.append(is_exempt or tag in _NOT_PROSE)

    def handle_endtag(self, tag):
        if tag not in _EMPTY_ELEMENTS:
            self._skipped.pop()

    def handle_data(self, text):
        if not self._skipped[-1]:
            self.texts.append(text)


def unmarked(html, *names):
    """Returns the texts in some HTML that hold a Latin word, other than an address or a name."""
    page = _Prose()
    page.feed(html)
    known = "|".join([r"\S*[/@]\S*", "Aces Up( Daily)?|Daily|UTC", *map(re.escape, names)])
    return {
        " ".join(text.split())
        for text in page.texts
        if re.search(r"\b[A-Za-z]{2,}\b", re.sub(known, "", text))
    }
