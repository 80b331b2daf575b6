"""Each piece that enters puts another of its shape at the front of the queue."""

from tetris_ecs import Board, PieceSpawned

from ..trip import mod

echo = mod.sound("echo.ogg")


@mod.component
class Echoes:
    pass


@mod.component
class Heard:
    """Marks a piece that makes no echo: it has made one, or it is one."""

    is_echo: bool


@mod.on(PieceSpawned)
def call_back(board: Board, event: PieceSpawned) -> None:
    if not board.query(Echoes):
        return
    if not board.has(event.piece, Heard):
        board.add(event.piece, Heard(is_echo=False))
        board.add(board.deal(event.name), Heard(is_echo=True))
    is_echo = board.get(event.piece, Heard).is_echo
    board.set_scenery(cue=float(is_echo))
    if is_echo:
        board.play(echo)
