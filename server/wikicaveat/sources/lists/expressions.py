"""A spam list's regular expressions, run all at once and in linear time by RE2."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from wikicaveat.errors import TooLarge
from wikicaveat.sources.address import Address

# RE2 fills what memory it is given with cached states, and never returns it.
_LEAST_BYTES, _BYTES_PER_CHARACTER, _MOST_BYTES = 2**20, 80, 32 * 2**20
# Spam lists name hosts and the start of a path. Reading further only costs time.
_LONGEST_TEXT = 500
# Instructions beyond a few for each character, which only large counted repeats need.
_SPARE_INSTRUCTIONS = 200


class Expressions:
    def __init__(self, expressions: Sequence[str]) -> None:
        self._expressions = sorted(expressions)
        # As one sorted alternation they share their prefixes, which is ten times quicker than a
        # set that tells them apart. Few addresses match at all.
        self._any = _compiled(["|".join(f"(?:{e})" for e in self._expressions)])

    def first_match(self, address: Address) -> str | None:
        text = f"//{address.hostname}{address.path}{address.query}"[:_LONGEST_TEXT].encode()
        if not self._any.Match(text):
            return None
        first: int = min(self.each.Match(text))
        return self._expressions[first]

    @cached_property
    def each(self) -> Any:
        return _compiled(self._expressions)


def is_usable(expression: str, never_matches: Sequence[str]) -> bool:
    """RE2 refuses what needs backtracking, such as back-references and look-arounds."""
    import re2

    options = _options(2**18)
    try:
        # Alone first, so that `a)|(b` cannot break out of its group.
        alone = re2.compile(expression.encode(), options)
        compiled = re2.compile(_as_mediawiki_runs(expression), options)
    except re2.error:
        return False
    if alone.programsize > 3 * len(expression) + _SPARE_INSTRUCTIONS:
        return False
    return not any(compiled.match(text.encode()) for text in never_matches)


def _compiled(expressions: Sequence[str]) -> Any:
    import re2

    usually_enough = _LEAST_BYTES + _BYTES_PER_CHARACTER * sum(map(len, expressions))
    for memory_bytes in sorted({min(usually_enough, _MOST_BYTES), _MOST_BYTES}):
        with suppress(re2.error):
            together = re2.Set.MatchSet(_options(memory_bytes))
            for expression in expressions:
                together.Add(_as_mediawiki_runs(expression))
            together.Compile()
            return together
    raise TooLarge("list-too-large", "The list's expressions are too large to run.")


def _as_mediawiki_runs(expression: str) -> bytes:
    """The SpamBlacklist extension lets a match begin anywhere in the host."""
    return f"//[a-z0-9_.-]*(?:{expression})".encode()


def _options(memory_bytes: int) -> Any:
    import re2

    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = memory_bytes
    return options
