"""What the archive does with no window, and so on any system."""

import importlib.util
import json
import os
import shutil
import signal
import sys
import time
from importlib import metadata
from pathlib import Path

import psutil
import pytest
from babel.messages import Catalog

from tests.ai.fakes import wait_until
from tests.support import ROOT
from tetris_ecs.content.catalog_reader import read_catalog
from tetris_ecs.content.languages import own_name
from tools.archive.target import version

pytestmark = pytest.mark.archive
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux's libraries")
SHORT_GAMES = "simulate", "--bot", "easy", "--games", 2, "--pieces", 20, "--seed", 1, "--json"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_has_the_exit_statuses_of_the_command(run):
    assert run("--version") == f"Tetris ECS {version()}\n"
    assert "absent" in run("check", "absent", status=1)
    assert "Usage: tetris-ecs" in run("frobnicate", status=2)


def test_its_workers_play_the_games_that_the_checkout_plays(run, cli):
    assert json.loads(run(*SHORT_GAMES, "--jobs", 2)) == json.loads(cli(*SHORT_GAMES).out)


def test_it_still_works_under_another_name(run, program):
    shutil.copy(program, renamed := program.with_stem("Mon jeu"))
    assert json.loads(run(*SHORT_GAMES, "--jobs", 2, program=renamed))


def test_it_shares_the_usual_folder_with_the_checkout(run, cli, tmp_path, monkeypatch):
    monkeypatch.delenv("TETRIS_ECS_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))  # Windows ignores this, so nothing is written.
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    [line] = [line for line in cli("list").out.splitlines() if "Your files:" in line]
    assert line in run("list").splitlines()


def test_a_system_is_copied_and_the_checker_passes_it(run, home):
    run("new", "mod", "sticky", "--from", "lock")
    assert "def lock(" in (home / "mods" / "sticky.py").read_text("utf-8")
    assert "run in other processes" in run("check", "sticky")


def test_the_checker_s_processes_have_different_hash_seeds(run, mod_file):
    code = """
        @mod.state
        class Luck:
            value: int = 0
        @mod.system(Phase.SCORE)
        def lucky(board):
            board[Luck].value = hash("luck")
    """
    assert "another way in another process" in run("check", mod_file(code), status=1)


def test_a_mod_can_import_the_standard_library_and_arcade(run, mod_file, tmp_path):
    manual = (ROOT / "docs" / "players" / "installing.md").read_text("utf-8")
    standard = [
        name
        for name in sorted(sys.stdlib_module_names - {"antigravity"})  # That opens a browser.
        if name[0] != "_" and f"`{name}`" not in manual and importlib.util.find_spec(name)
    ]
    standard += ["xml.dom.minidom", "email.mime.text", "encodings.cp1251", "unittest.mock"]
    of_arcade = [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for path in metadata.files("arcade")
        if path.suffix == ".py" and not {"examples", "__pyinstaller", "__main__.py"} & {*path.parts}
    ]
    code = f"""
        import importlib.util, json, pathlib
        import arcade.gui, pymunk
        pymunk.Space().step(1)
        arcade.load_texture(":system:gui_basic_assets/window/panel_gray.png")
        failed = [name for name in {of_arcade} if not importlib.util.find_spec(name)]
        for name in {standard}:
            try:
                importlib.import_module(name)
            except ImportError:
                failed.append(name)
        pathlib.Path("failed.json").write_text(json.dumps(failed))
    """
    run(*SHORT_GAMES, "--jobs", 1, "--mod", mod_file(code), ARCADE_HEADLESS=None)
    assert len(standard) > 180 and len(of_arcade) > 150
    for name in json.loads((tmp_path / "failed.json").read_text()):
        with pytest.raises(ImportError):  # It is for another system, as `pty` is on Windows.
            importlib.import_module(name)


def test_babel_has_the_languages_of_the_game(run, mod_file):
    code = """
        import babel.dates, babel.messages.extract, babel.messages.mofile, babel.messages.pofile
        from babel.numbers import format_decimal
        for name in ("en", "en_US", "es", "de", "ja", "zh_Hans"):
            print(name, format_decimal(12345.5, locale=name))
    """
    printed = run(*SHORT_GAMES, "--jobs", 1, "--mod", mod_file(code))
    assert "de 12.345,5" in printed and "zh_Hans 12,345.5" in printed


@pytest.mark.parametrize("code", ["cs", "th", "pt_BR", "sr_Latn"])
def test_any_language_has_its_own_plural_forms_and_name(run, home, mod_file, code):
    run("translate", code)
    assert read_catalog(home / f"languages/{code}.po").plural_forms == Catalog(code).plural_forms
    assert "Plural-Forms" in (home / f"languages/{code}.po").read_text("utf-8")
    shows = f"from tetris_ecs.content.languages import own_name\nprint(ascii(own_name('{code}')))"
    assert ascii(own_name(code)) in run(*SHORT_GAMES, "--jobs", 1, "--mod", mod_file(shows))


def test_it_names_no_folder_of_whoever_built_it(top):
    python = Path(sys.base_prefix)
    places = [ROOT, python] if python.is_relative_to(Path.home()) else [ROOT]
    for path in (each for each in top.rglob("*") if each.is_file()):
        data = path.read_bytes()
        assert not any(os.fsencode(place) in data for place in places), path


@pytest.mark.parametrize(
    ("command", "extra"),
    [("lab train --out out", "ai"), ("simulate --bot easy --cluster 127.0.0.1:1", "cluster")],
)
def test_a_command_that_needs_an_extra_says_so(run, command, extra):
    assert f"the extra `{extra}`, which the downloaded game" in run(*command.split(), status=1)


def test_two_copies_play_a_match_in_a_room(start, run):
    seat = "--headless", "--json", "--code", "sesame", "--bot", "easy"
    room = "--bind", "127.0.0.1", "--port", 0, "--no-announce", "--size", "4x4"
    host = start("host", *room, *seat)
    address = host.stderr.readline().split()[-3]
    guest = start("join", address, *seat)
    results = [json.loads(each.communicate(timeout=120)[0]) for each in (host, guest)]
    assert (host.returncode, guest.returncode) == (0, 0)
    assert results[0] == results[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach pytest too")
def test_ctrl_c_ends_it_and_its_workers(start):
    process = start("simulate", "--bot", "hard", "--games", 1000, "--jobs", 2)
    deadline = time.monotonic() + 30
    while len(workers := psutil.Process(process.pid).children()) < 3:  # Python adds one.
        assert time.monotonic() < deadline
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == ("", "")  # The workers hold these pipes too.
    assert process.returncode == 130
    wait_until(lambda: all(map(has_ended, workers)))  # A process closes its pipes just before.


@on_linux
@pytest.mark.parametrize("users_own", [None, "/opt/my libraries"])
def test_a_program_that_it_starts_does_not_get_its_libraries(run, write, tmp_path, users_own):
    write("bot", '#!/bin/sh\necho "$LD_LIBRARY_PATH" > seen.txt\n').chmod(0o755)
    words = "simulate", "--bot", "tbp:./bot", "--games", 2, "--jobs", 2
    run(*words, LD_LIBRARY_PATH=users_own)
    assert (tmp_path / "seen.txt").read_text() == f"{users_own or ''}\n"


@on_linux
def test_it_leaves_to_the_system_what_a_graphics_driver_needs(top):
    names = {path.name.partition(".so")[0] for path in top.rglob("lib*.so*")}
    assert "libssl" in names
    assert not names & {
        "libstdc++",
        "libgcc_s",
        "libz",
        "libX11",
        "libGL",
        "libmvec",
        "libreadline",
    }


@on_linux
def test_its_menu_entry_starts_the_program_itself(run, program, tmp_path):
    run("shortcut", XDG_DATA_HOME=str(tmp_path))
    entry = (tmp_path / "applications" / "tetris-ecs.desktop").read_text("utf-8")
    assert f'Exec="{program}"\n' in entry


def test_it_has_every_resource_and_the_licences(top):
    inside = "Tetris ECS.app/Contents/Resources" if sys.platform == "darwin" else "_internal"

    def files(folder):
        found = (path for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc")
        return {path.relative_to(folder) for path in found}

    assert files(top / inside / "tetris_ecs" / "_resources") == files(ROOT / "resources")
    licences = (top / "THIRD-PARTY-LICENCES.txt").read_text("utf-8")
    for words in ("PYTHON SOFTWARE FOUNDATION", "Paul Vincent Craven", "SIL OPEN FONT LICENSE"):
        assert words in licences
    packages = map(metadata.PathDistribution, (top / inside).glob("*.dist-info"))
    bare = [each.name for each in packages if f"\n{each.name} {each.version}\n===" not in licences]
    assert bare == ["tetris-ecs"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a second program")
def test_the_windowed_program_has_no_console_and_runs_workers(run, top, tmp_path):
    data = (windowed := top / "Tetris ECS.exe").read_bytes()
    header = int.from_bytes(data[0x3C:0x40], "little")
    assert data[header + 0x5C] == 2  # Its "subsystem", which is 3 for a program with a console.
    run(*SHORT_GAMES, "--jobs", 2, "--replays", tmp_path / "replays", program=windowed)
    assert len(list(tmp_path.glob("replays/*"))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems' exports are zips")
def test_it_exports_a_game_that_plays_in_its_own_workers(run, home, tmp_path):
    run("new", "bundle", "Göld")
    run("export", "Göld")
    shutil.unpack_archive(next(home.glob("exports/*.tar.gz")), tmp_path / "a friend")
    words = *SHORT_GAMES, "--jobs", 2, "--mode", "göld"
    printed = run(*words, program=tmp_path / "a friend/Göld/Göld")
    assert [game["pieces"] for game in json.loads(printed)["games"]] == [20, 20]
