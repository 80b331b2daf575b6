"""`Engine`: the running of one board. Systems never see it; they are given a `Board`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NoReturn, Protocol

import esper

from tetris_ecs.board.blocks import Block, Falling, Look, Neighbours, Position
from tetris_ecs.board.events import GameOver
from tetris_ecs.board.messages import KEY_LABELS, Forfeited, Input, Inspected
from tetris_ecs.board.piece import PIECE_REMEDY, Held, InPlay, Locked, Paint, Piece, Queued
from tetris_ecs.board.pieces import Pieces
from tetris_ecs.board.questions import Asking, Question, hear_answer
from tetris_ecs.board.sight import Sight
from tetris_ecs.board.state import PLAYER_KINDS, Inspection, LastLock, LateLock, Result, Tally
from tetris_ecs.ecs.codecs import field_names
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.ecs.read_only import refusal
from tetris_ecs.ecs.schedule import Schedule
from tetris_ecs.ecs.setting import Setting
from tetris_ecs.ecs.simulation import Simulation
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.setup import Setup

Audience = Literal["one", "all"]

JUDGES_OF_A_LOCK = ("top_out", "spin", "line_clear")
BLOCK_REMEDY = "Use board.add_block, move_block, recolor or remove_block"
BLOCK_KINDS = (Block, Position, Neighbours, Falling)
# What only the board may put on an entity or take off it, with what to do instead.
KEPT: dict[type, str] = dict.fromkeys(BLOCK_KINDS, BLOCK_REMEDY) | dict.fromkeys(
    (Piece, Queued, Held, InPlay, Locked), PIECE_REMEDY
)


class Engine(Simulation):
    """One esper world, which advances in whole ticks from its setup and its inputs alone."""

    def __init__(
        self, setup: Setup, schedule: Schedule, settings: Mapping[Setting[Any], Any]
    ) -> None:
        super().__init__(schedule, setup.seed, settings, BLOCK_KINDS)
        self.setup = setup
        self.shape_set = setup.shape_set
        self.first_level = setup.rules.level.first
        self.row_costs = self.shape_set.row_costs  # For each level from that one.
        if setup.speed != 1:
            self.row_costs = tuple(max(1, round(cost / setup.speed)) for cost in self.row_costs)
        self.handling = setup.played_handling()
        self.step_listeners: list[Callable[[Engine], None]] = []
        self.has_new_lock = False
        self.steps = 0  # Its ticks, and its waits for an answer. Recordings go by these.
        with self.world:
            self.players = tuple(
                self.store.create({kind: kind() for kind in PLAYER_KINDS})
                for _ in range(setup.players)
            )
        self.player_table = self.store.tables[self.players[0]]
        self.partners_handling = {
            player: setup.played_handling(own)
            for player, own in zip(self.players[1:], setup.partners, strict=True)
        }
        self.sight = Sight(self.store, setup.width)
        self.pieces = Pieces(self.sight, self.shape_set, self.states, self.players[0])
        self.inbox: list[Input] = []  # For the next tick.
        self.inputs: Sequence[Input] = ()  # Of this step.
        self.key_inputs: dict[Entity, list[Input]] = {}  # This tick's keys, by player.
        self.outbox: list[tuple[Audience, Input]] | None = None  # Only a match gives it one.

    @property
    def question(self) -> Question | None:
        """The one that the game is waiting on."""
        questions: list[Question] = self.states[Asking].questions
        return questions[0] if questions and not self.states[Result].over else None

    def step(self, board: object) -> None:
        """Run one step, and then tell the step's listeners."""
        outer = esper.current_world
        esper.switch_world(self.world.name)
        try:
            self._step(board)
        except (Exception, SystemExit) as error:
            self.fail(error)
        finally:
            esper.switch_world(outer)
            for listener in self.step_listeners.copy():
                listener(self)

    def fail(self, error: BaseException) -> NoReturn:
        """A tick that stopped half way cannot be gone on from, so the game ends with it."""
        mod_error, result = self.as_mod_error(error), self.states[Result]
        self.events.clear()
        result.over, result.won, result.reason = True, False, "Stopped by an error"
        if mod_error is None:
            raise error
        raise mod_error from error

    def _step(self, board: object) -> None:
        """Take in the inputs, and tick unless a question is still open."""
        self.steps += 1
        self.inputs, self.inbox = self.inbox, []
        asking = self.states[Asking]
        if not asking.questions:
            self._tick(board, self.inputs)
        elif answer := hear_answer(asking, self.inputs):
            self.events.append(answer)
            put_off, asking.put_off = asking.put_off, []
            self._tick(board, put_off)

    def _tick(self, board: object, inputs: Sequence[Input]) -> None:
        """Run every system once."""
        self.ticks += 1
        late = self.states[LateLock]
        if late.waiting is not None:
            for name in field_names(LastLock):
                setattr(self.states[LastLock], name, getattr(late.waiting, name))
            late.waiting = None
        self.key_inputs = {}
        if inputs:
            self._sort_inputs(inputs)
        if self.events:
            self.deliver(board)
        if self.timings is None:
            esper.process(board)
        else:
            self.process_timed(board, self.timings)
        if self.pieces.locked:
            self.pieces.delete_scored(self.ticks)

    def deliver(self, board: object) -> None:
        """After the events, let the judges of a lock see one that was made after their turn."""
        super().deliver(board)
        if self.has_new_lock:
            self.has_new_lock = False
            if self.system is not None and self.system.phase < Phase.SCORE:
                earlier = self.schedule.systems[: self.schedule.systems.index(self.system)]
                for system, processor in zip(earlier, self.processors, strict=False):
                    if system.role in JUDGES_OF_A_LOCK:
                        processor.process(board)

    def _sort_inputs(self, inputs: Sequence[Input]) -> None:
        """Keys are left for the input system, and messages become events."""
        for each in inputs:
            if each[0] in KEY_LABELS:
                player = self.players[each[2] if len(each) > 2 else 0]
                self.key_inputs.setdefault(player, []).append(each[:2])
                continue
            message = self.schedule.messages[each[0]](*each[1:])
            if isinstance(message, Inspected):  # Not left to a system, which a mod could replace.
                self.states[Inspection].gravity_frozen = bool(message.gravity_frozen)
                self.states[Tally].cheated = True
            self.events.append(message)
            if isinstance(message, Forfeited) and not (result := self.states[Result]).over:
                result.over, result.reason = True, "Forfeited"
                self.events.append(GameOver(False, result.reason))

    def as_input(self, message: Any) -> Input:
        """A message as the plain data that replays and the network carry."""
        label = self.schedule.labels.get(type(message))
        if label is None:
            raise TetrisError(f"declare {type(message).__name__} with @mod.message to send it")
        values = [getattr(message, name) for name in field_names(type(message))]
        if not all(value is None or isinstance(value, int | float | str) for value in values):
            raise TetrisError(f"the fields of {type(message).__name__} must be numbers or text")
        return (label, *values)

    def record_to_score(self, *, is_lock: bool) -> tuple[LastLock, int]:
        """The record that a lock or a clear made now belongs in, and the tick that scores it."""
        is_in_time = self.ticks > 0 and (self.system is None or self.system.phase < Phase.SCORE)
        is_second_lock = is_lock and bool(self.pieces.locked)
        if is_in_time and not is_second_lock:
            return self.states[LastLock], self.ticks
        late = self.states[LateLock]
        late.waiting = late.waiting or LastLock()
        return late.waiting, self.ticks + 1

    def has_spawn_had_its_turn(self) -> bool:
        """Whether it is too late on this tick to keep a piece from entering."""
        system = self.system
        return system is not None and system.phase is Phase.SPAWN and system.role != "garbage"

    def before_write(self, entity: Entity, kind: type, adding: bool) -> None:
        """Refuse a write that would break the board, and keep up with any other."""
        table = self.store.tables.get(entity, {})
        is_recoloured = kind is Block and adding and Block in table
        if kind in KEPT and not is_recoloured:
            raise refusal(kind.__name__, KEPT[kind])
        if kind is Paint and InPlay in table:
            raise refusal("The Paint of a piece in play", "Use board.add or board.remove")
        is_fixed = kind in PLAYER_KINDS or (entity == self.entity and kind in self.schedule.states)
        if is_fixed and (not adding or kind not in table):
            raise refusal(kind.__name__, "There is always just one. Change its fields")
        if kind in (Block, Look) and Position in table:
            self.sight.restamp(table[Position].y)
        super().before_write(entity, kind, adding)


class HasEngine(Protocol):
    """A `Board` or a `Game`."""

    _engine: Engine


def engine_of(holder: HasEngine) -> Engine:
    """The engine under a board or a game. This is for the project's own screens and tools."""
    return holder._engine
