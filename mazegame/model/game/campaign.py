"""A campaign: a directed acyclic graph of levels and their prerequisites."""

from collections.abc import Collection
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from mazegame.model.errors import MazeError


class Level(NamedTuple):
    id: str
    name: str
    requires: tuple[str, ...] = ()
    tip: str = ""  # shown once the player has failed or asked


class Campaign:
    def __init__(self, levels: list[Level]) -> None:
        self.levels: dict[str, Level] = {}
        for level in levels:
            if self.levels.setdefault(level.id, level) is not level:
                raise MazeError(f"two levels have the id {level.id!r}")
        for level in levels:
            for required_id in level.requires:
                if required_id not in self.levels:
                    raise MazeError(f"level {level.id!r} requires {required_id!r}, an unknown id")
        try:
            order = list(
                TopologicalSorter({level.id: level.requires for level in levels}).static_order()
            )
        except CycleError as error:
            cycle = " -> ".join(
                level_id if level_id.isprintable() else repr(level_id) for level_id in error.args[1]
            )
            raise MazeError(f"the levels require each other in a cycle: {cycle}") from None
        # The transitive reduction of the prerequisite graph.
        self.direct_prerequisites: dict[str, tuple[str, ...]] = {}
        depths: dict[str, int] = {}
        ancestors: dict[str, set[str]] = {}  # transitive prerequisites
        for level_id in order:
            ancestors[level_id] = set()
            required_ids = dict.fromkeys(self.levels[level_id].requires)
            direct_ids = set()
            for required_id in sorted(required_ids, key=depths.__getitem__, reverse=True):
                if required_id not in ancestors[level_id]:
                    direct_ids.add(required_id)
                    ancestors[level_id].update(ancestors[required_id], [required_id])
            self.direct_prerequisites[level_id] = tuple(
                required_id for required_id in required_ids if required_id in direct_ids
            )
            depths[level_id] = 1 + max((depths[direct_id] for direct_id in direct_ids), default=-1)
        # The levels, grouped by the length of the longest chain that unlocks them.
        self.tiers: list[list[Level]] = [[] for _ in range(max(depths.values()) + 1)]
        for level in levels:
            self.tiers[depths[level.id]].append(level)

    def are_prerequisites_won(self, level_id: str, won_ids: Collection[str]) -> bool:
        return all(required_id in won_ids for required_id in self.levels[level_id].requires)

    def list_unlocked_unwon_levels(self, won_ids: Collection[str]) -> list[Level]:
        return [
            level
            for level in self.list_levels_in_topological_order()
            if level.id not in won_ids and self.are_prerequisites_won(level.id, won_ids)
        ]

    def list_levels_in_topological_order(self) -> list[Level]:
        return [level for tier in self.tiers for level in tier]
