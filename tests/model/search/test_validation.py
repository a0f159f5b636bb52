"""Validation of a path against a guarantee."""

import pytest

from mazegame.model.editor import create_blank_maze
from mazegame.model.grid.maze import RIGHT
from mazegame.model.jobs import run_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.solver import PathGuarantee
from mazegame.model.search.validation import validate_path_job
from tests.support.mazes import parse_maze

MUDDY_MAZE = parse_maze("P~T ... #..")
SHORTEST_PATH = "00 01 02"
CHEAPEST_PATH = "00 10 11 12 02"


def validate_path(maze, path, guarantee=PathGuarantee.ANY, **options):
    positions = None if path is None else [tuple(map(int, cell)) for cell in path.split()]
    return run_job(validate_path_job(maze, positions, guarantee, SearchOptions(**options)))


@pytest.mark.parametrize(
    ("path", "guarantee", "verdict", "detail"),
    [
        (SHORTEST_PATH, PathGuarantee.FEWEST, "ok", ""),
        (CHEAPEST_PATH, PathGuarantee.CHEAPEST, "ok", ""),
        (SHORTEST_PATH, PathGuarantee.ANY, "ok", ""),
        (None, PathGuarantee.NONE, "ok", ""),
        (
            SHORTEST_PATH,
            PathGuarantee.CHEAPEST,
            "not best",
            "The route costs 6, but the cheapest costs 4.",
        ),
        (
            CHEAPEST_PATH,
            PathGuarantee.FEWEST,
            "not best",
            "The route takes 4 steps, but there is one of 2.",
        ),
        (None, PathGuarantee.ANY, "missed", "It found no route, but there is one of 4 steps."),
    ],
)
def test_path_is_validated_against_guarantee(path, guarantee, verdict, detail):
    assert validate_path(MUDDY_MAZE, path, guarantee)[:2] == (verdict, detail)


def test_no_path_is_correct_for_unsolvable_maze():
    assert validate_path(parse_maze("P#T"), None).verdict == "ok"


@pytest.mark.parametrize(
    ("maze", "path", "prefix_length", "expected_detail"),
    [
        (MUDDY_MAZE, "", 0, "empty"),
        (MUDDY_MAZE, "02 01 00", 0, "backwards"),
        (MUDDY_MAZE, "01 02", 0, "begins at 0,1, not at the start, 0,0"),
        (MUDDY_MAZE, "00 01", 2, "ends at 0,1"),
        (MUDDY_MAZE, "00 10 20", 2, "Step 2, from 1,0 to 2,0, goes into a wall."),
        (MUDDY_MAZE, "00 01 02 03", 3, "leaves the maze"),
        (MUDDY_MAZE, "00 11", 1, "is diagonal"),
        (MUDDY_MAZE, "00 02", 1, "not a neighbour"),
        (MUDDY_MAZE, "00 00 01 02", 1, "repeats a cell"),
        (parse_maze("xPXT"), "01 02 03", 1, "door without its key"),
        (parse_maze("P.T .M."), "00 01 02", 1, "caught"),
        (parse_maze("PTE", escape=True), "00 01", 2, "ends at 0,1"),
    ],
)
def test_illegal_path_is_reported_at_first_illegal_move(maze, path, prefix_length, expected_detail):
    validation = validate_path(maze, path)
    assert (validation.verdict, len(validation.valid_prefix)) == ("illegal", prefix_length)
    assert expected_detail in validation.detail


def test_crossing_thin_wall_or_cutting_corner_is_illegal():
    maze = create_blank_maze(2, 2)
    maze.set_side_open(0, RIGHT, is_open=False)
    assert "crosses a wall" in validate_path(maze, "00 01 11").detail
    assert "cuts a corner" in validate_path(parse_maze("P# .T"), "00 11", moves=8).detail
    assert (
        validate_path(parse_maze("P. .T"), "00 11", PathGuarantee.CHEAPEST, moves=8).verdict == "ok"
    )


def test_unnecessary_wait_is_legal_but_suboptimal():
    maze = parse_maze("PT#M")
    assert validate_path(maze, "00 00 01", PathGuarantee.FEWEST).verdict == "not best"
