import json
from statistics import median

import pytest

from mazegame.formats.descent_json import deserialize_descent, serialize_descent
from mazegame.model.errors import MazeError
from mazegame.model.game.descent import (
    FIRST_EDITION,
    Descent,
    DescentFloorReport,
    Flask,
    FloorKind,
    Prices,
    Tool,
)
from mazegame.model.game.descent_floors import (
    compute_descent_after_floor,
    create_game_on_next_floor,
)
from mazegame.model.game.descent_game import DescentGame, ToolRefusal, get_floor_kind
from mazegame.model.game.flasks import iter_flask_tours
from mazegame.model.game.game import Assist, replay_move_log_job
from mazegame.model.grid.marks import IN_SIGHT, UNSEEN
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Maze
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from tests.benchmarks.descent import build_floors, simulate_descent
from tests.benchmarks.descent_players import (
    BestPlayer,
    CarefulPlayer,
    CarelessPlayer,
    ResourcefulPlayer,
)
from tests.support.mazes import parse_maze

PRICES = Prices(hint=3, search_percent=40, capture=7, pickaxe=2)


def create_game(maze, oil=50, **fields):
    return DescentGame(maze, Descent("", oil=oil, prices=PRICES, **fields))


def create_hairpin_maze(*, fog=False):
    """Return a 5x2 maze whose rows join only at the right, with P above T."""
    maze = Maze(5, 2)
    maze.set_passages(b"\1" * 10, b"\0\0\0\0\1" + b"\0" * 5)
    maze.targets = (5,)
    maze.level_options = maze.level_options._replace(fog=fog)
    return maze


def test_steps_mud_undo_help_and_capture_burn_oil_at_the_stored_prices():
    game = create_game(parse_maze("T.P~...M"), oil=80, grant=50)
    remaining_oil = []
    for perform_action in (
        lambda: game.try_move(RIGHT),
        game.undo,
        lambda: game.record_assist(Assist.HINT),
        lambda: game.record_assist(Assist.SEARCH),
        lambda: game.try_move(RIGHT) and game.try_move(RIGHT),
    ):
        perform_action()
        remaining_oil.append(game.oil)
    assert game.state.is_caught and remaining_oil == [75, 74, 71, 51, 51 - 6 - 7]


@pytest.mark.parametrize(("oil", "is_over"), [(2, True), (3, False)])
def test_last_unit_of_oil_pays_for_one_step_even_in_a_run(oil, is_over):
    game = create_game(parse_maze("T..P"), oil)
    game.try_run_corridor(LEFT)
    assert game.is_won and game.is_out_of_oil == is_over


def test_flask_stops_a_run_fills_up_to_capacity_and_is_returned_by_undo():
    game = create_game(parse_maze("P....T"), oil=18, capacity=20, flasks=(Flask(2, 9),))
    game.try_run_corridor(RIGHT)
    assert (game.player_cell, game.oil, game.remaining_flasks) == (2, 20, {})
    game.try_move(LEFT)
    game.try_move(RIGHT)
    assert game.oil == 18
    for _ in range(3):
        game.undo()
    assert (game.oil, game.remaining_flasks) == (18 - 4 - 4, {2: 9})


def test_last_unit_of_oil_reaches_a_flask():
    game = create_game(parse_maze("P.T"), oil=1, flasks=(Flask(1, 4),))
    game.try_move(RIGHT)
    assert game.oil == 4 and not game.is_out_of_oil


@pytest.mark.parametrize("fog", [False, True])
def test_light_shrinks_with_the_oil(fog):
    games = [create_game(parse_maze("P........T", fog=fog), oil) for oil in (30, 12, 2)]
    assert [game.visibility.count(IN_SIGHT) for game in games] == [10, 6, 2]
    assert (UNSEEN in games[-1].visibility) == fog


def test_pickaxe_gap_is_used_by_searches_and_closed_by_undo():
    maze = create_hairpin_maze()
    game = create_game(maze, tools=(Tool.PICKAXE,))
    game.try_move(RIGHT)
    assert game.find_reason_tool_is_unusable(Tool.PICKAXE, UP) is ToolRefusal.NO_INNER_WALL
    assert game.find_reason_tool_is_unusable(Tool.PICKAXE, LEFT) is ToolRefusal.NO_INNER_WALL
    assert game.try_use_tool(Tool.PICKAXE, DOWN) and (game.player_cell, game.oil) == (6, 46)
    assert run_job(find_optimal_path_job(game.maze)) == [0, 1, 6, 5]
    assert game.initial_maze == create_hairpin_maze() and not game.try_use_tool(Tool.PICKAXE, UP)
    game.undo()
    assert game.maze == maze and game.remaining_tools == (Tool.PICKAXE,) and game.oil == 45


@pytest.mark.parametrize("tool", [Tool.PICKAXE, Tool.COMPASS])
def test_tool_cannot_skip_a_minotaur_puzzle(tool):
    maze = create_hairpin_maze()
    maze.minotaur = 9
    game = create_game(maze, tools=(tool,))
    assert game.find_reason_tool_is_unusable(tool) is ToolRefusal.MINOTAUR_PRESENT
    assert not game.try_use_tool(tool, DOWN * (tool is Tool.PICKAXE)) and not game.is_won


def test_compass_and_flare_work_once_for_each_use():
    game = create_game(create_hairpin_maze(fog=True), tools=(Tool.COMPASS,) * 2 + (Tool.FLARE,))
    assert game.find_compass_side() is None and game.visibility[5] == UNSEEN
    assert game.try_use_tool(Tool.COMPASS) and game.try_use_tool(Tool.FLARE)
    assert game.find_compass_side() == RIGHT and UNSEEN not in game.visibility
    assert not game.try_use_tool(Tool.COMPASS) and not game.try_use_tool(Tool.FLARE)
    assert compute_descent_after_floor(game).tools == (Tool.COMPASS,)


def test_compass_expires_and_can_then_be_used_again():
    game = create_game(parse_maze("P" + "." * 30 + "T"), tools=(Tool.COMPASS,) * 2)
    game.try_use_tool(Tool.COMPASS)
    while side := game.find_compass_side():
        game.try_move(side)
    assert game.step_count == 20 and game.try_use_tool(Tool.COMPASS)


def test_move_log_restores_oil_walls_tools_and_fog():
    def start_game():
        return create_game(create_hairpin_maze(fog=True), tools=tuple(Tool), flasks=(Flask(7, 5),))

    game = start_game()
    game.try_use_tool(Tool.COMPASS)
    game.try_move(RIGHT)
    game.try_use_tool(Tool.PICKAXE, DOWN)
    game.undo()
    game.try_move(RIGHT)
    game.try_use_tool(Tool.PICKAXE, DOWN)
    game.try_use_tool(Tool.FLARE)
    assert " ".join(game.move_log) == "compass r pickaxe:d undo r pickaxe:d flare"
    replayed_game = start_game()
    run_job(replay_move_log_job(replayed_game, game.move_log))
    for name in ("oil", "maze", "used_tools", "visibility", "remaining_flasks", "glow_level"):
        assert getattr(replayed_game, name) == getattr(game, name)


@pytest.mark.parametrize("entry", ["pickaxe", "pickaxe:u", "flare", "compass:r", "restart:1.0"])
def test_illegal_log_entry_is_refused(entry):
    with pytest.raises(MazeError):
        create_game(create_hairpin_maze(), tools=tuple(Tool)).replay_entry(entry)


def test_stored_keys():
    descent = Descent(
        *("s", 3, 41, 17, 5, True, 2, 60, PRICES),
        flasks=(Flask(4, 9),),
        tools=(Tool.COMPASS, Tool.FLARE, Tool.PICKAXE),
        history=(DescentFloorReport(2, "fog", 30, 20, 6, 5, 1, "flare"),),
    )
    document = json.loads("""{
        "seed": "s", "depth": 3, "oil": 41, "grant": 17, "record": 5, "is_practice": true,
        "edition": 2, "capacity": 60,
        "prices": {"hint": 3, "search_percent": 40, "capture": 7, "pickaxe": 2},
        "flasks": [{"cell": 4, "oil": 9}], "tools": ["compass", "flare", "pickaxe"],
        "history": [{"depth": 2, "kind": "fog", "arrival_oil": 30, "remaining_oil": 20,
                     "flask_oil": 6, "assist_oil": 5, "capture_count": 1, "tools": "flare"}]
    }""")
    assert serialize_descent(descent) == document and deserialize_descent(document) == descent
    for damage in ({"tools": ["sword"]}, {"flasks": [3]}, {"prices": {"hint": -1}}):
        with pytest.raises(MazeError):
            deserialize_descent(document | damage)


def test_run_of_first_edition_keeps_its_oil_and_prices():
    descent = deserialize_descent(
        {"seed": "s", "depth": 8, "oil": 283, "grant": 90, "record": 0, "is_practice": False}
    )
    assert (descent.edition, descent.search_price, descent.prices.capture) == (
        FIRST_EDITION,
        45,
        30,
    )
    assert create_game_on_next_floor(descent, build_floors("0", 8)[0]).oil == 283


def test_lamp_never_holds_more_than_its_capacity():
    floor = build_floors("0", 1)[0]
    assert create_game_on_next_floor(Descent("", oil=5), floor).oil == 5 + floor.grant
    assert create_game_on_next_floor(Descent("", oil=79), floor).oil == 80


def test_stairs_offer_a_clear_floor_with_less_oil_and_flasks_of_both_kinds():
    kinds = set()
    for depth in range(1, 12):
        safe, rich = build_floors("0", depth)
        assert get_floor_kind(safe.maze) is FloorKind.CLEAR and safe.grant < rich.grant
        kinds.add(get_floor_kind(rich.maze))
        tours = iter_flask_tours(safe.maze, safe.maze.start, dict(safe.flasks))
        costs = [tour.net_cost for tour in tours if len(tour.flask_cells) == 1]
        assert min(costs) < safe.path_cost < max(costs)
    assert kinds == {FloorKind.FOG, FloorKind.MINOTAUR}


def test_seed_gives_the_same_floors_at_any_depth():
    floors = [build_floors.__wrapped__(seed, 1000)[0] for seed in "aab"]
    assert floors[0] == floors[1] != floors[2] and floors[0].maze.size_label == "19x10"


def test_depth_follows_skill():
    def simulate_median_depth(player_type):
        return median(simulate_descent(player_type, seed, max_depth=16) for seed in range(3))

    careful_depth = simulate_median_depth(CarefulPlayer)
    assert simulate_median_depth(CarelessPlayer) <= 4 and 8 <= careful_depth <= 15
    assert simulate_median_depth(ResourcefulPlayer) >= careful_depth + 3
    assert simulate_descent(BestPlayer, 0, max_depth=16) == 16
