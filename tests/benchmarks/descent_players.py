"""Simulated players of the descent. Each plans only with what the screen shows."""

from random import Random

from mazegame.model.game.descent import FloorKind, Tool
from mazegame.model.game.descent_game import get_floor_kind
from mazegame.model.game.flasks import compute_costs_stopping_at_target, iter_flask_tours
from mazegame.model.game.fog import Fog
from mazegame.model.game.fog_explorer import ExplorationCache, FogExplorer
from mazegame.model.grid.maze import SIDES
from mazegame.model.jobs import run_job
from mazegame.model.rules import apply_action, iter_transitions_along_path
from mazegame.model.search.execution import find_optimal_path_job

WRONG_TURN_PROBABILITY = 0.12  # at each fork of a clear floor
MAX_WRONG_TURN_STEPS = 3
DETOUR_ESTIMATE_DEVIATION = 3  # in oil
CAPTURE_PROBABILITY_PER_GRADE = 0.2  # of first trying the direct path in a puzzle
MIN_PICKAXE_SAVING = 6


def find_path(maze, origin, destination):
    maze = maze.shallow_copy()
    maze.start, maze.targets, maze.minotaur = origin, (destination,), None
    return run_job(find_optimal_path_job(maze))


def move_to_cell(game, cell):
    transition = next(iter_transitions_along_path(game.maze, game.state, [game.player_cell, cell]))
    return game.try_move(transition.action)


def copy_visible_maze(game):
    """Return the maze with every unseen cell walled off."""
    maze = game.maze.copy()
    for cell in range(len(maze)):
        if game.fog and not game.fog.visibility[cell]:
            for side in SIDES:
                if maze.open_sides[cell] & side:
                    maze.set_side_open(cell, side, is_open=False)
    return maze


def list_inner_walls(maze, cell):
    """Return the side of each inner wall of `cell`, with the cell behind it."""
    neighbors = ((side, maze.get_adjacent_cell(cell, side)) for side in SIDES)
    return [
        (side, neighbor)
        for side, neighbor in neighbors
        if neighbor is not None and not maze.open_sides[cell] & side
    ]


class CarefulPlayer:
    """Heads for T with occasional mistakes, and ignores flasks, tools and the stairs' signs."""

    makes_mistakes = True

    def __init__(self, seed, coin_seed=0):
        self.random = Random(f"{seed} {coin_seed}")
        self.stairs_random = Random(seed)
        self.floor = None

    def choose_floor(self, descent, floors):
        return self.stairs_random.choice(floors)

    def choose_tool(self, descent):
        return Tool.COMPASS

    def play_floor(self, game):
        """Yield after each command that is applied to `game`."""
        strategies = {
            FloorKind.CLEAR: self.play_clear_floor,
            FloorKind.FOG: self.play_fog_floor,
            FloorKind.MINOTAUR: self.play_puzzle,
        }
        return strategies[get_floor_kind(game.maze)](game)

    def play_clear_floor(self, game):
        yield from self.walk_to_cell(game, game.maze.targets[0])

    def play_fog_floor(self, game):
        # Its own fog omits what a flare reveals, where the explorer would ignore the glow.
        fog = Fog(game.maze, game.fog.radius)
        explorer = FogExplorer(ExplorationCache(game.maze), self.random, fog)
        while True:
            walked_count = len(game.walked_cells)
            yield from self.react_in_fog(game)
            fog.radius = game.fog.radius
            for cell in game.walked_cells[walked_count:]:
                fog.update_visibility(cell)
            explorer.enter_state(game.state)
            path = run_job(explorer.plan_next_path_job())
            for transition in explorer.follow_path_until_discovery(path):
                yield game.try_move(transition.action)

    def react_in_fog(self, game):
        yield from ()

    def play_puzzle(self, game):
        maze = game.maze
        probability = CAPTURE_PROBABILITY_PER_GRADE * self.floor.puzzle_grade
        if self.makes_mistakes and self.random.random() < probability:
            for cell in find_path(maze, maze.start, maze.targets[0])[1:]:
                if not game.state.is_caught:
                    yield move_to_cell(game, cell)
            while not run_job(find_optimal_path_job(maze, game.state)):
                yield game.undo()
        for cell in run_job(find_optimal_path_job(maze, game.state))[1:]:
            yield move_to_cell(game, cell)

    def walk_to_cell(self, game, destination):
        maze = copy_visible_maze(game)
        if destination not in maze.target_set:  # T would end the floor
            for side in SIDES:
                if maze.open_sides[maze.targets[0]] & side:
                    maze.set_side_open(maze.targets[0], side, is_open=False)
        previous_cell = None
        for cell in find_path(maze, game.player_cell, destination)[1:]:
            if self.makes_mistakes and not game.fog and not game.compass_steps_left:
                yield from self._risk_wrong_turn(game, {previous_cell, cell, *game.maze.targets})
            previous_cell = game.player_cell
            yield move_to_cell(game, cell)

    def _risk_wrong_turn(self, game, avoided_cells):
        if self.random.random() >= WRONG_TURN_PROBABILITY:
            return
        return_path = []
        for _ in range(self.random.randint(1, MAX_WRONG_TURN_STEPS)):
            states = filter(None, (apply_action(game.maze, game.state, side) for side in SIDES))
            cells = [
                state.cell
                for state in states
                if state.cell not in (*avoided_cells, *return_path)
                and game.maze.costs[state.cell] == 1
            ]
            if cells:
                return_path.append(game.player_cell)
                yield move_to_cell(game, self.random.choice(cells))
        yield from (move_to_cell(game, cell) for cell in reversed(return_path))


class CarelessPlayer(CarefulPlayer):
    """Takes any turning not yet tried and backs out of dead ends."""

    def play_floor(self, game):
        visited_states = {game.state}
        while True:
            states = [apply_action(game.maze, game.state, side) for side in SIDES]
            states = [state for state in states if state and state not in visited_states]
            if states:
                visited_states.add(state := self.random.choice(states))
                yield move_to_cell(game, state.cell)
            else:
                yield game.undo() or game.try_move(self.random.choice(SIDES))


class ResourcefulPlayer(CarefulPlayer):
    """Makes the careful player's mistakes, but weighs flasks, stairs and tools.

    `stairs_index` and `tool` fix those choices.
    """

    def __init__(self, seed, coin_seed=0, stairs_index=None, tool=None):
        super().__init__(seed, coin_seed)
        self._stairs_index = stairs_index
        self._tool = tool

    def choose_floor(self, descent, floors):
        if self._stairs_index is not None:
            return floors[self._stairs_index]

        def estimate_remaining_oil(floor):
            oil = min(descent.capacity, descent.oil + floor.grant) - floor.path_cost
            if floor.puzzle_grade:
                risk = CAPTURE_PROBABILITY_PER_GRADE * floor.puzzle_grade
                return oil - risk * (descent.prices.capture + 4)
            if floor.maze.level_options.fog:
                has_aid = Tool.COMPASS in descent.tools or Tool.FLARE in descent.tools
                return oil - (0 if has_aid else floor.path_cost / 2)
            return oil + 2 * len(floor.flasks) - 3

        return max(floors, key=estimate_remaining_oil)

    def choose_tool(self, descent):
        return self._tool or min(reversed(Tool), key=descent.tools.count)

    def play_clear_floor(self, game):
        if game.count_remaining_tool_uses(Tool.COMPASS) > 1 or game.oil < self.floor.path_cost + 8:
            yield game.try_use_tool(Tool.COMPASS)
        yield from self._play_visible_maze(game)

    def react_in_fog(self, game):
        maze = game.maze
        target = maze.targets[0]
        if not game.move_log:
            yield game.try_use_tool(Tool.FLARE) or game.try_use_tool(Tool.COMPASS)
        while side := game.find_compass_side():
            yield game.try_move(side)
            yield from self._collect_visible_flasks(game)
        if target in compute_costs_stopping_at_target(copy_visible_maze(game), game.player_cell):
            yield from self._play_visible_maze(game)
        yield from self._collect_visible_flasks(game)

    def _collect_visible_flasks(self, game):
        for cell, oil in game.remaining_flasks.items():
            if game.fog.visibility[cell]:
                cost = compute_costs_stopping_at_target(
                    copy_visible_maze(game), game.player_cell
                ).get(cell, oil)
                if 2 * cost < oil and cost <= game.oil:
                    yield from self.walk_to_cell(game, cell)

    def _play_visible_maze(self, game):
        for cell in (*self._plan_tour(game), game.maze.targets[0]):
            yield from self._dig_shortcut(game, cell)
            yield from self.walk_to_cell(game, cell)

    def _plan_tour(self, game):
        deviation = DETOUR_ESTIMATE_DEVIATION * self.makes_mistakes
        errors = {cell: self.random.gauss(0, deviation) for cell in game.remaining_flasks}

        def estimate_loss(tour):
            shortfall = max(0, tour.required_oil + deviation - game.oil)
            return shortfall, tour.net_cost + sum(errors[cell] for cell in tour.flask_cells)

        tours = iter_flask_tours(copy_visible_maze(game), game.player_cell, game.remaining_flasks)
        return min(tours, key=estimate_loss).flask_cells

    def _dig_shortcut(self, game, destination):
        if not game.count_remaining_tool_uses(Tool.PICKAXE):
            return
        maze = copy_visible_maze(game)
        costs = compute_costs_stopping_at_target(maze, game.player_cell)
        maze.targets = tuple(set(maze.targets) - {destination})
        remaining_costs = compute_costs_stopping_at_target(maze, destination)
        cost, cell, side = min(
            (costs[cell] + maze.costs[neighbor] + remaining_costs[neighbor], cell, side)
            for cell in costs.keys() - game.maze.target_set
            for side, neighbor in list_inner_walls(game.maze, cell)
            if neighbor in remaining_costs and neighbor not in maze.target_set
        )
        if costs[destination] - cost - game.descent.prices.pickaxe >= MIN_PICKAXE_SAVING:
            yield from self.walk_to_cell(game, cell)
            yield game.try_use_tool(Tool.PICKAXE, side)


class BestPlayer(ResourcefulPlayer):
    """Makes no mistakes, but still has to explore fog."""

    makes_mistakes = False
