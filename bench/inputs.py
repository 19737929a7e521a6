"""Real inputs that several benchmarks share."""

from rig.shared import SHARED
from wikicaveat.wiki.records import Revision

CLAIM = "\n\nClaim.<ref>https://www.dailymail.co.uk/news/{}.html</ref>"


def article_texts() -> dict[str, str]:
    """The wikitext of "United Kingdom", and ten times that with other hosts, by size."""
    article = (SHARED / "data/wiki/wikitext/en-United_Kingdom.wikitext").read_text("utf-8")
    tenfold = "\n\n".join(article.replace("://", f"://s{copy}.") for copy in range(10))
    return {"616 references": article, "6,160 references": tenfold}


def growing_history(text: str, count: int) -> list[Revision]:
    """Each edit adds a deprecated source, which calls for the longest check of the history."""
    return [
        Revision(timestamp=1_600_000_000 + n, text=text + "".join(map(CLAIM.format, range(n))))
        for n in range(count)
    ]
