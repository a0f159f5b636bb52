"""Prepares the search that `solve --script` reports."""

from mazegame.cli.commands.solve.report import PreparedSearch, ScriptSummary, UserSolverFailure
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import pending_messages, run_with_progress
from mazegame.cli.script_options import resolve_script_and_read_stdin
from mazegame.model.search.problem import create_maze_problem
from mazegame.user_solver.script_run import run_script_job


def record_script_search(args: SolveArguments) -> PreparedSearch:
    """Run the script, and queue a message that names what was inferred."""
    run = run_with_progress(
        run_script_job(resolve_script_and_read_stdin(args), capture_snapshots=False), "Running"
    )
    index = run.resolve_search_index(args.search_number)
    recording = run_with_progress(run.create_recording_job(index), "Running")
    search, count = run.searches[index], len(run.searches)
    array = f"the array `{search.array_name}` and " if search.array_name else ""
    message = f"Traced {array}the cell `{search.cell_expression}`"
    if count > 1:
        message += f" in search {index + 1} of {count}: --search N chooses another"
    pending_messages.append(message)
    if not search.array_name:
        pending_messages.append("Its walls were not found: only the cells that it entered are open")
    elif search.avoids_open_cells:
        pending_messages.append("It avoids some open cells, by a rule that is not drawn")
    if search.has_long_moves:
        pending_messages.append("Some of its moves slide, jump, or wrap at a negative index")
    inferred: dict[str, object] = {
        "function": search.function_name,
        "array": search.array_name or None,
        "cell": search.cell_expression,
        "search": index + 1,
        "searches": count,
    }
    return PreparedSearch(
        recording.maze,
        recording.replay_solver,
        create_maze_problem(recording.maze, run.get_search_options(index)),
        UserSolverFailure.from_recording(recording),
        script=ScriptSummary(recording.headline, search.has_multiple_paths, inferred),
    )
