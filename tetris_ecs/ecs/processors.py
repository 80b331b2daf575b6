"""Each system is an esper processor. This makes one from a declared function or class."""

import inspect
from collections.abc import Callable
from typing import Any

import esper

from tetris_ecs.ecs.declaring import is_processor
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.ecs.store import file_under

Process = Callable[[Any], None]


class System:
    """One declared system: a function of `board`, or a subclass of `esper.Processor`."""

    def __init__(self, name: str, phase: Phase, mod: Mod, declared: Any, role: str) -> None:
        """`role` is the built-in that this is, or stands in for. Otherwise it is empty."""
        self.name = name
        self.role = role
        self.phase = phase
        self.mod = mod
        self.declared = declared
        self.is_class = is_processor(declared)
        if self.is_class:
            self.kind = declared
            self._takes_board = takes_board(declared().process)
        else:  # esper finds a processor by its class, so each function is given a class of its own.
            process = staticmethod(self._with_delivery(declared))
            self.kind = type(name, (esper.Processor,), {"process": process})

    def add_to_world(self, priority: int) -> esper.Processor:
        """Give the selected world a processor of its own, so that no attribute is shared."""
        processor: Any = self.kind()
        if self.is_class:
            own = processor.process
            in_turn = self._with_delivery(own if self._takes_board else lambda _: own())
            # esper gives it the board. Another processor may call it as it was written.
            processor.process = lambda board=None: own() if board is None else in_turn(board)
        esper.add_processor(processor, priority)
        file_under(self.name, processor)
        if inspect.isfunction(self.declared):
            file_under(self.declared, processor)
        return processor  # type: ignore[no-any-return]

    def _with_delivery(self, run: Process) -> Process:
        """Note whose turn it is, run the system, and then hand out the events that it caused."""

        def process(board: Any) -> None:
            simulation = board._engine
            outer, running = simulation.system, simulation.running
            simulation.system, simulation.running = self, self.mod
            run(board)
            if simulation.events:
                simulation.deliver(board)
            simulation.system, simulation.running = outer, running

        return process


def takes_board(process: Callable[..., None]) -> bool:
    """Whether a processor's method is `process(self, board)`, and not `process(self)`."""
    return bool(inspect.signature(process).parameters)
