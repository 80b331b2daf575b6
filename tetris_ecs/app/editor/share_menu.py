"""Sharing what is being edited: as a share code, a fumen or a bundle."""

import os
from functools import partial

from tetris_ecs.app.editor.file_menu import FileMenu, nothing
from tetris_ecs.app.editor.model.document import Document, with_bundle_id
from tetris_ecs.app.editor.model.levels import campaign_of, unwinnable
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.files.saving import save
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.share_codes import fumen_code, share_code
from tetris_ecs.content.sharing.campaign_export import export_path, exported, with_id
from tetris_ecs.content.starters import free_path
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join

_NO_CODE = tr(
    "Only shapes and puzzles have share codes. Send this as a file, or export a campaign."
)


class ShareMenu:
    """The ways to hand the document in front to somebody else."""

    def __init__(self, file_menu: FileMenu) -> None:
        self.file_menu, self.editor, self.stage = file_menu, file_menu.editor, file_menu.stage

    @property
    def document(self) -> Document:
        return self.file_menu.document

    def menu(self) -> None:
        answers: Acts = {tr("Copy a share code"): self.copy} if self._has_code else {}
        if self.document.kind == "puzzle":
            answers[tr("Copy a fumen")] = self.copy_fumen
        if self.document.kind == "campaign":
            answers[tr("Export as a bundle")] = self.export
        answers[tr("Paste a share code or a fumen")] = self.file_menu.paste
        words = tr("A share code is one line of text that holds all of this.")
        self.file_menu.ask(tr("Share"), words if self._has_code else _NO_CODE, answers)

    @property
    def _has_code(self) -> bool:
        return self.document.kind in ("shapes", "puzzle")

    def copy(self) -> None:
        if not self._has_code:
            raise TetrisError(_NO_CODE)
        document = self.document
        self.stage.clipboard.text = share_code(document.kind, document.whole(), document.place)
        self.stage.notices.add(tr("The share code is on the clipboard."), topic="editor")

    def export(self) -> None:
        """Export the campaign as a bundle. That is made from files, so first offer to save them."""
        document, workspace = self.document, self.editor.workspace
        puzzles = document.puzzles
        parts = [each for each in workspace.documents if each.path and each.kind != "campaign"]
        parts = [each for each in parts if each.kind != "puzzle" or each.path in puzzles]
        parts += [workspace.joining.puzzle] if workspace.joining else []

        def write() -> None:
            self.editor.show("campaign")
            document.whole()
            campaign = campaign_of(document)
            archive, notes = exported(campaign := with_id(campaign))
            notes = [tr_context("a note, made a sentence", "{note}.", note=each) for each in notes]
            notes += self._save_id(document, campaign.file.id)
            notes[:0] = [
                tr("Level {number} has no solution, so players will stop there.", number=n)
                for n in unwinnable(campaign)
            ]
            path = export_path(archive)
            if os.path.lexists(path):
                notes.append(tr("It has replaced the one that was there."))
            save(path, archive.zipped())
            where = tr(
                "It is {path}. Whoever gets it drops it on the game's window, and finds "
                "“{title}” among the puzzles.",
                path=path,
                title=document.name,
            )
            words = tr_join(" ", [where, *notes])
            copy = partial(setattr, self.stage.clipboard, "text", str(path))
            self.file_menu.ask(
                tr("Exported"), words, {tr("Done"): nothing, tr("Copy its path"): copy}
            )

        self.file_menu.offer_to_save(
            write, tr("The bundle takes what is in its file, and not what is unsaved."), parts
        )

    def _save_id(self, document: Document, bundle_id: str) -> list[str]:
        """Save the bundle's id in the campaign's file, if that lacks it. Returns any notes."""
        if document.tables.get("id") == bundle_id:
            return []
        document.restore(with_bundle_id(document.state, bundle_id))
        document.reload()
        path = document.path or free_path(FILE_TYPES["campaign"], document.name)
        self.file_menu.write(path)
        return [tr("The campaign has been saved with an id, so the next export upgrades this one.")]

    def copy_fumen(self) -> None:
        self.stage.clipboard.text, note = fumen_code(self.document.whole(), self.document.place)
        words = tr_join(" ", (tr("The fumen is on the clipboard."), note))
        self.stage.notices.add(words, topic="editor")
