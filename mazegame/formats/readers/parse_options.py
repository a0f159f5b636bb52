"""The options that every reader takes, and the result that it returns."""

from enum import Enum
from typing import NamedTuple

from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.maze import Maze, Position

MAX_LISTED_TARGETS = 4
CELL_FORMAT_DESCRIPTION = "a maze whose cells have walls of their own"

type AmbiguityReason = str  # why the user must confirm a reading, or "" if it is certain


class ParseOptions(NamedTuple):
    """The user's overrides. An endpoint is a position, or the symbol that marks it."""

    wall: str | None = None
    start: Position | str | None = None
    target: Position | str | None = None
    costs: bool = False

    @property
    def has_both_endpoints(self) -> bool:
        return self.start is not None and self.target is not None

    def reject_symbol_options(self, format_description: str) -> None:
        """Raise MazeError if any option refers to symbols, which the described format lacks."""
        if self.wall is not None or self.costs:
            option = Option("costs" if self.costs else "wall")
            raise MazeError(t"{option} does not apply to {format_description}")
        for name, endpoint in (("start", self.start), ("target", self.target)):
            if isinstance(endpoint, str):
                raise MazeError(
                    t"{format_description} has no symbols: {Option(name)} takes a row and a column"
                )


def get_endpoint_position(endpoint: Position | str | None) -> Position | None:
    return None if isinstance(endpoint, str) else endpoint


class EndpointSource(Enum):
    """The evidence for a maze's endpoints. The value describes it to the user."""

    MARKERS = ""  # or options
    COORDINATES = "coordinates"
    TWO_GAPS = "the two gaps"
    MARKER_AND_GAP = "a marker and the gap"
    MARKER_AND_FARTHER_GAP = "a marker and the farther gap"
    MARKER_AND_CORNER = "a marker and the farther corner"
    CORNERS = "the first and the last floor"


class ParseResult(NamedTuple):
    maze: Maze
    format_description: str
    endpoint_source: EndpointSource = EndpointSource.MARKERS
    coordinate_description: str = ""  # the line and the convention, for COORDINATES
    is_first_of_several: bool = False  # arrays in the file

    @property
    def has_guessed_endpoint(self) -> bool:
        """Whether an endpoint is a corner, for lack of any marker, gap or coordinates."""
        return self.endpoint_source in (EndpointSource.MARKER_AND_CORNER, EndpointSource.CORNERS)

    def __str__(self) -> str:
        maze = self.maze
        text = f"{maze.size_label} {self.format_description}"
        if self.is_first_of_several:
            text += " (the first of several arrays)"
        text += f", start {maze.format_cell(maze.start)}, target "
        text += " ".join(map(maze.format_cell, maze.targets[:MAX_LISTED_TARGETS]))
        if len(maze.targets) > MAX_LISTED_TARGETS:
            text += f" and {len(maze.targets) - MAX_LISTED_TARGETS} more"
        if maze.exit is not None:
            text += f", exit {maze.format_cell(maze.exit)}"
        evidence = self.coordinate_description or self.endpoint_source.value
        return f"{text} ({evidence})" if evidence else text


def create_native_result(maze: Maze, format_description: str, options: ParseOptions) -> ParseResult:
    """Move the endpoints of the complete `maze` to the positions in `options`, and wrap it."""
    options.reject_symbol_options(f"a {format_description}")
    maze.set_start_and_target(*map(get_endpoint_position, (options.start, options.target)))
    return ParseResult(maze, format_description)
