"""The screen on which the user assigns roles to the symbols of an ambiguous maze file."""

import os
from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller import keymap
from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, ListScreen, cycle_value
from mazegame.controller.screen import IDLE_TIMEOUT_SECONDS, create_direction_actions
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.formats.background import MIN_BACKGROUND_BYTES, run_in_background_job
from mazegame.formats.readers import AmbiguousMazeError, ParseResult, read_maze_job
from mazegame.formats.readers.image.layout import AmbiguousImageError, LayoutEditor
from mazegame.formats.readers.symbols.roles import Role, list_symbols_with_role
from mazegame.model.errors import MazeError
from mazegame.model.grid.marks import PATH, PathOverlay
from mazegame.model.jobs import Job
from mazegame.model.search.execution import solve_optimally_job
from mazegame.model.search.named_graph import GraphInputError, NamedGraph
from mazegame.view.canvas import Canvas
from mazegame.view.events import ClickEvent
from mazegame.view.symbol_roles import SymbolRolesPreview, SymbolRolesState, SymbolRolesView

type ParseResultCallback = Callable[[ParseResult], object]
ROLE_BY_KEY = {"w": Role.WALL, "f": Role.FLOOR, "s": Role.START, "t": Role.TARGET}
SLICE_SECONDS = 0.02
BYTES_PER_TILE = 4  # rebuilding one tile takes as long as reading this much of a file

OPEN = keymap.create_binding("enter", "open", "Enter", "Open the maze as it is drawn", "open")
SET_ROLE = keymap.KeyBinding(
    dict(ROLE_BY_KEY), "w f s t", "Make it wall, floor, the start or a target", "set"
)
COMMON_BINDINGS = (
    keymap.KeyBinding({}, "Click", "On a symbol in the file, choose it"),
    keymap.BACK,
    *keymap.remove_footer_hints(keymap.QUIT),
    keymap.HELP,
)
LIST_BINDINGS = (
    keymap.CHOOSE._replace(help="Choose a symbol", hint="symbol"),
    keymap.CHANGE._replace(help="Change its role", hint="role"),
    OPEN,
)
SYMBOL_ROLES_KEYMAP = (*LIST_BINDINGS, SET_ROLE, *COMMON_BINDINGS)
IMAGE_ROLES_KEYMAP = (
    *LIST_BINDINGS,
    keymap.create_binding("tab", "switch pane", "Tab", "Correct single tiles, or crop", "correct"),
    SET_ROLE,
    *COMMON_BINDINGS,
)
TILE_CORRECTION_KEYMAP = (
    keymap.KeyBinding(
        keymap.map_direction_keys("move", keymap.ARROW_KEYS), "←↑↓→", "Choose a tile", "tile"
    ),
    SET_ROLE,
    keymap.KeyBinding(
        {"[": "crop top left", "]": "crop bottom right"},
        "[ ]",
        "Crop, with this tile as the top left or the bottom right corner",
        "crop",
    ),
    OPEN,
    keymap.create_binding("u", "undo", "u", "Undo a correction", "undo"),
    keymap.create_binding("tab esc", "switch pane", "Tab", "Return to the symbols", "symbols"),
    keymap.create_binding("n", "next unclear", "n", "Go to the next unclear wall", "next"),
    *keymap.remove_footer_hints(keymap.QUIT),
    keymap.HELP,
)


def open_maze_file(
    app: App,
    path: str,
    on_complete: ParseResultCallback,
    on_graph: Callable[[NamedGraph], object] | None = None,
) -> None:
    """Read `path` as a job, ask about any ambiguity, and pass the result to `on_complete`.

    A graph is passed to `on_graph` or, without one, refused.
    """

    def read_job() -> Job[ParseResult | AmbiguousMazeError | NamedGraph]:
        try:
            return (yield from read_maze_job(path))
        except AmbiguousMazeError as error:
            return error
        except GraphInputError as error:
            if on_graph is None:
                raise
            return error.graph

    def handle_outcome(outcome: ParseResult | AmbiguousMazeError | NamedGraph) -> None:
        if isinstance(outcome, AmbiguousMazeError):
            app.push_screen(SymbolRolesScreen(app, outcome, on_complete))
        elif not isinstance(outcome, NamedGraph):
            on_complete(outcome)
        elif on_graph:
            on_graph(outcome)

    app.start_job("Reading the file", read_job(), handle_outcome)


class SymbolRolesScreen(ListScreen):
    """Asks for the role of each symbol. For an image, it also offers layouts and corrections."""

    def __init__(self, app: App, error: AmbiguousMazeError, on_answer: ParseResultCallback) -> None:
        image_error = error if isinstance(error, AmbiguousImageError) else None
        super().__init__(app, IMAGE_ROLES_KEYMAP if image_error else SYMBOL_ROLES_KEYMAP)
        self._ambiguity = error.ambiguity
        self._on_answer = on_answer
        self._title = os.path.basename(error.source_name)
        self._reason = error.reason
        self._roles = dict(self._ambiguity.legend.roles)
        self._results: list[ParseResult] = []  # one for each pair of endpoints that the roles allow
        self._result_index = 0
        self._preview = SymbolRolesPreview()
        self._view = SymbolRolesView()
        self._job: Job[None] | None = None
        self._are_results_current = False
        self._editor = LayoutEditor(image_error.layout) if image_error else None
        self._layout_job = self._list_layouts_job(image_error) if image_error else None
        self.actions |= {
            role: partial(self._set_selected_role, role) for role in ROLE_BY_KEY.values()
        }
        self.actions |= {"open": self._accept_selected_parse_result}
        if editor := self._editor:
            self.actions |= create_direction_actions("move", editor.move_cursor_wrapping)
            self.actions |= {
                "switch pane": self._switch_pane,
                "next unclear": editor.move_cursor_to_unclear_tile,
                "crop top left": partial(self._edit_layout, editor.crop_before_cursor),
                "crop bottom right": partial(self._edit_layout, editor.crop_after_cursor),
                "undo": partial(self._edit_layout, editor.undo_correction),
            }
        self._start_maze_rebuild()
        self.select_row(self._find_row_of_ambiguity())

    @property
    def _symbols(self) -> list[str]:
        """The symbols that have a row, which excludes those of an image's corrected tiles."""
        symbols = self._ambiguity.assignable_symbols
        return [symbol for symbol in symbols if not (self._editor and symbol in Role)]

    @property
    def _is_correcting(self) -> bool:
        return self.keymap is TILE_CORRECTION_KEYMAP

    def _find_row_of_ambiguity(self) -> int:
        """Return the row of the symbol that the reason names, or else that of the endpoints."""
        named_rows = (
            index for index, symbol in enumerate(self._symbols) if repr(symbol) in self._reason
        )
        return next(named_rows, len(self._symbols) if len(self._results) > 1 else 0)

    @override
    def get_rows(self) -> list[ListRow]:
        accept = self._accept_selected_parse_result
        rows = [
            ListRow(symbol, accept, self._roles[symbol], partial(self._cycle_role, symbol))
            for symbol in self._symbols
        ]
        settings = []
        if len(self._results) > 1:
            maze = self._results[self._result_index].maze
            label = f"{maze.format_cell(maze.start)} → {maze.format_cell(maze.targets[0])}"
            settings.append(ListRow("Ends", accept, label, self._cycle_endpoints))
        if (editor := self._editor) and len(editor.layouts) > 1:
            settings.append(
                ListRow(
                    "Grid",
                    accept,
                    editor.layout.size_label,
                    partial(self._cycle_layout_keeping_selection, editor),
                )
            )
        return rows + [row._replace(starts_group=row is settings[0]) for row in settings]

    def _cycle_role(self, symbol: str, step: int) -> None:
        allowed_roles = self._ambiguity.list_allowed_roles(symbol)
        self._assign_role_keeping_a_floor(
            symbol, cycle_value(allowed_roles, self._roles[symbol], step)
        )

    def _assign_role_keeping_a_floor(self, symbol: str, role: Role) -> None:
        """Give `symbol` its `role`. Making the only floor a wall exchanges the two."""
        floors = [name for name in self._symbols if self._roles[name] is Role.FLOOR]
        if role is Role.WALL and floors == [symbol]:
            walls = [name for name in self._symbols if self._roles[name] is Role.WALL]
            self._roles |= dict.fromkeys(walls, Role.FLOOR)
        self._roles[symbol] = role
        self._start_maze_rebuild()

    def _set_selected_role(self, role: Role) -> None:
        """Give `role` to the selected tile or symbol, if allowed. There is only one start."""
        if self._editor and self._is_correcting:
            self._edit_layout(partial(self._editor.set_cursor_role, role))
            return
        for symbol in self._symbols[self.selected_index : self.selected_index + 1]:
            if role in self._ambiguity.list_allowed_roles(symbol):
                if role is Role.START:
                    self._clear_start_role()
                self._assign_role_keeping_a_floor(symbol, role)

    def _clear_start_role(self) -> None:
        self._roles |= dict.fromkeys(list_symbols_with_role(self._roles, Role.START), Role.FLOOR)

    def _cycle_endpoints(self, step: int) -> None:
        self._result_index = (self._result_index + step) % len(self._results)
        self._start_job(self._solve_preview_maze_job())

    def _switch_pane(self) -> None:
        self.keymap = IMAGE_ROLES_KEYMAP if self._is_correcting else TILE_CORRECTION_KEYMAP

    def _cycle_layout_keeping_selection(self, editor: LayoutEditor, step: int) -> None:
        self._edit_layout(partial(editor.cycle_layout, step))
        self.select_row(len(self.get_rows()) - 1)

    def _edit_layout(self, edit: Callable[[], None]) -> None:
        """Call `edit`, a method of the editor, and rebuild the maze from the layout it leaves."""
        assert self._editor
        self._editor.layout = self._editor.layout.with_roles(self._roles)
        edit()
        self._ambiguity = self._editor.layout.create_ambiguity(self._ambiguity.options)
        self._roles = dict(self._ambiguity.legend.roles)
        self._start_maze_rebuild()

    def _list_layouts_job(self, error: AmbiguousImageError) -> Job[None]:
        assert self._editor
        self._editor.layouts += yield from run_in_background_job(
            MIN_BACKGROUND_BYTES, error.list_other_layouts
        )

    def _start_maze_rebuild(self) -> None:
        self._are_results_current = False
        self._start_job(self._build_results_job())

    def _start_job(self, job: Job[None]) -> None:
        self._job = job
        self._advance_job(job)

    def _build_results_job(self) -> Job[None]:
        work_size = BYTES_PER_TILE * len(self._ambiguity.grid.codes)
        roles = dict(self._roles)
        try:
            results, _ = yield from run_in_background_job(
                work_size, partial(self._ambiguity.build_candidates_for_roles, roles)
            )
        except MazeError as error:
            results = []
            self._preview = SymbolRolesPreview(error_message=format_error_with_flags(error))
        self._results = results
        self._result_index = 0
        self._are_results_current = True
        self.select_row(self.selected_index)
        if results:
            yield from self._solve_preview_maze_job()

    def _solve_preview_maze_job(self) -> Job[None]:
        maze = self._results[self._result_index].maze
        self._preview = SymbolRolesPreview(maze)  # shown during the search
        outcome = yield from solve_optimally_job(maze)
        overlay = PathOverlay(maze, PATH, outcome.path or ())
        self._preview = SymbolRolesPreview(
            maze, (overlay,), outcome.format_route_length_or_failure()
        )

    def _accept_selected_parse_result(self) -> None:
        if not self._are_results_current:
            self.app.show_message("The maze is still being drawn.")
        elif self._results:
            self.app.pop_screen()
            self._on_answer(self._results[self._result_index])

    @override
    def handle_click(self, click: ClickEvent) -> None:
        tile = self._view.find_tile_at_point(*click)
        if tile is None:
            return
        if self._editor:
            self._editor.cursor = divmod(tile, self._ambiguity.grid.width)
        if (symbol := self._ambiguity.grid.get_symbol(tile)) in self._symbols:
            self.select_row(self._symbols.index(symbol))

    @override
    def update(self) -> None:
        if job := self._job or self._layout_job:
            self._advance_job(job)

    def _advance_job(self, job: Job[None]) -> None:
        """Run `job` for one time slice, and forget it if it ends."""
        deadline = self.app.console.get_time() + SLICE_SECONDS
        while next(job, None) is not None:
            if self.app.console.get_time() >= deadline:
                return
        if job is self._job:
            self._job = None
        else:
            self._layout_job = None

    @override
    def get_frame_timeout(self) -> float:
        return 0 if self._job or self._layout_job else IDLE_TIMEOUT_SECONDS

    @override
    def draw(self, canvas: Canvas) -> None:
        editor = self._editor
        state = SymbolRolesState(
            self._title,
            self._reason,
            self._ambiguity.grid,
            {symbol: role.value for symbol, role in self._roles.items()},
            self._symbols,
            [row.display_row for row in self.get_rows()],
            self.selected_index,
            editor.cursor if editor and self._is_correcting else None,
            editor.layout.unclear_tiles if editor else (),
        )
        self._view.draw(canvas, state, self._preview)
