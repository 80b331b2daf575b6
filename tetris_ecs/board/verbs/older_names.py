"""Members of `Board` that released mods may use, and that the reference no longer lists.

Each is a view of components, so a write to it is a write to them.
"""

from collections.abc import Iterable, MutableSequence
from typing import Any

from tetris_ecs.board.dealing import checked_shape, new_piece
from tetris_ecs.board.engine import Engine
from tetris_ecs.board.piece import Fall, LockTimer, Piece
from tetris_ecs.board.pieces import Dealt
from tetris_ecs.board.player import Hold, Intents, Keys, SpawnTimer
from tetris_ecs.board.state import (
    Bombs,
    Dealer,
    Incoming,
    Inspection,
    LastLock,
    Result,
    Stats,
    Tally,
    TopOut,
)
from tetris_ecs.board.verbs.steering import SteeringVerbs


def _component(kind: type) -> Any:
    return property(lambda board: board[kind], doc=f"The same as `board[{kind.__name__}]`.")


def _field(kind: type, name: str) -> Any:
    return property(
        lambda view: getattr(view._board[kind], name),
        lambda view, value: setattr(view._board[kind], name, value),
    )


class _View:
    def __init__(self, board: SteeringVerbs) -> None:
        self._board = board
        self._engine = board._engine


class _FallView(_View):
    progress = _field(Fall, "progress")
    hang_ticks = _field(Fall, "hang_ticks")
    frozen = _field(Inspection, "gravity_frozen")


class _LockTimerView(_View):
    ticks = _field(LockTimer, "ticks")
    resets = _field(LockTimer, "resets")
    lowest_row = _field(LockTimer, "lowest_row")
    locks_at_spawn = _field(TopOut, "locks_at_spawn")


class _HoldView(_View):
    used = _field(Hold, "used")

    @property
    def name(self) -> str | None:
        held = self._engine.pieces.in_hold()
        return None if held is None else held[0]

    @name.setter
    def name(self, name: str | None) -> None:
        self._replace(name, self.rotation)

    @property
    def rotation(self) -> int:
        held = self._engine.pieces.in_hold()
        return 0 if held is None else held[1]

    @rotation.setter
    def rotation(self, rotation: int) -> None:
        self._replace(self.name, rotation)

    def _replace(self, name: str | None, rotation: int) -> None:
        engine, pieces = self._engine, self._engine.pieces
        engine.check_writable()
        new = None if name is None else new_piece(engine, checked_shape(engine, name), rotation % 4)
        if (old := pieces.held) is not None:
            pieces.take_out(old)
            engine.store.delete(old)
        if new is not None:
            pieces.hold(new)


class _Upcoming(MutableSequence[Any]):
    """The queue as a list of `(name, rotation)`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def copy(self) -> list[Dealt]:
        return self._engine.pieces.upcoming()

    def become(self, wanted: Iterable[Dealt]) -> None:
        """A piece that is still wanted keeps its entity, and with it any mod's components."""
        engine, pieces = self._engine, self._engine.pieces
        engine.check_writable()
        wanted = [(checked_shape(engine, name), rotation % 4) for name, rotation in wanted]
        spare = {piece: pieces.dealt(piece) for piece in pieces.queue}
        pieces.queue.clear()
        for place, dealt in enumerate(wanted):
            piece = next((each for each in spare if spare[each] == dealt), None)
            piece = new_piece(engine, *dealt) if piece is None else piece
            spare.pop(piece, None)
            pieces.enqueue(piece, place)
        for piece in spare:
            engine.store.delete(piece)

    def _edit(self, method: str, *arguments: Any, **keywords: Any) -> None:
        edited = self.copy()
        getattr(edited, method)(*arguments, **keywords)
        self.become(edited)

    def __len__(self) -> int:
        return len(self._engine.pieces.queue)

    def __getitem__(self, index: Any) -> Any:
        return self.copy()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._edit("__setitem__", index, value)

    def __delitem__(self, index: Any) -> None:
        self._edit("__delitem__", index)

    def insert(self, index: int, value: Any) -> None:
        self._edit("insert", index, value)

    def sort(self, **keywords: Any) -> None:
        self._edit("sort", **keywords)

    def __add__(self, other: list[Dealt]) -> list[Dealt]:
        return self.copy() + other

    def __radd__(self, other: list[Dealt]) -> list[Dealt]:
        return other + self.copy()

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __repr__(self) -> str:
        return repr(self.copy())


class _QueueView(_View):
    recent = _field(Dealer, "recent")
    enters_on = _field(SpawnTimer, "enters_on")

    @property
    def upcoming(self) -> _Upcoming:
        return _Upcoming(self._engine)

    @upcoming.setter
    def upcoming(self, wanted: Iterable[Dealt]) -> None:
        self.upcoming.become(wanted)


class OlderNames(SteeringVerbs):
    """Nothing in the project uses these."""

    bombs = _component(Bombs)
    incoming = _component(Incoming)
    keys = _component(Keys)
    last_lock = _component(LastLock)
    pending = property(
        lambda board: board[Intents].pending,
        lambda board, intents: setattr(board[Intents], "pending", intents),
        doc="The same as `board[Intents].pending`.",
    )
    piece = _component(Piece)
    result = _component(Result)
    stats = _component(Stats)
    tally = _component(Tally)
    fall = property(_FallView, doc="The `Fall` of the first piece in play.")
    lock_timer = property(_LockTimerView, doc="The `LockTimer` of the first piece in play.")
    hold = property(_HoldView, doc="The held piece's `name` and `rotation`, and `used`.")
    queue = property(_QueueView, doc="`upcoming` lists the queue as `(name, rotation)`.")

    def lift_piece(self) -> None:
        """Raise the pieces in play clear of the stack, as every verb that moves blocks does."""
        self._engine.check_writable()
        self._pieces.lift()
