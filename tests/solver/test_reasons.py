"""Whatever two tables a round can leave, the reason given is true of them."""

from random import Random

from games.engine import DEAL, STANDARD, Position, read_log
from games.solver._advice import advice
from games.solver._reasons import Reason, reason
from games.solver._rounds import Round, split_game
from tests.solver.support import ALL_RULES, CARDS, after, decks, drawn, wander


def on_table(position):
    return [card for pile in position.piles for card in pile]


def tops(position):
    return [pile[-1] for pile in position.piles if pile]


def beats(card, other):
    return card.suit == other.suit and card.rank > other.rank


def is_true(own, better, moved, why):
    code, card, count, unseen = vars(why).values()
    more = len(on_table(own)) - len(on_table(better))
    if code == "cards_to_come":
        return count == len(own.stock) > 0
    if code == "clears_more":
        return count == more > 0
    if code == "more_gaps":
        return count == len(tops(own)) - len(tops(better)) > 0
    if code == "plays_out_better":
        return more <= 0
    lower = sum(beats(card, other) for other in own.stock)
    higher = sum(beats(other, card) for other in own.stock)
    if code == "keeps_high_card":
        held = card in tops(better) and any(beats(top, card) for top in tops(better))
        return held and card not in on_table(own) and unseen == lower > 0
    [pile] = [pile for pile in own.piles if card in pile]
    if code == "uncovers_and_clears":
        lifted = all(card not in other or moved not in other for other in better.piles)
        return pile[pile.index(card) + 1] == moved and lifted and count == more > 0
    if code == "unblocks":
        at_bottom = any(other[:1] == (card,) for other in better.piles)
        return at_bottom and count == pile.index(card) > 0 and unseen == higher
    claimed = {"uncovers_high_card": lower, "uncovers_low_card": higher}[code]
    return card in tops(better) and card != pile[-1] and unseen == claimed > 0


def some_play(start, random):
    moves = wander(start, random, until_stock=len(start.stock) - 4, heed=0.85)
    return tuple(move for move in moves if move != DEAL)


def test_every_reason_is_true_of_its_tables():
    random, codes = Random(0), set()
    for rules in ALL_RULES:
        for deck in decks(150):
            rounds = split_game(deck, wander(Position.opening(deck, rules), random), rules)
            for start, _, _ in rounds:
                moves, other = some_play(start, random), some_play(start, random)
                own, better = after(start, moves), after(start, other)
                if sorted(own.piles) == sorted(better.piles):
                    continue
                ends_game = random.random() < 0.05
                advised = advice(Round(start, moves, own), other, ends_game=ends_game)
                why = reason(own, better, advised)
                assert is_true(own, better, advised.card, why), (own, better, why)
                codes.add(why.code)
    assert len(codes) == 9


def test_a_move_that_uncovers_a_card_and_clears_two():
    start = drawn(STANDARD, "9D AS | 7H 4C | 3S 8D |", "AH AD AC 2S")
    moves, better = read_log("m24"), read_log("m14 x3 x3")
    played = Round(start, moves, after(start, moves))
    advised = advice(played, better, ends_game=False)
    assert (advised.action, advised.card) == ("move", CARDS["AS"])
    why = reason(played.end, after(start, better), advised)
    assert why == Reason("uncovers_and_clears", CARDS["9D"], 2)
