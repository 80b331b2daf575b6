"""`host` and `join` follow the settings of the present profile, unless an option overrides them."""

import pytest

from tests.net.table import Table
from tetris_ecs import Handling
from tetris_ecs.cli import network
from tetris_ecs.play.stored.profile_settings import ProfileSettings, add_profile


def save(profile="", **changes):
    file = ProfileSettings(profile)
    file.save(file.settings.model_copy(update=changes))


@pytest.fixture
def opened(cli, monkeypatch):
    """The room that a command has made. No port is opened, and no window."""
    rooms = []

    def note_where(room, bind, port, *, announce):
        room.where = bind, port, announce

    monkeypatch.setattr("tetris_ecs.net.room.Room.open", note_where)
    monkeypatch.setattr(network, "_run", lambda room, *_, **__: rooms.append(room))
    return lambda *words: cli(*words) and rooms[-1]


def test_host_listens_and_is_listed_as_saved_unless_options_say_otherwise(opened):
    save(host_address="127.0.0.1", host_port=50_123, announce=False, room_name="Attic")
    room = opened("host")
    assert (room.where, room.host.name) == (("127.0.0.1", 50_123, False), "Attic")
    room = opened("host", "--bind", "::1", "--port", 0, "--announce", "--room", "Shed")
    assert (room.where, room.host.name) == (("::1", 0, True), "Shed")


@pytest.mark.parametrize("words", [["host"], ["join", "127.0.0.1:1#sesame"]])
@pytest.mark.parametrize(("option", "name"), [([], "Bo"), (["--name", "Cy"], "Cy")])
def test_a_seat_has_the_present_profiles_name_and_handling(
    opened, monkeypatch, words, option, name
):
    save(name="Ana")
    save(add_profile("Bo"), handling=Handling(das=3))
    table = Table(0, capacity=2)
    monkeypatch.setattr("tetris_ecs.net.room.dial", lambda url: table.dial())
    room = opened(*words, *option)
    host = room.host or table.host
    for _ in range(5):
        room.poll(0)
        host.poll()
    assert [(each.name, each.join.handling.das) for each in host.members] == [(name, 3)]


def test_a_typo_in_the_saved_address_never_opens_the_room_to_everyone(write, cli, monkeypatch):
    write("home/settings.toml", "host_address = 127.0.0.1")
    monkeypatch.setattr("socket.socket.bind", lambda *given: pytest.fail("It listened."))
    assert "line 1" in cli("host", "--headless", status=1).err
