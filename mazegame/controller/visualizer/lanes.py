"""The actions of a race, on a maze or on a graph: change its lanes, and find where they differ."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mazegame.controller.keymap import KeyBinding, create_binding
from mazegame.controller.visualizer.search_controller import SOLVER
from mazegame.controller.visualizer.solver_screen import SolverScreen
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.model.playback.race import Race
from mazegame.model.search.solver import FrontierType
from mazegame.user_solver.visit_order import (
    NodeVisit,
    find_first_divergence_job,
    iter_visited_cells,
)

MIN_RACE_SOLVERS = 2
MAX_RACE_SOLVERS = 4
TICKS_PER_CLOCK_CHECK = 4  # a tick can be many steps in each lane

LANE_BINDINGS = (
    KeyBinding(
        {key: f"lane {key}" for key in "1234"}, "1-4", "Change or add that solver", "solvers"
    ),
    SOLVER._replace(help="Change the solver last changed; Shift+Tab, the other way", hint=""),
    create_binding("backspace x", "drop", "x", "Remove the last solver"),
)
DIFFERENCE = create_binding(
    "d", "difference", "d", "Go to the first visit at which they differ", "differ"
)


class LaneController:
    def __init__(self, screen: SolverScreen[Any, Any]) -> None:
        """Add the lane actions to those of `screen`, whose timeline must be a Race."""
        self._screen = screen
        screen.playback.steps_per_clock_check = TICKS_PER_CLOCK_CHECK
        for index in range(MAX_RACE_SOLVERS):
            screen.actions[f"lane {index + 1}"] = partial(self._cycle_or_add_lane, index)
        screen.actions |= {"drop": self._remove_last_lane, "difference": self._start_comparison}

    def _cycle_or_add_lane(self, index: int) -> None:
        """Cycle the solver of lane `index`, or add a lane if `index` is past the last."""
        screen = self._screen

        def select_last_lane() -> None:
            screen.selected_index = len(screen.configs) - 1

        if index < len(screen.configs):
            screen.selected_index = index
            screen.cycle_selected_solver(1)
        else:
            added = screen.get_config_with_next_solver(screen.configs[-1])
            screen.show_hint_if_duplicate(added)
            screen.start_searches([*screen.configs, added], on_complete=select_last_lane)

    def _remove_last_lane(self) -> None:
        if len(self._screen.configs) > MIN_RACE_SOLVERS:
            self._screen.start_searches(self._screen.configs[:-1])

    def _start_comparison(self) -> None:
        """Find the first visit at which the lanes differ, then go to it."""
        screen = self._screen
        space = screen.space
        states = [lane.state for lane in screen.playback.timeline.lanes]
        orders = [iter_visited_cells(state.solver, space, state.graph.options) for state in states]
        # As in `check`, a user's backtracker may visit a cell again each time it returns there.
        has_user_solver = any(config.solver in screen.user_solvers for config in screen.configs)
        skip_repeats = has_user_solver and any(
            state.solver.frontier_type is FrontierType.PATH_STACK for state in states
        )
        # A user's solver may reach the target without a visit, so only built-in ones compare it.
        job = find_first_divergence_job(
            orders, space, skip_repeats=skip_repeats, include_targets=not has_user_solver
        )
        screen.app.start_job("Comparing their visits", job, self._restart_at_divergence)

    def _restart_at_divergence(self, visits: Sequence[NodeVisit | None] | None) -> None:
        """Replay the race up to `visits`, one for each lane. None means that no lanes differ."""
        screen = self._screen
        space = screen.space
        is_maze = isinstance(space, Maze)
        if visits is None:
            noun = "cells" if is_maze else "nodes"
            screen.app.show_message(f"They visit {noun} in the same order.")
            return
        format_node = space.format_cell if is_maze else space.format_node
        number = max(visit.number for visit in visits if visit)
        node_labels = ", ".join(
            f"{config.solver.name} {format_node(visit.cell)}"
            for config, visit in zip(screen.configs, visits, strict=True)
            if visit
        )

        def show_divergent_nodes(_: None) -> None:
            screen.playback.update()
            screen.app.show_message(f"Visit {number}: {node_labels}")

        def seek_to_visit() -> None:
            screen.playback.is_paused = True
            job = _advance_race_to_visit_job(screen.playback.timeline, number)
            screen.app.start_job("Going there", job, show_divergent_nodes)

        screen.start_searches(on_complete=seek_to_visit)


def _advance_race_to_visit_job(race: Race, visit_number: int) -> Job[None]:
    while not race.is_finished:
        lanes = [lane for lane in race.lanes if not lane.playback.is_finished]
        remaining = visit_number - min(lane.state.visited_count for lane in lanes)
        if remaining <= 0:
            break
        race.step_forward(min(remaining, TICKS_PER_CLOCK_CHECK))
        yield 1 - remaining / visit_number
