"""Keeps the editor up to date with the files, and tells of any that a change has broken."""

from functools import partial

from tetris_ecs.app.editor.banner import Banner
from tetris_ecs.app.editor.file_menu import FileMenu
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kinds import load
from tetris_ecs.app.editor.model.library import Library, titles_of
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.rules.errors import TetrisError

LOOK_EVERY_SECONDS = 0.5
_TRIES_A_FRAME = 4


class DiskWatch:
    """It sweeps the project a little in each frame, and reloads what has changed."""

    def __init__(self, stage: Stage, library: Library, file_menu: FileMenu) -> None:
        self.stage, self.file_menu = stage, file_menu
        self.library, self.workspace = library, library.workspace
        self._look_in, self._version = 0.0, library.project.version
        self._broken: list[TypedTables] = []
        self._themes: object = []  # The window itself may be wearing one of these.
        self._contested: dict[Document, str] = {}  # Changed in both places, with its text then.

    def update(self, seconds: float) -> bool:
        """Whether any file has changed."""
        workspace, project = self.workspace, self.workspace.project
        self._look_in -= seconds
        if self._look_in <= 0:
            self._look_in = LOOK_EVERY_SECONDS
            project.recent_files = self.file_menu.recent_files
            workspace.watch()
        project.work()
        self._try_users()
        if project.version == self._version:
            return False
        self._version = project.version
        themes = [e.stamp for e in project.entries if e.source and e.source.kind == "theme"]
        if themes != self._themes:
            self._themes = themes
            self.stage.skins.reload()
        self.file_menu.tell(workspace.follow_disk())
        self._contested = {
            e: e.text for e in workspace.documents if workspace.is_changed_on_disk(e)
        }
        return True

    def _try_users(self) -> None:
        """Load a few of the files that a change may have broken, and tell of those that it has."""
        waiting, project = self.library.at_risk, self.workspace.project
        batch, waiting[:] = waiting[:_TRIES_A_FRAME], waiting[_TRIES_A_FRAME:]
        for source in filter(None, map(project.source_at, batch)):
            try:
                if source.kind != "campaign":
                    load(source.kind, read_toml(source.place), source.place)
                    users = project.users_of(source.place) if source.kind == "rules" else []
                    waiting += [each.place for each in users]
            except TetrisError:
                self._broken += [] if source in self._broken else [source]
        if self._broken and not waiting:
            words = f"{titles_of(self._broken)} cannot be played until mended. See the library."
            self.stage.notices.add(words, bad=True)
            self._broken = []

    def banner(self, document: Document) -> Banner | None:
        if self._contested.get(document) != document.text:
            return None
        words = f"{document.place.name} has been changed by another program."
        return Banner(words, "Choose a version", partial(self.file_menu.ask_whose, document), True)
