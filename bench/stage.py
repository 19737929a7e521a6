"""What the benchmarks of the gadget run on."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import BrowserContext, sync_playwright

from rig.browser import chromium
from rig.scorer import LocalScorer
from rig.wiki import LocalWiki


@contextmanager
def stage() -> Iterator[tuple[LocalWiki, LocalScorer, BrowserContext]]:
    """An empty wiki without the gadget, its scorer, and Chromium."""
    with (
        LocalWiki() as wiki,
        LocalScorer(wiki) as scorer,
        sync_playwright() as playwright,
        chromium(playwright, wiki) as browser,
    ):
        yield wiki, scorer, browser
