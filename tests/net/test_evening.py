"""Matches, handicaps, other games, spectators and bundles, all in one room."""

import os

import pytest

from tests.net.table import FOUR, WELL, Table, incoming, tap
from tetris_ecs import TetrisError
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.net.bundle_offers import OfferedBundle, bundles_to_offer, lacking
from tetris_ecs.net.client import ClientState
from tetris_ecs.net.hosted_round import MOST_UNREAD
from tetris_ecs.net.link import HOST_LIMIT


def play(table, loser):
    table.lose(table.start()[loser])
    table.run(0.3)
    result, seats = table.clients[0].round.result, table.clients[0].lobby.seats
    return result.ends_match, [seat.wins for seat in seats], [seat.matches for seat in seats]


def test_a_match_goes_to_the_first_with_so_many_wins_and_a_rematch_starts_afresh():
    table = Table(size=(4, 6), queue="O" * 20)
    table.host.set_first_to(2)
    assert play(table, 1) == (False, [1, 0], [0, 0])
    assert play(table, 0) == (False, [1, 1], [0, 0])
    assert play(table, 0) == (True, [1, 2], [0, 1])
    assert table.clients[0].round.start.first_round == 1
    assert play(table, 1) == (False, [1, 0], [0, 1])
    assert table.clients[0].round.start.first_round == 4


def test_a_match_ends_when_no_rival_is_left():
    table = Table()
    table.host.set_first_to(3)
    table.start()
    table.clients[1].leave()
    table.run(0.2)
    assert table.host.result.ends_match


@pytest.mark.parametrize("loser", [0, 1])
def test_whoever_leaves_between_rounds_forfeits_the_match(loser):
    table = Table(size=(4, 6), queue="O" * 20)
    table.host.set_first_to(3)
    play(table, loser)
    table.clients.pop().leave()
    table.run(0.1)
    lobby = table.clients[0].lobby
    assert (lobby.forfeit, lobby.seats[0].matches) == ("Ana wins, since Ana 2 has gone.", 1)
    table.clients.append(table.join())
    table.run(0.1)
    assert play(table, 0) == (False, [0, 1], [1, 0])
    assert table.clients[0].lobby.forfeit == ""


def test_a_forfeit_is_told_before_a_newcomer_starts_the_next_match():
    table = Table(capacity=3, size=(4, 6), queue="O" * 20)
    table.host.set_first_to(3)
    play(table, 1)
    table.clients.append(table.join())
    table.run(0.1)
    for client in table.clients[::2]:
        client.set_ready(True)
    table.clients.pop(1).leave()
    table.run(1 / 30, only=[table.host, table.clients[0]])
    assert table.clients[0].lobby.forfeit
    table.run(0.1)
    assert table.clients[0].round.start.first_round == 2


def test_a_match_that_needed_a_full_room_goes_on_with_those_who_are_left():
    table = Table(3, size=(4, 6), queue="O" * 20)
    table.host.least = 3
    table.host.set_first_to(2)
    games = table.start()
    table.clients.pop().leave()
    table.lose(games[1])
    table.run(0.3)
    assert play(table, 1) == (True, [2, 0], [1, 0])
    table.start()
    assert not table.host.is_playing and table.clients[0].lobby.least == 3


@pytest.mark.parametrize("first_to", [1, 2])
def test_a_goal_that_is_lowered_gives_no_match_to_someone_who_is_not_ahead(first_to):
    table = Table(size=(4, 6), queue="O" * 20)
    table.host.set_first_to(3)
    play(table, 1)
    play(table, 1)
    table.host.set_first_to(first_to)
    assert play(table, 0) == (False, [2, 1], [0, 0])
    assert play(table, 0) == (False, [2, 2], [0, 0])
    assert play(table, 0) == (True, [2, 3], [0, 1])


def test_handicaps_hold_on_every_copy_of_a_board():
    table = Table(**WELL)
    table.host.set_handicap(table.host.seated[1].number, garbage=0.5, speed=2)
    one, other = table.start()
    tap(one, *FOUR)
    table.run(3)
    assert incoming(other) == 2
    assert min(y for _, y in other.piece.cells) < min(y for _, y in one.piece.cells) - 1
    table.lose(other)
    table.run(0.3)
    assert [client.round.result.winner for client in table.clients] == [0, 0]


def test_the_game_changes_between_rounds_and_the_wins_stay():
    table = Table(size=(4, 6), queue="O" * 20)
    table.host.set_first_to(3)
    play(table, 1)
    table.clients[0].set_ready(True)
    table.run(0.1)
    table.clients[1].set_ready(True)  # It is still on its way, and was meant for the old game.
    table.host.change_game(recipe_for("party"))
    table.run(0.5)
    assert [seat.ready for seat in table.clients[0].lobby.seats] == [False, False]
    assert [game.width for game in table.start()] == [16, 16]
    assert [seat.wins for seat in table.clients[1].round.seats] == [1, 0]
    with pytest.raises(TetrisError, match="between rounds"):
        table.host.change_game(recipe_for())


def test_a_game_that_the_room_cannot_hold_is_refused_and_the_old_one_stays():
    table = Table(3)
    with pytest.raises(TetrisError, match="80,000"):
        table.host.change_game(recipe_for(size=(200, 200)))
    assert [game.width for game in table.start()] == [10] * 3


def test_whoever_cannot_play_the_new_game_sits_it_out_and_keeps_their_seat(mod_file):
    mod = load_mod(mod_file("", folder="theirs"))
    table = Table(3)
    for client in table.clients[:2]:
        client.mods = {mod.name: mod}
    table.host.change_game(recipe_for(mods=[mod], size=(4, 6), queue="O" * 20))
    table.run(0.2)
    assert "uses the mod 'mine'" in table.clients[2].why_sitting_out
    assert [seat.sits_out for seat in table.clients[0].lobby.seats] == [False, False, True]
    assert play(table, 1)[1] == [1, 0, 0]
    table.host.change_game(recipe_for())
    table.run(0.2)
    assert len(table.start()) == 3


def test_so_does_a_bot():
    table = Table()
    bot = BotSeat(table.clients[0], "dellacherie")
    for mode, is_able in (("pairs", False), ("versus", True)):
        table.host.change_game(recipe_for(mode=mode))
        table.run(0.2, only=[bot, table.host])
        assert (bot.client.seat.sits_out, bot.client.seat.ready) == (not is_able, is_able)


def test_a_removed_guest_cannot_come_back_and_the_others_still_can():
    table = Table(3)
    table.start()
    table.host.remove(table.host.seated[2].number)
    table.run(0.2)
    assert table.clients[2].problem == "Removed by the host."
    assert table.clients[0].round.out == {2: "Ana 3 is out. Removed by the host."}
    assert "not the room's code" in table.join().problem
    assert table.join(table.host.reception.code).problem == ""
    table.cut(table.clients[1], 4)
    table.run(4)
    assert table.news[-1] == "Ana 2 is back."


@pytest.mark.sampled(1)
@pytest.mark.parametrize("watching", [True, False])
def test_someone_who_comes_in_the_middle_of_a_round_sees_all_of_it(watching):
    table = Table(3, capacity=4, **WELL)
    one, other, _ = table.start()
    tap(one, *FOUR)
    table.run(5)
    table.clients.pop().leave()
    table.run(1)
    table.clients.append(late := table.join(name="Bo", watching=watching))
    table.run(1)
    seen = late.round
    assert (seen.you, list(seen.out), incoming(seen.mirrors[1])) == (None, [2], 4)
    assert one.ticks - seen.mirrors[0].ticks < 6
    late.send(
        wire.Played(round=1, tick=one.ticks, inputs=((one.ticks, ("press", "hold")),), checksums=())
    )
    table.lose(other)
    table.run(0.3)
    assert (seen.result, seen.checksums()) == (table.host.result, [*table.host.result.checksums])
    assert (one.held, [game is None for game in table.start()]) == (None, [False, False, watching])


@pytest.mark.slow
def test_a_long_past_is_sent_no_faster_than_it_is_read_and_the_result_comes_after_it():
    table = Table(size=(4, 100))
    table.start()
    table.run(80)
    late = table.join(watching=True)
    for _ in range(90):  # It says that it is there, and reads nothing.
        late.session.heard_at = table.now
        late.session.keep_alive(table.now)
        table.run(1 / 30)
    assert MOST_UNREAD <= len(table.host.members[2].session.unread) < MOST_UNREAD + 10
    table.clients[1].leave()
    table.run(0.1)
    assert not table.host.has_told_everyone
    table.clients.append(late)
    table.run(2)
    assert late.round.result == table.host.result and table.host.has_told_everyone


def test_a_spectator_who_has_stalled_is_shown_every_round_that_it_missed():
    table = Table(size=(4, 6), queue="O" * 20)
    late = table.join(watching=True)
    for loser in (0, 1):
        play(table, loser)
    table.start()
    ended = {}
    for _ in range(60):
        table.run(1 / 30, only=[late, table.host])
        if late.round and late.round.result:
            ended[late.round.start.round] = late.round.result.winner
    assert ended == {1: 1, 2: 0}


def test_a_seat_and_the_gallery_each_have_a_limit_and_one_can_change_between_them():
    table = Table()
    assert table.join().problem == "The room is full, with 2 seats taken. You can still watch."
    table.clients += [table.join(watching=True) for _ in range(8)]
    assert table.join(watching=True).problem == "The room is full, with 8 watching."
    table.clients[2].send(wire.Watching(watching=False))
    table.run(0.1)
    assert table.clients[2].seat is None
    table.clients.pop().leave()
    table.run(0.1)
    table.clients[0].send(wire.Watching(watching=True))
    table.clients[2].send(wire.Watching(watching=False))
    table.run(0.1)
    assert [seat.name for seat in table.clients[0].lobby.seats] == ["Ana 2", "Ana 3"]


@pytest.fixture
def corners(write):
    """The host's bundle, which the guests have not got."""
    write("theirs/bundle.toml", "name = 'Corners'")
    write("theirs/assets/noise.bin", os.urandom(200_000))
    write("theirs/shapes/dots.toml", "[[shape]]\nname = 'Dot'\ncells = '#'")
    return write("theirs/modes/rush.toml", "name = 'Rush'\nshapes = 'dots'")


def fetched(offered, cut=False):
    table = Table()
    table.host.change_game(recipe_for(), bundles=offered)
    table.run(0.1)
    guest = table.clients[1]
    [offer] = guest.welcome.offers
    guest.fetch(offer)
    table.run(0.07)
    if cut:
        table.cut(guest, 4)
    table.run(4)
    assert guest.downloads[offer.digest].is_whole and guest.state is ClientState.LOBBY
    return guest.downloads[offer.digest]


@pytest.mark.parametrize("cut", [False, True])
def test_a_bundle_with_no_python_is_offered_and_installed_only_when_asked_for(corners, cut):
    download = fetched(bundles_to_offer(recipe_for(mode=corners), corners), cut)
    assert lacking([download.offer]) == [download.offer]
    assert download.install() == "Installed Corners, version 1: 1 mode, 1 shape pack."
    assert (
        read_archive(bundles()["corners"].folder).digest == read_archive(corners.parents[1]).digest
    )
    assert lacking([download.offer]) == []
    with pytest.raises(TetrisError, match="already, so it was not replaced"):
        download.install()


def test_a_bundle_comes_no_faster_than_a_guest_allows_however_often_it_asks(corners, write):
    write("theirs/assets/noise.bin", os.urandom(3_000_000))
    table = Table()
    table.host.change_game(recipe_for(), bundles=bundles_to_offer(recipe_for(), corners))
    table.run(0.1)
    guest, began = table.clients[1], table.now
    guest.fetch(offer := guest.welcome.offers[0])
    while not guest.downloads[offer.digest].is_whole:
        table.now += 1 / 360
        table.host.poll()
        guest.poll()
        assert table.now < began + 3
    assert offer.size * 4 / 3 / (table.now - began) < HOST_LIMIT.bytes_a_second


def test_one_with_python_is_never_offered_and_never_taken(corners, write, tmp_path):
    write("theirs/mods/run.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert bundles_to_offer(recipe_for(mode=corners), corners) == []
    with pytest.raises(TetrisError, match="has Python"):
        fetched([OfferedBundle(read_archive(corners.parents[1]))]).install()
    assert "corners" not in bundles() and not (tmp_path / "ran").exists()


def test_one_cannot_take_the_place_of_another_by_a_false_name(corners, write):
    write("theirs/bundle.toml", "name = 'Looks'")
    offered = OfferedBundle(read_archive(corners.parents[1]))
    assert lacking([offered.offer]) == []
    offered.offer = offered.offer.model_copy(update={"name": "Corners"})
    with pytest.raises(TetrisError, match="something other than Corners"):
        fetched([offered]).install()
    assert bundles()["looks"].is_shipped


def test_our_own_bundles_are_not_offered():
    assert bundles_to_offer(recipe_for(mode="master"), "master") == []


def test_a_room_that_is_winding_down_starts_no_round():
    table = Table()
    table.host.wind_down()
    assert table.start() == []
