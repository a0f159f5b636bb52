"""A generator of random tile mazes in many syntaxes."""

from random import Random
from typing import NamedTuple

from mazegame.model.grid.maze import DOWN, RIGHT, SOLID

TITLES = [
    *("Maze 3", "# Maze 3", "## Level 1 ##", "Q1.", "Test A", "GATE", "STEP 1", "No. 1", "A", "B."),
    *("Maze\n====", "Maze\n---------------", "***************\n* Maze *\n", "迷宫 1", "Лабиринт"),
    *("S = start, E = end", 'Maze ("easy") [v2]', "2021-01-10", "// made by hand", "1", "Case #1:"),
]
CHARACTERS = "#@%*+=xXWMO0128oH-_~^&$?!■□🟩墙"
FIELDS = ["0", "1", "-1", "255", "9", "W", "wall", "path", "x", "o", "#", "0.5"]
CONVENTIONAL_PAIRS = ["# ", "#.", "10", "X.", "█ ", "* ", "#0", "X-"]


class ExpectedTiles(NamedTuple):
    walls: list[list[bool]]
    start: tuple[int, int]
    target: tuple[int, int]

    def matches_maze(self, maze):
        """Compare with `maze`. Endpoints may be swapped, as unknown markers have no order."""
        walls = [tile for row in self.walls for tile in row]
        ends = {maze.cell_to_position(cell) for cell in (maze.start, *maze.targets)}
        is_same_ground = [cost == SOLID for cost in maze.costs] == walls
        return (
            is_same_ground
            and maze.width == len(self.walls[0])
            and ends == {self.start, self.target}
        )


class ExpectedCells(NamedTuple):
    """A tile grid in which the tiles in odd rows and columns are cells."""

    tiles: ExpectedTiles

    def matches_maze(self, maze):
        walls, *ends = self.tiles
        width, height = len(walls[0]) // 2, len(walls) // 2
        if (maze.width, maze.height, maze.is_tiled) != (width, height, False):
            return False
        cells = {(min(y // 2, height - 1), min(x // 2, width - 1)) for y, x in ends}
        return cells == {
            maze.cell_to_position(cell) for cell in (maze.start, *maze.targets)
        } and all(
            walls[2 * y + 1 + down][2 * x + 2 - down] != bool(maze.open_sides[y * width + x] & side)
            for down, side in enumerate((RIGHT, DOWN))
            for y in range(height - down)
            for x in range(width - 1 + down)
        )


def carve_walls(random: Random, width: int, height: int) -> list[list[bool]]:
    """Return a perfect maze of `width` by `height` cells, as tiles, and sometimes a few loops."""
    walls = [[True] * (2 * width + 1) for _ in range(2 * height + 1)]
    walls[1][1], cells, is_winding = False, [(1, 1)], random.random() < 0.6
    while cells:
        y, x = cell = cells[-1] if is_winding else random.choice(cells)
        directions = [
            (dy, dx)
            for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if 0 < y + 2 * dy < 2 * height
            and 0 < x + 2 * dx < 2 * width
            and walls[y + 2 * dy][x + 2 * dx]
        ]
        if not directions:
            cells.remove(cell)
            continue
        dy, dx = random.choice(directions)
        walls[y + dy][x + dx] = walls[y + 2 * dy][x + 2 * dx] = False
        cells.append((y + 2 * dy, x + 2 * dx))
    for _ in range(random.choice([0, 0, 3])):
        walls[2 * random.randrange(height) + 1][2 * random.randrange(1, width)] = False
    return walls


def block_random_passage(random: Random, walls: list[list[bool]]) -> None:
    """Wall up one passage, which often leaves no route."""
    passages = [(y, x) for y, x in list_floor_positions(walls) if (y + x) % 2]
    y, x = random.choice(passages)
    walls[y][x] = True


def list_floor_positions(walls):
    return [(y, x) for y, row in enumerate(walls) for x, is_wall in enumerate(row) if not is_wall]


def generate_walls(random: Random, kind: str) -> list[list[bool]]:
    if kind == "field":
        width, height = random.randint(4, 14), random.randint(4, 12)
        walls = [[random.random() < 0.27 for _ in range(width)] for _ in range(height)]
        walls[0][0] = walls[-1][-1] = False
        return walls
    walls = carve_walls(random, random.randint(3, 9), random.randint(3, 8))
    if kind == "walled" and random.random() < 0.3:
        block_random_passage(random, walls)
    return walls if kind == "walled" else [row[1:-1] for row in walls[1:-1]]


def generate_tile_file(seed: int) -> tuple[ExpectedTiles, str]:
    random = Random(seed)
    kind = random.choice(["walled", "walled", "walled", "bare", "field"])
    walls, separator = (
        generate_walls(random, kind),
        random.choice(["", "", "", " ", ",", ", ", "\t", ";"]),
    )
    wall, floor = _choose_terrain_symbols(random, separator, kind)
    endpoint_style = random.choice(
        ["markers", "markers", "strange", "gaps", "corners", "bare", "labelled"]
    )
    if endpoint_style == "gaps" and kind == "walled":
        walls[0][1] = walls[-1][-2] = False
    positions = list_floor_positions(walls)
    start, target = (
        (positions[0], positions[-1])
        if endpoint_style in ("gaps", "corners")
        else random.sample(positions, 2)
    )
    rows = [[wall if is_wall else floor for is_wall in row] for row in walls]
    if endpoint_style in ("markers", "strange"):
        pool = (
            ["SE", "SG", "AB", "se", "PT", "SF", "BE"]
            if endpoint_style == "markers"
            else ["@$", "md", "IO", "47", "RC"]
        )
        markers = random.choice([pair for pair in pool if wall not in pair and floor not in pair])
        rows[start[0]][start[1]], rows[target[0]][target[1]] = markers
    above, below = _format_endpoint_lines(random, endpoint_style, start, target)
    if random.random() < 0.3:
        above.insert(0, f"{len(rows)} {len(rows[0])}")
    if random.random() < 0.4:
        above.insert(0, random.choice(TITLES))
    lines = [separator.join(row) for row in rows]
    if separator == ", " and floor != " " and random.random() < 0.5:
        lines = ["maze = [", *(f"    [{line}]," for line in lines), "]"]
    return ExpectedTiles(walls, start, target), "\n".join([*above, *lines, *below]) + "\n"


def _choose_terrain_symbols(random: Random, separator: str, kind: str) -> tuple[str, str]:
    """Return a wall and a floor. A conventional wall is the floor only within an outer wall."""
    while True:
        if random.random() < 0.5:
            wall, floor = random.choice(CONVENTIONAL_PAIRS)
        else:
            wall, floor = random.sample(FIELDS if separator else CHARACTERS, 2)
        if floor != "wall" and (kind == "walled" or floor not in "#xX1 "):
            return wall, floor


def _format_endpoint_lines(
    random: Random, endpoint_style: str, start, target
) -> tuple[list[str], list[str]]:
    """Return the lines above the grid and below it."""
    if endpoint_style not in ("bare", "labelled"):
        return [], []
    base = random.choice([0, 0, 1])
    (a, b), (c, d) = ((y + base, x + base) for y, x in (start, target))
    bare = [f"{a} {b}\n{c} {d}", f"{a},{b}\n{c},{d}", f"({a}, {b})\n({c}, {d})", f"{a} {b} {c} {d}"]
    labelled = [
        f"start: ({a}, {b})\ngoal: ({c}, {d})",
        f"End = [{c},{d}], Start = [{a},{b}]",
        f"start x={b} y={a}\nexit x={d} y={c}",
        f"start_row = {a}\nstart_col = {b}\nend_row = {c}\nend_col = {d}",
        f"Départ : {a} {b}\nArrivée : {c} {d}",
        f"Find a way from ({a},{b}) to ({c},{d}).",
    ]
    lines = [random.choice(bare if endpoint_style == "bare" else labelled)]
    return random.choice([(lines, []), ([], lines)])
