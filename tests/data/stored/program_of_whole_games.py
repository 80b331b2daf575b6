"""A program against the public names of whole games. Never change what is here."""

from tetris_ecs import (
    BlocksCleared,
    Board,
    Card,
    CardChosen,
    Game,
    Mod,
    NoGhost,
    Paint,
    PieceDealt,
    PieceLocked,
    RenderView,
    SpawnDelay,
    Timing,
)

mod = Mod(name="whole", title="A whole game", no_bots="it sees no colours")


@mod.state(saved=True, totals=["blocks"])
class Bank:
    blocks: int = 0


@mod.randomiser(history=3)
def deal(roll, pool, recent, board):
    return ["O"]


@mod.on(PieceDealt)
def paint(board: Board, event: PieceDealt) -> None:
    board.add(event.piece, Paint(colors=["red" for _ in board.shape_of(event.piece).cells]))
    board.add(event.piece, NoGhost())


@mod.on(PieceLocked)
def land(board: Board, event: PieceLocked) -> None:
    first, second = board.players
    assert board.held_by(second) is None and board.handling_of(first) == board.handling
    assert list(board.inputs_of(second)) == [("press", "hard_drop"), ("release", "hard_drop")]
    assert len(board.piece_cells(board.piece_of(first), turn=1)) == 4
    board.join(event.blocks, 0)
    board.clear_blocks(event.blocks, points=5, lines=1, attack=2)
    board.delay_spawn(ticks=3)
    board.announce("Gone")
    board.ask("Which?", [Card("Slow", about="No gravity", image=None), "Fast"])


@mod.on(BlocksCleared)
def count(board: Board, event: BlocksCleared) -> None:
    assert (event.points, event.lines, event.attack) == (5, 1, 2)
    board[Bank].blocks += len(event.vanished)


@mod.on(CardChosen)
def take(board: Board, event: CardChosen) -> None:
    assert (event.question, event.index, event.title) == ("Which?", 1, "Fast")
    timing = board[Timing]
    timing.gravity, timing.lock_ticks, timing.das, timing.arr = 2, 9, 5, 1
    timing.entry_ticks = timing.clear_ticks = 0
    assert board.lock_delay() == 9


@mod.figure("Banked", rank="highest", text="{} blocks", replaces="lines")
def banked(board: Board) -> int:
    return board[Bank].blocks


@mod.render(under=True)
def backdrop(board: Board, view: RenderView) -> None:
    view.pixel(0, 0)


def main() -> None:
    game = Game(mods=[mod], players=2)
    game.tap("hard_drop", player=1)
    game.tick(9)
    assert (game.players, game.ticks, game[SpawnDelay].until) == (2, 1, 4)
    assert game.question.title == "Which?" and game.question.cards[0].about == "No gravity"
    game.choose(1)
    game.tick()
    assert (game.figures, game[Timing].gravity, game.attack) == ({"Banked": 4}, 2, 2)
    assert "Grade" in Game(mode="master").figures
    print("Every name works.")


if __name__ == "__main__":
    main()
