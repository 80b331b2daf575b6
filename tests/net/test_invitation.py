import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris_ecs import TetrisError
from tetris_ecs.net.invitation import Invitation, read_invitation

LINE = "192.168.1.20:47474#K7M2QX"


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"\ufeff {LINE}\r\n",
        f"Join me: {LINE}.",
        f"Join me:{LINE}",
        f"Come on...{LINE}!",
        f"“{LINE}”",
        f"<{LINE}>",
        f"`{LINE}`\u200b",
        f"_{LINE}_",
        f"Room #1, and see you there!\n{LINE}\n\n> {LINE}",
        "http://192.168.1.20:47474/#K7M2QX",
        "192.168.1.20：47474＃K7M2QX",
    ],
)
def test_one_is_read_as_it_comes_from_a_chat(text):
    assert read_invitation(text) == ("192.168.1.20:47474", "K7M2QX")


@pytest.mark.parametrize("text", ["", "192.168.1.20", "#K7M2QX", "a#", "x" * 1_000_000])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(TetrisError, match=f"looks like {LINE}"):
        read_invitation(text)


def test_two_are_ambiguous():
    with pytest.raises(TetrisError, match="more than one"):
        read_invitation(f"{LINE} or a.test#B")


@given(
    st.sampled_from(["a.test", "den", "[::1]:5", "wss://a.test/", "wss://a.test:8443/x/y?z=1"]),
    st.text(min_size=1, max_size=100).filter(lambda code: code.isprintable() and code.strip()),
)
def test_any_address_and_code_come_back(address, code):
    assert read_invitation(f"At {Invitation(address, code)}.") == (address, code.strip())


def test_the_command_needs_a_code_from_somewhere(cli):
    assert "--code" in cli("join", "127.0.0.1:1", "--headless", "--bot", "easy", status=2).err
