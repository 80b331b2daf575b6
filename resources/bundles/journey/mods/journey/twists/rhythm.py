"""Pieces that land on the beat make a streak, which scores and shortens the way."""

from tetris_ecs import Board, Canvas, InPlay, PieceLocked, Tally, tr

from ..trip import go_on, mod, way_of

# In beats, by the way's stars. It is double after the beat, since speakers are a little late.
LEEWAY = {1: 0.15, 2: 0.11, 3: 0.08}
STREAK_FOR_A_LINE = 4
POINTS, MOST_STREAK = 50, 8
BOUNCE_ROWS = 2.5
stab = mod.sound("on-beat.ogg")


@mod.component
class Rhythm:
    streak: int = 0


@mod.on(PieceLocked)
def keep_time(board: Board, event: PieceLocked) -> None:
    for _, (rhythm,) in board.query(Rhythm):
        leeway = LEEWAY[way_of(board).stars]
        is_on_beat = (board.beat + leeway) % 1 <= 3 * leeway
        rhythm.streak = rhythm.streak + 1 if is_on_beat else 0
        board.set_scenery(cue=rhythm.streak / MOST_STREAK)
        if is_on_beat:
            board[Tally].score += POINTS * min(rhythm.streak, MOST_STREAK)
            board.play(stab)
            board.announce(tr("Beat ×{streak}", streak=rhythm.streak))
            if rhythm.streak % STREAK_FOR_A_LINE == 0:
                go_on(board, 1)


@mod.draw
def bounce(board: Board, canvas: Canvas) -> None:
    """An outline that bounces on the ghost, so that the beat can be seen with the sound off."""
    if board.query(Rhythm):
        for piece, _ in board.query(InPlay):
            room, phase = board.room_below(piece), board.beat % 1
            drop = room - min(room, BOUNCE_ROWS) * 4 * phase * (1 - phase)
            canvas.ghost([(x, y - drop) for x, y in board.piece_cells(piece)], opacity=0.45)
