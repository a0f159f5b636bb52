"""Draw the panel of a user's solver: its source, its variables and any failure."""

from os.path import basename
from textwrap import dedent

from mazegame.user_solver.protocol import (
    ELLIPSIS,
    ExecutionSnapshot,
    VariableSnapshot,
)
from mazegame.user_solver.recording import SolverRecording
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    WARNING_STYLE,
)
from mazegame.view.text_width import measure_text_width, wrap_text
from mazegame.view.widgets import compute_visible_range

MAX_NAME_LENGTH = 14
MAX_COLLECTION_ROWS = 4
SOURCE_PANEL_WIDTH = 60
MIN_SOURCE_LINES = 5
MAX_LOG_LINES = 14
LINES_PER_TRACEBACK_FRAME = 2
HEIGHT_SAMPLE_COUNT = 4

type StyledRow = list[tuple[str, str]]  # its parts from left to right, as text and style


def format_variable_rows(
    variables: tuple[VariableSnapshot, ...], width: int, spare_row_count: int = 0
) -> list[StyledRow]:
    """Return a row for each collection, then the scalars side by side.

    The collections share `spare_row_count` additional rows.
    """
    collections = [variable for variable in variables if variable.size is not None]
    names = [f"{variable.name[:MAX_NAME_LENGTH]} ({variable.size})" for variable in collections]
    name_width = max(map(measure_text_width, names), default=0) + 1
    rows: list[StyledRow] = []
    for name, variable in zip(names, collections, strict=True):
        height = min(MAX_COLLECTION_ROWS, 1 + max(0, spare_row_count) // len(collections))
        for number, line in enumerate(
            _elide_middle(variable.value_parts, width - name_width, height)
        ):
            rows.append(
                [(("" if number else name).ljust(name_width), DIM_STYLE), (line, PLAIN_STYLE)]
            )
    used_width = width
    for name, parts, size in variables:
        if size is None:
            value = parts[0]
            needed_width = measure_text_width(f"{name} {value}")
            if used_width + needed_width > width:
                rows.append([])
                used_width = 0
            gap = "  " if used_width else ""
            rows[-1] += (f"{gap}{name} ", DIM_STYLE), (value, PLAIN_STYLE)
            used_width += needed_width + 2
    return rows


def _elide_middle(parts: list[str], width: int, height: int) -> list[str]:
    """Wrap `parts` into `height` lines, dropping the middle: a search changes only the ends."""
    items = [part for part in parts if part != ELLIPSIS]
    lines = _wrap_parts(parts, width)
    for kept_count in range(len(items) - 1, 0, -1):
        if len(lines) <= height:
            break
        tail_count = kept_count // 2
        lines = _wrap_parts(
            [*items[: kept_count - tail_count], ELLIPSIS, *items[len(items) - tail_count :]], width
        )
    return lines[:height]


def _wrap_parts(parts: list[str], width: int) -> list[str]:
    """Join `parts` into lines of at most `width` columns, never splitting a part."""
    lines = parts[:1]
    for part in parts[1:]:
        if measure_text_width(f"{lines[-1]} {part}") <= width:
            lines[-1] += f" {part}"
        else:
            lines.append(part)
    return lines


def draw_user_solver_panel(
    canvas: Canvas, panel: Rect, recording: SolverRecording, visit_number: int, is_finished: bool
) -> None:
    """Draw the state of `recording` after its first `visit_number` visits."""
    snapshot = _get_snapshot_at_visit(recording, visit_number, is_finished)
    width = panel.width - 1
    if is_finished:
        detail_rows = _format_final_state_rows(recording, snapshot, width, panel.height)
        row_count = panel.height - len(detail_rows) - 1
    else:
        row_count = max(
            panel.height - _estimate_visit_details_height(recording, width) - 1, panel.height // 3
        )
        spare_row_count = row_count - len(recording.sources.get(snapshot.file, ()))
        detail_rows = _format_visit_and_variable_rows(
            recording, visit_number, snapshot, width, spare_row_count
        )
    if recording.user_solver.is_program:
        rows = _format_program_output_rows(recording, visit_number, min(row_count, MAX_LOG_LINES))
    else:
        rows = _format_source_rows(
            recording, snapshot, row_count, width, WARNING_STYLE if is_finished else ACCENT_STYLE
        )
    if rows:
        rows.append([])
    for y, row in zip(range(panel.y, panel.bottom), rows + detail_rows, strict=False):
        x = panel.x
        for text, style in row:
            x = canvas.write_text(x, y, text, style, panel.x + width - x)


def describe_user_solver_visit(recording: SolverRecording, visit_number: int) -> str:
    """Describe a visit in one line, for a window with no panel."""
    if not visit_number:
        return f"{recording.user_solver.name} is about to begin."
    snapshot = _get_snapshot_at_visit(recording, visit_number, is_finished=False)
    fields = [_format_visit_number_and_cell(recording, visit_number)]
    if snapshot.line:
        fields.append(f"line {snapshot.line}")
    if snapshot.recursion_depth > 1:
        fields.append(f"depth {snapshot.recursion_depth}")
    return ", ".join(fields) + (f". {snapshot.printed_line}" if snapshot.printed_line else "")


def _format_visit_number_and_cell(recording: SolverRecording, visit_number: int) -> str:
    cell = recording.visits[visit_number - 1]
    return f"Visit {visit_number}: {recording.maze.format_cell(cell)}"


def _get_snapshot_at_visit(
    recording: SolverRecording, visit_number: int, is_finished: bool
) -> ExecutionSnapshot:
    snapshots = recording.snapshots
    if is_finished and (recording.last_snapshot.line or not snapshots):
        return recording.last_snapshot
    if is_finished:
        return ExecutionSnapshot(recording.last_snapshot.printed_line)
    return (
        snapshots[visit_number - 1] if 0 < visit_number <= len(snapshots) else ExecutionSnapshot()
    )


def _format_visit_and_variable_rows(
    recording: SolverRecording,
    visit_number: int,
    snapshot: ExecutionSnapshot,
    width: int,
    spare_row_count: int = 0,
) -> list[StyledRow]:
    if not visit_number:
        return []
    heading = [(_format_visit_number_and_cell(recording, visit_number), BOLD_STYLE)]
    if snapshot.recursion_depth > 1:
        heading.append((f"   depth {snapshot.recursion_depth}", ACCENT_STYLE))
    if visit_number > len(recording.snapshots):
        note = f"Details are kept for the first {len(recording.snapshots):,} visits."
        return [heading, *([(line, DIM_STYLE)] for line in wrap_text(note, width))]
    return [
        heading,
        *_format_last_printed_line(snapshot),
        *format_variable_rows(snapshot.variables, width, spare_row_count),
    ]


def _estimate_visit_details_height(recording: SolverRecording, width: int) -> int:
    """Return a fixed height for the progress rows, so the source stays still as they change."""
    snapshots = recording.snapshots
    samples = snapshots[:: len(snapshots) // HEIGHT_SAMPLE_COUNT + 1] + snapshots[-1:]
    return max(
        (
            len(_format_visit_and_variable_rows(recording, 1, snapshot, width))
            for snapshot in samples
        ),
        default=0,
    )


def _format_final_state_rows(
    recording: SolverRecording, snapshot: ExecutionSnapshot, width: int, height: int
) -> list[StyledRow]:
    """Return the explanation, traceback and variables, leaving a few rows for the source."""
    style = WARNING_STYLE if recording.has_failed else GOLD_STYLE
    # The message line gives a right answer's length.
    lines = wrap_text(recording.explanation, width) if recording.explanation else []
    rows = [[(line, style)] for line in lines]
    row_count = max(0, height - len(rows) - MIN_SOURCE_LINES - 1)
    extras = [
        *_format_last_printed_line(snapshot),
        *format_variable_rows(snapshot.variables, width),
    ]
    traceback_lines = list(recording.traceback)
    # A single frame is already highlighted in the source.
    if len(traceback_lines) > LINES_PER_TRACEBACK_FRAME or recording.user_solver.is_program:
        frame_count = max(1, (row_count - len(extras)) // LINES_PER_TRACEBACK_FRAME)
        extras[:0] = (
            [(line, DIM_STYLE)]
            for line in traceback_lines[-frame_count * LINES_PER_TRACEBACK_FRAME :]
        )
    return rows + extras[:row_count]


def _format_last_printed_line(snapshot: ExecutionSnapshot) -> list[StyledRow]:
    if not snapshot.printed_line:
        return []
    return [[("printed ", DIM_STYLE), (snapshot.printed_line, PLAIN_STYLE)]]


def _format_program_output_rows(
    recording: SolverRecording, visit_number: int, row_count: int
) -> list[StyledRow]:
    """Return a program's latest output, which replaces the source that it lacks."""
    rows: list[StyledRow] = []
    snapshot = _get_snapshot_at_visit(recording, visit_number - row_count, is_finished=False)
    for number in range(max(0, visit_number - row_count) + 1, visit_number + 1):
        previous, snapshot = snapshot, _get_snapshot_at_visit(recording, number, is_finished=False)
        if snapshot.printed_line and snapshot is not previous:  # each print creates a snapshot
            rows.append([(f"  {snapshot.printed_line}", PLAIN_STYLE)])
        row, column = recording.maze.cell_to_position(recording.visits[number - 1])
        text = f"visit {row} {column}"
        rows.append(
            [(f"> {text}", ACCENT_STYLE) if number == visit_number else (f"  {text}", DIM_STYLE)]
        )
    return rows[max(0, len(rows) - row_count) :]


def _format_source_rows(
    recording: SolverRecording, snapshot: ExecutionSnapshot, row_count: int, width: int, style: str
) -> list[StyledRow]:
    """Return the lines around that of `snapshot` or, if it has none, that of the last visit."""
    first_file = next(iter(recording.sources), "")
    focus = snapshot if snapshot.line or not recording.snapshots else recording.snapshots[-1]
    lines = recording.sources.get(focus.file or first_file, [])
    heading = [] if focus.file in ("", first_file) else [[(basename(focus.file), BOLD_STYLE)]]
    # An inferred visit is at the top of its loop, and a call of `neighbours` is near the bottom.
    is_inferred = recording.headline or recording.user_solver.takes_grid
    first = max(0, focus.line - 1 - row_count * (1 if is_inferred else 2) // 3)
    return heading + _format_numbered_source_lines(
        lines, first, snapshot.line, row_count - len(heading), width, style
    )


def _format_numbered_source_lines(
    lines: list[str],
    first_index: int,
    current_line_number: int,
    row_count: int,
    width: int,
    current_line_style: str,
) -> list[StyledRow]:
    if row_count <= 0:
        return []
    visible_range = compute_visible_range(len(lines), first_index + row_count // 2, row_count)
    texts = [lines[index] for index in visible_range]
    digits = len(str(visible_range.stop))
    if max(map(measure_text_width, texts), default=0) > width - digits - 2:
        texts = [_halve_indent(text) for text in dedent("\n".join(texts)).split("\n")]
    return [
        [(f">{number:>{digits}} {text}", current_line_style)]
        if number == current_line_number
        else [(f" {number:>{digits}} ", DIM_STYLE), (text, PLAIN_STYLE)]
        for number, text in enumerate(texts, visible_range.start + 1)
    ]


def _halve_indent(line: str) -> str:
    indent = len(line) - len(line.lstrip(" "))
    return line[indent // 2 :]
