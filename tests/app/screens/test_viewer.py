import pytest

from tests.support import DATA
from tetris_ecs import Game, Match
from tetris_ecs.app.screens.records.viewer import ViewerScreen
from tetris_ecs.play.playback import Playback


@pytest.fixture
def viewer(user):
    return user.open(ViewerScreen(user.stage, Playback(DATA / "replays" / "modern.replay")))


def arrived(user, viewer):
    while viewer.playback.tick != viewer.wanted:
        user.frame()
    return viewer.playback.tick


def test_pause_and_step_both_ways(user, viewer):
    user.tap("space")
    user.wait(0.5)
    assert arrived(user, viewer) == 1
    user.tap("period period period comma")
    assert arrived(user, viewer) == 3


def test_speed(user, viewer):
    user.tap("space up up")
    user.tap("space")
    start = arrived(user, viewer)
    user.frame(0.1)
    assert viewer.wanted - start == 24


def test_seek_by_key_and_by_click(user, viewer):
    user.tap("space home right right left")
    assert arrived(user, viewer) == 300
    user.click("seek")
    assert arrived(user, viewer) == pytest.approx(viewer.playback.length / 2, abs=1)
    user.tap("end")
    assert arrived(user, viewer) == viewer.playback.length
    assert f"{viewer.playback.replay.header.boards[0].score:,}" in user.texts


@pytest.mark.parametrize("boards", [2, 5, 32])
def test_every_board_of_a_match_is_on_screen_and_none_overlap(user, tmp_path, boards):
    Match(boards).save_replay(tmp_path / "match.replay")
    viewer = user.open(ViewerScreen(user.stage, Playback(tmp_path / "match.replay")))
    layouts = [entity.viewport.layout for entity in viewer.scene.entities]
    for layout in layouts:
        for x, y in (layout.well[:2], (layout.well.right - 1, layout.well.bottom - 1)):
            x, y = x * layout.zoom, y * layout.zoom
            assert user.stage.painter.area.holds(x, y)
            assert [e for e in layouts if e.well.holds(x / e.zoom + 0.01, y / e.zoom + 0.01)] == [
                layout
            ]
    assert f"Player {boards}" in user.texts


def test_a_replay_with_a_piece_a_tick_starts_slowly_enough_to_follow(user, tmp_path):
    game = Game(seed=1)
    for _ in range(12):
        game.place(min(game.placements(), key=lambda each: sum(y for _, y in each.cells)))
    game.save_replay(tmp_path / "quick.replay")
    playback = user.open(ViewerScreen(user.stage, Playback(tmp_path / "quick.replay"))).playback
    user.wait(1)
    assert 2 <= playback.games[0].pieces <= 8
