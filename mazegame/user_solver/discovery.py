"""Resolves --solver and --program to solvers. Nothing else may select code to run."""

import os
from collections.abc import Iterable
from math import prod
from pathlib import Path
from typing import NamedTuple

from mazegame.formats.argument_names import BUILTIN_PREFIX, find_builtin_solver
from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.maze import Maze
from mazegame.model.grid.tiles import compute_tile_grid_size
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.selection import get_solver_by_name
from mazegame.model.search.solver import PathGuarantee, Solver
from mazegame.user_solver.commands import resolve_command
from mazegame.user_solver.protocol import (
    DEFAULT_FUNCTION_NAME,
    find_imported_modules,
    has_solve_function,
)
from mazegame.user_solver.signatures import GridType, infer_grid_type

type TextAndIsProgram = tuple[str, bool]  # the value of one --solver or --program

MAX_USER_SOLVER_CELLS = 2049 * 2049  # in the form that the solver is given


class UserSolver(NamedTuple):
    """A Python file or a program, which runs in a child process. Implements `SolverProtocol`."""

    name: str
    path_or_command: str  # as typed on the command line
    is_program: bool = False
    grid_type: GridType | None = None  # if its function's parameters are (grid, start, target)

    @property
    def takes_grid(self) -> bool:
        return self.grid_type is not None

    @property
    def path(self) -> str:
        return _split_path_and_function_name(self.path_or_command)[0]

    @property
    def function_name(self) -> str:
        return _split_path_and_function_name(self.path_or_command)[1]

    @property
    def reads_tiles(self) -> bool:
        return self.is_program or self.takes_grid

    @property
    def title(self) -> str:
        return self.name

    @property
    def is_slow(self) -> bool:
        return False

    @property
    def supported_options(self) -> tuple[str, ...]:
        """`maze.neighbours` follows `order`. A solver that reads tiles has its own order."""
        return () if self.reads_tiles else ("order",)

    def get_effective_guarantee(self, options: SearchOptions) -> PathGuarantee:
        return PathGuarantee.ANY

    def find_incompatibility(
        self, maze: Maze | None, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
    ) -> MazeError | None:
        """Return an error if `maze` has more than a start, one target and passages."""
        name = self.name
        if maze is None:
            return MazeError(f"{name} needs a maze, so it cannot search an adjacency list")
        if maze.minotaur is not None:
            return MazeError(f"{name} is told only of cells, so it cannot dodge the Minotaur")
        if maze.key_door_pairs:
            return MazeError(f"{name} is told only of cells, so it cannot fetch keys")
        if maze.level_options.escape:
            return MazeError(f"{name} is told of one target, so it cannot escape with the treasure")
        if len(maze.targets) != 1:
            return MazeError(
                t"{name} is told of one target, and this maze has {len(maze.targets)}:"
                t" add {Option('target')}"
            )
        if self.reads_tiles and maze.portals:
            return MazeError(f"{name} reads only floor and wall, so it cannot use portals")
        cell_count = prod(compute_tile_grid_size(maze)) if self.reads_tiles else len(maze)
        if cell_count > MAX_USER_SOLVER_CELLS:
            return MazeError(
                f"{name} would be given {cell_count:,} cells,"
                f" and the limit is {MAX_USER_SOLVER_CELLS:,}"
            )
        return None


def resolve_solvers(
    arguments: Iterable[TextAndIsProgram], *, allow_directories: bool = False
) -> list[Solver | UserSolver]:
    solvers: list[Solver | UserSolver] = []
    for text, is_program in arguments:
        path, function_name = _split_path_and_function_name(text)
        if is_program:
            resolve_command(text)  # raises MazeError before any maze is built
            solvers.append(UserSolver(text, text, is_program=True))
        elif path.lower().endswith(".py") and not os.path.isdir(path):
            if not os.path.isfile(path):
                raise MazeError(f"there is no file {path}")
            solvers.append(_create_file_solver(os.path.basename(text), text))
        else:
            solvers += _resolve_name_or_directory(path, function_name, allow_directories)
    return _disambiguate_solver_names(solvers)


def _split_path_and_function_name(text: str) -> tuple[str, str]:
    """Return the path and the function's name in PATH or PATH:FUNCTION."""
    path, _, name = text.rpartition(":")
    has_function_name = (
        name.isidentifier()
        and (path.lower().endswith(".py") or os.path.isdir(path))
        and not (text.startswith(BUILTIN_PREFIX) or os.path.exists(text))
    )
    return (path, name) if has_function_name else (text, DEFAULT_FUNCTION_NAME)


def _create_file_solver(name: str, text: str) -> UserSolver:
    return UserSolver(name, text, grid_type=infer_grid_type(*_split_path_and_function_name(text)))


def _resolve_name_or_directory(
    text: str, function_name: str, allow_directories: bool
) -> list[Solver] | list[UserSolver]:
    if function_name == DEFAULT_FUNCTION_NAME and (solver := find_builtin_solver(text)):
        return [solver]
    if os.path.isdir(text):
        if not allow_directories:
            raise MazeError(f"{text} is a directory: name one .py file, or use `check`")
        return _find_solvers_in_directory(Path(text), function_name)
    if os.path.isfile(text):
        raise MazeError(f"{text} is not a .py file: for other languages, use --program")
    if os.path.isfile(f"{text}.py"):
        raise MazeError(f"unknown solver {text!r}: did you mean {text}.py?")
    if os.path.dirname(text):
        raise MazeError(f"there is no file or directory {text}")
    return [get_solver_by_name(text)]  # raises MazeError with the nearest name


def _find_solvers_in_directory(directory: Path, function_name: str) -> list[UserSolver]:
    """Return the solvers in `directory` and in its immediate subdirectories."""
    try:
        files = _list_solver_files(directory, function_name)
        has_top_level_files = bool(files)
        for entry in filter(Path.is_dir, _list_visible_entries(directory)):
            nested_files = _list_solver_files(entry, function_name)
            solver_files = [
                file
                for file in nested_files
                if has_solve_function(file.read_bytes(), function_name)
            ]
            # A student's other files, such as tests, are not submissions. Next to top-level files,
            # a subdirectory with no solver may be only a package that they import.
            files += solver_files if solver_files or has_top_level_files else nested_files
    except OSError as error:
        raise MazeError(f"cannot read {error.filename}: {error.strerror}") from None
    if not files:
        raise MazeError(f"there are no .py files in {directory}")
    suffix = "" if function_name == DEFAULT_FUNCTION_NAME else f":{function_name}"
    return [
        _create_file_solver(file.relative_to(directory).as_posix(), f"{file}{suffix}")
        for file in files
    ]


def list_entries_without_solvers(text: str, solvers: Iterable[Solver | UserSolver]) -> list[str]:
    """Return the names of the entries that contain none of `solvers`, if `text` is a directory.

    `text` is the value of a --solver.
    """
    directory, _ = _split_path_and_function_name(text)
    if not os.path.isdir(directory):
        return []
    files = [Path(solver.path) for solver in solvers if isinstance(solver, UserSolver)]
    used_paths = {*files, *(file.parent for file in files)}
    return [
        entry.name for entry in _list_visible_entries(Path(directory)) if entry not in used_paths
    ]


def _list_visible_entries(directory: Path) -> list[Path]:
    return sorted(entry for entry in directory.iterdir() if not entry.name.startswith((".", "__")))


def _list_solver_files(directory: Path, function_name: str) -> list[Path]:
    """Return the .py files, except those without `function_name` that another file imports."""
    sources = {
        file: file.read_bytes()
        for file in _list_visible_entries(directory)
        if file.suffix.lower() == ".py" and file.is_file()
    }
    imported = {name for source in sources.values() for name in find_imported_modules(source)}
    return [
        file
        for file, source in sources.items()
        if file.stem not in imported or has_solve_function(source, function_name)
    ]


def _disambiguate_solver_names(
    solvers: list[Solver | UserSolver],
) -> list[Solver | UserSolver]:
    """Name a user's solver by its path if another solver has the same name."""
    names = [solver.name for solver in solvers]
    return [
        solver._replace(name=solver.path_or_command)
        if isinstance(solver, UserSolver) and names.count(solver.name) > 1
        else solver
        for solver in solvers
    ]
