"""A program against the public names of finesse and handling. Never change what is here."""

from tetris_ecs import Action, Board, Game, Handling, KeptCharge, Mod, Phase, shortest_way

mod = Mod(name="coach")
ways = []


@mod.system(Phase.SCORE)
def look(board: Board) -> None:
    if board.ticks == 1:
        ways.append(shortest_way(board, "O", ((1, 0), (1, 1), (2, 0), (2, 1))))
        board.discard_piece(board.next[0])


def main():
    game = Game(queue="OIT", mods=[mod], handling=Handling(keep_charge=True))
    game.tap("left", "left", "left", "hard_drop")
    assert (game.finesse_faults, game.piece.name) == (1, "T")
    assert [(press.action, press.held) for press in ways[0]] == [
        (Action.LEFT, True),
        (Action.RIGHT, False),
    ]
    game.press("left")
    game.tick(4)
    game.press("right")
    game.tick()
    assert [charge.ticks for _, (charge,) in game.query(KeptCharge)] == [3]
    print("Every name works.")


if __name__ == "__main__":
    main()
