import functools
import gc
import os
import random
import shutil
import sys
import textwrap
import zipfile
from collections import defaultdict
from types import SimpleNamespace

import pytest
import typer
from hypothesis import settings

from tests.ai.fakes import Fakes
from tests.real_window import Desktop, x_server
from tests.support import Program, loopback_adapters
from tetris_ecs.cli import main
from tetris_ecs.content.files import toml_reader
from tools.benchmarks.proxy import Proxy

if sys.platform == "linux":
    os.environ["ARCADE_HEADLESS"] = "1"  # For this process. Real windows open in others.
os.environ["PYGLET_AUDIO"] = "silent"
os.environ["LANGUAGE"] = "en"  # For real windows, which follow the system.
os.environ.setdefault("LP_NUM_THREADS", "0")  # Mesa's threads only add work when no core is idle.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process started would compile the game.

# Both give the same answer to the same question, and the tests ask each one thousands of times.
toml_reader.encoding_of = functools.lru_cache(1024)(toml_reader.encoding_of)
typer.main.get_command = functools.cache(typer.main.get_command)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses among the tests.
def pytest_collection_modifyitems(items):
    """Marks as slow all but a few cases, evenly spread, of each test that is `sampled`.

    It also marks the tests that draw, so that a machine with no OpenGL can leave them out.
    """
    cases_of = defaultdict(list)
    for item in items:
        if {"context", "display"} & set(item.fixturenames):
            item.add_marker(pytest.mark.opengl)
        if marker := item.get_closest_marker("sampled"):
            cases_of[item.function, marker.args[0]].append(item)
    for (_, count), cases in cases_of.items():
        quick = {number * len(cases) // count for number in range(count)}
        for place, case in enumerate(cases):
            if place not in quick:
                case.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """As the game does. Or every full collection would look through all that has been imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)  # Boards make many small objects, and hardly any cycles.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a user's folder of its own."""
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def fresh_positions(monkeypatch):
    """Boards share this table. One that an earlier test has grown would hide a missing row."""
    monkeypatch.setattr("tetris_ecs.engine.board.cell_index._POSITIONS", [])


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A game that is given no seed draws the same one in every run of a test."""
    luck = SimpleNamespace(randbelow=random.Random(0).randrange)
    monkeypatch.setattr("tetris_ecs.content.setups.secrets", luck)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No test announces a room on a real network, or looks for one there."""
    monkeypatch.setattr("ifaddr.get_adapters", loopback_adapters)


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """No test can cut the power, so none need wait until its files would outlast that."""
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def folder_of(write, tmp_path):
    def folder_of(files, where="home/bundles/corners"):
        for name, text in files.items():
            write(f"{where}/{name}", text)
        return tmp_path / where

    return folder_of


@pytest.fixture
def zip_of(tmp_path):
    def zip_of(files, top="", name="given.zip"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry, text in files.items():
                archive.writestr(top + entry if isinstance(entry, str) else entry, text)
        return tmp_path / name

    return zip_of


@pytest.fixture
def disk(monkeypatch):
    """Set `is_full`, and nothing can be saved."""
    disk, sync = SimpleNamespace(is_full=False), os.fsync

    def fsync(handle):
        if disk.is_full:
            raise OSError(28, "No space left on device")
        sync(handle)

    monkeypatch.setattr(os, "fsync", fsync)
    return disk


@pytest.fixture
def mod_file(write):
    """Writes a mod whose own code starts on line 3."""

    def mod_file(code, name="mine", folder="home/mods", needs=()):
        head = f"from tetris_ecs import *\nmod = Mod(needs={list(needs)})\n"
        return write(f"{folder}/{name}.py", head + textwrap.dedent(code).lstrip("\n"))

    return mod_file


@pytest.fixture
def cli(capsys):
    def cli(*words, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        assert "This is a bug" not in printed.err
        return printed

    return cli


@pytest.fixture
def started():
    """Starts `tetris-ecs` in other processes, which end with the test."""
    programs = []
    yield lambda *words, **options: programs.append(Program(words, **options)) or programs[-1]
    for program in programs:
        program.kill()


@pytest.fixture
def fakes(tmp_path, monkeypatch):
    """Outside bots that are asked for their moves at once."""
    monkeypatch.setattr("tetris_ecs.ai.pilots.THINKING_SECONDS", 0)
    monkeypatch.setattr("tetris_ecs.ai.tbp.conversation.RETRY_SECONDS", 0)
    return Fakes(tmp_path)


@pytest.fixture
def hosted(started):
    def hosted(*options, **more):
        where = "--bind", "127.0.0.1", "--port", 0, "--code", "sesame"
        host = started("host", *where, "--headless", "--json", "--no-announce", *options, **more)
        host.address = host.process.stderr.readline().split()[-3]
        host.invitation = host.process.stderr.readline().split()[-1]
        return host

    return hosted


@pytest.fixture
def proxy():
    """Makes a `Proxy` in front of an address."""
    proxies = []
    yield lambda *given, **more: proxies.append(Proxy(*given, **more)) or proxies[-1]
    for each in proxies:
        each.close()


@pytest.fixture(scope="session")
def context():
    import arcade

    return arcade.Window(64, 64, visible=False, antialiasing=False).ctx


@pytest.fixture(scope="session")
def atlas_and_shaders(context):
    """Each test's user inherits these. Making them anew would take a third of a screen's test."""
    from tetris_ecs.view.render.painter import Glyphs, Passes

    glyphs = Glyphs(context)
    return glyphs, Passes(context, glyphs.texture)


@pytest.fixture
def user(context, atlas_and_shaders, monkeypatch):
    from tests.user import User

    glyphs, passes = atlas_and_shaders
    with monkeypatch.context() as patch:
        patch.setattr("tetris_ecs.view.render.painter.Glyphs", lambda *given: glyphs)
        patch.setattr("tetris_ecs.view.render.painter.Passes", lambda *given: passes)
        user = User(context)
    yield user
    user.stage.close()


@pytest.fixture(scope="session")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb and xdotool")
    with x_server("1280x720") as (name, _):
        yield name


@pytest.fixture
def desktop(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    yield desktop
    desktop.kill()
    desktop.use_layout("us")
