"""The record of a lock or a clear, from when it is made until the tick that scores it has ended.

`LastLock` has room for one lock, and is read in `Phase.SCORE`. So a tick's second lock, and
whatever is made from that phase on, waits in `LateLock` and is the next tick's `LastLock`.
"""

from tetris_ecs.engine.board.piece import Fall, Locked, LockTimer, Piece
from tetris_ecs.engine.board.state import LastLock, LastPiece, LateLock
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.codecs import field_names
from tetris_ecs.engine.ecs.phase import Phase


def record_to_score(world: BoardWorld, *, is_lock: bool) -> tuple[LastLock, int]:
    """The record that a lock or a clear made now belongs in, and the tick that scores it."""
    is_in_time = world.ticks > 0 and (world.system is None or world.system.phase < Phase.SCORE)
    is_second_lock = is_lock and bool(world.queries[Locked,])
    if is_in_time and not is_second_lock:
        return world.states[LastLock], world.ticks
    late = world.states[LateLock]
    late.waiting = late.waiting or LastLock()
    return late.waiting, world.ticks + 1


def bring_in_late_lock(world: BoardWorld) -> None:
    """Copy the record that has waited in `LateLock` into this tick's `LastLock`."""
    late = world.states[LateLock]
    for name in field_names(LastLock):
        setattr(world.states[LastLock], name, getattr(late.waiting, name))
    late.waiting = None


def delete_scored_pieces(world: BoardWorld) -> None:
    """Delete the locked pieces that this tick has scored, saving their data in `LastPiece`."""
    for piece, (locked,) in world.queries[Locked,]:
        if locked.tick <= world.ticks:
            last, table = world.states[LastPiece], world.tables[piece]
            last.piece = table[Piece]
            last.fall, last.timer = table.get(Fall) or Fall(), table.get(LockTimer) or LockTimer()
            world.delete(piece)
