"""Apply steps to a playback state one at a time, forwards and backwards."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from struct import Struct
from typing import Any, Protocol

# The data that a state needs to undo a step: by default a mark and two integers.
type UndoRecord = tuple[int, int, int]
STEP_FIELD_COUNT = 4
DEFAULT_MAX_UNDO_DEPTH = 3_000_000


class PlaybackState(Protocol):
    """The state on display, which is derived from the steps alone."""

    @property
    def steps(self) -> Iterator[Any]: ...

    def apply_step(self, event: Any, node: int, source: int, number: Any, /) -> Any: ...

    def undo_step(
        self, event: Any, node: int, source: int, number: Any, record: Any, /
    ) -> None: ...


class Timeline(Protocol):
    """Anything that a playback controller can drive."""

    step_index: int

    @property
    def is_finished(self) -> bool: ...

    def step_forward(self, count: int) -> None: ...

    def step_back(self) -> bool:
        """Undo one step, and return whether there was one to undo."""


class Playback[StateT: PlaybackState]:
    # A step and its undo record. Packed, they take a fifth of the memory of tuples.
    RECORD_STRUCT = Struct("<Biii Bii")

    def __init__(self, state: StateT, max_undo_depth: int = DEFAULT_MAX_UNDO_DEPTH) -> None:
        self.state = state
        self.step_index = 0
        self._max_undo_depth = max_undo_depth
        self.undo_depth = 0  # the number of steps that can be undone
        self._past = bytearray()
        self._future = bytearray()  # the next step is last
        empty_record = self.RECORD_STRUCT.unpack(bytes(self.RECORD_STRUCT.size))
        self._empty_undo_record = empty_record[STEP_FIELD_COUNT:]
        self._prefetch_step()

    @property
    def is_finished(self) -> bool:
        return not self._future

    @property
    def last_step(self) -> tuple[Any, int, int, Any] | None:
        if not self._past:
            return None
        record = self.RECORD_STRUCT.unpack_from(self._past, -self.RECORD_STRUCT.size)
        return record[:STEP_FIELD_COUNT]

    def step_forward(self, count: int, until: Callable[[int], bool] | None = None) -> None:
        """Apply up to `count` steps, stopping after one for which `until(event)` is true."""
        past = self._past
        pack = self.RECORD_STRUCT.pack
        size = self.RECORD_STRUCT.size
        apply = self.state.apply_step
        old_size = len(past)
        replay_count = min(count, len(self._future) // size)
        replayed = (self._pop_record(self._future)[:STEP_FIELD_COUNT] for _ in range(replay_count))
        for event, node, source, number in chain(
            replayed, islice(self.state.steps, count - replay_count)
        ):
            past += pack(event, node, source, number, *apply(event, node, source, number))
            if until and until(event):
                break
        applied_count = (len(past) - old_size) // size
        self.step_index += applied_count
        self.undo_depth = min(self.undo_depth + applied_count, self._max_undo_depth)
        # One extra record is kept, to be `last_step` once the others are undone.
        del past[: -(self._max_undo_depth + 1) * size]
        self._prefetch_step()

    def step_back(self) -> bool:
        """Undo one step, and return whether one could be undone."""
        if not self.undo_depth:
            return False
        record = self._pop_record(self._past)
        event, node, source, number = record[:STEP_FIELD_COUNT]
        self.state.undo_step(event, node, source, number, record[STEP_FIELD_COUNT:])
        self._future += self.RECORD_STRUCT.pack(*record)
        self.step_index -= 1
        self.undo_depth -= 1
        return True

    def _prefetch_step(self) -> None:
        """Buffer the next step, so that `is_finished` is true as soon as the last is applied."""
        if not self._future and (step := next(self.state.steps, None)):
            self._future += self.RECORD_STRUCT.pack(*step, *self._empty_undo_record)

    def _pop_record(self, records: bytearray) -> tuple[Any, ...]:
        record = self.RECORD_STRUCT.unpack_from(records, -self.RECORD_STRUCT.size)
        del records[-self.RECORD_STRUCT.size :]
        return record
