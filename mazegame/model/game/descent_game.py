"""The rules of one floor of a descent: oil, light, flasks and tools.

Play, saves and the simulated players all go through `DescentGame`. The pickaxe changes
`DescentGame.maze` itself, so every search and hint sees the gap.
"""

from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple, NoReturn, override

from mazegame.model.errors import MazeError
from mazegame.model.game.descent import Descent, DescentFloorReport, FloorKind, Tool
from mazegame.model.game.fog import DEFAULT_SIGHT_RADIUS, Fog
from mazegame.model.game.game import LETTER_BY_ACTION, Assist, Game
from mazegame.model.game.glow import Glow
from mazegame.model.game.line_of_sight import list_cells_in_radius
from mazegame.model.grid.layers import Layer
from mazegame.model.grid.marks import IN_SIGHT, REMEMBERED
from mazegame.model.grid.maze import SIDE_BY_LETTER, SIDES, SOLID, Cell, Maze, Side
from mazegame.model.jobs import run_job
from mazegame.model.rules import Transition, compute_transition, is_door_locked
from mazegame.model.search.execution import find_optimal_path_job

OIL_PER_CELL_OF_LIGHT = 3
MAX_LIGHT_RADIUS = 22  # which covers the largest floor
FLARE_RADIUS = 9
COMPASS_STEPS = 20


class ToolRefusal(Enum):
    NO_USES_LEFT = auto()
    NO_FOG = auto()
    MINOTAUR_PRESENT = auto()
    ALREADY_ACTIVE = auto()
    NO_INNER_WALL = auto()
    TOO_LITTLE_OIL = auto()


class _MoveEffects(NamedTuple):
    """What undo reverts, beyond the position."""

    step_count: int
    poured_oil_by_cell: dict[Cell, int]
    removed_wall: tuple[Cell, Side] | None = None


def get_floor_kind(maze: Maze) -> FloorKind:
    if maze.minotaur is not None:
        return FloorKind.MINOTAUR
    return FloorKind.FOG if maze.level_options.fog else FloorKind.CLEAR


class DescentGame(Game):
    """Undo refills flasks, and restores walls and pickaxe uses. It never refunds burnt oil."""

    def __init__(self, maze: Maze, descent: Descent) -> None:
        self.descent = descent
        self.oil = descent.oil
        self.poured_oil_by_cell: dict[Cell, int] = {}  # of the flasks that were taken
        self.used_tools: list[Tool] = []
        self._flask_oil_by_cell = dict(descent.flasks)
        self._move_effects: list[_MoveEffects] = []
        self._has_moved_without_oil = False
        self._assist_oil = 0
        self._compass_end_step = 0
        super().__init__(maze.copy())
        self.initial_maze = maze

    @property
    def is_out_of_oil(self) -> bool:
        """Return whether the run is over. Any remaining oil pays for a winning step."""
        return self._has_moved_without_oil or not (self.oil or self.is_won)

    @property
    def light_radius(self) -> int:
        return min(MAX_LIGHT_RADIUS, 1 + self.oil // OIL_PER_CELL_OF_LIGHT)

    @property
    @override
    def visibility(self) -> Layer | None:
        """Return the fog's visibility or, on other floors, one that only dims distant cells."""
        if self.fog or self.light_radius == MAX_LIGHT_RADIUS:
            return super().visibility
        visibility = bytearray([REMEMBERED]) * len(self.maze)
        for cell in list_cells_in_radius(self.maze, self.displayed_state.cell, self.light_radius):
            visibility[cell] = IN_SIGHT
        return visibility

    @property
    @override
    def dims_cells_out_of_sight(self) -> bool:
        return not self.fog or self.light_radius < DEFAULT_SIGHT_RADIUS

    @property
    def remaining_flasks(self) -> dict[Cell, int]:
        return {
            cell: oil
            for cell, oil in self._flask_oil_by_cell.items()
            if cell not in self.poured_oil_by_cell
        }

    @property
    def remaining_tools(self) -> tuple[Tool, ...]:
        return tuple(tool for tool in Tool for _ in range(self.count_remaining_tool_uses(tool)))

    @property
    def compass_steps_left(self) -> int:
        return max(0, self._compass_end_step - self.step_count)

    @property
    def undo_oil_price(self) -> int:
        """Return 1 for each step of the last move, plus the oil that goes back into flasks."""
        if not self._move_effects:
            return 0
        step_count, poured_oil_by_cell, _ = self._move_effects[-1]
        return step_count + sum(poured_oil_by_cell.values())

    def count_remaining_tool_uses(self, tool: Tool) -> int:
        return self.descent.tools.count(tool) - self.used_tools.count(tool)

    def get_assist_price(self, assist: Assist) -> int:
        return self.descent.prices.hint if assist is Assist.HINT else self.descent.search_price

    def create_floor_report(self) -> DescentFloorReport:
        return DescentFloorReport(
            self.descent.depth,
            get_floor_kind(self.maze).value,
            self.descent.oil,
            self.oil,
            sum(self.poured_oil_by_cell.values()),
            self._assist_oil,
            self.counters.capture_count,
            " ".join(self.used_tools),
        )

    def find_compass_side(self) -> Side | None:
        """Return the first step of the cheapest path, or None unless the compass is active."""
        if not self.compass_steps_left:
            return None
        path = run_job(find_optimal_path_job(self.maze, self.state))
        return self.maze.get_open_side_toward(*path[:2]) if path and len(path) > 1 else None

    def find_reason_tool_is_unusable(self, tool: Tool, side: Side = 0) -> ToolRefusal | None:
        """Return why `tool` cannot be used now. The pickaxe's `side` defaults to any."""
        if self.count_remaining_tool_uses(tool) < 1:
            return ToolRefusal.NO_USES_LEFT
        sides = (side,) if side else SIDES
        match tool:
            case Tool.COMPASS | Tool.PICKAXE if self.maze.minotaur is not None:
                return ToolRefusal.MINOTAUR_PRESENT
            case Tool.COMPASS if self.compass_steps_left:
                return ToolRefusal.ALREADY_ACTIVE
            case Tool.FLARE if not self.fog:
                return ToolRefusal.NO_FOG
            case Tool.PICKAXE if self.oil <= self.descent.prices.pickaxe:
                return ToolRefusal.TOO_LITTLE_OIL
            case Tool.PICKAXE if not any(map(self._can_dig_through_side, sides)):
                return ToolRefusal.NO_INNER_WALL
        return None

    def try_use_tool(self, tool: Tool, side: Side = 0) -> bool:
        """Use `tool`, and return whether that was legal.

        The compass stays active for `COMPASS_STEPS`. The flare reveals cells through walls. The
        pickaxe removes the wall on `side` and steps through the gap, as one move.
        """
        if self.find_reason_tool_is_unusable(tool, side) or (tool is Tool.PICKAXE) != bool(side):
            return False
        self.finish_animation()
        self.used_tools.append(tool)
        if tool is Tool.PICKAXE:
            self._move_through_wall(side)
            return True
        self.move_log.append(tool.value)
        if tool is Tool.COMPASS:
            self._compass_end_step = self.step_count + COMPASS_STEPS
        elif self.fog:
            self.fog.mark_unseen_cells_remembered(
                list_cells_in_radius(self.maze, self.player_cell, FLARE_RADIUS)
            )
        return True

    @override
    def apply_transitions(self, transitions: list[Transition], *, animate: bool = False) -> None:
        poured_oil_by_cell = {}
        for transition in transitions:
            self._has_moved_without_oil |= self.oil == 0
            self._subtract_oil(transition.cost)
            if flask_oil := self.remaining_flasks.get(cell := transition.state.cell):
                poured_oil = min(flask_oil, self.descent.capacity - self.oil)
                poured_oil_by_cell[cell] = self.poured_oil_by_cell[cell] = poured_oil
                self.oil += poured_oil
            if transition.state.is_caught:
                self._subtract_oil(self.descent.prices.capture)
        self._move_effects.append(_MoveEffects(len(transitions), poured_oil_by_cell))
        super().apply_transitions(transitions, animate=animate)

    @override
    def undo(self) -> bool:
        if not self._move_effects:
            return False
        self._subtract_oil(self.undo_oil_price)
        _, poured_oil_by_cell, removed_wall = self._move_effects.pop()
        for cell in poured_oil_by_cell:
            del self.poured_oil_by_cell[cell]
        super().undo()
        if removed_wall:
            self.used_tools.remove(Tool.PICKAXE)
            self._set_side_open(*removed_wall, is_open=False)
            self._update_trail_fog_and_glow([self.player_cell])
        return True

    @override
    def restart(self) -> NoReturn:
        raise MazeError("a floor of the descent cannot be restarted")

    @override
    def record_assist(self, assist: Assist) -> None:
        super().record_assist(assist)
        price = self.get_assist_price(assist)
        self._assist_oil += price
        self._subtract_oil(price)

    @override
    def replay_entry(self, entry: str) -> None:
        name, _, letter = entry.partition(":")
        if name not in Tool:
            super().replay_entry(entry)
        elif not self.try_use_tool(Tool(name), SIDE_BY_LETTER.get(letter, 0)):
            raise MazeError(
                f"the {name} cannot be used at {self.maze.format_cell(self.state.cell)}"
            )

    @override
    def _get_item_cells(self) -> Container[Cell]:
        return self.remaining_flasks

    @override
    def _create_fog(self) -> Fog:
        return Fog(self.maze, min(DEFAULT_SIGHT_RADIUS, self.light_radius))

    @override
    def _update_trail_fog_and_glow(self, cells: list[Cell]) -> None:
        if self.fog:
            self.fog.radius = min(DEFAULT_SIGHT_RADIUS, self.light_radius)
        super()._update_trail_fog_and_glow(cells)

    def _subtract_oil(self, amount: int) -> None:
        self.oil = max(0, self.oil - amount)

    def _can_dig_through_side(self, side: Side) -> bool:
        maze = self.maze
        neighbor = maze.get_adjacent_cell(self.player_cell, side)
        if neighbor is None or self.state.is_caught or maze.open_sides[self.player_cell] & side:
            return False
        return maze.costs[neighbor] != SOLID and not is_door_locked(maze, self.state, neighbor)

    def _move_through_wall(self, side: Side) -> None:
        wall = self.player_cell, side
        self._subtract_oil(self.descent.prices.pickaxe)
        self._set_side_open(*wall, is_open=True)
        transition = compute_transition(self.maze, self.state, side)
        assert transition is not None
        self.apply_transitions([transition])
        self.move_log[-1] = f"{Tool.PICKAXE}:{LETTER_BY_ACTION[side]}"
        self._move_effects[-1] = self._move_effects[-1]._replace(removed_wall=wall)

    def _set_side_open(self, cell: Cell, side: Side, *, is_open: bool) -> None:
        """Change a wall, and discard the hint and the glow, which depend on the walls."""
        self.maze.set_side_open(cell, side, is_open=is_open)
        self.trail.set_hint_path(None)
        if self.glow:
            self.glow = Glow(self.maze)
