"""Pieces split as they land, and a beam sweeps away squares of one colour, on the beat."""

from tetris_ecs import Block, Board, Canvas, GarbageRose, Mod, Neighbours, Position, Tally

mod = Mod()
lens, glow, chime = mod.image("lens.png"), mod.image("glow.png"), mod.sound("chime.wav")
COLUMNS_A_BEAT = 2


@mod.state
class Beam:
    run: int = 0  # The squares that it has caught since its last clear.


@mod.component
class Lit:
    """The beam has caught this block, which goes when the run ends."""


def find_squares(board: Board) -> list[tuple[int, int]]:
    """The bottom left cell of each square of one colour. Squares may overlap."""
    colors = {}
    for block in board.stack:
        x, y = board.get(block, Position)
        colors[x, y] = board.get(block, Block).color
    return [
        (x, y)
        for (x, y), color in colors.items()
        if color == colors.get((x + 1, y)) == colors.get((x, y + 1)) == colors.get((x + 1, y + 1))
    ]


def settle(board: Board) -> None:
    """Drop whatever hangs, from the floor up. Blocks are drawn joined by colour, not by piece."""
    amber = board.setup.pack.shapes[0].color
    for block in board.stack:
        board.join(block, 1 if board.get(block, Block).color == amber else 2)
        while board.get(block, Neighbours).down is None:
            board.move_block(block, 0, -1)


@mod.replace("line_clear")
def sweep(board: Board, beam: Beam) -> None:
    """On each half beat the beam enters a column, and catches the squares that start there."""
    settle(board)
    if not board.on_beat(COLUMNS_A_BEAT):
        return
    column = int(board.beat * COLUMNS_A_BEAT) % board.width
    lit = {block: at.x for block, (_, at) in board.query(Lit, Position)}
    is_gap = column not in [*lit.values(), *(x for x, _ in find_squares(board))]
    if lit and (is_gap or column == 0):
        points = 10 * beam.run**2
        board.clear_blocks(list(lit), points=points, lines=beam.run, attack=beam.run // 4)
        board.announce(f"Run of {beam.run}")
        board.play(chime)
        beam.run = 0
        settle(board)  # At once, or the piece in play could slip in under the stack.
    rows = [y for x, y in find_squares(board) if x == column]
    beam.run += len(rows)
    for block in board.stack:
        x, y = board.get(block, Position)
        if x in (column, column + 1) and (y in rows or y - 1 in rows):
            board.add(block, Lit())


@mod.on(GarbageRose)
def chequer(board: Board, event: GarbageRose) -> None:
    """Grey garbage would be one great square, and a gift. A chequer has none."""
    shapes = board.setup.pack.shapes
    for block in board.stack:
        x, y = board.get(block, Position)
        if y < event.rows:
            board.recolor(block, shapes[(x + y) % 2].color)


@mod.draw
def draw_beam(board: Board, canvas: Canvas) -> None:
    for x, y in find_squares(board):
        canvas.image(lens, x, y, 2, 2)
    for _, (_, (x, y)) in board.query(Lit, Position):
        canvas.rect(x, y, color="white", opacity=0.6)
    edge = board.beat * COLUMNS_A_BEAT % board.width
    canvas.image(glow, max(0, edge - 3), 0, min(3, edge), board.height)


@mod.figure("Squares", replaces="lines")
def squares(board: Board) -> int:
    return board[Tally].lines


@mod.judge
def judge(board: Board) -> float:
    """The beam comes long after a bot has moved, so count the squares that are waiting for it."""
    worth = 6.0 * (len(find_squares(board)) + board[Tally].lines)
    for block in board.stack:
        color = board.get(block, Block).color
        for other in board.get(block, Neighbours).blocks:
            worth += 1 if board.get(other, Block).color == color else -0.5
        worth -= board.get(block, Position).y ** 2 / 10
    return worth
