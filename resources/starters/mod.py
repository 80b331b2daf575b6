"""Each piece has a star. Clear stars for a bonus.

Play it:   tetris-ecs play --mod "NAME"
While you play, F5 loads your changes and F3 opens the inspector.
"""

from tetris_ecs import Board, Canvas, Falling, Look, Mod, Phase, PieceSpawned, Tally

mod = Mod()
bonus = mod.setting("bonus", 50, min=0, max=500, about="The points for a star.")


@mod.component
class Star:
    """Put on a block, it goes wherever the block goes."""


@mod.state
class Stars:
    """Each board has one of these. Keep everything that changes in a state or a component."""

    cleared: int = 0


@mod.on(PieceSpawned)
def add_star(board: Board, event: PieceSpawned) -> None:
    block = event.blocks[board.roll(len(event.blocks))]
    if board.has(block, Falling):  # Another mod may have heard first, and moved the piece on.
        board.add(block, Star())
        board.add(block, Look(glyph="*"))


@mod.system(Phase.SCORE)
def score_stars(board: Board) -> None:
    stars = board[Stars]
    on_board = sum(not board.has(block, Falling) for block, _ in board.query(Star))
    gone = board[Tally].pieces - on_board - stars.cleared
    stars.cleared += gone
    board[Tally].score += gone * board[bonus]


@mod.draw
def show_count(board: Board, canvas: Canvas) -> None:
    canvas.text(f"Stars: {board[Stars].cleared}", board.width / 2, board.height - 3, opacity=0.6)
