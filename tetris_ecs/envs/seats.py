"""A seat: what one agent is shown of one game, and how its actions become keys.

The Gymnasium and PettingZoo environments and `Policy` all look through a seat, so they see alike.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.envs.choices import FEATURES, Choices, action_count
from tetris_ecs.envs.colors import ColorReader, numbered_colors
from tetris_ecs.envs.flat import flat_space, flatten_one
from tetris_ecs.envs.mod_data import MOST_VALUE, number_fields, observable_classes, read_numbers
from tetris_ecs.envs.options import as_list, mod_actions, names_among, one_of, switch
from tetris_ecs.envs.watching import COUNTS, BoardWatcher, opponent_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import deals_pieces
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote

Observation = Any  # A dictionary of arrays, or one array if it is flat.
Info = dict[str, Any]

OPPONENT = "opponent_"  # Before each key that is about the opponent's board.
# The options of a seat, which every environment and `Policy` take alike.
TICK_OPTIONS = ("observe", "flat")
PLACEMENT_OPTIONS = (*TICK_OPTIONS, "hold", "tucks", "features")


class AgentSeat:
    """One agent's observations of a game, and the meaning of its actions.

    `sit` gives it each new game. All must have the size, shapes and previews of the first.
    """

    # What `observe` may add, besides mods' data.
    optional: tuple[str, ...] = (*COUNTS, "colors", "opponent")
    action_space: spaces.Discrete[Any]

    def __init__(self, game: Game, observe: Iterable[str] | str, flat: bool) -> None:
        classes = observable_classes(mod for mod, _ in game.recipe.mods)
        self.observed = names_among("observe", observe, [*self.optional, *classes])
        self.flat, self.watcher = switch("flat", flat), BoardWatcher(game, self.observed)
        self.shapes, self.size = self.watcher.shapes, self.watcher.size
        self._opponents = BoardWatcher(game, self.observed) if "opponent" in self.observed else None
        # The fields of each state or component that is observed.
        self._fields = {
            name: number_fields(classes[name])
            for name in self.observed
            if name not in self.optional
        }
        self._reader = ColorReader(game.recipe, self.size) if "colors" in self.observed else None
        self.colors = () if self._reader is None else self._reader.colors  # By their numbers.
        self._arrays = [name for name in self.observed if name not in AgentSeat.optional]
        parts = self.watcher.spaces | {name: self._space_of(name) for name in self._arrays}
        if self._opponents is not None:
            parts |= _as_opponents(self._opponents.spaces)
        if self._reader is not None:
            parts |= self._reader.spaces()
        self.parts = spaces.Dict(parts)
        self.observation_space = flat_space(self.parts) if self.flat else self.parts
        self.sit(game)

    def _space_of(self, name: str) -> spaces.Box:
        return spaces.Box(-MOST_VALUE, MOST_VALUE, (len(self._fields[name]),), np.float32)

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
        self.game = game
        self.watcher.forget()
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
        shown = self.watcher.read(self.game)
        for name in self._arrays:
            shown[name] = self._optional(name)
        if self._opponents is not None:
            shown |= _as_opponents(self._opponents.read(opponent_of(self.game)))
        if self._reader is not None:
            shown |= self._reader.read(world_of(self.game))
        return flatten_one(self.parts, shown) if self.flat else shown

    def _optional(self, name: str) -> NDArray[Any]:
        return read_numbers(self.game.board, name)

    def info(self) -> Info:
        """The game's totals so far."""
        tally = self.game.board[Tally]
        return {
            "lines": tally.lines,
            "score": tally.score,
            "pieces": tally.pieces,
            "attack": tally.attack,
        }


def _as_opponents(parts: dict[str, Any]) -> dict[str, Any]:
    return {OPPONENT + name: part for name, part in parts.items()}


class TickSeat(AgentSeat):
    """A seat whose actions are single keys.

    Action 0 waits. The others tap a key: the nine of `Action`, and then any that mods add.
    """

    def __init__(self, game: Game, observe: Iterable[str] | str = (), flat: bool = False) -> None:
        names = [each.value for each in Action] + mod_actions(game.recipe)
        self.actions = ("wait", *names)
        self.action_space = spaces.Discrete(len(self.actions))
        super().__init__(game, observe, flat)

    def presses(self, action: Any) -> list[Any]:
        number = self.checked(action)
        return [self.actions[number]] if number else []


class PlacementSeat(AgentSeat):
    """A seat whose actions are placements, as `choices.py` numbers them."""

    optional = (*AgentSeat.optional, "afterstates", "features")

    def __init__(
        self,
        game: Game,
        observe: Iterable[str] | str = (),
        hold: bool = False,
        tucks: bool = False,
        features: Iterable[str] | str | None = None,
        flat: bool = False,
    ) -> None:
        self.hold, self.tucks = switch("hold", hold), switch("tucks", tucks)
        self.action_space = spaces.Discrete(action_count(game.width, hold=hold, tucks=tucks))
        self.features = FEATURES if features is None else _chosen_features(features)
        if features is not None:
            observe = [*as_list(observe), "features"]
        super().__init__(game, observe, flat)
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
            return spaces.Box(0, MOST_VALUE, (count, len(self.features)), np.float32)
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
        self._was_masked = bool(choices.allowed) and not choices.allowed >> number & 1
        return choices.nearest(number) if choices.allowed else None

    def presses(self, action: Any) -> list[Any] | None:
        number = self.allowed(action)
        return None if number is None else self.choices.presses(number)

    def _optional(self, name: str) -> NDArray[Any]:
        if name == "afterstates":
            return self.choices.afterstates(self.size[0])
        return (
            self.choices.features(self.features) if name == "features" else super()._optional(name)
        )

    def info(self) -> Info:
        # As int8, which is what `action_space.sample(mask=...)` takes.
        mask = self.choices.mask().view(np.int8)
        return super().info() | {"action_mask": mask, "masked": self._was_masked}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_choices": None}


def _chosen_features(features: Iterable[str] | str) -> tuple[str, ...]:
    if isinstance(features, set | frozenset):  # Its order may be another in the next process.
        raise TetrisError("features is a set. Give a list, since their order matters.")
    names = as_list(features)
    if not names or len(names_among("features", names, FEATURES)) < len(names):
        raise TetrisError(f"features is {quote(names)}. Name one feature or more, each once.")
    return tuple(names)


def seat_for(
    game: Game,
    step: str,
    *,
    observe: Iterable[str] | str = (),
    flat: bool = False,
    hold: bool = False,
    tucks: bool = False,
    features: Iterable[str] | str | None = None,
) -> AgentSeat:
    """A seat for an agent whose `step` is "placement" or "tick"."""
    if one_of("step", step, ("placement", "tick")) == "placement":
        return PlacementSeat(game, observe, hold, tucks, features, flat)
    if hold or tucks:
        raise TetrisError("hold and tucks are for placements. A step of a tick has every key.")
    if features is not None:
        raise TetrisError("features are those of placements. A step of a tick has none.")
    return TickSeat(game, observe, flat)
