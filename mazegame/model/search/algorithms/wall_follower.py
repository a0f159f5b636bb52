"""Wall following: keep one hand on a wall. It fails if the target is on an island."""

from collections.abc import Iterator
from functools import partial

from mazegame.model.grid.maze import NO_CELL, SIDES, Maze
from mazegame.model.search.events import ERASE_LOOP, FOUND, GIVE_UP, POP, PUSH, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import TARGET_TEST_LINE, FrontierType, Solver

# Quarter turns clockwise, which is the order of SIDES.
RIGHT_TURN = 1
LEFT_TURN = -1


def search_wall_follower(graph: Graph, start: Node, targets: Targets, *, hand: int) -> SearchSteps:
    assert graph.maze is not None
    path = [start]
    is_on_path = graph.create_node_byte_map()
    is_on_path[start] = True
    yield PUSH, start, NO_CELL, 0
    cells = _iter_wall_following_walk(graph.maze, start, hand)
    while path[-1] not in targets:
        cell = next(cells, None)
        if cell is None:
            yield GIVE_UP, path[-1], NO_CELL, 0
            return None
        if not is_on_path[cell]:
            is_on_path[cell] = True
            yield PUSH, cell, path[-1], 0
            path.append(cell)
            continue
        event = POP if path[-2] == cell else ERASE_LOOP
        while path[-1] != cell:
            is_on_path[path[-1]] = False
            yield event, path.pop(), cell, 0
    yield FOUND, path[-1], NO_CELL, 0
    return path


def _iter_wall_following_walk(maze: Maze, cell: Node, hand: int) -> Iterator[Node]:
    """Yield the cells along the wall, until the walk would repeat."""
    sides = maze.open_sides
    while sides[cell] == sum(SIDES):  # no wall to touch yet
        cell += 1
        yield cell
    if not sides[cell]:
        return
    wall = next(facing for facing, side in enumerate(SIDES) if not sides[cell] & side)
    facing = (wall - hand) % 4
    first_move = None
    while True:
        facing = (facing + hand) % 4
        while not sides[cell] & SIDES[facing]:
            facing = (facing - hand) % 4
        # Each move has a unique predecessor, so any cycle returns to the first move.
        if (cell, facing) == first_move:
            return
        first_move = first_move or (cell, facing)
        cell += maze.offset_by_side[SIDES[facing]]
        yield cell


def _create_wall_follower_solver(name: str, hand: int) -> Solver:
    return Solver(
        f"{name}-hand",
        f"{name.title()} hand",
        partial(search_wall_follower, hand=hand),
        FrontierType.PATH_STACK,
        (
            TARGET_TEST_LINE,
            (f"push the {name}most move", {PUSH: f"The {name} hand leads on to {{cell}}."}),
            (
                "on the path? pop to it",
                {
                    POP: "The wall leads back from {cell} to {source}.",
                    ERASE_LOOP: "Back at {source}: pop {cell}, which is on a cycle.",
                },
            ),
            ("full cycle? give up", {GIVE_UP: "This wall never touches the target."}),
        ),
        supported_options=(),
        needs_grid=True,
    )


LEFT_HAND = _create_wall_follower_solver("left", LEFT_TURN)
RIGHT_HAND = _create_wall_follower_solver("right", RIGHT_TURN)
