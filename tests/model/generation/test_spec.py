import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation.builder import build_maze_job, create_playback_builder_job
from mazegame.model.generation.graded_puzzle import generate_puzzle_job
from mazegame.model.generation.share_code import decode_share_code, encode_share_code
from mazegame.model.generation.spec import MazeSpec, create_spec, derive_seed
from mazegame.model.jobs import run_job


def test_create_spec_normalizes_user_values():
    spec = create_spec(size=(9, 7), seed=7, generator="Hunt and Kill", keys=2, minotaur=True)
    assert spec == MazeSpec(9, 7, derive_seed("7"), "hunt-and-kill", keys=2, minotaur=True)


def test_default_spec_supplies_every_field_but_the_seed():
    default = MazeSpec(9, 8, 0, loops=70, mud=25, fog=True)
    spec = create_spec(default, generator="obstacles", mud=0)
    assert spec.seed != create_spec(default).seed
    assert spec._replace(seed=0) == default._replace(generator="obstacles", mud=0)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"size": (1, 5)}, "each side must be from 2"),
        ({"generator": "prym"}, "did you mean prim"),
        ({"loops": 101}, "loops must be a whole percentage"),
        ({"mud": "much"}, "mud must be a whole percentage"),
        ({"keys": 4}, "keys must be a whole number from 0 to 3"),
        ({"puzzle_grade": 8}, "grade must be from 1 to 7, not 8"),
        ({"puzzle_grade": 1, "mud": 5}, "grade 1 puzzle is 5x4 .* cannot have: mud"),
        ({"puzzle_grade": 1, "size": (9, 9)}, "cannot have: size"),
        ({"minotaur": "no"}, "minotaur must be True or False"),
        ({"size": (60, 60), "minotaur": True}, "2,500 cells at most"),
        ({"generator": "obstacles", "loops": 10}, "no walls to open loops in"),
    ],
)
def test_invalid_or_conflicting_value_is_refused(values, message):
    with pytest.raises(MazeError, match=message):
        create_spec(**values)


def test_puzzle_spec_takes_its_size_from_the_grade_and_round_trips_through_a_share_code():
    spec = create_spec(MazeSpec(9, 8, 0, loops=70, escape=True), seed=1, puzzle_grade=2)
    assert spec == MazeSpec(5, 5, derive_seed("1"), puzzle_grade=2)
    assert decode_share_code(encode_share_code(spec)) == spec
    maze = run_job(generate_puzzle_job(2, spec.seed))
    assert run_job(build_maze_job(spec)) == maze
    assert run_job(run_job(create_playback_builder_job(spec)).build_job()) == maze
