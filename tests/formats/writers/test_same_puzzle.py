"""An export is read back as the same puzzle or is rejected; it never becomes another puzzle."""

from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image, ImageDraw, PngImagePlugin

import mazegame
from mazegame.formats.native_png import LEVEL_METADATA_KEY
from mazegame.formats.writers import FORMATS, Figure, encode_figure
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import MUD, SOLID, KeyDoorPair, LevelOptions
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job, solve_with_visits_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import get_solver_by_name
from tests.formats.writers.test_round_trips import SUMMARY
from tests.support.formats import get_error_message, parse_contents, serialize_maze
from tests.support.mazes import generate_maze

FEATURES = ["mud", "costs", "portals", "locks", "minotaur", "escape", "treasures", "moved ends"]
TEXT_FORMATS = ["box", "ascii", "blocks"]
KEY_LEVEL = """{"format": "mazegame maze", "version": 2, "width": 5, "height": 2, "start": [0, 0],
"treasure": [0, 3], "ground": [".....", "####."], "keys": [{"key": [0, 4], "door": [0, 2]}]}"""
DRAWING = """\
+---+---+---+
| P   ~  1> |
+---+---+---+
|>1   a   A |
+---+---+   +
| M |     T |
+---+---+---+
mazegame 3x3 cells: ~ mud; 1> leads to >1; a opens A; M Minotaur; fog; also ~ at 2,2
"""


def build_level(features, seed):
    """Return a random level with `features`, whose markers may share cells."""
    random = Random(f"{features} {seed}")
    generator = ("backtracker", "obstacles", "rooms")[seed % 3]
    maze = generate_maze(random.randint(4, 7), random.randint(4, 6), seed, generator, loops=30)
    floor = [cell for cell in range(len(maze)) if maze.costs[cell] != SOLID]
    if "moved ends" in features:
        maze.start = random.choice(floor)
        maze.targets = (random.choice(floor),)
    if "treasures" in features:
        maze.targets = tuple(sorted(random.sample(floor, 3)))
    for cell in random.sample(floor, len(floor) // 2):
        if "costs" in features:
            maze.costs[cell] = random.randint(2, 9)
        elif "mud" in features:
            maze.costs[cell] = MUD
    if "portals" in features:
        for entrance in random.sample(floor, random.randint(1, min(12, len(floor)))):
            maze.portals[entrance] = random.choice([cell for cell in floor if cell != entrance])
    if "locks" in features:
        cells = random.sample(floor, 2 * random.randint(1, 3))
        maze.key_door_pairs = tuple(map(KeyDoorPair, cells[::2], cells[1::2], strict=True))
    if "minotaur" in features:
        maze.minotaur = random.choice(sorted({*floor} - {maze.start, *maze.door_index_by_cell}))
    if "escape" in features:
        maze.exit = random.choice(floor)
        maze.level_options = LevelOptions(escape=True)
    return maze


def export_level(maze, format, mode):
    figure = Figure(maze)
    if mode == "solved":
        figure = Figure(maze, run_job(find_optimal_path_job(maze)))
    elif mode == "explored":
        search = get_solver_by_name("dijkstra"), create_maze_problem(maze, SearchOptions())
        outcome, visited = run_job(solve_with_visits_job(*search))
        figure = Figure(maze, outcome.path, visited, search)
    data = b"".join(encode_figure(figure, FORMATS[format]))
    return data + SUMMARY if format in TEXT_FORMATS and mode != "plain" else data


def assert_same_puzzle(actual, expected):
    for name in ("size_label", "open_sides", "costs", "start", "target_set", "exit"):
        assert getattr(actual, name) == getattr(expected, name)
    for name in ("has_mud", "portals", "key_door_pairs", "minotaur", "level_options"):
        assert getattr(actual, name) == getattr(expected, name)


@pytest.mark.parametrize("mode", ["plain", "solved", "explored"])
@pytest.mark.parametrize("format", [*TEXT_FORMATS, "png", "json"])
def test_every_feature_survives_every_format(format, mode):
    combinations = [[], *([feature] for feature in FEATURES), FEATURES, FEATURES[:1] + FEATURES[2:]]
    for features, seed in product(combinations, range(2 if format == "png" else 6)):
        maze = build_level(features, seed)
        try:
            actual = parse_contents(export_level(maze, format, mode))
        except MazeError:
            assert mode == "explored" and format in TEXT_FORMATS, (features, seed)
        else:
            assert_same_puzzle(actual, maze)


@pytest.mark.parametrize("feature", FEATURES)
def test_search_gif_is_rejected(feature):
    maze = parse_contents(KEY_LEVEL) if feature == "locks" else build_level([feature], 0)
    assert "animation" in get_error_message(export_level(maze, "gif", "explored"))


def test_diagonal_path_does_not_hide_mud():
    maze = parse_contents("P..\n...\n..T")
    maze.costs[4] = MUD
    for format in TEXT_FORMATS:
        assert parse_contents(serialize_maze(maze, format, [0, 4, 8])) == maze


def test_text_drawing_round_trips_every_piece():
    maze = parse_contents(DRAWING)
    assert (maze.portals, maze.key_door_pairs, maze.minotaur) == ({2: 3}, (KeyDoorPair(4, 5),), 6)
    assert (list(maze.costs), maze.level_options.fog) == ([1, 5, 1, 1, 1, 1, 1, 1, 5], True)
    assert serialize_maze(maze, "ascii").decode() == DRAWING


def test_text_drawing_survives_pasting_and_editing():
    indented = "".join(f"    {line}  \r\n" for line in DRAWING.splitlines())
    for encoding in ("utf-8-sig", "utf-16"):
        assert parse_contents(
            f"My level\r\n```\r\n{indented}```".encode(encoding)
        ) == parse_contents(DRAWING)
    assert parse_contents(DRAWING.replace(" ", "\N{NO-BREAK SPACE}")) == parse_contents(DRAWING)
    assert parse_contents(DRAWING.replace("P   ~", "~   P")).start == 1
    assert parse_contents(DRAWING, target=(0, 2)).targets == (2,)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (">1   a", "     a", "one '>1'"),
        ("a   A", "a    ", "one 'A'"),
        ("P   ~", "P   ?", "unknown symbol '?'"),
        ("P   ~", "P  12", "no valid label"),
        ("P   ~", "P 3  ", "outside the cells"),
        ("3x3", "3x2", "5 lines"),
        ("3x3", "4x3", "width"),
        ("fog", "smog", "unknown entry"),
    ],
)
def test_inconsistent_drawing_is_rejected(old, new, cause):
    assert cause in get_error_message(DRAWING.replace(old, new, 1))


def resave_png(data, *, box=None, keeps_metadata=True, **extra_metadata):
    """Return `data` as a paint program would save it, with `box` filled in black."""
    original = Image.open(BytesIO(data))
    metadata = PngImagePlugin.PngInfo()
    output = BytesIO()
    for name, text in (original.text | extra_metadata).items() if keeps_metadata else ():
        metadata.add_text(name, text)
    image = original.convert("RGBA")
    if box:
        ImageDraw.Draw(image).rectangle(box, "black")
    image.save(output, "PNG", pnginfo=metadata, compress_level=1)
    return output.getvalue()


def test_losslessly_resaved_png_keeps_its_level():
    assert parse_contents(
        resave_png(serialize_maze(parse_contents(KEY_LEVEL), "png"))
    ) == parse_contents(KEY_LEVEL)


@pytest.mark.parametrize("feature", FEATURES[:6])
def test_edited_png_with_features_is_rejected(feature):
    data = serialize_maze(build_level([feature], 0), "png")
    assert "edited" in get_error_message(resave_png(data, box=(64, 64, 127, 127)))


@pytest.mark.parametrize("feature", FEATURES[:5])
def test_png_with_features_and_no_metadata_is_rejected(feature):
    data = serialize_maze(build_level([feature], 0), "png")
    assert "no level data" in get_error_message(resave_png(data, keeps_metadata=False))


@pytest.mark.parametrize("format", ["BMP", "TIFF", "GIF"])
def test_converted_png_with_features_is_rejected(format):
    output = BytesIO()
    Image.open(BytesIO(serialize_maze(parse_contents(KEY_LEVEL), "png"))).convert("RGB").save(
        output, format
    )
    assert "no level data" in get_error_message(output.getvalue())


def test_edited_png_without_features_is_read_from_pixels():
    data = serialize_maze(parse_contents("#####\n#P.T#\n#...#\n#####"), "png")
    expected = parse_contents("#####\n#P#T#\n#...#\n#####")
    assert parse_contents(resave_png(data, box=(128, 64, 191, 127))) == expected


def test_damaged_level_metadata_is_rejected():
    assert "damaged" in get_error_message(
        resave_png(serialize_maze(parse_contents(KEY_LEVEL), "png"), **{LEVEL_METADATA_KEY: "AAAA"})
    )


def test_save_warns_only_of_what_the_format_drops(tmp_path, recwarn):
    maze = mazegame.parse(KEY_LEVEL)
    for name in ("level.txt", "level.png", "level.json"):
        maze.save(tmp_path / name)
        assert mazegame.load(tmp_path / name) == maze
    assert not recwarn
    with pytest.warns(UserWarning, match="csv format drops the markers, keys and doors"):
        maze.save(tmp_path / "level.csv")
