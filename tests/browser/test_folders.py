import re
from graphlib import TopologicalSorter

from tests.browser.player import SOURCES

SHARED = ("data/storage/", "players/PlayerPicture", "players/address")
"""Folders of any height import these, so they have no place in the order."""


def imported_folders(folder):
    files = [path for path in folder.glob("*.ts*") if not path.name.endswith(".test.ts")]
    paths = re.findall(r'"\.\./([\w/]+)', "".join(path.read_text(encoding="utf-8") for path in files))
    return {path.split("/")[0] for path in paths if not path.startswith(SHARED)}


def test_the_pages_folders_import_one_way():
    imports = {folder.name: imported_folders(folder) for folder in SOURCES.iterdir() if folder.is_dir()}
    TopologicalSorter(imports).prepare()  # It refuses a cycle.
    assert imports["stored"] == set()
