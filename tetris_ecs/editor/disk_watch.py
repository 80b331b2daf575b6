"""Keeps the editor up to date with files that other programs change."""

from functools import partial

from tetris_ecs.editor.banner import Banner
from tetris_ecs.editor.file_menu import FileMenu
from tetris_ecs.editor.model.desk import Desk
from tetris_ecs.editor.model.document import Document
from tetris_ecs.ui.stage import Stage

LOOK_EVERY_SECONDS = 0.5


class DiskWatch:
    """It sweeps the project a little in each frame, and reloads what has changed."""

    def __init__(self, stage: Stage, desk: Desk, file_menu: FileMenu) -> None:
        self.stage, self.desk, self.file_menu = stage, desk, file_menu
        self._look_in, self._version = 0.0, desk.project.version
        self._themes: object = []  # The window itself may be wearing one of these.
        self._contested: dict[Document, str] = {}  # Changed in both places, with its text then.

    def update(self, seconds: float) -> bool:
        """Whether any file has changed."""
        desk, project = self.desk, self.desk.project
        self._look_in -= seconds
        if self._look_in <= 0:
            self._look_in = LOOK_EVERY_SECONDS
            project.recent_files = self.file_menu.recent_files
            desk.watch()
        project.work()
        if project.version == self._version:
            return False
        self._version = project.version
        if self._themes != (
            themes := [e.stamp for e in project.entries if e.source and e.source.kind == "theme"]
        ):
            self._themes = themes
            self.stage.skins.reload()
        for news in desk.follow_disk():
            self.stage.notices.add(news)
        self._contested = {e: e.text for e in desk.documents if desk.is_changed_on_disk(e)}
        return True

    def banner(self, document: Document) -> Banner | None:
        if self._contested.get(document) != document.text:
            return None
        words = f"{document.place.name} has been changed by another program."
        return Banner(words, "Choose a version", partial(self.file_menu.ask_whose, document), True)
