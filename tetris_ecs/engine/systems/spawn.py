"""Spawn: a player with no piece gets the next, once the rules' delay after a lock has passed."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import GameStarted
from tetris_ecs.engine.board.piece import Locked
from tetris_ecs.engine.board.player import Intents, SpawnTimer
from tetris_ecs.engine.board.state import LastLock
from tetris_ecs.engine.board.timing import SpawnDelay, Timing
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.speed import entry_delay
from tetris_ecs.rules.translatable import tr

mod = Mod(name="spawn")


@mod.on(GameStarted)
def spawn_first_piece(board: Board, event: GameStarted) -> None:
    """Give each player a piece, so that the game begins with it already in play."""
    for player, _ in board.query(SpawnTimer):
        _spawn_next(board, player)


@mod.system(Phase.SPAWN)
def spawn(board: Board, players: Query[SpawnTimer, Intents]) -> None:
    """Start the wait on the tick of a lock, and spawn when it is over, which may be at once."""
    for player, (timer, intents) in players:
        if board.piece_of(player) is not None or board.over:
            continue
        for _, (locked,) in board.query(Locked):
            if locked.player == player:
                _start_wait(board, timer, intents, locked)
        if board.ticks >= max(timer.enters_on, board[SpawnDelay].until):
            _spawn_next(board, player)


def _start_wait(board: Board, timer: SpawnTimer, intents: Intents, locked: Locked) -> None:
    if locked.tick > board.ticks:  # A mod has locked it too late for this tick to score.
        timer.enters_on = locked.tick
        return
    delay = _delay_after(board, board[LastLock])
    timer.enters_on = board.ticks + delay
    if delay:
        intents.pending.clear()  # Presses wait for the next piece only if it comes at once.


def _delay_after(board: Board, last: LastLock) -> int:
    """The ticks to wait: the entry delay, plus any clear's.

    `Timing` overrides the rules for each.
    """
    timing, rules = board[Timing], board.rules.delay
    entry = entry_delay(rules, board.ticks, last.lowest_row, False)
    clear = entry_delay(rules, board.ticks, last.lowest_row, True) - entry if last.rows else 0
    if timing.entry_ticks is not None:
        entry = timing.entry_ticks
    if timing.clear_ticks is not None and last.rows:
        clear = timing.clear_ticks
    return entry + clear


def _spawn_next(board: Board, player: Entity) -> None:
    if board.spawn_piece(player=player) is not None:
        return
    if held := board.held_by(player):  # A puzzle's queue has run out, so this is its last piece.
        board.spawn_piece(held, player=player)
    else:
        board.end(tr("No pieces left"))
