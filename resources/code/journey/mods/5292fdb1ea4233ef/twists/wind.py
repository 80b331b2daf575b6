"""Gusts come with the music. Each gives warning, and then pushes the piece on the beat."""

from tetris_ecs import Board, Canvas, InPlay, Move, Phase, Query, When

from ..trip import mod, way_of

# Counted in beats, round and round.
WARNS_ON, BLOWS_ON, ROUND = 12, 16, 32
BEATS_BETWEEN_PUSHES = {1: 4, 2: 2, 3: 1}  # By the way's stars.
STREAKS = 9
gust = mod.sound("gust.ogg")


@mod.component
class Wind:
    direction: int = 0


@mod.system(Phase.GRAVITY, when=When.any(Wind))
def blow(board: Board, winds: Query[Wind], pieces: Query[InPlay]) -> None:
    if not board.on_beat():
        return
    beat = int(board.beat) % ROUND
    for _, (wind,) in winds:
        if beat == WARNS_ON:
            wind.direction = 2 * board.roll(2) - 1
            board.play(gust)
        elif beat == 0:
            wind.direction = 0
        board.set_scenery(cue=wind.direction)
        if beat >= BLOWS_ON and beat % BEATS_BETWEEN_PUSHES[way_of(board).stars] == 0:
            for piece, _ in pieces:
                if not board.has_landed(piece):  # A piece that has been placed stays put.
                    board.intend(Move.SHIFT, wind.direction, piece=piece)


@mod.draw
def sand(board: Board, canvas: Canvas) -> None:
    for _, (wind,) in board.query(Wind):
        if wind.direction:
            beat, middle = board.beat % ROUND, board.width / 2
            strength = min(1, (beat - WARNS_ON) / 2, ROUND - beat)
            for number in range(STREAKS):
                along = (board.beat * (0.3 + number % 3 / 12) + number * 0.618) % 1
                x = middle + wind.direction * (along - 0.5) * (board.width - 2)
                y = board.height * (0.4 + 0.55 * number / STREAKS)
                opacity = strength * 2.4 * along * (1 - along)
                canvas.line(x - 0.9, y, x + 0.9, y, width=0.05, color="#f5cf94", opacity=opacity)
            arrows = "→ → →" if wind.direction > 0 else "← ← ←"
            canvas.text(arrows, middle, board.height * 0.78, size=1.2, opacity=0.6 * strength)
