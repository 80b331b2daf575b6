"""A game as plain data for `pickle`, with its mods' sources, so that any process can open it."""

from typing import TYPE_CHECKING, Any

from tetris_ecs.content.mods import packed_mod, unpacked_mod
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.snapshot import Snapshot, take_snapshot
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.journal import JournalSnapshot
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game

PICKLE_FORMAT = 5


def pickled(game: "Game") -> dict[str, Any]:
    """The state that `pickle` stores for a game."""
    recipe = game.recipe
    return {
        "format": PICKLE_FORMAT,
        "setup": recipe.setup.model_dump(mode="json"),
        "mods": [packed_mod(each) for each in recipe.mods],
        "notices": recipe.notices,
        "snapshot": tuple(take_snapshot(world_of(game))),
        "recording": game.recording,
        "journal": tuple(game.journal.snapshot()._replace(entries=None)),
    }


def unpickle(game: "Game", state: dict[str, Any]) -> None:
    """Fill a blank game from what `pickled` returned."""
    if state.get("format") != PICKLE_FORMAT:
        raise TetrisError(
            "This game was pickled by another release. Open it there, store it with "
            "save_replay, and read that with Game.from_replay."
        )
    mods = tuple(map(unpacked_mod, state["mods"]))
    recipe = Recipe(Setup.read(state["setup"]), mods, state["notices"])
    game._open(recipe, Snapshot(*state["snapshot"]))
    game.recording = state["recording"]
    game.journal.restore(JournalSnapshot(*state["journal"]))
