"""Everything that crosses the network. Each message is one JSON text, and none holds code."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from tetris_ecs.board.checksum import ENGINE
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.files.parse_limits import parse_json
from tetris_ecs.files.stored.replays import ModNote
from tetris_ecs.play.routing import Aim
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import MAX_NETWORK_SEATS, MAX_REPLAY_TICKS, MAX_SETUP_VALUES
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.table import Table

PROTOCOL = 1
TAKEN = "letter"  # In a client's inputs, it stands for the next letter that the host has sent.
CHECK_EVERY_TICKS = 60


def _one_line(text: str) -> str:
    return "".join(each for each in text if each.isprintable() or each in "\u200c\u200d").strip()


Text = Annotated[StrictStr, Field(max_length=1000), AfterValidator(_one_line)]
PlayerName = Annotated[StrictStr, Field(max_length=60), AfterValidator(_one_line)]
Number = Annotated[StrictInt, Field(ge=0, le=MAX_REPLAY_TICKS)]
SeatNumber = Annotated[StrictInt, Field(ge=0, lt=MAX_NETWORK_SEATS)]
WireInput = Annotated[
    tuple[StrictBool | StrictInt | float | StrictStr | None, ...], Field(max_length=64)
]
Inputs = tuple[tuple[Number, WireInput], ...]
Seats = Field(max_length=MAX_NETWORK_SEATS)


class Hello(Table):
    """A client's first message: its versions, the room's code, and who wants the seat."""

    protocol: StrictInt = PROTOCOL
    engine: StrictInt = ENGINE
    code: Text
    name: PlayerName
    handling: Handling
    bot: StrictBool = False


class Ready(Table):
    """A client's answer to the ready check, which it may take back."""

    ready: StrictBool


class Aimed(Table):
    """A client has chosen how the targets of its attacks are picked."""

    aim: Aim


class Played(Table):
    """A client's own board has run to this tick, with these inputs."""

    round: Number
    tick: Number
    inputs: Inputs
    checksums: Annotated[tuple[tuple[Number, Text], ...], Field(max_length=64)]


class Ping(Table):
    """The host's is answered with the same number."""

    number: Number


class Refused(Table):
    """The host is ending this connection, and says why."""

    reason: Text


class Welcome(Table):
    """What will be played. A mod goes by its name and hash alone."""

    setup: Setup
    mods: Annotated[tuple[ModNote, ...], Field(max_length=256)]


class SeatNote(Table):
    """What everyone in the room is told of one seat."""

    name: PlayerName
    handling: Handling
    bot: StrictBool
    ready: StrictBool
    ping_ms: Number
    wins: Number


class Lobby(Table):
    """Who is in the room now, and which of the seats is this client's."""

    seats: Annotated[tuple[SeatNote, ...], Seats]
    least: Number  # Seats that must be taken before a round starts.
    capacity: Number
    you: SeatNumber


class Start(Table):
    """A round begins after the countdown, with this seed for every board."""

    round: Number
    seed: StrictInt
    seats: Annotated[tuple[SeatNote, ...], Field(min_length=2), Seats]
    you: SeatNumber
    countdown_seconds: Annotated[float, Field(ge=0, le=5)]


class Letter(Table):
    """A message from another board. `seen` is how many of this client's attacks came before it."""

    number: Number
    seen: Number
    message: WireInput


class Relay(Table):
    """Each board that has moved: its seat, its tick, and its inputs as the host applied them."""

    boards: Annotated[tuple[tuple[SeatNumber, Number, Inputs], ...], Seats]


class Out(Table):
    """A seat has been dropped from the round, and why."""

    seat: SeatNumber
    reason: Text


class Result(Table):
    """The round is over: who won, and each board's checksum as the host has it."""

    winner: SeatNumber | None
    checksums: Annotated[tuple[Text, ...], Seats]
    problem: Text = ""  # A mod's error, if one stopped the round. Then nobody wins.


TO_HOST = (Hello, Ready, Aimed, Played, Ping)
TO_CLIENT = (Refused, Welcome, Lobby, Start, Letter, Relay, Out, Result, Ping)


def encode(message: Table) -> str:
    """A JSON pair of the name of the message's class and its fields."""
    return f'["{type(message).__name__}",{message.model_dump_json()}]'


def decode(text: str, kinds: tuple[type[Table], ...]) -> Table:
    """The message in this text, which must be well formed and one of these kinds."""
    try:
        name, data = parse_json(text, "a message", MAX_SETUP_VALUES)
        [kind] = [each for each in kinds if each.__name__ == name]
    except (ValueError, TypeError):
        raise TetrisError(f"a message cannot be read: {quote(text[:80])}") from None
    if kind is Hello and isinstance(
        data, dict
    ):  # Before the rest, which another release may change.
        for key, ours in (("protocol", PROTOCOL), ("engine", ENGINE)):
            if data.get(key) != ours:
                raise TetrisError(
                    f"the host has {key} {ours}, and this game has {quote(data.get(key))}. "
                    "Both need the same release of Tetris ECS"
                )
    return kind.read(data, f"a {name} message is malformed")
