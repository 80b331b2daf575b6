import random

import pytest

from tests.rings import ring
from tests.support import mashed, wait_for_piece
from tetris_ecs import Action, Game, Mod, Paint, Piece, PieceDealt, PieceLocked, Spin, TetrisError
from tetris_ecs.content.files.places import RULES, SHAPES
from tetris_ecs.engine.board.messages import Inspected
from tetris_ecs.engine.board.state import LastLock
from tetris_ecs.engine.board.world import world_of

ODD = """
[[shape]]
name = "Apart"
cells = "#..#"
pivot = [0, 0]
spawn = [2, 1]
[[shape]]
name = "Ring"
cells = ["###", "#.#", "##."]
kicks = [[0, 0], [3, 0], [-3, 1], [0, -2]]
corners = { front = [[-1, 0], [3, 0]], back = [[1, 1], [2, 0]] }
"""
MOVES = [each for each in Action if each not in (Action.HOLD, Action.HARD_DROP)]


def rough_game(dice, rules, shapes, mods=(), most=(14, 24)):
    width, height = dice.randint(5, most[0]), dice.randint(9, most[1])
    share, rows = dice.uniform(0.15, 0.6), dice.randint(0, height - 3)
    board = ["".join(".X"[dice.random() < share] for _ in range(width)) for _ in range(rows)]
    options = {"size": (width, height), "board": board, "seed": dice.randrange(999)}
    return Game(rules, shapes=shapes, mods=mods, start_level=dice.randint(1, 9), **options)


@pytest.fixture(params=[*SHAPES.built_in, "odd"])
def shapes(request, write):
    return write("odd.toml", ODD) if request.param == "odd" else request.param


@pytest.mark.sampled(3)
@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("rules", RULES.built_in)
def test_each_path_lands_where_it_says(rules, shapes, wraps):
    dice, locks, spy = random.Random(rules), [], Mod()
    rules = ring(rules) if wraps else rules
    spy.on(PieceLocked)(lambda board, event: locks.append(event))
    for _ in range(5):
        game = mashed(rough_game(dice, rules, shapes, [spy]), dice, dice.choice((0, 6)))
        for _ in range(6):
            wait_for_piece(game)
            if not (found := game.placements()):
                break
            spins = [each for each in found if each.spin][:3]
            for placement in spins + dice.sample(found, min(3, len(found))):
                twin = game.copy()
                twin.place(placement)
                landed = locks[-1].name, tuple(sorted(locks[-1].cells))
                assert landed == (placement.name, placement.cells)
                assert twin.board[LastLock].spin == placement.spin
            game = twin


def by_trying_every_press(game):
    """The resting places that the real engine can get to, with gravity frozen."""
    game.tell(Inspected(True))
    game.tick()
    seen, rests, paths = {(game.piece, game.board[Piece].x)}, set(), [()]
    for path in paths:
        for action in MOVES:
            twin = game.copy()
            twin.tap(*path, action)
            if twin.pieces == 0 and (state := (twin.piece, twin.board[Piece].x)) not in seen:
                seen.add(state)
                paths.append((*path, action))
                with world_of(twin):
                    rests |= {twin.piece.cells} if twin.board.piece_sees("down") else set()
    return rests


@pytest.mark.sampled(1)
@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("rules", ["modern", "party", "gameboy"])
def test_no_resting_place_is_missed(rules, shapes, wraps):
    dice = random.Random(rules + str(shapes)[-5:])
    game = rough_game(dice, ring(rules) if wraps else rules, shapes, most=(6, 9))
    listed = {each.cells for each in game.placements() if not each.hold}
    assert by_trying_every_press(game) | {game.piece.cells} & listed == listed
    assert len(listed) == sum(not each.hold for each in game.placements())


def test_a_t_has_34_places_and_hold_adds_the_next_pieces():
    found = Game(queue="TO").placements()
    assert [(each.name, each.hold) for each in found] == [("T", False)] * 34 + [("O", True)] * 9


def test_a_ring_has_a_place_in_every_column():
    found = Game(ring(), queue="TO").placements()
    assert [(each.name, each.hold) for each in found] == [("T", False)] * 40 + [("O", True)] * 10


@pytest.mark.parametrize(("colors", "flat"), [("red red red red", 1), ("red blue red blue", 2)])
def test_a_shape_that_goes_right_round_is_listed_once_for_each_look(colors, flat):
    mod = Mod()
    mod.on(PieceDealt)(lambda board, event: board.add(event.piece, Paint(colors.split())))
    found = Game(ring(), size=(4, 8), queue="IO", mods=[mod]).placements()
    assert sum(each.cells == ((0, 0), (1, 0), (2, 0), (3, 0)) for each in found) == flat


def test_a_t_spin_triple_is_found():
    board = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]
    game = Game(queue="T", board=board)
    [triple] = [each for each in game.placements() if each.cells[0] == (1, 0) and not each.hold]
    game.place(triple)
    assert (triple.spin, game.lines) == (Spin.FULL, 3)


def test_the_largest_board_is_searched():
    game = Game(size=(200, 200), queue="I")
    game.place(min(game.placements(), key=lambda each: each.cells))
    assert game.rows()[-1][0] != "."


def test_a_stale_placement_is_refused():
    game = Game()
    old = game.placements()[0]
    game.place(old)
    with pytest.raises(TetrisError, match="placements"):
        game.place(old)
