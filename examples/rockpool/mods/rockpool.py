"""Swap neighbours in a rising pool. Three alike vanish, and fours and chains attack."""

from tetris_ecs import Block, Board, Canvas, Incoming, Look, Mod, Phase, PointerMoved, Position

mod = Mod(replaces="spawn")  # So there are no pieces.
COLORS = ["#ff8f7d", "#ffe066", "#8fe87c", "#7fe0ff", "#eaaaff"]
FILES = ["crab.png", "starfish.png", "turtle.png", "fish.png", "jellyfish.png"]
PICTURES = {color: mod.image(file) for color, file in zip(COLORS, FILES, strict=True)}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
moves = {mod.action(key, key=key, repeat=True): step for key, step in ARROWS.items()}
swap = mod.action("swap", key=["space", "click"])
lift = mod.action("lift", key=["c", "right_click"])
swish, pop = mod.sound("swish.wav"), mod.sound("pop.wav")


@mod.state
class Pool:
    x: int = 2  # The left cell of the cursor.
    y: int = 1
    sunk: float = 0  # How far the stack is drawn below its cells. Row 0 is still arriving.
    surge: int = 7  # Rows that are to rise quickly.
    links: int = 0  # Matches since the pool was last still.


@mod.component
class Popping:
    due: int


@mod.on(PointerMoved)
def follow_pointer(board: Board, event: PointerMoved) -> None:
    board[Pool].x, board[Pool].y = event.x, event.y + round(board[Pool].sunk)


@mod.system(Phase.INPUT)
def steer(board: Board, pool: Pool) -> None:
    for action, (dx, dy) in moves.items():
        if board.pressed(action):
            pool.x, pool.y = pool.x + dx, pool.y + dy
    pool.x, pool.y = max(0, min(board.width - 2, pool.x)), max(1, min(board.height - 1, pool.y))
    left, right = board.at(pool.x, pool.y), board.at(pool.x + 1, pool.y)
    if board.pressed(swap) and (block := left or right) in board.stack:
        board.move_block(block, 1 if left else -1, 0, swap=True)
        board.play(swish)


@mod.replace("line_clear")
def settle(board: Board, pool: Pool) -> None:
    """Burst what is due, and let blocks fall. Once none can, mark each three in a line."""
    if ripe := [block for block, (mark,) in board.query(Popping) if mark.due == board.ticks]:
        pool.links += 1
        attack = len(ripe) // 4 + (pool.links > 1)
        board.clear_blocks(ripe, points=10 * len(ripe) * pool.links, attack=attack)
        board.play(pop)
    found = board.query(Position, Block)
    if loose := [block for block, ((x, y), _) in found if board.at(x, y - 1) is None]:
        if board.ticks % 3 == 0:
            board.move_block(loose, 0, -1)
        return
    free = {(x, y): each for each, ((x, y), _) in found if y > 0 and not board.has(each, Popping)}
    for x, y in free:
        for line in [(x - 1, y), (x, y), (x + 1, y)], [(x, y - 1), (x, y), (x, y + 1)]:
            three = [free[cell] for cell in line if cell in free]
            if len(three) == 3 and len({board.get(each, Block).color for each in three}) == 1:
                for block in three:
                    board.add(block, Popping(due=board.ticks + 45))
    if not board.query(Popping):
        pool.links = 0


@mod.replace("garbage")
def rise(board: Board, pool: Pool, incoming: Incoming) -> None:
    if board.query(Popping) or pool.links:  # The tide waits for a chain.
        return
    if incoming.attacks and incoming.attacks[0].ready_on <= board.ticks:
        pool.surge += incoming.attacks.pop(0).rows
    pool.sunk -= 0.08 if pool.surge or board.holding(lift) else (1 + board.ticks / 3600) / 420
    if pool.sunk < 0 and any(board.at(x, board.height - 1) for x in range(board.width)):
        board.top_out("The pool overflowed")
    elif pool.sunk < 0:
        pool.y, pool.sunk, pool.surge = pool.y + 1, pool.sunk + 1, max(0, pool.surge - 1)
        board.move_block(board.stack, 0, 1)
        for x in range(board.width):  # Unlike the blocks two away, so it completes no three.
            near = [board.at(x - 2, 0), board.at(x, 2)]
            taken = [board.get(each, Block).color for each in board.stack if each in near]
            colors = [color for color in COLORS if color not in taken]
            board.add_block(x, 0, colors[board.roll(len(colors))])


@mod.system(Phase.SPAWN)
def dress(board: Board, pool: Pool) -> None:
    for block, ((_, y), kind) in board.query(Position, Block):
        image = None if board.has(block, Popping) else PICTURES[kind.color]
        board.add(block, Look(image=image, opacity=1 if y else 0.35, offset=(0, -pool.sunk)))


@mod.draw
def show_cursor(board: Board, canvas: Canvas) -> None:
    x, y = board[Pool].x, board[Pool].y - board[Pool].sunk
    canvas.ghost([(x, y), (x + 1, y)], color="white")
