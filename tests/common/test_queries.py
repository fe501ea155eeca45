"""Prepared queries give the rows that Django gives, for every kind of argument."""

from datetime import timedelta

from django.db.models import Count
from django.utils import timezone

from common.queries import prepared
from games.models import Game
from tests.support.factories import TODAY, YESTERDAY, finish, finish_on, make_player


def test_a_prepared_query_is_built_once_for_each_shape_and_follows_its_arguments(ada, deal):
    bob = make_player("bob")
    games = [finish_on(YESTERDAY, ada, 3), finish(ada, deal, 5), finish(bob, deal, 7)]
    built = []

    def build(ids, day, before, number, name, *, most):
        built.append(most)
        found = Game.objects.filter(pk__in=ids, deal__date=day, started_at__lte=before)
        found = found.filter(number=number).exclude(player__username=name)
        return found.select_related("deal", "player").order_by("cleared")[:most]

    def described(rows):
        return [(each.pk, each.deal.date, each.started_at, each.player.username) for each in rows]

    query, ids, now = prepared(build), [game.pk for game in games], timezone.now()
    cases = [
        (ids, TODAY, now, None, ""),
        (ids, TODAY, now, None, "ada"),
        (ids, YESTERDAY, now, None, "' OR 1 --"),
        (ids, TODAY, now - timedelta(hours=1), None, ""),
    ]
    found = [described(query(*case, most=2)) for case in cases]
    assert built == [2]
    assert list(map(len, found)) == [2, 1, 1, 0]
    assert found == [described(build(*case, most=2)) for case in cases]
    assert len(query(*cases[0], most=1)) == len(query(ids[2:], *cases[0][1:], most=2)) == 1
    assert query([], *cases[0][1:], most=2) == []
    assert len(query(ids * 30, *cases[0][1:], most=2)) == 2


def test_a_prepared_query_can_give_values_and_sums(ada, deal):
    finish(ada, deal, 5)
    finish(ada, deal, 5)

    @prepared
    def counted(player_id):
        games = Game.objects.filter(player=player_id)
        return games.values_list("deal__date", "cleared").annotate(Count("pk"))

    assert (counted(ada.pk), counted(ada.pk + 1)) == ([(TODAY, 5, 2)], [])
