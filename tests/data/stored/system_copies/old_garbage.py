"""Garbage: rows sent by opponents wait their turn, and then rise."""

from tetris_ecs import Attack, Board, GarbageArrived, Incoming, LastLock, Mod, Phase

mod = Mod(replaces="garbage")


@mod.on(GarbageArrived)
def receive(board: Board, event: GarbageArrived) -> None:
    """Choose the gap of these rows, and start their wait."""
    if event.rows > 0:
        ready_on = board.ticks + board.rules.attack.wait_ticks
        board[Incoming].attacks.append(Attack(event.rows, board.roll(board.width), ready_on))


@mod.system(Phase.SPAWN)
def rise(board: Board) -> None:
    """Push up the rows that are ready: at once, or after a lock that has cleared nothing."""
    attacks = board[Incoming].attacks
    if not attacks or board.over:
        return
    rules, last = board.rules.attack, board[LastLock]
    if not rules.at_once and (last.tick != board.ticks or last.rows):
        return
    room = rules.most_rows  # That may rise on one tick.
    while room and attacks and attacks[0].ready_on <= board.ticks:
        attack = attacks[0]
        rows = min(room, attack.rows)
        board.push_row(None if rules.blocked else attack.gap, count=rows, blocked=rules.blocked)
        room -= rows
        attack.rows -= rows
        if not attack.rows:
            del attacks[0]
