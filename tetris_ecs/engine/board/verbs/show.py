"""The verbs that speak to the player: sounds, call-outs and questions.

With no window, a sound or a call-out is only an event that nobody hears.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tetris_ecs.engine.board.events import Announced, SoundPlayed
from tetris_ecs.engine.board.questions import MOST_CARDS, MOST_QUESTIONS, Asking, Card, Question
from tetris_ecs.engine.modding.assets import Sound
from tetris_ecs.rules.errors import TetrisError, quote

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board


def play(board: Board, sound: Sound) -> None:
    """Play a sound that `mod.sound` returned."""
    if not isinstance(sound, Sound):
        raise TetrisError(f"{quote(sound)} is not what mod.sound gave back")
    board.emit(SoundPlayed(sound))


def announce(board: Board, words: str) -> None:
    """Show a few words beside the board, in the way that a spin or a new level is announced."""
    board.emit(Announced(str(words)[:60]))


def ask(board: Board, title: str, cards: Iterable[Card | str]) -> None:
    """Stop the clock after this tick, until the player picks a card. That emits `CardChosen`."""
    board._world.check_writable()
    given = list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else []
    if not 1 <= len(given) <= MOST_CARDS:
        raise TetrisError(f"ask with a list of 1 to {MOST_CARDS} cards, not {quote(cards)}")
    questions = board._world.states[Asking].questions
    if len(questions) >= MOST_QUESTIONS:
        raise TetrisError(f"{MOST_QUESTIONS} questions are waiting already, which is the limit")
    listed = tuple(card if isinstance(card, Card) else Card(card) for card in given)
    questions.append(Question(str(title), listed))
