"""The serverless queue."""

import sqlite3
from contextlib import closing
from multiprocessing import get_context

from celery import Celery
from kombu import Connection

from acesup_site.operations.beat import Scheduler
from tests.support.processes import ROOT


def connect(file):
    return Connection(f"sqlite:///{file}", transport="acesup_site.operations.broker:Transport")


def send_to_new_queues(file, barrier):
    barrier.wait()
    with connect(file) as connection:
        for number in range(20):
            connection.SimpleQueue(f"queue {number}").put("hello")


def test_processes_that_start_together_share_a_new_queue_and_leave_no_rows(tmp_path):
    file, processes = tmp_path / "queue.sqlite3", get_context("spawn")
    barrier = processes.Barrier(4)
    senders = [processes.Process(target=send_to_new_queues, args=[file, barrier]) for _ in range(4)]
    for sender in senders:
        sender.start()
    for sender in senders:
        sender.join()
    assert [sender.exitcode for sender in senders] == [0] * 4

    with connect(file) as connection:
        for number in range(20):
            queue = connection.SimpleQueue(f"queue {number}", no_ack=True)
            assert [queue.get_nowait().payload for _ in senders] == ["hello"] * 4
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT count(*) FROM message").fetchone() == (0,)


def test_a_queue_file_of_release_1_0_takes_new_messages(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "queue.sqlite3")) as database:
        database.executescript((ROOT / "tests/data/release-1.0.queue.sql").read_text())
    with connect(file) as connection:
        queue = connection.SimpleQueue("daily", no_ack=True)
        queue.put("hello")
        assert [queue.get_nowait().payload for _ in range(len(queue))] == ["hello"]


def test_beat_runs_everything_again_when_the_clock_is_set_back(tmp_path, clock):
    app = Celery(set_as_current=False)
    app.conf.update(
        broker_url=f"sqlite:///{tmp_path / 'queue.sqlite3'}",
        broker_transport="acesup_site.operations.broker:Transport",
        result_expires=None,
    )
    beat = Scheduler(app)

    def sent_after(seconds):
        clock.shift(seconds)
        while beat.tick() <= 0:
            pass
        with connect(tmp_path / "queue.sqlite3") as connection:
            queue = connection.SimpleQueue("daily", no_ack=True)
            sent = [queue.get_nowait().headers["task"] for _ in range(len(queue))]
        return sent.count("games.tasks.make_deals")

    assert [sent_after(seconds) for seconds in (0, 30, -3600, 30, 31)] == [1, 0, 1, 0, 1]
