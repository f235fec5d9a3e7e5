"""Extracts dist/Omba-windows.zip, and runs its Python under Wine with these arguments. It works in build/wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import bundle
import conda
import steps

HOME = steps.BUILD / "wine"
EXTRACTED = HOME / "Zoë's R&D (4b) [Игры]!"
ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # Only the zip may supply the C++ runtime. Wine's own C runtime lacks functions that NumPy calls.
    "WINEDLLOVERRIDES": "msvcp140,vcruntime140,vcruntime140_1=n;ucrtbase=n,b;mscoree,mshtml,winedbg.exe=",
    "LC_ALL": "C.UTF-8",
    "PYTHONPATH": f"Z:{HOME / 'testing'}",
    "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",
}


def main() -> None:
    if not shutil.which("wine"):
        apt = [*(["sudo", "-n"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--no-install-recommends", "wine", "wine64"], check=True)
    shutil.rmtree(HOME, ignore_errors=True)
    shutil.unpack_archive(bundle.ZIP, EXTRACTED)
    bundle.install(HOME / "testing", "httpx", "pytest")
    subprocess.run(["wineboot", "--init"], env=ENVIRONMENT, check=True)
    _add_what_windows_has(HOME / "prefix/drive_c/windows/system32")

    # Under Wine, Python takes pipes for its streams, and not files.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", EXTRACTED / "python/python.exe", *sys.argv[1:]], env=ENVIRONMENT, **pipes) as python:
        for line in python.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    sys.exit(python.returncode)


def _add_what_windows_has(system: Path) -> None:
    shutil.copy(conda.package("ucrt") / "ucrtbase.dll", system)
    # Extensions in Rust take random numbers from a DLL that Wine 8 lacks. This one forwards to the older function.
    (HOME / "random.def").write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n", encoding="ascii")
    link = [steps.linker(), "lld-link", "/dll", "/noentry", "/machine:x64", "/def:random.def"]
    subprocess.run([*link, "/out:random.dll"], cwd=HOME, check=True)  # With no input it writes only a library.
    subprocess.run([*link, "random.lib", f"/out:{system / 'bcryptprimitives.dll'}"], cwd=HOME, check=True)


if __name__ == "__main__":
    main()
