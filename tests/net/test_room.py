import json

import pytest

from tests.net.table import FOUR, WELL, Table, incoming, tap
from tests.support import stack
from tetris_ecs import Tally, TetrisError
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import ClientState


def test_a_round_waits_until_everyone_is_ready():
    table = Table(3)
    for client in table.clients[:2]:
        client.send(wire.Ready(ready=True))
    table.run(3)
    assert [client.state for client in table.clients] == [ClientState.LOBBY] * 3
    seats = table.clients[0].lobby.seats
    assert [(each.name, each.ready) for each in seats] == [
        ("Ana", True),
        ("Ana 2", True),
        ("Ana 3", False),
    ]
    assert [each.ping_ms for each in seats] == [33] * 3


def test_ones_own_board_never_waits_for_the_host():
    table = Table()
    game, _ = table.start()
    tap(game, "hard_drop")
    table.run(1, only=table.clients)
    assert (game.pieces, game.ticks > 60) == (1, True)


def test_the_host_works_out_an_attack_and_everyone_agrees_on_the_end():
    table = Table(**WELL)
    one, other = table.start()
    tap(one, *FOUR)
    table.run(0.3)
    assert (incoming(one), incoming(other)) == (0, 4)
    table.lose(other)
    table.run(0.3)
    for client in table.clients:
        assert (client.round.result.winner, client.lobby.seats[0].wins) == (0, 1)
        assert client.round.checksums() == list(table.host.result.checksums)
    assert table.clients[1].round.checksums()[1] == other.checksum()


def test_attacks_that_cross_in_flight_cancel():
    table = Table(**WELL)
    games = table.start()
    for game in games:
        tap(game, *FOUR)
    table.run(0.3, only=table.clients)
    table.run(2.5)
    assert [(game.board[Tally].attack, incoming(game)) for game in games] == [(4, 0), (4, 0)]
    assert [client.state for client in table.clients] == [ClientState.PLAYING] * 2


def test_blocked_rows_do_not_cancel():
    table = Table(rules="party", size=(10, 20), **WELL)
    games = table.start()
    for game in games:
        tap(game, *FOUR)
    table.run(0.3, only=table.clients)
    table.run(1.5)
    assert [stack(game).count("=" * 10) for game in games] == [4, 4]


@pytest.mark.parametrize(("wait", "winner"), [(0.5, 0), (0, None)])
def test_losses_rank_by_each_boards_own_tick_and_not_by_arrival(wait, winner):
    table = Table(size=(4, 4), queue="O" * 9)
    near, far = table.start()
    for game, pause in ((far, wait), (near, 0.3)):
        tap(game, *["hard_drop"] * 4)
        table.run(pause, only=table.clients)
    assert near.over and far.over
    inbox = table.host.seated[1].session.channel.link.inbox
    held = list(iter(inbox.take, None))
    table.run(0.2, only=[table.host])
    assert table.host.result is None
    for frame in held:
        inbox.put(frame)
    table.run(0.2)
    assert table.host.result.winner == winner


def test_a_board_that_diverges_is_named_and_the_rest_play_on():
    table = Table(3)
    table.start()[1].board[Tally].score += 1
    table.run(1.5)
    assert "diverged" in table.clients[1].problem
    assert "Ana 2 is out. The board has diverged" in table.clients[0].round.out[1]
    assert table.clients[2].state is ClientState.PLAYING


def test_a_board_that_does_not_take_its_garbage_is_named():
    table = Table(**WELL)
    one, _ = table.start()
    table.clients[1].round.live.letters = type("Bin", (list,), {"append": lambda *_: None})()
    tap(one, *FOUR)
    table.run(0.9)
    assert table.host.result is None
    table.run(0.5)
    assert "Ana 2 is out. The board did not take its garbage within 1 s." in table.news
    assert table.host.result.winner == 0


@pytest.mark.parametrize("playing", [False, True])
def test_silence_at_either_end_gives_a_message_or_a_result_after_thirty_seconds(playing):
    table, other = Table(), Table()
    if playing:
        table.start(), other.start()
    table.run(29, only=[table.host, table.clients[0]])
    assert (table.news[-1], table.host.result) == ("Ana 2 is away.", None)
    table.run(1.5, only=[table.host, table.clients[0]])
    assert table.news[-1] == "Ana 2 is out. Nothing was heard for 30 s."
    assert not playing or table.clients[0].round.result.winner == 0
    other.run(30.5, only=other.clients)
    assert "Nothing was heard for 30 s" in other.clients[0].problem


def played(*inputs, tick=9):
    return json.dumps(["Played", {"round": 1, "tick": tick, "inputs": inputs, "checksums": []}])


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "cannot be read"),
        ('["Result", {"winner": 1, "checksums": []}]', "cannot be read"),
        ('["Ready", {"ready": "yes"}]', "malformed"),
        (played([8, ["garbage", 99]]), "not an input that a player can give"),
        (played([8, ["inspected", True]]), "not an input that a player can give"),
        (played([8, ["letter", 1]]), "never sent"),
        (played([1, ["press", "left"]]), "out of order"),
        (played(tick=100), "without hearing from the host"),
        ('["Join", {"name": "Bo", "handling": {}}]', "cannot be read"),
        (played(tick=9999), "faster than the clock"),
    ],
)
def test_a_peer_that_sends_nonsense_is_dropped_alone(text, words):
    table = Table(3)
    table.start()
    table.clients[1].session.send(text)
    table.run(0.5)
    assert words in table.clients[1].problem
    assert [client.state for client in table.clients] == [
        ClientState.PLAYING,
        ClientState.GONE,
        ClientState.PLAYING,
    ]


def test_the_code_is_needed_and_guessing_is_limited():
    table = Table(0, capacity=4)
    assert all("not the room's code" in table.join(f"guess {n}").problem for n in range(5))
    assert "Too many wrong codes" in table.join().problem
    assert table.join(" SESAME", address="10.0.0.2").state is ClientState.LOBBY
    table.now += 31
    assert table.join().state is ClientState.LOBBY


def test_a_full_room_is_refused():
    assert "room is full" in Table(2).join().problem


def test_another_engine_is_refused_by_name():
    table = Table(0, capacity=2)
    link = table.dial()
    link.send(wire.encode(wire.Hello(engine=2, share="")))
    table.host.poll()
    assert "the host has engine 1, and this game has 2" in link.inbox.take()


def test_a_mod_that_is_missing_or_differs_is_refused_by_name_and_its_code_never_travels(mod_file):
    table = Table(0, capacity=4, mods=[mod_file("SECRET = 1", folder="theirs")])
    assert "uses the mod 'mine'" in table.join().problem
    assert "mod mine differs" in table.join(mods=[load_mod(mod_file("", folder="ours"))]).problem
    welcome = wire.encode(table.join().welcome)
    assert ("mine" in welcome, "SECRET" in welcome, "theirs" in welcome) == (True, False, False)


def test_custom_rules_and_shapes_travel_as_data(write):
    pack = write("p.toml", "[[shape]]\nname = 'Dot'\ncells = '#'")
    table = Table(rules=write("r.toml", "shapes = 'p.toml'\nboard.width = 5"))
    pack.unlink()
    assert [(game.width, game.piece.name) for game in table.start()] == [(5, "Dot")] * 2


def test_a_name_is_one_line_of_plain_text():
    table = Table(0, capacity=2)
    assert table.join(name="\x1b[2J李\n[b]雷").lobby.seats[0].name == "[2J李[b]雷"


def test_a_long_ping_is_shown_as_long():
    table = Table()
    table.run(1.1, only=[table.host])
    table.run(1.5, only=[table.host])
    table.clients[0].poll()  # It was shown as away before a second ping was due.
    table.host.poll()
    assert 1400 < table.host.seated[0].ping_ms < 1700


def test_a_guest_is_told_how_many_seats_the_room_waits_for():
    table = Table(capacity=4)
    table.host.least = 4
    table.run(1.2)
    assert table.clients[0].lobby.least == 4


@pytest.mark.parametrize("playing", [False, True])
def test_a_stall_of_the_hosts_process_does_not_drop_its_own_seats(playing):
    table = Table(0, capacity=2)
    table.clients = [table.join(address=""), table.join(address="")]
    if playing:
        table.start()
    table.now += 40
    table.run(1, only=[table.host, *table.clients])
    assert [client.problem for client in table.clients] == ["", ""]
    assert len(table.host.seated) == 2


def test_a_mods_error_ends_the_round_with_no_winner_and_is_told_to_all(mod_file):
    mod_file("@mod.system(Phase.SPAWN)\ndef boom(board):\n    1 / (board.ticks - 20)")
    table = Table(3, mods=["mine"])
    table.start()
    table.run(1)
    for client in table.clients:
        assert (client.state, client.round.result.winner) == (ClientState.LOBBY, None)
        assert "failed at mine.py, line 5" in client.round.result.problem
    assert [seat.wins for seat in table.clients[0].lobby.seats] == [0, 0, 0]


def test_a_mod_that_cannot_start_is_named_instead_of_jamming_the_room(mod_file):
    code = "@mod.on(GameStarted)\ndef boom(board, event):\n    assert board.setup.seed == 7"
    mod_file(code)
    with pytest.raises(TetrisError, match="The mod mine failed"):
        Table(mods=["mine"], seed=8)
    table = Table(mods=["mine"], seed=7)  # Its rounds have other seeds.
    table.start()
    assert all("The mod mine failed" in client.problem for client in table.clients)
