"""Gathers the boards of a game or a match into a replay."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_ecs.content.files.places import SHAPES, Named
from tetris_ecs.content.mod_code import fingerprint
from tetris_ecs.content.mods import ChosenMod
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.stored.mod_versions import archive_mods
from tetris_ecs.play.stored.replays import BoardNote, Header, ModNote, Replay, write_replay
from tetris_ecs.rules.errors import DiskError, TetrisError
from tetris_ecs.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game


def portable(setup: Setup) -> Setup:
    """A setup that is fit to share, with the name of its shape pack in place of any path."""
    if not SHAPES.is_path(setup.rules.shapes):
        return setup
    return setup.model_copy(
        update={"rules": setup.rules.model_copy(update={"shapes": setup.pack.name})}
    )


def mod_notes(mods: Sequence[ChosenMod]) -> tuple[ModNote, ...]:
    """A replay's note of each mod: its name, a hash of its source, and its settings."""
    return tuple(
        ModNote(
            name=mod.name,
            hash=fingerprint(mod),
            settings=values,
            bundle=mod.bundle,
            version=mod.bundle_version,
            data=mod.data_hash,
        )
        for mod, values in mods
    )


def archive_mods_if_possible(mods: Sequence[ChosenMod]) -> None:
    """Archive these mods, unless the user's folder cannot be written.

    A program may save a replay on a machine where it has no such folder.
    """
    with contextlib.suppress(DiskError):
        archive_mods(mods)


def replay_of(games: Sequence["Game"], names: Sequence[str] = ()) -> Replay:
    """The replay of one game or round, from its boards and the names of their players."""
    boards, recordings, waiting = [], [], []
    for seat, game in enumerate(games):
        recording, setup, tally = game.recording, game.recipe.setup, game.board[Tally]
        if recording is None:
            raise TetrisError(
                "This game has no replay. A replay holds only inputs, so a game that has been "
                "changed with edit() has none, and nor has a copy that is made for a bot."
            )
        recording.pack()
        note = BoardNote(
            name=names[seat] if names else "",
            handling=setup.handling,
            speed=setup.speed,
            ticks=len(recording.tick_hashes),
            score=int(tally.score),
            lines=int(tally.lines),
            checksum=recording.last_checksum or recorded_checksum(world_of(game)),
        )
        boards.append(note)
        recordings.append(recording.copy())  # The game may go on before a failed save is retried.
        waiting.append(() if recording.last_checksum else tuple(world_of(game).inbox))
    setup, mods = games[0].recipe[:2]
    return Replay(
        Header(setup=portable(setup), mods=mod_notes(mods), boards=tuple(boards)),
        recordings,
        waiting,
    )


def save_games(games: Sequence["Game"], path: Named, names: Sequence[str] = ()) -> None:
    """Write these boards as a replay of one round."""
    write_replay(Path(path), [replay_of(games, names)])
    archive_mods_if_possible(games[0].recipe.mods)
