"""A board that wraps has no side walls, and no column of it is special."""

import pickle
import random

import pytest

from tests.rings import ring, turned
from tests.support import DATA, assert_sight_is_true, inside, mashed, play, settled, stack
from tetris_ecs import (
    FAR,
    WALL,
    Action,
    Game,
    Handling,
    InPlay,
    LastLock,
    Mod,
    Move,
    Neighbours,
    Piece,
    PieceSpawned,
    Position,
    Spin,
    TetrisError,
)
from tetris_ecs.content.files.places import RULES
from tetris_ecs.engine.board.assists import CellPainted
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.checker.soundness import flaw_in


def columns(game):
    return sorted({x for x, _ in game.piece.cells})


def test_a_piece_straddles_the_seam_and_locks_there():
    game = play(Game(ring(), queue="I"), "left " * 5)
    assert (columns(game), game.board[Piece].x) == ([0, 1, 8, 9], 8)
    assert stack(play(game, "hard_drop")) == ["II......II"]
    ends = settled(game)[0, 0], settled(game)[9, 0]
    assert game.board.get(ends[0], Neighbours).left == ends[1]
    assert len(game.board.group(ends[0])) == 4


def test_the_stack_stops_a_piece_from_across_the_seam():
    game = play(Game(ring(), queue="O", board=[".........X"]), "firm_drop " + "left " * 9)
    assert columns(game) == [0, 1]


@pytest.mark.parametrize(
    ("row", "lines"), [("XXX....XXX", 1), ("XXX....XX.", 0), (".XX....XXX", 0), ("XXX....XX=", 0)]
)
def test_a_row_is_full_when_its_chain_comes_back_to_its_start(row, lines):
    assert play(Game(ring(), queue="I", board=[row]), "hard_drop").lines == lines


def test_a_spin_counts_corners_across_the_seam_and_no_wall():
    slot = ["X.........", "...XXXXXXX", "X.XXXXXXXX"]
    moves = "rotate_ccw " + "left " * 4 + "firm_drop rotate_ccw hard_drop"
    game = play(Game(ring(), queue="T", board=turned([row[::-1] for row in slot], 2)), moves)
    assert (game.board[LastLock].spin, game.lines) == (Spin.FULL, 2)


def test_a_shape_as_wide_as_the_ring_goes_round_and_fills_a_row():
    game = play(Game(ring(), size=(4, 8), queue="I"), "left")
    assert (columns(game), game.board[Piece].x) == ([0, 1, 2, 3], 3)
    assert play(game, "hard_drop").lines == 1


def test_the_verbs_take_any_x():
    game = Game(ring(), queue="T")
    board = game.board
    with inside(game):
        block = board.add_block(-1, 0)
        assert board.get(block, Position) == (9, 0)
        assert (board.at(19, 0), board.at(10, 0), board.at(10, -1)) == (block, None, WALL)
        with pytest.raises(TetrisError, match="already has a block"):
            board.add_block(29, 0)
        board.move_block(block, 3, 1)
        assert board.get(block, Position) == (2, 1)
        piece = board.piece_of(board.players[0])
        assert board.move_piece(piece, dx=-24)
        assert columns(game) == [0, 1, 9]
        assert {x for x, _ in board.piece_cells(piece, 1)} == {0, 1}
        assert {x for cells in board.spin_corners(piece) for x, _ in cells} == {1, 9}
    assert_sight_is_true(game)


@pytest.mark.parametrize(("row", "expected"), [(".X........", [0, 9]), ("..........", [5, 6])])
def test_a_far_shift_goes_to_what_stops_it_or_else_one_column(row, expected):
    game = play(Game(ring(), queue="O", board=[row]), "firm_drop")
    with inside(game):
        game.board.intend(Move.SHIFT, FAR)
    game.tick()
    assert columns(game) == expected


@pytest.mark.parametrize(("row", "after"), [("XXXXXXX.", "...XXX.."), ("XXX.", None)])
def test_a_bomb_reaches_across_the_seam_and_hits_each_block_once(row, after):
    game = Game(ring("party"), size=(len(row), 12), board=[row])
    game.bomb(0, 0)
    game.tick()
    assert stack(game) == ([after] if after else [])


def test_a_painted_cell_lifts_a_piece_that_straddles_the_seam():
    game = play(Game(ring(), queue="I"), "left " * 5 + "firm_drop")
    game.tell(CellPainted(0, 0, "X"))
    game.tick()
    assert game.piece.cells == ((0, 1), (1, 1), (8, 1), (9, 1))
    assert_sight_is_true(game)


@pytest.mark.parametrize(
    ("mod", "rows", "after"),
    [
        # The block on the left hangs from the tower on the right.
        ("cascade", ["X........X", ".........X", "XXX....XXX"], ["X........X", ".........X"]),
        ("color_match", ["III.....II"], None),
    ],
)
def test_shipped_mods_see_across_the_seam(mod, rows, after):
    game = Game(ring(), queue="I", board=rows, mods=[f"{mod}:blocks=9" if not after else mod])
    assert stack(play(game, "hard_drop")) == (after or [])


def turned_game(rules, options, rows, by):
    """A game whose stack is turned by some columns, as is each piece when it enters."""
    mod = Mod(name="turned")

    @mod.on(PieceSpawned)
    def follow(board, event):
        if board.has(event.piece, InPlay):
            assert board.move_piece(event.piece, dx=by)

    mods = [*options["mods"], mod]
    return Game(ring(rules), **options | {"mods": mods}, board=turned(rows, by))


def seen_from(game, by):
    cells = game.piece and sorted(((x - by) % game.width, y) for x, y in game.piece.cells)
    return turned(game.rows(), -by), cells, game.score, game.lines, game.board[LastLock]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", range(24))
def test_play_is_the_same_on_a_ring_that_is_turned(seed):
    dice, rules = random.Random(seed), sorted(RULES.built_in)[seed % len(RULES.built_in)]
    width, shapes = dice.randint(5, 9), dice.choice(["tetrominoes", "pentominoes", "small"])
    rows = ["".join(dice.choices("XXX.", k=width)) for _ in range(dice.randrange(6))]
    mods = dice.sample(["wind", "cascade", "color_match", "dynamite", "all_spin"], 2)
    options = {"seed": seed, "size": (width, 40), "shapes": shapes, "mods": mods}
    turns = width, dice.randrange(1, width)
    games = [turned_game(rules, options, rows, by) for by in turns]
    for _ in range(150):
        # One key to a tick, so that a piece from the hold is turned before it next moves.
        luck, x = dice.random(), dice.randrange(width)
        change, action = dice.choice(["press", "release"]), dice.choice([*Action, "left", "right"])
        for game, by in zip(games, turns, strict=True):
            getattr(game, change)(action)
            if luck < 0.01:
                with inside(game):
                    game.board.push_row((x + by) % width)
            elif luck < 0.03:
                game.bomb((x + by) % width, 1)
            elif luck < 0.05 and "dynamite" in mods:
                game.press("detonate")
            elif luck > 0.9:  # Some rules have no hard drop.
                with inside(game):
                    game.board.intend(Move.FALL, 15)
            game.tick()
        assert seen_from(games[0], turns[0]) == seen_from(games[1], turns[1])
        assert_sight_is_true(games[1])
        assert 0 <= games[1].board[Piece].x < width
        if world_of(games[0]).cells.top() > 18:  # Pieces enter in one place, turned or not.
            break
    assert games[0].pieces


@pytest.mark.sampled(1)
@pytest.mark.parametrize("players", [2, 1])
def test_a_ring_is_sound_and_its_copies_play_on_as_it_does(players):
    game = Game(ring(), seed=3, size=(8, 30), players=players, mods=["tide:seconds=1"])
    play(mashed(game, random.Random(1), 70), "hard_drop" + " left" * (3 if players == 1 else 1))
    assert {0, 7} <= set(columns(game))
    assert flaw_in(game.board) == ""
    games = [game, game.copy(), pickle.loads(pickle.dumps(game))]
    assert len({mashed(each, random.Random(2), 60).checksum() for each in games}) == 1
    assert_sight_is_true(games[1])


@pytest.mark.slow
def test_released_copies_of_the_systems_play_on_a_ring():
    """That of `line_clear` is left out, since it looks for a wall."""
    folder = DATA / "stored" / "system_copies"
    copies = [path for path in sorted(folder.glob("*.py")) if path.stem != "old_line_clear"]
    games = [Game(ring(), seed=5, size=(5, 60), mods=mods) for mods in ([], copies)]
    ours, theirs = (mashed(game, random.Random(5), 900) for game in games)
    assert (ours.rows(), ours.score) == (theirs.rows(), theirs.score)
    assert ours.pieces > 10


def test_an_arr_of_0_repeats_at_the_default_rate():
    games = [Game(ring(), queue="O", handling=each) for each in (Handling(arr=0), Handling())]
    for game in games:
        game.press("right")
        game.tick(21)
    assert columns(games[0]) == columns(games[1]) == [1, 2]


def test_a_piece_may_enter_on_the_seam_and_its_finesse_counts_from_there():
    game = Game(ring())
    board, player = game.board, game.board.players[0]
    with inside(game):
        board.discard_piece(board.piece_of(player))
        board.spawn_piece("I", x=-2, player=player)
    game.tick()
    assert (columns(game), board[Piece].x) == ([0, 1, 8, 9], 8)
    assert play(game, "right right hard_drop").finesse_faults == 0
