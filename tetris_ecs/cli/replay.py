"""`tetris-ecs replay`, which shows, verifies or exports a replay."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.app.window.launch import hidden_context, launch
from tetris_ecs.cli import options
from tetris_ecs.cli.bundles import Trust, confirm_trust
from tetris_ecs.cli.output import complain, plain, progress
from tetris_ecs.content.files.saving import saving
from tetris_ecs.content.mods import choose_mods
from tetris_ecs.content.themes import load_theme, suggested_theme
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.mod_versions import UninstalledCode
from tetris_ecs.rules.errors import TetrisError

if TYPE_CHECKING:
    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage

_SLICE_TICKS = 2000
_LONG_EXPORT_SECONDS = 30  # Of play. From there on, progress is shown even with no terminal.


def replay(
    file: Annotated[Path, typer.Argument(help="A replay that the game has saved.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Check it against its checksums, with no window.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a .gif, or a .png of its last moment.")
    ] = None,
    start: Annotated[float, typer.Option(min=0, help="The second at which the export starts.")] = 0,
    end: Annotated[float | None, typer.Option(min=0, help="The second at which it ends.")] = None,
    number: Annotated[int, typer.Option("--round", min=1, help="The round to export.")] = 1,
    mods: options.Mods = None,
    trust: Trust = False,
) -> None:
    """Watch a replay, check it, or make a picture of it."""
    if export is not None and export.suffix.lower() not in (".gif", ".png"):
        raise typer.BadParameter("give a name that ends in .gif or .png.", param_hint="--export")
    playback = open_replay(file, [chosen.mod for chosen in choose_mods(mods)], trust=trust)
    if not verify and export is None:
        launch(lambda stage: _viewer(stage, playback), title=False)
        return
    for notice in playback.notices:
        complain(notice)
    if verify:
        ticks = verify_playback(playback)
        print(plain(f"{file}: all {ticks:,} ticks play as recorded."))
        for seat, game in enumerate(playback.games, 1):
            figures = f"score {game.score}, lines {game.lines}, checksum {game.checksum()}"
            print(f"Board {seat}: {figures}")
    if export is not None:
        if number > len(playback.rounds):
            raise TetrisError(f"{file}: its rounds are 1 to {len(playback.rounds)}.")
        playback.open_round(number - 1)
        _export(playback, export, start, end)


def open_replay(file: Path, mods: Sequence[Mod], *, trust: bool) -> Playback:
    """Open a replay. If it needs an uninstalled bundle's Python, the user is asked first."""
    try:
        return Playback(file, mods, trusted=trust)
    except UninstalledCode as error:
        confirm_trust(str(error), file, "play")
    return Playback(file, mods, trusted=True)


def _viewer(stage: "Stage", playback: Playback) -> "Screen":
    from tetris_ecs.app.screens.records.viewer import ViewerScreen

    return ViewerScreen(stage, playback)


def verify_playback(playback: Playback) -> int:
    """Play every round and return the total of ticks. Raises if any differs from its recording."""
    ticks = 0
    for number in range(len(playback.rounds)):
        playback.open_round(number)
        with progress("Playing", playback.length) as report:
            while playback.tick < playback.length and playback.desync is None:
                playback.step(_SLICE_TICKS)
                report(playback.tick)
        if playback.desync is not None:
            which = f"round {number + 1}: " if len(playback.rounds) > 1 else ""
            raise TetrisError(f"{playback.path}: {which}{playback.desync}")
        ticks += playback.length
    return ticks


def _export(playback: Playback, path: Path, start: float, end: float | None) -> None:
    rules, is_gif = playback.replay.header.setup.rules, path.suffix.lower() == ".gif"
    rate, seconds = rules.ticks_per_second, playback.length / rules.ticks_per_second
    end = seconds if end is None else min(seconds, end)
    if not start <= end:
        raise TetrisError(f"--start is after the end, which is at {end:.1f} seconds.")
    context = hidden_context()
    from tetris_ecs.view.render.export import Export

    theme, ticks = load_theme(suggested_theme(rules)), (round(start * rate), round(end * rate))
    export = Export(playback, theme, *ticks, is_still=not is_gif)
    if (speed := export.speed) > 1:
        complain(f"The GIF runs at {speed:.1f} times the speed. --start and --end choose a part.")
    is_long = export.seconds >= _LONG_EXPORT_SECONDS
    with progress("Exporting", 1000, logged=is_long) as report, saving(path) as file:
        for _ in export.steps(context, file):
            report(int(1000 * export.share))
        report(1000)
    if playback.desync is not None:
        complain(playback.desync)
    print(plain(path))
