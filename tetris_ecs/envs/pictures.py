"""A board as text or as pixels, with no display."""

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.board.blocks import Block, Look, Position
from tetris_ecs.play.game import Game

_GROUND, _LINE = (9, 10, 16), (23, 26, 38)


def as_text(game: Game) -> str:
    """The falling piece is drawn with `@`."""
    rows = [list(row) for row in game.rows()]
    for x, y in game.piece.cells if game.piece else ():
        if y < game.height:
            rows[-1 - y][x] = "@"
    figures = f"score {game.score}  lines {game.lines}  next {' '.join(game.next) or '-'}"
    return "\n".join([*map("".join, rows), f"{figures}  hold {game.held or '-'}", ""])


def as_pixels(game: Game) -> NDArray[np.uint8]:
    """An RGB array, top row first. A cell is 16 pixels wide, or 4 on a large board."""
    cells = np.full((game.height, game.width, 3), _GROUND, np.uint8)
    looks = {entity: look.color for entity, (look,) in game.query(Look)}
    for entity, ((x, y), block) in game.query(Position, Block):
        if y < game.height:
            cells[-1 - y, x] = list(bytes.fromhex((looks.get(entity) or block.color)[1:]))
    side = 16 if max(game.width, game.height) <= 50 else 4
    pixels = cells.repeat(side, axis=0).repeat(side, axis=1)
    pixels[::side] = pixels[:, ::side] = _LINE
    return pixels
