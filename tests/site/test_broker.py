"""The serverless queue."""

import sqlite3
from contextlib import closing
from multiprocessing import get_context

from kombu import Connection


def connect(file):
    return Connection(f"sqlite:///{file}", transport="acesup_site.broker:Transport")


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
