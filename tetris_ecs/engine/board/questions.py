"""A choice that a mod puts to the player. The game's clock stands still until it is answered.

Inputs go on arriving meanwhile, in steps that are recorded as ticks are. So the answer is an input
like any other, and replays, opponents and network peers see it being made.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tetris_ecs.engine.board.messages import KEY_LABELS, MOMENT, PRESS, RELEASE, CardPicked, Input
from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote

MOST_CARDS = 8
MOST_QUESTIONS = 20  # The most that may be open at once.
IGNORE_KEYS_STEPS = (
    30  # Keys are ignored at first, so that one meant for the last piece picks no card.
)
MATCH_SECONDS = 10  # In a match nobody may sit a round out, so the card in focus is then picked.

_MOVES: dict[str, int] = {Action.LEFT: -1, Action.RIGHT: 1}
_PICKS = (Action.HARD_DROP, Action.ROTATE_CW)
ANSWER_KEYS = (*_MOVES, *_PICKS)  # They work on a question even under rules that lack them.


@dataclass(frozen=True)
class Card:
    """One of the answers that `board.ask` offers the player."""

    title: str
    about: str = ""
    image: Image | None = None
    locked: bool = False  # It is shown, and cannot be picked.

    def __post_init__(self) -> None:
        if not (isinstance(self.title, str) and self.title and isinstance(self.about, str)):
            raise TetrisError(f"a card has a title and about that are text, not {quote(self)}")
        if not isinstance(self.image, Image | None):
            raise TetrisError(f"{quote(self.image)} is not what mod.image gave back")


@dataclass(frozen=True)
class Question:
    """A title and the cards to choose from, as given to `board.ask`."""

    title: str
    cards: tuple[Card, ...]
    first_focus: int = 0

    @property
    def answers(self) -> list[int]:
        """The index of each card that can be picked."""
        return [index for index, card in enumerate(self.cards) if not card.locked]

    def next_answer(self, index: int, step: int) -> int:
        """The next card from this one that can be picked, round and round in steps of 1 or -1."""
        count = len(self.cards)
        return min(self.answers, key=lambda each: ((each - index) * step - 1) % count)


@dataclass(frozen=True)
class CardChosen:
    """The player has answered a question. The clock runs again from this tick."""

    question: str
    index: int
    title: str


@dataclass(slots=True)
class Asking:
    """The questions that are open. The first is on show."""

    questions: list[Question] = field(default_factory=list)
    focus: int = 0
    steps: int = 0  # How long the first has been on show.
    # Releases of keys and messages from other boards, for the tick after the answer.
    deferred: list[tuple[int | float | str | None, ...]] = field(default_factory=list)

    def show_next(self) -> None:
        """Start the focus and the count afresh, for the question that is now first."""
        self.focus = self.steps = 0
        if self.questions:
            self.focus = self.questions[0].next_answer(self.questions[0].first_focus - 1, 1)


def hear_answer(asking: Asking, inputs: Sequence[Input]) -> CardChosen | None:
    """Apply one step's inputs to the first question. If they answer it, close it and say how."""
    question, picked = asking.questions[0], None
    asking.steps += 1
    for each in inputs:
        if each[0] == CardPicked.label:
            if picked is None and each[1] in question.answers:
                picked = int(each[1])
        elif each[0] == PRESS and picked is None and asking.steps > IGNORE_KEYS_STEPS:
            if each[1] in _MOVES:
                asking.focus = question.next_answer(asking.focus, _MOVES[each[1]])
            picked = asking.focus if each[1] in _PICKS else None
        elif each[0] == MOMENT:
            continue  # It would mean nothing on a later tick.
        elif each[0] not in KEY_LABELS or (each[0] == RELEASE and each not in asking.deferred):
            asking.deferred.append(each)
    if picked is None:
        return None
    del asking.questions[0]
    asking.show_next()
    return CardChosen(question.title, picked, question.cards[picked].title)
