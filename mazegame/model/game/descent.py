"""A descent's data: the styles of its floors, and a run's lamp, prices, tools and history."""

from enum import StrEnum
from typing import NamedTuple

from mazegame.model.generation.spec import derive_seed
from mazegame.model.grid.maze import Size

# Depths compete only within one edition of the rules. The first had no capacity, flasks or tools.
FIRST_EDITION = 1
CURRENT_EDITION = 2
LAMP_CAPACITY = 80
INITIAL_OIL = 25
MIN_SEARCH_PRICE = 10
MAX_FLOOR_SIZE = 19, 10  # which fits a window of 80x24
TOOL_OFFER_INTERVAL = 3  # in floors, starting above floor 2


class Tool(StrEnum):
    """The values are stored, in move logs too."""

    COMPASS = "compass"
    FLARE = "flare"
    PICKAXE = "pickaxe"


USES_PER_OFFER = {Tool.COMPASS: 2, Tool.FLARE: 3, Tool.PICKAXE: 2}


class FloorKind(StrEnum):
    """The values are stored."""

    CLEAR = "clear"
    FOG = "fog"
    MINOTAUR = "minotaur"


class FloorStyle(NamedTuple):
    generator: str
    loops: int
    mud: int = 0
    new_feature: str = ""  # a short label for what first appears at this depth


FIRST_STYLES = (
    FloorStyle("kruskal", 10, new_feature="flasks"),
    FloorStyle("wilson", 30, new_feature="tools, fog"),
    FloorStyle("kruskal", 30, new_feature="the Minotaur"),
    FloorStyle("growing-tree", 40, 15, new_feature="mud"),
)
REPEATING_STYLES = (
    FloorStyle("wilson", 25),
    FloorStyle("division", 40, 15),
    FloorStyle("hunt-and-kill", 40),
    FloorStyle("kruskal", 40, 20),
    FloorStyle("backtracker", 50, 10),
)


class Prices(NamedTuple):
    """Costs in oil. They are stored with a run, so that tuning never changes a saved one."""

    hint: int = 5
    search_percent: int = 50  # of the floor's grant
    capture: int = 12
    pickaxe: int = 6


FIRST_EDITION_PRICES = Prices(hint=5, search_percent=50, capture=30, pickaxe=6)


class Flask(NamedTuple):
    cell: int  # not `Cell`: the stored type is checked at run time
    oil: int


class DescentFloorReport(NamedTuple):
    """What happened on one floor."""

    depth: int
    kind: str  # a value of `FloorKind`
    arrival_oil: int
    remaining_oil: int
    flask_oil: int
    assist_oil: int
    capture_count: int
    tools: str  # the values of the `Tool`s that were used, separated by spaces


class DepthRecord(NamedTuple):
    """The deepest run of one edition."""

    edition: int
    depth: int
    seed: str


class Descent(NamedTuple):
    """A run's state on arrival at a floor. All that follows is in the floor's move log."""

    seed: str
    depth: int = 0
    oil: int = INITIAL_OIL  # including `grant`
    grant: int = 0
    record: int = 0  # the depth to beat
    is_practice: bool = False  # its seed has had another run
    edition: int = CURRENT_EDITION
    capacity: int = LAMP_CAPACITY
    prices: Prices = Prices()
    flasks: tuple[Flask, ...] = ()
    tools: tuple[Tool, ...] = ()  # an item for each remaining use
    history: tuple[DescentFloorReport, ...] = ()  # of the floors above

    @property
    def search_price(self) -> int:
        return max(MIN_SEARCH_PRICE, self.grant * self.prices.search_percent // 100)

    @property
    def has_tool_offer(self) -> bool:
        """Return whether the player chooses a tool on leaving this floor."""
        return self.depth % TOOL_OFFER_INTERVAL == 1

    @property
    def is_new_record(self) -> bool:
        return self.depth > max(1, self.record) and not self.is_practice


def get_floor_style_for_depth(depth: int) -> FloorStyle:
    """Return the style of the floors at `depth`, which starts at 1."""
    if depth <= len(FIRST_STYLES):
        return FIRST_STYLES[depth - 1]
    return REPEATING_STYLES[(depth - len(FIRST_STYLES) - 1) % len(REPEATING_STYLES)]


def compute_floor_size(depth: int) -> Size:
    return min(8 + depth, MAX_FLOOR_SIZE[0]), min(6 + depth // 2, MAX_FLOOR_SIZE[1])


def generate_descent_seed() -> str:
    return f"{derive_seed(None):010x}"
