"""Selections that need Wikimedia's extensions, on answers in the form that those give."""

import json
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from wikicaveat.wiki.selection import batches_of, most_viewed_titles, project_titles


def answering(*queries):
    return SimpleNamespace(query=lambda **_: iter(queries))


def test_the_most_viewed_pages_of_a_recorded_answer(shared):
    recorded = json.loads(shared("data/wiki/api/mostviewed.json").read_text())["query"]
    titles = list(most_viewed_titles(answering(recorded)))
    assert titles[:2] == ["Main Page", "Ronnie Spector"]
    assert "Special:Search" not in titles


def test_only_articles_are_taken_from_each_part():
    pages = [{"ns": 0, "title": "Ice"}, {"ns": 14, "title": "Category:Ice"}]
    assert list(most_viewed_titles(answering({"mostviewed": pages}))) == ["Ice"]
    parts = {"projects": {"Glaciers": pages}}, {"projects": []}
    assert list(project_titles(answering(*parts), "Glaciers")) == ["Ice"]


@pytest.mark.parametrize(("name", "requests"), [("Page", 3), ("Ж" * 40, 5)])
def test_each_batch_of_titles_fits_an_address(name, requests):
    titles = [f"{name} {n}" for n in range(101)]
    batches = list(batches_of(titles))
    assert ([title for batch in batches for title in batch], len(batches)) == (titles, requests)
    assert max(len(urlencode({"titles": "|".join(batch)})) for batch in batches) < 7000
