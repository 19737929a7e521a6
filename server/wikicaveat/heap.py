"""Keeps a long-lived process as small as what it holds.

glibc gives each thread a heap of its own, and keeps what is freed there. One large request would
then enlarge a process for good, and once for each thread.
"""

import ctypes
import platform

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_heap_between_threads() -> None:
    """Holds for the threads and child processes that start later."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
