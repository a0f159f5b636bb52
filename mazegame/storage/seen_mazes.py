"""Which mazes the player has seen: a marker file for each, so that a lookup reads no file.

A maze is identified by its walls, regardless of its endpoints and goal. A generated maze is also
identified by its seed, since options such as loops leave most of its walls unchanged.
"""

from zlib import crc32

from mazegame.formats.schema import Schema
from mazegame.model.generation.spec import MazeSpec, build_shape_floor_mask
from mazegame.model.grid.maze import Maze
from mazegame.storage.store import DataStore

SEEN_SCHEMA = Schema("sighting")

type IsFirstView = bool


def record_maze_view(
    store: DataStore, maze: Maze | None, spec: MazeSpec | None = None
) -> IsFirstView:
    """Record a view of `maze`, and return whether it is the first."""
    first_view_flags = [record_key_view(store, key) for key in _compute_seen_keys(maze, spec)]
    return all(first_view_flags)


def has_seen_maze(store: DataStore, maze: Maze | None, spec: MazeSpec | None = None) -> bool:
    return any(has_seen_flag(store, key) for key in _compute_seen_keys(maze, spec))


def has_seen_maze_twice(store: DataStore, maze: Maze, spec: MazeSpec | None) -> bool:
    """Return whether `maze` has had a second view, which makes any attempt practice."""
    return any(has_seen_key_twice(store, key) for key in _compute_seen_keys(maze, spec))


def record_key_view(store: DataStore, key: str) -> IsFirstView:
    """Record a view of `key`, and return whether it is the first."""
    is_first = not has_seen_flag(store, key)
    write_seen_flag(store, key if is_first else f"{key}-again")
    return is_first


def has_seen_key_twice(store: DataStore, key: str) -> bool:
    return has_seen_flag(store, f"{key}-again")


def write_seen_flag(store: DataStore, key: str) -> None:
    if not has_seen_flag(store, key):
        store.write_document(f"seen/{key}.json", SEEN_SCHEMA, {}, durable=False)


def has_seen_flag(store: DataStore, key: str) -> bool:
    return store.exists(f"seen/{key}.json")


def format_seen_key_for_spec(spec: MazeSpec) -> str:
    """Return a key for the fields of `spec` that determine most of its walls."""
    generator = f"puzzle{spec.puzzle_grade}" if spec.puzzle_grade else spec.generator
    key = f"{spec.width}x{spec.height}-{generator}-{spec.seed}"
    return f"{key}-{crc32(build_shape_floor_mask(spec)):x}" if spec.shape else key


def _compute_seen_keys(maze: Maze | None, spec: MazeSpec | None) -> list[str]:
    keys = [format_seen_key_for_spec(spec)] if spec else []
    if maze:
        features = (
            maze.width,
            sorted(maze.portals.items()),
            sorted(map(tuple, maze.key_door_pairs)),
            maze.minotaur,
        )
        import hashlib  # slow to import, and the menu does not need it

        digest = hashlib.sha256(repr(features).encode())
        digest.update(maze.open_sides)
        digest.update(maze.costs)
        keys.append(digest.hexdigest()[:16])
    return keys
