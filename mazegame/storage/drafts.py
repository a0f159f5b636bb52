"""The editor's unsaved levels, stored so that they survive a closed terminal."""

__lazy_modules__ = ["mazegame.formats.background", "mazegame.storage.file_lock"]

from functools import partial
from typing import NamedTuple

from mazegame.formats.background import run_in_background_job
from mazegame.formats.native_json import MAZE_SCHEMA, deserialize_maze, serialize_maze
from mazegame.formats.schema import Document, Schema, get_typed_field
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.storage.file_lock import FileLock, is_file_locked
from mazegame.storage.store import DataStore, generate_unique_name

DRAFT_SCHEMA = Schema("draft", MAZE_SCHEMA.migrations)  # a maze with one more field


class EditorDraft(NamedTuple):
    maze: Maze
    source_path: str  # absolute path of the edited file, or ""


class DraftFile:
    """One editor's draft, locked against other editors from `save` until `release_lock`."""

    def __init__(self, store: DataStore, path: str | None = None) -> None:
        self._store = store
        self._path = path or f"drafts/{generate_unique_name()}.json"
        self._lock = FileLock(store.resolve_path(self._path))

    def acquire_lock(self) -> bool:
        return self._lock.acquire()

    def release_lock(self) -> None:
        self._lock.release()

    def read_job(self) -> Job[EditorDraft | None]:
        read_draft = partial(
            self._store.read_document, self._path, DRAFT_SCHEMA, _deserialize_draft
        )
        return run_in_background_job(self._store.get_file_size(self._path), read_draft)

    def save(self, draft: EditorDraft) -> None:
        self.acquire_lock()
        fields = {"file": draft.source_path, **serialize_maze(draft.maze)}
        self._store.write_document(self._path, DRAFT_SCHEMA, fields, durable=False)

    def remove(self) -> None:
        self._store.remove(self._path)
        self.release_lock()


def list_abandoned_drafts(store: DataStore) -> list[DraftFile]:
    """List the drafts that no editor has locked, newest first."""
    paths = (f"drafts/{name}" for name in reversed(store.list_names("drafts", ".json")))
    return [
        DraftFile(store, path) for path in paths if not is_file_locked(store.resolve_path(path))
    ]


def _deserialize_draft(document: Document) -> EditorDraft:
    maze = deserialize_maze({key: value for key, value in document.items() if key != "file"})
    return EditorDraft(maze, get_typed_field(document, "file", str, ""))
