"""The queue, as a ring buffer of poses. See `engine/board/dealing.py`, `rules/randomisers.py`."""

from tetris_ecs.ai.batch.records import BAG, BITWISE, QUEUE_SIZE, REROLL, Board, Tables, signed
from tetris_ecs.ai.batch.streams import roll
from tetris_ecs.ai.lab.compiling import inlined, inner

RING = QUEUE_SIZE - 1


@inlined
def queued(board: Board, place: int) -> int:
    """The pose at this place in the queue, where 0 comes next."""
    return signed(board.queue[board.queue_start + place & RING])


@inlined
def take_next(board: Board, tables: Tables) -> int:
    """Take the next pose from the queue, and fill the previews again."""
    pose = queued(board, 0)
    board.queue_start += 1
    if (board.queue_end - board.queue_start) & RING < max(1, tables.previews):
        top_up(board, tables)
    return pose


@inner
def top_up(board: Board, tables: Tables) -> None:
    """Deal from the game's own queue, and after that from the randomiser."""
    while (board.queue_end - board.queue_start) & RING < max(1, tables.previews):
        end = board.queue_end & RING
        if board.first_dealt < tables.first_count:
            board.queue[end] = 4 * tables.first_pieces[board.first_dealt]
            board.first_dealt += 1
            board.queue_end += 1
            continue
        if tables.randomiser == BAG:
            count = _shuffle_bag(board, tables)
        else:
            count, shape = 1, _draw_one(board, tables)
            board.queue[end] = 4 * shape
            board.recent[0], board.recent[1] = board.recent[1], shape
        if tables.random_rotation:
            for place in range(count):
                board.deal_stream, rotation = roll(board.deal_stream, 4)
                board.queue[end + place & RING] += rotation
        board.queue_end += count


@inlined
def _shuffle_bag(board: Board, tables: Tables) -> int:
    queue, end, stream = board.queue, board.queue_end, board.deal_stream
    count: int = tables.pool_size
    for index in range(count):
        queue[end + index & RING] = 4 * tables.pool[index]
    for index in range(count - 1, 0, -1):
        stream, other = roll(stream, index + 1)
        one, two = end + index & RING, end + other & RING
        queue[one], queue[two] = queue[two], queue[one]
    board.deal_stream = stream
    return count


@inlined
def _draw_one(board: Board, tables: Tables) -> int:
    """Choose a shape, by any randomiser but the bag. `recent` has -1 where none has been dealt."""
    stream, count = board.deal_stream, tables.pool_size
    if tables.randomiser == REROLL:
        stream, index = roll(stream, count + 1)
        if index == count or tables.pool[index] == board.recent[1]:
            stream, index = roll(stream, count)
    else:
        stream, index = roll(stream, count)
        if tables.randomiser == BITWISE and board.recent[0] >= 0:
            entering = tables.pool_places[board.recent[0]]
            following = tables.pool_places[board.recent[1]]
            for _ in range(2):
                if entering | following | index == entering:
                    stream, index = roll(stream, count)
    board.deal_stream = stream
    shape: int = tables.pool[index]
    return shape
