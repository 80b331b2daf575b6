"""What both single environments share: options, seeding, the opponent, rewards and rendering."""

from collections.abc import Callable, Iterable
from typing import Any

import gymnasium
from gymnasium import spaces

from tetris_ecs.ai.roster import check_bot
from tetris_ecs.content.files.places import Named
from tetris_ecs.content.setups import Recipe
from tetris_ecs.envs.options import known_options, plain_seed, recipe_for_reset
from tetris_ecs.envs.pictures import RENDER_MODES, Viewer
from tetris_ecs.envs.rewards import Reward
from tetris_ecs.envs.seats import TICK_OPTIONS, AgentSeat, Info, Observation
from tetris_ecs.envs.versus import BotMatch, checked_pace, result_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.rules.errors import TetrisError, quote

Step = tuple[Observation, float, bool, bool, Info]

OWN_OPTIONS = ("render_mode", "reward", "opponent", "pace", *TICK_OPTIONS)


class BoardEnv(gymnasium.Env[Observation, Any]):
    """A Gymnasium environment of one board, which takes the options of `Game`.

    The reward is the growth of `lines`, `score`, `attack` or a mod's figure.

    Against an `opponent` it may be `win`, which comes at the end. The opponent may be an outside
    bot, whose program ends with each episode.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012
    action_space: spaces.Discrete[Any]
    own_options: Iterable[str] = OWN_OPTIONS

    def __init__(
        self,
        render_mode: str | None = None,
        reward: str = "lines",
        *,
        seat_for: Callable[[Game], AgentSeat],
        opponent: str | None = None,
        pace: float | None = None,
        **options: Any,
    ) -> None:
        self.render_mode, self._viewer = render_mode, Viewer(render_mode, self.metadata)
        self._options = known_options(options, self.own_options)
        self._first_seed = options.get("seed")
        self._usual = Game(**self._options)  # Only its recipe is used. A game can be pickled.
        self._reward = Reward(reward, self._usual.recipe)
        self.reward = self._reward.name
        self.opponent, self._pace = opponent, None if pace is None else checked_pace(pace)
        if opponent is None and (reward == "win" or pace is not None):
            given = "pace" if pace is not None else "reward='win'"
            raise TetrisError(f"{given} is for a match. Give an opponent too, such as 'normal'.")
        if opponent is not None and not isinstance(opponent, str):
            raise TetrisError(f"opponent is {quote(opponent)}. Give a bot's name or file, as text.")
        self.seat = seat_for(self._usual)
        if opponent is None and "opponent" in self.seat.observed:
            raise TetrisError("There is no opponent to observe. Give one too, such as 'normal'.")
        self.shapes, self.colors = self.seat.shapes, self.seat.colors
        self.observation_space = self.seat.observation_space
        self.action_space = self.seat.action_space
        self.match: BotMatch | None = None
        self._begin(self._usual.recipe)

    @property
    def game(self) -> Game:
        """The agent's game."""
        return self.seat.game

    @game.setter
    def game(self, game: Game) -> None:
        """Put the agent in another game. Later episodes are played by its rules too."""
        self._check(game.recipe)
        self._usual, self._has_ended = game, False
        self.seat.sit(game)
        self._reward.begin(game)

    def recipe_for(self, options: Any) -> Recipe:
        """The recipe for an episode that is reset with these options."""
        recipe = recipe_for_reset(self._usual.recipe, self._options, options)
        if options:
            self._check(recipe)
        return recipe

    def _check(self, recipe: Recipe) -> None:
        self.seat.check(recipe)
        self._reward.check(recipe)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start an episode.

        With a seed, the game is exactly `Game(seed=seed)`. `options` are for this one game.
        """
        recipe = self.recipe_for(options)
        seed, self._first_seed = plain_seed(self._first_seed if seed is None else seed), None
        super().reset(seed=seed)
        dealt = int(self.np_random.integers(1 << 62)) if seed is None else seed
        self._begin(recipe.seeded(dealt))
        observation, _, _, _, info = self._report()
        return observation, info

    def _begin(self, recipe: Recipe) -> None:
        if self.match is not None:
            self.match.close()
        self.match, self._has_ended = None, False
        if self.opponent is not None:
            check_bot(self.opponent, recipe)
            self.match = BotMatch(recipe, self.opponent, self._pace)
        self.seat.sit(game_from(recipe) if self.match is None else self.match.games[0])
        self._reward.begin(self.game)

    def step(self, action: Any) -> Step:
        """Play one action.

        After the step that ends an episode, another is refused until `reset`.
        """
        if self._has_ended:
            raise TetrisError("The episode has ended. Call reset first.")
        if self._is_over:  # It was over from its start, which a reset has no way to say.
            self.seat.checked(action)
        else:
            self.play(action)
        self._has_ended = self._is_over
        return self._report()

    def play(self, action: Any) -> None:
        """Advance the game by one action. Each subclass says how far."""
        raise NotImplementedError

    @property
    def _is_over(self) -> bool:
        return self.game.over or (self.match is not None and self.match.over)

    def _report(self) -> Step:
        info = self.seat.info()
        if self.match is not None:
            info["win"] = result_of(self.match, 0)
            if self.match.forfeit is not None:
                info["forfeit"] = self.match.forfeit
        reward = self._reward.pay(self.game, info)
        if self.render_mode == "human":
            self.render()
        return self.seat.observation(), reward, self._is_over, False, info

    def save_replay(self, path: Named) -> None:
        """Write this episode so far, with the opponent's board if there is one."""
        (self.match or self.game).save_replay(path)

    def render(self) -> Any:
        if self.match is None:
            return self._viewer.show([self.game])
        return self._viewer.show(self.match.games, ["Agent", self.match.bot_title])

    def close(self) -> None:
        if self.match is not None:
            self.match.close()
        self._viewer.close()
