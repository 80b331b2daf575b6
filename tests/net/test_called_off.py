"""Every way of giving up a seat, rounds that count for nothing, and games that cannot end."""

import json

import pytest

from tests.net.table import Table
from tests.net.test_evening import play
from tetris_ecs import TetrisError
from tetris_ecs.cli import network
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.net import messages as wire
from tetris_ecs.net.member import HELD_SECONDS
from tetris_ecs.net.room import Room
from tetris_ecs.net.session import GRACE_SECONDS


def watch(table):
    table.clients.pop().send(wire.Watching(watching=True))


def leave(table):
    table.clients.pop().leave()


def be_removed(table):
    table.clients.pop()
    table.host.remove(table.host.seated[-1].number)


def time_out(table):
    table.clients.pop()
    table.run(GRACE_SECONDS + HELD_SECONDS + 1)


def first_to_two(**options):
    table = Table(size=(4, 6), queue="O" * 20, **options)
    table.host.set_first_to(2)
    return table


def count_down(table):
    for client in table.clients:
        client.set_ready(True)
    table.run(0.2)
    assert table.host.is_playing


def seat_a_newcomer(table):
    table.clients.append(table.join(table.host.reception.code, name="Bo"))
    table.run(0.1)


@pytest.mark.parametrize("go", [watch, leave, be_removed, time_out])
def test_however_the_rival_goes_the_one_left_wins_and_a_newcomer_starts_level(go):
    table = first_to_two()
    play(table, 1)
    go(table)
    table.run(0.1)
    assert table.clients[0].lobby.forfeit.startswith("Ana wins, since Ana 2 ")
    seat_a_newcomer(table)
    assert play(table, 0) == (False, [0, 1], [1, 0])


def test_a_newcomer_starts_level_while_the_only_rival_sits_out():
    table = first_to_two(capacity=3)
    play(table, 1)
    table.clients.pop().send(wire.Declined(game=1))
    seat_a_newcomer(table)
    assert play(table, 0) == (False, [0, 0, 1], [0, 0, 0])


@pytest.mark.parametrize("go", [leave, be_removed, time_out])
def test_a_rival_who_goes_in_the_first_countdown_gives_nobody_a_win(go):
    table = first_to_two()
    count_down(table)
    go(table)
    table.run(0.1)
    result, lobby = table.clients[0].round.result, table.clients[0].lobby
    assert (result.winner, result.ends_match) == (None, False)
    assert (lobby.seats[0].wins, lobby.seats[0].matches, lobby.forfeit) == (0, 0, "")
    assert result.called_off == "the round never began"


def test_one_who_goes_in_a_later_countdown_forfeits_the_match_and_no_round():
    table = first_to_two()
    play(table, 0)
    count_down(table)
    leave(table)
    table.run(0.1)
    lobby = table.clients[0].lobby
    assert (table.host.result.winner, lobby.seats[0].wins, lobby.seats[0].matches) == (None, 0, 1)
    assert lobby.forfeit == "Ana wins, since Ana 2 has gone."


def test_a_newcomer_wins_no_match_that_its_rivals_leave_before_it_has_played():
    table = first_to_two(capacity=3)
    play(table, 1)
    seat_a_newcomer(table)
    count_down(table)
    for _ in range(2):
        table.clients.pop(0).leave()
    table.run(0.1)
    assert [(each.wins, each.matches) for each in table.clients[0].lobby.seats] == [(0, 0)]


@pytest.mark.parametrize("begin", [count_down, Table.start])
def test_the_host_stops_a_round_and_the_match_goes_on_as_it_stood(begin):
    table = first_to_two()
    play(table, 1)
    begin(table)
    table.host.stop_round()
    table.run(0.3)
    for client in table.clients:
        assert client.round.result.called_off == "the host has stopped the round"
        assert [seat.wins for seat in client.lobby.seats] == [1, 0]
    assert play(table, 1) == (True, [2, 0], [1, 0])
    table.host.stop_round()
    assert table.host.result.winner == 0


def test_a_headless_host_prints_no_result_for_such_a_round_and_waits_for_its_match(
    monkeypatch, capsys
):
    table = Table(size=(4, 6), queue="O" * 20)
    steps = [count_down, leave, seat_a_newcomer, lambda table: play(table, 0)]

    def poll(room):
        if steps:
            steps.pop(0)(table)
        table.run(0.1)

    monkeypatch.setattr(network, "_poll", poll)
    network._run(Room(table.host), headless=True, as_json=True, forever=False)
    out, err = capsys.readouterr()
    assert (json.loads(out)["names"], err) == (["Ana", "Bo"], "No result: the round never began.\n")


@pytest.mark.parametrize(("mode", "why"), [("zen", "would never end"), ("co-op", "has no rooms")])
def test_a_game_that_a_room_cannot_finish_is_refused(cli, mode, why):
    with pytest.raises(TetrisError, match=why):
        Table().host.change_game(recipe_for(mode=mode))
    words = "host", "--bind", "127.0.0.1", "--port", 0, "--headless", "--mode", mode
    assert why in cli(*words, status=1).err


def test_a_game_with_no_loss_is_taken_if_it_has_a_limit():
    table = Table(mode="zen:seconds=1")
    table.start()
    table.run(1.5)
    assert table.host.result.ends_match
