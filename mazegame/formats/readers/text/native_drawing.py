"""The reader for native text exports, whose footer makes inference unnecessary."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from mazegame.formats.native_json import deserialize_maze, serialize_maze
from mazegame.formats.outlines import (
    SHAPED_ENTRY,
    apply_outline_footer_entries,
    is_outline_footer_entry,
)
from mazegame.formats.readers.parse_options import ParseOptions, ParseResult, create_native_result
from mazegame.formats.readers.source_lines import SourceLine, split_source_lines
from mazegame.formats.readers.symbols.symbol_grid import build_symbol_grid
from mazegame.formats.readers.symbols.symbol_mask import BORDER_SIDES, slice_borders
from mazegame.formats.schema import Document
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import make_byte_translation_table, or_layers
from mazegame.model.grid.maze import FLOOR, MUD, SOLID, Cell, Maze
from mazegame.model.grid.pieces import PIECE_TYPES, PieceType
from mazegame.rendering.glyphs import HEAVY_LINES, WALL_STYLES

FOOTER_PATTERN = (
    r"(?m)^([ \t]*)mazegame ([1-9]\d{0,8})x([1-9]\d{0,8}) (cells|tiles)( as blocks)?:(.*)"
)
LEGEND_ENTRIES = "~ mud", "digits are costs", *(piece_type.legend for piece_type in PIECE_TYPES)
MARKER_LABELS = {*"PTE"} | {
    part.label_template.format(symbol)
    for piece_type in PIECE_TYPES
    for part in piece_type.parts
    for symbol in part.symbols
}
HIDDEN_LABEL_PATTERN = r"also (\S{1,2}) at (\d{1,9}),(\d{1,9})"

COST_SYMBOLS = {"~": MUD} | {str(cost): cost for cost in range(1, 10)}
FLOOR_SYMBOLS = " .·•*╲╱\\/" + HEAVY_LINES
THIN_WALL_SYMBOLS = "+-|∙" + WALL_STYLES["light"].strip()
SOLID_SYMBOLS = "█#"
LABEL_SYMBOLS = "".join(sorted({*"".join(MARKER_LABELS)} - {*COST_SYMBOLS}))
KNOWN_SYMBOLS = {*COST_SYMBOLS, *FLOOR_SYMBOLS, *THIN_WALL_SYMBOLS, *SOLID_SYMBOLS, *LABEL_SYMBOLS}
ROW_STARTS = ".•█+|┌│├└"  # a title that starts with one of these is taken for a row

SOLID_BIT = 16  # above every cost
COST_BY_BITS_TABLE = make_byte_translation_table(
    lambda bits: SOLID if bits & SOLID_BIT else bits or FLOOR
)

type MarkerPositions = dict[str, list[list[int]]]  # [row, column] pairs by label


def parse_native_drawing(text: str, options: ParseOptions) -> ParseResult | None:
    """Return the whole level, or None if `text` has no footer."""
    footer = re.search(FOOTER_PATTERN, text)
    if footer is None:
        return None
    entries = [entry.strip() for entry in footer[6].split(";") if entry.strip()]
    if "numbers are visits" in entries:
        raise MazeError("its visit numbers hide part of the level: export it without --explored")
    maze = Maze(int(footer[2]), int(footer[3]), is_tiled=footer[4] == "tiles")
    is_blocks = bool(footer[5])
    has_outline = any(map(is_outline_footer_entry, entries))
    body = text[: footer.start()]
    # Blank lines are rows of a shape's drawing.
    lines = split_source_lines(
        body.removesuffix("\n") if SHAPED_ENTRY in entries else body.rstrip()
    )
    lines = [line.with_text(line.text.removeprefix(footer[1]).rstrip()) for line in lines]
    drawing = _NativeTextDrawingParser(lines, maze, is_blocks=is_blocks, is_ragged=has_outline)
    markers = drawing.find_markers()
    drawing.set_maze_costs_clearing_markers(markers)
    drawing.set_maze_passages()
    level_fields = _apply_footer_entries(entries, maze, markers)
    if has_outline:
        marked_cells = [row * maze.width + column for row, column in chain(*markers.values())]
        apply_outline_footer_entries(maze, entries, marked_cells, drawing.iter_open_borders())
    level_fields |= _build_marker_json_fields(markers)
    maze = deserialize_maze(serialize_maze(maze) | level_fields)
    return create_native_result(maze, "mazegame drawing", options._replace(costs=False))


class _NativeTextDrawingParser:
    """The lines above the footer. Its methods fill in `maze`."""

    def __init__(
        self, lines: list[SourceLine], maze: Maze, *, is_blocks: bool, is_ragged: bool
    ) -> None:
        self.is_ragged = is_ragged
        self.maze = maze
        self.has_wall_lines = not (is_blocks and maze.is_tiled)
        self.cell_width = 2 if is_blocks else 3
        self.wall_width = 4 - self.cell_width if self.has_wall_lines else 0
        self.pitch = self.cell_width + self.wall_width
        self.width = self.pitch * maze.width + self.wall_width
        self.lines = self._validate_and_pad_maze_lines(lines)
        self.cell_lines = self.lines[1::2] if self.has_wall_lines else self.lines
        self.grid = build_symbol_grid(self.lines)
        for symbol in self.grid.symbol_counts:
            if symbol not in KNOWN_SYMBOLS:
                raise MazeError(self.grid.describe_unknown_symbol(symbol))

    def _validate_and_pad_maze_lines(self, lines: list[SourceLine]) -> list[SourceLine]:
        line_count = 2 * self.maze.height + 1 if self.has_wall_lines else self.maze.height
        if self.is_ragged:  # leading blank lines are often lost in copying
            lines = [SourceLine(1, "")] * (line_count - len(lines)) + lines
        titles = lines[:-line_count]
        rows = lines[-line_count:]
        last_title = titles[-1].text if titles else ""
        has_extra_row = bool(last_title) and last_title[0] in ROW_STARTS
        declared_size = f"the size {self.maze.size_label} in the last line"
        if len(rows) < line_count or has_extra_row:
            raise MazeError(f"the drawing does not have the {line_count} lines of {declared_size}")
        min_length = 0 if self.is_ragged else self.width - self.cell_width + 1
        for row in rows:
            if not min_length <= len(row.text) <= self.width:
                raise MazeError(f"{row.location} does not have the width of {declared_size}")
        return [row.with_text(row.text.ljust(self.width)) for row in rows]

    def set_maze_costs_clearing_markers(self, markers: MarkerPositions) -> None:
        values = COST_SYMBOLS | dict.fromkeys(SOLID_SYMBOLS, SOLID_BIT)
        layers = self.grid.translate_to_rows(values)
        rows = layers[1::2] if self.has_wall_lines else layers
        offsets = range(self.wall_width, self.pitch)
        columns = [b"".join(row[x :: self.pitch] for row in rows) for x in offsets]
        self.maze.costs = bytearray(or_layers(*columns).translate(COST_BY_BITS_TABLE))
        for row, column in chain(*markers.values()):  # the digit in a label is no cost
            self.maze.costs[row * self.maze.width + column] = FLOOR

    def find_markers(self) -> MarkerPositions:
        markers: MarkerPositions = defaultdict(list)
        for row, line in enumerate(self.cell_lines):
            # Two adjacent digits are not a cost, so they are matched in order to be refused.
            matches = re.finditer(f"[{re.escape(LABEL_SYMBOLS)}]|[~1-9](?=[~1-9])", line.text)
            for column in dict.fromkeys(
                (match.start() - self.wall_width) // self.pitch for match in matches
            ):
                left = self.wall_width + column * self.pitch
                label = line.text[left : left + self.cell_width].strip(FLOOR_SYMBOLS)
                if label in COST_SYMBOLS and not self.has_wall_lines:
                    continue  # adjacent to the next tile's cost
                if label not in MARKER_LABELS:
                    raise MazeError(f"{line.location} has no valid label in column {column}")
                markers[label].append([row, column])
        return markers

    def iter_open_borders(self) -> Iterator[tuple[Cell, int]]:
        """Yield each cell and side at which the edge of the drawing has no thin wall."""
        if self.maze.is_tiled:
            return
        texts = [line.text for line in self.lines]
        borders = [texts[y][2 :: self.pitch] for y in (0, -1)]
        borders += ["".join(text[x] for text in texts[1::2]) for x in (0, -1)]
        border_cells = slice_borders(range(len(self.maze)), self.maze.width)
        for side, cells, symbols in zip(BORDER_SIDES, border_cells, borders, strict=True):
            pairs = zip(cells, symbols, strict=True)
            yield from ((cell, side) for cell, symbol in pairs if symbol in FLOOR_SYMBOLS)

    def set_maze_passages(self) -> None:
        maze = self.maze
        if not self.has_wall_lines:
            return
        # 1 is a passage and 0 a wall; 2 is a label, which belongs in a cell.
        values = dict.fromkeys(THIN_WALL_SYMBOLS + SOLID_SYMBOLS, 0)
        rows = self.grid.translate_to_rows(values | dict.fromkeys(FLOOR_SYMBOLS, 1), 2)
        right = [row[self.pitch :: self.pitch] for row in rows[1::2]]
        down = [row[2 :: self.pitch] for row in rows[2::2]]
        for line, row in zip(self.lines[::2] + self.cell_lines, rows[::2] + right, strict=True):
            if 2 in row:
                raise MazeError(f"{line.location} has a label outside the cells")
        maze.set_passages(b"".join(right), b"".join(down))
        drawn_sides = maze.open_sides
        maze.connect_floor_cells()
        # The user may have added thin walls to a drawing of tiles.
        maze.is_tiled = maze.is_tiled and maze.open_sides == drawn_sides
        maze.open_sides = drawn_sides


def _apply_footer_entries(entries: list[str], maze: Maze, markers: MarkerPositions) -> Document:
    """Add the hidden labels to `maze` and `markers`. Return the level options as JSON fields."""
    level_fields: Document = {}
    for entry in entries:
        hidden = re.fullmatch(HIDDEN_LABEL_PATTERN, entry)
        if hidden and (label := hidden[1]) in {*MARKER_LABELS, *COST_SYMBOLS}:
            position = int(hidden[2]), int(hidden[3])
            cell = maze.require_floor_cell(position, f"the last line's {label} at")
            if label in COST_SYMBOLS:
                maze.costs[cell] = COST_SYMBOLS[label]
            else:
                markers[label].append(list(position))
        elif entry == "goal escape":
            level_fields["goal"] = "escape"
        elif entry == "fog":
            level_fields["fog"] = True
        elif par := re.fullmatch(r"par (\d{1,15})", entry):
            level_fields["par"] = int(par[1])
        elif entry not in LEGEND_ENTRIES and not is_outline_footer_entry(entry):
            raise MazeError(f"the last line has the unknown entry {entry[:40]!r}")
    return level_fields


def _build_marker_json_fields(markers: MarkerPositions) -> Document:
    """Return the JSON fields for `markers`. Only T may repeat, and pairs must be complete."""

    def get_position(label: str) -> list[int]:
        if len(markers[label]) != 1:
            raise MazeError(f"the drawing must have one {label!r}, and has {len(markers[label])}")
        return markers[label][0]

    def build_piece_field(piece_type: PieceType) -> object:
        pieces: list[object] = []
        for index in range(piece_type.max_count):
            labels = {
                part.json_key: part.label_template.format(part.symbols[index])
                for part in piece_type.parts
            }
            if any(markers[label] for label in labels.values()):
                positions = {key: get_position(label) for key, label in labels.items()}
                pieces.append(positions if len(positions) > 1 else positions.popitem()[1])
        return pieces if piece_type.max_count > 1 else next(iter(pieces), None)

    if not markers["T"]:
        raise MazeError("the drawing has no 'T'")
    return {
        "start": get_position("P"),
        "treasure": sorted(markers["T"]),
        "exit": get_position("E") if markers["E"] else None,
        **{piece_type.json_field: build_piece_field(piece_type) for piece_type in PIECE_TYPES},
    }
