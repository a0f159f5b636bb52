"""The editor's form for a level's name, description, par, goal and fog."""

from collections.abc import Callable
from functools import partial

from mazegame.controller.app import App
from mazegame.controller.dialogs import FormDialog, ListRow
from mazegame.controller.prompts import TextPrompt
from mazegame.model.editor import MazeEditor
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import LevelOptions

MAX_PAR_DIGITS = 9


def show_level_details_form(app: App, editor: MazeEditor) -> None:
    create_rows = partial(_create_level_details_rows, app, editor)
    app.push_screen(FormDialog(app, "Details", "", create_rows))


def _create_level_details_rows(app: App, editor: MazeEditor) -> list[ListRow]:
    name, description = editor.maze.name, editor.maze.description
    options = editor.maze.level_options
    set_options = partial(editor.set_level_details, name, description)

    def create_text_row(label: str, note: str, text: str, accept: Callable[[str], None]) -> ListRow:
        prompt = TextPrompt(app, label, note, lambda typed: accept(typed.strip()), text)
        return ListRow(label, partial(app.push_screen, prompt), text or "none")

    def create_toggle_row(label: str, value: str, toggled_options: LevelOptions) -> ListRow:
        toggle = partial(set_options, toggled_options)
        return ListRow(label, toggle, value, lambda _offset: toggle())

    return [
        create_text_row(
            "Name",
            "It is shown at the top.",
            name,
            lambda text: editor.set_level_details(text, description, options),
        ),
        create_text_row(
            "Idea",
            "One line, shown before the first move.",
            description,
            lambda text: editor.set_level_details(name, text, options),
        ),
        create_text_row(
            "Par",
            "The cost that earns three stars; blank for the usual.",
            str(options.par or ""),
            lambda text: set_options(options._replace(par=_parse_par(text))),
        ),
        create_toggle_row(
            "Goal",
            "escape" if options.escape else "treasure",
            options._replace(escape=not options.escape),
        ),
        create_toggle_row(
            "Fog", "on" if options.fog else "off", options._replace(fog=not options.fog)
        ),
    ]


def _parse_par(text: str) -> int | None:
    """Return None, which means the default par, if `text` is empty or 0."""
    if text and (not text.isdecimal() or len(text) > MAX_PAR_DIGITS):
        raise MazeError("A par is a whole number, like 30.")
    return int(text or 0) or None
