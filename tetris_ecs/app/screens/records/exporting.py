"""The dialogs that export a replay, as a GIF or as a copy with a readable name."""

import time
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path

from tetris_ecs.app.ui.dialog import Dialog, QuestionDialog
from tetris_ecs.app.ui.inputs import Slider
from tetris_ecs.app.ui.replay_trust import replay_screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Widget
from tetris_ecs.content.files.folders import exports_folder
from tetris_ecs.content.files.saving import NewFile, disk_errors
from tetris_ecs.content.files.toml_reader import read_bytes
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.replay_names import name_of_file, name_of_record
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX, read_header
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_REPLAY_BYTES
from tetris_ecs.rules.translatable import as_text, tr, tr_join, tr_number
from tetris_ecs.view.render.export import Export

WORK_SECONDS = 0.03  # In each frame.


def show_folder(stage: Stage, folder: Path) -> None:
    """Open a folder in the file manager or, if there is none, put its path on the clipboard."""
    with disk_errors(folder, "made"):
        folder.mkdir(parents=True, exist_ok=True)
    if stage.open_folder(folder):
        stage.notices.add(tr("Opening {folder}", folder=folder))
    else:
        stage.clipboard.text = str(folder)
        stage.notices.add(
            tr(
                "No file manager could be opened. The clipboard has the path: {folder}",
                folder=folder,
            )
        )


def save_copy(replay: Path, name: str) -> Path:
    """Copy a replay to the folder of exports, and return the copy's path."""
    data = read_bytes(replay, MAX_REPLAY_BYTES)
    copy = NewFile(exports_folder() / f"{name}{REPLAY_SUFFIX}")
    with copy.saving() as file:
        file.write(data)
    return copy.path


class ExportDialog(QuestionDialog):
    """A dialog that asks what to make of a replay. Of a match, a GIF shows one round."""

    def __init__(self, stage: Stage, replay: Path, record: Record | None = None) -> None:
        header = read_header(replay)
        self.replay, self.rounds = replay, header.rounds_after + 1
        self.name = name_of_record(record) if record else name_of_file(replay, header)
        super().__init__(stage, tr("Export"), self.name, {})
        numbers = range(1, self.rounds + 1)
        self.round = Slider(
            tr("Round for the GIF"),
            numbers,
            self.rounds,
            lambda _: None,
            lambda number: tr("{number} of {total}", number=number, total=self.rounds),
        )
        whole = tr("All the rounds") if self.rounds > 1 else ""
        rows: list[Widget] = [
            Button(tr("Make a GIF"), partial(self.answer, self._make_gif)),
            *([self.round] if self.rounds > 1 else []),
            Button(
                tr("Save a copy of the replay"), partial(self.answer, self._save_copy), note=whole
            ),
            Button(tr("Show the folder of exports"), partial(show_folder, stage, exports_folder())),
        ]
        self.menu.fill(rows)

    def _make_gif(self) -> None:
        number = int(self.round.value)
        name = f"{self.name} round {number}" if self.rounds > 1 else self.name

        def film(playback: Playback) -> GifDialog:
            playback.open_round(min(number, len(playback.rounds)) - 1)
            return GifDialog(self.stage, playback, exports_folder() / f"{name}.gif")

        self.stage.open(replay_screen, self.replay, film)

    def _save_copy(self) -> None:
        _say_saved(self.stage, tr("The copy is saved"), save_copy(self.replay, self.name))


class GifDialog(Dialog):
    """A progress bar while a GIF is made, a little in each frame. Leaving it leaves no file."""

    back_word = tr("cancel")

    def __init__(self, stage: Stage, playback: Playback, path: Path) -> None:
        super().__init__(stage)
        suggested = suggested_theme(playback.replay.header.setup.rules)
        theme = stage.skins.choose(stage.settings.theme, suggested).theme
        language = stage.painter.language.code
        self.export = Export(playback, theme, 0, playback.length, language=language)
        self.file = NewFile(path)
        self._steps = self._write()

    def _write(self) -> Generator[None, None, None]:
        with self.file.saving() as file:
            yield from self.export.steps(self.painter.context, file)

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + WORK_SECONDS
        try:
            for _ in self._steps:
                if time.perf_counter() >= deadline:
                    return
        except TetrisError:
            self.stage.pop()
            raise
        self.stage.pop()
        _say_saved(self.stage, tr("The GIF is saved"), self.file.path, self._remarks())

    def _remarks(self) -> list[str]:
        playback, speed = self.export.playback, self.export.speed
        faster = tr("It runs at {speed} times the speed, to fit.", speed=tr_number(speed, ".1f"))
        return [faster if speed > 1 else "", *playback.notices, as_text(playback.desync or "")]

    def draw(self, seconds: float) -> None:
        share = self.export.share
        self.draw_progress(tr("Making the GIF"), share, tr_number(share, ".0%"))

    def close(self) -> None:
        self._steps.close()


def _say_saved(stage: Stage, title: str, path: Path, remarks: Iterable[str] = ()) -> None:
    answers: Acts = {
        tr("Show the folder"): partial(show_folder, stage, path.parent),
        tr("Done"): lambda: None,
    }
    where = tr("It is “{name}”, in {folder}.", name=path.name, folder=path.parent)
    words = tr_join(" ", [where, *remarks])
    stage.open(QuestionDialog, title, words, answers).back_word = tr("done")
