"""What the editor can make of the pages of a fumen."""

from collections.abc import Callable

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.ui.fumen_dialog import FumenDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.fumen_puzzles import pages_as_drill, pages_as_levels, pages_as_puzzle
from tetris_ecs.rules.translatable import tr


class FumenPagesDialog(FumenDialog):
    """A dialog that asks what to make of the pages of a fumen, before any is opened.

    `open_page` is given a page's number, `take` a puzzle or a drill, and `take_levels` the levels
    of a campaign.
    """

    def __init__(
        self,
        stage: Stage,
        code: str,
        open_page: Callable[[int], object],
        take: Callable[[Document], object],
        take_levels: Callable[[list[Tables]], object],
    ) -> None:
        super().__init__(stage, code)
        self.offer(
            tr("Open this page"),
            tr("Its board becomes a puzzle."),
            lambda number: self._leave(open_page, number),
        )
        self.offer(
            tr("Make a puzzle of the sequence"),
            tr("The pieces placed from this page on become its queue."),
            lambda number: self._leave(take, Document("puzzle", pages_as_puzzle(code, number))),
        )
        self.offer(
            tr("Make a drill of the sequence"),
            tr("Each piece placed from this page on gets an outline to fill."),
            lambda number: self._leave(take, Document("mode", pages_as_drill(code, number))),
        )
        self.offer(
            tr("Make a campaign of the pages"),
            tr("From here on, each is a level, with its comment as the hint."),
            lambda number: self._leave(take_levels, pages_as_levels(code, number)),
        )

    def _leave(self, act: Callable[..., object], given: object) -> None:
        self.stage.pop()
        act(given)
