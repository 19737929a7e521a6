"""Source verdicts through `POST /api/v1/sources`, on real addresses that it has not seen."""

import json
import lzma
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Figure
from rig.shared import SHARED
from wikicaveat.runtime import Runtime
from wikicaveat.settings import DEFAULT_WIKI, Settings
from wikicaveat.sources.lists.catalogue import lists_for
from wikicaveat.sources.lists.formats.blocklists import parse_spam_list
from wikicaveat.sources.lists.update import store
from wikicaveat.web.app import create_app
from wikicaveat.wiki.references import find_links

PAGE = 700
_LOAD = """
import sys, time
from pathlib import Path
from wikicaveat.sources.judge import load_judge
start = time.perf_counter()
load_judge(Path(sys.argv[1]), "en.wikipedia.org")
print(time.perf_counter() - start)
"""


def run() -> Iterator[Figure]:
    addresses = _addresses()
    spam = (SHARED / "data/sources/more/meta-spam-blacklist-2013.txt").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        yield from _figures(home, addresses, "shipped lists", 15)
        entry = next(e for e in lists_for(home, DEFAULT_WIKI).deciding if e.id.startswith("global"))
        store(home, entry, parse_spam_list(spam, ""), "")
        yield from _figures(home, addresses, "with 12,145 blacklist patterns", 20)


def _figures(home: Path, addresses: list[str], label: str, budget_ms: int) -> Iterator[Figure]:
    api = create_app(Runtime(Settings(home=home, offline=True))).test_client()
    unseen = iter(addresses)

    def post_ms(count: int) -> float:
        body = json.dumps({"urls": [next(unseen) for _ in range(count)], "title": "Example"})
        start = time.perf_counter()
        response = api.post("/api/v1/sources", data=body, buffered=True)
        elapsed = time.perf_counter() - start
        assert len(response.get_json()["results"]) == count
        return elapsed * 1000

    post_ms(PAGE)
    page_ms = statistics.median(post_ms(PAGE) for _ in range(7))
    yield Figure(f"{PAGE} addresses, {label}", page_ms, "ms", at_most=budget_ms)
    yield Figure(f"{10 * PAGE:,} addresses, {label}", post_ms(10 * PAGE), "ms", 10 * budget_ms)
    loads = [float(subprocess.check_output([sys.executable, "-c", _LOAD, home])) for _ in range(3)]
    yield Figure(f"Loading, {label}", statistics.median(loads), "s", at_most=0.2)


def _addresses() -> list[str]:
    found: set[str] = set()
    for name in ("enwiki-2022", "jawiki-2022", "122-languages"):
        with lzma.open(SHARED / f"data/wiki/wikitext/{name}.jsonl.xz", "rt", encoding="utf-8") as f:
            found.update(link.url for line in f for link in find_links(json.loads(line)["text"]))
    return random.Random(0).sample(sorted(found), len(found))
