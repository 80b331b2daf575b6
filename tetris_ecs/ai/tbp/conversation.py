"""The order of the protocol's messages, and how long a bot has for each answer."""

import math
import time
from collections.abc import Iterator
from typing import Any, TypeVar

from tetris_ecs.ai.tbp.command import Command
from tetris_ecs.ai.tbp.messages import (
    BotReady,
    Error,
    Forfeit,
    Info,
    Message,
    SuggestedMove,
    Suggestion,
    printable,
    type_name,
)
from tetris_ecs.ai.tbp.position import TbpPosition
from tetris_ecs.ai.tbp.program import Program
from tetris_ecs.play.stored.shown_names import UNNAMED
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_number

STARTING_SECONDS, ANSWERING_SECONDS = 10.0, 5.0
RETRY_SECONDS, MOST_EMPTY_ANSWERS = 0.1, 5  # A bot that is asked too soon may have no move yet.
WAITING_SECONDS = 0.05  # The longest sleep, so that a deadline or a cancelled job is soon noticed.
MOST_NAME_CHARACTERS = 40

Awaited = TypeVar("Awaited", bound=Message)


class Conversation:
    """The exchange of messages with one outside bot.

    Only `wait` blocks. The other methods are called again and again, until they have an answer. Any
    of them may raise `Forfeit`, or a `TetrisError` if the bot cannot start or refuses the rules.
    """

    def __init__(self, command: Command, randomiser: str, thinking_seconds: float) -> None:
        self.program, self.name = Program(command), UNNAMED
        self._thinking_seconds = thinking_seconds
        self._greeting = self._greet(randomiser)
        self._believed: TbpPosition | None = None  # What the bot is thinking about, unless stopped.
        self._ask_at = 0.0
        self._answer_by: float | None = None  # While a suggestion is awaited.
        self._empty_answers = 0

    def is_ready(self) -> bool:
        """Whether the bot has given its name, and accepted the rules."""
        return next(self._greeting, True)

    def _greet(self, randomiser: str) -> Iterator[bool]:
        deadline = time.monotonic() + STARTING_SECONDS
        silence = tr("it was not ready within {seconds} s", seconds=tr_number(STARTING_SECONDS))
        while (info := self._take(Info, deadline, silence)) is None:
            yield False
        self.name = printable(info.name, MOST_NAME_CHARACTERS) or UNNAMED
        self.program.send("rules", randomizer=randomiser)
        deadline = time.monotonic() + STARTING_SECONDS
        while self._take(BotReady, deadline, silence) is None:
            yield False

    def moves_for(
        self, position: TbpPosition, randomiser: dict[str, Any]
    ) -> list[SuggestedMove] | None:
        """The moves that the bot suggests for this position, or None until they have come."""
        if self._answer_by is not None:
            # One that was stopped may have dropped the question, and is not to blame for that.
            is_excused = self._believed is None and time.monotonic() > self._answer_by
            silence = tr("it gave no move within {seconds} s", seconds=tr_number(ANSWERING_SECONDS))
            answer = self._take(Suggestion, math.inf if is_excused else self._answer_by, silence)
            if answer is None and not is_excused:
                return None
            self._answer_by = None
            if answer is None or position != self._believed:
                self._start(position, randomiser)  # It was stopped, or the game has gone on.
            elif answer.moves:
                self._empty_answers = 0
                return answer.moves
            else:
                self._ask_again()
        elif self._believed is None or not self._believed.leads_to(position):
            self._start(position, randomiser)
        else:
            for piece in position.queue[len(self._believed.queue) :]:
                self.program.send("new_piece", piece=piece)
            self._believed = position
        if time.monotonic() >= self._ask_at:
            self.program.send("suggest")
            self._answer_by = time.monotonic() + ANSWERING_SECONDS
        return None

    def play(self, move: SuggestedMove) -> None:
        """Tell the bot which of its moves is being made, so that it can think on from there."""
        assert self._believed is not None
        self.program.send("play", move=move.model_dump())
        self._believed = self._believed.after(move)
        self._ask_at = time.monotonic() + self._thinking_seconds

    def stop(self) -> None:
        """End the bot's search. It is started afresh when it is next asked for a move."""
        if self._believed is not None:
            self.program.send("stop")
            self._believed = None

    def wait(self) -> None:
        """Sleep a little, or until there is news. It is for a caller with nothing else to do."""
        if self._believed is not None and self._answer_by is None:
            time.sleep(max(0, min(WAITING_SECONDS, self._ask_at - time.monotonic())))
        else:
            self.program.wait_for_news(WAITING_SECONDS)

    def _start(self, position: TbpPosition, randomiser: dict[str, Any]) -> None:
        """Start the bot from this position.

        The protocol has no message for garbage or a misdrop.
        """
        self.stop()
        self.program.send("start", randomizer=randomiser, **position.as_start())
        self._believed, self._ask_at = position, time.monotonic() + self._thinking_seconds

    def _ask_again(self) -> None:
        self._empty_answers += 1
        if self._empty_answers >= MOST_EMPTY_ANSWERS:
            raise Forfeit(tr("it has no move to suggest"))
        self._ask_at = time.monotonic() + RETRY_SECONDS

    def _take(self, kind: type[Awaited], deadline: float, silence: str) -> Awaited | None:
        """The awaited message, or None if it has not come. Past the deadline, the bot forfeits.

        An answer that has come is never late, so a paused game costs the bot nothing.
        """
        message = self.program.take()
        if isinstance(message, kind):
            return message
        if isinstance(message, Error) and kind is BotReady:
            reason = printable(message.reason, 160) or tr("no reason given")
            raise TetrisError(
                tr(
                    "The bot {name} cannot play by these rules: {reason}.",
                    name=self.name,
                    reason=reason,
                )
            )
        if isinstance(message, Error):
            raise Forfeit(tr("it reported an error"), message.reason)
        if message is not None:
            sent, due = type_name(type(message)), type_name(kind)
            raise Forfeit(tr("it sent `{sent}` when `{due}` was due", sent=sent, due=due))
        if time.monotonic() > deadline:
            raise Forfeit(silence)
        return None


def introduce(command: Command) -> str:
    """Run a bot only to learn its name. This waits for it, so it is not for use in a frame."""
    conversation = Conversation(command, "unknown", 0)
    try:
        while not conversation.is_ready():
            conversation.wait()
    except Forfeit as forfeit:
        raise TetrisError(f"The outside bot cannot play: {forfeit}.") from None
    finally:
        conversation.program.wait_until_gone()
    return conversation.name
