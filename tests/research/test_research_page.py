import doctest
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs/research.md"


def test_the_examples_run():
    pytest.importorskip("pyspiel")
    pytest.importorskip("pettingzoo")
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
