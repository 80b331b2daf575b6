"""Bots' games without a window, on several cores or several machines."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from tetris_ecs.ai.jobs.result_log import resumed
from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.outside_pilot import OutsidePilot
from tetris_ecs.ai.packing import PackedBot, PackedRecipe, pack_bot, pack_recipe
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.content.files.saving import is_there
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.play.game import Game
from tetris_ecs.play.make_replay import archive_mods_if_possible, mod_notes, replay_of
from tetris_ecs.play.match import Match, match_from
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX, Replay, write_replay
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import as_text

MOST_IDLE_TICKS = 200_000  # The most ticks with no lock. Only a mod can cause so many.


class Terms(NamedTuple):
    """The settings that hold for every game of a tournament."""

    most_pieces: int
    pace: float | None
    thinking_seconds: float  # For an outside bot, before it is asked for each move.
    records: bool  # Whether a replay is wanted.


class Fixture(NamedTuple):
    """One game, or one match if there are two bots. It can be played on any machine."""

    recipe: PackedRecipe
    bots: tuple[PackedBot, ...]
    seed: int
    terms: Terms


def fixtures(recipe: Recipe, names: Sequence[str], games: int, terms: Terms) -> list[Fixture]:
    """The games of a tournament between these bots, or those of one bot alone.

    Each pair meets on the same seeds, and they change seats every game. A bot that is unknown, or
    that cannot play this game, is refused.
    """
    packed, bots = pack_recipe(recipe), [pack_bot(name, recipe) for name in names]
    return [
        Fixture(packed, group[::-1] if number % 2 else group, recipe.setup.seed + number, terms)
        for group in itertools.combinations(bots, min(2, len(bots)))
        for number in range(games)
    ]


def play_all(
    recipe: Recipe,
    listed: Sequence[Fixture],
    workers: Workers,
    folder: Path | None,
    log: Path | None,
) -> Iterator[dict[str, Any]]:
    """Yield the figures of each fixture in order, playing those that the `log` does not have.

    Replays are saved in the `folder` on this machine, wherever they were played.
    """
    paths = [folder and folder / f"{n}{REPLAY_SUFFIX}" for n in range(1, len(listed) + 1)]
    jobs = list(zip(listed, paths, strict=True))
    unsaved = [index for index, path in enumerate(paths) if path and not is_there(path)]
    return resumed(
        log, jobs, lambda due: _play_and_save(recipe, [jobs[n] for n in due], workers), unsaved
    )


def _play_and_save(
    recipe: Recipe, jobs: Sequence[tuple[Fixture, Path | None]], workers: Workers
) -> Iterator[dict[str, Any]]:
    results = workers.run(play, [fixture for fixture, _ in jobs])
    for (figures, replay), (_, path) in zip(results, jobs, strict=True):
        if path is not None and replay is not None:
            # Only this machine is sure to know the versions of the mods' bundles.
            header = replay.header.model_copy(update={"mods": mod_notes(recipe.mods)})
            write_replay(path, [replay._replace(header=header)])
            archive_mods_if_possible(recipe.mods)
        yield figures


def play(fixture: Fixture, stopped: Event) -> tuple[dict[str, Any], Replay | None]:
    """Run one fixture to its end or its limit of pieces. Returns its figures, and any replay."""
    recipe = fixture.recipe.unpack().changed(seed=fixture.seed)
    match = match_from([recipe] * len(fixture.bots))
    with contextlib.ExitStack() as programs:
        pilots, partners = [], []
        for game, bot in zip(match.games, fixture.bots, strict=True):
            pilots.append(pilot := _pilot(game, bot, fixture.terms))
            # On a shared board, every player is this bot.
            partners += [_pilot(game, bot, fixture.terms, n) for n in range(1, game.players)]
            if isinstance(pilot, OutsidePilot):
                pilot.stopped = stopped
                programs.callback(pilot.conversation.program.wait_until_gone)
        _play_out(match, pilots + partners, fixture.terms.most_pieces, stopped)
    seats = list(zip(pilots, fixture.bots, strict=True))
    names = [pilot.given_name or bot.name for pilot, bot in seats]
    replay = replay_of(match.games, names) if fixture.terms.records else None
    boards = [_figures(pilot, bot.name) for pilot, bot in seats]
    if len(boards) == 1:
        return {"seed": fixture.seed} | boards[0], replay
    totals = {
        key: sum(board[key] for board in boards) for key in ("pieces", "lines", "score", "attack")
    }
    winner = None if match.winner is None else fixture.bots[match.winner].name
    figures = {"seed": fixture.seed, "winner": winner, "over": match.over, "boards": boards}
    return figures | totals, replay


def _pilot(game: Game, bot: PackedBot, terms: Terms, player: int = 0) -> Pilot:
    if bot.command is None:
        mods = [mod for mod, _ in game.recipe.mods]
        return Pilot(game, bot.unpack(mods), terms.pace, player=player)
    return OutsidePilot(game, bot.command, terms.pace, None, terms.thinking_seconds)


def _play_out(match: Match, pilots: Sequence[Pilot], most_pieces: int, stopped: Event) -> None:
    pieces = idle = 0
    while not match.over and pieces < most_pieces and not stopped.is_set():
        for pilot in pilots:
            pilot.play()
        match.tick()
        before, pieces = pieces, max(game.pieces for game in match.games)
        if (idle := 0 if pieces > before else idle + 1) > MOST_IDLE_TICKS:
            raise TetrisError("No piece ever locks in this game. A mod may be holding them up.")


def _figures(pilot: Pilot, bot: str) -> dict[str, Any]:
    game, keys = pilot.game, ("pieces", "lines", "score", "ticks", "over", "won")
    figures = {"bot": bot, "attack": game.board[Tally].attack}
    figures |= {key: getattr(game, key) for key in keys}
    if game.figures:
        figures["figures"] = game.figures
    if isinstance(pilot, OutsidePilot):
        forfeit = pilot.forfeit and as_text(pilot.forfeit)
        figures |= {"name": pilot.given_name, "forfeit": forfeit, "late_moves": pilot.late_moves}
    return figures


def standings(results: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """The results of each pair of bots, with the first one's win rate.

    In `win_rate` a draw counts as a half, and in `decided_rate` it is left out.
    """
    pairs: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for result in results:
        seats = tuple(board["bot"] for board in result["boards"])
        pairs.setdefault(seats[::-1] if seats[::-1] in pairs else seats, []).append(result)
    return [_standing(bot, rival, games) for (bot, rival), games in pairs.items()]


def _standing(bot: str, rival: str, games: Sequence[dict[str, Any]]) -> dict[str, Any]:
    winners = [game["winner"] for game in games]
    wins, losses = winners.count(bot), winners.count(rival)
    decided, draws = wins + losses, len(games) - wins - losses
    rate = (wins + draws / 2) / len(games)
    return {
        "bot": bot,
        "against": rival,
        "wins": wins,
        "losses": losses,
        "draws": draws,
        "win_rate": rate,
        "interval": wilson(rate, len(games)),
        "decided_rate": wins / decided if decided else None,
        "decided_interval": wilson(wins / decided, decided) if decided else None,
    }


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays accurate for few games and for rates near 0 or 1."""
    spread = 1.96**2 / count
    middle = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(rate * (1 - rate) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)
