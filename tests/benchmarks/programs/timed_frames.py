"""Run the game, and on exit write a row for each frame to the file that FRAMES names.

A row holds the frame's end time, its duration, and the CPU time used so far.
"""

import json
import os
import time
from pathlib import Path

from mazegame.cli.main import main
from mazegame.controller.app import App

frames = []
run_untimed_frame = App.run_frame


def run_timed_frame(app, events):
    start_time = time.perf_counter()
    timeout = run_untimed_frame(app, events)
    frames.append((time.time(), time.perf_counter() - start_time, time.process_time()))
    return timeout


App.run_frame = run_timed_frame
main()
Path(os.environ["FRAMES"]).write_text(json.dumps(frames))
