from uuid import uuid4

from games.puzzles import bank
from tests.support.jobs import analyse


def attempt(api, puzzle, moves, **body):
    body = {"id": str(uuid4()), "puzzle": str(puzzle), "moves": moves, **body}
    return api.post("puzzles/attempts/", **body)


def solve(api, number, **body):
    return attempt(api, number, bank.entry(number).best, **body).json()


def miss(api, number):
    return attempt(api, number, bank.entry(number).tempting).json()


def own_puzzles(api, **query):
    """The own mistakes in a player's supply, once the worker has caught up."""
    analyse()
    return [each for each in api.get("puzzles/", **query).json()["results"] if each["game"]]
