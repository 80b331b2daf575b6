"""A room's settings, chat and rematches, and the way back to a seat after a crash."""

import pytest

from tests.app.screens.test_network import counting_down, evening, play  # noqa: F401
from tests.support import left
from tests.user import at_title
from tetris_ecs import Handling
from tetris_ecs.net.saved_seats import saved_seats
from tetris_ecs.view.render.art import emblem_color


@pytest.fixture
def room(evening):  # noqa: F811
    """Ana has joined Mum's room, where one round wins the match."""
    evening.mum.stage.change(first_to=1, announce=False)
    evening.open()
    evening.join()
    evening.until(lambda: "Ana" in evening.mum.texts)
    return evening


def write(user, text):
    """Type as a window does: each key is pressed, and then arrives as text."""
    for letter in text:
        key = {" ": "space", "\r": "enter"}.get(letter, letter)
        user.stage.press(key)
        user.stage.type(letter)
        user.stage.release(key)
    user.frame()


def pass_time(room, seconds):
    end = room.now + seconds
    room.until(lambda: room.now >= end)


def test_no_round_starts_under_the_settings_and_the_next_has_what_was_chosen(room):
    mum, ana = room.mum, room.ana
    ana.click("Ready")
    ana.click("Settings")
    pass_time(room, 0.3)
    mum.click("Ready")
    ana.fill_in("Name", "Anita")
    ana.choose("Handling")
    ana.tap("left escape")
    ana.stage.change(keys={"hard_drop": ["j"]})
    pass_time(room, 2)
    assert (ana.screen, "Waiting for Ana." in mum.texts) == ("SettingsScreen", True)
    ana.tap("escape")
    ana.click("Ready")
    room.until(lambda: ana.screen == "RoundScreen" and not ana.top.arena.waiting)
    ana.tap("j")
    room.until(lambda: room.host.round.referee.games[1].pieces)
    seat = room.host.round.start.seats[1]
    assert (seat.name, seat.handling) == ("Anita", ana.stage.settings.handling)
    assert seat.handling != mum.stage.settings.handling


def test_a_spectator_stays_in_the_settings_and_then_chats_under_the_boards(room):
    mum, ana = room.mum, room.ana
    ana.click("Only watch")
    ana.click("Settings")
    mum.click("Add a bot: easy")
    mum.click("Ready")
    room.until(lambda: mum.screen == "RoundScreen")
    pass_time(room, 0.3)
    assert ana.screen == "SettingsScreen"
    ana.tap("escape")
    write(ana, "\rgo mum\r")
    room.until(lambda: "Chat · Ana: go mum" in ana.texts)
    assert ana.screen == "RoundScreen" and "go mum" not in mum.notices
    write(ana, "\r")
    assert (ana.screen, "go mum" in ana.notices) == ("ChatBar", False)
    room.until(lambda: mum.tap("space") or "Chat · Ana: go mum" in mum.texts)


def test_typing_sets_off_no_key_and_a_line_that_is_refused_stays_in_the_field(room):
    mum, ana = room.mum, room.ana
    write(ana, "tmum was sad\r")
    room.until(lambda: "mum was sad" in mum.texts)
    assert not ana.stage.settings.muted
    write(ana, "x" * 201 + "\r")
    assert {"201 / 200", "That is too long. Shorten it by 1 character."} <= set(ana.texts)
    ana.tap("backspace")
    write(ana, "\r3\r4\r5\rsix\r")
    assert any("too fast" in text for text in ana.texts) and ana.top.field.text == "six"
    pass_time(room, 0.5)
    assert "5" in mum.texts and "six" not in mum.texts


@pytest.mark.slow
def test_a_draft_outlasts_a_round_and_the_standings_show_chat_and_a_rematch(room):
    mum, ana = room.mum, room.ana
    ana.click("Ready")
    write(ana, "tgood ga")
    mum.click("Ready")
    room.until(lambda: ana.screen == "RoundScreen" and not ana.top.arena.waiting)
    room.until(lambda: ana.tap("space") or ana.top.source.remote.game.over)
    room.until(lambda: mum.screen == ana.screen == "StandingsScreen")
    ana.click("Chat")
    write(ana, "me\r")
    room.until(lambda: "Chat · Ana: good game" in mum.texts)
    assert not any("rematch." in text for text in mum.texts)
    ana.tap("escape")
    ana.click("Rematch")
    room.until(lambda: "Ana wants a rematch." in mum.texts)
    mum.click("Back to the room")
    assert {"Wants a rematch", "Ana wants a rematch. Waiting for you."} <= set(mum.texts)


def test_the_chat_scrolls_back_to_its_first_line_and_a_gamepad_can_write(room):
    mum = room.mum
    mum.tap("pad:y pad:right pad:up pad:a")
    for _ in range(4):
        write(mum, "WWWWWWWWW " * 19 + "\r")
    room.until(lambda: len(room.ana.top.client.chat.lines) == 6)
    room.ana.resize(800, 600)
    write(room.ana, "t")
    assert "B" not in room.ana.texts[room.ana.texts.index("CHAT") :]
    room.ana.tap("pageup pageup pageup pageup pageup")
    assert {"Ana has joined.", "B"} <= set(room.ana.texts)


@pytest.mark.parametrize("pixels", [(320, 240), (320, 180), (180, 320)])
@pytest.mark.parametrize("bots", [0, 4])
def test_the_chat_and_the_settings_are_in_reach_and_no_buttons_overlap(user, pixels, bots):
    user.resize(*pixels)
    user.stage.change(host_address="127.0.0.1", host_port=0, announce=False)
    at_title(user).visit("Together/Network/Open a room")
    for _ in range(bots):
        user.top.room.add_bot("easy")
    user.wait(0.3)
    boxes = [box for widget, box in user.top.menu.boxes.items() if widget.can_focus]
    for box in boxes:
        assert user.stage.painter.area.holds(box.right, box.bottom)
        assert [each for each in boxes if each.holds(box.right - 1, box.bottom - 1)] == [box]
    for label, screen in (("Chat", "ChatScreen"), ("Settings", "SettingsScreen")):
        user.choose(label)
        assert user.screen == screen
        user.tap("escape")


@pytest.mark.slow
def test_after_a_crash_one_key_leads_back_to_the_seat_and_its_wins(room):
    mum, ana = room.mum, room.ana
    room.host.set_first_to(2)
    play(room, mum, "Ready")
    ana.stage.screens[2].client.session.channel.link.close()
    ana.stage.screens.clear()  # None is told that it has closed.
    room.until(lambda: room.host.seated[1].away, only=[mum])
    at_title(ana).visit("Together/Network")
    ana.tap("enter")
    room.until(lambda: "Ana (you)" in ana.texts)
    assert ana.top.client.seat.wins == 1
    ana.tap("escape")
    assert (saved_seats(), "Retake your seat" in ana.texts) == ([], False)


def test_a_game_that_a_watching_host_chooses_during_a_round_is_played_after_it(room):
    mum = room.mum
    for label in ("Add a bot: easy", "Only watch", "Change the game"):
        mum.click(label)
    room.ana.click("Ready")
    room.until(lambda: room.host.is_playing)
    mum.go_to("Width")
    mum.tap("right escape")
    assert (mum.screen, room.host.recipe.setup.width) == ("RoundScreen", 6)
    room.host.stop_round()
    room.until(lambda: room.host.recipe.setup.width == 7)


@pytest.mark.parametrize("lead_frames", [40, 42])
@pytest.mark.parametrize(("held_frames", "is_repeated"), [(28, False), (29, True)])
def test_a_guest_at_240_hz_has_their_120_ms_on_every_copy(
    evening,  # noqa: F811
    lead_frames,
    held_frames,
    is_repeated,
):
    mum, ana = evening.mum, evening.ana
    ana.stage.change(handling=Handling(das=7.2, arr=0))
    evening.open(mode="duel", width=10, height=20, seed="1")
    evening.join()
    for each in (mum, ana):
        each.click("Ready")
    evening.until(lambda: ana.screen == "RoundScreen" and not ana.top.arena.waiting)
    game, hosts = ana.top.source.remote.game, evening.host.round.referee.games[1]
    start = left(game)

    def frames(count):
        for _ in range(count):
            evening.now += 1 / 240
            ana.frame(1 / 240)

    frames(lead_frames)
    ana.stage.press("left")
    frames(held_frames)
    ana.stage.release("left")
    frames(12)
    ticks = game.ticks
    evening.until(lambda: mum.top.arena.games[1].ticks >= ticks)
    wanted = 0 if is_repeated else start - 1
    assert (left(game), left(hosts), left(mum.top.arena.games[1])) == (wanted,) * 3


def test_everyone_has_the_colour_of_their_card_in_both_windows_standings(room):
    play(room, room.ana, "Ready")
    for user in (room.mum, room.ana):
        user.resize(1280, 720)
        user.frame()
        for card, name in enumerate(("Mum", "Ana")):
            row, wanted = user.hit_area(name), emblem_color(user.stage.painter.skin, card)
            shown = user.color_at(row.x + 24, row.mid_y)
            assert shown == pytest.approx([255 * each for each in wanted[:3]], abs=8)
