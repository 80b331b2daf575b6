import pytest

from tests.app.editor.support import library_with, save
from tests.app.editor.test_screens import drag, editing
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.levels import move_level, remove_level
from tetris_ecs.app.editor.model.library import works
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.places import CAMPAIGNS
from tetris_ecs.content.sharing.archive import read_archive

LEVEL = '# Mine.\nname = "{}"\nqueue = "I"\nboard = "XXX....XXX"\ngoal.lines = 1\n'


@pytest.fixture
def editor(user, write):
    for name in "abc":
        write(f"home/puzzles/{name}.toml", LEVEL.format(name.upper()))
    text = "".join(f'[[level]]\npuzzle = "{name}"  # About {name}.\n' for name in "abc")
    return editing(user, Document.open(write("home/campaigns/course.toml", text)))


def order(editor):
    return "".join(level.puzzle for level in editor.workspace.get("campaign").model.level)


def titles():
    return [Document.open(work.path).name for work in works("puzzle")]


def test_a_level_is_dragged_to_its_place_with_its_comment(user, editor, home):
    first, last = user.hit_area("Level 1"), user.hit_area("Level 3")
    user.stage.click(first.mid_x, first.mid_y)
    for y in (first.bottom + 20, last.mid_y, last.bottom + 200):
        user.stage.point(first.mid_x, y)
        user.frame()
    user.stage.unclick()
    assert order(editor) == "bca"
    user.chord("lctrl", "s")
    assert '"a"  # About a.' in editor.document.path.read_text()
    user.chord("lctrl", "z")
    assert order(editor) == "abc"


def test_a_level_is_given_par_and_medals_played_taken_out_and_added_again(user, editor):
    user.tap("down tab")
    user.fill_in("Par", "4")
    user.fill_in("Medals", "9 6 4")
    assert [(each.par, each.medals) for each in editor.document.model.level][1] == (4, (9, 6, 4))
    user.tap("f5")
    assert user.top.recipe.setup.mode.name == "B"
    user.tap("escape")
    user.choose("Remove it")
    user.click("+  Add a puzzle")
    user.choose("b")
    assert order(editor) == "acb"


def test_export_asks_about_a_level_that_is_unsaved(user, editor, home):
    user.tap("enter")
    drag(user, (0, 3))
    user.tap("f8")
    user.click("Export as a bundle")
    assert not (home / "exports").exists()
    user.choose("Save")
    assert (user.top.title, (home / "exports" / "course.zip").exists()) == ("Exported", True)


def test_a_file_is_renamed_duplicated_and_deleted_and_each_is_undone(user, editor, home):
    user.tap("f9")
    user.click("puzzle a")
    user.tap("tab")
    user.fill_in("Title", "Alpha")
    user.choose("Duplicate")
    assert sorted(titles()) == ["Alpha", "Alpha 2", "B", "C"]
    user.click("puzzle b")
    user.tap("delete")
    assert "It is used by “course”" in user.top.words
    user.choose("Delete it")
    assert ("B" in titles(), order(editor)) == (False, "ac")
    assert [path.read_text() for path in home.glob("set-aside/*")] == [LEVEL.format("B")]
    for _ in range(3):
        user.chord("lctrl", "z")
    assert [work.path.read_text() for work in works("puzzle")] == [LEVEL.format(n) for n in "ABC"]
    assert (order(editor), [*home.glob("set-aside/*")]) == ("abc", [])


def test_a_file_stays_if_its_copy_cannot_be_set_aside(user, editor, disk):
    user.tap("f9 right")
    disk.is_full = True
    user.tap("delete")
    user.choose("Delete it")
    disk.is_full = False
    assert (titles(), "No space left" in user.notices) == (["A", "B", "C"], True)


def test_a_file_that_is_open_and_unsaved_is_asked_about_before_it_is_deleted(user, editor):
    editor.document.set(name="Changed")
    user.tap("f9 delete")
    user.choose("Keep editing")
    assert (editor.document.name, editor.document.path.exists()) == ("Changed", True)


def test_a_broken_file_is_shown_with_its_reason_and_a_built_in_one_cannot_be_deleted(user, write):
    write("home/puzzles/bad.toml", "goal.lines = -1")
    editing(user)
    user.tap("f9")
    assert "goal.lines" in " ".join(user.texts)
    user.click("Built in")
    user.tap("tab right delete")
    assert "Duplicate it" in user.notices


@pytest.mark.sampled(1)
@pytest.mark.parametrize("kind", ["campaign", "puzzle", "shapes"])
def test_every_shipped_file_opens_and_is_drawn(user, kind):
    editor = editing(user)
    for work in works(kind, built_in=True):
        editor.edit(Document.open(work.path))
        user.frame()
        assert (editor.tab, editor.workspace.unsaved()) == (kind, [])


def test_export_asks_about_a_new_level_which_then_joins_and_warns_that_it_is_hopeless(user, editor):
    user.click("+  New level")
    user.click("Add 1")
    user.tap("f8")
    user.click("Export as a bundle")
    user.choose("Save")
    user.choose("Save")
    assert (order(editor), "Level 4 has no solution" in user.top.words) == ("abclevel-4", True)


def test_a_changed_built_in_level_takes_the_place_and_the_par_of_the_original(user):
    editor = editing(user, campaign := Document.open(CAMPAIGNS.find("toy-box.toy-box")))
    before = campaign.model.level
    user.tap("down enter")
    drag(user, (0, 9))
    user.chord("lctrl", "s")
    user.choose("Save")
    assert campaign.model.level[1] == before[1].model_copy(update={"puzzle": "my-mushroom"})
    assert (len(campaign.model.level), editor.tab) == (10, "puzzle")


def test_the_next_level_goes_to_the_saved_campaign_that_has_this_one(user, editor, home):
    later = editing(user, Document.open(home / "puzzles" / "b.toml"))
    user.click("Start the next level")
    assert (later.document.name, later.workspace.get("campaign").name) == ("Level 4", "course")


def test_duplicating_leaves_the_open_file_and_its_history_alone(user, editor):
    (campaign := editor.document).set(about="Unsaved")
    user.tap("f9 c")
    assert (editor.workspace.unsaved(), len(works("campaign")), user.top) == ([campaign], 2, editor)


@pytest.mark.parametrize(("change", "name"), [("rename", "Bar"), ("delete", "Q")])
def test_an_open_puzzle_follows_its_pack_and_can_still_be_saved(user, write, change, name):
    pack = write("home/shapes/s.toml", '[[shape]]\nname = "Q"\ncells = "##"')
    puzzle = Document.open(write("home/puzzles/p.toml", 'shapes = "s"\nqueue = "Q"'))
    editor = editing(user, puzzle)
    puzzle.set(hint="Unsaved")
    if change == "rename":
        editor.edit(Document.open(pack))
        editor.pane.chosen.set("name", "Bar")
        user.chord("lctrl", "s")
    else:
        user.tap("f9 right delete")
        user.choose("Delete it")
    assert (puzzle.recipe.setup.queue, puzzle.unsaved) == ((name,), True)
    assert save(puzzle, puzzle.path) == ""
    assert Document.open(puzzle.path).recipe.setup == puzzle.recipe.setup


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_comment_over_a_level_moves_and_goes_with_it(write, end):
    def text(names):
        tables = "".join(f'\n# About {name}.\n[[level]]\npuzzle = "{name}"\n' for name in names)
        return f'# Top.\nname = "C"\n{tables}'

    document = Document.open(path := write("c.toml", text("abc").replace("\n", end)))
    move_level(document, 0, 2)
    remove_level(document, 1)
    save(document, path)
    assert path.read_text().split() == text("ba").split()


def test_comments_inside_a_value_that_is_written_afresh_are_kept(write):
    text = 'rules = "modern"  # Usual.\nboard = [\n  "#X........",  # Left.\n]\n'
    document = Document.open(path := write("p.toml", text))
    document.paint({(5, 0): "X"})
    document.set(rules={"extends": "modern", "deal": {"previews": 1}})
    save(document, path)
    assert [path.read_text().count(each) for each in ("# Usual.", "# Left.", "#")] == [1, 1, 2]


def test_a_campaign_keeps_the_id_of_its_first_export_and_a_copy_does_not(user, editor, home):
    def exported_id(file="course.zip"):
        user.click("Export as a bundle")
        user.choose("Done")
        return read_archive(home / "exports" / file).manifest.id

    editor.document.set(about="Undone below.")
    first = exported_id()
    user.chord("lctrl", "z")
    assert first and first == exported_id() == load_campaign("course").file.id
    assert load_campaign(library_with().duplicate(works("campaign")[0])).file.id == ""
    editor.document.set(name="Course")
    save(editor.document, home / "campaigns" / "another.toml")
    assert exported_id("course-2.zip") not in ("", first)


def test_each_line_that_is_pasted_as_a_queue_is_another_choice(user, editor):
    user.tap("enter")
    user.click("Queue")
    user.top.type("# Two starts\r\nO,*\r\nI,*\r\n")
    user.tap("enter")
    assert editor.document.recipe.setup.pattern == "O,*;I,*"
