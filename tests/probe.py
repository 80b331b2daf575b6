"""Runs `tetris-ecs`, and writes what is on its stage to a file after every frame."""

import dataclasses
import json
import sys
from pathlib import Path

from tetris_ecs.app.window.launch import graphics_errors
from tetris_ecs.cli import main

with graphics_errors():
    from tetris_ecs.ui.stage import Stage

report, draw = Path(sys.argv[1]), Stage.frame


def frame(stage, seconds, pixels):
    draw(stage, seconds, pixels)
    scale = stage.painter.scale
    state = {
        "screen": type(stage.top).__name__,
        "title": getattr(stage.top, "title", ""),
        "pixels": pixels,
        "held": stage.held,
        "labels": {key: stage.keyboard.label(key) for key in ("a", "q", "slash")},
        "focus": stage.top.menu.focused.label if hasattr(stage.top, "menu") else None,
        "spots": {s.label: [s.box.mid_x * scale, s.box.mid_y * scale] for s in stage.spots},
    }
    for screen in stage.screens:
        if hasattr(screen, "game"):
            game, layout = screen.game, screen.viewport.layout
            for name in ("lines", "pieces", "over", "ticks", "score", "level"):
                state[name] = getattr(game, name)
            state["rows"], state["waiting"] = game.rows(), screen.viewport.waiting
            state["pack"] = game._board.setup.pack.model_dump(mode="json")["shapes"]
            state["cells"] = game.piece and game.piece.cells
            state["floor"] = [n * scale for n in (layout.well.x, layout.well.bottom, layout.cell)]
        if hasattr(screen, "pane"):
            well, cell = screen.pane.layout.well, screen.pane.layout.cell
            state["floor"] = [n * scale for n in (well.x, well.bottom, cell)]
            state["shapes"] = screen.document.shapes
        if hasattr(screen, "arena"):
            state["waiting"] = screen.arena.waiting
            state["boards"] = [[g.pieces, g.over, g.held] for g in screen.arena.games]
            state["falling"] = [g.piece and dataclasses.asdict(g.piece) for g in screen.arena.games]
        if hasattr(screen, "playback"):
            state["watched"] = screen.playback.games[0].score
    report.with_suffix(".new").write_text(json.dumps(state))
    report.with_suffix(".new").replace(report)


Stage.frame = frame
main(sys.argv[2:])
