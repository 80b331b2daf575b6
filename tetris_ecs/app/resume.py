"""Continuing the game that was kept: its replay is played through to where it stopped."""

import time
from pathlib import Path

from tetris_ecs.app.play import PlayScreen
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.mods import load_mod
from tetris_ecs.play.keeping import kept_game_path
from tetris_ecs.play.playback import Playback
from tetris_ecs.ui.dialog import Dialog
from tetris_ecs.ui.stage import Stage


class ResumeScreen(Dialog):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        files = [Path(each) for each in stage.settings.kept_mods]
        self.playback = Playback(kept_game_path(), [load_mod(f) for f in files if f.is_file()])

    def update(self, seconds: float) -> None:
        playback, deadline = self.playback, time.perf_counter() + 0.05
        while playback.tick < playback.length and time.perf_counter() < deadline:
            playback.step(100)
        if playback.tick < playback.length:
            return
        self.stage.pop()
        if playback.stray is not None:
            cause = " ".join(playback.notices) or str(playback.stray)
            raise TetrisError(f"The kept game no longer plays as it did. {cause}")
        game = playback.hand_over()
        play = PlayScreen(self.stage, game._recipe, kept=game)
        self.stage.push(play)
        play.pause()

    def draw(self, seconds: float) -> None:
        self.draw_progress("Catching up", self.playback.tick / max(1, self.playback.length))
