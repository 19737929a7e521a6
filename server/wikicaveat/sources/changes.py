"""Which sources an edit added and removed, told from the page's addresses before and after."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from wikicaveat.errors import BadInput
from wikicaveat.sources.address import DOI_RESOLVER, parse_address
from wikicaveat.sources.verdict import Cited


class Identity(Struct, frozen=True):
    key: str  # Equal for a source and its archived copy.
    host: str | None
    archived: bool
    service: str | None = None  # Who resolves an address that names no publisher.


_Citation = list[tuple[Cited, Identity]]
# Each address of a citation is paired with each other one, so only its first few take part.
_PAIRED = 8


class Change(Struct):
    """One source that came or went: the addresses of one publisher in one citation."""

    addresses: list[Cited]
    keys: set[str]
    place: str | None  # The key of the last address before it that the edit kept.


def identify(url: str) -> Identity:
    try:
        address = parse_address(url)
    except BadInput:
        return Identity(url, None, archived=False)
    service = None if address.host else DOI_RESOLVER if address.doi else address.suffixes[0]
    return Identity(address.key, address.host, address.archive is not None, service)


def keys_of(urls: Iterable[str]) -> set[str]:
    return {identify(url).key for url in set(urls)}


def added_and_removed(
    before: Sequence[Cited], after: Sequence[Cited]
) -> tuple[list[Change], list[Change]]:
    """Moving, rewriting, archiving or repeating a source that the page cites changes nothing."""
    identities = {url: identify(url) for url in {cited.url for cited in (*before, *after)}}
    old, new = _citations(before, identities), _citations(after, identities)
    return _only_in(new, old), _only_in(old, new)


def _citations(version: Sequence[Cited], identities: dict[str, Identity]) -> list[_Citation]:
    citations: dict[object, _Citation] = {}
    for cited in version:
        citation = object() if cited.citation is None else cited.citation
        citations.setdefault(citation, []).append((cited, identities[cited.url]))
    return list(citations.values())


def _uses(version: list[_Citation]) -> Counter[str]:
    return Counter(identity.key for members in version for _, identity in members)


def _vacancies(other: list[_Citation], lost: Counter[str]) -> set[tuple[str, str]]:
    """The keys beside which a DOI or a short code was lost, each with the lost one's service."""
    return {
        (identity.key, gone.service)
        for members in other
        for _, gone in members[:_PAIRED]
        if gone.service and gone.key in lost
        for _, identity in members[:_PAIRED]
    }


def _only_in(version: list[_Citation], other: list[_Citation]) -> list[Change]:
    shared = _uses(other)
    vacancies = _vacancies(other, shared - _uses(version))
    changes: list[Change] = []
    by_key: dict[str, Change] = {}
    place = None
    for members in version:
        kept = [identity for _, identity in members if identity.key in shared]
        if len(kept) == len(members):
            place = kept[-1].key
            continue
        kept_hosts = {identity.host for identity in kept}
        # A DOI or an archive's short code names no publisher, and belongs to the one beside it.
        first_host = next((identity.host for _, identity in members if identity.host), None)
        by_host: dict[str | None, Change] = {}
        for cited, identity in members:
            is_copy = identity.host is None or (identity.archived and identity.host in kept_hosts)
            exchanged = any((one.key, identity.service) in vacancies for one in kept[:_PAIRED])
            if identity.key in shared or (kept and is_copy and not exchanged):
                continue
            host = identity.host or first_host
            change = by_key.get(identity.key) or by_host.get(host)
            if change is None:
                changes.append(change := Change([], set(), place))
            by_key[identity.key] = by_host[host] = change
            change.addresses.append(cited)
            change.keys.add(identity.key)
        if kept:
            place = kept[-1].key
    return changes
