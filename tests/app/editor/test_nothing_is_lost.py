import json

import pytest

from tests.app.editor.support import save
from tests.app.editor.test_screens import drag, editing
from tests.support import stack
from tetris_ecs import TetrisError
from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content.files.places import SHAPES
from tetris_ecs.content.files.tables import changed
from tetris_ecs.play.game import game_from

PACK = 'name = "Mine"\n[[shape]]\nname = "V"\ncells = "#"\n'


def recovered(home):
    copies = [json.loads(path.read_text()) for path in home.glob("recovery/*.json")]
    return sorted((each["kind"], each["tables"]["shape"][0]["cells"]) for each in copies)


def drawn(user):
    editor = editing(user)
    drag(user, (1, 2), (3, 2))
    return editor, editor.document


@pytest.mark.parametrize(
    "back", [lambda user: user.chord("lctrl", "z"), lambda user: user.click("Shapes tab")]
)
def test_a_look_at_the_puzzle_tab_leaves_the_pack_as_it_was(user, home, back):
    editor, pack = drawn(user)
    user.click("Puzzle tab")
    assert editor.document.shapes == pack.shapes
    back(user)
    user.wait(0.6)
    assert (editor.document, editor.pane, len(pack.undos)) == (pack, editor.shapes, 1)
    assert recovered(home) == [("shapes", "###\n")]


def test_undo_goes_back_through_a_puzzle_to_its_pack_and_the_puzzle_can_be_redone(user):
    editor, pack = drawn(user)
    user.click("Puzzle tab")
    drag(user, (0, 0), (2, 0))
    for _ in range(2):
        user.chord("lctrl", "z")
    assert editor.document is pack
    user.click("Puzzle tab")
    user.chord("lctrl", "y")
    assert editor.document.recipe.setup.board == ("XXX.......",)


def test_leaving_asks_about_the_puzzle_and_then_about_its_pack(user, write, home):
    editor = editing(user, Document.open(path := write("mine.toml", PACK)))
    editor.document.set(name="Changed")
    user.click("Puzzle tab")
    drag(user, (0, 0), (2, 0))
    user.wait(0.6)
    kinds = [json.loads(each.read_text())["kind"] for each in home.glob("recovery/*.json")]
    assert sorted(kinds) == ["puzzle", "shapes"]
    user.tap("escape")
    assert "My puzzle" in user.top.words
    user.choose("Don't save")
    assert "Changed" in user.top.words
    user.choose("Save")
    assert ("Changed" in path.read_text(), user.stage.screens, recovered(home)) == (True, [], [])


def test_a_recovery_copy_that_was_refused_is_tried_again(user, home, disk):
    disk.is_full = True
    drawn(user)
    user.wait(0.6)
    assert recovered(home) == []
    disk.is_full = False
    user.wait(0.6)
    assert recovered(home) == [("shapes", "###\n")]


def test_a_file_that_was_changed_elsewhere_stays_where_it_is_on_a_full_disk(write, disk):
    document = Document.open(path := write("packs/mine.toml", PACK))
    path.write_text("Theirs")
    disk.is_full = True
    with pytest.raises(TetrisError, match="No space left"):
        save(document, path)
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "Theirs")]


def test_only_the_final_size_crops_a_board(user):
    editor = editing(user, Document("puzzle", {"board": "X........X\nXXXXXXXXX.\n"}))
    user.tap("tab")
    user.go_to("Width")
    user.tap("left " * 6)
    assert editor.document.recipe.setup.board == ("X...", "XXXX")
    user.tap("down left up" + " right" * 7)
    assert stack(game_from(editor.document.recipe)) == ["X........X.", "XXXXXXXXX.."]


def test_stepping_through_the_packs_does_not_empty_the_queue():
    document = Document("puzzle", {"queue": ["S", "O"], "hold": "J"})
    document.set(shapes="pentominoes")
    assert document.recipe.setup.queue == ("S",)
    document.set(shapes="tetrominoes")
    assert (document.recipe.setup.queue, document.recipe.setup.held) == (("S", "O"), "J")


def test_a_cropped_block_stays_away_once_the_board_has_been_painted():
    document = Document("puzzle", {"board": "X........X\n"})
    document.set(size=[4, 20])
    document.paint({(1, 0): "X"})
    document.set(size=[10, 20])
    assert document.recipe.setup.board == (".X........",)


def blocks_from_pivot(shape):
    pack = Document("shapes", {"shape": [changed(shape, kicks=None)]})
    form = pack.recipe.setup.shape_set.forms[shape["name"]]
    return {
        (2 * x - form.doubled_pivot[0], 2 * y - form.doubled_pivot[1]) for x, y in form.states[0]
    }


@pytest.mark.parametrize("pack", SHAPES.built_in)
def test_the_pivot_turns_and_mirrors_with_its_shape(pack):
    for shape in Document.open(SHAPES.built_in[pack]).shapes:
        before = blocks_from_pivot(shape)
        assert blocks_from_pivot(shapes.turned(shape)) == {(y, -x) for x, y in before}
        assert blocks_from_pivot(shapes.mirrored(shape)) == {(-x, y) for x, y in before}
        assert blocks_from_pivot(shapes.turned(shapes.turned(shape), 3)) == before


@pytest.mark.parametrize("deletes", [True, False])
def test_a_pack_is_asked_about_unless_its_saved_puzzle_has_all_its_shapes(user, home, deletes):
    editor, pack = drawn(user)
    user.tap("c")
    user.click("Puzzle tab")
    drag(user, (0, 0), (2, 0))
    if deletes:
        editor.document.delete_shape(1)
    user.click("Save")
    user.choose("Save")
    assert (editor.workspace.unsaved(), len(recovered(home))) == ([pack] * deletes, int(deletes))
