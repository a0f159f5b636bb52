"""The `descent` field of a saved game."""

from typing import Any, NamedTuple

from mazegame.formats.schema import Document, deserialize_record, get_typed_field
from mazegame.model.errors import NewerVersionError, UnknownNameError
from mazegame.model.game.descent import (
    CURRENT_EDITION,
    FIRST_EDITION,
    FIRST_EDITION_PRICES,
    LAMP_CAPACITY,
    Descent,
    DescentFloorReport,
    Flask,
    FloorKind,
    Prices,
    Tool,
)


class _StoredDescent(NamedTuple):
    """The fields of `Descent` as JSON types. The defaults describe a run of the first edition."""

    seed: str
    depth: int
    oil: int
    grant: int
    record: int
    is_practice: bool
    edition: int = FIRST_EDITION
    capacity: int = LAMP_CAPACITY
    prices: Document = FIRST_EDITION_PRICES._asdict()
    flasks: list[Any] = []  # noqa: RUF012 (never mutated)
    tools: list[Any] = []  # noqa: RUF012
    history: list[Any] = []  # noqa: RUF012


def serialize_descent(descent: Descent) -> Document:
    return descent._asdict() | {
        "prices": descent.prices._asdict(),
        "flasks": [flask._asdict() for flask in descent.flasks],
        "tools": [tool.value for tool in descent.tools],
        "history": [report._asdict() for report in descent.history],
    }


def deserialize_descent(document: Document) -> Descent:
    """Return the run in `document`, or raise MazeError. Its lamp holds at least its own oil."""
    stored = deserialize_record(_StoredDescent, document)
    if stored.edition > CURRENT_EDITION:
        raise NewerVersionError(f"descent edition {stored.edition} needs a newer mazegame")
    history = _deserialize_record_list(DescentFloorReport, stored.history, "history")
    try:
        tools = tuple(map(Tool, stored.tools))
        for report in history:
            FloorKind(report.kind)
    except ValueError as error:
        raise UnknownNameError(str(error)) from None
    return Descent(**stored._asdict())._replace(
        capacity=max(stored.capacity, stored.oil, 1),
        prices=deserialize_record(Prices, stored.prices),
        flasks=_deserialize_record_list(Flask, stored.flasks, "flasks"),
        tools=tools,
        history=history,
    )


def _deserialize_record_list[T](record_type: type[T], items: list[Any], name: str) -> tuple[T, ...]:
    return tuple(
        deserialize_record(record_type, get_typed_field({name: item}, name, dict)) for item in items
    )
