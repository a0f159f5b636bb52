"""Read a campaign directory: campaign.json, and a maze file for each level."""

import os
from itertools import accumulate
from typing import Any

from mazegame.formats.native_json import compute_fingerprint
from mazegame.formats.paths import describe_file_error, make_absolute
from mazegame.formats.readers import read_maze_job
from mazegame.formats.readers.input_limits import (
    decode_text_within_limits,
    read_head_and_chunk_iterator,
)
from mazegame.formats.schema import Schema, get_typed_field, parse_json
from mazegame.model.errors import MazeError, validate_name
from mazegame.model.game.campaign import Campaign, Level
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job

BUNDLED_CAMPAIGN_DIRECTORY = os.path.join(os.path.dirname(os.path.dirname(__file__)), "levels")
INDEX_FILENAME = "campaign.json"
MAX_LEVELS = 500
IMAGE_EXTENSIONS = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp")
LEVEL_EXTENSIONS = (".json", ".txt", ".csv", *IMAGE_EXTENSIONS, ".lay", ".map")
CAMPAIGN_SCHEMA = Schema("campaign")
MAX_SMALL_LEVEL_BYTES = 50_000  # small enough to read between two key presses
MAX_VALIDATED_LEVELS = 100
MAX_VALIDATED_BYTES = 200_000


def find_campaign_directory(path: str) -> str | None:
    """Return the directory if `path` is a directory or a campaign index, and otherwise None."""
    directory, name = os.path.split(path)
    if name == INDEX_FILENAME:
        return directory or "."
    return path if os.path.isdir(path) else None


def get_directory_for_campaign_key(key: str) -> str:
    """Return the directory of the campaign whose results are stored under `key`."""
    return key if os.path.isabs(key) else BUNDLED_CAMPAIGN_DIRECTORY


class CampaignDirectory:
    """A campaign on disk. Levels are read on demand and not cached, so it opens quickly."""

    def __init__(self, directory: str) -> None:
        self._directory = os.path.realpath(make_absolute(directory))
        # Results are stored under `key`. The bundled campaign's is independent of its location.
        self.key = (
            "mazegame"
            if self._directory == os.path.realpath(BUNDLED_CAMPAIGN_DIRECTORY)
            else self._directory
        )
        index_path = os.path.join(directory, INDEX_FILENAME)
        try:
            with open(index_path, "rb") as stream:
                document = parse_json(
                    decode_text_within_limits(*read_head_and_chunk_iterator(stream), lambda _: None)
                )
            document = document if isinstance(document, dict) else {"levels": document}
            document = CAMPAIGN_SCHEMA.migrate_document(
                document, get_typed_field(document, "version", int, 1)
            )
            self.name = get_typed_field(document, "name", str, os.path.basename(self._directory))
            entries = get_typed_field(document, "levels", list)
            if not 0 < len(entries) <= MAX_LEVELS:
                raise MazeError(f"a campaign has from 1 to {MAX_LEVELS} levels")
            self.campaign = Campaign([_parse_campaign_level_entry(entry) for entry in entries])
            self._paths = {entry["id"]: self._resolve_level_path(entry) for entry in entries}
            self._file_sizes = {
                level_id: os.path.getsize(path) for level_id, path in self._paths.items()
            }
        except (OSError, ValueError) as error:
            raise MazeError(f"{index_path}: {describe_file_error(error)}") from None
        self._fingerprints: dict[str, str] = {}

    def read_level_job(self, level_id: str) -> Job[Maze]:
        maze = (yield from read_maze_job(self._paths[level_id])).maze
        maze.name = self.campaign.levels[level_id].name
        return maze

    def is_small_level(self, level_id: str) -> bool:
        """Return whether the level is quick to read. An image's file size does not bound that."""
        is_image = self._paths[level_id].lower().endswith(IMAGE_EXTENSIONS)
        return self._file_sizes[level_id] <= MAX_SMALL_LEVEL_BYTES and not is_image

    def validate_small_levels_job(self) -> Job[None]:
        """Read as many small levels as is quick, raising MazeError if one is invalid."""
        small_ids = list(filter(self.is_small_level, self._paths))[:MAX_VALIDATED_LEVELS]
        for level_id, total_bytes in zip(
            small_ids, accumulate(map(self._file_sizes.__getitem__, small_ids)), strict=True
        ):
            if total_bytes <= MAX_VALIDATED_BYTES:
                yield from self.read_level_job(level_id)
                yield total_bytes / MAX_VALIDATED_BYTES

    def get_fingerprint_or_empty_job(self, level_id: str) -> Job[str]:
        """Return the level's fingerprint, or an empty string if it cannot be read."""
        if level_id not in self._fingerprints:
            try:
                maze = yield from self.read_level_job(level_id)
                self._fingerprints[level_id] = compute_fingerprint(maze)
            except MazeError:
                self._fingerprints[level_id] = ""
            yield len(self._fingerprints) / len(self._paths)
        return self._fingerprints[level_id]

    def _resolve_level_path(self, entry: dict[str, Any]) -> str:
        names = [entry["id"] + extension for extension in LEVEL_EXTENSIONS]
        names = [name for name in names if name != INDEX_FILENAME]
        for name in [get_typed_field(entry, "file", str)] if "file" in entry else names:
            path = os.path.realpath(os.path.join(self._directory, name))
            if not path.startswith(os.path.join(self._directory, "")):
                raise MazeError(
                    f"the file {name!r} of level {entry['id']!r} is outside the directory"
                )
            if os.path.isfile(path):
                return path
        raise MazeError(f"level {entry['id']!r} has no file {entry.get('file', names[0])!r}")


def _parse_campaign_level_entry(entry: Any) -> Level:
    if not isinstance(entry, dict):
        raise MazeError('each level must be like {"id": "a", "name": "A", "requires": []}')
    for name in entry:
        validate_name(name, ("id", "name", "requires", "file", "tip"), "field")
    level_id = get_typed_field(entry, "id", str)
    requires = get_typed_field(entry, "requires", list, [])
    if not all(isinstance(required, str) for required in requires):
        raise MazeError(f'"requires" of level {level_id!r} must be a list of ids')
    name = get_typed_field(entry, "name", str, level_id)
    return Level(level_id, name, tuple(requires), get_typed_field(entry, "tip", str, ""))
