"""Holds a component, a state and a message with a field of every type that can be saved."""

from dataclasses import field
from enum import Enum
from typing import NamedTuple

from tetris_ecs import Board, Entity, Look, Mod, Phase, PieceLocked, PieceSpawned

mod = Mod()
life = mod.setting("life", 90, min=1, max=1000)
stamp = mod.action("stamp", key="e")


class Grade(Enum):
    LOW = "low"
    HIGH = "high"


class Spot(NamedTuple):
    x: int
    y: int


@mod.component
class Marked:
    pass


@mod.component
class Entry:
    name: str
    weight: float
    grade: Grade
    first: Entity | None
    spots: list[Spot]
    odd: bool = False


@mod.component
class Timer:
    ticks_left: int
    blocks: tuple[Entity, ...]


@mod.state
class Ledger:
    counts: dict[str, int] = field(default_factory=dict)
    latest: Entity | None = None
    heard: int = 0


@mod.message
class Stamped:
    count: int
    word: str


@mod.on(PieceSpawned)
def mark(board: Board, event: PieceSpawned) -> None:
    block = event.blocks[board.roll(len(event.blocks))]
    board.add(block, Marked())
    board.add(block, Look(color="#ffffff", opacity=0.5, glyph="*"))


@mod.on(PieceLocked)
def enter(board: Board, event: PieceLocked) -> None:
    ledger = board[Ledger]
    ledger.counts[event.name] = ledger.counts.get(event.name, 0) + 1
    grade = Grade.HIGH if board.roll(2) else Grade.LOW
    spots = [Spot(*cell) for cell in event.cells]
    entry = Entry(event.name, board.roll(8) / 4, grade, ledger.latest, spots, board.ticks % 2 == 1)
    board.add(event.blocks[0], entry)
    ledger.latest = event.blocks[0]
    board.create(Timer(board[life], tuple(event.blocks)))


@mod.system(Phase.SCORE)
def age(board: Board) -> None:
    for entity, (timer,) in board.query(Timer):
        timer.ticks_left -= 1
        if not timer.ticks_left:
            board.delete(entity)
    if board.pressed(stamp):
        board.send(Stamped(len(board.query(Marked)), "stamp"))


@mod.on(Stamped)
def hear(board: Board, event: Stamped) -> None:
    board[Ledger].heard += event.count
