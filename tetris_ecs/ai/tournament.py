"""Bots' games without a window, on several cores."""

import itertools
import math
import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.board.state import Tally
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.stored.replays import REPLAY_SUFFIX
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import match_from
from tetris_ecs.play.recording import save_games
from tetris_ecs.play.runner import board_of, runner_of

MOST_IDLE_TICKS = 200_000  # Without a lock, which only a mod can cause.


class Fixture(NamedTuple):
    """One game, or one match if there are two bots."""

    game: Game  # Only its recipe is used. A game is what can be sent to another process.
    bots: tuple[str, ...]
    seed: int
    most_pieces: int
    pace: float | None = None
    replay: Path | None = None


def fixtures(
    game: Game,
    bots: Sequence[str],
    games: int,
    most_pieces: int,
    pace: float | None,
    folder: Path | None,
) -> list[Fixture]:
    """Each pair of several bots meets on the same seeds, and they change seats every game."""
    listed: list[Fixture] = []
    for group in itertools.combinations(bots, min(2, len(bots))):
        for number in range(games):
            replay = None if folder is None else folder / f"{len(listed) + 1}{REPLAY_SUFFIX}"
            seats = group[::-1] if number % 2 else group
            listed.append(Fixture(game, seats, game.seed + number, most_pieces, pace, replay))
    return listed


def play(fixture: Fixture) -> dict[str, Any]:
    """Run one fixture to its end or its limit of pieces, and give its figures."""
    recipe = runner_of(fixture.game).recipe.changed(seed=fixture.seed)
    match = match_from([recipe] * len(fixture.bots))
    pilots = [
        Pilot(game, name, fixture.pace)
        for game, name in zip(match.games, fixture.bots, strict=True)
    ]
    pieces = idle = 0
    while not match.over and pieces < fixture.most_pieces:
        for pilot in pilots:
            pilot.play()
        match.tick()
        before, pieces = pieces, max(game.pieces for game in match.games)
        if (idle := 0 if pieces > before else idle + 1) > MOST_IDLE_TICKS:
            raise TetrisError("No piece ever locks in this game. A mod may be holding them up.")
    if fixture.replay is not None:
        save_games(match.games, fixture.replay, fixture.bots)
    boards = [_figures(game, name) for game, name in zip(match.games, fixture.bots, strict=True)]
    if len(boards) == 1:
        return {"seed": fixture.seed} | boards[0]
    totals = {
        key: sum(board[key] for board in boards) for key in ("pieces", "lines", "score", "attack")
    }
    winner = None if match.winner is None else fixture.bots[match.winner]
    return {"seed": fixture.seed, "winner": winner, "over": match.over, "boards": boards} | totals


def _figures(game: Game, bot: str) -> dict[str, Any]:
    figures = {
        name: getattr(game, name) for name in ("pieces", "lines", "score", "ticks", "over", "won")
    }
    return {"bot": bot, "attack": board_of(game)[Tally].attack} | figures


def play_all(listed: Sequence[Fixture], jobs: int) -> Iterator[dict[str, Any]]:
    """In order. The results do not depend on the number of jobs."""
    if min(jobs, len(listed)) <= 1:
        yield from map(play, listed)
        return
    with multiprocessing.get_context("spawn").Pool(min(jobs, len(listed)), _leave_ctrl_c) as pool:
        yield from pool.imap(play, listed)


def _leave_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends the pool.


def standings(results: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """For each pair: the first one's share of the points, a draw being a half."""
    pairs: dict[tuple[str, ...], list[str | None]] = {}
    for result in results:
        seats = tuple(board["bot"] for board in result["boards"])
        pairs.setdefault(seats[::-1] if seats[::-1] in pairs else seats, []).append(
            result["winner"]
        )
    table = []
    for (bot, rival), winners in pairs.items():
        wins, draws = winners.count(bot), winners.count(None)
        rate = (wins + draws / 2) / len(winners)
        counts = {"wins": wins, "losses": len(winners) - wins - draws, "draws": draws}
        table.append(
            {
                "bot": bot,
                "against": rival,
                **counts,
                "win_rate": rate,
                "interval": wilson(rate, len(winners)),
            }
        )
    return table


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for few games and for rates near 0 or 1."""
    spread = 1.96**2 / count
    middle = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(rate * (1 - rate) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)
