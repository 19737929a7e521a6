import os
import shutil
import sqlite3
import weakref

import diskcache
import pytest

from wikicaveat.errors import Unavailable
from wikicaveat.store import queue as queue_module
from wikicaveat.store.artifacts import Artifact, operator_artifacts, replacing
from wikicaveat.store.cache import Cache
from wikicaveat.store.queue import Job, JobQueue, Priority

EVERY_PRIORITY = (Priority.FIRST_ANSWER, Priority.BACKGROUND)


def job(title):
    return Job("controversy", "wiki.example", (title,))


@pytest.fixture
def queue(tmp_path):
    return JobQueue(tmp_path / "queue" / "jobs.sqlite")


def test_a_pickle_in_the_cache_is_never_run(tmp_path):
    class Planted:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    diskcache.Cache(tmp_path / "cache").set("key", Planted())
    assert Cache(tmp_path / "cache").get("key", object) is None
    assert not (tmp_path / "ran").exists()


def test_a_damaged_cache_is_replaced(tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "cache.db").write_bytes(b"not a database" * 1000)
    cache = Cache(tmp_path / "cache")
    assert cache.get("key", int) is None
    cache.set("key", 1, keep_s=60)
    assert cache.get("key", int) == 1


def test_every_process_moves_to_the_new_cache(tmp_path):
    web, worker = Cache(tmp_path / "cache"), Cache(tmp_path / "cache")
    worker.set("key", 1, keep_s=60)
    assert web.get("key", int) == 1
    shutil.rmtree(tmp_path / "cache")
    worker.set("key", 2, keep_s=60)
    assert web.get("key", int) == 2
    assert web.get("key", str) is None


def test_jobs_merge_and_leave_by_priority_then_age(queue):
    queue.add(job("Late"), Priority.BACKGROUND)
    queue.add(job("Raised"), Priority.BACKGROUND)
    queue.add(job("First"), Priority.FIRST_ANSWER)
    queue.add(job("First"), Priority.BACKGROUND)
    queue.add(job("Raised"), Priority.REFRESH)
    taken = [queue.take(*EVERY_PRIORITY) for _ in range(4)]
    assert taken == [(job("First"), 1), (job("Raised"), 1), (job("Late"), 1), None]


def test_a_job_returns_when_its_lease_ends(queue, monkeypatch):
    monkeypatch.setattr(queue_module, "LEASE_S", 0)
    queue.add(job("A"), Priority.FIRST_ANSWER)
    assert [queue.take(*EVERY_PRIORITY)[1] for _ in range(2)] == [1, 2]
    queue.finish(job("A"))
    assert queue.take(*EVERY_PRIORITY) is None


def test_a_clock_set_back_strands_no_job(queue, monkeypatch):
    queue.add(job("A"), Priority.FIRST_ANSWER)
    queue.take(*EVERY_PRIORITY)
    monkeypatch.setattr(queue_module.time, "time", lambda: 1e9)
    assert queue.take(*EVERY_PRIORITY) == (job("A"), 2)


def test_a_garbled_job_does_not_block_the_queue(queue, tmp_path):
    queue.add(job("A"), Priority.FIRST_ANSWER)
    with sqlite3.connect(tmp_path / "queue" / "jobs.sqlite") as db:
        db.execute("UPDATE jobs SET key = CAST(x'ff' AS TEXT)")
    with pytest.raises(Unavailable):
        queue.take(*EVERY_PRIORITY)
    queue.add(job("B"), Priority.FIRST_ANSWER)
    assert queue.take(*EVERY_PRIORITY) == (job("B"), 1)


def test_a_full_priority_refuses_only_new_jobs_of_its_own(queue):
    for n in range(queue_module.MAX_WAITING):
        queue.add(job(str(n)), Priority.BACKGROUND)
    with pytest.raises(Unavailable, match="too much work"):
        queue.add(job("One more"), Priority.BACKGROUND)
    queue.add(job("7"), Priority.BACKGROUND)
    queue.add(job("One more"), Priority.FIRST_ANSWER)
    assert sum(queue.waiting().values()) == queue_module.MAX_WAITING + 1


def test_a_replaced_artifact_is_not_kept_in_memory(home):
    table = Artifact("table.json", set[int], format_version=1)
    table.save({1}, operator_artifacts(home))
    yesterdays = weakref.ref(table.load(home))
    assert table.load(home) is yesterdays()
    table.save({2}, operator_artifacts(home))
    assert table.load(home) == {2}
    assert yesterdays() is None


def test_artifacts_are_versioned_and_swapped_whole(home):
    table = Artifact("table.json", list[int], format_version=1)
    assert table.find(home) is None
    path = table.save([1], operator_artifacts(home))
    assert table.load(home) == [1]

    def fail_half_way():
        with replacing(path) as scratch:
            scratch.write_text("{")
            raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        fail_half_way()
    assert table.load(home) == [1]
    table.save([2], operator_artifacts(home))
    assert table.load(home) == [2]
    with pytest.raises(Unavailable, match="format version 1"):
        Artifact("table.json", list[int], format_version=2).load(home)
