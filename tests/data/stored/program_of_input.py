"""A program against the public names of a mod's input. Never change what is here."""

from tetris_ecs import Board, Game, Mod, Phase, PointerMoved

mod = Mod(name="reader")
step = mod.action("step", key=["up", "click"], label="Step", repeat=True)
heard = []


@mod.on(PointerMoved)
def follow(board: Board, event: PointerMoved) -> None:
    heard.append((board.players.index(event.player), event.x, event.y))


@mod.system(Phase.INPUT)
def count(board: Board) -> None:
    if board.pressed(step):
        heard.append(board.ticks)


def main():
    game = Game(mods=[mod])
    game.point(3, 4, player=0)
    game.press("step")
    game.tick(14)
    assert heard == [(0, 3, 4), 1, 11, 13]
    print("Every name works.")


if __name__ == "__main__":
    main()
