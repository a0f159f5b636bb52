"""python -m tests.benchmarks [GROUP...] prints the tables of docs/performance.md."""

import argparse
import os
import tempfile

from tests.benchmarks import commands, generators, scaling, screens, searches, waits
from tests.support.drivers import ROOT

GROUPS = {
    "generators": generators.benchmark_generators,
    "selection": generators.benchmark_selection,
    "shapes": generators.benchmark_shapes,
    "solvers": searches.benchmark_solvers,
    "graphs": searches.benchmark_graphs,
    "jumps": searches.benchmark_jump_point,
    "commands": commands.benchmark_file_solving,
    "startup": commands.benchmark_startup,
    "features": commands.benchmark_features,
    "memory": commands.benchmark_memory,
    "keys": screens.benchmark_launch_and_keys,
    "frames": screens.benchmark_frames,
    "waits": waits.benchmark_key_latency,
    "puzzles": waits.benchmark_puzzles,
    "scripts": waits.benchmark_script,
    "scaling": scaling.benchmark_scaling,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=" ".join(GROUPS))
group_names = parser.parse_args().groups or GROUPS
if unknown_names := set(group_names) - set(GROUPS):
    parser.error(f"no such group: {' '.join(unknown_names)}")

with tempfile.TemporaryDirectory() as directory:
    os.environ["MAZEGAME_HOME"] = os.environ["BENCHMARK_DIRECTORY"] = directory
    os.environ["PYTHONPATH"] = str(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    for name in group_names:
        heading, *rows = GROUPS[name]()
        print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
        print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)
