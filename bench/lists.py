"""`lists update`, `lists add` and `check --diff` against a local wiki, small and ten times large.

The small lists are real. A large one holds ten copies, each about other hosts.
"""

import csv
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.command import cost_of
from bench.measure import Figure
from rig.proxy import FaultyProxy
from rig.scorer import local_environment
from rig.shared import SHARED
from rig.wiki import LocalWiki
from wikicaveat.settings import DEFAULT_WIKI
from wikicaveat.wiki.records import Revision
from wikicaveat.wiki.sites import META

_SOURCES = SHARED / "data/sources"
_PERENNIAL = "Wikipedia:Reliable sources/Perennial sources"
_PAGES = {
    "Wikipedia:New pages patrol source guide": "wikiprojects/nppsg-2022-08.txt",
    "Wikipedia:WikiProject Video games/Sources": "wikiprojects/video-games-2022-05.txt",
    "Spam blacklist": "more/meta-spam-blacklist-2013.txt",
}
_ENDING = re.compile(r"(?=\\?\.(?:com|org|net|info|biz|[a-z]{2})\b)")


def run() -> Iterator[Figure]:
    with LocalWiki() as wiki, FaultyProxy(wiki) as proxy, tempfile.TemporaryDirectory() as name:
        for copies in (1, 10):
            home = Path(name, str(copies))
            yield from _update(proxy, home, copies)
            yield from _add(proxy, home, copies)
            yield from _diff(proxy, Path(name, "shipped"), copies)


def import_lists(wiki: LocalWiki, copies: int = 1) -> None:
    """English Wikipedia's three lists, and the global blacklist for a wiki that is Meta too."""
    for page in sorted((_SOURCES / "perennial/2025-11").glob("*.txt")):
        _save(wiki, f"{_PERENNIAL}/{page.stem}", _copied(page.read_text("utf-8"), copies))
    for title, name in _PAGES.items():
        _save(wiki, title, _copied((_SOURCES / name).read_text("utf-8"), copies))


def _update(proxy: FaultyProxy, home: Path, copies: int) -> Iterator[Figure]:
    import_lists(proxy.upstream, copies)
    label = f"`lists update`, {501 * copies:,} perennial rows, {12_145 * copies:,} spam patterns"
    yield from _command(proxy, home, f"{label} and two guides", "lists", "update")


def _add(proxy: FaultyProxy, home: Path, copies: int) -> Iterator[Figure]:
    with (_SOURCES / "usage/enwiki-domain-counts.csv").open(encoding="utf-8") as counts:
        hosts = [row["domain"] for row in csv.DictReader(counts)][:2000]
    rows = _copied("\n".join(f"{host},depends" for host in hosts), copies)
    path = home / "list.csv"
    path.write_text(f"domain,status\n{rows}\n", "utf-8")
    label = f"`lists add`, {copies * len(hosts):,} rows"
    yield from _command(proxy, home, label, "lists", "add", "Ours", f"--csv={path}")


def _diff(proxy: FaultyProxy, home: Path, copies: int) -> Iterator[Figure]:
    """A new flagged source is the slowest case, since earlier versions are searched for it."""
    article = (SHARED / "data/wiki/wikitext/en-United_States.wikitext").read_text("utf-8")
    text = _copied(article[:200_000], copies)
    versions = [text[: len(text) - 100 * cut] for cut in range(12, -1, -1)]
    versions.append(f"<ref>https://www.dailymail.co.uk/a</ref>{text}")
    *_, start, end = _save(proxy.upstream, f"Article {copies}", *versions)
    label = f"`check --diff`, {len(text.encode()) // 1000:,} kB"
    yield from _command(proxy, home, label, "check", "--diff", str(start), str(end))


def _copied(text: str, copies: int) -> str:
    return "\n".join(_ENDING.sub(f"x{n}", text) if n else text for n in range(copies))


def _save(wiki: LocalWiki, title: str, *texts: str) -> list[int]:
    """A day ago, so that an update takes them as settled."""
    saved = int(time.time()) - 86_400
    return wiki.import_history(title, (Revision(timestamp=saved, user="A", text=t) for t in texts))


def _command(proxy: FaultyProxy, home: Path, label: str, *arguments: str) -> Iterator[Figure]:
    environment = local_environment(proxy, home) | {"WIKICAVEAT_WIKI": DEFAULT_WIKI}
    environment["WIKICAVEAT_WIKIS"] += f" {META.host}={proxy.api_url}"
    proxy.seen.clear()
    cost = cost_of(environment, *arguments)
    yield Figure(label, cost.seconds, "s")
    yield Figure("Its peak memory", cost.largest_process_mib, "MiB")
    if proxy.seen:
        yield Figure("Its requests to the wiki", len(proxy.seen), "")
