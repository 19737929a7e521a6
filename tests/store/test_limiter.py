import threading
import time

import pytest

from wikicaveat.errors import Unavailable
from wikicaveat.store import limiter as limiter_module
from wikicaveat.store.limiter import Limiter


class Clock:
    now = 1000.0

    def time(self):
        return self.now

    monotonic = time

    def sleep(self, seconds):
        self.now += max(seconds, 0.001)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(limiter_module, "time", clock)
    return clock


def send(limiters, clock, count, *, urgent=True):
    times = []
    for n in range(count):
        with limiters[n % len(limiters)].turn(urgent=urgent):
            times.append(clock.now)
    return times


@pytest.mark.parametrize(
    ("rate", "urgent", "allowed"), [(10, True, 10), (200, True, 200), (200, False, 150)]
)
def test_processes_share_one_allowance(tmp_path, clock, rate, urgent, allowed):
    times = send(
        [Limiter(tmp_path, rate), Limiter(tmp_path, rate)], clock, allowed * 2 + 1, urgent=urgent
    )
    assert min(later - first for first, later in zip(times, times[allowed:], strict=False)) >= 60
    assert min(later - first for first, later in zip(times, times[5:], strict=False)) > 1
    assert times[allowed - 1] - times[0] < 60


def test_a_request_that_reaches_the_wiki_late_counts_from_then(tmp_path, clock):
    limiter = Limiter(tmp_path, 10)
    with limiter.turn(urgent=True):
        clock.sleep(3)
        arrived = clock.now
    times = send([limiter], clock, 10)
    assert times[0] == arrived
    assert times[9] - arrived >= 60


def test_a_pause_holds_every_process(tmp_path, clock):
    first = Limiter(tmp_path, 200)
    with first.turn(urgent=True):
        first.pause(30)
    assert send([Limiter(tmp_path, 200)], clock, 1)[0] >= 1030


def test_a_long_pause_is_told_to_readers_and_waited_out_by_bulk_work(tmp_path, clock):
    limiter = Limiter(tmp_path, 200)
    with limiter.turn(urgent=True):
        limiter.pause(1800)
    with pytest.raises(Unavailable, match="another 1800 seconds"):
        send([limiter], clock, 1)
    assert send([limiter], clock, 1, urgent=False)[0] >= 2800


def test_a_clock_set_back_does_not_prolong_a_pause(tmp_path, clock):
    limiter = Limiter(tmp_path, 200)
    with limiter.turn(urgent=True):
        limiter.pause(1)
    clock.now = 5.0
    assert send([limiter], clock, 1) == [5.0]


def test_a_holder_that_never_ends_is_reported(tmp_path, clock):
    limiter = Limiter(tmp_path, 200)
    with limiter.turn(urgent=False), pytest.raises(Unavailable, match="suspended"):
        send([limiter], clock, 1)


def test_one_request_at_a_time_and_readers_first(tmp_path):
    limiter, order = Limiter(tmp_path, 1_000_000), []

    def request(name):
        with limiter.turn(urgent=name == "reader"):
            order.append(name)

    threads = [threading.Thread(target=request, args=(name,)) for name in ("bulk", "reader")]
    with limiter.turn(urgent=False), (tmp_path / "urgent.lock").open("ab") as line:
        for thread in threads:
            thread.start()
        while limiter_module._is_free(line):
            time.sleep(0.01)
        assert order == []
    for thread in threads:
        thread.join()
    assert order == ["reader", "bulk"]
