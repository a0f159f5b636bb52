"""Tests of the reader for rows of Python values."""

import pytest

from mazegame.formats.readers import parse_maze_rows
from mazegame.model.errors import MazeError
from tests.support.formats import parametrize_cases, parse_contents

ROWS = [[0, 0, 0], [1, 1, 0]]


@parametrize_cases(
    "rows",
    {
        "lists": ROWS,
        "tuples": tuple(map(tuple, ROWS)),
        "strings": ["S  \n", "##E\n"],
        "characters": [list("S  "), list("##E")],
        "large-numbers": [[70, 0, 0], [1, 1, 900]],
    },
)
def test_every_row_type_gives_the_same_maze(rows):
    assert parse_maze_rows(rows).maze == parse_contents("...\n##.")


@parametrize_cases(
    "rows, cause",
    {
        "flat": ([0, 1, 0], "row 0 must be a list"),
        "empty": ([], "empty"),
        "empty-rows": ([[], []], "empty"),
        "none": ([[None]], "a number or a symbol"),
        "three-levels": ([[[0, 0], [0, 0]]], "a number or a symbol"),
        "list-inside": ([[0, [1]]], "a number or a symbol"),
        "no-levels": (1, "must be a list"),
        "ragged": ([[0, 0], [0], [0, 1]], "row 1 has 1 tiles"),
        "wide": ([[0] * 9000], "limit"),
    },
)
def test_invalid_rows_are_rejected_with_cause(rows, cause):
    with pytest.raises(MazeError, match=cause):
        parse_maze_rows(rows)


@pytest.mark.parametrize("kind", ["int64", "float32", "bool"])
def test_numpy_array_must_be_two_dimensional(kind):
    numpy = pytest.importorskip("numpy")
    assert parse_maze_rows(numpy.array(ROWS, kind)).maze == parse_contents("...\n##.")
    for shape, cause in (((2, 2, 2), "a number or a symbol"), ((), "must be a list")):
        with pytest.raises(MazeError, match=cause):
            parse_maze_rows(numpy.zeros(shape, kind))
