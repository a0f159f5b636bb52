"""Starting, resuming and scoring a game without a screen."""

from mazegame.controller.play.session import (
    record_win_job,
    resume_session_job,
    start_or_resume_session_job,
    start_practice_retry_job,
)
from mazegame.model.game.game import SolverChoice
from mazegame.model.generation.source import LoadedSource
from mazegame.model.grid.maze import RIGHT
from mazegame.model.jobs import run_job
from mazegame.storage.games import summarize_latest_saved_game
from mazegame.storage.results import load_results_job
from mazegame.storage.store import DataStore
from tests.support.mazes import parse_maze


def test_resumed_session_is_scored_and_its_retry_is_practice(home):
    store = DataStore(str(home))
    source = LoadedSource(parse_maze("P..T"))
    session = run_job(start_or_resume_session_job(store, source, SolverChoice("bfs")))
    session.game.try_move(RIGHT)
    session.save()

    session = run_job(resume_session_job(store, summarize_latest_saved_game(store).saved_game))
    assert (session.game.player_cell, session.solver_choice.solver) == (1, "bfs")
    session.game.try_run_corridor(RIGHT)
    summary = run_job(record_win_job(store, session))
    assert (summary.result.stars, summary.record_comparison.is_record) == (3, True)
    assert run_job(load_results_job(store)) == [summary.result]

    session.save()
    assert summarize_latest_saved_game(store).saved_game is None
    assert run_job(start_practice_retry_job(store, session)).game.is_practice
