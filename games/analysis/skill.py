"""Giving every finished game its skill, and every deal its simulated scores."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from common.batches import read_in_batches
from common.jobs.jobs import Job
from common.jobs.schedule import periodic_task
from common.players.selectors import lock_players
from games.engine import RULE_SETS, STANDARD, EngineError, deck_of_number
from games.models import Deal, Game, Kind, Review, SeriesKind
from games.scorekeeper import scorekeeper
from games.selectors.analysis import SKILL
from games.selectors.games import reloaded
from games.services.deals import site_series
from games.solver import REFERENCE_VERSION

# More than one player may start in an hour.
_GAMES_TAKING_TURNS = 1000


def measure_game(game: Game) -> None:
    """Work out a finished game's skill and marks, and store them."""
    figures = _figures(game)
    if game.skill is not None and game.skill_version != figures["skill_version"]:
        # The review quotes the old figures. It is worked out again when somebody asks for it.
        Review.objects.filter(game=game, findings__isnull=False).delete()
    _store(game, figures)


def sampling_key(game: Game) -> str:
    """The secret from which the shuffles that measure a game are drawn."""
    return (game.deal.series if game.deal else site_series()).secret


@periodic_task(interval=10, queue="analysis")
@cache
def load_solver() -> None:
    """Load the compiled solver, which takes longer than a first try should wait for its figure."""
    from games.solver.review import close_call
    from games.solver.skill import measure_skill

    game = deck_of_number(1), (), STANDARD
    close_call(*game, measure_skill(*game, "", samples=1))


def measured_games() -> QuerySet[Game]:
    """The games that the current version of the reference has measured."""
    return Game.objects.filter(skill__isnull=False, skill_version=REFERENCE_VERSION)


def audit_skill(*, mend: bool, sample: int | None) -> Iterator[str]:
    """Measure a random sample of games again, or all of them, and yield each difference."""
    games = measured_games().select_related("deal__series").order_by("pk")
    batches = read_in_batches(games, 2000) if sample is None else [_sample(games, sample)]
    for game in chain.from_iterable(batches):
        try:
            figures = _figures(game)
        except EngineError:
            continue  # `audit_games` reports a log that is refused.
        if (stored := {name: getattr(game, name) for name in figures}) != figures:
            if mend:
                _store(game, figures)
            yield f"game {game.id}: skill stored as {stored}, measures {figures}"


def _sample(games: QuerySet[Game], size: int) -> list[Game]:
    # Ids are random, so any run of them is a fair sample.
    start = uuid4()
    after = list(games.filter(pk__gte=start)[:size])
    return [*after, *games.filter(pk__lt=start)[: size - len(after)]]


def _figures(game: Game) -> dict[str, Any]:
    from games.solver.review import close_call
    from games.solver.skill import measure_skill

    rules, key = RULE_SETS[game.rules], sampling_key(game)
    skill = measure_skill(game.deck, game.log, rules, key, first_round=game.first_round)
    return {
        "skill": skill.total,
        "skill_losses": skill.loss_by_kind,
        "skill_version": REFERENCE_VERSION,
        "choices": [[number, is_best] for number, is_best in skill.choices],
        "close_call": close_call(game.deck, game.log, rules, skill),
    }


def _store(game: Game, figures: dict[str, Any]) -> None:
    with transaction.atomic():
        players = lock_players([game.player_id])
        if Game.objects.filter(pk=game.pk, player=game.player_id).update(**figures):
            if game.deal and game.kind == Kind.FIRST:
                scorekeeper().results_changed(players, [game.deal])
            return
    # The game has been deleted, or signing in has given it to another player.
    if Game.objects.filter(pk=game.pk).exists():
        _store(reloaded(game), figures)


def _simulate_deal(deal: Deal) -> None:
    from games.solver.deals import simulated_scores

    scores = simulated_scores(deal.cards, RULE_SETS[deal.rules])
    Deal.objects.filter(pk=deal.pk).update(simulated_scores=scores)


def _games(**conditions: Any) -> QuerySet[Game]:
    return Game.objects.filter(**conditions).select_related("deal__series")


class _SkillJob(Job[Game]):
    def __call__(self) -> bool:
        """Measure the first tries that ranks wait for, and then some others, a player at a time.

        Returns whether such first tries are left: only they hold up the worker's other jobs.
        """
        in_room = Q(deal__series__id__startswith=f"{SeriesKind.ROOM}-")
        ranked = self.due().filter(~in_room, kind=Kind.FIRST, deal__settles_at__gt=timezone.now())
        if self.run_batch(ranked.order_by("finished_at")):
            return True
        # Turns are taken among the last games in the index, since a backlog would be slow to sort.
        latest = self.due().order_by("-kind", "-finished_at").values("pk")[:_GAMES_TAKING_TURNS]
        turn = Window(RowNumber(), partition_by="player", order_by="-finished_at")
        self.run_batch(_games(pk__in=latest).order_by(turn, "-finished_at"))
        return False


# Nothing enqueues this job, which spares the request that ends a game a message to the broker.
# The worker also runs it in a thread, so that it never waits for a long item of another job.
measure_games = _SkillJob(
    SKILL,
    lambda: _games(skill=None, finished_at__isnull=False),
    measure_game,
    interval=2,
    queue="analysis",
    priority=5,
    batch_size=10,
    is_write_heavy=True,
)
measure_games_again = Job(
    "skill by a new reference",
    lambda: _games(skill_version__lt=REFERENCE_VERSION).order_by("-skill_version", "-finished_at"),
    measure_game,
    interval=2,
    queue="analysis",
    priority=70,
    batch_size=10,
    is_write_heavy=True,
)
# Release 1.0 stored its deals without simulated scores.
simulate_deals = Job(
    "simulated scores",
    lambda: Deal.objects.filter(simulated_scores__isnull=True).order_by("-date"),
    _simulate_deal,
    interval=2,
    queue="analysis",
    priority=40,
    batch_size=10,
)
