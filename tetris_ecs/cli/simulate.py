"""`tetris-ecs simulate`, in which bots play without a window."""

import contextlib
import json
import math
import statistics
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from tetris_ecs.ai.pilots import THINKING_SECONDS
from tetris_ecs.cli import options
from tetris_ecs.cli.output import complain, plain, progress, table
from tetris_ecs.rules.words import counted


@options.with_game_flags
def simulate(
    bots: Annotated[
        list[str],
        typer.Option(
            "--bot", help="A bot's name or file, or tbp:COMMAND. Several play a round-robin."
        ),
    ],
    games: Annotated[int, typer.Option(min=1, max=100_000, help="For each bot or pair.")] = 10,
    pieces: Annotated[int, typer.Option(min=1, help="Stop a game after this many.")] = 1000,
    fixed_level: Annotated[bool, typer.Option("--fixed-level", help="Never speed up.")] = False,
    pace: Annotated[
        float | None, typer.Option(min=0.1, max=60, help="Pieces a second, for every bot.")
    ] = None,
    think: Annotated[
        float, typer.Option(min=0, max=60, help="Seconds that an outside bot thinks for a piece.")
    ] = THINKING_SECONDS,
    replays: Annotated[Path | None, typer.Option(help="A folder to save each game in.")] = None,
    resume: options.Resume = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
    game: options.GameFlags = options.NO_FLAGS,
) -> None:
    """Let bots play without a window. The games' seeds count up from --seed."""
    from tetris_ecs.ai import tournament
    from tetris_ecs.ai.jobs.result_log import first_seed

    recipe = game.recipe()
    if resume is not None:
        logged_seed = first_seed(resume, recipe.setup.seed)
        recipe = recipe.changed(seed=logged_seed) if game.seed is None else recipe
    if fixed_level:
        recipe = recipe.changed(mode=recipe.setup.mode.model_copy(update={"fixed_level": True}))
    if len(set(bots)) < len(bots):
        raise typer.BadParameter("name each bot once.", param_hint="--bot")
    if math.isnan(think):  # It passes any range, and the time to ask would never come.
        raise typer.BadParameter("give a number.", param_hint="--think")
    terms = tournament.Terms(pieces, pace, think, records=replays is not None)
    listed = tournament.fixtures(recipe, bots, games, terms)
    results: list[dict[str, Any]] = []
    with (
        contextlib.suppress(KeyboardInterrupt),  # What has been finished is still printed.
        options.workers_for(jobs, cluster) as workers,
        progress("Playing", len(listed)) as report,
    ):
        for result in tournament.play_all(recipe, listed, workers, replays, resume):
            results.append(result)
            report(len(results))
    pairs = tournament.standings(results) if len(bots) > 1 else []
    if as_json:
        print(json.dumps({"games": results, "pairs": pairs}))
    elif results:
        if pairs:
            _print_pairs(pairs)
        else:
            _print_games(bots[0], results)
        _print_conduct([board for each in results for board in each.get("boards", [each])])
    exit_if_interrupted(len(results), len(listed))


def exit_if_interrupted(finished: int, wanted: int) -> None:
    """End as Ctrl+C does, so that nobody takes the figures of some games for those of all."""
    if finished < wanted:
        if finished:
            complain(f"Interrupted after {finished:,} of {wanted:,} games.")
        raise KeyboardInterrupt


def _print_games(bot: str, results: list[dict[str, Any]]) -> None:
    """Print each game's totals, and its mods' figures."""
    keys = ("pieces", "lines", "score", "attack")
    figures = [
        {key.title(): each[key] for key in keys} | each.get("figures", {}) for each in results
    ]
    rows: list[list[object]] = [
        [each["seed"], *(round(value, 2) for value in own.values()), _ending(each)]
        for each, own in zip(results, figures, strict=True)
    ]
    means = [statistics.fmean(each[label] for each in figures) for label in figures[0]]
    rows.append(["Mean", *(f"{mean:.1f}" for mean in means), ""])
    table(bot, ("Seed", *figures[0], "End"), rows)


def _ending(game: dict[str, Any]) -> str:
    if game.get("forfeit"):
        return "forfeited"
    return "won" if game["won"] else "lost" if game["over"] else ""


def _print_conduct(boards: list[dict[str, Any]]) -> None:
    """Print each outside bot's forfeits and late moves, which its results alone would hide."""
    forfeits = Counter((each["bot"], each["forfeit"]) for each in boards if each.get("forfeit"))
    for (bot, why), count in forfeits.items():
        print(plain(f"{bot} forfeited {counted(count, 'game')}: {why}."))
    late = Counter[str]()
    for each in boards:
        late[each["bot"]] += each.get("late_moves", 0)
    for bot, count in (+late).items():
        print(plain(f"{bot} had {counted(count, 'move')} out of reach at the game's speed."))


def _print_pairs(pairs: list[dict[str, Any]]) -> None:
    keys = ("bot", "against", "wins", "losses", "draws")
    rows = [
        [
            *(each[key] for key in keys),
            f"{each['win_rate']:.0%}",
            "{:.0%} to {:.0%}".format(*each["interval"]),
        ]
        for each in pairs
    ]
    table("Round-robin", (*map(str.title, keys), "Win rate", "95% interval"), rows)
    for each in pairs:
        if each["draws"] and (decided := each["wins"] + each["losses"]):
            share = "{:.0%} ({:.0%} to {:.0%})".format(
                each["decided_rate"], *each["decided_interval"]
            )
            games = counted(decided, "decided game")
            print(plain(f"{each['bot']} won {share} of {games} against {each['against']}."))
