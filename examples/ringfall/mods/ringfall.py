"""Ringfall: pieces fall in towards a planet, and a full ring clears.

The rule `wrap = true` makes the ring, so the bots need no help. This mod teaches how to draw a
board in a shape of your own, with a camera that keeps the piece on top, where left is left.
"""

import math

from tetris_ecs import (
    Block,
    Board,
    Canvas,
    Falling,
    LastLock,
    LinesCleared,
    Mod,
    Phase,
    PieceMoved,
    PieceSpawned,
    Position,
    RenderView,
)

mod = Mod()
planet = mod.image("planet.png")
chime = mod.sound("chime.wav")
CORE = 3.8  # The radius of the floor, in cells.
MIDDLE = 12  # From the planet's centre to the sides and the bottom of the picture.
# Two triangles that fill a cell, but for a narrow gap.
WEDGE = (0.03, 0.04), (0.97, 0.04), (0.97, 0.96), (0.03, 0.04), (0.97, 0.96), (0.03, 0.96)


@mod.state
class Camera:
    target: int = 0  # Columns to the right of where the rules bring a piece in.
    column: float = 0.0  # This glides after the target.


@mod.on(PieceMoved)
def follow_piece(board: Board, event: PieceMoved) -> None:
    board[Camera].target += event.dx


@mod.on(PieceSpawned)
def enter_overhead(board: Board, event: PieceSpawned) -> None:
    """Bring the piece to the camera, so that the ring does not swing back after each drop."""
    columns = board[Camera].target % board.width
    board[Camera].target = 0  # `follow_piece` hears of the move, and adds the columns again.
    board.move_piece(event.piece, dx=columns)


@mod.system(Phase.SPAWN)
def glide(board: Board, camera: Camera) -> None:
    camera.column += math.remainder(camera.target - camera.column, board.width) / 4  # The near way.


@mod.on(LinesCleared)
def ring_the_chime(board: Board, event: LinesCleared) -> None:
    board.play(chime)


def bend(board: Board, x: float, y: float) -> tuple[float, float]:
    """Where a point of the flat board is in the round picture."""
    angle = math.tau * ((x - board[Camera].column) / board.width - 0.5)
    return MIDDLE + (CORE + y) * math.sin(angle), MIDDLE + (CORE + y) * math.cos(angle)


@mod.draw
def draw_well(board: Board, canvas: Canvas) -> None:
    canvas.hide_board(2 * MIDDLE, 2 * MIDDLE + 2)  # Pieces enter in the two rows at the top.
    canvas.circle(MIDDLE, MIDDLE, CORE + board.height + 0.15, color="#ef5a68")
    canvas.circle(MIDDLE, MIDDLE, CORE + board.height, color=canvas.background)
    for x in range(board.width):
        spoke = *bend(board, x, 0), *bend(board, x, board.height)
        canvas.line(*spoke, width=0.05, color=canvas.ink, opacity=0.12)
    age = (board.ticks - board[LastLock].tick) / 30
    if board[LastLock].rows and age < 1:  # The usual flash of a clear is hidden with the board.
        canvas.circle(MIDDLE, MIDDLE, CORE + age * board.height, color="gold", opacity=1 - age)
    canvas.image(planet, 0, 0, 2 * MIDDLE, 2 * MIDDLE)
    for _, ((x, y), block, _) in board.query(Position, Block, Falling):
        ghost = bend(board, x + 0.5, y + 0.5 - board.room_below())
        canvas.circle(*ghost, 0.42, color=block.color)  # Hollow, so it is never taken for a block.
        canvas.circle(*ghost, 0.28, color=canvas.background)


@mod.render
def draw_blocks(board: Board, view: RenderView) -> None:
    """The canvas has no wedge, so arcade draws the blocks, all in one call."""
    from arcade import shape_list, types

    points, colors = [], []
    for _, ((x, y), block) in board.query(Position, Block):
        color = types.Color.from_hex_string(block.color)
        for dx, dy in WEDGE:
            points.append(view.pixel(*bend(board, x + dx, y + dy)))
            colors.append(color.replace(a=round(190 + 65 * dy)))  # Lit from outside.
    if points:
        shape_list.create_triangles_filled_with_colors(points, colors).draw()
