"""A program against the public names of duels and fractions. Never change what is here."""

from tetris_ecs import Board, Handling, Match, Mod, Phase, Pressure, Timing

mod = Mod(name="reader")
heard = []


@mod.system(Phase.INPUT)
def listen(board: Board) -> None:
    player = board.players[0]
    board[Pressure].garbage = 1.5
    if board.inputs_of(player):
        heard.append((board.moment_of(player, 0), *board[Timing].waits(board.handling)))


def main():
    match = Match(2, mode="duel", seed=1, handling=Handling(das=7.5, arr=0.5), mods=[mod])
    game = match.games[0]
    game.press("left")
    match.tick(9)
    assert (heard, game.piece.cells[0][0]) == ([(0, 7.5, 0.5)], 0)
    assert (game[Pressure].grown(3), game[Pressure].wakes_on) == (4, 60)
    print("Every name works.")


if __name__ == "__main__":
    main()
