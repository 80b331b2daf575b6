"""Which rounds are played, from which side, with which pieces, and on what board."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tetris_ecs import GARBAGE_BLOCK, Block, Board, Held, Hold, InPlay, Queued, Tally

from .course import Course, plan_of, round_of

SHUFFLES = 60


def choose_rounds(board: Board) -> list[int]:
    """Of the rounds that share a `one_of`, one is played, in the place of the first."""
    rounds, groups = board.setup.mode.round, dict[str | int, list[int]]()
    for index, each in enumerate(rounds):
        groups.setdefault(each.one_of or index, []).append(index)
    chosen = [group[board.roll(len(group))] for group in groups.values()]
    return [index for index in chosen for _ in range(rounds[index].times)]


def choose_pieces(board: Board) -> None:
    course, drawn = board[Course], round_of(board)
    plans = drawn.plans(board.setup)
    sides = [plans[board.roll(len(plans))]] if drawn.mirror == "random" else list(plans)
    queue = list(sides[0].queue)
    while sides[0].missing(queue):
        queue, plan = with_next_bag(board, sides, queue)
        sides = [plan]
    course.side = plans.index(sides[0])
    # One piece can wait in the hold. Any after that would be previewed and never played.
    course.queue = queue if drawn.queue else queue[: len(sides[0].targets) + 1]


def with_next_bag(board: Board, sides: Sequence[Any], queue: list[str]) -> tuple[list[str], Any]:
    """The queue with a shuffled bag more, and the first of the sides that it can build."""
    bag = [shape.name for shape in board.setup.pack.shapes for _ in range(shape.weight)]
    for _ in range(SHUFFLES):
        bag = [bag.pop(board.roll(len(bag))) for _ in range(len(bag))]
        for plan in sides:
            if not plan.missing(queue + bag, bags=True):
                return queue + bag, plan
    plan = sides[0]
    while bag:  # So few orders work that shuffling has found none. This is sure to.
        name = next(each for each in Counter(bag) if not plan.missing([*queue, each], bags=True))
        bag.remove(name)
        queue = [*queue, name]
    return queue, plan


def lay_out(board: Board) -> None:
    """Sweep the last try away, and set up the round's board and queue."""
    for block in board.stack:
        board.remove_block(block)
    for piece, _ in (*board.query(InPlay), *board.query(Held), *board.query(Queued)):
        board.discard_piece(piece)
    for _, (hold,) in board.query(Hold):
        hold.used = False
    board[Tally].clears_in_a_row = board[Tally].difficult_in_a_row = 0
    blocks = {}
    for number, shape in enumerate(board.setup.pack.shapes, 1):
        blocks[shape.symbol.upper()] = Block(shape.symbol, shape.color, piece=-number)
    start = plan_of(board).start
    rows: list[list[Block | None]] = [[None] * board.width for _ in range(board.height)]
    for (x, y), mark in start.items():
        rows[y][x] = blocks.get(mark.upper(), GARBAGE_BLOCK)
    board.lay_rows(rows[: max((y + 1 for _, y in start), default=0)])
    for place, name in enumerate(board[Course].queue):
        board.deal(name, place)
