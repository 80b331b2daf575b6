"""The beam search, which chooses the same move as `ai/beam/search.py`."""

from tetris_ecs.ai.beam.heuristic import LOSS, MOST_SPIKE, ROW
from tetris_ecs.ai.lab.compiling import inlined, inner
from tetris_ecs.ai.lab.duels.cells import (
    Cells,
    cells_at,
    columns_with,
    put_cells,
    top_of,
    whole_rows,
)
from tetris_ecs.ai.lab.duels.judging import height_worth
from tetris_ecs.ai.lab.duels.records import (
    BIG_CLEAR_ROWS,
    FULL_SPIN,
    HEIGHT,
    KNOWN_PIECES,
    LEVEL_NODES,
    LONG,
    MINI_SPIN,
    MOST_COMBO,
    MOST_TOP,
    NO_PIECE,
    NO_SPIN,
    SPINNER,
    DuelMemory,
    Record,
)
from tetris_ecs.ai.lab.duels.rests import entry_row
from tetris_ecs.ai.lab.duels.tree import list_branches


@inlined
def after_clear(
    tables: Record, before: Record, rows: int, spin: int, is_perfect: bool
) -> tuple[int, int, int]:
    """A lock's attack, and the back-to-back and the combo that it leaves a node or a player."""
    if not rows:
        return 0, before.back_to_back, 0
    is_difficult = int(rows >= BIG_CLEAR_ROWS or spin != NO_SPIN)
    run, combo = before.back_to_back & is_difficult, min(before.combo, MOST_COMBO - 1)
    attack = tables.attack[rows, spin, run, combo] + tables.perfect_clear * is_perfect
    return attack, is_difficult, before.combo + 1


@inlined
def is_shut_out(tables: Record, stack: Cells, risen: int, shape: int) -> bool:
    """Whether this stack has lost, with solid rows under it. With `NO_PIECE`, any may come next."""
    if top_of(stack) + risen > MOST_TOP:
        return True
    lifted = stack << risen | whole_rows((1 << risen) - 1)
    for each in range(NO_PIECE):
        if shape in (each, NO_PIECE) and entry_row(tables, lifted, each) < 0:
            return True
    return False


@inlined
def _clear_worth(weights: Record, rows: int, spin: int) -> int:
    if spin == FULL_SPIN:
        return int(weights.spin_single * (rows == 1))
    plain = weights.single, weights.double, weights.triple, weights.big_clear
    return int(weights.mini_spin if spin == MINI_SPIN else plain[rows - 1])


@inlined
def _fill_child(
    tables: Record,
    weights: Record,
    parent: Record,
    branch: Record,
    child: Record,
    depth: int,
    next_shape: int,
) -> None:
    """Work out the node after one more placement. Its `dealt` and `held` are already set."""
    rows, spin, stack = branch.rows, branch.spin, cells_at(branch.stack)
    is_perfect = not branch.top and not parent.risen
    attack, child.back_to_back, child.combo = after_clear(tables, parent, rows, spin, is_perfect)
    child.earned = parent.earned
    if rows:
        child.earned += attack * (
            ROW + weights.delay * depth + weights.spike * min(attack, MOST_SPIKE)
        )
        child.earned += _clear_worth(weights, rows, spin)
    if branch.pose >> 2 == SPINNER and not (rows and spin == FULL_SPIN):
        child.earned += weights.wasted_spinner
    left = max(0, parent.waiting - attack)
    rising = 0 if rows else min(left, tables.most_rising)
    child.waiting, child.risen = left - rising, parent.risen + rising
    child.is_fatal = branch.y + parent.risen >= HEIGHT or (
        branch.top + child.risen > HEIGHT and is_shut_out(tables, stack, child.risen, next_shape)
    )
    coming = child.waiting + child.risen
    child.worth = (
        child.earned
        + branch.worth
        + height_worth(weights, branch.top + coming, branch.middle_top + coming)
        + weights.back_to_back * child.back_to_back
        + weights.combo * child.combo
        + weights.risen_row * child.risen
        + LOSS * child.is_fatal
        + (weights.held_spinner + weights.held_spinner_row * branch.slot_rows)
        * (child.held == SPINNER)
        + weights.held_long * (child.held == LONG)
    )
    put_cells(child.stack, 0, stack)
    if depth:
        child.pose, child.x, child.y, child.spin = parent.pose, parent.x, parent.y, parent.spin
    else:
        child.pose, child.x, child.y, child.spin = branch.pose, branch.x, branch.y, spin


@inner
def _expand(
    memory: DuelMemory, weights: Record, queue: Record, parent: Record, depth: int, end: int
) -> int:
    """Add a node's children at `end`, for the next piece and for hold's. Returns the new end."""
    if parent.is_fatal:
        return end
    coming = queue[parent.dealt] if parent.dealt < KNOWN_PIECES else NO_PIECE
    for hold in range(2):
        shape, held, dealt = coming, parent.held, min(parent.dealt + 1, KNOWN_PIECES)
        if hold:
            if held == NO_PIECE and dealt < KNOWN_PIECES:
                held, dealt = queue[dealt], dealt + 1
            shape, held = held, coming
        if shape == NO_PIECE or (hold and depth and shape == coming):
            continue
        next_shape = queue[dealt] if dealt < KNOWN_PIECES else NO_PIECE
        for number in range(
            list_branches(memory, weights, cells_at(parent.stack), shape, depth == 0)
        ):
            branch, child = (
                memory.branches[memory.scratch[0].best_branches[number]],
                memory.nodes[end],
            )
            child.dealt, child.held, child.hold = dealt, held, parent.hold if depth else hold
            _fill_child(memory.tables[0], weights, parent, branch, child, depth, next_shape)
            end += 1
    return end


@inlined
def _is_same_position(a: Record, b: Record) -> bool:
    if columns_with(cells_at(a.stack) ^ cells_at(b.stack)):
        return False
    counts = a.dealt, a.held, a.back_to_back, a.combo, a.waiting, a.risen
    return bool(counts == (b.dealt, b.held, b.back_to_back, b.combo, b.waiting, b.risen))


@inner
def _best_distinct(memory: DuelMemory, start: int, end: int, width: int) -> int:
    """List the best of these nodes as the `beam`, the best first, and return their number."""
    beam, nodes, size = memory.scratch[0].beam, memory.nodes, 0
    for new in range(start, end):
        if size == width and nodes[new].worth <= nodes[beam[size - 1]].worth:
            continue
        at = 0  # Of the node that gives way: the same position, or else the last.
        while at < size and not _is_same_position(nodes[new], nodes[beam[at]]):
            at += 1
        if at < size and nodes[new].worth <= nodes[beam[at]].worth:
            continue
        if at == size:
            size = min(size + 1, width)
            at = size - 1
        while at and nodes[beam[at - 1]].worth < nodes[new].worth:
            beam[at], at = beam[at - 1], at - 1
        beam[at] = new
    return size


@inlined
def _first_move(node: Record) -> tuple[int, int, int, int, int]:
    return node.hold, node.pose, node.x, node.y, node.spin


@inner
def choose(
    memory: DuelMemory, weights: Record, player: Record, queue: Record, width: int
) -> tuple[int, int, int, int, int]:
    """A player's move: whether it holds, and its pose, column, row and spin.

    `queue` starts with the piece in play, which must have room to enter.
    """
    beam, nodes = memory.scratch[0].beam, memory.nodes
    root, beam[0], size, best = nodes[LEVEL_NODES], LEVEL_NODES, 1, (0, 0, 0, 0, 0)
    put_cells(root.stack, 0, cells_at(player.stack))
    root.held, root.waiting = player.held, player.waiting
    root.back_to_back, root.combo = player.back_to_back, player.combo
    root.earned = root.dealt = root.risen = root.is_fatal = 0
    for depth in range(KNOWN_PIECES):
        start = end = depth % 2 * LEVEL_NODES
        for parent in range(size):
            end = _expand(memory, weights, queue, nodes[beam[parent]], depth, end)
        size = _best_distinct(memory, start, end, width)
        if not size or (depth and nodes[beam[0]].is_fatal):
            break
        best, agreeing = _first_move(nodes[beam[0]]), 0
        for each in range(size):
            agreeing += _first_move(nodes[beam[each]]) == best
        if agreeing == size:
            break
    return best
