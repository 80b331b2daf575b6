"""Pairs' rules. R, Y, G, B and P are blocks of each colour, and X is a stone."""

from tests.support import inside, play, wait_for_piece
from tetris_ecs import Block, Falling, Game, Incoming, Match, Paint, Position
from tetris_ecs.engine.board.watching import read_results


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


def test_the_results_count_chains_by_length_and_one_short_chain_has_no_rank():
    game = after([".G....", "RB....", "RBG...", "RBGG.."], "RB", "left left")
    results = read_results(game.board)
    assert results.cards == [
        ("Chains", "1", "3 links in all"),
        ("Largest pop", "4", "blocks at once"),
    ]
    assert [row.value for row in results.chart] == [0, 0, 1, 0, 0]
    assert results.why_unranked == "It takes 30 links to rank"


def test_ten_such_chains_rank():
    game = Game(mode="pairs", seed=1)
    known = {each.symbol: Block(each.symbol, each.color) for each in game.board.setup.pack.shapes}
    reasons = []
    for _ in range(10):
        with inside(game):
            rows = [".G....", "RB....", "RBG...", "RBGG.."]
            game.board.lay_rows([[known.get(mark) for mark in row] for row in rows[::-1]])
        wait_for_piece(dropping(game, "RB", "left left"))
        reasons.append(read_results(game.board).why_unranked)
    assert [*map(bool, reasons)] == [True] * 9 + [False]
