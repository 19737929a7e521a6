"""The indexed lists that a process keeps in memory."""

import threading
from collections.abc import Callable
from functools import partial
from operator import is_
from pathlib import Path
from typing import Generic, TypeVar

from wikicaveat.sources.lists.catalogue import Description
from wikicaveat.sources.lists.rules import ListRules
from wikicaveat.sources.lists.scopes import SCOPES
from wikicaveat.sources.lists.table import table_artifact

T = TypeVar("T")

# Each of over 300 Wikipedias has block lists of its own, of any size. An entry takes 300 bytes.
# This many are kept, besides those of the wiki in hand.
ENTRIES_KEPT = 30_000
_LEAST_ENTRIES = 200


class Latest(Generic[T]):
    """Builds anew only when one of the files' contents has been read anew."""

    def __init__(self, build: Callable[..., T]) -> None:
        self._build = build
        self._known: tuple[tuple[object, ...], T] | None = None

    def of(self, *files: object) -> T:
        known = self._known
        if known is None or not all(map(is_, known[0], files)):
            known = self._known = files, self._build(*files)
        return known[1]


class _Loaded:
    def __init__(self, entry: Description) -> None:
        self.table = table_artifact(entry.id)
        self.rules = Latest(partial(ListRules, entry))
        self.entries = _LEAST_ENTRIES


# The one used longest ago comes first.
_loaded: dict[Description, _Loaded] = {}
_lock = threading.Lock()


def load_rules(home: Path, entries: list[Description]) -> dict[Description, ListRules]:
    """The rules of each of one wiki's lists that has a table."""
    scopes, found = SCOPES.load(home), {}
    for entry, loaded in _take_up(entries).items():
        if table := loaded.table.find(home):
            found[entry] = loaded.rules.of(table, scopes)
            if entry.authority == "blocklist":
                loaded.entries = max(table.content.size, _LEAST_ENTRIES)
    return found


def _take_up(entries: list[Description]) -> dict[Description, _Loaded]:
    with _lock:
        in_hand = {e: _loaded.pop(e) if e in _loaded else _Loaded(e) for e in entries}
        while sum(other.entries for other in _loaded.values()) > ENTRIES_KEPT:
            del _loaded[next(iter(_loaded))]
        _loaded.update(in_hand)
    return in_hand
