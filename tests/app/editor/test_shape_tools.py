import pytest

from tests.app.editor.test_screens import art, drag, editing
from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.try_out import TryOut
from tetris_ecs.content.files.places import SHAPES
from tetris_ecs.content.setups import recipe_for


def with_a_t(user):
    editor = editing(user)
    drag(user, (2, 3), (4, 3))
    drag(user, (3, 4))
    return editor, editor.pane.chosen


def test_a_block_is_given_its_own_colour_and_one_click_colours_the_whole(user):
    _, chosen = with_a_t(user)
    blue = chosen.form.shape.color
    user.click("Tool: Colours")
    user.click("Swatches", 0.05)
    drag(user, (3, 4))
    user.tap("r")
    colors = shapes.colors_of(chosen.shape, 0)
    assert colors == {(0, 0): blue, (0, 1): blue, (0, 2): blue, (1, 1): "#ea5560"}
    user.click("Colour the whole shape")
    assert (set(chosen.form.shape.block_colors), "legend" in chosen.shape) == ({"#ea5560"}, False)


def test_the_grid_holds_still_through_strokes_and_undo(user):
    editor, chosen = with_a_t(user)
    before, layout = set(chosen.cells), editor.pane.layout
    drag(user, (0, 0), (0, 7))
    assert (set(chosen.cells), editor.pane.layout) == (before | {(0, y) for y in range(8)}, layout)
    user.chord("lctrl", "z")
    assert set(chosen.cells) == before


def test_new_shapes_and_copies_differ_in_colour():
    document = Document.open(SHAPES.built_in["tetrominoes"])
    for number in range(8):
        document.add_shape(document.shapes[0] if number % 2 else None)
    assert len({shape.color for shape in document.recipe.setup.pack.shapes}) == 15


def test_a_built_in_pack_gets_its_own_title_at_its_first_change():
    document = Document.open(SHAPES.built_in["pentominoes"])
    assert document.name == "Pentominoes"
    document.delete_shape(0)
    assert document.name == "My pentominoes"


def test_a_pack_is_mixed_with_the_usual_pieces(user):
    editor, _ = with_a_t(user)
    user.click("Mix with the usual pieces")
    assert [each.name for each in editor.document.model.shapes] == [*"IOTSZJL", "Shape"]


def test_a_kick_is_added_to_one_turn_and_the_try_out_uses_it(user):
    editor, chosen = with_a_t(user)
    other = chosen.form.kicks[0, 3]
    user.click("Tool: Kicks")
    user.fill_in("Try", "0,0")
    user.click("Turn right")
    assert "0>R is blocked" in " ".join(user.texts)  # By the floor.
    drag(user, (5, 4))
    assert (chosen.form.kicks[0, 1], chosen.form.kicks[0, 3]) == (((0, 0), (2, 1)), other)
    user.click("Turn right")
    assert "0>R fits at kick 2: 2,1." in " ".join(user.texts)
    assert art(editor) == [".#.", "###"]


def test_corners_are_clicked_in_and_turn_with_the_shape(user):
    _, chosen = with_a_t(user)
    user.click("Tool: Corners")
    for cell in (2, 4), (4, 4), (4, 4), (2, 2), (2, 2), (2, 2):
        drag(user, cell)
    assert shapes.corners_of(chosen.shape) == ([(0, 1)], [(2, 1)])
    user.tap("f")
    assert shapes.corners_of(chosen.shape) == ([(2, 1)], [(0, 1)])


@pytest.mark.parametrize(
    ("walls", "verdict"), [(2, "it is no spin"), (3, "a mini spin"), (4, "it is a spin")]
)
def test_the_try_out_says_whether_a_turn_is_a_spin(walls, verdict):
    try_out = TryOut(recipe_for(seed=0).setup, "T")
    try_out.move(0, 1)
    try_out.rotate(1)
    x, y = try_out.x, try_out.y
    for cell in [(x, y + 2), (x, y), (x + 2, y + 2), (x + 2, y)][:walls]:
        try_out.toggle_wall(cell)
    try_out.rotate(1)
    assert (try_out.turn, verdict in try_out.words) == ("R>2", True)
