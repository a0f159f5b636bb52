"""Calls a solver that takes (grid, start, target), and reports the visits that it implies."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from math import inf
from numbers import Real
from types import ModuleType

from mazegame.model.grid.layers import split_rows
from mazegame.model.grid.maze import SOLID, Position
from mazegame.user_solver.child.reporter import EventReporter
from mazegame.user_solver.child.script.environment import (
    UserModuleImporter,
    enter_script_environment,
)
from mazegame.user_solver.child.script.recorder import TraceLimitError
from mazegame.user_solver.child.script.regions import Axes
from mazegame.user_solver.child.script.tracing import StopCall, trace_grid_solver_function
from mazegame.user_solver.child.user_code import UserCode
from mazegame.user_solver.protocol import ExecutionSnapshot, SolveRequest

__all__ = ["TraceLimitError", "call_grid_function", "extract_path"]

DIRECTIONS_PATTERN = r"[udlrnsew, ]+"
# The trace of a small maze is short, so that an endless search reaches the visit limit early.
BASE_EVENT_COUNT = 100_000
EVENTS_PER_CELL = 2_000
MIN_VISITS_FOR_AXES = 10  # a shorter search may fit the wrong axes by chance

# By file and function name. `check` traces one function on many mazes, in one process.
_known_axes: dict[tuple[str, str], Axes] = {}


def call_grid_function(
    request: SolveRequest,
    code: UserCode,
    reporter: EventReporter,
    on_loaded: Callable[[StopCall], None],
    import_untraced_function: Callable[[], Callable[..., object]],
) -> object:
    """Report the function's visits, and then return its result or raise its exception."""
    maze = request.maze
    target = maze.cell_to_position(maze.targets[0])
    start = maze.cell_to_position(maze.start)
    grid = [[int(cost == SOLID) for cost in row] for row in split_rows(maze.costs, maze.width)]
    convert_grid = _convert_to_array if request.grid_type == "numpy" else list
    function_key = request.path, request.function_name
    trace = trace_grid_solver_function(
        request.path,
        request.function_name,
        grid,
        start,
        target,
        take_snapshot=reporter.get_snapshot_callback(),
        is_user_file=code.contains_file,
        on_loaded=on_loaded,
        convert_grid=convert_grid,
        known_axes=_known_axes.get(function_key),
        max_call_events=BASE_EVENT_COUNT + EVENTS_PER_CELL * len(maze),
    )
    previous_snapshot = None
    for search in trace.searches:
        # A start on the diagonal is the same in either order of the axes.
        if search.start == start != start[::-1] and len(search.visits) >= MIN_VISITS_FOR_AXES:
            _known_axes[function_key] = search.axes
        for position, _, snapshot in search.visits:
            # The parent repeats the last snapshot, so an empty one must follow it.
            terminator = previous_snapshot and ExecutionSnapshot()
            reporter.send_inferred_visit(position, snapshot or terminator)
            previous_snapshot = snapshot
    if isinstance(trace.error, TraceLimitError) and str(trace.error):
        # The trace is full, but time is left: a correct search may scan the grid for each step.
        with _enter_untraced_environment(request.path):
            return import_untraced_function()(convert_grid(grid), start, target)
    if trace.error:
        raise trace.error
    return trace.return_value


def _convert_to_array(rows: list[list[int]]) -> object:
    return import_module("numpy").array(rows)


def _enter_untraced_environment(path: str) -> AbstractContextManager[None]:
    importer = UserModuleImporter(lambda _: False, lambda _: None)
    return enter_script_environment(ModuleType("__solver__"), [path], importer)


def extract_path(returned: object, target: Position) -> object:
    """Return the path in `returned`, or None for no path, or else `returned` itself.

    Code that was not written for this program returns `path, cost`, `visits, path` and the like.
    """
    items = [returned]
    if isinstance(returned, tuple):
        items = list(returned)
    elif isinstance(returned, dict) and "path" in returned:
        items = [returned["path"]]
    cell_lists = [
        item
        for item in items
        if isinstance(item, list | deque) and item and isinstance(item[0], tuple | list)
    ]
    # A list of visits may end at the target too, but it is never shorter than the path.
    paths = [cells for cells in cell_lists if target in (tuple(cells[0]), tuple(cells[-1]))]
    if not paths and any(map(_means_no_path, items)):
        return None
    return min(paths or cell_lists, key=len, default=returned)


def _means_no_path(value: object) -> bool:
    if isinstance(value, str):  # a message, unless it is a path as directions
        return not re.fullmatch(DIRECTIONS_PATTERN, value, re.IGNORECASE)
    if isinstance(value, list | deque):
        return not value
    return value is None or value is False or (isinstance(value, Real) and value in (-1, inf))
