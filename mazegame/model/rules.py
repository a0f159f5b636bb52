"""The game's rules as pure functions. Play, undo, saves, par and every search derive from them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SIDES, UP, Cell, Maze

# A side bit, JUMP or WAIT. Plain ints, because the search loops mask them with `Maze.open_sides`.
type Action = int
JUMP = 0
WAIT = 16
ACTIONS = (*SIDES, JUMP, WAIT)


class GameState(NamedTuple):
    cell: Cell
    key_mask: int = 0  # bit i is set if the key of `Maze.key_door_pairs[i]` is held
    has_treasure: bool = False
    minotaur: Cell | None = None

    @property
    def is_caught(self) -> bool:
        return self.cell == self.minotaur

    def has_key(self, key_index: int) -> bool:
        return bool(self.key_mask & 1 << key_index)


class Transition(NamedTuple):
    """One turn: an action and its effects."""

    action: Action
    cells: tuple[Cell, ...]  # entered in order, ending with `state.cell`; a wait re-enters its cell
    cost: int
    state: GameState  # after the turn


def create_initial_state(maze: Maze) -> GameState:
    start = maze.start
    key_mask = 1 << maze.key_index_by_cell[start] if start in maze.key_index_by_cell else 0
    return GameState(start, key_mask, start in maze.target_set, maze.minotaur)


def compute_transition(maze: Maze, state: GameState, action: Action) -> Transition | None:
    """Return the turn that `action` makes from `state`, or None if it is illegal.

    A move into capture is legal; no action is legal after it.
    """
    cells = _get_entered_cells(maze, state, action)
    return _create_transition(maze, state, action, cells) if cells else None


def apply_action(maze: Maze, state: GameState, action: Action) -> GameState | None:
    """Return only the `state` of `compute_transition`, which is faster in a search loop."""
    cells = _get_entered_cells(maze, state, action)
    return _collect_items_and_move_minotaur(maze, state, cells) if cells else None


def iter_transitions_along_path(
    maze: Maze, state: GameState, path: Sequence[Cell]
) -> Iterator[Transition]:
    """Yield the legal turns that enter exactly the cells of a solver's `path`, from `state`.

    `path` starts with `state.cell`. Iteration stops where no action continues it.
    """
    trigger_cells = get_trigger_cells(maze)
    index = 1
    while index < len(path):
        cell = path[index]
        side = maze.get_open_side_toward(state.cell, cell)
        if side and state.minotaur is None and cell not in trigger_cells:
            # Fast path: no rule applies to most steps of a long hint.
            state = GameState(cell, state.key_mask, state.has_treasure)
            yield Transition(side, (cell,), maze.costs[cell], state)
            index += 1
            continue
        for action in (side, *ACTIONS):
            cells = _get_entered_cells(maze, state, action)
            if cells and cells == tuple(path[index : index + len(cells)]):
                break
        else:
            return
        transition = _create_transition(maze, state, action, cells)
        yield transition
        state = transition.state
        index += len(cells)


def is_won(maze: Maze, state: GameState) -> bool:
    return (
        state.has_treasure
        and not state.is_caught
        and _is_winning_cell_with_treasure(maze, state.cell)
    )


def needs_state_search(maze: Maze) -> bool:
    """Return whether winning `maze` takes more than a search of its grid of cells."""
    return maze.level_options.escape or bool(maze.key_door_pairs) or maze.minotaur is not None


def get_trigger_cells(maze: Maze) -> frozenset[Cell]:
    """Return the cells at which a rule applies.

    Without a Minotaur, a step onto any other cell changes only `GameState.cell`.
    """
    return maze.target_set.union(*maze.key_door_pairs) if maze.key_door_pairs else maze.target_set


def get_destination(maze: Maze, cell: Cell, action: Action) -> Cell | None:
    """Return the cell that `action` enters from `cell`, ignoring doors, or None if there is none.

    WAIT is available only in a maze with a Minotaur.
    """
    if action == JUMP:
        return maze.portals.get(cell)
    if action == WAIT:
        return None if maze.minotaur is None else cell
    return cell + maze.offset_by_side[action] if maze.open_sides[cell] & action else None


def is_door_locked(maze: Maze, state: GameState, cell: Cell) -> bool:
    return cell in maze.door_index_by_cell and not state.has_key(maze.door_index_by_cell[cell])


def move_minotaur(maze: Maze, minotaur: Cell, player_state: GameState) -> Cell:
    """Return the Minotaur's cell at the end of a turn that left the player in `player_state`."""
    cell, _, has_treasure, _ = player_state
    if has_treasure and _is_winning_cell_with_treasure(maze, cell):
        return minotaur
    return compute_minotaur_steps(maze, minotaur, cell)[-1]


def compute_minotaur_steps(maze: Maze, minotaur: Cell, player_cell: Cell) -> tuple[Cell, Cell]:
    """Return the Minotaur's cell after each of his two steps towards `player_cell`."""
    first_cell = _compute_chase_step(maze, minotaur, player_cell)
    if first_cell == minotaur:
        return first_cell, first_cell
    return first_cell, _compute_chase_step(maze, first_cell, player_cell)


def _get_entered_cells(maze: Maze, state: GameState, action: Action) -> tuple[Cell, ...]:
    """Apply the movement rules: return the cells that `action` enters, or () if it is illegal."""
    cell = get_destination(maze, state.cell, action)
    if cell is None or state.cell == state.minotaur or is_door_locked(maze, state, cell):
        return ()
    return (cell,)


def _collect_items_and_move_minotaur(
    maze: Maze, state: GameState, cells: tuple[Cell, ...]
) -> GameState:
    """Apply the effect rules: collect what lies on `cells`, then move the Minotaur."""
    cell, key_mask, has_treasure, minotaur = state
    for cell in cells:
        if cell in maze.key_index_by_cell:
            key_mask |= 1 << maze.key_index_by_cell[cell]
        has_treasure = has_treasure or cell in maze.target_set
    player_state = GameState(cell, key_mask, has_treasure)
    if minotaur is None:
        return player_state
    return GameState(cell, key_mask, has_treasure, move_minotaur(maze, minotaur, player_state))


def _create_transition(
    maze: Maze, state: GameState, action: Action, cells: tuple[Cell, ...]
) -> Transition:
    cost = 0
    for cell in cells:
        cost += maze.costs[cell]
    return Transition(action, cells, cost, _collect_items_and_move_minotaur(maze, state, cells))


def _is_winning_cell_with_treasure(maze: Maze, cell: Cell) -> bool:
    """Return whether a player who has the treasure wins on `cell`."""
    return cell == maze.exit if maze.level_options.escape else cell in maze.target_set


def _compute_chase_step(maze: Maze, minotaur: Cell, player_cell: Cell) -> Cell:
    """Return the Minotaur's cell after one greedy step: horizontal first, never into a door."""
    width = maze.width
    sides = maze.open_sides[minotaur]
    doors = maze.door_index_by_cell
    dx = player_cell % width - minotaur % width
    if dx > 0 and sides & RIGHT and minotaur + 1 not in doors:
        return minotaur + 1
    if dx < 0 and sides & LEFT and minotaur - 1 not in doors:
        return minotaur - 1
    dy = player_cell // width - minotaur // width
    if dy > 0 and sides & DOWN and minotaur + width not in doors:
        return minotaur + width
    if dy < 0 and sides & UP and minotaur - width not in doors:
        return minotaur - width
    return minotaur
