"""The profile's replays, the latest first, a page at a time."""

import contextlib
import itertools
import os
from collections.abc import Generator
from functools import partial
from pathlib import Path

from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.high_scores import Record
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX
from tetris_ecs.rules.errors import TetrisError

PAGE = 50
_BATCH = 100  # Files that are looked at in one frame.


class ReplaysScreen(Page):
    """The scores list the games. Files that they lack are looked for once the screen is open."""

    title = "Replays"
    menu_width = None
    when_empty = "There are none yet. Every game that you finish will be here."

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.records: dict[str, Record] = {}  # Of this page, by file name.
        self.strays: list[Path] = []
        self._pages: list[tuple[int, ...]] = [()]  # For each so far, the id that it comes after.
        self._older: int | None = None
        self._looking = self._look_for_strays()
        self.uncover()

    def uncover(self) -> None:
        found: list[Record] = []
        self.stage.guarded(lambda: found.extend(high_scores.latest(PAGE + 1, *self._pages[-1])))
        self._older = found[PAGE - 1].id if len(found) > PAGE else None
        self.records = {}
        for record in found[:PAGE]:  # Of the boards that share a replay, the profile's own.
            if not self.records.setdefault(record.replay, record).counts and record.counts:
                self.records[record.replay] = record
        self._fill()

    def _look_for_strays(self) -> Generator[bool, None, None]:
        """Such as a friend's, copied into the folder. Gives whether it has found more."""
        folder = high_scores.replays_folder()
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            names = (each.name for each in entries if each.name.endswith(REPLAY_SUFFIX))
            while batch := list(itertools.islice(names, _BATCH)):
                known: set[str] = set()
                with contextlib.suppress(TetrisError):  # Opening the screen has told of that.
                    known = {each.replay for each in high_scores.with_replays(batch)}
                self.strays += [folder / name for name in batch if name not in known]
                yield len(known) < len(batch)

    def update(self, seconds: float) -> None:
        if next(self._looking, False):
            self._fill()

    def _fill(self) -> None:
        rows: list[Widget] = [*map(self._row, self.records.values())]
        if len(self._pages) > 1:
            rows.insert(0, Button("Newer", partial(self._turn, self._pages[:-1])))
        if self._older is not None:
            rows.append(Button("Older", partial(self._turn, [*self._pages, (self._older,)])))
        if self.strays and len(self._pages) == 1:
            strays = [self._stray_row(path) for path in sorted(self.strays, reverse=True)]
            rows += [Heading("Other files in the folder"), *strays]
        self.menu.fill(rows, self.menu.focused.label)

    def _turn(self, pages: list[tuple[int, ...]]) -> None:
        self._pages = pages
        self.uncover()
        self.menu.fill(self.menu.widgets, 0)

    def _row(self, record: Record) -> TableRow:
        status = "kept" if record.pinned else f"no. {record.rank}" if record.rank else ""
        title = " · ".join(filter(None, (record.verdict, record.short_title)))
        columns: list[Column] = [
            (title, 0.46, "left", True),
            (record.name, 0.16, "left", False),
            (record.merit, 0.13, "right", True),
            (status, 0.08, "right", False),
            (record.played[:16].replace("T", " "), 0.17, "right", False),
        ]
        path = record.replay_path
        row = TableRow(record.replay, columns, partial(open_viewer, self.stage, path))
        loose = f"Only the latest {high_scores.MOST_LOOSE_REPLAYS} like this stay, unless kept."
        row.about = f"In {path.parent}." if status else loose
        return row

    def _stray_row(self, path: Path) -> TableRow:
        columns: list[Column] = [(path.stem, 1, "left", True)]
        row = TableRow(path.name, columns, partial(open_viewer, self.stage, path))
        row.about = f"In {path.parent}."
        return row

    def _keep(self) -> None:
        if (record := self.records.get(self.menu.focused.label)) is not None:
            changed = record._replace(pinned=not record.pinned)
            self.stage.retries.save(("record", record.id), partial(high_scores.update, changed))
            self.uncover()

    def press(self, key: str) -> None:
        if self.stage.keyboard.letter(key) in ("k", "pad:y"):
            self._keep()
        else:
            super().press(key)

    def more_legend(self) -> list[LegendEntry]:
        if (record := self.records.get(self.menu.focused.label)) is None:
            return []
        key = "Pad Y" if self.stage.using_pad else "K"
        return [LegendEntry(key, "stop keeping" if record.pinned else "keep", self._keep)]

    def close(self) -> None:
        self._looking.close()
