"""Plays the checker's test games under chosen conditions, in a process of its own.

A trial's trace has a digest of each kind of component on each tick. If the trace changes with one
condition, the mod depends on that condition.
"""

import contextlib
import datetime
import itertools
import json
import marshal
import random
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.bundles import bundle_at, on_trial
from tetris_ecs.content.mod_code import mod_from_source
from tetris_ecs.content.puzzles import recipe_with
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.canvas import Canvas, draw_mods
from tetris_ecs.engine.board.events import GameStarted
from tetris_ecs.engine.board.saved_states import saved_states
from tetris_ecs.engine.board.snapshot import take_snapshot
from tetris_ecs.engine.board.watching import predictions, read_figures, read_judges, read_results
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.checker.esper_calls import refuse_stray_entities, refuse_unsafe_calls
from tetris_ecs.play.checker.scripts import Script, Subject, scripts_for
from tetris_ecs.play.checker.soundness import flaw_in
from tetris_ecs.play.game import Game
from tetris_ecs.play.shown import has_pieces
from tetris_ecs.rules.errors import TetrisError

# Each condition, and what a change in the trace then means. The first to differ is reported.
CAUSES = {
    "nothing": "Something that it uses changes from one run to the next, such as `secrets`, an "
    "unseeded generator, `id` or a file. Roll with board.roll.",
    "random": "It uses Python's global `random`. Roll with board.roll.",
    "clock": "It reads the clock. Count board.ticks.",
    "drawing": "Its drawing changes the board. Make changes in a system.",
    "judging": "Its judge or its prediction changes the board. Make changes in a system.",
    "bystander": "It keeps state outside its components, where games share it. Use @mod.state.",
    "copy": "A copy of the game goes another way. It keeps state outside its components (on a "
    "processor, say), holds an entity in a field not typed Entity, or goes through a set of "
    "entities without sorting it.",
}
PROGRESS_FILE = "progress"
_OPENING_BOARD_TICKS = 150
_COPY_EVERY_TICKS = 37
_JUDGE_EVERY = 23  # Samples.
_LEAST_TICKS = 60  # If no test game lasts this long, they have shown nothing.

Trace = Iterable[tuple[int, int, dict[str, int]]]  # The script's number, the tick, the digests.


class FakeClock:
    """A replacement for all of Python's clocks, which stands still or leaps a day a reading."""

    def __init__(self) -> None:
        self.set(leaping=False)
        for name in ("time", "monotonic", "perf_counter", "process_time"):
            setattr(time, name, self.read)
            setattr(time, f"{name}_ns", lambda: int(self.read() * 1e9))
        local = time.localtime
        time.localtime = lambda seconds=None: local(self.read() if seconds is None else seconds)

        class FakeDatetime(datetime.datetime):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> "FakeDatetime":
                return cls.fromtimestamp(time.time(), tz)

        datetime.datetime = FakeDatetime  # type: ignore[misc]

    def set(self, *, leaping: bool) -> None:
        self.seconds, self.leap = 1.7e9, 90_061.2345 * leaping

    def read(self) -> float:
        self.seconds += self.leap
        self.leap *= 0.9999  # So that the date stays in range.
        return self.seconds


def digests(board: Board) -> dict[str, int]:
    """A digest of each kind of component on a board, by name.

    The mods' own components come first, since a difference most often starts in one.
    """
    world = world_of(board)
    snapshot, schedule = take_snapshot(world), world.schedule
    kinds, values = (*schedule.components, *schedule.states), snapshot.components + snapshot.states
    own = [kind for mod in schedule.mods for kind in (*mod.components, *mod.states)]
    found = dict.fromkeys((kind.__name__ for kind in own), 0)
    found["Position"] = _digest([fields[:2] for fields in snapshot.entities])
    found["Block"] = _digest([fields[2:] for fields in snapshot.entities])
    for kind, value in zip(kinds, values, strict=True):
        # Two mods may each have a class of one name.
        found[kind.__name__] = found.get(kind.__name__, 0) + _digest(value)
    found["the random streams"] = _digest(snapshot.streams)
    return found


def _digest(value: Any) -> int:
    """A checksum that is the same for equal plain data in any process.

    It uses version 2 of `marshal`, since later versions mark the objects that are shared.
    """
    if not value:  # As most kinds of component are, on most ticks.
        return 0
    try:
        return zlib.crc32(marshal.dumps(value, 2))
    except ValueError:  # A field holds something that its annotation does not allow.
        return zlib.crc32(repr(value).encode(errors="replace"))


def _judge(game: Game) -> None:
    """Call the mods' judges and predictions, as a bot would."""
    read_judges(game.board)
    for mod in world_of(game).schedule.mods:
        if mod.predictors and (placements := game.placements()):
            list(predictions(game.board, mod, placements))


def _play(
    scripts: Sequence[Script],
    mods: Sequence[str | Mod],
    conditions: Sequence[str] = (),
    *,
    seed: int = 0,
    audit: bool = False,
    hear: Callable[[object], None] | None = None,
) -> Iterator[Any]:
    for number, script in enumerate(scripts, 1):
        match = script.start(mods, seed + number, hear)
        if not has_pieces(match.games[0]):  # There is nothing to place, so only keys can play it.
            script = script._replace(one_press_in=2)
        press = script.key_presser(seed + number)
        bystander = script.start(mods, -seed - number) if "bystander" in conditions else None
        press_bystander = script.key_presser(-seed - number)
        for tick in range(script.ticks + 1):
            if tick:
                press(match, tick)
                match.tick()
            for game in () if tick % script.sample_every else match.games:
                if audit and (flaw := flaw_in(game.board)):
                    raise TetrisError(
                        f"On tick {tick} of test game {number}, {flaw}, directly through esper. "
                        "Use board.add, add_block, move_block and remove_block."
                    )
                if "drawing" in conditions:
                    draw_mods(game.board, Canvas())
                    read_figures(game.board)
                    read_results(game.board)
                if "judging" in conditions and tick // script.sample_every % _JUDGE_EVERY == 0:
                    _judge(game)
                yield number, tick, digests(game.board)
            if bystander is not None and tick % 3 == 0:
                press_bystander(bystander, tick + 1)
                bystander.tick()
            if "copy" in conditions and tick % _COPY_EVERY_TICKS == 0:
                match = match.copy()
            if match.over and (tick < _LEAST_TICKS or not script.plays_again):
                break
            if match.over:
                match = script.start(mods, seed + number + tick, hear)
                press = script.key_presser(seed + number + tick)
        match.games[0].checksum()
        saved_states(world_of(match.games[0]))


def difference(one: Trace, other: Trace) -> str:
    """A sentence that names the first tick and components on which two traces differ, or ""."""
    for (number, tick, ours), (_, _, theirs) in zip(one, other, strict=False):
        if names := [name for name in ours if ours[name] != theirs.get(name)]:
            more = f" (and {', '.join(names[1:5])})" if names[1:] else ""
            return f"{names[0]}{more} first differs on tick {tick} of test game {number}."
    return ""


class Trials:
    """The trials of one subject, which repeat its test games until a cause can be named."""

    def __init__(self, subject: Subject, progress: Path) -> None:
        """The file `progress` grows by a byte for each hundredth of a trial that is played."""
        self.subject, self.progress = subject, progress
        self.clock = FakeClock()
        self.scripts = scripts_for(subject)
        self.is_counting = False  # Progress is not reported for the short opening trial.
        self.heard = {GameStarted.__name__}  # The kinds of event that the test games have emitted.

    def trace(self, *conditions: str, audit: bool = False) -> Trace:
        """Play the test games under these conditions, and yield their digests.

        The mods are loaded afresh each time, and the games go only as far as the trace is read.
        """
        mod_from_source.cache_clear()
        self.clock.set(leaping="clock" in conditions)
        random.seed("random" in conditions)
        subject, lengths, told = self.subject, [script.ticks for script in self.scripts], 0
        hear = (lambda event: self.heard.add(type(event).__name__)) if audit else None
        trace = _play(
            self.scripts, subject.mods, conditions, seed=subject.seed, audit=audit, hear=hear
        )
        with self.progress.open("ab", buffering=0) as progress:
            for number, tick, found in trace:
                done = 100 * (sum(lengths[: number - 1]) + tick) // sum(lengths)
                if self.is_counting and done > told:
                    told += progress.write(bytes(done - told))
                yield number, tick, found

    def verdict(self, usual: Trace) -> str:
        """A description of what makes the games differ from the `usual` trace, or "".

        All conditions are tried at once, and one at a time only if that makes a difference.
        """
        if not (found := difference(usual, self.trace(*CAUSES))):
            return ""
        for condition, cause in CAUSES.items():
            if alone := difference(usual, self.trace(condition)):
                return f"{alone} {cause}"
        return f"{found} {CAUSES['bystander']}"

    def unreached(self, usual: Trace) -> list[str]:
        """The mods' handlers whose event never came, and their systems whose component did not."""
        mods = [mod for mod, _ in recipe_with(self.subject.mods, 0, **self.subject.options).mods]
        seen = {name for _, _, found in usual for name, digest in found.items() if digest}
        waiting: list[tuple[object, type]] = [
            (handler, event)
            for mod in mods
            for event, handler in mod.handlers
            if event.__name__ not in self.heard
        ]
        waiting += [
            (system.run, system.when[0].kind)
            for mod in mods
            for _, system in mod.systems
            if system.when
            and not any(
                each.kind not in mod.components or each.kind.__name__ in seen
                for each in system.when
            )
        ]
        return [
            f"{getattr(run, '__name__', 'a handler')} ({kind.__name__})" for run, kind in waiting
        ]

    def check_length(self, usual: Trace) -> None:
        """Raise if every game ended at once, unless a puzzle or the mode's limit means it to."""
        longest = max(tick + self.scripts[number - 1].sample_every - 1 for number, tick, _ in usual)
        if longest >= _LEAST_TICKS:
            return
        subject = self.subject
        setup = recipe_with(subject.mods, 0, **subject.options).setup
        is_brief = setup.is_puzzle or setup.mode.goal.pieces or 0 < setup.mode.goal.seconds <= 1
        if not is_brief:
            raise TetrisError(
                f"almost nothing ran, since every test game was over by tick {longest}. Look for "
                "an end or a goal that holds from the start. If the mod needs its own rules, "
                "check its mode, or give them with --rules."
            )


def main(job: str, report: str, given: str) -> None:
    """Run one job, and write its result to the file `report`. `given` is the `Subject` as JSON.

    Every job makes the usual trace. The job "vary" also checks that the boards are sound, and then
    tries every condition.
    """
    result: dict[str, Any] = {"trace": [], "problem": "", "ticks": 0}
    subject, trusted = Subject(*json.loads(given)), contextlib.ExitStack()
    refuse_unsafe_calls()
    try:
        for bundle in filter(None, map(bundle_at, map(Path, reversed(subject.bundles)))):
            trusted.enter_context(on_trial(bundle))
        trials = Trials(subject, Path(report).with_name(PROGRESS_FILE))
        if job == "vary":  # Most mistakes show early, and then nobody need wait for the rest.
            opening = itertools.islice(trials.trace(audit=True), _OPENING_BOARD_TICKS)
            result["problem"] = trials.verdict(list(opening))
            refuse_stray_entities()
        if not result["problem"]:
            trials.is_counting = True
            result["trace"] = list(trials.trace(audit=job == "vary"))
            result["problem"] = trials.verdict(result["trace"]) if job == "vary" else ""
            if not result["problem"]:
                trials.check_length(result["trace"])
                result["unreached"] = trials.unreached(result["trace"])
            result["ticks"] = sum(trials.scripts[n - 1].sample_every for n, _, _ in result["trace"])
    except TetrisError as error:
        result["problem"] = str(error)
        if "No window is active" in str(error):  # As arcade puts it.
            result["problem"] += ". Call arcade from a @mod.render system"
    result["games"] = len({number for number, _, _ in result["trace"]})
    result["problem"] = str(result["problem"])  # `marshal` refuses a `Translatable`.
    Path(report).write_bytes(marshal.dumps(result))
