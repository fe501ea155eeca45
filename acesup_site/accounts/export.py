"""Everything that the site holds about a player, less the hashes."""

from typing import Any

from knox.models import AuthToken

from acesup_site.accounts.models import Player
from games.selectors.games import games_of
from leaderboards.selectors.leagues import leagues_of


def data_of(player: Player) -> dict[str, Any]:
    game_fields = ("id", "number", "rules", "kind", "status", "cleared", "voided")
    return {
        "username": player.username,
        "email": player.email,
        "bot": player.is_bot,
        "joined_at": player.date_joined,
        "last_signed_in_at": player.last_login,
        "tokens": [
            {"starts_with": token.token_key[:8], "created_at": token.created}
            for token in AuthToken.objects.filter(user=player)
        ],
        "leagues": list(leagues_of(player).values("id", "name")),
        "games": [
            {
                **{name: getattr(game, name) for name in game_fields},
                "date": game.deal.date if game.deal else None,
                "started_at": game.started_at,
                "finished_at": game.finished_at,
                "moves": game.moves.split(),
            }
            for game in games_of(player)
        ],
    }
