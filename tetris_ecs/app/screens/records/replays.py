"""The list of a profile's replays, the latest first."""

import contextlib
import itertools
import os
from collections.abc import Generator
from functools import partial
from pathlib import Path

from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.screens.records.exporting import ExportDialog, show_folder
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.app.ui.widgets import Heading, Widget, draw_button
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.records import Record, replays_folder
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.geometry import Box

RECORDS_A_READ = 50
_BATCH = 100  # Files that are looked at in one frame.
_BUTTON_WIDTH = 80


class FileRow(TableRow):
    """The row of a replay file, which opens it in the viewer.

    It ends in a button that exports it, since a pointer on its way to the legend moves the focus.
    """

    record: Record | None = None

    def __init__(self, stage: Stage, path: Path, columns: list[Column]) -> None:
        super().__init__(path.name, columns, partial(open_viewer, stage, path))
        self.stage, self.path = stage, path
        self.about = tr("In {folder}.", folder=path.parent)

    def export(self) -> None:
        self.stage.open(ExportDialog, self.path, self.record)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box.trimmed(right=_BUTTON_WIDTH), focused)
        if focused:
            button = box.trimmed(left=box.width - _BUTTON_WIDTH - 6).inset(6)
            draw_button(stage, button, tr("Export"), self.export, lit=True)

    def legend(self, stage: Stage) -> list[LegendEntry]:
        return [shortcut(stage, ("e", "pad:x"), tr("export"), self.export)]


class ReplayRow(FileRow):
    """The row of a game that is in the score database."""

    record: Record

    def __init__(self, stage: Stage, record: Record) -> None:
        place = tr("no. {rank}", rank=record.rank) if record.rank else ""
        status = tr("pinned") if record.pinned else place
        # A verdict names the opponents already.
        game = record.title.removesuffix(" · with opponents") if record.verdict else record.title
        title = tr_join(" · ", (record.verdict, record._replace(title=game).short_title))
        columns: list[Column] = [
            (title, 0.43, "left", True),
            (record.shown_name, 0.16, "left", False),
            (record.merit, 0.14, "right", True),
            (status, 0.08, "right", False),
            (record.played[:16].replace("T", " "), 0.19, "right", False),
        ]
        super().__init__(stage, record.replay_path, columns)
        self.record = record
        if not status:
            most = high_scores.MOST_LOOSE_REPLAYS
            self.about = tr(
                "Only the latest {limit} unranked replays stay, unless you pin them.", limit=most
            )
        if record.verdict:  # Its column may be too narrow for all of it.
            self.about = tr_join(" · ", (title, self.about))


class ReplaysScreen(Page):
    """The games in the score database, and under them any other replay files in the folder.

    Older games are read as the focus nears them, and the folder is searched a little in each frame.
    """

    title = tr("Replays")
    menu_width = None
    when_empty = tr("There are none yet. Every game that you finish will be here.")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._games: dict[str, ReplayRow] = {}  # By the replay's file name.
        self._strays: list[TableRow] = []
        self._records_read = 0
        self._oldest_id: int | None = None  # Of the records read, or None if no more are left.
        self._looking = self._look_for_strays()
        self.uncover()

    def uncover(self) -> None:
        count = max(RECORDS_A_READ, self._records_read)
        self._games, self._records_read = {}, 0
        self._read(count)

    def _read(self, count: int, *before_id: int) -> None:
        """Read this many more records, and add their rows."""
        found: list[Record] = []
        self.stage.guarded(lambda: found.extend(high_scores.latest(count, *before_id)))
        self._records_read += len(found)
        self._oldest_id = found[-1].id if len(found) == count else None
        for record in found:  # Where several boards share a replay, the profile's own is shown.
            other = self._games.get(record.replay)
            if other is None or (record.counts and not other.record.counts):
                self._games[record.replay] = ReplayRow(self.stage, record)
        self._fill()

    def _look_for_strays(self) -> Generator[bool, None, None]:
        """Find the files that the database lacks, such as a friend's that was copied in.

        It yields after each batch of files, and tells whether that had any.
        """
        folder = replays_folder()
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            names = (each.name for each in entries if each.name.endswith(REPLAY_SUFFIX))
            while batch := list(itertools.islice(names, _BATCH)):
                known: set[str] = set()
                with contextlib.suppress(TetrisError):  # Reading the records has reported that.
                    known = {each.replay for each in high_scores.with_replays(batch)}
                self._strays += [
                    self._stray_row(folder / name) for name in batch if name not in known
                ]
                yield len(known) < len(batch)

    def update(self, seconds: float) -> None:
        if next(self._looking, False):
            self._fill()
        rows_below = len(self._games) - self.menu.index
        if self._oldest_id is not None and 0 < rows_below <= RECORDS_A_READ / 2:
            self._read(RECORDS_A_READ, self._oldest_id)

    def _fill(self) -> None:
        rows: list[Widget] = [*self._games.values()]
        if self._strays:
            self._strays.sort(key=lambda row: row.label, reverse=True)
            rows += [Heading(tr("Other files in the folder")), *self._strays]
        self.menu.fill(rows, self.menu.focused.label)

    def _stray_row(self, path: Path) -> TableRow:
        return FileRow(self.stage, path, [(path.stem, 1, "left", True)])

    def _toggle_pin(self) -> None:
        if isinstance(row := self.menu.focused, ReplayRow):
            changed = row.record._replace(pinned=not row.record.pinned)
            self.stage.retries.save(("record", changed.id), partial(high_scores.update, changed))
            self.uncover()

    def more_legend(self) -> list[LegendEntry]:
        show = partial(show_folder, self.stage, replays_folder())
        folder = shortcut(self.stage, ("f", "pad:back"), tr("show the folder"), show)
        if not isinstance(row := self.menu.focused, ReplayRow):
            return [folder]
        word = tr("unpin") if row.record.pinned else tr("pin")
        return [shortcut(self.stage, ("k", "pad:y"), word, self._toggle_pin), folder]

    def close(self) -> None:
        self._looking.close()
