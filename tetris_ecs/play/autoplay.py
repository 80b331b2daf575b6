"""Plays any game passably, whatever its mods, for `check` and for the pictures in the menus.

Unlike a bot it knows no rule. It only drops each piece low, snug and beside its own colour.
"""

from tetris_ecs.engine.board.blocks import WALL, Block
from tetris_ecs.engine.board.piece import InPlay, Paint, Piece
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS, Asking
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.play.game import Game
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells, moved

_MOST_PRESSES = 16  # For one piece. By then something must be in its way.
_MOD_KEY_EVERY_PIECES = 4


class AutoPlayer:
    """A simple player for any game, who takes every seat of a shared board.

    Call `act` before each tick.
    """

    def __init__(self, every_ticks: int = 1) -> None:
        self.every_ticks = every_ticks
        # For each player: the serial of their piece, its rotation and x to reach, presses so far.
        self._targets: dict[int, tuple[int, int, int, int]] = {}

    def act(self, game: Game) -> None:
        board = game.board
        if game.question is not None:
            if board[Asking].steps > IGNORE_KEYS_STEPS * self.every_ticks // 2:
                answers = game.question.answers
                game.choose(answers[game.pieces % len(answers)])
            return
        for number, player in enumerate(board.players):
            piece = board.piece_of(player)
            if piece is not None and not game.ticks % self.every_ticks:
                for action in self._presses(game, number, piece):
                    game.press(action, player=number)
                    game.release(action, player=number)

    def _presses(self, game: Game, number: int, entity: Entity) -> list[str]:
        piece, actions = game.board.get(entity, Piece), game.board.actions
        serial, rotation, x, count = self._targets.get(number, (0, 0, 0, 0))
        if serial != piece.serial:
            (rotation, x), count = _best_target(game, number, entity), 0
        self._targets[number] = piece.serial, rotation, x, count + 1
        if count < _MOST_PRESSES and rotation != piece.rotation:
            return [Action.ROTATE_CW]
        if count < _MOST_PRESSES and x != piece.x:
            return [Action.RIGHT if x > piece.x else Action.LEFT] * min(
                abs(x - piece.x), _stride(game)
            )
        drop = [Action.HARD_DROP] if Action.HARD_DROP in actions else [Action.SOFT_DROP] * 4
        has_turn = piece.serial % _MOD_KEY_EVERY_PIECES == 0
        return [*(sorted(world_of(game).schedule.actions) if has_turn else ()), *drop]


def _stride(game: Game) -> int:
    """The columns to move in one step, so that a wide board takes as few steps as a narrow one."""
    return -(-game.width // game.players // 12)


def _best_target(game: Game, number: int, entity: Entity) -> tuple[int, int]:
    """The rotation and the x to drop from. On a shared board, each player keeps to their lane."""
    board, world, lane = game.board, world_of(game), game.width / game.players
    sight, piece = world.cells, board.get(entity, Piece)
    colors = [board.get(block, Block).color for block in board.get(entity, InPlay).blocks]
    worth = {}
    for rotation, shape in enumerate(world.shape_set.forms[piece.name].states):
        for x in range(int(number * lane) - 2, int((number + 1) * lane), _stride(game)):
            if sight.fits(shape, x, piece.y):
                cells = moved(shape, x, piece.y)
                cells = moved(cells, 0, -sight.room_below(cells))
                worth[rotation, sight.column(x)] = _worth(
                    game, cells, colors, board.has(entity, Paint)
                )
    return max(worth, key=worth.__getitem__, default=(piece.rotation, piece.x))


def _worth(game: Game, cells: Cells, colors: list[str], is_painted: bool) -> float:
    sight, own, worth = world_of(game).cells, set(cells), 0.0
    for (x, y), color in zip(cells, colors, strict=True):
        worth -= y
        for dx, dy in ((-1, 0), (1, 0), (0, -1)):
            if (x + dx, y + dy) in own:
                continue
            if (seen := sight.at(x + dx, y + dy)) is None:
                worth -= 9 if dy else 1  # It would cover a hole, or leave a gap.
            elif is_painted and seen is not WALL and game.board.get(seen, Block).color == color:
                worth += 3
    return worth
