"""A game as plain data for `pickle`, with its mods' sources, so that any process can open it."""

from typing import Any

from tetris_ecs.content.mods import packed_mod, unpacked_mod
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.snapshot import Snapshot, take_snapshot
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.play.journal import Journal, JournalSnapshot
from tetris_ecs.play.stored.recording import Recording
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup

PICKLE_FORMAT = 6


def pickled(
    recipe: Recipe, world: BoardWorld, recording: Recording | None, journal: Journal
) -> dict[str, Any]:
    """The state that `pickle` stores for a game with these parts."""
    return {
        "format": PICKLE_FORMAT,
        "setup": recipe.setup.model_dump(mode="json"),
        "mods": [packed_mod(each) for each in recipe.mods],
        "notices": recipe.notices,
        "snapshot": tuple(take_snapshot(world)),
        "recording": recording,
        "journal": tuple(journal.snapshot()._replace(entries=None)),
    }


def unpickled(state: dict[str, Any]) -> tuple[Recipe, Snapshot, Recording | None, JournalSnapshot]:
    """The parts of a game, from what `pickled` returned."""
    if state.get("format") != PICKLE_FORMAT:
        raise TetrisError(
            "This game was pickled by another release. Open it there, store it with "
            "save_replay, and read that with Game.from_replay."
        )
    mods = tuple(map(unpacked_mod, state["mods"]))
    recipe = Recipe(Setup.read(state["setup"]), mods, state["notices"])
    snapshot, journal = Snapshot(*state["snapshot"]), JournalSnapshot(*state["journal"])
    return recipe, snapshot, state["recording"], journal
