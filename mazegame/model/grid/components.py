"""Connected components of a mask, found by union-find over its horizontal runs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mazegame.model.grid.layers import Layer


class DisjointSets:
    def __init__(self, count: int) -> None:
        self._parents = list(range(count))
        self.count = count

    def find_root(self, item: int) -> int:
        parents = self._parents
        while parents[item] != item:
            parents[item] = item = parents[parents[item]]
        return item

    def merge_sets(self, first_item: int, second_item: int) -> bool:
        """Merge the sets of the two items, and return whether they were separate."""
        first_root = self.find_root(first_item)
        second_root = self.find_root(second_item)
        if first_root == second_root:
            return False
        self._parents[first_root] = second_root
        self.count -= 1
        return True


class RunComponents(NamedTuple):
    runs: list[range]  # of cells, in order
    run_index_sets: DisjointSets  # a set for each component


def find_components(mask: Layer, width: int) -> RunComponents:
    """Group the horizontal runs of 1 in `mask` by connected component."""
    find_runs = re.compile(b"\1+").finditer
    runs = [
        range(*match.span())
        for row_start in range(0, len(mask), width)
        for match in find_runs(mask, row_start, row_start + width)
    ]
    components = DisjointSets(len(runs))
    for upper_index, lower_index in _iter_vertically_touching_run_pairs(runs, width):
        components.merge_sets(upper_index, lower_index)
    return RunComponents(runs, components)


def _iter_vertically_touching_run_pairs(runs: list[range], width: int) -> Iterator[tuple[int, int]]:
    """Yield the indexes of each two `runs` that touch vertically. `runs` must be sorted."""
    upper_index = 0
    for lower_index, run in enumerate(runs):
        while runs[upper_index].stop <= run.start - width:
            upper_index += 1
        index = upper_index
        while runs[index].start < run.stop - width:
            yield index, lower_index
            index += 1
