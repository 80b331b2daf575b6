"""Continuing a game that was kept: its replay is played through to where it stopped."""

import time
from pathlib import Path

from tetris_ecs.app.play import Kept, PlayScreen
from tetris_ecs.files.saving import remove
from tetris_ecs.play.kept_games import mods_for
from tetris_ecs.play.playback import Playback
from tetris_ecs.ui.dialog import Dialog, Question
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Acts


class ResumeScreen(Dialog):
    def __init__(self, stage: Stage, path: Path) -> None:
        super().__init__(stage)
        self.playback = Playback(path, mods_for(path, stage.settings.kept_mods))

    def update(self, seconds: float) -> None:
        playback, deadline = self.playback, time.perf_counter() + 0.05
        while playback.tick < playback.length and time.perf_counter() < deadline:
            playback.step(100)
        if playback.tick < playback.length:
            return
        self.stage.pop()
        if playback.stray is not None:
            cause = " ".join(playback.notices) or str(playback.stray)
            self._ask_about(f"The kept game no longer plays as it did. {cause}")
            return
        game = playback.hand_over()
        play = PlayScreen(self.stage, game._recipe, kept=Kept(game, playback.path))
        self.stage.push(play)
        play.pause()

    def _ask_about(self, problem: str) -> None:
        def throw_away() -> None:
            remove(self.playback.path)
            self.stage.top.uncover()

        answers: Acts = {"Keep it": lambda: None, "Throw it away": throw_away}
        self.stage.push(Question(self.stage, "It cannot go on", problem, answers))

    def draw(self, seconds: float) -> None:
        self.draw_progress("Catching up", self.playback.tick / max(1, self.playback.length))
