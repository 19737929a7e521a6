"""Runs a `wikicaveat` command as a user would, and measures it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Waits for the command and prints its peak. Forked from a benchmark, it would inherit that one's.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    largest_process_mib: float


def offline_environment(home: Path) -> dict[str, str]:
    return {"WIKICAVEAT_HOME": str(home), "WIKICAVEAT_OFFLINE": "1"}


def cost_of(variables: Mapping[str, str], *arguments: str | Path) -> Cost:
    """`variables` are `offline_environment`, or `local_environment` of the rig."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, "-m", "wikicaveat", *arguments],
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Cost(*map(float, done.stdout.split()))
