"""The types of a review, which is plain JSON. docs/reviews.md says what each field means.

This module loads no Numba, so a web process can import it.
"""

from typing import TypedDict


class Tables(TypedDict):
    played: list[list[str]]
    better: list[list[str]]


class Reason(TypedDict):
    code: str
    card: str | None
    count: int
    unseen: int
    other: str | None


class Explanation(TypedDict):
    """How a better play of a round differs from the one that was played, and why it is better."""

    moves: list[str]
    played_moves: list[str]
    worth: float
    exact: bool
    action: str
    card: str | None
    kind: str
    reason: Reason
    tables: Tables


class Mistake(Explanation):
    good_tables: list[str]


class AvoidedMistake(Explanation):
    is_hard: bool


class BlindRound(TypedDict):
    """What the cards that the player could see say about a round."""

    round: int
    expected: float
    luck: float
    # None before the first round that is judged.
    skill: float | None
    is_choice: bool
    mistake: Mistake | None
    avoided: AvoidedMistake | None


class ReviewedRound(BlindRound):
    """A round, with what the true order of the stock says about it too."""

    good_play_before: int
    good_play_after: int
    best_reachable: int
    proven: bool
    # None where the viewer may not see it yet.
    best_line: list[str] | None
    best_line_score: int
    best_line_proven: bool
    unlucky_cost: int


class LostWin(TypedDict):
    """The last round from whose start the reference wins a game that the player lost."""

    round: int
    # The reference's play of that round.
    moves: list[str]
    is_close_call: bool


class _Sums(TypedDict):
    expected_at_start: float
    luck: float
    mistakes: float
    final_score: int
    baseline: float
    baseline_is_par: bool
    skill: float
    luck_from_baseline: float
    reference_version: int


class BlindFindings(_Sums):
    """The half of a review that does not depend on the order of the unseen cards."""

    rounds: list[BlindRound]


class Findings(_Sums):
    """A whole review."""

    lost_win: LostWin | None
    win_lost_in_round: int | None
    best_at_start: int
    best_at_start_proven: bool
    rounds: list[ReviewedRound]
