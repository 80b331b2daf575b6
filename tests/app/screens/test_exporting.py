"""Exporting from the list of replays."""

import pytest
from PIL import Image, ImageSequence

from tests.support import play
from tests.user import at_title, near
from tetris_ecs import Game, Match
from tetris_ecs.play.make_replay import replay_of
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.records import replays_folder
from tetris_ecs.play.stored.replays import read_replay, write_replay

NAME = "Sprint 0m41.25 Ann 2026-12-31"


@pytest.fixture(autouse=True)
def small_gifs(monkeypatch):
    """With no time to spare, each frame of the window takes one step."""
    monkeypatch.setattr("tetris_ecs.view.render.export.GIF_HEIGHT", 120)
    monkeypatch.setattr("tetris_ecs.view.render.export.LINGER_FRAMES", 4)
    monkeypatch.setattr("tetris_ecs.app.screens.records.exporting.WORK_SECONDS", 0)


@pytest.fixture
def replay(user):
    game = Game(seed=1, mode="sprint", queue="O", size=(4, 8))
    game.tick(20)
    play(game, "hard_drop").save_replay(path := new_replay_path())
    record = record_of(game, "Ann", path)
    high_scores.add(record._replace(rank_by="time", ticks=2475, played="2026-12-31T10:00"), [])
    at_title(user).visit("Progress/Replays")
    return path


def until_done(user):
    """Returns each percentage that was shown."""
    shown = []
    while user.screen == "GifDialog":
        shown += [int(text[:-1]) for text in user.texts if text.endswith("%")]
        user.frame()
    return shown


def exports(home):
    return sorted(path.name for path in (home / "exports").iterdir())


def test_a_gif_is_made_over_many_frames_and_is_the_command_line_s(user, replay, home, cli):
    user.tap("e enter")
    shown = until_done(user)
    assert shown == sorted(shown) and len(set(shown)) > 8
    assert exports(home) == [f"{NAME}.gif"] and NAME in " ".join(user.texts)
    gif = home / "exports" / f"{NAME}.gif"
    first, *_, last = (each.convert("RGB") for each in ImageSequence.Iterator(Image.open(gif)))
    spot = first.width * 0.47, first.height * 0.8
    assert near(last.getpixel(spot), "#f0c93c") and not near(first.getpixel(spot), "#f0c93c")
    cli("replay", replay, "--export", home / "same.gif")
    assert (home / "same.gif").read_bytes() == gif.read_bytes()


@pytest.mark.parametrize("way", ["escape", "pad:b", "window", "full disk"])
def test_a_gif_that_is_not_finished_leaves_nothing(user, replay, home, write, disk, way):
    old = write(f"home/exports/{NAME}.gif", "old")
    user.tap("pad:x pad:a")
    user.wait(1)
    assert (user.screen, len(exports(home))) == ("GifDialog", 2)
    if way == "window":
        user.stage.ask_to_close()
    elif way == "full disk":
        disk.is_full = True
        until_done(user)
        assert (user.screen, "No space left" in user.notices) == ("ReplaysScreen", True)
    else:
        user.tap(way)
    assert (exports(home), old.read_text()) == ([old.name], "old")


def test_a_file_that_takes_the_name_meanwhile_stays(user, replay, home, write):
    user.visit("Export/Make a GIF")
    other = write(f"home/exports/{NAME}.gif", "other")
    until_done(user)
    assert (exports(home), other.read_text()) == ([f"{NAME} (2).gif", other.name], "other")
    assert f"{NAME} (2).gif" in " ".join(user.texts)


def test_each_copy_has_a_name_of_its_own(user, replay, home):
    for _ in range(2):
        user.visit("Export/Save a copy of the replay/Done")
    assert exports(home) == [f"{NAME} (2).replay", f"{NAME}.replay"]
    assert {path.read_bytes() for path in (home / "exports").iterdir()} == {replay.read_bytes()}


def test_a_match_s_gif_is_of_the_chosen_round_and_its_copy_is_of_all(user, home):
    rounds = []
    for ticks in (6, 30):
        (match := Match(3, seed=1)).tick(ticks)
        rounds.append(replay_of(match.games, ["Ann", "Bo", "Cy"]))
    write_replay(replays_folder() / "Final.replay", rounds)
    at_title(user).visit("Progress/Replays")
    for keys in ("e enter", "escape e down left up enter"):
        user.tap(keys)
        until_done(user)
    gifs = [Image.open(home / "exports" / f"Final round {number}.gif") for number in (1, 2)]
    assert [(gif.n_frames, gif.size) for gif in gifs] == [(6, (213, 120)), (14, (213, 120))]
    user.visit("Done/Export/Save a copy of the replay")
    assert len(read_replay(home / "exports" / "Final.replay")) == 2


def test_a_long_game_is_speeded_up_and_says_so(user, replay, home, monkeypatch):
    monkeypatch.setattr("tetris_ecs.view.render.export.MOST_FRAMES", 2)
    user.tap("e enter")
    until_done(user)
    assert "3.5 times the speed" in " ".join(user.texts)
    assert Image.open(home / "exports" / f"{NAME}.gif").n_frames == 6


def test_a_damaged_replay_is_named(user, replay, home):
    replay.write_bytes(replay.read_bytes()[:30])
    user.tap("e")
    assert (user.screen, "cut short" in user.notices) == ("ReplaysScreen", True)


def test_the_folders_are_shown(user, replay, home):
    shown = []
    user.stage.open_folder = lambda folder: shown.append(folder) or folder.is_dir()
    user.tap("f")
    user.visit("Export/Save a copy of the replay/Show the folder")
    assert (shown, user.stage.clipboard.text) == ([replay.parent, home / "exports"], "")


def test_with_no_file_manager_the_path_is_copied_even_from_an_empty_list(user):
    at_title(user).visit("Progress/Replays/legend: show the folder")
    assert user.stage.clipboard.text == str(replays_folder()) and replays_folder().is_dir()
    assert "No file manager" in user.notices


@pytest.mark.opengl
def test_a_long_export_with_no_terminal_logs_its_progress(replay, cli, home, monkeypatch):
    assert cli("replay", replay, "--export", home / "a.gif").err == ""
    monkeypatch.setattr("tetris_ecs.cli.replay._LONG_EXPORT_SECONDS", 0.1)
    lines = cli("replay", replay, "--export", home / "a.gif").err.splitlines()
    assert lines == [f"Exporting: {percent}%" for percent in range(0, 101, 10)]
