import doctest
import re
from pathlib import Path

README = Path(__file__).parents[1] / "README.md"


def test_the_example_runs():
    results = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_manual_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\)", README.read_text(encoding="utf-8"))
    assert set(listed) == {page.name for page in README.with_name("docs").glob("*.md")}
