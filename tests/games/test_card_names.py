"""Cards are named in the reader's language, and their notation is not."""

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.translation import trans_real

from games.card_names import card_label, card_name
from games.engine import STANDARD, IllegalMove, LogTooLong, read_log, replay
from games.engine.cards import PACK, Card
from games.refusals import Refusal, translated

GERMAN = {
    "%(card)s cannot go: no higher heart is showing.": "%(card)s bleibt: kein höheres Herz.",
    "rank letter\x04Q": "D",
    "rank name\x04queen": "Dame",
    "suit name\x04hearts": "Herz",
    "card name\x04%(rank)s of %(suit)s": "%(suit)s-%(rank)s",
}


@pytest.fixture
def german(monkeypatch):
    """Makes German the active language, with a few messages of its own."""
    catalogue = trans_real.DjangoTranslation("de")
    for message, text in GERMAN.items():
        catalogue._catalog[message] = text
    monkeypatch.setitem(trans_real._translations, "de", catalogue)
    with translation.override("de"):
        yield


def test_english_labels_are_the_engines():
    assert [card_label(card) for card in PACK] == [card.label for card in PACK]
    assert [card_name("TS"), card_name("A♦")] == ["10 of spades", "ace of diamonds"]


@pytest.mark.parametrize("queen", [Card(12, "H"), "QH", "Q♥"])
def test_a_card_is_named_in_the_readers_language(german, queen):
    assert (card_label(queen), card_name(queen)) == ("D♥", "Herz-Dame")


def test_a_picture_shows_the_languages_letters(german):
    html = Template('{% load parts %}{% picture "QH | TS" "" %}').render(Context())
    assert 'data-rank="Q"' in html
    assert '<em translate="no">D</em>' in html
    assert '<em translate="no">10</em>' in html


def test_a_refused_move_is_told_in_the_readers_language_and_keeps_its_code(german):
    first = (Card(12, "H"), Card(2, "S"), Card(2, "D"), Card(2, "C"))
    deck = (*first, *(card for card in PACK if card not in first))
    with pytest.raises(IllegalMove, match="Q♥ cannot go: no higher heart") as raised:
        replay(deck, read_log("x1"), STANDARD)
    refusal = Refusal.of_log(raised.value)
    assert refusal.detail == "D♥ bleibt: kein höheres Herz."
    assert (refusal.code, refusal.move_number) == ("illegal_move", 1)


def test_a_refusals_numbers_are_the_languages_own(german):
    with pytest.raises(LogTooLong, match="1,001") as raised:
        read_log("d " * 1001)
    assert "1.001" in translated(raised.value)
