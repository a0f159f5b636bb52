"""Map color ids to xterm's 256 colors, for the screen and for images."""

from mazegame.rendering import color_ids

type ColorTable = dict[int, int]  # xterm index by color id
type Rgb = tuple[int, int, int]

CUBE_START = 16
GRAYS_START = 232
CUBE_LEVELS = 0, 95, 135, 175, 215, 255
GAMMA = 2.2


def map_ramp_ids_to_xterm_colors(ramp_ids: tuple[int, ...], *xterm_indexes: int) -> ColorTable:
    return dict(zip(ramp_ids, xterm_indexes, strict=True))


# Blue is contrasted with orange, which common color vision deficiencies can distinguish.
SCREEN_COLORS: ColorTable = {
    color_ids.VOID: 233,
    color_ids.FOG: 233,
    color_ids.FLOOR: 233,
    **map_ramp_ids_to_xterm_colors(color_ids.FIELD, 234, 235, 236),
    color_ids.WALKED: 235,
    color_ids.FADED_MUD: 235,
    **map_ramp_ids_to_xterm_colors(color_ids.COSTS, 236, 239, 58, 94, 130, 166, 124, 88),
    color_ids.ABANDONED: 237,
    **map_ramp_ids_to_xterm_colors(color_ids.VISITED_RAMP, 17, 18, 25, 26, 32, 39),
    **map_ramp_ids_to_xterm_colors(color_ids.BACKWARD_VISITED_RAMP, 53, 54, 55, 56, 98, 141),
    color_ids.FRONTIER: 157,
    **map_ramp_ids_to_xterm_colors(color_ids.HEAT, 17, 19, 55, 91, 126, 162, 168, 211),
    **map_ramp_ids_to_xterm_colors(color_ids.GLOW, 94, 136, 178, 220, 229),
    color_ids.FADED_WALL: 241,
    color_ids.WALL: 110,
    color_ids.FAR_WALL: 239,
    color_ids.OUTLINE: 231,
    color_ids.LOOP_ERASED_PATH: 80,
    color_ids.JUMPS: 117,
    color_ids.BEST_PATH: 84,
    color_ids.WRONG_PATH: 205,
    color_ids.CURRENT_PATH: 214,
    color_ids.PATH: 214,
    color_ids.PLAYER: 51,
    color_ids.TREASURE: 220,
    color_ids.EXIT: 114,
    color_ids.PORTAL: 183,
    color_ids.HEAD: 231,
    color_ids.BUMP: 203,
    color_ids.MINOTAUR: 196,
    **map_ramp_ids_to_xterm_colors(color_ids.KEY_DOOR_PAIRS, 213, 120, 111),
}

# For print: black walls on white, and pale backgrounds that save ink.
PAPER_COLORS: ColorTable = SCREEN_COLORS | {
    color_ids.VOID: 231,
    color_ids.FOG: 231,
    color_ids.FLOOR: 231,
    **map_ramp_ids_to_xterm_colors(color_ids.COSTS, 230, 224, 223, 187, 180, 179, 173, 137),
    color_ids.FRONTIER: 194,
    color_ids.ABANDONED: 253,
    **map_ramp_ids_to_xterm_colors(color_ids.VISITED_RAMP, 189, 153, 111, 75, 69, 33),
    **map_ramp_ids_to_xterm_colors(color_ids.BACKWARD_VISITED_RAMP, 225, 219, 183, 177, 141, 135),
    color_ids.WALL: 16,
    color_ids.PLAYER: 25,
    color_ids.HEAD: 208,
    color_ids.TREASURE: 166,
    color_ids.EXIT: 35,
    color_ids.PORTAL: 175,
    color_ids.MINOTAUR: 160,
    **map_ramp_ids_to_xterm_colors(color_ids.KEY_DOOR_PAIRS, 163, 64, 62),
}


def xterm_to_rgb(xterm_index: int) -> Rgb:
    if xterm_index >= GRAYS_START:
        gray = 8 + 10 * (xterm_index - GRAYS_START)
        return gray, gray, gray
    red, green_and_blue = divmod(xterm_index - CUBE_START, 36)
    green, blue = divmod(green_and_blue, 6)
    return CUBE_LEVELS[red], CUBE_LEVELS[green], CUBE_LEVELS[blue]


def xterm_to_hex(xterm_index: int) -> str:
    return "#" + bytes(xterm_to_rgb(xterm_index)).hex()


def encode_image_palette(colors: ColorTable) -> bytes:
    """Return the RGB bytes of each color id in order, as the palette of an indexed image."""
    xterm_indexes = (colors.get(color_id, CUBE_START) for color_id in range(max(colors) + 1))
    return b"".join(bytes(xterm_to_rgb(xterm_index)) for xterm_index in xterm_indexes)


def compute_luminance(xterm_index: int) -> float:
    """Return the relative luminance, from 0 for black to 1 for white."""
    red, green, blue = ((level / 255) ** GAMMA for level in xterm_to_rgb(xterm_index))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
