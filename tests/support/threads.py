from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(actions):
    """Run each action in a thread with its own database connection, all released together."""
    barrier = Barrier(len(actions))

    def run(action):
        try:
            barrier.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
