"""Revisions in which one change gets in the way of another."""

import os

import pytest

from tests.app.editor.support import library_with, save
from tests.app.editor.test_carrying import FILES, GOAL, TOYS, how_they_play, on_disk, rename_shape
from tests.app.editor.test_screens import drag, editing
from tests.app.editor.test_whole_campaigns import next_level
from tetris_ecs import TetrisError
from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import LibraryFile
from tetris_ecs.app.editor.model.recovery import Recovery, left_behind
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.play.stored.level_keys import level_key


@pytest.fixture
def project(folder_of):
    return folder_of(FILES, "home")


@pytest.fixture
def pack(project):
    return Document.open(project / "shapes/toys.toml")


def paints(name):
    return boards.paints_of(load_puzzle(name).setup)


def test_a_pack_that_has_a_fault_still_carries_a_rename(project, write):
    pack = Document.open(write("home/shapes/toys.toml", TOYS.replace("lime", "lyme")))
    rename_shape(pack, 0, "Pip")
    save(pack, pack.path)
    assert read_toml(project / "puzzles/a.toml")["queue"] == ["Pip", "Duo"]
    library_with().delete(LibraryFile("shapes", pack.path))
    faults = Document.open(project / "puzzles/a.toml").faults
    assert [each.place for each in faults] == [("shape", 2, "color")]


@pytest.mark.parametrize("name", ["Tower", "Shape", "D"])
def test_a_new_shape_changes_no_users_board(pack, write, name):
    own = 'legend = {O = "pink"}\n[[shape]]\nname = "Slab"\ncolor = "gold"\ncells = "####"'
    write("home/puzzles/own.toml", f'shapes = "toys"\nboard = "SDUTOd"\n{own}')
    before = paints("own"), paints("c"), how_they_play()
    pack.delete_shape(2)
    save(pack, pack.path)
    pack.add_shape({"name": name, "cells": "#.#"})
    rename_shape(pack, 1, "Orb")
    save(pack, pack.path)
    assert (paints("own"), paints("c"), how_they_play()) == before


def test_a_rename_that_would_merge_two_shapes_of_a_user_is_refused(project, pack):
    pack.delete_shape(0)
    rename_shape(pack, 0, "Dot")
    with pytest.raises(TetrisError, match="needs another shape called “Dot”"):
        save(pack, pack.path)
    assert on_disk(project) == FILES


@pytest.mark.parametrize(("queue", "name"), [('"TI"', "TI"), ('["T"]', "T")])
def test_a_new_name_captures_no_other_piece(write, queue, name):
    pack = Document.open(write("home/shapes/toys.toml", f'mix_with = "tetrominoes"\n{TOYS}'))
    write("home/puzzles/p.toml", f'shapes = "toys"\nqueue = {queue}')
    before = level_key(load_puzzle("p"))
    rename_shape(pack, 0, name)
    save(pack, pack.path)
    assert level_key(load_puzzle("p")) == before


@pytest.mark.parametrize("pattern", ["*p3", "[^Dot]p2"])
def test_a_pattern_uses_shapes_that_it_does_not_name(pack, write, pattern):
    write("home/puzzles/p.toml", f'shapes = "toys"\nqueue = "{pattern}"')
    before = level_key(load_puzzle("p"))
    pack.delete_shape(2)
    save(pack, pack.path)
    assert level_key(load_puzzle("p")) == before


def test_rules_that_name_no_pack_follow_that_of_their_users(pack, write):
    write("home/rules/ordered.toml", 'extends = "modern"\ndeal.order = ["Dot"]')
    write("home/puzzles/p.toml", f'shapes = "toys"\nrules = "ordered"\n{GOAL}')
    before = level_key(load_puzzle("p"))
    rename_shape(pack, 0, "Pip")
    save(pack, pack.path)
    assert (load_rules("ordered").deal.order, level_key(load_puzzle("p"))) == (("Pip",), before)


def test_taking_back_another_programs_rename_leaves_the_users_sound(project, pack):
    before, library = (how_they_play(), paints("c")), library_with(pack)
    pack.path.write_text(TOYS.replace("Dot", "Pip"))
    library.workspace.follow_disk()
    pack.undo()
    library.save(pack, pack.path)
    assert (on_disk(project), how_they_play(), paints("c")) == (FILES, *before)


def test_a_level_saved_over_its_sibling_is_in_the_campaign_once(project):
    level = Document.open(project / "puzzles/a.toml")
    library_with(level).save(level, project / "puzzles/b.toml", moves_users=True)
    assert [each.stem for each in load_campaign("course").puzzles] == ["b", "c"]


@pytest.mark.parametrize("name", ["config.toml", "settings.toml"])
def test_another_programs_file_is_no_user(project, write, name):
    other = write(f"blog/{name}", text := 'name = "Blog"\ntheme = "dusk"\n')
    library = library_with(Document.open(write("blog/p.toml", 'queue = "T"')))
    library.delete(LibraryFile("theme", project / "themes/dusk.toml"))
    assert other.read_text() == text


def test_undo_takes_away_no_file_that_has_gained_a_user(project, write):
    copy = (library := library_with()).duplicate(
        LibraryFile("shapes", project / "shapes/toys.toml")
    )
    write("home/puzzles/p.toml", f'shapes = "{copy.stem}"')
    with pytest.raises(TetrisError, match="“p” uses"):
        library.history.undo()
    assert copy.exists()


def test_undo_waits_for_a_later_edit_to_be_undone(project):
    library = library_with(level := Document.open(project / "puzzles/a.toml"))
    library.delete(LibraryFile("shapes", project / "shapes/toys.toml"))
    level.set(hint="Later")
    with pytest.raises(TetrisError, match="edited since"):
        library.history.undo()
    level.undo()
    library.history.undo()
    assert (on_disk(project), level.unsaved, level.shapes) == (FILES, False, [])


def test_undo_in_a_new_campaign_takes_out_the_last_level_and_spares_its_pack(user, home):
    editor = editing(user)
    drag(user, (1, 2), (3, 2))
    user.tap("f2")
    for _ in range(3):
        next_level(user)
    for tab in ("f9", "f8"):
        user.tap(tab)
        user.chord("lctrl", "z")
    assert [load_puzzle(e).setup.mode.name for e in editor.document.puzzles] == [
        "My puzzle",
        "Level 2",
    ]


def test_a_file_that_a_save_breaks_is_named(user, project):
    editor = editing(user, Document.open(project / "rules/calm.toml"))
    user.wait(0.2)
    editor.document.set(shapes="pentominoes")
    user.chord("lctrl", "s")
    user.wait(0.3)
    assert "“c” cannot be played until it is fixed" in user.notices


@pytest.mark.parametrize(
    "edit", [lambda user: user.click("Add 1"), lambda user: drag(user, (5, 5))]
)
def test_one_click_does_not_replace_a_queue_or_a_board_that_has_a_fault(user, edit):
    editor = editing(user, Document("puzzle", {"queue": ["T", "Gone"], "board": "TT?"}))
    edit(user)
    assert (editor.document.unsaved, "Fix this first" in user.notices) == (False, True)


def test_a_new_level_and_a_recovery_copy_follow_a_renamed_file(user, project):
    (recovery := Recovery()).autosave(Document.open(project / "campaigns/course.toml"))
    editor = editing(user, Document.open(project / "campaigns/course.toml"))
    user.click("+  New level")
    editor.workspace.put(Document.new("campaign"))
    editor.library.rename(LibraryFile("campaign", project / "campaigns/course.toml"), "Course")
    editor.library.save(editor.workspace.get("puzzle"), project / "puzzles/new.toml")
    recovery.release()
    assert (load_campaign("Course").puzzles[-1].stem, left_behind()[1].path.stem) == (
        "new",
        "Course",
    )


def test_a_file_keeps_its_line_ends(write):
    document = Document.open(path := write("p.toml", b'hint = "A"\r\nqueue = "T"\r\n'))
    document.set(hint="B")
    save(document, path)
    assert path.read_bytes() == b'hint = "B"\r\nqueue = "T"\r\n'


def test_a_rename_is_refused_if_a_user_cannot_be_read(project, pack, monkeypatch, tmp_path):
    def stat(path, **options):
        if str(path) in refused:
            raise PermissionError(13, "Permission denied")
        return real_stat(path, **options)

    real_stat, library = os.stat, library_with(pack)
    library.project.recent_files = [tmp_path / "elsewhere.toml"]
    refused = {str(project / "puzzles/a.toml"), str(tmp_path / "elsewhere.toml")}
    monkeypatch.setattr(os, "stat", stat)
    rename_shape(pack, 0, "Pip")
    with pytest.raises(TetrisError, match=r"a\.toml: this cannot be read"):
        library.save(pack, pack.path)
    refused.remove(str(project / "puzzles/a.toml"))
    assert on_disk(project) == FILES
    library.save(pack, pack.path)
    assert load_puzzle("a").setup.queue == ("Pip", "Duo")
