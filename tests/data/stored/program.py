"""A program against every public name. Add to it, but never change what is here."""

import copy
import pickle
import sys
from pathlib import Path

import esper

from tetris_ecs import (
    WALL,
    Action,
    Block,
    Board,
    Bot,
    Canvas,
    Entity,
    Falling,
    Game,
    GameOver,
    GameStarted,
    GarbageRose,
    Handling,
    Intent,
    Landing,
    LastLock,
    LevelReached,
    LinesCleared,
    Look,
    Match,
    Mod,
    Move,
    MoveRefused,
    Neighbours,
    Phase,
    Piece,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Placement,
    Position,
    Scored,
    Source,
    Spin,
    Tally,
    TetrisError,
)

mod = Mod(needs=[])
bonus = mod.setting("bonus", 1, min=0, max=9, about="For each poke.")
poke = mod.action("poke", key="e", label="Poke")
dot = mod.shape("Dot", "#", color="red", weight=0)
heard = set()
EVENTS = {
    GameStarted: "",
    GameOver: "won reason",
    GarbageRose: "rows",
    LevelReached: "level",
    LinesCleared: "count rows vanished",
    MoveRefused: "intent",
    PieceHeld: "name",
    PieceLocked: "name blocks cells",
    PieceMoved: "name intent dx dy cells",
    PieceSpawned: "name blocks cells by_hold",
    Scored: "points name rows spin back_to_back combo perfect",
}


@mod.state
class Notes:
    marked: Entity | None = None


@mod.component
class Mark:
    tick: int = 0


@mod.message
class Wave:
    size: int


def hear(board: Board, event: object) -> None:
    heard.add((type(event), len([getattr(event, name) for name in EVENTS[type(event)].split()])))


for kind in EVENTS:
    mod.on(kind)(hear)


@mod.on(Wave)
def splash(board: Board, wave: Wave) -> None:
    board.deal(dot, place=wave.size)


@mod.system(Phase.GRAVITY)
def poked(board: Board) -> None:
    for intent in board.intents:
        if intent == Intent(Move.TURN, 2, Source.PRESS):
            board.refuse(intent)
    if not board.pressed(poke) or board.holding(Action.LEFT):
        return
    board.intend(Move.SHIFT, -9)
    board.intend(Move.SHIFT, -1)
    board.push_row(gap=board.roll(1))
    block = board[Notes].marked = board.add_block(0, 9, color="teal")
    board.add(block, Mark(board.ticks))
    board.add(block, Look(color="gold", opacity=0.5, glyph="!"))
    board.move_block(block, 1, 0)
    board.recolor(block, "#123")
    assert board.get(block, Position) == (1, 9) and board.at(-1, 0) is WALL
    assert board.group(block) == [block] and board.query(Mark)[0][0] in board.stack
    assert board.get(block, Block).color == "#112233" and not board.get(block, Neighbours).blocks
    assert board.has(board.falling[0], Falling) and not board.piece_sees("down")
    assert (len(board.piece_cells()), board[Piece].rotation) == (4, 0)
    assert board[LastLock].spin is Spin.NONE and board.width * board.height == 200
    board.remove(block, Look)
    board.remove_block(block)
    board.delete(board.create(Mark()))
    board[Tally].score += board[bonus] * board.ticks_per_second // 60
    board.emit(Wave(0))
    board.send(Wave(1), to="all")


@mod.replace("spin")
class NoSpins(esper.Processor):
    def process(self, board: Board) -> None:
        if board.ticks > 9999:
            board.end("Too long", won=False)


@mod.goal("Clear ten lines")
def ten(board: Board) -> bool:
    return board[Tally].lines >= 10


@mod.randomiser
def only_i(roll, pool, recent):
    return ["I"]


@mod.draw
def paint(board: Board, canvas: Canvas) -> None:
    canvas.rect(0, 0, 1, 1, color=canvas.background, opacity=0.5)
    canvas.circle(1, 1, 0.5, color=canvas.ink)
    canvas.line(0, 0, 1, 1, width=0.1)
    canvas.text("Hello", 5, 5, size=1)


@mod.bot
class Low(Bot):
    pieces_per_second, holds, tucks = 10, False, False

    def judge(self, landing: Landing) -> float:
        assert len(landing.heights) == landing.width and landing.cells and not landing.spin
        return landing.lines - landing.landing_height - landing.holes


def main(folder: Path) -> None:
    handling = Handling(das=8, arr=1, soft_drop=10, das_cut=1, drop_guard=2, buffering=False)
    options = {"seed": 1, "size": (10, 20), "start_level": 1, "shapes": "tetrominoes"}
    options |= {"mode": "endless", "board": ["XXXXXXXXX."] * 12, "queue": "O", "handling": handling}
    match = Match(2, "modern", mods=[mod], **options | {"board": ["XXXXXXXXX."]})
    match.games[0].tap(poke)
    match.tick(2)
    assert (match.games[1].next[1], match.over, match.copy().winner) == ("Dot", False, None)
    match.save_replay(folder / "match.replay")
    game = Game("modern", mods=[mod], **options)
    game.press(Action.HOLD)
    game.release(Action.HOLD)
    game.bomb(0, 0)
    game.cheat()
    game.tick(1)
    while not game.over:
        best: Placement = min(game.placements(), key=lambda each: (each.hold, each.cells[0][1]))
        assert best.presses[-1] is Action.HARD_DROP and best.name and best.rotation < 4
        game.place(best)
    assert (game.won, game.lines, game.level, game.pieces, game.held) == (True, 12, 2, 3, "O")
    assert heard == {(kind, len(fields.split())) for kind, fields in EVENTS.items()}
    game = Game.from_puzzle(Path(__file__).with_name("puzzle.toml"), seed=3)
    assert (game.piece.name, len(game.piece.cells), game.piece.rotation) == ("Bar", 4, 0)
    assert (game.width, game.height, game.seed, game.notices) == (6, 9, 3, ())
    assert (game.rows()[-1], game.score, game.ticks, len(game.query(Falling))) == (
        "======",
        0,
        0,
        4,
    )
    twins = game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    assert {each.checksum() for each in twins} == {game.checksum()}
    game.save_replay(folder / "game.replay")
    try:
        Game(size=(1, 1))
    except TetrisError:
        print("Every name works.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
