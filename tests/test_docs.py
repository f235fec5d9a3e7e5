"""The README and the manual: their examples run, and their links resolve."""

import doctest
import re
from pathlib import Path

import pytest

from omba import Record

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>>" in text], ids=lambda page: page.name)
def test_the_examples_run(page):
    if page.name == "research.md":
        pytest.importorskip("pyspiel")
        pytest.importorskip("pettingzoo")
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    prose = re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL)
    for picture in re.findall(r'<img src="([^"]+)"', prose):
        assert (page.parent / picture).exists(), picture
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page():
    listed = re.findall(r"\((docs/[\w/-]+\.md)\)", PAGES[ROOT / "README.md"])
    assert {ROOT / path for path in ["README.md", *listed]} == set(PAGES)


def test_every_promised_route_is_described():
    promised = (ROOT / "tests/data/promised.txt").read_text(encoding="utf-8")
    described = PAGES[ROOT / "docs/reference/http.md"] + PAGES[ROOT / "docs/reference/events.md"]
    routes = set(re.findall(r"^http ([A-Z]+ /api/\S+)", promised, re.MULTILINE))
    assert routes
    assert [route for route in routes if f"`{route}`" not in described] == []


def test_the_record_shown_is_in_the_clean_form():
    [text] = re.findall(r"^```omba\n(.*?)^```", PAGES[ROOT / "docs/reference/notation.md"], re.MULTILINE | re.DOTALL)
    assert str(Record.parse(text)) == text
