"""The native JSON maze format, which is lossless."""

import re
from typing import Any

from mazegame.formats.schema import Document, Schema, get_typed_field
from mazegame.model.errors import MazeError, SizeLimitError, validate_name
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    layer_to_int,
    make_byte_translation_table,
    shift_layer,
    split_rows,
)
from mazegame.model.grid.maze import (
    DOWN,
    FLOOR,
    LEFT,
    MAX_COST,
    MUD,
    OPPOSITE_SIDE,
    RIGHT,
    SOLID,
    UP,
    Cell,
    LevelOptions,
    Maze,
)
from mazegame.model.grid.pieces import PIECE_TYPES, PieceType, Placement

# Version 2 only added keys, the Minotaur and graded costs, so its migration is a plain copy.
MAZE_SCHEMA = Schema("maze", (dict,))
COST_BY_GROUND_SYMBOL = {".": FLOOR, "~": MUD, "#": SOLID}
COST_BY_DIGIT = {str(cost): cost for cost in range(FLOOR, MAX_COST + 1)}
COST_BY_GRADED_SYMBOL = COST_BY_DIGIT | {".": FLOOR, "#": SOLID}  # FLOOR is written as ".", not "1"
SIDES_BY_HEX_DIGIT = {f"{sides:x}": sides for sides in range(16)}
POSSIBLE_SIDES_TABLE = make_byte_translation_table(lambda cost: 0 if cost == SOLID else 0b1111)
MAZE_FIELDS = (
    *("format", "version", "name", "idea", "goal", "fog", "par", "width", "height"),
    *("start", "treasure", "exit", "shaped", "gaps", "ground", "sides"),
    *(piece_type.json_field for piece_type in PIECE_TYPES),
)


def serialize_maze(maze: Maze) -> Document:
    is_graded = maze.has_costs_other_than_floor_or_mud
    document: Document = {
        "version": MAZE_SCHEMA.version,
        "name": maze.name,
        "idea": maze.description,
        "goal": "escape" if maze.level_options.escape else "treasure",
        "fog": maze.level_options.fog,
        "par": maze.level_options.par,
        "width": maze.width,
        "height": maze.height,
        "start": maze.cell_to_position(maze.start),
        "treasure": [maze.cell_to_position(cell) for cell in maze.targets],
        "exit": None if maze.exit is None else maze.cell_to_position(maze.exit),
        **{
            piece_type.json_field: _serialize_pieces(maze, piece_type) for piece_type in PIECE_TYPES
        },
    }
    # Omitted when false, so that earlier releases open every other maze.
    flags = {"shaped": maze.is_shaped, "gaps": maze.has_gaps}
    document |= {name: True for name, is_set in flags.items() if is_set}
    document["ground"] = _serialize_layer(
        maze.costs, COST_BY_GRADED_SYMBOL if is_graded else COST_BY_GROUND_SYMBOL, maze.width
    )
    if not maze.is_tiled:
        document["sides"] = _serialize_layer(maze.open_sides, SIDES_BY_HEX_DIGIT, maze.width)
    return document


def deserialize_maze(document: Document) -> Maze:
    for name in document:
        validate_name(name, MAZE_FIELDS, "field")
    width = get_typed_field(document, "width", int)
    height = get_typed_field(document, "height", int)
    if not width or not height:
        raise MazeError(f"the maze has no cells: its size is {width}x{height}")
    maze = Maze(width, height, is_tiled="sides" not in document)
    if maze.is_tiled or "ground" in document:
        maze.costs = _deserialize_layer(
            document, "ground", COST_BY_GROUND_SYMBOL | COST_BY_DIGIT, maze
        )
    if maze.is_tiled:
        maze.connect_floor_cells()
    else:
        maze.open_sides = _deserialize_layer(document, "sides", SIDES_BY_HEX_DIGIT, maze)
        _validate_open_sides_are_mutual(maze)
    _set_endpoints_from_document(maze, document)
    for piece_type in PIECE_TYPES:
        piece_type.set_placements(maze, _deserialize_pieces(maze, piece_type, document))
    maze.is_shaped = get_typed_field(document, "shaped", bool, False)
    maze.has_gaps = get_typed_field(document, "gaps", bool, False)
    maze.name = get_typed_field(document, "name", str, "")
    maze.description = get_typed_field(document, "idea", str, "")
    goal = validate_name(
        get_typed_field(document, "goal", str, "treasure"), ("treasure", "escape"), "goal"
    )
    par = get_typed_field(document, "par", int, 0) or None
    maze.level_options = LevelOptions(
        goal == "escape", get_typed_field(document, "fog", bool, False), par
    )
    if maze.level_options.escape and maze.exit is None:
        raise MazeError('the goal is "escape", but "exit" is missing')
    return maze


def compute_fingerprint(maze: Maze) -> str:
    """Return a hash of the layout and pieces. Stored results depend on its exact input."""
    # Unlike repr of a long list, a comprehension releases the GIL to the UI thread.
    targets = ", ".join([str(cell) for cell in sorted(maze.targets)])
    portals = sorted(maze.portals.items())
    import hashlib  # deferred: it loads OpenSSL, which `solve` never needs

    digest = hashlib.sha256(
        f"({maze.width}, {maze.start}, [{targets}], {maze.exit}, {portals})".encode()
    )
    digest.update(maze.open_sides)
    digest.update(maze.costs)
    # Stored fingerprints of mazes without keys or a Minotaur omit this part.
    if maze.key_door_pairs or maze.minotaur is not None:
        digest.update(repr((sorted(map(tuple, maze.key_door_pairs)), maze.minotaur)).encode())
    return digest.hexdigest()[:16]


def _serialize_layer(layer: Layer, value_by_symbol: dict[str, int], width: int) -> list[str]:
    symbols = layer.translate(
        bytes.maketrans(bytes(value_by_symbol.values()), "".join(value_by_symbol).encode())
    )
    return [row.decode() for row in split_rows(symbols, width)]


def _deserialize_layer(
    document: Document, name: str, value_by_symbol: dict[str, int], maze: Maze
) -> bytearray:
    rows = get_typed_field(document, name, list)
    symbols = "".join(value_by_symbol)
    if len(rows) != maze.height:
        raise MazeError(f'"{name}" has {len(rows)} rows, but the height is {maze.height}')
    for row_index, row in enumerate(rows):
        if not isinstance(row, str) or len(row) != maze.width:
            raise MazeError(f'"{name}" row {row_index} must be text of {maze.width} characters')
        if invalid_match := re.search(f"[^{symbols}]", row):
            raise MazeError(
                f'"{name}" row {row_index} has {invalid_match[0]!r}: use only {symbols}'
            )
    values = bytes.maketrans(symbols.encode(), bytes(value_by_symbol.values()))
    return bytearray("".join(rows).encode().translate(values))


def _validate_open_sides_are_mutual(maze: Maze) -> None:
    """Raise MazeError unless each open side leads from floor to a cell that opens back."""

    def require_equal(actual: Layer, expected: Layer) -> None:
        if actual != expected:
            differences = (layer_to_int(actual) ^ layer_to_int(expected)).to_bytes(
                len(maze), "little"
            )
            cell = len(maze) - len(differences.lstrip(b"\0"))
            raise MazeError(
                f'"sides" at {maze.format_cell(cell)} disagrees with the walls next to it'
            )

    def compute_open_layer(side: int) -> bytearray:
        return maze.open_sides.translate(
            make_byte_translation_table(lambda sides: bool(sides & side))
        )

    for side in (LEFT, UP, RIGHT, DOWN):
        opens_back = bytearray(
            shift_layer(compute_open_layer(OPPOSITE_SIDE[side]), maze.offset_by_side[side])
        )
        if side == RIGHT:  # the next cell is in another row
            opens_back[maze.width - 1 :: maze.width] = bytes(maze.height)
        require_equal(compute_open_layer(side), opens_back)
    if SOLID in maze.costs:
        require_equal(
            maze.open_sides, and_layers(maze.open_sides, maze.costs.translate(POSSIBLE_SIDES_TABLE))
        )


def _parse_floor_cell_position(maze: Maze, value: Any, subject: str) -> Cell:
    if not (isinstance(value, list) and [type(part) for part in value] == [int, int]):
        raise MazeError(f"{subject} must be [row, column]")
    return maze.require_floor_cell((value[0], value[1]), subject)


def _set_endpoints_from_document(maze: Maze, document: Document) -> None:
    maze.start = _parse_floor_cell_position(maze, document.get("start"), '"start"')
    treasure = get_typed_field(document, "treasure", list)
    positions = treasure if treasure and isinstance(treasure[0], list) else [treasure]
    maze.targets = tuple(
        dict.fromkeys(
            _parse_floor_cell_position(maze, position, '"treasure"') for position in positions
        )
    )
    if document.get("exit") is not None:
        maze.exit = _parse_floor_cell_position(maze, document["exit"], '"exit"')


def _serialize_pieces(maze: Maze, piece_type: PieceType) -> Any:
    """Return the field's value. A piece is a position, or an object with one for each part."""
    keys = [part.json_key for part in piece_type.parts]
    entries = [
        dict(zip(keys, positions, strict=True)) if len(keys) > 1 else positions[0]
        for positions in map(maze.cells_to_positions, piece_type.get_placements(maze))
    ]
    return entries if piece_type.max_count > 1 else next(iter(entries), None)


def _deserialize_pieces(maze: Maze, piece_type: PieceType, document: Document) -> list[Placement]:
    field = piece_type.json_field
    if piece_type.max_count > 1:
        entries = get_typed_field(document, field, list, [])
    else:
        entries = [] if document.get(field) is None else [document[field]]
    if len(entries) > piece_type.max_count:
        raise SizeLimitError(
            f"there are {len(entries)} {field}, and the limit is {piece_type.max_count}"
        )
    return [_parse_placement(maze, piece_type, entry) for entry in entries]


def _parse_placement(maze: Maze, piece_type: PieceType, entry: Any) -> Placement:
    field = piece_type.json_field
    if len(piece_type.parts) == 1:
        return (_parse_floor_cell_position(maze, entry, f'"{field}"'),)
    positions = entry if isinstance(entry, dict) else {}
    return tuple(
        _parse_floor_cell_position(
            maze, positions.get(part.json_key), f'in "{field}", each "{part.json_key}"'
        )
        for part in piece_type.parts
    )
