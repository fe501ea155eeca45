"""Every form of the site, and a site on which each of them can be sent."""

import re
from html import unescape

from knox.models import AuthToken

from acesup_site.accounts.access.models import Invitation
from acesup_site.accounts.devices import new_reset_code
from acesup_site.accounts.services import new_token, update_player
from leaderboards.seasons.models import Webhook
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, share_board
from tests.support.factories import PASSWORD, finish, make_guest, make_player
from tests.support.rooms import deal_now, finish_in, make_room

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")
CONFIRMED = {"password": PASSWORD}
MEMBERS = "/leagues/{league}/members/"
DAYS = {"first_day": "2026-03-11", "last_day": "2026-03-31"}
SEASON = {"name": "March", **DAYS, "weekdays": "1", "measure": "skill"}

# Who, on which page, sends which fields; and where to, if not to that page.
FORMS = {
    "sign up": ("guest", "/account/sign-up/", {"username": "cy", **CONFIRMED}),
    "accept an invitation": ("guest", "{invitation}", {"username": "cy", **CONFIRMED}),
    "sign in": ("guest", "/account/sign-in/", {"username": "ada", **CONFIRMED}),
    "sign out": ("ada", "/", {}, "/account/sign-out/"),
    "rename": ("ada", "/account/", {"username": "Ada L"}),
    "change password": ("ada", "/account/password/", {"old_password": PASSWORD, **NEW}),
    "change email": ("ada", "/account/email/", {"email": "a@example.org", **CONFIRMED}),
    "ask for a reset": ("guest", "/account/reset/", {"email": "ada@example.org"}),
    "reset": ("guest", "/account/reset/{reset}/", NEW),
    "create a token": ("ada", "/account/tokens/", {}),
    "revoke": ("ada", "/account/tokens/{token}/revoke/", {}),
    "become a bot": ("ada", "/account/bot/", CONFIRMED),
    "delete the account": ("ada", "/account/delete/", CONFIRMED),
    "submit a log": ("ada", "/logs/", {"log": "d d", "number": "7", "submit": "1"}),
    "make a league": ("ada", "/leagues/", {"name": "Second floor"}),
    "join": ("dee", "/leagues/join/{invite}/", {}),
    "renew": ("ada", MEMBERS, {"action": "renew"}),
    "share the board": ("ada", MEMBERS, {"action": "share"}),
    "withdraw the board": ("ada", MEMBERS, {"action": "withdraw"}),
    "remove": ("ada", MEMBERS + "?remove={member}", {"action": "remove {member}"}),
    "leave": ("bob", MEMBERS, {"action": "leave"}),
    "hand over": ("ada", MEMBERS, {"action": "hand-over", "member": "{member}"}),
    "set a season up": ("bob", "/leagues/{other}/seasons/new/", SEASON),
    "void a game": (
        "ada",
        "/seasons/{season}/days/today/",
        {"entrant": "{entrant}", "reason": "x"},
    ),
    "end a season": ("ada", "/seasons/{season}/", {"action": "end"}),
    "stop posting": ("ada", "/leagues/{league}/chat/", {"action": "remove"}),
    "start a room": ("ada", "/rooms/", {}),
    "join a room": ("dee", "{room}", {"action": "join"}),
    "start a room's deal": ("ada", "{room}", {"action": "start"}),
    "set a time limit": ("ada", "{room}", {"minutes": "3"}),
    "keep the group": ("ada", "{room}", {"action": "keep"}),
    "leave a room": ("ada", "{room}", {"action": "leave"}),
    "delete the league": ("ada", MEMBERS, {"action": "delete"}),
}


def prepare_form(name, ada, deal):
    """Returns who sends the form, its page, its fields, and its address if that is another."""
    update_player(ada, email="ada@example.org")
    ada.refresh_from_db()
    players = {"ada": ada, "bob": make_player("bob"), "dee": make_player("dee")}
    finish(players.setdefault("guest", make_guest()), deal, 10)
    league = create_league(ada, "Third floor")
    join(players["bob"], league.invite_code)
    new_token(ada)
    season = create_season(league, ada, name="Now", first_day=deal.date, last_day=deal.date)
    finish(players["bob"], deal, 5)
    Webhook.objects.create(league=league)
    if name == "withdraw the board":
        share_board(league, ada)
    room = make_room(ada)
    if name == "keep the group":
        deal_now(room, ada)
        finish_in(room, ada, 5)
    values = {
        "league": league.pk,
        "other": create_league(players["bob"], "Fourth floor").pk,
        "season": season.pk,
        "entrant": season.entrants.get(player=players["bob"]).pk,
        "room": f"/rooms/{room}/",
        "invitation": Invitation.objects.create().path,
        "invite": league.invite_code,
        "member": league.memberships.get(player=players["bob"]).pk,
        "token": AuthToken.objects.get().token_key,
        "reset": f"{ada.pk}/{new_reset_code(ada)}",
    }
    who, address, fields, *action = FORMS[name]
    fields = {field: value.format(**values) for field, value in fields.items()}
    return players[who], address.format(**values), fields, action[0] if action else None


def admin_form(operator, address):
    """The inputs that an unedited page of the admin site sends. Its selects are left out."""
    fields = {}
    for tag in re.findall(r'<input [^>]*name="[^>]*>', operator.get(address).text):
        found = {name: unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', tag)}
        if found["type"] != "submit" and (found["type"] != "checkbox" or " checked" in tag):
            fields[found["name"]] = found.get("value", "on" if found["type"] == "checkbox" else "")
    return fields
