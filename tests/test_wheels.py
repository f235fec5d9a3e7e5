"""Omba on systems that aren't at hand."""

import subprocess
import sys

import pytest

from scripts import wheels
from scripts.resolve import ROOT, faults


@pytest.mark.slow
def test_the_pinned_versions_install_from_wheels_alone_or_omba_says_why_not():
    # Numba and NumPy have no pin on some systems. They take their oldest release there, which stays the same.
    found = faults("--constraint", "constraints.txt", "--resolution", "lowest-direct")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("step", ["get_requires_for_build_wheel", "get_requires_for_build_editable"])
def test_an_installers_first_question_is_answered_with_the_reason(step, monkeypatch):
    monkeypatch.delenv(wheels.OVERRIDE, raising=False)
    code = f"import sys, hatchling.build; sys.maxsize = 2**31 - 1; hatchling.build.{step}()"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("Omba needs Numba, which has no 32-bit wheel.")
