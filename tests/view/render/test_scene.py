import random

import esper
import pytest
from PIL import ImageChops

from tests.support import mash, play, settled
from tests.user import near, playing
from tetris_ecs import Game, GameStarted, Mod
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.components import Life
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import lay_out
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import DOWN, LEFT, RIGHT, UP
from tetris_ecs.view.render.stack import StackPicture, settled_mask

WELL, PURPLE, GREY = "#090a10", "#a862e0", "#62687f"


class Watching(Screen):
    def __init__(self, stage, game):
        super().__init__(stage)
        self.scene = Scene(stage.painter)
        [self.entity] = self.scene.show(game.board)
        self.viewport = self.entity.viewport

    def draw(self, seconds):
        self.scene.draw(seconds)


def watch(user, game):
    user.resize(640, 360)
    return user.open(Watching(user.stage, game))


def effect_count(scene):
    with scene.world:
        return len(esper.get_component(Life))


def test_filled_cells_are_drawn_and_empty_ones_are_not(user):
    viewport = watch(user, Game(board=["X........X"], queue="T")).viewport
    assert near(user.cell_color(viewport, 0, 0), GREY)
    assert near(user.cell_color(viewport, 9, 0), GREY)
    assert near(user.cell_color(viewport, 1, 0), WELL, 2)
    assert near(user.cell_color(viewport, 0, 1), WELL, 2)


def test_the_piece_is_drawn_at_its_position_in_its_colour_and_the_ghost_is_hollow(user):
    game = play(Game(queue="T"), "left soft_drop soft_drop")
    viewport = watch(user, game).viewport
    assert all(near(user.cell_color(viewport, *cell), PURPLE) for cell in game.piece.cells)
    assert near(user.cell_color(viewport, 2, 0), WELL)
    assert not near(user.cell_color(viewport, 2, 0), WELL, 2)


def test_the_picture_follows_the_stack_through_clears_and_garbage(user):
    game, dice = Game(seed=3, size=(4, 20), board=["XXX.", "XX.."]), random.Random(4)
    screen = watch(user, game)
    while not game.over and game.lines < 3:
        mash(game, dice)
        game.tick(3)
        screen.entity.get(StackPicture).update(user.stage.painter.skin)
        fresh = Watching(user.stage, game.copy()).entity.get(StackPicture)
        fresh.update(user.stage.painter.skin)
        assert screen.entity.get(StackPicture).texture.read() == fresh.texture.read()
    assert game.lines


def test_a_piece_is_joined_until_a_clear_cuts_it():
    def masks(game):
        cells, tables = settled(game), world_of(game).tables
        return [settled_mask(tables, cells[5, y]) for y in range(4) if (5, y) in cells]

    whole = play(Game(queue="I"), "rotate_cw hard_drop")
    assert masks(whole) == [UP, UP | DOWN, UP | DOWN, DOWN]
    cut = play(Game(queue="I", board=["XXXXX.XXXX", "X........."]), "rotate_cw hard_drop")
    assert masks(cut) == [0, UP, DOWN]
    assert masks(play(Game(queue="I"), "hard_drop")) == [LEFT | RIGHT]


def test_drawing_changes_nothing_and_its_effects_pass(user):
    watched, alone = (Game(seed=1, queue="I", board=["XXX....XXX"]) for _ in range(2))
    screen = watch(user, watched)
    play(watched, "hard_drop")
    user.frame()
    assert effect_count(screen.scene) == 3  # A trail, a burst and a call-out.
    assert {"SINGLE", "perfect clear"} <= set(user.texts)
    user.wait(2)
    assert effect_count(screen.scene) == 0
    assert watched.checksum() == play(alone, "hard_drop").checksum()


@pytest.mark.parametrize("size", [(4, 4), (10, 20), (200, 4), (4, 200), (100, 100)])
@pytest.mark.parametrize("area", [Box(0, 0, 960, 720), Box(0, 0, 1280, 720), Box(0, 0, 960, 1700)])
def test_every_board_fits_between_its_panels(size, area):
    layout = lay_out(area, *size, 1)
    assert 0 <= layout.left.x < layout.left.right < layout.well.x
    assert layout.well.right < layout.right.x < layout.right.right <= area.right
    assert 0 < layout.well.y < layout.well.bottom < area.bottom
    corner = layout.cell_box(size[0] - 1, size[1] - 1)
    assert layout.cell_at(corner.mid_x, corner.mid_y) == (size[0] - 1, size[1] - 1)


def test_the_usual_board_takes_most_of_the_height():
    assert lay_out(Box(0, 0, 1280, 720), 10, 20, 1).well.height / 720 > 0.85


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["modern", "gameboy", "party"])
def test_what_is_kept_from_frame_to_frame_is_what_would_be_drawn_afresh(user, rules):
    options = {"size": (6, 10), "start_level": 9, "seed": 1, "mods": ["dynamite", "tide:seconds=1"]}
    playing(user, rules=rules, countdown=0.5, **options)
    user.forgets, dice = False, random.Random(1)
    for _ in range(120):
        user.tap(
            dice.choice(
                ["left", "right", "x", "space", "c", "down", "e", "f", "b", "p p", "r"] * 1
                + ["down", "left", "space"] * 3
            )
        )
        user.stage.point(dice.uniform(0, 1280), 700)
        user.frame(dice.choice((0.02, 0.1)))
        user.stage.hit_areas, frozen = [], user.top
        frozen.update = lambda seconds: None
        user.frame(0)
        kept = user.picture()
        user.stage.painter.forget()
        user.frame(0)
        del frozen.update
        assert (
            max(high for _, high in ImageChops.difference(kept, user.picture()).getextrema()) <= 4
        )


@pytest.mark.parametrize("height", [2, 3, 9, 16])
def test_a_new_piece_is_inside_the_window_however_tall_it_is(user, write, height):
    screen = playing(
        user, shapes=write("tall.toml", f"[[shape]]\nname = 'A'\ncells = {['#'] * height}")
    )
    assert screen.viewport.layout.cell_box(*screen.game.piece.cells[-1]).y >= 0


def test_a_second_piece_and_its_ghost_are_drawn_as_the_first_is(user):
    mod = Mod()
    mod.on(GameStarted)(lambda board, event: board.spawn_piece("T", x=0))
    game = play(Game(queue="T", mods=[mod]), "right right right")
    game.tick(120)
    viewport = watch(user, game).viewport
    layout, picture = viewport.layout, user.picture()

    def columns(x):
        left, right = layout.cell_box(x, 19), layout.cell_box(x + 2, 0)
        box = left.x + 2, left.y + 2, right.right - 2, right.bottom - 2
        return picture.crop([round(each * user.stage.painter.scale) for each in box])

    assert near(user.cell_color(viewport, 1, 17), PURPLE)
    assert not near(user.cell_color(viewport, 1, 0), WELL, 2)
    assert max(high for _, high in ImageChops.difference(columns(0), columns(6)).getextrema()) < 40
