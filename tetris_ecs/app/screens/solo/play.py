"""One person's game, from its countdown to its results."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.screens.inspector.inspector import RELOAD_KEY
from tetris_ecs.app.screens.navigator import (
    open_mod_error,
    open_pause,
    open_practice_tools,
    open_results,
)
from tetris_ecs.app.screens.options.offered import PRACTICE
from tetris_ecs.app.screens.solo.board_screen import BoardScreen, Commands
from tetris_ecs.app.screens.solo.outcome import Outcome, personal_best
from tetris_ecs.app.ui.clock import Countdown
from tetris_ecs.app.ui.controls import PAUSE, RESTART, TOOLS
from tetris_ecs.app.ui.hold import HoldToRestart
from tetris_ecs.app.ui.progress import Progress, with_progress
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.mods import reloaded, with_needs
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import game_from
from tetris_ecs.play.score_records import help_had, with_known_deal
from tetris_ecs.play.suspended_games import new_suspended_path, suspend
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.words import goal_words
from tetris_ecs.view.render.banners import has_corner
from tetris_ecs.view.render.components import Stopwatch, Waiting

RESULTS_AFTER_SECONDS = 1.6  # Long enough to see what happened, and to stop pressing keys.
WORTH_PIECES, WORTH_SECONDS = 25, 60  # After either, a game is worth keeping.


class SuspendedGame(NamedTuple):
    """A game that is being continued, and its file."""

    timeline: Timeline
    path: Path


class PlayScreen(BoardScreen):
    """Starts, restarts, pauses, stores and keeps a solo game."""

    def __init__(
        self,
        stage: Stage,
        recipe: Recipe,
        *,
        keep_seed: bool = False,
        suspended: SuspendedGame | None = None,
        practice: bool = False,
        branch: Callable[[], Timeline] | None = None,
    ) -> None:
        """A restart deals new pieces, unless `keep_seed` is set. `suspended` is a game to continue.

        `branch` gives a moment of a replay to take over, and a restart goes back to it.
        """
        super().__init__(stage)
        self.keep_seed, self.branch = keep_seed, branch
        self._is_practice = practice or (
            suspended is not None and recipe.setup.mode.name == PRACTICE
        )
        self.partners: dict[str, str] = {}  # As `Outcome` takes them.
        self.then: Callable[[], object] | None = None  # What a win leads to, if anything.
        self.theme = suggested_theme(recipe.setup.rules)
        self.hold = HoldToRestart(stage)
        self._suspended_path = None if suspended is None else suspended.path
        self._begin(
            suspended.timeline if suspended else branch() if branch else self._new_game(recipe)
        )
        goals = [goal for mod, _ in recipe.mods for goal in mod.goals]
        if recipe.setup.is_puzzle and not has_corner(self.viewport):
            goals.append(f"{goal_words(recipe.setup.mode.goal)} {recipe.setup.mode.about}")
        for notice in filter(str.strip, (*recipe.notices, *goals)):
            stage.notices.add(notice)

    def _new_game(self, recipe: Recipe) -> Timeline:
        recipe = with_known_deal(recipe) if self.keep_seed else recipe
        recipe = self._handled(recipe).changed(game_id=secrets.token_hex(8))
        game = game_from(with_progress(self.stage, recipe))
        game.journal.entries = []
        return Timeline(game)

    def _handled(self, recipe: Recipe) -> Recipe:
        return recipe.changed(handling=self.stage.settings.handling)

    def _begin(self, timeline: Timeline) -> None:
        stage, before = self.stage, getattr(self, "assistant", None)
        self.assistant, self.recipe = Assistant(timeline), timeline.game.recipe
        if self.branch is not None:
            self.assistant.take_over(stage.settings.handling)
        elif self._is_practice:
            self.assistant.begin_practice()
        if self.assistant.practice and before is not None:
            self.assistant.rows_a_minute = before.rows_a_minute
        starts_waiting = self._is_practice and not timeline.game.ticks
        if self.assistant.is_allowed and (before.waits if before else starts_waiting):
            self.assistant.set_waiting(True)
        stage.games_begun += 1
        game, is_own = timeline.game, self.branch is None
        self._taken_over_at = (0, 0) if is_own else (game.pieces, game.ticks)
        self.best = None if self.assistant.practice else personal_best(timeline.game)
        self.progress = Progress(stage, timeline.game)
        self._show()
        self.entity.mark(Waiting, not self.game.ticks)
        seconds = 0 if self.assistant.waits else stage.settings.countdown_seconds
        self.countdown = Countdown(seconds, stage.speaker)

    def _show(self) -> None:
        super()._show()
        self.outcome: Outcome | None = None

    @property
    def hides_board(self) -> bool:
        return super().hides_board and self.outcome is None

    @property
    def is_worth_keeping(self) -> bool:
        game, setup = self.game, self.recipe.setup
        pieces, ticks = game.pieces - self._taken_over_at[0], game.ticks - self._taken_over_at[1]
        seconds = 0 if setup.is_puzzle else ticks / setup.rules.ticks_per_second
        is_long = pieces >= WORTH_PIECES or (seconds >= WORTH_SECONDS and not self.branch)
        return (
            self.outcome is None and not game.over and (is_long or self._suspended_path is not None)
        )

    @property
    def is_suspended_on_leaving(self) -> bool:
        """A short try from a replay is not, since the replay is still there."""
        return self.branch is None or self.is_worth_keeping

    def restart_by(self, key: str, restart: Callable[[], object] | None = None) -> None:
        """A young game restarts on a tap. For one that is worth keeping, the key must be held."""
        if self.is_worth_keeping:
            self.hold.begin(key, restart or self.restart)
        else:
            (restart or self.restart)()

    def restart(self) -> None:
        if self.branch is not None:
            self.stage.back_to(self)
            if self.is_worth_keeping:
                self.finish()
            is_hinting = self.hint.on
            self._begin(self.branch())
            if is_hinting:
                self.hint.toggle()
        elif self.keep_seed:
            self.start_again(self.recipe)
        else:
            self.start_again(self.recipe.changed(seed=new_seed(), known_deal=""))

    def start_again(self, recipe: Recipe) -> None:
        """If a mod keeps the new game from starting, the old one stays as it is."""
        self.keep_progress()
        timeline = self._new_game(recipe)
        self.stage.back_to(self)
        if self.is_worth_keeping:
            self.finish()
        self.branch = None
        self._begin(timeline)
        for notice in recipe.notices:
            self.stage.notices.add(notice)

    def reload_by_key(self) -> None:
        """With no mod edited, this is only a restart, and is guarded like one."""
        if with_needs(map(reloaded, self.recipe.mods)) == self.recipe.mods:
            self.restart_by(RELOAD_KEY, self.reload)
        else:
            self.reload()

    def reload(self) -> None:
        mods = with_needs(map(reloaded, self.recipe.mods))
        self.start_again(with_known_deal(self.recipe.with_mods(mods)))
        self.countdown.left = 0
        names = ", ".join(mod.name for mod, _ in mods)
        self.stage.notices.shown.clear()
        self.stage.notices.add(f"Reloaded {names}." if mods else "The same game again.")

    def leave(self) -> None:
        self.stage.back_to(self)
        self.stage.pop()

    def pause(self) -> None:
        if not self.game.over:
            self.release_all()
            self.bomb.aim = None
            if self.inspector.open and not help_had(self.game):
                self.inspector.mark_cheated()
                self.stage.notices.add(
                    "The inspector shows the paused board, so this game now counts as cheated."
                )
            open_pause(self.stage, self)

    blur = pause

    def open_tools(self) -> None:
        """Any game becomes practice by this."""
        self.stage.back_to(self)
        self.release_all()
        self.assistant.begin_practice()
        open_practice_tools(self.stage, self)

    def commands(self) -> Commands:
        commands = super().commands() | {RESTART: self.restart}
        commands[PAUSE] = self.show_results if self.game.over else self.pause
        if self.assistant.practice and not self.game.over:
            commands[TOOLS] = self.open_tools
        return commands

    def keep_progress(self) -> None:
        """Or what an undo takes back could be earned twice."""
        if self.game.ticks and not self.assistant.has_rewound:
            self.progress.save()

    def finish(self) -> Outcome:
        """Store the result, once."""
        if self.outcome is None:
            self.keep_progress()  # First, since a game that has been counted earns no more.
            self.outcome = Outcome(
                self.stage, self.game, self._suspended_path, partners=self.partners
            )
            self._suspended_path = None
        return self.outcome

    def show_results(self) -> None:
        self.stage.back_to(self)
        open_results(self.stage, self, self.finish())

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if command == RESTART:
            self.restart_by(key)
        elif command is None and key == RELOAD_KEY:
            self.reload_by_key()
        elif self.game.over and key == "enter":
            self.show_results()
        else:
            super().press(key)

    def update(self, seconds: float) -> None:
        self.hold.update(seconds)
        super().update(seconds)

    def _end(self) -> None:
        self.finish()
        if self.entity.get(Stopwatch).over_for > RESULTS_AFTER_SECONDS and not self.inspector.open:
            self.show_results()

    def _fail(self, error: ModError) -> None:
        open_mod_error(self.stage, self, error)
        self.finish().pin(True)

    def _draw_controls(self) -> None:
        super()._draw_controls()
        self.hold.draw()

    def close(self) -> None:
        super().close()
        if self.outcome is None and self.game.ticks and self.is_suspended_on_leaving:
            self.release_all()
            self.keep_progress()
            self.stage.retries.save(
                self, partial(suspend, self.game, new_suspended_path(), self._suspended_path)
            )
