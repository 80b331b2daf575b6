"""The cursor that played the replay beside this file. Never change what is here."""

from tetris_ecs import Board, Canvas, GameStarted, Mod, Phase, PointerMoved, Query

mod = Mod(replaces="spawn")
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
moves = {mod.action(key, key=key, repeat=True): step for key, step in ARROWS.items()}
pop = mod.action("pop", key=["space", "click"])


@mod.component
class Cursor:
    x: int = 0
    y: int = 0


@mod.on(GameStarted)
def give_cursors(board: Board, event: GameStarted) -> None:
    for player in board.players:
        board.add(player, Cursor())


@mod.on(PointerMoved)
def follow_pointer(board: Board, event: PointerMoved) -> None:
    board.add(event.player, Cursor(event.x, event.y))


@mod.system(Phase.INPUT)
def steer(board: Board, cursors: Query[Cursor]) -> None:
    for player, (cursor,) in cursors:
        for action, (dx, dy) in moves.items():
            if board.pressed(action, player):
                cursor.x = max(0, min(board.width - 1, cursor.x + dx))
                cursor.y = max(0, min(board.height - 1, cursor.y + dy))
        if board.pressed(pop, player) and (block := board.at(cursor.x, cursor.y)) in board.stack:
            board.remove_block(block)


@mod.draw
def show(board: Board, canvas: Canvas) -> None:
    for _, (cursor,) in board.query(Cursor):
        canvas.ghost([(cursor.x, cursor.y)])
