"""A floor on any side, a ring, and a picture of a mod's own."""

import itertools

import pytest
from PIL import Image, ImageChops

from tests.support import play
from tests.user import near, playing
from tests.view.render.test_mod_drawing import MAGENTA, magenta_in
from tests.view.render.test_scene import GREY, Watching, watch
from tetris_ecs import Canvas, Game, TetrisError
from tetris_ecs.rules.ruleset import TURNS
from tetris_ecs.view.render.components import ModProblem, OwnPicture
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import fit, with_headroom
from tetris_ecs.view.render.skin import DOWN, LEFT, RIGHT, UP

MARKS = """
    @mod.draw
    def marks(board, canvas):
        canvas.rect(1, 8, 3, 1, color="magenta")
        canvas.line(6, 6, 9, 9, color="cyan")
        canvas.circle(2, 12, 1, color="lime")
        canvas.ghost([(7, 12.5), (8, 12.5), (8, 13.5)])
    @mod.render
    def dot(board, view):
        import arcade
        arcade.draw_circle_filled(*view.pixel(5.5, 10.5), view.cell / 2, (255, 0, 255))
    mod.on(GameStarted)(lambda board, event: board[Incoming].attacks.append(Attack(5, 0, 9999)))
"""
TURN = """
    @mod.on(PieceMoved)
    def turn(board, event):
        board.floor = "left"
"""
ROUND = """
    @mod.draw
    def own(board, canvas):
        canvas.hide_board(30, 30)
        canvas.rect(29, 29, color="magenta")
"""


@pytest.fixture
def rules(write):
    def rules(floor="bottom", wrap=False):
        text = f'extends = "modern"\n[board]\nfloor = "{floor}"\nwrap = {str(wrap).lower()}'
        return write(f"home/rules/{floor}.toml", text)

    return rules


@pytest.mark.parametrize("turns", range(4))
def test_a_layout_fits_its_area_and_finds_each_cell_again(turns):
    areas = Box(0, 0, 1280, 720), Box(640, 0, 640, 676), Box(0, 360, 480, 360), Box(0, 0, 90, 80)
    for area, (columns, rows) in itertools.product(areas, ((10, 20), (40, 6), (4, 60))):
        placed = fit(area, columns, rows, 1, person=True, turns=turns)
        for above in (1, 5):
            layout = with_headroom(placed, rows, above)
            assert layout.size == (columns, rows)
            for cell in itertools.product((0, columns - 1), (0, rows - 1, rows + above - 1)):
                box = layout.cell_box(*cell)
                middle = box.mid_x * layout.zoom, box.mid_y * layout.zoom
                assert area.holds(*middle) and layout.cell_at(*middle) == cell
                assert box.mid_x < layout.right.x
                assert layout.compact or box.mid_x > layout.left.right


def test_each_floor_is_a_quarter_turn_clockwise_of_the_last():
    layouts = [fit(Box(0, 0, 1280, 720), 10, 20, 1, turns=turns) for turns in TURNS.values()]
    corners = [(each.well.x, each.well.y, each.well.right, each.well.bottom) for each in layouts]
    origins = [
        (box[x], box[y])
        for box, (x, y) in zip(corners, ((0, 3), (0, 1), (2, 1), (2, 3)), strict=True)
    ]
    assert [each.point(0, 0) for each in layouts] == origins
    assert [each.board_step(1, 0) for each in layouts] == [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert [each.joins(((0, 0), (1, 0)))[0] for each in layouts] == [RIGHT, DOWN, LEFT, UP]
    assert layouts[1].cell > 1.3 * layouts[0].cell


def well_picture(user, game):
    """The well and what is round it, turned back upright, with cells of one size."""
    layout, scale = watch(user, game).viewport.layout, user.stage.painter.scale
    play(game, "left left hard_drop rotate_cw right right hard_drop").tick(8)
    user.stage.painter.forget()
    with user.target.activate():
        user.stage.painter.begin(user.pixels)
        user.top.scene.draw(0, calm=True)
        user.stage.painter.flush()
    assert not user.top.entity.has(ModProblem)
    box = layout.box(0, 0, 10, 20).scaled(scale)
    part = user.picture().crop([round(n) for n in (box.x, box.y, box.right, box.bottom)])
    meter = [user.color_at(*layout.point(-13.5 / layout.cell, y))[0] > 90 for y in (1, 4, 6)]
    assert meter == [True, True, False]
    return part.rotate(90 * layout.turns, expand=True).resize((20, 40), Image.Resampling.BOX)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("floor", ["left", "top", "right"])
def test_the_picture_on_any_floor_is_the_usual_one_turned(user, rules, mod_file, floor):
    options = {"board": ["XX......XX", "XXX.XXXXXX"], "queue": "LSJT", "mods": [mod_file(MARKS)]}
    usual, turned = (well_picture(user, Game(rules(f), **options)) for f in ("bottom", floor))
    # Light comes from the top of the screen in both, so the bevels differ a little.
    assert max(high for _, high in ImageChops.difference(usual, turned).getextrema()) < 64


@pytest.mark.slow
def test_the_previews_show_a_piece_as_it_will_enter(user, rules, mod_file):
    paint = "mod.on(PieceDealt)(lambda b, e: b.add(e.piece, Paint(['magenta'] + ['lime'] * 3)))"
    column = watch(
        user, Game(rules("left"), queue="II", mods=[mod_file(paint)])
    ).viewport.layout.right
    top, bottom = (Box(column.mid_x - 4, column.y + y, 8, 8) for y in (40, 88))
    assert (magenta_in(user, top), magenta_in(user, bottom)) == (True, False)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("calm", [False, True])
def test_a_board_swings_to_a_new_floor_unless_effects_are_calm(user, mod_file, calm):
    user.stage.change(calm=calm)
    screen = playing(user, board=["X........."], mods=[mod_file(TURN)])
    user.tap("left")
    user.frame(0.05)
    assert screen.viewport.layout.turns == 1
    assert near(user.cell_color(screen.viewport, 0, 0), GREY) == calm
    user.wait(0.3)
    assert near(user.cell_color(screen.viewport, 0, 0), GREY)


def test_one_board_of_a_match_turns_without_moving_the_others(user, mod_file):
    games = [Game(mods=[mod_file(TURN)]) for _ in range(3)]
    screen = Watching(user.stage, games[0])
    entities = screen.scene.show(*(game.board for game in games))
    user.open(screen)
    before = [each.viewport.layout for each in entities]
    play(games[0], "left")
    user.frame(0.5)
    turned, *others = [each.viewport.layout for each in entities]
    assert (turned.turns, others) == (1, before[1:])
    well, area = turned.well.scaled(turned.zoom), before[0].area.scaled(before[0].zoom)
    assert area.holds(well.x, well.y) and area.holds(well.right, well.bottom)


def test_a_piece_across_a_rings_seam_is_drawn_at_both_sides_and_joined(user, rules):
    game = play(Game(rules(wrap=True), queue="OO"), "left " * 5)
    viewport = watch(user, game).viewport
    layout, y = viewport.layout, min(y for _, y in game.piece.cells)

    def is_filled(x, y):
        return user.color_at(*layout.point(x, y + 0.5))[0] > 150

    assert layout.joins(((9, 0), (0, 0))) == bytes((RIGHT, LEFT))
    assert [is_filled(x, y) for x in (-0.5, 0.01, 0.5, 9.5, 9.99)] == [False, *[True] * 4]
    play(game, "hard_drop")
    user.frame()
    user.frame(1)  # The pulse of the lock has ended.
    assert [is_filled(x, 0) for x in (-0.5, 0.01, 0.5, 9.5, 9.99)] == [False, *[True] * 4]


@pytest.mark.slow
def test_a_ring_has_no_side_walls(user, rules):
    def wall(wrap):
        user.resize(960, 720)
        layout = user.open(Watching(user.stage, Game(rules(wrap=wrap)))).viewport.layout
        return user.color_at(layout.well.x - 4.5, layout.cell_box(0, 0).mid_y)

    line = user.stage.painter.skin.theme.colors.line
    assert (near(wall(False), line, 12), near(wall(True), line, 12)) == (True, False)


@pytest.mark.slow
def test_a_mod_may_hide_the_board_until_something_marks_its_cells(user, mod_file):
    user.resize(640, 360)
    user.stage.change(backdrop=False)  # So that nothing but the ground shows in its place.
    screen = playing(user, board=["XXXXXXXXX."], mods=[mod_file(ROUND)])
    user.tap("space")
    layout, scale = screen.viewport.layout, user.stage.painter.scale
    assert layout.size == (30, 30) and near(user.cell_color(screen.viewport, 29, 29), MAGENTA)
    box = layout.box(0, 0, 28, 28).inset(-6).scaled(scale)
    assert len(user.picture().crop((box.x, box.y, box.right, box.bottom)).getcolors()) == 1
    user.tap("f3")
    user.frame()
    layout = screen.viewport.layout
    assert near(user.color_at(*(n * layout.zoom for n in layout.point(0.5, 0.5))), GREY)
    assert not screen.entity.has(OwnPicture)
    user.tap("f3")
    user.frame()
    assert screen.entity.has(OwnPicture)


@pytest.mark.parametrize("width", [0, 2.5, "9", 10**6])
def test_the_size_of_a_mods_own_picture_is_checked(width):
    with pytest.raises(TetrisError, match="whole numbers of cells, from 1 to 1,000"):
        Canvas().hide_board(width, 9)


@pytest.mark.slow
def test_the_hint_and_the_practice_tools_turn_with_the_board(user, rules):
    user.resize(640, 360)
    screen = playing(user, rules=rules("left"), mode="endless", board=["XXXXXX...."], queue="IIII")
    before = user.cell_color(screen.viewport, 9, 0)
    user.tap("h")
    while not screen.hint.adviser.advice:
        user.frame(0)
    user.frame(0)
    x, y = max(screen.hint.adviser.advice.cells)
    assert sum(user.cell_color(screen.viewport, x, y)) > sum(before) + 100
    screen.assistant.begin_practice()
    user.tap("tab")
    layout = screen.viewport.layout
    user.click_at(*(part * layout.zoom for part in layout.point(2.5, 6.5)))
    assert screen.game.rows()[-7] == "..X......."
    user.choose("Paint the board")
    user.tap("right right down")
    assert user.top.cursor == (6, 2)
