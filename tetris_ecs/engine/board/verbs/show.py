"""The verbs that speak to the player: sounds, call-outs, questions and the presentation.

With no window, a sound or a call-out is only an event that nobody hears.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tetris_ecs.engine.board.events import Announced, SoundPlayed
from tetris_ecs.engine.board.presenting import Presenting, presentations_of
from tetris_ecs.engine.board.questions import MOST_CARDS, MOST_QUESTIONS, Asking, Card, Question
from tetris_ecs.engine.modding.assets import Sound
from tetris_ecs.engine.modding.presentation import Presentation
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import as_text, cut_short

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board


def play(board: Board, sound: Sound) -> None:
    """Play a sound that `mod.sound` returned."""
    if not isinstance(sound, Sound):
        raise TetrisError(f"{quote(sound)} is not what mod.sound gave back")
    board.emit(SoundPlayed(sound))


def announce(board: Board, words: str) -> None:
    """Show a few words beside the board, in the way that a spin or a new level is announced."""
    board.emit(Announced(cut_short(as_text(words), 60)))


def ask(board: Board, title: str, cards: Iterable[Card | str], *, focus: int = 0) -> None:
    """Stop the clock after this tick, until the player picks a card. That emits `CardChosen`.

    The focus starts on the card with the index `focus`, or on the next that is not locked.
    """
    board._world.check_writable()
    given = list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else []
    if not 1 <= len(given) <= MOST_CARDS:
        raise TetrisError(f"ask with a list of 1 to {MOST_CARDS} cards, not {quote(cards)}")
    asking = board._world.states[Asking]
    if len(asking.questions) >= MOST_QUESTIONS:
        raise TetrisError(f"{MOST_QUESTIONS} questions are waiting already, which is the limit")
    listed = tuple(card if isinstance(card, Card) else Card(card) for card in given)
    if all(card.locked for card in listed):
        raise TetrisError("every card is locked, so the question could not be answered")
    if not isinstance(focus, int) or not 0 <= focus < len(listed):
        raise TetrisError(
            f"the focus is a card's index, up to {len(listed) - 1}, not {quote(focus)}"
        )
    asking.questions.append(Question(as_text(title), listed, focus))
    if len(asking.questions) == 1:
        asking.show_next()


def present(board: Board, presentation: Presentation) -> None:
    """Change to what `mod.presentation` returned. Its tune and its beat start from this tick."""
    world = board._world
    world.check_writable()
    declared = presentations_of(world.schedule)
    # Two mods may declare equal ones, and each then means the files of its own bundle.
    found = [
        (each is presentation, n) for n, (_, each) in enumerate(declared, 1) if each == presentation
    ]
    if not found:
        raise TetrisError(f"{quote(presentation)} is not what mod.presentation gave back")
    state = world.states[Presenting]
    state.number, state.since, state.tempo = max(found)[1], world.ticks, presentation.tempo
    state.progress, state.cue = None, 0.0


def set_scenery(board: Board, *, progress: float | None = None, cue: float | None = None) -> None:
    """Tell the scenery how far the player has come, from 0 to 1, or give it a cue, from -1 to 1."""
    board._world.check_writable()
    for name, value, least in (("progress", progress, 0), ("cue", cue, -1)):
        if value is None:
            continue
        if not isinstance(value, int | float) or math.isnan(value):
            raise TetrisError(f"{name} is a number from {least} to 1, not {quote(value)}")
        setattr(board._world.states[Presenting], name, float(max(least, min(1, value))))


def unlock(board: Board, name: str) -> None:
    """Give the player the theme and the tune of this name, which the mod's bundle has locked."""
    world = board._world
    world.check_writable()
    if not isinstance(name, str):
        raise TetrisError(f"unlock needs the name of a theme or a tune, not {quote(name)}")
    unlocked = world.states[Presenting].unlocked
    if (full_name := f"{world.running.bundle}.{name}") not in unlocked:
        unlocked.append(full_name)
