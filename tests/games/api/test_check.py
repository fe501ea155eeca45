import pytest

from tests.support.client import error_of
from tests.support.factories import CASES, DECK, client_of


# No test here has a database: `check` stores nothing.
@pytest.mark.parametrize("name", CASES)
def test_case_gets_its_verdict(name):
    case = CASES[name]
    body = {field: case[field] for field in ("deck", "moves", "rules")}
    answer = client_of().post("check/", **body).json()
    assert {field: answer[field] for field in case["expect"]} == case["expect"]


def test_a_bad_deck_is_an_invalid_field():
    response = client_of().post("check/", deck=DECK[:51], moves=[])
    assert error_of(response) == (400, "invalid")
    assert response.json()["fields"] == {"deck": ["A deck has 52 cards; this one has 51."]}


def test_a_text_log_takes_its_deck_from_the_query():
    answer = client_of().send("POST", f"check/?deck={','.join(DECK)}", "d d", "text/plain").json()
    assert answer["stock"] == 40
