"""A random maze, however it is drawn, is read as itself or refused."""

import pytest

from mazegame.model.errors import MazeError
from tests.formats.image.drawing import build_layout_maze
from tests.formats.image.random_images import (
    generate_figure,
    generate_light_tiles,
    generate_picture,
    generate_window,
)
from tests.formats.readers.examples import get_ambiguity_error
from tests.support.formats import SAMPLES, parse_contents

SEED_COUNT = 60
MIN_READ_FRACTION = 0.85

# Seeds of borderline images. The first must be read, and the others must not be misread.
READ_SEEDS = {
    generate_figure: (
        "15 38 75 98 144 154 240 262 330 339 499 583 704 735 772 825 865 900 911 922 971 1564 "
        "1646 1913 1995 3239 3519 3671 502595 504609 506596 902229 926061 940463 944002 963449 "
        "922367 924267 965963 988499 1009877 2003457"
    ),
    generate_window: "900065 900420",
    generate_picture: (
        "528 539 632 668 751 877 921 1349 2012 2514 4342 4986 5721 "
        "77679 103593 113673 201033 271167 272192"
    ),
}
REFUSABLE_SEEDS = {
    generate_figure: (
        "62 153 324 564 685 1054 1114 1224 1226 1579 1668 1983 2201 2483 2628 3876 "
        "10018 10099 10755 11466 13442 14161 509494 900278 907159 911728 912077 "
        "948565 949908 988607 993226 1000577 1006300 1006799 1115485 2018685 "
        "2020415 2026608 2054500 2084277 2110797 2113129 2129198 2139007 2220597 "
        "2404226 2408423 2705568 3101522"
    ),
    generate_window: "900242",
    generate_picture: (
        "390 561 5151 5158 71681 79709 107248 115524 115589 115677 116233 118029 256445"
    ),
}


# Images with unclear walls, for which the first choice in the question must be right.
QUESTION_SEEDS = {
    generate_figure: "612 926321 927115 927921 944346 960571 987728 1000894",
    generate_picture: "38 230",
}


def parametrize_seeds(table):
    cases = [(generate, int(seed)) for generate in table for seed in table[generate].split()]
    return pytest.mark.parametrize("generate, seed", cases)


def classify_reading(expected, data):
    try:
        return "read" if expected.matches_maze(parse_contents(data)) else "misread"
    except MazeError:
        return "refused"


def load_borderline_image(generate, seed):
    """Load the image from a file, since each version of Pillow draws it a little differently."""
    name = generate.__name__.removeprefix("generate_")
    [file_path] = (SAMPLES.parent / "close-calls").glob(f"{name}-{seed}.*")
    return generate(seed)[0], file_path.read_bytes()


@pytest.mark.parametrize("generate", [generate_picture, generate_figure, generate_window])
def test_none_is_misread_and_most_are_read(generate):
    outcomes = [classify_reading(*generate(seed)) for seed in range(SEED_COUNT)]
    assert "misread" not in outcomes
    assert outcomes.count("read") >= MIN_READ_FRACTION * SEED_COUNT


@pytest.mark.parametrize("seed", [2, 13, 14, 55, 88, 120, 192])
def test_light_walls_without_a_margin_are_read(seed):
    assert classify_reading(*generate_light_tiles(seed)) == "read"


@parametrize_seeds(READ_SEEDS)
def test_borderline_image_is_read(generate, seed):
    assert classify_reading(*load_borderline_image(generate, seed)) == "read"


@parametrize_seeds(REFUSABLE_SEEDS)
def test_borderline_image_is_not_misread(generate, seed):
    assert classify_reading(*load_borderline_image(generate, seed)) != "misread"


@parametrize_seeds(QUESTION_SEEDS)
def test_unclear_walls_raise_question(generate, seed):
    expected, data = load_borderline_image(generate, seed)
    ambiguity = get_ambiguity_error(data).ambiguity
    results, _ = ambiguity.build_candidates_for_roles(ambiguity.legend.roles)
    assert expected.matches_maze(results[0].maze)


def test_walls_scaled_to_exactly_two_passages_may_be_tiles_or_lines():
    """Scaling made this image of thick walls identical to one of 7-pixel tiles."""
    expected, data = load_borderline_image(generate_figure, 502985)
    error = get_ambiguity_error(data)
    assert parse_contents(data, wall="dark").is_tiled
    assert expected.matches_maze(build_layout_maze(error.list_other_layouts()[0]))


@pytest.mark.parametrize("seed", [312, 1713, 1005884])
def test_scattered_obstacles_that_join_the_markers_are_walls(seed):
    assert classify_reading(*generate_figure(seed)) == "read"
