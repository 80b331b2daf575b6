"""Pairs' rules. R, Y, G, B and P are blocks of each colour, and X is a stone."""

from tests.support import inside, play, wait_for_piece
from tetris_ecs import Block, Falling, Game, Incoming, Match, Paint, Position


def dropping(game, colors, moves=""):
    """Drop a pair, lower block first, and let its chain run."""
    board, known = game.board, {each.symbol: each.color for each in game.board.setup.pack.shapes}
    with inside(game):
        board.add(board.piece_of(board.players[0]), Paint(known[each] for each in colors))
    play(game, f"{moves} hard_drop")
    return game


def drawn(game):
    marks = {each.color: each.symbol for each in game.board.setup.pack.shapes}
    cells = {
        at: marks.get(block.color, "X")
        for entity, (at, block) in game.query(Position, Block)
        if not game.board.has(entity, Falling)
    }
    rows = ["".join(cells.get((x, y), ".") for x in range(6)) for y in reversed(range(11))]
    return [row for row in rows if row != "......"]


def after(board, colors, moves=""):
    wait_for_piece(game := dropping(Game(mode="pairs", board=board), colors, moves))
    return game


def test_the_queue_is_painted_in_so_many_colours_and_alike_for_both_sides():
    for count in (3, 5):
        games = [Game(mode="pairs", seed=n, mods=[f"pairs:colors={count}"]) for n in range(9)]
        colors = {c for game in games for _, (paint,) in game.query(Paint) for c in paint.colors}
        assert len(colors) == count
    one, other = Match(2, mode="pairs").games
    assert one.query(Paint) == other.query(Paint)


def test_a_pair_splits_and_three_alike_stay():
    game = after(["..R...", "..R..."], "RB", "rotate_cw")
    assert drawn(game) == ["..R...", "..R...", "..RB.."]


def test_a_full_row_stays():
    assert drawn(after(["RG.GRG"], "BY")) == ["..Y...", "RGBGRG"]


def test_four_alike_pop_with_the_stones_beside_them_and_the_rest_falls():
    game = after(["XRR.XX"], "RR", "right")
    assert (drawn(game), game.figures) == ([".....X"], {"Best chain": 1, "Popped": 4})
    assert (game.attack, game.lines) == (0, 1)


def test_each_link_doubles_the_points_and_attacks():
    game = dropping(
        Game(mode="pairs", board=[".G....", "RB....", "RBG...", "RBGG.."]), "RB", "left left"
    )
    dropped = game.score
    assert wait_for_piece(game) > 60
    assert (drawn(game), game.figures["Best chain"]) == ([], 3)
    assert (game.score - dropped, game.attack) == (40 + 80 + 160, 0 + 1 + 2)


def test_stones_rain_after_the_chain_and_spare_one_column():
    game = Game(mode="pairs", seed=1)
    game.receive(("garbage", 7))
    game.tick(61)
    gap = game[Incoming].attacks[0].gap
    assert drawn(game) == []
    wait_for_piece(dropping(game, "RB"))
    assert [sum(row[x] == "X" for row in drawn(game)) for x in range(6)] == [
        5 * (x != gap) for x in range(6)
    ]
    assert game[Incoming].attacks[0].rows == 2


def test_a_column_that_reaches_the_entry_loses():
    game = Game(mode="pairs", board=["..X..."] * 10)
    wait_for_piece(dropping(game, "RB"))
    assert game.over
