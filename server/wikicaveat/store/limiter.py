"""One allowance of upstream requests, shared by every process with the same home."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from wikicaveat.errors import Unavailable

_WINDOW_S = 60.0
# The Robot policy allows under five requests a second; an operator's higher rate overrides it.
_POLITE_GAP_S = 0.21
# Background work leaves the rest of each minute's allowance to waiting readers.
_BACKGROUND_SHARE = 0.75
_YIELD_S = 0.02
# Someone is watching an urgent request, and is better told than kept waiting.
_PATIENCE_S = 90.0


class _Ledger(msgspec.Struct):
    # When each request ended: the wiki may have counted it at any moment until then.
    sent: list[float] = []
    last_started: float = 0.0
    paused_at: float = 0.0
    paused_until: float = 0.0


class Limiter:
    """Lets one request run at a time, within a rate, urgent ones first.

    File locks hold the turn, so that a killed process gives it up.
    """

    def __init__(self, directory: Path, per_minute: int) -> None:
        self._directory = directory
        self._per_minute = per_minute
        self._gap_s = min(_POLITE_GAP_S, _WINDOW_S / per_minute)
        self._ledger = _Ledger()

    @contextmanager
    def turn(self, *, urgent: bool) -> Iterator[None]:
        give_up_at = time.monotonic() + _PATIENCE_S
        with self._open("urgent.lock") as urgent_line, self._open("turn.lock") as turn:
            if urgent:
                fcntl.flock(urgent_line, fcntl.LOCK_SH)
            while True:
                is_next = _try_to_lock(turn) and (urgent or _is_free(urgent_line))
                delay_s = self._delay_s(urgent) if is_next else _YIELD_S
                if delay_s <= 0:
                    break
                fcntl.flock(turn, fcntl.LOCK_UN)
                if urgent and time.monotonic() + delay_s > give_up_at:
                    raise _impatience(delay_s)
                time.sleep(min(delay_s, 1.0))
            self._ledger.last_started = time.time()
            self._ledger.sent.append(self._ledger.last_started)
            self._save()
            try:
                yield
            finally:
                self._ledger.sent[-1] = time.time()
                self._save()

    def pause(self, seconds: float) -> None:
        """Stops all requests for a while. Call it during a turn."""
        self._ledger.paused_at = time.time()
        self._ledger.paused_until = self._ledger.paused_at + seconds
        self._save()

    def _delay_s(self, urgent: bool) -> float:
        # With no readable ledger, this process's own memory still keeps it within the rate.
        with suppress(OSError, msgspec.DecodeError):
            stored = (self._directory / "ledger").read_bytes()
            self._ledger = msgspec.msgpack.decode(stored, type=_Ledger)
        now = time.time()
        sent = self._ledger.sent = [t for t in self._ledger.sent if 0 <= now - t < _WINDOW_S]
        allowed = max(1, int(self._per_minute * (1 if urgent else _BACKGROUND_SHARE)))
        # What lies in the future was written before the clock was set back.
        ready = [self._ledger.paused_until if self._ledger.paused_at <= now else now]
        if sent:
            ready.append(min(self._ledger.last_started, now) + self._gap_s)
        if len(sent) >= allowed:
            ready.append(sent[-allowed] + _WINDOW_S)
        return max(ready) - now

    def _save(self) -> None:
        with suppress(OSError):
            (self._directory / "ledger").write_bytes(msgspec.msgpack.encode(self._ledger))

    def _open(self, name: str) -> BinaryIO:
        try:
            self._directory.mkdir(parents=True, exist_ok=True, mode=0o700)
            return (self._directory / name).open("ab")
        except OSError as error:
            message = f"The scorer cannot count its requests in its home: {error.strerror}."
            raise Unavailable("store-unavailable", message) from error


def _impatience(delay_s: float) -> Unavailable:
    if delay_s > _YIELD_S:
        message = f"The wiki allows no request for another {delay_s:.0f} seconds."
        return Unavailable("wiki-unavailable", message)
    return Unavailable("busy", "Another request to the wiki does not end. Is a command suspended?")


def _try_to_lock(lock: BinaryIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _is_free(lock: BinaryIO) -> bool:
    free = _try_to_lock(lock)
    fcntl.flock(lock, fcntl.LOCK_UN)
    return free
