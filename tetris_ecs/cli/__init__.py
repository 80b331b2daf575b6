"""The command line: one file for each command."""

import os
import sys
from typing import Annotated

import typer

from tetris_ecs.app.desktop.dialog import has_no_terminal
from tetris_ecs.app.window.launch import launch
from tetris_ecs.cli import (
    bundles,
    check,
    convert,
    edit,
    export,
    lab,
    listing,
    network,
    new,
    play,
    replay,
    scores,
    shortcut,
    simulate,
    solve,
    translate,
)
from tetris_ecs.cli.help import use_plain_help
from tetris_ecs.cli.output import complain, plain
from tetris_ecs.content.files.transactions import finish_interrupted
from tetris_ecs.rules.errors import TetrisError

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # Or typer would not print the help of a group that is named alone.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(edit.edit)
app.command()(convert.convert)
app.command()(solve.solve)
app.command()(replay.replay)
app.command()(scores.scores)
app.command()(simulate.simulate)
app.add_typer(lab.app, name="lab")
app.command()(network.host)
app.command()(network.join)
app.command()(network.rooms)
app.command()(check.check)
app.command()(new.new)
app.command()(translate.translate)
app.command()(bundles.bundle)
app.command()(export.export)
app.command()(bundles.install)
app.command()(bundles.uninstall)
app.command()(shortcut.shortcut)
app.command("list")(listing.list_installed)
use_plain_help(app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Tetris ECS {version('tetris-ecs')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    debug: Annotated[bool, typer.Option("--debug", help="Show a traceback with an error.")] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A falling-block game whose blocks see. With no command, the menu opens."""
    try:
        finish_interrupted()  # Before any command reads a file that the editor was changing.
    except TetrisError as error:
        complain(str(error))
    if context.invoked_subcommand is None:
        launch()


def main(arguments: list[str] | None = None) -> None:
    """Run the command line.

    It exits with 0, 1 for a refused input or a failed check, or 2 for wrong usage.
    """
    arguments = sys.argv[1:] if arguments is None else arguments
    log = None
    if has_no_terminal(arguments):
        from tetris_ecs.app.window.failure_log import FailureLog  # It would slow every command.

        log = FailureLog()
    # A name must not crash a terminal that lacks its script.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        # --debug is accepted after the command as well as before it.
        app([word for word in arguments if word != "--debug"], prog_name="tetris-ecs")
    except SystemExit as stop:
        if log is not None and stop.code == 2:  # Such as a file dropped on the windowed program.
            log.report("The game does not understand the command that it was started with.", stop)
        raise
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if "--debug" in arguments:
            raise
        is_bug = not isinstance(error, TetrisError)
        message = f"{type(error).__name__}: {error}. This is a bug" if is_bug else str(error)
        complain(f"{message}; --debug shows where." if is_bug else message)
        if log is not None:
            log.report(plain(f"{message}." if is_bug else message), error)
        sys.exit(1)
