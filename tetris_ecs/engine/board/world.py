"""`BoardWorld`: the whole state of one game. Systems never see it; they are given a `Board`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import esper

from tetris_ecs.engine.board.blocks import Neighbours
from tetris_ecs.engine.board.cell_index import CellIndex, RingIndex
from tetris_ecs.engine.board.messages import Input
from tetris_ecs.engine.board.questions import Asking, Question
from tetris_ecs.engine.board.state import PLAYER_KINDS, Ending
from tetris_ecs.engine.ecs.entity import NO_ENTITY, Entity
from tetris_ecs.engine.ecs.index import ComponentTable
from tetris_ecs.engine.ecs.world import World
from tetris_ecs.engine.modding.schedule import NO_MOD, Schedule, System
from tetris_ecs.engine.modding.setting import Setting
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.streams import Streams

Audience = Literal["one", "all"]


class TimedTurn(NamedTuple):
    """The timing of one system, for the inspector."""

    seconds: float  # How long its turn takes, as a running mean.
    slept: bool  # It was skipped on the latest tick.


class BoardWorld(World):
    """The esper world of one game, with its clock, its inputs and its events."""

    def __init__(
        self, setup: Setup, schedule: Schedule, settings: Mapping[Setting[Any], Any]
    ) -> None:
        super().__init__(is_watched=schedule.may_call_esper)

        # What the game was made with.
        self.setup = setup
        self.schedule = schedule
        self.settings = settings
        self.shape_set = setup.shape_set
        self.row_costs = self.shape_set.row_costs  # For each level, from the rules' first.
        if setup.speed != 1:
            self.row_costs = tuple(max(1, round(cost / setup.speed)) for cost in self.row_costs)

        # The entities that are always there. The board's own has the states.
        self.states: ComponentTable = {kind: kind() for kind in schedule.states}
        self.entity = NO_ENTITY
        with self:
            self.entity = self.create(*self.states.values())
            self.players = tuple(
                self.create(*[kind() for kind in PLAYER_KINDS]) for _ in range(setup.players)
            )
        handlings = [setup.played_handling(), *map(setup.played_handling, setup.partners)]
        self.handlings = dict(zip(self.players, handlings, strict=True))

        # Indexes, which a copy of the game works out again from the components.
        self.cells = (RingIndex if setup.rules.board.wrap else CellIndex)(setup.width)
        self.queue: list[Entity] = []  # The pieces that are `Queued`, by their places.
        self.steered: dict[Entity, Entity] = {}  # The piece in play of each player who has one.
        self.sights: dict[Entity | None, Sequence[Neighbours]] = {}  # By piece in play.

        # Time and chance.
        self.ticks = 0
        self.steps = 0  # Ticks, plus the steps spent waiting for an answer. Recordings count these.
        self.streams = Streams(setup.seed)

        # What comes in and goes out.
        self.inbox: list[Input] = []  # For the next step.
        self.inputs: Sequence[Input] = ()  # Those that this step has taken from the inbox.
        self.key_inputs: dict[Entity, list[Input]] = {}  # This tick's keys, by player.
        self.moments: dict[tuple[Entity, int], float] = {}  # Of those, by player and index.
        self.repeated: list[tuple[Entity, str]] = []  # The mods' keys that repeat on this tick.
        self.outbox: list[tuple[Audience, Input]] | None = None  # Only a match gives it one.
        self.events: list[object] = []  # Emitted, and not yet delivered.

        # What is running.
        self.processors: list[esper.Processor] = []  # One for each system of the schedule.
        self.functions: list[Callable[..., object]] = []  # What each of those calls.
        self.system: System | None = None
        self.running = NO_MOD  # The mod of that system, or of the handler that it has caused.
        self.read_only = False  # True while a mod draws it or reads a figure.

        # Who is listening. They may only read.
        self.event_listeners: list[Callable[[object], None]] = []
        self.step_listeners: list[Callable[[BoardWorld], None]] = []
        self.timings: dict[str, TimedTurn] | None = None  # By system, while they are wanted.

    @property
    def question(self) -> Question | None:
        """The question that the game is waiting on."""
        questions: list[Question] = self.states[Asking].questions
        return questions[0] if questions and not self.states[Ending].over else None

    @property
    def appearance(self) -> tuple[int, int]:
        """A value that changes whenever any block may look different."""
        return self.cells.revision, self.direct_writes

    def check_writable(self) -> None:
        """Refuse a change that is made while drawing, or from outside this board's own tick."""
        if self.read_only:
            raise TetrisError(
                "drawing may only read the board, and so may a figure, a judge or a prediction. "
                "Change it in a system"
            )
        if esper.current_world != self.name:
            raise TetrisError(
                "this board is not the one that is running. Use the board that your function was "
                "given, and board.send to reach others"
            )
        if self.is_watched:
            self.catch_up()

    def forget_index(self) -> None:
        """Empty the caches, and read the states again, since a mod may have replaced one."""
        super().forget_index()
        self.states.update(self.tables[self.entity])


class HasWorld(Protocol):
    """A `Board` or a `Game`."""

    _world: BoardWorld


def world_of(holder: HasWorld) -> BoardWorld:
    """The world under a board or a game. This is for the project's own screens and tools."""
    return holder._world
