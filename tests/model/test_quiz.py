"""The quiz's questions and grading, without a screen."""

from statistics import median

import pytest

from mazegame.controller.visualizer.quiz import DEFAULT_QUIZ_SPEC
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.jobs import run_job
from mazegame.model.quiz import MAX_QUESTIONS, MAX_VISITS, Quiz
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.invariants import INVARIANT_SOLVER_NAMES
from mazegame.model.search.problem import create_maze_problem
from tests.support.mazes import generate_maze, parse_maze


def play_round(maze, solver_name, select_entry):
    quiz = Quiz(create_maze_problem(maze), SOLVERS[solver_name])
    while not quiz.is_finished:
        if not quiz.has_question or quiz.submit_answer(select_entry(quiz.frontier).node).violation:
            quiz.expand_next_node()
    return quiz


def select_last_tie(frontier):
    return [entry for entry in frontier if entry.priority == frontier[0].priority][-1]


@pytest.mark.parametrize("solver_name", INVARIANT_SOLVER_NAMES)
def test_any_tie_break_scores_full_marks_in_about_ten_questions(solver_name):
    question_counts = []
    for seed in range(15):
        maze = run_job(build_maze_job(DEFAULT_QUIZ_SPEC._replace(seed=seed)))
        quiz = play_round(maze, solver_name, select_last_tie)
        assert quiz.score == len(quiz.answers) <= MAX_QUESTIONS
        assert quiz.visits[-1] in maze.targets
        question_counts.append(len(quiz.answers))
    assert median(question_counts) >= 7


@pytest.mark.parametrize("solver_name", ["bfs", "dijkstra", "astar"])
def test_every_question_has_a_wrong_answer(solver_name):
    maze = generate_maze(11, 8, loops=70, mud=25)
    quiz = play_round(maze, solver_name, lambda frontier: frontier[-1])
    assert (quiz.score, len(quiz.answers)) == (0, MAX_QUESTIONS)
    assert quiz.visits[-1] in maze.targets


def test_corridor_has_no_question():
    quiz = play_round(parse_maze("P...T"), "bfs", select_last_tie)
    assert (quiz.visits, quiz.answers) == ([0, 1, 2, 3, 4], [])


def test_round_in_a_large_maze_is_cut_short():
    quiz = play_round(generate_maze(200, 200, loops=50), "dijkstra", select_last_tie)
    assert (len(quiz.visits), len(quiz.answers)) == (MAX_VISITS, MAX_QUESTIONS)
