"""Which DLLs a folder of programs needs. Wine has some that Windows lacks, so a run under Wine can't tell."""

import shutil
import sys
from pathlib import Path

import pefile

_IN_WINDOWS_10 = {
    *("advapi32", "bcrypt", "bcryptprimitives", "crypt32", "iphlpapi", "kernel32", "ntdll", "ole32", "oleaut32"),
    *("pdh", "powrprof", "psapi", "rpcrt4", "shell32", "user32", "version", "ws2_32"),
}
_TABLES = ("DIRECTORY_ENTRY_IMPORT", "DIRECTORY_ENTRY_DELAY_IMPORT")


def supply(root: Path, beside: Path, sources: list[Path]) -> None:
    """Copy from the folders `sources` into `beside` each DLL that something under `root` imports, and Windows lacks."""
    offered = {file.name.lower(): file for source in sources for file in source.rglob("*.dll")}
    waiting = [file for file in root.rglob("*") if file.suffix in {".dll", ".exe", ".pyd"}]
    present = {file.name.lower() for file in waiting}
    while waiting:
        file = waiting.pop()
        for name in _imports(file) - present:
            if name.startswith("api-ms-win-") or name.removesuffix(".dll") in _IN_WINDOWS_10:
                continue
            if name not in offered:
                sys.exit(f"{file.relative_to(root)} needs {name}, which is neither in the zip nor part of Windows.")
            waiting.append(Path(shutil.copy(offered[name], beside)))
            present.add(name)


def _imports(file: Path) -> set[str]:
    with pefile.PE(file, fast_load=True) as program:
        program.parse_data_directories([pefile.DIRECTORY_ENTRY[f"IMAGE_{table}"] for table in _TABLES])
        return {entry.dll.decode().lower() for table in _TABLES for entry in getattr(program, table, ())}
