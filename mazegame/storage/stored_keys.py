"""Conversion of records whose field names differ from their keys in stored documents."""

from typing import NamedTuple

from mazegame.formats.schema import Document, deserialize_record

# Any field that is not listed is stored under its own name.
STORED_KEY_BY_FIELD = {"directory": "folder", "optimal_cost": "best", "optimal_steps": "necessary"}


def serialize_stored_record(record: NamedTuple) -> Document:
    return {STORED_KEY_BY_FIELD.get(name, name): value for name, value in record._asdict().items()}


def deserialize_stored_record[Record](record_type: type[Record], document: Document) -> Record:
    renamed_fields = {name: document.get(key) for name, key in STORED_KEY_BY_FIELD.items()}
    return deserialize_record(record_type, document | renamed_fields)
