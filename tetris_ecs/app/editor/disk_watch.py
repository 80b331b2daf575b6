"""Keeps the editor up to date with the files, and reports any that a change has broken."""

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
from tetris_ecs.rules.translatable import tr

POLL_SECONDS = 0.5
_TRIES_A_FRAME = 4


class DiskWatch:
    """Scans a few of the project's files in each frame, and reloads those that have changed."""

    def __init__(self, stage: Stage, library: Library, file_menu: FileMenu) -> None:
        self.stage, self.file_menu = stage, file_menu
        self.library, self.workspace = library, library.workspace
        self._poll_in, self._version = 0.0, library.project.version
        self._broken: list[TypedTables] = []
        self._themes: object = []  # The stamps of the theme files. The window may be using one.
        self._conflicts: dict[Document, str] = {}  # Changed in both places, with its text then.

    def update(self, seconds: float) -> bool:
        """Do one frame's scanning. Returns whether any file has changed."""
        workspace, project = self.workspace, self.workspace.project
        self._poll_in -= seconds
        if self._poll_in <= 0:
            self._poll_in = POLL_SECONDS
            project.recent_files = self.file_menu.recent_files
            workspace.watch()
        project.work()
        self._check_users()
        if project.version == self._version:
            return False
        self._version = project.version
        themes = [e.stamp for e in project.entries if e.source and e.source.kind == "theme"]
        if themes != self._themes:
            self._themes = themes
            self.stage.skins.reload()
        self.file_menu.tell(workspace.follow_disk())
        self._conflicts = {
            e: e.text for e in workspace.documents if workspace.is_changed_on_disk(e)
        }
        return True

    def _check_users(self) -> None:
        """Load a few of the files that a change may have broken, and report those that it has."""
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
            words = tr(
                "{titles} cannot be played until it is fixed. See the library.",
                titles=titles_of(self._broken),
            )
            self.stage.notices.add(words, bad=True)
            self._broken = []

    def banner(self, document: Document) -> Banner | None:
        if self._conflicts.get(document) != document.text:
            return None
        words = tr("{file} has been changed by another program.", file=document.place.name)
        return Banner(
            words, tr("Choose a version"), partial(self.file_menu.ask_which_version, document), True
        )
