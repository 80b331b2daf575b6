"""`TetrisECSBatch-v0` and `TetrisECSPlacementBatch-v0`: many boards a step, in the kernel."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tetris_ecs.ai.batch.boards import Boards
from tetris_ecs.ai.batch.records import Array, Shown
from tetris_ecs.ai.batch.tables import Task, Unplayable, tables_for
from tetris_ecs.ai.jobs.workers import usable_cores
from tetris_ecs.content.files.places import Named
from tetris_ecs.envs.base import BoardEnv
from tetris_ecs.envs.choices import FEATURES
from tetris_ecs.envs.episodes import Episodes
from tetris_ecs.envs.options import counting_number, known_options, one_of
from tetris_ecs.envs.pictures import Viewer
from tetris_ecs.envs.placing import PlacementEnv
from tetris_ecs.envs.seats import Info, Observation
from tetris_ecs.envs.ticks import TickEnv
from tetris_ecs.play.game import Game
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_REPLAY_TICKS

Steps = tuple[Observation, Array, Array, Array, Info]

MOST_BOARDS = 1 << 20
KEPT_ACTIONS = 1 << 27  # Of all boards together, unless `kept_steps` is given. Each is two bytes.
_OWN_OPTIONS = ("threads", "max_episode_steps", "autoreset_mode", "kept_steps")
_MOST_SEED = (1 << 63) - 1
_COUNTED_IN = {"combo": "clears_in_a_row", "back_to_back": "difficult_in_a_row"}


class Batch(VectorEnv[Observation, Array, Array]):
    """A vector environment of many boards, with the single environment's options and spaces."""

    single: type[BoardEnv]
    single_id: str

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
        if options.get("opponent") is not None:
            raise self._refusal("against an opponent")
        if options.get("pace") is not None or options.get("reward") == "win":
            raise self._refusal("a match, which pace and reward='win' are for")
        options = known_options(options, [*_OWN_OPTIONS, *self.single.own_options])
        self._single = single = self.single(**options)
        if single.colors:
            raise self._refusal("with observe=['colors']")
        self._first_seed, self._is_started = options.get("seed"), False
        modes = [each.value for each in AutoresetMode]
        mode = one_of("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode), modes)
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = single.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode, self._viewer = render_mode, Viewer(render_mode, self.metadata)
        self.shapes = single.shapes
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, count)
        self.action_space = batch_space(single.action_space, count)

        if max_episode_steps is not None:
            max_episode_steps = counting_number("max_episode_steps", max_episode_steps)
        if kept_steps is None:
            kept_steps = min(KEPT_ACTIONS // count, MAX_REPLAY_TICKS)
        self._task = Task(
            single.seat.size[0], single.reward, bool(options.get("hold")), max_episode_steps
        )
        self._action_count = int(single.action_space.n)
        self._places, self._observed = isinstance(single, PlacementEnv), single.seat.observed
        self._boards = Boards(
            count,
            self._tables(None),
            self._action_count if self._places else 0,
            min(count, _thread_count(threads)),
            counting_number("kept_steps", kept_steps, MAX_REPLAY_TICKS),
        )
        self._episodes = Episodes(self._boards, single)
        self._waits_for_reset = self.autoreset_mode is AutoresetMode.DISABLED
        self._ended = np.zeros(count, bool)  # The boards that are waiting.
        self._restarts_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self._everyone = np.broadcast_to(True, count)  # It cannot be written to, so it is shared.

    def _refusal(self, what: object) -> TetrisError:
        return TetrisError(
            f"The batch environment cannot play {what}. The single one can: use "
            f"tetris_ecs.envs:{self.single_id}, with gymnasium.make or make_vec."
        )

    def _tables(self, options: Any) -> Array:
        try:
            return tables_for(self._single.recipe_for(options), self._task)
        except Unplayable as what:
            raise self._refusal(what) from None

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start new episodes.

        With a seed, board i plays exactly `Game(seed=seed + i)`. `options` are for these games.

        `options["reset_mask"]` says which boards start again, if not all do.
        """
        which = np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            which = self._checked_mask((options := dict(options)).pop("reset_mask"))
        tables = None if options is None or options == {} else self._tables(options)
        seeds = self._seeds(self._first_seed if seed is None else seed)
        self._first_seed, self._is_started = None, True
        number = 0 if tables is None else self._boards.add_tables(tables)
        self._episodes.note_options(number, options)
        self._ended &= ~which
        observations, _, _, _, infos = self._report(self._boards.restart(which, seeds, number))
        return observations, infos

    def _checked_mask(self, mask: Any) -> NDArray[np.bool_]:
        mask = np.asarray(mask)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise TetrisError(f"reset_mask needs True or False for each of {self.num_envs} boards.")
        if not self._is_started and not mask.all():
            raise TetrisError("The first reset must be of every board. Leave out reset_mask.")
        return mask  # type: ignore[no-any-return]

    def _seeds(self, seed: Any) -> Array | None:
        """A checked seed for each board, or None to let each go on to its next."""
        if seed is None:
            return (
                None if self._is_started else self.np_random.integers(1 << 62, size=self.num_envs)
            )
        is_one = hasattr(seed, "__index__") and not np.ndim(seed)
        seeds = range(int(seed), int(seed) + self.num_envs) if is_one else seed
        if not isinstance(seeds, Sequence | np.ndarray) or len(seeds) != self.num_envs:
            raise TetrisError(
                f"seed is {quote(seed)}. Give a whole number, or one for each of the "
                f"{self.num_envs} boards."
            )
        for each in seeds:
            if not isinstance(each, int | np.integer) or not 0 <= each <= _MOST_SEED:
                raise TetrisError(
                    f"A seed cannot be {quote(each)}. "
                    "A batch takes whole numbers from 0 to 2**63 - 1."
                )
        super().reset(seed=int(seeds[0]))
        return np.array(seeds, np.int64)

    def step(self, actions: Any) -> Steps:
        if not self._is_started:
            raise TetrisError("No games are being played. Call reset first.")
        if self._waits_for_reset and self._ended.any():
            raise TetrisError(
                f"The episode of board {self._ended.argmax()} has ended, and autoreset_mode is "
                'Disabled. Call reset(options={"reset_mask": terminated | truncated}) first.'
            )
        try:
            given = np.asarray(actions)
        except ValueError:  # Lists of uneven depth.
            given = np.asarray(actions, object)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise TetrisError(
                f"The actions are {given.dtype} of shape {given.shape}. "
                f"Give a whole number for each of the {self.num_envs} boards."
            )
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
        cells, pieces, counts, flags, rewards = shown
        observations, everyone = {"board": cells, "pieces": pieces}, self._everyone
        if self._observed:
            observations |= self._optional(self._observed)
        # Gymnasium pairs each key with a mask of the boards that have it.
        infos = {
            "lines": counts[0], "_lines": everyone,
            "score": counts[1], "_score": everyone,
            "attack": counts[2], "_attack": everyone,
            "pieces": counts[3], "_pieces": everyone,
            "seed": counts[4], "_seed": everyone,
        }  # fmt: skip
        if self._places:
            infos["action_mask"], infos["masked"] = self._boards.memory.masks.copy(), flags[2]
            infos["_action_mask"] = infos["_masked"] = everyone
        if self.render_mode == "human":
            self.render()
        return observations, rewards, flags[0], flags[1], infos

    def _optional(self, names: list[str]) -> Observation:
        found = {"incoming": np.zeros((self.num_envs, 1), np.int64)}  # Nobody attacks.
        for name in _COUNTED_IN.keys() & names:
            found[name] = self._boards.memory.boards[_COUNTED_IN[name]].astype(np.int64)[:, None]
        if "afterstates" in names or "features" in names:
            stacks, found["features"] = self._boards.afterstates(
                "afterstates" in names, np.arange(len(FEATURES) if "features" in names else 0)
            )
            if "afterstates" in names:
                found["afterstates"] = stacks.reshape(self.num_envs, -1, *self._single.seat.size)
        return {name: found[name] for name in names}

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
            infos["final_obs"][index] = {key: value[index] for key, value in last.items()}
        infos["final_info"] = {
            key: ended if key.startswith("_") else value for key, value in last_infos.items()
        }
        infos["_final_obs"] = infos["_final_info"] = ended
        return observations, rewards, terminated, truncated, infos

    def game(self, board: int = 0, *, previous: bool = False) -> Game:
        """A board's episode so far, or the one before it, played again on the engine."""
        return self._episodes.game(board, previous=previous).copy()

    def save_replay(self, path: Named, board: int = 0, *, previous: bool = False) -> None:
        """Write a board's episode so far, or the one before it."""
        self._episodes.game(board, previous=previous).save_replay(path)

    def render(self) -> tuple[Any, ...] | None:
        """Render every board as text or pixels, or the first in a window.

        The engine plays their episodes again for it.
        """
        if self.render_mode in (None, "human"):
            return self.render_mode and self._viewer.show([self._episodes.game(0)])  # type: ignore[return-value]
        return tuple(self._viewer.show([self._episodes.game(n)]) for n in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._viewer.close()
        self._boards.close()


def _thread_count(threads: Any) -> int:
    if isinstance(threads, str):
        one_of("threads", threads, ["all"])
        return usable_cores()
    return counting_number("threads", threads, 1024)


class TickBatch(Batch):
    """`TetrisECS-v0` on each board."""

    single, single_id = TickEnv, "TetrisECS-v0"

    @property
    def actions(self) -> tuple[str, ...]:
        """The key that each action taps."""
        assert isinstance(self._single, TickEnv)
        return self._single.actions


class PlacementBatch(Batch):
    """`TetrisECSPlacement-v0` on each board."""

    single, single_id = PlacementEnv, "TetrisECSPlacement-v0"

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask of every board: True for each allowed action."""
        return self._boards.memory.masks.astype(bool)  # type: ignore[no-any-return]
