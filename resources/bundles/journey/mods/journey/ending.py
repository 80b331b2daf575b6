"""The ending: the sun rises, the fireflies are let go, and the night is told over."""

import math

from tetris_ecs import Action, Board, Canvas, Phase, Query, Tally, When, tr, tr_join, tr_plural

from .places import PLACES
from .trip import Trip, mod, way_of
from .twists.fireflies import draw_firefly

SECONDS = 30
TITLE_SECONDS = 7  # Its words wait until the title has gone.
LINE_SECONDS = 1.4
FIREFLIES = 12
DAYBREAK = mod.presentation(
    tr("Daybreak"),
    tr("You have come through the night."),
    theme="daybreak",
    tune="daybreak",
    tempo=80,
)


@mod.component
class Sunrise:
    since: int


def begin_daybreak(board: Board) -> None:
    board.present(DAYBREAK)
    board.unlock("daybreak")
    board.create(Sunrise(board.ticks))


@mod.system(Phase.CLEAR, when=When.any(Sunrise))
def rise(board: Board, sunrises: Query[Sunrise]) -> None:
    board.delay_spawn()
    for _, (sunrise,) in sunrises:
        seconds = (board.ticks - sunrise.since) / board.ticks_per_second
        board.set_scenery(progress=seconds / SECONDS)
        is_skipped = seconds > TITLE_SECONDS and board.pressed(Action.HARD_DROP)
        if seconds >= SECONDS or is_skipped:
            board.end(tr("Daybreak"), won=True)


def story_of(board: Board) -> list[str]:
    places = [PLACES[number].title for number, *_ in board[Trip].diary]
    lines = tr_plural("{count} line", "{count} lines", board[Tally].lines)
    summary = tr_join(" · ", (way_of(board).title, lines))
    return [*places, "", summary, "", tr("Thank you for playing.")]


@mod.draw
def tell(board: Board, canvas: Canvas) -> None:
    for _, (sunrise,) in board.query(Sunrise):
        if board.over:
            return
        canvas.hide_board()
        canvas.hide_panels()
        seconds = (board.ticks - sunrise.since) / board.ticks_per_second
        for number in range(FIREFLIES):
            x = board.width * (0.5 + 0.9 * math.sin(number * 2.4)) + math.sin(seconds / 2 + number)
            draw_firefly(canvas, x, seconds * (0.7 + number % 4 / 8) - number, 0.4)
        story, pitch = story_of(board), board.height / 17
        if seconds > TITLE_SECONDS:
            canvas.text(tr("Drop to go on"), board.width / 2, pitch, size=0.45 * pitch, opacity=0.8)
        for number, line in enumerate(story):
            y = board.height / 2 + pitch * (len(story) / 2 - number)
            opacity = seconds - TITLE_SECONDS - number * LINE_SECONDS
            if line and opacity > 0:
                canvas.text(line, board.width / 2, y, size=0.7 * pitch, opacity=opacity)
