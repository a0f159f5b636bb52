"""The child's entry point: for each request, loads the file, calls `solve`, and reports."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from functools import partial
from reprlib import repr as abbreviate
from types import ModuleType
from typing import Any

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Position
from mazegame.model.search.position_maze import validate_position
from mazegame.user_solver.child.maze import CELLS_NOUN, create_solver_input
from mazegame.user_solver.child.reporter import EventReporter
from mazegame.user_solver.child.solver_clock import read_solver_clock, wait_within_timeout
from mazegame.user_solver.child.solver_thread import start_solver_thread
from mazegame.user_solver.child.user_code import (
    SourceLocation,
    UserCode,
    describe_crash,
    format_user_traceback,
)
from mazegame.user_solver.limits import format_timeout_message
from mazegame.user_solver.protocol import RunResult, ScriptRequest, SolveRequest
from mazegame.user_solver.signatures import describe_missing_function

INFERENCE_FRACTION = 0.3  # of the timeout, to infer the visits of a function that was stopped
MAX_INFERENCE_SECONDS = 0.7
STOP_FRACTION = 0.04  # of the timeout, for a traced function to reach a hook that stops it


def main() -> None:
    # The user's code must not read or write the protocol's pipes.
    requests = open(os.dup(0), "rb")  # noqa: SIM115
    responses = open(os.dup(1), "wb")  # noqa: SIM115
    null_descriptor = os.open(os.devnull, os.O_RDWR)
    os.dup2(null_descriptor, 0)
    os.dup2(null_descriptor, 1)
    sys.dont_write_bytecode = True
    while requests.peek(1):
        request: SolveRequest | ScriptRequest = pickle.load(requests)
        if isinstance(request, ScriptRequest):
            # Imported here, since it slows start-up.
            from mazegame.user_solver.child.script_handler import handle_script_request

            handle_script_request(request, responses)
            continue
        time.sleep = lambda seconds: None  # a solver's own animation must not exhaust its timeout
        code = UserCode(request.path)
        with code.enable_sibling_module_imports():
            SolveRequestHandler(
                request, code, EventReporter(responses, code, request.capture_snapshots)
            ).handle_request()


class SolveRequestHandler:
    """Runs the user's code on a thread with a large stack, and enforces the timeouts."""

    def __init__(self, request: SolveRequest, code: UserCode, reporter: EventReporter) -> None:
        self._request = request
        self._code = code
        self._reporter = reporter
        self._load_finished = threading.Event()
        self._run_finished = threading.Event()
        self._stop_traced_call: Callable[[], None] = lambda: None
        self._start_time: float | None = None
        self._has_all_visits = True
        self._result: RunResult | None = None

    def handle_request(self) -> None:
        request = self._request
        thread = start_solver_thread(self._run_solver_and_store_result, len(request.maze))
        wait = partial(wait_within_timeout, on_poll=self._reporter.send_heartbeat)
        if wait(self._load_finished, request.load_timeout_seconds):
            wait(self._run_finished, request.timeout_seconds)
            if request.grid_type:  # the tracer stops an endless search, and keeps its visits
                self._stop_traced_call()
                wait(self._run_finished, request.timeout_seconds * STOP_FRACTION)
                if not self._code.find_thread_location(thread):  # the function has been stopped
                    wait(
                        self._run_finished,
                        min(request.timeout_seconds * INFERENCE_FRACTION, MAX_INFERENCE_SECONDS),
                    )
        result = self._result or self._report_timeout(self._code.find_thread_location(thread))
        self._reporter.send_result(result._replace(has_all_visits=self._has_all_visits))

    def _run_solver_and_store_result(self) -> None:
        try:
            if self._request.grid_type:
                self._result = self._trace_grid_function()
            else:
                self._result = self._call_solve(self._import_solve_function())
        except BaseException as error:
            location = self._code.find_error_location(error)
            self._reporter.send_snapshot(location)
            message = describe_crash(
                error, self._code.format_location(location), is_loading=self._start_time is None
            )
            traceback = format_user_traceback(error, self._code)
            self._result = RunResult(self._elapsed_seconds, "crashed", message, traceback)
        self._load_finished.set()
        self._run_finished.set()

    def _import_solve_function(self) -> Any:
        """Execute the file under a name other than `__main__`, and return its `solve`, or None."""
        path = self._request.path
        module = sys.modules["__solver__"] = ModuleType("__solver__")
        module.__file__ = sys.argv[0] = path
        self._reporter.send_source_file_once(path)
        with open(path, "rb") as file:
            source = file.read()
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except EOFError:  # from input(), in the code that tests the function
            if self._request.function_name not in vars(module):
                raise
        return vars(module).get(self._request.function_name)

    def _call_solve(self, solve: Callable[[Any], object] | None) -> RunResult:
        request = self._request
        if not callable(solve):
            message = describe_missing_function(
                request.path, request.function_name, request.typed_path
            )
            return RunResult(0, "crashed", message)
        maze, to_position, item_noun = create_solver_input(
            request.maze, request.options, self._reporter.create_visit_callback()
        )
        self._mark_solver_loaded()
        return self._report_returned_path(solve(maze), to_position, item_noun)

    def _trace_grid_function(self) -> RunResult:
        from mazegame.user_solver.child import grid_function  # slows start-up

        def on_loaded(stop_call: Callable[[], None]) -> None:
            self._stop_traced_call = stop_call
            self._mark_solver_loaded()

        def import_untraced_function() -> Any:
            self._has_all_visits = False
            return self._import_solve_function()

        self._reporter.send_source_file_once(self._request.path)
        try:
            returned = grid_function.call_grid_function(
                self._request, self._code, self._reporter, on_loaded, import_untraced_function
            )
        except grid_function.TraceLimitError as error:
            self._has_all_visits = False
            return self._report_timeout(self._code.find_error_location(error), str(error))
        maze = self._request.maze
        path = grid_function.extract_path(returned, maze.cell_to_position(maze.targets[0]))
        result = self._report_returned_path(path, validate_position, CELLS_NOUN)
        if path is None and isinstance(returned, str):  # it may be a message of success
            message = f"It returned the text {abbreviate(returned)}, not a list of {CELLS_NOUN}."
            return result._replace(message=message)
        return result

    def _mark_solver_loaded(self) -> None:
        """End the timeout for loading, here and in the parent, and start that for solving."""
        self._reporter.send_solver_loaded_message()
        self._start_time = read_solver_clock()
        self._load_finished.set()

    def _report_returned_path(
        self, returned: object, to_position: Callable[[Any], Position], item_noun: str
    ) -> RunResult:
        cells = None
        if isinstance(returned, Iterable) and not isinstance(returned, str | Mapping | Set):
            cells = list(returned)
        seconds = self._elapsed_seconds
        self._reporter.send_snapshot(None)
        if returned is None:
            self._reporter.send_path(None)
            return RunResult(seconds)
        with suppress(MazeError):
            if cells is not None:
                self._reporter.send_path(list(map(to_position, cells)))
                return RunResult(seconds)
        expected = f"a list of {item_noun}, or None"
        return RunResult(
            seconds,
            "illegal",
            f"{self._request.function_name} returned {abbreviate(returned)}, not {expected}.",
        )

    def _report_timeout(self, location: SourceLocation | None, message: str = "") -> RunResult:
        self._reporter.send_snapshot(location)
        location_text = self._code.format_location(location)
        if self._start_time is None:
            seconds = self._request.load_timeout_seconds
            message = format_timeout_message(seconds, location_text)
            message += f" {self._request.function_name} had not yet been called."
            return RunResult(seconds, "too slow", message)
        return RunResult(
            self._elapsed_seconds if message else self._request.timeout_seconds,
            "too slow",
            message or format_timeout_message(self._request.timeout_seconds, location_text),
        )

    @property
    def _elapsed_seconds(self) -> float:
        return 0 if self._start_time is None else read_solver_clock() - self._start_time
