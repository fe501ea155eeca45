"""Fills a database with SQL, since a million calls of the services would take hours."""

from datetime import date

from django.db import connection

from games.engine import deck_of_seed, write
from games.models import Deal
from games.selectors.deals import times_for
from games.services.deals import site_series
from leaderboards.services.audit import audit_tallies

# Scores bunch below 48, as real ones do.
_SCORE = "(48 - floor(22 * random() ^ 2))::int"


def add_deal(day: date) -> Deal:
    deck = write(deck_of_seed("example"))
    return site_series().deals.create(
        date=day, rules="standard", deck=deck, difficulty="easy", par=44, **times_for(day)._asdict()
    )


def add_players(count: int) -> None:
    _run(
        """INSERT INTO accounts_player (username, password, email, date_joined,
               is_bot, is_hidden, is_active, is_staff, is_superuser)
           SELECT 'p' || n, '!', '', now(), false, false, true, false, false
           FROM generate_series(1, %s) n""",
        count,
    )


def add_unfinished_games(deal: Deal) -> None:
    _run(
        """INSERT INTO games_game (id, player_id, deal_id, rules, kind, moves, status, cleared,
               refused_log, started_at, voided)
           SELECT gen_random_uuid(), id, %s, 'standard', 'first', 'x4 d', 'playing', 1,
               '', %s, false
           FROM accounts_player""",
        deal.pk,
        deal.opens_at,
    )
    _run("ANALYZE")


def add_entries(day: date) -> None:
    """Everyone on the day's board, and on both all-time boards with up to a year of play."""
    for board, days_played in ((f"{day}/first", 1), ("all/first", 365)):
        _run(
            f"""INSERT INTO leaderboards_entry (board, player_id, minus_score, reached_at,
                    days, wins)
                SELECT %s, id, -({_SCORE} + floor((days - 1) * (38 + 8 * random()))),
                    now() - random() * interval '1 hour', days, 0
                FROM (SELECT id, ceil(%s * random() ^ 3)::int AS days FROM accounts_player) p""",
            board,
            days_played,
        )
    _run(
        """INSERT INTO leaderboards_entry (board, player_id, minus_score, reached_at, days, wins)
           SELECT 'all/skill', id, -(1000 - floor(700 * random() ^ 3)),
               date_trunc('day', now() - random() * interval '30 days'), 10, 0
           FROM accounts_player"""
    )
    list(audit_tallies(mend=True))
    _run("VACUUM ANALYZE")


def _run(statement: str, *values: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)  # type: ignore[arg-type]
