"""The part of `Board` that speaks to the player: sounds, call-outs and questions."""

from collections.abc import Iterable

from tetris_ecs.board.events import Announced, SoundPlayed
from tetris_ecs.board.questions import MOST_CARDS, MOST_QUESTIONS, Asking, Card, Question
from tetris_ecs.board.verbs.game import GameVerbs
from tetris_ecs.ecs.assets import Sound
from tetris_ecs.ecs.errors import TetrisError, quote


class ShowVerbs(GameVerbs):
    """With no window, a sound or a call-out is only an event that nobody hears."""

    def play(self, sound: Sound) -> None:
        """Play what `mod.sound` gave back."""
        if not isinstance(sound, Sound):
            raise TetrisError(f"{quote(sound)} is not what mod.sound gave back")
        self.emit(SoundPlayed(sound))

    def announce(self, words: str) -> None:
        """Call out a few words beside the board, as a spin or a new level is."""
        self.emit(Announced(str(words)[:60]))

    def ask(self, title: str, cards: Iterable[Card | str]) -> None:
        """Stop the clock after this tick, until the player picks a card. It tells `CardChosen`."""
        self._engine.check_writable()
        given = list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else []
        if not 1 <= len(given) <= MOST_CARDS:
            raise TetrisError(f"ask with a list of 1 to {MOST_CARDS} cards, not {quote(cards)}")
        questions = self._states[Asking].questions
        if len(questions) >= MOST_QUESTIONS:
            raise TetrisError(f"{MOST_QUESTIONS} questions are waiting already, which is the limit")
        listed = tuple(card if isinstance(card, Card) else Card(card) for card in given)
        questions.append(Question(str(title), listed))
