"""What mods draw: paint, ghosts, pictures, and arcade's own calls."""

import pytest
from PIL import ImageChops

from tests.support import png
from tests.user import near, playing
from tetris_ecs import Block
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.themes import load_theme
from tetris_ecs.view.render.components import ModProblem
from tetris_ecs.view.render.skin import Skin

MAGENTA = "#ff00ff"
SQUARE = """
    import arcade
    @mod.render(under={})
    def square(board, view):
        magenta = 255, 0, 255
        arcade.draw_lbwh_rectangle_filled(*view.pixel(0, 0), 2 * view.cell, view.cell, magenta)
"""
MESS = """
    import arcade
    @mod.{}
    def mess(board, given):
        arcade.Text("Unseen", -99, -99).draw()
        texture = arcade.make_soft_circle_texture(8, (9, 9, 9))
        arcade.draw_texture_rect(texture, arcade.LBWH(-9, -9, 2, 2))
        context = arcade.get_window().ctx
        for unit in range(3):
            context.texture((1, 1)).use(unit)
        context.enable_only(context.CULL_FACE, context.DEPTH_TEST)
        context.blend_func, context.wireframe = context.BLEND_ADDITIVE, True
        context.active_framebuffer.viewport = context.active_framebuffer.scissor = 0, 0, 2, 2
        context.framebuffer(color_attachments=[context.texture((4, 4))]).use()
"""


def magenta_in(user, box):
    scale = user.stage.painter.scale
    part = user.picture().crop([round(n * scale) for n in (box.x, box.y, box.right, box.bottom)])
    return any(g + 70 < min(r, b) for _, (r, g, b) in part.getcolors(1 << 20))


@pytest.mark.parametrize("declared", ["draw", "render", "render(under=True)"])
def test_whatever_a_mod_does_to_opengl_the_interface_is_whole(user, mod_file, declared):
    user.stage.change(calm=True)  # So that the backdrop stands still.
    pictures = []
    for code in (f"@mod.{declared}\ndef idle(board, given): pass", MESS.format(declared)):
        screen = playing(user, seed=1, mods=[mod_file(code)], board=["TTT....LLL"])
        user.frame(0)
        pictures.append(user.picture())
        assert not screen.entity.has(ModProblem)
    assert ImageChops.difference(*pictures).getbbox() is None


@pytest.mark.parametrize("under", [False, True])
def test_a_render_system_draws_in_its_cells_over_or_under_the_blocks(user, mod_file, under):
    viewport = playing(user, mods=[mod_file(SQUARE.format(under))], board=["X........."]).viewport
    seen = [
        near(user.cell_color(viewport, *cell), MAGENTA, 90)
        for cell in ((0, 0), (1, 0), (2, 0), (1, 1))
    ]
    assert seen == [not under, True, False, False]
    user.tap("escape")
    assert not magenta_in(user, viewport.layout.well)


def test_a_processor_hears_events_keeps_attributes_and_makes_entities_in_no_game(user, mod_file):
    code = """
        import esper
        @mod.render
        class Sparks(esper.Processor):
            locks = 0
            def process(self, board, view):
                esper.create_entity(view.seconds)
                self.locks += sum(isinstance(each, PieceLocked) for each in view.events)
                assert self.locks < 2, "Two locks"
    """
    screen = playing(user, mods=[mod_file(code)])
    user.tap("space left left")
    assert (screen.game.query(float), screen.entity.has(ModProblem)) == ([], False)
    user.tap("space space")
    assert "Two locks (in the render system Sparks)" in screen.entity.get(ModProblem).message
    assert screen.game.pieces == 3


def test_a_picture_fills_its_cells_and_one_that_is_damaged_is_named(user, mod_file, write):
    write("home/assets/a.png", png(MAGENTA))
    write("home/assets/b.png", png("#00ff00", (64, 64)))
    code = """
        a, b = mod.image("a.png"), mod.image("b.png")
        @mod.draw
        def show(board, canvas):
            canvas.image(a, 1, 1, 2)
            canvas.image(b, 5, 1)
    """
    viewport = playing(user, mods=[path := mod_file(code)]).viewport
    colors = [user.cell_color(viewport, x, 1) for x in (2, 5, 3)]
    assert [near(colors[0], MAGENTA), near(colors[1], "#00ff00"), near(colors[2], MAGENTA)] == [
        True,
        True,
        False,
    ]
    write("home/assets/b.png", png()[:40])
    user.top.leave()
    assert (
        "b.png: the picture cannot be drawn"
        in playing(user, mods=[path]).entity.get(ModProblem).message
    )


def test_the_previews_the_hold_and_the_ghost_show_paint(user, mod_file):
    code = "mod.on(PieceDealt)(lambda b, e: b.add(e.piece, Paint(['magenta'] + ['lime'] * 3)))"
    user.resize(640, 360)
    layout = playing(user, mods=[mod_file(code)], queue="OO").viewport.layout
    assert not magenta_in(user, layout.left)
    user.tap("c space c")
    user.tap("left " * 4)
    assert magenta_in(user, layout.right) and magenta_in(user, layout.left.inset(8))
    assert [magenta_in(user, layout.cell_box(x, 0).inset(1)) for x in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("component", "is_seen"),
    [
        ("Look(color='magenta')", True),
        ("Look(color='magenta', opacity=0)", False),
        ("NoGhost()", False),
    ],
)
def test_the_ghost_follows_a_pieces_look(user, mod_file, component, is_seen):
    code = f"""
        @mod.on(PieceSpawned)
        def dress(board, event):
            for block in event.blocks:
                board.add(block, Look(color="magenta"))
                board.add(block if isinstance({component}, Look) else event.piece, {component})
    """
    user.resize(640, 360)
    layout = playing(user, mods=[mod_file(code)], queue="O").viewport.layout
    assert magenta_in(user, layout.cell_box(4, 0)) == is_seen


@pytest.mark.parametrize("theme", ["default", "green", "contrast"])
def test_painted_colours_differ_in_every_theme(theme):
    skin, pack = Skin(load_theme(theme)), load_pack("tetrominoes")
    colors = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", *(each.color for each in pack.shapes[:2])]
    for symbol in "TX":
        assert len({skin.block_look(Block(symbol, color), pack) for color in colors}) == 6


def test_a_paragraph_is_wrapped_and_a_line_is_kept_to_its_room(user, mod_file):
    code = """
        @mod.draw
        def write(board, canvas):
            canvas.paragraph("Wrapped paragraph", 5, 10, 5)
            canvas.text("A line that is far too long", 5, 15, room=1, color="#ff00ff")
    """
    user.resize(1280, 720)
    screen = playing(user, mods=[mod_file(code)])
    assert {"Wrapped", "paragraph"} <= set(user.texts)
    pixels = user.picture().convert("RGB").load()
    lit = [x for x in range(1280) for y in range(360) if near(pixels[x, y], MAGENTA, 80)]
    assert max(lit) - min(lit) <= screen.entity.viewport.layout.cell
