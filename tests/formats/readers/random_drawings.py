"""A generator of random thin-wall drawings in many styles."""

from random import Random

from tests.formats.readers.random_tiles import (
    TITLES,
    ExpectedCells,
    ExpectedTiles,
    block_random_passage,
    carve_walls,
)

# A post, a wall across and a wall down.
STROKES = [*["+-|"] * 5, "o-|", "+=|", "+_|", "+-I", " -|", "*-|", ":-|", "#=#", "+-!", "·─│"]
FOOTERS = ["Solved in 0.5 s", "Steps: 12", "\nDone.", "-" * 30, "by me"]


def generate_drawing(seed: int) -> tuple[ExpectedCells, str]:
    random = Random(seed)
    width, height = random.randint(3, 9), random.randint(3, 8)
    walls = carve_walls(random, width, height)
    if random.random() < 0.3:
        block_random_passage(random, walls)
    cells = [(2 * y + 1, 2 * x + 1) for y in range(height) for x in range(width)]
    endpoint_style = random.choice(
        ["markers", "markers", "gaps", "side gaps", "outside", "corners", "stated"]
    )
    ends = (
        random.sample(cells, 2)
        if endpoint_style in ("markers", "stated")
        else [cells[0], cells[-1]]
    )
    if endpoint_style in ("gaps", "outside"):
        ends = [(y, 2 * random.randrange(width) + 1) for y in (0, 2 * height)]
    elif endpoint_style == "side gaps":
        ends = [(2 * random.randrange(height) + 1, x) for x in (0, 2 * width)]
    for y, x in ends:
        walls[y][x] = False
    letters = random.choice(["SE", "SG", "AB", "PT", "@$", "SF"])
    cell_width = random.randint(1, 3)
    markers = dict.fromkeys(cells, ".") if random.random() < 0.25 else {}
    markers |= dict(zip(ends, letters, strict=True)) if endpoint_style == "markers" else {}
    lines = _draw_lines(walls, random.choice(STROKES), cell_width, markers)
    if endpoint_style == "outside":
        top, bottom = (
            " " * (x // 2 * (cell_width + 1) + 1) + letter
            for (_, x), letter in zip(ends, letters, strict=True)
        )
        lines = [top, *lines, bottom]
    if random.random() < 0.5:
        lines = [line.rstrip() for line in lines]
    if endpoint_style == "stated":
        (a, b), (c, d) = ((y // 2, x // 2) for y, x in ends)
        lines.append(f"start: ({a}, {b})\ngoal: ({c}, {d})")
    for chance, line in ((0.2, f"{height} {width}"), (0.4, random.choice(TITLES))):
        if random.random() < chance:
            lines.insert(0, line)
    if random.random() < 0.2:
        lines.append(random.choice(FOOTERS))
    return ExpectedCells(ExpectedTiles(walls, *ends)), "\n".join(lines) + "\n"


def _draw_lines(walls, strokes, cell_width, markers):
    def draw_tile(y, x):
        if y % 2 == x % 2 == 0:
            return strokes[0]
        symbol = strokes[1 + y % 2] if walls[y][x] else " "
        return (
            markers[y, x].center(cell_width)
            if (y, x) in markers
            else symbol * (cell_width if x % 2 else 1)
        )

    return ["".join(draw_tile(y, x) for x in range(len(row))) for y, row in enumerate(walls)]
