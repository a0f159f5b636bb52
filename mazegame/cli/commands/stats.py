"""mazegame stats"""

import json
import sys

from mazegame.cli.maze_source import load_or_generate_maze, validate_moves_before_generating
from mazegame.cli.options import StatsArguments
from mazegame.cli.output import (
    ExitStatus,
    encode_lines,
    round_cost_for_json,
    run_with_progress,
    write_stdout,
)
from mazegame.model.formatting import format_cost, format_position
from mazegame.model.generation.decisions import measure_shortest_path_job
from mazegame.model.grid.maze import Maze
from mazegame.model.search.execution import solve_optimally_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.statistics import compute_statistics_job

LABEL_WIDTH = 17


def run_command(args: StatsArguments) -> ExitStatus:
    validate_moves_before_generating(args, args.moves)
    maze = load_or_generate_maze(args)
    fields = _compute_statistics_fields(maze, SearchOptions(moves=args.moves))
    # The count of shortest paths on open ground can exceed Python's limit on digits.
    sys.set_int_max_str_digits(0)
    if args.format == "json":
        write_stdout(encode_lines([json.dumps(fields)]))
        return 0
    del fields["width"], fields["height"]
    write_stdout(
        encode_lines(
            name.replace("_", " ").capitalize().ljust(LABEL_WIDTH) + _format_statistic_value(value)
            for name, value in {"size": maze.size_label, **fields}.items()
        )
    )
    return 0


def _compute_statistics_fields(maze: Maze, options: SearchOptions) -> dict[str, object]:
    stats = run_with_progress(compute_statistics_job(maze, options), "Counting")
    fields = stats._asdict()
    fields["least_cost"] = stats.fewest_steps
    if stats.fewest_steps is not None and (maze.has_mud or options.moves == 8):
        fields["least_cost"] = round_cost_for_json(
            run_with_progress(solve_optimally_job(maze, None, options), "Solving").cost
        )
    metrics = run_with_progress(measure_shortest_path_job(maze), "Counting")
    fields["decisions"] = metrics and metrics.decision_count
    if maze.key_door_pairs:
        fields["keys"] = len(maze.key_door_pairs)
    if maze.minotaur is not None:
        fields["minotaur"] = maze.cell_to_position(maze.minotaur)
    return fields


def _format_statistic_value(value: object) -> str:
    match value:
        case None:
            return "No route"
        case float():
            return format_cost(value)
        case (int(row), int(column)):
            return format_position((row, column))
    return str(value)
