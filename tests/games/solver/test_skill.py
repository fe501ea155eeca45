from random import Random

import numpy as np
import pytest

from benchmarks.habits import CARELESS, SENSIBLE, Habits, is_ace
from games.engine import DEAL, PACK, STANDARD, STRICT, Move, Position, read_log
from games.solver import REFERENCE_MEAN_SCORE, REFERENCE_VERSION, MistakeKind
from games.solver._advice import advice
from games.solver._players import (
    BlindPlayer,
    before_opening,
    random_stream,
    reference_player,
    shuffled_stocks,
)
from games.solver._playouts import is_choice
from games.solver._rounds import Round, split_game
from games.solver.best import solve
from games.solver.blind import autoplay
from games.solver.skill import measure_skill
from tests.games.solver.support import ALL_RULES, after, decks, drawn, wander

each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)

# Stored figures rest on these. If they change, keep the old reference or raise its version.
PINNED = {
    (1, "standard"): (761324, [-5.61, -9.09, -3.29, -5.02, -7.83, -7.74]),
    (1, "classic"): (760129, [0.0, -7.31, -3.05, -1.34, -2.83, -0.14]),
    (1, "strict"): (760129, [0.0, -6.71, -3.28, -1.51, -2.58, -0.1]),
}


def erratic(deck, rules=STANDARD):
    return wander(Position.opening(deck, rules), Random(0), heed=0.95)


def by_the_reference(deck, rules=STANDARD):
    return reference_player(rules).play_game(Position.opening(deck, rules))


@each_rule_set
def test_the_reference_is_frozen_however_the_blind_player_is_tuned(rules, monkeypatch):
    openings = [Position.opening(deck, rules) for deck in decks(20)]
    before = list(map(autoplay, openings))
    defaults = BlindPlayer.__init__.__kwdefaults__
    monkeypatch.setitem(defaults, "weights", -defaults["weights"])
    monkeypatch.setitem(defaults, "win_bonus", 0)
    assert list(map(autoplay, openings)) != before

    stocks = shuffled_stocks(PACK, 20_000, random_stream("pinned"))
    scores = reference_player(rules).scores_after_dealing(before_opening(PACK, rules), stocks)
    figures = [measure_skill(deck, erratic(deck, rules), rules, "key").total for deck in decks(6)]
    assert (scores.sum(), figures) == PINNED[REFERENCE_VERSION, rules.name]
    assert scores.mean() == pytest.approx(REFERENCE_MEAN_SCORE[rules.name], abs=0.13)


@each_rule_set
def test_the_references_own_play_is_level_whichever_gaps_it_uses(rules):
    def through_the_last_gap(deck):
        position, moves = Position.opening(deck, rules), []
        while planned := reference_player(rules).play_round(position) or position.stock:
            move = planned[0] if isinstance(planned[0], Move) else DEAL
            if move.kind == "m":
                move = move._replace(target=max(n for n in range(4) if not position.piles[n]))
            moves.append(move)
            position = position.play(move)
        return tuple(moves)

    games = [(deck, through_the_last_gap(deck)) for deck in decks(20)]
    assert any(moves != by_the_reference(deck, rules)[1] for deck, moves in games)
    assert {measure_skill(deck, moves, rules, "key").total for deck, moves in games} == {0}


@pytest.mark.parametrize(
    "player", [CARELESS, Habits((is_ace,)), SENSIBLE], ids=["careless", "aces", "sensible"]
)
@pytest.mark.parametrize("deals", [400, pytest.param(5000, marks=pytest.mark.slow)])
def test_mean_skill_is_the_difference_in_mean_score(player, deals):
    random, errors = Random(0), []
    for deck in decks(deals):
        score, moves = player.play(deck, STANDARD, random)
        skill = measure_skill(deck, moves, STANDARD, "key", samples=8).total
        errors.append(skill - (score - by_the_reference(deck)[0]))
    assert abs(np.mean(errors)) < 3 * np.std(errors) / np.sqrt(deals)


@pytest.mark.parametrize("rounds", [3, 8, 12])
def test_decks_that_begin_alike_have_the_same_figures_for_those_rounds(rounds):
    seen, shared = 4 * rounds, []
    for deck in decks(5):
        twin = deck[:seen] + deck[: seen - 1 : -1]
        own, other = (measure_skill(d, erratic(d), STANDARD, "key") for d in (deck, twin))
        assert own.rounds[:rounds] == other.rounds[:rounds]
        shared += own.rounds[:rounds]
    assert any(each.skill for each in shared)


def test_a_winning_line_scores_below_the_blind_player():
    solved = [(deck, solve(Position.opening(deck, STRICT))) for deck in decks(120)]
    wins = [(deck, moves) for deck, (score, _, moves) in solved if score == 48]
    blind = [(deck, autoplay(Position.opening(deck, STRICT))) for deck, _ in wins]
    knowing, fair = (
        np.mean([measure_skill(deck, moves, STRICT, "key").total for deck, moves in games])
        for games in (wins, blind)
    )
    assert knowing < fair - 0.5


def test_the_key_changes_the_samples_and_not_the_verdict():
    [deck] = decks(1)
    own, other = (measure_skill(deck, erratic(deck), STANDARD, key).total for key in "ab")
    assert own != other
    assert own == pytest.approx(other, abs=1.5)


def test_a_game_is_judged_only_from_its_first_round():
    [deck] = decks(1)
    whole = measure_skill(deck, erratic(deck), STANDARD, "key")
    late = measure_skill(deck, erratic(deck), STANDARD, "key", first_round=6)
    assert late.rounds == whole.rounds[6:]
    assert whole.total < late.total == pytest.approx(sum(each.skill for each in late.rounds))
    unplayed = measure_skill(deck, (), STANDARD, "key", first_round=6)
    assert (unplayed.total, unplayed.rounds) == (0, ())


def test_stopping_early_loses_what_playing_on_would_bring():
    unplayed = [measure_skill(deck, (), STANDARD, "key") for deck in decks(30)]
    mean = np.mean([skill.total for skill in unplayed])
    assert mean == pytest.approx(-REFERENCE_MEAN_SCORE["standard"], abs=0.5)
    assert unplayed[0].loss_by_kind == {"stopped_early": -unplayed[0].total}

    deck, moves = next(
        (deck, moves) for deck in decks(30) if (moves := by_the_reference(deck)[1])[-1].kind == "x"
    )
    assert measure_skill(deck, moves[:-1], STANDARD, "key").loss_by_kind == {"stopped_early": 1}


@each_rule_set
def test_each_clear_loss_has_a_kind_and_a_legal_better_play(rules):
    for deck in decks(20):
        moves = wander(Position.opening(deck, rules), Random(1), heed=0.7)
        skill = measure_skill(deck, moves, rules, "key", samples=20)
        for played, each in zip(split_game(deck, moves, rules), skill.rounds, strict=True):
            assert after(played.start, each.reference_moves).stock == played.end.stock
            assert (each.kind is not None) == (each.skill <= -0.3)


@pytest.mark.parametrize(
    ("played", "better", "kind"),
    [
        ("", "x3 m13", MistakeKind.MISSED_DISCARD),
        ("x3", "x3 m13", MistakeKind.UNUSED_GAP),
        ("x3 m23", "x3 m13", MistakeKind.WRONG_MOVE),
        ("x3 m13", "x3", MistakeKind.WRONG_MOVE),
        ("x3", "", MistakeKind.EARLY_DISCARD),
    ],
)
def test_kinds_of_mistake(played, better, kind):
    start, moves = drawn(STANDARD, "5D AS | 7D KH | 4H | 9C", "AH AD AC 2S"), read_log(played)
    found = advice(Round(start, moves, after(start, moves)), read_log(better), ends_game=False)
    assert found.kind == kind


def test_no_samples_are_refused():
    with pytest.raises(ValueError, match="at least one sample"):
        measure_skill(PACK, (), STANDARD, "key", samples=0)


def test_a_choice_is_a_round_in_which_a_plausible_play_is_a_mistake():
    one_way = drawn(STANDARD, "|4H 9S|JH|AD", "2C 3C 4C 5C")
    two_ways = drawn(STANDARD, "|4H 9S|2S 3S JH|6C AD")
    alike = drawn(STANDARD, "|4C 9S|2S 3C JH|6C AD")
    found = [
        is_choice(start, after(start, reference_player(STANDARD).play_round(start)))
        for start in (one_way, two_ways, alike)
    ]
    assert found == [False, True, False]


@each_rule_set
def test_the_references_own_play_earns_every_mark(rules):
    skills = [measure_skill(d, by_the_reference(d, rules)[1], rules, "key") for d in decks(8)]
    marks = [is_best for skill in skills for _, is_best in skill.choices]
    assert len(marks) >= 8
    assert all(marks)


def test_choices_cost_nothing_until_they_are_read(monkeypatch):
    monkeypatch.setattr("games.solver.skill.is_choice", None)
    skill = measure_skill(PACK, by_the_reference(PACK)[1], STANDARD, "key")
    assert (skill.total, len(skill.rounds)) == (0, 13)


def test_a_game_that_is_given_up_misses_its_last_mark():
    assert measure_skill(PACK, (), STANDARD, "key").choices == ((0, False),)
