"""Each surface once in Firefox, through the extension."""

import pytest

from rig.extension import download_extension
from rig.firefox import firefox

ARTICLE = "Firefox article"
CLEAN = "A claim.<ref>https://www.reuters.com/world/a</ref>\n"
ADDED = "Another [https://www.dailymail.co.uk/b claim].<ref>https://www.dailymail.co.uk/c</ref>\n"
BADGE = """chrome.tabs.query({active: true, currentWindow: true})
    .then(([tab]) => chrome.action.getBadgeText({tabId: tab.id}))"""
HIGHLIGHTED = "[...CSS.highlights].some(([name, all]) => name.includes('wikicaveat') && all.size)"


@pytest.fixture(scope="module")
def revision(wiki):
    wiki.edit(ARTICLE, CLEAN + "{{reflist}}", user="Ann")
    return wiki.edit(ARTICLE, CLEAN + ADDED + "{{reflist}}", user="Bob")


@pytest.fixture(scope="module")
def tab(wiki, scorer, revision):
    with firefox(wiki) as tab:
        # The page's policy forbids this address, so only the relay can reach it.
        tab.install(download_extension(f"http://127.0.0.1:{scorer.port}", "firefox"))
        assert tab.wait_for("!!document.querySelector('.connection[data-reachable=true]')")
        tab.options = tab.context
        tab.new_tab()
        yield tab


def text_of(tab, selector):
    return tab.wait_for(f"document.querySelector('{selector}')?.textContent")


def shows(tab, selector):
    return tab.wait_for(f"!!document.querySelector('{selector}')?.getClientRects().length")


def test_header_references_and_card(tab, wiki):
    tab.open(wiki.page_url(ARTICLE))
    assert "deprecated" in text_of(tab, ".wikicaveat-header[data-state=ready]")
    assert shows(tab, "ol.references .wikicaveat-mark[data-look=deprecated]")
    tab.evaluate("document.querySelector('ol.references .wikicaveat-mark').click()")
    assert "Daily Mail" in text_of(tab, ".wikicaveat-popover")


def test_badge(tab, wiki):
    tab.open(wiki.page_url(ARTICLE))
    text_of(tab, ".wikicaveat-header[data-state=ready]")
    # Only the extension's own pages can read its badge.
    article, tab.context = tab.context, tab.options
    try:
        assert tab.wait_for(BADGE) == "1"
    finally:
        tab.context = article


def test_textarea_and_codemirror(tab, wiki):
    tab.open(wiki.page_url(ARTICLE, action="edit"))
    assert "dailymail.co.uk" in text_of(tab, ".wikicaveat-overlay .wikicaveat-ink-error")
    assert "dailymail.co.uk" in text_of(tab, ".wikicaveat-panel .wikicaveat-rows")

    assert shows(tab, "#mw-editbutton-codemirror a")
    tab.evaluate("document.querySelector('#mw-editbutton-codemirror a').click()")
    assert "dailymail.co.uk" in text_of(tab, ".cm-editor .wikicaveat-ink-error")


@pytest.mark.parametrize("editor", ["edit", "editsource"])
def test_visual_and_2017_editors(tab, wiki, editor):
    tab.open(wiki.page_url(ARTICLE, veaction=editor))
    assert "dailymail.co.uk" in text_of(tab, ".wikicaveat-panel .wikicaveat-rows")
    assert tab.wait_for(HIGHLIGHTED)


def test_diff(tab, wiki, revision):
    tab.open(wiki.page_url(ARTICLE, diff=revision))
    assert "dailymail.co.uk" in text_of(tab, ".wikicaveat-diff:has(.wikicaveat-diff-count)")


@pytest.mark.parametrize(
    "title",
    ["Special:RecentChanges", f"Special:PageHistory/{ARTICLE}", "Special:Contributions/Bob"],
)
def test_change_lists(tab, wiki, revision, title):
    tab.open(wiki.page_url(title))
    row = f'[data-mw-revid="{revision}"] .wikicaveat-row:has(.wikicaveat-mark)'
    assert "dailymail.co.uk" in text_of(tab, row)


def test_watchlist(tab, wiki, revision):
    watcher = "Firefox watcher"
    wiki.watch(watcher, ARTICLE)
    tab.log_in(wiki, watcher)
    tab.open(wiki.page_url("Special:Watchlist"))
    row = f'[data-mw-revid="{revision}"] .wikicaveat-row:has(.wikicaveat-mark)'
    assert "dailymail.co.uk" in text_of(tab, row)
