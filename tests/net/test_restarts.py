"""A guest whose game has crashed retakes their seat and their wins, and nobody else can."""

import os
import sys
from functools import partial

import pytest

from tests.net.table import Table
from tests.net.test_called_off import first_to_two
from tests.net.test_evening import play
from tetris_ecs import Handling
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.net import room as rooms
from tetris_ecs.net.client import ClientState
from tetris_ecs.net.invitation import Invitation
from tetris_ecs.net.member import HELD_SECONDS
from tetris_ecs.net.saved_seats import FRESH_SECONDS, saved_seats
from tetris_ecs.net.sealing import Ticket
from tetris_ecs.net.session import GRACE_SECONDS

SOON_AND_LATE = pytest.mark.parametrize("seconds", [0.1, GRACE_SECONDS + 1])
NO_SEAT = "The room no longer keeps your seat."


def seats(client):
    return [(seat.name, seat.wins) for seat in client.lobby.seats]


@SOON_AND_LATE
def test_the_seat_and_its_wins_are_retaken_in_a_full_room_and_the_match_goes_on(seconds):
    table = first_to_two()
    table.host.set_handicap(table.host.seated[1].number, garbage=0.5)
    play(table, 0)
    old = table.crash(table.clients[1], seconds)
    assert "room is full" in table.join(name="Ana 2").problem
    new = table.restart(old)
    assert (new.seat.name, new.seat.wins, new.seat.garbage) == ("Ana 2", 1, 0.5)
    assert play(table, 0) == (True, [0, 2], [0, 1])
    assert new.round.start.first_round == 1


@SOON_AND_LATE
def test_a_crash_in_a_round_loses_that_round_and_not_the_match(seconds):
    table = first_to_two()
    play(table, 0)
    table.start()
    table.run(1)
    new = table.restart(table.crash(table.clients[1], seconds))
    table.run(2)
    assert (table.host.result.winner, table.host.result.ends_match) == (0, False)
    assert seats(new) == [("Ana", 1), ("Ana 2", 1)] and table.host.has_told_everyone
    assert play(table, 0) == (True, [1, 2], [0, 1])


def test_whoever_is_back_in_the_middle_of_a_round_watches_it_and_plays_the_next():
    table = Table(3)
    table.host.set_first_to(2)
    games = table.start()
    new = table.restart(table.crash(table.clients[2], 2))
    assert (new.state, new.round.you, list(new.round.out)) == (ClientState.PLAYING, None, [2])
    table.lose(games[1])
    table.run(0.3)
    assert new.round.checksums() == list(table.host.result.checksums)
    table.start()
    assert (new.round.you, new.round.start.first_round) == (2, 1)


def test_two_who_are_left_play_on_and_the_third_is_still_in_the_match():
    table = first_to_two(seats=3)
    games = table.start()
    for game in games[:2]:
        table.lose(game)
    table.run(0.3)
    old = table.crash(table.clients[2], GRACE_SECONDS + 1)
    assert play(table, 1) == (False, [1, 0, 1], [0, 0, 0])
    new = table.restart(old)
    table.clients.pop(1).leave()
    table.run(0.1)
    assert (seats(new), new.lobby.forfeit) == ([("Ana", 1), ("Ana 3", 1)], "")


def test_the_name_and_the_code_give_a_newcomer_neither_the_seat_nor_the_match():
    table = first_to_two(capacity=3)
    play(table, 0)
    old = table.crash(table.clients[1], GRACE_SECONDS + 1)
    forged = Ticket(old.connector.ticket.name, b"sesame")
    assert "altered" in table.join(old_tickets=[forged]).problem
    table.clients.append(other := table.join(name="Ana 2"))
    table.start()
    assert not table.host.is_playing
    assert seats(other) == [("Ana", 0), ("Ana 2", 1), ("Ana 2 2", 0)]
    assert table.restart(old).seat.wins == 1


@SOON_AND_LATE
def test_a_guest_who_was_removed_cannot_come_back_but_the_new_code_stops_nobody_else(seconds):
    table = Table(3)
    kept, removed = table.crash(table.clients[1]), table.crash(table.clients[1], seconds)
    table.host.remove(table.host.seated[2].number)
    assert table.restart(removed).problem == NO_SEAT
    assert "not the room's code" in table.restart(removed, "sesame").problem
    assert table.restart(kept).seat.name == "Ana 2"


def test_a_seat_is_held_for_only_so_long():
    table = first_to_two()
    play(table, 0)
    old = table.crash(table.clients[1], GRACE_SECONDS + HELD_SECONDS - 4.5)
    lobby = table.clients[0].lobby
    assert 5 <= lobby.seats[1].held_seconds <= 6 and not lobby.forfeit
    table.run(5)
    assert table.clients[0].lobby.forfeit == "Ana wins, since Ana 2 has gone."
    assert table.restart(old).problem == NO_SEAT
    assert table.restart(old, "sesame").seat.wins == 0


def test_a_ticket_takes_no_seat_from_a_game_that_is_running_and_works_only_once():
    table = Table(capacity=3)
    old = table.clients[1]
    assert "another running copy" in table.restart(old).problem.lower()
    assert (table.restart(old, "sesame").seat.name, old.problem) == ("Ana 3", "")
    new = table.restart(table.crash(old))
    assert table.restart(old).problem == NO_SEAT
    assert table.restart(table.crash(new)).seat.name == "Ana 2"


def test_whoever_is_back_without_the_games_mod_keeps_the_seat(mod_file):
    mod = load_mod(mod_file("", folder="theirs"))
    table = Table()
    table.host.change_game(recipe_for(mods=[mod]))
    new = table.restart(table.crash(table.clients[1]))
    assert (new.problem, new.seat.sits_out) == ("", True)


@pytest.fixture
def sit(monkeypatch):
    """Seats a whole `Room` at a table, so that it stores its ticket."""

    def sit(table, name="Bo", code="sesame", address="a.test"):
        monkeypatch.setattr(rooms, "dial", lambda url: table.dial())
        (room := rooms.Room()).sit(name, Handling(), at=Invitation(address, code))
        for _ in range(12):
            table.host.poll()
            room.poll(0)
        return room

    return sit


def test_the_ticket_is_stored_without_the_code_until_the_seat_is_given_up(sit, home):
    table = Table(0, capacity=3)
    first = sit(table)
    [path] = (home / "seats").iterdir()
    assert "sesame" not in path.read_text()
    assert sys.platform == "win32" or path.parent.stat().st_mode & 0o077 == 0
    first.client.session.channel.link.close()
    assert sit(table, "Cy").client.seat.member == 2
    again = sit(table, code="", address="ws://a.test:47474")
    assert (again.client.seat.member, len(saved_seats()), path.exists()) == (1, 2, False)
    again.close()
    assert [seat.player for seat in saved_seats()] == ["Cy"]


def test_a_long_wait_in_the_room_does_not_let_the_ticket_go_stale(sit, home, monkeypatch):
    table = Table(0, capacity=2)
    monkeypatch.setattr(rooms, "Client", partial(rooms.Client, clock=table.clock))
    room = sit(table)
    [path] = (home / "seats").iterdir()
    os.utime(path, (0, 0))
    for _ in range(FRESH_SECONDS + 1):
        table.now += 1
        table.host.poll()
        room.poll(0)
    assert [seat.player for seat in saved_seats()] == ["Bo"]


def test_a_bug_that_ends_the_program_does_not_give_up_the_seat(sit):
    table = Table(0, capacity=2)
    room = sit(table)
    with pytest.raises(ZeroDivisionError):
        try:
            raise ZeroDivisionError
        finally:
            room.close()
    room.client.session.channel.link.close()
    assert sit(table, code="").client.seat.member == 1


def test_a_full_disk_or_a_damaged_or_stale_file_keeps_nobody_out(sit, disk, write, home):
    table = Table(0, capacity=2)
    sit(table)
    [old] = (home / "seats").iterdir()
    write("home/seats/damaged.json", '{"address": 7')
    os.utime(old, (0, 0))
    disk.is_full = True
    assert sit(table).client.seat.name == "Bo 2"
    assert (saved_seats(), old.exists()) == ([], False)
