"""Keeps games: a finished one among the scores, and an unfinished one for the next start."""

import contextlib
import datetime
import hashlib
import json
import secrets
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files import scores
from tetris_ecs.files.places import home
from tetris_ecs.files.replays import REPLAY_SUFFIX, Replay, read_header, read_replay, write_replay
from tetris_ecs.files.saving import set_aside
from tetris_ecs.files.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.rules.limits import MAX_REPLAY_TICKS, MAX_ROUNDS
from tetris_ecs.rules.words import board_words, clock_text

_MOST_STORED = (1 << 63) - 1


def kind_of_game(game: Game, *marks: str) -> tuple[str, str]:
    return kind_of(game._recipe, *marks, *["cheated"] * game._board.tally.cheated)


def kind_of(recipe: Recipe, *marks: str) -> tuple[str, str]:
    """A key and a title for the table that a game competes in. Marks, such as "bot", part it."""
    setup, mods = recipe[:2]
    # Only what shapes the play, and no default, so that a key outlives new fields and new words.
    facts = [
        setup.rules.model_dump(
            mode="json", exclude_defaults=True, exclude={"about", "theme", "shapes"}
        ),
        setup.mode.model_dump(mode="json", exclude_defaults=True, exclude={"about"}),
        [(shape.cells, shape.weight) for shape in setup.pack.shapes],
        (setup.width, setup.height, setup.board, setup.queue, setup.held),
        setup.start_level if setup.mode.fixed_level else None,
        sorted((mod.name, sorted(values.items())) for mod, values in mods),
        marks,
    ]
    key = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
    level = [f"level {setup.start_level}"] * (setup.mode.fixed_level and not setup.is_puzzle)
    modded = [f"with {', '.join(sorted(mod.name for mod, _ in mods))}"] * bool(mods)
    return key, " · ".join([setup.mode.name, board_words(setup), *level, *modded, *marks])


def new_replay_path() -> Path:
    """Made of the time and chance alone: no name that a user has typed is part of a path."""
    stamp = datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
    return scores.replays_folder() / f"{stamp}-{secrets.token_hex(3)}{REPLAY_SUFFIX}"


def record_of(game: Game, name: str, replay: Path, *marks: str) -> scores.Record:
    setup = game._board.setup
    races = setup.mode.rank_by == "time" or (setup.queue_only and setup.mode.goal.has_target)
    return scores.Record(
        *kind_of_game(game, *marks),
        rules=setup.rules.name,
        mode=setup.mode.name,
        name=name,
        score=max(-_MOST_STORED, min(_MOST_STORED, int(game.score))),
        lines=game.lines,
        ticks=game.ticks,
        ticks_per_second=setup.rules.ticks_per_second,
        rank_by="" if races and not game.won else setup.mode.rank_by,
        played=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        replay=replay.name,
    )


class Series:
    """The rounds of one match, which share one replay for as long as they fit in one."""

    def __init__(self) -> None:
        self.path = new_replay_path()
        self.rounds: list[Replay] = []  # Those that have ended.

    def save(self, current: Replay, *, ended: bool) -> Path:
        rounds = [*self.rounds, current]
        ticks = sum(board.ticks for each in rounds for board in each.header.boards)
        if self.rounds and (ticks > MAX_REPLAY_TICKS // 2 or len(rounds) > MAX_ROUNDS):
            self.path, self.rounds, rounds = new_replay_path(), [], [current]
        if ended:
            self.rounds = rounds
        write_replay(self.path, rounds)
        return self.path


def kept_game_path() -> Path:
    return home() / f"continue{REPLAY_SUFFIX}"


def kept_game_words() -> str:
    """What the kept game is, or nothing if there is none."""
    path = kept_game_path()
    try:
        header = read_header(path) if path.exists() else None
    except (TetrisError, OSError):
        return "cannot be read"
    if header is None:
        return ""
    time_played = clock_text(header.boards[0].ticks, header.setup.rules.ticks_per_second)
    return f"{header.setup.mode.name} · {time_played}"


def keep_for_later(game: Game) -> None:
    """It takes the place of the one kept before, unless that cannot be read."""
    path = kept_game_path()
    with contextlib.suppress(OSError):
        try:
            if path.exists():
                read_replay(path)
        except TetrisError:
            set_aside(path)
    game.save_replay(path)


def forget_kept_game() -> None:
    with contextlib.suppress(OSError):
        kept_game_path().unlink()
