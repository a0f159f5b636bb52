"""Relates each event of a region to the latest binding of one variable.

A probe is a site whose positions lie next to that binding: a read of the array, a computed tuple,
a neighbor variable or a recursive call.
"""

from collections import defaultdict
from typing import NamedTuple

from mazegame.user_solver.child.script.recorder import EVENT_SIZE, STEP_SITE, Recorder
from mazegame.user_solver.child.script.regions import Axes, Region
from mazegame.user_solver.child.script.values import Position


class Binding(NamedTuple):
    position: Position  # (row, column) of the array
    event_index: int
    line: int
    caller: int  # index of the binding in the calling frame of a recursion, or -1
    step: int  # counts the iterations of the region's loop, or the calls of its function


class ProbeLog(NamedTuple):
    """The bindings of the variable. Every other field is by site."""

    bindings: list[Binding]
    hits: defaultdict[int, list[int]]  # the binding index of each adjacent position
    same_cell_hits: defaultdict[int, list[int]]
    offsets: defaultdict[int, set[Position]]  # of `hits`
    miss_counts: list[int]  # of positions that are farther away
    array_ids: dict[int, int]

    def find_sites_of_padded_arrays(self) -> set[int]:
        """An array that is read only at one diagonal offset is not aligned with the positions."""
        aligned_ids = {
            array_id
            for site, array_id in self.array_ids.items()
            if self.same_cell_hits[site] or self.offsets[site] - {(1, 1), (-1, -1)}
        }
        return {site for site, array_id in self.array_ids.items() if array_id not in aligned_ids}


def collect_probes(
    recorder: Recorder,
    region: Region,
    end: int | None,
    cell_site: int,
    axes: Axes,
    rejected_sites: set[int],
) -> ProbeLog:
    """Scan the events of `region` up to `end`, with `cell_site` as the current cell."""
    start = region.start
    sites, (is_transposed, origin) = recorder.sites, axes
    is_moves = sites[cell_site].kind == "moves"  # its reads replay the whole string
    leave_site = sites[cell_site].scope
    is_expression = sites[cell_site].kind == "expression"  # logged again for each neighbor
    is_helper = leave_site not in (0, region.scope) and not is_expression
    is_read = [site.kind == "read" for site in sites]
    is_ignored = [
        site.kind in ("enter", "leave", "write", "expression", "moves", "expansion")
        or site.kind in (("variable", "tuple") if is_moves else ("extension",))
        or index in rejected_sites
        for index, site in enumerate(sites)
    ]
    is_ignored[cell_site] = is_ignored[leave_site] = is_ignored[leave_site + 1] = False
    call_site = region.scope + 1 if region.is_recursion else -1
    is_ignored[max(call_site, STEP_SITE)] = False
    hits: defaultdict[int, list[int]] = defaultdict(list)  # binding indexes by site
    offsets: defaultdict[int, set[Position]] = defaultdict(set)
    same_cell_hits: defaultdict[int, list[int]] = defaultdict(list)
    miss_counts, last_misses = [0] * len(sites), [(-1, -1)] * len(sites)
    array_ids: dict[int, int] = {}
    bindings: list[Binding] = []
    callers = [-1]
    current, first, second, event_index, step = -1, 0, 0, start - EVENT_SIZE, 0
    events = recorder.iterate_events(start, end)
    if any(origin):
        events = (
            (site, a, b, detail) if is_read[site] else (site, a + origin[0], b + origin[1], detail)
            for site, a, b, detail in events
        )
    # A measured hot loop. Coordinates are in the variable's own axis order.
    for site, a, b, detail in events:
        event_index += EVENT_SIZE
        if is_ignored[site]:
            continue
        if site == cell_site:
            if is_expression and current >= 0 and (a, b) == (first, second):
                continue
            first, second = a, b
            if is_transposed:
                a, b = b, a
            if current < 0 <= callers[-1]:
                caller = bindings[callers[-1]].position
                if max(abs(a - caller[0]), abs(b - caller[1])) == 1:
                    hits[site].append(callers[-1])
                    offset = a - caller[0], b - caller[1]
                    offsets[site].add(offset[::-1] if is_transposed else offset)
            current = len(bindings)
            bindings.append(Binding((a, b), event_index, detail, callers[-1], step))
        elif site == leave_site and len(callers) == 1:
            current = current if is_helper else -1  # its caller may examine what it returns
        elif site == leave_site:
            current = callers.pop()
            if current >= 0:
                first, second = bindings[current].position[:: -1 if is_transposed else 1]
        elif site == leave_site + 1:
            callers.append(current)
            current = -1
            step += site == call_site
        elif site in (STEP_SITE, call_site):
            step += site == call_site or detail == start
            if (is_expression or is_helper) and len(callers) == 1:
                current = -1  # outside a recursion, a visit ends
        elif current >= 0:
            if is_read[site]:
                if site not in array_ids:  # later ones may be marked copies of it
                    array_ids[site] = detail
                if is_transposed:
                    a, b = b, a
            a -= first
            b -= second
            if not (-2 < a < 2 and -2 < b < 2):
                # A getter may also poll the target, which counts once.
                miss_counts[site] += last_misses[site] != (a + first, b + second)
                last_misses[site] = a + first, b + second
            elif a or b:
                hits[site].append(current)
                offsets[site].add((a, b))
            else:
                same_cell_hits[site].append(current)
    return ProbeLog(bindings, hits, same_cell_hits, offsets, miss_counts, array_ids)
