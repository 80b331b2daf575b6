"""The dialogs that export a bundle as a program: the choice of a build, and the progress."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tetris_ecs.app.desktop.exporting.builds import (
    BuildSystem,
    builds_folder,
    kept_builds,
    own_builds,
    platform_in,
)
from tetris_ecs.app.desktop.exporting.game import game_to_export
from tetris_ecs.app.desktop.exporting.joining import export_game
from tetris_ecs.app.screens.options.games import GamesScreen
from tetris_ecs.app.screens.records.exporting import show_folder
from tetris_ecs.app.ui.dialog import Dialog, QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button
from tetris_ecs.content.files.bundles import Bundle
from tetris_ecs.content.files.folders import exports_folder, frozen_program
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join, tr_list, tr_number

LOOK_AGAIN_SECONDS = 1.0  # So a build that is put in the folder appears by itself.
_WHAT_IT_DOES = tr(
    "This makes a program that starts straight into the game, with its own name, icon and saves."
)
_HOW_TO_ADD = tr(
    "Each system needs its build: the archive of Tetris ECS that you download for it. Drop one on "
    "this window, or put it in the folder of builds."
)
_FOR_SYSTEM = {
    BuildSystem.LINUX: tr("For Linux"),
    BuildSystem.WINDOWS: tr("For Windows"),
    BuildSystem.MACOS: tr("For macOS"),
}


def offer_build(stage: Stage, build: Path) -> None:
    """Offer to export the chosen game with a build that has been dropped on the window."""
    if isinstance(screen := stage.top, GamesScreen) and (bundle := screen.focused_bundle):
        stage.open(BuildsDialog, bundle)
    if isinstance(dialog := stage.top, BuildsDialog):
        dialog.add(build)
    else:
        stage.notices.add(tr("That is a build. To export a game with it, drop it on Bundles."))


class BuildsDialog(QuestionDialog):
    """A dialog with a button for each build that a bundle can be exported with."""

    def __init__(self, stage: Stage, bundle: Bundle) -> None:
        title = tr("Export {name}", name=bundle.manifest.name)
        super().__init__(stage, title, tr_join(" ", (_WHAT_IT_DOES, _HOW_TO_ADD)), {})
        self.bundle = bundle
        self._dropped: list[Path] = []
        self._look_in = LOOK_AGAIN_SECONDS
        self._fill(self._find())

    def _find(self) -> list[Path]:
        return list(dict.fromkeys([*self._dropped, *own_builds(), *kept_builds()]))

    def _fill(self, builds: list[Path]) -> None:
        self._builds = builds
        rows = [self._row(build) for build in builds]
        if len(builds) > 1:
            rows.append(Button(tr("For all of them"), partial(self._export, builds)))
        show = partial(show_folder, self.stage, builds_folder())
        self.menu.fill([*rows, Button(tr("Show the folder of builds"), show)], 0)

    def _row(self, build: Path) -> Button:
        system, _ = platform_in(build.name)
        if frozen_program() and build in own_builds():
            label, note = tr("For this system"), ""
        else:
            label, note = (_FOR_SYSTEM[system], build.name) if system else (build.name, "")
        row = Button(label, partial(self._export, [build]), note=note)
        row.key, row.verb = str(build), tr("export")  # Two may be for one system.
        return row

    def add(self, build: Path) -> None:
        """Offer a build that has been dropped on the window, with the focus on it."""
        self._dropped.insert(0, build)
        self._fill(self._find())

    def _export(self, builds: Sequence[Path]) -> None:
        self.answer(partial(self.stage.open, ExportingDialog, self.bundle, builds))

    def update(self, seconds: float) -> None:
        self._look_in -= seconds
        if self._look_in <= 0:
            self._look_in = LOOK_AGAIN_SECONDS
            if (builds := self._find()) != self._builds:
                self._fill(builds)


class ExportingDialog(Dialog):
    """A progress bar while another thread exports. Leaving it leaves no part of a file."""

    back_word = tr("cancel")

    def __init__(self, stage: Stage, bundle: Bundle, builds: Sequence[Path]) -> None:
        super().__init__(stage)
        self.bundle, self.builds = bundle, builds
        self.share = 0.0
        self._made: list[Path] = []
        self._notes: list[str] = []
        self._is_cancelled = threading.Event()
        self._thread = ThreadPoolExecutor(1)
        self._work = self._thread.submit(self._export)

    def _export(self) -> None:
        game = game_to_export(self.bundle.folder)
        self._notes += game.notes
        for build in self.builds:
            path, notes = export_game(game, build, exports_folder(), self._report)
            self._made.append(path)
            self._notes += notes

    def _report(self, share: float) -> None:
        if self._is_cancelled.is_set():
            raise CancelledError
        self.share = (len(self._made) + share) / len(self.builds)

    def update(self, seconds: float) -> None:
        if not self._work.done():
            return
        self.stage.pop()
        try:
            self._work.result()
        except TetrisError as error:
            self._tell(tr("The export has failed"), str(error))
        else:
            self._tell(tr("The game is exported"))

    def _tell(self, title: str, problem: str = "") -> None:
        """Show what went wrong, if anything did, and where the finished archives are."""
        answers: Acts = {tr("Done"): lambda: None}
        sentences = [problem]
        if self._made:
            folder = self._made[0].parent
            answers = {tr("Show the folder"): partial(show_folder, self.stage, folder)} | answers
            names = tr_list(tr("“{title}”", title=path.name) for path in self._made)
            sentences += [tr("In {folder}: {names}.", folder=folder, names=names), *self._notes]
        words = tr_join(" ", dict.fromkeys(sentences))
        self.stage.open(QuestionDialog, title, words, answers).back_word = tr("done")

    def draw(self, seconds: float) -> None:
        title = tr("Exporting {name}", name=self.bundle.manifest.name)
        self.draw_progress(title, self.share, tr_number(self.share, ".0%"))

    def close(self) -> None:
        self._is_cancelled.set()
        self._thread.shutdown()  # It waits until the thread has removed its draft.
