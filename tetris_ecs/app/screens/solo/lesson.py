"""The first lesson: seven boards, with each key shown as it is needed."""

import functools
from typing import NamedTuple

from tetris_ecs.app.screens.options.offered import start_offer
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.controls import PAUSE
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.keys import TOUCH
from tetris_ecs.app.ui.legend import draw_legend
from tetris_ecs.app.ui.play_legend import play_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.moves import moves_for
from tetris_ecs.play.search.placements import starts_of
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.play.stored.achievements import LESSON
from tetris_ecs.play.timeline import Timeline, entries_of
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.scores import Spin
from tetris_ecs.view.render.blocks import draw_joined
from tetris_ecs.view.render.components import Bare
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM
from tetris_ecs.view.render.skin import faded

BETWEEN_SECONDS = 1.0
_PANEL = 368
_BAND = 288  # The height of the words and the key, which in portrait stand over the board.
_MEANINGS = {
    Action.LEFT: "move left",
    Action.RIGHT: "move right",
    Action.ROTATE_CW: "turn",
    Action.ROTATE_CCW: "turn back",
    Action.SOFT_DROP: "hold to drop faster",
    Action.HARD_DROP: "drop",
    Action.HOLD: "hold",
}


class LessonStep(NamedTuple):
    """One board of the lesson."""

    title: str
    words: str
    queue: str
    board: list[str]

    @property
    def outline(self) -> tuple[str, Cells]:
        """The name of the shape that is asked for, and the cells where it should go."""
        rows = enumerate(reversed(self.board))
        marks = {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark.islower()}
        return max(marks.values()).upper(), tuple(sorted(marks))


@functools.cache
def steps() -> list[LessonStep]:
    """The boards of the lesson, in order."""
    return [LessonStep(**each) for each in read_toml(resources() / "lesson.toml")["step"]]


def next_key(game: Game, step: LessonStep) -> Action | None:
    """The key that brings the piece nearer to its outline, or None if it cannot get there now."""
    board, (name, cells) = game.board, step.outline
    # The search uses only the keys that the lesson teaches.
    moves = moves_for(_taught(board.rules), board.setup.pack, board.width, board.height)
    stack = game.reader.read(moves.grid.stride)[0]
    for start in starts_of(board, moves, stack):
        if start.name == name:
            reach, bits = Reach(moves, stack, *start[:3]), moves.grid.pack(cells)
            rest = next((each for each in reach.rests() if each.bits == bits), None)
            if rest is None or (found := reach.path(rest._replace(spin=Spin.NONE))) is None:
                return None
            return Action.HOLD if start.hold else [*found[0], Action.HARD_DROP][0]
    return None


@functools.cache
def _taught(rules: Rules) -> Rules:
    return rules.model_copy(update={"actions": tuple(_MEANINGS)})


class LessonScreen(Screen):
    """The lesson's boards, one after another. Pieces wait, and a miss is simply tried again."""

    repeats = False
    shows_boards = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        stage.use_keys_of(())
        self.arena = Arena(stage)
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number, self.step = number, steps()[number]
        rows = ["".join("." if mark.islower() else mark for mark in row) for row in self.step.board]
        handling = self.stage.settings.handling
        game = Game(board=rows, size=(10, 14), queue=self.step.queue, seed=1, handling=handling)
        game.journal.entries = []
        Assistant(Timeline(game)).set_waiting(True)
        self.arena.show([game])
        self.game, self.viewport = game, self.arena.viewports[0]
        self.arena.entities[0].add(Bare())
        self._over_for = 0.0
        self._key_for: object = None

    @property
    def wanted_key(self) -> Action | None:
        if self._key_for != (facts := (self.game.piece, self.game.held)):
            self._key_for, self._key = facts, next_key(self.game, self.step)
        return self._key

    @property
    def is_right(self) -> bool:
        return [each.cells for each in entries_of(self.game)][:1] == [self.step.outline[1]]

    def press(self, key: str) -> None:
        if (self.stage.controls.command(key) or key) in (PAUSE, "escape"):
            self.stage.pop()
        elif not self._over_for:
            self.arena.press(key)

    def release(self, key: str) -> None:
        self.arena.release(key)

    def blur(self) -> None:
        self.arena.release_all()

    def update(self, seconds: float) -> None:
        self.game.tick(self.arena.ticks_due(seconds))
        if self.game.pieces or self.wanted_key is None:
            self._over_for += min(seconds, 0.1)
            self.arena.release_all()
        if self._over_for < BETWEEN_SECONDS:
            return
        if not self.is_right:
            self._begin(self.number)
        elif self.number + 1 < len(steps()):
            self._begin(self.number + 1)
        else:
            self._finish()

    def _finish(self) -> None:
        stage, marathon = self.stage, mode_offer("marathon")
        stage.achievements.earn({LESSON: 1})
        stage.speaker.play("fanfare")
        stage.pop()
        words = (
            "In a game the pieces fall by themselves, and it ends when the stack reaches the top. "
            "The keys stay at the foot of the window."
        )
        answers: Acts = {
            "Play Marathon": lambda: start_offer(stage, marathon),
            "Later": lambda: None,
        }
        stage.open(QuestionDialog, "That is all there is to it", words, answers)

    def draw(self, seconds: float) -> None:
        stage, area = self.stage, self.painter.area
        board = area.trimmed(top=_BAND) if area.is_portrait else area.trimmed(left=_PANEL)
        self.arena.draw_boards(seconds, board)
        self._draw_step()
        self.arena.draw_controls()
        leave = play_legend(stage, self.game.board, {PAUSE: stage.pop})[PAUSE]
        draw_legend(stage, [leave._replace(meaning="leave the lesson")])

    def _words_and_key(self) -> tuple[Box, Box]:
        """The column of the step's words, and the box of its key."""
        area, layout = self.painter.area, self.viewport.layout
        if area.is_portrait:
            well = layout.well.scaled(layout.zoom)
            column = Box(area.mid_x - 300, max(40, well.y - _BAND - 48), _PANEL - 48, _BAND)
            return column, Box(column.right + 64, column.y + 32, column.width, 96)
        left = max(32, layout.left.x * layout.zoom - _PANEL - 32)
        column = Box(left, area.mid_y - 240, _PANEL - 48, 480)
        return column, column._replace(y=column.y + 220, height=96)

    def _draw_step(self) -> None:
        painter, skin, layout = self.painter, self.painter.skin, self.viewport.layout
        if not self.game.pieces:
            with painter.zoomed(layout.zoom):
                cells = self.step.outline[1]
                draw_joined(painter, layout, cells, faded(skin.text, 0.2))
                draw_joined(painter, layout, cells, skin.text, ghost=True)
        column, key = self._words_and_key()
        for number in range(len(steps())):
            bar = Box(column.x + number * column.width / len(steps()), column.y, 36, 6)
            painter.panel(bar, skin.accent if number <= self.number else skin.line, 3)
        painter.text(self.step.title, column.x, column.y + 44, skin.text, LARGE, bold=True)
        painter.paragraph(self.step.words, column.trimmed(top=76), skin.quiet, MEDIUM)
        self._draw_key(key)

    def _draw_key(self, box: Box) -> None:
        """Draw the key to press next. A click presses it, so a mouse alone can do the lesson."""
        stage, painter, skin = self.stage, self.painter, self.painter.skin
        if self._over_for or (action := self.wanted_key) is None:
            words, color = ("Well done", skin.accent) if self.is_right else ("Once more", skin.text)
            painter.text(words, box.x, box.mid_y, color, LARGE, bold=True)
            return
        label = stage.controls.label(action, pad=stage.using_pad) or "No key"
        cap = box._replace(width=max(box.height, painter.measure(label, LARGE, True) + 56))
        painter.card(cap, 16)
        painter.outline(cap, skin.accent, 16, 3)
        size = 2 * LARGE if len(label) == 1 else LARGE
        painter.text(label, cap.mid_x, cap.mid_y, skin.text, size, bold=True, align="centre")
        painter.text(_MEANINGS[action].capitalize(), box.x, cap.bottom + 32, skin.accent, MEDIUM)
        press, release = (
            functools.partial(act, TOUCH + action) for act in (stage.press, stage.release)
        )
        stage.hit_areas.append(HitArea(cap, "next key", press, release=release))

    def close(self) -> None:
        self.arena.close()
