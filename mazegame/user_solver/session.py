"""Runs a user's solver on mazes, within resource limits."""

import math
import pickle
import re
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

from mazegame.formats.paths import make_absolute
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.user_solver.commands import resolve_command
from mazegame.user_solver.compatibility import encode_program_input
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.grading import grade_transcript_job
from mazegame.user_solver.limits import (
    LOAD_TIMEOUT_SECONDS,
    ResourceLimits,
    compute_solver_resource_limits,
    format_timeout_message,
)
from mazegame.user_solver.process import SupervisedProcess
from mazegame.user_solver.protocol import MAX_PRINTED_LENGTH, RunResult, SolveRequest
from mazegame.user_solver.recording import SolverRecording
from mazegame.user_solver.runtimes import JAVA_OPTIONS_NOTICE
from mazegame.user_solver.transcript import RECENT_FRACTION, Transcript

READ_TIMEOUT_SECONDS = 0.004
GRACE_SECONDS = 1  # for a Python child to report its location after a timeout
MAX_STDERR_LINES = 12
_OUTER_FRAMES_PATTERN = re.compile(r"((?:^[ \t]+at .*\n){3})(?:[ \t]+at .*\n)+", re.MULTILINE)

# The working directory is removed from sys.path, so a user's random.py cannot shadow Python's.
_CHILD_SOURCE = (
    "import sys; paths = [path for path in sys.path if path];"
    "sys.path = [sys.argv.pop(), *paths]; import mazegame; sys.path = paths;"
    "from mazegame.user_solver.child.main import main; main()"
)
CHILD_COMMAND = [sys.executable, "-c", _CHILD_SOURCE, str(Path(__file__).parents[2])]


def run_and_grade_user_solver_job(
    solver: UserSolver,
    maze: Maze,
    options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
    *,
    capture_snapshots: bool = True,
    timeout_seconds: float | None = None,
) -> Job[SolverRecording]:
    """Run `solver` once and grade it against a cheapest path. Closing the job kills the child."""
    create_maze_problem(maze, options)  # raises MazeError if the maze does not support the moves
    limits = compute_solver_resource_limits(maze, timeout_seconds)
    with closing(SolverSession()) as session:
        transcript = yield from session.run_solver_job(
            solver, maze, options, limits, capture_snapshots
        )
    return (yield from grade_transcript_job(solver, transcript, options, PathGuarantee.CHEAPEST))


class SolverSession:
    """Reuses one child process for a Python file, which is reloaded for each maze."""

    def __init__(self, poll_seconds: float = READ_TIMEOUT_SECONDS) -> None:
        """A job yields at least once in `poll_seconds`."""
        self._poll_seconds = poll_seconds
        self._solver: UserSolver | None = None
        self._process: SupervisedProcess | None = None

    def run_solver_job(
        self,
        solver: UserSolver,
        maze: Maze,
        options: SearchOptions,
        limits: ResourceLimits,
        capture_snapshots: bool = False,
    ) -> Job[Transcript]:
        if solver != self._solver:
            self.close()
            self._solver = solver
        transcript = Transcript(maze, is_program=solver.is_program)
        try:
            process = self._process = self._process or SupervisedProcess(
                resolve_command(solver.path_or_command) if solver.is_program else CHILD_COMMAND,
                limits.max_memory_bytes,
            )
        except (OSError, MazeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            transcript.result = RunResult(0, "crashed", f"It could not be started: {cause}.")
            return transcript
        if solver.is_program:
            process.reset_limits(limits.timeout_seconds, limits.max_output_bytes)
            process.send_input(encode_program_input(maze), is_last=True)
        else:
            process.reset_limits(_compute_load_timeout(limits) + GRACE_SECONDS, math.inf)
            request = SolveRequest(
                make_absolute(solver.path),
                solver.path,
                maze,
                options,
                _compute_load_timeout(limits),
                limits.timeout_seconds,
                capture_snapshots,
                solver.function_name,
                solver.grid_type,
            )
            process.send_input(pickle.dumps(request))
        result = transcript.result = yield from _read_transcript_job(
            process, transcript, limits, self._poll_seconds
        )
        process.reset_limits(math.inf, math.inf)
        if (
            result.failure == "too slow"
            or process.exceeded_limit
            or process.exit_status is not None
        ):
            self.close()
        return transcript

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def _compute_load_timeout(limits: ResourceLimits) -> float:
    return max(LOAD_TIMEOUT_SECONDS, limits.timeout_seconds)


def _read_transcript_job(
    process: SupervisedProcess, transcript: Transcript, limits: ResourceLimits, poll_seconds: float
) -> Job[RunResult]:
    start_time = process.start_time if transcript.is_program else time.monotonic()
    last_visit_seconds = 0.0
    while not transcript.result:
        chunk = process.read_output_chunk(poll_seconds)
        if chunk is None:
            seconds = max(0, process.end_time - start_time)
            if result := classify_limit_or_signal_exit(process, limits, seconds):
                return result  # an unterminated line may be cut in the middle of a number
            transcript.parse_chunk(b"\n")
            return _classify_voluntary_exit(process, transcript, seconds)
        visit_count = len(transcript.visits)
        transcript.parse_chunk(chunk)
        if chunk and not transcript.is_program:
            # A Python child enforces its own timeouts, so it is killed only if it stops reporting.
            timeout = (
                limits.timeout_seconds if transcript.is_loaded else _compute_load_timeout(limits)
            )
            process.reset_limits(timeout + GRACE_SECONDS, math.inf)
        seconds = time.monotonic() - start_time
        if len(transcript.visits) > visit_count:
            last_visit_seconds = seconds
        transcript.has_recent_visit = seconds - last_visit_seconds < RECENT_FRACTION * seconds
        if max(len(transcript.visits), len(transcript.path)) > limits.max_visits:
            del transcript.visits[limits.max_visits :]
            unit = "path cells" if len(transcript.path) > limits.max_visits else "visits"
            return RunResult(
                seconds, "too slow", f"It was stopped after {limits.max_visits:,} {unit}."
            )
        yield min(
            1, max(seconds / limits.timeout_seconds, len(transcript.visits) / len(transcript.maze))
        )
    return transcript.result


def classify_limit_or_signal_exit(
    process: SupervisedProcess, limits: ResourceLimits, seconds: float
) -> RunResult | None:
    """Return the result of a process that a limit or a signal ended, or None if it exited."""
    stderr_lines = _extract_last_stderr_lines(process.stderr_tail)
    if process.exceeded_limit == "time":
        return RunResult(
            seconds, "too slow", format_timeout_message(limits.timeout_seconds), stderr_lines
        )
    if process.exceeded_limit == "output":
        message = f"It was stopped after printing {limits.max_output_bytes // 10**6} MB."
        return RunResult(seconds, "too slow", message)
    if process.exceeded_limit == "memory":
        message = (
            f"It was stopped for using over {limits.max_memory_bytes / 10**9:.1f} GB of memory."
        )
        return RunResult(seconds, "crashed", message, stderr_lines)
    status = process.exit_status or 0
    if status < 0:
        cause = signal.strsignal(-status)
        return RunResult(
            seconds, "crashed", f"It was ended by signal {-status}: {cause}.", stderr_lines
        )
    return None


def _classify_voluntary_exit(
    process: SupervisedProcess, transcript: Transcript, seconds: float
) -> RunResult:
    """Return the result of a program, or of a Python child that exited without sending one."""
    stderr_lines = _extract_last_stderr_lines(process.stderr_tail)
    status = process.exit_status or 0
    if status and not (status == 1 and transcript.reports_no_path):  # as `mazegame solve` exits
        return RunResult(seconds, "crashed", f"It exited with status {status}.", stderr_lines)
    if transcript.path and transcript.reports_no_path:
        return RunResult(seconds, "illegal", "It printed both a path and `no route`.")
    if transcript.path or transcript.reports_no_path:
        return RunResult(seconds)
    if not transcript.is_program:
        return RunResult(seconds, "crashed", "It exited before solve returned.", stderr_lines)
    message = "It ended with no answer: `path ROW COLUMN` for each cell, or `no route`."
    if printed := transcript.last_snapshot.printed_line:
        message += f" Its last line was `{printed}`."
    return RunResult(seconds, "crashed", message, stderr_lines)


def _extract_last_stderr_lines(stderr: bytes) -> tuple[str, ...]:
    """Return the last lines, without the outer frames that Java, C# and Node list last."""
    text = _OUTER_FRAMES_PATTERN.sub(
        r"\1", JAVA_OPTIONS_NOTICE.sub("", stderr.decode(errors="replace"))
    )
    lines = [line[:MAX_PRINTED_LENGTH] for line in text.splitlines() if line.strip()]
    return tuple(lines[-MAX_STDERR_LINES:])
