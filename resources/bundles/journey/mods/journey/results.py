"""What is shown of the trip: the figures beside the board, and the results."""

from collections.abc import Iterator

from tetris_ecs import Board, ChartRow, Tally, tr, tr_context, tr_plural

from .places import PLACES
from .trip import Trip, mod, share_done, way_of


@mod.figure(tr("Stars"), rank="highest")
def stars(board: Board) -> int:
    return sum(stars for _, _, _, stars in board[Trip].diary)


def out_of_all(number: int) -> str:
    return tr("{number} of {total}", number=number, total=len(PLACES))


@mod.figure(tr_context("on a journey", "Place"), text=out_of_all, replaces="level")
def place_number(board: Board) -> int:
    return board[Trip].place + 1


@mod.figure(tr("Lines to go"), replaces="lines")
def lines_to_go(board: Board) -> int:
    return board[Trip].lines_to_go


def clock(board: Board, ticks: int) -> str:
    minutes, seconds = divmod(round(ticks / board.ticks_per_second), 60)
    return f"{minutes}:{seconds:02}"


@mod.result(tr_context("on a journey", "Place"))
def furthest(board: Board) -> tuple[str, str]:
    return out_of_all(place_number(board)), PLACES[board[Trip].place].title


@mod.result(tr_context("on a journey", "Way"))
def way(board: Board) -> tuple[str, str]:
    time = clock(board, board.ticks)
    return way_of(board).title, tr_context("how long it lasted", "for {time}", time=time)


@mod.result(tr("Lines"))
def lines(board: Board) -> tuple[int, str]:
    to_go = lines_to_go(board)
    remark = tr_plural("and {count} to go", "and {count} to go", to_go)
    return board[Tally].lines, remark if to_go else ""


@mod.chart(tr("The way to daybreak"))
def route(board: Board) -> Iterator[ChartRow]:
    """Every place, so that the player sees what lies ahead."""
    trip = board[Trip]
    finished = {place: rest for place, *rest in trip.diary}
    for number, place in enumerate(PLACES):
        if number in finished:
            ticks, points, stars = finished[number]
            remark = clock(board, ticks) if stars else tr("no star")
            yield ChartRow(place.title, points, remark, bar=1)
        elif number == trip.place and trip.arrived_on:
            points = board[Tally].score - trip.score_on_arrival
            yield ChartRow(place.title, points, tr("so far"), bar=share_done(board))
        else:
            ahead = tr_context("a place that is still to come", "ahead")
            yield ChartRow(place.title, remark=ahead if number > trip.place else "")
