"""`Batch`: a vector environment that plays many boards a step, in the kernel."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tetris_ecs.ai.batch.boards import Boards
from tetris_ecs.ai.batch.flattening import Flattener
from tetris_ecs.ai.batch.records import Array, Shown
from tetris_ecs.ai.batch.refusals import Unplayable
from tetris_ecs.ai.batch.tables import Task, tables_for
from tetris_ecs.content.files.places import Named
from tetris_ecs.envs.base import BoardEnv
from tetris_ecs.envs.batch_inputs import checked_actions, checked_mask, checked_seeds, thread_count
from tetris_ecs.envs.choices import FEATURES
from tetris_ecs.envs.episodes import Episodes
from tetris_ecs.envs.options import counting_number, known_options, one_of
from tetris_ecs.envs.pictures import Viewer
from tetris_ecs.envs.seats import Info, Observation, PlacementSeat
from tetris_ecs.envs.watching import opponent_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_REPLAY_TICKS

if TYPE_CHECKING:
    from tetris_ecs.envs.parallel import VersusEnv

Steps = tuple[Observation, Array, Array, Array, Info]

MOST_BOARDS = 1 << 20
KEPT_ACTIONS = 1 << 27  # Of all boards together, unless `kept_steps` is given. Each is two bytes.
_OWN_OPTIONS = ("threads", "max_episode_steps", "autoreset_mode", "kept_steps")
_COUNTED_IN = {"combo": "clears_in_a_row", "back_to_back": "difficult_in_a_row"}


class Batch(VectorEnv[Observation, Array, Array]):
    """A vector environment of many boards, with the options and spaces of a plain environment.

    That one is its reference. It checks the options, and plays an episode again for a replay.
    """

    reference_options: Iterable[str]
    remedy: str  # For a game that the kernel cannot play.
    seats = 1  # The boards that play together.

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int | str = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        kept_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = count = counting_number("num_envs", num_envs, MOST_BOARDS)
        options = known_options(options, [*_OWN_OPTIONS, *self.reference_options])
        self._reference = reference = self._make_reference(options)
        self._seat = seat = reference.seat
        if seat.colors:
            raise self._refusal("with observe=['colors']")
        self._first_seed, self._is_started = options.get("seed"), False
        modes = [each.value for each in AutoresetMode]
        mode = one_of("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode), modes)
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = reference.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode, self._viewer = render_mode, Viewer(render_mode, self.metadata)
        self.shapes = seat.shapes
        self.single_observation_space = seat.observation_space
        self.single_action_space = seat.action_space
        self.observation_space = batch_space(seat.observation_space, count)
        self.action_space = batch_space(seat.action_space, count)

        if max_episode_steps is not None:
            max_episode_steps = counting_number("max_episode_steps", max_episode_steps)
        if kept_steps is None:
            kept_steps = min(KEPT_ACTIONS // count, MAX_REPLAY_TICKS)
        self._task, self._action_count = self._task_for(max_episode_steps), int(seat.action_space.n)
        self._places = isinstance(seat, PlacementSeat)
        names = (
            seat.features if isinstance(seat, PlacementSeat) and "features" in seat.observed else ()
        )
        self._features = np.array([FEATURES.index(name) for name in names], np.int64)
        self._boards = Boards(
            count,
            self._tables(None),
            self._action_count if self._places else 0,
            min(count // self.seats, thread_count(threads)),
            counting_number("kept_steps", kept_steps, MAX_REPLAY_TICKS),
            self.seats,
        )
        self._episodes = Episodes(self._boards, reference, self.seats)
        self._flattener = Flattener(seat.parts) if seat.flat else None
        self._waits_for_reset = self.autoreset_mode is AutoresetMode.DISABLED
        self._ended = np.zeros(count, bool)  # The boards that are waiting.
        self._restarts_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self._everyone = np.broadcast_to(True, count)  # It cannot be written to, so it is shared.

    def _make_reference(self, options: dict[str, Any]) -> "BoardEnv | VersusEnv":
        raise NotImplementedError

    def _task_for(self, max_episode_steps: int | None) -> Task:
        holds = isinstance(self._seat, PlacementSeat) and self._seat.hold
        return Task(self._seat.size[0], self._reference.reward, holds, max_episode_steps)

    def _refusal(self, what: object) -> TetrisError:
        return TetrisError(f"The batch environment cannot play {what}. {self.remedy}")

    def _tables(self, options: Any) -> Array:
        try:
            return tables_for(self._reference.recipe_for(options), self._task)
        except Unplayable as what:
            raise self._refusal(what) from None

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start new episodes.

        With a seed, board i or match i is dealt by `seed + i`. `options` are for these games.

        `options["reset_mask"]` says which boards start again, if not all do.
        """
        which = np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            which = checked_mask(
                (options := dict(options)).pop("reset_mask"), len(which), self.seats
            )
            if not self._is_started and not which.all():
                raise TetrisError("The first reset must be of every board. Leave out reset_mask.")
        tables = None if options is None or options == {} else self._tables(options)
        seeds = self._seeds(self._first_seed if seed is None else seed)
        self._first_seed, self._is_started = None, True
        number = 0 if tables is None else self._boards.add_tables(tables)
        self._episodes.note_options(number, options)
        self._ended &= ~which
        observations, _, _, _, infos = self._report(self._boards.restart(which, seeds, number))
        return observations, infos

    def _seeds(self, seed: Any) -> Array | None:
        """A checked seed for each board, or None to let each go on to its next."""
        count = self.num_envs // self.seats
        if seed is not None:
            seeds = checked_seeds(seed, count, "boards" if self.seats == 1 else "matches")
            super().reset(seed=int(seeds[0]))
        elif self._is_started:
            return None
        else:
            seeds = self.np_random.integers(1 << 62, size=count)
        return seeds.repeat(self.seats)

    def step(self, actions: Any) -> Steps:
        if not self._is_started:
            raise TetrisError("No games are being played. Call reset first.")
        if self._waits_for_reset and self._ended.any():
            raise TetrisError(
                f"The episode of board {self._ended.argmax()} has ended, and autoreset_mode is "
                'Disabled. Call reset(options={"reset_mask": terminated | truncated}) first.'
            )
        given = checked_actions(actions, self.num_envs)
        shown = self._boards.step(given, self._action_count)
        if shown is None:
            index = np.flatnonzero((given < 0) | (given >= self._action_count))[0]
            raise TetrisError(
                f"{given[index]}, for board {index}, is not an action. "
                f"Use 0 to {self._action_count - 1}."
            )
        steps = _, _, terminated, truncated, _ = self._report(shown)
        if self._waits_for_reset:
            self._ended = terminated | truncated
        return self._restart_now(steps) if self._restarts_at_once else steps

    def _report(self, shown: Shown) -> Steps:
        observations = self._observations(shown)
        if self._flattener is not None:
            observations = self._flattener.flatten(observations)
        if self.render_mode == "human":
            self.render()
        return observations, shown.rewards, shown.flags[0], shown.flags[1], self._infos(shown)

    def _observations(self, shown: Shown) -> Observation:
        found, names = {"board": shown.cells, "pieces": shown.pieces}, self._seat.observed
        for name in names:
            if name in _COUNTED_IN:
                counts = self._boards.memory.boards[_COUNTED_IN[name]]
                found[name] = counts.astype(np.int64)[:, None]
            elif name == "incoming":
                found[name] = self._incoming()[:, None]
        if "afterstates" in names or "features" in names:
            stacks, features = self._boards.afterstates("afterstates" in names, self._features)
            if "afterstates" in names:
                found["afterstates"] = stacks.reshape(self.num_envs, -1, *self._seat.size)
            if "features" in names:
                found["features"] = features
        return found

    def _incoming(self) -> Array:
        return np.zeros(self.num_envs, np.int64)  # Nobody attacks.

    def _infos(self, shown: Shown) -> Info:
        counts, everyone = shown.counts, self._everyone
        # Gymnasium pairs each key with a mask of the boards that have it.
        infos = {
            "lines": counts[0], "_lines": everyone,
            "score": counts[1], "_score": everyone,
            "attack": counts[2], "_attack": everyone,
            "pieces": counts[3], "_pieces": everyone,
            "seed": counts[4], "_seed": everyone,
        }  # fmt: skip
        if self._places:
            infos["action_mask"], infos["masked"] = self._boards.memory.masks.copy(), shown.flags[2]
            infos["_action_mask"] = infos["_masked"] = everyone
        return infos

    def _restart_now(self, steps: Steps) -> Steps:
        """Restart the boards whose episodes have ended, and put their last steps in `info`."""
        last, rewards, terminated, truncated, last_infos = steps
        if not (ended := terminated | truncated).any():
            return steps
        observations, _, _, _, infos = self._report(self._boards.restart(ended, None, 0))
        if "masked" in infos:
            infos["masked"] = last_infos["masked"] & ~ended
        infos["final_obs"] = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            infos["final_obs"][index] = (
                last[index] if self._seat.flat else {key: part[index] for key, part in last.items()}
            )
        infos["final_info"] = {
            key: ended if key.startswith("_") else value for key, value in last_infos.items()
        }
        infos["_final_obs"] = infos["_final_info"] = ended
        return observations, rewards, terminated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask of every board: True for each allowed action. Every key is allowed."""
        if not self._places:
            return np.ones((self.num_envs, self._action_count), bool)
        return self._boards.memory.masks.astype(bool)  # type: ignore[no-any-return]

    def game(self, board: int = 0, *, previous: bool = False) -> Game:
        """A board's episode so far, or the one before it, played again on the engine."""
        return self._episodes.game(board, previous=previous).copy()

    def save_replay(self, path: Named, board: int = 0, *, previous: bool = False) -> None:
        """Write a board's episode so far, or the one before it, with any opponent's board."""
        game = self._episodes.game(board, previous=previous)
        (game.match if isinstance(game.match, Match) else game).save_replay(path)

    def render(self) -> tuple[Any, ...] | None:
        """Render every board as text or pixels, or the first in a window.

        The engine plays their episodes again for it.
        """
        if self.render_mode in (None, "human"):
            return self.render_mode and self._picture(0)  # type: ignore[return-value]
        return tuple(map(self._picture, range(self.num_envs)))

    def _picture(self, board: int) -> Any:
        """A board's picture, with any opponent's on its right."""
        game = self._episodes.game(board)
        return self._viewer.show([game, *filter(None, [opponent_of(game)])])

    def close_extras(self, **kwargs: Any) -> None:
        self._viewer.close()
        self._boards.close()
