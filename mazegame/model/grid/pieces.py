"""The table of pieces: the optional objects in a maze, such as portals and keys.

The JSON format, the markers, the text footer and the editor are all driven by `PIECE_TYPES`.
What a piece does in play is in `model.rules`.
"""

from collections.abc import Callable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.maze import (
    MAX_CELLS_WITH_MINOTAUR,
    PORTAL_LABELS,
    Cell,
    KeyDoorPair,
    Maze,
)

type Placement = tuple[Cell, ...]  # one piece: a cell for each of its parts

KEY_LETTERS = "abc"  # MAX_KEYS of them
DOOR_LETTERS = KEY_LETTERS.upper()


class MarkerShape(Enum):
    """The outline in an image. The comments give the equivalent on a terminal."""

    DISC = auto()  # a badge that grows with its cell
    RING = auto()  # colored text without a badge
    KEY = auto()  # a one-line badge
    DOOR = auto()  # a badge that fills its cell
    CURSOR = auto()  # a one-line badge; never exported


class DrawOrder(IntEnum):
    """Where markers share a cell on the screen, the one with the greatest value is visible."""

    DESTINATION = auto()
    ENTRANCE = auto()
    EXIT = auto()
    ITEM = auto()
    TREASURE = auto()
    ACTOR = auto()


class PiecePart(NamedTuple):
    """One cell of a piece, such as a portal's entrance."""

    json_key: str  # unused if the piece has no other part
    symbols: str  # one for each piece of the type, so their count is the type's limit
    shape: MarkerShape
    draw_order: DrawOrder
    label_template: str = "{}"  # in exports; {} is the symbol
    screen_templates: tuple[str, ...] = ()  # for one, two and three columns; default: centered
    selects_piece: bool = True  # the editor's tool removes the piece when used on this part


class EditorTool(NamedTuple):
    key: str
    name: str
    help: str
    # These two are for a piece with two parts. {} is the position of the first.
    second_part_prompt: str = ""
    same_cell_message: str = ""


class PieceType(NamedTuple):
    json_field: str  # a list, or a single value if `max_count` is 1
    display_name: str  # in a list of what a format drops
    legend: str  # in the footer of a text export
    parts: tuple[PiecePart, ...]
    tool: EditorTool
    get_placements: Callable[[Maze], Sequence[Placement]]
    # Raises MazeError before any change, and assigns without mutating, as undo requires.
    set_placements: Callable[[Maze, Sequence[Placement]], None]
    can_share_cell: bool = False  # in the editor, with an endpoint or another such piece

    @property
    def max_count(self) -> int:
        return len(self.parts[0].symbols)


def _set_portals(maze: Maze, placements: Sequence[Placement]) -> None:
    portals: dict[Cell, Cell] = {}
    for entrance, destination in placements:
        if entrance == destination or entrance in portals:
            position = maze.format_cell(entrance)
            raise MazeError(f"the portal at {position} must lead to one other cell")
        portals[entrance] = destination
    maze.portals = portals


def _set_key_door_pairs(maze: Maze, placements: Sequence[Placement]) -> None:
    cells = [cell for placement in placements for cell in placement]
    for cell in cells:
        if cells.count(cell) > 1:
            raise MazeError(f"{maze.format_cell(cell)} holds more than one key or door")
    maze.key_door_pairs = tuple(KeyDoorPair(*placement) for placement in placements)


def _set_minotaur(maze: Maze, placements: Sequence[Placement]) -> None:
    cell = placements[0][0] if placements else None
    if cell is not None and len(maze) > MAX_CELLS_WITH_MINOTAUR:
        raise SizeLimitError(
            f"the Minotaur's maze can have {MAX_CELLS_WITH_MINOTAUR:,} cells at most,"
            f" and this has {len(maze):,}"
        )
    if cell == maze.start:
        raise MazeError("the Minotaur cannot begin on the start")
    if cell in maze.door_index_by_cell:
        raise MazeError("the Minotaur cannot begin in a door")
    maze.minotaur = cell


PORTAL = PieceType(
    json_field="portals",
    display_name="portals",
    legend="1> leads to >1",
    parts=(
        PiecePart(
            "from",
            PORTAL_LABELS,
            MarkerShape.DISC,
            DrawOrder.ENTRANCE,
            label_template="{}>",
            screen_templates=("{}", "{}>", " {}>"),
        ),
        PiecePart(
            "to",
            PORTAL_LABELS,
            MarkerShape.RING,
            DrawOrder.DESTINATION,
            label_template=">{}",
            screen_templates=("°", "{})", "({})"),
            selects_piece=False,
        ),
    ),
    tool=EditorTool(
        "o",
        "portal",
        "A portal's entrance, then its end; or remove one",
        "A portal from {}: o sets its end.",
        "A portal joins two different floor cells.",
    ),
    get_placements=lambda maze: list(maze.portals.items()),
    set_placements=_set_portals,
    can_share_cell=True,
)
KEY_AND_DOOR = PieceType(
    json_field="keys",
    display_name="keys and doors",
    legend="a opens A",
    parts=(
        PiecePart("key", KEY_LETTERS, MarkerShape.KEY, DrawOrder.ITEM),
        PiecePart(
            "door",
            DOOR_LETTERS,
            MarkerShape.DOOR,
            DrawOrder.ITEM,
            screen_templates=("{}", "{}]", "[{}]"),
        ),
    ),
    tool=EditorTool(
        "k",
        "key",
        "A key, then its door; or remove the pair",
        "A key at {}: k sets its door.",
        "A key and its door need a cell each.",
    ),
    get_placements=lambda maze: maze.key_door_pairs,
    set_placements=_set_key_door_pairs,
)
MINOTAUR = PieceType(
    json_field="minotaur",
    display_name="the Minotaur",
    legend="M Minotaur",
    parts=(PiecePart("", "M", MarkerShape.DISC, DrawOrder.ACTOR),),
    tool=EditorTool("M", "Minotaur", "Place or remove the Minotaur"),
    get_placements=lambda maze: [] if maze.minotaur is None else [(maze.minotaur,)],
    set_placements=_set_minotaur,
)
# A type may validate against those before it. In exports, it covers them.
PIECE_TYPES = PORTAL, KEY_AND_DOOR, MINOTAUR


def list_piece_types_in_maze(maze: Maze) -> list[PieceType]:
    """Return the types of which `maze` has at least one piece."""
    return [piece_type for piece_type in PIECE_TYPES if piece_type.get_placements(maze)]
