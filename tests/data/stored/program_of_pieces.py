"""A program against the public names of pieces, players and rules. Never change what is here."""

from tetris_ecs import (
    BLOCKED_BLOCK,
    FAR,
    GARBAGE_BLOCK,
    TICK,
    Attack,
    AttackSent,
    Board,
    BombAimed,
    BombExploded,
    Bombs,
    CheatEntered,
    Clear,
    Fall,
    Game,
    GameStarted,
    GarbageArrived,
    Held,
    Hold,
    Incoming,
    InPlay,
    Intent,
    Intents,
    Keys,
    Locked,
    LockTimer,
    Match,
    Mod,
    Move,
    OthersCleared,
    Phase,
    PieceDealt,
    PieceLocked,
    Queued,
    Source,
    SpawnTimer,
    Spin,
    Stats,
    TopOut,
    attack_for,
    entry_delay,
    is_difficult,
    level_at,
    points_for,
    top_level,
)

mod = Mod(replaces="start")
heard: set[type] = set()
EVENTS = {
    PieceDealt: "piece name",
    AttackSent: "rows",
    BombAimed: "x y",
    BombExploded: "x y vanished",
    CheatEntered: "",
    GarbageArrived: "rows",
    OthersCleared: "rows",
}


def hear(board: Board, event: object) -> None:
    assert all(hasattr(event, name) for name in EVENTS[type(event)].split())
    heard.add(type(event))


for kind in EVENTS:
    mod.on(kind)(hear)


@mod.on(GameStarted)
def lay_out(board: Board, event: GameStarted) -> None:
    row = [None, None, *[GARBAGE_BLOCK] * (board.width - 2)]
    board.lay_rows([[BLOCKED_BLOCK] * board.width, row, row])


@mod.grant(Move.FIRM_DROP)
def firm_drop(board: Board, piece, intent: Intent) -> bool:
    board.move_piece(piece, dx=0, dy=-board.room_below(piece), turn=0, intent=intent)
    return board.has_landed(piece) and board.piece_sees("down", piece)


@mod.on(PieceLocked)
def look(board: Board, event: PieceLocked) -> None:
    locked = board.get(event.piece, Locked)
    assert (locked.player, locked.tick, locked.overlapped, locked.at_spawn) == (
        None,
        1,
        False,
        False,
    )
    assert board.piece_cells(event.piece) == event.cells
    assert board.spin_corners(event.piece) == ((), ())


@mod.system(Phase.GRAVITY)
def play(board: Board) -> None:
    if board.ticks != 1 or board.over or not board.inputs:
        return
    [(player, (keys, intents, hold, timer))] = board.query(Keys, Intents, Hold, SpawnTimer)
    assert (keys.held, intents.pending, hold.used, timer.enters_on) == ([], [], False, 0)
    assert board.get(board.next[0], Queued).place == 0 and "left" in board.actions
    own = board.piece_of(player)
    assert board.player_of(board.hold_piece(own)) == player == board.get(board.held, Held).player
    piece = board.spawn_piece("O", x=0, player=None)
    assert board.get(piece, InPlay).player is None and board.kicks(piece, 1)[0] == (0, 0)
    assert board.get(piece, Fall).progress < TICK and board.get(piece, LockTimer).ticks == 0
    assert board.fits(piece, dx=1, dy=0, turn=0) and len(board.describe(board.stack[:1])) == 1
    assert board.grant(piece, Intent(Move.FIRM_DROP, FAR, Source.MOD))
    board.intend(Move.FALL, 1, piece=piece, source=Source.GRAVITY)
    board.lock_piece(piece)
    board.clear_rows(board.take_changed_rows()[1:])


def main() -> None:
    match = Match(2, "party", seed=1, mods=[mod])
    one, other = match.games
    one.release("left")
    match.tick()
    other.bomb(5, 1)
    other.cheat()
    match.tick()
    assert heard == set(EVENTS), heard
    assert (one.lines, one[Stats].clears, one[TopOut].reason) == (2, {(2, Spin.NONE): 1}, "")
    assert (one.attack, other[Bombs].used) == (2, 1)
    assert all(isinstance(each, Attack) for each in other[Incoming].attacks)

    reader, seen = Mod(), []
    reader.on(GameStarted)(lambda board, event: seen.append(board.rules))
    Game(mods=[reader])
    rules, four = seen[0], Clear(rows=4, spin=Spin.NONE, back_to_back=0, combo=0, perfect=False)
    assert (points_for(rules.score, four), attack_for(rules.attack, four)) == (800, 4)
    assert is_difficult(rules.score, 4, Spin.NONE) and level_at(rules.level, 1, 10) == 2
    assert top_level(rules) > 1 and entry_delay(rules.delay, 0, 0, False) == 0
    print("Every name works.")


if __name__ == "__main__":
    main()
