"""The thread on which the user's code runs, with a stack that is deep enough for its maze."""

import sys
import threading
from collections.abc import Callable

FRAMES_PER_CELL = 4  # a recursive search may call a helper or a generator for each cell
BASE_RECURSION_LIMIT = 1_000
FRAMES_PER_MEGABYTE = 1_000  # recursion through C code, such as lru_cache, uses the C stack
MIN_STACK_MEGABYTES = 16
MAX_STACK_MEGABYTES = 255  # the limit on Windows


def start_solver_thread(target: Callable[[], None], cell_count: int) -> threading.Thread:
    frame_limit = BASE_RECURSION_LIMIT + FRAMES_PER_CELL * cell_count
    sys.setrecursionlimit(frame_limit)
    megabytes = min(MAX_STACK_MEGABYTES, MIN_STACK_MEGABYTES + frame_limit // FRAMES_PER_MEGABYTE)
    threading.stack_size(megabytes * 2**20)
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread
