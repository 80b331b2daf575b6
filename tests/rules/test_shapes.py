import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import left, play
from tetris_ecs import Game
from tetris_ecs.content.files.places import RULES, SHAPES
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import assemble
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.game import game_from
from tetris_ecs.rules.cells import normalised
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.rotation import turned
from tetris_ecs.rules.shape import Pack, Shape

any_cells = st.sets(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1, max_size=12)


def one_sided(cells):
    return min(normalised(turned(cells, (0, 0), quarters)) for quarters in range(4))


def polyominoes(size):
    found = {((0, 0),)}
    for _ in range(size - 1):
        found = {
            one_sided((*cells, (x + dx, y + dy)))
            for cells in found
            for x, y in cells
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if (x + dx, y + dy) not in cells
        }
    return sorted(found)


@pytest.mark.parametrize(
    ("pack", "sizes"), [("small", [1, 2, 3]), ("tetrominoes", [4]), ("pentominoes", [5])]
)
def test_a_pack_has_every_shape_of_its_sizes_once(pack, sizes):
    have = [one_sided(shape.cells) for shape in load_pack(pack).shapes]
    assert sorted(have) == sorted(cells for size in sizes for cells in polyominoes(size))


@pytest.mark.parametrize("rules", RULES.built_in)
@pytest.mark.parametrize("pack", SHAPES.built_in)
def test_four_turns_restore_every_shape_on_an_odd_width(rules, pack):
    for shape in load_pack(pack).shapes:
        game = Game(rules, shapes=pack, queue=[shape.name], size=(11, 20))
        before = game.piece
        assert play(game, "rotate_cw " * 4).piece == before


def game_of(cells):
    shape = Shape(name="A", cells=normalised(tuple(cells)), color="red", symbol="A")
    pack = Pack(name="Any", shapes=(shape,))
    return game_from(assemble(load_rules("modern"), pack, Mode(), (), size=(35, 40)))


@given(any_cells, st.sampled_from(["rotate_cw", "rotate_ccw", "rotate_180"]))
def test_any_shape_turns_without_drifting(cells, turn):
    game = game_of(cells)
    before = game.piece
    assert play(game, f"{turn} " * 4).piece == before


@given(any_cells, st.sampled_from(["left", "right"]), st.sampled_from(["rotate_cw", "rotate_ccw"]))
def test_any_shape_turns_against_a_wall(cells, wall, turn):
    game, rotations = game_of(cells), set()
    for _ in range(4):
        game.tap(*[wall] * 35, turn)
        rotations.add(game.piece.rotation)
    assert len(rotations) == 4


def test_the_board_grows_to_fit_a_shape_and_says_so():
    game = Game(shapes="pentominoes", size=(4, 20), queue="I")
    assert (game.width, left(game)) == (5, 0)
    assert "grown from 4×20 to 5×20" in game.notices[0]
