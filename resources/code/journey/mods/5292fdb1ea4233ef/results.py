"""What is shown of the trip: the figures beside the board, and the results."""

from collections.abc import Iterator

from tetris_ecs import Board, ChartRow, Tally

from .places import PLACES
from .trip import Trip, mod, share_done, way_of


@mod.figure("Stars", rank="highest")
def stars(board: Board) -> int:
    return sum(stars for _, _, _, stars in board[Trip].diary)


@mod.figure("Place", text=f"{{}} of {len(PLACES)}", replaces="level")
def place_number(board: Board) -> int:
    return board[Trip].place + 1


@mod.figure("Lines to go", replaces="lines")
def lines_to_go(board: Board) -> int:
    return board[Trip].lines_to_go


def clock(board: Board, ticks: int) -> str:
    minutes, seconds = divmod(round(ticks / board.ticks_per_second), 60)
    return f"{minutes}:{seconds:02}"


@mod.result("Place")
def furthest(board: Board) -> tuple[str, str]:
    return f"{place_number(board)} of {len(PLACES)}", PLACES[board[Trip].place].title


@mod.result("Way")
def way(board: Board) -> tuple[str, str]:
    return way_of(board).title, f"for {clock(board, board.ticks)}"


@mod.result("Lines")
def lines(board: Board) -> tuple[int, str]:
    to_go = lines_to_go(board)
    return board[Tally].lines, f"and {to_go} to go" if to_go else ""


@mod.chart("The way to daybreak")
def route(board: Board) -> Iterator[ChartRow]:
    """Every place, so that the player sees what lies ahead."""
    trip = board[Trip]
    finished = {place: rest for place, *rest in trip.diary}
    for number, place in enumerate(PLACES):
        if number in finished:
            ticks, points, stars = finished[number]
            yield ChartRow(place.title, points, clock(board, ticks) if stars else "no star", bar=1)
        elif number == trip.place and trip.arrived_on:
            points = board[Tally].score - trip.score_on_arrival
            yield ChartRow(place.title, points, "so far", bar=share_done(board))
        else:
            yield ChartRow(place.title, remark="ahead" if number > trip.place else "")
