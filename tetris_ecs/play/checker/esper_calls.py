"""Refuses the calls to esper that never reach a game, or that copies and replays would lose."""

import sys
from collections.abc import Callable
from typing import Any

import esper

from tetris_ecs.rules.errors import TetrisError

_REMEDIES = {
    "add_processor": "Declare the class with @mod.system(Phase.SCORE), or another phase",
    "remove_processor": "Use @mod.replace, or give the system a `when`",
    "set_handler": "Declare the function with @mod.on",
    "dispatch_event": "Use board.emit",
}


def refuse_unsafe_calls() -> None:
    """Make those functions raise when a mod calls them. This lasts as long as the process."""
    for name in _REMEDIES:
        setattr(esper, name, _only_for_the_engine(name, getattr(esper, name)))


def _only_for_the_engine(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*given: Any, **named: Any) -> Any:
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("tetris_ecs."):
            raise TetrisError(
                f"esper.{name} reaches no game from the top of a file, and no copy or replay "
                f"from a system. {_REMEDIES[name]}"
            )
        return function(*given, **named)

    return guarded


def refuse_stray_entities() -> None:
    """Raise if a mod has made entities as it loaded, when no game's world was selected."""
    if list(esper.get_entities()):
        raise TetrisError(
            "esper.create_entity reaches no game from the top of a file. "
            "Call board.create in a handler, under @mod.on(GameStarted)."
        )
