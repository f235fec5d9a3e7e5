import doctest
import re
from pathlib import Path

import pytest

from omba import Record

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("page", ["rules.md", "interfaces.md"])
def test_the_examples_in_the_docs_run(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


def test_the_record_in_the_docs_is_in_the_clean_form():
    [text] = blocks("interfaces.md", "omba")
    assert str(Record.parse(text)) == text
