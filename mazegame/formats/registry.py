"""The table of output formats: each one's extension, writer and preserved features."""

import os
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from importlib import import_module
from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import LevelOptions, Maze
from mazegame.model.grid.pieces import list_piece_types_in_maze

type Writer = Callable[..., Iterable[bytes]]  # takes a Figure


class MazeFeature(Enum):
    """What a maze may have besides walls. The value is its name in a warning."""

    MARKERS = "the markers"
    MUD = "mud"
    COSTS = "costs"
    PIECES = "pieces"  # a warning names each type instead
    NAME = "the name"
    DESCRIPTION = "the idea"
    LEVEL_OPTIONS = "the goal, fog and par"


class Medium(Enum):
    DATA = auto()  # for programs
    TEXT = auto()  # a drawing in characters
    PICTURE = auto()


class OutputFormat(NamedTuple):
    name: str
    extension: str | None
    medium: Medium
    writer_name: str  # "module.function" in `writers`, imported on first use
    visible_features: frozenset[MazeFeature] = frozenset(MazeFeature)  # what it shows or stores
    is_readable: bool = True  # whether a file of it opens as a maze
    commands: tuple[str, ...] = ("generate", "solve")  # whose --format offers it

    @property
    def round_trip_features(self) -> frozenset[MazeFeature] | None:
        return self.visible_features if self.is_readable else None

    @property
    def is_binary(self) -> bool:
        return self.medium is Medium.PICTURE and self.name != "svg"

    @property
    def needs_pillow(self) -> bool:
        return self.name in ("png", "gif")

    def load_writer(self) -> Writer:
        if self.needs_pillow:
            from mazegame.formats.native_png import require_pillow  # slows start-up

            require_pillow(self.name.upper())
        module_name, function_name = self.writer_name.split(".")
        writer: Writer = getattr(
            import_module(f"mazegame.formats.writers.{module_name}"), function_name
        )
        return writer


_NONE = frozenset[MazeFeature]()
_ALL = frozenset(MazeFeature)
_UNTITLED = _ALL - {MazeFeature.NAME, MazeFeature.DESCRIPTION}
_PRINTED = _ALL - {MazeFeature.DESCRIPTION, MazeFeature.LEVEL_OPTIONS}

_maze_format = partial(OutputFormat, commands=("generate",))
_export_format = partial(OutputFormat, is_readable=False)
# It holds a search rather than a maze, so it never warns of dropped features.
_search_format = partial(OutputFormat, is_readable=False, commands=("solve",))

FORMATS = {
    output_format.name: output_format
    for output_format in (
        OutputFormat("box", ".txt", Medium.TEXT, "box.encode_box_drawing_text", _UNTITLED),
        OutputFormat("ascii", None, Medium.TEXT, "box.encode_ascii_wall_drawing", _UNTITLED),
        OutputFormat("blocks", None, Medium.TEXT, "blocks.encode_block_drawing", _UNTITLED),
        _maze_format("matrix", None, Medium.DATA, "data.encode_wall_matrix", _NONE),
        OutputFormat("csv", ".csv", Medium.DATA, "data.encode_wall_matrix_csv", _NONE),
        OutputFormat("json", ".json", Medium.DATA, "data.encode_native_json"),
        _maze_format("code", None, Medium.DATA, "data.encode_level_code_line", _UNTITLED, False),
        _export_format("svg", ".svg", Medium.PICTURE, "svg.encode_svg", _PRINTED),
        OutputFormat("png", ".png", Medium.PICTURE, "png.encode_png"),
        _export_format("pdf", ".pdf", Medium.PICTURE, "pdf.encode_pdf", _PRINTED),
        _search_format("route", None, Medium.DATA, "data.encode_path_matrix"),
        # `solve` substitutes this for csv.
        _search_format("route-csv", None, Medium.DATA, "data.encode_path_matrix_csv", commands=()),
        _search_format("gif", ".gif", Medium.PICTURE, "gif.encode_gif"),
    )
}
FORMAT_BY_EXTENSION = {
    output_format.extension: output_format
    for output_format in FORMATS.values()
    if output_format.extension
}


def select_text_format(maze: Maze) -> OutputFormat:
    return FORMATS["blocks" if maze.is_tiled else "box"]


def select_format_by_extension(path: str, maze: Maze | None = None) -> OutputFormat:
    """Return the format for the extension of `path`. For text, it suits `maze` if given."""
    output_format = FORMAT_BY_EXTENSION.get(os.path.splitext(path)[1].lower())
    if output_format is None:
        raise MazeError(
            f"{path}: the name must end in {' '.join(FORMAT_BY_EXTENSION)} to show its format"
        )
    if maze is not None and output_format.medium is Medium.TEXT:
        return select_text_format(maze)
    return output_format


def list_lost_features(maze: Maze, kept_features: frozenset[MazeFeature]) -> list[str]:
    """Return the names of the features that `maze` has and `kept_features` lacks."""
    if kept_features == _ALL:
        return []
    is_present = {
        MazeFeature.MARKERS: True,
        MazeFeature.MUD: maze.has_mud and not maze.has_costs_other_than_floor_or_mud,
        MazeFeature.COSTS: maze.has_costs_other_than_floor_or_mud,
        MazeFeature.NAME: bool(maze.name),
        MazeFeature.DESCRIPTION: bool(maze.description),
        MazeFeature.LEVEL_OPTIONS: maze.level_options != LevelOptions(),
    }
    names = {feature: [feature.value] for feature in is_present if is_present[feature]}
    names[MazeFeature.PIECES] = [
        piece_type.display_name for piece_type in list_piece_types_in_maze(maze)
    ]
    lost_features = (feature for feature in MazeFeature if feature not in kept_features)
    return [name for feature in lost_features for name in names.get(feature, ())]


def describe_features_lost_in_format(maze: Maze, output_format: OutputFormat) -> str | None:
    """Return the warning for what `output_format` drops from `maze`, if anything."""
    dropped = list_lost_features(maze, output_format.visible_features)
    return f"The {output_format.name} format drops {', '.join(dropped)}" if dropped else None
