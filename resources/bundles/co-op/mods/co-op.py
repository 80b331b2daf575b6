"""Each player has a colour, and a row that all of them have built scores a bonus.

A lesson in several players. The built-in systems loop over players and pieces already, so the
mode's `[players]` is all that sharing a board takes.
"""

from collections.abc import Iterator

from tetris_ecs import (
    Block,
    Board,
    ChartRow,
    InPlay,
    LinesCleared,
    Look,
    Mod,
    Paint,
    PieceLocked,
    PieceSpawned,
    Tally,
    tr,
    tr_context,
    tr_number,
)

mod = Mod()
cheer = mod.sound("teamwork.wav")

COLORS = ["#36c3dd", "#f0923a", "#57c867", "#a862e0"]
BONUS = 300  # For each row, times the level.


@mod.state
class Team:
    rows: int = 0  # That had blocks from everyone.
    bonus: int = 0
    run: int = 0  # Of such rows, with no other between them.
    best_run: int = 0
    last_to_lock: int = 0  # A player's number, from 0.


@mod.state
class Shares:
    """What each player has done, by their number."""

    pieces: list[int] = [0] * len(COLORS)
    blocks_cleared: list[int] = [0] * len(COLORS)
    rows_finished: list[int] = [0] * len(COLORS)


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


@mod.on(PieceLocked)
def count_piece(board: Board, event: PieceLocked) -> None:
    if (player := board.player_of(event.piece)) is not None:
        board[Team].last_to_lock = board.players.index(player)
        board[Shares].pieces[board[Team].last_to_lock] += 1


@mod.on(LinesCleared)
def count_shares(board: Board, event: LinesCleared) -> None:
    board[Shares].rows_finished[board[Team].last_to_lock] += event.count
    for _, block in event.vanished:
        if block.color in COLORS:
            board[Shares].blocks_cleared[COLORS.index(block.color)] += 1


@mod.on(LinesCleared)
def reward(board: Board, event: LinesCleared) -> None:
    team, everyone, rows = board[Team], set(COLORS[: len(board.players)]), 0
    for row in event.rows:
        is_shared = everyone <= {block.color for (_, y), block in event.vanished if y == row}
        rows += is_shared
        team.run = team.run + 1 if is_shared else 0
        team.best_run = max(team.best_run, team.run)
    if rows:
        points = BONUS * rows * board[Tally].level
        team.rows, team.bonus = team.rows + rows, team.bonus + points
        board.clear_blocks([], points=points)
        board.announce(tr("Teamwork"))
        board.play(cheer)


@mod.figure(tr("Team score"), rank="highest", replaces="score")
def team_score(board: Board) -> int:
    return board[Tally].score


@mod.figure(tr("Team rows"))
def team_rows(board: Board) -> int:
    return board[Team].rows


@mod.result(tr("Team rows"))
def rows_together(board: Board) -> tuple[int, str]:
    return board[Team].rows, tr("of {lines} cleared", lines=tr_number(board[Tally].lines))


@mod.result(tr_context("rows one after another", "Best run"))
def best_run(board: Board) -> tuple[int, str]:
    return board[Team].best_run, tr("team rows")


@mod.result(tr("Team bonus"))
def bonus(board: Board) -> tuple[int, str]:
    return board[Team].bonus, tr("points")


@mod.chart(tr("Each player's share of the cleared rows"))
def shares(board: Board) -> Iterator[ChartRow]:
    done = board[Shares]
    for number in range(len(board.players)):
        share = done.blocks_cleared[number] / max(1, sum(done.blocks_cleared))
        pieces, rows = tr_number(done.pieces[number]), tr_number(done.rows_finished[number])
        remark = tr("Pieces: {pieces} · Rows finished: {rows}", pieces=pieces, rows=rows)
        player = tr("Player {number}", number=number + 1)
        yield ChartRow(player, tr_number(share, ".0%"), remark, share, COLORS[number])
