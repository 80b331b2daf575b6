"""The recording of one board: its inputs, and enough hashes to tell when a replay desyncs."""

import bisect
import copy
import itertools
import json
from array import array
from collections.abc import Iterator, Sequence
from typing import Self

from tetris_ecs.content.files.parse_limits import count_values
from tetris_ecs.engine.board.checksum import recorded_checksum, tick_hash
from tetris_ecs.engine.board.messages import KEY_LABELS, Input
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.rules.limits import MAX_REPLAY_BYTES, MAX_REPLAY_TICKS, MAX_REPLAY_VALUES

_PACK_EVERY_TICKS = 300  # Every checksum period is a multiple of this.
_MOST_UNPACKED = 24  # Ticks with inputs. With more, the boards of a match all pack in one frame.
_INPUT_BYTES = 6  # In the file, on average at most.
# What each JSON value is charged, so that a recording also fills up before the limit on values.
_VALUE_BYTES = MAX_REPLAY_BYTES // MAX_REPLAY_VALUES * 2


def checksum_period(width: int, height: int) -> int:
    """The ticks between checksums, which are rarer on a large board since they cost more there."""
    return 600 * -(-width * height // 1000)


class Recording:
    """The inputs and hashes of one board. It grows until it has used its share of a replay."""

    def __init__(self, period: int) -> None:
        self.period = period
        self.kinds: list[Input] = []  # Each different input, once.
        self.inputs = array("I")  # In pairs: a tick, and a place in `kinds`.
        self.tick_hashes = bytearray()  # One for each tick.
        self.checksums: list[str] = []
        self.last_checksum = ""  # Set when it is full. Play then goes on unrecorded.
        self._places: dict[object, int] = {}
        self._unpacked: list[tuple[int, Sequence[Input]]] = []
        self.share(1)

    def share(self, boards: int) -> None:
        """Limit this recording to its share of a replay that holds this many boards."""
        self._most_ticks = MAX_REPLAY_TICKS // boards
        self._next_stop = min(self._most_ticks, _PACK_EVERY_TICKS)
        # A quarter of the bytes is left for the setup and the tick hashes.
        self._bytes_left = (
            MAX_REPLAY_BYTES * 3 // 4 // boards - _INPUT_BYTES * len(self.inputs) // 2
        )

    def record(self, world: BoardWorld) -> None:
        """Record the tick that has just been run."""
        if self.last_checksum:
            return
        if world.inputs:
            self._unpacked.append((world.steps, world.inputs))
            if len(self._unpacked) >= _MOST_UNPACKED:
                self.pack()
        self.tick_hashes.append(tick_hash(world))
        if world.steps >= self._next_stop:
            self._pack_and_check(world)

    def _pack_and_check(self, world: BoardWorld) -> None:
        tick = world.steps
        self.pack()
        if not tick % self.period:
            self.checksums.append(recorded_checksum(world))
        if tick >= self._most_ticks or self._bytes_left < 0:
            self.last_checksum = recorded_checksum(world)
        self._next_stop = min(self._most_ticks, tick - tick % _PACK_EVERY_TICKS + _PACK_EVERY_TICKS)

    def pack(self) -> None:
        """Move the latest inputs into `kinds` and `inputs`, which is quicker in batches."""
        for tick, inputs in self._unpacked:
            self._add(tick, inputs)
        self._unpacked = []

    def _add(self, tick: int, inputs: Sequence[Input]) -> None:
        places = self._places
        for each in inputs:
            # As text, because 1, 1.0 and True are one key to a dict.
            key = each if each[0] in KEY_LABELS else json.dumps(each)
            place = places.get(key)
            if place is None:
                place = places[key] = len(self.kinds)
                self.kinds.append(each)
                text = json.dumps(each)
                self._bytes_left -= max(
                    len(text) + _INPUT_BYTES, _VALUE_BYTES * (count_values(text) + 1)
                )
            self.inputs.extend((tick, place))
        self._bytes_left -= _INPUT_BYTES * len(inputs)

    def _index_after(self, step: int) -> int:
        """The index in `inputs` of the first pair that is later than this step."""
        self.pack()
        pairs = range(0, len(self.inputs), 2)
        return 2 * bisect.bisect_right(pairs, step, key=self.inputs.__getitem__)

    def inputs_between(self, after: int, until: int) -> list[tuple[int, Input]]:
        """The inputs, each with its tick, for which `after < tick <= until`."""
        places = range(self._index_after(after), self._index_after(until), 2)
        return [(self.inputs[place], self.kinds[self.inputs[place + 1]]) for place in places]

    def inputs_by_step(self, after: int) -> Iterator[list[Input]]:
        """The inputs of each step that follows this one, in turn, for playing them again."""
        inputs, place = self.inputs, self._index_after(after)
        for step in itertools.count(after + 1):
            own = []
            while place < len(inputs) and inputs[place] == step:
                own.append(self.kinds[inputs[place + 1]])
                place += 2
            yield own

    def cut(self, steps: int) -> Self:
        """A copy that ends after so many steps, for one board to go on recording to."""
        end = self._index_after(steps)
        clone = self.copy()
        del clone.inputs[end:]
        del clone.tick_hashes[steps:], clone.checksums[steps // self.period :]
        if steps < len(self.tick_hashes):
            clone.last_checksum = ""
        clone.share(1)
        return clone

    def copy(self) -> Self:
        clone = copy.copy(self)
        vars(clone).update({name: copy.copy(value) for name, value in vars(self).items()})
        return clone
