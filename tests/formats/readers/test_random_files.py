"""A random maze, however it is written, is parsed as itself or rejected."""

import pytest

from mazegame.model.errors import MazeError
from tests.formats.readers.random_drawings import generate_drawing
from tests.formats.readers.random_tiles import generate_tile_file
from tests.support.formats import parse_contents

# Each of these is rejected if some inference rule is removed.
BORDERLINE_SEEDS = {
    generate_drawing: "542 3198 13202",
    generate_tile_file: (
        "72 388 585 629 1350 1655 2719 4219 5002 5123 6701 7588 8032 8488 8924 8956 10199 "
        "11948 19024 26687"
    ),
}
MIN_PARSED_FRACTION = 0.8


def try_parse(expected, text):
    """Return whether `text` is accepted; fail if it is accepted as another maze."""
    try:
        maze = parse_contents(text)
    except MazeError:
        return False
    assert expected.matches_maze(maze)
    return True


@pytest.mark.parametrize("generate, count", [(generate_tile_file, 600), (generate_drawing, 200)])
def test_most_files_are_parsed_and_none_is_misread(generate, count):
    assert sum(try_parse(*generate(seed)) for seed in range(count)) >= MIN_PARSED_FRACTION * count


@pytest.mark.parametrize(
    "generate, seed",
    [(generate, int(seed)) for generate, text in BORDERLINE_SEEDS.items() for seed in text.split()],
)
def test_borderline_file_is_parsed(generate, seed):
    assert try_parse(*generate(seed))
