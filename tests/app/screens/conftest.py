import pytest

from tetris_ecs.net import room


@pytest.fixture
def on_loopback(monkeypatch, tmp_path):
    """Whatever address or path gets typed, nothing leaves this test."""
    dial, listen = room.dial, room.Host.listen
    monkeypatch.setattr(room, "dial", lambda url: dial("ws://127.0.0.1:1"))
    monkeypatch.setattr(room, "_own_address", lambda: "127.0.0.1")
    monkeypatch.setattr(room.Host, "listen", lambda host, *_: listen(host, "127.0.0.1", 0))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
