"""The editor's changes to files, with no screen."""

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import Library
from tetris_ecs.app.editor.model.workspace import Desk


def library_with(*documents):
    desk = Desk(Document.new("theme"))
    for document in documents:
        desk.put(document)
    return Library(desk)


def save(document, path):
    """Gives the news."""
    return " ".join(library_with(document).save(document, path))
