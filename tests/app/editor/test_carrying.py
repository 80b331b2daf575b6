"""A rename, a delete or Save as carries a file's users along."""

import contextlib
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.editor.support import library_with
from tests.app.editor.test_screens import editing
from tests.content.faulty_disk import FaultyDisk, Killed, kill, refuse
from tetris_ecs import TetrisError
from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import LibraryFile
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.saving import save
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.files.transactions import finish_interrupted
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.level_keys import level_key
from tetris_ecs.rules.queues import QueuePattern, with_shapes_renamed

TOYS = """name = "Toys"
[[shape]]
name = "Dot"  # The least.
color = "red"
cells = "#"
[[shape]]
name = "Duo"
color = "blue"
cells = "##"
[[shape]]
name = "Trio"
color = "lime"
cells = "###"
"""
GOAL = "goal.lines = 1\n"
FILES = {
    "shapes/toys.toml": TOYS,
    "rules/calm.toml": 'extends = "modern"\nshapes = "toys"\ndeal.order = ["Duo", "Dot"]\n',
    "rules/calmer.toml": 'extends = "calm"  # Parent.\nlock.delay_ticks = 99\n',
    "puzzles/a.toml": f'shapes = "toys"\nqueue = [\n "Dot",  # First.\n "Duo",\n]\n{GOAL}',
    "puzzles/b.toml": f'shapes = "../shapes/toys.toml"\nqueue = "[Dot, Duo, Trio]p3"\n{GOAL}',
    "puzzles/c.toml": f'rules = "calmer"\nqueue = "Trio"\nhold = "dot"\nboard = "DDU"\n{GOAL}',
    "puzzles/plain.toml": f'queue = "T"\n{GOAL}',
    "modes/drill.toml": 'shapes = "toys"\n[[round]]\nqueue = "Dot"\noutline = "D"\n',
    "themes/dusk.toml": 'blocks = "pixel"\n',
    "campaigns/course.toml": 'shapes = "toys"\ntheme = "dusk"\nlevel = ["a", "b", "c"]\n',
}


@pytest.fixture
def project(folder_of):
    return folder_of(FILES, "home")


def on_disk(home):
    return {str(p.relative_to(home)): p.read_text() for p in home.glob("*/*.toml")}


def how_they_play():
    return [level_key(load_puzzle(path)) for path in load_campaign("course").puzzles]


def rename_shape(pack, index, name):
    pack.set_shape(index, pack.shapes[index] | {"name": name})


def test_users_follow_a_renamed_shape_and_one_undo_takes_all_of_them_back(user, project):
    before, paints = how_they_play(), boards.paints_of(load_puzzle("c").setup)
    editing(user, Document.open(project / "shapes/toys.toml"))
    user.tap("tab")
    user.fill_in("Name", "Pip")
    assert on_disk(project) == FILES
    user.chord("lctrl", "s")
    assert '"Pip",  # First.' in (project / "puzzles/a.toml").read_text()
    assert load_puzzle("b").setup.pattern == "[Pip, Duo, Trio]p3"
    assert (load_puzzle("c").setup.held, load_rules("calm").deal.order) == ("Pip", ("Duo", "Pip"))
    assert recipe_for(mode="drill").setup.mode.round[0].queue == ("Pip",)
    assert (how_they_play(), boards.paints_of(load_puzzle("c").setup)) == (before, paints)
    renamed = on_disk(project)
    user.chord("lctrl", "z")
    assert on_disk(project) == FILES | {
        "puzzles/c.toml": FILES["puzzles/c.toml"].replace("dot", "Dot")
    }
    assert (how_they_play(), user.top.workspace.unsaved()) == (before, [])
    user.chord("lctrl", "y")
    assert [load_puzzle(name).setup.held for name in "c"] == ["Pip"]
    assert on_disk(project)["puzzles/a.toml"] == renamed["puzzles/a.toml"]


def test_two_shapes_may_swap_names(project):
    before, pack = how_they_play(), Document.open(project / "shapes/toys.toml")
    for index, name in (0, "Spare"), (1, "Dot"), (0, "Duo"):
        rename_shape(pack, index, name)
    library_with(pack).save(pack, pack.path)
    assert (load_puzzle("a").setup.queue, how_they_play()) == (("Duo", "Dot"), before)


def test_an_open_user_follows_with_its_unsaved_work_and_its_history(project):
    pack, level = (Document.open(project / n) for n in ("shapes/toys.toml", "puzzles/a.toml"))
    level.set(queue=["Dot", "Dot", "Trio"])
    rename_shape(pack, 0, "Pip")
    library_with(pack, level).save(pack, pack.path)
    assert (level.tables["queue"], level.unsaved) == (["Pip", "Pip", "Trio"], True)
    level.undo()
    assert (level.tables["queue"], level.unsaved, level.faults) == (["Pip", "Duo"], False, [])


@pytest.mark.parametrize(
    ("name", "words"), [("A, B", "cannot name"), ("Own", "another shape called")]
)
def test_a_name_that_a_user_cannot_take_is_refused_and_nothing_changes(project, write, name, words):
    own = '[[shape]]\nname = "Own"\ncells = "#.#"'
    write("home/puzzles/own.toml", f'shapes = "toys"\nqueue = ["Dot", "Own"]\n{own}')
    before, pack = on_disk(project), Document.open(project / "shapes/toys.toml")
    rename_shape(pack, 0, name)
    with pytest.raises(TetrisError, match=words):
        library_with(pack).save(pack, pack.path)
    assert (on_disk(project), pack.unsaved) == (before, True)


def test_a_deleted_shape_stays_with_the_puzzles_that_use_it_until_that_is_undone(user, project):
    before, editor = how_they_play(), editing(user, Document.open(project / "shapes/toys.toml"))
    user.wait(0.3)
    assert "Used by 5" in user.texts
    editor.pane.select(2)
    user.tap("delete")
    assert "“Trio” is used by “b” and “c”" in user.notices.replace("“c” and “b”", "“b” and “c”")
    user.chord("lctrl", "s")
    assert how_they_play() == before
    assert ["shape" in read_toml(project / f"puzzles/{n}.toml") for n in "abc"] == [0, 1, 1]
    user.chord("lctrl", "z")
    assert on_disk(project) == FILES


def test_a_pattern_follows_a_shape_of_the_puzzles_own():
    shapes = [{"name": name, "cells": "#" * len(name)} for name in ("Dot", "Duos", "Trios")]
    puzzle = Document("puzzle", {"queue": "[Dot, Duos, Trios]p3", "shape": shapes})
    rename_shape(puzzle, 0, "Pip")
    assert puzzle.tables["queue"] == "[Pip, Duos, Trios]p3"


PARTS = st.sampled_from(["T", "SZ", "t, i", "*p2", "*", "[TSZ]p2", "[^T]", "[I, T]!", "[ ^ OT ]"])


@given(st.lists(PARTS, min_size=1, max_size=3), st.sampled_from([",", ", ", ";", ""]), st.data())
def test_a_renamed_pattern_stands_for_the_same_queues(parts, between, data):
    name = data.draw(st.sampled_from(["Tee", "2x", "p3", "Big T", "SZ", "Q"]))
    pack, text = recipe_for().setup.pack, between.join(["[OI]p1", *parts])
    shapes = [e.model_copy(update={"name": name}) if e.name == "T" else e for e in pack.shapes]
    renamed = with_shapes_renamed(text, [each.name for each in pack.shapes], {"T": name})
    with contextlib.suppress(TetrisError):  # Parts that run together may not be a pattern.
        parts = QueuePattern(text, pack).choices
    if isinstance(parts[0], list):
        wanted = [
            [(tuple(name if e == "T" else e for e in p.names), p.taken) for p in c] for c in parts
        ]
        assert QueuePattern(renamed, pack.model_copy(update={"shapes": shapes})).choices == wanted


WORKS = [("shapes", "shapes/toys"), ("rules", "rules/calm"), ("rules", "rules/calmer")]


@pytest.mark.parametrize(
    ("kind", "stem"), [*WORKS, ("puzzle", "puzzles/b"), ("theme", "themes/dusk")]
)
def test_a_renamed_file_is_followed_and_is_renamed_back_even_after_an_edit(project, kind, stem):
    before, library, old = how_they_play(), library_with(), project / f"{stem}.toml"
    new = library.rename(LibraryFile(kind, old), "Другое имя")
    load_campaign("course").check()
    assert (old.exists(), how_they_play()) == (False, before)
    new.write_text(f"# Edited.\n{new.read_text()}")
    library.history.undo()
    load_campaign("course").check()
    assert (new.exists(), how_they_play()) == (False, before)
    assert old.read_text() == f"# Edited.\n{FILES[f'{stem}.toml']}"


def test_a_new_name_does_not_hide_a_bundles_file_from_its_users(project, write):
    write("home/puzzles/borrowed.toml", 'shapes = "gems"\nqueue = "Gem"')
    write("home/bundles/x/bundle.toml", "")
    write("home/bundles/x/shapes/gems.toml", '[[shape]]\nname = "Gem"\ncells = "#"')
    library_with().rename(LibraryFile("shapes", project / "shapes/toys.toml"), "gems")
    assert [load_puzzle(n).setup.queue[0] for n in ("borrowed", "a")] == ["Gem", "Dot"]


def test_a_file_is_not_renamed_over_another(project):
    with pytest.raises(TetrisError, match="already"):
        library_with().rename(LibraryFile("puzzle", project / "puzzles/a.toml"), "B")
    assert on_disk(project) == FILES


def test_the_players_theme_follows_its_file(user, project):
    user.stage.change(theme="dusk")
    editing(user)
    user.tap("f9")
    user.click("theme dusk")
    user.tap("tab")
    user.fill_in("File", "night")
    assert (user.stage.settings.theme, load_campaign("course").theme) == ("night", "night")


@pytest.mark.parametrize(("kind", "stem"), [*WORKS, ("theme", "themes/dusk")])
def test_levels_play_as_before_once_what_they_use_is_deleted(project, kind, stem):
    before, library = how_they_play(), library_with()
    library.delete(LibraryFile(kind, project / f"{stem}.toml"))
    load_campaign("course").check()
    assert how_they_play() == before
    library.history.undo()
    assert on_disk(project) == FILES


def test_delete_takes_the_file_that_the_panel_shows_after_saying_what_uses_it(user, project):
    editing(user)
    user.tap("f9")
    user.click("puzzle plain")
    user.tap("delete")
    assert ("toys" in user.texts, "plain" in user.texts) == (True, False)
    user.click("Delete")
    assert (user.top.title, "“calm”" in user.top.words) == ("Delete “Toys”?", True)
    user.tap("enter")
    assert on_disk(project).keys() == FILES.keys() - {"puzzles/plain.toml"}


@pytest.mark.parametrize(
    ("answer", "stem"), [("The new one, two.toml", "two"), ("The old one, a.toml", "a")]
)
def test_save_as_asks_which_file_the_campaign_should_have(user, project, answer, stem):
    editor = editing(user, Document.open(project / "puzzles/a.toml"))
    editor.document.set(hint="Changed")
    editor.file_menu.save_as()
    user.fill_in("File", "two")
    user.choose("Save")
    assert "“course”" in user.top.words
    user.choose(answer)
    assert (load_campaign("course").puzzles[0].stem, editor.document.path.stem) == (stem, "two")
    if stem == "two":
        user.chord("lctrl", "z")
        assert (on_disk(project), editor.document.tables["hint"]) == (FILES, "Changed")


def test_what_uses_a_file_is_listed_and_opens(user, project):
    editor = editing(user, Document.open(project / "shapes/toys.toml"))
    user.wait(0.3)
    user.click("Users of this file")
    assert {row.label for row in user.top.menu.widgets} == {"a", "b", "calm", "drill", "course"}
    user.choose("b")
    assert editor.document.path.stem == "b"


def test_the_closed_neighbours_of_a_loose_pack_follow_it(folder_of):
    level = 'name = "Café"\r\nshapes = "toys"\r\nqueue = ["Dot"]\r\n'.encode("cp1252")
    folder = folder_of({"toys.toml": TOYS, "one.toml": level}, "loose")
    rename_shape(pack := Document.open(folder / "toys.toml"), 0, "Pip")
    library_with(pack).save(pack, pack.path)
    assert (folder / "one.toml").read_bytes() == level.replace(b"Dot", b"Pip")


def shape_renamed(home):
    rename_shape(pack := Document.open(home / "shapes/toys.toml"), 0, "Pip")
    library_with(pack).save(pack, pack.path)


def file_renamed(home):
    library_with().rename(LibraryFile("puzzle", home / "puzzles/a.toml"), "first")


def file_deleted(home):
    library_with().delete(LibraryFile("puzzle", home / "puzzles/a.toml"))


def saved_as(home):
    level = Document.open(home / "puzzles/a.toml")
    library_with(level).save(level, home / "puzzles/two.toml", moves_users=True)


STRIKES = {"once": refuse(), "full": refuse(lasting=True), "kill": kill}
FEW = {
    "shapes/toys.toml": '[[shape]]\nname = "Dot"\ncells = "#"\n',
    "puzzles/a.toml": 'shapes = "toys"\nqueue = "Dot"\n',
    "campaigns/course.toml": 'level = ["a"]\n',
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "strike"),
    [
        *itertools.product([shape_renamed, file_renamed], STRIKES),
        *itertools.product([file_deleted, saved_as], ["kill"]),
    ],
)
def test_a_change_is_all_or_nothing_whichever_operation_fails(
    folder_of, tmp_path, monkeypatch, change, strike
):
    def fresh(name):
        monkeypatch.setenv("TETRIS_ECS_HOME", str(home := folder_of(FEW, name)))
        return home

    change(home := fresh("whole"))
    after, disk, outcomes = on_disk(home), FaultyDisk(monkeypatch, tmp_path), []
    for at in itertools.count(1):
        home = fresh(str(at))
        disk.arm(at, STRIKES[strike])
        with contextlib.suppress(Killed, TetrisError):
            change(home)
        count = disk.count
        disk.arm(None, None)
        finish_interrupted()
        assert on_disk(home) in (FEW, after), at
        outcomes.append(on_disk(home) == after)
        if count < at:
            break
    assert (outcomes[-1], all(outcomes), len(outcomes) > 20) == (True, False, True)


def test_any_command_finishes_what_a_kill_left_but_spares_a_later_edit(project, monkeypatch, cli):
    def save_one_file(path, data):
        if path.parent.name == "puzzles":
            raise Killed
        save(path, data)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr("tetris_ecs.content.files.transactions.save", save_one_file)
        shape_renamed(project)
    (project / "puzzles/b.toml").write_text(edited := 'queue = "T"')
    assert "Pieces: Pip Duo" in cli("check", "a").out
    assert (on_disk(project)["puzzles/b.toml"], [*project.glob("*.json")]) == (edited, [])
