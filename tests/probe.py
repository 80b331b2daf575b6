"""Runs `tetris-ecs`, and writes what is on its stage to a file after every frame.

Software OpenGL would spend a whole core on pixels that nobody looks at. So every frame makes all
its calls, but is painted only at a new size, or when a test has asked for a picture.
"""

import dataclasses
import functools
import json
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import ifaddr
from support import loopback_adapters

from tetris_ecs.app.window.launch import graphics_errors
from tetris_ecs.cli import main

with graphics_errors():
    import pyglet

    from tetris_ecs.app.ui.stage import Stage
    from tetris_ecs.app.window.window import Window

FRAME_SECONDS = 0.04  # Waited in place of the monitor.

report, request = Path(sys.argv[1]), Path(sys.argv[1]).with_suffix(".paint")
stage_frame, window_draw, system_flip = Stage.frame, Window.draw, pyglet.window.Window.flip
last = SimpleNamespace(pixels=None, is_painted=False, text="")


def draw(window, seconds):
    is_asked, pixels = request.exists(), window.get_framebuffer_size()
    last.is_painted, last.pixels = is_asked or pixels != last.pixels, pixels
    window.switch_to()
    switch = pyglet.gl.glDisable if last.is_painted else pyglet.gl.glEnable
    switch(pyglet.gl.GL_RASTERIZER_DISCARD)
    window_draw(window, seconds)
    if is_asked:
        request.unlink()


def flip(window):
    if last.is_painted:
        system_flip(window)
    else:
        time.sleep(FRAME_SECONDS)


def frame(stage, seconds, pixels):
    stage_frame(stage, seconds, pixels)
    scale = stage.painter.scale
    state = {
        "screen": type(stage.top).__name__,
        "title": getattr(stage.top, "title", ""),
        "pixels": pixels,
        "held": stage.held,
        "labels": {key: stage.keyboard.label(key) for key in ("a", "q", "slash")},
        "focus": stage.top.menu.focused.label if hasattr(stage.top, "menu") else None,
        "hit_areas": {s.label: [s.box.mid_x * scale, s.box.mid_y * scale] for s in stage.hit_areas},
    }
    for screen in stage.screens:
        if hasattr(screen, "game"):
            game, layout = screen.game, screen.viewport.layout
            for name in ("lines", "pieces", "over", "ticks", "score", "level"):
                state[name] = getattr(game, name)
            state["rows"] = game.rows()
            state["mode"], state["note"] = game.board.setup.mode.name, getattr(screen, "note", "")
            state["pack"] = game.board.setup.pack.model_dump(mode="json")["shapes"]
            state["cells"] = game.piece and game.piece.cells
            state["can_hold"] = "hold" in game.board.rules.actions
            state["floor"] = [n * scale for n in (layout.well.x, layout.well.bottom, layout.cell)]
        if hasattr(screen, "pane"):
            state["tab"], state["tables"] = screen.tab, screen.document.tables
        if hasattr(getattr(screen, "pane", None), "layout"):
            well, cell = screen.pane.layout.well, screen.pane.layout.cell
            state["floor"] = [n * scale for n in (well.x, well.bottom, cell)]
            state["shapes"] = screen.document.shapes
        if hasattr(screen, "arena"):
            # A solo game is waiting through any countdown, and a round only through its first.
            is_solo = hasattr(screen, "game")
            state["waiting"] = screen.arena.is_stopped if is_solo else screen.arena.waiting
            state["boards"] = [[g.pieces, g.over, g.held] for g in screen.arena.games]
            state["falling"] = [g.piece and dataclasses.asdict(g.piece) for g in screen.arena.games]
            state["resuming"] = screen.arena.is_stopped and not screen.arena.waiting
            state["stacks"] = [g.rows() for g in screen.arena.games]
        if getattr(getattr(screen, "client", None), "lobby", None):
            state["away"] = [seat.name for seat in screen.client.lobby.seats if seat.away]
        if getattr(screen, "host", None):
            state["code"] = screen.host.reception.code
        if hasattr(screen, "wanted_key"):
            action = None if screen.game.pieces else screen.wanted_key
            state["step"], state["shown"] = screen.number, action and stage.controls.label(action)
        if hasattr(screen, "playback"):
            state["watched"] = screen.playback.games[0].score
    if (text := json.dumps(state)) != last.text:
        last.text = text
        report.with_suffix(".new").write_text(text)
        report.with_suffix(".new").replace(report)


def dial_through_a_proxy(cut):
    """While this file exists, nothing passes between this window and its host."""
    from tetris_ecs.net import room

    sys.path.append(str(Path(__file__).parents[1]))
    from tools.benchmarks.proxy import Proxy

    dial = room.dial
    front = functools.cache(lambda url: Proxy(url.removeprefix("ws://"), is_cut=cut.exists))
    room.dial = lambda url: dial(f"ws://{front(url).address}")


if "PROBE_CUT" in os.environ:
    dial_through_a_proxy(Path(os.environ["PROBE_CUT"]))
Stage.frame, Window.draw, pyglet.window.Window.flip = frame, draw, flip
ifaddr.get_adapters = loopback_adapters
del sys.modules[__name__].__file__  # Or each worker process would run this script again.
main(sys.argv[2:])
