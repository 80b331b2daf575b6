"""The messages that an outside bot may send. Unknown types and attributes are ignored."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from tetris_ecs.rules.cells import Cells, moved
from tetris_ecs.rules.rotation import turned
from tetris_ecs.rules.translatable import tr

# Each piece as it faces north, round the cell that the protocol calls its centre.
NORTH: dict[str, Cells] = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
}
_QUARTER_TURNS = {"north": 0, "east": 1, "south": 2, "west": 3}


class Forfeit(Exception):
    """The bot has broken the protocol or stopped answering, and so has lost.

    `reason` is in our own words, and fit for anyone to read. `quoted` is what the bot itself said,
    which may name the user's files, and so is for the user alone.
    """

    def __init__(self, reason: str, quoted: str = "") -> None:
        self.reason = reason
        quoted = printable(quoted, 160)
        super().__init__(
            tr('{reason} ("{quoted}")', reason=reason, quoted=quoted) if quoted else reason
        )


def printable(text: str, most: int) -> str:
    """The text as one short line with no control characters, for a terminal or the window."""
    shown = "".join(each if each.isprintable() else " " for each in text[: 10 * most])
    return " ".join(shown.split())[:most].rstrip()


class Message(BaseModel):
    """A line of JSON from the bot, or a part of one."""

    model_config = ConfigDict(strict=True, frozen=True)


class Info(Message):
    """The first message that a bot sends, with its name."""

    name: str = ""


class BotReady(Message):
    """The message that the bot can play by the rules."""


class Error(Message):
    """The message that the bot cannot play, or cannot play on."""

    reason: str = ""


class Location(Message):
    """A piece and where it is, by its centre. The bottom left cell of the board is (0, 0)."""

    type: Literal["I", "O", "T", "L", "J", "S", "Z"]
    orientation: Literal["north", "east", "south", "west"]
    x: int
    y: int

    @property
    def cells(self) -> Cells:
        cells = turned(NORTH[self.type], (0, 0), _QUARTER_TURNS[self.orientation])
        return tuple(sorted(moved(cells, self.x, self.y)))


class SuggestedMove(Message):
    """A place for a piece to lock. Whether to hold follows from which piece it is."""

    location: Location
    spin: Literal["none", "mini", "full"] = "none"


class Suggestion(Message):
    """The message with the bot's moves, the best first."""

    moves: list[SuggestedMove]


class _Typed(Message):
    type: str


_TYPES: dict[str, type[Message]] = {
    "info": Info,
    "ready": BotReady,
    "error": Error,
    "suggestion": Suggestion,
}


def type_name(kind: type[Message]) -> str:
    """The protocol's name for a kind of message."""
    return next(name for name, each in _TYPES.items() if each is kind)


def read_message(line: bytes) -> Message | None:
    """Parse a line from the bot. Returns None if it is blank, or of a type that is not known."""
    if not line.strip():
        return None
    try:
        name = _Typed.model_validate_json(line).type
    except ValidationError:
        reason = tr("it printed something that is not a message")
        raise Forfeit(reason, line.decode(errors="replace")) from None
    try:
        return _TYPES[name].model_validate_json(line) if name in _TYPES else None
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        place = ".".join(map(str, first["loc"]))
        reason = tr(
            "its {message} is malformed, at {place}: {problem}",
            message=name,
            place=place,
            problem=first["msg"],
        )
        raise Forfeit(reason) from None
