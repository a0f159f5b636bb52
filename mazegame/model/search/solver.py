"""Define a solver: its search function, guarantee, requirements and pseudocode."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.maze import Maze
from mazegame.model.rules import needs_state_search
from mazegame.model.search.events import FOUND, SearchEvent, SearchSteps
from mazegame.model.search.graph import Node, NodeMap
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions

# A line of pseudocode, with an explanation for each event that occurs on it. An explanation may
# use the fields {cell}, {source}, {direction}, {number}, {g}, {h}, {weighted_h} and {f}.
type PseudocodeLine = tuple[str, dict[SearchEvent, str]]

FOUND_EXPLANATION = "{cell} is the target."
BACKTRACK_EXPLANATION = "{cell} is a dead end: pop it, and backtrack to {source}."
TARGET_TEST_LINE: PseudocodeLine = "at the target? done", {FOUND: FOUND_EXPLANATION}


class PathGuarantee(Enum):
    NONE = "none"  # incomplete: it may give up although a path exists
    ANY = "any"
    FEWEST = "fewest"  # fewest steps
    CHEAPEST = "cheapest"


class FrontierType(Enum):
    PATH_STACK = auto()  # the stack is the current path, as in backtracking
    STACK = auto()  # the stack holds unexpanded nodes
    QUEUE = auto()
    TWO_QUEUES = auto()
    HEAP = auto()
    HIDDEN = auto()  # a user's solver reports only its visits


class Priority(Enum):
    """The value that orders a solver's heap."""

    G = "g"
    H = "h"
    F = "f"


class TraceLevel(Enum):
    """The events that a search must yield. Yielding all of them doubles its running time."""

    ALL = auto()
    EXPANSIONS = auto()
    COUNT = auto()  # expansions, or EXPANSION_COUNT events in their place
    NONE = auto()


class SolverProtocol(Protocol):
    """The interface that built-in solvers and users' solvers share."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def supported_options(self) -> tuple[str, ...]:
        """The `SearchOptions` fields that it obeys, out of order, heuristic and weight."""

    @property
    def is_slow(self) -> bool:
        """Whether Tab and the demo skip it in a large maze."""

    def find_incompatibility(
        self, maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
    ) -> MazeError | None:
        """Return the error that explains why it cannot search `maze`, or None if it can."""


class Solver(NamedTuple):
    """A search algorithm that runs in this process, with its metadata."""

    name: str
    title: str
    search: Callable[..., SearchSteps]  # takes a graph, a start node and the targets
    frontier_type: FrontierType
    pseudocode: tuple[PseudocodeLine, ...]
    guarantee: PathGuarantee = PathGuarantee.NONE
    priority: Priority = Priority.F
    supported_options: tuple[str, ...] = ("order",)
    is_informed: bool = False  # uses a heuristic
    is_online: bool = False  # discovers the walls as it moves
    needs_grid: bool = False  # four undirected edges for each cell, and no other state
    needs_uniform_grid: bool = False  # eight moves and uniform costs
    needs_target: bool = False
    needs_predecessors: bool = False
    is_slow: bool = False
    accepts_trace_level: bool = False  # `search` has a `trace_level` keyword
    # Replaces `search` below TraceLevel.ALL, with the same expansions and path. It has the keyword.
    fast_search: Callable[..., SearchSteps] | None = None

    def compute_priority_key(self, g: float, weighted_h: float) -> tuple[float, float]:
        """Return the sort key of a heap entry: its priority, then its tie-breaker."""
        if self.priority is Priority.H:
            return weighted_h, weighted_h
        return g + weighted_h, g if self.is_online else weighted_h

    def can_be_suboptimal(self, options: SearchOptions) -> bool:
        """Return whether a possibly inadmissible heuristic voids its guarantee of optimality."""
        return (
            self.guarantee is PathGuarantee.CHEAPEST
            and "heuristic" in self.supported_options
            and options.can_overestimate
        )

    def get_effective_guarantee(self, options: SearchOptions) -> PathGuarantee:
        return PathGuarantee.ANY if self.can_be_suboptimal(options) else self.guarantee

    def find_incompatibility(
        self, maze: Maze | None, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
    ) -> MazeError | None:
        """Return why it cannot search `maze`, or None if it can. No `maze` means a graph."""
        name = self.name
        if maze is None:
            if self.needs_grid or self.needs_uniform_grid:
                return MazeError(f"{name} needs a grid, so it cannot search an adjacency list")
            is_greedy = self.is_informed and self.guarantee is PathGuarantee.ANY
            if is_greedy and options.heuristic is None:
                return MazeError(
                    t"{name} needs a heuristic on a graph: pass {Option('heuristic')}"
                    t"function(node, target)"
                )
            return None
        if self.needs_uniform_grid:
            if options.moves != 8:
                return MazeError(
                    t"{name} needs eight moves on a maze of tiles: add {Option('moves', 8)}"
                )
            if maze.has_mud or maze.portals:
                return MazeError(f"{name} needs even ground, with no mud, costs or portals")
        if self.needs_predecessors and maze.minotaur is not None:
            return MazeError(
                f"{name} also works backwards, and cannot tell where the Minotaur has been"
            )
        return self._find_grid_incompatibility(maze, options) if self.needs_grid else None

    def _find_grid_incompatibility(self, maze: Maze, options: SearchOptions) -> MazeError | None:
        name = self.name
        if maze.portals:
            return MazeError(f"{name} needs two-way passages, so it cannot use portals")
        if maze.minotaur is not None:
            return MazeError(f"{name} looks only at walls, so it cannot dodge the Minotaur")
        if maze.key_door_pairs:
            return MazeError(f"{name} looks only at walls, so it cannot fetch keys")
        if options.moves == 8:
            return MazeError(f"{name} goes by a cell's four sides, so it cannot move diagonally")
        has_choice_of_treasure = needs_state_search(maze) and len(maze.targets) > 1
        if has_choice_of_treasure and self.guarantee is PathGuarantee.FEWEST:
            return MazeError(f"{name} cannot choose which treasure to escape with")
        return None


def reconstruct_path(
    start: Node, end: Node, came_from: NodeMap, *, by_offset: bool = False
) -> list[Node]:
    """Return the path from `start` to `end`, following the parents in `came_from`.

    With `by_offset`, `came_from` holds `node - parent` instead of the parent.
    """
    path = [end]
    while end != start:
        end = end - came_from[end] if by_offset else came_from[end]
        path.append(end)
    path.reverse()
    return path
