"""A minimal curses game, as a baseline: it fills the window, then moves a letter on each key."""

import curses


def run_event_loop(window):
    height, width = window.getmaxyx()
    for y in range(height - 1):
        window.addstr(y, 0, ("│   " * width)[: width - 1])
    window.addstr(height - 1, 0, "help")
    step_count = 0
    while window.getch() != ord("q"):
        step_count += 1
        window.addstr(0, 0, f"Steps {step_count}")
        window.addstr(2, 2, "P │  " if step_count % 2 else "  │ P")


curses.wrapper(run_event_loop)
