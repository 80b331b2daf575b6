"""The editor's changes to files, with no screen."""

from tetris_ecs.editor.model.desk import Desk
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.library import Library


def library_with(*documents):
    desk = Desk(Document.new("theme"))
    for document in documents:
        desk.put(document)
    return Library(desk)


def save(document, path):
    """Gives the news."""
    return " ".join(library_with(document).save(document, path))
