"""Finds the bindings of one variable that would be visits, if it were the current cell.

A visit is a binding during which a probe fires.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from mazegame.user_solver.child.script.names import START_NAME
from mazegame.user_solver.child.script.probes import Binding, ProbeLog, collect_probes
from mazegame.user_solver.child.script.recorder import (
    EVENT_SIZE,
    SAMPLE_EVENTS,
    Recorder,
)
from mazegame.user_solver.child.script.regions import Axes, Region
from mazegame.user_solver.child.script.sites import Site
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import SIDE_BY_OFFSET, Moves, list_neighbors

MAX_PROBE_DELAY = 30  # events from a binding to its first probe
MAX_MISS_RATIO = 0.05  # of a read site: a helper may also validate the start or the target
MAX_HELPER_CALLS_PER_CELL = 1.5


class Score(NamedTuple):
    """The amount of evidence for a candidate. Earlier fields take precedence."""

    read_count: int = 0  # on or beside the current cell
    adjacent_read_count: int = 0
    probe_count: int = 0  # of computed neighbors, if there are no reads


@dataclass(slots=True)
class Candidate:
    """The evidence that one variable is the current cell."""

    site: int
    axes: Axes
    bindings: list[Binding] = field(default_factory=list)
    visits: list[Binding] = field(default_factory=list)
    offsets: set[Position] = field(default_factory=set)  # of the neighbors that were examined
    read_sites: dict[int, int] = field(default_factory=dict)  # array id by site
    rejected_sites: set[int] = field(default_factory=set)
    neighbor_sites: set[int] = field(default_factory=set)
    adjacent_sites: set[int] = field(default_factory=set)  # those, and weaker evidence
    offset_count: int = 0  # of those that were read or only computed
    score: Score = field(default_factory=Score)
    is_sample: bool = False  # its visits are only the first of the search
    long_moves: Moves = field(default_factory=dict)
    expression: str = ""  # which variable of an expansion site it is
    find_cell: Callable[[object], Position | None] | None = None  # of that variable's values

    @property
    def cells(self) -> list[Position]:
        return [visit.position for visit in self.visits]

    @property
    def move_count(self) -> int:
        return 8 if any(map(all, self.offsets)) else 4

    @property
    def is_recursive(self) -> bool:
        return any(visit.caller >= 0 for visit in self.visits[:SAMPLE_EVENTS])

    @property
    def has_moved(self) -> bool:
        return any(binding.position != self.bindings[0].position for binding in self.bindings)

    def merge_visits(self, other: Candidate) -> None:
        """Add the visits of `other`, which alternates with this variable in one loop."""
        self.visits = sorted(self.visits + other.visits, key=attrgetter("event_index"))
        self.bindings = sorted(self.bindings + other.bindings, key=attrgetter("event_index"))
        self.offsets |= other.offsets


def fill_candidate_from_events(
    recorder: Recorder, candidate: Candidate, region: Region, end: int | None
) -> None:
    """Fill `candidate` from the events of `region` up to `end`, skipping its rejected sites."""
    log = collect_probes(
        recorder, region, end, candidate.site, candidate.axes, candidate.rejected_sites
    )
    candidate.bindings, candidate.is_sample = log.bindings, end != region.end
    visit_indexes = _classify_probe_sites(recorder.sites, candidate, log)
    candidate.visits = [log.bindings[index] for index in sorted(visit_indexes)]
    site = recorder.sites[candidate.site]
    if site.kind != "moves":
        if site.scope != region.scope:
            candidate.visits = _drop_repeated_helper_calls(candidate.visits)
        candidate.visits = _merge_consecutive_cell_visits(recorder, candidate)
        _restore_expanded_start(region, candidate)
        _wrap_negative_indexes(recorder, region, candidate)


def _classify_probe_sites(sites: list[Site], candidate: Candidate, log: ProbeLog) -> set[int]:
    """Store the sites, offsets and score in `candidate`, and return its visits' binding indexes."""
    is_moves = sites[candidate.site].kind == "moves"
    visited: set[int] = set()
    read_count = adjacent_read_count = probe_count = 0
    candidate.read_sites = {}
    read_offsets, other_offsets = set[Position](), set[Position]()
    padded_array_sites = log.find_sites_of_padded_arrays()
    for index, miss_count in enumerate(log.miss_counts):
        hits, same_cell_hits = log.hits[index], log.same_cell_hits[index]
        near_count = len(hits) + len(same_cell_hits)
        if index in padded_array_sites or not (near_count or miss_count):
            continue
        is_read = sites[index].kind == "read"
        if is_moves and is_read and near_count:
            candidate.read_sites[index] = log.array_ids[index]
            continue
        if miss_count > (MAX_MISS_RATIO * near_count if is_read else 0):
            if miss_count > near_count:
                candidate.rejected_sites.add(index)
            continue
        if hits:
            candidate.adjacent_sites.add(index)
        if is_read:
            read_count += near_count
            adjacent_read_count += len(hits)
            candidate.read_sites[index] = log.array_ids[index]
            # Reading the cell once for each side examines the neighbors, even in a dead end.
            if not hits and near_count >= len(SIDE_BY_OFFSET) * len({*same_cell_hits}):
                visited.update(same_cell_hits)
        offsets = log.offsets[index]
        if index == candidate.site or is_read:
            visited.update(hits)
            read_offsets |= offsets
        elif _is_neighbor_generation_site(sites[index], hits, offsets, len(log.bindings)):
            visited.update(hits)
            other_offsets |= offsets
            candidate.neighbor_sites.add(index)
            probe_count += len(hits)
    # A script may compute diagonal positions and discard them before it reads the array.
    candidate.offsets = read_offsets or other_offsets
    candidate.offset_count = len(read_offsets | other_offsets)
    candidate.score = Score(read_count, adjacent_read_count, 0 if read_count else probe_count)
    return visited


def examines_several_neighbors(recorder: Recorder, candidate: Candidate) -> bool:
    """True if some binding in the first SAMPLE_EVENTS events has probes of two neighbors."""
    if candidate.expression:
        return True
    start = candidate.bindings[0].event_index
    leave_site = recorder.sites[candidate.site].scope
    # A script may compute every neighbor, and then pick one to read.
    probe_sites = candidate.adjacent_sites & candidate.read_sites.keys() or candidate.neighbor_sites
    # Its calls are its only probes. With diagonal calls, it is likelier to fill a table.
    is_bare_recursion = not probe_sites and candidate.move_count == 4
    is_expression, current_cell = recorder.sites[candidate.site].kind == "expression", None
    cells_by_call: list[set[Position]] = [set()]  # the current cell, and those that it probed
    for site, a, b, _ in recorder.iterate_events(start, start + SAMPLE_EVENTS * EVENT_SIZE):
        cells = cells_by_call[-1]
        cell = (a, b) if site in candidate.read_sites else candidate.axes.to_cell((a, b))
        if site == leave_site + 1:
            cells_by_call.append(set())
        elif site == leave_site:
            cells_by_call = cells_by_call[:-1] or cells_by_call
        elif site == candidate.site:
            if is_bare_recursion and not cells and len(cells_by_call) > 1:
                cells_by_call[-2].add(cell)
                if len(cells_by_call[-2]) > 2:
                    return True
            is_logged_again = is_expression and cell == current_cell
            cells_by_call[-1], current_cell = cells | {cell} if is_logged_again else {cell}, cell
        elif cells and site in probe_sites:
            cells.add(cell)
            if len(cells) > 2:
                return True
    return False


def _restore_expanded_start(region: Region, candidate: Candidate) -> None:
    """Add the visit of a start whose neighbors were put on the frontier before the loop."""
    starts = [
        candidate.axes.to_cell(position)
        for name, position in region.positions.items()
        if re.search(START_NAME, name)
    ]
    if not (starts or region.is_recursion):  # the variable's value from before the loop
        starts = [binding.position for binding in candidate.bindings[:1] if binding.step == 0]
    if not (starts and candidate.visits) or (first := candidate.visits[0]).position in starts:
        return
    is_target = starts[0] == candidate.bindings[-1].position
    if starts[0] in list_neighbors(first.position, 4) and not is_target:
        candidate.visits.insert(0, first._replace(position=starts[0], step=0))


def _wrap_negative_indexes(recorder: Recorder, region: Region, candidate: Candidate) -> None:
    """Follow a script with no test for -1 to the opposite edge, as Python's indexing does."""
    has_negative = any(min(visit.position) < 0 for visit in candidate.visits)
    if not has_negative or any(candidate.axes.origin):
        return
    events = recorder.iterate_events(region.start, region.end)
    array_ids = (
        array_id
        for site, a, b, array_id in events
        if site in candidate.read_sites and min(a, b) < 0
    )
    arrays = map(region.arrays.get, array_ids)
    if not (rows := next((array.rows for array in arrays if array and array.rows), None)):
        return
    size = len(rows), max(map(len, rows))

    def wrap_cell(cell: Position) -> Position:
        return cell[0] + size[0] * (cell[0] < 0), cell[1] + size[1] * (cell[1] < 0)

    for cell in candidate.cells:
        neighbors = map(wrap_cell, list_neighbors(cell, candidate.move_count))
        candidate.long_moves.setdefault(wrap_cell(cell), set()).update(neighbors)
    for bindings in candidate.bindings, candidate.visits:
        bindings[:] = [
            binding._replace(position=wrap_cell(binding.position)) for binding in bindings
        ]


def _is_neighbor_generation_site(
    site: Site, binding_indexes: list[int], offsets: set[Position], binding_count: int
) -> bool:
    """Exclude adjacent positions that are a step of the path, the next pop, or 1-based output."""
    visit_count = len(set(binding_indexes))
    is_recurring = visit_count >= min(2, binding_count) > 0
    if site.kind in ("tuple", "extension"):
        return is_recurring and offsets != {(1, 1)}
    return is_recurring and visit_count < len(binding_indexes)


def _drop_repeated_helper_calls(visits: list[Binding]) -> list[Binding]:
    """Keep one visit for each step, if steps call a helper again for the same or known cells."""
    visits = [next(group) for _, group in groupby(visits, attrgetter("position", "step"))]
    first_visits = [next(group) for _, group in groupby(visits, attrgetter("step"))]
    cell_count = len({visit.position for visit in visits})
    is_mostly_repeats = len(visits) > MAX_HELPER_CALLS_PER_CELL * cell_count
    has_most_cells = len({visit.position for visit in first_visits}) > cell_count / 2
    return first_visits if is_mostly_repeats and has_most_cells else visits


def _merge_consecutive_cell_visits(recorder: Recorder, candidate: Candidate) -> list[Binding]:
    """Join consecutive visits of a cell, if the script tries one direction for each binding.

    A true repeat begins with the same neighbor, and is kept.
    """
    has_repeat = any(a.position == b.position for a, b in pairwise(candidate.visits))
    if not has_repeat:
        return candidate.visits
    if examines_several_neighbors(recorder, candidate):
        # A wall follower calls itself in the same cell to turn.
        return [
            visit
            for visit in candidate.visits
            if visit.caller < 0 or candidate.bindings[visit.caller].position != visit.position
        ]
    probe_sites = {*candidate.read_sites, *candidate.neighbor_sites}

    def find_first_probes(visit: Binding) -> tuple[object, object]:
        """Return the first neighbor that is computed, and the first that is read."""
        end = visit.event_index + MAX_PROBE_DELAY * EVENT_SIZE
        events = recorder.iterate_events(visit.event_index + EVENT_SIZE, end)
        probes = [
            event[:3]
            for event in takewhile(lambda event: event[0] != candidate.site, events)
            if event[0] in probe_sites and event[1:3] != visit.position
        ]
        return probes[:1], [probe for probe in probes if probe[0] in candidate.read_sites][:1]

    return candidate.visits[:1] + [
        visit
        for previous, visit in pairwise(candidate.visits)
        if visit.position != previous.position
        or find_first_probes(visit) == find_first_probes(previous)
    ]
