"""A game on one board, from its countdown to its results."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.screens.inspector.inspector import RELOAD_KEY, Inspector
from tetris_ecs.app.screens.navigator import (
    open_mod_error,
    open_pause,
    open_practice_tools,
    open_results,
)
from tetris_ecs.app.screens.options.offered import PRACTICE
from tetris_ecs.app.screens.solo.chords import COPY, PASTE, chord_command
from tetris_ecs.app.screens.solo.coop import TEAM_FOOTER, Team, draw_team_keys
from tetris_ecs.app.screens.solo.daily import day_of
from tetris_ecs.app.screens.solo.fumen_clipboard import copy_fumen, paste_fumen
from tetris_ecs.app.screens.solo.outcome import Outcome, personal_best, result_to_beat
from tetris_ecs.app.ui.answering import question_legend
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.controls import (
    BOMB,
    GRAVITY,
    HINT,
    PAUSE,
    REDO,
    RESTART,
    TOOLS,
    UNDO,
    commands_lacking,
)
from tetris_ecs.app.ui.hint import Hint
from tetris_ecs.app.ui.hold import HoldToRestart
from tetris_ecs.app.ui.keys import OF_PAD
from tetris_ecs.app.ui.legend import CachedLegend, LegendEntry, draw_legend
from tetris_ecs.app.ui.play_legend import play_legend
from tetris_ecs.app.ui.progress import Progress, with_progress
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.screen_hooks import panel_and_rest
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.mods import reloaded, with_needs
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import game_from
from tetris_ecs.play.score_records import CHEATED, assistance_of, with_known_deal
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored.score_tables import ASSISTED
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.suspended_games import new_suspended_path, suspend
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.banners import draw_heading, has_corner, opening_goals
from tetris_ecs.view.render.components import HowToPlay, Labels, NoBanner, Stopwatch
from tetris_ecs.view.render.margins import NO_MARGINS, Margins, margins_beside

RESULTS_AFTER_SECONDS = 1.6  # Long enough to see what happened, and to stop pressing keys.
WORTH_PIECES, WORTH_SECONDS = 25, 60  # After either, a game is worth saving.
_NOTES = {ASSISTED: tr("Assisted"), CHEATED: tr("Cheated")}


class SuspendedGame(NamedTuple):
    """A game that is being continued, and its file."""

    timeline: Timeline
    path: Path


class PlayScreen(Screen):
    """A solo or co-op game. It starts, restarts, pauses, assists, stores and suspends the game."""

    shows_boards = True

    def __init__(
        self,
        stage: Stage,
        recipe: Recipe,
        *,
        keep_seed: bool = False,
        suspended: SuspendedGame | None = None,
        practice: bool = False,
        branch: Callable[[], Timeline] | None = None,
        bots: Sequence[SeatChoice] = (),
    ) -> None:
        """A restart deals new pieces, unless `keep_seed` is set. `suspended` is a game to continue.

        `branch` gives a moment of a replay to take over, and a restart goes back to it. `bots` are
        among the players of a shared board.
        """
        super().__init__(stage)
        self.keep_seed, self.branch = keep_seed, branch
        self._is_practice = practice or (
            suspended is not None and recipe.setup.mode.name == PRACTICE
        )
        self.team = Team(stage, recipe, bots) if recipe.setup.partners else None
        self.tells_pads_apart = self.team is not None
        self.then: Callable[[], object] | None = None  # What a win leads to, if anything.
        self.theme = suggested_theme(recipe.setup.rules)
        self.arena, self.inspector, self.hold = Arena(stage), Inspector(stage), HoldToRestart(stage)
        self._legend = CachedLegend(stage, lambda: self.legend().values())
        self._suspended_path = None if suspended is None else suspended.path
        self._begin(
            suspended.timeline if suspended else branch() if branch else self._new_game(recipe)
        )
        for notice in filter(str.strip, (*recipe.notices, *opening_goals(self.viewport))):
            stage.notices.add(notice)

    # Starting, and starting again.

    def _new_game(self, recipe: Recipe) -> Timeline:
        recipe = with_known_deal(recipe) if self.keep_seed else recipe
        recipe = recipe.changed(handling=self.stage.settings.handling, game_id=secrets.token_hex(8))
        if self.team is not None:
            recipe = self.team.seated_in(recipe)
        game = game_from(with_progress(self.stage, recipe))
        game.journal.entries = []
        if day := day_of(recipe.setup):  # Even a game that is restarted at once shows the pieces.
            self.stage.achievements.count_try(day)
        return Timeline(game)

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
        if not self.game.ticks:
            self.arena.wait_to_start()
        is_unhurried = self.assistant.waits or game.question is not None
        self.arena.set_countdown(0 if is_unhurried else stage.settings.countdown_seconds)

    def _show(self) -> None:
        """Put the assistant's game in the arena. It is a new object after every undo and redo."""
        self.game = game = self.assistant.game
        self.leading_board = game.board
        self.outcome: Outcome | None = None
        self.stage.use_keys_of(world_of(game).schedule.mods, commands_lacking(game.recipe))
        self.arena.show([game], self.team.take_up(game) if self.team else (), self.best)
        [self.entity], [self.viewport] = self.arena.entities, self.arena.viewports
        self.entity.get(Labels).best = result_to_beat(self.best)
        if hasattr(self, "hint"):
            self.hint.close()
        self.bomb = self.arena.bombs[0]
        self.hint: Hint = Hint(game, self.entity, self.stage.bot_workers)
        self.inspector.watch(game, self.viewport)

    def restart_by(self, key: str, restart: Callable[[], object] | None = None) -> None:
        """Restart on a tap of this key, or once it has been held if the game is worth saving.

        In co-op it must always be held, since it lies among the players' own keys.
        """
        if self.is_worth_saving or self.team is not None:
            self.hold.begin(key, restart or self.restart)
        else:
            (restart or self.restart)()

    def restart(self) -> None:
        if self.branch is not None:
            self.stage.back_to(self)
            if self.is_worth_saving:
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
        """Start a new game. If a mod stops it from starting, the old one stays as it is."""
        self.save_progress()
        timeline = self._new_game(recipe)
        self.stage.back_to(self)
        if self.is_worth_saving:
            self.finish()
        self.branch = None
        self._begin(timeline)
        for notice in recipe.notices:
            self.stage.notices.add(notice)

    def reload_by_key(self) -> None:
        """Reload the mods. With none edited this is only a restart, and is guarded like one."""
        if with_needs(map(reloaded, self.recipe.mods)) == self.recipe.mods:
            self.restart_by(RELOAD_KEY, self.reload)
        else:
            self.reload()

    def reload(self) -> None:
        mods = with_needs(map(reloaded, self.recipe.mods))
        self.start_again(with_known_deal(self.recipe.with_mods(mods)))
        self.arena.set_countdown(0)
        names = ", ".join(mod.name for mod, _ in mods)
        self.stage.notices.shown.clear()
        words = tr("Reloaded {mods}.", mods=names) if mods else tr("The same game again.")
        self.stage.notices.add(words)

    # Help for the player.

    def undo(self) -> None:
        self._rewind(self.assistant.undo)

    def redo(self) -> None:
        self._rewind(self.assistant.redo)

    def _rewind(self, step: Callable[[], object]) -> None:
        step()
        is_hinting = self.hint.on
        self._show()
        self.stage.speaker.play("undo")
        if is_hinting:
            self.hint.toggle()

    def toggle_gravity(self) -> None:
        self.assistant.set_waiting(not self.assistant.waits)

    def copy(self) -> None:
        copy_fumen(self.stage, self.game)

    def paste(self) -> None:
        self.arena.release_all()
        paste_fumen(self.stage, self.assistant)

    def _toggle_hint(self) -> None:
        if why_not := self.hint.why_not:
            problem = tr("There are no hints, since a bot cannot play this")
            raise TetrisError(tr_join(": ", (problem, why_not)))
        if not assistance_of(self.game):
            self.stage.notices.add(tr("Hints are on. This game now counts as assisted."))
        self.assistant.mark()
        self.hint.toggle()

    def open_tools(self) -> None:
        """Show the practice tools, which turns any game into practice."""
        self.stage.back_to(self)
        self.arena.release_all()
        self.assistant.begin_practice()
        open_practice_tools(self.stage, self)

    # Pausing, ending and leaving.

    def pause(self) -> None:
        if not self.game.over:
            self.arena.release_all()
            self.bomb.aim = None
            if self.inspector.open and not assistance_of(self.game):
                self.inspector.mark_cheated()
                self.stage.notices.add(
                    tr("The inspector shows the paused board, so this game now counts as cheated.")
                )
            open_pause(self.stage, self)

    blur = pause

    def uncover(self) -> None:
        """Resume play. If a piece is falling, a countdown gives the player time to find it."""
        if not (self.game.over or self.assistant.waits):
            self.arena.resume()
        elif not self.arena.is_stopped:
            self.arena.start()

    @property
    def is_worth_saving(self) -> bool:
        """Whether the game is unfinished, and has gone on too long to be thrown away."""
        game, setup = self.game, self.recipe.setup
        pieces, ticks = game.pieces - self._taken_over_at[0], game.ticks - self._taken_over_at[1]
        seconds = 0 if setup.is_puzzle else ticks / setup.rules.ticks_per_second
        is_long = pieces >= WORTH_PIECES or (seconds >= WORTH_SECONDS and not self.branch)
        return (
            self.outcome is None and not game.over and (is_long or self._suspended_path is not None)
        )

    @property
    def is_suspended_on_leaving(self) -> bool:
        """Whether leaving saves the game. A short try from a replay is not: the replay remains.

        Nor is a game that is still asking the questions that it opens with.
        """
        has_begun = self.game.question is None or self.game.ticks > 1
        return (self.branch is None and has_begun) or self.is_worth_saving

    def save_progress(self) -> None:
        """Save the mods' progress, but not after an undo, which would let it be earned twice."""
        if self.game.ticks and not self.assistant.has_rewound:
            self.progress.save()

    def finish(self) -> Outcome:
        """Store the result, once."""
        if self.outcome is None:
            self.save_progress()  # First, since a game that has been counted earns no more.
            partners = self.team.partners if self.team else None
            self.outcome = Outcome(self.stage, self.game, self._suspended_path, partners=partners)
            self._suspended_path = None
        return self.outcome

    def show_results(self) -> None:
        self.stage.back_to(self)
        open_results(self.stage, self, self.finish())

    def leave(self) -> None:
        self.stage.leave(self)

    def close(self) -> None:
        self.arena.close()
        self.hint.close()
        if self.team is not None:
            self.team.close()
        if self.outcome is None and self.game.ticks and self.is_suspended_on_leaving:
            self.arena.release_all()
            self.save_progress()
            self.stage.retries.save(
                self, partial(suspend, self.game, new_suspended_path(), self._suspended_path)
            )

    # Keys.

    def commands(self) -> Acts:
        """The commands that work at present, beside the game's own actions, by their names."""
        commands: Acts = {RESTART: self.restart}
        commands[PAUSE] = self.show_results if self.game.over else self.pause
        shown = parts_shown(self.game)
        if ScreenPart.HINT in shown and not self.hint.why_not and self.team is None:
            commands[HINT] = self._toggle_hint
        if ScreenPart.PRACTICE in shown and self.assistant.is_allowed:
            commands |= {UNDO: self.undo, REDO: self.redo, GRAVITY: self.toggle_gravity}
        if ScreenPart.PRACTICE in shown and self.assistant.practice and not self.game.over:
            commands |= {TOOLS: self.open_tools, COPY: self.copy, PASTE: self.paste}
        return commands

    def claims(self, key: str) -> bool:
        return self.team is not None and self.arena.claims(key)

    def press(self, key: str) -> None:
        stage = self.stage
        if self.claims(key):
            self.arena.press(key)
        elif (chord := chord_command(stage, key)) and chord in self.commands():
            self.commands()[chord]()
        elif self.game.over and key == "enter" and stage.controls.command(key) != RESTART:
            self.show_results()
        elif not self.arena.press(key):
            self._obey(key)
        self.repeats = self.bomb.aim is not None

    def _obey(self, key: str) -> None:
        """Act on a key that the arena has no use for."""
        usual = self.stage.controls.command(key.partition(OF_PAD)[0])
        command = usual or (PAUSE if key == "escape" else None)
        if command == RESTART:
            self.restart_by(key)
        elif command == HINT and self.team is None and ScreenPart.HINT in parts_shown(self.game):
            self._toggle_hint()  # If there are no hints, it says why.
        elif command is not None:
            if act := self.commands().get(command):
                act()
        elif key == RELOAD_KEY:
            self.reload_by_key()
        elif key in self.inspector.keys:
            self.inspector.keys[key]()

    def release(self, key: str) -> None:
        self.arena.release(key)

    # Each frame.

    def update(self, seconds: float) -> None:
        self.hold.update(seconds)
        self.repeats, self.music = self.bomb.aim is not None, not self.game.over
        self.danger = self.arena.danger
        if self.arena.is_stopped:
            self.arena.count_down(seconds)
        elif not self.game.over:
            try:
                self._run(self.arena.ticks_due(seconds))
            except ModError as error:
                self._fail(error)
                return
            self.assistant.follow()
            if self.progress.has_moved_on():
                self.save_progress()
        self.hint.update()
        if self.game.over:
            self._end()

    def _run(self, ticks: int) -> None:
        if self.team is None:
            self.inspector.run(ticks)
        else:
            self.team.play(self.inspector, ticks)

    def _end(self) -> None:
        """Store the result and, after a moment, show it. Called on each frame after the end."""
        self.finish()
        if self.entity.get(Stopwatch).over_for > RESULTS_AFTER_SECONDS and not self.inspector.open:
            self.show_results()

    def _fail(self, error: ModError) -> None:
        open_mod_error(self.stage, self, error)
        self.finish().pin(True)

    @property
    def note(self) -> str:
        """The word under the heading, such as "Assisted"."""
        return _NOTES.get(assistance_of(self.game), "")

    @property
    def _hides_board(self) -> bool:
        """Whether to hide the blocks, so that a pause gives no time to plan.

        A modder may see them, and so may someone who practises.
        """
        is_free = self.inspector.open or self.assistant.practice or self.assistant.waits
        return self.stage.covered and not is_free and self.outcome is None

    @property
    def margins(self) -> Margins:
        stage = self.stage
        is_crowded = self.inspector.open or self.team or stage.settings.screen_buttons
        if is_crowded or stage.top is not self:
            return NO_MARGINS
        return margins_beside(self.viewport, self.painter.area)

    def draw(self, seconds: float) -> None:
        stage, painter, arena, entity = self.stage, self.painter, self.arena, self.entity
        has_panel = stage.top.has_panel
        area = panel_and_rest(painter.area)[1] if has_panel else painter.area
        area = area.trimmed(bottom=TEAM_FOOTER if self.team else 0)
        with entity.world:  # Selected once, and not by each of these.
            entity.mark(NoBanner, stage.covered)
            entity.mark(HowToPlay, not (has_corner(self.viewport) or self.inspector.open))
            arena.draw_boards(seconds, self.inspector.board_area(area), hidden=self._hides_board)
        if self.inspector.open:
            self.inspector.draw()
        elif not has_panel:
            draw_heading(painter, self.viewport, self.note)
        arena.draw_bombs()
        self.hint.draw(painter)
        if not stage.covered:
            arena.draw_controls()
            self._draw_legend()
            self.hold.draw()
        if self.team is not None and not has_panel:
            painter.cached((self, "keys"), (arena.players, painter.area), draw_team_keys, arena)

    def _draw_legend(self) -> None:
        stage = self.stage
        if self.bomb.aim is not None:
            draw_legend(stage, self.bomb.legend())
        elif self.game.question is not None and self.team is None:
            draw_legend(stage, [*question_legend(stage), self.legend()[PAUSE]])
        elif self.inspector.open:
            draw_legend(stage, self.inspector.legend())
        else:
            self._legend.draw((self.game, self.assistant.practice, self.game.board.floor))

    def legend(self) -> dict[str, LegendEntry]:
        """The legend's entry for each of the main commands that this game has."""
        board, commands = self.game.board, self.commands()
        if board.rules.bomb.count:
            commands[BOMB] = self.bomb.toggle
        usual = play_legend(self.stage, board, commands)
        if self.team is None:
            return usual
        return {
            PAUSE: usual[PAUSE],
            RESTART: usual[RESTART]._replace(meaning=tr("hold to restart")),
        }
