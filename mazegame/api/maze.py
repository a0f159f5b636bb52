"""The library's `Maze`, and the functions that create one."""

import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import date
from numbers import Integral
from typing import Any

from mazegame.api.networkx_grid import convert_networkx_grid_to_maze, is_networkx_graph
from mazegame.formats.readers import (
    ParseOptions,
    parse_maze_rows,
    parse_maze_text,
    read_maze_file,
    read_maze_stream,
)
from mazegame.formats.registry import describe_features_lost_in_format
from mazegame.formats.shape_files import resolve_shape
from mazegame.formats.writers import (
    Figure,
    render_figure_as_svg,
    render_figure_as_text,
    save_figure,
    select_format_by_extension,
)
from mazegame.model.errors import MazeError, resolve_name
from mazegame.model.game.daily import create_daily_spec
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.difficulty import Difficulty, select_seed_for_difficulty_job
from mazegame.model.generation.spec import (
    DEFAULT_SPEC,
    DIFFICULTY_NAMES,
    create_spec,
    find_default_size_for_shape,
)
from mazegame.model.grid import maze as grid
from mazegame.model.grid.maze import Position
from mazegame.model.jobs import run_job
from mazegame.model.search.position_maze import PositionMaze, validate_position

type FilePath = str | os.PathLike[str]

# A larger drawing would slow a notebook, and be illegible.
MAX_NOTEBOOK_CELLS = 100_000


def validate_file_path(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise MazeError(f"expected a file's name, such as 'maze.png', not {path!r}")
    return os.fspath(path)


def render_notebook_svg(figure: Figure) -> str | None:
    return render_figure_as_svg(figure) if len(figure.maze) <= MAX_NOTEBOOK_CELLS else None


class Maze(PositionMaze):
    """An immutable maze, from `generate`, `load` or `parse`. Cells are (row, column)."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._maze == other._maze

    def __hash__(self) -> int:
        return hash((self.width, self.height, self.start, self.target))

    def __str__(self) -> str:
        return render_figure_as_text(Figure(self._maze))

    def save(self, path: FilePath) -> None:
        """Write the maze in the format of the extension: .txt .csv .json .svg .png or .pdf.

        Issue a UserWarning if the format drops part of the maze, as .csv drops all but walls.
        """
        name = validate_file_path(path)
        save_figure(Figure(self._maze), name)
        output_format = select_format_by_extension(name, self._maze)
        if warning := describe_features_lost_in_format(self._maze, output_format):
            warnings.warn(f"{warning}; .json keeps all.", stacklevel=2)

    def _repr_svg_(self) -> str | None:
        return render_notebook_svg(Figure(self._maze))


def unwrap_maze(maze: Maze) -> grid.Maze:
    return maze._maze


type Endpoint = Position | str | None  # a position, or the symbol that marks it


def generate(
    width: int | None = None,
    height: int | None = None,
    *,
    generator: str = "backtracker",
    seed: str | int | None = None,
    loops: int = 0,
    mud: int = 0,
    keys: int = 0,
    minotaur: bool = False,
    difficulty: str | None = None,
    puzzle: int | None = None,
    shape: FilePath | None = None,
    shape_text: str | None = None,
    gaps: bool = False,
    daily: bool = False,
) -> Maze:
    """Generate a maze of `width` by `height` cells. `loops` and `mud` are percentages.

    The same arguments and `seed` give the same maze as on the command line. Without `seed`,
    `difficulty` defaults to "normal".
    """
    if (width is None) != (height is None):
        raise MazeError("give both a width and a height, as in generate(20, 10), or neither")
    resolved_shape = resolve_shape(shape, shape_text)
    size: Any = width, height
    spec = create_spec(
        size=find_default_size_for_shape(resolved_shape) if size == (None, None) else size,
        seed=seed,
        generator=generator,
        loops=loops,
        mud=mud,
        keys=keys,
        minotaur=minotaur,
        shape=resolved_shape,
        puzzle_grade=puzzle,
        gaps=gaps,
    )
    if daily:
        if spec._replace(seed=0) != DEFAULT_SPEC or (width, seed, difficulty) != (None,) * 3:
            raise MazeError("daily=True chooses the whole maze: give no other argument")
        spec = create_daily_spec(date.today().isoformat())
    if difficulty is not None and puzzle is not None:
        raise MazeError("a puzzle's difficulty is its grade: give puzzle= without difficulty=")
    if difficulty is not None or seed is None:
        name = resolve_name(
            "normal" if difficulty is None else difficulty, DIFFICULTY_NAMES, "difficulty"
        )
        spec = run_job(select_seed_for_difficulty_job(spec, Difficulty(name)))
    return Maze(run_job(build_maze_job(spec)))


def load(
    path: Any,
    *,
    wall: str | int | None = None,
    start: Endpoint = None,
    target: Endpoint = None,
    costs: bool = False,
) -> Maze:
    """Read a file by name or already open, a list of rows, a NumPy array or a networkx grid.

    `wall` lists the symbols that are walls. `start` and `target` are positions or symbols. With
    `costs`, the digits 1 to 9 are costs and 0 is a wall.
    """
    options = _create_parse_options(wall, start, target, costs)
    if isinstance(path, str) and "\n" in path and not os.path.exists(path):
        raise MazeError("load takes a file's name: give the text of a maze to parse")
    if isinstance(path, str | os.PathLike):
        return Maze(read_maze_file(os.fspath(path), options).maze)
    if is_networkx_graph(path):
        return Maze(convert_networkx_grid_to_maze(path, options))
    if hasattr(path, "read"):
        return _read_maze_from_file_object(path, options)
    if isinstance(path, Iterable) and not isinstance(path, bytes | Mapping):
        return Maze(parse_maze_rows(path, options).maze)
    raise MazeError(f"expected a file, a list of rows or an array, not {type(path).__name__}")


def parse(
    text: str,
    *,
    wall: str | int | None = None,
    start: Endpoint = None,
    target: Endpoint = None,
    costs: bool = False,
) -> Maze:
    """Read a maze from `text`, the contents of a maze file. The keywords are those of `load`."""
    if not isinstance(text, str):
        raise MazeError(f"expected text, not {type(text).__name__}: load takes files and lists")
    return Maze(parse_maze_text(text, _create_parse_options(wall, start, target, costs)).maze)


def _read_maze_from_file_object(file: Any, options: ParseOptions) -> Maze:
    try:
        if isinstance(file.read(0), str):
            return Maze(parse_maze_text(file.read(), options).maze)
        return Maze(read_maze_stream(file, options).maze)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(f"the file cannot be read: {error}") from None


def _create_parse_options(
    wall: object, start: object, target: object, costs: object
) -> ParseOptions:
    if isinstance(wall, Integral):  # a number in a matrix
        wall = str(int(wall))
    if not isinstance(wall, str | None) or wall == "":
        raise MazeError(f"wall must be text or an integer, such as '#' or 0, not {wall!r}")
    return ParseOptions(
        wall, _validate_endpoint_argument(start), _validate_endpoint_argument(target), bool(costs)
    )


def _validate_endpoint_argument(value: object) -> Endpoint:
    return value if value is None or isinstance(value, str) else validate_position(value)
