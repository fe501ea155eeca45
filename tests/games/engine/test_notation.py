import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    PACK,
    EngineError,
    LogTooLong,
    UnreadableDeck,
    UnreadableMove,
    read_deck,
    read_log,
    write,
)


@pytest.mark.parametrize(
    "written",
    [
        "x2 d m13",
        ["X2", " d", "M13"],
        "\ufeffX2\r\n\r\nD\r\nM13\r\n",
        "x2;d;m13;;;",
        "x2\td\u00a0m13",
        '"# My game, Friday",,\r\n"x2","d","m13"',
        "# title\rx2 # why not\rd,m13",
        '["x2", "d", "m13"]',
    ],
)
def test_a_log_reads_however_it_was_saved(written):
    assert write(read_log(written)) == "x2 d m13"


@pytest.mark.parametrize(
    ("written", "number"),
    [("d x5", 2), ("d d m1", 3), (["d", 7], 2), (["d d"], 1), ("My game\nd", 1), ("d \ud800", 2)],
)
def test_an_unreadable_move_is_numbered(written, number):
    with pytest.raises(UnreadableMove) as refusal:
        read_log(written)
    assert refusal.value.move_number == number


def test_a_log_holds_a_thousand_moves():
    assert len(read_log("d " * 1000)) == 1000
    with pytest.raises(LogTooLong):
        read_log("d " * 1001)


def test_a_deck_reads_in_lower_case_and_with_suit_signs():
    assert read_deck(write(PACK).lower()) == PACK
    assert read_deck(", ".join(card.label + "\ufe0f" for card in PACK)) == PACK


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (write(PACK[1:]), "this one has 51"),
        (write((PACK[1], *PACK[1:])), "repeats 3♣ and lacks 2♣"),
        ("1S", "'1S' is not a card"),
    ],
)
def test_a_bad_deck_names_the_cause(written, reason):
    with pytest.raises(UnreadableDeck, match=reason):
        read_deck(written)


near_misses = st.text('dxmDXM012345 ,;#\n\r"[]ASTH♥\x00\ufeff')
any_text = st.text(st.characters())
any_token = st.one_of(near_misses, any_text, st.integers(), st.none(), st.lists(near_misses))


@settings(max_examples=600)
@given(
    st.one_of(near_misses, any_text, st.lists(any_token)), st.sampled_from([read_log, read_deck])
)
def test_fuzzed_input_round_trips_or_is_refused_in_printable_words(written, read):
    try:
        parsed = read(written)
    except EngineError as refusal:
        assert str(refusal).isprintable()
    else:
        assert read(write(parsed)) == parsed
