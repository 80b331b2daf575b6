"""Shows one board, runs its clock, and gives it the player's keys."""

from collections.abc import Callable, Sequence

from tetris_ecs.app.screens.inspector.inspector import Inspector
from tetris_ecs.app.ui import touch
from tetris_ecs.app.ui.answering import answer_by, offer_cards, question_legend
from tetris_ecs.app.ui.bomb import BombSight
from tetris_ecs.app.ui.clock import Clock, Countdown, resuming_countdown
from tetris_ecs.app.ui.controls import BOMB, GRAVITY, HINT, PAUSE, REDO, UNDO
from tetris_ecs.app.ui.hint import Hint
from tetris_ecs.app.ui.legend import CachedLegend, LegendEntry, draw_legend
from tetris_ecs.app.ui.live_figures import LiveFigures
from tetris_ecs.app.ui.play_legend import mod_labels, play_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import help_had
from tetris_ecs.play.stored.records import Record
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.banners import draw_countdown, draw_heading, has_corner
from tetris_ecs.view.render.components import Alarm, Hidden, HowToPlay, Labels, NoBanner, Waiting
from tetris_ecs.view.render.scene import Scene

Commands = dict[str, Callable[[], object]]
_CHORDS = {"z": UNDO, "y": REDO}  # With Ctrl, as everywhere.


class BoardScreen(Screen):
    """A subclass sets `assistant` and calls `_show`, and decides what follows the game's end."""

    footer = 0  # Room that is left under the board.
    shows_boards = True
    assistant: Assistant

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.inspector = Inspector(stage)
        self.best: Record | None = None
        self.note = ""  # Such as "Assisted", under the heading.
        self.countdown = Countdown(0, stage.speaker)
        self._legend = CachedLegend(stage, lambda: self.legend().values())

    def _seats_for(self, game: Game) -> Sequence[Seat]:
        return [Seat(game)]

    def _action_of(self, seat: Seat, key: str) -> str | None:
        return self.stage.controls.command(key)

    def _show(self) -> None:
        """Watch and steer the assistant's game, which is a new one."""
        self.game = game = self.assistant.game
        self.stage.use_keys_of(world_of(game).schedule.mods)
        self.seats, self.clock = self._seats_for(game), Clock(game.board.ticks_per_second)
        [self.entity] = self.scene.show(game.board)
        self.viewport, self._alarm = self.entity.viewport, self.entity.get(Alarm)
        self.entity.get(Labels).best = self.best.merit if self.best else ""
        self.bomb, self.hint = BombSight(self.stage, game, self.viewport), Hint(game, self.entity)
        self._figures = LiveFigures(game, self.entity, self.best)
        self.inspector.watch(game, self.viewport)

    @property
    def is_counting(self) -> bool:
        return self.entity.has(Waiting) or self.countdown.left > 0

    @property
    def hides_board(self) -> bool:
        """No planning while the clock stands. A modder may see it, and so may one who practises."""
        is_free = self.inspector.open or self.assistant.practice or self.assistant.waits
        return self.stage.top is not self and not is_free

    def commands(self) -> Commands:
        """What can be done now, beside the game's own actions, by its command."""
        commands: Commands = {} if self.hint.why_not else {HINT: self._toggle_hint}
        if self.assistant.is_allowed:
            commands |= {UNDO: self.undo, REDO: self.redo, GRAVITY: self.toggle_gravity}
        return commands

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

    def _toggle_hint(self) -> None:
        if why_not := self.hint.why_not:
            raise TetrisError(
                f"There are no hints, since a bot cannot play this: {why_not.rstrip('.')}."
            )
        if not help_had(self.game):
            self.stage.notices.add("Hints are on. This game now counts as assisted.")
        self.assistant.mark()
        self.hint.toggle()

    def uncover(self) -> None:
        """A piece that is falling gives the player a moment to find it again."""
        if not self.entity.has(Waiting) and not self.game.over and not self.assistant.waits:
            self.countdown = resuming_countdown(self.stage)
        if not self.is_counting:
            self._count_down(0)

    def _held(self, seat: Seat) -> list[tuple[str, str | None]]:
        return [(key, self._action_of(seat, key)) for key in self.stage.held]

    def press(self, key: str) -> None:
        stage = self.stage
        command = stage.controls.command(key) or (PAUSE if key == "escape" else None)
        if self.assistant.is_allowed and (chord := _CHORDS.get(stage.chord(key))):
            command = REDO if stage.holds("shift") else chord
        if not self.is_counting and self.bomb.press(key, command):
            self.release_all()
        elif command is None and answer_by(key, self.game):
            return
        elif command == HINT:
            self._toggle_hint()
        elif command in (commands := self.commands()):
            commands[str(command)]()
        elif command is None and key in self.inspector.keys:
            self.inspector.keys[key]()
        else:
            self._steer(key)
        self.repeats = self.bomb.aim is not None

    def _steer(self, key: str) -> None:
        for seat in () if self.is_counting else self.seats:
            seat.press(key, self._action_of(seat, key))

    def release(self, key: str) -> None:
        for seat in self.seats:
            seat.release(key)

    def release_all(self) -> None:
        for seat in self.seats:
            seat.release_all()

    def update(self, seconds: float) -> None:
        self.repeats, self.music = self.bomb.aim is not None, not self.game.over
        self.danger = self._alarm.level
        if self.is_counting:
            self._count_down(seconds)
        elif not self.game.over:
            try:
                self.inspector.run(self.clock.due(seconds, eager=bool(world_of(self.game).inbox)))
            except ModError as error:
                self._fail(error)
                return
            self.assistant.follow()
        self.hint.update()
        if self.game.over:
            self._end()

    def _end(self) -> None:
        """Called on every frame once the game is over."""

    def _fail(self, error: ModError) -> None:
        raise error

    def _count_down(self, seconds: float) -> None:
        if self.countdown.is_over(seconds):
            is_start = self.entity.has(Waiting)
            self.entity.remove(Waiting)
            for seat in self.seats:
                (seat.start_with if is_start else seat.resume_with)(self._held(seat))

    def draw(self, seconds: float) -> None:
        stage, entity, hidden = self.stage, self.entity, self.hides_board
        area = self.painter.area.trimmed(bottom=self.footer, left=stage.top.side_panel)
        self.note = help_had(self.game).capitalize()
        if stage.settings.screen_buttons:
            area = area.trimmed(left=touch.WIDTH - 16, right=touch.WIDTH - 16)
        area = self.inspector.room_for_board(area)
        self._figures.update(shown=stage.settings.figures)
        with entity.world:  # Selected once, and not by each of these.
            entity.mark(NoBanner, stage.top is not self)
            entity.mark(Hidden, hidden)
            entity.mark(HowToPlay, not (has_corner(self.viewport) or self.inspector.open))
            self.scene.draw(0 if hidden else seconds, area, calm=stage.settings.calm)
        if self.inspector.open:
            self.inspector.draw()
        elif not stage.top.side_panel:
            draw_heading(self.painter, self.viewport, self.note)
        self.bomb.draw()
        self.hint.draw(self.painter)
        if stage.top is self:
            self._draw_controls()

    def _draw_controls(self) -> None:
        stage, board = self.stage, self.game.board
        if self.countdown.left > 0:
            draw_countdown(self.painter, self.viewport, self.countdown.left)
        if stage.settings.screen_buttons:
            touch.draw_touch_buttons(stage, board.actions, mod_labels(board))
        offer_cards(stage, self.game, self.entity)
        if self.bomb.aim is not None:
            draw_legend(stage, self.bomb.legend())
        elif self.game.question is not None and len(self.seats) == 1:
            draw_legend(stage, [*question_legend(stage), self.legend()[PAUSE]])
        elif self.inspector.open:
            draw_legend(stage, self.inspector.legend())
        else:
            self._legend.draw((self.game, self.assistant.waits, self.assistant.practice))

    def legend(self) -> dict[str, LegendEntry]:
        """An entry for each of the main commands that this game has."""
        board, commands = self.game.board, self.commands()
        if board.rules.bomb.count:
            commands[BOMB] = self.bomb.toggle
        return play_legend(self.stage, board, commands, waits=self.assistant.waits)

    def close(self) -> None:
        self.scene.close()
