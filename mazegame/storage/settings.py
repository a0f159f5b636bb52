"""The stored menu settings."""

from collections.abc import Container
from typing import NamedTuple

from mazegame.formats.schema import Document, Schema, deserialize_record
from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.generation.shapes import SHAPE_NAMES
from mazegame.model.generation.spec import MAX_PUZZLE_GRADE, parse_size, validate_percent
from mazegame.model.grid.maze import MAX_KEYS
from mazegame.storage.store import DataStore

SETTINGS_PATH = "settings.json"
SETTINGS_SCHEMA = Schema("settings")


class Settings(NamedTuple):
    size: str = "medium"
    custom_size: str = "20x10"
    generator: str = "backtracker"
    loops: int = 0
    mud: int = 0
    escape: bool = False
    fog: bool = False
    theme: str = "default"
    keys: int = 0
    minotaur: bool = False
    arrows_run: bool = False
    difficulty: str = "normal"
    shape: str = ""  # empty for a rectangle
    puzzle_grade: int = 1
    shows_panels: bool = True
    shows_move_preview: bool = False


class _StoredSettings(NamedTuple):
    settings: Settings  # with the default in place of each unknown value
    unknown_values: Document  # by field: mistyped, or written by a newer release


def _read_settings(store: DataStore) -> _StoredSettings | None:
    return store.read_document(SETTINGS_PATH, SETTINGS_SCHEMA, _deserialize_settings)


def _deserialize_settings(document: Document) -> _StoredSettings:
    settings = deserialize_record(Settings, document)
    parse_size(settings.custom_size)
    if not settings.puzzle_grade:
        raise MazeError("puzzle_grade is 0, which is not a grade")
    validate_percent(settings.loops, "loops")
    validate_percent(settings.mud, "mud")
    known_values: dict[str, Container[object]] = {
        "generator": GENERATORS,
        "difficulty": list(Difficulty),
        "shape": ("", *SHAPE_NAMES),
        "puzzle_grade": range(MAX_PUZZLE_GRADE + 1),
        "keys": range(MAX_KEYS + 1),
    }
    unknown_values = {
        name: value
        for name, value in settings._asdict().items()
        if name in known_values and value not in known_values[name]
    }
    defaults = {name: Settings._field_defaults[name] for name in unknown_values}
    return _StoredSettings(settings._replace(**defaults), unknown_values)


def load_settings(store: DataStore) -> Settings:
    stored = _read_settings(store)
    if stored is None:
        return Settings()
    for name, value in stored.unknown_values.items():
        store.add_notice(f"{SETTINGS_PATH} has an unknown {name}, {value!r}: using the default.")
    return stored.settings


def save_settings(store: DataStore, settings: Settings) -> None:
    """Write `settings`. An unknown stored value is kept until its setting is changed."""
    fields = settings._asdict()
    if stored := _read_settings(store):
        for name, value in stored.unknown_values.items():
            if fields[name] == getattr(stored.settings, name):
                fields[name] = value
    elif store.exists(SETTINGS_PATH):  # it is unreadable, or of a newer version
        return
    store.write_document(SETTINGS_PATH, SETTINGS_SCHEMA, fields, durable=False)
