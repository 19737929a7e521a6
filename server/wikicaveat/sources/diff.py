"""What an edit did to a page's sources. The browser, the API and the command line all end here."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wikicaveat.sources.changes import Change, added_and_removed, keys_of
from wikicaveat.sources.consensus import Consensus, consensus_on
from wikicaveat.sources.judge import MAX_ADDRESSES, load_judge
from wikicaveat.sources.restoration import (
    HISTORY,
    RevisionFacts,
    is_revert,
    likely_origins,
    may_be_older_version,
)
from wikicaveat.sources.verdict import Cited, Verdict

# More is read before naming an editor as the one who brought a doubtful source.
_READ_FOR_DOUBTFUL, _READ_FOR_OTHERS = 12, 3


class Edit(Struct, kw_only=True):
    before: Annotated[list[Cited], Meta(max_length=MAX_ADDRESSES)]
    after: Annotated[list[Cited], Meta(max_length=MAX_ADDRESSES)]
    title: str | None = None
    revision: RevisionFacts | None = None
    # Newest first, from the revision that `before` is taken from.
    history: Annotated[list[RevisionFacts], Meta(max_length=HISTORY)] = []
    # The addresses in the revisions that an earlier answer asked to have read.
    earlier: Annotated[list[str], Meta(max_length=MAX_ADDRESSES)] | None = None


class Source(Verdict, kw_only=True):
    """The verdict on a source's most telling address."""

    urls: list[str]
    in_citation: bool
    consensus: Consensus | None
    maybe_restored: bool = False  # Added, unless it is from before the history that was read.
    replaces: str | None = None  # The host of the reliable source that stood in its place.


class Diff(Struct, omit_defaults=True):
    added: list[Source]
    restored: list[Source]
    removed: list[Source]
    # Revisions to read for `Edit.earlier`. Until then, some of `added` may be only restored.
    read: list[int] = []


def explain_edit(edit: Edit, home: Path, wiki: str, lists: list[str] | None = None) -> Diff:
    judge = load_judge(home, wiki)

    def judged(changes: list[Change], version: list[Cited]) -> list[Source]:
        changed = {cited for change in changes for cited in change.addresses}
        # An address that was kept may excuse a new one in its citation.
        citations = {cited.citation for cited in changed} - {None}
        asked = [cited for cited in version if cited in changed or cited.citation in citations]
        verdicts = dict(zip(asked, judge.verdicts(asked, edit.title, lists), strict=True))
        return [_source(change, verdicts, wiki) for change in changes]

    came, went = added_and_removed(edit.before, edit.after)
    removed = judged(went, edit.before)
    reliable_by_place = {
        change.place: source
        for change, source in zip(went, removed, strict=True)
        if source.status == "reliable"
    }
    reverts = edit.revision is not None and is_revert(edit.revision, edit.history)
    seen_earlier = keys_of(edit.earlier or ())
    diff = Diff([], [], removed)
    for change, source in zip(came, judged(came, edit.after), strict=True):
        is_worse = source.flagged or source.status == "depends"
        if is_worse and (replaced := reliable_by_place.pop(change.place, None)):
            source.replaces = replaced.host or replaced.url
        is_restored = reverts or change.keys & seen_earlier
        (diff.restored if is_restored else diff.added).append(source)
    for source in diff.added:
        source.maybe_restored = may_be_older_version(len(diff.added), len(removed), edit.history)
    if diff.added and edit.revision and edit.earlier is None:
        doubtful = any(source.flagged or source.cautions for source in diff.added)
        count = _READ_FOR_DOUBTFUL if doubtful else _READ_FOR_OTHERS
        diff.read = likely_origins(edit.revision, edit.history, count)
    return diff


def _source(change: Change, verdicts: dict[Cited, Verdict], wiki: str) -> Source:
    verdict = max((verdicts[cited] for cited in change.addresses), key=_telling)
    return Source(
        **asdict(verdict),
        urls=list(dict.fromkeys(verdicts[cited].url for cited in change.addresses)),
        in_citation=any(cited.citation is not None for cited in change.addresses),
        consensus=consensus_on(verdict, wiki),
    )


def _telling(verdict: Verdict) -> tuple[bool, ...]:
    return verdict.flagged, not verdict.exemption, bool(verdict.basis), bool(verdict.host)
