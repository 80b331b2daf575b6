"""Conversion of saved states, which last from one game to the next, to and from JSON.

Fields are stored by name, so a later version of a mod finds those that it still has, and the rest
take their defaults.
"""

import contextlib
import json
import typing
from typing import Any

from pydantic import TypeAdapter

from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.codecs import codec_for, field_names
from tetris_ecs.rules.errors import TetrisError

Fields = dict[str, Any]
_UNFIT = (ValueError, TypeError, KeyError, RecursionError)


def saved_states(world: BoardWorld) -> dict[str, Fields]:
    """Each saved state as it is now, by its key."""
    found = {}
    for key, kind in world.schedule.saved.items():
        try:
            packed = world.schedule.states[kind].pack(world.states[kind], {})
            found[key] = json.loads(json.dumps(dict(zip(field_names(kind), packed, strict=True))))
        except (*_UNFIT, AttributeError) as error:
            raise TetrisError(f"{key} holds what its types do not allow: {error}") from None
    return found


def start_saved_states(world: BoardWorld) -> None:
    """Load the saved states from the setup. A value that does not fit its type is skipped."""
    for key, kind in world.schedule.saved.items():
        for name, hint in typing.get_type_hints(kind).items():
            with contextlib.suppress(*_UNFIT, TetrisError):
                value = codec_for(hint).unpack(json.loads(world.setup.saved[key])[name], {})
                TypeAdapter(hint).validate_python(value, strict=True)
                setattr(world.states[kind], name, value)
