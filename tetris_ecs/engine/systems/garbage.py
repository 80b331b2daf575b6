"""Garbage: rows sent by opponents wait their turn, and then rise."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.state import Attack, Incoming, LastLock, Pressure
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="garbage")


@mod.on(GarbageArrived)
def receive(board: Board, event: GarbageArrived) -> None:
    """Queue the rows that an opponent has sent, with a random gap and the rules' wait."""
    rows = board[Pressure].grown(event.rows)
    if rows > 0:
        ready_on = board.ticks + board.rules.attack.wait_ticks
        board[Incoming].attacks.append(Attack(rows, board.roll(board.width), ready_on))


@mod.system(Phase.SPAWN, when=When.set(Incoming, "attacks"))
def rise(board: Board, incoming: Incoming, last: LastLock) -> None:
    """Push up the rows that are ready: at once, or after a lock that has cleared nothing."""
    rules, attacks = board.rules.attack, incoming.attacks
    is_due = rules.at_once or (last.tick == board.ticks and not last.rows)
    if not is_due or board.over:
        return
    room = rules.most_rows  # The most that may rise on one tick.
    while room and attacks and attacks[0].ready_on <= board.ticks:
        attack = attacks[0]
        rows = min(room, attack.rows)
        board.push_row(None if rules.blocked else attack.gap, count=rows, blocked=rules.blocked)
        room -= rows
        attack.rows -= rows
        if not attack.rows:
            del attacks[0]
