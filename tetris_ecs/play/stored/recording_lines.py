"""Writes and reads one board's recording as a line of a replay file."""

import base64
import itertools
import json
import re
from array import array
from collections.abc import Sequence
from typing import Any

from tetris_ecs.content.files.parse_limits import count_values
from tetris_ecs.engine.board.messages import Input
from tetris_ecs.play.stored.recording import Recording

_LONG_LISTS = re.compile(rb'"(waits|inputs)": ?\[([0-9, ]*)\]')
_CHUNK_BYTES = 1 << 18


def recording_line(recording: Recording, waiting: Sequence[Input]) -> dict[str, Any]:
    """A recording as JSON values, with each input's tick as the wait since the one before."""
    ticks = recording.inputs[::2]
    return {
        "kinds": recording.kinds,
        "waits": [tick - before for before, tick in itertools.pairwise([0, *ticks])],
        "inputs": recording.inputs[1::2].tolist(),
        "waiting": waiting,
        "pulses": base64.b64encode(recording.tick_hashes).decode(),
        "checksums": recording.checksums,
    }


class RecordingLine:
    """A board's line of a replay, which is measured against the limits before it is parsed.

    Its two long lists go straight into arrays, since as Python's lists they could take ten times
    the size of the line.
    """

    def __init__(self, line: bytes) -> None:
        self._line = line
        found = list(itertools.islice(_LONG_LISTS.finditer(line), 2))
        self._spans = {each[1].decode(): each.span(2) for each in found}
        edges = [0, *(edge for each in found for edge in each.span(2)), len(line)]
        self._others = [*zip(edges[::2], edges[1::2], strict=True)]
        commas = [line.count(b",", *each.span(2)) for each in found]
        self.inputs = max(commas, default=0) + 1
        self.values = count_values(line) - sum(commas)

    def _numbers(self, name: str) -> "array[int]":
        (start, end), numbers = self._spans[name], array("I")
        while start < end:
            comma = self._line.find(b",", start + _CHUNK_BYTES, end)
            stop = end if comma < 0 else comma
            numbers.extend(json.loads(b"[%b]" % self._line[start:stop]))
            start = stop + 1
        return numbers

    def parse(self, length: int, period: int) -> tuple[Recording, list[Input]]:
        """The recording of so many ticks, and the inputs that wait after it."""
        data = json.loads(
            b"".join(self._line[slice(*each)] for each in self._others).decode("ascii")
        )
        recording = Recording(period)
        recording.kinds = [_input(each) for each in data["kinds"]]
        recording.tick_hashes = bytearray(base64.b64decode(data["pulses"], validate=True))
        recording.checksums = [str(each) for each in data["checksums"]]
        if (len(recording.tick_hashes), len(recording.checksums)) != (length, length // period):
            raise ValueError
        ticks, places = (
            array("I", itertools.accumulate(self._numbers("waits"))),
            self._numbers("inputs"),
        )
        if ticks and not (
            1 <= ticks[0] <= ticks[-1] <= length and max(places) < len(recording.kinds)
        ):
            raise ValueError
        recording.inputs = array("I", [0]) * (2 * len(ticks))
        recording.inputs[::2], recording.inputs[1::2] = ticks, places
        return recording, [_input(each) for each in data["waiting"]]


def _input(fields: object) -> Input:
    if not isinstance(fields, list):  # A long text would become a tuple of its characters.
        raise TypeError
    return tuple(fields)
