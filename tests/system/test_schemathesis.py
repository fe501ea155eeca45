import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import wait_for
from tests.system.players import Player

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"
CHECKS += ",response_schema_conformance,ignored_auth"


def test_the_api_keeps_to_its_schema(site):
    player = Player(site, "ada")
    game = player.finished_game()
    league = player.call("POST", "leagues/", name="Third floor").json()
    practice = player.call("POST", "games/", number=7).json()
    wait_for(lambda: player.review(game).status_code == 200, 300)
    # Half of the ids, days and names are real ones, so that requests get past the 404.
    real = {
        "id": [game["id"], practice["id"], league["id"]],
        "day": ["today"],
        "period": ["today", "all"],
        "username": ["ada"],
    }
    config = "".join(
        f'[dictionaries.{name}]\nvalues = {values}\n[parameters."path.{name}"]\n'
        f'dictionary = "{name}"\nprobability = 0.6\n'
        for name, values in real.items()
    )
    (site.folder / "schemathesis.toml").write_text(config)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{site.url}/api/schema/",
        f"--header=Authorization: {player.headers['Authorization']}",
        f"--checks={CHECKS}",
        "--exclude-path=/api/v1/tokens/current/",
        "--phases=examples,coverage,fuzzing",
        "--max-examples=25",
        "--seed=1",
        "--generation-database=none",
        "--suppress-health-check=all",
    ]
    done = subprocess.run(command, cwd=site.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert "ERROR" not in site.output
