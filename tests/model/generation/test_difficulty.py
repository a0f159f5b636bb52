import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.decisions import measure_shortest_path_job
from mazegame.model.generation.difficulty import (
    Difficulty,
    select_seed_for_difficulty_job,
    select_similar_length_specs_job,
)
from mazegame.model.generation.spec import MazeSpec, create_puzzle_spec
from mazegame.model.jobs import run_job


def measure_spec(spec):
    return run_job(measure_shortest_path_job(run_job(build_maze_job(spec))))


def select_spec(spec, difficulty):
    return run_job(select_seed_for_difficulty_job(spec, Difficulty(difficulty)))


@pytest.mark.parametrize(
    ("size", "difficulty", "expected"),
    [
        ((12, 8), "easy", [2]),
        ((12, 8), "normal", [4]),
        ((12, 8), "hard", range(5, 99)),
        ((40, 25), "easy", range(7, 10)),
        ((40, 25), "normal", range(13, 16)),
        ((40, 25), "hard", range(16, 99)),
    ],
)
def test_preset_size_has_the_documented_decisions(size, difficulty, expected):
    for seed in range(3):
        spec = select_spec(MazeSpec(*size, seed, fog=True), difficulty)
        assert measure_spec(spec).decision_count in expected


@pytest.mark.parametrize(
    "options", [{}, {"generator": "prim"}, {"loops": 50, "mud": 20}, {"shape": "heart"}], ids=str
)
def test_other_mazes_rise_in_difficulty_and_change_only_in_seed(options):
    spec = MazeSpec(14, 12, 1, **options)
    selected = [select_spec(spec, difficulty) for difficulty in Difficulty]
    easy, normal, hard = map(measure_spec, selected)
    assert easy.decision_count < normal.decision_count and normal <= hard
    assert {candidate._replace(seed=1) for candidate in selected} == {spec}
    assert select_spec(spec, "normal") == selected[1]


def test_minotaur_mazes_are_ranked_by_steps():
    spec = MazeSpec(8, 6, 1, minotaur=True)
    easy, normal = (measure_spec(select_spec(spec, name)) for name in ("easy", "normal"))
    assert easy.step_count < normal.step_count


@pytest.mark.parametrize("spec", [MazeSpec(1000, 1000, 1), create_puzzle_spec(7, 1)])
def test_large_maze_or_puzzle_is_selected_without_any_work(spec):
    with pytest.raises(StopIteration) as stop:
        next(select_seed_for_difficulty_job(spec, Difficulty.NORMAL))
    assert stop.value.value == spec


def test_impossible_spec_raises_its_own_error():
    with pytest.raises(MazeError, match="the target 9,9 is outside"):
        select_spec(MazeSpec(5, 5, 1, target=(9, 9)), "normal")


@pytest.mark.parametrize(
    ("spec", "difficulty"),
    [
        (MazeSpec(12, 8, 0), "easy"),
        (MazeSpec(8, 5, 0), "normal"),
        (create_puzzle_spec(1, 0), "easy"),
    ],
)
def test_longest_path_of_a_set_is_within_one_and_a_half_times_the_shortest(spec, difficulty):
    specs = [spec._replace(seed=seed) for seed in range(20)]
    selected = run_job(select_similar_length_specs_job(specs, Difficulty(difficulty)))
    lengths = [measure_spec(spec).step_count for spec in selected]
    assert len(set(selected)) == 20 and max(lengths) <= 1.5 * min(lengths)
