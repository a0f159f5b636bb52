"""Recognize the column headings of an edge list, and find the columns that they name."""

import re
from collections.abc import Sequence
from enum import StrEnum

from mazegame.model.errors import MazeError


class ColumnRole(StrEnum):
    SOURCE = "from"
    DESTINATION = "to"
    COST = "cost"
    IGNORED = "ignored"
    UNKNOWN = "unknown"


_NODE = "(?:node|city|town|vertex|id)"
HEADING_PATTERNS = {
    ColumnRole.SOURCE: rf"(?:from|source|src|origin|start|tail) ?{_NODE}?|{_NODE} ?(?:1|a|from)",
    ColumnRole.DESTINATION: (
        rf"(?:to|target|dst|dest|destination|end|head) ?{_NODE}?|{_NODE} ?(?:2|b|to)"
    ),
    ColumnRole.COST: (
        r"(?:edge )?(?:cost|weight|distance|dist|length|time|duration|price|km|miles|minutes)"
        r"(?: \w+)?"
    ),
    # The index column that pandas writes has no heading.
    ColumnRole.IGNORED: r"|id|index|name|label|notes?|comments?|remarks?|description",
}
ENDPOINT_ROLES = ColumnRole.SOURCE, ColumnRole.DESTINATION


def classify_edge_column_heading(heading: str) -> ColumnRole:
    words = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    roles = (role for role, pattern in HEADING_PATTERNS.items() if re.fullmatch(pattern, words))
    return next(roles, ColumnRole.UNKNOWN)


def has_source_and_target_headings(headings: Sequence[str]) -> bool:
    return set(map(classify_edge_column_heading, headings)).issuperset(ENDPOINT_ROLES)


def require_edge_column_indexes(headings: Sequence[str]) -> list[int]:
    """Return the indexes of the source, the destination and any cost among `headings`.

    Raise MazeError for a column that is missing, repeated or of unknown meaning.
    """
    roles = list(map(classify_edge_column_heading, headings))
    unknown_count = roles.count(ColumnRole.UNKNOWN)
    if unknown_count == 2 and set(ENDPOINT_ROLES).isdisjoint(roles):  # as in u,v,weight
        for role in ENDPOINT_ROLES:
            roles[roles.index(ColumnRole.UNKNOWN)] = role
    elif unknown_count == 1 and ColumnRole.COST not in roles:
        roles[roles.index(ColumnRole.UNKNOWN)] = ColumnRole.COST
    for role in ENDPOINT_ROLES:
        if role not in roles:
            raise MazeError(
                f"no '{role}' column among the headings {', '.join(headings)[:60]!r}:"
                " expected from, to and optionally cost"
            )
    indexes: dict[ColumnRole, int] = {}
    for index, (heading, role) in enumerate(zip(headings, roles, strict=True)):
        if role is ColumnRole.UNKNOWN:
            raise MazeError(f"unknown column {heading!r}: keep only from, to and cost")
        if role is not ColumnRole.IGNORED and indexes.setdefault(role, index) != index:
            raise MazeError(
                f"both {headings[indexes[role]]!r} and {heading!r} are a '{role}' column: keep one"
            )
    return [indexes[role] for role in (*ENDPOINT_ROLES, ColumnRole.COST) if role in indexes]
