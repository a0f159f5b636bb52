"""What a recorder keeps about each loop or recursion, beside its event log."""

from collections import deque
from collections.abc import Sized
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from mazegame.user_solver.child.script.arrays import Rows
from mazegame.user_solver.child.script.sites import RETURN_VALUE_SLOT
from mazegame.user_solver.child.script.values import Position


class Axes(NamedTuple):
    """How a script's positions map to the indexes of its array."""

    is_transposed: bool = False  # a position is (column, row)
    origin: Position = (0, 0)  # the cell at position (0, 0): (-1, -1) for 1-based positions

    def to_cell(self, position: Position) -> Position:
        row, column = position[::-1] if self.is_transposed else position
        return row + self.origin[0], column + self.origin[1]


class CellFocus(NamedTuple):
    """The current cell of a long search. After one probe, a visit logs no more events."""

    site: int
    probe_sites: frozenset[int]
    is_transposed: bool
    is_local_variable: bool  # of the region's function, and not of a helper or an expression


class ArrayCopy(NamedTuple):
    array: object  # keeps the id unique
    rows: Rows | None


class ContainerCopy(NamedTuple):
    """A collection of cells, or of pairs of cells, as at the first `in` test of a region."""

    name: str
    container: Sized  # the live object
    size: int
    cells: frozenset[Position]  # in the script's own axis order
    pairs: frozenset[tuple[Position, Position]]

    @property
    def has_grown(self) -> bool:
        return len(self.container) > self.size


@dataclass(slots=True, eq=False)
class Region:
    """One execution of a loop, or one outermost call of a recursive function."""

    start: int  # indexes into the event log
    end: int | None = None
    function_name: str = ""
    scope: int = 0  # of that function, as in `Site`
    line: int = 0  # of its loop or function
    arrays: dict[int, ArrayCopy] = field(default_factory=dict)  # by id, as at the first access
    containers: dict[int, ContainerCopy | None] = field(default_factory=dict)  # by site
    is_recursion: bool = False
    has_frontier: bool = False  # its loop pops items
    is_exhausted: bool = False  # its loop ended because the frontier was empty
    is_random: bool = False  # it drew a random number
    is_interactive: bool = False  # it used the result of input()
    sample_end: int | None = None  # None while, or if, the whole region is its sample
    written_array_ids: set[int] | None = None  # cached once it has ended
    focus: CellFocus | None = None
    children: deque[Region] | None = None
    slots: list[object] = field(default_factory=list)  # as at the end
    variables: list[tuple[str, Any]] = field(default_factory=list)  # live objects, by name
    exit_variables: dict[str, Any] | None = None  # of the recursive call that ran sys.exit()
    captures: list[Capture] = field(default_factory=list)  # of its variables, at the end
    targets: list[tuple[str, Any]] = field(default_factory=list)  # variables named as one
    positions: dict[str, Position] = field(default_factory=dict)  # of variables, at the end

    @property
    def code_location(self) -> tuple[int, int]:
        """Equal for all runs of one loop or recursion."""
        return self.scope, self.line

    @property
    def result(self) -> object:
        """The value that its function was returning, or the flag in `return found, path`."""
        value = self.slots[RETURN_VALUE_SLOT]
        flags = [item for item in value if type(item) is bool] if type(value) is tuple else []
        return flags[0] if flags else value


class Capture(NamedTuple):
    """A value that may hold a path."""

    event_index: int
    source: Literal["return", "print", "variable", "links"]
    name: str  # of a variable
    items: list[Any]
    is_ordered: bool = True
