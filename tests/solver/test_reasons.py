"""Whatever two tables a round can leave, the reason given is true of them."""

from random import Random

from benchmarks.habits import SENSIBLE
from games.advice import reason_for
from games.engine import DEAL, STANDARD, Position, deck_of_number, read_log
from games.solver._advice import advice
from games.solver._reasons import Reason, reason
from games.solver._rounds import Round, split_game
from games.solver.mistakes import explain_mistake
from games.solver.skill import measure_skill
from tests.solver.support import ALL_RULES, CARDS, after, decks, drawn, wander


def on_table(position):
    return [card for pile in position.piles for card in pile]


def tops(position):
    return [pile[-1] for pile in position.piles if pile]


def beats(card, other):
    return card.suit == other.suit and card.rank > other.rank


def is_true(own, better, moved, why):
    code, card, count, unseen, victim = vars(why).values()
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
    kept = card in on_table(better) and card not in on_table(own)
    if code == "keeps_high_card":
        return kept and victim in own.stock and beats(card, victim) and unseen == lower > 0
    if code == "keeps_card_for_buried":
        return kept and victim in on_table(own) and beats(card, victim)
    bottoms = [[pile[0] for pile in each.piles if pile] for each in (own, better)]
    only_own_bottom = card in bottoms[0] and card not in bottoms[1]
    if code == "ace_closes_pile":
        own_open, better_open = (4 - sum(each.is_ace for each in cards) for cards in bottoms)
        return card.is_ace and only_own_bottom and count == own_open < better_open
    if code == "spends_gap":
        return only_own_bottom and count == len(tops(own)) - len(tops(better)) and unseen == higher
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
    # The twelfth code is too rare to come up here, and has a test of its own.
    assert len(codes - {"keeps_card_for_buried"}) == 11
    for code in codes:
        why = {"code": code, "card": "K♠", "count": 2, "unseen": 1, "other": "2♠"}
        assert reason_for({"reason": why}).endswith(".")


def test_a_move_that_uncovers_a_card_and_clears_two():
    start = drawn(STANDARD, "9D AS | 7H 4C | 3S 8D |", "AH AD AC 2S")
    moves, better = read_log("m24"), read_log("m14 x3 x3")
    played = Round(start, moves, after(start, moves))
    advised = advice(played, better, ends_game=False)
    assert (advised.action, advised.card) == ("move", CARDS["AS"])
    why = reason(played.end, after(start, better), advised)
    assert why == Reason("uncovers_and_clears", CARDS["9D"], 2)


def test_an_ace_in_the_last_open_pile_is_named_as_the_cause():
    start = drawn(STANDARD, "AS AC | AD | AH |", "2S 3S 4S 5S 2H 3H 4H 5H")
    assert reason_for(explain_mistake(start, read_log("m14"), (), 0.5)) == (
        "An ace never leaves. With A♣ in the gap, every pile has an ace at its bottom, "
        "and there can never be a gap again."
    )


def test_a_card_held_back_for_a_buried_one_is_named_as_the_cause():
    """Numbered deal 25, round 11."""
    start = drawn(STANDARD, "AS 8H | KD 2H TD | 7H AH AC KS QC 9C | KC QH KH 5C TH", "7D 8D JD AD")
    assert reason_for(explain_mistake(start, read_log("x1"), (), 0.5)) == (
        "Kept on the table, 8♥ can beat 2♥ if that is uncovered after the last draw."
    )


def test_nearly_every_mistake_of_a_sensible_player_is_put_down_to_a_card():
    named = []
    for deck in map(deck_of_number, range(1, 150)):
        moves = SENSIBLE.play(deck, STANDARD, Random(0))[1]
        rounds = split_game(deck, moves, STANDARD)
        for number, skill, better, _ in measure_skill(deck, moves, STANDARD, "", samples=64).rounds:
            if skill <= -0.5:
                start, played, _ = rounds[number]
                named.append(bool(explain_mistake(start, played, better, -skill)["reason"]["card"]))
    assert sum(named) >= 0.9 * len(named) > 20
