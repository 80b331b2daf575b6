"""What the tests of the engine share."""

import contextlib
import io
import json
import os
import subprocess
import sys
import wave
from pathlib import Path

import ifaddr
import psutil
from PIL import Image

from tetris_ecs import WALL, Action, Falling, Neighbours, Position
from tetris_ecs.play.autoplay import AutoPlayer
from tetris_ecs.play.playback import Playback

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def play(game, moves):
    """Tap each of the actions named in a text, one to a tick."""
    for move in moves.split():
        game.tap(Action[move.upper()])
    return game


def landed(game):
    """Wait for the piece to lock."""
    pieces = game.pieces
    while game.pieces == pieces:
        game.tick()
    return game


def wait_for_piece(game):
    """Tick until there is a piece in play, and say how long that took."""
    start = game.ticks
    while game.piece is None and not game.over:
        game.tick()
    return game.ticks - start


def stack(game):
    """The rows from the highest block down."""
    rows = list(game.rows())
    while rows and not rows[0].strip("."):
        del rows[0]
    return rows


def left(game):
    return min(x for x, _ in game.piece.cells)


def bottom(game):
    return min(y for _, y in game.piece.cells)


def changes(game, read, ticks):
    """The ticks, counting from 1, on which a reading changes."""
    found = []
    for tick in range(1, ticks + 1):
        before = read(game)
        game.tick()
        if read(game) != before:
            found.append(tick)
    return found


def mash(game, dice):
    """Queue a few random presses and releases."""
    for _ in range(dice.choice((0, 0, 1, 1, 2, 3))):
        action = dice.choice([*Action, Action.LEFT, Action.RIGHT, Action.SOFT_DROP])
        (game.press if dice.random() < 0.5 else game.release)(action)


def mashed(game, dice, ticks):
    for _ in range(ticks):
        for board in getattr(game, "games", [game]):
            mash(board, dice)
        game.tick()
    return game


def settled(game):
    """The entity in each cell, checking that no two share one."""
    falling = {entity for entity, _ in game.query(Falling)}
    blocks = [(cell, entity) for entity, (cell,) in game.query(Position) if entity not in falling]
    assert len(dict(blocks)) == len(blocks)
    return dict(blocks)


def assert_sight_is_true(game):
    cells = settled(game)

    def at(x, y):
        x = x % game.width if game.board.rules.board.wrap else x
        return WALL if y < 0 or not 0 <= x < game.width else cells.get((x, y))

    for _, ((x, y), sees) in game.query(Position, Neighbours):
        assert sees == Neighbours(at(x - 1, y), at(x + 1, y), at(x, y + 1), at(x, y - 1))


def python(*arguments, cwd=ROOT, stdin=None, **env):
    """Run a fresh Python. A variable given as None is unset, and PYTHONPATH goes before ours."""
    if "PYTHONPATH" in env and "PYTHONPATH" in os.environ:
        env["PYTHONPATH"] += os.pathsep + os.environ["PYTHONPATH"]
    env = {name: value for name, value in (os.environ | env).items() if value is not None}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=cwd, env=env, input=stdin, timeout=120
    )


def loopback_adapters():
    return [ifaddr.Adapter("lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo")])]


class Program:
    """`tetris-ecs`, running beside the test."""

    def __init__(self, words, grace_seconds=None):
        """`grace_seconds` spares a test the half minute for which a lost seat is held."""
        start = ["-m", "tetris_ecs"]
        if grace_seconds:
            change = f"import tetris_ecs.net.session as s; s.GRACE_SECONDS = {grace_seconds}"
            start = ["-c", f"{change}; from tetris_ecs.cli import main; main()"]
        command = [sys.executable, *start, *map(str, words)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)

    def result(self):
        out, self.err = self.process.communicate(timeout=90)
        assert self.process.returncode == 0, self.err
        return json.loads(out)

    def kill(self):
        self.process.kill()
        self.process.communicate()


def inside(game):
    """Lets a test call a board's verbs between ticks, as a system would."""
    return game._world


def autoplayed(game, steps, every=1):
    """A game or a match, played with some care for so many ticks."""
    games = getattr(game, "games", [game])
    players = [AutoPlayer(every + seat) for seat in range(len(games))]
    for _ in range(steps):
        for player, each in zip(players, games, strict=True):
            player.act(each)
        game.tick()
    return game


def replayed(game, path):
    """Its replay, played to the end."""
    game.save_replay(path)
    playback = Playback(path)
    playback.step(playback.length)
    assert (playback.desync, playback.error, playback.notices) == (None, None, [])
    return playback


def silence(frames=100):
    """A WAV file."""
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * frames))
    return data.getvalue()


def png(color="#ff00ff", size=(4, 4)):
    Image.new("RGBA", size, color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def workers_of(process):
    """The running worker processes of a `psutil.Process`."""
    found = []
    for child in process.children():
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] * ("--multiprocessing-fork" in child.cmdline())
    return found
