"""Two-colour pairs split when they land, four alike pop, and chains multiply and attack.

A lesson in painted pieces, in making the next piece wait, in clears and garbage of your own, and
in teaching the bots what a good board is.
"""

from collections.abc import Iterator
from itertools import pairwise

from tetris_ecs import (
    GARBAGE_BLOCK,
    Block,
    Board,
    ChartRow,
    Entity,
    Incoming,
    Look,
    Mod,
    Neighbours,
    Paint,
    PieceDealt,
    PieceLocked,
    Position,
    Tally,
    tr,
    tr_plural,
)

mod = Mod()
colors = mod.setting("colors", 4, min=3, max=5, about="Fewer make chains easier.")
pops = [mod.sound(f"pop{link}.wav") for link in range(1, 6)]
rattle = mod.sound("stones.wav")

COLORS = ["#ea5560", "#f0c93c", "#57c867", "#4f7df0", "#a862e0"]
GROUP = 4
FLASH_TICKS = 20
LONG_CHAIN = 5  # The bots save up for a chain of so many links.
# Luck makes a chain of 4 or 5 now and then, but no longer, and it does not keep making chains.
LINKS_TO_RANK, BEYOND_LUCK = 30, 6
STONE = ""

Cell = tuple[int, int]
Columns = list[list[str]]  # The colour of each block, from the floor up.


@mod.state
class Chain:
    busy: bool = False  # Blocks are falling or popping, and the next piece waits.
    wait_ticks: int = 0
    links: int = 0  # Pops since the last piece landed.
    groups: int = 0  # That are about to pop.
    may_rain: bool = False  # Stones fall once for each piece.
    best: int = 0
    popped: int = 0


@mod.state
class History:
    chains: dict[int, int] = {}  # How many there have been of each length, from 1.
    largest_pop: int = 0


@mod.component
class Popping:
    pass


@mod.on(PieceDealt)
def paint(board: Board, event: PieceDealt) -> None:
    shape = board.shape_of(event.piece)
    if len(shape.cells) != 2 or shape.color not in COLORS:  # A puzzle's pairs come painted.
        board.add(event.piece, Paint(COLORS[board.roll(board[colors])] for _ in shape.cells))


@mod.on(PieceLocked)
def land(board: Board, event: PieceLocked) -> None:
    chain = board[Chain]
    chain.busy, chain.links, chain.may_rain = True, 0, True


@mod.replace("line_clear")
def settle(board: Board) -> None:
    """One step of a chain: fall until nothing can, flash the groups, pop them, and again."""
    chain = board[Chain]
    if not chain.busy:
        return
    if chain.wait_ticks:
        chain.wait_ticks -= 1
    elif board.query(Popping):
        pop(board, chain)
    elif fall(board):
        chain.wait_ticks = 1
    elif groups := find_groups(board):
        chain.groups, chain.wait_ticks = len(groups), FLASH_TICKS
        for block in (block for group in groups for block in group):
            board.add(block, Popping())
            board.add(block, Look(color="white"))
    else:
        chain.busy = False
    if chain.busy:
        board.delay_spawn()


def fall(board: Board) -> bool:
    """From the floor up, so that a block sees the gap that the one under it has just left."""
    has_moved = False
    for block in board.stack:
        if board.get(block, Neighbours).down is None:
            board.join(block, 0)
            board.move_block(block, 0, -1)
            has_moved = True
    return has_moved


def is_stone(board: Board, block: Entity) -> bool:
    return board.get(block, Block).symbol == GARBAGE_BLOCK.symbol


def find_groups(board: Board) -> list[list[Entity]]:
    """Those that are large enough to pop. Every group is drawn joined, so that it can be seen."""
    groups, seen = list[list[Entity]](), set[Entity]()
    for block in board.stack:
        if block not in seen and not is_stone(board, block):
            groups.append(alike(board, block))
            seen.update(groups[-1])
            board.join(groups[-1], len(groups))
    return [group for group in groups if len(group) >= GROUP]


def alike(board: Board, block: Entity) -> list[Entity]:
    color = board.get(block, Block).color
    return board.group(block, where=lambda other: board.get(other, Block).color == color)


def pop(board: Board, chain: Chain) -> None:
    """Each link doubles the points. Stones crack if something beside them pops."""
    found = board.query(Popping, Neighbours)
    blocks = [block for block, _ in found]
    stones = [each for _, (_, sees) in found for each in sees.blocks if is_stone(board, each)]
    chain.links += 1
    chain.best, chain.popped = max(chain.best, chain.links), chain.popped + len(blocks)
    points = 10 * len(blocks) * chain.groups * 2 ** min(chain.links - 1, 12) * board[Tally].level
    attack = chain.links - 1 + len(blocks) // 8
    board.clear_blocks(blocks + stones, points=points, lines=chain.groups, attack=attack)
    board.play(pops[min(chain.links, len(pops)) - 1])
    if chain.links > 1:
        board.announce(tr("{links} chain", links=chain.links))
    note_link(board[History], chain.links, len(blocks))


def note_link(history: History, links: int, blocks: int) -> None:
    """A chain is counted at its length so far, so that one which ends the game is not missed."""
    history.chains[links] = history.chains.get(links, 0) + 1
    if history.chains.get(links - 1):
        history.chains[links - 1] -= 1
    history.largest_pop = max(history.largest_pop, blocks)


@mod.replace("garbage")
def rain(board: Board) -> None:
    """Each row of an attack is a stone in every column but its gap, dropped from above."""
    chain, attacks = board[Chain], board[Incoming].attacks
    if chain.busy or not chain.may_rain:
        return
    chain.may_rain, rows = False, 0
    while attacks and attacks[0].ready_on <= board.ticks and rows < board.rules.attack.most_rows:
        y = board.height + rows
        for x in range(board.width):
            if x != attacks[0].gap and board.at(x, y) is None:
                board.add_block(x, y)
        rows += 1
        attacks[0].rows -= 1
        if not attacks[0].rows:
            del attacks[0]
    if rows:
        chain.busy = True
        board.delay_spawn()
        board.play(rattle)


def links_made(board: Board) -> int:
    return sum(links * count for links, count in board[History].chains.items() if links > 1)


def why_unranked(board: Board) -> str:
    """A puzzle ranks by being solved, however few its links."""
    is_skilful = links_made(board) >= LINKS_TO_RANK or board[Chain].best >= BEYOND_LUCK
    is_puzzle = board.setup.mode.goal.clear_board
    if is_skilful or is_puzzle:
        return ""
    return tr("It takes {links} links to rank", links=LINKS_TO_RANK)


@mod.figure(tr("Best chain"), rank="highest", unranked=why_unranked)
def best_chain(board: Board) -> int:
    return board[Chain].best


@mod.figure(tr("Popped"), replaces="lines")
def popped(board: Board) -> int:
    return board[Chain].popped


@mod.result(tr("Chains"))
def chains_made(board: Board) -> tuple[int, str]:
    chains = sum(count for links, count in board[History].chains.items() if links > 1)
    if not chains:
        return 0, tr("of 2 links or more")
    return chains, tr_plural("{count} link in all", "{count} links in all", links_made(board))


@mod.result(tr("Largest pop"))
def largest_pop(board: Board) -> tuple[int, str]:
    return board[History].largest_pop, tr("blocks at once")


@mod.chart(tr("Chains by length"))
def chains_by_length(board: Board) -> Iterator[ChartRow]:
    """It goes one past the best, which is the length to try for next."""
    for links in range(1, max(LONG_CHAIN, best_chain(board) + 1) + 1):
        count, color = board[History].chains.get(links, 0), COLORS[(links - 1) % len(COLORS)]
        label = tr_plural("{count} link", "{count} links", links) if links > 1 else tr("One pop")
        yield ChartRow(label, count, bar=count, color=color)


@mod.judge
def judge(board: Board) -> float:
    """A board is good if a long chain has just popped on it, or one is ready to."""
    is_ring = board.rules.board.wrap  # If not, an empty column keeps the two sides apart.
    columns: Columns = [[] for _ in range(board.width + (not is_ring))]
    for block in board.stack:
        color = STONE if is_stone(board, block) else board.get(block, Block).color
        columns[board.get(block, Position).x].append(color)
    links = board[Chain].links
    worth = 20.0 * links if links >= LONG_CHAIN else 0
    worth += 10 * max(ready_links(columns, x) for x in range(board.width))
    stacked = [pair for column in columns for pair in pairwise(column)]
    sides = list(pairwise(columns + columns[:1] if is_ring else columns[:-1]))
    abreast = [pair for left, right in sides for pair in zip(left, right, strict=False)]
    worth += 2 * sum(one == other != STONE for one, other in stacked + abreast)
    worth -= sum(abs(len(left) - len(right)) for left, right in sides) / 2
    return worth - sum(3 * max(0, len(column) + 4 - board.height) ** 2 for column in columns)


def ready_links(columns: Columns, x: int) -> float:
    """The longest chain that a block or two of one colour would set off, dropped in this column."""
    y, longest = len(columns[x]), 0.0
    for color in {color_at(columns, *cell) for cell in beside(columns, x, y)} - {STONE}:
        tried = [column.copy() for column in columns]
        for count in (1, 2):
            tried[x].append(color)
            if links := links_from(tried, [(x, y)]):
                longest = max(longest, links - count / 3)
                break
    return longest


def links_from(columns: Columns, moved: list[Cell]) -> int:
    """Play out a chain on the columns, and count its links. Only what has moved can pop."""
    popping, seen = set[Cell](), set[Cell]()
    for start in moved:
        color, group = color_at(columns, *start), [start]
        if color != STONE and start not in seen:
            seen.add(start)
            for cell in group:
                for other in beside(columns, *cell):
                    if other not in seen and color_at(columns, *other) == color:
                        seen.add(other)
                        group.append(other)
            popping.update(group if len(group) >= GROUP else ())
    if not popping:
        return 0
    for x, y in sorted(popping, reverse=True):
        del columns[x][y]
    lowest = dict(sorted(popping, reverse=True))
    fallen = [(x, y) for x, bottom in lowest.items() for y in range(bottom, len(columns[x]))]
    return 1 + links_from(columns, fallen)


def beside(columns: Columns, x: int, y: int) -> list[Cell]:
    return [((x - 1) % len(columns), y), ((x + 1) % len(columns), y), (x, y - 1), (x, y + 1)]


def color_at(columns: Columns, x: int, y: int) -> str:
    """The colour in a cell. An empty one matches nothing, as a stone does."""
    return columns[x][y] if 0 <= y < len(columns[x]) else STONE
