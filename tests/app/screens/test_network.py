"""The network's screens: two stages, over loopback, on a clock that the test moves."""

import secrets
import time
from functools import partial
from types import SimpleNamespace

import pytest

from tests.user import User, at_title
from tetris_ecs.app.screens.versus import network
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.net import room
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.records import replays_folder
from tetris_ecs.view.render.components import Hidden


@pytest.fixture
def evening(user, context, monkeypatch, tmp_path):
    """Mum has opened a room, and Ana is at the Network screen. Each has a home of her own."""
    state = SimpleNamespace(now=0.0, mum=user, ana=User(context))
    for module, name in ((network, "Host"), (room, "Client")):
        monkeypatch.setattr(module, name, partial(getattr(module, name), clock=lambda: state.now))

    def at_home(each, name):
        frame = each.frame

        def framed(*seconds):
            monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / name))
            frame(*seconds)

        each.frame = framed
        each.stage.change(name=name, host_address="127.0.0.1", host_port=0)

    def until(holds, only=None):
        deadline = time.monotonic() + 20
        while not holds():
            assert time.monotonic() < deadline, [each.texts for each in (state.mum, state.ana)]
            state.now += 0.05
            for each in only or (state.mum, state.ana):
                each.frame(0.1)
            time.sleep(0.003)

    def join():
        state.mum.click("Copy the invitation")
        state.ana.stage.clipboard.text = f"Come and play: {state.mum.stage.clipboard.text}."
        state.ana.chord("lctrl", "v")
        until(lambda: "Ana (you)" in state.ana.texts)

    def open_room(**game):
        user.stage.change(versus={"mode": "versus", "width": 6, "height": 6} | game)
        at_title(user).visit("Together/Network/Open a room")
        state.host = user.top.host
        user.frame()
        at_title(state.ana).visit("Together/Network")

    at_home(state.mum, "Mum")
    at_home(state.ana, "Ana")
    state.until, state.join, state.open = until, join, open_room
    yield state
    state.ana.stage.close()


def play(evening, loser, button):
    both = evening.mum, evening.ana
    for each in both:
        each.click(button)
    evening.until(lambda: loser.screen == "RoundScreen" and not loser.top.arena.waiting)
    evening.until(lambda: loser.tap("space") or loser.top.source.remote.game.over)
    evening.until(lambda: all(each.screen == "StandingsScreen" for each in both))


@pytest.mark.slow
def test_a_guest_has_the_modes_tune_in_step_and_plays_on_without_its_backdrop(evening, write):
    write("Mum/backdrops/hers.glsl", "vec3 paint(vec2 at) { return colors.line; }")
    write("Mum/modes/disco.toml", 'tune = "extra-life"\nbackdrop = "hers"')
    mum, ana, heard = evening.mum, evening.ana, []
    ana.stage.speaker.music = lambda volume, tune, danger, at, *_: heard.append((tune.name, at))
    evening.open(mode="disco")
    evening.join()
    for each in (mum, ana):
        each.click("Ready")
    evening.until(lambda: heard and heard[-1][1] > 0.3)
    assert heard[0] == ("Extra Life", 0)
    assert heard[-1] == ("Extra Life", ana.top.source.remote.game.ticks / 60)
    assert [each.stage.painter.skin.backdrop.name for each in (mum, ana)] == ["Hers", "Default"]
    assert "There is no backdrop 'hers'" in ana.notices


def test_a_room_is_found_by_name_and_asks_only_for_its_code(evening):
    evening.mum.stage.change(room_name=(name := f"0 {secrets.token_hex(4)}"))
    evening.open()
    ana = evening.ana
    for code, screen in (
        ("wrong", "QuestionDialog"),
        (evening.host.reception.code.lower(), "RoomScreen"),
    ):
        ana.stage.back_to(ana.stage.screens[1])
        ana.frame()
        evening.until(lambda: name in ana.texts)
        ana.click(name)
        ana.stage.type(code)
        ana.tap("enter")
        evening.until(lambda: {"You are not in the room", "Ana (you)"} & set(ana.texts))
        assert ana.screen == screen
    assert "Waiting for Mum and you." in ana.texts


def test_an_invitation_in_the_address_field_fills_in_the_code_which_is_never_stored(user, home):
    at_title(user).visit("Together/Network")
    assert "Such as 192.168.1.20" in user.texts
    user.click("Address")
    user.stage.type("wss://a.test/t#our%20room")
    user.click("Only watch")
    assert user.top.watching
    user.stage.save()
    assert {"wss://a.test/t", "our room"} <= set(user.texts)
    assert "our" not in (home / "settings.toml").read_text().partition("join_address")[2]
    user.stage.clipboard.text = "hello"
    user.click("Paste an invitation")
    assert "not an invitation" in user.notices


@pytest.mark.parametrize(
    ("door", "field", "text", "notice"),
    [
        ("Together/Network", "Port", "A", "should be a valid integer"),
        ("Together/Network", "Address", "#", "not an invitation"),
        ("Progress/Profiles", "New profile", "Ana", "already"),
    ],
)
def test_resizing_the_window_with_bad_text_in_a_field_is_a_notice(user, door, field, text, notice):
    user.stage.change(name="Ana")
    user.stage.save()
    screen = at_title(user).visit(door)
    user.click(field)
    user.stage.type(text)
    user.resize(400, 300)
    user.frame()
    assert notice in user.notices
    assert user.top is screen and not screen.is_typing


@pytest.mark.slow
def test_a_match_with_a_handicap_and_a_change_of_game_is_one_replay_in_each_home(evening):
    evening.open()
    evening.join()
    mum, ana = evening.mum, evening.ana
    evening.until(lambda: "Ana" in mum.texts)
    mum.click("seat 2: Speed", 0.95)
    evening.until(lambda: "Faster" in ana.texts)
    play(evening, ana, "Ready")
    assert ana.top.title == "Mum wins the round"
    for each in (mum, ana):
        each.click("Back to the room")
    mum.click("Change the game")
    mum.go_to("Width")
    mum.tap("right escape")
    evening.until(lambda: any("7×6" in text for text in ana.texts))
    play(evening, ana, "Ready")
    assert (ana.top.title, "2 – 0" in ana.texts, "Rematch" in ana.texts) == ("Mum wins", True, True)
    kept = []
    for each in (mum, ana):
        each.frame()
        [path] = replays_folder().glob("*.replay")
        playback = Playback(path)
        kept.append([replay.header for replay in playback.rounds])
        for number in (0, 1):
            playback.open_round(number)
            playback.seek(playback.length)
            assert playback.desync is None
    assert kept[0] == kept[1]
    assert [(each.setup.width, each.boards[1].speed) for each in kept[0]] == [(6, 1.5), (7, 1.5)]
    ana.click("Watch the replay")
    ana.tap("n")
    assert ana.top.playback.games[0].width == 7
    ana.tap("escape")
    play(evening, mum, "Rematch")
    assert (ana.top.title, len([*replays_folder().glob("*.replay")])) == ("Ana wins the round", 2)


@pytest.mark.slow
def test_the_replay_opens_when_an_earlier_round_had_a_mod_that_is_not_installed(evening, mod_file):
    evening.open()
    evening.join()
    mum, ana, mod = evening.mum, evening.ana, load_mod(mod_file("", folder="elsewhere"))
    for mods in ([mod], []):
        ana.top.client.mods = {mod.name: mod}
        mum.top.room.change_game(recipe_for(mode="versus", size=(6, 6), mods=mods), False, [])
        evening.until(lambda: ana.top.client.recipe.mods == mum.top.host.recipe.mods)
        play(evening, ana, "Ready")
        if mods:
            for each in (mum, ana):
                each.click("Back to the room")
    ana.click("Watch the replay")
    assert ana.screen == "ViewerScreen"


@pytest.mark.slow
def test_a_board_that_is_cut_off_is_hidden_and_deaf_and_the_others_see_it_as_away(evening):
    evening.open(height=20)
    evening.join()
    mum, ana = evening.mum, evening.ana
    for each in (mum, ana):
        each.click("Ready")
    evening.until(lambda: ana.screen == "RoundScreen" and ana.top.source.remote.game.ticks)
    evening.until(lambda: "Reconnecting…" in ana.texts, only=[ana])
    assert all(entity.has(Hidden) for entity in ana.top.arena.entities)
    ana.tap("space space space")
    evening.until(lambda: not ana.top.arena.is_stopped)
    ana.tap("space")
    evening.until(lambda: mum.top.source.remote.mirrors[1].pieces)
    assert ana.top.source.remote.game.pieces == 1
    evening.until(lambda: "Away" in mum.texts, only=[mum])
    mum.tap("escape")
    mum.choose("Remove Ana")
    mum.choose("Remove them")
    evening.until(lambda: "Mum wins" in mum.texts and ana.screen == "QuestionDialog")


@pytest.mark.slow
def test_a_spectator_comes_in_mid_round_and_can_take_a_seat_after_it(evening):
    evening.open()
    mum, ana = evening.mum, evening.ana
    mum.click("Copy the invitation")
    mum.click("Add a bot: easy")
    mum.click("Ready")
    evening.until(lambda: mum.screen == "RoundScreen" and mum.top.source.remote.game.ticks > 30)
    ana.click("Only watch")
    ana.fill_in("Address", mum.stage.clipboard.text)
    ana.click("Join")
    evening.until(
        lambda: ana.screen == "RoundScreen" and ana.top.source.remote.mirrors[0].ticks > 30
    )
    assert "Round 1 · first to 2 · watching" in ana.texts
    evening.until(lambda: mum.tap("space") or ana.screen == "StandingsScreen")
    assert "Next round" not in ana.texts
    ana.click("Back to the room")
    ana.tap("enter")
    evening.until(lambda: "Ana (you)" in ana.texts)


def test_in_a_room_each_reviews_their_own_board_and_has_the_same_graphs(evening):
    evening.open()
    evening.join()
    play(evening, evening.ana, "Ready")
    heights = []
    for seat, each in enumerate((evening.mum, evening.ana)):
        [summary] = each.top._rounds
        heights.append([list(chart.heights) for chart in summary.charts.values()])
        each.frame()
        each.click("Review")
        assert (each.top.review.seat, summary.replay.exists()) == (seat, True)
    assert heights[0] == heights[1] and heights[0][1][-1] == 6


def test_a_host_who_watches_bots_starts_each_round(evening):
    evening.open(mode="ultra:seconds=1")
    mum = evening.mum
    for label in ("Add a bot: easy", "Add a bot: easy", "Only watch"):
        mum.click(label)
        mum.wait(0.3)
    assert mum.screen == "RoomScreen" and {"Start", "Take a seat"} <= set(mum.texts)
    mum.click("Ready")
    evening.until(lambda: mum.screen == "StandingsScreen", only=[mum])
    assert not evening.host.is_playing
    mum.click("Next round")
    evening.until(lambda: mum.screen == "RoundScreen", only=[mum])


@pytest.mark.slow
def test_a_guest_who_leaves_between_rounds_is_said_to_have_lost(evening):
    evening.open()
    evening.join()
    play(evening, evening.ana, "Ready")
    evening.ana.click("Back to the room")
    evening.ana.tap("escape")
    evening.until(lambda: "Mum wins, since Ana has gone." in evening.mum.notices)


def stored(user):
    user.frame()  # It makes their home the one in use.
    return [each.verdict for each in high_scores.records()], history.rivals()


def counting_down(evening):
    both = evening.mum, evening.ana
    for each in both:
        each.click("Ready")
    evening.until(lambda: all(each.screen == "RoundScreen" for each in both))


def leave_the_round(user):
    user.tap("escape")
    user.choose("Leave the room")


def test_nothing_is_stored_of_a_round_that_the_rival_leaves_in_the_countdown(evening):
    evening.open()
    evening.join()
    mum = evening.mum
    counting_down(evening)
    leave_the_round(evening.ana)
    evening.until(lambda: mum.top.source.remote.result)
    assert (stored(evening.ana), stored(mum)) == (([], []), ([], []))
    assert "No result: the round never began" in mum.texts
    evening.until(lambda: mum.screen == "RoomScreen")
    assert (stored(mum), [*replays_folder().glob("*.replay")]) == (([], []), [])


@pytest.mark.slow
def test_someone_who_left_in_the_countdown_is_no_rival_of_those_who_play_on(evening):
    evening.open()
    evening.join()
    mum = evening.mum
    mum.click("Add a bot: easy")
    counting_down(evening)
    leave_the_round(evening.ana)
    evening.until(lambda: mum.tap("space") or mum.screen == "StandingsScreen")
    assert stored(mum)[0] == ["Lost to Easy"]


@pytest.mark.slow
def test_only_the_host_can_stop_a_round_and_it_leaves_no_score(evening):
    evening.open(height=20)
    evening.join()
    both = mum, ana = evening.mum, evening.ana
    counting_down(evening)
    evening.until(lambda: all(game.ticks for game in ana.top.source.remote.mirrors))
    for each in both:
        each.tap("escape")
    assert ["Stop the round, with no result" in each.texts for each in both] == [True, False]
    mum.choose("Stop the round, with no result")
    ana.choose("Stay")
    evening.until(lambda: "No result: the host has stopped the round" in ana.texts)
    evening.until(lambda: all(each.screen == "RoomScreen" for each in both))
    assert (stored(mum), stored(ana)) == (([], []), ([], []))


@pytest.mark.parametrize("door", ["Game", "Open a room/Change the game"])
def test_a_room_offers_only_the_modes_that_its_host_accepts(user, write, door):
    write("home/modes/calm.toml", "no_loss = true\ngoal = {lines = 5, survive = true}")
    write("home/modes/timed.toml", "no_loss = true\ngoal.seconds = 5")
    user.stage.change(host_address="127.0.0.1", host_port=0, announce=False)
    at_title(user).visit(f"Together/Network/{door}")
    user.go_to("Mode")
    offered = {mode.rpartition(".")[2] for mode in user.top.menu.focused.options}
    assert offered & {"zen", "co-op", "calm", "timed", "sprint"} == {"timed", "sprint"}


def test_a_mode_from_the_lobby_that_no_room_can_play_is_explained(user):
    user.stage.change(versus={"mode": "zen"}, host_address="127.0.0.1", host_port=0)
    at_title(user).visit("Together/Network/Open a room")
    assert (user.screen, "would never end" in user.notices) == ("NetworkScreen", True)
    assert "would never end" in user.visit("Game").words[0]


def test_a_guest_is_offered_the_bundle_that_the_game_comes_from(evening, write):
    write("Mum/bundles/corners/bundle.toml", "name = 'Corners'")
    write("Mum/bundles/corners/modes/rush.toml", "name = 'Rush'")
    evening.open(mode="corners.rush")
    evening.join()
    ana = evening.ana
    evening.until(lambda: "Install the bundle Corners (1 KB, no Python)" in ana.texts)
    assert "corners" not in bundles()
    ana.click("Install the bundle")
    evening.until(lambda: "Installed Corners" in ana.notices)
    ana.frame()
    assert "corners" in bundles() and not any("Install the" in text for text in ana.texts)
