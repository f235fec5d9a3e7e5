from xml.etree import ElementTree as ET

from hypothesis import given

from omba import Position, Record
from omba.game.drawing import board_rows, draw
from omba.game.position import caption
from tests.game.strategies import positions

POSITION = Position.parse(".,N,./W,SWN,./.,.,S SN N 3")
DRAWN = """\
                    N ↓
    ┌───────────┬───────────┬───────────┐
    │           │           │           │
    │ a3        │ b3 [N]  1 │ c3        │
    ├───────────┼───────────┼───────────┤
    │           │    [N]    │           │
    │           │    [w]    │           │
    │ a2 [w]  1 │ b2 [S]  3 │ c2        │
    ├───────────┼───────────┼───────────┤
    │           │           │           │
    │ a1        │ b1        │ c1 [S]  1 │
    └───────────┴───────────┴───────────┘
                    S ↑"""


def test_stacks_stand_upright_with_terrain_in_small_letters():
    assert draw(POSITION) == DRAWN


def test_the_caption_tells_the_turn_and_reserves_or_the_winner():
    assert caption(POSITION) == "North to roll. In reserve: South 1, North 1."
    assert caption(POSITION.resign("N")) == "South has won."


@given(positions())
def test_every_cube_is_drawn_once_in_a_straight_frame(position):
    cubes = [span.owner for row in board_rows(position) for span in row if span.role == "cube"]
    assert sorted(cubes) == sorted(owner for stack in position.stacks for owner in stack)
    text = "\n".join("".join(span.text for span in row) for row in board_rows(position, ascii_only=True))
    assert text.isascii()
    assert {(line.index("|"), line.rindex("|")) for line in text.splitlines() if "|" in line} == {(4, 40)}


def test_a_notebook_gets_a_picture_with_every_cube_and_height():
    picture = ET.fromstring(POSITION._repr_svg_())
    assert picture.findtext("{*}title") == str(POSITION)
    fills = [box.get("fill") for box in picture.findall("{*}rect")]
    assert [fills.count(front) for front in ("#C2431C", "#2568B8", "#8A867C", "#C9971A")] == [2, 2, 2, 0]
    assert sorted(label.text for label in picture.findall("{*}text") if label.text.isdigit()) == ["1", "1", "1", "3"]
    assert Record.begin(POSITION)._repr_svg_() == POSITION._repr_svg_()
