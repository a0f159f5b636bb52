"""The entry points: trace a whole script, or one call of a function in it."""

import ast
import builtins
import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType, TracebackType
from typing import NamedTuple

from mazegame.user_solver.child.script.current_cell import find_likeliest_current_cell
from mazegame.user_solver.child.script.environment import (
    UserModuleImporter,
    enter_script_environment,
)
from mazegame.user_solver.child.script.instrumentation import Instrumenter
from mazegame.user_solver.child.script.recorder import EVENT_SIZE, Recorder
from mazegame.user_solver.child.script.regions import Axes
from mazegame.user_solver.child.script.searches import (
    Search,
    infer_searches_from_event_log,
)
from mazegame.user_solver.child.script.sites import Site
from mazegame.user_solver.child.script.snapshots import TakeSnapshot
from mazegame.user_solver.child.script.suggestions import (
    find_functions_and_public_methods,
    list_signatures,
    suggest_solver_call_expression,
)
from mazegame.user_solver.child.script.traversals import InferenceError
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import Walls

type FilePredicate = Callable[[str], bool]  # selects the imported modules that are traced
type StopCall = Callable[[], None]  # ends a traced call with TraceLimitError, from any thread


@dataclass(frozen=True, slots=True)
class Trace:
    searches: list[Search]  # in execution order
    error: BaseException | None  # that ended the script, with none of this package's frames
    return_value: object = None  # of the --call expression or the function


class NoSearchError(InferenceError):
    def __init__(self, message: str, functions: list[str], suggested_call: str | None) -> None:
        if functions:
            message += f" Its functions are {', '.join(functions)}."
        if suggested_call:
            message += f" Try --call '{suggested_call}'."
        super().__init__(message)
        self.functions, self.suggested_call = functions, suggested_call


def trace_script(
    path: str,
    *,
    call_expression: str | None = None,
    cell_expression: str | None = None,
    arguments: Sequence[str] = (),
    take_snapshot: TakeSnapshot | None = None,
    is_user_file: FilePredicate = lambda path: False,
    timeout: float = math.inf,
) -> Trace:
    """Run `path` as `__main__`, then evaluate `call_expression`, and return the searches.

    The result has a search or an error, or both. Raise InferenceError if the script ran without
    a search that can be shown, and SyntaxError if the script or an expression does not parse.
    """
    call = compile(call_expression, "--call", "eval") if call_expression else None
    script = _InstrumentedScript(path, "__main__", cell_expression, take_snapshot, is_user_file)
    script.recorder.deadline = time.monotonic() + timeout
    return_value, error = script.record_module_and_driver(
        arguments, lambda: call and eval(call, script.namespace)
    )
    if cell_expression and not any(site.is_override for site in script.recorder.sites):
        raise InferenceError(f"The script assigns no variable of --cell '{cell_expression}'.")
    searches = infer_searches_from_event_log(script.recorder)
    is_end_of_input = _is_end_of_input(error)
    if searches or (error and not is_end_of_input):
        return Trace(searches, None if is_end_of_input else error, return_value)
    if error:
        raise InferenceError(
            "The script calls input() before it searches, and there is no keyboard to read. "
            "Assign those values in the script."
        )
    if cell_expression:
        raise InferenceError(f"No search has --cell '{cell_expression}' as its current cell.")
    functions = find_functions_and_public_methods(ast.parse(Path(path).read_bytes()))
    has_run = script.recorder.has_opened_region or call
    raise NoSearchError(
        "The script ran no search that moves between adjacent cells of a grid."
        + (" If it did, name its current cell with --cell." if has_run else ""),
        list_signatures(functions),
        None if has_run else suggest_solver_call_expression(functions, script.namespace),
    )


def trace_grid_solver_function(
    path: str,
    function_name: str,
    grid: list[list[int]],
    start: Position,
    target: Position,
    *,
    take_snapshot: TakeSnapshot | None = None,
    is_user_file: FilePredicate = lambda path: False,
    on_loaded: Callable[[StopCall], None] = lambda stop_call: None,
    convert_grid: Callable[[list[list[int]]], object] = lambda rows: rows,
    known_axes: Axes | None = None,
    max_call_events: float = math.inf,
) -> Trace:
    """Import `path` and trace `function_name(grid, start, target)`. In `grid`, 1 is a wall.

    `searches` is empty if the function examines no neighbors in a 2-D array, or if its current
    cell is ambiguous. The import may end at an input(), once the function is defined.
    With `known_axes`, from a search of the same function, no other axes are tried.
    """
    script = _InstrumentedScript(path, "__solver__", None, take_snapshot, is_user_file)
    script.recorder.known_axes = known_axes

    def call_function() -> object:
        if not callable(function := script.namespace.get(function_name)):
            raise NameError(f"{os.path.basename(path)} has no function {function_name!r}")
        script.recorder.root.children = None  # searches that ran during the import
        script.recorder.max_events = len(script.recorder.events) // EVENT_SIZE + max_call_events
        argument = convert_grid([row.copy() for row in grid])
        on_loaded(script.recorder.request_stop)
        return function(argument, start, target)

    return_value, error = script.record_module_and_driver((), call_function, function_name)
    searches = _infer_searches_of_grid(script.recorder, grid) or _infer_searches_of_padded_grid(
        script.recorder, grid, start
    )
    return Trace(searches, error, return_value)


def _infer_searches_of_grid(recorder: Recorder, grid: list[list[int]]) -> list[Search]:
    try:
        return infer_searches_from_event_log(recorder, Walls(list(map(bytes, grid)), values=("1",)))
    except InferenceError:
        return []


def _infer_searches_of_padded_grid(
    recorder: Recorder, grid: list[list[int]], start: Position
) -> list[Search]:
    """Return the searches of a copy of `grid` in a border of walls. Only `visits` index `grid`."""
    border = [1] * (len(grid[0]) + 2)
    padded_grid = [border, *([1, *row, 1] for row in grid), border]
    to_cell = Axes(origin=(-1, -1)).to_cell
    return [
        replace(
            search,
            visits=[visit._replace(position=to_cell(visit.position)) for visit in search.visits],
        )
        for search in _infer_searches_of_grid(recorder, padded_grid)
        if to_cell(search.start) == start
    ]


@lru_cache(maxsize=1)  # `check` traces one file on many mazes
def _instrument_first_module(
    path: str, source: bytes, cell_expression: str | None
) -> tuple[CodeType, list[Site], list[object]]:
    """Return the code, and the sites and slots that a new recorder needs for it."""
    recorder = Recorder(None, find_likeliest_current_cell)
    return (
        _instrument_module(path, source, cell_expression, recorder),
        recorder.sites,
        recorder.slots,
    )


def _instrument_module(
    path: str, source: bytes, cell_expression: str | None, recorder: Recorder
) -> CodeType:
    tree = ast.parse(source, path)
    return Instrumenter(tree, cell_expression, recorder.sites, recorder.slots).compile_script(path)


class _CallOutcome(NamedTuple):
    return_value: object
    error: BaseException | None


class _InstrumentedScript:
    def __init__(
        self,
        path: str,
        module_name: str,
        cell_expression: str | None,
        take_snapshot: TakeSnapshot | None,
        is_user_file: FilePredicate,
    ) -> None:
        self.recorder = Recorder(take_snapshot, find_likeliest_current_cell)
        self._path = path
        self._cell_expression = cell_expression
        self._importer = UserModuleImporter(is_user_file, self._execute_module)
        # As builtins, the hooks stay out of the script's globals().
        self._builtins = vars(builtins) | self.recorder.create_hooks()
        self._code, self.recorder.sites[:], self.recorder.slots[:] = _instrument_first_module(
            path, Path(path).read_bytes(), cell_expression
        )
        self._module = ModuleType(module_name)
        self.namespace = vars(self._module)
        self.namespace.update(__file__=path, __builtins__=self._builtins)

    def _execute_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        path = str(module.__file__)
        code = _instrument_module(
            path, Path(path).read_bytes(), self._cell_expression, self.recorder
        )
        exec(code, vars(module))

    def record_module_and_driver(
        self, arguments: Sequence[str], driver: Callable[[], object], function_name: str = ""
    ) -> _CallOutcome:
        """Execute the module with `arguments` in `sys.argv`, and then call `driver`.

        The module may end at an input() if it has defined `function_name` by then.
        """
        return_value, error = None, None
        with enter_script_environment(self._module, [self._path, *arguments], self._importer):
            try:
                try:
                    exec(self._code, self.namespace)
                except EOFError:
                    if function_name not in self.namespace:
                        raise
                return_value = driver()
            except SystemExit as exit_error:
                error = _remove_internal_frames(exit_error) if exit_error.code else None
            except BaseException as script_error:
                error = _remove_internal_frames(script_error)
        if limit_error := self.recorder.limit_error:
            error = _remove_internal_frames(limit_error)
        # A prompt for input() is not a failure of the search that precedes it.
        self.recorder.finish_recording(self.namespace, None if _is_end_of_input(error) else error)
        return _CallOutcome(return_value, error)


def _is_end_of_input(error: BaseException | None) -> bool:
    """True for the error of input(), but not for that of a truncated data file."""
    return isinstance(error, EOFError) and error.args == ("EOF when reading a line",)


def _remove_internal_frames(error: BaseException) -> BaseException:
    entries = []
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_globals.get("__package__") != __package__:
            entries.append(entry)
        entry = entry.tb_next
    traceback = None
    for entry in reversed(entries):
        traceback = TracebackType(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return error.with_traceback(traceback)
