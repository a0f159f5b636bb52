from mazegame.formats.writers.box import render_thin_wall_lines
from mazegame.model.grid.marks import VISITED, pack_mark
from mazegame.rendering.scene import Scene, create_path_scene
from tests.support.mazes import parse_maze


def test_cells_show_markers_and_numbers_or_costs():
    maze = parse_maze("PxX...MT")
    maze.costs[4] = 7
    assert (
        list(render_thin_wall_lines(Scene(maze), is_ascii=True))[1]
        == "| P   a   A       7       M   T |"
    )
    numbers = {3: "12", 4: "123", 5: "1234"}
    explored = Scene(
        maze, bytes([pack_mark(VISITED)]) * 8, get_cell_label=lambda cell: numbers.get(cell, "")
    )
    assert (
        list(render_thin_wall_lines(explored, is_ascii=True))[1]
        == "| P   a   A  12  123  .   M   T |"
    )


def test_diagonal_step_is_drawn_on_corner():
    assert list(
        render_thin_wall_lines(create_path_scene(parse_maze("P.T ..."), [0, 4, 2]), is_ascii=False)
    ) == [
        "┌───────────┐",
        "│ P       T │",
        "│   ╲   ╱   │",
        "│     •     │",
        "└───────────┘",
    ]
