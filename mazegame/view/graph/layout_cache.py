"""Compute a graph's diagram for each size between frames, so that no key waits for it."""

from collections.abc import Callable
from enum import Enum, auto

from mazegame.model.jobs import Job
from mazegame.model.layout.diagram import (
    MAX_DRAWN_NODES,
    GraphDiagram,
    PlacementCache,
    create_diagram_job,
)
from mazegame.model.search.named_graph import NamedGraph
from mazegame.view.graph.styles import find_unique_prefix_length, format_node_name_with_symbol
from mazegame.view.text_width import measure_text_width

type Size = tuple[int, int]  # width and height

SLICE_SECONDS = 0.02


class LayoutStatus(Enum):
    PENDING = auto()


class LayoutCache:
    """A frame requests diagrams; `advance_pending_layouts` then works on the missing ones."""

    def __init__(self, graph: NamedGraph, *, may_abbreviate: bool = False) -> None:
        """`may_abbreviate` shortens the names where the graph fits only that way."""
        self._graph = graph
        self._may_abbreviate = may_abbreviate
        self._prefix_lengths: dict[Size, int] = {}  # of the diagrams with abbreviated names
        self._placements: PlacementCache = {}
        self._diagrams: dict[Size, GraphDiagram | None] = {}
        self._jobs: dict[Size, Job[GraphDiagram | None]] = {}
        self._pending_sizes: set[Size] = set()  # requested since the last slice

    @property
    def is_pending(self) -> bool:
        return bool(self._pending_sizes)

    def request_diagram(self, size: Size) -> GraphDiagram | LayoutStatus | None:
        """Return the diagram, None if the graph does not fit in `size`, or PENDING."""
        if len(self._graph) > MAX_DRAWN_NODES:
            return None
        if size not in self._diagrams and size not in self._jobs:
            self._jobs[size] = self._fit_diagram_job(size)
            self._advance_job(size)  # one step completes a tree
        if size in self._diagrams:
            return self._diagrams[size]
        self._pending_sizes.add(size)
        return LayoutStatus.PENDING

    def get_name_prefix_length(self, size: Size) -> int | None:
        """Return the length of the names in the diagram for `size`, or None if they are whole."""
        return self._prefix_lengths.get(size)

    def advance_pending_layouts(self, clock: Callable[[], float]) -> None:
        """Advance the pending layouts for SLICE_SECONDS, and cancel those of earlier sizes."""
        self._jobs = {size: self._jobs[size] for size in self._pending_sizes}
        self._pending_sizes.clear()
        deadline = clock() + SLICE_SECONDS
        while self._jobs and clock() < deadline:
            self._advance_job(min(self._jobs))

    def _fit_diagram_job(self, size: Size) -> Job[GraphDiagram | None]:
        diagram = yield from self._create_diagram_job(size, None)
        if (
            not diagram
            and self._may_abbreviate
            and (length := find_unique_prefix_length(self._graph))
        ):
            self._prefix_lengths[size] = length
            return (yield from self._create_diagram_job(size, length))
        return diagram

    def _create_diagram_job(
        self, size: Size, prefix_length: int | None
    ) -> Job[GraphDiagram | None]:
        graph = self._graph
        names = (
            format_node_name_with_symbol(graph, node, prefix_length) for node in range(len(graph))
        )
        label_widths = [measure_text_width(name) + 2 for name in names]
        return create_diagram_job(graph, label_widths, *size, self._placements)

    def _advance_job(self, size: Size) -> None:
        try:
            next(self._jobs[size])
        except StopIteration as stop:
            self._diagrams[size] = stop.value
            del self._jobs[size]
