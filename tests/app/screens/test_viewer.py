import pytest

from tests.support import DATA
from tetris_ecs import Game, Match
from tetris_ecs.app.screens.records.viewer import ViewerScreen
from tetris_ecs.play.make_replay import replay_of
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.replays import write_replay


@pytest.fixture
def viewer(user):
    return user.open(ViewerScreen(user.stage, Playback(DATA / "replays" / "modern.replay")))


def arrived(user, viewer):
    while viewer.playback.tick != viewer.playhead.wanted:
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
    assert viewer.playhead.wanted - start == 24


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


def watching(user, played, path):
    played.save_replay(path / "a.replay")
    viewer = user.open(ViewerScreen(user.stage, Playback(path / "a.replay")))
    user.tap("space")
    return viewer


def lights_at(user, viewer, tick, seat=0):
    """The keys that are fully lit at a tick, and those that are fading."""
    viewer.seek(tick)
    user.frame()
    arrived(user, viewer)
    keys = viewer.boards.keys[seat]
    lights = keys.lights(keys.board.players[0], tick)
    return tuple({name for name in lights if (lights[name] == 1) == full} for full in (True, False))


def test_a_held_key_and_a_tap_within_one_tick_are_lit_however_the_tick_is_reached(user, tmp_path):
    game = Game(mode="zen", seed=1)
    game.tick(200)
    game.press("left")
    game.tick(99)
    game.receive(("press", "hold"), ("release", "hold"))  # On the tick of a snapshot.
    game.tick(20)
    game.release("left")
    game.tick(400)
    viewer = watching(user, game, tmp_path)
    wanted = {299: ({"left"}, set()), 300: ({"left", "hold"}, set()), 303: ({"left"}, {"hold"})}
    wanted |= {315: ({"left"}, set()), 700: (set(), set())}
    for tick in (299, 300, 303, 700, 303, 300, 299, 315, 700, 300):
        assert lights_at(user, viewer, tick) == wanted[tick]
    assert 300 in viewer.playback.snapshots


def test_a_tap_is_drawn_in_the_frame_that_runs_past_it(user, tmp_path):
    game = Game(mode="zen", seed=1)
    game.tick(30)
    game.receive(("press", "rotate_180"), ("release", "rotate_180"))
    game.tick(200)
    user.resize(960, 720)
    viewer = watching(user, game, tmp_path)
    accent = tuple(round(255 * each) for each in user.stage.painter.skin.accent[:3])
    user.tap("up up up up")
    viewer.playhead.paused, lit = False, []
    while viewer.playback.tick < 200:
        before = viewer.playback.tick
        user.frame()
        if list(user.picture().crop((0, 612, 960, 650)).getdata()).count(accent) > 200:
            lit.append(range(before + 1, viewer.playback.tick + 1))
    assert len(lit) == 1 and 31 in lit[0]


def test_each_board_of_a_match_has_its_own_keys_with_a_mod_s(user, mod_file, tmp_path):
    match = Match(2, mods=[mod_file("mod.action('zap', key='e', label='Zap it')")])
    match.games[1].press("mine.zap")
    match.tick(30)
    viewer = watching(user, match, tmp_path)
    assert [lights_at(user, viewer, 20, seat)[0] for seat in (0, 1)] == [set(), {"mine.zap"}]
    assert user.texts.count("Zap it") == user.texts.count("PPS") == 2


def test_the_figures_are_those_of_the_tick_on_show_after_seeking_back(user, tmp_path):
    game = Game(board=["XXXXXXXXX."] * 5, queue="IO", seed=1)
    game.tick(30)
    game.place(max(game.placements(), key=lambda each: (not each.hold, min(each.cells))))
    game.tick(900)
    viewer = watching(user, game, tmp_path)
    for tick, apm, pps in ((800, "18.0", "0.07"), (120, "120.0", "0.50"), (125, "115.2", "0.48")):
        lights_at(user, viewer, tick)
        assert [user.texts[user.texts.index(each) + 1] for each in ("APM", "PPS")] == [apm, pps]
    user.stage.change(figures=False)
    user.frame()
    assert "PPS" not in user.texts


def test_any_board_of_a_match_can_be_reviewed_and_then_all_come_back(user, tmp_path):
    match = Match(3, seed=1)
    for _ in range(4):
        match.place(None, match.games[1].placements()[0], None)
    viewer = watching(user, match, tmp_path)
    user.tap("n")
    user.choose("2 · Player 2")
    while not viewer.review.is_done or viewer.playhead.is_seeking:
        user.frame()
    assert f"Piece {viewer.mistake.piece}" in user.texts and "Player 1" not in user.texts
    user.tap("t")
    assert user.top.game.rows() == viewer.playback.games[1].rows()
    user.stage.back_to(viewer)
    user.tap("v")
    assert (viewer.review, len(viewer.scene.boards)) == (None, 3)


def test_n_goes_to_the_next_round_until_a_review_is_open_and_tab_always_does(user, tmp_path):
    write_replay(path := tmp_path / "a.replay", [replay_of(Match(2).games)] * 3)
    viewer = user.open(ViewerScreen(user.stage, Playback(path)))
    user.tap("n v enter n")
    assert (viewer.playback.round, viewer.review.playback.round) == (1, 1)
    user.tap("tab")
    assert (viewer.playback.round, viewer.review) == (2, None)
