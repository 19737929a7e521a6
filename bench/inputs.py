"""Real inputs that several benchmarks share."""

from rig.shared import SHARED


def article_texts() -> dict[str, str]:
    """The wikitext of "United Kingdom", and ten times that with other hosts, by size."""
    article = (SHARED / "data/wiki/wikitext/en-United_Kingdom.wikitext").read_text("utf-8")
    tenfold = "\n\n".join(article.replace("://", f"://s{copy}.") for copy in range(10))
    return {"616 references": article, "6,160 references": tenfold}
