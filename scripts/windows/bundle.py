"""Builds dist/Omba-windows.zip, with the site that `make site` has built."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import conda
import dlls
import licences
from page import ROOT

from omba.server.site import checked_site, exact_version

ZIP = ROOT / "dist/Omba-windows.zip"
UV = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]

_CONSTRAINTS = ROOT / "constraints.txt"
_ONLY_ON_WINDOWS = "colorama==0.4.6"
"""constraints.txt is made on Linux, and so lacks it."""
_LIBRARIES = ("bzip2", "libexpat", "libffi", "liblzma", "libsqlite", "libzlib", "openssl", "vc14_runtime")
_UNUSED_OF_PYTHON = (
    *("__pycache__", "*.pdb", "bin", "include", "info", "libs", "Scripts", "Tools", "pythonw.exe"),
    *("distutils", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data", "test", "tkinter", "turtledemo", "venv"),
    *("_ctypes_test.pyd", "_msi.pyd", "_test*.pyd", "_tkinter.pyd", "winsound.pyd", "xxlimited*.pyd"),
)
_UNUSED_OF_WHEELS = (
    *("bin", "**/tests", "**/*.pyi", "**/*.lib", "**/*.h", "omba-*/direct_url.json"),
    *("numba/np/ufunc/omppool*", "numba/np/ufunc/tbbpool*"),  # For parallel kernels, with DLLs of their own.
)
_LONGEST_PATH = 110
"""Windows allows 259 characters, with those of the folder that the zip is extracted to."""


def install(folder: Path, *requirements: str | Path) -> None:
    """Wheels for Windows, at the versions of constraints.txt. Only pure Python can be built from its source."""
    platform = ["--python-version", conda.PYTHON, "--python-platform", "x86_64-pc-windows-msvc"]
    options = ["--python", sys.executable, "--link-mode", "copy", "--target", folder]
    subprocess.run(
        [*UV, "pip", "install", *platform, *options, "--constraint", _CONSTRAINTS, *requirements], check=True
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "zip")
        # Each release has its own folder, so that one extracted over another uses none of the other's files.
        release = hashlib.sha256(exact_version().encode() + _CONSTRAINTS.read_bytes()).hexdigest()
        app, python = root / f"app-{release[:6]}", root / "python"

        shutil.copytree(conda.package("python"), python, ignore=shutil.ignore_patterns(*_UNUSED_OF_PYTHON))
        (python / "Lib/site-packages/omba.pth").write_text(f"../../../{app.name}\n", encoding="ascii")
        _add_omba(app, Path(scratch))
        dlls.supply(root, python, [conda.package(name) for name in _LIBRARIES])
        (root / "Licences.txt").write_text(licences.joined(_notices(app)), encoding="utf-8", newline="\r\n")
        launcher = Path(__file__).with_name("Omba.cmd").read_text(encoding="ascii").format(app=app.name)
        (root / "Omba.cmd").write_text(launcher, encoding="ascii", newline="\r\n")

        longest = max((str(file.relative_to(root)) for file in root.rglob("*")), key=len)
        if len(longest) > _LONGEST_PATH:
            sys.exit(f"{longest} is longer than {_LONGEST_PATH} characters.")
        shutil.make_archive(str(ZIP.with_suffix("")), "zip", root)
    print(f"{ZIP.relative_to(ROOT)} has {ZIP.stat().st_size / 1e6:.0f} MB.")


def _add_omba(app: Path, scratch: Path) -> None:
    subprocess.run([*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", scratch, ROOT], check=True)
    install(app, *scratch.glob("*.whl"), _ONLY_ON_WINDOWS)
    for pattern in _UNUSED_OF_WHEELS:
        for path in list(app.glob(pattern)):
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    shutil.copytree(checked_site(ROOT / "site"), app / "offline")


def _notices(app: Path) -> licences.Notices:
    for name in ("python", *_LIBRARIES):
        info = conda.package(name) / "info"
        package = json.loads((info / "index.json").read_bytes())
        files = [file for file in sorted(info.glob("licenses/*")) if file.suffix not in {".DOCX", ".RTF"}]
        yield licences.notice(f"{name} {package['version']}", files, package["license"])
    yield "What Python incorporates", (ROOT / "scripts/site/licences/Python.txt").read_text(encoding="utf-8")
    for package in sorted(metadata.distributions(path=[str(app)]), key=lambda package: package.name.lower()):
        yield licences.of_package(package)
    yield "The page, which has a Python of its own", (app / "offline/licences.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    main()
