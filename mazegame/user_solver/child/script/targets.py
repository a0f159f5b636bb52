"""Infers the cells at which a search can have ended."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from mazegame.user_solver.child.script.arrays import Rows, has_cell_objects
from mazegame.user_solver.child.script.candidates import Candidate
from mazegame.user_solver.child.script.names import TARGET_NAME
from mazegame.user_solver.child.script.recorder import Recorder
from mazegame.user_solver.child.script.regions import Region
from mazegame.user_solver.child.script.values import Position, get_position
from mazegame.user_solver.child.script.walls import SIDE_BY_OFFSET, Walls, list_neighbors


class TargetEvidence:
    """What the names and bindings of one search say about its target, whatever its walls are."""

    def __init__(self, recorder: Recorder, region: Region, candidate: Candidate) -> None:
        self._region, self._candidate = region, candidate
        self._is_moves = recorder.sites[candidate.site].kind == "moves"
        self._visited = set(cells := candidate.cells)
        neighbor_names = {recorder.sites[site].text for site in candidate.neighbor_sites}
        positions = region.positions
        if candidate.find_cell:
            values = (*region.targets, *positions.items())
            cells_by_name = {name: candidate.find_cell(value) for name, value in values}
            positions = {name: cell for name, cell in cells_by_name.items() if cell}
        self._named = [
            cell
            for name, position in positions.items()
            if re.search(TARGET_NAME, name) and name not in neighbor_names and not self._is_moves
            if (cell := candidate.axes.to_cell(position)) != cells[0]
        ]
        self._compared = list(_iter_compared_positions(recorder, region))
        # A comparison with a unit offset may test a direction.
        compared = set(map(candidate.axes.to_cell, {*self._compared} - SIDE_BY_OFFSET.keys()))
        self._stated = {*self._named, *compared} - self._visited
        if not (self._named or self._is_moves) and len(self._stated) == 1:
            self._named = list(self._stated)
        # An interrupted search's last cell is where it happened to be stopped.
        self._has_ended = region not in recorder.interrupted_regions
        bound = (binding.position for binding in candidate.bindings if self._has_ended)
        self.unexpanded = [cell for cell in bound if cell not in self._visited]

    @property
    def has_reached_stated_target(self) -> bool:
        """True if it stopped at a cell that is named as a target, or that it compares with."""
        compared = map(self._candidate.axes.to_cell, self._compared)
        return not {*self._named, *compared}.isdisjoint(self.unexpanded)

    @property
    def endpoints(self) -> set[Position]:
        """The cells that may hold a target's marker, and so are not known to be walls."""
        # A loop ends at the last cell that it does not expand. A recursion also binds walls.
        last_cell = self._candidate.bindings[-1].position
        is_final = not self._candidate.is_recursive or last_cell not in self._visited
        return {*self._named[:1], *(self.unexpanded[-1:] if is_final else ())}

    def find_target_beside_last_visit(self) -> Position | None:
        """Return a stated target that ended the search, and so is open whatever its value."""
        if self._region.is_exhausted or not self._has_ended or self._region.is_recursion:
            return None
        last_visit = self._candidate.visits[-1].position
        cells = self._stated.intersection(list_neighbors(last_visit, self._candidate.move_count))
        return cells.pop() if len(cells) == 1 and self._region.result is not False else None

    def find_stopping_markers(self, rows: Rows) -> list[Position]:
        """Return the cells, at or beside the last visit, with a value that no earlier visit met."""
        *earlier, last = self._candidate.cells
        if self._region.is_exhausted or not self._has_ended or has_cell_objects(rows):
            return []

        def list_entries(cell: Position) -> list[tuple[Position, object]]:
            return [
                ((row, column), rows[row][column])
                for row, column in (cell, *list_neighbors(cell, self._candidate.move_count))
                if 0 <= row < len(rows) and 0 <= column < len(rows[row])
            ]

        counts = Counter(chain(*rows))
        rare_values = {value for value, _ in counts.most_common()[2:]}
        markers = [entry for entry in list_entries(last) if entry[1] in rare_values]
        if any(counts[value] > 1 for _, value in markers):
            rare_values -= {value for cell in earlier for _, value in list_entries(cell)}
        first = self._candidate.visits[0].position
        return [
            cell
            for cell, value in markers
            if cell != first and (counts[value] == 1 or value in rare_values)
        ]

    def list_targets(self, walls: Walls, markers: list[Position]) -> list[Position]:
        """Return the targets, likeliest first. `markers` are from `find_stopping_markers`."""
        reached = list(filter(walls.is_floor, self.unexpanded))
        named = list(filter(walls.is_floor, self._named[:1]))
        markers = list(filter(walls.is_floor, markers))
        if opposite_start := self._list_opposite_start():
            return opposite_start
        if self._is_moves:
            reached += set(markers) & {self._candidate.visits[-1].position}
        if self._region.result is False:  # as at a depth limit
            return named or markers or self._list_compared_targets(walls)
        if self._candidate.is_recursive or self._region.is_recursion:
            targets = named + self._list_targets_of_recursion(walls, reached)
        elif self._region.is_exhausted or (named and self._region.result is None):
            # A loop that runs out of cells may skip the last for another reason, such as its depth.
            targets = [cell for cell in reached[-1:] if cell in self._named] + named
        else:
            targets = reached[-1:] + named
        return targets or markers or self._list_compared_targets(walls) or self._list_exits(walls)

    def _list_opposite_start(self) -> list[Position]:
        """Return the second visit of a search that alternates between two named cells."""
        first_cells = [visit.position for visit in self._candidate.visits[:2]]
        variables = map(self._candidate.axes.to_cell, self._region.positions.values())
        is_bidirectional = (
            math.dist(first_cells[0], first_cells[-1]) >= 2
            and {*first_cells} <= {*variables}
            and len(self._visited) > 2
            and not self._named
        )
        return first_cells[1:] if is_bidirectional else []

    def _list_compared_targets(self, walls: Walls) -> list[Position]:
        """Return the one cell that the script compares with, if the search stopped at or by it."""
        last_visit = self._candidate.visits[-1].position
        reached = {last_visit, *list_neighbors(last_visit, self._candidate.move_count)}
        if self._region.is_recursion:  # it may also compare with the cell that it came from
            reached = reached.union(self.unexpanded) - self._visited
        elif self._region.is_exhausted:
            reached = reached.union(self._visited, self.unexpanded)
        cells = reached.intersection(map(self._candidate.axes.to_cell, self._compared))
        targets = list(filter(walls.is_floor, cells - {self._candidate.visits[0].position}))
        return targets if len(targets) == 1 and self._has_ended else []

    def _list_targets_of_recursion(self, walls: Walls, reached: list[Position]) -> list[Position]:
        """Return the cell at which a recursion succeeded, or [] if it is unknown."""
        result = self._region.result
        has_failed = result is None or result is False or (type(result) is list and not result)
        is_inconclusive = has_failed or type(result) in (int, float, str)
        last_cell = self._candidate.bindings[-1].position
        if reached:
            # Pruning also leaves cells unexpanded, so one of several must have ended the recursion.
            is_last = not is_inconclusive and reached[-1] == last_cell
            may_be_cutoff = type(result) is str or (is_inconclusive and self._named)
            is_certain = is_last or (len(set(reached)) == 1 and not may_be_cutoff)
            return reached[-1:] if is_certain else []
        return []

    def _list_exits(self, walls: Walls) -> list[Position]:
        """Return the last visit of a recursion that tests for the edge after the neighbors."""
        last_visit, last_cell = (
            self._candidate.visits[-1].position,
            self._candidate.bindings[-1].position,
        )
        # If its last call was on a wall tile, that may be the target.
        has_ended_on_wall = last_cell != last_visit and walls.is_inside(last_cell)
        has_succeeded = self._candidate.is_recursive and self._region.result is True
        return (
            [last_visit]
            if has_succeeded and walls.is_on_edge(last_visit) and not has_ended_on_wall
            else []
        )


def _iter_compared_positions(recorder: Recorder, region: Region) -> Iterator[Position]:
    for site in recorder.sites:
        values = [region.slots[slot] for slot in site.slots if slot < len(region.slots)]
        if position := get_position(values[0] if len(values) == 1 else values):
            yield position
