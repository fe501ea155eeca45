"""The OpenAPI schema is valid, and keeps everything that a release has promised."""

import json
import re

import pytest
from django.core.management import call_command

from common.players.models import Player
from games.arena.models import Run
from games.models import Game
from games.puzzles.models import Attempt
from games.services.games import start_daily
from tests.support.factories import DATA, browser_of, client_of, make_guest, make_player
from tests.support.processes import ROOT

# Wording and examples may change; the shape of the API may only grow.
# An enum's id is a hash of its values, each of which is checked.
_PROSE = {"description", "examples", "info", "tags", "x-spec-enum-id"}


def promises(node, path=""):
    if isinstance(node, dict):
        for key, value in node.items():
            if key not in _PROSE or path.endswith("properties"):
                yield from promises(value, f"{path}/{key}")
    elif isinstance(node, list):
        for item in node:
            name = item.get("name", "") if isinstance(item, dict) else ""
            yield from promises(item, f"{path}/[{name}]")
    else:
        yield f"{path}={node}"


def breaks(released, current):
    before, after = set(promises(released)), set(promises(current))
    shapes = "|".join(name for name in released["components"]["schemas"] if "Request" in name)
    newly_required = {each for each in after - before if re.search(f"/({shapes})/required/", each)}
    return sorted((before - after) | newly_required)


@pytest.fixture(params=["1.0", "1.1", "1.2", "1.3"])
def released(request):
    return json.loads((DATA / f"openapi-{request.param}.json").read_text())


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "illegal_move" in (tmp_path / "schema.yaml").read_text()


def test_nothing_released_has_gone_or_become_required(client, released):
    assert breaks(released, client.get("/api/schema/").json()) == []


def test_a_break_would_be_noticed(client, released):
    current = client.get("/api/schema/").json()
    del current["components"]["schemas"]["Game"]["properties"]["kind"]
    current["components"]["schemas"]["LogRequest"]["required"].append("finish")
    assert {each.split("/")[3] for each in breaks(released, current)} == {"Game", "LogRequest"}


def test_the_docs_page_loads_nothing_from_outside_and_keeps_the_content_policy(client):
    page = client.get("/api/docs/")
    assert "swagger-ui-bundle.js" in page.text
    assert not re.search(r'(src|href)="(https?:)?//', page.text)
    assert "unsafe" not in page["Content-Security-Policy"]


def test_the_schema_has_the_routes_examples_text_bodies_and_limits(client):
    schema = client.get("/api/schema/").json()
    assert "ada-bot" in json.dumps(schema)
    body = schema["paths"]["/api/v1/games/{id}/moves/"]["put"]["requestBody"]
    assert "the log alone as `text/plain`" in body["description"]
    assert '"bot": true' in schema["info"]["description"]
    limit = "10 wrong passwords for one name from one address in 5 minutes"
    assert limit in schema["info"]["description"]


def test_every_route_documents_its_400_and_401_answers(client, db):
    paths = client.get("/api/schema/").json()["paths"]
    for route in paths.values():
        assert all({"400", "401"} <= set(each["responses"]) for each in route.values())
    refusal = paths["/api/v1/me/"]["get"]["responses"]["401"]["content"]["application/json"]
    [example] = refusal["examples"].values()
    assert example["value"] == client.get("/api/v1/me/").json()


def test_the_schema_is_also_served_as_yaml(client):
    answer = client.get("/api/schema/", headers={"Accept": "application/yaml"})
    assert answer.text.startswith("openapi: 3")


def test_the_schema_has_every_error_code_of_the_manual(client):
    rows = re.findall(r"^\| [45]\d\d[\d, ]*\|(.*?)[:|]", (ROOT / "docs/api.md").read_text(), re.M)
    codes = set(re.findall(r"`(\w+)`", "".join(rows)))
    assert len(codes) > 10
    introduction = client.get("/api/schema/").json()["info"]["description"]
    assert codes <= set(re.findall(r"- \d{3} `(\w+)`", introduction))


def prefilled(schema, **typed):
    """The writes that the reference can send when a reader has typed only these parameters."""
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            values = {
                each["name"]: example["value"]
                for each in operation.get("parameters", [])
                for example in each.get("examples", {}).values()
            } | typed
            if method != "get" and set(re.findall(r"{(\w+)}", path)) <= set(values):
                bodies = operation.get("requestBody", {}).get("content", {})
                if method == "post" and not bodies:
                    yield method, path.format(**values)
                for kind, body in bodies.items():
                    for value in (each["value"] for each in body.get("examples", {}).values()):
                        data = value if kind == "text/plain" else json.dumps(value)
                        yield method, path.format(**values), data, kind


@pytest.mark.parametrize("reader", ["guest", "player", "bot"])
def test_no_example_spends_anything(client, deal, reader):
    player = make_guest() if reader == "guest" else make_player("kim")
    Player.objects.update(is_bot=reader == "bot")
    http = client_of(player).http if reader == "bot" else browser_of(player)
    schema, accounts = (
        client.get("/api/schema/").json(),
        Player.objects.values("username", "is_bot"),
    )
    before = list(accounts)
    statuses = {http.generic(*request).status_code for request in prefilled(schema)}
    assert {201, 400} <= statuses
    assert list(accounts.all()) == before
    assert not [*Game.objects.filter(deal=deal), *Attempt.objects.all(), *Run.objects.all()]

    game = start_daily(player, deal)
    for request in prefilled(schema, day="today", id=game.id):
        http.generic(*request)
    game.refresh_from_db()
    assert (game.status, "d" in game.moves) == ("playing", False)
