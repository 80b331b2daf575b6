"""One person playing one board."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.inspector.inspector import RELOAD_KEY, Inspector
from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.solo.outcome import Outcome, personal_best
from tetris_ecs.audio.audio_system import AudioSystem
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.state import Tally
from tetris_ecs.ecs.errors import ModError, TetrisError
from tetris_ecs.files.authored.mods import reloaded, with_needs
from tetris_ecs.files.authored.setups import Recipe, new_seed
from tetris_ecs.files.authored.themes import suggested_theme
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.kept_games import keep, new_kept_path
from tetris_ecs.play.runner import board_of, runner_of
from tetris_ecs.render.banners import draw_countdown, draw_heading, has_corner
from tetris_ecs.render.scene import Scene
from tetris_ecs.rules.words import goal_words
from tetris_ecs.ui import touch
from tetris_ecs.ui.answering import answer_by, offer_cards, question_legend
from tetris_ecs.ui.bomb import BombSight
from tetris_ecs.ui.clock import Clock, Countdown
from tetris_ecs.ui.controls import ACTION_WORDS, BOMB, HINT, PAUSE, RESTART
from tetris_ecs.ui.hint import Hint
from tetris_ecs.ui.hold import HoldToRestart
from tetris_ecs.ui.legend import Entry, KeptLegend, draw_legend
from tetris_ecs.ui.progress import Progress, with_progress
from tetris_ecs.ui.screen import Screen
from tetris_ecs.ui.seat import Seat
from tetris_ecs.ui.stage import Stage

RESULTS_AFTER_SECONDS = 1.6  # Long enough to see what happened, and to stop pressing keys.
WORTH_PIECES, WORTH_SECONDS = 25, 60  # After either, a game is worth keeping.
LEGEND = ACTION_WORDS | {name: name for name in (BOMB, HINT, PAUSE, RESTART)}


class Kept(NamedTuple):
    """A game that is being continued, and its file."""

    game: Game
    path: Path


class PlayScreen(Screen):
    """Runs a solo game from its countdown to its results, and gives it the player's keys."""

    footer = 0  # Room that is left under the board.

    def __init__(
        self, stage: Stage, recipe: Recipe, *, keep_seed: bool = False, kept: Kept | None = None
    ) -> None:
        """A restart deals new pieces, unless `keep_seed` is set. `kept` is a game to continue."""
        super().__init__(stage)
        self.keep_seed = keep_seed
        self.then: Callable[[], object] | None = None  # What a win leads to, if anything.
        self.theme = suggested_theme(recipe.setup.rules)
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.inspector = Inspector(stage)
        self._legend = KeptLegend(stage, lambda: self.legend().values())
        self.hold = HoldToRestart(stage)
        self._kept_path = None if kept is None else kept.path
        self._begin(self._new_game(recipe) if kept is None else kept.game)
        goals = [goal for mod, _ in recipe.mods for goal in mod.goals]
        if recipe.setup.is_puzzle and not has_corner(self.viewport):
            goals.append(f"{goal_words(recipe.setup.mode.goal)} {recipe.setup.mode.about}")
        for notice in filter(str.strip, (*recipe.notices, *goals)):
            stage.notices.add(notice)

    def _new_game(self, recipe: Recipe) -> Game:
        return game_from(with_progress(self.stage, self._handled(recipe)))

    def _handled(self, recipe: Recipe) -> Recipe:
        return recipe.changed(handling=self.stage.settings.handling)

    def _seats_for(self, game: Game) -> Sequence[Seat]:
        return [Seat(game)]

    def _action_of(self, seat: Seat, key: str) -> str | None:
        return self.stage.controls.command(key)

    def _begin(self, game: Game) -> None:
        self.game, self.recipe = game, runner_of(game).recipe
        self.stage.use_keys_of(engine_of(game).schedule.mods)
        self.outcome: Outcome | None = None
        self.seats, self.progress = self._seats_for(game), Progress(self.stage, game)
        self.clock = Clock(board_of(game).ticks_per_second)
        [self.viewport] = self.scene.show(board_of(game))
        self.viewport.best = personal_best(game)
        self.viewport.waiting = not game.ticks
        self.bomb = BombSight(self.stage, game, self.viewport)
        self.hint = Hint(game, self.viewport)
        self.inspector.watch(game, self.viewport)
        self.countdown = Countdown(self.stage.settings.countdown_seconds, self.stage.speaker)

    @property
    def is_worth_keeping(self) -> bool:
        game, setup = self.game, self.recipe.setup
        seconds = 0 if setup.is_puzzle else game.ticks / setup.rules.ticks_per_second
        is_long = game.pieces >= WORTH_PIECES or seconds >= WORTH_SECONDS
        return self.outcome is None and not game.over and (is_long or self._kept_path is not None)

    def restart_by(self, key: str, restart: Callable[[], object] | None = None) -> None:
        """A young game restarts on a tap. For one that is worth keeping, the key must be held."""
        if self.is_worth_keeping:
            self.hold.begin(key, restart or self.restart)
        else:
            (restart or self.restart)()

    def restart(self) -> None:
        self.start_again(self.recipe if self.keep_seed else self.recipe.changed(seed=new_seed()))

    def start_again(self, recipe: Recipe) -> None:
        """If a mod keeps the new game from starting, the old one stays as it is."""
        self.keep_progress()
        game = self._new_game(recipe)
        self.stage.back_to(self)
        if self.is_worth_keeping:
            self.finish()
        self._begin(game)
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
        self.start_again(self.recipe.with_mods(mods))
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
            if self.inspector.open and not board_of(self.game)[Tally].cheated:
                self.inspector.mark_cheated()
                self.stage.notices.add(
                    "The inspector shows the paused board, so this game now counts as cheated."
                )
            go_to(self.stage, Route.PAUSE, self)

    blur = pause

    def uncover(self) -> None:
        for seat in () if self.viewport.waiting else self.seats:
            seat.resume_with(self._held(seat))

    def _held(self, seat: Seat) -> list[tuple[str, str | None]]:
        return [(key, self._action_of(seat, key)) for key in self.stage.held]

    def keep_progress(self) -> None:
        if self.game.ticks:
            self.progress.keep()

    def finish(self) -> Outcome:
        """Store the result, once."""
        if self.outcome is None:
            self.outcome = Outcome(self.stage, self.game, self._kept_path)
            self._kept_path = None
            self.keep_progress()
        return self.outcome

    def show_results(self) -> None:
        self.stage.back_to(self)
        go_to(self.stage, Route.RESULTS, self, self.finish())

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key) or (PAUSE if key == "escape" else None)
        if not self.viewport.waiting and self.bomb.press(key, command):
            self.release_all()
        elif command is None and answer_by(key, self.game):
            return
        elif command == RESTART:
            self.restart_by(key)
        elif command == HINT:
            self._toggle_hint()
        elif command is None and key == RELOAD_KEY:
            self.reload_by_key()
        elif command is None and key in self.inspector.keys:
            self.inspector.keys[key]()
        elif self.game.over and (command == PAUSE or key == "enter"):
            self.show_results()
        elif command == PAUSE:
            self.pause()
        else:
            self._steer(key)
        self.repeats = self.bomb.aim is not None

    def _steer(self, key: str) -> None:
        for seat in () if self.viewport.waiting else self.seats:
            seat.press(key, self._action_of(seat, key))

    def _toggle_hint(self) -> None:
        if why_not := self.hint.why_not:
            raise TetrisError(
                f"There are no hints, since a bot cannot play this: {why_not.rstrip('.')}."
            )
        if not self.hint.used:
            self.inspector.mark_cheated()
            self.stage.notices.add("Hints are on. This game now counts as cheated.")
        self.hint.toggle()

    def release(self, key: str) -> None:
        for seat in self.seats:
            seat.release(key)

    def release_all(self) -> None:
        for seat in self.seats:
            seat.release_all()

    def update(self, seconds: float) -> None:
        self.hold.update(seconds)
        self.repeats, self.music = self.bomb.aim is not None, not self.game.over
        if self.viewport.waiting:
            self._count_down(seconds)
        elif not self.game.over:
            try:
                self.inspector.run(self.clock.due(seconds, eager=bool(engine_of(self.game).inbox)))
            except ModError as error:
                self._fail(error)
                return
        self.hint.update()
        if self.game.over:
            self._end()

    def _end(self) -> None:
        self.finish()
        if self.viewport.over_for > RESULTS_AFTER_SECONDS and not self.inspector.open:
            self.show_results()

    def _fail(self, error: ModError) -> None:
        go_to(self.stage, Route.MOD_ERROR, self, error)
        self.finish().keep(True)

    def _count_down(self, seconds: float) -> None:
        if self.countdown.is_over(seconds):
            self.viewport.waiting = False
            for seat in self.seats:
                seat.start_with(self._held(seat))

    def draw(self, seconds: float) -> None:
        stage, viewport = self.stage, self.viewport
        area = self.painter.area.trimmed(bottom=self.footer)
        on_top = viewport.banner = stage.top is self
        # No planning while the clock stands. A modder may see it, and `pause` marks their game.
        viewport.hidden = not (on_top or self.outcome or self.inspector.open)
        if stage.settings.screen_buttons:
            area = area.trimmed(left=touch.WIDTH - 16, right=touch.WIDTH - 16)
        area = self.inspector.room_for_board(area)
        viewport.explains = not (has_corner(viewport) or self.inspector.open)
        self.scene.draw(0 if viewport.hidden else seconds, area, calm=stage.settings.calm)
        if self.inspector.open:
            self.inspector.draw()
        else:
            draw_heading(self.painter, viewport)
        self.bomb.draw()
        self.hint.draw(self.painter)
        if not on_top:
            return
        if viewport.waiting and self.countdown.left > 0:
            draw_countdown(self.painter, viewport, self.countdown.left)
        if stage.settings.screen_buttons:
            touch.draw_touch_buttons(stage, board_of(self.game).actions, self._mod_labels())
        offer_cards(stage, self.game, viewport)
        if self.bomb.aim is not None:
            draw_legend(stage, self.bomb.legend())
        elif self.game.question is not None and len(self.seats) == 1:
            draw_legend(stage, [*question_legend(stage), self.legend()[PAUSE]])
        elif self.inspector.open:
            draw_legend(stage, self.inspector.legend())
        else:
            self._legend.draw(self.game)
        self.hold.draw()

    def _mod_labels(self) -> dict[str, str]:
        mods = engine_of(self.game).schedule.mods
        return {each.name: each.label for mod in mods for each in mod.actions.values()}

    def legend(self) -> dict[str, Entry]:
        """An entry for each of the main commands that these rules have."""
        stage, board = self.stage, board_of(self.game)
        usable = {*board.actions, PAUSE, RESTART, *([] if self.hint.why_not else [HINT])}
        if board.rules.bomb.count:
            usable.add(BOMB)
        clicks = {PAUSE: self.pause, RESTART: self.restart, BOMB: self.bomb.toggle}
        clicks[HINT] = self._toggle_hint
        label = stage.controls.label
        return {
            name: Entry(label(name, pad=stage.using_pad) or "none", word.lower(), clicks.get(name))
            for name, word in (self._mod_labels() | LEGEND).items()
            if name in usable
        }

    def close(self) -> None:
        self.scene.close()
        if self.outcome is None and self.game.ticks:
            self.release_all()
            self.keep_progress()
            files = [mod.path for mod, _ in self.recipe.mods if not mod.packaged]
            others = [each for each in self.stage.settings.kept_mods if each not in files]
            self.stage.change(kept_mods=others + files)
            self.stage.retries.save(
                self, partial(keep, self.game, new_kept_path(), self._kept_path)
            )
