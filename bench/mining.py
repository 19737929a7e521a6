"""`wikicaveat mine` against mwxml with mwrefs, in CPU time on uncompressed XML."""

import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.command import cost_of, offline_environment
from bench.measure import Figure
from rig.shared import SHARED

HISTORIES = SHARED / "data/wiki/histories"
_TARGETS = {"enwiki-Anarchism": 3, "mwlwiki-rebuilt": 2}
_PEER = """
import sys, mwxml
from mwrefs.extract import extract
for page in mwxml.Dump.from_file(open(sys.argv[1], "rb")):
    for revision in page:
        list(extract(revision.text or ""))
"""


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "dump.xml")
        for name, target in _TARGETS.items():
            started = time.process_time()
            with lzma.open(HISTORIES / f"{name}.xml.xz") as packed, dump.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            unpacking = time.process_time() - started
            ours, peak = _mine(dump)
            theirs = _peer(dump)
            yield Figure(f"mine, {name}: XML read", dump.stat().st_size / 1e6 / ours, "MB/CPU s")
            yield Figure(
                f"mine, {name}: against mwxml + mwrefs", theirs / ours, "x", at_least=target
            )
            yield Figure(f"mine, {name}: peak memory", peak, "MiB", at_most=500)
            hours = (unpacking + ours) * 1e12 / dump.stat().st_size / 3600
            yield Figure(f"mine, a terabyte of XML like {name}, from xz", hours, "CPU h")
        small, large = (_mine(_repeated(dump, times)) for times in (1, 10))
        yield Figure("mine, ten times the pages: CPU time", large[0] / small[0], "x", at_most=10)
        yield Figure("mine, ten times the pages: peak memory", large[1], "MiB", at_most=500)


def _repeated(dump: Path, times: int) -> Path:
    """The Kashmiri Wikipedia, with its pages again under other ids."""
    xml = lzma.decompress((HISTORIES / "kswiki-rebuilt.xml.xz").read_bytes())
    start, end = xml.index(b"<page>"), xml.rindex(b"</mediawiki>")
    with dump.open("wb") as file:
        file.write(xml[:start])
        for copy in range(times):
            file.write(re.sub(rb"</ns>\s*<id>\d+", rb"\g<0>%d" % copy, xml[start:end]))
        file.write(xml[end:])
    return dump


def _mine(dump: Path) -> tuple[float, float]:
    """CPU seconds and peak mebibytes."""
    started = _cpu_of_children()
    with tempfile.TemporaryDirectory() as home:
        cost = cost_of(offline_environment(Path(home)), "mine", "--dump", dump)
    return _cpu_of_children() - started, cost.largest_process_mib


def _peer(dump: Path) -> float:
    started = _cpu_of_children()
    subprocess.run([sys.executable, "-c", _PEER, dump], check=True)
    return _cpu_of_children() - started


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
