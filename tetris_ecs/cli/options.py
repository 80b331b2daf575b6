"""The game options, which several commands share."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tetris_ecs.content.puzzles import recipe_with
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.errors import missing_extra
from tetris_ecs.rules.limits import MAX_FIRST_TO

if TYPE_CHECKING:
    from tetris_ecs.ai.jobs.workers import Workers

_PANEL = "Game options"

Rules = Annotated[
    str | None,
    typer.Option(help="A rule set's name or file; the mode's, or modern.", rich_help_panel=_PANEL),
]
Mode = Annotated[
    str | None,
    typer.Option(help="A mode, with any options: sprint:lines=20.", rich_help_panel=_PANEL),
]
Puzzle = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A puzzle's name or file.", rich_help_panel=_PANEL),
]
Shapes = Annotated[
    str | None, typer.Option(help="A shape pack's name or file.", rich_help_panel=_PANEL)
]
Size = Annotated[
    str | None,
    typer.Option(metavar="WxH", help="The board, such as 10x20.", rich_help_panel=_PANEL),
]
StartLevel = Annotated[int | None, typer.Option(help="The first level.", rich_help_panel=_PANEL)]
Mods = Annotated[
    list[str] | None,
    typer.Option(
        "--mod", help="A mod's name or file, with any settings. Repeatable.", rich_help_panel=_PANEL
    ),
]
Seed = Annotated[
    int | None, typer.Option(help="The same seed deals the same pieces.", rich_help_panel=_PANEL)
]


FirstTo = Annotated[int, typer.Option(min=1, max=MAX_FIRST_TO, help="Rounds to win a match.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Cores to use; all by default.")]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers, and not here."),
]


def workers_for(jobs: int | None, cluster: str | None, *, threads: bool = False) -> "Workers":
    """Those that `--jobs` and `--cluster` ask for. With `threads`, jobs may share a process."""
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


def recipe_from(
    puzzle: str | None, seed: int | None, mods: list[str] | None, **more: Any
) -> Recipe:
    """The game that the options describe. `more` are the rest of them, by `Game`'s names."""
    return recipe_with(mods or (), seed, **game_options(puzzle, **more))


def game_options(puzzle: str | None, **more: Any) -> dict[str, Any]:
    """Those that were given, as `recipe_with` takes them."""
    given = {name: value for name, value in more.items() if value is not None}
    if "size" in given:
        given["size"] = parse_size(given["size"])
    if puzzle is None:
        return given
    for name in given:
        raise typer.BadParameter(
            "a puzzle sets this itself.", param_hint=f"--{name.replace('_', '-')}"
        )
    return {"puzzle": puzzle}
