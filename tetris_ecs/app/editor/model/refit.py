"""Keeps a puzzle's board and queue fit for its size, rules and shapes, as those change."""

from collections.abc import Callable
from typing import NamedTuple

from tetris_ecs.app.editor.model import boards
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.queues import QueuePattern, with_shapes_renamed
from tetris_ecs.rules.setup import Setup

STEPPED_KEYS = {"shapes", "rules", "size", "mods"}  # An arrow key passes through their values.


class Run(NamedTuple):
    """Changes in a row to the keys that a puzzle's board and queue must fit."""

    start: Tables
    setup: Setup  # Of the start.
    changes: Tables
    result: Tables


def _base_rules(tables: Tables) -> object:
    rules = tables.get("rules", "modern")
    return rules.get("extends") if isinstance(rules, dict) else rules


def refitted(run: Run, renamed: dict[str, str], setup_of: Callable[[Tables], Setup]) -> Tables:
    """The tables after the run's changes, less whatever no longer has a place."""
    tables, old = changed(run.start, **run.changes), run.setup
    paints, bare = boards.paints_of(old), dict.fromkeys(["board", "queue", "hold", "start_level"])
    new = setup_of(changed(tables, **bare))
    is_resized = (new.width, new.height) != (old.width, old.height)
    if paints and is_resized and _base_rules(tables) != _base_rules(run.start):
        tables = {"size": [old.width, old.height]} | tables  # Other rules keep the board.
        new = setup_of(changed(tables, **bare))
    tables = _with_pieces(tables, old, new, renamed)
    if not new.rules.level.first <= old.start_level <= new.rules.level.last:
        tables = changed(tables, start_level=None)
    if (new.width, new.height) != (old.width, old.height):
        paints = boards.cropped(paints, new.width, new.height)
    elif boards.meanings(new).items() >= boards.meanings(old).items():
        return tables
    return boards.with_paints(tables, new, paints)


def _with_pieces(tables: Tables, old: Setup, new: Setup, renamed: dict[str, str]) -> Tables:
    """A pattern that names a shape which has gone gives way to one of its queues."""
    names = [renamed.get(name, name) for name in old.queue]
    queue: object = [name for name in names if name in new.shape_set.forms]
    if old.pattern:
        pattern = with_shapes_renamed(old.pattern, old.shape_set.forms, renamed)
        queue = pattern if _still_deals(pattern, new) else queue
    if queue != (old.pattern or list(old.queue)):
        tables = changed(tables, queue=queue or None)
    if old.held is not None and (held := renamed.get(old.held, old.held)) != old.held:
        return tables | {"hold": held}
    return tables if old.held in new.shape_set.forms else changed(tables, hold=None)


def _still_deals(pattern: str, setup: Setup) -> bool:
    try:
        QueuePattern(pattern, setup.pack)
    except TetrisError:
        return False
    return True
