"""`tetris-ecs lab`, which measures and trains a bot's weights."""

import contextlib
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.lab.checkpoints import Checkpoint
from tetris_ecs.ai.weights import WeightsFile, read_weights
from tetris_ecs.cli import options
from tetris_ecs.cli.output import plain, progress
from tetris_ecs.cli.simulate import exit_if_interrupted
from tetris_ecs.rules.errors import TetrisError, missing_extra, quote

if TYPE_CHECKING:
    from tetris_ecs.ai.lab.kernel import Kernel

app = typer.Typer(help="Measure, train and tune bots' weights.", no_args_is_help=True)

Size = Annotated[str, typer.Option(metavar="WxH", help="The board.")]
Seed = Annotated[int, typer.Option(min=0, max=1_000_000_000, help="It decides every game.")]
Pieces = Annotated[int, typer.Option(min=0, help="Stop a game after this many; 0 for never.")]
Out = Annotated[Path, typer.Option(help="A folder. A run that is in it is resumed.")]
Minutes = Annotated[float, typer.Option(min=0, help="Start no generation after this long.")]
Generations = Annotated[int, typer.Option(min=1, help="Stop at this many in all.")]
Run = TypeVar("Run", bound=Checkpoint)


def _read(name: str, table: str) -> WeightsFile:
    """Read a weights file, which must be of the kind that has this table."""
    if not getattr(read := read_weights(name), table):
        raise TetrisError(f"{quote(name)} has no table [{table}], which this command works on.")
    return read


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
    resume: options.Resume = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Play so many games, and print the mean lines."""
    read, kernel = _read(weights, "weights"), _kernel(size)
    from tetris_ecs.ai.lab.evaluation import evaluated

    kernel.game(read.weights, 0, 1)  # Compiling is not timed.
    trials = [(read.weights, (0, seed, game)) for game in range(games)]
    workers = options.workers_for(jobs, cluster, threads=True)
    results = []
    # After Ctrl+C, what has been finished is still printed.
    with contextlib.suppress(KeyboardInterrupt), workers, progress("Playing", games) as report:
        for result in evaluated(kernel, trials, workers, pieces, resume):
            results.append(result)
            report(len(results))
    lines = [each.lines for each in results]
    placed, seconds = sum(each.pieces for each in results), sum(each.seconds for each in results)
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
    out: Out = Path("training"),
    minutes: Minutes = 30,
    generations: Generations = 10_000,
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
    from tetris_ecs.ai.lab.training import TrainingCheckpoint, next_generation

    first = TrainingCheckpoint.from_folder(out, seed=seed)
    with options.workers_for(jobs, cluster, threads=True) as workers:
        _run_generations(
            first,
            lambda now, report: next_generation(
                now, kernel, population, games, pieces, workers, report
            ),
            population * games,
            out,
            minutes,
            generations,
        )


@app.command()
def tune(
    out: Out = Path("tuning"),
    minutes: Minutes = 30,
    generations: Generations = 10_000,
    trials: Annotated[int, typer.Option(min=1, max=1000, help="Duels in a generation.")] = 100,
    nodes: Annotated[
        int, typer.Option(min=5, max=1280, help="The search's budget for a move.")
    ] = 60,
    weights: Annotated[
        str | None, typer.Option(help="Start from these, such as expert, and not from hard's.")
    ] = None,
    seed: Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Tune the weights of expert's search by self-play. It writes a checkpoint and weights.toml."""
    try:
        from tetris_ecs.ai.lab.tuning import TuningCheckpoint, next_generation
    except ImportError as error:
        raise missing_extra(error) from None
    heuristic = Heuristic() if weights is None else _read(weights, "search").heuristic
    first = TuningCheckpoint.from_folder(out, seed=seed, weights=heuristic._asdict())
    with options.workers_for(jobs, cluster, threads=True) as workers:
        _run_generations(
            first,
            lambda now, report: next_generation(now, trials, nodes, workers, report),
            trials,
            out,
            minutes,
            generations,
        )


def _run_generations(
    now: Run,
    next_after: Callable[[Run, Callable[[int], None]], Run],
    games: int,
    out: Path,
    minutes: float,
    generations: int,
) -> None:
    """Play generations of so many `games`, saving after each, until either limit is reached."""
    deadline = time.monotonic() + 60 * minutes
    while len(now.curve) < generations and (start := time.monotonic()) < deadline:
        label = f"Generation {len(now.curve) + 1}"
        with progress(label, games, transient=True) as report:
            now = next_after(now, report)
        now = now.model_copy(update={"seconds": now.seconds + time.monotonic() - start})
        now.save(out)
        left = f"{max(0, deadline - time.monotonic()) / 60:.1f} minutes left"
        print(f"{label}: {now.latest_words()}; {left}", flush=True)
    if now.curve:
        bot = out / "weights.toml"
        print(plain(f"Watch it play: tetris-ecs play --players 0 --bots 1 --bot {bot}"))
