"""`tetris-ecs check`."""

import glob
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tetris_ecs.cli.output import complain, plain, progress
from tetris_ecs.cli.replay import verify_playback
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.mods import load_mod
from tetris_ecs.files.authored.puzzles import load_puzzle
from tetris_ecs.files.authored.remarks import remarks_on
from tetris_ecs.files.authored.rulesets import load_mode
from tetris_ecs.files.authored.setups import recipe_for
from tetris_ecs.files.authored.shapes import load_pack
from tetris_ecs.files.authored.themes import load_theme
from tetris_ecs.files.kinds import SHELVES, kind_of
from tetris_ecs.files.places import MODS
from tetris_ecs.play.game import game_from
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.runner import board_of
from tetris_ecs.play.solver import Solver, Verdict
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import drawn
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.words import board_words, counted, goal_words

Understood = tuple[dict[str, Any], list[str]]  # For a program, and for a person.


def check(
    files: Annotated[
        list[Path], typer.Argument(help="Shapes, puzzles, rules, modes, themes, mods or replays.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="One object a line for each file.")
    ] = False,
    solve: Annotated[
        bool, typer.Option("--solve", help="Search each puzzle, and fail unless it is solved.")
    ] = False,
    together: Annotated[
        bool, typer.Option("--together", help="Test these mods in one game, not one by one.")
    ] = False,
) -> None:
    """Validate files, and print what was understood."""
    files = [_installed_or(path) for given in files for path in _matching(given)]
    if together:
        from tetris_ecs.audit.verdict import audit_mods

        verdict = audit_mods([str(path.absolute()) for path in files])
        print(json.dumps({"kind": "mods", "files": [*map(str, files)]}) if as_json else verdict)
        return
    failed = False
    for path in files:
        try:
            kind = kind_of(path)
            facts, lines = _READERS[kind](path)
            notes = remarks_on(path, kind)
            if solve and kind == "puzzle":
                facts["solution"], words = _solution(path)
                lines += words
        except TetrisError as error:
            complain(error)
            failed = True
            continue
        if as_json:
            print(json.dumps({"file": str(path), "kind": kind} | facts | {"notes": notes}))
        else:
            lines += [f"Note: {each}" for each in notes]
            print(
                plain(f"{path}: {lines[0]}"), *(f"  {plain(each)}" for each in lines[1:]), sep="\n"
            )
    raise typer.Exit(int(failed))


def _matching(path: Path) -> list[Path]:
    """Windows's shells leave wildcards to the program. Only here is an argument a pattern."""
    found = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
    return [*map(Path, found)] or [path]


def _installed_or(path: Path) -> Path:
    """A bare name that is no file stands for the installed thing of that name."""
    if not os.path.lexists(path):
        for shelf in (MODS, *SHELVES.values()):
            if found := shelf.names().get(str(path)):
                return found
    return path


def _shape_facts(pack: Pack) -> list[dict[str, Any]]:
    return [
        each.model_dump(include={"name", "color", "cells", "symbol", "weight"})
        for each in pack.shapes
    ]


def _shapes(path: Path) -> Understood:
    pack = load_pack(path)
    span = recipe_for(shapes=path).setup.shape_set.span
    needs = f"They need a board of {max(4, span)}×{max(4, span)} or more."
    lines = [f"the shape pack {pack.name}, with {counted(len(pack.shapes), 'shape')}. {needs}"]
    for shape in pack.shapes:
        lines.append(f"{shape.name} ({shape.color}, symbol {shape.symbol}, weight {shape.weight})")
        lines += [f"  {row}" for row in drawn(shape.cells)]
    return {"name": pack.name, "shapes": _shape_facts(pack)}, lines


def _puzzle(path: Path) -> Understood:
    game = game_from(load_puzzle(path))
    setup = board_of(game).setup
    goal, then = setup.mode.goal, "" if setup.queue_only else " and then at random"
    facts = {"name": setup.mode.name, "board": game.rows(), "queue": setup.queue}
    lines = [
        f"the puzzle {setup.mode.name} ({board_words(setup)}).",
        goal_words(goal) or "It has no goal.",
        f"Pieces: {' '.join(setup.queue)}{then}" if setup.queue else "Pieces: at random",
        *game.notices,
        *setup.board,
    ]
    return facts | {"goal": goal.model_dump(), "shapes": _shape_facts(setup.pack)}, lines


def _solution(path: Path) -> tuple[list[tuple[Action, ...]], list[str]]:
    try:
        solver = Solver(load_puzzle(path))
    except TetrisError as error:
        raise TetrisError(f"{path}: {error}") from None
    with progress("Solving", solver.most) as report:
        while solver.work(200) is Verdict.SEARCHING:
            report(solver.tried)
    if not solver.solution:
        raise TetrisError(f"{path}: {solver.words}")
    steps = [f"{number}. {' '.join(each)}" for number, each in enumerate(solver.solution, 1)]
    return solver.solution, [solver.words, *steps]


def _rules(path: Path) -> Understood:
    setup, _, notices, _ = recipe_for(path)
    rules = setup.rules
    lines = [
        f"the rule set {board_words(setup)}, at {rules.ticks_per_second:g} ticks a second.",
        f"Actions: {', '.join(rules.actions)}",
        f"Dealt by {rules.deal.randomiser}, with {counted(rules.deal.previews, 'preview')}",
        *notices,
    ]
    return {"name": rules.name, "rules": rules.model_dump(mode="json")}, lines


def _mode(path: Path) -> Understood:
    mode = load_mode(path)
    return mode.model_dump(), [
        f"the mode {mode.name}. {goal_words(mode.goal) or 'It has no goal.'}"
    ]


def _theme(path: Path) -> Understood:
    theme = load_theme(path)
    return theme.model_dump(), [f"the theme {theme.name}, with {theme.blocks} blocks."]


def _mod(path: Path) -> Understood:
    from tetris_ecs.audit.verdict import audit_mods

    mod = load_mod(path)
    systems = [each.name for each in mod.systems]
    systems += [f"in place of {name}" for name in (mod.replaces, *mod.replacements) if name]
    facts = {"systems": systems, "settings": [*mod.settings], "actions": [*mod.actions]}
    lines = [f"{key.capitalize()}: {', '.join(names)}" for key, names in facts.items() if names]
    lines = [f"the mod {mod.name}. {mod.about}", *lines, audit_mods([str(path.absolute())])]
    return {"name": mod.name, "about": mod.about} | facts, lines


def _replay(path: Path) -> Understood:
    playback = Playback(path)
    for notice in playback.notices:
        complain(notice)
    ticks = verify_playback(playback)
    setup, boards = playback.replay.header.setup, playback.replay.header.boards
    summary = f"{counted(len(boards), 'board')} and {counted(ticks, 'tick')}"
    lines = [f"a replay of {setup.mode.name} ({board_words(setup)}).", f"Its {summary} are sound."]
    return {"rules": setup.rules.name, "boards": [each.model_dump() for each in boards]}, lines


_READERS: dict[str, Callable[[Path], Understood]] = {
    "shapes": _shapes,
    "puzzle": _puzzle,
    "rules": _rules,
    "mode": _mode,
    "theme": _theme,
    "mod": _mod,
    "replay": _replay,
}
