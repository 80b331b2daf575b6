"""The replays in the user's folder, the latest first."""

import datetime
from functools import partial
from pathlib import Path

from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.files.stored import high_scores
from tetris_ecs.files.stored.replays import replays_in
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.table_row import Column, Row


class ReplaysScreen(Page):
    """A row for each file, with the game's record if the scores have one."""

    title = "Replays"
    menu_width = None
    when_empty = "There are none yet. Every game that you finish will be here."

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.records: dict[str, high_scores.Record] = {}
        self._fill()

    def _fill(self) -> None:
        self.stage.guarded(
            lambda: self.records.update({e.replay: e for e in high_scores.records()})
        )
        self.menu.fill([self._row(*each) for each in replays_in(high_scores.replays_folder())])

    def _row(self, saved: float, path: Path) -> Row:
        record = self.records.get(path.name)
        when = datetime.datetime.fromtimestamp(saved).strftime("%Y-%m-%d %H:%M")
        columns: list[Column] = [(path.stem, 0.84, "left", True)]
        about = f"In {path.parent}."
        if record is not None:
            status = "kept" if record.kept else f"no. {record.rank}" if record.rank else ""
            columns = [
                (record.title, 0.46, "left", True),
                (record.name, 0.17, "left", False),
                (record.merit, 0.13, "right", True),
                (status, 0.08, "right", False),
            ]
            if not status:
                about = (
                    f"Only the latest {high_scores.MOST_LOOSE_REPLAYS} like this stay, unless kept."
                )
        columns.append((when, 0.16, "right", False))
        row = Row(path.name, columns, partial(go_to, self.stage, Route.VIEWER, path))
        row.about = about
        return row

    def _keep(self) -> None:
        if (record := self.records.get(self.menu.focused.label)) is not None:
            changed = record._replace(kept=not record.kept)
            self.stage.retries.save(("record", record.id), partial(high_scores.update, changed))
            self._fill()

    def press(self, key: str) -> None:
        if self.stage.keyboard.letter(key) in ("k", "pad:y"):
            self._keep()
        else:
            super().press(key)

    def more_legend(self) -> list[Entry]:
        if (record := self.records.get(self.menu.focused.label)) is None:
            return []
        key = "Pad Y" if self.stage.using_pad else "K"
        return [Entry(key, "stop keeping" if record.kept else "keep", self._keep)]
