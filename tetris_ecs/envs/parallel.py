"""A PettingZoo parallel environment: agents play a match against each other."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv

from tetris_ecs.content.files.places import Named
from tetris_ecs.content.setups import Recipe
from tetris_ecs.envs.options import (
    as_list,
    counting_number,
    known_options,
    plain_seed,
    recipe_for_reset,
)
from tetris_ecs.envs.pictures import RENDER_MODES, Viewer
from tetris_ecs.envs.rewards import Reward
from tetris_ecs.envs.seats import PLACEMENT_OPTIONS, Info, Observation, PlacementSeat, seat_for
from tetris_ecs.envs.turns import play_pieces, play_tick
from tetris_ecs.envs.versus import checked_pace, result_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import match_from
from tetris_ecs.play.placing import pass_questions
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_BOARDS

MATCH_OPTIONS = ("step", "reward", "pace", *PLACEMENT_OPTIONS)  # A batch of matches has these too.
_OWN_OPTIONS = ("players", "max_cycles", *MATCH_OPTIONS)
_USUAL_PACE = 2
_API_TEST_OPTIONS = {"options": 1}  # What PettingZoo's own test resets with, to no purpose.


class VersusEnv(ParallelEnv[str, Observation, int]):  # type: ignore[misc]
    """A match in which every seat is an agent.

    Each agent has the spaces of a single environment. `step` is "placement" or "tick".
    """

    def __init__(
        self,
        *,
        players: int = 2,
        step: str = "placement",
        reward: str = "win",
        observe: Iterable[str] = (),
        hold: bool = False,
        tucks: bool = False,
        features: Iterable[str] | None = None,
        flat: bool = False,
        pace: float | None = None,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if counting_number("players", players, MAX_BOARDS) < 2:
            raise TetrisError("A match needs 2 players or more. For one, use gymnasium.make.")
        if step == "tick" and pace is not None:
            raise TetrisError("pace is for placements. Agents that tap keys set their own.")
        self.pace = _USUAL_PACE if pace is None else checked_pace(pace)
        self.max_cycles = None if max_cycles is None else counting_number("max_cycles", max_cycles)
        self._options = known_options(options, _OWN_OPTIONS)
        self._first_seed, self._dice = options.get("seed"), np.random.default_rng()
        self._usual = Game(**self._options)  # Only its recipe is used. A game can be pickled.
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        # Every seat reads them, which an iterator would not bear.
        observe, features = as_list(observe), None if features is None else as_list(features)
        self._seats = {
            agent: seat_for(
                self._usual,
                step,
                observe=observe,
                flat=flat,
                hold=hold,
                tucks=tucks,
                features=features,
            )
            for agent in self.possible_agents
        }
        self._rewards = {agent: Reward(reward, self._usual.recipe) for agent in self._seats}
        self.seat = first = self._seats["player_0"]  # The others have the same spaces.
        self.reward, self.shapes, self.colors = reward, first.shapes, first.colors
        self._is_placing = isinstance(first, PlacementSeat)
        self.metadata = {
            "name": "tetris_ecs_versus_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 6 if self._is_placing else 60,
        }
        self.render_mode, self._viewer = render_mode, Viewer(render_mode, self.metadata)
        self.match = match_from([self._usual.recipe] * players)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._seats[agent].observation_space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._seats[agent].action_space

    def recipe_for(self, options: Any) -> Recipe:
        """The recipe for a match that is reset with these options."""
        recipe = recipe_for_reset(self._usual.recipe, self._options, options)
        if options:
            self.seat.check(recipe)
            self._rewards["player_0"].check(recipe)
        return recipe

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Start a match. With a seed, the match is exactly `Match(players, seed=seed)`."""
        recipe = self.recipe_for(None if options == _API_TEST_OPTIONS else options)
        seed, self._first_seed = plain_seed(self._first_seed if seed is None else seed), None
        if seed is not None:
            self._dice, _ = np_random(seed)
        dealt = int(self._dice.integers(1 << 62)) if seed is None else seed
        self.match = match_from([recipe.seeded(dealt)] * len(self._seats))
        for seat, game in zip(self._seats.values(), self.match.games, strict=True):
            seat.sit(game)
        if self._is_placing:
            for game in self.match.games:
                pass_questions(game)
        self.agents, self._cycles = list(self.possible_agents), 0
        for agent, seat in self._seats.items():
            self._rewards[agent].begin(seat.game)
        return self._report()

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """Play an action for every agent at once. One that is out leaves `agents`."""
        if not self.agents:
            raise TetrisError("No match is being played. Call reset first.")
        for agent in self.agents:
            if not isinstance(actions, Mapping) or agent not in actions:
                raise TetrisError(f"There is no action for {agent} in {quote(actions)}.")
        self.play(actions)
        self._cycles += 1
        observations, infos = self._report()
        rewards = {
            agent: self._rewards[agent].pay(self._seats[agent].game, info)
            for agent, info in infos.items()
        }
        ended = {agent: self.match.over or self._seats[agent].game.over for agent in self.agents}
        is_cut = self.max_cycles is not None and self._cycles >= self.max_cycles
        truncated = dict.fromkeys(self.agents, is_cut)
        self.agents = [agent for agent in self.agents if not ended[agent] and not is_cut]
        return observations, rewards, ended, truncated, infos

    def play(self, actions: Mapping[str, Any]) -> None:
        """Advance the match by an action for each agent that is still in it."""
        chosen = {self._seats[agent]: actions[agent] for agent in self.agents}
        if self._is_placing:
            play_pieces(chosen, self.pace)
        else:
            play_tick(chosen)

    def _report(self) -> tuple[dict[str, Observation], dict[str, Info]]:
        if self.render_mode == "human":
            self.render()
        observations = {agent: self._seats[agent].observation() for agent in self.agents}
        results = {agent: result_of(self.match, seat) for seat, agent in enumerate(self._seats)}
        infos = {
            agent: self._seats[agent].info() | {"win": results[agent]} for agent in self.agents
        }
        return observations, infos

    def save_replay(self, path: Named) -> None:
        """Write a replay of this match so far."""
        self.match.save_replay(path)

    def render(self) -> Any:
        return self._viewer.show(self.match.games, self.possible_agents)

    def close(self) -> None:
        self._viewer.close()
