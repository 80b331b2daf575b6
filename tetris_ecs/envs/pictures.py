"""The render modes. Text and pixels need no display."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.engine.board.blocks import Block, Look, Position
from tetris_ecs.envs.options import one_of
from tetris_ecs.play.game import Game
from tetris_ecs.rules.ruleset import TURNS

RENDER_MODES = ["ansi", "rgb_array", "human"]
_GROUND, _LINE = (9, 10, 16), (23, 26, 38)
_GAP_PIXELS, _GAP_COLOR = 8, 60  # Between the boards of a match.


class Viewer:
    """Shows a game, or the boards of a match side by side, in one render mode."""

    def __init__(self, mode: str | None, metadata: Mapping[str, Any]) -> None:
        self.mode = None if mode is None else one_of("render_mode", mode, RENDER_MODES)
        self._metadata = metadata
        self._window: Any = None

    def show(self, games: Sequence[Game], names: Sequence[str] = ()) -> Any:
        """Render the games, and return what `render` should. Only the window shows their names."""
        if self.mode == "ansi":
            return _side_by_side([as_text(game) for game in games])
        if self.mode == "rgb_array":
            return _pixels_side_by_side([as_pixels(game) for game in games])
        if self.mode == "human":
            from tetris_ecs.envs.window import Monitor

            self._window = self._window or Monitor(self._metadata["render_fps"])
            self._window.show(games, names)
        return None

    def close(self) -> None:
        """Close the window, if there is one."""
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        """Leave the window out of a copy."""
        return vars(self) | {"_window": None}


def _pixels_side_by_side(boards: list[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """The boards with gaps between them. A mod may have turned one and not another."""
    height = max(map(len, boards))
    gaps = [((0, height - len(each)), (_GAP_PIXELS, 0), (0, 0)) for each in boards]
    padded = [np.pad(*pair, constant_values=_GAP_COLOR) for pair in zip(boards, gaps, strict=True)]
    return np.hstack(padded)[:, _GAP_PIXELS:].copy()


def _side_by_side(texts: list[str]) -> str:
    columns = [text.splitlines() for text in texts]
    width = 3 + max(map(len, itertools.chain(*columns)))
    lines = itertools.zip_longest(*columns, fillvalue="")
    rows = ["".join(part.ljust(width) for part in row) for row in lines]
    return "".join(f"{row.rstrip()}\n" for row in rows)


def _turns(game: Game) -> int:
    """The quarter turns, anticlockwise, that put the board's floor on its side of the picture."""
    return -TURNS[game.board.floor]


def as_text(game: Game) -> str:
    """A game as rows of text, with `@` for the falling piece, over a line of its figures."""
    rows = [list(row) for row in game.rows()]
    for x, y in game.piece.cells if game.piece else ():
        if y < game.height:
            rows[-1 - y][x] = "@"
    rows = np.rot90(rows, _turns(game)).tolist()
    figures = f"score {game.score}  lines {game.lines}  next {' '.join(game.next) or '-'}"
    return "\n".join([*map("".join, rows), f"{figures}  hold {game.held or '-'}", ""])


def as_pixels(game: Game) -> NDArray[np.uint8]:
    """A game as an RGB array, top row first. A cell is 16 pixels wide, or 4 on a large board."""
    cells = np.full((game.height, game.width, 3), _GROUND, np.uint8)
    looks = {entity: look.color for entity, (look,) in game.query(Look)}
    for entity, ((x, y), block) in game.query(Position, Block):
        if y < game.height:
            cells[-1 - y, x] = list(bytes.fromhex((looks.get(entity) or block.color)[1:]))
    cells = np.rot90(cells, _turns(game))
    side = 16 if max(game.width, game.height) <= 50 else 4
    pixels = cells.repeat(side, axis=0).repeat(side, axis=1)
    pixels[::side] = pixels[:, ::side] = _LINE
    return pixels
