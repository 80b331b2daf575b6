"""Outside bots in the window's matches, and in rooms."""

import gzip
import json

import pytest

from tests.ai.fakes import wait_until
from tests.app.screens.test_versus import PERSON, matched
from tests.net.table import Table
from tests.user import at_title
from tetris_ecs import Handling
from tetris_ecs.ai.tbp import program
from tetris_ecs.cli import network
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.net.room import Room
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.settings import SeatChoice


def test_a_bot_from_the_settings_is_chosen_in_the_lobby_and_ends_when_it_is_left(user, fakes):
    user.stage.change(outside_bots={"mine": fakes.command()}, seats=[PERSON, {"bot": "survivor"}])
    user.stage.save()
    at_title(user).visit("Together/Versus")
    user.click(
        next(each.label for each in user.stage.hit_areas if "Skill" in each.label), across=0.95
    )
    assert (user.stage.settings.seats[1].bot, fakes.started) == ("mine", [])
    user.choose("Start")
    screen = user.top
    wait_until(lambda: screen.match.games[1].pieces, lambda: user.frame(0.1))
    assert screen.round.names == ["Player", "Mine"]
    screen.source.rematch()
    wait_until(lambda: len(fakes.started) == 2 and len(fakes.running) == 1, user.frame)
    screen.leave()
    wait_until(lambda: not fakes.running)


def test_the_boards_play_on_while_a_bot_hangs(user, fakes, monkeypatch):
    monkeypatch.setattr("tetris_ecs.ai.tbp.conversation.ANSWERING_SECONDS", 600)
    monkeypatch.setattr(program, "QUITTING_SECONDS", 0.01)
    screen = matched(user, PERSON, SeatChoice(bot=fakes.command("hang")))
    wait_until(lambda: fakes.started and fakes.heard("suggest"), user.frame)
    ticks = screen.match.games[0].ticks
    user.wait(0.5)
    assert screen.match.games[0].ticks >= ticks + 25
    screen.leave()
    wait_until(lambda: not fakes.running)


def last_heard(fakes):
    return fakes.heard()[-1]["type"] if fakes.started and fakes.heard() else None


@pytest.mark.parametrize("loses_focus", [False, True])
def test_a_bot_is_stopped_for_a_pause_and_started_again_after_it(user, fakes, loses_focus):
    screen = matched(user, PERSON, SeatChoice(bot=fakes.command(), pace=10))
    game = screen.match.games[1]
    wait_until(lambda: game.pieces, user.frame)
    screen.blur() if loses_focus else user.tap("escape")
    wait_until(lambda: last_heard(fakes) == "stop", user.frame)
    pieces, starts = game.pieces, len(fakes.heard("start"))
    user.choose("Resume")
    wait_until(lambda: game.pieces > pieces + 2, user.frame)
    assert (screen.source.bots.pilots[1].forfeit, len(fakes.heard("start")) > starts) == (
        None,
        True,
    )


def test_a_bot_in_a_room_searches_only_while_its_board_runs(fakes):
    table = Table()
    guest, seat = table.clients[0], BotSeat(table.clients[1], fakes.command())

    def run(*others):
        table.run(1 / 30, only=[guest, seat, *others])
        seat.think()

    guest.set_ready(True)
    wait_until(lambda: seat.pilot, lambda: run(table.host))
    wait_until(lambda: seat.pilot.given_name and last_heard(fakes), seat.think)
    wait_until(seat.pilot.is_ready)
    seat.think()
    assert not seat.pilot.is_waiting()  # It is asked nothing in the countdown.
    wait_until(lambda: seat.pilot.game.pieces, lambda: run(table.host))
    wait_until(lambda: seat.client.round.live.clock.is_away(table.now), run)  # The host stalls.
    wait_until(lambda: last_heard(fakes) == "stop", seat.think)
    pieces = seat.pilot.game.pieces
    wait_until(lambda: seat.pilot.game.pieces > pieces + 1, lambda: run(table.host))
    assert seat.pilot.forfeit is None
    guest.leave()
    wait_until(lambda: not fakes.running, lambda: run(table.host))


def test_a_forfeit_is_told_under_the_bots_own_name(user, fakes, cli):
    screen = matched(user, PERSON, SeatChoice(bot=fakes.command("die", 1)))
    wait_until(lambda: screen.match.over, lambda: user.frame(0.1))
    words = "Fake [2J Bot forfeits: it ended with status 1"
    assert (screen.match.winner, words in user.notices) == (0, True)
    user.stage.notices.shown.clear()
    user.wait(2.7)
    assert (user.screen, words in " ".join(user.texts)) == ("StandingsScreen", True)
    assert "play as recorded" in cli("replay", screen.round.record.series.path, "--verify").out
    assert b"secret" not in gzip.decompress(screen.round.record.series.path.read_bytes())
    assert fakes.running == []


def test_a_bot_that_refuses_the_rules_stops_the_match_before_it_starts(user, fakes):
    screen = matched(at_title(user), PERSON, SeatChoice(bot=fakes.command("refuse")))
    wait_until(lambda: user.screen == "QuestionDialog", user.frame)
    assert "unsupported_rules" in user.top.words
    assert (screen in user.stage.screens, screen.match.games[0].ticks) == (False, 0)
    wait_until(lambda: not fakes.running)


def test_a_bot_that_fails_before_the_round_gives_nobody_a_win(user, fakes, monkeypatch):
    monkeypatch.setattr("tetris_ecs.ai.tbp.conversation.STARTING_SECONDS", 0)
    monkeypatch.setattr(program, "QUITTING_SECONDS", 0.01)
    matched(at_title(user), PERSON, SeatChoice(bot=fakes.command("mute")))
    user.wait(0.3)
    assert (user.screen, high_scores.records()) == ("QuestionDialog", [])
    assert "cannot play: it was not ready" in user.top.words


def test_a_shape_drawn_in_the_pause_is_refused_and_the_round_stays(user, fakes):
    screen = matched(user, PERSON, SeatChoice(bot=fakes.command()))
    match = screen.match
    wait_until(lambda: match.games[0].ticks, user.frame)
    user.tap("escape")
    user.choose("Draw a new shape")
    user.tap("space enter")
    user.choose("Don't save")
    assert "the seven tetrominoes" in user.notices
    assert (screen.match, len(fakes.running)) == (match, 1)


@pytest.mark.parametrize("is_there", [True, False])
def test_a_room_learns_why_a_bot_is_out_and_nothing_of_its_command(fakes, is_there):
    table = Table(seats=1, capacity=2)
    room, [guest] = Room(table.host), table.clients
    if is_there:
        network._sit(room, None, fakes.command("die", 1))
    else:
        room.sit("Gone", Handling(), "tbp:/secret/bot")
    room.client.clock = table.clock
    guest.set_ready(True)
    heard = []

    def run():
        table.run(0.1)
        room.poll(0.001)
        heard.append(guest.lobby.model_dump_json())

    wait_until(lambda: any(" is out" in each for each in table.news), run)
    run()
    told = json.dumps([heard, table.news, guest.round and guest.round.out])
    why = "Fake [2J Bot is out. The bot forfeits: it ended" if is_there else "cannot be started"
    assert (why in told, "secret" in told) == (True, False)
    wait_until(lambda: not fakes.running)
