"""Route edges between labels on a grid of characters, and find room for text beside them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, pairwise
from typing import NamedTuple, override

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.model.jobs import Job
from mazegame.model.search.algorithms.best_first import ASTAR
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.graph import Edge, Graph, Node, Targets
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import TraceLevel

type GridPoint = tuple[int, int]  # x and y

SIDES_BY_DELTA = {(1, 0): RIGHT, (0, 1): DOWN, (-1, 0): LEFT, (0, -1): UP}
DELTAS = tuple(SIDES_BY_DELTA)
# Relative to a cost of 1 for a step along a row.
VERTICAL_STEP_COST = 2
BEND_COST = 5
CROSSING_COST = 14
PROXIMITY_COST = 1.5  # of running beside a label or another edge
CONTACT_COST = 12  # of passing the end of a label, which would look like a connection
OFF_CENTER_COST = 1.3  # for each column between a label's center and an edge's end
EXPANSIONS_PER_YIELD = 128
# The router's other nodes are (y * width + x) * 4 + the index of a direction in DELTAS.
SOURCE, DESTINATION = -2, -3


class Span(NamedTuple):
    """The characters that one line of text occupies."""

    x: int
    y: int
    width: int

    @property
    def center_x(self) -> int:
        return self.x + self.width // 2

    def list_points(self, margin: int = 0) -> list[GridPoint]:
        return [(x, self.y) for x in range(self.x - margin, self.x + self.width + margin)]


def iter_inner_points_with_side_masks(
    route: Sequence[GridPoint],
) -> Iterator[tuple[GridPoint, int]]:
    """Yield each inner point of `route`, with the mask of the two sides that it joins."""
    for (previous, (x, y)), next_point in zip(pairwise(route), route[2:], strict=False):
        sides = (SIDES_BY_DELTA[end_x - x, end_y - y] for end_x, end_y in (previous, next_point))
        yield (x, y), sum(sides)


class EdgeRouter(Graph):
    """The graph of the free characters, in which A* finds each route in turn.

    A route begins and ends inside a label. Routes share a point only to cross at a right angle.
    """

    def __init__(self, width: int, height: int, labels: Sequence[Span]) -> None:
        super().__init__(None)
        self._width = width
        self._height = height
        self._text_points = {point for label in labels for point in label.list_points()}
        self._sides: dict[GridPoint, int] = {}
        self._crossings: set[GridPoint] = set()
        self._route_ends: set[GridPoint] = set()
        self._near_points = {(x + dx, y + dy) for x, y in self._text_points for dx, dy in DELTAS}
        self._contact_points = {point for label in labels for point in label.list_points(margin=1)}
        self._source_ports: dict[Node, float] = {}
        self._destination_ports: dict[Node, float] = {}
        self._destination = Span(0, 0, 0)

    def find_route_job(self, source: Span, destination: Span) -> Job[list[GridPoint] | None]:
        """Return the cheapest route between two labels, or None if there is no room for one."""
        self._destination = destination
        self._source_ports = self._compute_label_port_costs(source, is_outgoing=True)
        self._destination_ports = self._compute_label_port_costs(destination, is_outgoing=False)
        run = SearchRun(ASTAR, SearchProblem(self, SOURCE, (DESTINATION,)), TraceLevel.EXPANSIONS)
        for _ in batched(run.steps, EXPANSIONS_PER_YIELD, strict=False):
            yield 0
        if (path := run.path) is None:
            return None
        (first_x, first_y), (first_dx, first_dy) = self._decode_node(path[1])
        (last_x, last_y), (last_dx, last_dy) = self._decode_node(path[-2])
        points = [self._decode_node(node)[0] for node in path[1:-1]]
        return [
            (first_x - first_dx, first_y - first_dy),
            *points,
            (last_x + last_dx, last_y + last_dy),
        ]

    def add_route(self, route: Sequence[GridPoint]) -> None:
        self._route_ends |= {route[1], route[-2]}
        for (x, y), sides in iter_inner_points_with_side_masks(route):
            if (x, y) in self._sides:
                self._crossings.add((x, y))
            self._sides[x, y] = self._sides.get((x, y), 0) | sides
            self._near_points |= {(x - 1, y), (x + 1, y)}

    def reserve_edge_text_span(self, route: Sequence[GridPoint], width: int) -> Span | None:
        """Reserve `width` characters on `route`, or else beside it, near its middle."""
        inner = route[1:-1]
        uncrossed_points = set(inner) - self._crossings
        by_centrality = sorted(
            inner, key=lambda point: abs(2 * inner.index(point) - len(inner) + 1)
        )
        for x, y in by_centrality:
            span = Span(x - width // 2 + 1 - width % 2, y, width)
            if uncrossed_points.issuperset(span.list_points(margin=1)) and all(
                self._sides[point] == LEFT | RIGHT for point in span.list_points(margin=1)
            ):
                return self._reserve_span(span)
        for x, y in by_centrality:
            span = Span(x - width // 2, y, width)
            is_vertical = uncrossed_points.issuperset([(x, y - 1), (x, y), (x, y + 1)])
            if is_vertical and self._are_all_free(set(span.list_points(margin=1)) - {(x, y)}):
                return self._reserve_span(span)
        for x, y in by_centrality:
            if self._sides[x, y] == LEFT | RIGHT:
                spans = [Span(x - width // 2, y + dy, width) for dy in (-1, 1)]
            else:
                spans = [Span(x + 1, y, width), Span(x - width, y, width)]
            if free_span := self._reserve_first_free_span(spans, uncrossed_points):
                return free_span
        return None

    def reserve_span_beside_label(self, label: Span, width: int) -> Span | None:
        """Reserve `width` characters next to `label`, above it if possible."""
        xs = label.center_x - width // 2, label.center_x + 2, label.center_x - 1 - width
        spans = [Span(x, label.y + dy, width) for dy in (-1, 1) for x in xs]
        spans += [Span(x, label.y, width) for x in (label.x + label.width + 1, label.x - 1 - width)]
        return self._reserve_first_free_span(spans, set(self._sides))

    @override
    def get_edges(self, node: Node) -> Iterable[Edge]:
        if node == SOURCE:
            return self._source_ports.items()
        edges: list[Edge] = []
        if node in self._destination_ports:
            edges.append((DESTINATION, self._destination_ports[node]))
        (x, y), delta = self._decode_node(node)
        for dx, dy in [delta] if (x, y) in self._sides else DELTAS:
            point = x + dx, y + dy
            cost: float = (VERTICAL_STEP_COST if dy else 1) + BEND_COST * ((dx, dy) != delta)
            if self._sides.get(point) == (LEFT | RIGHT if dy else UP | DOWN):
                if point in self._route_ends:
                    continue
                cost += CROSSING_COST
            elif (-dx, -dy) == delta or not self._is_free(point):
                continue
            cost += PROXIMITY_COST * (point in self._near_points)
            if (x, y) in self._contact_points and (dy or delta[1]):
                cost += CONTACT_COST
            edges.append((self._encode_node(point, (dx, dy)), cost))
        return edges

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        left, row, width = self._destination

        def estimate_cost(node: Node) -> float:
            if node < 0:
                return 0
            (x, y), _ = self._decode_node(node)
            column_count = max(0, left - 1 - x, x - left - width)
            return column_count + VERTICAL_STEP_COST * max(0, abs(y - row) - 1)

        return estimate_cost

    def _compute_label_port_costs(self, label: Span, *, is_outgoing: bool) -> dict[Node, float]:
        """Return the nodes at which a route can leave or enter `label`, with their costs."""
        side_cost = 1 + label.width / 4  # or a route would always save half of the label's width
        ports = [((label.x - 1, label.y), (-1, 0), side_cost)]
        ports.append(((label.x + label.width, label.y), (1, 0), side_cost))
        for x, y in label.list_points():
            cost = 1 + OFF_CENTER_COST * abs(x - label.center_x)
            ports += [((x, y + dy), (0, dy), cost) for dy in (-1, 1)]
        return {
            self._encode_node(point, (dx, dy) if is_outgoing else (-dx, -dy)): cost
            for point, (dx, dy), cost in ports
            if self._is_free(point)
        }

    def _reserve_first_free_span(self, spans: list[Span], may_touch: set[GridPoint]) -> Span | None:
        for span in spans:
            margins = set(span.list_points(margin=1)) - may_touch
            is_crowded = any(
                point in self._sides or point in self._text_points for point in margins
            )
            if not is_crowded and self._are_all_free(span.list_points()):
                return self._reserve_span(span)
        return None

    def _reserve_span(self, span: Span) -> Span:
        self._text_points.update(span.list_points())
        return span

    def _is_free(self, point: GridPoint) -> bool:
        is_inside = 0 <= point[0] < self._width and 0 <= point[1] < self._height
        return is_inside and point not in self._sides and point not in self._text_points

    def _are_all_free(self, points: Iterable[GridPoint]) -> bool:
        return all(map(self._is_free, points))

    def _encode_node(self, point: GridPoint, delta: GridPoint) -> Node:
        return (point[1] * self._width + point[0]) * len(DELTAS) + DELTAS.index(delta)

    def _decode_node(self, node: Node) -> tuple[GridPoint, GridPoint]:
        index, direction = divmod(node, len(DELTAS))
        return (index % self._width, index // self._width), DELTAS[direction]
