"""Each screen on which a bot plays gives it a worker, and frees that when it closes."""

import pytest

from tests.ai.fakes import wait_until
from tests.user import at_title, playing
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.settings import SeatChoice

BOT = SeatChoice(bot="normal")


def versus(user):
    screen = user.open(MatchScreen(user.stage, recipe_for(), [SeatChoice(), BOT], 1))
    return screen.source.bots.pilots[1]


def coop(user):
    return user.open(PlayScreen(user.stage, recipe_for(mode="co-op"), bots=[BOT])).team.pilots[0]


def hint(user):
    screen = playing(user)
    user.tap("h")
    return screen.hint.adviser._pilot


def room(user):
    user.stage.change(host_address="127.0.0.1", host_port=0)
    at_title(user).visit("Together/Network")
    user.choose("Open a room")
    user.wait(0.2)
    screen = user.top
    user.choose("Add a bot: easy")
    user.choose("Ready")
    wait_until(lambda: screen.room.bot_seats[0].pilot, user.frame)
    return screen.room.bot_seats[0].pilot


@pytest.mark.slow
@pytest.mark.parametrize("place", [versus, coop, hint, room])
def test_a_bot_thinks_in_a_worker_until_its_screen_closes(user, place):
    user.stage.change(countdown_seconds=0)
    user.stage.bot_workers = workers = BotWorkers(1)
    pilot = place(user)
    wait_until(lambda: pilot.has_worker, lambda: user.frame(0.001))
    pilot.bot.think = lambda view: pytest.fail("it thought in the frame")
    pilot.think_again()
    user.frame(0.001)
    wait_until(lambda: pilot.advice, lambda: user.frame(0.001))
    worker = workers.least_busy()
    assert len(worker.bots) == 1
    user.stage.back_to(None)
    assert not worker.bots


def test_bots_that_are_watched_at_speed_slow_to_the_usual_speed_while_one_thinks(user, monkeypatch):
    user.stage.change(countdown_seconds=0)
    screen = user.open(MatchScreen(user.stage, recipe_for(), [BOT, BOT], 1))
    bots, match, start = screen.source.bots, screen.match, screen.match.games[0].ticks
    monkeypatch.setattr("tetris_ecs.app.screens.versus.bot_seats.RUSHING_SECONDS", 9)
    bots.rush(match, 8, 8)
    assert match.games[0].ticks == start + 8
    monkeypatch.setattr("tetris_ecs.app.screens.versus.bot_seats.RUSHING_SECONDS", 0.002)
    bots.pilots[0].is_waiting = lambda: True
    for _ in range(6):
        bots.rush(match, 4, 8)  # Half a tick a frame, at the usual speed.
    assert match.games[0].ticks == start + 8 + 3
