"""Draw the search of a quiz, on a maze or on a graph."""

from collections.abc import Sequence
from typing import Protocol, cast

from mazegame.model.grid import marks
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.quiz import Quiz
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.rendering.scene import Scene, VisitOrder
from mazegame.rendering.search_scene import GraphScene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.graph.graph_view import GraphView
from mazegame.view.graph.styles import create_graph_legend
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import LegendEntry, create_last_drawn_legend_entries, split_maze_and_panel
from mazegame.view.visualizer.search_graph import split_graph_and_panel

LEGEND_LABELS = [(marks.VISITED, "visited"), (marks.FRONTIER, "frontier")]


class QuizBoard(Protocol):
    def draw(self, canvas: Canvas, cursor: Node | None) -> Rect | None:
        """Draw the search, and return the bounds of the panel, or None if there is no room."""

    def list_legend_entries(self, canvas: Canvas) -> list[LegendEntry]: ...

    def sort_nodes_by_name_or_index(self, nodes: Sequence[Node]) -> list[Node]:
        """Return `nodes` in an order that does not depend on the search."""

    def get_left_to_right_sort_key(self, node: Node) -> int: ...

    def find_node_at_point(self, x: int, y: int) -> Node | None:
        """Return the node that was last drawn at a point of the canvas."""


class MazeQuizBoard:
    def __init__(self, quiz: Quiz, maze: Maze) -> None:
        self._quiz = quiz
        self._maze = maze
        self._view = MazeView(show_rulers=True)
        self._marks = bytearray(len(maze))
        self._visit_numbers = quiz.problem.graph.create_node_number_map()

    def draw(self, canvas: Canvas, cursor: Node | None) -> Rect | None:
        quiz = self._quiz
        maze = self._maze
        self._mark_visited_and_frontier_cells()
        path = quiz.compute_current_path() if _has_found_target(quiz) else []
        scene = Scene(
            maze,
            self._marks,
            visit_order=VisitOrder(cast(Sequence[int], self._visit_numbers), len(quiz.visits)),
            lines=(marks.PathOverlay(maze, marks.PATH, path),) if path else (),
            show_arrows=True,
            get_cell_label=None if path else self._format_visit_number,
        )
        markers = [*create_non_player_markers(maze), create_player_marker(maze.start)]
        if cursor is not None:
            markers.append(Marker(cursor, "?", color_ids.HEAD))
        bounds, panel = split_maze_and_panel(canvas, self._view, maze)
        last_visit = quiz.visits[-1] if quiz.visits else maze.start
        self._view.draw(canvas, bounds, scene, markers, last_visit if cursor is None else cursor)
        return panel

    def list_legend_entries(self, canvas: Canvas) -> list[LegendEntry]:
        return create_last_drawn_legend_entries(LEGEND_LABELS, self._view)

    def sort_nodes_by_name_or_index(self, nodes: Sequence[Node]) -> list[Node]:
        return sorted(nodes)

    def get_left_to_right_sort_key(self, node: Node) -> int:
        return node % self._maze.width

    def find_node_at_point(self, x: int, y: int) -> Node | None:
        hit = self._view.find_cell_at_point(self._maze, x, y)
        return hit[0] if hit else None

    def _mark_visited_and_frontier_cells(self) -> None:
        for number, cell in enumerate(self._quiz.visits, 1):
            self._visit_numbers[cell] = number
            self._set_mark_with_parent_direction(cell, marks.VISITED)
        for entry in self._quiz.frontier:
            self._set_mark_with_parent_direction(entry.node, marks.FRONTIER)

    def _set_mark_with_parent_direction(self, cell: Cell, kind: int) -> None:
        entry = self._quiz.get_discovered_entry(cell)
        direction = 0
        if entry and entry.parent is not None:
            direction = marks.compute_direction_mask(self._maze, cell, entry.parent)
        self._marks[cell] = marks.pack_mark(kind, direction)

    def _format_visit_number(self, cell: Cell) -> str:
        return str(self._visit_numbers[cell] or "")


class GraphQuizBoard:
    def __init__(self, quiz: Quiz, graph: NamedGraph, view: GraphView) -> None:
        self._quiz = quiz
        self._graph = graph
        self._view = view

    def draw(self, canvas: Canvas, cursor: Node | None) -> Rect | None:
        quiz = self._quiz
        colors = dict.fromkeys(quiz.visits, color_ids.VISITED_RAMP[-3])
        frontier_nodes = self.sort_nodes_by_name_or_index([entry.node for entry in quiz.frontier])
        colors |= dict.fromkeys(frontier_nodes, color_ids.FRONTIER)
        entries = filter(None, map(quiz.get_discovered_entry, colors))
        prefix = "#" if self._graph.is_weighted else ""  # a bare number would look like a cost
        scene = GraphScene(
            self._graph,
            colors,
            {entry.node: entry.parent for entry in entries if entry.parent is not None},
            quiz.compute_current_path() if _has_found_target(quiz) else (),
            cursor,
            {node: f"{prefix}{number}" for number, node in enumerate(quiz.visits, 1)},
        )
        bounds, panel = split_graph_and_panel(canvas, self._view)
        self._view.draw(canvas, bounds, scene)
        return panel

    def list_legend_entries(self, canvas: Canvas) -> list[LegendEntry]:
        return create_graph_legend(LEGEND_LABELS, canvas.theme)

    def sort_nodes_by_name_or_index(self, nodes: Sequence[Node]) -> list[Node]:
        return sorted(nodes, key=self._graph.format_node)

    def get_left_to_right_sort_key(self, node: Node) -> int:
        bounds = self._view.node_bounds.get(node)
        return bounds.x + bounds.width // 2 if bounds else 0

    def find_node_at_point(self, x: int, y: int) -> Node | None:
        labels = self._view.node_bounds.items()
        return next((node for node, bounds in labels if bounds.contains_point(x, y)), None)


def _has_found_target(quiz: Quiz) -> bool:
    return quiz.is_finished and quiz.visits[-1] in quiz.problem.targets
