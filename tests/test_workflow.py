import subprocess

from tests.support.programs import ROOT, program


def test_actionlint_finds_no_fault_in_the_workflows():
    workflows = list(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    checked = subprocess.run([program("actionlint"), *workflows], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")
