"""The choices between two floors, drawn as cards side by side."""

from typing import NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.game.descent import USES_PER_OFFER, FloorKind, Tool
from mazegame.model.game.descent_floors import Floor
from mazegame.model.game.descent_game import DescentGame, get_floor_kind
from mazegame.view.canvas import Canvas, ClickRegion, Rect
from mazegame.view.play.descent.floor import (
    TOOL_KEYS,
    create_descent_status_line,
    describe_tool,
    format_oil_gauge,
)
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    SELECTION,
    WARNING_STYLE,
    make_badge_style,
)
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import (
    StyledText,
    draw_border,
    draw_centered_text,
    draw_message_above_footer,
    draw_status_line,
    draw_styled_text_lines,
)

MAX_CARD_WIDTH = 34
MIN_WIDTH_FOR_PICTURES = 60
CARD_FRAME_HEIGHT = 3  # the border and the title
FLOOR_TITLES = {
    FloorKind.CLEAR: "Quiet halls",
    FloorKind.FOG: "Fog",
    FloorKind.MINOTAUR: "The Minotaur",
}
STAIRS_PICTURES = (
    ("          ┌───", "      ┌───┘   ", "  ┌───┘       ", "──┘           "),
    ("───┐          ", "   └───┐      ", "       └───┐  ", "           └──"),
)
TOOL_PICTURES = {
    Tool.COMPASS: ("   N   ", "W ─↑─ E", "   S   "),
    Tool.FLARE: ("\\ │ /", "─ ★ ─", "/ │ \\"),
    Tool.PICKAXE: ("┌─────┐", "   │   ", "   │   "),
}


class Card(NamedTuple):
    title: str
    picture: tuple[str, ...]
    paragraphs: list[StyledText]


def create_next_floor_cards(game: DescentGame, floors: list[Floor]) -> list[Card]:
    return [
        Card(
            FLOOR_TITLES[get_floor_kind(floor.maze)],
            picture,
            _describe_next_floor(game, floor),
        )
        for floor, picture in zip(floors, STAIRS_PICTURES, strict=True)
    ]


def create_tool_cards(game: DescentGame) -> list[Card]:
    return [
        Card(
            f"{tool.title()} ({TOOL_KEYS[tool]})",
            TOOL_PICTURES[tool],
            [
                StyledText(format_count(USES_PER_OFFER[tool], "use"), GOLD_STYLE),
                StyledText(f"{describe_tool(tool, game)}."),
            ],
        )
        for tool in Tool
    ]


def draw_between_floors_choices(
    canvas: Canvas, game: DescentGame, prompt: str, cards: list[Card], selected_index: int
) -> None:
    status = create_descent_status_line(game, canvas.width)
    draw_status_line(canvas, f"{status.title} done", status.items[:1], status.right_text)
    body = canvas.body
    indexes = range(len(cards))
    if canvas.width < MIN_WIDTH_FOR_PICTURES:  # one card at a time
        indexes = indexes[selected_index : selected_index + 1]
        prompt += f"  ‹ {selected_index + 1} of {len(cards)} ›"
    card_width = min(MAX_CARD_WIDTH + 4, (body.width - 2) // len(indexes))
    lines_by_card = [
        _format_picture_and_paragraphs(card, card_width - 6, has_picture=True) for card in cards
    ]
    if max(map(len, lines_by_card)) + CARD_FRAME_HEIGHT + 2 > body.height:
        lines_by_card = [
            _format_picture_and_paragraphs(card, card_width - 6, has_picture=False)
            for card in cards
        ]
    card_height = min(body.height - 1, max(map(len, lines_by_card)) + CARD_FRAME_HEIGHT)
    page = body.center_rect(card_width * len(indexes), card_height + 2)
    draw_centered_text(canvas, page, page.y, prompt, BOLD_STYLE)
    for x, index in zip(range(page.x, page.right, card_width), indexes, strict=True):
        bounds = Rect(x + 1, page.bottom - card_height, card_width - 2, card_height)
        is_selected = index == selected_index
        draw_border(canvas, bounds, ACCENT_STYLE if is_selected else DIM_STYLE)
        inner = bounds.inset(2, 1)
        title = f"▸ {cards[index].title}" if is_selected else cards[index].title
        style = make_badge_style(SELECTION) if is_selected else BOLD_STYLE
        canvas.write_text(inner.x, inner.y, title.center(inner.width), style, inner.width)
        draw_styled_text_lines(canvas, inner.trim_top(1), lines_by_card[index])
        canvas.click_regions.append(ClickRegion(bounds, "enter", index))
    held_tools = [
        f"{tool} ×{uses}" for tool in Tool if (uses := game.count_remaining_tool_uses(tool))
    ]
    if held_tools:
        draw_message_above_footer(canvas, f"You carry: {', '.join(held_tools)}.", DIM_STYLE)


def _format_picture_and_paragraphs(
    card: Card, width: int, *, has_picture: bool
) -> list[StyledText]:
    picture = ("", *card.picture, "") if has_picture else ()
    return [StyledText(line.center(width), DIM_STYLE) for line in picture] + [
        StyledText(line, style)
        for text, style in card.paragraphs
        for line in wrap_text(text, width)
    ]


def _describe_next_floor(game: DescentGame, floor: Floor) -> list[StyledText]:
    capacity = game.descent.capacity
    arrival_oil = min(capacity, game.oil + floor.grant)
    spilt_oil = game.oil + floor.grant - arrival_oil
    grant_text = f"+{floor.grant} oil" + (f", but {spilt_oil} will not fit" if spilt_oil else "")
    path_style = WARNING_STYLE if floor.path_cost > arrival_oil else PLAIN_STYLE
    paragraphs = [
        StyledText(grant_text, GOLD_STYLE),
        StyledText(f"{format_oil_gauge(arrival_oil, capacity)} {arrival_oil}", GOLD_STYLE),
        StyledText(f"The direct way burns {floor.path_cost}", path_style),
    ]
    if floor.flasks:
        amounts = " ".join(f"+{oil}" for oil in sorted(flask.oil for flask in floor.flasks))
        paragraphs.append(StyledText(f"Flasks: {amounts}"))
    if floor.puzzle_grade:
        paragraphs.append(StyledText(f"A puzzle of grade {floor.puzzle_grade}"))
        paragraphs.append(StyledText(f"Capture spills {game.descent.prices.capture}"))
    elif floor.maze.level_options.fog:
        paragraphs.append(StyledText("Only a glow shows the way"))
    else:
        text = "All in view, with mud" if floor.maze.has_mud else "All in view"
        paragraphs.append(StyledText(text))
    return paragraphs
