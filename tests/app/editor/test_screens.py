import pytest

from tests.support import ROOT, python, stack
from tests.user import User, at_title, playing
from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.screens.opening import editor_for, open_file
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.stored import high_scores


def editing(user, document=None):
    return user.open(editor_for(user.stage, document))


def drag(user, *cells, second=False):
    boxes = [user.top.pane.layout.cell_box(*cell) for cell in cells]
    user.stage.click(boxes[0].mid_x, boxes[0].mid_y, second=second)
    for box in boxes[1:]:
        user.stage.point(box.mid_x, box.mid_y)
    user.stage.unclick()
    user.frame()


def art(editor):
    return editor.shapes.chosen.shape["cells"].split()


def test_a_shape_is_drawn_by_keyboard_and_a_stroke_is_one_undo(user):
    editor = editing(user)
    user.stage.press("space")
    user.tap("right right up")
    user.stage.release("space")
    assert art(editor) == ["..#", "###"]
    user.tap("f")
    assert art(editor) == ["#..", "###"]
    user.tap("r")
    assert art(editor) == ["##", "#.", "#."]
    for _ in range(3):
        user.chord("lctrl", "z")
    assert art(editor) == []


def test_the_grid_goes_up_to_sixteen_and_the_right_button_erases(user):
    editor = editing(user)
    user.tap("tab")
    user.go_to("Grid")
    user.tap("right " * 9)
    drag(user, (0, 1), (15, 1))
    assert (editor.pane.size, art(editor)) == ((16, 16), ["#" * 16])
    assert "a board of 16×16" in " ".join(user.texts)
    drag(user, (15, 2), (15, 1), (3, 1), second=True)
    assert art(editor) == ["###"]


def test_a_preview_sets_the_spawn_and_a_click_sets_the_pivot(user):
    editor = editing(user)
    drag(user, (1, 2), (3, 2))
    user.click("right")
    assert art(editor) == ["#", "#", "#"]
    user.click("Pivot", 0.9)
    drag(user, editor.pane.chosen.origin)
    assert shapes.pivot_of(editor.pane.chosen.shape) == (0, 0)


def test_an_empty_shape_and_a_bad_colour_are_refused(user):
    editor = editing(user)
    user.tap("enter")
    assert (user.top, "no blocks" in user.notices) == (editor, True)
    user.tap("tab")
    user.fill_in("Hex", "blurple")
    assert ("not a colour" in user.notices, editor.document.unsaved) == (True, False)
    user.fill_in("Hex", "Tomato")
    assert editor.pane.chosen.shape["color"] == "#ff6347"


def test_a_puzzle_is_painted_played_as_shown_and_nothing_is_lost(user):
    editor = editing(user, Document.new("puzzle"))
    drag(user, (3, 0), (3, 1))
    user.click("Tool: Fill")
    drag(user, (0, 0))
    user.click("Swatches", 0.1)
    drag(user, (9, 0))
    user.tap("i")
    user.click("Add 1")
    before = editor.document.tables
    user.tap("f5")
    assert stack(user.top.game) == ["...X......", "XXXXZZZZZZ", ".........."]
    assert user.top.game.piece.name == "I"
    user.tap("space escape")
    assert (user.top, editor.document.tables, high_scores.records()) == (editor, before, [])


def test_solve_plays_the_solution_or_says_that_there_is_none(user):
    editor = editing(user, Document.open(PUZZLES.find("05-tuck")))
    user.tap("f6")
    user.wait(4)
    assert (user.top.title, user.top.player.game.won) == ("Solved", True)
    user.tap("escape")
    editor.document.set(goal=editor.document.tables["goal"] | {"lines": 3})
    user.tap("f6")
    user.wait(0.3)
    assert "No solution" in user.texts


def test_closing_the_window_asks_about_unsaved_work(user, home):
    editing(user)
    user.tap("space")
    user.stage.ask_to_close()
    user.frame()
    user.choose("Keep editing")
    user.stage.ask_to_close()
    user.frame()
    user.choose("Save")
    user.fill_in("File", "dots")
    user.choose("Save")
    assert user.stage.screens == []
    assert 'name = "dots"' in (home / "shapes" / "dots.toml").read_text()
    assert user.stage.settings.recent_files == (str(home / "shapes" / "dots.toml"),)
    assert not list(home.glob("recovery/*.json"))


def test_work_is_recovered_after_a_kill(user, context):
    editor = editing(user)
    user.tap("space")
    user.wait(0.6)
    editor.workspace.release()  # As the system does for a process that has been killed.
    later = User(context)
    second = editing(later)
    later.choose("Open it")
    assert (art(second), second.document.unsaved) == (["#"], True)


def test_a_shape_drawn_in_the_pause_joins_the_pool_and_the_round_restarts(user):
    screen = playing(user, rules="gameboy")
    user.tap("p")
    user.choose("Draw a new shape")
    user.tap("space enter")
    user.choose("Don't save")
    assert (user.top, screen.game.ticks < 3) == (screen, True)
    assert sorted(world_of(screen.game).shape_set.pool) == [*"IJLOS", "Shape", "T", "Z"]


def test_a_share_code_goes_from_the_editor_to_the_puzzles_screen(user):
    at_title(user)
    editing(user, Document.open(PUZZLES.find("06-plus")))
    user.chord("lctrl", "c")
    user.tap("escape")
    user.visit("Puzzles/All puzzles")
    user.chord("lctrl", "v")
    assert "Yours" in user.texts
    user.tap("enter")
    assert user.top.game.piece.name == "Plus"


def test_a_solved_puzzle_is_remembered_and_leads_to_the_next(user):
    at_title(user).visit("Puzzles/All puzzles")
    user.tap("enter right right right space enter")
    user.choose("Next puzzle")
    assert user.top.game.piece.name == "T"
    user.tap("escape")
    user.choose("Leave")
    assert "1 of 38 solved · more below" in user.texts


def test_a_dropped_fumen_asks_for_its_page_and_opens(user, write):
    playing(user)
    open_file(user.stage, write("two.fumen", "v115@vhBRQJAgH"))
    user.tap("right")
    user.choose("Open this page")
    assert user.top.document.recipe.setup.board == ("...IIII...",)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["[[shape]\nname = 'A'", "format = 2\nextends = 'modern'"])
def test_the_tool_refuses_a_file_that_it_cannot_edit(write, text):
    result = python(ROOT / "tools" / "level_editor.py", write("bad.toml", text))
    assert (result.returncode, "bad.toml" in result.stderr) == (1, True)
