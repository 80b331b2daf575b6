"""Getting on: arriving at a place, its pace, and leaving it once its lines are cleared."""

from tetris_ecs import (
    Board,
    Canvas,
    Entity,
    LastLock,
    LinesCleared,
    Phase,
    Query,
    Tally,
    Timing,
    When,
    tr,
)

from .ending import begin_daybreak
from .places import PLACES
from .rows import row, top_of
from .trip import STROLL, Departed, Passport, Trip, go_on, mod, share_done, way_of

ARRIVING_SECONDS = 3  # To read the title, before the first piece.
LEAVING_SECONDS = 2
SWEEP_TICKS = 5  # Between one row of the old stack and the next.
PLACE_POINTS = 1000  # For each star.


@mod.component
class Here:
    """Marks the entity of the place that is being played. It has that place's twist too."""


@mod.component
class Leaving:
    until: int


def arrive(board: Board, number: int) -> None:
    trip, passport, tally = board[Trip], board[Passport], board[Tally]
    trip.place, trip.lines_to_go, trip.lines_given = number, way_of(board).lines, 0
    trip.arrived_on, trip.score_on_arrival = board.ticks, tally.score
    passport.last_place = number
    tally.level = board.rules.level.first + number  # It multiplies the score.
    board.present(PLACES[number].presentation)
    board.create(Here(), PLACES[number].twist())
    board.delay_spawn(round(ARRIVING_SECONDS * board.ticks_per_second))
    set_the_pace(board)


def set_the_pace(board: Board) -> None:
    """Quicken a little through each place, and more from one place to a faster."""
    way, timing = way_of(board), board[Timing]
    pace = (PLACES[board[Trip].place].pace + share_done(board)) / len(PLACES)
    rows_a_second = way.slowest + (way.fastest - way.slowest) * pace * pace
    timing.gravity = rows_a_second / board.ticks_per_second
    timing.lock_ticks = round(board.ticks_per_second) if way is STROLL else None
    board.set_scenery(progress=share_done(board))


@mod.on(LinesCleared)
def count_lines(board: Board, event: LinesCleared) -> None:
    go_on(board, event.count)


@mod.system(Phase.SCORE, when=When.now(LastLock, "tick"))
def get_on(board: Board, trip: Trip, places: Query[Here]) -> None:
    for here, _ in places:
        set_the_pace(board)
        if not trip.lines_to_go and not board.over:
            depart(board, here)


def depart(board: Board, here: Entity) -> None:
    trip, passport, tally = board[Trip], board[Passport], board[Tally]
    # A rescue gets anyone to the end, so a star needs a third of the lines to be the player's.
    stars = way_of(board).stars if 3 * trip.lines_given <= 2 * way_of(board).lines else 0
    tally.score += PLACE_POINTS * stars
    ticks, points = board.ticks - trip.arrived_on, tally.score - trip.score_on_arrival
    trip.diary.append((trip.place, ticks, points, stars))
    if (trip.place, trip.way) not in passport.stamps:
        passport.stamps.append((trip.place, trip.way))
    passport.last_place = (trip.place + 1) % len(PLACES)
    passport.furthest = max(passport.furthest, passport.last_place)
    board.unlock(PLACES[trip.place].name)
    board.announce(tr("Onward"))
    board.delete(here)
    board.emit(Departed())
    board.create(Leaving(board.ticks + round(LEAVING_SECONDS * board.ticks_per_second)))
    board.delay_spawn()


@mod.system(Phase.CLEAR, when=When.any(Leaving))
def leave(board: Board, trip: Trip, leavings: Query[Leaving]) -> None:
    """Sweep the stack away from the top, so that every place begins with an empty board."""
    board.delay_spawn()
    for entity, (leaving,) in leavings:
        if top_of(board) and board.ticks % SWEEP_TICKS == 0:
            board.clear_blocks(row(board, top_of(board) - 1))
        elif not top_of(board) and board.ticks >= leaving.until:
            board.delete(entity)
            board.floor = board.rules.board.floor
            if trip.place + 1 < len(PLACES):
                arrive(board, trip.place + 1)
            else:
                begin_daybreak(board)


@mod.draw
def path(board: Board, canvas: Canvas) -> None:
    """A light that climbs the edge of the well, as the end of the place comes nearer."""
    if board.query(Here):
        x, y = board.width + 0.14, share_done(board) * board.height
        canvas.line(x, 0, x, y, width=0.1, opacity=0.8)
        canvas.circle(x, y, 0.15)
