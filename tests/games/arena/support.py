import json

from games.kit._entering import _play_table
from tests.support.jobs import analyse


def moves_of(run, player="sensible"):
    return [_play_table(player, run["rules"], each) for each in enumerate(run["tables"])]


def send(bot, run, moves):
    path = f"arena/runs/{run['id']}/rounds/{run['round']}/"
    return bot.send("PUT", path, json.dumps({"moves": moves}))


def read(bot, run):
    return bot.get(f"arena/runs/{run['id']}/").json()


def score():
    while analyse():
        pass


def whole_run(bot, player="sensible", **body):
    return finished(bot, bot.post("arena/runs/", **body).json(), player)


def finished(bot, run, player):
    while run["status"] == "playing":
        run = send(bot, run, moves_of(run, player)).json()
    score()
    return read(bot, run)


def entered(bot, **query):
    return [row for row in bot.get("arena/", **query).json()["results"] if not row["landmark"]]
