"""Spawn: the next piece enters, once the rules' delay after a lock has passed."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.dealing import enter, take_next, top_up
from tetris_ecs.board.events import GameStarted
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.speed import entry_delay

mod = Mod(name="spawn")


@mod.on(GameStarted)
def deal_first_piece(board: Board, event: GameStarted) -> None:
    board.queue.upcoming = [(name, 0) for name in board.setup.queue]
    board.hold.name = board.setup.held
    top_up(board)
    _next_piece(board)


@mod.system(Phase.SPAWN)
def spawn(board: Board) -> None:
    if board.sight.falling or board.result.over:
        return
    queue, last = board.queue, board.last_lock
    if last.tick == board.ticks and last.locked:
        delay = entry_delay(board.rules.delay, board.ticks, last.lowest_row, last.rows > 0)
        queue.enters_on = board.ticks + delay
        if delay:
            board.pending.clear()
    if board.ticks >= queue.enters_on:
        _next_piece(board)
        board.deliver()


def _next_piece(board: Board) -> None:
    hold = board.hold
    hold.used = False
    dealt = take_next(board)
    if dealt is None and hold.name is not None:
        dealt, hold.name = (hold.name, hold.rotation), None  # A puzzle's last piece.
    if dealt is None:
        board.end("No pieces left")
    else:
        enter(board, *dealt)
