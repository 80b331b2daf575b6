"""Spawn: a player with no piece gets the next, once the rules' delay after a lock has passed."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import GameStarted
from tetris_ecs.board.piece import Locked
from tetris_ecs.board.player import Intents, SpawnTimer
from tetris_ecs.board.state import LastLock
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.speed import entry_delay

mod = Mod(name="spawn")


@mod.on(GameStarted)
def spawn_first_piece(board: Board, event: GameStarted) -> None:
    """A game begins with its first piece already in play."""
    for player, _ in board.query(SpawnTimer):
        _spawn_next(board, player)


@mod.system(Phase.SPAWN)
def spawn(board: Board) -> None:
    """Start the wait on the tick of a lock, and spawn when it is over, which may be at once."""
    for player, (timer, intents) in board.query(SpawnTimer, Intents):
        if board.piece_of(player) is not None or board.over:
            continue
        for _, (locked,) in board.query(Locked):
            if locked.player == player:
                _start_wait(board, timer, intents, locked)
        if board.ticks >= timer.enters_on:
            _spawn_next(board, player)


def _start_wait(board: Board, timer: SpawnTimer, intents: Intents, locked: Locked) -> None:
    if locked.tick > board.ticks:  # A mod has locked it too late for this tick to score.
        timer.enters_on = locked.tick
        return
    last = board[LastLock]
    delay = entry_delay(board.rules.delay, board.ticks, last.lowest_row, last.rows > 0)
    timer.enters_on = board.ticks + delay
    if delay:
        intents.pending.clear()  # Presses wait for the next piece only if it comes at once.


def _spawn_next(board: Board, player: Entity) -> None:
    if board.spawn_piece(player=player) is not None:
        return
    if board.held is not None:  # A puzzle's queue has run out, so its last piece is the held one.
        board.spawn_piece(board.held, player=player)
    else:
        board.end("No pieces left")
