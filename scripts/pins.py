"""Print constraints for pip: `oldest` from the lower bounds, or `installed` from this environment."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

NOT_AN_INTEL_MAC = "sys_platform != 'darwin' or platform_machine != 'x86_64'"
ONLY_WHERE = {
    "cryptography": NOT_AN_INTEL_MAC,
    # An Intel Mac has an older Numba, which chooses the other two. Python 3.15 needs a NumPy that 3.11 can't have.
    "llvmlite": NOT_AN_INTEL_MAC,
    "numba": NOT_AN_INTEL_MAC,
    "numpy": f"python_version < '3.15' and ({NOT_AN_INTEL_MAC})",
}


def oldest():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    bounds = (re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", line) for line in project["dependencies"] + extras)
    return [f"{bound[1]}=={bound[2]}" for bound in bounds if bound]


def installed():
    pins = subprocess.check_output([sys.executable, "-m", "pip", "freeze", "--exclude-editable"], text=True).split()
    return [f"{pin}; {where}" if (where := ONLY_WHERE.get(pin.partition("==")[0])) else pin for pin in pins]


if __name__ == "__main__":
    print(*{"oldest": oldest, "installed": installed}[sys.argv[1]](), sep="\n")
