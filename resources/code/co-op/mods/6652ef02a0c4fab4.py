"""Each player has a colour, and a row that all of them have built scores a bonus.

A lesson in several players. The built-in systems loop over players and pieces already, so the
mode's `[players]` is all that sharing a board takes.
"""

from tetris_ecs import (
    Block,
    Board,
    InPlay,
    LinesCleared,
    Look,
    Mod,
    Paint,
    PieceLocked,
    PieceSpawned,
    Tally,
)

mod = Mod()
cheer = mod.sound("teamwork.wav")

COLORS = ["#36c3dd", "#f0923a", "#57c867", "#a862e0"]
BONUS = 300  # For each row, times the level.


@mod.state
class Team:
    rows: int = 0


@mod.on(PieceSpawned)
def dress(board: Board, event: PieceSpawned) -> None:
    """A piece takes the colour of whoever steers it, and wears their number until it locks."""
    player = board.player_of(event.piece)
    if player is not None and board.has(event.piece, InPlay):
        number = board.players.index(player)
        board.add(event.piece, Paint(COLORS[number] for _ in event.blocks))
        board.add(event.blocks[len(event.blocks) // 2], Look(glyph=str(number + 1)))


@mod.on(PieceLocked)
def undress(board: Board, event: PieceLocked) -> None:
    for block in event.blocks:
        if board.has(block, Block):
            board.remove(block, Look)


@mod.on(LinesCleared)
def reward(board: Board, event: LinesCleared) -> None:
    everyone, rows = set(COLORS[: len(board.players)]), 0
    for row in event.rows:
        if everyone <= {block.color for (_, y), block in event.vanished if y == row}:
            rows += 1
    if rows:
        board[Team].rows += rows
        board.clear_blocks([], points=BONUS * rows * board[Tally].level)
        board.announce("Teamwork")
        board.play(cheer)


@mod.figure("Team score", rank="highest", replaces="score")
def team_score(board: Board) -> int:
    return board[Tally].score


@mod.figure("Team rows")
def team_rows(board: Board) -> int:
    return board[Team].rows
