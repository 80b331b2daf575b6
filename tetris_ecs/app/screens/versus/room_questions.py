"""The questions that a room asks before someone leaves it, or is put out of it."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.net.host import Host
from tetris_ecs.net.member import Member
from tetris_ecs.rules.translatable import tr, tr_context, tr_join


def ask_to_remove(stage: Stage, host: Host, number: int, name: str) -> None:
    """Ask whether to remove a guest. One of the host's own bots is removed at once."""
    remove = partial(host.remove, number)
    if number not in {guest.number for guest in host.guests}:
        remove()
        return
    words = tr("The room gets a new code, so that they cannot come back. Everyone else stays.")
    answers: Acts = {
        tr_context("one player", "Keep them"): lambda: None,
        tr_context("one player", "Remove them"): remove,
    }
    stage.open(
        QuestionDialog, tr_context("from a room", "Remove {name}?", name=name), words, answers
    )


def _removals(stage: Stage, host: Host, guests: list[Member]) -> Acts:
    return {
        tr("Remove {name}", name=guest.shown_name): partial(
            ask_to_remove, stage, host, guest.number, guest.shown_name
        )
        for guest in guests
    }


def list_spectators(stage: Stage, host: Host) -> None:
    """Show the spectators, any of whom the host may remove."""
    answers: Acts = {tr("Back"): lambda: None}
    answers |= _removals(stage, host, [guest for guest in host.guests if guest.watching])
    stage.open(QuestionDialog, tr("Spectators"), "", answers)


def ask_to_leave(
    stage: Stage, host: Host | None, leave: Callable[[], object], words: str = ""
) -> None:
    """Ask whether to leave. The host may instead stop the round, or remove an absent guest."""
    title, answers = tr("Leave?"), Acts({tr("Stay"): lambda: None})
    if host is not None and host.is_playing:
        title = tr("Stop or leave?")
        answers[tr("Stop the round, with no result")] = host.stop_round
    answers[tr("Leave the room")] = leave
    if host is not None and host.guests:
        answers |= _removals(stage, host, [guest for guest in host.guests if guest.away])
        warning = tr("You are the host. If you leave, the room closes for everyone.")
        words = tr_join(" ", (words, warning))
    stage.open(QuestionDialog, title, words, answers)
