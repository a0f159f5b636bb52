"""A puzzle's status line and panel, and the progress through the grades."""

from mazegame.model.formatting import format_count
from mazegame.model.game.game import Game
from mazegame.model.game.puzzle_progress import (
    UNAIDED_WINS_TO_ADVANCE,
    GradeProgress,
    get_next_grade,
)
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.play.screen import StatusLine, create_glow_level_items
from mazegame.view.styles import ACCENT_STYLE, BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import StyledText, draw_styled_text_lines, format_duration

MAX_PUZZLE_CELLS = 200  # in a larger level, the next lure could be most of the route
RULE_PARAGRAPHS = (
    ("Reach T before M gets you.", BOLD_STYLE),
    ("", PLAIN_STYLE),
    ("After each of your turns M takes two steps. Each is:", PLAIN_STYLE),
    ("", PLAIN_STYLE),
    ("1 sideways, towards you;", ACCENT_STYLE),
    ("2 or else up or down,", ACCENT_STYLE),
    ("  towards you;", ACCENT_STYLE),
    ("3 or else he stays.", ACCENT_STYLE),
    ("", PLAIN_STYLE),
    ("He never goes round a wall. Lure him behind one.", PLAIN_STYLE),
)


def is_graded_or_small_minotaur_level(game: Game) -> bool:
    """Return whether `game` is a graded puzzle, or a small level with the Minotaur in view."""
    if game.spec:
        return game.spec.puzzle_grade > 0
    maze = game.maze
    is_small = len(maze) <= MAX_PUZZLE_CELLS
    return maze.minotaur is not None and is_small and not maze.level_options.fog


def create_puzzle_status_line(game: Game) -> StatusLine:
    """Return the status line of a graded puzzle, in which a restart is only another try."""
    assert game.spec is not None
    items: list[str | StyledText] = [
        f"Steps {game.step_count}",
        format_duration(game.elapsed_seconds),
        *create_glow_level_items(game),
    ]
    if (try_count := game.counters.try_count - game.state.is_caught) > 1:
        items.append(f"Try {try_count}")
    if game.was_seen:
        items.append(StyledText("practice", ACCENT_STYLE))
    if game.is_assisted:
        items.append(StyledText("assisted", DIM_STYLE))
    title = game.title or f"Grade {game.spec.puzzle_grade} puzzle"
    return StatusLine(
        "Caught" if game.state.is_caught else title, items, game.share_code, is_title_optional=True
    )


def draw_puzzle_panel(canvas: Canvas, panel: Rect, game: Game, optimal_step_count: int) -> None:
    """Draw the Minotaur's rule, and the shortest win unless `optimal_step_count` is 0."""
    canvas.text_regions.append(panel)
    paragraphs = list(RULE_PARAGRAPHS)
    if game.maze.level_options.escape:
        paragraphs[0] = "Take T, then leave by E.", BOLD_STYLE
    text = (
        f"It can be won in {format_count(optimal_step_count, 'turn')}."
        if optimal_step_count
        else ""
    )
    paragraphs += [("", PLAIN_STYLE), (text, GOLD_STYLE)]
    if game.spec and game.daily_date:
        paragraphs.append((f"Grade {game.spec.puzzle_grade} of 7.", DIM_STYLE))
    lines = [
        (line, style)
        for text, style in paragraphs
        for line in ([text] if len(text) <= panel.width else wrap_text(text, panel.width))
    ]
    draw_styled_text_lines(canvas, panel.center_rect(panel.width, len(lines)), lines)


def describe_progress_to_next_grade(grade: int, progress: GradeProgress, next_grade: int) -> str:
    text = f"Grade {grade}: {progress.solved_count} solved."
    if next_grade > grade:
        return f"{text} On to grade {next_grade}!"
    if progress.is_complete or get_next_grade(grade) == grade:
        return text
    return (
        f"{text} {UNAIDED_WINS_TO_ADVANCE - progress.unaided_count} more without help to move up."
    )
