"""A flood of distinct cold titles, at Wikimedia's rate, while a reader asks for a stored score."""

import itertools
import re
import statistics
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import requests

from bench.measure import Figure, median_seconds
from rig.proxy import FaultyProxy
from rig.scorer import ProcfileScorer
from rig.wiki import LocalWiki
from wikicaveat.settings import IDENTIFIED_RATE
from wikicaveat.store.queue import MAX_WAITING

_SECONDS = 90
_FLOODERS = 8


def run() -> Iterator[Figure]:
    with (
        LocalWiki() as wiki,
        FaultyProxy(wiki) as proxy,
        ProcfileScorer(proxy, f"--rate={IDENTIFIED_RATE}") as scorer,
        ThreadPoolExecutor(_FLOODERS) as threads,
    ):
        wiki.edit("Known", "Text.")
        url, http = f"{scorer.url}/api/v1/controversy?title=", requests.Session()
        while http.get(url + "Known").json().get("updating", True):
            time.sleep(0.1)
        floods = [threads.submit(_flood, f"{url}Cold {n} ") for n in range(_FLOODERS)]
        read_s, longest_queue = [], 0.0
        while not all(flood.done() for flood in floods):
            read_s.append(median_seconds(lambda: http.get(url + "Known").raise_for_status(), 1))
            queued = re.search(r'"first_answer"} (\S+)', http.get(f"{scorer.url}/metrics").text)
            assert queued
            longest_queue = max(longest_queue, float(queued[1]))
            time.sleep(0.05)
    statuses: Counter[int] = sum((flood.result() for flood in floods), Counter())
    sent = [seen.at for seen in proxy.seen]
    busiest = max(bisect_left(sent, at + 60) - n for n, at in enumerate(sent))
    yield Figure("Cold titles", statuses.total(), f"({statuses[503]:,} refused as busy)")
    yield Figure("Longest queue", longest_queue, "jobs", at_most=MAX_WAITING)
    yield Figure("Upstream requests in the busiest minute", busiest, "", at_most=IDENTIFIED_RATE)
    yield Figure("A stored score, median", 1000 * statistics.median(read_s), "ms")
    yield Figure("A stored score, slowest", 1000 * max(read_s), "ms")


def _flood(url: str) -> Counter[int]:
    http, end = requests.Session(), time.monotonic() + _SECONDS
    numbers = itertools.takewhile(lambda _: time.monotonic() < end, itertools.count())
    return Counter(http.get(f"{url}{n}").status_code for n in numbers)
