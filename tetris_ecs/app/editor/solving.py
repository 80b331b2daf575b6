"""The solver's screen: its progress, the solutions that it finds, and one of them being played."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.editor.file_menu import FileMenu
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.pane import fill
from tetris_ecs.app.editor.search_screen import SearchScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Heading, Widget
from tetris_ecs.content.drill_writer import drill_tables
from tetris_ecs.content.files.places import MODES
from tetris_ecs.content.files.tables import changed
from tetris_ecs.content.fumen_puzzles import solution_code
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.solver import Solution
from tetris_ecs.play.survey import Survey
from tetris_ecs.rules.queues import Queue, queue_words
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.view.render.diagram import draw_thumbnail
from tetris_ecs.view.render.geometry import Box

MOST_LISTED = 200  # Solutions, and rows of queues. The solve command lists them all.


def _queue_count(count: int) -> str:
    return tr_plural("{count} queue", "{count} queues", count)


class SolutionRow(Button):
    """A solution in the list, with every piece of it in one picture."""

    height = 68

    def __init__(
        self, number: int, solution: Solution, note: str, act: Callable[[], object]
    ) -> None:
        super().__init__(tr("Solution {number}", number=number), act, note=note)
        self.setup = solution.recipe.setup.model_copy(update={"board": tuple(solution.picture)})

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, x, room = stage.painter, box.x + 124, box.width - 132
        draw_thumbnail(painter, Box(box.x + 18, box.y + 10, 90, 48), self.setup, 5)
        painter.text(self.label, x, box.y + 23, painter.skin.text, bold=True, room=room)
        painter.text(self.note, x, box.y + 45, painter.skin.quiet, room=room)


class SolveScreen(SearchScreen):
    """The screen that solves one puzzle. A drill made here takes its rules from `puzzle`."""

    def __init__(
        self, stage: Stage, recipe: Recipe, file_menu: FileMenu, puzzle: Document | None
    ) -> None:
        self.survey = Survey(recipe)
        super().__init__(stage, recipe)
        self.recipe, self.file_menu, self.puzzle = recipe, file_menu, puzzle
        self.fill()

    def search(self) -> None:
        self.survey.work(1)
        if self.survey.is_done:
            self.stop()

    def stop(self) -> None:
        self.is_searching = False
        if solutions := self.survey.solutions:
            self.player.show(solutions[0][0])
        self.fill()

    def find_all(self) -> None:
        self.survey, self.is_searching = Survey(self.recipe, every=True), True
        self.fill()

    def choose(self, solution: Solution) -> None:
        self.player.show(solution)
        self.fill()

    def copy_pages(self, solution: Solution) -> None:
        self.stage.clipboard.text = solution_code(solution.recipe.setup, solution.pieces)
        words = tr_plural(
            "A fumen of {count} page is on the clipboard.",
            "A fumen of {count} pages is on the clipboard.",
            len(solution.pieces),
        )
        self.stage.notices.add(words, topic="editor")

    def copy_queues(self, queues: list[Queue]) -> None:
        self.stage.clipboard.text = "\n".join(map(queue_words, queues))
        words = tr_plural("Copied {count} queue.", "Copied {count} queues.", len(queues))
        self.stage.notices.add(words, topic="editor")

    def make_drill(self, solution: Solution, puzzle: Document) -> None:
        setup, tables = solution.recipe.setup, puzzle.as_if_in(MODES.user_folder)
        top = {key: tables.get(key) for key in ("rules", "shapes", "size", "start_level")}
        top = changed({"name": f"{puzzle.name[:54]} drill"}, **top)
        drill = Document("mode", drill_tables(setup, solution.pieces, top, setup.mode.about))
        self.stage.pop()
        self.file_menu.take(drill)

    def fill(self) -> None:
        survey, shown = self.survey, self.player.solution
        if self.is_searching:
            fill(self.menu, [Button(tr("Stop"), self.stop)])
            return
        rows: list[Widget] = []
        if shown is not None:
            rows.append(Button(tr("Play it again"), partial(self.player.show, shown)))
            rows.append(Button(tr("Copy as fumen pages"), partial(self.copy_pages, shown)))
            # A mode has no shapes of its own.
            if self.puzzle is not None and not self.puzzle.shapes:
                rows.append(
                    Button(tr("Make a drill of it"), partial(self.make_drill, shown, self.puzzle))
                )
            if not survey.every:
                rows.append(Button(tr("Find every solution"), self.find_all))
        if survey.pattern:
            rows += self._queue_rows(tr("Cannot be solved"), survey.unsolvable)
            rows += self._queue_rows(tr("Not known"), survey.unknown)
        fill(
            self.menu,
            [*rows, *self._solution_rows()] or [Button(tr("Back to the editor"), self.back)],
        )

    def _queue_rows(self, title: str, queues: list[Queue]) -> list[Widget]:
        act = partial(self._list_queues, title, queues)
        return [Button(title, act, note=_queue_count(len(queues)))] if queues else []

    def _list_queues(self, title: str, queues: list[Queue]) -> None:
        answers: Acts = {tr("Copy them all"): partial(self.copy_queues, queues)}
        menu = self.file_menu.ask(title, "", answers).menu
        across = max(1, 44 // (len(queue_words(queues[0])) + 3))
        words = [*map(queue_words, queues[: MOST_LISTED * across])]
        lines = [" · ".join(words[at : at + across]) for at in range(0, len(words), across)]
        if others := len(queues) - len(words):
            lines.append(tr("and {number} more", number=tr_number(others)))
        fill(menu, [*menu.widgets, *map(Widget, lines)])

    def _solution_rows(self) -> list[Widget]:
        found, rows = self.survey.solutions, list[Widget]()
        for number, (solution, count) in enumerate(found[:MOST_LISTED], 1):
            note = queue_words(piece.name for piece in solution.pieces)
            note = tr_join(" · ", (_queue_count(count), note)) if self.survey.pattern else note
            rows.append(SolutionRow(number, solution, note, partial(self.choose, solution)))
            rows[-1].is_marked = solution is self.player.solution
        title = (
            tr("The first {number}", number=MOST_LISTED) if found[MOST_LISTED:] else tr("Solutions")
        )
        return [Heading(title), *rows] if rows else []

    @property
    def title(self) -> str:
        survey = self.survey
        if self.is_searching:
            return tr("Solving")
        if survey.solver.solutions:
            return tr_context("by the solver", "Solved")
        return (
            tr("No solution")
            if survey.is_done and not survey.unknown
            else tr_context("by the solver", "Not solved")
        )

    @property
    def words(self) -> str:
        survey = self.survey
        if not self.is_searching:
            return survey.words
        if survey.pattern:
            return tr_plural(
                "{done} of {count} queue, {solved} solved",
                "{done} of {count} queues, {solved} solved",
                survey.total,
                done=tr_number(survey.done),
                solved=tr_number(survey.solved),
            )
        return tr_plural("{count} position tried", "{count} positions tried", survey.solver.tried)

    @property
    def progress(self) -> float:
        return self.survey.progress
