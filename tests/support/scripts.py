import time

GRID_BFS = """\
from collections import deque

def bfs(grid, start, goal):
    queue, seen = deque([(start, [start])]), {start}
    while queue:
        cell, path = queue.popleft()
        if cell == goal:
            print("found")
            return path
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            neighbor = r, c = cell[0] + dr, cell[1] + dc
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[r])
            if is_inside and grid[r][c] == 0 and neighbor not in seen:
                seen.add(neighbor)
                queue.append((neighbor, path + [neighbor]))
    return []

"""
GRID_SCRIPT = GRID_BFS + "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\nbfs(maze, (0, 0), (2, 2))\n"


def get_positions(search):
    return [visit.position for visit in search.visits]


def wait_for_script(driver):
    """Wait for the child process, which runs in real time and not on the driver's clock."""
    while "Running your script" in driver.text:
        time.sleep(0.01)  # leaves the processor to the child
        driver.press("redraw")
    return driver
