"""The hooks that an instrumented script calls, and the event log that they write."""

import math
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from types import FrameType
from typing import Any

from mazegame.user_solver.child.script.arrays import may_be_2d_array
from mazegame.user_solver.child.script.captures import (
    MazeCopier,
    PathCapturer,
    list_script_frames,
    record_variables,
)
from mazegame.user_solver.child.script.regions import ArrayCopy, Axes, CellFocus, Region
from mazegame.user_solver.child.script.sites import CELL_KINDS, RETURN_VALUE_SLOT, Site
from mazegame.user_solver.child.script.snapshots import SnapshotRecorder, TakeSnapshot
from mazegame.user_solver.child.script.values import (
    Position,
    copy_position_or_node,
    get_position,
    sum_move_offsets,
)

# An event is four consecutive items of one flat list: a site index, two coordinates, and
# the line of a binding or the id of an array.
EVENT_SIZE = 4
STEP_SITE = 2  # an iteration of a region's loop, with the region's start in place of a line
MAX_EVENTS = 3_000_000
MAX_EVENTS_AFTER_STOP = 100_000
MAX_REGIONS = 200  # the most recent, among the children of one region
MIN_NESTED_REGION_EVENTS = 30  # if it reads no array
MAX_CAPTURES_PER_REGION = 20
SAMPLE_EVENTS = 1_500  # from the start of a region, on which its current cell is chosen
SAMPLE_STEPS = 12  # for which a sample grows, as when each step scans a list
MAX_SAMPLE_EVENTS = 20_000
CHECK_INTERVAL = 500  # events
NON_POSITION_TYPES = frozenset({int, float, bool, set, deque, type(None)})


class TraceLimitError(BaseException):
    """Stops a script at MAX_EVENTS or, with no message, at its deadline.

    `except Exception` does not catch it.
    """


class Recorder:
    def __init__(
        self,
        take_snapshot: TakeSnapshot | None,
        find_focus: Callable[[Recorder, Region], CellFocus | None],
    ) -> None:
        self.sites = [Site("leave", "<module>"), Site("enter"), Site("step")]
        self.slots: list[object] = [None]  # operands that the script stores for the hooks
        self.events: list[int] = []
        self.expansion_values: list[list[object]] = []  # indexed by the events of expansions
        self.root = Region(0)
        self.has_opened_region = False
        self.known_axes: Axes | None = None  # from an earlier run of the same code
        self.max_events = math.inf  # applies if it is below MAX_EVENTS
        self.deadline = math.inf  # a value of time.monotonic()
        self.path_capturer = PathCapturer(self.events)
        self.snapshot_recorder = SnapshotRecorder(take_snapshot, self.sites, self.events)
        self.limit_error: TraceLimitError | None = None  # kept, since the script may catch it
        self.interrupted_regions: list[Region] = []  # whose variables hold partial results
        self._interrupting_error: BaseException | None = None
        self._event_index_at_limit = 0
        self._regions_open_at_limit: list[Region] = []
        self._find_focus = find_focus
        self._open_regions = [self.root]
        self._region_arrays: dict[int, ArrayCopy] = {}
        self._recursion_depths: Counter[int] = Counter()
        self._maze_copier = MazeCopier()
        self._capture_depth = self._remaining_captures = 0
        # Of the last region that closed. A frame itself would keep its files open.
        self._caller_frame_ids: set[int] = set()
        self._is_muted = False
        self._focus: CellFocus | None = None
        self._focus_site = self._focus_scope = -1
        self._focus_position: Position | None = None
        self._next_check = 0  # a length of the event log

    def create_hooks(self) -> dict[str, object]:
        """Return the names that instrumented code uses. The closures are measured hot paths."""
        events, sites, slots, regions = self.events, self.sites, self.slots, self._open_regions
        log, get_frame = events.extend, sys._getframe
        snapshot_sites = self.snapshot_recorder.active_sites

        def get_script_frame() -> FrameType:
            frame = get_frame(2)
            while frame.f_globals is globals() and frame.f_back:  # one hook may call another
                frame = frame.f_back
            return frame

        def log_binding(site: int, line: int, value: Any) -> Any:
            if self._is_muted and site != self._focus_site:
                return value
            if type(value) is tuple and len(value) == 2:
                first, second = value
                if type(first) is not int or type(second) is not int:
                    if type(first) is tuple or not (position := get_position(value)):
                        return value
                    first, second = position
            elif type(value) in NON_POSITION_TYPES or not (position := get_position(value)):
                return value
            else:
                first, second = position
            if site in snapshot_sites and (site == self._focus_site or not self._focus):
                self.snapshot_recorder.record_snapshot(site, (first, second), get_script_frame())
            log((site, first, second, line))
            if site == self._focus_site:
                self._focus_position, self._is_muted = (first, second), False
            elif self._focus:
                mute_if_neighbor_probe(self._focus, site, first, second)
            if len(events) > self._next_check:
                self._run_periodic_checks()
            return value

        def log_and_return_column(site: int, array: object, row: Any, column: Any) -> Any:
            if self._is_muted:
                return column
            first, second = row, column
            if type(row) is not int or type(column) is not int:
                if not (position := get_position((row, column))):
                    return column
                first, second = position
            array_id = id(array)
            if array_id not in self._region_arrays:
                if len(regions) == 1 or not may_be_2d_array(array):
                    return column
                if self._capture_depth and not regions[1].arrays:
                    # This region may overwrite the results of the previous one.
                    self.path_capturer.capture_variables(get_frame(1).f_globals, regions[1].start)
                self._maze_copier.copy_array(array, regions[1:])
            log((site, first, second, array_id))
            if focus := self._focus:
                if focus.is_transposed:
                    first, second = second, first
                mute_if_neighbor_probe(focus, site, first, second)
            if len(events) > self._next_check:
                self._run_periodic_checks()
            return column

        def mute_if_neighbor_probe(focus: CellFocus, site: int, first: int, second: int) -> None:
            if site in focus.probe_sites and (position := self._focus_position):
                self._is_muted = abs(first - position[0]) + abs(second - position[1]) == 1

        def log_and_return_index(site: int, array: object, index: Any) -> Any:
            if isinstance(index, tuple) and len(index) >= 2 and not isinstance(array, dict):
                log_and_return_column(site, array, index[0], index[1])
            return index

        def copy_and_return_container(site: int, container: object) -> object:
            if site not in regions[-1].containers:
                self._maze_copier.copy_container(
                    site, sites[site].text, container, regions[1:], len(events)
                )
            return container

        def log_pair(site: int, line: int, slot: int, value: object) -> object:
            log_binding(site, line, (slots[slot], value))
            return value

        def log_moves(site: int, line: int, value: object) -> object:
            log_binding(site, line, sum_move_offsets(value))
            return value

        def log_step() -> None:
            if self._focus and self._focus.is_local_variable:
                return  # its bindings mark the steps
            # An endless loop that logs nothing else must not fill the log.
            if not events or events[-EVENT_SIZE] != STEP_SITE or events[-1] != regions[-1].start:
                log((STEP_SITE, 0, 0, regions[-1].start))
                self.snapshot_recorder.last_expressions.clear()

        def log_expansion(site: int, line: int, values: tuple[object, ...]) -> None:
            if not self._focus:
                self._record_expansion(site, line, values, get_frame(1))

        def mark_regions_random(value: object) -> object:
            for region in regions:
                region.is_random = True
            return value

        def mark_regions_interactive(value: object) -> object:
            for region in regions:
                region.is_interactive = True
            return value

        def mark_region_exhausted() -> None:
            regions[-1].is_exhausted = True

        def store_in_slot(slot: int, value: object) -> object:
            slots[slot] = value
            return value

        def log_return_and_capture_paths(scope: int) -> None:
            if len(regions) > 1 and (not self._is_muted or scope == self._focus_scope):
                log((scope, 0, 0, 0))
            if len(regions) <= self._capture_depth:
                self._capture_paths_on_return(get_frame(1))
            slots[RETURN_VALUE_SLOT] = None

        def open_loop_region(scope: int, has_frontier: bool) -> None:
            self._open_region(scope, get_frame(1))
            regions[-1].has_frontier = has_frontier

        def enter_recursive_region(scope: int) -> None:
            if not self._recursion_depths[scope]:
                self._open_region(scope, get_frame(1))
                regions[-1].is_recursion = True
            self._recursion_depths[scope] += 1
            log((scope + 1, 0, 0, 0))

        def leave_recursive_region(scope: int) -> None:
            log((scope, 0, 0, 0))
            self._recursion_depths[scope] -= 1
            if isinstance(sys.exception(), SystemExit) and not regions[-1].exit_variables:
                regions[-1].exit_variables = dict(get_frame(1).f_locals)
            if not self._recursion_depths[scope]:
                self._close_region(sys.exception(), get_frame(1))
                self._capture_paths_on_return(get_frame(1))
            slots[RETURN_VALUE_SLOT] = None

        hooks = {
            "log_binding": log_binding,
            "log_and_return_column": log_and_return_column,
            "log_and_return_index": log_and_return_index,
            "copy_and_return_container": copy_and_return_container,
            "capture_printed_value": self.path_capturer.capture_printed_value,
            "store_in_slot": store_in_slot,
            "log_return_and_capture_paths": log_return_and_capture_paths,
            "enter_recursive_region": enter_recursive_region,
            "leave_recursive_region": leave_recursive_region,
            "log_pair": log_pair,
            "log_moves": log_moves,
            "log_expansion": log_expansion,
            "mark_regions_random": mark_regions_random,
            "mark_regions_interactive": mark_regions_interactive,
            "log_step": log_step,
            "mark_region_exhausted": mark_region_exhausted,
            "open_region": open_loop_region,
            "close_region": lambda: self._close_region(sys.exception(), get_frame(1)),
            "slots": slots,
            "ignored": Exception,
        }
        return {f"__trace_{name}__": hook for name, hook in hooks.items()}

    def request_stop(self) -> None:
        """Raise TraceLimitError in the script at its next event. Any thread may call this."""
        self.deadline, self._next_check = -math.inf, 0

    def iterate_events(self, start: int, end: int | None) -> Iterator[tuple[int, int, int, int]]:
        items = iter(self.events[start:end])
        return zip(items, items, items, items, strict=True)

    def find_sample_end(self, region: Region) -> int:
        """Return the end of the events on which the current cell of `region` is chosen."""
        return min(region.end or len(self.events), region.sample_end or len(self.events))

    def find_written_array_ids(self, region: Region) -> set[int]:
        if region.written_array_ids is not None:
            return region.written_array_ids
        events = self.iterate_events(region.start, self.find_sample_end(region))
        ids = {array_id for site, _, _, array_id in events if self.sites[site].kind == "write"}
        region.written_array_ids = ids if region.end else None
        return ids

    def finish_recording(
        self, script_globals: Mapping[str, Any], error: BaseException | None
    ) -> None:
        """Close the regions that a RecursionError or a suspended generator left open.

        `error` is the failure that ended the script, if any.
        """
        while len(self._open_regions) > 1:
            self._close_region(error, None)
        if error is not self._interrupting_error:  # the script handled it, or exited normally
            self.interrupted_regions.clear()
        self.path_capturer.capture_variables(script_globals)
        if self.limit_error:
            # Inference must be quick, and what a script does after catching the error is invalid.
            self._truncate_log(min(self._event_index_at_limit, MAX_EVENTS_AFTER_STOP * EVENT_SIZE))

    def _truncate_log(self, end: int) -> None:
        """Delete the events from index `end`, and mark their regions as interrupted."""
        del self.events[end:]
        regions = [self.root]
        for region in regions:
            regions += (child for child in region.children or () if (child.end or 0) >= end)
        self.interrupted_regions = self._regions_open_at_limit + regions[1:]

    def _run_periodic_checks(self) -> None:
        """Enforce the limits, and choose a focus once a region has a full sample."""
        max_events = min(self.max_events, MAX_EVENTS)
        is_log_full = len(self.events) > max_events * EVENT_SIZE
        if not self.limit_error and (is_log_full or time.monotonic() > self.deadline):
            message = f"It was stopped after {max_events:,} traced operations."
            self.limit_error = TraceLimitError(message if is_log_full else "")
            self._event_index_at_limit = len(self.events)
            self._regions_open_at_limit = self._open_regions[1:]
        if self.limit_error:
            raise self.limit_error.with_traceback(None)
        self._next_check = len(self.events) + CHECK_INTERVAL * EVENT_SIZE
        region = self._open_regions[-1]
        if region is self.root or self._focus or region.sample_end:
            return
        region.sample_end = self._find_full_sample_end(region)
        # Nested regions may be the real searches, which a focus here would mute.
        if region.sample_end and not region.children:
            region.focus = self._find_focus(self, region)
            self._limit_logging_to_focus(region.focus)

    def _find_full_sample_end(self, region: Region) -> int | None:
        """Return where `region` has had enough events and steps, or None if it has not yet."""
        if len(self.events) - region.start < SAMPLE_EVENTS * EVENT_SIZE:
            return None
        step = (region.scope + 1, 0) if region.is_recursion else (STEP_SITE, region.start)
        step_count = 0
        events = self.iterate_events(region.start, region.start + MAX_SAMPLE_EVENTS * EVENT_SIZE)
        for event_count, (site, _, _, detail) in enumerate(events, 1):
            step_count += (site, detail) == step
            is_enough = event_count >= SAMPLE_EVENTS and step_count > SAMPLE_STEPS
            if is_enough or event_count == MAX_SAMPLE_EVENTS:
                return region.start + event_count * EVENT_SIZE
        return None

    def _limit_logging_to_focus(self, focus: CellFocus | None) -> None:
        self._focus, self._focus_position = focus, None
        self._focus_site = focus.site if focus else -1
        self._focus_scope = self.sites[focus.site].scope if focus else -1

    def _open_region(self, scope: int, frame: FrameType) -> None:
        self._is_muted = False
        self.has_opened_region = True
        if len(self._open_regions) == 1:
            self.snapshot_recorder.start_region()
        region = Region(len(self.events), None, frame.f_code.co_name, scope, frame.f_lineno)
        self._open_regions.append(region)
        self._region_arrays = region.arrays

    def _close_region(self, error: BaseException | None, frame: FrameType | None) -> None:
        if len(self._open_regions) == 1:
            return
        region, parent = self._open_regions.pop(), self._open_regions[-1]
        if error is not None:
            if error is not self._interrupting_error:
                self._interrupting_error, self.interrupted_regions = error, []
            self.interrupted_regions.append(region)
        self._region_arrays, self._is_muted = parent.arrays, False
        if region.focus:
            self._limit_logging_to_focus(None)
        if parent is self.root:
            self.snapshot_recorder.active_sites.clear()
        if not (region.arrays or self._may_search_without_array(region, parent)):
            return
        region.end, region.slots = len(self.events), self.slots.copy()
        region.sample_end = region.sample_end or self._find_full_sample_end(region)
        if parent.children is None:
            parent.children = deque(maxlen=MAX_REGIONS)
        parent.children.append(region)
        if frame:
            frames = list_script_frames(frame)
            self._caller_frame_ids = set(map(id, frames))
            record_variables(region, frames)
            variables = region.exit_variables or frame.f_locals
            region.captures = self.path_capturer.capture_variables(variables)
        self._capture_depth = len(self._open_regions)
        self._remaining_captures = MAX_CAPTURES_PER_REGION

    def _may_search_without_array(self, region: Region, parent: Region) -> bool:
        """Exclude loops with few positions, and those that are a small part of `parent`."""
        if parent is not self.root:
            previous_end = parent.children[-1].end if parent.children else None
            gap = region.start - (previous_end or parent.start)
            if len(self.events) - region.start < max(gap, MIN_NESTED_REGION_EVENTS * EVENT_SIZE):
                return False
        end = region.start + SAMPLE_EVENTS * EVENT_SIZE
        sites = set(self.events[region.start : end : EVENT_SIZE])
        kinds = [self.sites[site].kind for site in sites]
        return "expansion" in kinds or sum(kind in (*CELL_KINDS, "tuple") for kind in kinds) > 1

    def _capture_paths_on_return(self, frame: FrameType) -> None:
        is_caller = len(self._open_regions) <= self._capture_depth
        if is_caller and (self._remaining_captures > 0 or id(frame) in self._caller_frame_ids):
            self._remaining_captures -= 1
            self.path_capturer.capture_return_value(self.slots[RETURN_VALUE_SLOT])
            self.path_capturer.capture_variables(frame.f_locals)

    def _record_expansion(
        self, site: int, line: int, values: tuple[object, ...], frame: FrameType
    ) -> None:
        if site in self.snapshot_recorder.active_sites:
            self.snapshot_recorder.record_snapshot(site, (0, 0), frame)
        self.events += site, len(self.expansion_values), 0, line
        self.expansion_values.append(list(map(copy_position_or_node, values)))
        if len(self.events) > self._next_check:
            self._run_periodic_checks()
