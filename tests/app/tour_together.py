"""The tour's scenes of matches, on one screen and in a room."""

import contextlib

from tests.app.touring import back_to, pick, rows_of, topped_out, until
from tests.user import User, at_title
from tetris_ecs.app.screens import navigator
from tetris_ecs.app.screens.versus.network import CodeQuestion
from tetris_ecs.play.stored.settings import SeatChoice

PERSON, BOT = SeatChoice(), SeatChoice(bot="normal")
_SMALL_GAME = {"mode": "versus", "width": 6, "height": 8}


def the_lobby(user):
    user.stage.change(seats=[PERSON, PERSON, BOT])
    lobby = at_title(user).visit("Together/Versus")
    yield "three seats"
    for label in ("seat 2", "seat 3", "Game", "Test the keyboard"):
        pick(user, label)
        yield label
        back_to(user, lobby)
    pick(user, "seat 2")
    pick(user, "Change the keys")
    pick(user, "Move left")
    user.tap("a")
    yield "a key is refused"


def a_match(user):
    user.stage.change(seats=[PERSON, PERSON, BOT], first_to=2, versus=_SMALL_GAME)
    home = at_title(user).top
    screen = user.visit("Together/Versus/Start")
    yield "start"
    user.tap("escape")
    yield "paused"
    back_to(user, screen)
    while user.top is screen:
        for game in screen.match.games[:2]:
            topped_out(game)
        user.wait(0.5)
        yield "a round is over"
        until(user, lambda: user.top is not screen or not screen.match.over, 0.25)
        if "Next round" in (rows_of(user) if user.top is not screen else ()):
            yield "between rounds"
            pick(user, "Next round")
    standings = user.top
    yield "standings"
    user.tap("tab")
    yield "standings of a round"
    pick(user, "Review")
    yield "whose board"
    back_to(user, standings)
    pick(user, "Watch the replay")
    user.wait(0.3)
    yield "replay"
    for show in (navigator.open_progress, navigator.open_scores, navigator.open_replays):
        back_to(user, home)
        show(user.stage)
        yield user.screen
    user.tap("e")
    yield "export"


def the_ladder(user):
    at_title(user).visit("Together/Bot ladder")
    yield "rungs"
    user.tap("enter")
    screen = user.top
    yield "start"
    while user.top is screen:
        topped_out(screen.match.games[0])
        user.frame(0.25)
    yield "lost"


def the_network(user):
    at_title(user).visit("Together/Network")
    yield "no rooms"
    user.click("Paste an invitation")
    yield "no invitation"
    user.stage.open(CodeQuestion, "Ana", print)
    yield "a code is asked for"
    user.tap("escape")
    user.click("Game")
    yield "the game"


@contextlib.contextmanager
def _friend_of(user):
    """Bo, who shares the user's folder but saves no settings, and is drawn very small."""
    friend = User(user.context, (64, 48))
    try:
        friend.forgets = False
        friend.stage.change(name="Bo")
        friend.stage.save = lambda: None
        yield friend
    finally:
        friend.stage.back_to(None)


def _meet(host, guest):
    for each in (host, guest):
        each.stage.change(first_to=1, versus=_SMALL_GAME, room_name="Ana")
        each.stage.change(host_address="127.0.0.1", host_port=0, announce=False)
        navigator.open_network(each.stage)
        each.frame()
    host.click("Open a room")
    until(host, lambda: "Copy the invitation" in rows_of(host))
    host.click("Copy the invitation")
    guest.stage.clipboard.text = host.stage.clipboard.text
    guest.chord("lctrl", "v")


def a_room(user, which):
    with _friend_of(user) as friend:

        def wait_for(holds):
            until(user, lambda: friend.frame(0.1) or holds(), 0.1)

        at_title(user)
        _meet(*((user, friend) if which == "host" else (friend, user)))
        yield "joining"
        wait_for(lambda: all("Ready" in rows_of(each) for each in (user, friend)))
        room, theirs = user.top, friend.top
        friend.tap("t")
        friend.stage.type("Bo? Ana!")
        friend.tap("enter escape")
        back_to(friend, theirs)
        wait_for(lambda: any("Ana!" in text for text in [*user.texts, user.notices]))
        yield "seated"
        user.tap("t")
        yield "chat"
        user.tap("pad:right")
        yield "chat with a gamepad"
        user.stage.using_pad = False
        back_to(user, room)
        if which == "host":
            user.click("Change the game")
            yield "the game"
            back_to(user, room)
            user.click("Add a bot: easy")
        else:
            friend.click("Add a bot: easy")
            user.click("Only watch")
        wait_for(lambda: len(room.client.lobby.seats) == (3 if which == "host" else 2))
        yield "with a bot"
        players = (user, friend) if which == "host" else (friend,)
        for each in players:
            each.stage.top.client.set_ready(True)
        wait_for(lambda: user.screen == "RoundScreen")
        screen = user.top
        yield "a round"
        user.tap("escape" if which == "host" else "enter")
        yield "leaving" if which == "host" else "chat under the boards"
        back_to(user, screen)

        def has_ended():
            for each in players:
                each.tap("space" if each.screen == "RoundScreen" else "")
            return user.screen == "StandingsScreen"

        wait_for(has_ended)
        yield "standings"
        back_to(user, room)
        friend.stage.back_to(None)
        until(user, lambda: user.top is not room or len(room.client.lobby.seats) < 3)
        yield "Bo has left"


SCENES = {a_room: ("host", "watcher")} | dict.fromkeys(
    (the_lobby, a_match, the_ladder, the_network), ()
)
