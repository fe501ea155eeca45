from itertools import permutations
from random import Random

import numpy as np
import pytest

from games.engine import DEAL, PACK, STANDARD, STRICT, Position, Status, rounds_of, write
from games.solver._packing import pack_cards
from games.solver._players import (
    RULE_OF_THUMB,
    BlindPlayer,
    HabitPlayer,
    before_opening,
    random_stream,
    shuffled_stocks,
)
from games.solver.blind import autoplay, suggest
from tests.games.solver.support import ALL_RULES, after, decks, drawn, naive_best, wander

each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


def hint(position):
    return suggest(position.rules, position.piles, frozenset(position.stock))


@each_rule_set
def test_autoplay_finishes_the_game_legally(rules):
    openings = [Position.opening(deck, rules) for deck in decks(300)]
    endings = {after(opening, autoplay(opening)).status for opening in openings}
    assert endings == {Status.WON, Status.NO_MOVES}


@each_rule_set
@pytest.mark.parametrize("rounds", range(1, 13))
def test_decks_that_begin_alike_get_the_same_moves(rules, rounds):
    random, seen = Random(rounds), 4 * rounds
    for deck in decks(40):
        twin = deck[:seen] + tuple(random.sample(deck[seen:], 52 - seen))
        own, other = (rounds_of(autoplay(Position.opening(d, rules))) for d in (deck, twin))
        assert own[:rounds] == other[:rounds]


@each_rule_set
def test_a_hint_is_legal_after_any_move(rules):
    for deck in decks(20):
        position = Position.opening(deck, rules)
        for move in wander(position, Random(0), heed=0.6):
            moves = hint(position)
            reached = after(position, moves)
            if position.stock:
                assert moves.index(DEAL) == len(moves) - 1
            else:
                assert reached.status is not Status.PLAYING
                assert reached.cleared == naive_best(position)
            position = position.play(move)
        assert hint(position) == ()


def test_hints_are_the_moves_of_autoplay():
    for deck in decks(30):
        position, moves = Position.opening(deck, STANDARD), ()
        while advised := hint(after(position, moves)):
            moves += advised
        assert moves == autoplay(position)


def test_an_ace_is_taken_off_the_cards_that_it_blocks():
    table = "5D 9D AS | 7D 4C | 8H |"
    position = drawn(STANDARD, table)
    unseen = [card for card in PACK if all(card not in pile for pile in position.piles)]
    assert write(suggest(STANDARD, position.piles, frozenset(unseen[:32]))) == "m14 d"


def test_holding_back_before_the_last_deal_pays_over_all_its_orders():
    def total(position, moves):
        end = after(position, moves[:-1])
        dealt = (end._replace(stock=order).play(DEAL) for order in permutations(end.stock))
        scores = list(map(naive_best, dealt))
        return sum(scores) + 10 * scores.count(48)

    gains = []
    for deck in decks(60):
        opening = Position.opening(deck, STANDARD)
        position = after(opening, wander(opening, Random(0), until_stock=4))
        greedy = hint(position._replace(rules=STRICT))
        gains.append(total(position, hint(position)) - total(position, greedy))
    assert min(gains) == 0 < max(gains)


@pytest.mark.slow
def test_strength_on_random_deals():
    stocks = shuffled_stocks(PACK, 100_000, random_stream("test"))
    scores = BlindPlayer(STANDARD).scores_after_dealing(before_opening(PACK, STANDARD), stocks)
    assert scores.mean() >= 37.85
    assert np.mean(scores == 48) >= 0.029


@pytest.mark.slow
def test_the_compiled_careless_player_scores_like_one_on_the_engine():
    random, gaps, careless = Random(0), [], HabitPlayer(RULE_OF_THUMB._replace(attention=0))
    for deck in decks(600):
        opening = Position.opening(deck, STANDARD)
        stocks = np.array([pack_cards(deck)] * 50)
        compiled = careless.scores_after_dealing(before_opening(PACK, STANDARD), stocks).mean()
        gaps.append(compiled - after(opening, wander(opening, random)).cleared)
    assert abs(np.mean(gaps)) < 0.3


def test_shuffles_put_every_card_everywhere_equally():
    stocks = shuffled_stocks(PACK[:4], 24_000, random_stream("test"))
    _, counts = np.unique(stocks, axis=0, return_counts=True)
    assert counts.tolist() == [pytest.approx(1000, abs=130)] * 24
