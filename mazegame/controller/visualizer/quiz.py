"""Control the quiz, in which the player is the search algorithm."""

from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import cycle_value
from mazegame.controller.keymap import (
    ARROW_KEYS,
    BACK,
    HELP,
    NEW,
    PANEL,
    QUIT,
    KeyBinding,
    create_binding,
    remove_footer_hints,
)
from mazegame.controller.maze_specs import reseed_spec
from mazegame.controller.screen import IDLE_TIMEOUT_SECONDS, Screen
from mazegame.controller.visualizer.search_controller import SOLVER, create_tab_actions
from mazegame.model.errors import MazeError
from mazegame.model.generation.source import GeneratedSource, MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.quiz import Answer, Quiz
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants import INVARIANT_SOLVER_NAMES
from mazegame.model.search.named_graph import NamedGraph, NamedSearchGraph, create_graph_problem
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.rendering.narration import format_heuristic_name_and_weight
from mazegame.rendering.text import replace_unprintable_characters
from mazegame.storage.seen_mazes import record_maze_view
from mazegame.view.canvas import Canvas
from mazegame.view.events import ClickEvent
from mazegame.view.graph.graph_view import GraphView
from mazegame.view.visualizer.quiz import draw_quiz, format_score
from mazegame.view.visualizer.quiz_boards import GraphQuizBoard, MazeQuizBoard, QuizBoard
from mazegame.view.widgets import KeyHint

# It fits beside the panel at 80x24. Loops and mud make the algorithms differ.
DEFAULT_QUIZ_SPEC = MazeSpec(11, 8, seed=0, loops=70, mud=25)
STEP_SECONDS = 0.15
CORRECT_ANSWER_DELAY_SECONDS = 0.6

CHOOSE_NODE = KeyBinding(
    {key: key for key in ARROW_KEYS}, "←↑↓→", "Choose among the frontier; or click", "choose"
)
ANSWER = create_binding("enter space", "enter", "Enter", "Answer, or go on", "answer")
COMMON_BINDINGS = SOLVER, NEW, BACK, PANEL, *remove_footer_hints(QUIT), HELP
QUESTION_KEYMAP = CHOOSE_NODE, ANSWER, *COMMON_BINDINGS
WAITING_KEYMAP = ANSWER._replace(hint="go on"), *COMMON_BINDINGS
FINISHED_KEYMAP = SOLVER, NEW, BACK, PANEL, QUIT, HELP


def start_maze_quiz(
    app: App,
    source: MazeSource,
    solver_name: str,
    options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
    name: str = "",
) -> None:
    """Start a round. The result names the maze by its share code, or else as `name`."""

    def record_view_and_show_quiz(maze: Maze) -> None:
        record_maze_view(app.store, maze, source.spec)
        problem = create_maze_problem(maze, options)
        label = source.share_code or name or maze.size_label
        app.push_screen(QuizScreen(app, problem, solver_name, label, source.spec))

    app.start_job("Building the maze", source.load_job(), record_view_and_show_quiz)


def start_graph_quiz(
    app: App, graph: NamedGraph, solver_name: str, options: SearchOptions, name: str
) -> None:
    app.push_screen(QuizScreen(app, create_graph_problem(graph, options), solver_name, name))


class QuizScreen(Screen):
    def __init__(
        self,
        app: App,
        problem: SearchProblem,
        solver_name: str,
        name: str,
        spec: MazeSpec | None = None,
    ) -> None:
        super().__init__(app, WAITING_KEYMAP)
        self._problem = problem
        self._name = name
        self._spec = spec
        self._answer: Answer | None = None  # while its verdict is shown
        self._choices: list[Node] = []
        self._cursor: Node | None = None
        self._delay_seconds = 0.0
        self._graph_view: GraphView | None = None  # rounds share it, and so its layouts
        self._start_round(solver_name)
        self.actions |= create_tab_actions(self._cycle_solver) | {
            "up": partial(self._move_cursor, -1),
            "down": partial(self._move_cursor, 1),
            "left": partial(self._move_cursor, -1, is_horizontal=True),
            "right": partial(self._move_cursor, 1, is_horizontal=True),
            "enter": self._submit_answer_or_skip_ahead,
            "new": self._start_new_maze,
        }

    @override
    def get_key_hints(self) -> list[KeyHint]:
        return [hint for hint in super().get_key_hints() if self._spec or hint.key != "n"]

    @override
    def advance_time(self, seconds: float) -> None:
        self._delay_seconds -= seconds
        if self._is_auto_advancing and self._delay_seconds <= 0:
            self._advance_quiz_one_step()

    @override
    def update(self) -> None:
        if self._graph_view:
            self._graph_view.layouts.advance_pending_layouts(self.app.console.get_time)

    @override
    def get_frame_timeout(self) -> float:
        if self._graph_view and self._graph_view.layouts.is_pending:
            return 0
        return max(0, self._delay_seconds) if self._is_auto_advancing else IDLE_TIMEOUT_SECONDS

    @override
    def select_row(self, row_index: int) -> None:
        if self._is_awaiting_answer and row_index < len(self._choices):
            self._cursor = self._choices[row_index]

    @override
    def handle_click(self, click: ClickEvent) -> None:
        node = self._board.find_node_at_point(*click)
        if not self._is_awaiting_answer or node is None:
            return
        if node in self._choices:
            self._cursor = node
            self._submit_answer_or_skip_ahead()
        else:
            name = self._problem.graph.format_node(node)
            self.app.show_message(f"{name} is not on the frontier.")

    @override
    def draw(self, canvas: Canvas) -> None:
        line = self._format_score_share_line()
        draw_quiz(canvas, self.quiz, self._board, self._choices, self._cursor, self._answer, line)

    @property
    def _is_awaiting_answer(self) -> bool:
        return self._cursor is not None and self._answer is None

    @property
    def _is_auto_advancing(self) -> bool:
        """Whether the next step needs no key. A wrong answer waits, with its cursor, to be read."""
        return self._cursor is None and not (self.quiz.is_finished and self._answer is None)

    def _start_round(self, solver_name: str) -> None:
        graph = self._problem.graph
        self.quiz = Quiz(self._problem, SOLVERS[solver_name])
        self._board: QuizBoard
        if isinstance(graph, NamedSearchGraph):
            self._graph_view = self._graph_view or GraphView(graph.named_graph)
            self._board = GraphQuizBoard(self.quiz, graph.named_graph, self._graph_view)
        else:
            assert graph.maze
            self._board = MazeQuizBoard(self.quiz, graph.maze)
        self._answer = None
        self._advance_quiz_one_step()

    def _advance_quiz_one_step(self) -> None:
        """Dismiss the verdict on an answer, or make one step, and ask any question that is due."""
        quiz = self.quiz
        if self._answer is None or self._answer.violation:
            quiz.expand_next_node()
        self._answer = None
        self._cursor = None
        self._delay_seconds = STEP_SECONDS
        self.keymap = WAITING_KEYMAP
        if quiz.has_question:
            self._choices = self._board.sort_nodes_by_name_or_index(
                [entry.node for entry in quiz.frontier]
            )
            self._cursor = self._choices[0]
            self.keymap = QUESTION_KEYMAP
        elif quiz.is_finished:
            self.app.exit_message = self._format_score_share_line()
            self.keymap = FINISHED_KEYMAP

    def _submit_answer_or_skip_ahead(self) -> None:
        """Submit the node at the cursor or, between questions, skip to the next one."""
        if self._is_awaiting_answer:
            assert self._cursor is not None
            self._answer = self.quiz.submit_answer(self._cursor)
            self.keymap = WAITING_KEYMAP
            if self._answer.violation is None:
                self._cursor = None
                self._delay_seconds = CORRECT_ANSWER_DELAY_SECONDS
        elif self._cursor is not None:
            self._advance_quiz_one_step()
        else:
            while self._is_auto_advancing:
                self._advance_quiz_one_step()

    def _move_cursor(self, offset: int, *, is_horizontal: bool = False) -> None:
        choices = self._choices
        if is_horizontal:
            choices = sorted(choices, key=self._board.get_left_to_right_sort_key)
        self._cursor = cycle_value(choices, self._cursor, offset)

    def _cycle_solver(self, offset: int) -> None:
        graph = self._problem.graph
        names = [
            name
            for name in INVARIANT_SOLVER_NAMES
            if not SOLVERS[name].find_incompatibility(graph.maze, graph.options)
        ]
        self._start_round(cycle_value(names, self.quiz.solver.name, offset))

    def _start_new_maze(self) -> None:
        if self._spec is None:
            raise MazeError("This is from a file, so it stays.")
        self.app.pop_screen()
        source = GeneratedSource(reseed_spec(self._spec))
        start_maze_quiz(self.app, source, self.quiz.solver.name, self._problem.graph.options)

    def _format_score_share_line(self) -> str:
        solver = self.quiz.solver
        graph = self._problem.graph
        settings = [
            format_heuristic_name_and_weight(solver, graph),
            "8 moves" if graph.options.moves == 8 else "",
        ]
        suffix = f" ({', '.join(filter(None, settings))})" if any(settings) else ""
        name = replace_unprintable_characters(self._name)
        return f"mazegame quiz: {solver.name}{suffix} on {name}. {format_score(self.quiz)}."
