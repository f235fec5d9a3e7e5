"""The slow steps of the site's build. Each keeps its result in build/, under a hash of all that it is made from."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import page

NUMPY = "numpy==2.6.0rc1"
NUMPY_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
ZIG = "ziglang==0.17.1"

HERE = Path(__file__).parent
BUILD = page.ROOT / "build"
OMBA = page.ROOT / "src/omba"


def kept(name: str, inputs: Iterable[Path | str], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. An input is a text, a file, or the folder of another step."""
    digest = hashlib.sha256()
    for each in inputs:
        if isinstance(each, str):
            digest.update(each.encode())
        else:
            digest.update(each.relative_to(page.ROOT).as_posix().encode())
            digest.update(each.read_bytes() if each.is_file() else b"")
    folder = BUILD / f"{name}-{digest.hexdigest()[:12]}"
    if not folder.exists():
        print(f"Making build/{folder.name}.", flush=True)
        for old in BUILD.glob(f"{name}-*"):
            shutil.rmtree(old)
        draft = BUILD / f"{name}-draft"
        draft.mkdir(parents=True)
        make(draft)
        draft.rename(folder)
    return folder


def pyodide() -> Path:
    files = [HERE / "pyodide" / name for name in ("package.json", "package-lock.json", ".npmrc")]

    def make(folder: Path) -> None:
        for file in files:
            shutil.copy(file, folder)
        page.install(folder)

    return kept("pyodide", files, make) / "node_modules/pyodide"


def numpy_wheel() -> Path:
    return kept("numpy", [NUMPY, *NUMPY_PLATFORM], lambda folder: _download(folder, NUMPY, *NUMPY_PLATFORM))


def linker() -> Path:
    def make(folder: Path) -> None:
        wheel = _download(folder, ZIG)
        with ZipFile(wheel) as archive:
            program = next(name for name in archive.namelist() if name in {"ziglang/zig", "ziglang/zig.exe"})
            Path(archive.extract(program, folder)).chmod(0o755)
        wheel.unlink()

    return next(kept("linker", [ZIG], make).glob("ziglang/zig*"))


def kernels() -> Path:
    """Made again when a module with kernels changes, or one beside it, or the rules' constants, or `warm_up`."""
    script = HERE / "kernels.py"
    folders = {file.parent for file in OMBA.glob("engine/*/**/*.py") if b"@kernel" in file.read_bytes()}
    sources = [file for folder in folders for file in folder.glob("*.py")]
    sources += [OMBA / "engine/analysis.py", OMBA / "engine/numbering.py"]
    sources += [OMBA / "game" / name for name in ("board.py", "limits.py", "move.py", "seat.py")]
    inputs = [script, ZIG, metadata.version("numba"), metadata.version("llvmlite"), *sorted(sources)]
    return kept("kernels", inputs, lambda folder: _run(sys.executable, script, linker(), folder))


def library() -> Path:
    home, wheel, script = pyodide(), numpy_wheel(), HERE / "pyodide/precompile.py"
    inputs = [home, wheel, script, HERE / "pyodide/run.mjs"]
    return kept("library", inputs, lambda out: _in_pyodide(script, home / "python_stdlib.zip", wheel=wheel, out=out))


def python() -> Path:
    """core.bin and engine.bin, beside the folders that they hold."""
    compiled, wasm, script = library(), kernels(), HERE / "pyodide/collect.py"
    unused = {"__pycache__", "cli", "events", "research", "server", "storage"}
    sources = (file for file in OMBA.rglob("*.*") if unused.isdisjoint(file.relative_to(OMBA).parts))

    def make(out: Path) -> None:
        _in_pyodide(
            script, compiled / "stdlib.zip", src=OMBA.parent, packages=compiled / "packages", kernels=wasm,
            environment=Path(sysconfig.get_path("purelib")), out=out,
        )  # fmt: skip
        for part in ("core", "engine"):
            (out / f"{part}.bin").write_bytes(_archive(out / part))

    inputs = [Path(__file__), script, compiled, wasm, page.ROOT / "constraints.txt", *sorted(sources)]
    return kept("python", inputs, make)


def _archive(folder: Path) -> bytes:
    """A line of JSON with each file's size by its path, and then the files. Not every host compresses, so this does."""
    files = {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()
    }
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), compresslevel=9, mtime=0)


def _in_pyodide(script: Path, stdlib: Path, **mounts: Path) -> None:
    folders = [f"{name}={folder}" for name, folder in mounts.items()]
    _run(shutil.which("node") or "node", HERE / "pyodide/run.mjs", pyodide(), stdlib, script, *folders)


def _download(folder: Path, requirement: str, *options: str) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    _run(*pip, "--no-deps", "--only-binary", ":all:", "--dest", folder, *options, requirement)
    return next(folder.glob("*.whl"))


def _run(*command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(f"The site's build failed in: {' '.join(map(str, command))}")
