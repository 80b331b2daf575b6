"""`Board`: the interface to a game that every system is given."""

from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

from tetris_ecs.engine.board import processors
from tetris_ecs.engine.board.intents import Intent
from tetris_ecs.engine.board.messages import Input
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.pieces import first_piece, held_piece
from tetris_ecs.engine.board.player import Intents
from tetris_ecs.engine.board.state import Ending, Floor
from tetris_ecs.engine.board.verbs import entities, game, moves, pieces, show, steering
from tetris_ecs.engine.board.verbs import stack as blocks
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import refusal
from tetris_ecs.engine.modding.schedule import Schedule
from tetris_ecs.engine.modding.setting import Setting
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.ruleset import ScreenSide
from tetris_ecs.rules.setup import Setup

_FIXED = frozenset(("setup", "rules", "width", "height", "ticks_per_second", "actions"))


class Board:
    """One game's entities, and the methods that read and change them.

    Mods and the built-in systems use the same ones. Each method, or "verb", is a function in
    `engine/board/verbs/`, and the manual's reference lists them all.
    """

    def __init__(
        self, setup: Setup, schedule: Schedule, settings: Mapping[Setting[Any], Any]
    ) -> None:
        self._world = BoardWorld(setup, schedule, settings)
        self.setup = setup
        self.rules = setup.rules
        self.width = setup.width
        self.height = setup.height
        self.ticks_per_second = setup.rules.ticks_per_second
        self.actions = setup.shape_set.actions | schedule.actions  # The keys that can be used.

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise refusal(f"board.{name}", "It is chosen when the game is made")
        object.__setattr__(self, name, value)

    # Entities and components.

    __getitem__ = entities.state
    query = entities.query
    get = entities.get
    has = entities.has
    create = entities.create
    add = entities.add
    remove = entities.remove
    delete = entities.delete

    # Time, chance, events and the end.

    on_beat = game.on_beat
    row_cost = game.row_cost
    lock_delay = game.lock_delay
    roll = game.roll
    emit = game.emit
    send = game.send
    end = game.end
    top_out = game.top_out
    run_system = processors.run_system
    play = show.play
    announce = show.announce
    ask = show.ask
    present = show.present
    set_scenery = show.set_scenery
    unlock = show.unlock

    @property
    def ticks(self) -> int:
        """The number of the current tick, counted from 1."""
        return self._world.ticks

    @property
    def beat(self) -> float:
        """The beats that have passed at the present tempo: 2.5 is half way through the third."""
        return game.beat_at(self, self._world.ticks)

    @property
    def over(self) -> bool:
        """Whether the game has ended. The tick on which it does still runs to its end."""
        return self._world.states[Ending].over  # type: ignore[no-any-return]

    @property
    def floor(self) -> ScreenSide:
        """The side of the screen that pieces fall to, which a mod may change.

        Only the picture and the keys turn. Every system still sees down as down.
        """
        return self._world.states[Floor].side or self.rules.board.floor

    @floor.setter
    def floor(self, side: str) -> None:
        self._world.check_writable()
        if side not in get_args(ScreenSide):
            raise TetrisError(f'the floor is "bottom", "left", "top" or "right", not {quote(side)}')
        self._world.states[Floor].side = cast(ScreenSide, side)

    # The stack.

    at = blocks.at
    group = blocks.group
    describe = blocks.describe
    add_block = blocks.add_block
    move_block = blocks.move_block
    remove_block = blocks.remove_block
    clear_blocks = blocks.clear_blocks
    join = blocks.join
    recolor = blocks.recolor
    push_row = blocks.push_row
    lay_rows = blocks.lay_rows
    take_changed_rows = blocks.take_changed_rows
    clear_rows = blocks.clear_rows

    @property
    def stack(self) -> list[Entity]:
        """Every settled block, row by row from the floor."""
        cells = self._world.cells
        return [entity for y in range(cells.top()) for entity in cells.row(y)]

    # A piece's life.

    held_by = pieces.held_by
    shape_of = pieces.shape_of
    piece_of = pieces.piece_of
    player_of = pieces.player_of
    deal = pieces.deal
    delay_spawn = pieces.delay_spawn
    spawn_piece = pieces.spawn_piece
    hold_piece = pieces.hold_piece
    discard_piece = pieces.discard_piece
    lock_piece = pieces.lock_piece

    @property
    def next(self) -> tuple[Entity, ...]:
        """The previewed pieces, the soonest first."""
        return tuple(self._world.queue[: self.rules.deal.previews])

    @property
    def held(self) -> Entity | None:
        """The piece in the hold, or None. On a shared board it is the first player's."""
        return held_piece(self._world, self.players[0])

    @property
    def players(self) -> tuple[Entity, ...]:
        """The entities of the players: one, or on a shared board several, from left to right."""
        return self._world.players

    # A piece in play.

    piece_cells = moves.piece_cells
    piece_sees = moves.piece_sees
    has_landed = moves.has_landed
    room_below = moves.room_below
    fits = moves.fits
    move_piece = moves.move_piece
    kicks = moves.kicks
    spin_corners = moves.spin_corners

    @property
    def falling(self) -> tuple[Entity, ...]:
        """The blocks of the first piece in play; empty between pieces."""
        in_play: InPlay | None = first_piece(self._world).get(InPlay)
        return () if in_play is None else in_play.blocks

    # Keys and intents.

    inputs_of = steering.inputs_of
    moment_of = steering.moment_of
    handling_of = steering.handling_of
    pressed = steering.pressed
    holding = steering.holding
    intend = steering.intend
    refuse = steering.refuse
    grant = steering.grant

    @property
    def inputs(self) -> Sequence[Input]:
        """This tick's keys in order, each as a change and an action: `("press", "left")`.

        A change is "press", "release", or "held" for a key that was down when play began.
        """
        return tuple(each for own in self._world.key_inputs.values() for each in own)

    @property
    def intents(self) -> tuple[Intent, ...]:
        """The moves that are waiting for collision to grant or refuse them, for all pieces."""
        return tuple(each for _, (intents,) in self.query(Intents) for each in intents.pending)

    @property
    def handling(self) -> Handling:
        """The first player's handling, which a mod may replace."""
        return self._world.handlings[self.players[0]]

    @handling.setter
    def handling(self, handling: Handling) -> None:
        if not isinstance(handling, Handling):
            raise TetrisError(f"board.handling is a Handling, not {quote(handling)}")
        self._world.handlings[self.players[0]] = handling
