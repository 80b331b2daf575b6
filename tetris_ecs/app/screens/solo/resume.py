"""Continuing a game that was suspended: its replay is played through to where it stopped."""

import time
from functools import partial
from pathlib import Path

from tetris_ecs.app.screens.solo.play import PlayScreen, SuspendedGame
from tetris_ecs.app.ui.dialog import Dialog, QuestionDialog
from tetris_ecs.app.ui.replay_trust import replay_screen
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.files.saving import remove
from tetris_ecs.play.playback import Playback
from tetris_ecs.rules.translatable import as_text, tr, tr_context, tr_join


def ask_to_throw_away(stage: Stage, suspended: Path, title: str, words: str) -> None:
    """Ask whether to delete a suspended game's file, and delete it if the player agrees."""

    def throw_away() -> None:
        remove(suspended)
        stage.top.uncover()

    answers: Acts = {
        tr_context("a suspended game", "Keep it"): lambda: None,
        tr("Throw it away"): throw_away,
    }
    stage.open(QuestionDialog, title, words, answers)


class ResumeScreen(Dialog):
    """A progress bar while the replay catches up. It then opens the game, paused."""

    def __init__(self, stage: Stage, playback: Playback) -> None:
        super().__init__(stage)
        self.playback = playback

    def update(self, seconds: float) -> None:
        playback, deadline = self.playback, time.perf_counter() + 0.05
        while playback.tick < playback.length and time.perf_counter() < deadline:
            playback.step(100)
        if playback.tick < playback.length:
            return
        self.stage.pop()
        if playback.desync is not None:
            cause = tr_join(" ", playback.notices) or as_text(playback.desync)
            words = tr_join(" ", (tr("The suspended game no longer plays the same."), cause))
            ask_to_throw_away(self.stage, playback.path, tr("This game cannot be continued"), words)
            return
        suspended = SuspendedGame(playback.hand_over(), playback.path)
        recipe = suspended.timeline.game.recipe
        keep_seed = bool(recipe.setup.known_deal)
        self.stage.open(PlayScreen, recipe, suspended=suspended, keep_seed=keep_seed).pause()

    def draw(self, seconds: float) -> None:
        self.draw_progress(tr("Catching up"), self.playback.tick / max(1, self.playback.length))


def resume_screen(stage: Stage, path: Path) -> Screen:
    """Read a suspended game's file, and make the screen that goes on with it."""
    return replay_screen(stage, path, partial(ResumeScreen, stage))
