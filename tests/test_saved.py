"""What Python says of the parts of a saved file."""

import json
import zipfile
from pathlib import Path

import pytest

from omba.app.backup_check import first_fault

with zipfile.ZipFile(Path(__file__).parent / "data/saved-1.zip") as sample:
    TABLE = json.loads(sample.read("omba.json"))["players"][0]["unfinished"][0]["table"]
SOUND = {"record": "3:@c2 2:@b2 resign:N", "positions": [".,.,./.,N,./.,S,. SN S 1"], "table": TABLE}


def test_sound_parts_have_no_fault():
    assert first_fault([SOUND, {}]) == []


@pytest.mark.parametrize(
    "part",
    [
        {"record": "3:@b2"},
        {"positions": ["nowhere"]},
        {"table": {}},
        *({"table": {**TABLE, field: wrong}} for field in ("players", "turns", "start", "dice") for wrong in (7, "x")),
    ],
)
def test_the_first_unsound_part_is_named(part):
    (fault,) = first_fault([SOUND, part, part])
    assert (fault["index"], fault["problem"]["code"]) == (1, "invalid")
