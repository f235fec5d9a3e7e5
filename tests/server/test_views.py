from hypothesis import given

from omba import Move, Square
from omba.app.views import outlook
from omba.game import FACES
from tests.game.strategies import positions


@given(positions())
def test_beads_count_up_to_the_roll_and_take_the_cube_to_each_squares_height(position):
    for move in outlook(position)["moves"]:
        origin = Move.parse(move["move"]).origin
        altitude = 0 if origin is None else len(position.stacks[origin]) - 1
        for step in move["route"]:
            rise = len(position.stacks[Square[step["square"]]]) - altitude
            assert step["beads"] == ["up"] * rise + ["across"] + ["down"] * -rise
            assert len(step["beads"]) == step["cost"]
            altitude += rise
        assert sum(len(step["beads"]) for step in move["route"]) == move["roll"]


@given(positions())
def test_a_square_shows_exactly_the_faces_that_have_a_move_to_it(position):
    shown = [
        f"{face}:{reach['origin']}-{end}" if reach["origin"] else f"{face}:@{end}"
        for reach in outlook(position)["reach"]
        for end, faces in reach["ends"].items()
        for face in faces
    ]
    assert sorted(shown) == sorted(f"{face}:{move}" for face in FACES for move in position.moves(face))
