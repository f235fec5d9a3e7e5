import re
from graphlib import TopologicalSorter

from tests.browser.player import SOURCES


def imported_folders(folder):
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.ts*"))
    return set(re.findall(r'"\.\./(\w+)', source))


def test_the_pages_folders_import_one_way():
    imports = {folder.name: imported_folders(folder) for folder in SOURCES.iterdir() if folder.is_dir()}
    assert next(TopologicalSorter(imports).static_order()) == "stored"
