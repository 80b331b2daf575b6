"""Copies a practice board to the clipboard as a fumen, and pastes one onto it."""

from tetris_ecs.app.ui.controls import UNDO
from tetris_ecs.app.ui.fumen_dialog import FumenDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content import fumen
from tetris_ecs.content.fumen_puzzles import first_page, page_to_practise, why_not_fumen
from tetris_ecs.engine.board.assists import MOST_QUEUED
from tetris_ecs.engine.board.blocks import Block, Position
from tetris_ecs.engine.board.pieces import upcoming
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import Game
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.sequence import rows_of
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

_TOPIC = "fumen"


def copy_fumen(stage: Stage, game: Game) -> None:
    """Put the stack, the hold and the queue on the clipboard."""
    setup = _starting_from(game)
    if reason := why_not_fumen(setup):
        raise TetrisError(tr("This game cannot be copied as a fumen: {reason}.", reason=reason))
    stage.clipboard.text = fumen.write_page(first_page(setup)._replace(comment=""))
    stage.notices.add(
        tr("The board, hold and queue are on the clipboard, as a fumen."), topic=_TOPIC
    )


def _starting_from(game: Game) -> Setup:
    """The setup of a game that would start where this one is now."""
    board = game.board
    marks = {(*board.get(each, Position),): board.get(each, Block).symbol for each in board.stack}
    queue = [game.piece.name] if game.piece else []
    queue += [name for name, _ in upcoming(world_of(game), MOST_QUEUED - 1)]
    now = {"board": tuple(rows_of(marks, game.width)), "queue": tuple(queue), "held": game.held}
    return board.setup.model_copy(update=now)


def paste_fumen(stage: Stage, assistant: Assistant) -> None:
    """Put the clipboard's fumen on the board. If it has several pages, ask which."""
    bare = assistant.game.board.setup.model_copy(update={"board": (), "held": None})
    if reason := why_not_fumen(bare):
        raise TetrisError(tr("A fumen cannot be pasted into this game: {reason}.", reason=reason))
    text = stage.clipboard.text
    if not text.strip():
        raise TetrisError(tr("The clipboard has no text. Copy a fumen's code or link first."))
    if fumen.count_pages(text) == 1:
        _paste_page(stage, assistant, text, 1)
        return

    def choose(number: int) -> None:
        _paste_page(stage, assistant, text, number)
        stage.pop()  # Only now, so that another page can be tried if this one is refused.

    dialog = FumenDialog(stage, text)
    dialog.offer(
        tr("Paste this page"), tr("The pieces placed from this page on become the queue."), choose
    )
    dialog.has_panel = stage.top.has_panel  # So that the board stays beside the tools.
    stage.push(dialog)


def _paste_page(stage: Stage, assistant: Assistant, text: str, number: int) -> None:
    page = page_to_practise(text, number, MOST_QUEUED)
    try:
        assistant.paste(page.rows, page.queue, page.hold)
    except TetrisError as error:
        raise TetrisError(tr_join(" ", (tr("The fumen was not pasted."), str(error)))) from None
    pasted = _pasted_words(len(page.queue), has_more=len(fumen.fumens_in(text)) > 1)
    undo = stage.controls.label(UNDO, pad=stage.using_pad) or tr("Undo")
    words = tr_join(" ", (pasted, tr("{key} takes it back.", key=undo)))
    stage.notices.add(words, topic=_TOPIC)


def _pasted_words(pieces: int, *, has_more: bool) -> str:
    """What has been pasted. `has_more` is whether the clipboard has further fumens."""
    if not pieces:
        return (
            tr("Pasted the first fumen's board.") if has_more else tr("Pasted the fumen's board.")
        )
    if has_more:
        return tr_plural(
            "Pasted the first fumen's board and a queue of {count} piece.",
            "Pasted the first fumen's board and a queue of {count} pieces.",
            pieces,
        )
    return tr_plural(
        "Pasted the fumen's board and a queue of {count} piece.",
        "Pasted the fumen's board and a queue of {count} pieces.",
        pieces,
    )
