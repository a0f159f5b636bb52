"""The dialogs behind the menu's Open and Editor rows."""

import os
from functools import partial

from mazegame.controller.app import App
from mazegame.controller.dialogs import DialogChoices, show_choice_dialog
from mazegame.controller.editor.launch import (
    open_editor_with_recovery,
    open_editor_without_recovery,
    recover_draft,
)
from mazegame.controller.maze_specs import create_random_spec
from mazegame.controller.play import lifecycle
from mazegame.controller.play.campaign import open_campaign
from mazegame.controller.prompts import PathPrompt, TextPrompt
from mazegame.controller.symbol_roles import open_maze_file
from mazegame.controller.visualizer.graph import show_watch_or_race_dialog
from mazegame.controller.visualizer.race import start_race
from mazegame.controller.visualizer.watch import start_watch
from mazegame.formats.argument_names import find_maze_code_in_argument
from mazegame.formats.campaign_directory import find_campaign_directory
from mazegame.formats.readers import ParseResult
from mazegame.model.editor import create_blank_maze
from mazegame.model.generation.source import (
    GeneratedSource,
    LoadedSource,
    decode_share_or_level_code,
)
from mazegame.model.generation.spec import MazeSpec, create_spec, parse_size
from mazegame.model.jobs import Job
from mazegame.storage.drafts import list_abandoned_drafts

MAX_OFFERED_DRAFTS = 4


def show_open_file_or_code_prompt(app: App) -> None:
    note = "A path, a level code, or a share code like 12x8-1r4z6k614f."
    app.push_screen(
        PathPrompt(app, "Open a file or a code", note, partial(_open_file_or_code, app))
    )


def show_editor_source_dialog(app: App, spec: MazeSpec | None = None) -> None:
    """Ask what to edit. `spec` describes a new level, and defaults to the player's options."""
    spec = spec or create_random_spec(app)

    def reopen_dialog_with_size(text: str) -> None:
        show_editor_source_dialog(app, create_spec(spec, size=parse_size(text)))

    def edit_blank_maze() -> None:
        open_editor_without_recovery(app, LoadedSource(create_blank_maze(spec.width, spec.height)))

    def prompt_for_file() -> None:
        on_submit = partial(_edit_file, app)
        app.push_screen(PathPrompt(app, "Edit a file", "Type a path, or choose one.", on_submit))

    size = f"{spec.width}x{spec.height}"
    size_prompt = TextPrompt(
        app, "Size", "Width by height in cells, like 6x6.", reopen_dialog_with_size
    )
    source_choices: DialogChoices = {
        f"A blank {size}": edit_blank_maze,
        f"A generated {size}": partial(open_editor_without_recovery, app, GeneratedSource(spec)),
        "A file": prompt_for_file,
        "Another size": partial(app.push_screen, size_prompt),
    }

    def show_choices(recovery_choices: DialogChoices) -> None:
        show_choice_dialog(app, "Editor", "Start from:", recovery_choices | source_choices)

    app.start_job("Looking for unsaved work", _find_draft_recovery_choices_job(app), show_choices)


def _edit_file(app: App, file_path: str) -> None:
    def edit_maze(parse_result: ParseResult) -> None:
        open_editor_with_recovery(app, LoadedSource(parse_result.maze), file_path)

    open_maze_file(app, file_path, edit_maze)


def _find_draft_recovery_choices_job(app: App) -> Job[DialogChoices]:
    """Return a choice for each readable abandoned draft, up to MAX_OFFERED_DRAFTS."""
    choices: DialogChoices = {}
    for draft_file in list_abandoned_drafts(app.store):
        if len(choices) < MAX_OFFERED_DRAFTS and (draft := (yield from draft_file.read_job())):
            name = (
                os.path.basename(draft.source_path)
                or draft.maze.name
                or f"the unnamed {draft.maze.size_label}"
            )
            choices.setdefault(f"Recover {name}", partial(recover_draft, app, draft_file))
    return choices


def _open_file_or_code(app: App, text: str) -> None:
    def show_choices(parse_result: ParseResult) -> None:
        source = LoadedSource(parse_result.maze)
        choices: DialogChoices = {
            "Play": partial(lifecycle.start_game, app, source),
            "Watch": partial(start_watch, app, source),
            "Race": partial(start_race, app, source),
            "Edit": partial(open_editor_with_recovery, app, source, text),
        }
        show_choice_dialog(app, os.path.basename(text), str(parse_result), choices)

    if (code := find_maze_code_in_argument(text)) is not None:
        lifecycle.start_game(app, decode_share_or_level_code(code))
    elif directory := find_campaign_directory(text):
        open_campaign(app, directory)
    else:
        open_maze_file(app, text, show_choices, partial(show_watch_or_race_dialog, app, text))
