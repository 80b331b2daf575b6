"""The editor's changes to files, with no screen."""

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import Library
from tetris_ecs.app.editor.model.workspace import Workspace


def library_with(*documents):
    workspace = Workspace(Document.new("theme"))
    for document in documents:
        workspace.put(document)
    return Library(workspace)


def save(document, path):
    """Gives the news."""
    return " ".join(library_with(document).save(document, path))
