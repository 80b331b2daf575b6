"""Gathers the boards of a game or a match into a replay."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_ecs.board.checksum import recorded_checksum
from tetris_ecs.files.mods import fingerprint
from tetris_ecs.files.places import Named
from tetris_ecs.files.replays import BoardNote, Header, ModNote, Replay, write_replay

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game


def save_games(games: Sequence["Game"], path: Named, names: Sequence[str] = ()) -> None:
    """Write the boards of one game or match as a replay, with the names of their players."""
    tracks = [game._track for game in games if game._track is not None]
    setup, mods = games[0]._recipe[:2]
    boards = [
        BoardNote(
            name=names[seat] if names else "",
            handling=game._recipe.setup.handling,
            speed=game._recipe.setup.speed,
            ticks=len(track.pulses),
            score=game.score,
            lines=game.lines,
            checksum=track.last_checksum or recorded_checksum(game._board),
        )
        for seat, (game, track) in enumerate(zip(games, tracks, strict=True))
    ]
    notes = [ModNote(name=mod.name, hash=fingerprint(mod), settings=values) for mod, values in mods]
    waiting = [
        () if t.last_checksum else g._board.inbox for g, t in zip(games, tracks, strict=True)
    ]
    header = Header(setup=setup, mods=tuple(notes), boards=tuple(boards))
    write_replay(Path(path), Replay(header, tracks, waiting))
