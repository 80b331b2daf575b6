"""`tetris-ecs lab`, which measures and trains a bot's weights."""

import contextlib
import json
import statistics
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.ai.weights import read_weights
from tetris_ecs.cli import options
from tetris_ecs.cli.output import plain, progress
from tetris_ecs.cli.simulate import exit_if_interrupted
from tetris_ecs.rules.errors import missing_extra

if TYPE_CHECKING:
    from tetris_ecs.ai.lab.kernel import Kernel

app = typer.Typer(help="Measure and train weights in the research game.", no_args_is_help=True)

Size = Annotated[str, typer.Option(metavar="WxH", help="The board.")]
Seed = Annotated[int, typer.Option(min=0, max=1_000_000_000, help="It decides every game.")]
Pieces = Annotated[int, typer.Option(min=0, help="Stop a game after this many; 0 for never.")]


def _kernel(size: str) -> "Kernel":
    try:
        from tetris_ecs.ai.lab.kernel import Kernel
    except ImportError as error:
        raise missing_extra(error) from None
    return Kernel(*options.parse_size(size))


@app.command()
def evaluate(
    weights: Annotated[str, typer.Option(help="A name such as dt10, or a file.")],
    size: Size = "10x10",
    games: Annotated[int, typer.Option(min=1, max=1_000_000)] = 100,
    seed: Seed = 0,
    pieces: Pieces = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Play so many games, and print the mean lines."""
    read, kernel = read_weights(weights), _kernel(size)
    from tetris_ecs.ai.lab.evaluation import play_all

    kernel.game(read.weights, 0, 1)  # Compiling is not timed.
    trials = [(read.weights, (0, seed, game)) for game in range(games)]
    workers = options.workers_for(jobs, cluster, threads=True)
    results, seconds = [], 0.0
    # After Ctrl+C, what has been finished is still printed.
    with contextlib.suppress(KeyboardInterrupt), workers, progress("Playing", games) as report:
        start = time.perf_counter()
        for result in play_all(kernel, trials, workers, pieces):
            seconds = time.perf_counter() - start
            results.append(result)
            report(len(results))
    placed, lines = sum(each for each, _ in results), [each for _, each in results]
    count, mean = len(lines), statistics.fmean(lines) if lines else None
    margin = 1.96 * statistics.stdev(lines) / count**0.5 if count > 1 else 0.0
    if as_json:
        figures = {"mean_lines": mean, "margin": margin, "games": count}
        print(json.dumps(figures | {"pieces": placed, "seconds": seconds}))
    elif lines:
        spread = f"{mean:,.0f} ± {margin:,.0f}"
        print(plain(f"{read.name}: {spread} lines a game (95%), in {count:,} games"))
        print(f"{placed:,} pieces in {seconds:.1f} s, or {placed / seconds:,.0f} a second")
    exit_if_interrupted(count, games)


@app.command()
def train(
    out: Annotated[Path, typer.Option(help="A folder. A run that is in it is resumed.")] = Path(
        "training"
    ),
    minutes: Annotated[
        float, typer.Option(min=0, help="Start no generation after this long.")
    ] = 30,
    generations: Annotated[int, typer.Option(min=1, help="Stop at this many in all.")] = 10_000,
    population: Annotated[int, typer.Option(min=4, max=10_000)] = 100,
    games: Annotated[int, typer.Option(min=1, max=1000, help="For each of the population.")] = 10,
    size: Size = "10x10",
    seed: Seed = 0,
    pieces: Pieces = 1_000_000,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Train weights. It writes a checkpoint, weights.toml and curve.png after each generation."""
    kernel = _kernel(size)
    from tetris_ecs.ai.lab import training

    now, deadline = training.read_checkpoint(out, seed), time.monotonic() + 60 * minutes
    with options.workers_for(jobs, cluster, threads=True) as workers:
        while len(now.curve) < generations and (start := time.monotonic()) < deadline:
            now = training.next_generation(now, kernel, population, games, workers, pieces)
            now = now.model_copy(update={"seconds": now.seconds + time.monotonic() - start})
            training.write_results(out, now)
            everyone, elite = now.curve[-1]
            left = f"{max(0, deadline - time.monotonic()) / 60:.1f} minutes left"
            lines = f"{everyone:,.0f} lines, the best tenth {elite:,.0f}"
            print(f"Generation {len(now.curve)}: {lines}; {left}", flush=True)
    print(
        plain(f"Watch it play: tetris-ecs play --players 0 --bots 1 --bot {out / 'weights.toml'}")
    )
