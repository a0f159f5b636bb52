"""Each element of a scene is distinguishable, both by color and by glyph."""

import re

import pytest

from mazegame.model.grid import marks
from mazegame.model.grid.marks import PathOverlay, pack_mark
from mazegame.model.grid.maze import LEFT, RIGHT, Maze
from mazegame.model.jobs import run_job
from mazegame.model.rules import GameState
from mazegame.model.search.statistics import compute_distance_map_job
from mazegame.rendering import color_ids
from mazegame.rendering.palette import SCREEN_COLORS, compute_luminance
from mazegame.rendering.scene import GlowEffect, Scene, VisitOrder
from mazegame.view.maze.color_styles import get_legible_style
from mazegame.view.maze.markers import create_non_player_markers
from mazegame.view.maze.zoom import Zoom
from mazegame.view.panel import create_legend_entries
from mazegame.view.styles import HINT_ON_DARK, decode_style
from tests.support.maze_rendering import (
    RESOLVED_THEMES,
    THEME_16,
    THEME_256,
    THEME_ASCII,
    THEME_MONOCHROME,
    RenderedMaze,
)
from tests.support.mazes import parse_maze

SEARCH_MARK_KINDS = marks.VISITED, marks.VISITED_BACKWARD, marks.FRONTIER, marks.ABANDONED


def create_corridor(length):
    maze = Maze(length, 1)
    maze.set_passages(b"\1" * length, bytes(length))
    return maze


def test_visit_colors_fade_with_age():
    maze = create_corridor(40)
    scene = Scene(
        maze, bytes([pack_mark(marks.VISITED)]) * 40, visit_order=VisitOrder(range(1, 41), 40)
    )
    rendered = RenderedMaze(scene, (161, 3), markers=[])
    backgrounds = [rendered.get_background(cell) for cell in range(40)]
    assert backgrounds == sorted(backgrounds) and set(backgrounds) == set(color_ids.VISITED_RAMP)
    luminances = [
        compute_luminance(SCREEN_COLORS[background]) for background in color_ids.VISITED_RAMP
    ]
    assert luminances == sorted(luminances)


@pytest.mark.parametrize("zoom", [Zoom.CLOSE, Zoom.DENSE, Zoom.OVERVIEW])
@pytest.mark.parametrize("theme", RESOLVED_THEMES.values(), ids=RESOLVED_THEMES)
def test_search_marks_are_distinct_and_match_legend(theme, zoom):
    maze = create_corridor(80 if zoom is Zoom.OVERVIEW else 8)
    scene = Scene(
        maze, b"".join(bytes([pack_mark(kind)]) * (len(maze) // 4) for kind in SEARCH_MARK_KINDS)
    )
    rendered = RenderedMaze(scene, (33, 3), theme, zoom, markers=[])
    legend = create_legend_entries(
        [(kind, "") for kind in SEARCH_MARK_KINDS], rendered.view.last_projection, scene
    )
    seen = set()
    for index, entry in enumerate(legend):
        x, y = rendered.view.cell_to_point(len(maze) // 8 * (2 * index + 1))
        if theme is THEME_256:
            appearance = decode_style(entry.styles[1])[1]
            assert appearance in decode_style(rendered.canvas.style_rows[y][x])
        else:
            appearance = entry.swatch[1]
            assert appearance == rendered.rows[y][x]
        seen.add(appearance)
    assert len(seen) == len(SEARCH_MARK_KINDS)


@pytest.mark.parametrize("theme", [THEME_MONOCHROME, THEME_ASCII])
def test_line_kinds_have_distinct_glyphs_without_color(theme):
    maze = create_corridor(3)
    kinds = (marks.PATH, marks.OPTIMAL_PATH, marks.WRONG_TURN, marks.LOOP_ERASED_PATH)
    scenes = (Scene(maze, lines=(PathOverlay(maze, kind, [0, 1, 2]),)) for kind in kinds)
    glyphs = {RenderedMaze(scene, (13, 3), theme).get_glyphs(1) for scene in scenes}
    assert len(glyphs - {" ", theme.glyphs.junctions[LEFT | RIGHT]}) == len(kinds)


def test_text_has_contrast_on_every_background():
    backgrounds = (
        *color_ids.VISITED_RAMP,
        *color_ids.BACKWARD_VISITED_RAMP,
        color_ids.FRONTIER,
        *color_ids.HEAT,
        *color_ids.COSTS,
    )
    for background in backgrounds:
        for style in (get_legible_style(background), get_legible_style(background, HINT_ON_DARK)):
            dark, light = sorted(
                compute_luminance(THEME_256.definition.colors_256[color_id])
                for color_id in decode_style(style)
            )
            assert (light + 0.05) / (dark + 0.05) >= 3, background


def test_arrows_point_to_parent_and_oversized_numbers_are_omitted():
    scene = Scene(create_corridor(4), bytes([pack_mark(marks.VISITED, LEFT)]) * 4, show_arrows=True)
    scene = scene._replace(get_cell_label=["", "7", "123", "1234"].__getitem__)
    assert RenderedMaze(scene, (17, 3), markers=[]).rows[1] == "│ ←   7  123  ← │"


@pytest.mark.parametrize("theme", [THEME_256, THEME_MONOCHROME])
def test_heat_map_shows_distances_only_if_all_fit(theme):
    def list_numbers(length):
        maze = create_corridor(length)
        rendered = RenderedMaze(
            Scene(maze, heat=run_job(compute_distance_map_job(maze, 0))),
            (81, 3),
            theme,
            Zoom.CLOSE,
            [],
        )
        return re.findall(r"\d+", rendered.text)

    assert list_numbers(20) == [str(steps) for steps in range(20)]
    assert list_numbers(1002) == []


def test_heat_map_hides_unseen_cells():
    maze = create_corridor(4)
    visibility = bytes([marks.IN_SIGHT] * 2 + [marks.UNSEEN] * 2)
    rendered = RenderedMaze(
        Scene(maze, visibility=visibility, heat=run_job(compute_distance_map_job(maze, 0))),
        (17, 3),
        markers=[],
    )
    assert (
        re.findall(r"\d", rendered.text) == ["0", "1"]
        and rendered.get_background(3) == color_ids.VOID
    )


def test_heat_map_uses_letters_without_color_in_dense_zoom():
    maze = create_corridor(8)
    rendered = RenderedMaze(
        Scene(maze, heat=run_job(compute_distance_map_job(maze, 0))),
        (17, 3),
        THEME_MONOCHROME,
        Zoom.DENSE,
        [],
    )
    assert "".join(map(rendered.get_glyphs, range(8))) == "stuvwxyz"


def test_path_over_mud_is_continuous():
    maze = parse_maze("P~~~T")
    rendered = RenderedMaze(Scene(maze, lines=(PathOverlay(maze, marks.PATH, range(5)),)), (10, 1))
    assert rendered.rows == ["P ━━━━━━T "] and rendered.get_background(2) == color_ids.MUD


def test_costs_have_digits_and_distinct_backgrounds():
    maze = create_corridor(9)
    maze.costs[:] = range(1, 10)
    rendered = RenderedMaze(maze, (37, 3), markers=[])
    assert "".join(map(rendered.get_glyphs, range(9))) == " 23456789"
    assert len({SCREEN_COLORS[rendered.get_background(cell)] for cell in range(9)}) == 9


def test_cost_digit_is_omitted_beside_visit_number():
    maze = create_corridor(2)
    maze.costs[:] = 3, 4
    visited = bytes([pack_mark(marks.VISITED, LEFT), marks.NO_MARK])
    scene = Scene(maze, visited, show_arrows=True, get_cell_label=lambda cell: "7")
    assert RenderedMaze(scene, (9, 3), markers=[]).rows[1] == "│ 7   4 │"


@pytest.mark.parametrize(
    "theme, glyphs", [(THEME_16, "╲╱"), (THEME_ASCII, "\\/"), (THEME_256, "⠙⣠")]
)
def test_diagonal_glyph_matches_direction(theme, glyphs):
    maze = parse_maze("P.. ... ..T")
    for path, glyph in zip(([0, 4, 8], [6, 4, 2]), glyphs, strict=True):
        scene = Scene(maze, lines=(PathOverlay(maze, marks.PATH, path),))
        assert RenderedMaze(scene, (6, 3), theme).get_glyphs(4) == glyph


def test_remembered_cells_are_dimmed_on_request_and_fog_hides_target_but_not_minotaur():
    maze = create_corridor(9)
    maze.targets = (8,)
    maze.minotaur = 7
    visibility = bytes([marks.IN_SIGHT] * 5 + [marks.REMEMBERED] + [marks.UNSEEN] * 3)
    for is_dimmed, expected_color in ((True, color_ids.FADED_WALL), (False, color_ids.WALL)):
        scene = Scene(maze, visibility=visibility, dim_remembered=is_dimmed)
        rendered = RenderedMaze(scene, (37, 3), markers=create_non_player_markers(maze))
        assert decode_style(rendered.canvas.style_rows[0][22])[0] == expected_color
    assert "M" in rendered.text and "T" not in rendered.text


def test_glow_spreads_along_passages():
    maze = parse_maze("T#. .#. ..P")

    def find_glowing_cells(progress):
        rendered = RenderedMaze(Scene(maze, glow=GlowEffect(0, progress)), (6, 3), markers=[])
        return {cell for cell in range(9) if rendered.get_background(cell) in color_ids.GLOW}

    assert [find_glowing_cells(progress) for progress in (0, 0.2, 1)] == [
        {0},
        {0, 3, 6},
        {0, 2, 3, 5, 6, 7, 8},
    ]


def test_markers_are_distinct_without_color():
    maze = parse_maze("PxXyYzZMET12", portals=["12"])

    def list_labels(state):
        rendered = RenderedMaze(
            maze,
            (48, 2),
            THEME_MONOCHROME,
            markers=create_non_player_markers(maze, state, include_unused_exit=True),
        )
        return [rendered.get_glyphs(cell, 1).strip() for cell in range(1, 12)]

    assert list_labels(None) == ["a", "[A]", "b", "[B]", "c", "[C]", "M", "E", "T", "1>", "(1)"]
    assert list_labels(GameState(0, key_mask=0b010))[:6] == ["a", "[A]", "", "[ ]", "c", "[C]"]


@pytest.mark.parametrize("escape", [False, True])
def test_exit_has_badge_only_in_escape_mode(escape):
    rendered = RenderedMaze(parse_maze("PET", escape=escape), (6, 1))
    assert (rendered.get_background(1) == color_ids.EXIT) == escape


@pytest.mark.parametrize("zoom", [Zoom.CLOSE, Zoom.DENSE, Zoom.OVERVIEW])
def test_many_targets_share_one_marker_that_draws_all(zoom):
    maze = Maze(300, 300, is_tiled=True)
    maze.targets = tuple(range(1, len(maze)))
    rendered = RenderedMaze(maze, (40, 10), zoom=zoom)
    window = rendered.view.window
    assert len(create_non_player_markers(maze)) == 1
    marker_count = window.width * window.height // rendered.view.last_projection.marker_width
    assert rendered.text.count("T") == marker_count - 1


def test_offscreen_target_and_minotaur_get_arrows():
    maze = Maze(40, 40)
    maze.targets = (39,)
    maze.minotaur = 39 * 40
    text = RenderedMaze(maze, (40, 12), zoom=Zoom.CLOSE).text
    assert " T → " in text and " M ↓ " in text


def test_adjacent_solid_cells_merge():
    maze = Maze(3, 1)
    for cell in (1, 2):
        maze.set_solid(cell, is_solid=True)
    assert RenderedMaze(maze, (13, 3), markers=[]).rows == [
        "┌───┬───────┐",
        "│   │███████│",
        "└───┴───────┘",
    ]
