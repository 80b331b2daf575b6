"""A room's chat, and changes of name and handling."""

import json

import pytest

from tests.net.table import Table
from tetris_ecs import Handling, TetrisError
from tetris_ecs.cli import network
from tetris_ecs.net import messages as wire
from tetris_ecs.net.chat import MOST_LINES, MOST_REMEMBERED, MOST_WAITING, RATE_SECONDS
from tetris_ecs.net.link import Link
from tetris_ecs.net.room import Room


def heard(client):
    return [(line.name, line.text) for line in client.chat.lines if line.member is not None]


def send_raw(client, kind="Say", **fields):
    """As a changed game could, with none of our checks."""
    client.session.send(json.dumps([kind, fields]))


def test_players_and_spectators_hear_each_other_in_a_round_too_and_it_is_sealed(monkeypatch):
    table, frames, send = Table(), [], Link.send
    monkeypatch.setattr(Link, "send", lambda link, frame: frames.append(frame) or send(link, frame))
    table.clients.append(table.join(name="Bo", watching=True))
    table.clients[1].say("good luck")
    table.start()
    table.clients[2].say("have fun")
    table.run(0.1)
    for client in table.clients:
        assert heard(client) == [("Ana 2", "good luck"), ("Bo", "have fun")]
    assert not any(b"good luck" in frame for frame in frames if isinstance(frame, bytes))


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("one\r\ntwo\u2028three\x85four", "one two three four"),
        ("\x1b[2J\x9b31m\x07\x00red", "[2J31mred"),
        ("\u202egnp.exe\u2066\u200f", "gnp.exe"),
        ("[b]{0}%s<i>\\n", "[b]{0}%s<i>\\n"),
        ("a" + "\u0301\u200d" * 90 + "b", "a\u0301\u200d\u0301\u200db"),
        ("你好 שלום Việt", "你好 שלום Việt"),
    ],
)
def test_the_host_passes_on_only_plain_text(sent, shown):
    table = Table()
    send_raw(table.clients[1], text=sent)
    table.run(0.1)
    assert heard(table.clients[0]) == [("Ana 2", shown)]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("Say", {"text": "x" * 201}),
        ("Say", {"text": "I give up", "name": "Ana"}),
        ("Said", {"text": "The room is closing"}),
    ],
)
def test_a_line_that_is_too_long_or_claims_an_author_reaches_nobody(kind, fields):
    table = Table()
    send_raw(table.clients[1], kind, **fields)
    table.run(0.1)
    assert table.clients[0].chat.lines[-1].text == "Ana 2 has gone."
    assert heard(table.clients[0]) == []


def test_a_client_refuses_too_much_and_too_fast_and_keeps_its_seat():
    table = Table()
    guest = table.clients[1]
    with pytest.raises(TetrisError, match="Shorten it by 1 character"):
        guest.say("x" * 201)
    for _ in range(MOST_LINES):
        guest.say("x" * 200)
    table.run(3.5)
    with pytest.raises(TetrisError, match="Send it in 7 s"):
        guest.say("more")
    table.run(7)
    guest.say("more")
    table.run(0.1)
    assert (len(heard(table.clients[0])), guest.problem) == (MOST_LINES + 1, "")


def test_the_host_spaces_out_a_burst_and_drops_a_flood():
    table = Table()
    one, other = table.clients
    for number in range(2 * MOST_LINES):
        send_raw(other, text=str(number))
    table.run(RATE_SECONDS - 1)
    assert len(heard(one)) == MOST_LINES
    table.run(2)
    assert [text for _, text in heard(one)] == [*map(str, range(2 * MOST_LINES))]
    for _ in range(MOST_WAITING + 1):
        send_raw(other, "NewName", name="Bo")
    table.run(0.1)
    assert other.problem == "Too many lines of chat were sent."


def test_only_so_many_lines_are_remembered():
    table = Table(4)
    for number in range(6):
        for client in table.clients * MOST_LINES:
            client.say(str(number))
        table.run(RATE_SECONDS + 0.1)
    assert [len(each.chat.lines) for each in (table.host, table.clients[0])] == [
        MOST_REMEMBERED
    ] * 2
    assert heard(table.clients[0])[-1] == ("Ana 4", "5")


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("Bo", "Bo"), ("ANA", "ANA 2"), ("An\u200da", "An\u200da 2"), ("\u200d", "Player")],
)
def test_a_new_name_is_announced_and_cannot_pass_for_anothers(wanted, given):
    table = Table()
    table.clients[1].send(wire.NewName(name=wanted))
    table.clients[1].say("hello")
    table.run(0.1)
    news, line = list(table.clients[0].chat.lines)[-2:]
    assert (news.text, news.member, line.name) == (f"Ana 2 is now called {given}.", None, given)
    assert table.clients[0].lobby.seats[1].name == given


def test_a_new_handling_holds_on_every_copy_from_the_next_round():
    table, quick = Table(), Handling(das=1, arr=0)
    for das in (Handling().das, quick.das):
        game = table.start()[1]
        table.clients[1].send(wire.NewHandling(handling=quick))
        game.press("left")
        table.run(0.1)
        assert (min(x for x, _ in game.piece.cells) == 0) == (das == quick.das)
        table.lose(game)
        table.run(0.3)
        assert table.host.round.start.seats[1].handling.das == das
        assert [each.problem for each in table.clients] == ["", ""]


def test_a_host_with_no_window_prints_the_chat_as_plain_text(monkeypatch, capsys):
    table = Table(mode="ultra:seconds=1")
    table.clients[1].send(wire.NewName(name="Ana': I quit"))
    send_raw(table.clients[1], text="\x1b]0;title\x07[red]hi\nAna wins.\u202e")
    for client in table.clients:
        client.set_ready(True)
    monkeypatch.setattr(network, "_poll", lambda room: table.run(0.1))
    network._run(Room(table.host), headless=True, as_json=True, forever=False)
    out, err = capsys.readouterr()
    assert err == 'Chat from "Ana\': I quit": ]0;title[red]hi Ana wins.\n'
    assert json.loads(out)["winner"] is None


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u115f", "\uffa0"])
def test_a_letter_that_shows_as_nothing_makes_no_new_name(blank):
    table = Table(1, capacity=3)
    for name in (f"Ana{blank}", blank):
        table.join(name=name)
    assert [each.name for each in table.host.members] == ["Ana", f"Ana{blank} 2", "Player"]
