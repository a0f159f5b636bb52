"""A rule under which one turn enters several cells needs no change outside `rules.py`."""

import pytest

from mazegame.model import rules
from mazegame.model.game.game import Game, replay_move_log_job
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT
from mazegame.model.jobs import run_job
from mazegame.model.search import state_graph
from mazegame.model.search.execution import solve_optimally_job
from tests.support.mazes import parse_maze

ICE_CELLS = {1, 2}


@pytest.fixture
def game(monkeypatch):
    """Return a game in which the player slides over `ICE_CELLS`, past the short way to T."""

    def get_entered_cells(maze, state, action):
        cells = get_step_cells(maze, state, action)
        if cells and cells[-1] in ICE_CELLS:
            return cells + get_entered_cells(maze, state._replace(cell=cells[-1]), action)
        return cells

    get_step_cells = rules._get_entered_cells
    monkeypatch.setattr(rules, "_get_entered_cells", get_entered_cells)
    for module in (rules, state_graph):
        monkeypatch.setattr(module, "get_trigger_cells", lambda maze: maze.target_set | ICE_CELLS)
    return Game(parse_maze("P... #ET.", escape=True))


def test_slide_is_one_logged_and_undoable_turn(game):
    game.try_move(RIGHT)
    assert (game.walked_cells, game.cost, game.move_log) == ([0, 1, 2, 3], 3, ["r"])
    replayed_game = Game(game.maze)
    run_job(replay_move_log_job(replayed_game, game.move_log))
    assert replayed_game.walked_cells == game.walked_cells
    assert game.undo() and game.player_cell == 0


def test_solver_and_hint_follow_slide(game):
    outcome = run_job(solve_optimally_job(game.maze))
    assert (outcome.path, outcome.cost) == ([0, 1, 2, 3, 7, 6, 5], 6)
    game.show_hint_path(outcome.path)
    assert game.get_hinted_actions(9) == [RIGHT, DOWN, LEFT, LEFT]
