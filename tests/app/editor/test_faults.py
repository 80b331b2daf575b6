"""A file with a fault opens and is fixed, and one that changes on the disk is reloaded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.editor.support import save
from tests.app.editor.test_carrying import TOYS, rename_shape
from tests.app.editor.test_screens import drag, editing
from tests.user import User
from tetris_ecs import TetrisError
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.levels import move_level
from tetris_ecs.app.editor.model.library import works
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.tables import with_value
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.puzzles import load_puzzle


def marked(editor):
    return [row.label for menu in editor.pane.menus for row in menu.widgets if row.is_faulty]


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("file", "text", "place", "rows"),
    [
        ("puzzles", 'queue = ["T", "Pip"]', ("queue",), ["Queue"]),
        ("puzzles", 'shapes = "gone"\nqueue = "T"', ("shapes",), ["Shapes"]),
        ("puzzles", 'queue = "T"\ngoal = {lines = -1, score = 5}', ("goal", "lines"), ["Lines"]),
        ("puzzles", 'queue = "T"\nbord = "X"', ("bord",), ["Bord"]),
        ("puzzles", 'board = "XX?"\nhint = "H"', ("board",), ["Board"]),
        ("puzzles", 'hint = "H"\nmods = ["gone"]', ("mods",), ["Mods"]),
        ("puzzles", 'hint = "H"\n[rules]\nextends = "gone"', ("rules", "extends"), ["Extends"]),
        ("shapes", TOYS.replace('"red"', '"reddish"'), ("shape", 0, "color"), ["Dot", "Colour"]),
        ("shapes", TOYS.replace('cells = "#"\n', ""), ("shape", 0, "cells"), ["Dot", "Cells"]),
        ("shapes", TOYS.replace('"Trio"', '"Duo"'), ("shape", 2, "name"), ["(shape 3)", "Name"]),
        ("rules", 'extends = "nowhere"', ("extends",), ["General", "Extends"]),
        ("rules", 'extends = "nes"\nboard.width = 1', ("board", "width"), ["Board", "Width"]),
        (
            "modes",
            '[[round]]\noutline = "IIII"\ntimes = 0',
            ("round", 0, "times"),
            ["Round 1", "Times"],
        ),
        ("themes", "[colors]\nground = 1979-05-27", ("colors", "ground"), ["Colours", "Ground"]),
        ("campaigns", 'theme = "gone"\nlevel = ["05-tuck"]', ("theme",), ["Theme"]),
        ("campaigns", 'level = ["05-tuck", "gone"]', ("level", 1), ["Level 2", "Level"]),
        (
            "campaigns",
            '[[level]]\npuzzle = "05-tuck"\npar = -1',
            ("level", 0, "par"),
            ["Level 1", "Par"],
        ),
    ],
)
def test_it_opens_marked_is_saved_whole_and_can_be_mended(user, write, file, text, place, rows):
    path = write(f"home/{file}/bad.toml", f"# Mine.\n{text}\n")
    typed, editor = read_toml(path), editing(user, Document.open(path))
    document = editor.document
    assert [each.place for each in document.faults] == [place]
    assert (marked(editor), rows[-1] in (each.label for each in user.stage.hit_areas)) == (
        rows,
        True,
    )
    with pytest.raises(TetrisError, match="needs fixing"):
        document.trial()
    document.set(about="Edited")
    user.wait(0.6)
    user.chord("lctrl", "s")
    assert read_toml(path).items() >= (typed | {"about": "Edited"}).items()
    user.click("Fix it")
    user.choose(user.top.menu.widgets[-1].label)
    assert (user.top, document.faults, marked(editor)) == (editor, [], [])
    user.chord("lctrl", "z")
    assert ([each.place for each in document.faults], document.unsaved) == ([place], False)


def test_a_fault_is_mended_in_its_own_row_and_is_asked_about_again_if_need_be(user, write):
    editor = editing(user, Document.open(write("home/puzzles/p.toml", "hint = 'H'\ngoal.line = 2")))
    user.click("Line")
    user.fill_in("Key", "lines")
    user.fill_in("Value", "x")
    user.choose("Use what is typed")
    assert "goal.lines" in user.top.words
    user.top.value.text = "3"
    user.choose("Use what is typed")
    assert (user.top, editor.document.typed["goal"]) == (editor, {"lines": 3})


def test_naming_the_right_pack_brings_back_the_queue_and_the_board(user, write):
    write("home/shapes/toys.toml", TOYS)
    text = 'shapes = "toyz"\nqueue = ["Dot"]\nboard = "DDT"\nhint = "H"'
    editor = editing(user, Document.open(path := write("home/puzzles/p.toml", text)))
    assert editor.document.recipe.setup.board == ("XXX.......",)
    user.click("Shapes")
    user.choose("Use toys")
    assert editor.document.tables == read_toml(path) | {"shapes": "toys"}


@pytest.mark.parametrize(
    ("queue", "fixed"), [(["Duo", "Pip"], ["Duo", "Dot"]), ("[Pip,Duo]!", "[Dot,Duo]!")]
)
def test_a_missing_shape_is_replaced_from_a_list(user, write, queue, fixed):
    write("home/shapes/toys.toml", TOYS)
    editor = editing(user, Document("puzzle", {"shapes": "toys", "queue": queue}))
    user.chord("lctrl", "enter")
    user.choose("Use Dot for Pip")
    assert editor.document.tables["queue"] == fixed


def test_a_fault_stays_with_its_table_when_that_moves():
    levels = [{"puzzle": "05-tuck", "par": -1}, {"puzzle": "06-plus", "par": 2}]
    move_level(campaign := Document("campaign", {"level": levels}), 0, 1)
    assert campaign.typed["level"] == levels[::-1]
    with pytest.raises(TetrisError, match="by"):
        campaign.set(level=with_value(campaign.tables, ("level", 0, "by"), "x")["level"])


def places_in(value, place=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for step, each in inner:
        yield (*place, step)
        yield from places_in(each, (*place, step))


BAD = st.sampled_from([-1, 1e99, "?", "", [], [[]], {"x": 1}, True, ["?"], [{"x": 1}]])


@pytest.mark.slow
@given(st.data(), BAD)
def test_any_bad_value_opens_and_nothing_of_the_file_is_lost(data, bad):
    work = data.draw(
        st.sampled_from([e for e in works(built_in=True) if "drills" not in str(e.path)])
    )
    sound = Document.open(work.path).typed
    typed = with_value(sound, data.draw(st.sampled_from([*places_in(sound)])), bad)
    document = Document(work.kind, typed)
    document.set(about="Edited")
    assert document.typed == typed | {"about": "Edited"}


def test_a_file_that_is_all_faults_is_refused(write):
    with pytest.raises(TetrisError, match=r"other\.toml: .*key0"):
        Document.open(write("other.toml", "".join(f"key{n} = 1\n" for n in range(99))))


def killed(user, editor, context):
    user.wait(0.6)
    editor.workspace.release()
    return (later := User(context)), editing(later)


def test_a_recovery_copy_opens_with_a_name_to_mend(user, context, write):
    pack = Document.open(write("home/shapes/toys.toml", TOYS))
    editor = editing(user, Document("puzzle", {"shapes": "toys"}))
    editor.document.set(queue=["Dot"])
    later, _ = killed(user, editor, context)
    later.choose("Not now")
    rename_shape(pack, 0, "Pip")
    save(pack, pack.path)
    last = editing(third := User(context))
    third.choose("Open it")
    third.click("Queue")
    third.choose("Use Pip for Dot")
    assert last.document.recipe.setup.queue == ("Pip",)


def test_text_that_is_being_typed_and_a_new_levels_campaign_are_recovered(user, context, write):
    course = write("home/campaigns/course.toml", 'level = ["05-tuck"]')
    editor = editing(user, Document.open(course))
    user.click("+  New level")
    user.click("Hint")
    user.top.type("Half a thou")
    later, _ = killed(user, editor, context)
    later.choose("Open it")
    later.chord("lctrl", "s")
    later.choose("Save")
    assert load_puzzle(load_campaign("course").puzzles[1]).setup.mode.about == "Half a thou"


def test_typing_that_would_be_refused_is_recovered_in_its_field(user, context):
    editor = editing(user, Document.new("puzzle"))
    user.click("Queue")
    user.top.type("[TS")
    later, second = killed(user, editor, context)
    later.choose("Open it")
    second.type("]p2")
    later.tap("enter")
    assert second.document.tables["queue"] == "[TS]p2"


def test_a_rename_that_was_not_saved_is_still_carried_after_a_kill(user, context, write):
    write("home/puzzles/a.toml", 'shapes = "toys"\nqueue = ["Dot"]')
    editor = editing(user, Document.open(write("home/shapes/toys.toml", TOYS)))
    rename_shape(editor.document, 0, "Pip")
    later, _ = killed(user, editor, context)
    later.choose("Open it")
    later.chord("lctrl", "s")
    assert load_puzzle("a").setup.queue == ("Pip",)


@pytest.fixture
def watched(user, write):
    path = write("home/puzzles/p.toml", 'hint = "Old"\nqueue = "T"\n')
    editor = editing(user, Document.open(path))
    user.wait(0.2)
    return editor, path


@pytest.mark.parametrize(
    "notice", [lambda user: user.wait(0.7), lambda user: user.chord("lctrl", "s")]
)
def test_a_file_that_changes_elsewhere_is_reloaded_and_not_overwritten(user, watched, notice):
    editor, path = watched
    path.write_text(text := 'hint = "Theirs"  # New.\nqueue = "T"\n')
    notice(user)
    assert (editor.document.model.hint, editor.document.unsaved) == ("Theirs", False)
    assert ([*path.parent.iterdir()], path.read_text(), user.top) == ([path], text, editor)


@pytest.mark.parametrize(
    ("answer", "hints"),
    [
        ("Keep editing", ["Theirs"]),
        ("Load the other", ["Theirs"]),
        ("Save mine, and set the other aside", ["Mine", "Theirs"]),
    ],
)
def test_if_both_have_changed_it_asks(user, watched, answer, hints):
    editor, path = watched
    editor.document.set(hint="Mine")
    path.write_text('hint = "Theirs"\n')
    user.wait(0.7)
    assert "Choose a version" in user.texts
    user.chord("lctrl", "s")
    user.choose(answer)
    assert [read_toml(each)["hint"] for each in sorted(path.parent.iterdir())] == hints
    if answer == "Load the other":
        assert editor.document.model.hint == "Theirs"
        user.chord("lctrl", "z")
    assert editor.document.model.hint == "Mine"


@pytest.mark.parametrize(
    "change", [lambda path: path.unlink(), lambda path: path.write_text("hint = ")]
)
def test_a_file_that_goes_or_cannot_be_read_stays_in_the_editor(user, watched, change):
    editor, path = watched
    change(path)
    user.wait(0.7)
    assert (editor.document.model.hint, "p.toml" in user.notices) == ("Old", True)


def test_a_puzzle_follows_its_pack_when_another_program_changes_that(user, write):
    pack = write("home/shapes/toys.toml", TOYS)
    editor = editing(user, Document("puzzle", {"shapes": "toys", "queue": ["Dot"]}))
    drag(user, (0, 0))
    pack.write_text(TOYS.replace("Dot", "Pip"))
    user.wait(0.7)
    assert marked(editor) == ["Queue"]
    pack.write_text(TOYS.replace("red", "#123456"))
    user.wait(0.7)
    assert (marked(editor), editor.document.recipe.setup.pack.shapes[0].color) == ([], "#123456")


KICKS = (
    '[[shape]]\nname = "V"\ncells = "##"\nkicks = [\n  [0, 0],  # Stay.\n  [1, 0],  # Right.\n]\n'
)


def test_comments_stay_by_the_kicks_and_actions_that_they_are_about(user, write):
    editor = editing(user, Document.open(pack := write("pack.toml", KICKS)))
    user.click("Tool: Kicks")
    user.fill_in("Try", "0,0 2,0")
    user.chord("lctrl", "s")
    assert pack.read_text() == KICKS.replace("[1,", "[2,")
    text = 'hint = "H"\n[rules]\nname = "R"\nactions = [\n'
    text += ' "left",  # L.\n "hold",  # H.\n "right",  # R.\n]\n'
    editor.edit(Document.open(puzzle := write("puzzle.toml", text)))
    user.tap("f3")
    user.click("Actions")
    user.click("Hold")
    user.chord("lctrl", "s")
    assert puzzle.read_text() == text.replace(' "hold",  # H.\n', "")


def test_a_shapes_own_kicks_return_after_a_step_past_them(user, write):
    editor = editing(user, Document.open(write("pack.toml", KICKS)))
    user.click("Tool: Kicks")
    user.go_to("Kicks")
    user.tap("right")
    assert editor.document.shapes[0]["kicks"] == "auto"
    user.tap("left")
    assert editor.document.shapes[0]["kicks"] == [[0, 0], [1, 0]]


def test_a_level_whose_name_is_too_long_for_a_file_is_offered_for_mending(user, home):
    (home / "puzzles").mkdir(parents=True)
    editing(user, Document("campaign", {"level": ["x" * 400]}))
    user.tap("enter")
    assert user.top.title == "Fix “level”"
