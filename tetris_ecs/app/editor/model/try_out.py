"""One piece among walls. A real game makes each turn, so it goes just as it will in play."""

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.messages import Inspected
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.state import LastLock
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import game_from
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import GARBAGE, Cell, Cells, corner, moved
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.rotation import Rotations
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.sequence import rows_of
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape import ROTATION_NAMES
from tetris_ecs.rules.translatable import tr, tr_join

LEAST_SIDE = 7
_ACTIONS = {1: Action.ROTATE_CW, 2: Action.ROTATE_180, 3: Action.ROTATE_CCW}
_HOW = tr("Move the piece to a wall, and turn it. A click puts a block in its way.")
_HOW_ON_A_RING = tr("The sides are joined. A click puts a block in the piece's way. Then turn it.")
_IF_IT_LOCKS = {
    Spin.NONE: tr("If it locks here, it is no spin."),
    Spin.MINI: tr("If it locks here, it is a mini spin."),
    Spin.FULL: tr("If it locks here, it is a spin."),
}


class TryOut:
    """A piece on a small board, for trying its kicks and spins.

    `words` say what the last turn did, and `turn` names it, as in "0>R".
    """

    def __init__(self, setup: Setup, name: str) -> None:
        self.walls: set[Cell] = set()
        self.x = self.y = self.rotation = 0
        self.words = self.turn = ""
        self.before: Cells = ()  # Where the piece was until it turned.
        self._states: tuple[Cells, ...] = ()
        self.wraps = False
        self.follow(setup, name)

    def follow(self, setup: Setup, name: str) -> None:
        """Take up any change to the shape. If only kicks or corners differ, it stays in place."""
        self.setup = setup
        self.form: Rotations = setup.shape_set.forms[name]
        if (self.form.states, setup.rules.board.wrap) != (self._states, self.wraps):
            self.wraps = setup.rules.board.wrap
            self._states, self.side = self.form.states, max(LEAST_SIDE, self.form.span + 3)
            self.reset()

    def reset(self) -> None:
        left, bottom = corner(self.form.states[0])
        self.x, self.y, self.rotation = (self.side - self.form.span) // 2 - left, -bottom, 0
        self.walls, self.before, self.words = set(), (), _HOW_ON_A_RING if self.wraps else _HOW

    def _moved(self, cells: Cells, dx: int, dy: int) -> Cells:
        cells = moved(cells, dx, dy)
        return tuple((x % self.side, y) for x, y in cells) if self.wraps else cells

    @property
    def cells(self) -> Cells:
        return self._moved(self.form.states[self.rotation], self.x, self.y)

    @property
    def corners(self) -> tuple[Cells, Cells]:
        """The cells of the piece's front corners, and those of its back corners."""
        front, back = self.form.front_corners[self.rotation], self.form.back_corners[self.rotation]
        return self._moved(front, self.x, self.y), self._moved(back, self.x, self.y)

    def is_inside(self, cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < self.side

    def toggle_wall(self, cell: Cell) -> None:
        if self.is_inside(cell) and cell not in self.cells:
            self.walls ^= {cell}

    def move(self, dx: int, dy: int) -> None:
        cells = self._moved(self.cells, dx, dy)
        if all(self.is_inside(cell) and cell not in self.walls for cell in cells):
            self.x, self.y, self.before = self.x + dx, self.y + dy, ()

    def rotate(self, quarters: int) -> None:
        """Turn the piece clockwise by 1, 2 or 3 quarters, and describe what happened."""
        if _ACTIONS[quarters] not in self.setup.rules.actions:
            raise TetrisError(
                tr("The rules, {rules}, do not have that turn.", rules=self.setup.rules.name)
            )
        game = game_from(self._recipe())
        game.tell(Inspected(gravity_frozen=True))
        board = game.board
        self._put_in_place(board)
        kicks = board.kicks(world_of(board).steered[board.players[0]], quarters)
        game.tap(_ACTIONS[quarters])
        piece, end = board[Piece], (self.rotation + quarters) % 4
        self.turn = f"{ROTATION_NAMES[self.rotation]}>{ROTATION_NAMES[end]}"
        if piece.rotation != end:
            self.words, self.before = tr("{turn} is blocked: no kick fits.", turn=self.turn), ()
            return
        offset = "{},{}".format(*kicks[piece.kick - 1])
        self.before = self.cells
        self.words = tr(
            "{turn} fits at kick {number}: {offset}.",
            turn=self.turn,
            number=piece.kick,
            offset=offset,
        )
        self.x, self.y, self.rotation = piece.x, piece.y, end
        if board.has_landed():
            piece.dropped = True
            game.tick()
            self.words = tr_join(" ", (self.words, _IF_IT_LOCKS[board[LastLock].spin]))
        if not all(map(self.is_inside, self.cells)):  # It was kicked up and out of sight.
            self.side = max(y for _, y in self.cells) + 1
            self.walls -= set(self.cells)  # A wider ring brings its blocks round to other cells.

    def _recipe(self) -> Recipe:
        """A game with these walls on its board, tall enough for the piece to enter above them."""
        rows = rows_of(dict.fromkeys(self.walls, GARBAGE), self.side)
        size = {"width": self.side, "height": self.side + 2 * self.form.box + 4}
        pieces = {
            "queue": (self.form.shape.name,),
            "pattern": "",
            "held": None,
            "queue_only": False,
        }
        return Recipe(self.setup).changed(mode=Mode(), board=rows, legend={}, **size, **pieces)

    def _put_in_place(self, board: Board) -> None:
        piece, world = board[Piece], world_of(board)
        step = self.x - piece.x, self.y - piece.y, self.rotation - piece.rotation
        with world:
            board.move_piece(world.steered[board.players[0]], *step)
