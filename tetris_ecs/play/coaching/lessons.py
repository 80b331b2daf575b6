"""The lessons, as the files in `resources/lessons` describe them."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.coaching.stack_shape import StackShape
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.moves import moves_for
from tetris_ecs.play.search.placements import starts_of
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import EMPTY, Cells
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.sequence import marks_of
from tetris_ecs.rules.translatable import authored, tr

ROWS = 14
_SHOWN_KEYS = ("title", "words", "last_title", "last_words", "next_label")  # Of a lesson's file.
# The keys that the lessons teach, and what each is said to do.
MEANINGS = {
    Action.LEFT: tr("Move left"),
    Action.RIGHT: tr("Move right"),
    Action.ROTATE_CW: tr("Turn"),
    Action.ROTATE_CCW: tr("Turn back"),
    Action.SOFT_DROP: tr("Hold to drop faster"),
    Action.HARD_DROP: tr("Drop"),
    Action.HOLD: tr("Hold"),
}


class LessonStep(NamedTuple):
    """One board of a lesson, on which one piece is placed."""

    title: str
    words: str
    queue: str
    board: list[str]
    topic: str = ""
    well: int = 0  # The column to keep open, from 1.

    @property
    def outline(self) -> tuple[str, Cells]:
        """The name of the shape that is asked for, and the cells where it should go."""
        marks = {cell: mark for cell, mark in marks_of(self.board).items() if mark.islower()}
        return max(marks.values()).upper(), tuple(sorted(marks))

    @property
    def stack(self) -> StackShape:
        """The blocks that are there at the start."""
        cells = frozenset(cell for cell, mark in marks_of(self.board).items() if mark.isupper())
        return StackShape(cells, len(self.board[0]))

    def new_game(self, handling: Handling) -> Game:
        """A game on this step's board, in which the piece waits until it is dropped."""
        rows = ["".join(EMPTY if mark.islower() else mark for mark in row) for row in self.board]
        size = self.stack.width, ROWS
        game = Game(board=rows, size=size, queue=self.queue, seed=1, handling=handling)
        game.journal.entries = []
        Assistant(Timeline(game)).set_waiting(True)
        return game


class Lesson(NamedTuple):
    """A lesson's steps, and what it says at its end."""

    name: str
    steps: list[LessonStep]
    last_title: str
    last_words: str
    is_free: bool = False  # The outline is hidden at first, and any place as good will do.
    next_lesson: str = ""
    next_label: str = ""  # Of the button that leads to it.

    def step_on(self, topic: str) -> int:
        """The number of the step that teaches this topic, from 0."""
        return [step.topic for step in self.steps].index(topic)


def lesson_files() -> dict[str, Path]:
    """The file of each lesson, by its name."""
    return {path.stem: path for path in sorted((resources() / "lessons").glob("*.toml"))}


@functools.cache
def load_lesson(name: str) -> Lesson:
    """One of the lessons that come with the game."""
    path = lesson_files()[name]
    tables = _translatable(read_toml(path), path)
    tables.pop("format", None)
    steps = [LessonStep(**_translatable(each, path)) for each in tables.pop("step")]
    return Lesson(name, steps, **tables)


def _translatable(table: dict[str, Any], path: Path) -> dict[str, Any]:
    """A copy of a table, in which the text that players read can be translated."""
    return table | {key: authored(table[key], str(path)) for key in _SHOWN_KEYS if key in table}


def next_key(game: Game, step: LessonStep) -> Action | None:
    """The key that brings the piece nearer to its outline, or None if it cannot get there now."""
    board, (name, cells) = game.board, step.outline
    # The search uses only the keys that the lessons teach.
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
    return rules.model_copy(update={"actions": tuple(MEANINGS)})
