"""The editor's Campaign tab."""

import contextlib
import os
from functools import partial
from pathlib import Path

from tetris_ecs.app.editor.banner import Banner
from tetris_ecs.app.editor.file_menu import nothing
from tetris_ecs.app.editor.fixing import ask_to_fix
from tetris_ecs.app.editor.form import HELP_HEIGHT, DocumentForm
from tetris_ecs.app.editor.model import levels
from tetris_ecs.app.editor.model.bindings import Binding
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import titles_of, works
from tetris_ecs.app.editor.pane import GUTTER, LEFT, MIDDLE, RIGHT, EditorShell, Pane, fill
from tetris_ecs.app.editor.proving import LevelToProve, ProofScreen
from tetris_ecs.app.editor.thumbnails import Previews, PuzzleRow
from tetris_ecs.app.ui.fields import Note, compact
from tetris_ecs.app.ui.grid import GAP
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Heading, Widget
from tetris_ecs.content.campaigns import SHARED_KEYS, Level
from tetris_ecs.content.files.places import THEMES
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.themes import load_theme
from tetris_ecs.play.medals import amount_words, mark_words
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import Skin

_LINK = tr("Make them name the campaign's pack and rules, in place of having copies.")
_PROVE = tr("Solve every level, and find the fewest pieces that win each.")
_EXPORT = tr("Make one file to hand over, with the levels, rules, shapes and theme.")


class LevelRow(PuzzleRow):
    """The row of one level, which can be dragged to another place in the campaign."""

    def __init__(self, pane: "CampaignPane", index: int, level: Level, path: Path) -> None:
        super().__init__(
            tr("Level {number}", number=index + 1), path, pane.previews, pane.edit_level
        )
        self.pane, self.index, self.number = pane, index, f"{index + 1}.  "
        self.is_marked, self.verb = index == pane.index, tr("edit")
        self.is_faulty = bool(pane.document.faults_in(("level", index)))
        if level.medals:
            self.note = mark_words(level, MEDALS[-1], level.medals[-1])
        elif level.par:
            self.note = tr("Par: {amount}", amount=amount_words(level, level.par))

    def activate(self) -> None:
        self.pane.index = self.index
        super().activate()

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box, focused)
        for y in (-6, 0, 6):
            grip = Box(box.right - 26, box.mid_y + y - 1, 14, 2)
            stage.painter.panel(grip, stage.painter.skin.quiet, 1)

        def drag() -> None:
            self.pane.move_to(self.index + int((stage.pointer[1] - box.y) // (box.height + GAP)))

        grab = partial(self.pane.select, self.index)
        stage.hit_areas[-1] = HitArea(
            box, self.key, grab, stage.hit_areas[-1].hover, drag, self.pane.end
        )


class CampaignPane(Pane):
    """The tab that lists a campaign's levels, between its form and the chosen level's form."""

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.binding = Binding(document)
        self.form, self.previews = DocumentForm(self.binding), Previews(host.workspace)
        self.index = 0
        self._linked_to = self._shared  # As they were when its levels were last linked.
        self.keys = {
            "delete": self._delete,
            "pageup": lambda: self.move_to(self.index - 1),
            "pagedown": lambda: self.move_to(self.index + 1),
            "f6": host.solve,
        }

    @property
    def puzzles(self) -> tuple[Path, ...]:
        return self.document.puzzles

    def opened(self) -> None:
        super().opened()
        if (puzzle := self.host.workspace.get("puzzle")) and puzzle.path in self.puzzles:
            self.select(self.puzzles.index(puzzle.place))

    def files_changed(self) -> None:
        self.form.forget_files()
        self.previews.forget()

    @property
    def part(self) -> Place:
        return "level", self.index

    def show_part(self, place: Place) -> None:
        if place[:1] == ("level",) and isinstance(index := [*place, None][1], int):
            self.select(index)

    def recipe(self) -> Recipe:
        """The chosen level's recipe. It also sets `skin` to the campaign's theme."""
        if not self.puzzles:
            raise TetrisError(tr("The campaign has no levels yet."))
        theme, path = self.document.model.theme, self.puzzles[self.index]
        self.skin = Skin(load_theme(THEMES.find(theme, self.document.place))) if theme else None
        return self.host.workspace.as_it_stands(path).trial()

    def select(self, index: int) -> None:
        self.index = index
        self.fill()
        self.middle.fill(self.middle.widgets, self.index)

    def follow_focus(self) -> None:
        if self.zone == MIDDLE and isinstance(self.middle.focused, LevelRow):
            self.index = self.middle.focused.index

    def move_to(self, place: int) -> None:
        if self.puzzles and (place := max(0, min(place, len(self.puzzles) - 1))) != self.index:
            levels.move_level(self.document, self.index, place)
            self.select(place)

    def edit_level(self) -> None:
        """Open the chosen level. A built-in one opens as a copy, which replaces it once saved."""
        path, workspace = self.puzzles[self.index], self.host.workspace
        faults = self.document.faults_in(self.part)
        if faults and not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a very long name)
            ask_to_fix(self.stage, self.document, faults[0])
        elif (
            workspace.joining
            and workspace.joining.replaces == path
            and workspace.joining.puzzle in workspace.documents
        ):
            self.host.show("puzzle")
        elif not workspace.at(path) and (copy := Document.open(path)).path is None:
            self.start_level(copy, self.document, path)
        else:
            self.host.file_menu.go_to(path)

    def remove_level(self) -> None:
        if self.puzzles:
            levels.remove_level(self.document, self.index)

    def _delete(self) -> None:
        if self.zone == MIDDLE:
            self.remove_level()
        else:
            self.form.reset(self.menus[self.zone].focused)

    def new_level(self) -> None:
        def start() -> None:
            last = None
            with contextlib.suppress(TetrisError, IndexError):
                last = Document.open(self.puzzles[-1])
            self.start_level_after(last, self.document)

        puzzle = self.host.workspace.get("puzzle")
        self.host.file_menu.offer_to_save(start, only=[puzzle])

    def prove_all(self) -> None:
        if not self.puzzles:
            raise TetrisError(tr("The campaign has no levels yet."))
        cases = [
            LevelToProve(path.stem, partial(self.host.workspace.as_it_stands, path), str(path))
            for path in self.puzzles
        ]
        self.stage.open(ProofScreen, self.document, cases)

    # The pack and the rules that the levels share.

    @property
    def _shared(self) -> list[object]:
        return [self.document.tables.get(key) for key in SHARED_KEYS]

    def banner(self) -> Banner | None:
        if self.puzzles and any(self._shared) and self._shared != self._linked_to:
            words = tr(
                "New levels get these shapes and rules. The others keep theirs until you link them."
            )
            return Banner(words, tr("Link them"), self.link)
        if (
            any(self._shared)
            or (count := self.host.workspace.project.count_copies(self.puzzles)) < 2
        ):
            return None
        words = tr(
            "{number} levels have their own copies of shapes or rules, and could share one.",
            number=count,
        )
        return Banner(words, tr("Link them"), self.link)

    def link(self, *, may_differ: bool = False) -> None:
        """Make the levels name the campaign's pack and rules, in place of having copies.

        This changes the files themselves, so it first asks about any unsaved work in them.
        """
        host, document = self.host, self.document

        def link() -> None:
            host.show("campaign")
            done, left = host.library.link(document, may_differ=may_differ)
            self._linked_to = self._shared
            news = (
                [tr("Linked {titles}. Undo takes that back.", titles=titles_of(done))]
                if done
                else []
            )
            if left and not may_differ:
                again = partial(self.link, may_differ=True)
                warning = tr(
                    "{titles} would play differently with the campaign's shapes and rules. "
                    "Players' medals for such a level start again.",
                    titles=titles_of(left),
                )
                answers: Acts = {
                    tr("Leave those as they are"): nothing,
                    tr("Link those too"): again,
                }
                host.file_menu.ask(
                    tr("Some levels differ"), tr_join(" ", [*news, warning]), answers
                )
            else:
                if left:
                    news.append(tr("{titles} cannot be played with them.", titles=titles_of(left)))
                words = tr_join(" ", news) or tr("All are linked already.")
                self.stage.notices.add(words, topic="editor")

        parts = [each for each in host.workspace.documents if each.path in self.puzzles]
        host.file_menu.offer_to_save(link, only=[*parts, *host.workspace.unsaved_under(document)])

    def choose_puzzle(self) -> None:
        question = self.host.file_menu.ask(tr("Add a puzzle"), "", {})

        def add(path: Path) -> None:
            self.select(levels.put_level(self.document, path))

        rows: list[Widget] = []
        taken = {*self.puzzles}
        free = [work for work in works("puzzle", built_in=True) if work.path not in taken]
        for title, is_own in (
            (tr_context("files", "Yours"), True),
            (tr("From the game and its bundles"), False),
        ):
            paths = [work.path for work in free if work.is_own == is_own]
            rows += [Heading(title)] if paths else []
            for path in paths:
                act = partial(question.answer, partial(add, path))
                rows.append(PuzzleRow(path.stem, path, self.previews, act))
        question.menu.fill(rows)

    def fill(self) -> None:
        document, keys = self.document, self.binding.root.keys
        self.index = max(0, min(self.index, len(self.puzzles) - 1))
        own = self.form.rows(key for key in keys if key.name not in ("level", "id"))
        faults = [e for e in document.faults if e.place[0] != "level" or not e.place[1:]]
        buttons = [
            Button(tr("Link the levels"), self.link, _LINK),
            Button(tr("Prove all"), self.prove_all, _PROVE),
            Button(tr("Export as a bundle"), self.host.share_menu.export, _EXPORT),
        ]
        fill(self.left, [*self.with_faults(own, faults), *buttons])
        pairs = enumerate(zip(document.model.level, self.puzzles, strict=True))
        rows: list[Widget] = [LevelRow(self, index, *pair) for index, pair in pairs]
        rows += [
            Button(tr("+  Add a puzzle"), self.choose_puzzle),
            Button(tr("+  New level"), self.new_level),
        ]
        self.middle.fill([*map(compact, rows)])
        if not self.puzzles:
            words = tr("A campaign is puzzles in order. Add one that is saved, or make one.")
            fill(self.right, [Note(words, 4)])
            return
        level = next(key for key in keys if key.name == "level").nth(self.index)
        rows = [
            *self.form.rows(key for key in level.keys if key.name != "puzzle"),
            Button(tr("Edit it"), self.edit_level),
            Button(tr("Solve it"), self.host.solve, note="F6"),
            Button(tr("Move it up"), self.keys["pageup"], note=tr_context("key", "PgUp")),
            Button(tr("Move it down"), self.keys["pagedown"], note=tr_context("key", "PgDn")),
            Button(tr("Remove it"), self.remove_level, tr("Its file stays in the library.")),
        ]
        faults = document.faults_in(self.part)
        fill(
            self.right,
            [Heading(tr("Level {number}", number=self.index + 1)), *self.with_faults(rows, faults)],
        )

    def lay_out(self, body: Box) -> list[Box]:
        side = min(320, body.width * 0.29)
        middle = body.trimmed(left=side + GUTTER, right=side + GUTTER)
        return [body._replace(width=side), middle, body.trimmed(left=body.width - side)]

    def update(self, seconds: float) -> None:
        self.middle.load()

    def draw(self, seconds: float) -> None:
        self.middle.draw(self.boxes[MIDDLE])
        for zone in LEFT, RIGHT:
            menu, box = self.menus[zone], self.boxes[zone]
            menu.draw(box.trimmed(bottom=HELP_HEIGHT))
            if zone == self.zone and menu.focused.can_focus:
                self.form.draw_help(self.painter, box, menu.focused)

    def legend(self) -> list[LegendEntry]:
        if self.zone != MIDDLE or not self.puzzles:
            return []
        return [
            LegendEntry("PgUp PgDn", tr("reorder")),
            LegendEntry("Del", tr("remove"), self.remove_level),
        ]
