"""Parse an edge list: `A B`, `A B 75` or `A -> B 75` per line, separated as in a spreadsheet."""

import csv
import re
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from mazegame.formats.graphs.columns import (
    ENDPOINT_ROLES,
    ColumnRole,
    classify_edge_column_heading,
    has_source_and_target_headings,
    require_edge_column_indexes,
)
from mazegame.model.errors import MazeError
from mazegame.model.search.named_graph import NamedGraph

MAX_COST = 1e15  # so that no sum of costs overflows
MAX_TITLE_LINES = 3
MIN_WORD_LENGTH = 3  # a and A may well be two nodes
MAX_SAMPLED_LINES = 20
MAX_SEPARATOR_TRIAL_LINES = 200
MAX_LINE_LENGTH = 400
TILE_SYMBOLS = {"0", "1", ".", "#", "x", "o", "w", "wall", "floor", "path", "open", "empty"}
MAX_MAZE_SYMBOLS = 5  # wall, floor, start, target and exit
SEPARATORS = "\t", ";", ",", "|", " "  # by precedence: a name or a cost may contain a later one
ARROW_PATTERN = re.compile(r"<-+>|↔|-+>|→|<-+|←|(?<=\s)--?(?=\s)")
NUMBER_PATTERN = re.compile(r"[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# A comment has words and no second run of #, unlike a maze's row.
IGNORED_LINE_PATTERN = re.compile(r"#|#+[^#]*\w\w[^#]*|sep=.")
# A run of one character would be a maze's wall, and more than four words would be prose.
NAME_PATTERN = re.compile(r"(?!.*(\D)\1{3})(?=.*\w)[^\s#]+(?: [^\s#]+){0,3}")
DIGIT_MATRIX_PATTERN = re.compile(r"(?:\d[ ,]\d[ ,]\d(?:\n|\Z)){1,5}")
SENTENCE_END_PATTERN = re.compile(r"[a-z]{2}[.!?:]$")


class _Row(NamedTuple):
    line_number: int
    fields: list[str]
    arrow: str

    @property
    def is_edge(self) -> bool:
        """Whether the row has two names, and optionally a number."""
        names = self.fields[:2]
        has_names = len(names) == 2 and all(map(NAME_PATTERN.fullmatch, names))
        is_sentence = bool(SENTENCE_END_PATTERN.search(self.fields[-1])) if self.fields else False
        return (
            has_names
            and not is_sentence
            and len(self.fields) <= 3
            and all(map(_is_number, self.fields[2:]))
        )


def parse_edge_list(text: str) -> NamedGraph | None:
    """Return the graph, or None unless `text` has column headings or is mostly distinct edges."""
    header, rows = _split_into_header_and_body(_parse_rows_with_best_separator(text))
    if not rows:
        return None
    if header:
        rows = _select_edge_columns(header, rows)
    elif not _has_mostly_edges(rows) or _is_prose(rows) or _is_coordinate_list(rows):
        return None
    elif DIGIT_MATRIX_PATTERN.fullmatch(text) and not _are_nodes_consecutive_digits(rows):
        return None  # more likely the costs of a maze's cells
    first_weighted_row = next((row for row in rows if row.is_edge and len(row.fields) == 3), None)
    graph = NamedGraph()
    spellings: dict[str, str] = {}
    for row in rows:
        try:
            _require_consistent_spellings(row.fields[:2], spellings)
            _add_row_to_graph(graph, row, first_weighted_row)
        except MazeError as error:
            raise error.add_prefix(f"line {row.line_number}: ") from None
    return graph


def is_unambiguous_edge_list(text: str) -> bool:
    """Return whether `text` has column headings, or distinct edges that are not tiles."""
    if DIGIT_MATRIX_PATTERN.fullmatch(text):
        return False
    header, rows = _split_into_header_and_body(_parse_rows_with_best_separator(text))
    if header:
        # "start" and "end" are as likely to be in a maze's title.
        may_be_title = any(field.lower() in ("start", "end") for field in header.fields)
        is_explicit = has_source_and_target_headings(header.fields) and not may_be_title
        return is_explicit or not _has_only_maze_tile_symbols(rows)
    pairs = {
        tuple(row.fields[:2]) for row in rows if row.is_edge and row.fields[0] != row.fields[1]
    }
    if any(name.isalpha() for pair in pairs for name in pair):
        is_regular = len(pairs) >= len(rows) - 1  # the one bad line is then reported
    else:  # numbers may be a maze's size, and its cells' walls
        is_regular = len(pairs) == len(rows) and len({len(row.fields) for row in rows}) == 1
    if len(pairs) < 2 or not is_regular:
        return False
    first, *others = rows
    width = len(rows[-1].fields)
    is_size_line = set(first.fields) == {str(len(others)), str(width)}
    is_title = not first.is_edge or len(first.fields) != width
    return not _has_only_maze_tile_symbols(others if is_size_line or is_title else rows)


def _has_only_maze_tile_symbols(rows: list[_Row]) -> bool:
    """Return whether `rows` have as few symbols as a maze, with a tile in a node's column."""
    tokens = [re.findall(r"[^\s,;|]+", " ".join(row.fields)) for row in rows]
    tiles = [name for row in tokens for name in row[:2] if name.lower() in TILE_SYMBOLS]
    has_tile_symbol = len(tiles) > 1 or not all(map(str.isalpha, tiles))  # a lone x is a node
    return has_tile_symbol and len(set().union(*tokens)) <= MAX_MAZE_SYMBOLS


def _has_mostly_edges(rows: list[_Row]) -> bool:
    return 2 * _count_edge_rows(rows) >= len(rows) and _has_mostly_distinct_node_pairs(rows)


def parse_graph_cost(cost: object, description: str) -> float:
    """Return `cost`. Raise MazeError, which begins with `description`, if it is out of range."""
    if isinstance(cost, bool) or not isinstance(cost, int | float):
        raise MazeError(f"{description} must be a number, not {cost!r}")
    if cost < 0:
        raise MazeError(f"{description} is negative, {cost}: it must be 0 or more")
    if not cost <= MAX_COST:
        raise MazeError(f"{description} must be a number up to {MAX_COST:g}")
    return int(cost) if cost % 1 == 0 else cost


def _parse_rows_with_best_separator(text: str) -> list[_Row]:
    """Split the lines at the separator that gives column headings, or else the most edges."""
    if max(map(len, text.split("\n", MAX_SAMPLED_LINES)[:-1]), default=0) > MAX_LINE_LENGTH:
        return []  # a large maze, which would be slow to split
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" \t,;") and not IGNORED_LINE_PATTERN.fullmatch(line.strip())
    ]

    def score_separator(separator: str) -> tuple[bool, int]:
        rows = _drop_empty_columns(
            _split_lines_into_edge_rows(lines[:MAX_SEPARATOR_TRIAL_LINES], separator)
        )
        return _split_into_header_and_body(rows)[0] is not None, _count_edge_rows(rows)

    return _drop_empty_columns(
        _split_lines_into_edge_rows(lines, max(SEPARATORS, key=score_separator))
    )


def _drop_empty_columns(rows: list[_Row]) -> list[_Row]:
    used_indexes = {index for row in rows for index, field in enumerate(row.fields) if field}
    return [
        row._replace(
            fields=[field for index, field in enumerate(row.fields) if index in used_indexes]
        )
        for row in rows
    ]


def _split_lines_into_edge_rows(lines: list[tuple[int, str]], separator: str) -> list[_Row]:
    rows = []
    for number, line in lines:
        line = re.sub(r"\s#\s[^#]*$", "", line)
        if separator == " ":
            line = line.replace("\t", " ")
        arrow = ARROW_PATTERN.search(line)
        parts = [line[: arrow.start()], line[arrow.end() :]] if arrow else [line]
        if arrow or separator == "|":
            parts = [part.strip(f" {separator}") for part in parts]
        fields = [field for part in parts for field in _split_fields(part, separator)]
        # Without its separator, "A -> B 75" would be an edge to a node named "B 75".
        if (
            arrow
            and separator != " "
            and separator not in line
            and re.search(r"\s[-\d]\S*\s*$", parts[1].strip())
        ):
            fields = []
        rows.append(_Row(number, fields, arrow[0] if arrow else ""))
    return rows


def _split_fields(text: str, separator: str) -> list[str]:
    text = text.lstrip(" ").rstrip(f" {separator}")  # a leading empty field keeps columns aligned
    try:
        [fields] = csv.reader([text], delimiter=separator, skipinitialspace=True)
    except csv.Error:
        return []
    return [field.strip() for field in fields]


def _count_edge_rows(rows: list[_Row]) -> int:
    return sum(row.is_edge for row in rows)


def _is_number(text: str) -> bool:
    return bool(NUMBER_PATTERN.fullmatch(text))


def _has_mostly_distinct_node_pairs(rows: list[_Row]) -> bool:
    """Return whether the rows mostly differ and join two nodes, unlike those of a narrow maze."""
    edges = [row for row in rows if row.is_edge]
    pairs = {tuple(row.fields[:2]) for row in edges if row.fields[0] != row.fields[1]}
    is_binary = {name for pair in pairs for name in pair} <= {"0", "1"}
    return any(row.arrow for row in edges) or (not is_binary and 3 * len(pairs) > 2 * len(edges))


def _are_nodes_consecutive_digits(rows: list[_Row]) -> bool:
    """Return whether the nodes, which must be digits, count up from 0 or 1."""
    nodes = {int(name) for row in rows for name in row.fields[:2]}
    return min(nodes) <= 1 and max(nodes) - min(nodes) + 1 == len(nodes)


def _is_coordinate_list(rows: list[_Row]) -> bool:
    """Return whether `rows` are numbers below a preamble, as in a list of a maze's obstacles."""
    has_preamble = not rows[0].is_edge and _count_edge_rows(rows) <= len(rows) - 2
    return has_preamble and all(map(_is_number, rows[-1].fields))


def _is_prose(rows: list[_Row]) -> bool:
    """Return whether the rows are pairs of words, of which too few recur to connect a graph."""
    if any(row.arrow or len(row.fields) != 2 for row in rows if row.is_edge):
        return False
    counts = Counter(name for row in rows for name in row.fields)
    has_words = any(name.isalpha() and len(name) >= MIN_WORD_LENGTH for name in counts)
    is_star = max(counts.values(), default=0) == len(rows) > 2
    repeated_count = sum(count > 1 for count in counts.values())
    return has_words and not is_star and 3 * repeated_count < len(counts)


def _split_into_header_and_body(rows: list[_Row]) -> tuple[_Row | None, list[_Row]]:
    """Return the row of column headings, if any, and the rows after it. A title is dropped."""
    for index, row in enumerate(rows[: MAX_TITLE_LINES + 1]):
        if row.arrow or len(row.fields) < 2 or any(map(_is_number, row.fields)):
            continue
        body = rows[index + 1 :]
        headings = set(row.fields) - {""}
        # A word that recurs below is a node.
        if _is_column_heading_row(row, body) and all(
            headings.isdisjoint(other.fields) for other in body
        ):
            return row, body
    return None, rows


def _is_column_heading_row(row: _Row, body: list[_Row]) -> bool:
    """Return whether `row` names the columns of `body`, unlike a title that has the same words."""
    roles = list(map(classify_edge_column_heading, row.fields))
    if tuple(roles[:2]) == ENDPOINT_ROLES and len(roles) <= 3:
        return True
    sample = [other.fields for other in body[:MAX_SAMPLED_LINES]]
    if not sample or max(map(len, sample)) > len(roles):
        return False
    if has_source_and_target_headings(row.fields):
        source, destination = map(roles.index, ENDPOINT_ROLES)
        complete_rows = [fields for fields in sample if len(fields) > max(source, destination)]
        edges = [_Row(0, [fields[source], fields[destination]], "") for fields in complete_rows]
        return 2 * _count_edge_rows(edges) > len(sample) and _has_mostly_distinct_node_pairs(edges)
    if ColumnRole.COST not in roles or len(set(map(tuple, sample))) < len(sample):
        return False
    cost_index = roles.index(ColumnRole.COST)
    return all(len(fields) == len(roles) and _is_number(fields[cost_index]) for fields in sample)


def _select_edge_columns(header: _Row, body: list[_Row]) -> list[_Row]:
    """Return `body` with the fields source, destination and any cost, in that order."""
    try:
        indexes = require_edge_column_indexes(header.fields)
    except MazeError as error:
        raise error.add_prefix(f"line {header.line_number}: ") from None
    rows = []
    for row in body:
        fields = [row.fields[index] if index < len(row.fields) else "" for index in indexes]
        # A field without a heading is a cost after from,to, and is otherwise reported.
        fields += row.fields[len(header.fields) :]
        if len(indexes) == 3 and not fields[2] and len(fields) == 3:
            fields.pop()
        rows.append(row._replace(fields=fields))
    return rows


def _require_consistent_spellings(names: list[str], spellings: dict[str, str]) -> None:
    """Add `names` to `spellings`. Raise MazeError for a second spelling of a word."""
    for name in names:
        key = normalize("NFKC", name).casefold().rstrip(".")
        if len(key) >= MIN_WORD_LENGTH and spellings.setdefault(key, name) != name:
            raise MazeError(f"{name!r} is {spellings[key]!r} elsewhere: spell a node one way")


def _add_row_to_graph(graph: NamedGraph, row: _Row, first_weighted_row: _Row | None) -> None:
    fields = row.fields
    if len(fields) == 3 and not _is_number(fields[2]):
        raise MazeError(f"the cost {fields[2]!r} is not a number")
    if "" in fields[:2]:
        raise MazeError("expected an edge, but the name of a node is empty")
    if not row.is_edge:
        raise MazeError(f"expected an edge, such as A B or A B 75, not {' '.join(fields)[:60]!r}")
    source, destination = map(graph.get_or_add_node, fields[:2])
    cost: float = 1
    if len(fields) == 3:
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", fields[2]):
            raise MazeError(
                f"the comma in the cost {fields[2]} is ambiguous: omit it, or use a point"
            )
        number = float(fields[2].replace(",", "."))
        cost = parse_graph_cost(int(number) if number.is_integer() else number, "the cost")
    elif first_weighted_row:
        raise MazeError(
            f"the edge has no cost, but that of line {first_weighted_row.line_number} has"
        )
    points_left = row.arrow.startswith(("<", "←"))
    points_right = row.arrow.endswith((">", "→"))
    if points_right or not points_left:
        graph.add_edge(source, destination, cost)
    if points_left or not points_right:
        graph.add_edge(destination, source, cost)
