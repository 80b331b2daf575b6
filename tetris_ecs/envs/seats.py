"""A seat: what one agent is shown of one game, and how its actions become keys.

The Gymnasium and PettingZoo environments and `Policy` all look through a seat, so they see alike.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.pieces import in_hold, own_piece, upcoming
from tetris_ecs.engine.board.state import Incoming, Pressure, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.envs.choices import FEATURES, Choices, action_count
from tetris_ecs.envs.colors import ColorReader, numbered_colors
from tetris_ecs.envs.mod_data import MOST_VALUE, number_fields, observable_classes, read_numbers
from tetris_ecs.envs.options import mod_actions, one_of, switch
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import deals_pieces
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote

Observation = dict[str, Any]
Info = dict[str, Any]

FALLING = 2  # In an observation. A settled block is 1.
HIDDEN_ROWS = 4  # Observed above the visible ones, since a piece enters there.
COUNTS = ("combo", "back_to_back", "incoming")


class AgentSeat:
    """One agent's observations of a game, and the meaning of its actions.

    `sit` gives it each new game. All must have the size, shapes and previews of the first.
    """

    optional: tuple[str, ...] = (*COUNTS, "colors")  # What `observe` may add, besides mods' data.
    action_space: spaces.Discrete[Any]

    def __init__(self, game: Game, observe: Iterable[str] | str) -> None:
        board = game.board
        self.shapes = tuple(world_of(board).shape_set.forms)  # An observation's 1 is the first.
        self.size = board.height + HIDDEN_ROWS, board.width
        self._numbers = {name: number for number, name in enumerate(self.shapes, 1)}
        self._previews = board.rules.deal.previews
        wanted = (
            observe if isinstance(observe, Iterable) and not isinstance(observe, str) else [observe]
        )
        classes = observable_classes(mod for mod, _ in game.recipe.mods)
        self.observed = [one_of("observe", name, [*self.optional, *classes]) for name in wanted]
        # The fields of each state or component that is observed.
        self._fields = {
            name: number_fields(classes[name])
            for name in self.observed
            if name not in self.optional
        }
        self._reader = ColorReader(game.recipe, self.size) if "colors" in self.observed else None
        self.colors = () if self._reader is None else self._reader.colors  # By their numbers.
        self._arrays = [name for name in self.observed if name != "colors"]
        self.observation_space = spaces.Dict(
            {
                "board": spaces.Box(0, FALLING, self.size, np.int8),
                "pieces": spaces.MultiDiscrete([len(self.shapes) + 1] * (2 + self._previews)),
                **{name: self._space_of(name) for name in self._arrays},
                **({} if self._reader is None else self._reader.spaces()),
            }
        )
        self.sit(game)

    def _space_of(self, name: str) -> spaces.Box:
        if name in self._fields:
            return spaces.Box(-MOST_VALUE, MOST_VALUE, (len(self._fields[name]),), np.float32)
        return spaces.Box(0, MOST_VALUE, (1,), np.int64)

    def check(self, recipe: Recipe) -> None:
        """Refuse another game in which the optional observations would not mean the same."""
        if self.colors and numbered_colors(recipe) != self.colors:
            raise TetrisError(
                "That game has other colours, which would change their numbers. Make the "
                "environment with the same legend and mods."
            )
        classes = observable_classes(mod for mod, _ in recipe.mods)
        for name, fields in self._fields.items():
            if name not in classes or number_fields(classes[name]) != fields:
                raise TetrisError(f"That game has no {name} to observe. Give it the same mods.")

    def sit(self, game: Game) -> None:
        """Begin an episode."""
        self.game, self._revision = game, -1
        self._rows: dict[int, bytes] = {}
        if self._reader is not None:
            self._reader.forget()

    def look(self) -> None:
        """Note that the game has moved on, before the agent is asked for its next action."""

    def presses(self, action: Any) -> list[Any] | None:
        """The keys to tap on the next tick. None if there is no piece to place."""
        raise NotImplementedError

    def checked(self, action: Any) -> int:
        """The action as a plain integer, checked to be in the action space."""
        try:
            if 0 <= (number := action.__index__()) < self.action_space.n:
                return int(number)
        except (AttributeError, TypeError):
            pass
        raise TetrisError(f"{quote(action)} is not an action. Use 0 to {self.action_space.n - 1}.")

    def observation(self) -> Observation:
        """The observation of the game as it stands."""
        world, numbers = world_of(self.game), self._numbers
        own, held = own_piece(world), in_hold(world)
        pieces = [numbers[own.name] if own else 0, numbers[held[0]] if held else 0]
        pieces += [numbers[name] for name, _ in upcoming(world, self._previews)]
        pieces += [0] * (2 + self._previews - len(pieces))
        shown = {"board": self._cells(), "pieces": np.array(pieces, np.int64)}
        for name in self._arrays:
            shown[name] = self._optional(name)
        if self._reader is not None:
            shown |= self._reader.read(world)
        return shown

    def _optional(self, name: str) -> NDArray[Any]:
        board = self.game.board
        if name in self._fields:
            return read_numbers(board, name)
        # An attack from the last tick is still in the inbox, and may rise after the next lock.
        inbox, grown = world_of(board).inbox, board[Pressure].grown
        unread = sum(grown(each[1]) for each in inbox if each[0] == GarbageArrived.label)
        counts = {
            "combo": board[Tally].clears_in_a_row,
            "back_to_back": board[Tally].difficult_in_a_row,
            "incoming": unread + sum(attack.rows for attack in board[Incoming].attacks),
        }
        return np.array([min(counts[name], MOST_VALUE)], np.int64)

    def info(self) -> Info:
        """The game's totals so far."""
        tally = self.game.board[Tally]
        return {
            "lines": tally.lines,
            "score": tally.score,
            "pieces": tally.pieces,
            "attack": tally.attack,
        }

    def _cells(self) -> NDArray[np.int8]:
        """The board's cells, top row first. A row is read again only when it has changed."""
        (rows, width), index = self.size, world_of(self.game).cells
        if self._revision != index.revision:
            known, stamps = self._rows, index.stamps[:rows]
            self._rows = {
                stamp: known.get(stamp) or index.filled(y) for y, stamp in enumerate(stamps)
            }
            stack = b"".join([self._rows[stamp] for stamp in reversed(stamps)])
            self._stack, self._revision = stack.rjust(rows * width, b"\0"), index.revision
        cells = bytearray(self._stack)
        board = self.game.board
        for x, y in [cell for piece, _ in board.query(InPlay) for cell in board.piece_cells(piece)]:
            if y < rows:
                cells[(rows - 1 - y) * width + x] = FALLING
        return np.ndarray(self.size, np.int8, cells)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the cached rows out of a copy, whose board stamps its rows afresh."""
        return vars(self) | {"_revision": -1, "_rows": {}}


class TickSeat(AgentSeat):
    """A seat whose actions are single keys.

    Action 0 waits. The others tap a key: the nine of `Action`, and then any that mods add.
    """

    def __init__(self, game: Game, observe: Iterable[str] | str = ()) -> None:
        names = [each.value for each in Action] + mod_actions(game.recipe)
        self.actions = ("wait", *names)
        self.action_space = spaces.Discrete(len(self.actions))
        super().__init__(game, observe)

    def presses(self, action: Any) -> list[Any]:
        number = self.checked(action)
        return [self.actions[number]] if number else []


class PlacementSeat(AgentSeat):
    """A seat whose actions are placements, as `choices.py` numbers them."""

    optional = (*AgentSeat.optional, "afterstates", "features")

    def __init__(
        self, game: Game, observe: Iterable[str] | str = (), hold: bool = False, tucks: bool = False
    ) -> None:
        self.hold, self.tucks = switch("hold", hold), switch("tucks", tucks)
        self.action_space = spaces.Discrete(action_count(game.width, hold=hold, tucks=tucks))
        super().__init__(game, observe)
        self._check_placing(game.recipe)

    def check(self, recipe: Recipe) -> None:
        super().check(recipe)
        self._check_placing(recipe)

    def _check_placing(self, recipe: Recipe) -> None:
        if not deals_pieces(recipe):
            names = " and ".join(mod.name for mod, _ in recipe.mods)
            raise TetrisError(
                f"The game with {names} has no pieces to place. Press its keys instead, with "
                'tetris_ecs.envs:TetrisECS-v0 or step="tick".'
            )
        if recipe.setup.rules.board.wrap and "features" in self.observed:
            raise TetrisError(
                "The observation features is for a board with walls, and these rules have "
                "wrap = true. Observe afterstates instead."
            )

    def _space_of(self, name: str) -> spaces.Box:
        count = int(self.action_space.n)
        if name == "afterstates":
            return spaces.Box(0, 1, (count, *self.size), np.int8)
        if name == "features":
            return spaces.Box(0, MOST_VALUE, (count, len(FEATURES)), np.float32)
        return super()._space_of(name)

    def sit(self, game: Game) -> None:
        super().sit(game)
        self._was_masked = False
        self.look()

    def look(self) -> None:
        self._choices: Choices | None = None

    @property
    def choices(self) -> Choices:
        """The placements that are open, cached until the next `look`."""
        if self._choices is None:
            self._choices = Choices(
                self.game, hold=self.hold, tucks=self.tucks, by_color=bool(self.colors)
            )
        return self._choices

    def allowed(self, action: Any) -> int | None:
        """The allowed action that is nearest to this one, or None if there is none."""
        number, choices = self.checked(action), self.choices
        if not choices.allowed:
            return None
        self._was_masked = not choices.allowed >> number & 1
        return choices.nearest(number)

    def presses(self, action: Any) -> list[Any] | None:
        number = self.allowed(action)
        return None if number is None else self.choices.presses(number)

    def _optional(self, name: str) -> NDArray[Any]:
        if name == "afterstates":
            return self.choices.afterstates(self.size[0])
        return self.choices.features() if name == "features" else super()._optional(name)

    def info(self) -> Info:
        # As int8, which is what `action_space.sample(mask=...)` takes.
        mask = self.choices.mask().view(np.int8)
        return super().info() | {"action_mask": mask, "masked": self._was_masked}

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_choices": None}


def seat_for(
    game: Game, step: str, *, observe: Iterable[str] | str, hold: bool, tucks: bool
) -> AgentSeat:
    """A seat for an agent whose `step` is "placement" or "tick"."""
    if one_of("step", step, ("placement", "tick")) == "placement":
        return PlacementSeat(game, observe, hold, tucks)
    if hold or tucks:
        raise TetrisError("hold and tucks are for placements. A step of a tick has every key.")
    return TickSeat(game, observe)
