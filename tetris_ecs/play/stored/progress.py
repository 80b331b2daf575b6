"""The states that mods save from one game to the next, in `progress.json`, each by its key."""

import json
from collections.abc import Container
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import is_there, locked, save, save_keeping_old
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.engine.board.saved_states import Fields
from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.rules.limits import MAX_SAVED_CHARACTERS, MAX_SETUP_VALUES
from tetris_ecs.rules.translatable import tr, tr_number

PROGRESS_FORMAT = 1
_MOST_BYTES = 16 << 20


def _path() -> Path:
    return profile_folder() / "progress.json"


def read_progress() -> dict[str, Fields]:
    """Every state that has been saved, whether or not its mod is still installed."""
    if not is_there(path := _path()):
        return {}
    try:
        data = parse_json(read_bytes(path, _MOST_BYTES), path, MAX_SETUP_VALUES)
        check_format(data["format"], PROGRESS_FORMAT, path)
        return {key: dict(fields.items()) for key, fields in data["states"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        problem = tr(
            "{path}: the mods' progress is damaged. "
            "The next game that saves any will set it aside.",
            path=path,
        )
        raise TetrisError(problem) from None


def save_progress(
    before: dict[str, Fields], now: dict[str, Fields], totals: Container[tuple[str, str]] = ()
) -> str:
    """Store what one game has changed, on top of what other games have stored meanwhile.

    Returns a notice for the player, or "". `totals` has the key and the name of each field in which
    every game's change counts.
    """
    if now == before:
        return ""
    for key, fields in now.items():
        if len(json.dumps(fields)) > MAX_SAVED_CHARACTERS:
            raise TetrisError(
                tr(
                    "The state {state} is not saved, since it is past the limit of "
                    "{limit} characters.",
                    state=key,
                    limit=tr_number(MAX_SAVED_CHARACTERS),
                )
            )
    with locked(path := _path()):
        try:
            states, is_damaged = read_progress(), False
        except (DiskError, NewerRelease):
            raise
        except TetrisError:
            states, is_damaged = {}, True
        for key, fields in now.items():
            stored = states.setdefault(key, {})
            for name, value in fields.items():
                if value != (was := before[key].get(name)):
                    is_total = (key, name) in totals
                    stored[name] = _merged(was, value, stored.get(name, was), is_total)
        data = json.dumps({"format": PROGRESS_FORMAT, "states": states}).encode()
        if is_damaged:
            old = save_keeping_old(path, data, "damaged")
            return tr("The damaged progress is kept as {path}.", path=old)
        save(path, data)
    return ""


def _merged(was: Any, ours: Any, theirs: Any, is_total: bool) -> Any:
    """The value of a field that another game may have changed too, with neither's gain lost."""
    versions = was, ours, theirs
    if theirs == was:
        return ours
    if all(isinstance(each, int | float) for each in versions):
        if is_total:
            return theirs + ours - was
        return max(ours, theirs) if ours > was else min(ours, theirs)
    if all(isinstance(each, list) for each in versions) and len(ours) > len(was):
        return ours + [each for each in theirs if each not in ours and each not in was]
    return ours
