"""The button that exports a game, and the screens of the game that it makes."""

import threading

import pytest

from tests.ai.fakes import wait_until
from tests.app.screens.test_portrait import SIZES, faults_of_layout
from tests.fake_builds import CORNERS, fake_build, files_in, run_as, unpack
from tests.user import at_title
from tetris_ecs.app.screens.home.first_screen import open_home
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.rules.errors import TetrisError

MENU = ["High scores", "Replays", "Settings", "Quit"]


@pytest.fixture
def bundles_screen(user, folder_of, monkeypatch):
    """The Bundles screen, on Corners, where nothing has been built."""
    monkeypatch.setattr("tetris_ecs.app.screens.game_export.own_builds", list)
    folder_of(CORNERS)
    at_title(user).visit("Arcade/Bundles")
    user.go_to("Rush")


@pytest.fixture
def become(cli, home, zip_of, tmp_path, monkeypatch):
    """Exports a bundle, by its name or its files, and runs as the result."""

    def become(bundle):
        source = bundle if isinstance(bundle, str) else zip_of(bundle)
        cli("export", source, "--build", fake_build(tmp_path))
        run_as(monkeypatch, unpack(next(home.glob("exports/*")), tmp_path / "my games"))

    return become


def start(user):
    user.stage.back_to(None)
    user.stage.change(countdown_seconds=0)
    open_home(user.stage, may_play=True)
    user.top.uncover()
    user.frame()


def rows(user):
    return [each.label for each in user.top.menu.widgets if each.can_focus]


def until(user, screen):
    wait_until(lambda: user.frame() or user.screen == screen)


def test_the_button_exports_with_every_build_in_the_folder(user, bundles_screen, home):
    user.click("Export")
    assert rows(user) == ["Show the folder of builds"]
    for system in ("linux", "windows"):
        fake_build(home / "builds", system)
    user.wait(1.2)
    assert rows(user)[:3] == ["For Linux", "For Windows", "For all of them"]
    user.choose("For all of them")
    until(user, "QuestionDialog")
    made = sorted(home.glob("exports/*"))
    assert ["Corners/Corners" in files_in(each) for each in made] == [True, False]
    assert all(str(each) in user.top.words for each in (home / "exports", *(m.name for m in made)))
    user.choose("Show the folder")
    assert (user.screen, user.stage.clipboard.text) == ("GamesScreen", str(home / "exports"))


@pytest.mark.parametrize("system", ["linux", "macos"])
def test_a_dropped_build_is_offered_and_not_installed(user, bundles_screen, home, tmp_path, system):
    open_file(user.stage, fake_build(tmp_path, system))
    user.tap("enter")
    until(user, "QuestionDialog")
    assert [system in each.name for each in home.glob("exports/*")] == [True]
    user.tap("escape escape")
    open_file(user.stage, fake_build(tmp_path, system))
    assert (user.screen, "That is a build" in user.notices) == ("TitleScreen", True)


def test_a_failure_is_shown_with_what_was_finished(user, bundles_screen, home, write):
    fake_build(home / "builds")
    write("home/builds/wrong.tar.xz", "no archive")
    user.tap("e")
    user.choose("For all of them")
    until(user, "QuestionDialog")
    assert user.top.title == "The export has failed"
    assert "wrong.tar.xz is damaged" in user.top.words
    assert "Corners-1-linux-x86_64.tar.gz" in user.top.words


def test_frames_go_on_meanwhile_and_cancelling_leaves_nothing(
    user, bundles_screen, home, monkeypatch
):
    is_writing = threading.Event()

    def write_for_ever(out, files, report):
        while not threading.Event().wait(0.001):
            report(0.5)
            is_writing.set()

    monkeypatch.setattr("tetris_ecs.app.desktop.exporting.joining.write_tar", write_for_ever)
    fake_build(home / "builds")
    user.tap("e enter")
    assert is_writing.wait(20)
    user.frame()
    assert {"Exporting Corners", "65%"} <= set(user.texts)
    assert len([*home.glob("exports/*")]) == 1
    user.tap("escape")
    assert (user.screen, [*home.glob("exports/*")]) == ("GamesScreen", [])


def test_one_mode_starts_at_once_and_leaving_lands_on_its_own_menu(user, become):
    become(CORNERS)
    start(user)
    user.tap("space escape")
    assert user.top.play.game.score > 1000  # Its mod has run, with no question.
    assert "Draw a new shape" not in rows(user)
    user.choose("Leave")
    assert (user.top.title, rows(user)) == ("Corners", ["Continue", "Play", *MENU])
    assert (user.top.menu.focused.label, user.notices) == ("Continue", "")
    for size in SIZES:
        user.resize(*size)
        assert faults_of_layout(user) == []
    user.tap("escape enter")
    assert user.stage.screens == []


def test_the_next_start_goes_on_with_a_game_that_was_left(user, become):
    become(CORNERS)
    start(user)
    user.tap("space")
    score = user.top.game.score
    start(user)
    until(user, "PauseScreen")
    assert (user.top.play.game.score, user.notices) == (score, "")


def test_a_finished_game_has_a_score_and_a_replay_but_no_way_to_our_games(user, become):
    become(CORNERS | {"modes/rush.toml": 'name = "Rush"\nmods = ["bonus"]'})
    start(user)
    while not user.top.game.over:
        user.tap("space")
    user.tap("enter")
    assert not {"Drill it", "Learn it", "Learn to stack", "Take a Stroll"} & {*rows(user)}
    score = user.top.play.game.score
    user.choose("Menu")
    assert user.top.menu.focused.note == f"{score:,}"
    user.choose("High scores")
    user.tap("enter")
    assert (user.screen, user.notices) == ("ViewerScreen", "")


def test_several_games_have_a_menu(user, become):
    become("pairs")
    start(user)
    assert (user.top.title, rows(user)[:2]) == ("Pairs", ["Pairs", "Chain puzzles"])
    user.tap("down enter")
    assert user.screen == "CampaignScreen"


def test_a_campaign_alone_opens_at_once(user, become):
    become("toy-box")
    start(user)
    assert (user.screen, "edit" in user.texts) == ("CampaignScreen", False)
    user.tap("escape")
    assert rows(user) == ["Play", *MENU]


def test_a_mods_settings_can_be_changed(user, become):
    become("master")
    start(user)
    user.stage.leave(user.top)
    user.choose("Options")
    user.tap("right")
    assert [each.partition(":")[0] for each in user.stage.settings.mod_settings] == [
        "master.master"
    ]


def test_a_game_with_the_name_of_one_of_ours_is_itself(user, become):
    become(CORNERS | {"bundle.toml": 'id = "c1"\nname = "Rogue"'})
    start(user)
    assert user.top.game.board.setup.mode.name == "Rush"


def test_its_own_translation_is_used(user, become):
    catalog = 'msgid "Fill them."\nmsgstr "Vul ze."\n'
    become(CORNERS | {"languages/nl.po": catalog})
    user.stage.change(language="nl")
    start(user)
    user.stage.leave(user.top)
    user.frame()
    assert "Vul ze." in user.texts


def test_a_broken_mod_is_reported_over_the_menu(user, become):
    become(CORNERS | {"mods/bonus.py": "1 / 0"})
    start(user)
    assert (user.screen, "ZeroDivisionError" in user.notices) == ("ExportedTitleScreen", True)


def test_it_installs_and_edits_nothing(user, become, zip_of):
    become(CORNERS)
    start(user)
    with pytest.raises(TetrisError, match="only its replays"):
        open_file(user.stage, zip_of(CORNERS))
