"""Define the steps that solvers yield.

Optimization: steps are plain tuples and events plain integers, because there are millions.
"""

from collections.abc import Generator
from typing import NewType

SearchEvent = NewType("SearchEvent", int)

# (event, node, source, number): the source is the node's parent, or the node backtracked to.
type SearchStep = tuple[SearchEvent, int, int, float]
# A search returns its path, or None.
type SearchSteps = Generator[SearchStep, None, list[int] | None]

# Events that expand a node. They have the lowest values, so that one comparison identifies them.
PUSH = SearchEvent(0)  # onto the path stack
EXPAND = SearchEvent(1)  # dequeued
EXPAND_BACKWARD = SearchEvent(2)  # dequeued by the search from the target
EXPAND_TOP = SearchEvent(3)  # popped from a stack of unexpanded nodes
CLOSE = SearchEvent(4)  # popped from the heap; the number is g
FILL = SearchEvent(5)  # a dead end is dequeued and filled
VISIT = SearchEvent(6)  # by a user's solver, whose frontier is hidden
EXPANSION_EVENTS = (PUSH, EXPAND, EXPAND_BACKWARD, EXPAND_TOP, CLOSE, FILL, VISIT)

# Events that pop the path stack.
POP = SearchEvent(7)  # at a dead end
CUT_OFF = SearchEvent(8)  # at the limit of iterative deepening
UNMARK = SearchEvent(9)  # other paths may use the node
ERASE_LOOP = SearchEvent(10)  # the node is in a cycle that has just been closed
BACKTRACK_EVENTS = (POP, CUT_OFF, UNMARK, ERASE_LOOP)

# Events that insert a node into the frontier.
ENQUEUE = SearchEvent(11)
ENQUEUE_BACKWARD = SearchEvent(12)
PUSH_FRONTIER = SearchEvent(13)  # onto a stack of unexpanded nodes
OPEN = SearchEvent(14)  # onto the heap; the number is g. After a jump, the source is not adjacent
INSERTION_EVENTS = (ENQUEUE, ENQUEUE_BACKWARD, PUSH_FRONTIER, OPEN)

DROP = SearchEvent(15)  # removed from the frontier unexpanded
FOUND = SearchEvent(16)
DEEPEN = SearchEvent(17)  # the number is the new limit
BOUNCE = SearchEvent(18)  # stepped into a visited cell and straight back
UNBLOCK = SearchEvent(19)
WALK = SearchEvent(20)  # the robot moves
DISCOVER_WALL = SearchEvent(21)
GIVE_UP = SearchEvent(22)
EXPANSION_COUNT = SearchEvent(23)  # replaces `number` expansions, if a count will do

# Events that only the playback adds.
TRACE_PATH = SearchEvent(24)  # one node of the final path is drawn
JUMP_OVER = SearchEvent(25)  # a jump from the source crosses a cell; the number is the cell before
EVENT_COUNT = 26

# The names that `solve --trace` prints.
EVENT_NAMES = {
    **dict.fromkeys(EXPANSION_EVENTS, "visit"),
    **dict.fromkeys(BACKTRACK_EVENTS, "backtrack"),
    **dict.fromkeys(INSERTION_EVENTS, "queue"),
    FILL: "fill",
    DROP: "drop",
    FOUND: "found",
    DEEPEN: "deepen",
    BOUNCE: "bounce",
    UNBLOCK: "unblock",
    WALK: "walk",
    DISCOVER_WALL: "discover",
    GIVE_UP: "give-up",
}
