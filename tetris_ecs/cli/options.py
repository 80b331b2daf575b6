"""The options that several commands share."""

import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

import typer

from tetris_ecs.content.puzzles import recipe_with
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.errors import missing_extra
from tetris_ecs.rules.limits import MAX_FIRST_TO

if TYPE_CHECKING:
    from tetris_ecs.ai.jobs.workers import Workers


def _game_option(*names: str, **details: Any) -> Any:
    return typer.Option(*names, **details, rich_help_panel="Game options")


Mods = Annotated[
    list[str] | None,
    _game_option("--mod", help="A mod's name or file, with any settings. Repeatable."),
]
FirstTo = Annotated[int, typer.Option(min=1, max=MAX_FIRST_TO, help="Rounds to win a match.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Cores to use; all by default.")]
Resume = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Log each game here, and play none that is in it already."),
]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers, and not here."),
]


class GameFlags(NamedTuple):
    """The command line's options for a game, as they were typed.

    Each has the name of the argument of `Game` that it stands for, except `puzzle`.
    """

    rules: Annotated[
        str | None, _game_option(help="A rule set's name or file; the mode's, or modern.")
    ] = None
    mode: Annotated[str | None, _game_option(help="A mode, with any options: sprint:lines=20.")] = (
        None
    )
    puzzle: Annotated[str | None, _game_option(metavar="FILE", help="A puzzle's name or file.")] = (
        None
    )
    shapes: Annotated[str | None, _game_option(help="A shape pack's name or file.")] = None
    size: Annotated[str | None, _game_option(metavar="WxH", help="The board, such as 10x20.")] = (
        None
    )
    start_level: Annotated[int | None, _game_option(help="The first level.")] = None
    mods: Mods = None
    seed: Annotated[int | None, _game_option(help="The same seed deals the same pieces.")] = None

    def options(self) -> dict[str, Any]:
        """The options that were given, less `mods` and `seed`, as `recipe_with` takes them."""
        typed = self._replace(mods=None, seed=None)._asdict()
        given = {name: value for name, value in typed.items() if value is not None}
        if self.size is not None:
            given["size"] = parse_size(self.size)
        for name in given:
            if self.puzzle is not None and name != "puzzle":
                flag = f"--{name.replace('_', '-')}"
                raise typer.BadParameter("a puzzle sets this itself.", param_hint=flag)
        return given

    def with_mode(self, mode: str | Path) -> Self:
        """A copy with this mode, unless it has a puzzle, which is its own mode."""
        return self._replace(mode=str(mode)) if self.puzzle is None else self

    def recipe(self, players: int | None = None) -> Recipe:
        """The game that the options describe. `players` share its board."""
        return recipe_with(self.mods or (), self.seed, players=players, **self.options())


NO_FLAGS = GameFlags()


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each field of `GameFlags`, in place of its parameter `game`.

    Typer makes a command's options from its signature, so that is what this rewrites.
    """

    @functools.wraps(command)
    def run(**given: Any) -> None:
        game = GameFlags(*(given.pop(name) for name in GameFlags._fields))
        command(game=game, **given)

    parameters: list[inspect.Parameter] = []
    for each in inspect.signature(command).parameters.values():
        if each.name == "game":
            parameters += inspect.signature(GameFlags).parameters.values()
        else:
            parameters.append(each)
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def workers_for(jobs: int | None, cluster: str | None, *, threads: bool = False) -> "Workers":
    """The workers that `--jobs` and `--cluster` ask for.

    With `threads`, jobs may share a process.
    """
    from tetris_ecs.ai.jobs.local import LocalWorkers
    from tetris_ecs.ai.jobs.workers import usable_cores

    if cluster is None:
        return LocalWorkers(jobs or usable_cores(), threads=threads)
    if jobs is not None:
        raise typer.BadParameter("a cluster uses all of its workers.", param_hint="--jobs")
    try:
        from tetris_ecs.ai.jobs.cluster import ClusterWorkers
    except ImportError as error:
        raise missing_extra(error, "cluster") from None
    return ClusterWorkers(cluster, threads=threads)


def parse_size(text: str) -> tuple[int, int]:
    """The width and height in text such as "10x20". Anything else is a usage error."""
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*,]\s*([0-9]{1,9})\s*", text)
    if found is None:
        raise typer.BadParameter("give a width and a height, such as 10x20.", param_hint="--size")
    return int(found[1]), int(found[2])
