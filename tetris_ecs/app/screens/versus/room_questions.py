"""The questions that a room asks before someone leaves it, or is put out of it."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.net.host import Host
from tetris_ecs.net.member import Member


def ask_to_remove(stage: Stage, host: Host, number: int, name: str) -> None:
    """Ask whether to remove a guest. One of the host's own bots is removed at once."""
    remove = partial(host.remove, number)
    if number not in {guest.number for guest in host.guests}:
        remove()
        return
    words = "The room gets a new code, so that they cannot come back. Everyone else stays."
    answers: Acts = {"Keep them": lambda: None, "Remove them": remove}
    stage.open(QuestionDialog, f"Remove {name}?", words, answers)


def _removals(stage: Stage, host: Host, guests: list[Member]) -> Acts:
    return {
        f"Remove {guest.name}": partial(ask_to_remove, stage, host, guest.number, guest.name)
        for guest in guests
    }


def list_spectators(stage: Stage, host: Host) -> None:
    """Show the spectators, any of whom the host may remove."""
    answers: Acts = {"Back": lambda: None}
    answers |= _removals(stage, host, [guest for guest in host.guests if guest.watching])
    stage.open(QuestionDialog, "Spectators", "", answers)


def ask_to_leave(
    stage: Stage, host: Host | None, leave: Callable[[], object], words: str = ""
) -> None:
    """Ask whether to leave. The host may instead stop the round, or remove an absent guest."""
    title, answers = "Leave?", Acts({"Stay": lambda: None})
    if host is not None and host.is_playing:
        title = "Stop or leave?"
        answers["Stop the round, with no result"] = host.stop_round
    answers["Leave the room"] = leave
    if host is not None and host.guests:
        answers |= _removals(stage, host, [guest for guest in host.guests if guest.away])
        words += " You are the host. If you leave, the room closes for everyone."
    stage.open(QuestionDialog, title, words, answers)
