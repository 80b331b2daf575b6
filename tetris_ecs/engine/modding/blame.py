"""Messages for an error in a game with mods: which mod is at fault, and where."""

import inspect
import os
import traceback
from collections.abc import Sequence

from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import ModError, TetrisError


def as_mod_error(
    error: BaseException, running: Mod, mods: Sequence[Mod], tick: int
) -> ModError | None:
    """The error as a `ModError` that names the mod at fault, or None if the game has no mods."""
    if running in mods:
        place, cause = place_in(running.path, error), describe(error) + _part_of(running, error)
        message = f"The mod {running.name} failed{place} on tick {tick}: {cause}"
        return ModError(message, running.name)
    if not mods:
        return None
    names = " or ".join(each.name for each in mods)
    return ModError(
        f"The game's own systems failed on tick {tick} ({describe(error)}). The mod {names} may "
        "have changed the board directly through esper: `tetris-ecs check` on its file will tell.",
        mods[0].name if len(mods) == 1 else "",
    )


def _part_of(mod: Mod, error: BaseException) -> str:
    """A phrase naming the last system, or other declared function, in the error's traceback."""
    systems = [*(system for _, system in mod.systems), *mod.replacements.values()]
    declared = {
        "system": [system.run for system in systems],
        "handler": [handler for _, handler in mod.handlers],
        "grant": mod.grants.values(),
        "randomiser": [mod.dealer.deal] if mod.dealer else [],
        "figure": [figure.read for figure in mod.figures],
        "judge": [*mod.judges, *mod.predictors],
        "drawing": mod.drawings,
        "render system": [run for run, _ in mod.renders],
    }
    words = {
        getattr(inspect.unwrap(getattr(run, "process", run)), "__code__", None): (
            f" (in the {noun} {getattr(run, '__name__', '')})"
        )
        for noun, runs in declared.items()
        for run in runs
    }
    passed = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next((words[code] for code in reversed(passed) if code in words), "")


def place_in(path: str, error: BaseException) -> str:
    """A phrase naming the last line of this file, or of its package, in the error's traceback."""
    own = path.removesuffix("__init__.py") if path.endswith(f"{os.sep}__init__.py") else path
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        if own and file.startswith(own):
            return f" at {file}, line {line},"
    return f" in {path}" if path else ""


def describe(error: BaseException) -> str:
    """An error's message, after the name of its class unless it is a `TetrisError`."""
    if isinstance(error, TetrisError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
