import json
from random import Random

import pytest

from mazegame.formats.native_json import deserialize_maze, serialize_maze
from mazegame.model.editor import MazeEditor, create_blank_maze
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import MUD, PORTAL_LABELS, RIGHT, SIDES, SOLID, UP, LevelOptions
from mazegame.model.grid.pieces import KEY_AND_DOOR, MINOTAUR, PIECE_TYPES, PORTAL
from tests.support.mazes import build_digraph, generate_random_maze, parse_maze


def apply_random_edit(editor, random):
    cell, other = random.choices(range(len(editor.maze)), k=2)
    side = random.choice(SIDES)
    cell_edits = (
        "toggle_solid",
        "toggle_mud",
        "toggle_exit",
        "place_start",
        "place_treasure",
    )
    name, *arguments = random.choice(
        [
            *((name, cell) for name in cell_edits),
            *(
                ("remove_piece", piece_type, placement[0])
                for piece_type in PIECE_TYPES
                for placement in piece_type.get_placements(editor.maze)
            ),
            ("add_piece", MINOTAUR, cell),
            ("add_piece", KEY_AND_DOOR, cell, other),
            ("set_cost", cell, random.randint(1, 9)),
            ("toggle_wall", cell, side),
            ("carve_passage", cell, side),
            ("add_piece", PORTAL, cell, other),
            ("set_level_details", str(cell), "", LevelOptions(escape=cell < other)),
        ]
    )
    getattr(editor, name)(*arguments)


def assert_valid_maze(maze):
    walls_only = maze.copy()
    walls_only.portals = {}
    graph = build_digraph(walls_only)
    assert all(
        graph.has_edge(b, a) and maze.compute_manhattan_distance(a, b) == 1 for a, b in graph.edges
    )
    occupied_cells = (*graph, *maze.endpoint_letters, *maze.portals, *maze.portals.values())
    assert all(maze.costs[cell] != SOLID for cell in occupied_cells)
    assert maze.exit is not None or not maze.level_options.escape
    walls_only.connect_floor_cells()
    assert walls_only.open_sides == maze.open_sides or not maze.is_tiled


@pytest.mark.parametrize("seed", range(25))
def test_random_edits_keep_maze_valid_and_undo_and_redo_exactly(seed):
    editor = MazeEditor(generate_random_maze(seed))
    random = Random(seed)
    maze_by_revision = {editor.revision: editor.maze.copy()}
    for _ in range(60):
        revision = editor.revision
        try:
            apply_random_edit(editor, random)
        except MazeError:
            assert editor.revision == revision
        assert maze_by_revision.setdefault(editor.revision, editor.maze.copy()) == editor.maze
        assert_valid_maze(editor.maze)
        assert deserialize_maze(json.loads(json.dumps(serialize_maze(editor.maze)))) == editor.maze
    for restore, final_revision in (
        (editor.undo, min(maze_by_revision)),
        (editor.redo, max(maze_by_revision)),
    ):
        while restore():
            assert editor.maze == maze_by_revision[editor.revision]
        assert editor.revision == final_revision


def test_edits_change_walls_costs_endpoints_and_portals():
    editor = MazeEditor(create_blank_maze(3, 2))
    editor.toggle_wall(0, RIGHT)
    editor.toggle_mud(1)
    editor.place_start(3)
    editor.place_treasure(2)
    editor.toggle_exit(5)
    editor.add_piece(PORTAL, 0, 4)
    maze = editor.maze
    assert (maze.get_open_side_toward(0, 1), maze.costs[1], maze.portals) == (0, MUD, {0: 4})
    assert maze.endpoint_letters == {3: "P", 2: "T", 5: "E"}
    assert editor.carve_passage(0, RIGHT) == 1 and maze.get_open_side_toward(0, 1)


def test_edit_after_undo_gets_new_revision_and_clears_redo():
    editor = MazeEditor(create_blank_maze(3, 2))
    editor.toggle_mud(1)
    undone = editor.revision
    editor.undo()
    editor.toggle_mud(2)
    assert editor.revision != undone and not editor.redo()


@pytest.mark.parametrize(
    ("edit", "arguments", "cause"),
    [
        ("carve_passage", (0, UP), "edge"),
        ("toggle_solid", (0,), "Move what stands there"),
        ("toggle_mud", (1,), "solid"),
        ("place_start", (2,), "taken"),
        ("toggle_exit", (3,), "needs an exit"),
        ("add_piece", (PORTAL, 0, 0), "two different floor cells"),
        ("remove_piece", (PORTAL, 0), "portal"),
        ("add_piece", (MINOTAUR, 0), "taken"),
        ("add_piece", (KEY_AND_DOOR, 1, 2), "solid"),
    ],
)
def test_invalid_edit_raises_and_changes_nothing(edit, arguments, cause):
    editor = MazeEditor(parse_maze("P#TE", escape=True))
    with pytest.raises(MazeError, match=cause):
        getattr(editor, edit)(*arguments)
    assert editor.maze == parse_maze("P#TE", escape=True) and not editor.undo()


def test_key_and_minotaur_limits_are_enforced():
    editor = MazeEditor(create_blank_maze(5, 5))
    with pytest.raises(MazeError, match="a cell each"):
        editor.add_piece(KEY_AND_DOOR, 1, 1)
    for key in (1, 2, 3):
        editor.add_piece(KEY_AND_DOOR, key, key + 5)
    with pytest.raises(MazeError, match="3 keys at most"):
        editor.add_piece(KEY_AND_DOOR, 4, 9)
    with pytest.raises(MazeError, match="2,500 cells"):
        MazeEditor(create_blank_maze(51, 50)).add_piece(MINOTAUR, 7)


def create_editor_at_portal_limit():
    editor = MazeEditor(create_blank_maze(7, 7))
    for entrance in range(len(PORTAL_LABELS)):
        editor.add_piece(PORTAL, entrance, 48)
    return editor


def test_portal_limit_is_enforced():
    with pytest.raises(MazeError, match="35 portals at most"):
        create_editor_at_portal_limit().add_piece(PORTAL, 40, 48)


def test_portal_can_be_redirected_at_limit():
    editor = create_editor_at_portal_limit()
    editor.add_piece(PORTAL, 0, 47)
    assert editor.maze.portals[0] == 47
