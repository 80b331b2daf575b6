"""The screen of a lesson: a few boards, each with one piece to place."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.screens.options.offered import start_offer
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.cell_marks import draw_cell_marks
from tetris_ecs.app.ui.controls import HINT, PAUSE
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.keys import TOUCH
from tetris_ecs.app.ui.legend import draw_legend
from tetris_ecs.app.ui.play_legend import play_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.coaching.first_game import first_game
from tetris_ecs.play.coaching.lessons import MEANINGS, load_lesson, next_key
from tetris_ecs.play.coaching.misses import Miss, miss_before_landing, miss_in
from tetris_ecs.play.stored.achievements import KEYS_LESSON, lesson_name
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.blocks import draw_joined
from tetris_ecs.view.render.components import Bare, Waiting
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM
from tetris_ecs.view.render.skin import faded

BETWEEN_SECONDS = 1.0
DEAF_SECONDS = 0.5  # After a miss, so that a key pressed in haste does not clear its reason away.
_PANEL = 368
_BAND = 288  # The height of the words and the key, which in portrait stand over the board.


class LessonScreen(Screen):
    """A lesson's boards, one after another. Pieces wait, and a miss says what went wrong."""

    repeats = False
    shows_boards = True

    def __init__(self, stage: Stage, name: str = KEYS_LESSON, topic: str = "") -> None:
        """Someone who has finished the lesson before goes straight to the step on `topic`."""
        super().__init__(stage)
        stage.use_keys_of(())
        self.lesson, self.arena = load_lesson(name), Arena(stage)
        skips = topic and stage.achievements.has_finished(name)
        self._begin(self.lesson.step_on(topic) if skips else 0)

    def _begin(self, number: int, *, again: bool = False) -> None:
        self.number, self.step = number, self.lesson.steps[number]
        self.game = self.step.new_game(self.stage.settings.handling)
        self.arena.show([self.game])
        self.viewport = self.arena.viewports[0]
        self.arena.entities[0].add(Bare())
        self.shows_outline = again or not self.lesson.is_free
        self.miss: Miss | None = None
        self._over_for: float | None = None  # The seconds since the step was done or missed.
        self._key_for: object = None

    @property
    def wanted_key(self) -> Action | None:
        if self._key_for != (facts := (self.game.piece, self.game.held)):
            self._key_for, self._key = facts, next_key(self.game, self.step)
        return self._key

    @property
    def _can_try_again(self) -> bool:
        return self.miss is not None and (self._over_for or 0) >= DEAF_SECONDS

    def _try_again(self) -> None:
        self._begin(self.number, again=True)

    def _show_outline(self) -> None:
        self.shows_outline = True

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if (command or key) in (PAUSE, "escape"):
            self.stage.pop()
        elif self._can_try_again:
            self._try_again()
        elif command == HINT:
            self._show_outline()
        elif self._over_for is None:
            self.arena.press(key)

    def release(self, key: str) -> None:
        self.arena.release(key)

    def blur(self) -> None:
        self.arena.release_all()

    def update(self, seconds: float) -> None:
        self.game.tick(self.arena.ticks_due(seconds))
        if self._over_for is None:
            self._judge()
            return
        self._over_for += min(seconds, 0.1)
        if self.miss is not None or self._over_for < BETWEEN_SECONDS:
            return
        if self.number + 1 < len(self.lesson.steps):
            self._begin(self.number + 1)
        else:
            self._finish()

    def _judge(self) -> None:
        """End the step if its piece has been placed, or can no longer be placed rightly."""
        game, step, is_free = self.game, self.step, self.lesson.is_free
        if game.pieces:
            self.miss = miss_in(game, step, is_free=is_free)
        elif self.wanted_key is None and (game.held or not is_free):
            self.miss = miss_before_landing(game, step)
        else:
            return
        self._over_for = 0.0
        self.arena.release_all()
        if game.pieces:  # The next piece and its ghost would only distract.
            self.arena.entities[0].add(Waiting())

    def _finish(self) -> None:
        stage, lesson, game = self.stage, self.lesson, mode_offer(first_game())
        stage.achievements.earn({lesson_name(lesson.name): 1})
        stage.speaker.play("fanfare")
        stage.pop()
        answers: Acts = {tr("Play {game}", game=game.title): partial(start_offer, stage, game)}
        if lesson.next_lesson:
            answers[lesson.next_label] = partial(stage.open, LessonScreen, lesson.next_lesson)
        answers[tr("Later")] = lambda: None
        stage.open(QuestionDialog, lesson.last_title, lesson.last_words, answers)

    def draw(self, seconds: float) -> None:
        stage, area = self.stage, self.painter.area
        board = area.trimmed(top=_BAND) if area.is_portrait else area.trimmed(left=_PANEL)
        self.arena.draw_boards(seconds, board)
        self._draw_on_the_board()
        self._draw_step()
        self.arena.draw_controls()
        keys = play_legend(stage, self.game.board, {PAUSE: stage.pop})
        leave = keys.pop(PAUSE)._replace(meaning=tr("leave the lesson"))
        # A free lesson shows no key until it is asked to, so they are all at the foot.
        draw_legend(stage, [*keys.values(), leave] if self.lesson.is_free else [leave])

    def _words_and_key(self) -> tuple[Box, Box]:
        """The column of the step's words, and the box of its key."""
        area, layout = self.painter.area, self.viewport.layout
        if area.is_portrait:
            well = layout.well.scaled(layout.zoom)
            column = Box(area.mid_x - 340, max(40, well.y - _BAND - 48), _PANEL + 32, _BAND)
            return column, Box(column.right + 64, column.y + 32, 232, 96)
        left = max(32, layout.left.x * layout.zoom - _PANEL - 32)
        column = Box(left, area.mid_y - 240, _PANEL - 48, 480)
        return column, column._replace(y=column.y + 264, height=96)

    def _draw_on_the_board(self) -> None:
        painter, skin, layout = self.painter, self.painter.skin, self.viewport.layout
        miss, cells = self.miss, self.step.outline[1]
        # A clear moves the stack from under the outline. A free step's miss has its own marks.
        is_to_compare = miss is not None and not (self.game.lines or self.lesson.is_free)
        with painter.zoomed(layout.zoom):
            if is_to_compare or (self.shows_outline and not self.game.pieces):
                draw_joined(painter, layout, cells, faded(skin.text, 0.2))
                draw_joined(painter, layout, cells, skin.text, ghost=True)
            if miss is not None:
                draw_cell_marks(painter, layout, miss.holes, miss.to_fill)

    def _draw_step(self) -> None:
        painter, skin, count = self.painter, self.painter.skin, len(self.lesson.steps)
        column, key = self._words_and_key()
        for number in range(count):
            bar = Box(
                column.x + number * column.width / count, column.y, column.width / count - 8, 6
            )
            painter.panel(bar, skin.accent if number <= self.number else skin.line, 3)
        title, words, room = self.step.title, self.step.words, column.width + 32
        if self.miss is not None:
            title, words = tr("Not quite"), self.miss.words
        painter.text(title, column.x, column.y + 44, skin.text, LARGE, bold=True, room=room)
        body = column.trimmed(top=76)
        if not painter.area.is_portrait:  # The key is under the words.
            body = body._replace(height=key.y - body.y)
        painter.paragraph(words, body, skin.text, MEDIUM)
        self._draw_key(key)

    def _draw_key(self, box: Box) -> None:
        """Draw the key to press next. A click presses it, so a mouse alone can do the lesson."""
        stage = self.stage
        if self._can_try_again:
            self._draw_cap(box, Action.HARD_DROP, tr("Try again"), self._try_again)
        elif self._over_for is not None:
            words = tr("Well done") if self.miss is None else ""
            color = self.painter.skin.accent
            self.painter.text(words, box.x, box.mid_y, color, LARGE, bold=True, room=box.width)
        elif not self.shows_outline:
            self._draw_cap(box, HINT, tr("Stuck? See where it fits"), self._show_outline)
        else:
            action = self.wanted_key or Action.HARD_DROP
            press, release = (partial(act, TOUCH + action) for act in (stage.press, stage.release))
            self._draw_cap(box, action, MEANINGS[action], press, release)

    def _draw_cap(
        self,
        box: Box,
        command: str,
        meaning: str,
        press: Callable[[], object],
        release: Callable[[], object] | None = None,
    ) -> None:
        stage, painter, skin = self.stage, self.painter, self.painter.skin
        label = stage.controls.label(command, pad=stage.using_pad) or tr("No key")
        cap = box._replace(width=max(box.height, painter.measure(label, LARGE, True) + 56))
        painter.card(cap, 16)
        painter.outline(cap, skin.accent, 16, 3)
        size = 2 * LARGE if len(painter.translate(label)) == 1 else LARGE
        painter.text(label, cap.mid_x, cap.mid_y, skin.text, size, bold=True, align="centre")
        painter.text(meaning, box.x, cap.bottom + 32, skin.accent, MEDIUM, room=box.width + 32)
        stage.hit_areas.append(HitArea(cap, "next key", press, release=release))

    def close(self) -> None:
        self.arena.close()
