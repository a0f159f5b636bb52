"""The menu's Options page: the maze settings, the arrow mode and the theme."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, cycle_value
from mazegame.controller.keymap import BACK, CHANGE, CHOOSE, ENTER, HELP, QUIT, remove_footer_hints
from mazegame.controller.menu.page import MenuEntry, MenuPage
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.generation.shapes import SHAPE_NAMES
from mazegame.model.generation.spec import can_fill_shape, can_have_loops
from mazegame.model.grid.maze import MAX_KEYS, MUD
from mazegame.view.themes import THEMES

OPTIONS_KEYMAP = (
    CHANGE,
    BACK._replace(help="The menu; the choices are remembered"),
    ENTER._replace(help="Play a maze of this kind"),
    CHOOSE,
    *remove_footer_hints(QUIT),
    HELP,
)
PERCENT_LABELS = {percent: f"{percent}%" for percent in (0, 5, 10, 20, 30, 50, 75, 100)}
KEY_COUNT_LABELS = {count: str(count or "none") for count in range(MAX_KEYS + 1)}
BOOLEAN_LABELS = {False: "off", True: "on"}


class MenuOption(NamedTuple):
    label: str
    setting_name: str  # a field of Settings
    choices: Mapping[Any, str]  # labels by value
    description: str = ""
    starts_group: bool = False


MAZE_OPTIONS = (
    MenuOption(
        "Difficulty",
        "difficulty",
        {level.value: level.value for level in Difficulty},
        "How many real decisions the shortest route has.",
    ),
    MenuOption(
        "Shape",
        "shape",
        {"": "rectangle"} | {name: name for name in SHAPE_NAMES},
        "The outline of the maze.",
    ),
    MenuOption("Generator", "generator", {name: name for name in GENERATORS}),
    MenuOption("Loops", "loops", PERCENT_LABELS, "The share of dead ends that are opened."),
    MenuOption("Mud", "mud", PERCENT_LABELS, f"Mud costs {MUD} to enter, not 1."),
    MenuOption("Keys", "keys", KEY_COUNT_LABELS, "Doors bar the way. Their keys lie off it.", True),
    MenuOption(
        "Minotaur",
        "minotaur",
        BOOLEAN_LABELS,
        "He takes two steps to your one. Lure him behind walls.",
    ),
    MenuOption("Fog", "fog", BOOLEAN_LABELS, "See only what is in your line of sight."),
    MenuOption(
        "Goal", "escape", {False: "treasure", True: "escape"}, "Find T; or take it and escape by E."
    ),
)
ARROWS_OPTION = MenuOption(
    "Arrows",
    "arrows_run",
    {False: "step", True: "run"},
    "Step one cell, or run to a junction.",
    True,
)


class OptionsScreen(MenuPage):
    def __init__(self, app: App) -> None:
        super().__init__(app, OPTIONS_KEYMAP)

    @override
    def get_entries(self) -> list[MenuEntry]:
        description = "Choose a size, or type one: 30x12."
        size_row = ListRow(
            "Size",
            self.start_game,
            self.format_size_label(),
            self.cycle_maze_size_setting,
            description,
        )
        arrows_row = self._create_option_row(ARROWS_OPTION)._replace(
            action=partial(self._cycle_option, ARROWS_OPTION, 1)
        )
        theme_row = ListRow(
            "Theme", self._cycle_theme, self.app.theme_name, self._cycle_theme, "Colours and walls."
        )
        create_entry = partial(
            MenuEntry,
            create_preview=self.create_sample_preview,
            prefetch_spec=self.create_sample_spec(),
            uses_maze_settings=True,
        )
        return [
            create_entry(size_row, enter_hint="play", accepts_size=True),
            *(
                create_entry(self._create_option_row(option), enter_hint="play")
                for option in MAZE_OPTIONS
            ),
            *(create_entry(row, enter_hint="change") for row in (arrows_row, theme_row)),
        ]

    @override
    def before_game_start(self) -> None:
        self.app.pop_screen()

    def _create_option_row(self, option: MenuOption) -> ListRow:
        label, setting_name, choices, description, starts_group = option
        value = getattr(self.app.settings, setting_name)
        generator = self.app.settings.generator
        if setting_name == "loops" and not can_have_loops(generator):
            return ListRow(
                label, self.start_game, "open field", description="There are no walls to open."
            )
        if setting_name == "shape" and not can_fill_shape(generator):
            description = f"{generator} {GENERATORS[generator].shape_limitation}."
            return ListRow(label, self.start_game, "rectangle", description=description)
        value_label = choices.get(value, str(value))
        on_change = partial(self._cycle_option, option)
        description = description or GENERATORS[generator].summary
        return ListRow(label, self.start_game, value_label, on_change, description, starts_group)

    def _cycle_option(self, option: MenuOption, offset: int) -> None:
        value = getattr(self.app.settings, option.setting_name)
        self.update_settings(
            **{option.setting_name: cycle_value(list(option.choices), value, offset)}
        )

    def _cycle_theme(self, offset: int = 1) -> None:
        self.app.set_theme(cycle_value(list(THEMES), self.app.theme_name, offset))
        self.update_settings(theme=self.app.theme_name)
