"""The Rules, Mode and Theme tabs: the pages of a model's form, beside a board that plays itself."""

from collections.abc import Collection
from functools import partial

from tetris_ecs.app.editor.form import HELP_HEIGHT, DocumentForm
from tetris_ecs.app.editor.model.bindings import Binding, RulesBinding
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.app.editor.model.form_pages import keys_on, pages_in, remove_label
from tetris_ecs.app.editor.pane import GUTTER, LEFT, MIDDLE, EditorShell, Pane, fill
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.model_keys import ModelKey
from tetris_ecs.app.ui.showcase import Showcase
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.themes import contrast_note
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import Skin

SETTLE_SECONDS = 0.25  # So that a held arrow starts one new game, and not one for each step.
_LEAST_BOARD = 416  # Any narrower, and it would have no hold, previews or score.


class FormPane(Pane):
    """A tab with a page for each table of a model. Nothing here knows any key by its name."""

    zones = 2
    binding_kind = Binding

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.binding = self.binding_kind(document)
        self.form, self.showcase = DocumentForm(self.binding), Showcase(self.stage)
        self.page: Place = ()
        self.keys = {"delete": self._reset}
        self._latest, self._settle_in = document.recipe, 0.0

    def opened(self) -> None:
        super().opened()
        self._latest, self._settle_in = self.document.recipe, 0.0
        self._restart()

    def files_changed(self) -> None:
        self.form.forget_files()

    @property
    def part(self) -> Place:
        return *self.binding.within, *self.page

    def show_part(self, place: Place) -> None:
        pages = [key.place for key in pages_in(self.binding.root, self.binding.values)]
        self.page = _page_with(place[len(self.binding.within) :], pages)

    def _faults_by_page(self, pages: Collection[Place]) -> dict[Place, list[Fault]]:
        found, within = dict[Place, list[Fault]](), self.binding.within
        for fault in self.document.faults_in(within):
            found.setdefault(_page_with(fault.place[len(within) :], pages), []).append(fault)
        return found

    def close(self) -> None:
        self.showcase.show(None, lambda: None)

    def _reset(self) -> None:
        if self.zone == MIDDLE:
            self.form.reset(self.middle.focused)

    def turn_to(self, page: Place) -> None:
        self.page = page
        self.middle.fill([], 0)

    def follow_focus(self) -> None:
        if self.zone == LEFT and isinstance(self.left.focused, Button):
            self.left.focused.activate()

    def fill(self) -> None:
        pages = {key.place: key for key in pages_in(self.binding.root, self.binding.values)}
        self.page = self.page if self.page in pages else ()
        rows, faults = list[Widget](), self._faults_by_page(pages)
        for place, key in pages.items():
            rows.append(Button(_title_of(key), partial(self.turn_to, place)))
            rows[-1].is_marked, rows[-1].height = place == self.page, 32
            rows[-1].is_faulty = place in faults
        fill(self.left, [*self.holder_rows(), *rows])
        page = pages[self.page]
        rows = self.form.rows(keys_on(page))
        if self.page and isinstance(self.page[-1], int):
            rows.append(Button(remove_label(page), partial(self.binding.put, page, None)))
        fill(self.middle, self.with_faults(rows, faults.get(self.page, ())))

    def holder_rows(self) -> list[Widget]:
        return []

    def shown(self) -> Recipe:
        """The game that the board beside the form plays."""
        return self.document.recipe

    def update(self, seconds: float) -> None:
        if self._latest is not self.document.recipe:
            self._latest, self._settle_in = self.document.recipe, SETTLE_SECONDS
        elif self._settle_in > 0:
            self._settle_in -= seconds
            if self._settle_in <= 0:
                self._restart()
        self.showcase.update(seconds)

    def _restart(self) -> None:
        recipe = self.shown()
        self.showcase.show(recipe, lambda: recipe)

    def lay_out(self, body: Box) -> list[Box]:
        left = body._replace(width=min(184, body.width * 0.165))
        rest = body.trimmed(left=left.width + GUTTER)
        middle = rest._replace(width=min(440, rest.width - _LEAST_BOARD - GUTTER + 24))
        return [left, middle, rest.trimmed(left=middle.width + GUTTER, right=-24)]

    def draw(self, seconds: float) -> None:
        left, middle, right = self.boxes
        self.left.draw(left)
        self.middle.draw(middle.trimmed(bottom=HELP_HEIGHT))
        self.form.draw_help(self.painter, middle, self.middle.focused)
        self.draw_board(right, seconds)

    def draw_board(self, box: Box, seconds: float) -> None:
        self.showcase.scene.draw(seconds, box, calm=True)
        self.painter.paragraph(self.showcase.problem, box.inset(24), self.painter.skin.danger)

    def legend(self) -> list[LegendEntry]:
        is_set = self.zone == MIDDLE and self.middle.focused.is_marked
        return [LegendEntry("Del" if is_set else "", tr("reset"), self._reset)]


def _page_with(place: Place, pages: Collection[Place]) -> Place:
    """The page of the innermost table that the place is in."""
    return max((each for each in pages if place[: len(each)] == each), key=len)


def _title_of(table: ModelKey) -> str:
    if not table.place:
        return tr("General")
    index = table.place[-1]
    return tr_join(" ", (table.label, str(index + 1))) if isinstance(index, int) else table.label


class RulesPane(FormPane):
    """The Rules tab: a rule set of its own, or the rules of the puzzle or the mode."""

    binding_kind = RulesBinding

    def holder_rows(self) -> list[Widget]:
        return self.holder_choice("rules")

    def shown(self) -> Recipe:
        """The game to show. A puzzle would soon be over, so its rules play on an empty board."""
        recipe = self.document.recipe
        if self.document.kind != "puzzle":
            return recipe
        pieces = {"queue": (), "pattern": "", "held": None, "queue_only": False}
        return recipe.changed(mode=Mode(), board=(), **pieces)


class ThemePane(FormPane):
    """The Theme tab. Only the board is drawn in the theme, so the form can always be read."""

    skin: Skin

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.skin, self._seconds = Skin(document.model), 0.0

    def fill(self) -> None:
        super().fill()
        if self.skin.theme != self.document.model:
            self.skin = Skin(self.document.model)

    def draw_board(self, box: Box, seconds: float) -> None:
        painter, box = self.painter, box.trimmed(right=8)
        self._seconds += 0 if self.stage.settings.calm else seconds
        with painter.using_skin(self.skin, box, self._seconds):
            super().draw_board(box, seconds)
        painter.outline(box.inset(-1), painter.skin.line, 0, 1)
        if note := contrast_note(self.skin.theme):
            painter.panel(strip := box.trimmed(top=box.height - 76), painter.skin.ground, 0)
            painter.paragraph(note, strip.inset(8), painter.skin.danger)
