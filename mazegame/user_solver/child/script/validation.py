"""Checks that an inferred maze and its visits explain what the script did."""

from collections.abc import Iterator

from mazegame.user_solver.child.script.candidates import Candidate
from mazegame.user_solver.child.script.probes import Binding
from mazegame.user_solver.child.script.regions import Axes, Region
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import MIN_VISITS_PER_SOURCE, SIDE_BY_OFFSET, Walls

VALIDATED_VISITS = 2_000


def are_visits_connected(candidate: Candidate, walls: Walls) -> bool:
    """Allow one jump, to where the second half of a bidirectional search begins."""
    cells = [visit.position for visit in candidate.visits[:VALIDATED_VISITS]]
    jump_count = walls.count_disconnected_visits(cells, candidate.move_count)
    return jump_count <= (len(set(cells)) >= MIN_VISITS_PER_SOURCE)


def count_avoided_floor_cells(
    region: Region, candidate: Candidate, walls: Walls, targets: list[Position]
) -> int:
    """Count the open cells that the first visits passed, but the search never entered."""
    count = len({*_iter_unreached_floor_cells(region, candidate, walls)} - {*targets})
    # An unknown target may be tested for without being entered.
    return count if targets else max(count - 1, 0)


def _iter_unreached_floor_cells(
    region: Region, candidate: Candidate, walls: Walls
) -> Iterator[Position]:
    """Yield each cell that is one legal move from a completed visit, but was never current."""
    reached = {binding.position for binding in candidate.bindings}
    to_array_offset = Axes(candidate.axes.is_transposed).to_cell
    visits = _list_completed_visits(region, candidate)[:VALIDATED_VISITS]
    offsets = SIDE_BY_OFFSET.keys() & map(to_array_offset, candidate.offsets)
    for row, column in {visit.position for visit in visits}:
        for row_offset, column_offset in offsets:
            neighbor = row + row_offset, column + column_offset
            if neighbor not in reached and walls.can_move((row, column), neighbor, 4):
                yield neighbor


def _list_completed_visits(region: Region, candidate: Candidate) -> list[Binding]:
    """Return the visits that left no neighbor on the frontier.

    Those are all the visits of a loop that emptied its frontier, and the calls of a recursion that
    had returned by its last visit.
    """
    if region.is_exhausted:
        return candidate.visits
    active_calls = {call := candidate.visits[-1]}
    while call.caller >= 0:
        active_calls.add(call := candidate.bindings[call.caller])
    return [visit for visit in candidate.visits if visit.caller >= 0 and visit not in active_calls]
