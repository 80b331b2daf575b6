"""Blocks see their neighbours, and the rules go by what they see."""

import gc
import random
import sys

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import rings
from tests.support import assert_sight_is_true, inside, left, mash, play, settled, stack
from tetris_ecs import WALL, Falling, Game, GarbageRose, InPlay, Mod, Neighbours, TetrisError
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.world import world_of
from tools.benchmarks.measuring import nearly_full


def falsify(game, entity, **sides):
    with world_of(game):
        for side, seen in sides.items():
            setattr(esper.component_for_entity(entity, Neighbours), side, seen)


def falling_block(game):
    return game.query(Falling)[0][0]


def test_falling_blocks_see_the_stack_and_the_stack_does_not_see_them():
    game = play(Game(queue="I", board=["...X......"]), "firm_drop")
    under = settled(game)[3, 0]
    assert [sees.down for _, (sees, _) in game.query(Neighbours, Falling)] == [under, *[None] * 3]
    assert dict(game.query(Neighbours))[under] == (Neighbours(down=WALL),)


def test_a_block_that_sees_a_wall_which_is_not_there_will_not_shift():
    game = Game(queue="T")
    falsify(game, falling_block(game), left=WALL)
    assert left(play(game, "left")) == 3


def test_a_block_that_does_not_see_the_stack_steps_into_it():
    game = play(Game(queue="O", board=["...X......"]), "firm_drop")
    for block, _ in game.query(Falling):
        falsify(game, block, left=None)
    assert left(play(game, "left")) == 3


def test_a_block_that_sees_a_floor_which_is_not_there_locks_in_the_air():
    game = play(Game(queue="I"), "soft_drop")
    falsify(game, falling_block(game), down=WALL)
    assert play(game, "hard_drop").rows()[1] == "...IIII..."


def test_a_full_row_with_a_broken_chain_stays():
    game = Game(queue="I", board=["XXX....XXX"])
    falsify(game, settled(game)[0, 0], right=None)
    assert stack(play(game, "hard_drop")) == ["XXXIIIIXXX"]


def test_a_row_with_a_gap_goes_if_its_chain_says_that_it_is_full():
    game = Game(queue="I", board=["XXX....X.X"])
    falsify(game, settled(game)[7, 0], right=WALL)
    assert play(game, "hard_drop").lines == 1


@pytest.mark.slow
@given(st.integers(0, 2**32), st.integers(4, 13), st.integers(4, 24))
def test_sight_holds_and_blocks_are_conserved_after_every_tick(seed, width, height):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("XXXX.", k=width)) for _ in range(dice.randrange(height // 2))]
    game = Game(seed=seed, size=(width, height), board=rows)
    at_first = len(settled(game))
    for _ in range(150):
        mash(game, dice)
        game.tick()
        assert_sight_is_true(game)
        assert len(settled(game)) == at_first + 4 * game.pieces - width * game.lines


@pytest.mark.parametrize("seed", range(4))
def test_sight_holds_while_garbage_rises(seed):
    dice, events, game = random.Random(seed), [], Game(seed=seed, size=(5, 30))
    world_of(game).event_listeners.append(events.append)
    while not game.over:
        if game.ticks % 25 == 0:
            game.tell(GarbageArrived(dice.randint(1, 3)))
        mash(game, dice)
        game.tick()
        assert_sight_is_true(game)
    assert any(isinstance(event, GarbageRose) for event in events)


@given(st.integers(0, 2**32))
def test_moving_one_block_is_the_same_as_moving_a_group_of_one(seed):
    quick = Game(size=(6, 6), board=["T.TT.T", ".SS.ZZ", "II.I.."], seed=1)
    plain, luck = quick.copy(), random.Random(seed)
    for _ in range(40):
        x, y = luck.choice(sorted(settled(quick)))
        dx, dy = luck.randint(-2, 2), luck.randint(-2, 3)
        if quick.board.at(x + dx, y + dy) is None:
            for game, wrap in ((quick, lambda one: one), (plain, lambda one: [one])):
                with inside(game):
                    game.board.move_block(wrap(game.board.at(x, y)), dx, dy)
            assert_sight_is_true(quick)
            assert quick.checksum() == plain.checksum()
            ours, theirs = world_of(quick).cells, world_of(plain).cells
            assert (ours.top(), ours.count) == (theirs.top(), theirs.count)
            assert {ours.stamps[y], ours.stamps[y + dy]} <= {ours.revision - 1, ours.revision}


@pytest.mark.parametrize(
    ("moved", "dx", "row"),
    [([0], 1, "STZ.L."), ([0, 1], 1, "ZTS.L."), ([0, 1], 2, "Z.TSL."), ([2, 4], -1, "TZSL..")],
)
def test_a_block_in_the_way_of_a_swap_takes_the_cell_that_is_left(moved, dx, row):
    game = Game(size=(6, 6), board=["TSZ.L."])
    with game.edit() as board:
        board.move_block([board.at(x, 0) for x in moved], dx, 0, swap=True)
    assert game.rows()[-1] == row
    assert_sight_is_true(game)


def test_a_swap_goes_across_a_seam_but_not_through_a_wall():
    ring, walled = (
        Game(rules, size=(6, 6), board=["T....S"]) for rules in (rings.ring(), "modern")
    )
    with ring.edit() as board:
        board.move_block(board.at(0, 0), -1, 0, swap=True)
    assert ring.rows()[-1] == "S....T"
    with walled.edit() as board, pytest.raises(TetrisError, match="is not a cell"):
        board.move_block(board.at(0, 0), -1, 0, swap=True)


def test_a_piece_kicks_up_into_rows_that_garbage_has_added():
    game = Game(queue="T", seed=1)
    game.tick()
    board = game.board
    with world_of(game):
        board.push_row(0, count=8)
        [(piece, _)] = board.query(InPlay)
        board.move_piece(piece, dy=6)
    game.tap("rotate_cw")
    assert (game.piece.rotation, min(y for _, y in game.piece.cells) > 22) == (1, True)


@pytest.mark.parametrize("mods", [[], [Mod(name="watched")]])
def test_an_idle_tick_runs_the_same_lines_on_any_board(mods):
    def lines_run(size, rows):
        game, lines = Game(seed=1, size=size, mods=mods, board=nearly_full(size[0], rows)), []
        game.tick()

        def note(frame, event, argument):
            lines.append((frame.f_code, frame.f_lineno))
            return note

        outer = sys.gettrace()
        gc.collect()  # Or an earlier game might be freed in the middle.
        sys.settrace(note)
        game.tick()
        sys.settrace(outer)
        return lines

    assert lines_run((100, 100), 94) == lines_run((10, 20), 0) != []
