import json
from itertools import pairwise, permutations
from random import Random

import pytest

from games.advice import sentence_for
from games.engine import (
    CLASSIC,
    DEAL,
    STANDARD,
    STRICT,
    Position,
    read_log,
    replay,
    rounds_of,
    through_last_deal,
    tokens,
)
from games.solver import _hindsight, _playouts
from games.solver._advice import advice
from games.solver._players import BlindPlayer
from games.solver._rounds import Round, split_game
from games.solver.best import solve
from games.solver.blind import autoplay
from games.solver.practice import is_good_play, table_key
from games.solver.review import add_hindsight, review_choices, review_game
from games.solver.skill import measure_skill
from tests.games.solver.support import (
    JsonStore,
    after,
    decks,
    drawn,
    ends_of_round,
    naive_best,
    wander,
)

DECKS = decks(60)
WINNABLE = [deck for deck in DECKS if solve(Position.opening(deck, STRICT)).score == 48]


@pytest.fixture(autouse=True, scope="module")
def smaller_samples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_playouts, "SAMPLES", 400)
        yield


def review(deck, moves, rules=STANDARD, **options):
    return review_game(deck, moves, rules, JsonStore(), **options)


def careless(deck, rules=STANDARD, heed=1.0):
    return wander(Position.opening(deck, rules), Random(0), heed=heed)


def blind(deck):
    return autoplay(Position.opening(deck, STANDARD))


def mistakes(result):
    return {entry["round"]: entry["mistake"] for entry in result["rounds"] if entry["mistake"]}


@pytest.fixture(scope="module", params=[STANDARD, CLASSIC, STRICT], ids=lambda rules: rules.name)
def reviewed(request):
    """Erratic games, two played out and two stopped early, each with its rounds and review."""
    rules, games = request.param, []
    for deck, length in zip(WINNABLE, (None, None, 30, 0), strict=False):
        moves = careless(deck, rules, heed=0.8)[:length]
        games.append((split_game(deck, moves, rules), review(deck, moves, rules)))
    return games


def test_the_figures_add_up(reviewed):
    for rounds, result in reviewed:
        assert json.loads(json.dumps(result)) == result
        assert [entry["round"] for entry in result["rounds"]] == list(range(len(rounds)))
        assert result["rounds"][0]["luck"] == 0
        running = result["expected_at_start"]
        for entry in result["rounds"]:
            running += entry["luck"] - (entry["mistake"]["worth"] if entry["mistake"] else 0)
            assert running == pytest.approx(entry["expected"])
        total = result["expected_at_start"] + result["luck"] - result["mistakes"]
        assert round(total, 1) == round(running, 1) == result["final_score"]
        assert result["final_score"] == rounds[-1].end.cleared
        assert result["luck"] == pytest.approx(sum(entry["luck"] for entry in result["rounds"]))


def test_hindsight_only_falls_and_its_lines_keep_the_best_score(reviewed):
    for rounds, result in reviewed:
        reach = [result["best_at_start"], *(entry["best_reachable"] for entry in result["rounds"])]
        assert reach == sorted(reach, reverse=True)
        assert reach[-1] == result["final_score"]
        for played, entry, best in zip(rounds, result["rounds"], reach, strict=False):
            end = after(played.start, read_log(entry["best_line"]))
            assert entry["proven"]
            assert (solve(end.play(DEAL)).score if end.stock else end.cleared) == best
            assert (entry["best_line_score"], entry["best_line_proven"]) == (best, True)
        falls = [n for n, pair in enumerate(pairwise(reach)) if pair[0] == 48 > pair[1]]
        assert [result["win_lost_in_round"]] == (falls or [None])


def test_the_choices_figure_is_the_games_skill_and_the_mistakes_agree_with_it():
    deck = WINNABLE[0]
    moves = careless(deck, heed=0.9)
    skill = measure_skill(deck, moves, STANDARD, "secret")
    result = review(deck, moves, key="secret", par=44)
    assert (result["baseline"], result["baseline_is_par"]) == (44, True)
    assert result["skill"] == skill.total < 0
    assert 44 + skill.total + result["luck_from_baseline"] == pytest.approx(result["final_score"])
    assert [entry["skill"] for entry in result["rounds"]] == [each.skill for each in skill.rounds]
    assert mistakes(result)
    for number, mistake in mistakes(result).items():
        assert mistake["worth"] == round(-skill.rounds[number].skill, 1)
        assert mistake["kind"] == skill.rounds[number].kind
    assert {each.round for each in skill.rounds if each.skill < -1} <= set(mistakes(result))


def test_without_a_par_the_sum_starts_from_the_expected_score(reviewed):
    for _, result in reviewed:
        assert (result["baseline"], result["baseline_is_par"]) == (
            result["expected_at_start"],
            False,
        )
        total = result["baseline"] + result["skill"] + result["luck_from_baseline"]
        assert total == pytest.approx(result["final_score"])


def test_a_game_played_on_from_a_later_round_answers_only_for_the_rest():
    deck = WINNABLE[0]
    moves = careless(deck, heed=0.8)
    whole, late = review(deck, moves, par=44), review(deck, moves, par=44, first_round=6)
    assert min(mistakes(whole)) < 6
    assert mistakes(late) == {n: mistake for n, mistake in mistakes(whole).items() if n >= 6}
    assert {(entry["skill"], entry["unlucky_cost"]) for entry in late["rounds"][:6]} == {(None, 0)}
    assert not late["baseline_is_par"]
    assert late["baseline"] == pytest.approx(
        sum([whole["rounds"][5]["expected"], whole["rounds"][6]["luck"]])
    )


def test_the_blind_half_can_be_stored_first_and_holds_no_hindsight():
    deck, moves = WINNABLE[1], careless(WINNABLE[1])
    stored = json.dumps(review_choices(deck, moves, STANDARD, JsonStore()))
    assert "best_" not in stored
    assert "win_lost" not in stored
    whole = add_hindsight(json.loads(stored), deck, moves, STANDARD, JsonStore())
    assert whole == review(deck, moves)


def test_a_sound_choice_that_turned_out_badly_has_its_cost():
    deck = next(d for d in WINNABLE if replay(d, blind(d), STANDARD).position.cleared < 48)
    result = review(deck, blind(deck))
    costs = [entry["unlucky_cost"] for entry in result["rounds"]]
    assert sum(costs) == 48 - result["final_score"]
    assert next(n for n, cost in enumerate(costs) if cost) == result["win_lost_in_round"]


def test_a_mistake_is_never_called_unlucky(reviewed):
    blamed = [entry for _, result in reviewed for entry in result["rounds"] if entry["mistake"]]
    assert any(entry["best_reachable"] < entry["best_line_score"] for entry in blamed)
    assert {entry["unlucky_cost"] for entry in blamed} == {0}


def test_practice_accepts_the_better_play_in_any_piles_and_not_the_mistake(reviewed):
    for rounds, result in reviewed:
        for number, mistake in mistakes(result).items():
            own = rounds[number].end
            better = after(rounds[number].start, read_log(mistake["moves"]))
            shown = {"played": own.piles, "better": better.piles}
            assert mistake["tables"] == {k: list(map(tokens, piles)) for k, piles in shown.items()}
            assert is_good_play(mistake, better._replace(piles=better.piles[::-1]))
            assert mistake["kind"] == "stopped_early" or not is_good_play(mistake, own)


def test_before_the_last_deal_the_good_tables_are_exactly_those_within_the_tolerance():
    def mean(end):
        dealt = (end._replace(stock=order).play(DEAL) for order in permutations(end.stock))
        return sum(map(naive_best, dealt)) / 24

    sizes = []
    for deck in DECKS[:25]:
        opening = Position.opening(deck, STANDARD)
        start = after(opening, wander(opening, Random(0), until_stock=4))
        model = after(start, rounds_of(autoplay(start))[0])
        good = {table_key(end) for end in ends_of_round(start) if mean(end) >= mean(model) - 0.15}
        assert set(_playouts.good_tables(start, model, JsonStore())) == good
        sizes.append(len(good))
    assert max(sizes) > 1


def test_tables_that_always_tie_are_good_without_the_full_comparison(monkeypatch):
    start = drawn(STANDARD, "QC 7H|KH 9D JH AH|AD QH|AS AC", "2D 2H 5C 5D 8C QD KC KD")
    model, games = after(start, rounds_of(autoplay(start))[0]), []
    play = BlindPlayer.scores_after_dealing

    def counted(player, position, stocks):
        games.append(len(stocks))
        return play(player, position, stocks)

    monkeypatch.setattr(BlindPlayer, "scores_after_dealing", counted)
    good = _playouts.good_tables(start, model, JsonStore())
    assert len(good) > 10
    assert sum(games) < len(good) * _playouts.SAMPLES / 2
    ends = ends_of_round(start)
    assert set(good) == {table_key(end) for end in ends if _playouts.is_as_good(end, model)}


def test_better_moves_are_a_legal_round(reviewed):
    found = [(rounds[n], m) for rounds, result in reviewed for n, m in mistakes(result).items()]
    assert found
    for played, mistake in found:
        end = after(played.start, read_log(mistake["moves"]))
        assert end.stock == played.start.stock
        assert not end.stock or DEAL in end.legal_moves()
        assert mistake["worth"] >= 0.3


@pytest.mark.slow
def test_careless_games_get_clearly_more_mistakes_than_the_blind_players():
    own = sum(len(mistakes(review(deck, blind(deck)))) for deck in WINNABLE[:6])
    others = sum(len(mistakes(review(deck, careless(deck)))) for deck in WINNABLE[:6])
    assert own <= 2
    assert others >= own + 5


def test_a_planted_blunder_is_found_in_its_round():
    deck = WINNABLE[0]
    rounds = split_game(deck, blind(deck), STANDARD)
    number = max(range(12), key=lambda n: rounds[n].end.cleared - rounds[n].start.cleared)
    moves = (*(move for played in rounds[:number] for move in (*played.moves, DEAL)), DEAL)
    moves += autoplay(replay(deck, moves, STANDARD).position)
    found = mistakes(review(deck, moves))
    assert max(found, key=lambda n: found[n]["worth"]) == number
    assert sentence_for(found[number]).startswith("Discarding ")


def test_what_the_player_could_see_does_not_depend_on_the_stocks_order():
    def seen(deck):
        result = review(deck, moves + autoplay(replay(deck, moves, STANDARD).position))
        entries = [(e["luck"], e["expected"], e["mistake"]) for e in result["rounds"][:7]]
        return result["expected_at_start"], entries

    deck = WINNABLE[1]
    moves = wander(Position.opening(deck, STANDARD), Random(0), until_stock=20, heed=0.5)
    assert len(rounds_of(moves)) == 8
    own = seen(deck)
    assert any(mistake for _, _, mistake in own[1])
    assert own == seen(deck[:28] + deck[:27:-1])


def test_a_shared_store_saves_work_and_changes_nothing():
    deck, store, own = WINNABLE[2], JsonStore(), JsonStore()
    moves = careless(deck)
    alone = review_game(deck, moves, STANDARD, own)
    review_game(deck, blind(deck), STANDARD, store)
    store.writes = 0
    assert review_game(deck, moves, STANDARD, store) == alone
    assert 0 < store.writes < own.writes
    store.writes = 0
    assert review_game(deck, moves, STANDARD, store) == alone
    assert store.writes == 0
    assert all(key.isascii() and len(key) <= 64 for key in store.texts)


def test_stopping_early_is_the_last_rounds_mistake():
    deck = WINNABLE[0]
    winning = solve(Position.opening(deck, STANDARD)).moves
    result = review(deck, through_last_deal(winning[:25]))
    last = result["rounds"][-1]
    assert sentence_for(last["mistake"]).startswith("Playing on was worth about ")
    assert result["win_lost_in_round"] == last["round"]
    one_short = review(deck, winning[:-1])["rounds"][-1]["mistake"]
    assert sentence_for(one_short) == "Playing on was worth 1 more card."


def test_an_unproven_loss_of_the_win_is_not_claimed(monkeypatch):
    monkeypatch.setattr(_hindsight, "NODES_PER_ROUND", 1)
    deck = WINNABLE[0]
    result = review(deck, careless(deck, heed=0.5))
    assert not result["best_at_start_proven"]
    assert result["win_lost_in_round"] is None
    assert min(entry["best_reachable"] for entry in result["rounds"]) == result["final_score"]


@pytest.mark.parametrize(
    ("played", "better", "action"),
    [
        ("x3 m23", "x3 m13", "Moving A♠ to the gap"),
        ("", "x3 m13", "Discarding 4♥"),
        ("x3 m13", "x3", "Leaving A♠ in place"),
        ("x3", "", "Holding 4♥ back"),
    ],
)
def test_the_sentence_names_the_first_difference(played, better, action):
    start, moves = drawn(STANDARD, "5D AS | 7C KH | 4H | 9C", "AH AD AC 2S"), read_log(played)
    advised = advice(Round(start, moves, after(start, moves)), read_log(better), ends_game=False)
    sentence = sentence_for(
        {"action": advised.action, "card": advised.card.label, "worth": 1.4, "exact": False}
    )
    assert sentence == f"{action} was worth about 1.4 more cards."
