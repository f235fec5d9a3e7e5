"""Resolves Omba's dependencies for systems that aren't at hand. This needs the package registry.

As a program, this checks the registry's newest releases, which `pip install .` takes, and exits with 1 on a fault.
"""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

from scripts import wheels

ROOT = Path(__file__).parents[1]
CLASSIFIERS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["classifiers"]
PYTHONS = [line.rpartition(" ")[2] for line in CLASSIFIERS if "Python :: 3." in line]
SYSTEMS = {
    "win32 amd64": "x86_64-pc-windows-msvc",
    "win32 arm64": "aarch64-pc-windows-msvc",
    "darwin x86_64": "x86_64-apple-darwin",
    "darwin arm64": "aarch64-apple-darwin",
    "linux aarch64": "aarch64-manylinux_2_28",
}


def resolve(*options):
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--system-certs", "--quiet", "--no-header"]
    return subprocess.run(
        [*command, "--no-annotate", "--no-python-downloads", *options],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def fault(system, python, *options):
    target = ["--python-platform", SYSTEMS[system], "--python-version", python, *options]
    found = resolve(*target, "--only-binary", ":all:")
    if wheels.obstacle(system, tuple(map(int, python.split(".")))):
        return None if "no usable wheels" in " ".join(found.stderr.split()) else f"refused, but: {found.stderr}"
    if found.returncode:
        return found.stderr
    # Without pins, pip takes the newest release even if it has to compile it.
    if "--constraint" not in options and (compiled := set(resolve(*target).stdout.split()) - set(found.stdout.split())):
        return f"the newest release has no wheel: {sorted(compiled)}"
    return None


def faults(*options):
    """Where Omba neither installs from wheels alone nor is rightly refused by wheels.py."""
    # The registry is slow, so this renews uv's copy of it once, and only a fault is checked against it again.
    if (renewed := resolve("--universal", "--python-version", PYTHONS[0], *options)).returncode:
        return [renewed.stderr]
    cases = [(system, python) for system in SYSTEMS for python in PYTHONS]
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda case: fault(*case, *options, "--offline") and fault(*case, *options), cases)
    return [f"{case}: {text}" for case, text in zip(cases, found, strict=True) if text]


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
