import json
from typing import NamedTuple

import pytest

from mazegame.formats.schema import (
    Schema,
    deserialize_record,
    encode_document,
    migrate_document_of_schema,
)
from mazegame.model.errors import MazeError, NewerVersionError
from mazegame.storage.settings import Settings, load_settings
from mazegame.storage.store import DataStore

NOTE_SCHEMA = Schema(
    "note", (lambda old: old | {"n": old["n"] + 1}, lambda old: old | {"n": old["n"] * 10})
)


@pytest.mark.parametrize("version, expected", [(1, 20), (2, 10), (3, 1)])
def test_later_migrations_apply_in_order(version, expected):
    document = {"format": "mazegame note", "version": version, "n": 1}
    assert migrate_document_of_schema(document, NOTE_SCHEMA)["n"] == expected


def test_each_schema_has_its_own_version():
    written = json.loads(encode_document(NOTE_SCHEMA, {}))
    assert written["version"] == 3
    with pytest.raises(NewerVersionError):
        migrate_document_of_schema(written, Schema("note"))


def test_only_a_field_with_a_default_may_be_missing():
    class Record(NamedTuple):
        old: int
        new: bool = False

    assert deserialize_record(Record, {"old": 1}) == (1, False)
    with pytest.raises(MazeError, match='"old" is missing'):
        deserialize_record(Record, {"new": True})


def test_settings_without_newer_fields_load_with_defaults(home):
    (home / "settings.json").write_text('{"format": "mazegame settings", "version": 1, "mud": 5}')
    store = DataStore(str(home))
    assert load_settings(store) == Settings(mud=5) and not store.notices
