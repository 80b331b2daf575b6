"""The rules of Lighthouse. Its beam crosses two columns on each beat, at 126 beats a minute."""

from tetris_ecs import Game, Match

LEGEND = {"a": "#f5ab35", "b": "#2f9fc4"}
TICKS_A_COLUMN = 60 * 60 / 126 / 2


def harbour(*rows, **options):
    rows = [row.ljust(16, ".") for row in rows]
    return {"mode": "lighthouse", "seed": 1, "board": rows, "legend": LEGEND, **options}


def test_a_square_goes_on_the_half_beat_after_the_beam_has_left_it():
    game = Game(**harbour("....b", "....aa", "....aab"))
    game.tick(int(6 * TICKS_A_COLUMN) - 1)
    assert game.lines == 0
    game.tick(2)
    assert (game.lines, game.score) == (1, 10)
    assert game.rows()[-2:] == ("." * 16, "....b.b.........")


def test_an_unbroken_run_pays_by_its_square():
    game = Game(**harbour("..aaabb", "..aaabb"))
    game.tick(120)
    assert (game.lines, game.score) == (3, 90)


def test_a_piece_splits_as_it_lands():
    game = Game(**harbour(".......b", ".......b", queue=["Amber"]))
    game.tap("hard_drop")
    heights = [sum(row[x] != "." for row in game.rows()[-4:]) for x in (7, 8)]
    assert heights == [4, 2]


def test_a_run_of_four_sends_a_row_of_both_colours():
    match = Match(2, **harbour("..aaaaa", "..aaaaa"))
    with match.games[1].edit() as board:
        board.clear_blocks(board.stack)
    match.tick(300)
    match.games[1].tap("hard_drop")
    match.tick(5)
    board = match.games[1].board
    row = [board.at(x, 0) for x in range(6)]
    assert match.games[0].attack == 1
    assert {block.color for _, block in board.describe(filter(None, row))} == {*LEGEND.values()}
