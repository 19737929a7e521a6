"""The demo's real articles, from import through the scorer to the page."""

import pytest
from playwright.sync_api import expect

from rig import articles


@pytest.fixture(scope="module", autouse=True)
def _showcase(shared, wiki):
    shared("data/wiki")
    shared("data/controversy")
    articles.add_stand_ins(wiki)
    list(articles.import_showcase(wiki))


def header(visitor, title):
    line = visitor.open(title).locator(".wikicaveat-header")
    expect(line).to_have_attribute("data-state", "ready")
    return line


def test_anarchism_shows_a_warning_and_its_reasons(visitor):
    header(visitor, articles.DISPUTED).get_by_text("controversial topic").click()

    card = visitor.page.locator(".wikicaveat-popover")
    expect(card.get_by_role("listitem").filter(has_text="revert").first).to_be_visible()
    # The fuller answer redraws the reasons, which could take a link from under the click.
    expect(card).not_to_contain_text("on its way", timeout=90_000)
    with visitor.page.context.expect_page() as opened:
        card.locator("a[href*='Special:Diff/']").first.click()
    expect(opened.value.locator("td.diff-addedline, td.diff-deletedline").first).to_be_visible()
    assert visitor.errors == []


def test_quiet_article_shows_none(visitor):
    expect(header(visitor, articles.QUIET)).to_have_text("")
    expect(visitor.page.locator(".wikicaveat-mark")).to_have_count(0)

    visitor.page.locator("#t-wikicaveat-report a").dispatch_event("click")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("No sign of a controversial topic")


def test_unreliable_references_of_a_real_article_are_marked(visitor):
    expect(header(visitor, articles.BADLY_SOURCED)).to_contain_text("deprecated")

    def marks(host):
        cites_host = visitor.page.locator(f"a.external[href*='{host}']")
        return visitor.page.locator("ol.references > li", has=cites_host).locator(
            ".wikicaveat-mark"
        )

    expect(marks("dailymail.co.uk").first).to_have_attribute("data-look", "deprecated")
    expect(marks("breitbart.com").first).to_be_visible()
    assert visitor.page.locator("ol.references a.external[href*='census.gov']").count() > 0
    expect(marks("census.gov")).to_have_count(0)
