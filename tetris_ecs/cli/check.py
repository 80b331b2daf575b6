"""`tetris-ecs check`, which validates files and tests mods."""

import contextlib
import glob
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from tetris_ecs.ai.weights import read_weights
from tetris_ecs.cli import options
from tetris_ecs.cli.bundles import Trust, ask_for_trust, installed_folder
from tetris_ecs.cli.check_files import FileReport, kind_of, report_on, report_on_replay
from tetris_ecs.cli.check_games import play_through
from tetris_ecs.cli.output import complain, plain
from tetris_ecs.content.files.bundles import bundle_at, bundle_of, on_trial
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import MODS, WEIGHTS
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.mod_code import mod_name
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.sharing import contents
from tetris_ecs.content.sharing.archive import is_bundle, read_archive
from tetris_ecs.rules.errors import TetrisError


@options.with_game_flags
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Bundles, mods, replays, settings, or files of any kind that the editor has."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One object a line for each file.")
    ] = False,
    solve: Annotated[
        bool, typer.Option("--solve", help="Search each puzzle, and fail unless it is solved.")
    ] = False,
    together: Annotated[
        bool, typer.Option("--together", help="Test these mods in one game, not one by one.")
    ] = False,
    trust: Trust = False,
    game: options.GameFlags = options.NO_FLAGS,
) -> None:
    """Validate files, and print what was understood. Mods are tested in the game that is given."""
    named = [_installed_or(path) for each in files or () for path in _matching(each)]
    if not (game.options() or game.mods or named):
        raise typer.BadParameter("give a file to check, or a game's options.", param_hint="FILES")
    if together or not named:
        lines = play_through([f"{path.absolute()}{more}" for path, more in named], game, "the game")
        facts = {"kind": "mods", "files": [str(path) for path, _ in named]}
        print(json.dumps(facts) if as_json else "\n".join(map(plain, lines)))
        return
    checker = _Checker(game, as_json, solve, trust)
    for path, settings in named:
        with checker.reporting():
            checker.check(path, settings)
    raise typer.Exit(int(checker.failed))


def _matching(path: Path) -> list[Path]:
    """The files that a wildcard matches.

    Windows's shells leave that to the program, and only this command takes an argument as a
    pattern.
    """
    found = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
    return [*map(Path, found)] or [path]


def _installed_or(given: Path) -> tuple[Path, str]:
    """The file that an argument names, and any settings after it.

    A name that is not a file's is looked for among what is installed.
    """
    if os.path.lexists(given):
        return given, ""
    name = str(split_settings(str(given))[0])
    path, settings, file_types = Path(name), str(given)[len(name) :], (MODS, *FILE_TYPES.values())
    if os.path.lexists(path):
        return path, settings
    for file_type in file_types:
        if found := file_type.names().get(name):
            return found, settings
    further = (
        found
        for file_type in file_types
        if not file_type.is_path(name) and (found := file_type.search(name))
    )
    return (not settings and installed_folder(path)) or next(further, path), settings


class _Checker:
    """Checks files and prints a report on each. One that fails does not stop the others."""

    def __init__(self, given: options.GameFlags, as_json: bool, solve: bool, trust: bool) -> None:
        self.given, self.as_json, self.solve, self.trust = given, as_json, solve, trust
        self.failed = False
        self.reword: Callable[[str], str] = str  # Hides a temporary folder's path.

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except TetrisError as error:
            complain(self.reword(str(error)))
            self.failed = True

    def check(self, path: Path, settings: str) -> None:
        if is_bundle(path):
            self._bundle(path.parent if path.name == MANIFEST else path)
            return
        bundle = bundle_of(path) if self.trust else None
        with contextlib.nullcontext() if bundle is None else on_trial(bundle):
            kind = kind_of(path)
            if kind == "replay" and not settings:
                self._print(report_on_replay(path, trust=self.trust))
            else:
                self._print(report_on(path, settings, kind, self.given, solve=self.solve))

    def _bundle(self, source: Path) -> None:
        archive, there = read_archive(source), bundle_at(source)
        if not self.trust and not (there and there.is_trusted):
            ask_for_trust(archive, source, "check")
        place = contextlib.nullcontext(there) if there else contents.unpacked(archive, source)
        with place as bundle, on_trial(bundle):
            contents.check_manifest(bundle)
            if there:
                contents.check_in_place(bundle, archive)
            manifest, words = bundle.manifest, contents.contents_words(bundle)
            facts: dict[str, Any] = {"file": str(source), "kind": "bundle", "key": bundle.key}
            facts |= manifest.model_dump() | {"python": archive.python_files}
            self._print(
                (facts, [f"the bundle {manifest.name}, version {manifest.version}: {words}."])
            )
            self.reword = lambda text: contents.as_if_in(text, bundle.folder, source)
            of_games = contents.games_by_mod(bundle)
            for file_type, path in contents.contents_of(bundle):
                with self.reporting():
                    if file_type is WEIGHTS:
                        read_weights(path)
                    elif (
                        file_type is not MODS or mod_name(path) not in of_games
                    ):  # Its mode tests it.
                        found = report_on(path, "", file_type.kind, self.given, solve=self.solve)
                        self._print(found)
            self.reword = str

    def _print(self, report: FileReport) -> None:
        facts, (first, *others) = report
        facts["file"] = self.reword(facts["file"])
        if self.as_json:
            print(json.dumps(facts), flush=True)
        else:
            lines = f"{facts['file']}: {first}", *(f"  {each}" for each in others)
            print(*map(plain, lines), sep="\n", flush=True)
