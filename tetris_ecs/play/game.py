"""`Game`: one board, driven by presses and ticks."""

import operator
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar, Unpack

from tetris_ecs.content.files.places import Named
from tetris_ecs.content.game_options import GameOptions, with_options_in_signature
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.engine.board.blocks import WALL, Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.checksum import checksum
from tetris_ecs.engine.board.messages import (
    PRESS,
    RELEASE,
    BombAimed,
    CardPicked,
    CheatEntered,
    Input,
    as_input,
    hears_pointer,
    key_input,
    pointer_input,
)
from tetris_ecs.engine.board.pieces import dealt, in_hold, own_piece
from tetris_ecs.engine.board.questions import Question
from tetris_ecs.engine.board.snapshot import Snapshot, take_snapshot
from tetris_ecs.engine.board.starting import resume, start
from tetris_ecs.engine.board.state import Ending, Tally
from tetris_ecs.engine.board.tick import step
from tetris_ecs.engine.board.watching import read_figures
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.action import ModAction
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.schedule import schedule_for
from tetris_ecs.engine.systems import BUILT_INS
from tetris_ecs.play.detaching import detached
from tetris_ecs.play.editing import editing
from tetris_ecs.play.journal import Journal
from tetris_ecs.play.make_replay import save_games
from tetris_ecs.play.pickling import pickled, unpickled
from tetris_ecs.play.placing import let_input_through, play_piece
from tetris_ecs.play.playable import placements_of, presses_of
from tetris_ecs.play.replaying import rerun_game
from tetris_ecs.play.search.grid import StackReader
from tetris_ecs.play.search.placements import Placement
from tetris_ecs.play.stored.recording import Recording, checksum_period
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import EMPTY, Cells
from tetris_ecs.rules.errors import TetrisError, quote, suggest

State = TypeVar("State")

_ACTION_NAMES = {action.value: action.value for action in Action}


class Ticking(Protocol):
    """What a game needs of the `Match` that it is seated in."""

    @property
    def over(self) -> bool: ...

    def tick(self) -> None: ...


@dataclass(frozen=True, slots=True)
class PieceView:
    """The player's piece, as it was when it was asked for."""

    name: str
    cells: Cells
    rotation: int


class Game:
    """One board, with its first piece already in play.

    `rules`, `mode`, `shapes` and each of `mods` is a name or a path. `board` rests on the floor,
    and `legend` gives a colour to further letters in it. `queue` is dealt first, then the
    randomiser. With no `mode`, play is endless. Options that are left out are the mode's, and the
    rules are otherwise "modern". `players` share the board. With `fixed_level` it never speeds up.
    """

    @with_options_in_signature
    def __init__(self, rules: Named | None = None, **options: Unpack[GameOptions]) -> None:
        self._open(recipe_for(rules, **options))

    @classmethod
    def from_puzzle(cls, path: Named, *, seed: int | None = None) -> Self:
        """A game from a puzzle's file, or from the name of an installed puzzle."""
        return cls._from_recipe(load_puzzle(path, seed=seed))

    @classmethod
    def from_replay(cls, path: Named, *, mods: Iterable[Named | Mod] = ()) -> Self:
        """The game as its replay ends, ready to play on. This reads what `save_replay` stores.

        It plays with the code that made it. Any of `mods` stands in for the one of its name.
        """
        return rerun_game(path, mods, cls._from_recipe)

    @classmethod
    def _from_recipe(cls, recipe: Recipe, snapshot: Snapshot | None = None) -> Self:
        game = cls.__new__(cls)
        game._open(recipe, snapshot)
        return game

    def _open(self, recipe: Recipe, snapshot: Snapshot | None = None) -> None:
        schedule = schedule_for(BUILT_INS, tuple(chosen.mod for chosen in recipe.mods))
        settings = {key: value for chosen in recipe.mods for key, value in chosen.settings.items()}
        self.recipe = recipe
        self.board = board = Board(recipe.setup, schedule, settings)
        self.match: Ticking | None = None  # The match that it is seated in.
        self.reader, self.journal = StackReader(board), Journal(board)
        self._world = world_of(board)
        self._recording: Recording | None = None
        if snapshot is None:
            self.recording = Recording(checksum_period(board.width, board.height))
            self.saved_at_start = start(board)
        else:
            self.saved_at_start = {}
            resume(board, snapshot)

    # For the project's own screens, bots and tools, as the attributes above are. The reference
    # leaves them out, so they may change.

    @property
    def recording(self) -> Recording | None:
        """The recording, which listens to each step. With None, nothing is recorded."""
        return self._recording

    @recording.setter
    def recording(self, recording: Recording | None) -> None:
        if self._recording is not None:
            self._world.step_listeners.remove(self._recording.record)
        if recording is not None:
            self._world.step_listeners.append(recording.record)
        self._recording = recording

    @property
    def steps(self) -> int:
        """The count of ticks and of waits for an answer. Recordings and the network go by steps."""
        return self._world.steps

    def receive(self, *inputs: Input) -> None:
        """Queue inputs for the next tick."""
        if not self._world.states[Ending].over:
            self._world.inbox += inputs

    def tell(self, message: object) -> None:
        """Queue a message for the next tick."""
        self.receive(as_input(self._world.schedule, message))

    def unrecorded_copy(self) -> Self:
        """A quicker `copy`, for looking ahead."""
        return self._from_recipe(self.recipe, take_snapshot(self._world))

    # Inputs, which apply in arrival order on the next tick.

    def press(self, action: Action | ModAction | str, *, player: int = 0) -> None:
        """Put a key down, for the next tick. Players who share a board count from 0."""
        self.receive(self._key(PRESS, action, player))

    def release(self, action: Action | ModAction | str, *, player: int = 0) -> None:
        """Let a key go, for the next tick."""
        self.receive(self._key(RELEASE, action, player))

    def tap(self, *actions: Action | ModAction | str, player: int = 0) -> None:
        """Press and release each action, in order, and then run one tick."""
        inputs: list[Input] = []
        for action in actions:
            press = self._key(PRESS, action, player)
            inputs += press, (RELEASE, *press[1:])
        self.receive(*inputs)
        self.tick()

    def choose(self, index: int) -> None:
        """Answer the open `question` with this card, from 0, on the next tick."""
        question = self.question
        if question is None:
            raise TetrisError("There is no question to answer. Ask game.question first.")
        if (index := whole_number(index, "index")) >= len(question.cards):
            raise TetrisError(f"The cards are 0 to {len(question.cards) - 1}, not {quote(index)}.")
        if question.cards[index].locked:
            raise TetrisError(f"The card {quote(question.cards[index].title)} is locked.")
        self.tell(CardPicked(index))

    def bomb(self, x: int, y: int) -> None:
        """Set off a bomb at a cell, where the rules give one. Otherwise it does nothing."""
        self.tell(BombAimed(*self._cell(x, y)))

    def point(self, x: int, y: int, *, player: int = 0) -> None:
        """Move a player's pointer to a cell, for the next tick. To click, tap an action."""
        if not hears_pointer(self._world.schedule):
            raise TetrisError("This game has no pointer, since no mod has @mod.on(PointerMoved).")
        self.receive(pointer_input(*self._cell(x, y), self._player(player)))

    def cheat(self) -> None:
        """Jump to the top speed, where the rules allow it. Otherwise it does nothing."""
        self.tell(CheatEntered())

    def _cell(self, x: int, y: int) -> tuple[int, int]:
        x, y = whole_number(x, "x"), whole_number(y, "y")
        if x >= self.width or y >= self.height:
            raise TetrisError(f"({x}, {y}) is not a cell of this {self.width}×{self.height} board.")
        return x, y

    def _player(self, player: int) -> int:
        if player != 0 and (player := whole_number(player, "player")) >= self.players:
            raise TetrisError(f"The players are 0 to {self.players - 1}, not {quote(player)}.")
        return player

    def _key(self, label: str, action: Action | ModAction | str, player: int) -> Input:
        name = _ACTION_NAMES.get(action) if isinstance(action, str) else None
        if name and name not in self.board.actions and not isinstance(action, Action):
            # A mod may have an action of the same name as one that the rules lack.
            name = next((e for e in sorted(self.board.actions) if e.endswith(f".{name}")), name)
        return key_input(label, name or self._mods_action(action), self._player(player))

    def _mods_action(self, action: Action | ModAction | str) -> str:
        """A mod's action goes by "mod.name", or by its name alone if no other mod has that."""
        name = action.name if isinstance(action, ModAction) else action
        if isinstance(name, str):
            own = self._world.schedule.actions
            found = [each for each in own if name in (each, each.rpartition(".")[2])]
            if len(found) == 1:
                return found[0]
        remedy = suggest(name, [*_ACTION_NAMES, *sorted(self._world.schedule.actions)])
        raise TetrisError(f"{quote(name)} is not an action. {remedy}")

    def tick(self, n: int = 1) -> None:
        """Advance by `n` ticks, or until the game is over. They only wait if a question is open."""
        for _ in range(whole_number(n, "n")):
            if self._world.states[Ending].over:
                break
            step(self.board)

    # Whole pieces at a time.

    def placements(self) -> tuple[Placement, ...]:
        """Every resting place that the piece can reach, hold included. None between pieces."""
        return placements_of(self)

    def place(self, placement: Placement) -> None:
        """Play one of `placements`, and run on until the next piece is in play.

        In a match, the other boards run for the same ticks.
        """
        presses = presses_of(self, placement)
        let_input_through(self)
        play_piece(self, presses)

    # What can be read.

    @property
    def piece(self) -> PieceView | None:
        """The player's piece, or None between pieces."""
        if (piece := own_piece(self._world)) is None:
            return None
        return PieceView(piece.name, tuple(sorted(self.board.piece_cells())), piece.rotation)

    @property
    def next(self) -> tuple[str, ...]:
        """The names of the previewed pieces."""
        return tuple(dealt(self._world, piece)[0] for piece in self.board.next)

    @property
    def held(self) -> str | None:
        """The name of the piece in the hold."""
        held = in_hold(self._world)
        return None if held is None else held[0]

    @property
    def score(self) -> int:
        """The points so far."""
        return self.board[Tally].score

    @property
    def lines(self) -> int:
        """How many rows have been cleared."""
        return self.board[Tally].lines

    @property
    def level(self) -> int:
        """The level, which sets the pace of gravity."""
        return self.board[Tally].level

    @property
    def pieces(self) -> int:
        """How many pieces have locked."""
        return self.board[Tally].pieces

    @property
    def attack(self) -> int:
        """Rows of attack earned, whether they were sent or spent on cancelling."""
        return self.board[Tally].attack

    @property
    def finesse_faults(self) -> int:
        """How many pieces took more shifts and turns than the fewest for an empty board.

        Holding to the wall is one press. The fewest uses no half turn, and a piece that is tucked
        or spun is exempt.
        """
        return self.journal.faults

    @property
    def figures(self) -> dict[str, float]:
        """The number of each `@mod.figure`, by its label."""
        return {each.figure.label: each.value for each in read_figures(self.board)}

    @property
    def question(self) -> Question | None:
        """The `title` and `cards` that a mod has put to the player, while the game waits."""
        return self._world.question

    @property
    def players(self) -> int:
        """How many share the board."""
        return len(self._world.players)

    @property
    def ticks(self) -> int:
        """How many ticks have run."""
        return self._world.ticks

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.board.over

    @property
    def won(self) -> bool:
        """Whether it ended with its goal met."""
        return self.board[Ending].won

    @property
    def width(self) -> int:
        """The board's columns."""
        return self.board.width

    @property
    def height(self) -> int:
        """The board's visible rows."""
        return self.board.height

    @property
    def seed(self) -> int:
        """The seed that was given, or the one that was chosen."""
        return self.board.setup.seed

    @property
    def notices(self) -> tuple[str, ...]:
        """Sentences on what differs from the options given, such as a board that had to grow."""
        return self.recipe.notices

    def rows(self) -> tuple[str, ...]:
        """The settled blocks in the visible rows, as text, top row first."""
        board = self.board

        def mark(x: int, y: int) -> str:
            seen = board.at(x, y)
            return EMPTY if seen is None or seen is WALL else board.get(seen, Block).symbol

        return tuple(
            "".join([mark(x, y) for x in range(board.width)]) for y in reversed(range(board.height))
        )

    def __getitem__(self, kind: type[State]) -> State:
        """A copy of a state, such as `game[Tally]` or one that a mod has declared."""
        try:
            state = self.board[self._world.schedule.own_class(kind)]
        except TetrisError:
            name = getattr(kind, "__name__", quote(kind))
            problem = f"game[{name}] needs a class declared with @mod.state, by one of its mods."
            raise TetrisError(problem) from None
        return detached(state, kind)

    __iter__ = None  # Python would otherwise try game[0], game[1] and so on.

    def query(self, *component_types: type) -> list[tuple[Entity, tuple[Any, ...]]]:
        """Copies of the components of each entity that has all these types, in creation order."""
        found = self.board.query(*map(self._world.schedule.own_class, component_types))
        return [(entity, tuple(map(detached, each, component_types))) for entity, each in found]

    def checksum(self) -> str:
        """A string that is equal for equal states, in any process."""
        return checksum(self._world)

    def save_replay(self, path: Named) -> None:
        """Write everything that is needed to play this game again."""
        save_games([self], path)

    def edit(self) -> AbstractContextManager[Board]:
        """Lend the board to a `with` block, to set up a test. The game then has no replay.

        The block may do whatever a system can, with classes imported from a mod's file.
        """
        self.recording = None
        return editing(self.board)

    # Copies.

    def copy(self) -> Self:
        """An independent game that goes on exactly as this one would."""
        clone = self.unrecorded_copy()
        clone.recording = None if self.recording is None else self.recording.copy()
        clone.journal.restore(self.journal.snapshot())
        return clone

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return pickled(self.recipe, self._world, self.recording, self.journal)

    def __setstate__(self, state: dict[str, Any]) -> None:
        recipe, snapshot, recording, journal = unpickled(state)
        self._open(recipe, snapshot)
        self.recording = recording
        self.journal.restore(journal)

    def __repr__(self) -> str:
        name, state = self.board.rules.name, "over" if self.over else "in play"
        return f"<Game {name} {self.width}x{self.height}, tick {self.ticks}, {state}>"


def game_from(recipe: Recipe, snapshot: Snapshot | None = None) -> Game:
    """A game whose options have been resolved already. One from a snapshot is not recorded."""
    return Game._from_recipe(recipe, snapshot)


def whole_number(value: Any, name: str) -> int:
    """The value as an int of 0 or more, or an error that calls it by this name."""
    try:
        if (number := operator.index(value)) >= 0:
            return number
    except TypeError:
        pass
    raise TetrisError(f"{name} is {quote(value)}. Give a whole number, 0 or more.")
