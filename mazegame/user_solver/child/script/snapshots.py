"""Takes snapshots of a script's variables at the first events that may be visits."""

from collections import Counter
from collections.abc import Callable
from types import FrameType

from mazegame.user_solver.child.script.sites import CELL_KINDS, Site
from mazegame.user_solver.child.script.values import Position

type TakeSnapshot = Callable[[FrameType], object]

MAX_SNAPSHOTS = 1_000  # for each variable in each outermost region
MAX_TOTAL_SNAPSHOTS = 20_000


class SnapshotRecorder:
    def __init__(
        self, take_snapshot: TakeSnapshot | None, sites: list[Site], events: list[int]
    ) -> None:
        self.snapshots: dict[int, object] = {}  # by event index
        self.active_sites: set[int] = set()
        # An expression is logged again for each neighbor, and its snapshot is then reused.
        self.last_expressions: dict[int, tuple[Position, int]] = {}  # with its event index
        self._take_snapshot, self._sites, self._events = take_snapshot, sites, events
        self._counts: Counter[int] = Counter()
        self._is_suspended = False

    def start_region(self) -> None:
        if self._take_snapshot:
            self._counts.clear()
            self.last_expressions.clear()
            kinds = (*CELL_KINDS, "expansion")
            self.active_sites.update(
                index for index, site in enumerate(self._sites) if site.kind in kinds
            )

    def record_snapshot(self, site: int, position: Position, frame: FrameType) -> None:
        """Take the snapshot of the next event, which `site` is about to log."""
        if self._is_suspended or not self._take_snapshot:
            return
        event_index = len(self._events)
        if self._sites[site].kind == "expression":
            last_position, last_index = self.last_expressions.get(site, (None, 0))
            if position == last_position:
                self.snapshots[event_index] = self.snapshots[last_index]
                return
            self.last_expressions[site] = position, event_index
        self._is_suspended = True
        try:
            self.snapshots[event_index] = self._take_snapshot(frame)
        finally:
            self._is_suspended = False
            del self._events[event_index:]  # logged by the script's __repr__ methods
        self._counts[site] += 1
        if len(self.snapshots) >= MAX_TOTAL_SNAPSHOTS or self._counts[site] >= MAX_SNAPSHOTS:
            self.active_sites.discard(site)
