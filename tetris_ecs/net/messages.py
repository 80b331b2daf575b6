"""The messages that cross the network. Each is one JSON text, and none holds code.

`Hello`, `Answer` and a `Refused` that ends a handshake are plain. All the others are encrypted.
"""

import re
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.engine.board.checksum import ENGINE
from tetris_ecs.net.text import Words, chat_line, one_line
from tetris_ecs.play.routing import Aim
from tetris_ecs.play.stored.replays import ModNote
from tetris_ecs.play.stored.shown_names import shown_bot_name, shown_player_name
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import (
    MAX_NETWORK_SEATS,
    MAX_REPLAY_TICKS,
    MAX_SETUP_VALUES,
    MAX_SPECTATORS,
    MAX_ZIP_BYTES,
)
from tetris_ecs.rules.setup import Handicap, Setup
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import tr

Message = TypeVar("Message", bound=Table)

PROTOCOL = 5
TAKEN = "letter"  # The label of an input that says: I took the host's letters, up to this number.
CHECK_EVERY_TICKS = 60
MOST_CHAT_CHARACTERS = 200
# Every release refuses another in these plain words, which need no more of the protocol.
_OTHER_RELEASE = re.compile(r"the host has \w+ (\d{1,9}), and this game has (\d{1,9})\.")

Text = Annotated[StrictStr, Field(max_length=1000), AfterValidator(one_line)]
PlayerName = Annotated[StrictStr, Field(max_length=60), AfterValidator(one_line)]
ChatText = Annotated[StrictStr, Field(max_length=MOST_CHAT_CHARACTERS), AfterValidator(chat_line)]
Number = Annotated[StrictInt, Field(ge=0, le=MAX_REPLAY_TICKS)]
SeatNumber = Annotated[StrictInt, Field(ge=0, lt=MAX_NETWORK_SEATS)]
WireInput = Annotated[
    tuple[StrictBool | StrictInt | float | StrictStr | None, ...], Field(max_length=64)
]
Inputs = tuple[tuple[Number, WireInput], ...]
Seats = Field(max_length=MAX_NETWORK_SEATS)
Hex = Annotated[StrictStr, Field(max_length=66, pattern="^([0-9a-f]{2})*$")]


class Hello(Table):
    """A guest's first message. Every release calls it this, so that each can refuse the others."""

    protocol: StrictInt = PROTOCOL
    engine: StrictInt = ENGINE
    share: Hex  # Its part of the key exchange.
    ticket: Hex = ""  # The public name of its ticket, if it is coming back to a seat.


class Answer(Table):
    """The host's part of the key exchange."""

    share: Hex


class Join(Table):
    """A client's first encrypted message: who it is, and whether it wants a seat."""

    name: PlayerName
    handling: Handling
    bot: StrictBool = False
    watching: StrictBool = False


class NewHandling(Table):
    """A client's change of handling, for the rounds that have yet to start."""

    handling: Handling


class NewName(Table):
    """A client's request for another name."""

    name: PlayerName


class Say(Table):
    """A client's line of chat. It names nobody, since the host knows whose link it came by."""

    text: ChatText


class Ready(Table):
    """A client's answer to the ready check for one game, which it may take back."""

    ready: StrictBool
    game: Number = 1


class Declined(Table):
    """A client's notice that it cannot play this game, and will sit out until there is another."""

    game: Number


class Watching(Table):
    """A client's request to give up its seat and watch, or to have a seat again."""

    watching: StrictBool


class Wanted(Table):
    """A client's request for the next part of a bundle that it has been offered."""

    digest: Hex


class Left(Table):
    """A client's notice that it is leaving, so that its seat need not be held for it."""


class Aimed(Table):
    """A client's choice of how the targets of its attacks are picked."""

    aim: Aim


class Played(Table):
    """A client's report that its own board has run to this tick, with these inputs."""

    round: Number
    tick: Number
    inputs: Inputs
    checksums: Annotated[tuple[tuple[Number, Text], ...], Field(max_length=64)]


class Ping(Table):
    """The host's measure of a round trip. A client sends it straight back."""

    number: Number


class Refused(Table):
    """The host's notice that it is ending this connection, and why."""

    reason: Words

    @property
    def words(self) -> str:
        """The reason as the guest is shown it."""
        if not (releases := _OTHER_RELEASE.match(self.reason)):
            return self.reason or tr("The host has refused.")
        if int(releases[1]) > int(releases[2]):
            return tr("The host has a newer release of Tetris ECS. Update yours, and join again.")
        return tr("The host has an older release of Tetris ECS. Ask them to update it.")


class Offer(Table):
    """A bundle that the game comes from, with no Python. `digest` is the SHA-256 of its zip."""

    name: PlayerName
    size: Annotated[StrictInt, Field(gt=0, le=MAX_ZIP_BYTES)]
    digest: Hex


class Part(Table):
    """The next bytes of an offered bundle's zip, in Base64."""

    digest: Hex
    data: StrictStr


class Welcome(Table):
    """The game that will be played from now on.

    Its mods are named, and their code is never sent.
    """

    game: Number  # Each change of game adds one.
    setup: Setup
    mods: Annotated[tuple[ModNote, ...], Field(max_length=256)]
    offers: Annotated[tuple[Offer, ...], Field(max_length=8)]


class SeatNote(Table):
    """The description of one seat that everyone in the room is sent."""

    member: Number  # It stays the same while others come and go.
    name: PlayerName
    handling: Handling
    bot: StrictBool
    is_local: StrictBool  # It is in the host's process.
    ready: StrictBool
    away: StrictBool
    held_seconds: Number  # For which its guest may still retake it, once they are out. Or 0.
    sits_out: StrictBool
    ping_ms: Number
    wins: Number  # Rounds of this match.
    matches: Number  # Won in this room.
    garbage: Annotated[float, Field(ge=0, le=10)]
    speed: Handicap

    @property
    def shown_name(self) -> str:
        return shown_bot_name(self.name) if self.bot else shown_player_name(self.name)


class Lobby(Table):
    """The list of who is in the room, which also says which seat is this client's, if any is."""

    name: PlayerName
    seats: Annotated[tuple[SeatNote, ...], Seats]
    spectators: Annotated[tuple[tuple[Number, PlayerName], ...], Field(max_length=MAX_SPECTATORS)]
    least: Number  # Seats that must be taken before a round starts.
    capacity: Number
    first_to: Number
    forfeit: Words = ""  # Who has won the last match, if its last rival gave up their seat.
    you: SeatNumber | None


class Said(Table):
    """A line of chat as the host passes it on. It is only ever text."""

    member: Number | None
    name: PlayerName
    text: ChatText


class RoomSaid(Said):
    """One of the room's own lines in the chat, such as who has joined."""

    member: None = None
    name: PlayerName = ""
    text: Words


class Start(Table):
    """The start of a round, which begins after the countdown, with this seed for every board."""

    round: Number
    first_round: Number  # Of the match that it belongs to.
    first_to: Number
    seed: StrictInt
    seats: Annotated[tuple[SeatNote, ...], Field(min_length=2), Seats]
    you: SeatNumber | None = None  # None for someone who watches it.
    countdown_seconds: Annotated[float, Field(ge=0, le=5)] = 0


class Letter(Table):
    """A message from another board. `seen` is how many of this client's attacks came before it."""

    number: Number
    seen: Number
    message: WireInput


class Relay(Table):
    """The boards that have moved: each one's seat, tick, and inputs as the host applied them."""

    boards: Annotated[tuple[tuple[SeatNumber, Number, Inputs], ...], Seats]


class Out(Table):
    """The host's notice that a seat has been dropped from the round, and why."""

    seat: SeatNumber
    reason: Words


class Result(Table):
    """The end of a round: who won, and each board's checksum as the host has it."""

    winner: SeatNumber | None
    checksums: Annotated[tuple[Text, ...], Seats]
    problem: Words = ""  # A mod's error, if one stopped the round. Then nobody wins.
    called_off: Words = ""  # Why it counts for nothing, if it never began or the host stopped it.
    ends_match: StrictBool


TO_HOST = (NewHandling, NewName, Say, Ready, Declined, Watching, Wanted, Left, Aimed, Played, Ping)
TO_CLIENT = (Refused, Welcome, Lobby, Said, RoomSaid, Start, Letter, Relay, Out, Result, Part, Ping)


def encode(message: Table) -> str:
    """A JSON pair of the name of the message's class and its fields."""
    return f'["{type(message).__name__}",{message.model_dump_json()}]'


def decode(text: str, kinds: tuple[type[Message], ...]) -> Message:
    """The message in this text, which must be well formed and one of these kinds."""
    try:
        name, data = parse_json(text, "a message", MAX_SETUP_VALUES)
        [kind] = [each for each in kinds if each.__name__ == name]
    except (ValueError, TypeError):
        raise TetrisError(tr("A message cannot be read: {text}.", text=quote(text[:80]))) from None
    if kind is Hello and isinstance(data, dict):
        _check_release(data)  # Before the rest, which another release may change.
    try:
        return kind.read(data)
    except TetrisError as error:
        words = tr("A {kind} message is malformed: {problem}", kind=name, problem=error)
        raise TetrisError(words) from None


class OtherRelease(TetrisError):
    """The two ends of a link have releases of the game that cannot play together."""


def _check_release(hello: dict[str, object]) -> None:
    """Refuse another release, in the words of `_OTHER_RELEASE`. The guest translates them."""
    for key, ours in (("protocol", PROTOCOL), ("engine", ENGINE)):
        if (theirs := hello.get(key)) != ours:
            is_newer = isinstance(theirs, int) and theirs > ours
            remedy = "Ask the host to update" if is_newer else "Update your"
            raise OtherRelease(
                f"the host has {key} {ours}, and this game has {quote(theirs)}. "
                f"{remedy} Tetris ECS, and join again"
            )
