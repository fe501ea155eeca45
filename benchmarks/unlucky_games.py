"""Searches a deal for a game that has no mistake and is lost. It shares no code with the proof.

It plays on the engine, and asks the marks about each play as a finished game would.
"""

from functools import reduce

from games.engine import DEAL, WINNING_SCORE, Deck, Log, Position, Rules
from games.solver.blind import autoplay
from games.solver.skill import measure_skill

# So few samples let far more plays pass than the site's 400 do, as an unlucky key might.
_SAMPLES = 16


def unlucky_game(deck: Deck, rules: Rules, key: str = "search") -> Log | None:
    """Return a lost game in which the marks show no mistake, or None if there is none."""

    def is_mistake(moves: Log) -> bool:
        number = moves.count(DEAL)
        skill = measure_skill(
            deck, (*moves, DEAL), rules, key, first_round=number, samples=_SAMPLES
        )
        return (number, False) in skill.choices

    opening = Position.opening(deck, rules)
    seen, pending = {opening}, [(opening, Log())]
    while pending:
        start, earlier = pending.pop()
        for end, moves in _plays(start, earlier).items():
            if (dealt := end.play(DEAL)) in seen:
                continue
            if not dealt.stock:
                ending = autoplay(dealt)
                score = reduce(Position.play, ending, dealt).cleared
                if score < WINNING_SCORE and not is_mistake(moves):
                    return (*moves, DEAL, *ending)
            elif not is_mistake(moves):
                seen.add(dealt)
                pending.append((dealt, (*moves, DEAL)))
    return None


def _plays(start: Position, earlier: Log) -> dict[Position, Log]:
    """Return the tables that a round can leave, by moves in any order, with the game so far.

    Only before the last draw may a discard be left, and a lone card never moves.
    """
    reached, queue = {start: earlier}, [start]
    for position in queue:
        for move in position.legal_moves():
            if move == DEAL or (move.kind == "m" and not position.piles[move.source][1:]):
                continue
            if (following := position.play(move)) not in reached:
                reached[following] = (*reached[position], move)
                queue.append(following)
    return {
        end: moves
        for end, moves in reached.items()
        if DEAL in end.legal_moves() and (len(end.stock) == 4 or not end.discards())
    }
