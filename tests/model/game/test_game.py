import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame.model.errors import MazeError, UnknownNameError
from mazegame.model.game.corridor_run import MAX_RUN_STEPS
from mazegame.model.game.game import (
    ACTION_BY_LETTER,
    Assist,
    Game,
    replay_move_log_job,
)
from mazegame.model.grid.marks import NO_MARK, TRAIL, get_mark_kind
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SIDE_BY_LETTER, UP
from mazegame.model.jobs import run_job
from mazegame.model.rules import JUMP, WAIT
from mazegame.model.search.execution import find_optimal_path_job
from tests.support.mazes import generate_random_maze, limit_examples, parse_maze


def play_moves(layout, moves, **options):
    game = Game(parse_maze(layout, **options))
    for letter in moves:
        game.try_move(ACTION_BY_LETTER[letter])
    return game


def list_mark_kinds(game):
    return list(map(get_mark_kind, game.trail.marks))


def test_blocked_move_costs_nothing():
    game = play_moves("P.T", "")
    assert not any(game.try_move(side) for side in (UP, DOWN, LEFT, JUMP))
    assert (game.player_cell, game.step_count, game.move_log, game.undo()) == (0, 0, [], False)


def test_steps_leave_a_trail_and_mud_costs_five():
    game = play_moves("P~..T", "rrl")
    assert (game.player_cell, game.step_count, game.cost) == (1, 3, 11)
    assert list_mark_kinds(game) == [TRAIL, TRAIL, TRAIL, NO_MARK, NO_MARK]


def test_treasure_wins_and_the_exit_does_not():
    assert not play_moves("PET", "r").is_won
    assert play_moves("PET", "rr").is_won


def test_escape_takes_the_treasure_and_then_the_exit():
    games = [play_moves("PET", moves, escape=True) for moves in ("r", "rr", "rrl")]
    assert [game.has_treasure for game in games] == [False, True, True]
    assert [game.is_won for game in games] == [False, False, True]


def test_escape_needs_an_exit():
    with pytest.raises(MazeError, match="needs an exit"):
        play_moves("PT", "", escape=True)


def test_portal_is_explicit_one_way_and_costs_its_destination():
    game = play_moves("Pa#~T", "r", portals=["a~"])
    assert game.player_cell == 1
    assert game.try_move(JUMP) and not game.try_move(JUMP)
    assert (game.player_cell, game.step_count, game.cost) == (3, 2, 6)


@pytest.mark.parametrize(
    ("layout", "portals", "stop"),
    [
        ("P..#T ##.## ##...", (), (2, 4)),  # round two bends to a dead end
        ("P...T ##.##", (), (0, 2)),
        ("P.T..", (), (0, 2)),
        ("P.E.T", (), (0, 2)),
        ("P.a.T", ["aT"], (0, 2)),
        ("P..#T .#.## ...##", (), (0, 0)),  # once round a ring
    ],
)
def test_run_stops_at_junction_or_piece_and_is_one_undo_step(layout, portals, stop):
    game = play_moves(layout, "", portals=portals)
    assert not game.try_run_corridor(UP)
    assert game.try_run_corridor(RIGHT) and game.maze.cell_to_position(game.player_cell) == stop
    assert game.undo() and game.player_cell == 0
    assert not game.undo()


def test_undo_puts_the_treasure_back_and_keeps_the_steps():
    game = play_moves("EP.T", "rr", escape=True)
    game.undo()
    assert (game.player_cell, game.has_treasure, game.step_count) == (2, False, 2)


def test_restart_can_be_undone_and_then_both_tries_count():
    game = play_moves("P..T. .###E", "rrr", escape=True)
    game.elapsed_seconds = 4
    before = list_mark_kinds(game)
    game.restart()
    assert (game.walked_cells, game.step_count, game.elapsed_seconds, game.has_treasure) == (
        [0],
        0,
        0,
        False,
    )
    assert list_mark_kinds(game) == [TRAIL] + [NO_MARK] * 9
    game.try_move(DOWN)
    game.elapsed_seconds = 1
    assert game.undo() and game.undo()
    assert (game.walked_cells, game.step_count, game.elapsed_seconds, game.has_treasure) == (
        [0, 1, 2, 3],
        4,
        5,
        True,
    )
    assert list_mark_kinds(game) == before


def test_restart_clears_assistance_and_is_practice_until_undone():
    game = play_moves("P..T", "r")
    game.record_assist(Assist.HINT)
    game.restart()
    assert game.is_practice and not game.is_assisted
    game.undo()
    assert game.is_assisted and not game.is_practice


def test_assistance_after_restart_survives_undoing_it():
    game = play_moves("P..T", "r")
    game.restart()
    game.record_assist(Assist.SEARCH)
    game.undo()
    assert game.is_assisted


def test_counters_are_not_reduced_by_undo_or_restart():
    game = play_moves("P~..M#T", "r")
    game.try_move(RIGHT)
    game.undo()
    game.record_assist(Assist.HINT)
    game.record_assist(Assist.SEARCH)
    game.record_assist(Assist.SEARCH)
    game.restart()
    counts = {"cost": 6, "steps_undone": 1, "hint_count": 1, "search_count": 2, "capture_count": 1}
    counts["try_count"] = 3
    assert (vars(game.counters), game.cost) == (counts, 0)


def test_loop_erased_path_omits_detours():
    game = play_moves("P..T #.##", "rdur")
    assert game.trail.loop_erased_path.cells == [0, 1, 2]
    assert list_mark_kinds(game)[5] == TRAIL
    game.undo()
    assert game.trail.loop_erased_path.cells == [0, 1]


def test_animated_run_counts_at_once_and_is_displayed_stepwise():
    game = play_moves("P...T", "")
    game.try_run_corridor(RIGHT, animate=True)
    assert (game.is_won, game.step_count, game.displayed_state.cell) == (True, 4, 1)
    game.advance_animation(2)
    assert list_mark_kinds(game) == [TRAIL] * 4 + [NO_MARK]
    game.undo()
    assert (
        game.displayed_state.cell,
        game.trail.loop_erased_path.cells,
        len(game.pending_states),
    ) == (0, [0], 0)


def test_run_ends_with_the_step_that_spends_its_budget():
    game = play_moves("P.....T", "")
    assert game.try_run_corridor(RIGHT, cost_budget=3) and (game.player_cell, game.cost) == (3, 3)


def test_run_length_is_limited():
    game = play_moves("P" + "." * MAX_RUN_STEPS + "T", "")
    assert game.try_run_corridor(RIGHT) and game.step_count == MAX_RUN_STEPS


def test_run_stops_at_a_key_and_before_its_door_and_undo_drops_the_key():
    game = play_moves("..x.P.X.T", "")
    assert (
        game.try_run_corridor(RIGHT) and game.player_cell == 5 and not game.try_run_corridor(RIGHT)
    )
    assert game.try_run_corridor(LEFT) and game.player_cell == 2 and game.state.has_key(0)
    assert game.try_run_corridor(RIGHT) and game.is_won
    assert game.undo() and game.undo() and not game.state.has_key(0)


def test_run_stops_before_a_fatal_step_which_can_still_be_taken_and_undone():
    game = play_moves("P......M#T", "")
    assert game.try_run_corridor(RIGHT) and (game.player_cell, game.state.minotaur) == (2, 3)
    assert game.is_fatal_action(RIGHT) and not game.try_run_corridor(RIGHT)
    assert game.try_move(RIGHT) and game.state.is_caught and not game.try_move(LEFT)
    assert game.undo() and (game.player_cell, game.state.minotaur) == (2, 3)


@pytest.mark.parametrize(
    ("layout", "moves", "expected_path"),
    [
        ("P...M#T", "", [4]),
        ("P...M#T", "w", [4, 3, 2]),
        ("P#.M#T", "w", [3, 2]),
        ("PM#T", "r", [1]),
        ("PT.M", "r", [3]),
    ],
)
def test_minotaur_path_holds_his_last_steps(layout, moves, expected_path):
    assert play_moves(layout, moves).last_minotaur_move_cells == expected_path


def test_walked_states_follow_undo_and_restart():
    game = play_moves("Px.XT", "rr")
    game.undo()
    game.undo()
    expected_states = [(0, 0), (1, 1), (2, 1), (1, 1), (0, 0)]
    assert [(state.cell, state.key_mask) for state in game.walked_states] == expected_states
    game.restart()
    assert game.walked_states == [game.state]
    game.undo()
    assert [(state.cell, state.key_mask) for state in game.walked_states] == expected_states


def test_wait_requires_minotaur():
    assert not play_moves("P.T", "").try_move(WAIT)
    game = play_moves("P.T#M", "w")
    assert (game.step_count, game.cost, game.move_log) == (1, 1, ["w"])


def list_hint_cells(game):
    """List the cells that the hint overlay passes through."""
    return [
        cell
        for cell, direction_mask in enumerate(game.trail.hint_overlay.direction_masks)
        if direction_mask
    ]


def test_hint_path_does_not_move_player_and_shrinks_when_followed():
    game = play_moves(".P..T", "")
    game.show_hint_path([1, 2, 3, 4])
    assert (game.player_cell, game.step_count, game.is_assisted) == (1, 0, True)
    game.try_move(RIGHT)
    assert (list_hint_cells(game), game.get_hinted_actions(9)) == ([2, 3, 4], [RIGHT, RIGHT])
    game.undo()
    game.try_move(LEFT)
    assert (list_hint_cells(game), game.get_hinted_actions(9)) == ([1, 2, 3, 4], [])


def test_overlapping_hint_path_is_shown_one_segment_at_a_time():
    game = play_moves(".x.P.XT", "")
    game.show_hint_path(run_job(find_optimal_path_job(game.maze)))
    assert list_hint_cells(game) == [1, 2, 3]
    game.try_run_corridor(LEFT)
    assert list_hint_cells(game) == [1, 2, 3, 4, 5, 6]


def test_hint_path_stops_run_at_wait_and_is_hidden_off_plan():
    game = play_moves("P...T ##### ....M", "")
    game.show_hint_path([0, 1, 1, 2, 3, 4])
    assert (list_hint_cells(game), game.get_hinted_actions(3)) == ([0, 1], [RIGHT, WAIT, RIGHT])
    game.try_run_corridor(RIGHT)
    assert (game.player_cell, list_hint_cells(game), game.get_hinted_actions(1)) == (1, [], [WAIT])
    game.try_move(WAIT)
    assert list_hint_cells(game) == [1, 2, 3, 4]
    game.try_move(LEFT)
    assert (list_hint_cells(game), game.get_hinted_actions(1)) == ([], [])
    game.undo()
    assert list_hint_cells(game) == [1, 2, 3, 4]


def perform_command(game, action):
    if action == "?":
        game.record_assist(Assist.HINT)
        game.show_hint_path(
            run_job(find_optimal_path_job(game.maze, game.state)) or [game.player_cell]
        )
    elif action == "<":
        game.undo()
    elif action == "!":
        game.restart()
    elif action.isupper():
        game.try_run_corridor(SIDE_BY_LETTER[action.lower()], animate=True)
    else:
        game.try_move(ACTION_BY_LETTER[action])


def snapshot_game(game):
    game.finish_animation()
    counts = (
        game.step_count,
        game.cost,
        game.state,
        game.is_assisted,
        game.is_practice,
        vars(game.counters),
    )
    lines = game.trail.loop_erased_path.direction_masks, game.trail.hint_overlay.direction_masks
    return counts, game.walked_cells, game.trail.marks, lines, game.fog.visibility, game.move_log


@limit_examples(120)
@given(st.integers(0, 10**6), st.text("rdlujwRDLU<<!?", min_size=10, max_size=40))
def test_replayed_log_restores_game_and_undo_history(seed, actions):
    maze = generate_random_maze(seed, portals=True)
    maze.exit = maze.start
    maze.level_options = maze.level_options._replace(fog=True, escape=seed % 2 == 1)
    if seed % 3 == 0 and maze.targets[0] != maze.start:
        maze.minotaur = maze.targets[0]
    game = Game(maze)
    replayed_game = Game(maze)
    for action in actions:
        perform_command(game, action)
    run_job(replay_move_log_job(replayed_game, game.move_log))
    assert snapshot_game(replayed_game) == snapshot_game(game)
    while game.undo():
        assert replayed_game.undo() and snapshot_game(replayed_game) == snapshot_game(game)
    assert game.player_cell == maze.start


@pytest.mark.parametrize("entry", ["l", "rrr", "j", "w", "guide:u"])
def test_log_with_illegal_entry_is_rejected(entry):
    with pytest.raises(MazeError, match="is impossible"):
        run_job(replay_move_log_job(play_moves("P.T", ""), [entry]))


@pytest.mark.parametrize("entry", ["x", "lure", "guide:x", "restart:", "restart:nan"])
def test_log_with_unknown_entry_raises_unknown_name_error(entry):
    with pytest.raises(UnknownNameError):
        run_job(replay_move_log_job(play_moves("P.T", ""), [entry]))


def test_log_of_a_few_long_runs_is_replayed_in_slices():
    game = play_moves("P" + "." * 3000 + "#T", "")
    assert list(replay_move_log_job(game, ["r" * 3000, "undo"])) == [0.5, 1]
