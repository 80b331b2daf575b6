"""A guest who stalls or is cut off comes back, and is no better off for it."""

import pytest

from tests.net.table import FOUR, WELL, Table, incoming, tap
from tests.support import stack
from tetris_ecs import TetrisError
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import ClientState
from tetris_ecs.net.connector import GuestHandshake
from tetris_ecs.net.sealing import Ticket


def stall(table, client, seconds):
    table.run(seconds, only=[each for each in (*table.clients, table.host) if each is not client])


OUTAGES = pytest.mark.parametrize("outage", [stall, Table.cut])


@pytest.mark.sampled(1)
@OUTAGES
@pytest.mark.parametrize("seconds", [3, 20])
def test_a_guest_comes_back_to_its_board_and_its_garbage(outage, seconds):
    table = Table(rules="party", size=(10, 40), **WELL)
    one, other = table.start()
    tap(one, *FOUR)
    outage(table, table.clients[1], seconds)
    assert [seat.away for seat in table.clients[0].lobby.seats] == [False, True]
    assert one.ticks > 60 * seconds and other.ticks < 75
    table.run(5)
    assert table.news[-2:] == ["Ana 2 is away.", "Ana 2 is back."]
    assert (table.clients[1].round.game, stack(other).count("=" * 10)) == (other, 4)
    table.lose(other)
    table.run(0.3)
    assert [client.round.result.winner for client in table.clients] == [0, 0]


def test_garbage_that_waited_cannot_be_cancelled_by_play_after_the_return():
    table = Table(**WELL)
    one, other = table.start()
    tap(one, *FOUR)
    table.cut(table.clients[1], 5)
    table.run(5)
    assert incoming(other) == 4
    tap(other, "hard_drop")
    table.run(0.3)
    assert (incoming(one), incoming(other)) == (0, 0) and len(stack(other)) > 8


@pytest.mark.sampled(1)
@OUTAGES
@pytest.mark.parametrize(("lasts", "winner"), [(True, 1), (False, 0)])
def test_whoever_was_away_must_still_outlast_the_others(outage, lasts, winner):
    table = Table()
    one, other = table.start()
    table.clients[0].before_tick = lambda: one.ticks > 500 and tap(one, "hard_drop")
    outage(table, table.clients[1], 12)
    assert one.over and table.host.result is None
    seat, seconds = table.clients[0].round.time_to_make_up()
    assert seat == 1 and 7 < seconds < 9
    table.run(5)
    assert table.host.result is None
    if not lasts:
        table.lose(other)
    table.run(8)
    assert table.host.result.winner == winner


def test_a_timed_round_gives_whoever_was_away_no_more_ticks_and_no_fewer():
    table = Table(mode="ultra:seconds=3")
    table.start()
    table.cut(table.clients[1], 10)
    table.run(8)
    assert [game.ticks for game in table.clients[0].round.mirrors] == [180, 180]


def test_a_board_waits_a_second_after_its_return_so_that_its_player_is_ready():
    table = Table()
    _, game = table.start()
    stall(table, table.clients[1], 2)
    ticks = game.ticks
    table.run(0.9)
    assert game.ticks == ticks
    table.run(0.6)
    assert 20 < game.ticks - ticks < 40


@pytest.mark.slow
def test_a_guest_who_keeps_going_away_is_not_waited_for_without_end():
    table = Table(size=(10, 200))
    table.start()
    for _ in range(5):
        table.run(3)
        stall(table, table.clients[1], 19)
    assert "Ana 2 is out. The board has fallen 90 s behind." in table.news
    assert table.host.result.winner == 0


def test_the_hosts_own_stalls_are_not_held_against_its_guests():
    table = Table(size=(10, 200))
    table.start()
    for _ in range(6):
        stall(table, table.host, 19)
        table.run(3)
    assert table.host.is_playing and len(table.host.members) == 2


def test_a_guest_who_leaves_is_not_waited_for_at_all():
    table = Table()
    table.start()
    table.clients[1].leave()
    table.run(0.1)
    assert table.clients[0].round.result.winner == 0


def test_no_round_starts_while_someone_is_away():
    table = Table()
    table.clients[1].set_ready(True)
    table.run(0.1)
    stall(table, table.clients[1], 2)
    table.clients[0].set_ready(True)
    stall(table, table.clients[1], 5)
    assert table.host.round is None
    table.run(1)
    assert table.host.is_playing


def test_nobody_else_can_take_a_kept_seat_even_with_the_code_and_the_tickets_name():
    table = Table()
    table.start()
    guest, member = table.clients[1], table.host.seated[1]
    stall(table, guest, 4)
    assert "room is full" in table.join(name="Ana 2").problem
    call = GuestHandshake(table.dial(), Ticket(guest.connector.ticket.name, b"sesame"), table.now)
    with pytest.raises(TetrisError, match="altered"):
        for _ in range(3):
            table.host.poll()
            call.poll(table.now)
    assert member.away
    table.run(1)
    assert (guest.state, member.away) == (ClientState.PLAYING, False)


def test_a_return_needs_no_code_so_guessers_cannot_keep_a_guest_out():
    table = Table(capacity=3)
    for number in range(6):
        guesser = table.join(f"guess {number}")
    assert "Too many" in guesser.problem
    table.cut(table.clients[1], 4)
    table.run(4)
    table.clients[1].send(wire.Ready(ready=True))
    table.run(0.2)
    assert table.clients[0].lobby.seats[1].ready


def test_a_guest_who_is_back_too_late_is_told_so():
    table = Table(3)
    table.start()
    stall(table, table.clients[1], 4)
    table.host.remove(table.host.seated[1].number)
    table.run(1)
    assert table.clients[1].problem == "The room no longer keeps your seat."
