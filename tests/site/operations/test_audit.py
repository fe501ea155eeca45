import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from games.services.records import set_voided
from leaderboards.models import Entry, PlayerScorecard, Tally
from tests.support.factories import TODAY, YESTERDAY, client_of, finish_on, make_player

DAMAGE = {
    "a score": lambda: Game.objects.filter(cleared=30).update(cleared=48),
    "an entry": lambda: Entry.objects.filter(board="all/first").update(minus_score=-500),
    "a tally": lambda: Tally.objects.filter(band=Tally.OF_BANDS).update(players=9),
    "a scorecard": lambda: PlayerScorecard.objects.update(cleared="9"),
    "no entries": lambda: Entry.objects.all().delete(),
    "no tallies": lambda: Tally.objects.all().delete(),
}


def boards():
    return [client_of().get(f"leaderboards/{period}/").json() for period in ("today", "all")]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_reported_and_rebuilt(ada, clock, damage):
    finish_on(YESTERDAY, ada, 48)
    finish_on(TODAY, ada, 30)
    finish_on(TODAY, make_player("bob"), 40)
    right = boards()
    DAMAGE[damage]()
    for _ in range(2):
        with pytest.raises(CommandError, match="Differences"):
            call_command("audit")
    call_command("audit", "--rebuild")
    assert boards() == right


def test_an_illegal_stored_log_is_reported_until_its_game_is_voided(ada, clock, capsys):
    game = finish_on(TODAY, ada, 30)
    Game.objects.update(moves="m11")
    with pytest.raises(CommandError):
        call_command("audit", "--rebuild")
    assert f"game {game.id}: its log is refused" in capsys.readouterr().out
    set_voided(game, voided=True)
    call_command("audit")
