"""What a listener or a meddler can do to a link."""

import json

import pytest

from tests.net.table import Table, tap
from tetris_ecs import Handling, TetrisError
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.net.connector import GuestHandshake
from tetris_ecs.net.link import Link, linked_pair
from tetris_ecs.net.sealing import CodeExchange


@pytest.fixture
def sent(monkeypatch):
    """Every frame, with the link that it was sent on."""
    frames, send = [], Link.send
    monkeypatch.setattr(Link, "send", lambda *given: frames.append(given) or send(*given))
    return frames


def flipped(frame, place):
    return frame[:place] + bytes([frame[place] ^ 1]) + frame[place + 1 :]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("at_host", [True, False])
@pytest.mark.parametrize(
    "meddle",
    [
        lambda frames, own: [flipped(frames[0], 20), *frames[1:]],
        lambda frames, own: [frames[0][:-1], *frames[1:]],
        lambda frames, own: [frames[0], *frames],
        lambda frames, own: frames[1:],
        lambda frames, own: frames[::-1],
        lambda frames, own: [own, *frames],
        lambda frames, own: [wire.encode(wire.Refused(reason="Forged")), *frames],
    ],
    ids=["altered", "cut short", "replayed", "left out", "reordered", "reflected", "plain"],
)
def test_meddling_drops_that_link_and_costs_its_guest_nothing(sent, meddle, at_host):
    table = Table(3)
    game = table.start()[1]
    sessions = [each.session for each in (table.host.seated if at_host else table.clients)]
    links = [each.channel.link for each in sessions]
    tap(game, "hard_drop")
    table.run(0.2, only=table.clients if at_host else [*table.clients[::2], table.host])
    own = next(frame for link, frame in reversed(sent) if link is links[1])
    for frame in meddle(list(iter(links[1].inbox.take, None)), own):
        links[1].inbox.put(frame)
    table.run(2)
    assert [link.lost for link in links] == ["", "A message was altered on its way.", ""]
    assert [client.round.mirrors[1].pieces for client in table.clients] == [1] * 3
    assert [client.state for client in table.clients] == [ClientState.PLAYING] * 3


@pytest.mark.parametrize("is_return", [False, True])
def test_a_recorded_handshake_opens_nothing(sent, is_return):
    table = Table(1, capacity=3)
    if is_return:
        table.cut(table.clients[0], 4)
        table.run(4)
    own, channel = table.clients[0].session.channel.link, table.host.seated[0].session.channel
    again = table.dial()
    for frame in [frame for link, frame in sent if link is own]:
        again.send(frame)
    table.run(0.2)
    assert [type(frame) for frame in iter(again.inbox.take, None)] == [str, str]
    assert again.lost and [each.session.channel for each in table.host.members] == [channel]


def test_a_frames_length_does_not_tell_which_key_was_pressed(sent):
    table = Table()
    game, lengths = table.start()[0], set()
    for keys in ((), ("left",), ("rotate_ccw",), ("hold", "right", "hard_drop")):
        sent.clear()
        tap(game, *keys)
        table.run(0.1)
        own = table.clients[0].session.channel.link
        lengths.add(max(len(frame) for link, frame in sent if link is own))
    assert len(lengths) == 1


def test_guesses_that_begin_together_are_limited_too():
    table = Table(0, capacity=2)
    calls = [GuestHandshake(table.dial(), code, 0) for code in [*"abcdefg", "sesame"]]
    table.run(1)
    assert [call.poll(0) for call in calls] == [None] * 8
    table.run(0.1)
    with pytest.raises(TetrisError, match="Too many wrong codes"):
        calls[-1].poll(0)


def test_a_guesser_who_breaks_off_learns_nothing_and_is_counted():
    table = Table(0, capacity=2)
    links = [GuestHandshake(table.dial(), "sesame", 0).link for _ in range(5)]
    table.run(6.5)
    for link in links:
        assert [json.loads(each)[0] for each in iter(link.inbox.take, None)] == [
            "Answer",
            "Refused",
        ]
    assert "Too many wrong codes" in table.join().problem


def test_many_addresses_share_fifty_guesses_and_one_cannot_use_them_all():
    guesses = Table(0, capacity=2).host.reception._guesses
    for _ in range(100):
        guesses.count("one", 0)
    guesses.check("other", 0)
    for number in range(45):
        guesses.count(str(number), 0)
    with pytest.raises(TetrisError, match="Too many"):
        guesses.check("other", 0)


@pytest.mark.parametrize(
    "share", ["", "41", "42" + "00" * 32, "41" + "02" * 32, "4101" + "00" * 31]
)
def test_a_share_that_is_no_point_of_the_curve_is_refused(share):
    table = Table(0, capacity=2)
    (link := table.dial()).send(wire.encode(wire.Hello(share=share)))
    table.host.poll()
    assert "key exchange is malformed" in link.inbox.take()


def answered_by(reply):
    ours, theirs = linked_pair()
    ours.address = "a.test"
    client = Client(lambda: ours, "sesame", wire.Join(name="Zebedee", handling=Handling()))
    reply(theirs, json.loads(theirs.inbox.take())[1])
    client.poll()
    return client, theirs


def test_a_host_who_lacks_the_code_is_told_nothing():
    def pose(link, hello):
        exchange = CodeExchange("guess", is_host=True)
        link.send(wire.encode(wire.Answer(share=exchange.share)))
        exchange.finish(link, hello["share"]).send(b"")

    client, link = answered_by(pose)
    assert client.state is ClientState.GONE
    assert [len(frame) for frame in iter(link.inbox.take, None)] == [16]  # A seal round nothing.


@pytest.mark.parametrize(
    "hello",
    [
        {"protocol": 1, "engine": 1, "code": "sesame", "name": "Bo", "handling": {}},
        {"protocol": 4, "engine": 1, "share": "41", "ticket": ""},
    ],
)
def test_a_guest_of_an_older_protocol_is_told_to_update_in_a_message_that_it_can_read(hello):
    table = Table(0, capacity=2)
    (link := table.dial()).send(json.dumps(["Hello", hello]))
    table.host.poll()
    words = f"the host has protocol 5, and this game has {hello['protocol']}. "
    words += "Update your Tetris ECS, and join again"
    assert json.loads(link.inbox.take()) == ["Refused", {"reason": words}]
    assert table.news == ["Someone with another release of Tetris ECS was turned away."]
