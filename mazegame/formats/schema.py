"""Versioned JSON documents: the format of every file that the game writes for itself."""

__lazy_modules__ = ["json"]

import json
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_origin, get_type_hints

from mazegame.model.errors import MazeError, NewerVersionError

Document = dict[str, Any]  # not a `type` alias: `deserialize_record` inspects it at run time
type FieldSpec = tuple[str, type, Any]  # the name, the type and any default

_TYPE_NAMES = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_NUMBER_LIMIT = 10**15


class Schema(NamedTuple):
    """A type of document. A new field needs only a default; other changes need a migration."""

    name: str
    migrations: tuple[Callable[[Document], Document], ...] = ()  # from version 1 to 2, and so on

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def migrate_document(self, document: Document, version: int) -> Document:
        """Return `document`, which is at `version`, migrated to the current version."""
        if version > self.version:
            raise NewerVersionError(f"format version {version} needs a newer mazegame")
        if version < 1:
            raise MazeError(f"there is no format version {version}")
        for migrate in self.migrations[version - 1 :]:
            document = migrate(document)
        return document


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise MazeError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise MazeError(f"the JSON is broken: {error}") from None


def migrate_document_of_schema(document: Any, schema: Schema) -> Document:
    """Return `document` at the current version, or raise MazeError if it is not of `schema`."""
    if not isinstance(document, dict) or document.get("format") != f"mazegame {schema.name}":
        raise MazeError(f'this JSON lacks "format": "mazegame {schema.name}"')
    return schema.migrate_document(document, get_typed_field(document, "version", int))


def encode_document(schema: Schema, fields: Document) -> bytes:
    document = {"format": f"mazegame {schema.name}", "version": schema.version, **fields}
    lines = (
        f"  {json.dumps(name)}: {_format_json_field_value(value)}"
        for name, value in document.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _format_json_field_value(value: Any) -> str:
    """Return `value` as JSON: on one line, unless it is a list of strings such as maze rows."""
    if value and isinstance(value, list) and isinstance(value[0], str):
        return json.dumps(value, indent=2).replace("\n", "\n  ")
    return json.dumps(value)


def get_typed_field[T](
    document: Document, name: str, field_type: type[T], default: T | None = None
) -> T:
    """Return `document[name]` as a `field_type`. An absent or null field needs a `default`."""
    value = document.get(name)
    if value is None:
        if default is None:
            raise MazeError(f'"{name}" is missing')
        return default
    if type(value) in (int, float) and not 0 <= value < _NUMBER_LIMIT:
        raise MazeError(f'"{name}" is out of range: it must be from 0 to below {_NUMBER_LIMIT:,}')
    if field_type is float and type(value) is int:
        value = float(value)
    if type(value) is not field_type:
        raise MazeError(f'"{name}" must be {_TYPE_NAMES[field_type]}')
    return value


def deserialize_record[T](record_type: type[T], document: Document) -> T:
    """Build the named tuple `record_type`, checking each field against its annotation."""
    fields = _list_named_tuple_field_specs(record_type)  # type: ignore[arg-type]
    return record_type(*(get_typed_field(document, *field) for field in fields))


@cache
def _list_named_tuple_field_specs(record_type: Any) -> list[FieldSpec]:
    defaults = record_type._field_defaults
    annotations = get_type_hints(record_type).items()
    return [
        (name, get_origin(annotation) or annotation, defaults.get(name))
        for name, annotation in annotations
    ]
