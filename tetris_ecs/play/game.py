"""`Game`: one board, driven by presses and ticks."""

import copy
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import esper

from tetris_ecs.board.blocks import WALL, Block, Neighbours
from tetris_ecs.board.board import Board
from tetris_ecs.board.checksum import checksum
from tetris_ecs.board.events import GameStarted
from tetris_ecs.board.messages import PRESS, RELEASE, BombAimed, CheatEntered, Input
from tetris_ecs.board.snapshot import Snapshot, restore, take_snapshot
from tetris_ecs.ecs.errors import TetrisError, quote, suggest
from tetris_ecs.ecs.mod import Mod, ModAction
from tetris_ecs.ecs.schedule import schedule_for
from tetris_ecs.ecs.world import Entity
from tetris_ecs.files.authored.mods import packed_mod, unpacked_mod
from tetris_ecs.files.authored.puzzles import load_puzzle
from tetris_ecs.files.authored.setups import Recipe, recipe_for
from tetris_ecs.files.places import Named
from tetris_ecs.files.stored.tracks import Track, checksum_period
from tetris_ecs.play.recording import save_games
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import EMPTY, Cells
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.setup import Setup
from tetris_ecs.search.grid import StackReader
from tetris_ecs.search.placements import Placement, placements_of
from tetris_ecs.systems import BUILT_INS

MOST_PLACING_TICKS = 1_000_000
MOST_WAITING_TICKS = 8  # A mod may leave an intent waiting after every tick.
_ACTION_NAMES = {action.value: action.value for action in Action}
_TAPS: dict[object, tuple[Input, Input]] = {
    name: ((PRESS, name), (RELEASE, name)) for name in _ACTION_NAMES
}


@dataclass(frozen=True, slots=True)
class PieceView:
    """The piece in play, as it was when it was asked for."""

    name: str
    cells: Cells
    rotation: int


class Game:
    """One board, with its first piece already in play.

    `rules`, `mode`, `shapes` and each of `mods` is a name or a path. `board` rests on the floor.
    `queue` is dealt first, then the randomiser. With no `mode`, play is endless.
    """

    def __init__(
        self,
        rules: Named = "modern",
        *,
        seed: int | None = None,
        mode: Named | None = None,
        size: tuple[int, int] | None = None,
        start_level: int | None = None,
        shapes: Named | None = None,
        mods: Iterable[Named | Mod] = (),
        board: str | Sequence[str] | None = None,
        queue: Iterable[str] | None = None,
        handling: Handling | None = None,
    ) -> None:
        recipe = recipe_for(
            rules,
            seed=seed,
            mode=mode,
            size=size,
            start_level=start_level,
            shapes=shapes,
            mods=mods,
            board=board,
            queue=queue,
            handling=handling,
        )
        self._build(recipe)

    @classmethod
    def from_puzzle(cls, path: Named, *, seed: int | None = None) -> Self:
        """A game from a puzzle's file, or from the name of an installed puzzle."""
        return cls._from_recipe(load_puzzle(path, seed=seed))

    @classmethod
    def _from_recipe(cls, recipe: Recipe, snapshot: Snapshot | None = None) -> Self:
        game = cls.__new__(cls)
        game._build(recipe, snapshot)
        return game

    def _build(self, recipe: Recipe, snapshot: Snapshot | None = None) -> None:
        schedule = schedule_for(BUILT_INS, tuple(chosen.mod for chosen in recipe.mods))
        settings = {key: value for chosen in recipe.mods for key, value in chosen.settings.items()}
        self._recipe = recipe
        self._board = board = Board(recipe.setup, schedule, settings)
        self._track: Track | None = None
        self._reader = StackReader(board)
        if snapshot is not None:
            restore(board, snapshot)
            return
        self._track = Track(checksum_period(board.width, board.height))
        with board.world:
            try:
                board.emit(GameStarted())
                board.deliver()
            except (Exception, SystemExit) as error:
                self._fail(error)

    # Inputs, which apply in arrival order on the next tick.

    def press(self, action: Action | ModAction | str) -> None:
        self._receive((PRESS, self._action_name(action)))

    def release(self, action: Action | ModAction | str) -> None:
        self._receive((RELEASE, self._action_name(action)))

    def tap(self, *actions: Action | ModAction | str) -> None:
        """Press and release each action, in order, and then run one tick."""
        inputs: tuple[Input, ...] = ()
        for action in actions:
            try:
                inputs += _TAPS[action]
            except (KeyError, TypeError):
                name = self._action_name(action)
                inputs += (PRESS, name), (RELEASE, name)
        if not (board := self._board).result.over:
            board.inbox += inputs
            self._tick()

    def bomb(self, x: int, y: int) -> None:
        """Set off a bomb at a cell, where the rules give one. Otherwise it does nothing."""
        x, y = whole_number(x, "x"), whole_number(y, "y")
        if x >= self.width or y >= self.height:
            raise TetrisError(f"({x}, {y}) is not a cell of this {self.width}×{self.height} board.")
        self._receive(self._board.as_input(BombAimed(x, y)))

    def cheat(self) -> None:
        """Jump to the top speed, where the rules allow it. Otherwise it does nothing."""
        self._receive(self._board.as_input(CheatEntered()))

    def _receive(self, *inputs: Input) -> None:
        if not self._board.result.over:
            self._board.receive(inputs)

    def _action_name(self, action: Action | ModAction | str) -> str:
        """A mod's action goes by "mod.name", or by its name alone if no other mod has that."""
        name = action.name if isinstance(action, ModAction) else action
        if isinstance(name, str):
            if name in _ACTION_NAMES:
                return _ACTION_NAMES[name]
            own = self._board.schedule.actions
            found = [each for each in own if name in (each, each.rpartition(".")[2])]
            if len(found) == 1:
                return found[0]
        remedy = suggest(name, [*_ACTION_NAMES, *sorted(self._board.schedule.actions)])
        raise TetrisError(f"{quote(name)} is not an action. {remedy}")

    def tick(self, n: int = 1) -> None:
        """Advance by `n` ticks, or until the game is over."""
        result = self._board.result
        for _ in range(1 if n == 1 else whole_number(n, "n")):
            if result.over:
                break
            self._tick()

    def _tick(self) -> None:
        board, outer = self._board, esper.current_world
        esper.switch_world(board.world.name)  # `with board.world` would be a tenth of a tick.
        try:
            board.tick()
        except (Exception, SystemExit) as error:
            self._fail(error)
        finally:
            esper.switch_world(outer)
            if self._track is not None:
                self._track.record(board)

    def _fail(self, error: BaseException) -> None:
        """A tick that stopped half way cannot be gone on from, so the game ends with it."""
        blamed, result = self._board.as_mod_error(error), self._board.result
        self._board.events.clear()
        result.over, result.won, result.reason = True, False, "Stopped by an error"
        if blamed is None:
            raise error
        raise blamed from error

    # Whole pieces at a time.

    def placements(self) -> tuple[Placement, ...]:
        """Every resting place that the piece can reach, hold included. None between pieces."""
        game = self
        if self._has_waiting_input():
            game = self._from_recipe(self._recipe, take_snapshot(self._board))
            game._let_input_through()
        return () if game.over else placements_of(game._reader, self.ticks)

    def place(self, placement: Placement) -> None:
        """Play one of `placements`, and run on until the next piece is in play."""
        if not isinstance(placement, Placement) or placement._tick != self.ticks or self.over:
            raise TetrisError("That is not a placement of this moment. Ask placements() again.")
        self._let_input_through()
        self._play(placement.presses)

    def _play(self, presses: Iterable[str]) -> None:
        board = self._board
        tally, result = board.tally, board.result
        pieces, patience = tally.pieces, MOST_PLACING_TICKS
        for action in presses:
            board.inbox += _TAPS[action]
        self.tick()
        while (tally.pieces == pieces or not board.sight.falling) and not result.over:
            if not (patience := patience - 1):
                raise TetrisError("The piece never locks. A mod may be holding it up.")
            self.tick()

    def _has_waiting_input(self) -> bool:
        return bool(self._board.inbox or self._board.pending)

    def _let_input_through(self) -> None:
        """What was pressed before comes first, and then every key is let go."""
        board = self._board
        for _ in range(MOST_WAITING_TICKS):
            if not self._has_waiting_input():
                break
            self.tick()
        self._receive(*[(RELEASE, action) for action in board.keys.held])

    # What can be read.

    @property
    def piece(self) -> PieceView | None:
        """The piece in play, or None between pieces."""
        if not self._board.sight.falling:
            return None
        piece = self._board.piece
        return PieceView(piece.name, tuple(sorted(self._board.piece_cells())), piece.rotation)

    @property
    def next(self) -> tuple[str, ...]:
        """The names of the previewed pieces."""
        previewed = self._board.queue.upcoming[: self._board.rules.deal.previews]
        return tuple(name for name, _ in previewed)

    @property
    def held(self) -> str | None:
        return self._board.hold.name

    @property
    def score(self) -> int:
        return self._board.tally.score

    @property
    def lines(self) -> int:
        return self._board.tally.lines

    @property
    def level(self) -> int:
        return self._board.tally.level

    @property
    def pieces(self) -> int:
        """How many pieces have locked."""
        return self._board.tally.pieces

    @property
    def ticks(self) -> int:
        return self._board.ticks

    @property
    def over(self) -> bool:
        return self._board.result.over

    @property
    def won(self) -> bool:
        return self._board.result.won

    @property
    def width(self) -> int:
        return self._board.width

    @property
    def height(self) -> int:
        return self._board.height

    @property
    def seed(self) -> int:
        """The seed that was given, or the one that was chosen."""
        return self._board.setup.seed

    @property
    def notices(self) -> tuple[str, ...]:
        """Sentences on what differs from the options given, such as a board that had to grow."""
        return self._recipe.notices

    def rows(self) -> tuple[str, ...]:
        """The settled blocks in the visible rows, as text, top row first."""
        board = self._board

        def mark(x: int, y: int) -> str:
            seen = board.at(x, y)
            if seen is None or seen is WALL:
                return EMPTY
            return esper.component_for_entity(seen, Block).symbol

        with board.world:
            return tuple(
                "".join([mark(x, y) for x in range(board.width)])
                for y in reversed(range(board.height))
            )

    def query(self, *component_types: type) -> list[tuple[Entity, tuple[Any, ...]]]:
        """Copies of the components of each entity that has all these types, in creation order."""
        with self._board.world:
            found = self._board.query(*component_types)
        return [(entity, tuple(map(_detached, components))) for entity, components in found]

    def checksum(self) -> str:
        """A string that is equal for equal states, in any process."""
        return checksum(self._board)

    def save_replay(self, path: Named) -> None:
        """Write everything that is needed to play this game again."""
        save_games([self], path)

    # Copies.

    def copy(self) -> Self:
        """An independent game that goes on exactly as this one would."""
        twin = self._from_recipe(self._recipe, take_snapshot(self._board))
        twin._track = None if self._track is None else self._track.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        """The setup, the mods' sources and plain data, so that a fresh process can open it."""
        setup, mods = self._recipe.setup, self._recipe.mods
        return {
            "setup": setup.model_dump(mode="json"),
            "mods": [packed_mod(each) for each in mods],
            "notices": self.notices,
            "snapshot": tuple(take_snapshot(self._board)),
            "track": self._track,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        mods = tuple(map(unpacked_mod, state["mods"]))
        recipe = Recipe(Setup.read(state["setup"]), mods, state["notices"])
        self._build(recipe, Snapshot(*state["snapshot"]))
        self._track = state["track"]

    def __repr__(self) -> str:
        name, state = self._board.rules.name, "over" if self.over else "in play"
        return f"<Game {name} {self.width}x{self.height}, tick {self.ticks}, {state}>"


def whole_number(value: Any, name: str) -> int:
    try:
        if (number := operator.index(value)) >= 0:
            return number
    except TypeError:
        pass
    raise TetrisError(f"{name} is {quote(value)}. Give a whole number, 0 or more.")


def _detached(component: Any) -> Any:
    if isinstance(component, tuple):
        return component
    if isinstance(component, Neighbours):  # There may be 40,000, and `deepcopy` is slow.
        return Neighbours(component.left, component.right, component.up, component.down)
    return copy.deepcopy(component)
