"""The messages between the parent and a child that runs a Python file.

The child receives a pickled `SolveRequest` for each maze. It replies with the lines that any
program prints, and with `loaded`, `source`, `detail` and `ending` lines that hold JSON lists.
An empty line is a heartbeat: the child is still enforcing the timeout itself.
For a `ScriptRequest`, a `script` line with a `ScriptResponse` replaces the visits and the path.
"""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.search.options import SearchOptions
from mazegame.user_solver.signatures import GridType

DEFAULT_FUNCTION_NAME = "solve"
MAX_SNAPSHOTS = 10_000
MAX_PRINTED_LENGTH = 200
ELLIPSIS = "…"  # in place of the middle of a collection

type FailureVerdict = Literal["illegal", "crashed", "too slow"]


class SolveRequest(NamedTuple):
    path: str  # absolute
    typed_path: str  # as on the command line, for a suggested command
    maze: Maze
    options: SearchOptions
    load_timeout_seconds: float
    timeout_seconds: float
    capture_snapshots: bool
    function_name: str
    grid_type: GridType | None  # call it with (grid, start, target), and infer its visits


class Script(NamedTuple):
    """A file that runs unmodified, with its own maze."""

    path: str
    call_expression: str | None = None
    cell_expression: str | None = None
    arguments: Sequence[str] = ()
    stdin: bytes = b""


class ScriptRequest(NamedTuple):
    script: Script
    timeout_seconds: float
    capture_snapshots: bool


class ScriptSearch(NamedTuple):
    """One search of a script. Its cells index the script's own array, row by row."""

    function_name: str
    array_name: str  # empty if only the cells that it entered are known
    cell_expression: str
    width: int
    is_tiled: bool
    layer_index: int  # into `ScriptResponse.layers`
    move_count: int
    target: Cell | None
    visits: list[Cell]
    path: list[Cell] | None
    has_multiple_paths: bool
    is_recursive: bool
    avoids_open_cells: bool  # by a rule that the layer does not show
    has_long_moves: bool  # slides, jumps, or negative indexes that wrap
    snapshots: list[Any]  # for `decode_snapshot`, one for each of the first visits


class ScriptResponse(NamedTuple):
    layers: list[str]  # in hexadecimal: the costs of tiles, or the open sides of cells
    searches: list[ScriptSearch]  # in execution order


class VariableSnapshot(NamedTuple):
    name: str
    value_parts: list[str]  # for a collection, one for each item shown, and ELLIPSIS
    size: int | None  # of a collection


class ExecutionSnapshot(NamedTuple):
    """A solver's state at one moment. For a program, only `printed_line` is known."""

    printed_line: str = ""
    file: str = ""
    line: int = 0
    recursion_depth: int = 0  # 1 if there is no recursion
    variables: tuple[VariableSnapshot, ...] = ()


def decode_snapshot(fields: Sequence[Any]) -> ExecutionSnapshot:
    """Return the snapshot whose JSON form is `fields`."""
    printed_line, file, line, depth, variables = fields
    return ExecutionSnapshot(
        printed_line, file, line, depth, tuple(map(VariableSnapshot._make, variables))
    )


class RunResult(NamedTuple):
    seconds: float
    failure: FailureVerdict | None = None
    message: str = ""  # without a failure, the likely cause if a path was missed
    traceback: tuple[str, ...] = ()
    has_all_visits: bool = True  # false if a limit ended the tracing of a function


_IMPORT_PATTERN = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def has_solve_function(source: bytes, function_name: str = DEFAULT_FUNCTION_NAME) -> bool:
    """Return whether `source` defines the function, in any case, so a misnamed one is graded."""
    name = _extract_ascii(function_name.encode())
    pattern = rf"^(?:def\s+{name}\b|{name}\s*=)"
    return bool(re.search(pattern, _extract_ascii(source), re.MULTILINE | re.IGNORECASE))


def find_imported_modules(source: bytes) -> set[str]:
    """Return the top-level names of the modules that `source` imports."""
    return {
        name
        for match in _IMPORT_PATTERN.finditer(_extract_ascii(source))
        for name in re.findall(r"(?:^|,)\s*(\w+)", match[1] or match[2])
    }


def _extract_ascii(source: bytes) -> str:
    """Drop byte order marks and UTF-16's null bytes, so that no encoding hides a submission."""
    return source.decode("ascii", "ignore").replace("\0", "").replace("\r", "\n")
