"""The data directory. An I/O error never stops the game: it becomes a notice for the player.

A write that fails stays pending in memory until a retry succeeds. Reads and listings include
pending changes, so callers behave the same on a full disk.
"""

import os
import time
from _thread import RLock  # importing `threading` would slow start-up
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from platformdirs import user_data_dir

from mazegame.formats.atomic_write import write_atomically
from mazegame.formats.paths import make_absolute
from mazegame.formats.schema import (
    Document,
    Schema,
    encode_document,
    migrate_document_of_schema,
    parse_json,
)
from mazegame.model.errors import NEWER_FILE_ERRORS

type StorePath = str  # relative to the data directory, with forward slashes
type DiskSnapshot = frozenset[tuple[str, int, int, int]]  # path, inode, mtime and size of files


def get_data_directory() -> str:
    if directory := os.environ.get("MAZEGAME_HOME"):
        return make_absolute(os.path.expanduser(directory))
    return user_data_dir("mazegame", appauthor=False)


def generate_unique_name() -> str:
    """Return a name that sorts by creation time and is unique across processes."""
    return f"{time.time_ns()}-{os.urandom(4).hex()}"


def _read_file_identities(path: str) -> DiskSnapshot:
    """Return the identity of the file at `path`, or of each visible file in that directory."""
    paths = [path]
    with suppress(OSError):
        paths = [os.path.join(path, name) for name in os.listdir(path) if name[0] != "."]
    entries = set()
    for file_path in paths:
        with suppress(OSError):
            status = os.stat(file_path)
            entries.add((file_path, status.st_ino, status.st_mtime_ns, status.st_size))
    return frozenset(entries)


class PendingChange(NamedTuple):
    content: bytes | None  # None removes the path
    durable: bool
    dependencies: Sequence[StorePath]  # paths whose pending changes must reach the disk first
    guard_path: str = ""  # absolute; set only for a deferred removal
    guard_snapshot: DiskSnapshot = frozenset()

    @property
    def is_cancelled_by_write(self) -> bool:
        """Return whether `guard_path` has been written to since the removal was requested."""
        return (
            bool(self.guard_path)
            and not _read_file_identities(self.guard_path) <= self.guard_snapshot
        )


class DataStore:
    """Versioned JSON documents, addressed by paths relative to `directory`."""

    def __init__(self, directory: str) -> None:
        self.directory = directory
        self.notices: list[str] = []
        self._reported_notices: set[str] = set()
        self._write_error_notices: set[str] = set()  # withdrawn when nothing is pending
        self._pending: dict[StorePath, PendingChange] = {}
        self._lock = RLock()  # large files are written from a background thread
        self._last_error = ""

    @property
    def last_write_error(self) -> str:
        """Return the reason that changes are pending, or "" if everything is on disk."""
        return self._last_error if self._pending else ""

    def is_pending(self, path: StorePath) -> bool:
        return path in self._pending

    def list_names(self, path: StorePath, suffix: str = "") -> list[str]:
        names = []
        with suppress(OSError):
            names = os.listdir(self.resolve_path(path))
        names = self._merge_pending_names(path, names)
        return sorted(name for name in names if name.endswith(suffix) and name[0] != ".")

    def list_directories_newest_first(self, path: StorePath) -> list[str]:
        """Return the names of the subdirectories of `path`, last modified first."""
        dated_names = []
        with suppress(OSError), os.scandir(self.resolve_path(path)) as entries:
            for entry in entries:
                with suppress(OSError):  # another process may have removed it
                    if entry.is_dir():
                        dated_names.append((entry.stat().st_mtime_ns, entry.name))
        return self._merge_pending_names(
            path, [name for _, name in sorted(dated_names, reverse=True)]
        )

    def exists(self, path: StorePath) -> bool:
        if change := self._get_uncancelled_change(path):
            return change.content is not None
        return os.path.lexists(self.resolve_path(path)) or bool(self._merge_pending_names(path, []))

    def get_file_size(self, path: StorePath) -> int:
        if change := self._get_uncancelled_change(path):
            return len(change.content or b"")
        try:
            return os.path.getsize(self.resolve_path(path))
        except OSError:
            return 0

    def read_document[Parsed](
        self, path: StorePath, schema: Schema, parse: Callable[[Document], Parsed]
    ) -> Parsed | None:
        """Return `parse(document)`, or None if the file is missing, newer or unreadable.

        A file that fails validation is quarantined.
        """
        try:
            return parse(
                migrate_document_of_schema(
                    parse_json(self._read_bytes(path).decode("utf-8-sig")), schema
                )
            )
        except FileNotFoundError, NotADirectoryError:
            pass
        except NEWER_FILE_ERRORS:
            self.add_newer_file_notice(schema)
        except OSError as error:
            self.add_notice(f"Cannot read a saved {schema.name} file: {error.strerror}.")
        except ValueError:
            self.quarantine_file(path, schema)
        return None

    def add_newer_file_notice(self, schema: Schema) -> None:
        self.add_notice(f"A saved {schema.name} file is from a newer mazegame, and was left alone.")

    def quarantine_file(self, path: StorePath, schema: Schema) -> None:
        with suppress(OSError):
            os.rename(
                self.resolve_path(path),
                self.resolve_path(f"{path}.{generate_unique_name()}.damaged"),
            )
        self.add_notice(
            f"A damaged {schema.name} file was set aside, as *.damaged in the data directory."
        )

    def write_document(
        self,
        path: StorePath,
        schema: Schema,
        fields: Document,
        *,
        durable: bool = True,
        dependencies: Sequence[StorePath] = (),
    ) -> None:
        """Write a document, now or on a retry, once no path in `dependencies` is pending."""
        self._apply_change_after_dependencies(
            path, PendingChange(encode_document(schema, fields), durable, dependencies)
        )

    def remove(
        self,
        path: StorePath,
        dependencies: Sequence[StorePath] = (),
        *,
        unless_written: StorePath = "",
    ) -> None:
        """Remove a file or an empty directory, once no path in `dependencies` is pending.

        A deferred removal is cancelled by a write to `unless_written`, by default `path`, so
        that it cannot delete what another process has saved in the meantime.
        """
        change = PendingChange(None, False, dependencies)
        if not self._are_dependencies_written(change):
            full_path = self.resolve_path(unless_written or path)
            change = change._replace(
                guard_path=full_path, guard_snapshot=_read_file_identities(full_path)
            )
        self._apply_change_after_dependencies(path, change)

    def retry_pending_changes(self) -> None:
        """Attempt each pending change once, oldest first, subject to its dependencies."""
        with self._lock:
            paths = list(self._pending)
            while path := next(filter(self._is_ready_to_retry, paths), None):
                paths.remove(path)
                self._apply_change_or_queue_retry(path, self._pending[path])

    def add_notice(self, text: str) -> None:
        if text not in self._reported_notices:
            self._reported_notices.add(text)
            self.notices.append(text)

    def is_notice_current(self, text: str) -> bool:
        """Return False for the notice of a write error from which the store has recovered."""
        return text in self._reported_notices

    def resolve_path(self, path: StorePath) -> str:
        return os.path.join(self.directory, path)

    def _get_uncancelled_change(self, path: StorePath) -> PendingChange | None:
        change = self._pending.get(path)
        return change if change and not change.is_cancelled_by_write else None

    def _read_bytes(self, path: StorePath) -> bytes:
        if change := self._get_uncancelled_change(path):
            if change.content is None:
                raise FileNotFoundError(path)
            return change.content
        with open(self.resolve_path(path), "rb") as stream:
            return stream.read()

    def _merge_pending_names(self, directory: str, names: list[str]) -> list[str]:
        """Return `names` without pending removals, and with pending writes first, newest first."""
        prefix = f"{directory}/"
        written_names = []
        removed_paths = set()
        for path, change in reversed(self._pending.copy().items()):
            if path.startswith(prefix) and not change.is_cancelled_by_write:
                relative_path = path.removeprefix(prefix)
                if change.content is None:
                    removed_paths.add(relative_path)
                else:
                    written_names.append(relative_path.partition("/")[0])
        return [name for name in dict.fromkeys(written_names + names) if name not in removed_paths]

    def _are_dependencies_written(self, change: PendingChange) -> bool:
        return not any(map(self.is_pending, change.dependencies))

    def _is_ready_to_retry(self, path: StorePath) -> bool:
        return self._are_dependencies_written(self._pending[path])

    def _apply_change_after_dependencies(self, path: StorePath, change: PendingChange) -> None:
        with self._lock:
            if self._are_dependencies_written(change):
                self._apply_change_or_queue_retry(path, change)
            else:
                self._pending[path] = change

    def _apply_change_or_queue_retry(self, path: StorePath, change: PendingChange) -> None:
        full_path = self.resolve_path(path)
        if change.content is None:
            if not change.is_cancelled_by_write:
                with suppress(OSError):
                    (os.rmdir if os.path.isdir(full_path) else os.remove)(full_path)
        else:
            try:
                os.makedirs(os.path.dirname(full_path), exist_ok=True)
                write_atomically(full_path, [change.content], durable=change.durable)
            except OSError as error:
                self._pending[path] = change
                self._last_error = f"Cannot save in {self.directory}: {error.strerror}."
                notice = f"Cannot save in the data directory: {error.strerror}. Retrying."
                self._write_error_notices.add(notice)
                self.add_notice(notice)
                return
        self._pending.pop(path, None)
        if not self._pending:
            self._reported_notices -= self._write_error_notices
