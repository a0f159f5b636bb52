"""Runs an unmodified script in the child process, and reports its searches."""

import gc
import sys
import time
from io import BytesIO, TextIOWrapper
from itertools import takewhile
from typing import BinaryIO

from mazegame.model.grid import maze as grid
from mazegame.model.grid.layers import make_byte_translation_table
from mazegame.user_solver.child.reporter import EventReporter
from mazegame.user_solver.child.script import walls
from mazegame.user_solver.child.script.recorder import TraceLimitError
from mazegame.user_solver.child.script.searches import Search
from mazegame.user_solver.child.script.tracing import trace_script
from mazegame.user_solver.child.script.traversals import InferenceError
from mazegame.user_solver.child.solver_thread import start_solver_thread
from mazegame.user_solver.child.user_code import (
    GENERAL_ADVICE_BY_ERROR_PATTERN,
    SourceLocation,
    UserCode,
    describe_crash,
    format_user_traceback,
)
from mazegame.user_solver.limits import SCRIPT_INFERENCE_SECONDS, format_timeout_message
from mazegame.user_solver.protocol import RunResult, ScriptRequest, ScriptResponse, ScriptSearch

STACK_CELL_COUNT = 50_000  # for the recursion limit, since the size of the maze is unknown
GC_THRESHOLD = 200_000  # the default makes a large trace a third slower
ADVICE_BY_ERROR_PATTERN = {
    r"^FileNotFoundError": "A relative path starts at the working directory, as with `python`.",
    r"^ModuleNotFoundError": "Install it in the environment that mazegame runs in.",
    **GENERAL_ADVICE_BY_ERROR_PATTERN,
}
SIDE_BY_WALL = {
    walls.UP: grid.UP,
    walls.RIGHT: grid.RIGHT,
    walls.DOWN: grid.DOWN,
    walls.LEFT: grid.LEFT,
}
_COST_BY_TILE = make_byte_translation_table(lambda is_wall: grid.SOLID if is_wall else grid.FLOOR)
_OPEN_SIDES_BY_WALLS = make_byte_translation_table(
    lambda mask: sum(side for wall, side in SIDE_BY_WALL.items() if not mask & wall)
)


def handle_script_request(request: ScriptRequest, responses: BinaryIO) -> None:
    code = UserCode(request.script.path)
    reporter = EventReporter(responses, code, request.capture_snapshots)
    sys.stdin = TextIOWrapper(BytesIO(request.script.stdin), "utf-8")
    gc.set_threshold(GC_THRESHOLD)
    with code.enable_sibling_module_imports():
        reporter.send_result(ScriptHandler(request, code, reporter).trace_script_within_timeout())


class ScriptHandler:
    def __init__(self, request: ScriptRequest, code: UserCode, reporter: EventReporter) -> None:
        self._request = request
        self._code = code
        self._reporter = reporter
        self._start_time = time.perf_counter()
        self._result: RunResult | None = None

    def trace_script_within_timeout(self) -> RunResult:
        self._reporter.send_source_file_once(self._request.script.path)
        thread = start_solver_thread(self._trace_and_send_searches, STACK_CELL_COUNT)
        thread.join(self._request.timeout_seconds + SCRIPT_INFERENCE_SECONDS)
        return self._result or self._report_timeout(self._code.find_thread_location(thread))

    def _trace_and_send_searches(self) -> None:
        script = self._request.script
        try:
            trace = trace_script(
                script.path,
                call_expression=script.call_expression,
                cell_expression=script.cell_expression,
                arguments=script.arguments,
                take_snapshot=self._reporter.get_snapshot_callback(),
                is_user_file=self._code.contains_file,
                timeout=self._request.timeout_seconds,
            )
        except InferenceError as error:
            self._result = RunResult(self._elapsed_seconds, message=str(error))
        except BaseException as error:
            self._result = self._report_error(error)
        else:
            self._reporter.send_message("script", _create_script_response(trace.searches))
            self._reporter.send_snapshot(None)
            self._result = (
                self._report_error(trace.error) if trace.error else RunResult(self._elapsed_seconds)
            )

    def _report_error(self, error: BaseException) -> RunResult:
        location = self._code.find_error_location(error)
        if isinstance(error, TraceLimitError):
            return self._report_timeout(location, str(error))
        self._reporter.send_snapshot(location)
        location_text = self._code.format_location(location)
        if isinstance(error, SyntaxError) and error.filename in ("--call", "--cell"):
            return RunResult(0, message=f"{error.filename} is not an expression: {error.msg}.")
        if not location and self._request.script.call_expression:
            location_text = " in --call"
        message = describe_crash(error, location_text, advice_by_pattern=ADVICE_BY_ERROR_PATTERN)
        traceback = format_user_traceback(error, self._code)
        return RunResult(self._elapsed_seconds, "crashed", message, traceback)

    def _report_timeout(self, location: SourceLocation | None, message: str = "") -> RunResult:
        self._reporter.send_snapshot(location)
        message = message or format_timeout_message(
            self._request.timeout_seconds, self._code.format_location(location)
        )
        return RunResult(self._elapsed_seconds, "too slow", message)

    @property
    def _elapsed_seconds(self) -> float:
        return time.perf_counter() - self._start_time


def _create_script_response(searches: list[Search]) -> ScriptResponse:
    layer_indexes: dict[str, int] = {}
    converted = []
    for search in searches:
        table = _OPEN_SIDES_BY_WALLS if search.walls.is_thin else _COST_BY_TILE
        layer = b"".join(search.walls.rows).translate(table).hex()
        converted.append(
            _convert_to_script_search(search, layer_indexes.setdefault(layer, len(layer_indexes)))
        )
    return ScriptResponse(list(layer_indexes), converted)


def _convert_to_script_search(search: Search, layer_index: int) -> ScriptSearch:
    width = len(search.walls.rows[0])
    return ScriptSearch(
        function_name=search.function_name,
        array_name=search.array_name,
        cell_expression=search.cell_expression,
        width=width,
        is_tiled=not search.walls.is_thin,
        layer_index=layer_index,
        move_count=search.move_count,
        target=search.target and search.target[0] * width + search.target[1],
        visits=[row * width + column for (row, column), _, _ in search.visits],
        path=[row * width + column for row, column in search.path] if search.path else None,
        has_multiple_paths=search.has_multiple_paths,
        is_recursive=search.is_recursive,
        avoids_open_cells=search.avoids_open_cells,
        has_long_moves=search.has_long_moves,
        snapshots=list(takewhile(bool, (visit.snapshot for visit in search.visits))),
    )
