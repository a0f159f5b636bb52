"""mazegame solve --trace, and --format table"""

import json
from collections.abc import Callable, Iterator
from string import ascii_lowercase

from mazegame.cli.destination import validate_output_arguments, write_output
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import encode_lines, round_cost_for_json, run_with_progress
from mazegame.formats.registry import FORMAT_BY_EXTENSION
from mazegame.formats.tables import format_csv_table, format_markdown_table
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_cost
from mazegame.model.grid.maze import Maze
from mazegame.model.rules import GameState
from mazegame.model.search.events import CLOSE, EVENT_NAMES, FOUND, OPEN
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.named_graph import NamedSearchGraph
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.search.state_graph import StateGraph
from mazegame.model.trace_table import (
    Scorer,
    TraceRow,
    create_heap_node_scorer,
    record_trace_table_job,
)

EVENTS_WITH_G = frozenset((OPEN, CLOSE, FOUND))


def validate_trace_options(args: SolveArguments) -> None:
    if args.trace and args.format not in (None, "json"):
        raise MazeError("--trace prints JSON Lines: leave out --format")
    extension = args.output_extension
    if args.trace and extension in FORMAT_BY_EXTENSION and extension not in (".json", ".txt"):
        raise MazeError(f"--trace writes JSON Lines, not {extension}: name the file .jsonl")
    if not args.trace and extension in FORMAT_BY_EXTENSION and extension not in (".csv", ".txt"):
        raise MazeError(f"the table is Markdown or CSV, not {extension}: name it .md or .csv")
    validate_output_arguments(args)


def trace_search_to_output(
    solver: Solver, problem: SearchProblem, args: SolveArguments
) -> list[Node] | None:
    """Write the search as JSON Lines or as a table, and return the path that it finds."""
    if not args.trace:
        rows, path = run_with_progress(record_trace_table_job(solver, problem), "Solving")
        is_csv = args.format == "table-csv" or args.output_extension == ".csv"
        format_table = format_csv_table if is_csv else format_markdown_table
        write_output(
            encode_lines(format_table(_format_trace_table_cells(rows, solver, problem.graph))), args
        )
        return path
    run = SearchRun(solver, problem)
    compute_scores = create_heap_node_scorer(solver, problem)
    write_output(_encode_steps_as_json_lines(run, problem.graph, compute_scores), args)
    return run.path


def _format_trace_table_cells(
    rows: list[TraceRow], solver: Solver, graph: Graph
) -> list[list[str]]:
    """Return a header and the text of `rows`, without the columns that `solver` has no use for."""
    score_names = [name for name in "ghf" if rows and getattr(rows[0], name) is not None]
    table = [["Step", "Expanded", *score_names, "Frontier after"]]
    for number, row in enumerate(rows, 1):
        entries = [_format_node_with_state(graph, node) for node in row.frontier]
        for index, priority in enumerate(row.priorities):
            entries[index] += f" ({format_cost(priority)})"
        scores = (format_cost(getattr(row, name)) for name in score_names)
        expanded = _format_node_with_state(graph, row.node)
        table.append([str(number), expanded, *scores, "; ".join(entries)])
    has_frontier = solver.frontier_type is not FrontierType.HIDDEN
    return table if has_frontier else [cells[:-1] for cells in table]


def _format_node_with_state(graph: Graph, node: Node) -> str:
    """Return the name of `node` and, for a game state, what is held and where the Minotaur is."""
    words = [graph.format_node(node)]
    if isinstance(graph, StateGraph):
        maze, state = graph.maze, graph.decode_state(node)
        held = "".join(ascii_lowercase[index] for index in _list_held_keys(maze, state))
        if maze.level_options.escape and state.has_treasure:
            held += "T"
        if held:
            words.append(f"with {held}")
        if state.minotaur is not None:
            words.append(f"M {maze.format_cell(state.minotaur)}")
    return " ".join(words)


def _list_held_keys(maze: Maze, state: GameState) -> list[int]:
    return list(filter(state.has_key, range(len(maze.key_door_pairs))))


def _encode_steps_as_json_lines(
    run: SearchRun, graph: Graph, compute_scores: Scorer | None
) -> Iterator[bytes]:
    """Yield a line for each step. Hot loop: `json.dumps` would take longer than the search."""
    format_node_fields = _create_json_members_formatter(graph)
    for number, (event, node, _, g) in enumerate(run.steps, 1):
        fields = format_node_fields(node)
        if compute_scores and event in EVENTS_WITH_G:
            for name, score in compute_scores(node, g).items():
                fields += f', "{name}": {round_cost_for_json(score)}'
        yield f'{{"step": {number}, "event": "{EVENT_NAMES[event]}", {fields}}}\n'.encode()


def _create_json_members_formatter(graph: Graph) -> Callable[[Node], str]:
    """Return a function that gives the JSON members of a node, without braces."""
    if isinstance(graph, NamedSearchGraph):
        return lambda node: f'"cell": {json.dumps(graph.named_graph.names[node])}'
    maze = graph.maze
    assert maze
    if isinstance(graph, StateGraph):
        return lambda node: json.dumps(_serialize_state(maze, graph.decode_state(node)))[1:-1]
    width = maze.width
    return lambda cell: f'"cell": [{cell // width}, {cell % width}]'


def _serialize_state(maze: Maze, state: GameState) -> dict[str, object]:
    fields: dict[str, object] = {"cell": maze.cell_to_position(state.cell)}
    if maze.level_options.escape:
        fields["treasure"] = state.has_treasure
    if maze.key_door_pairs:
        fields["keys"] = _list_held_keys(maze, state)
    if state.minotaur is not None:
        fields["minotaur"] = maze.cell_to_position(state.minotaur)
    return fields
