from tests.app.editor.support import save
from tests.app.editor.test_screens import drag, editing
from tests.user import near
from tetris_ecs import Game
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content import fumen
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.rules.mode import Goal


def puzzle(user, **tables):
    editor = editing(user, Document("puzzle", tables))
    return editor, lambda: editor.document.recipe.setup.board


def test_a_piece_is_stamped_turned_and_kept_inside_the_walls(user):
    _, board = puzzle(user)
    user.click("Tool: Stamp")
    user.click("Pick 3")
    drag(user, (0, 0))
    drag(user, (9, 0), second=True)
    drag(user, (5, 5), (9, 0))
    assert board() == ("........T.", ".T......TT", "TTT.....T.")


def test_a_selection_moves_over_blocks_without_harm_and_is_one_undo(user):
    _, board = puzzle(user, board=["OO..X.....", "OO..X....."])
    user.click("Tool: Select")
    drag(user, (0, 0), (1, 1))
    drag(user, (0, 0), (3, 0), (4, 0), (9, 0))
    assert board() == ("....X...OO", "....X...OO")
    user.chord("lctrl", "z")
    assert board() == ("OO..X.....", "OO..X.....")


def test_a_mirrored_s_is_a_z_and_a_copy_becomes_the_stamp(user):
    _, board = puzzle(user, board=[".SS.......", "SS........"])
    user.click("Tool: Select")
    user.click("Mirror the board")
    assert board() == (".......ZZ.", "........ZZ")
    drag(user, (7, 0), (9, 1))
    user.chord("lctrl", "c")
    drag(user, (1, 0))
    assert board() == ("ZZ.....ZZ.", ".ZZ.....ZZ")


def test_every_key_of_a_goal_is_in_the_form(user):
    editor, _ = puzzle(user)
    user.chord("lshift", "tab")
    user.chord("lshift", "tab")
    for key in Goal.model_fields:
        user.go_to(key.replace("_", " ").capitalize())
        assert f"goal.{key}" in user.texts
        user.tap("right")
    assert editor.document.tables["goal"].keys() == Goal.model_fields.keys()


def test_a_long_hint_is_read_and_mended_as_it_is_typed(user):
    editor, _ = puzzle(user)
    user.click("Hint")
    user.stage.type(hint := "Lower the piece with Down, and slide it under the ledge")
    user.tap("home right")
    user.stage.type("!")
    user.frame()
    assert hint.replace("L", "L!") in " ".join(user.texts)
    user.chord("lctrl", "s")
    assert (editor.document.tables["hint"][:6], user.top.title) == ("L!ower", "Save as")


def test_a_pattern_is_surveyed_with_progress_and_can_be_stopped(user):
    editor = editing(user)
    user.stage.clipboard.text = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"
    user.chord("lctrl", "v")
    editor.document.set(queue="*p7", goal={"clear_board": True})
    user.tap("f6")
    assert any("of 5,040 queues" in text for text in user.texts)
    user.choose("Stop")
    assert "It was stopped with" in " ".join(user.texts)
    user.tap("escape")
    editor.document.set(queue="I,O,[SZTL]p2")
    user.tap("f6")
    while user.top.is_searching:
        user.frame()
    user.choose("Cannot be solved")
    user.choose("Copy them all")
    assert "IOST" in user.stage.clipboard.text.split()


def test_a_solution_is_stepped_through_exported_and_made_a_drill(user, home):
    editor = editing(user, Document.open(PUZZLES.find("05-tuck")))
    user.tap("f6")
    player = user.top.player
    while not player.is_over:
        user.frame(1)
    user.tap("left left")
    assert player.game.pieces == 0
    user.tap("right")
    user.wait(1.5)
    assert player.game.pieces == 1
    user.choose("Copy as fumen pages")
    assert [page.piece for page in fumen.read_pages(user.stage.clipboard.text)] == ["O", "O"]
    user.choose("Make a drill of it")
    save(editor.document, path := home / "modes" / "drill.toml")
    game = Game(mode=path)
    for presses in player.solution.presses:
        game.tap(*presses)
    game.tick(200)
    assert (editor.tab, game.won) == ("mode", True)


def test_each_page_of_a_fumen_is_previewed(user):
    editing(user)
    user.stage.clipboard.text = fumen.write_pages(
        [
            fumen.FumenPage(["ZZZZZZZZZ."] * 12),
            fumen.FumenPage(["SSSSSSSSS."] * 12, comment="Second"),
        ]
    )
    user.chord("lctrl", "v")
    row = user.hit_area("Open this page")
    assert near(user.color_at(row.x - 210, row.mid_y), "#ea5560", 60)
    user.tap("right")
    assert near(user.color_at(row.x - 210, row.mid_y), "#57c867", 60)
    assert {"2 of 2", "Second"} <= set(user.texts)
