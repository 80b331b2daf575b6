"""The placements that an agent may choose from, numbered, and what each would leave.

An action is `(layer * ways + way) * width + column`, of the piece's leftmost block. A way is a
rotation, and four more with a hold. In layer 0 the piece is turned, slid and dropped. The layers
after it have the tucks and spins of the same way and column, from the lowest up.

On a ring, a piece in one of the last columns goes on over the seam, into the first.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.ai import landing
from tetris_ecs.ai.bot import Plan
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.grid import places_in
from tetris_ecs.play.search.placements import moves_of, presses_for, starts_of
from tetris_ecs.play.search.reach import Reach, Rest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, Spin, attack_for

FEATURES = (*landing.FEATURES, "lines", "spin", "attack")
TUCK_LAYERS = 3
_SPINS = list(Spin)


def action_count(width: int, *, hold: bool, tucks: bool) -> int:
    """The size of the action space."""
    return (1 + TUCK_LAYERS if tucks else 1) * (8 if hold else 4) * width


class Choices:
    """The placements that are open in a game as it stands, by their action numbers.

    Every rotation has its drops. Two tucks with the same cells are one action unless, `by_color`,
    those cells differ in colour.
    """

    def __init__(self, game: Game, *, hold: bool, tucks: bool, by_color: bool = False) -> None:
        self._board = board = game.board
        self._moves = moves = moves_of(board)
        self._stack, self._blocked, _ = game.reader.read(moves.grid.stride)
        self._drop_count = action_count(board.width, hold=hold, tucks=False)
        self.count = action_count(board.width, hold=hold, tucks=tucks)
        self.allowed = 0  # A bit for each action.
        # For each way: its search, the turns that make it, and the piece's row and column then.
        self._ways: dict[int, tuple[Reach, list[Action], int, int]] = {}
        self._tucks: dict[int, tuple[Reach, Rest]] = {}
        for start in [] if game.over else starts_of(board, moves, self._stack, hold=hold):
            colors = start.colors if by_color else ()
            reach = Reach(
                moves, self._stack, start.name, start.rotation, start.place, colors=colors
            )
            self._list_drops(reach, 4 if start.hold else 0)
            if tucks:
                self._list_tucks(reach, 4 if start.hold else 0)

    def _list_drops(self, reach: Reach, first_way: int) -> None:
        for rotation, (turns, place, slid) in reach.slides().items():
            row, x = divmod(place.bit_length() - 1, reach.stride)
            self._ways[first_way + rotation] = reach, turns, row, x
            self.allowed |= slid >> row * reach.stride << (first_way + rotation) * self._board.width

    def _list_tucks(self, reach: Reach, first_way: int) -> None:
        dropped = {(reach.poses[rest.rotation].outline, rest.bits) for rest in reach.drops()}
        for rest in sorted(reach.rests(), key=lambda each: each.place):
            if rest.spin or (reach.poses[rest.rotation].outline, rest.bits) not in dropped:
                drop = (first_way + rest.rotation) * self._board.width + rest.place % reach.stride
                layers = range(drop + self._drop_count, self.count, self._drop_count)
                if (free := next((n for n in layers if n not in self._tucks), None)) is not None:
                    self._tucks[free] = reach, rest
                    self.allowed |= 1 << free

    def mask(self) -> NDArray[np.bool_]:
        """The action mask: True for each allowed action.

        Once the game is over, all are allowed and do nothing.
        """
        packed = (self.allowed or (1 << self.count) - 1).to_bytes(self.count // 8 + 1, "little")
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), count=self.count, bitorder="little")
        return bits.view(bool)

    def nearest(self, action: int) -> int:
        """The allowed action whose number is nearest, and of two the lower."""
        near = (action + step * way for step in range(self.count) for way in (-1, 1))
        return next(each for each in near if each >= 0 and self.allowed >> each & 1)

    def _holds(self, action: int) -> bool:
        return action % self._drop_count >= 4 * self._board.width

    def presses(self, action: int) -> list[Action]:
        """The keys of an allowed action, to be tapped in one tick."""
        if action in self._tucks:
            return list(presses_for(*self._tucks[action], hold=self._holds(action)))
        way, column = divmod(action, self._board.width)
        reach, turns, row, x = self._ways[way]
        keys = [Action.HOLD] if self._holds(action) else []
        keys += turns + self._shifts(way, x, column)
        if Action.HARD_DROP in self._board.actions:
            return [*keys, Action.HARD_DROP]
        if self._board.rules.keys.soft_drop_locks:  # A tap too many would go to the next piece.
            rows = row - self.plan(action).rest.place // reach.stride
            return keys + [Action.SOFT_DROP] * (rows + 1)
        return keys + [Action.SOFT_DROP] * (self._board.height + 8)

    def _shifts(self, way: int, start: int, end: int) -> list[Action]:
        """The keys that slide a piece between two columns: on a ring, the shorter open way."""
        if not self._moves.ring:
            return [Action.RIGHT if end > start else Action.LEFT] * abs(end - start)
        width, found = self._board.width, []
        for key, step in (Action.RIGHT, 1), (Action.LEFT, -1):
            passed = [(start + step * n) % width for n in range(step * (end - start) % width)]
            is_open = all(self.allowed >> way * width + column & 1 for column in passed)
            if is_open and (key in self._moves.actions or not passed):
                found.append([key] * len(passed))
        return min(found, key=len)

    def plan(self, action: int) -> Plan:
        """The place where an allowed action leaves the piece, and whether it holds first."""
        if action in self._tucks:
            return Plan(self._holds(action), self._tucks[action][1])
        way, column = divmod(action, self._board.width)
        (reach, turns, row, x), rotation = self._ways[way], way % 4
        place = reach.landed(rotation, 1 << row * reach.stride + column).bit_length() - 1
        spin = reach.spin_after(turns) if place == row * reach.stride + x else Spin.NONE
        rest = Rest(
            rotation, place, spin, self._moves.grid.moved(reach.poses[rotation].bits, place)
        )
        return Plan(self._holds(action), rest)

    def afterstates(self, rows: int) -> NDArray[np.int8]:
        """The lowest `rows` rows of the stack after each action and its clear, top row first."""
        grid, found = self._moves.grid, np.zeros((self.count, rows, self._board.width), np.int8)
        for action in places_in(self.allowed):
            stack = self._stack | self.plan(action).rest.bits
            stack = grid.without(stack, grid.full_rows(stack & ~self._blocked))
            packed = np.frombuffer(stack.to_bytes(grid.rows * grid.stride // 8 + 1, "little"), "u1")
            cells = np.unpackbits(packed, count=rows * grid.stride, bitorder="little")
            found[action] = cells.reshape(rows, grid.stride)[::-1, : grid.width]
        return found

    def features(self, names: Sequence[str] = FEATURES) -> NDArray[np.float32]:
        """These `FEATURES` of each action's landing."""
        found, rules = np.zeros((self.count, len(names)), np.float32), self._board.rules
        tally = self._board[Tally]
        for action in places_in(self.allowed):
            after = landing.Landing(self._moves, self._stack, self._blocked, self.plan(action).rest)
            clear = Clear(after.lines, after.spin, perfect=not after.max_height)
            clear, _, _ = clear.counted(
                rules.score, tally.difficult_in_a_row, tally.clears_in_a_row
            )
            own = {"spin": _SPINS.index(after.spin), "attack": attack_for(rules.attack, clear)}
            found[action] = [own[name] if name in own else getattr(after, name) for name in names]
        return found
