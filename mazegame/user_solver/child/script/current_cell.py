"""Ranks the variables that may hold the current cell of a search."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import chain

from mazegame.user_solver.child.script.candidates import (
    Candidate,
    examines_several_neighbors,
    fill_candidate_from_events,
)
from mazegame.user_solver.child.script.recorder import (
    EVENT_SIZE,
    Recorder,
)
from mazegame.user_solver.child.script.regions import Axes, CellFocus, Region
from mazegame.user_solver.child.script.sites import CELL_KINDS, CellKind
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import list_neighbors

ALL_AXES = (Axes(), Axes(is_transposed=True), Axes(False, (-1, -1)), Axes(True, (-1, -1)))


def rank_current_cell_candidates(
    recorder: Recorder, region: Region, kind: CellKind
) -> list[Candidate]:
    """Return the sites of `kind` that have visits at the start of `region`, best first."""
    end = recorder.find_sample_end(region)
    has_override = any(site.is_override for site in recorder.sites)
    constant_reads = _find_constant_read_sites(recorder, region.start, end)
    written_ids = recorder.find_written_array_ids(region)
    candidates = [
        candidate
        for index in _list_direct_sites(recorder, region, end)
        if (site := recorder.sites[index]).kind == kind and site.is_override == has_override
        for candidate in _list_orientations(
            recorder, region, end, index, constant_reads, written_ids
        )
    ]
    plausible = [
        candidate
        for candidate in candidates
        if candidate.visits and not _is_bound_once_per_neighbor(recorder, candidate)
    ]
    # Adjacency is symmetric: seen from a neighbor variable, a read of the current cell is a probe.
    plausible = [
        candidate
        for candidate in plausible
        if not any(
            _is_neighbor_variable_of(recorder, region, candidate, other) for other in plausible
        )
    ]
    plausible = [option for option in plausible if is_one_search(recorder, option, region)]

    def rank_candidate(option: Candidate) -> tuple[object, ...]:
        # A constant such as [0, 0] lies beside every read of a table of directions.
        is_local_variable = recorder.sites[option.site].scope == region.scope
        # The parent cell lies beside every read of the cell itself, but computes no neighbor.
        # A recursion may pass it as well, but never binds it to a wall or to the target.
        cell_count = len({binding.position for binding in option.bindings}) * region.is_recursion
        evidence = option.score.read_count, bool(option.neighbor_sites), cell_count, option.score
        return option.has_moved, evidence, is_local_variable, len(option.visits)

    return sorted(plausible, key=rank_candidate, reverse=True)


def _list_direct_sites(recorder: Recorder, region: Region, end: int) -> list[int]:
    """Return the sites of `region` outside the regions that it calls, in order of first event."""
    sites: dict[int, None] = {}
    start = region.start
    calls = [child for child in region.children or () if not _is_inner_loop(child, region)]
    for child in (*calls, Region(end, end)):
        sites |= dict.fromkeys(recorder.events[start : min(child.start, end) : EVENT_SIZE])
        start = child.end or end
    return list(sites)


def _list_orientations(
    recorder: Recorder,
    region: Region,
    end: int,
    site: int,
    constant_reads: set[int],
    written_ids: set[int],
) -> list[Candidate]:
    """Return `site` with the axes that fit its reads, or with both orders if it has no reads."""
    if recorder.sites[site].kind == "moves":
        options = _list_axes_of_moves(recorder, region.start, end)
    elif recorder.known_axes:
        options = [recorder.known_axes]
    else:
        options = list(ALL_AXES[: None if region.arrays else 2])
    orientations = [Candidate(site, axes, rejected_sites=constant_reads.copy()) for axes in options]
    for candidate in orientations:
        fill_candidate_from_events(recorder, candidate, region, end)
    if not any(candidate.read_sites for candidate in orientations):
        return orientations[:2]  # the walls must decide

    def rank_axes(option: Candidate) -> tuple[bool, int, int]:
        # A visited array may be padded for 1-based positions although the maze is not.
        reads_maze = not written_ids.issuperset(option.read_sites.values())
        return reads_maze, option.score.read_count, -option.offset_count

    return [max(orientations, key=rank_axes)]


def _is_neighbor_variable_of(
    recorder: Recorder, region: Region, candidate: Candidate, other: Candidate
) -> bool:
    """True if `candidate` holds the neighbors of `other`, which explains no fewer of them."""
    is_helper_of_recursion = (
        region.is_recursion and recorder.sites[other.site].scope != region.scope
    )
    is_local_variable = recorder.sites[candidate.site].scope == region.scope
    if is_helper_of_recursion and is_local_variable and set(other.cells) >= set(candidate.cells):
        return False  # the next call binds a neighbor of the helper's cell
    return (
        candidate.site in other.neighbor_sites
        and other.score.adjacent_read_count >= candidate.score.adjacent_read_count
    )


def _find_constant_read_sites(recorder: Recorder, start: int, end: int) -> set[int]:
    """Return the sites that repeatedly read one cell, such as the target, while others move."""
    cells_by_site: defaultdict[int, list[Position]] = defaultdict(list)
    for site, a, b, _ in recorder.iterate_events(start, end):
        if recorder.sites[site].kind == "read":
            cells_by_site[site].append((a, b))
    moving_sites = {site for site, cells in cells_by_site.items() if len(set(cells)) > 1}
    repeated_sites = {site for site, cells in cells_by_site.items() if len(cells) > 2}
    return repeated_sites - moving_sites if moving_sites else set()


def _is_bound_once_per_neighbor(recorder: Recorder, candidate: Candidate) -> bool:
    """True if a step has several visits, but no binding examines several neighbors.

    Such visits do not account for the steps: they are the calls of a helper that tests one move.
    """
    step_count = len({visit.step for visit in candidate.visits})
    return step_count < len(candidate.visits) and not examines_several_neighbors(
        recorder, candidate
    )


def _list_axes_of_moves(recorder: Recorder, start: int, end: int) -> list[Axes]:
    """Return the origin, if most strings of moves agree on it, as a list of one item.

    A script replays each new string, and so reads the cell at the origin plus its offset.
    """
    origins: defaultdict[int, set[Position]] = defaultdict(set)  # by the string's event
    string_index, offset = -1, (0, 0)
    for index, (site, a, b, _) in enumerate(recorder.iterate_events(start, end)):
        if recorder.sites[site].kind in ("moves", "extension"):
            string_index, offset = index, (a, b)
        elif recorder.sites[site].kind == "read":
            origins[string_index].add((a - offset[0], b - offset[1]))
    votes = Counter(chain(*origins.values())).most_common(1)
    return [Axes(origin=origin) for origin, count in votes if 2 * count > len(origins) > 2]


def _is_inner_loop(child: Region, region: Region) -> bool:
    return child.scope == region.scope and not (child.is_recursion or region.is_recursion)


def is_one_search(recorder: Recorder, candidate: Candidate, region: Region) -> bool:
    """True if each nested region with visits continues the search, as a level of it does.

    Otherwise it is a search of its own, or takes the steps of one long move, such as a slide.
    """
    indexes = [visit.event_index for visit in candidate.visits]
    cells = candidate.cells
    is_local_variable = recorder.sites[candidate.site].scope == region.scope
    for child in region.children or ():
        first, end = bisect_left(indexes, child.start), bisect_left(indexes, child.end or 0)
        if region.is_recursion and is_local_variable:  # its calls all bind it on one line
            if any(
                visit.line != candidate.bindings[0].line for visit in candidate.visits[first:end]
            ):
                return False
        elif first < end:
            is_beside_earlier = not {*cells[:first]}.isdisjoint(list_neighbors(cells[first], 8))
            is_continued = first == 0 or (is_beside_earlier and cells[first] != cells[0])
            is_part = end - first < len(cells) and _is_inner_loop(child, region)
            if not (is_continued and is_part and examines_several_neighbors(recorder, candidate)):
                return False
    return True


def find_likeliest_current_cell(recorder: Recorder, region: Region) -> CellFocus | None:
    """Return the best candidate of a region that is still open."""
    for kind in CELL_KINDS:
        for best in rank_current_cell_candidates(recorder, region, kind):
            if region.arrays and not best.read_sites:
                continue
            is_shifted = kind == "moves" or any(best.axes.origin)  # from the positions of reads
            probe_sites = frozenset(best.neighbor_sites).union(
                () if is_shifted else best.read_sites
            )
            is_local = kind == "variable" and recorder.sites[best.site].scope == region.scope
            return CellFocus(best.site, probe_sites, best.axes.is_transposed, is_local)
    return None
