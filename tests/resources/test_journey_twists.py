"""The twist of each of Journey's places."""

import pytest

from tests.resources.travellers import CLIMB, HIKE, NAMES, STROLL, at, keen, own, travel
from tests.support import autoplayed
from tetris_ecs import Look, Piece, Position, Timing
from tetris_ecs.engine.board.canvas import Canvas, draw_mods
from tetris_ecs.engine.board.presenting import Presenting


def cells(game):
    return {tuple(game.board.get(block, Position)) for block in game.board.stack}


def lay(game, *more):
    with game.edit() as board:
        for cell in more:
            board.add_block(*cell)


def hang(game, until_beat):
    game.board[Timing].gravity = 0
    while game.board.beat < until_beat:
        game.tick()


def test_a_firefly_waits_in_the_lowest_column_and_catching_it_counts_as_a_line():
    game = at("meadow")
    game.tap("hard_drop")
    [flies] = own(game, "Fireflies")
    assert (flies.comes_in, flies.y) == (0, 0)
    assert (flies.x, 0) not in cells(game)
    game.place(next(each for each in game.placements() if (flies.x, 0) in each.cells))
    assert (flies.caught, game.lines, game.figures["Lines to go"]) == (1, 0, 35)
    assert flies.comes_in == 4


@pytest.mark.parametrize(("way", "pushes"), [(STROLL, 1), (HIKE, 2), (CLIMB, 3)])
def test_the_wind_gives_warning_and_then_pushes_the_way_that_it_shows(way, pushes):
    game = at("dunes", way)
    start = game.board[Piece].x
    hang(game, 15.9)
    cue = game.board[Presenting].cue
    assert (game.board[Piece].x, abs(cue)) == (start, 1)
    hang(game, 18.5)
    assert game.board[Piece].x - start == cue * pushes


def test_the_tide_lifts_the_stack_and_puts_it_back():
    game = at("shore")
    lay(game, (0, 0), (0, 1))
    hang(game, 4 * 9)
    assert (len(own(game, "Water")), game.board[Presenting].cue) == (40, 1)
    assert {(0, 4), (0, 5)} < cells(game)
    hang(game, 4 * 15)
    assert (cells(game), game.lines) == ({(0, 0), (0, 1)}, 0)


def test_in_the_deep_the_floor_is_the_top():
    assert [at(name).board.floor for name in ("deep", "cave")] == ["top", "bottom"]


def test_in_the_cave_each_shape_comes_twice_and_the_preview_says_so():
    game, names = at("cave", STROLL), []
    for _ in range(8):
        names.append(game.board[Piece].name)
        coming = game.board.get(game.board.next[0], Piece).name
        game.tap("hard_drop")
        assert game.board[Piece].name == coming
    assert names[::2] == names[1::2]
    assert len(set(names)) > 2


def test_a_molten_piece_runs_through_the_stack_and_fills_its_holes():
    game = at("volcano")
    travel(game, keen(game), lambda: game.board[Presenting].cue)
    with game.edit() as board:
        for block in board.stack:
            board.remove_block(block)
    columns = {x for x, _ in game.board.piece_cells()}
    roof = {(x, 5) for x in columns}
    lay(game, *roof)
    game.tap("hard_drop")
    poured = cells(game) - roof
    assert {(x, 0) for x in columns} <= poured
    assert (len(poured), max(y for _, y in poured) < 4) == (4, True)
    assert not game.board.query(Look, Position)


@pytest.mark.parametrize(("after_beat", "streak", "to_go"), [(0, 4, 35), (0.5, 0, 36)])
def test_four_drops_on_the_beat_count_as_a_line(after_beat, streak, to_go):
    game = at("city")
    for beat in range(8, 12):
        hang(game, beat + after_beat)
        game.tap("hard_drop")
    assert (own(game, "Rhythm")[0].streak, game.figures["Lines to go"]) == (streak, to_go)


def test_the_ring_turns_the_stack_round_after_its_count_of_pieces():
    game = at("ring", CLIMB)
    lay(game, (9, 0), (9, 1), (8, 0), (0, 3))
    for _ in range(2):
        game.tap("hard_drop")
    before = cells(game) | set(landing := game.board.piece_cells())
    before = before - set(landing) | {(x, y - game.board.room_below()) for x, y in landing}
    game.tap("hard_drop")
    assert cells(game) == {((x + 1) % 10, y) for x, y in before}
    game.tick(10)
    assert (len(game.board.falling), game.board.query(Look)) == (4, [])


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", NAMES)
def test_random_play_breaks_no_twist_and_its_copy_goes_the_same_way(name):
    game = autoplayed(at(name, STROLL), 600)
    copy = game.copy()
    for _ in range(40):
        draw_mods(autoplayed(game, 50).board, Canvas())
        assert autoplayed(copy, 50).checksum() == game.checksum()
    assert game.won or not game.over
