"""An endless well, four wide, with three blocks left in it. Every piece must clear a row.

When a combo breaks, it shows a drop that would have kept it, if there was one.
"""

from collections.abc import Iterator

from tetris_ecs import (
    Action,
    Block,
    Board,
    Canvas,
    Entity,
    GameStarted,
    LastLock,
    Mod,
    Phase,
    PieceLocked,
    PieceSpawned,
    Stats,
    Tally,
    TopOut,
    tr,
    tr_context,
)

mod = Mod(needs=["calm"], title="Four-wide")
tries = mod.setting("tries", 6, min=1, max=100, about="How many combos make a drill.")

Cells = list[tuple[int, int]]

WIDE = 4
LONGEST = 100  # A combo this long ends the drill, or an expert's might never end.
BROKEN_TICKS = 75
RESIDUES = [
    [(0, 0), (1, 0), (2, 0)],
    [(1, 0), (2, 0), (3, 0)],
    [(0, 0), (0, 1), (1, 1)],
    [(3, 0), (3, 1), (2, 1)],
]


@mod.state
class Well:
    broken: int = 0
    resets_on: int = 0
    way: list[tuple[int, int]] = []  # A drop that keeps the combo.
    way_name: str = ""
    locked: list[Entity] = []


def left_of(board: Board) -> int:
    return (board.width - WIDE) // 2


def build_walls(board: Board) -> None:
    left = left_of(board)
    for y in range(board.setup.room_for_rows):
        for x in (*range(left), *range(left + WIDE, board.width)):
            if board.at(x, y) is None:
                board.add_block(x, y)


def drops(board: Board, piece: Entity, stack: set[tuple[int, int]]) -> Iterator[Cells]:
    """Each straight drop into the well that clears a row. Both go by the well's own columns."""
    cells = list(board.shape_of(piece).cells)
    for _ in range(4):
        width = max(x for x, _ in cells) + 1
        for dx in range(WIDE - width + 1):
            under = [row + 1 - y for column, row in stack for x, y in cells if column == x + dx]
            landed = [(x + dx, y + max([0, *under])) for x, y in cells]
            filled = stack.union(landed)
            if any(all((x, y) in filled for x in range(WIDE)) for _, y in landed):
                yield landed
        cells = [(y, width - 1 - x) for x, y in cells]


@mod.on(GameStarted)
def reset(board: Board, event: GameStarted | None = None) -> None:
    """The three blocks are ones that the first piece can clear a row on, if any are."""
    for block in board.stack:
        board.remove_block(block)
    first = [*filter(None, [board.piece_of(board.players[0])]), *board.next][:1]
    fair = [each for each in RESIDUES if first and any(drops(board, first[0], set(each)))]
    for x, y in (fair or RESIDUES)[board.roll(len(fair or RESIDUES))]:
        board.add_block(left_of(board) + x, y)
    build_walls(board)


@mod.on(PieceSpawned)
def find_way(board: Board, event: PieceSpawned) -> None:
    """What was open before a hold still counts, since the hold was the player's choice."""
    well, left = board[Well], left_of(board)
    if event.by_hold or board.piece_of(event.piece) is None:
        return
    rows = range(board.height)
    stack = {(x, y) for x in range(WIDE) for y in rows if board.at(left + x, y) is not None}
    others = [*filter(None, [board.held]), *board.next][:1] if Action.HOLD in board.actions else []
    well.way = []
    for piece in (*others, event.piece):
        if cells := next(drops(board, piece, stack), None):
            well.way, well.way_name = [(left + x, y) for x, y in cells], board.shape_of(piece).name


@mod.on(PieceLocked)
def note_lock(board: Board, event: PieceLocked) -> None:
    board[Well].locked = list(event.blocks)
    board[TopOut].reason = ""  # A piece on top of a wall only breaks the combo.


@mod.system(Phase.SCORE)
def judge(board: Board) -> None:
    well, last = board[Well], board[LastLock]
    if board.over:
        return
    if well.resets_on == board.ticks:
        reset(board)
    elif last.tick == board.ticks and last.rows:
        build_walls(board)
        if combo(board) >= LONGEST:
            board.end(tr("Drill done"), won=True)
    elif last.tick == board.ticks:
        well.broken, well.resets_on = well.broken + 1, board.ticks + BROKEN_TICKS
        board.clear_blocks(block for block in well.locked if board.has(block, Block))
        board.announce(tr_context("a combo", "Broken"))
        board.delay_spawn(BROKEN_TICKS)
        if not tries_left(board):
            board.end(tr("Drill done"), won=True)


@mod.draw
def draw_way(board: Board, canvas: Canvas) -> None:
    well = board[Well]
    if board.ticks >= well.resets_on or board.over:
        return
    if well.way:
        words = tr("The {shape} would have kept it", shape=well.way_name)
    else:
        words = tr("No straight drop was left")
    canvas.paragraph(words, left_of(board) + WIDE / 2, 0.6 * board.height, WIDE - 0.2, size=0.55)
    for shape in board.setup.pack.shapes:
        if shape.name == well.way_name:
            canvas.ghost(well.way, color=shape.color)


@mod.figure(tr("Best combo"), rank="highest", replaces="score")
def best_combo(board: Board) -> int:
    return board[Stats].best_combo


@mod.figure(tr("Tries left"), replaces="level")
def tries_left(board: Board) -> int:
    return board[tries] - board[Well].broken


@mod.figure(tr("Combo"), replaces="lines")
def combo(board: Board) -> int:
    """As the call-out counts it, from the second clear."""
    return max(0, board[Tally].clears_in_a_row - 1)
