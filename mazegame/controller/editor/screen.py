"""Handle input in the level editor."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.base_screen import create_key_hint
from mazegame.controller.dialogs import cycle_value
from mazegame.controller.editor.analysis import (
    LiveLevelCode,
    LivePathSearch,
    MinotaurStartCellShading,
)
from mazegame.controller.editor.details import show_level_details_form
from mazegame.controller.editor.saving import LevelDocument
from mazegame.controller.keymap import (
    ARROW_KEYS,
    BACK,
    HELP,
    QUIT,
    SHIFTED_ARROW_KEYS,
    SHIFTED_NUMPAD_KEYS,
    ZOOM,
    KeyBinding,
    add_binding_action,
    create_binding,
    map_direction_keys,
    remove_footer_hints,
)
from mazegame.controller.play import lifecycle
from mazegame.controller.screen import ActionCallback, Screen, create_direction_actions
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.grid.maze import FLOOR, MAX_COST, Cell
from mazegame.model.grid.pieces import PIECE_TYPES, PieceType
from mazegame.view.canvas import Canvas
from mazegame.view.editor.screen import (
    PendingPlacement,
    ToolbarItem,
    draw_editor,
    draw_level_code_line,
    draw_second_placement_prompt,
    draw_toolbar,
)
from mazegame.view.events import ClickEvent
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom
from mazegame.view.styles import PLAIN_STYLE, WARNING_STYLE
from mazegame.view.widgets import StyledText, draw_status_line

COST_ACTIONS = {str(cost): f"cost {cost}" for cost in range(FLOOR, MAX_COST + 1)}
COST_STEP_ACTIONS = {"+": "raise cost", "=": "raise cost", "-": "lower cost"}
COST_BINDING = KeyBinding(
    COST_ACTIONS | COST_STEP_ACTIONS, "1-9", "Set the cost of entering the cell; + - too", "cost"
)
DIG_KEYS: list[tuple[str, ...] | str] = [SHIFTED_ARROW_KEYS, "WASD"]
if sys.platform == "win32":  # where Shift+arrow may arrive as a digit
    COST_BINDING = KeyBinding(
        COST_STEP_ACTIONS, "+ -", "Raise or lower the cost of entering the cell", "cost"
    )
    DIG_KEYS.append(SHIFTED_NUMPAD_KEYS)
TOOL_BINDINGS = (
    create_binding("x space", "solid", "x", "Make the cell solid, or floor", "solid"),
    create_binding("m", "mud", "m", "Lay or clear mud", "mud"),
    COST_BINDING,
    KeyBinding(
        {"p": "start", "t": "treasure", "e": "exit"},
        "p t e",
        "Place the start, the treasure or the exit",
        "place",
    ),
    *(
        create_binding(tool.key, tool.name, tool.key, tool.help, tool.name)
        for tool in (piece_type.tool for piece_type in PIECE_TYPES)
    ),
)
EDITOR_KEYMAP = (
    KeyBinding(map_direction_keys("cursor", ARROW_KEYS), "←↑↓→", "Move the cursor"),
    KeyBinding(
        map_direction_keys("wall", "wasd"), "wasd", "Build or remove the wall on that side", "wall"
    ),
    KeyBinding(
        map_direction_keys("dig", *DIG_KEYS), "WASD", "Dig a passage; Shift+←↑↓→ too", "dig"
    ),
    *remove_footer_hints(*TOOL_BINDINGS),
    KeyBinding({}, "Click", "On a wall, flip it; on a cell, repeat the last tool"),
    create_binding("tab enter", "test", "Tab", "Play-test, and come back; Enter too", "test"),
    add_binding_action(
        create_binding("f", "save", "f", "Save; F saves under another name", "save"), "F", "save as"
    ),
    add_binding_action(create_binding("u", "undo", "u y", "Undo, or redo", "undo"), "y", "redo"),
    create_binding("i", "details", "i", "Name, idea, goal, fog and par", "details"),
    *remove_footer_hints(
        create_binding("c", "code", "c", "Show the level code, and print it on leaving", "code"),
        create_binding("v", "shade", "v", "Shade the cells where M would make a puzzle", "shade"),
    ),
    BACK,
    *remove_footer_hints(ZOOM, QUIT._replace(help="Quit, asking about unsaved work")),
    HELP,
)


class EditorScreen(Screen):
    def __init__(self, app: App, document: LevelDocument) -> None:
        super().__init__(app, EDITOR_KEYMAP)
        editor = document.editor
        self._document = document
        self._editor = editor
        self._maze = editor.maze
        self._view = MazeView(Zoom.CLOSE, show_corners=True)
        self._cursor = self._maze.start
        self._path_search = LivePathSearch(editor, app.console.get_time)
        self._shading = MinotaurStartCellShading(editor, app.console.get_time)
        self._level_code = LiveLevelCode(editor)
        self._prints_code_on_exit = False
        self._pending: PendingPlacement | None = None
        self._tools: dict[str, Callable[[Cell], None]] = {
            "solid": editor.toggle_solid,
            "mud": editor.toggle_mud,
            **{tool: partial(editor.set_cost, cost=int(key)) for key, tool in COST_ACTIONS.items()},
            "start": editor.place_start,
            "treasure": editor.place_treasure,
            "exit": editor.toggle_exit,
            **{
                piece_type.tool.name: partial(self._apply_piece_tool, piece_type)
                for piece_type in PIECE_TYPES
            },
        }
        self._active_tool = "solid" if self._maze.is_tiled else None  # a click repeats it
        self.actions |= {name: partial(self._apply_tool, name) for name in self._tools}
        self.actions |= create_direction_actions("cursor", self._move_cursor)
        self.actions |= create_direction_actions("dig", self._carve_passage)
        self.actions |= create_direction_actions(
            "wall", lambda side: editor.toggle_wall(self._cursor, side)
        )
        self.actions |= {
            "raise cost": partial(self._cycle_cursor_cell_cost, 1),
            "lower cost": partial(self._cycle_cursor_cell_cost, -1),
            "undo": self._cancel_placement_or_undo,
            "redo": self._redo,
            "test": lambda: lifecycle.start_play_test(app, self._maze.copy()),
            "save": document.save,
            "save as": document.save_as,
            "details": partial(show_level_details_form, app, editor),
            "code": self._show_code_and_print_it_on_exit,
            "shade": self._toggle_minotaur_shading,
            "zoom": lambda: self.cycle_zoom(self._view),
            "back": self._cancel_placement_or_leave,
        }

    @override
    def handle_click(self, click: ClickEvent) -> None:
        if hit := self._view.find_cell_at_point(self._maze, *click):
            self._cursor, side = hit
            if side:
                self._editor.toggle_wall(self._cursor, side)
            elif self._active_tool:
                self._apply_tool(self._active_tool)

    @override
    def update(self) -> None:
        self._path_search.run_slice()

    @override
    def draw(self, canvas: Canvas) -> None:
        maze = self._maze
        path_search = self._path_search
        title = os.path.basename(self._document.path) or "New level"
        if self._document.is_unsaved:
            title += " *"
        verdict = StyledText(
            path_search.status_text, WARNING_STYLE if path_search.has_warning else PLAIN_STYLE
        )
        draw_status_line(
            canvas, title, [verdict], f"{maze.format_cell(self._cursor)} of {maze.size_label}"
        )
        marks = self._shading.marks if self._shading.is_enabled else None
        scene = path_search.scene._replace(marks=marks)
        draw_editor(canvas, scene, self._view, self._cursor, self._pending)
        draw_level_code_line(canvas, self._level_code.get_code(), self._describe_minotaur_shading())
        if self._pending:
            draw_second_placement_prompt(canvas, maze, self._pending)
        else:
            draw_toolbar(canvas, [self._create_toolbar_item(binding) for binding in TOOL_BINDINGS])

    @override
    def after_frame(self) -> None:
        self._document.autosave_if_due()
        self._shading.run_slice()

    @override
    def get_frame_timeout(self) -> float:
        is_busy = self._path_search.is_searching or self._shading.needs_frame
        return 0 if is_busy else self._document.get_autosave_timeout()

    @override
    def on_suspend(self) -> None:
        self._document.autosave()

    @override
    def has_unsaved_work(self) -> bool:
        return self._document.is_unsaved

    @override
    def prompt_to_save(self, on_complete: ActionCallback) -> None:
        self._document.prompt_to_save(on_complete)

    @override
    def on_close(self) -> None:
        if self._prints_code_on_exit:
            self.app.exit_message = self._level_code.get_code()
        self._document.close()

    def _create_toolbar_item(self, binding: KeyBinding) -> ToolbarItem:
        tools = COST_ACTIONS if binding is COST_BINDING else binding.actions
        return ToolbarItem(create_key_hint(binding), is_active=self._active_tool in tools.values())

    def _describe_minotaur_shading(self) -> str:
        shading = self._shading
        if not (shading.is_enabled and shading.turns_by_cell):
            return ""
        if shading.is_current and (turns := shading.turns_by_cell.get(self._cursor)):
            return f"M here: {format_count(turns, 'turn')}"
        return "Shaded: puzzle for M"

    def _toggle_minotaur_shading(self) -> None:
        shading = self._shading
        if shading.is_too_large and shading.is_current:
            raise MazeError("This level is too large to try the Minotaur in every cell.")
        shading.is_enabled = not shading.is_enabled
        state = "shaded" if shading.is_enabled else "not shaded"
        self.app.show_message(f"Cells where the Minotaur would make a puzzle are {state}.")

    def _show_code_and_print_it_on_exit(self) -> None:
        code = encode_level_code(self._maze)
        self._prints_code_on_exit = True
        if len(code) <= self.app.console.get_size()[0] - 2:
            self.app.show_message(f"It is printed when you quit, to copy: {code}")
        else:
            self.app.show_message("The code is too long for a line. It is printed when you quit.")

    def _cancel_placement_or_leave(self) -> None:
        if self._pending:
            self._pending = None
        elif self.has_unsaved_work():
            self.prompt_to_save(self.app.pop_screen)
        else:
            self.app.pop_screen()

    def _cancel_placement_or_undo(self) -> None:
        if self._pending:
            self._pending = None
        elif not self._editor.undo():
            self.app.show_message("There is nothing to undo.")

    def _redo(self) -> None:
        self._pending = None
        if not self._editor.redo():
            self.app.show_message("There is nothing to redo.")

    def _apply_tool(self, tool: str) -> None:
        if tool != self._active_tool:
            self._active_tool = tool
            self._pending = None
        self._tools[tool](self._cursor)

    def _cycle_cursor_cell_cost(self, delta: int) -> None:
        cost = cycle_value(list(COST_ACTIONS), str(self._maze.costs[self._cursor]), delta)
        self._apply_tool(COST_ACTIONS[cost])

    def _move_cursor(self, side: int) -> None:
        cell = self._maze.get_adjacent_cell(self._cursor, side)
        self._cursor = self._cursor if cell is None else cell

    def _carve_passage(self, side: int) -> None:
        self._cursor = self._editor.carve_passage(self._cursor, side)

    def _apply_piece_tool(self, piece_type: PieceType, cell: Cell) -> None:
        """Complete the pending piece, remove the piece in `cell`, or begin a new one there."""
        if self._pending:
            self._editor.add_piece(piece_type, self._pending.cell, cell)
            self._pending = None
        elif self._editor.find_piece(piece_type, cell):
            self._editor.remove_piece(piece_type, cell)
        elif len(piece_type.parts) == 1:
            self._editor.add_piece(piece_type, cell)
        else:
            self._editor.validate_new_piece_first_cell(piece_type, cell)
            self._pending = PendingPlacement(piece_type, cell)
