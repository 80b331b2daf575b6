"""The key `kind`, and how a file that has none is recognised."""

import base64
import re
import zlib

import pytest

from tests.support import silence
from tetris_ecs import Game, TetrisError
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import Library, LibraryFile
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.cli.check_files import kind_of
from tetris_ecs.content import loaders
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files import places
from tetris_ecs.content.files.bundles import CONTENT_FOLDERS
from tetris_ecs.content.files.places import TOML_KINDS
from tetris_ecs.content.files.toml_reader import read_toml, toml_in
from tetris_ecs.content.kinds import kind_if_ours, kind_of_file
from tetris_ecs.content.modes import load_mode
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.share_codes import share_code
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.content.themes import load_theme
from tetris_ecs.content.tunes import load_tune

SHAPE = '[[shape]]\nname = "V"\ncells = "##"\n'
PUZZLE = 'queue = "I"\nboard = "XXX....XXX"\ngoal.lines = 1\n'
LOADERS = {
    "rules": (load_rules, 'extends = "nes"\n'),
    "mode": (load_mode, "rank_by = 'time'\n"),
    "shapes": (load_pack, SHAPE),
    "puzzle": (lambda path: load_puzzle(path, seed=1), PUZZLE),
    "campaign": (lambda path: load_campaign(path).file, 'level = ["05-tuck"]\n'),
    "theme": (load_theme, 'blocks = "pixel"\n'),
    "tune": (load_tune, 'sound = "a.wav"\n'),
}


def library_with(document):
    return Library(Workspace(document))


def test_every_kind_has_loaders_and_a_folder_in_bundles():
    declared = {each for each in vars(places).values() if isinstance(each, places.FileType)}
    assert declared == {*loaders.LOADERS}
    assert {each.folder for each in declared} == {*CONTENT_FOLDERS}


def test_a_new_kind_is_recognised_by_its_key_alone(monkeypatch, tmp_path):
    monkeypatch.setitem(TOML_KINDS, "song", places.FileType("song", "songs", places.TUNES.words))
    tables, path = {"kind": "song", "notes": "C D E"}, tmp_path / "scale.toml"
    assert kind_of_file(tables, path) == kind_if_ours(tables, path) == "song"


def test_reading_a_file_of_any_kind_runs_no_mod(write):
    mod = write("home/mods/loud.py", "raise SystemExit")
    loaders.LOADERS[places.MODS].read(mod)
    for file_type in (places.MODES, places.PUZZLES):
        loader, path = loaders.LOADERS[file_type], write("a.toml", 'mods = ["loud"]')
        assert loader.read(path).name == "a"
        with pytest.raises(TetrisError, match="loud failed to load"):
            loader.check(path)


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_a_file_loads_the_same_with_its_kind_and_is_refused_with_another(write, kind):
    load, text = LOADERS[kind]
    write("a.wav", silence())
    plain = load(write("a.toml", text))
    assert load(write("a.toml", f'Kind = " {kind.title()}"\n{text}')) == plain
    other = "mode" if kind == "theme" else "theme"
    wanted = f'a.toml: kind: .* is "{other}", and "{kind}" is needed'
    with pytest.raises(TetrisError, match=wanted):
        load(write("a.toml", f'kind = "{other}"\n{text}'))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ('"puzzles"', "kind: 'puzzles' is not a kind of file. Did you mean 'puzzle'?"),
        ("3", "kind: 3 is not a kind of file. Choose from: rules, mode, shapes, puzzle,"),
        ("[]", "is not a kind of file"),
        ('""', "is not a kind of file"),
    ],
)
@pytest.mark.parametrize("read", [kind_of, Document.open, Game.from_puzzle])
def test_an_unknown_kind_is_refused(write, read, value, words):
    with pytest.raises(TetrisError, match=re.escape(words)):
        read(write("a.toml", f"kind = {value}\n{PUZZLE}"))


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.toml", SHAPE, "shapes"),
        ("puzzles/a.toml", SHAPE, "puzzle"),
        ("a.toml", "goal.lines = 2", "puzzle"),
        ("modes/a.toml", "goal.lines = 2", "mode"),
        ("modes/a.toml", PUZZLE, "puzzle"),
        ("puzzles/a.toml", "board.width = 8", "rules"),
        ("a.toml", "level.first = 2", "rules"),
        ("rules/a.toml", 'level = ["05-tuck"]', "campaign"),
        ("a.toml", 'level.puzzle = "05-tuck"', "campaign"),
        ("a.toml", 'theme = "green"', "rules"),
        ("themes/a.toml", 'name = "A"', "theme"),
        ("puzzles/a.toml", 'kind = "mode"\ngoal.lines = 2', "mode"),
        ("a.toml", 'kind = "theme"', "theme"),
    ],
)
def test_a_file_goes_by_its_kind_then_its_keys_then_its_folder(write, name, text, kind):
    path = write(name, text)
    assert kind_of(path) == Document.open(path).kind == kind


def test_each_built_in_file_says_its_kind_and_is_recognised_without_it(write):
    for kind, file_type in TOML_KINDS.items():
        for path in file_type.names().values():
            assert read_toml(path)["kind"] == kind, path
            if kind not in ("rules", "shapes", "mode", "puzzle", "campaign", "theme"):
                continue  # No file of a later kind was ever written without the key.
            text = path.read_text("utf-8").replace(f'kind = "{kind}"\n', "")
            folder = "modes" if kind == "mode" else "."  # A name and a goal make a puzzle too.
            assert kind_of(write(f"{folder}/a.toml", text)) == kind, path


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('qeue = "I"', "unknown key 'qeue'. Did you mean 'queue'?"),
        ('extend = "nes"', "unknown key 'extend'. Did you mean 'extends'?"),
        ('rank_bi = "time"\ngoal.lines = 2', "unknown key 'rank_bi'. Did you mean 'rank_by'?"),
        ('rank_bi = "time"\ngoal.lines = 2', 'add kind = "puzzle" or "mode".'),
        (PUZZLE + 'hnt = "Wait"', "unknown key 'hnt'. Did you mean 'hint'?"),
        (SHAPE.replace("shape", "shapes"), "unknown key 'shapes'. Did you mean 'shape'?"),
        ('[[levels]]\npuzzle = "05-tuck"', "unknown key 'levels'. Did you mean 'level'?"),
        ('ground = "black"', "ground is a colour. Put the line [colors] above it."),
        ('queue = "I"\nblocks = "pixel"', "different kinds of file. To say what the file is, add"),
    ],
)
def test_a_mistake_in_a_file_without_a_kind_is_named(cli, write, text, words):
    assert words in cli("check", write("a.toml", text), status=1).err


def test_a_share_code_does_not_carry_the_kind_key(write):
    path = write("a.toml", f'kind = "puzzle"\nrules = {{kind = "rules"}}\n{PUZZLE}')
    code = share_code("puzzle", read_toml(path), path)
    assert b"kind" not in zlib.decompress(base64.urlsafe_b64decode(code.partition(":")[2] + "=="))


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_a_starter_and_a_file_from_the_editor_say_their_kind(cli, tmp_path, kind):
    cli("new", kind, "mine")
    assert read_toml(TOML_KINDS[kind].find("mine"))["kind"] == kind
    if kind == "tune":  # The editor makes no sound.
        return
    document = Document.new(kind)
    if kind == "shapes":
        document.set_shape(0, {"name": "V", "cells": "##"})
    library_with(document).save(document, path := tmp_path / "a.toml")
    assert path.read_text().startswith(f'format = 1\nkind = "{kind}"\nname = ')
    assert "kind" not in document.typed | Document.open(path).typed


def test_converted_copied_and_exported_files_say_their_kind(cli, write, tmp_path):
    level = write("home/puzzles/a.toml", 'shapes = "mine"\nqueue = "V"\ngoal.lines = 1\n')
    write("home/shapes/mine.toml", SHAPE)
    cli("convert", level, tmp_path / "b.toml")
    copy = library_with(Document.new("theme")).duplicate(LibraryFile("puzzle", level))
    assert read_toml(tmp_path / "b.toml")["kind"] == read_toml(copy)["kind"] == "puzzle"
    cli("bundle", write("course.toml", 'level = ["a"]'), tmp_path / "c.zip")
    files = read_archive(tmp_path / "c.zip").files
    assert {name: toml_in(data, level).get("kind") for name, data in files.items()} == {
        "bundle.toml": None,
        "campaigns/course.toml": "campaign",
        "puzzles/a.toml": "puzzle",
        "shapes/mine.toml": "shapes",
    }


@pytest.mark.parametrize("top", ["", "Kind = 'Puzzle'  # Mine.\n"])
def test_editing_a_file_leaves_its_kind_as_it_was_typed(write, top):
    pack = write("home/shapes/mine.toml", SHAPE)
    path = write("home/puzzles/a.toml", text := f'{top}hint = "Old"\nshapes = "mine"\n')
    library = library_with(document := Document.open(path))
    document.set(hint="New")
    library.save(document, path)
    assert path.read_text() == (text := text.replace("Old", "New"))
    library.rename(LibraryFile("shapes", pack), "ours")
    assert path.read_text() == text.replace('"mine"', '"ours"')
    assert not document.unsaved


def test_a_file_gains_its_kind_when_an_edit_would_make_it_look_like_another(write):
    path = write("a.toml", f'queue = "V"\n{SHAPE}')
    library = library_with(document := Document.open(path))
    document.set(queue=None)
    library.save(document, path)
    assert path.read_text() == f'kind = "puzzle"\n{SHAPE}'


def test_rules_that_lie_among_puzzles_are_not_marked_as_one_by_a_rename(write):
    pack = write("home/shapes/mine.toml", SHAPE)
    rules = write("home/puzzles/wide.toml", text := 'extends = "nes"\nshapes = "mine"\n')
    library_with(Document.new("theme")).rename(LibraryFile("shapes", pack), "ours")
    assert rules.read_text() == text.replace("mine", "ours")


def test_an_open_file_that_another_program_makes_another_kind_is_not_reloaded(write):
    workspace = Workspace(document := Document.open(write("a.toml", PUZZLE)))
    write("a.toml", 'kind = "mode"\ngoal.lines = 2')
    [news] = workspace.follow_disk()
    assert 'is "mode", and "puzzle" is needed' in news and "queue" in document.typed
