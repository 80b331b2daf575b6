"""Blocks with a picture or an offset."""

import io

import pytest
from PIL import Image, ImageChops

from tests.support import play, png
from tests.user import near, playing
from tests.view.render.test_mod_drawing import MAGENTA, magenta_in
from tests.view.render.test_scene import GREY, WELL, watch
from tetris_ecs import Game, Look
from tetris_ecs.content.themes import load_theme
from tetris_ecs.play.playback import Playback
from tetris_ecs.view.render import tiles
from tetris_ecs.view.render.components import ModProblem
from tetris_ecs.view.render.export import Camera
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.stack import settled_mask

DRESS = """
    star = mod.image("star.png")
    @mod.on(GameStarted)
    def dress(board, event):
        for block in board.stack:
            board.add(block, {})
"""


@pytest.fixture
def dressed(user, mod_file, write):
    def dressed(look, picture=None, **options):
        write("home/assets/star.png", picture or png(MAGENTA))
        return Game(mods=[mod_file(DRESS.format(look))], **{"board": ["X........X"], **options})

    return dressed


@pytest.mark.slow
def test_a_picture_shows_in_play_on_the_ghost_in_the_previews_and_in_the_hold(
    user, mod_file, write
):
    write("home/assets/star.png", png(MAGENTA))
    code = """
        star = Look("lime", image=mod.image("star.png"))
        mod.on(PieceDealt)(lambda b, e: b.add(e.piece, Paint([star] + ["lime"] * 3)))
    """
    user.resize(640, 360)
    viewport = playing(user, mods=[mod_file(code)], queue="OOOO").viewport
    layout = viewport.layout
    assert magenta_in(user, layout.right) and not magenta_in(user, layout.left)
    ghosts = [user.cell_color(viewport, x, 0)[0] for x in (4, 5)]
    assert ghosts[0] > ghosts[1] + 40
    user.tap("c space")
    user.frame(0.3)
    assert near(user.cell_color(viewport, 4, 0), MAGENTA) and magenta_in(user, layout.right)
    assert user.color_at(layout.left.mid_x - 10, layout.left.y + 78)[2] > 150
    user.tap("escape")
    assert not magenta_in(user, layout.well)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("look", ["image=star", "'magenta'"])
def test_an_offset_moves_a_block_and_the_walls_and_the_floor_cut_it_off(user, dressed, look):
    layout = watch(user, dressed(f"Look({look}, offset=(-0.5, -0.5))")).viewport.layout
    seen = [magenta_in(user, layout.box(x, 0.1, 0.2, 0.2)) for x in (0.1, 0.7, 8.7, 9.7)]
    assert seen == [True, False, True, False]
    outside = layout.box(-1, -1, 0.9, 2), layout.box(0, -1, 10, 0.9), layout.box(0, 0.6, 10, 1)
    assert not any(magenta_in(user, box) for box in outside)


@pytest.mark.slow
def test_a_block_that_slides_through_a_rings_seam_shows_at_both_sides(user, dressed, write):
    ring = write("home/rules/ring.toml", 'extends = "modern"\n[board]\nwrap = true')
    game = dressed("Look(image=star, offset=(-0.5, 0))", rules=ring, board=["X........."])
    layout = watch(user, game).viewport.layout
    seen = [magenta_in(user, layout.box(x, 0.4, 0.2, 0.2)) for x in (-0.4, 0.1, 9.1, 9.7, 10.2)]
    assert seen == [False, True, False, True, False]


def test_blocks_of_a_piece_part_when_they_slide_apart(mod_file):
    code = "mod.on(PieceLocked)(lambda b, e: b.add(e.blocks[0], Look(offset=(0, 0.5))))"
    game = Game(queue="I", mods=[mod_file(code)])
    game.tap("hard_drop")
    masks = [settled_mask(game.board._world.tables, game.board.at(x, 0)) for x in range(3, 7)]
    assert masks == [0, 2, 3, 1]


def test_a_missing_picture_leaves_the_plain_block_and_a_damaged_one_is_named(
    user, dressed, tmp_path
):
    game = dressed("Look(image=star)", png()[:40])
    screen = watch(user, game)
    assert "star.png: the picture cannot be drawn" in screen.entity.get(ModProblem).message
    (tmp_path / "home/assets/star.png").unlink()
    screen = watch(user, game)
    assert near(user.cell_color(screen.viewport, 0, 0), GREY) and not screen.entity.has(ModProblem)


@pytest.mark.slow
def test_a_picture_turns_with_the_floor(user, dressed, write):
    picture = Image.new("RGBA", (2, 2))
    picture.putpixel((1, 0), (255, 0, 255, 255))  # Its top right.
    picture.save(data := io.BytesIO(), "PNG")
    rules = write("home/rules/side.toml", 'extends = "modern"\n[board]\nfloor = "left"')
    layout = watch(user, dressed("Look(image=star)", data.getvalue(), rules=rules)).viewport.layout
    assert near(user.color_at(*layout.point(0.75, 0.75)), MAGENTA)
    assert near(user.color_at(*layout.point(0.25, 0.75)), WELL)


def test_any_number_of_moving_pictures_are_one_draw_call(user, mod_file, write, monkeypatch):
    for number in range(6):
        write(f"home/assets/{number}.png", png((40 * number, 0, 255)))
    code = """
        pictures = [mod.image(f"{number}.png") for number in range(6)]
        @mod.system(Phase.CLEAR)
        def rise(board):
            for number, block in enumerate(board.stack):
                board.add(block, Look(image=pictures[number % 6], offset=(0, board.ticks / 9)))
    """
    game = Game(board=["XXXXXXXXX."] * 8, mods=[mod_file(code)])
    watch(user, game)
    passes, calls = user.stage.painter._passes, []
    monkeypatch.setattr(passes, "_draw", lambda program, count: calls.append(count))
    user.frame()
    before = len(calls)
    game.tick()
    user.frame()
    assert (len(calls), calls[before + 1]) == (2 * before + 1, 72)


@pytest.mark.slow
def test_a_full_atlas_starts_again(user, dressed, monkeypatch):
    watch(user, dressed("Look(image=star)"))
    before, painter = user.picture(), user.stage.painter
    monkeypatch.setattr(tiles, "ATLAS_SIDE", 64)
    for side in range(60, 120, 10):
        path = user.top.viewport.board.query(Look)[0][1][0].image.path
        assert painter.tile(path, Box(-999, 0, side, side), 0, 1)
    user.frame(0)  # So that the backdrop has not moved.
    assert ImageChops.difference(before, user.picture()).getbbox() is None


@pytest.mark.slow
def test_such_a_game_is_checked_and_its_replay_is_exported_with_or_without_the_picture(
    context, cli, mod_file, write, tmp_path
):
    star = write("home/assets/star.png", png(MAGENTA))
    code = """
        star = Look("lime", image=mod.image("star.png"), offset=(0, 0.25))
        mod.on(PieceDealt)(lambda b, e: b.add(e.piece, Paint([star] * 4)))
        @mod.on(PieceLocked)
        def turn(board, event):
            board.floor = "left"
    """
    cli("check", path := mod_file(code))
    game = play(Game(seed=1, mods=[path]), "hard_drop hold hard_drop")
    game.save_replay(replay := tmp_path / "stars.replay")

    def last_picture():
        assert Game.from_replay(replay).checksum() == game.checksum()
        playback = Playback(replay)
        camera = Camera(context, playback, load_theme("default"), 180)
        playback.step(game.ticks)
        *_, picture = (camera.picture(0.05) for _ in range(30))  # Until the board has swung round.
        [entity] = camera.scene.entities
        assert entity.viewport.layout.turns == 1 and not entity.has(ModProblem)
        box = entity.viewport.layout.box(0, 0, 10, 4).scaled(camera.painter.scale)
        colors = picture.crop((box.x, box.y, box.right, box.bottom)).getcolors(1 << 20)
        return [any(near(color, wanted) for _, color in colors) for wanted in (MAGENTA, "#00ff00")]

    assert last_picture() == [True, False]
    for copy in [star, *tmp_path.glob("home/code/**/star.png")]:
        copy.unlink()
    assert last_picture() == [False, True]
