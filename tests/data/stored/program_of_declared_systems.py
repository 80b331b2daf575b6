"""A program against the public names of declared systems. Never change what is here."""

import tempfile
from pathlib import Path

from tetris_ecs import (
    Board,
    Game,
    InPlay,
    LastLock,
    Locked,
    Mod,
    Phase,
    Piece,
    PieceLocked,
    Query,
    Tally,
    When,
)

mod = Mod(name="slide")


@mod.system(Phase.GRAVITY, when=When.set(Tally, "pieces"))
def slide(board: Board, pieces: Query[Piece, InPlay]) -> None:
    for piece, _ in pieces:
        while board.move_piece(piece, dx=-1):
            board.run_system("goal")


@mod.system(
    Phase.CLEAR, when=[When.any(Locked), When.now(LastLock, "tick")], again_after=PieceLocked
)
def pay(board: Board, tally: Tally) -> None:
    tally.score += 1000


def main():
    game = Game(queue="OO", mods=[mod], seed=1)
    game.tap("hard_drop")
    game.tick()
    assert (game.score, game.piece.cells[0][0]) == (1038, 0)
    with tempfile.TemporaryDirectory() as folder:
        game.save_replay(Path(folder) / "game.replay")
        opened = Game.from_replay(Path(folder) / "game.replay", mods=[mod])
    assert opened.checksum() == game.checksum()
    print("Every name works.")


if __name__ == "__main__":
    main()
