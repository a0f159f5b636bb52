"""How deep simulated players get: python -m tests.benchmarks.descent [RUNS]"""

import sys
from functools import cache, partial
from statistics import mean, median

from mazegame.model.game.descent import Descent, Tool
from mazegame.model.game.descent_floors import (
    build_next_floor_choices_job,
    compute_descent_after_floor,
    create_game_on_next_floor,
)
from mazegame.model.jobs import run_job
from tests.benchmarks.descent_players import (
    BestPlayer,
    CarefulPlayer,
    CarelessPlayer,
    ResourcefulPlayer,
)

MAX_DEPTH = 25
STAIRS_PLAYERS = {
    "always the safer stairs": partial(ResourcefulPlayer, stairs_index=0),
    "always the richer stairs": partial(ResourcefulPlayer, stairs_index=-1),
}
TOOL_PLAYERS = {f"always the {tool}": partial(ResourcefulPlayer, tool=tool) for tool in Tool}
PLAYERS = {
    "careless": CarelessPlayer,
    "careful": CarefulPlayer,
    "resourceful": ResourcefulPlayer,
    **STAIRS_PLAYERS,
    **TOOL_PLAYERS,
    "best": BestPlayer,
}


@cache
def build_floors(seed, depth):
    return run_job(build_next_floor_choices_job(Descent(seed, depth)))


def simulate_descent(create_player, seed, coin_seed=0, max_depth=MAX_DEPTH):
    """Return the floor on which the run ends. `coin_seed` varies the guesses and the mistakes."""
    player = create_player(seed, coin_seed)
    descent = Descent(str(seed))
    while descent.depth < max_depth:
        player.floor = player.choose_floor(descent, build_floors(descent.seed, descent.depth))
        tool = player.choose_tool(descent) if descent.has_tool_offer else None
        game = create_game_on_next_floor(descent, player.floor, tool)
        for _ in player.play_floor(game):
            if game.is_out_of_oil:
                return game.descent.depth
            if game.is_won:
                break
        descent = compute_descent_after_floor(game)
    return descent.depth


def main(run_count):
    seeds = range(1000, 1000 + run_count)
    depths_by_player = {}
    print("| Player | Shallowest | 10% | Median | Mean | 90% | Deepest |\n" + "|---" * 7 + "|")
    for name, create_player in PLAYERS.items():
        depths_by_player[name] = [simulate_descent(create_player, seed) for seed in seeds]
        depths = sorted(depths_by_player[name])
        tail = run_count // 10
        figures = depths[0], depths[tail], median(depths), mean(depths), depths[-1 - tail]
        print(f"| {name} |", *(f"{figure:.3g} |" for figure in (*figures, depths[-1])), flush=True)
    for names in (STAIRS_PLAYERS, TOOL_PLAYERS):
        for name in names:
            others = [depths_by_player[other] for other in names if other != name]
            rows = zip(depths_by_player[name], *others, strict=True)
            win_count = sum(depth > max(other_depths) for depth, *other_depths in rows)
            print(f"{name}: strictly deepest on {win_count} of {run_count} seeds")
    changes = [
        abs(depth - simulate_descent(CarefulPlayer, seed, coin_seed=1))
        for seed, depth in zip(seeds, depths_by_player["careful"], strict=True)
    ]
    print(f"Other coin flips move the careful player by {median(changes):g} floors, in the median")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
