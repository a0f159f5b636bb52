"""mazegame edit"""

import os

from mazegame.cli.commands.interactive import LaunchAction, run_interactive_command
from mazegame.cli.maze_source import find_maze_path_argument, resolve_maze_source
from mazegame.cli.options import EditArguments
from mazegame.cli.output import ExitStatus
from mazegame.controller.editor.launch import open_editor_with_recovery
from mazegame.formats.readers import ParseResult
from mazegame.model.editor import create_blank_maze
from mazegame.model.generation.source import LoadedSource


def run_command(args: EditArguments) -> ExitStatus:
    return run_interactive_command(args, create_launch_action)


def create_launch_action(
    args: EditArguments, parse_result: ParseResult | None = None
) -> LaunchAction:
    file_path = find_maze_path_argument(args) or ""
    if file_path and not os.path.lexists(file_path):  # a new level, to be saved under that name
        args = args.replace(maze=None)
    source = resolve_maze_source(args, parse_result=parse_result)
    has_only_size = set(args.given_generation_flags) <= {"--size"}
    is_blank = has_only_size and not args.given_maze_or_daily_arguments
    if is_blank and (spec := source.spec):
        maze = create_blank_maze(spec.width, spec.height)
        maze.set_start_and_target(spec.start, spec.target)
        source = LoadedSource(maze)
    return lambda app: open_editor_with_recovery(app, source, file_path, is_piped=args.reads_stdin)
