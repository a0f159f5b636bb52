import pytest

from mazegame.model.game.game import Game, LevelKey
from mazegame.model.game.score import compute_par_job, create_game_result
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import RIGHT
from mazegame.model.jobs import run_job
from tests.support.mazes import parse_maze

TWENTY_STEPS = "P" + "." * 19 + "T"


def score_game(game):
    return create_game_result(game, run_job(compute_par_job(game.maze)), "a maze", "2027-01-01")


@pytest.mark.parametrize(
    ("cost", "par", "stars"),
    [(22, None, 3), (23, None, 2), (33, None, 2), (34, None, 1), (30, 30, 3), (21, 20, 2)],
)
def test_cost_within_par_earns_three_stars_and_within_150_percent_two(cost, par, stars):
    game = Game(parse_maze(TWENTY_STEPS, par=par))
    game.cost = cost
    assert score_game(game).stars == stars


def test_par_below_optimal_cost_is_raised():
    assert run_job(compute_par_job(parse_maze(TWENTY_STEPS, par=5))).cost == 20


def test_assistance_reduces_stars_and_neither_it_nor_practice_sets_record():
    first, assisted, repeated = (Game(parse_maze("PT")) for _ in range(3))
    assisted.is_assisted = repeated.was_seen = True
    results = [score_game(game) for game in (first, assisted, repeated)]
    assert [(result.stars, result.is_record_eligible) for result in results] == [
        (3, True),
        (1, False),
        (3, False),
    ]


def test_result_names_its_mode_code_and_level():
    spec = MazeSpec(3, 2, 7)
    maze = parse_maze("PTE", escape=True, fog=True)
    maze.name = "The First"
    result = score_game(Game(maze, spec, LevelKey("class", "one")))
    assert (result.mode, result.campaign, result.level) == ("escape in fog", "class", "one")
    assert (decode_share_code(result.code), result.name) == (spec, "The First")


def test_seconds_per_step_uses_optimal_steps_not_cost():
    game = Game(parse_maze("P~~.T"))
    game.try_run_corridor(RIGHT)
    game.elapsed_seconds = 6
    result = score_game(game)
    assert (
        result.optimal_cost,
        result.optimal_steps,
        result.seconds_per_optimal_step,
        result.cost_differs_from_steps,
    ) == (
        12,
        4,
        1.5,
        True,
    )


def test_par_is_for_the_whole_goal():
    assert run_job(compute_par_job(parse_maze("TP..T.E", escape=True))).optimal_path == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]
    assert run_job(compute_par_job(parse_maze("x.PXT"))).optimal_cost == 6
    assert run_job(compute_par_job(parse_maze("PT#E", escape=True))).optimal_path == []


def test_in_fog_par_allows_for_a_wrong_guess_unless_the_level_has_its_own():
    fork = "..P.. .###. ..#T."
    assert run_job(compute_par_job(parse_maze(fork))).cost == 5
    assert run_job(compute_par_job(parse_maze(fork, fog=True))).cost == 7
    assert run_job(compute_par_job(parse_maze(fork, fog=True, par=9))).cost == 9
