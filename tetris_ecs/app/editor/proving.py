"""The screen that proves levels: it finds the fewest pieces for each, and offers those as par."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tetris_ecs.app.editor.model import levels
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.pane import fill
from tetris_ecs.app.editor.search_screen import SearchScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.campaigns import Level
from tetris_ecs.play.proof import Proof
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import (
    authored,
    tr,
    tr_context,
    tr_join,
    tr_list,
    tr_number,
    tr_plural,
)
from tetris_ecs.view.render.geometry import Box

_WORDS_HEIGHT = 108


@dataclass
class LevelToProve:
    """One level to be proved. It is opened only when its turn comes."""

    title: str
    open: Callable[[], Document]
    source: str = ""  # The file that a catalog may translate its name for.
    proof: Proof | None = None
    error: str = ""  # Why it cannot be searched.

    @property
    def fewest(self) -> int:
        return self.proof.fewest if self.proof else 0

    @property
    def is_done(self) -> bool:
        return bool(self.error) or (self.proof is not None and self.proof.is_done)

    def work(self) -> None:
        try:
            if self.proof is None:
                puzzle = self.open()
                # A shipped level opens as a copy, whose name has lost its way to the catalogs.
                self.title = authored(str(puzzle.name), self.source) if self.source else puzzle.name
                self.proof = Proof(puzzle.trial(), puzzle.model.solution)
            else:
                self.proof.work(1)
        except TetrisError as error:
            self.proof, self.error = None, str(error)


class ProofScreen(SearchScreen):
    """The screen that solves each level in turn, and lists what it has found.

    `document` is the campaign whose levels these are, or else the one puzzle.
    """

    def __init__(self, stage: Stage, document: Document, cases: Sequence[LevelToProve]) -> None:
        super().__init__(stage, document.recipe)
        self.document, self.cases = document, cases
        self.done = self.index = 0
        self.fill()

    def search(self) -> None:
        self.cases[self.done].work()
        if self.cases[self.done].is_done:
            self.done += 1
            if self.done == len(self.cases):
                self.stop()
            else:
                self.fill()

    def stop(self) -> None:
        """Stop searching, keep the results so far, and show the first level with a problem."""
        self.is_searching = False
        self.choose(next((n for n in range(len(self.cases)) if self._problems(n)), 0))

    def choose(self, index: int) -> None:
        self.index, proof = index, self.cases[index].proof
        if proof is not None and proof.shortest:
            self.player.show(proof.shortest)
        elif proof is not None:
            self.player.wait_at(proof.recipe)
        self.fill()

    # Par.

    def _marks(self, index: int) -> Level | None:
        return self.document.model.level[index] if self.document.kind == "campaign" else None

    def _new_par(self, index: int) -> int:
        """The fewest pieces, if they are known and are not its par already. Otherwise 0."""
        case, marks = self.cases[index], self._marks(index)
        if marks is None or not case.is_done:
            return 0
        is_par = (marks.by, marks.par, marks.medals) == ("pieces", case.fewest, ())
        return 0 if is_par else case.fewest

    @property
    def offered(self) -> dict[int, int]:
        """The new par that is on offer for each level, by its index.

        Levels that have medals, or a par of seconds or presses, are left alone.
        """
        marks = {index: self._marks(index) for index in range(len(self.cases))}
        free = (
            n for n, e in marks.items() if e and not e.medals and (e.by == "pieces" or not e.par)
        )
        return {index: par for index in free if (par := self._new_par(index))}

    def set_pars(self, pars: dict[int, int]) -> None:
        levels.set_pars(self.document, pars)
        self.fill()

    def forget_solution(self) -> None:
        self.document.set(solution=None)
        self.back()

    # The menu.

    def _problems(self, index: int) -> list[str]:
        case, marks = self.cases[index], self._marks(index)
        if (proof := case.proof) is None or not proof.is_done:
            return [case.error] if case.error else []
        par = proof.par_problem(marks) if marks else ""
        return [*filter(None, ["" if proof.is_solved else proof.words, par, proof.warning])]

    def _row(self, index: int) -> Widget:
        case, marks, problems = self.cases[index], self._marks(index), self._problems(index)
        note = tr_context("by the solver", "Not solved") if case.is_done else ""
        if case.fewest:
            note = tr_plural("{count} piece", "{count} pieces", case.fewest)
        if case.fewest and marks and marks.par and marks.by == "pieces":
            note = tr_list((note, tr("par {number}", number=tr_number(marks.par))))
        label = tr_join(". ", (str(index + 1), case.title))
        row = Button(label, partial(self.choose, index), note=note)
        row.is_faulty, row.is_marked = bool(problems), index == self.index and not self.is_searching
        return row

    def _chosen_rows(self) -> list[Widget]:
        """The buttons for the chosen level, which go under its row."""
        rows: list[Widget] = []
        if (proof := self.cases[self.index].proof) is None:
            return rows
        if proof.intended is not None:
            rows.append(Button(tr("Play yours"), partial(self.player.show, proof.intended)))
            if proof.shortest is not None and proof.shortest is not proof.intended:
                rows.append(
                    Button(tr("Play the shortest"), partial(self.player.show, proof.shortest))
                )
        if (par := self._new_par(self.index)) and self.index not in self.offered:
            act = partial(self.set_pars, {self.index: par})
            rows.append(Button(tr("Count pieces instead, with a par of {number}", number=par), act))
        if "solution" in self.document.tables:
            rows.append(Button(tr("Forget your solution"), self.forget_solution))
        return rows

    def fill(self) -> None:
        is_campaign, pars = self.document.kind == "campaign", self.offered
        rows = [*map(self._row, range(len(self.cases)))] if is_campaign else []
        top: list[Widget] = [Button(tr("Stop"), self.stop)]
        if not self.is_searching:
            rows[self.index + 1 : self.index + 1] = self._chosen_rows()
            offer = partial(self.set_pars, pars)
            note = tr_plural("{count} level", "{count} levels", len(pars))
            top = [Button(tr("Use the fewest as par"), offer, note=note)]
            top = top if pars else [Button(tr("Back to the editor"), self.back)]
        fill(self.menu, [*top, Heading(tr("Levels")), *rows] if is_campaign else [*rows, *top])

    @property
    def title(self) -> str:
        if self.is_searching:
            return tr("Proving")
        if self.done < len(self.cases):
            return tr("Stopped")
        return tr("Problems found") if any(map(self._problems, range(self.done))) else tr("Proved")

    @property
    def words(self) -> str:
        count = len(self.cases)
        if self.is_searching:
            place = tr("{number} of {count}", number=self.done + 1, count=count)
            return tr_join(": ", (place, self.cases[self.done].title))
        if self.document.kind != "campaign":
            return self._words_on(0)
        solved = sum(bool(each.fewest) for each in self.cases)
        result = tr_plural(
            "Solved: {solved} of {count} level.",
            "Solved: {solved} of {count} levels.",
            count,
            solved=solved,
        )
        stopped = tr("It was stopped with {number} to go.", number=count - self.done)
        return tr_join(" ", (result, stopped if self.done < count else ""))

    def _words_on(self, index: int) -> str:
        proof = self.cases[index].proof
        return tr_join(" ", self._problems(index)) or (
            proof.words if proof else tr("It has not been tried.")
        )

    @property
    def progress(self) -> float:
        proof = self.cases[self.done].proof
        return (self.done + (proof.progress if proof else 0)) / len(self.cases)

    def draw_menu(self, area: Box) -> None:
        """Draw the menu, and for a campaign, the findings on the chosen level under it."""
        if self.is_searching or self.document.kind != "campaign":
            self.menu.draw(area)
            return
        painter, under = self.painter, area.trimmed(top=area.height - _WORDS_HEIGHT)
        self.menu.draw(area.trimmed(bottom=_WORDS_HEIGHT + 8))
        painter.panel(under._replace(height=1), painter.skin.line, 0)
        words = tr(
            "Level {number}. {findings}", number=self.index + 1, findings=self._words_on(self.index)
        )
        painter.paragraph(words, under.trimmed(top=8), painter.skin.text)
