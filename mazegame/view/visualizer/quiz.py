"""Draw the quiz: its question, the frontier to choose from, and the verdict on an answer."""

from collections.abc import Sequence

from mazegame.model.formatting import format_cost
from mazegame.model.quiz import Answer, Quiz
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants import Metric, format_violation
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.panel import draw_legend_entries
from mazegame.view.styles import BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE, WARNING_STYLE
from mazegame.view.text_width import wrap_without_splitting_equations
from mazegame.view.visualizer.quiz_boards import QuizBoard
from mazegame.view.widgets import (
    DisplayRow,
    StyledText,
    draw_list_rows,
    draw_message_above_footer,
    draw_status_line,
    draw_styled_text_lines,
)

QUESTION = "Which is expanded next?"
MIN_HEIGHT_FOR_LEGEND = 16
MAX_MESSAGE_LINES = 3


def format_score(quiz: Quiz) -> str:
    return f"Score {quiz.score} of {len(quiz.answers)}"


def draw_quiz(
    canvas: Canvas,
    quiz: Quiz,
    board: QuizBoard,
    choices: Sequence[Node],
    cursor: Node | None,
    answer: Answer | None,
    result_line: str,
) -> None:
    """Draw the screen. `answer` is the one under review; `result_line` shows at the end."""
    draw_status_line(canvas, "Quiz", [quiz.solver.name, format_score(quiz)])
    panel = board.draw(canvas, cursor)
    text, style = _format_question_or_feedback(quiz, cursor, answer)
    if quiz.is_finished and not answer:
        draw_message_above_footer(canvas, result_line, GOLD_STYLE, MAX_MESSAGE_LINES)
    elif panel is None:
        if cursor is not None and not answer:
            text += "  {}: {}".format(*_create_frontier_choice_row(quiz, cursor))
        draw_message_above_footer(canvas, text, style, MAX_MESSAGE_LINES)
    if panel is None:
        return
    canvas.text_regions.append(panel)
    bottom = panel.bottom
    if panel.height >= MIN_HEIGHT_FOR_LEGEND:
        bottom = draw_legend_entries(canvas, panel, board.list_legend_entries(canvas))
    lines = [(quiz.solver.title, BOLD_STYLE), ("", PLAIN_STYLE)]
    lines += ((line, style) for line in wrap_without_splitting_equations(text, panel.width - 1))
    draw_styled_text_lines(canvas, panel, lines)
    top = panel.y + len(lines) + 1
    if cursor is not None and top < bottom:
        rows = [_create_frontier_choice_row(quiz, node) for node in choices]
        bounds = Rect(panel.x, top, panel.width - 1, bottom - top)
        draw_list_rows(canvas, bounds, rows, choices.index(cursor))


def _format_question_or_feedback(
    quiz: Quiz, cursor: Node | None, answer: Answer | None
) -> StyledText:
    format_node = quiz.problem.graph.format_node
    if answer and answer.violation:
        reason = format_violation(answer.violation, format_node)
        return StyledText(f"Wrong at {reason}.", WARNING_STYLE)
    if answer:
        return StyledText(f"Right: {format_node(answer.node)}.", GOLD_STYLE)
    if quiz.is_finished:
        if not quiz.answers:
            return StyledText("This search has no choice that could be wrong.", PLAIN_STYLE)
        return StyledText(f"{format_score(quiz)}. Quit to copy the line below.", GOLD_STYLE)
    if cursor is None:
        return StyledText(f"Visit {len(quiz.visits)}. Numbers give the order of visits.", DIM_STYLE)
    return StyledText(QUESTION, BOLD_STYLE)


def _create_frontier_choice_row(quiz: Quiz, node: Node) -> DisplayRow:
    """Return what is needed to compute the priority of `node`, but not the priority itself."""
    graph = quiz.problem.graph
    entry = quiz.get_discovered_entry(node)
    assert entry and entry.parent is not None  # the start is never one of several choices
    parent_entry = quiz.get_discovered_entry(entry.parent)
    assert parent_entry
    match quiz.priority_metric:
        case Metric.G:
            value = f"g = {format_cost(parent_entry.g)} + {format_cost(entry.g - parent_entry.g)}"
        case Metric.H:
            value = f"g {format_cost(entry.g)}, h {format_cost(entry.h)}"
        case Metric.F:
            weight = "" if graph.options.weight == 1 else f" × {graph.options.weight:g}"
            value = f"g {format_cost(entry.g)}, h {format_cost(entry.h)}{weight}"
        case Metric.DEPTH | Metric.AGE:
            value = f"from {graph.format_node(entry.parent)}"
    return DisplayRow(graph.format_node(node), value, value_style=PLAIN_STYLE)
