"""Runs an unmodified script in a child process, and turns its searches into recordings."""

import json
import os
import pickle
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

from mazegame.formats.paths import make_absolute
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.grid.layers import make_byte_translation_table
from mazegame.model.grid.maze import DOWN, NO_CELL, RIGHT, Cell, Maze
from mazegame.model.jobs import Job
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import SearchOptions
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.limits import SCRIPT_INFERENCE_SECONDS, SCRIPT_LIMITS
from mazegame.user_solver.process import SupervisedProcess
from mazegame.user_solver.protocol import (
    ExecutionSnapshot,
    RunResult,
    Script,
    ScriptRequest,
    ScriptSearch,
    decode_snapshot,
)
from mazegame.user_solver.recording import SolverRecording
from mazegame.user_solver.session import (
    CHILD_COMMAND,
    GRACE_SECONDS,
    READ_TIMEOUT_SECONDS,
    classify_limit_or_signal_exit,
)
from mazegame.user_solver.visit_order import analyze_visits_job

_IS_RIGHT_OPEN = make_byte_translation_table(lambda sides: bool(sides & RIGHT))
_IS_DOWN_OPEN = make_byte_translation_table(lambda sides: bool(sides & DOWN))


class ScriptRun(NamedTuple):
    """One execution of a script, with at least one search."""

    script: Script
    searches: list[ScriptSearch]  # in execution order
    layers: list[str]
    result: RunResult
    sources: dict[str, list[str]]
    last_snapshot: ExecutionSnapshot

    def resolve_search_index(self, search_number: int | None) -> int:
        """Return the index of the 1-based `search_number`, which defaults to the last search."""
        count = len(self.searches)
        if search_number and search_number > count:
            searches = f"{count} searches" if count > 1 else "1 search"
            raise MazeError(f"--search {search_number}: the script ran {searches}")
        return (search_number or count) - 1

    def get_search_options(self, index: int) -> SearchOptions:
        search = self.searches[index]
        return SearchOptions(moves=search.move_count if search.is_tiled else 4)

    def create_recording_job(self, index: int) -> Job[SolverRecording]:
        """Return the search at `index`, ungraded: the script's rules and costs are its own."""
        search = self.searches[index]
        maze = _build_maze_from_script_search(
            search, bytes.fromhex(self.layers[search.layer_index])
        )
        parents = yield from _infer_parents_job(search, maze, self.get_search_options(index))
        is_last = index == len(self.searches) - 1
        result = self.result if is_last else RunResult(self.result.seconds)
        return SolverRecording(
            user_solver=UserSolver(os.path.basename(self.script.path), self.script.path),
            maze=maze,
            visits=search.visits,
            parents=parents,
            outcome=SearchOutcome(search.path, None, len(search.visits), gave_up=False),
            verdict=result.failure or "ok",
            explanation=result.message,
            traceback=result.traceback,
            valid_prefix=[],
            error_cell=None,
            better_path=None,
            seconds=result.seconds,
            sources=self.sources,
            snapshots=list(map(decode_snapshot, search.snapshots)),
            last_snapshot=self.last_snapshot if is_last else ExecutionSnapshot(),
            headline=_format_script_path_headline(search),
        )


def run_script_job(script: Script, *, capture_snapshots: bool) -> Job[ScriptRun]:
    """Run `script` once. Raise MazeError, with the cause, if it has no search to show."""
    limits = SCRIPT_LIMITS
    request = ScriptRequest(
        script._replace(path=make_absolute(script.path)), limits.timeout_seconds, capture_snapshots
    )
    output = bytearray()
    with closing(SupervisedProcess(CHILD_COMMAND, limits.max_memory_bytes)) as process:
        hard_timeout = limits.timeout_seconds + SCRIPT_INFERENCE_SECONDS + GRACE_SECONDS
        process.reset_limits(hard_timeout, limits.max_output_bytes)
        process.send_input(pickle.dumps(request))
        while (chunk := process.read_output_chunk(READ_TIMEOUT_SECONDS)) is not None:
            output += chunk
            if output.endswith(b"\n") and output.startswith(
                b"ending ", output.rfind(b"\n", 0, -1) + 1
            ):
                break
            yield min(1, (time.monotonic() - process.start_time) / hard_timeout)
        termination = classify_limit_or_signal_exit(process, limits, 0) if chunk is None else None
    run = _parse_script_child_output(script, output, termination)
    if not run.searches:
        raise MazeError(f"{os.path.basename(script.path)}: {run.result.message}")
    return run


def _infer_parents_job(
    search: ScriptSearch, maze: Maze, options: SearchOptions
) -> Job[Sequence[Cell]]:
    if search.has_long_moves:  # an adjacent visit need not be the parent
        return [NO_CELL] * len(maze)
    if options.moves == 8:  # a script's diagonal move may cut a corner
        maze = Maze(maze.width, maze.height, is_tiled=True)
        maze.connect_floor_cells()
    analysis = yield from analyze_visits_job(GridGraph(maze, options), search.visits)
    return analysis.infer_parents(search.path, is_recursive=search.is_recursive)


def _parse_script_child_output(
    script: Script, output: bytearray, termination: RunResult | None
) -> ScriptRun:
    result = termination or RunResult(0, "crashed", "It ended the interpreter.")
    run = ScriptRun(script, [], [], result, {}, ExecutionSnapshot())
    for line in output.split(b"\n")[:-1]:  # the last is empty or truncated
        kind, _, text = line.partition(b" ")
        fields: list[Any] = json.loads(text)
        if kind == b"source":
            run.sources[fields[0]] = fields[1]
        elif kind == b"script":
            run = run._replace(layers=fields[0], searches=list(map(ScriptSearch._make, fields[1])))
        elif kind == b"detail":
            run = run._replace(last_snapshot=decode_snapshot(fields))
        else:
            run = run._replace(result=RunResult(*fields))
    return run


def _build_maze_from_script_search(search: ScriptSearch, layer: bytes) -> Maze:
    maze = Maze(search.width, len(layer) // search.width, is_tiled=search.is_tiled)
    if search.is_tiled:
        maze.costs = bytearray(layer)
        maze.connect_floor_cells()
    else:
        maze.set_passages(layer.translate(_IS_RIGHT_OPEN), layer.translate(_IS_DOWN_OPEN))
    maze.start = search.visits[0]
    maze.targets = () if search.target is None else (search.target,)
    return maze


def _format_script_path_headline(search: ScriptSearch) -> str:
    """Avoid "No route" without a path: the script may compute only a distance or a boolean."""
    if search.path:
        return f"Route: {format_count(len(search.path) - 1, 'step')}"
    return (
        "Several routes among its results"
        if search.has_multiple_paths
        else "No route among its results"
    )
