"""Giving every finished game its skill, and every deal its simulated scores."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from acesup_site.common.batches import let_others_write, read_in_batches
from acesup_site.common.players import lock_players
from games.analysis.jobs import work_on
from games.engine import RULE_SETS, STANDARD, EngineError, deck_of_number
from games.models import Deal, Game, Kind
from games.scorekeeper import scorekeeper
from games.selectors.games import reloaded
from games.services.deals import site_series
from games.solver import REFERENCE_VERSION

_PER_TURN = 10


def measure_games() -> bool:
    """First tries before the rest, and the latest first, so that no backlog delays today's."""
    owed = Game.objects.filter(skill=None, finished_at__isnull=False).select_related("deal__series")
    for kind in (Kind.FIRST, Kind.RETRY, Kind.PRACTICE):
        if work_on(owed.filter(kind=kind).order_by("-finished_at"), measure_game, most=_PER_TURN):
            let_others_write()
            return True
    return False


def measure_game(game: Game) -> None:
    _store(game, _figures(game))


def sampling_key(game: Game) -> str:
    return (game.deal.series if game.deal else site_series()).secret


def simulate_deals() -> bool:
    """Release 1.0 stored its deals without them."""
    owed = Deal.objects.filter(simulated_scores__isnull=True).order_by("-date")
    return work_on(owed, _simulate_deal, most=_PER_TURN)


@cache
def load_solver() -> None:
    """Loading takes longer than a first try should wait for its figure."""
    from games.solver.skill import measure_skill

    measure_skill(deck_of_number(1), (), STANDARD, "", samples=1)


def measured_games() -> QuerySet[Game]:
    return Game.objects.filter(skill__isnull=False, skill_version=REFERENCE_VERSION)


def audit_skill(*, mend: bool, sample: int | None) -> Iterator[str]:
    """Measure again a random sample of games, or all, and tell of each figure that differs."""
    games = measured_games().select_related("deal__series").order_by("pk")
    batches = read_in_batches(games, 2000) if sample is None else [_sample(games, sample)]
    for game in chain.from_iterable(batches):
        try:
            figures = _figures(game)
        except EngineError:
            continue  # `audit_games` tells of a log that is refused.
        if any(getattr(game, name) != value for name, value in figures.items()):
            if mend:
                _store(game, figures)
            stored, measured = game.skill, figures["skill"]
            yield (
                f"game {game.id}: skill stored as {stored} {game.skill_losses},"
                f" measures {measured} {figures['skill_losses']}"
            )


def _sample(games: QuerySet[Game], size: int) -> list[Game]:
    # Ids are random, so any run of them is a fair sample.
    start = uuid4()
    found = list(games.filter(pk__gte=start)[:size])
    return [*found, *games.filter(pk__lt=start)[: size - len(found)]]


def _figures(game: Game) -> dict[str, Any]:
    from games.solver.skill import measure_skill

    rules, key = RULE_SETS[game.rules], sampling_key(game)
    skill = measure_skill(game.deck, game.log, rules, key, first_round=game.first_round)
    return {
        "skill": skill.total,
        "skill_losses": skill.loss_by_kind,
        "skill_version": REFERENCE_VERSION,
    }


def _store(game: Game, figures: dict[str, Any]) -> None:
    with transaction.atomic():
        players = lock_players([game.player_id])
        if Game.objects.filter(pk=game.pk, player=game.player_id).update(**figures):
            if game.deal and game.kind == Kind.FIRST:
                scorekeeper().results_changed(players, [game.deal])
            return
    # Signing in has given it to another player, unless it was deleted.
    if Game.objects.filter(pk=game.pk).exists():
        _store(reloaded(game), figures)


def _simulate_deal(deal: Deal) -> None:
    from games.solver.deals import simulated_scores

    scores = simulated_scores(deal.cards, RULE_SETS[deal.rules])
    Deal.objects.filter(pk=deal.pk).update(simulated_scores=scores)
