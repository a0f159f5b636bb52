"""What the descent adds to the play screen: the lamp, flasks, tools and their messages."""

from math import ceil

from mazegame.model.formatting import format_count
from mazegame.model.game.descent import FloorKind, Tool
from mazegame.model.game.descent_game import COMPASS_STEPS, DescentGame, ToolRefusal, get_floor_kind
from mazegame.model.grid.maze import SIDE_NAMES
from mazegame.model.grid.pieces import DrawOrder, MarkerShape
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.view.play.messages import KEY_LABEL_BY_ACTION
from mazegame.view.play.screen import (
    StatusLine,
    create_glow_level_items,
    create_held_key_status_items,
)
from mazegame.view.styles import ACCENT_STYLE, BOLD_STYLE, GOLD_STYLE, WARNING_STYLE
from mazegame.view.widgets import StyledText

GAUGE_WIDTH = 12
MIN_WIDTH_FOR_GAUGE_AND_GLOW = 56
LOW_OIL_THRESHOLD = 15
TOOL_KEYS = {Tool.COMPASS: "c", Tool.FLARE: "f", Tool.PICKAXE: "x"}
TOOL_DESCRIPTIONS = {
    Tool.COMPASS: "Points the cheapest way to T for {steps} steps, unless the Minotaur is there",
    Tool.FLARE: "Shows what lies in the fog around you, through the walls",
    Tool.PICKAXE: "Breaks through one inner wall, for {price} oil, unless the Minotaur is there",
}
REFUSAL_MESSAGES = {
    ToolRefusal.NO_USES_LEFT: "You have no {tool}.",
    ToolRefusal.NO_FOG: "There is no fog here, so you keep the flare.",
    ToolRefusal.MINOTAUR_PRESENT: "The {tool} does not work near the Minotaur, so you keep it.",
    ToolRefusal.ALREADY_ACTIVE: "The compass is already pointing the way.",
    ToolRefusal.NO_INNER_WALL: "There is no inner wall there to break.",
    ToolRefusal.TOO_LITTLE_OIL: "Breaking a wall would put the lamp out.",
}
INTRODUCTIONS = {
    FloorKind.CLEAR: "Reach T. Each step burns 1 oil. Is a flask worth its detour?",
    FloorKind.FOG: "Fog. The glow grows warmer on the way to T, and colder off it.",
    FloorKind.MINOTAUR: "M takes two steps to your one, sideways first. Capture: -{capture} oil.",
}
MUD_INTRODUCTION = "Mud burns 5 oil a step. The long way may be cheaper."


def describe_tool(tool: Tool, game: DescentGame) -> str:
    return TOOL_DESCRIPTIONS[tool].format(steps=COMPASS_STEPS, price=game.descent.prices.pickaxe)


def format_oil_gauge(oil: int, capacity: int, width: int = GAUGE_WIDTH) -> str:
    return ("█" * ceil(width * min(oil, capacity) / capacity)).ljust(width, "░")


def create_descent_status_line(game: DescentGame, window_width: int) -> StatusLine:
    descent = game.descent
    style = WARNING_STYLE if game.oil <= LOW_OIL_THRESHOLD else GOLD_STYLE
    glow_items = create_glow_level_items(game)
    items = [StyledText(f"Oil {game.oil}/{descent.capacity}", style)]
    if not glow_items or window_width >= MIN_WIDTH_FOR_GAUGE_AND_GLOW:
        items.append(StyledText(format_oil_gauge(game.oil, descent.capacity), style))
    items += glow_items
    items += create_held_key_status_items(game)
    if game.has_treasure and game.maze.level_options.escape:
        items.append(StyledText("Escape by E", BOLD_STYLE))
    if descent.is_practice:
        items.append(StyledText("practice", ACCENT_STYLE))
    right_text = f"Record {descent.record}" if descent.record else ""
    if descent.record and descent.is_new_record:
        right_text = "Deeper than ever"
    return StatusLine(f"Floor {descent.depth}", items, right_text)


def create_flask_markers(game: DescentGame) -> list[Marker]:
    """Return a marker for each remaining flask. They show through fog."""
    return [
        Marker(
            cell,
            f"+{oil}",
            color_ids.EXIT,
            MarkerShape.KEY,
            DrawOrder.ITEM,
            labels_by_width=("+", str(oil).rjust(2, "+"), f"+{oil}".ljust(3)),
            is_visible_in_fog=True,
        )
        for cell, oil in game.remaining_flasks.items()
    ]


def get_compass_or_intro_message(game: DescentGame) -> StyledText | None:
    """Return the compass's direction or the floor's introduction, if either applies."""
    if side := game.find_compass_side():
        steps = format_count(game.compass_steps_left, "more step")
        text = f"The compass points {KEY_LABEL_BY_ACTION[side]} {SIDE_NAMES[side]}, for {steps}."
        return StyledText(text, ACCENT_STYLE)
    if game.move_log or game.maze.description:  # a floor of the first edition has a description
        return None
    text = MUD_INTRODUCTION if game.maze.has_mud else INTRODUCTIONS[get_floor_kind(game.maze)]
    return StyledText(text.format(capture=game.descent.prices.capture))


def describe_flask_pickup(game: DescentGame, cell: int) -> str:
    poured_oil = game.poured_oil_by_cell[cell]
    spilt_oil = dict(game.descent.flasks)[cell] - poured_oil
    return f"+{poured_oil} oil." + (f" The lamp is full: {spilt_oil} spilt." if spilt_oil else "")
