"""The tour's scenes on the home screen, among the settings, and among the records."""

import zipfile
from unittest import mock

from tests.app.touring import back_to, loaded, own_file, pick, played_by_bot, topped_out, until
from tests.fake_builds import fake_build
from tests.user import at_title, first_run, playing
from tetris_ecs.app.desktop.exporting.builds import builds_folder
from tetris_ecs.app.screens import navigator
from tetris_ecs.app.screens.home.exported_title import ExportedTitleScreen
from tetris_ecs.app.screens.home.shelves import SECTIONS
from tetris_ecs.app.screens.housekeeping import SaveFailedDialog
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.saving import save


def a_first_run(user):
    loaded(first_run(user))
    yield "home"
    for label in ("Your progress", "High scores", "Replays"):
        user.visit(f"Progress/{label}")
        yield label
        user.tap("escape")
    user.tap("m")
    yield "a notice"
    user.stage.using_pad = True
    yield "with a gamepad"


def shelves(user):
    home = at_title(user).top
    for section, names in SECTIONS.items():
        for shelf in names:
            home.open(section, shelf)
            loaded(user)
            yield shelf
            while home.grid.in_view.stop < len(home.tiles) and shelf != "Puzzles":
                user.tap("pagedown pagedown")
                loaded(user)
                yield f"{shelf}, further down"


def settings(user):
    screen = at_title(user).visit("Settings")
    yield "top"
    for _ in range(2):
        user.tap("pagedown pagedown")
        yield "further down"
    pick(user, "Handling")
    yield "handling"
    user.tap("tab")
    yield "handling, on trial"
    back_to(user, screen)
    pick(user, "Controls")
    yield "controls"
    user.tap("pagedown pagedown")
    yield "controls, further down"
    pick(user, "Move left")
    yield "a key is asked for"
    user.tap("space")
    yield "a key has been taken"


def profiles(user):
    at_title(user).visit("Progress/Profiles")
    yield "one"
    user.click("New profile")
    user.stage.type("Ana")
    yield "typing"
    user.tap("enter")
    user.visit("Playing as")
    yield "two"
    user.tap("delete")
    yield "removing"


def setups(user):
    home = at_title(user).top
    user.visit("Custom game/Set up a game")
    yield "custom"
    back_to(user, home)
    for shelf, keys in (("Modes", ["Sprint", "Journey"]), ("Classics", [0]), ("Arcade", range(5))):
        for key in keys:
            home.open("Play", shelf)
            home.refresh(key if isinstance(key, str) else home.tiles[key].key)
            name = home.menu.focused.key
            user.tap("o")
            yield name
            back_to(user, home)


def mods_and_bundles(user):
    home = at_title(user).top
    user.visit("Create/Mods")
    yield "mods"
    pick(user, "Wind")
    yield "a mod is on"
    back_to(user, home)
    user.visit("Bundles")
    yield "bundles"
    with zipfile.ZipFile(path := own_file("ana.zip", ""), "w") as archive:
        archive.writestr("bundle.toml", 'name = "Ana"\nauthor = "Bo"')
        archive.writestr("modes/bo.toml", 'name = "Bo"')
        archive.writestr("mods/ana.py", "import tetris_ecs\nmod = tetris_ecs.Mod()")
    open_file(user.stage, path)
    yield "a bundle has Python"
    pick(user, "I trust it: install")
    yield "installed"
    user.tap("delete")
    yield "uninstalling"


def exporting_a_game(user):
    at_title(user)
    with mock.patch("tetris_ecs.app.screens.game_export.own_builds", list):  # None has been built.
        navigator.open_export(user.stage, bundles()["master"])
        yield "no builds"
        for system in ("linux", "windows", "macos"):
            fake_build(builds_folder(), system)
        user.wait(1.2)
        yield "builds"
    user.top.menu.move_to(0)
    user.stage.press("enter")
    exporting = user.top
    exporting.update = lambda seconds: None  # So small a build would be done at once.
    yield "exporting"
    del exporting.update
    until(user, lambda: user.top is not exporting)
    yield "exported"


def an_exported_game(user):
    user.stage.open(ExportedTitleScreen, bundles()["pairs"])
    yield "home"
    pick(user, "Options")
    yield "options"


def how_to_play(user):
    at_title(user).visit("Learn/How to play")
    for page in user.top.menu.widgets:
        yield page.key
        user.tap("down")


def puzzles(user):
    home = at_title(user).top
    user.visit("Puzzles/All puzzles")
    loaded(user)
    yield "all"
    user.chord("lctrl", "v")
    yield "nothing to paste"
    for name in campaign_names():
        back_to(user, home)
        navigator.open_campaign(user.stage, load_campaign(name))
        loaded(user)
        yield name


def records(user):
    home = at_title(user).top
    for pieces in (3, 5):
        screen = playing(user, seed=pieces, size=(10, 8))
        played_by_bot(screen.game, pieces)
        topped_out(screen.game)
        screen.finish()
        back_to(user, home)
    yield "home"
    user.visit("Progress/Your progress")
    for _ in range(5):
        user.frame(0)
        yield f"progress, {user.top.shown}"
        user.tap("tab")
    user.tap("escape")
    user.visit("High scores")
    yield "high scores"
    user.tap("escape")
    replays = user.visit("Replays")
    yield "replays"
    user.tap("e")
    yield "export"
    pick(user, "Save a copy of the replay")
    yield "a copy is saved"
    pick(user, "Show the folder")
    yield "no file manager"
    back_to(user, replays)
    user.tap("e enter")
    yield "making a GIF"
    back_to(user, replays)
    yield from _viewer(user)


def _viewer(user):
    user.tap("enter")
    viewer = user.top
    user.wait(0.3)
    yield "viewer"
    user.tap("space v")
    yield "reviewing"
    until(user, lambda: viewer.review.is_done)
    for number in range(3):
        user.tap("n")
        until(user, lambda: not viewer.playhead.is_seeking)
        yield f"mistake {number + 1}"
    user.tap("t")
    yield "taken over"


def suspended_games(user):
    home = at_title(user).top
    for mode in ("marathon", "sprint"):
        played_by_bot(playing(user, mode=mode).game, 3)
        back_to(user, home)
        yield f"home, after {mode}"
    user.click("Continue")
    yield "the list"
    user.tap("delete")
    yield "throwing one away"
    user.tap("escape")
    user.stage.press("enter")
    user.top.update = lambda seconds: None  # So short a game would be caught up with at once.
    yield "catching up"


def troubles(user):
    stage = at_title(user).stage
    for name, text in (("ana.replay", "?"), ("ana.toml", "?"), ("ana.zip", "?")):
        stage.guarded(lambda name=name, text=text: open_file(stage, own_file(name, text)))
    yield "bad files are dropped"
    stage.retries.save(stage, lambda: save(own_file("ana", "") / "bo", b""))
    stage.open(SaveFailedDialog)
    yield "a save fails"


SCENES = dict.fromkeys(
    (
        *(a_first_run, shelves, settings, profiles, setups, mods_and_bundles, how_to_play),
        *(puzzles, records, suspended_games, troubles, exporting_a_game, an_exported_game),
    ),
    (),
)
