"""The report that `tetris-ecs check` gives on each kind of file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tetris_ecs.cli.check_games import play_through
from tetris_ecs.cli.check_presentation import backdrop_report, compiled, mode_lines, tune_report
from tetris_ecs.cli.options import GameFlags
from tetris_ecs.cli.output import complain, progress
from tetris_ecs.cli.replay import open_replay, verify_playback
from tetris_ecs.content.campaigns import SHARED_KEYS, Campaign, Level, load_campaign
from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.files.bundles import CONTENT_FOLDERS, bundle_of
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.files.places import BACKDROPS, LANGUAGES, MODS, PUZZLES, TOML_KINDS
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kinds import kind_of_file
from tetris_ecs.content.languages import english_name
from tetris_ecs.content.mod_code import main_file
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.mods import choose_mod
from tetris_ecs.content.puzzles import load_puzzle, puzzle_file_from
from tetris_ecs.content.references import find_for, references_in
from tetris_ecs.content.remarks import remarks_on
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.shapes import shape_table
from tetris_ecs.content.sharing.contents import games_by_mod
from tetris_ecs.content.themes import load_theme
from tetris_ecs.play.game import game_from
from tetris_ecs.play.medals import amount_words
from tetris_ecs.play.proof import Proof
from tetris_ecs.play.stored.replays import REPLAY_SUFFIX, looks_like_replay
from tetris_ecs.play.stored.settings import SETTINGS_FILE, read_settings
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import corner
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape import ROTATION_NAMES, TURN_NAMES
from tetris_ecs.rules.words import board_words, counted, goal_words

FileReport = tuple[dict[str, Any], list[str]]  # The facts for --json, and the lines to print.


def report_on(path: Path, settings: str, kind: str, given: GameFlags, *, solve: bool) -> FileReport:
    """Load a file and report on it, or raise. `settings` followed its name, as in ":seconds=4"."""
    if kind in _PLAYERS:
        facts, lines = _PLAYERS[kind](path, settings, given)
    elif settings:
        raise TetrisError(f"{path}: only a mod or a mode takes settings after its name.")
    else:
        facts, lines = _READERS[kind](path)
    notes = remarks_on(main_file(path), kind)
    if kind in TOML_KINDS:
        facts["uses"], words = _uses(path)
        lines += words
    if kind == "campaign":
        notes += _unlinked_levels(load_campaign(path))
    if solve and kind == "puzzle":
        facts["solution"], words = _solve_puzzle(path, notes)
        lines += words
    if solve and kind == "campaign":
        lines += _solve_campaign(path, notes)
    facts = {"file": str(path), "kind": kind} | facts | {"notes": notes}
    return facts, lines + [f"Note: {each}" for each in notes]


def _uses(path: Path) -> tuple[list[str], list[str]]:
    """The files that a file names, other than the game's own, and a line on each.

    A campaign's levels get no line here, since its report lists them.
    """
    found = {each.target(path): each for each in references_in(read_toml(path))}
    others = {file: each for file, each in found.items() if file and not is_shipped(file)}
    lines = [
        f"It uses the {file_type.noun} {name}, which is {file}."
        for file, (_, file_type, name) in others.items()
        if file_type is not PUZZLES
    ]
    return [*map(str, others)], lines


def _unlinked_levels(campaign: Campaign) -> list[str]:
    """Notes on the levels that do not name their campaign's pack or rules.

    A level is the same puzzle wherever it is played, so it takes nothing from its campaign.
    """
    notes = []
    for key in (each for each in SHARED_KEYS if getattr(campaign.file, each)):
        shared = find_for(campaign.path, key, getattr(campaign.file, key)).resolve()
        for number, path in enumerate(campaign.puzzles, 1):
            named = (
                each.target(path) for each in references_in({"rules": "modern"} | read_toml(path))
            )
            if shared not in (each.resolve() for each in named if each):
                notes.append(
                    f"Level {number} does not name the campaign's {key}, so it has its own."
                )
    return notes


def _shape_facts(setup: Setup) -> list[dict[str, Any]]:
    """A plain dict for each shape, with its pivot and kicks whether typed or automatic."""
    facts = []
    for form in setup.shape_set.forms.values():
        shape, (left, bottom) = form.shape, corner(form.states[0])
        turns = {name: map(ROTATION_NAMES.index, name.split(">")) for name in TURN_NAMES}
        typed = shape.model_dump(include={"name", "color", "cells", "symbol", "weight", "corners"})
        worked_out = {
            "colors": shape.block_colors,
            "pivot": (form.doubled_pivot[0] / 2 - left, form.doubled_pivot[1] / 2 - bottom),
            "kicks": {name: form.kicks[start, end] for name, (start, end) in turns.items()},
        }
        facts.append(typed | worked_out)
    return facts


def _shapes(path: Path) -> FileReport:
    setup = recipe_for(shapes=path).setup
    pack, span = setup.pack, setup.shape_set.span
    needs = f"They need a board of {max(4, span)}×{max(4, span)} or more."
    lines = [f"the shape pack {pack.name}, with {counted(len(pack.shapes), 'shape')}. {needs}"]
    for shape in pack.shapes:
        table = shape_table(shape)
        colors = [shape.color, *(f"{k} is {v}" for k, v in table.get("legend", {}).items())]
        about = f"{', '.join(colors)}, symbol {shape.symbol}, weight {shape.weight}"
        lines += [f"{shape.name} ({about})", *(f"  {row}" for row in table["cells"].split())]
    return {"name": pack.name, "shapes": _shape_facts(setup)}, lines


def _puzzle(path: Path) -> FileReport:
    recipe = load_puzzle(path)
    game = game_from(recipe.seeded(0) if recipe.setup.pattern else recipe)  # The same each time.
    setup = game.board.setup
    goal, then = setup.mode.goal, "" if setup.queue_only else " and then at random"
    facts = {"name": setup.mode.name, "board": game.rows(), "queue": setup.queue}
    pieces = " ".join(setup.queue)
    if setup.pattern:
        facts["pattern"], pieces = setup.pattern, f"a queue of {setup.pattern}, such as {pieces}"
    lines = [
        f"the puzzle {setup.mode.name} ({board_words(setup)}).",
        goal_words(goal) or "It has no goal.",
        f"Pieces: {pieces}{then}" if setup.queue else "Pieces: at random",
        *game.notices,
        *setup.board,
    ]
    return facts | {"goal": goal.model_dump(), "shapes": _shape_facts(setup)}, lines


def _proof(path: Path, level: Level | None = None) -> Proof:
    """A proof that the puzzle can be won, and within this level's marks. It raises if it cannot.

    Shorter solutions can take long to rule out, so they are sought only where they would matter.
    """
    recipe = load_puzzle(path)
    intended = puzzle_file_from(read_toml(path), path).solution
    proof = Proof(recipe, intended)
    with progress("Solving", 1000) as report:
        while not proof.is_done:
            if proof.is_solved and not (proof.intended or (level and proof.marks_missed(level))):
                break
            proof.work(200)
            report(int(1000 * proof.progress))
    problems = [proof.warning if proof.intended is None else ""]
    if not proof.is_solved:
        advice = "`tetris-ecs solve` lists the others." if recipe.setup.pattern else ""
        problems += proof.words, advice
    if level is not None:
        problems.append(proof.par_problem(level))
    if any(problems):
        raise TetrisError(" ".join(filter(None, problems)))
    return proof


def _solve_puzzle(path: Path, notes: list[str]) -> tuple[list[tuple[Action, ...]], list[str]]:
    """The presses that win a puzzle, and the lines to print. No one solution wins a pattern."""
    try:
        proof = _proof(path)
    except TetrisError as error:
        raise TetrisError(f"{path}: {error}") from None
    notes += [proof.warning] if proof.warning else []
    solution = proof.intended or proof.shortest
    presses = solution.presses if solution and not proof.recipe.setup.pattern else []
    heading = ["The author's solution wins:"] if proof.intended else []
    steps = [f"{number}. {' '.join(each)}" for number, each in enumerate(presses, 1)]
    return presses, [proof.words, *heading, *steps]


def _solve_campaign(path: Path, notes: list[str]) -> list[str]:
    """A line on each level's solution. If any levels fail, one error names them all."""
    campaign, lines, problems = load_campaign(path), [], []
    levels = zip(campaign.file.level, campaign.puzzles, strict=True)
    for number, (level, puzzle) in enumerate(levels, 1):
        try:
            proof = _proof(puzzle, level)
        except TetrisError as error:
            problems.append(f"Level {number} ({puzzle.stem}): {error}")
            continue
        notes += [f"{puzzle.stem}: {proof.warning}"] if proof.warning else []
        lines.append(f"{puzzle.stem}: {proof.words}")
        if level.by != "pieces" and (level.par or level.medals):
            mark = "gold mark" if level.medals else "par"
            lines[-1] += f" Its {mark} in {level.by} is not proved."
    if problems:
        raise TetrisError(f"{path}: {' '.join(problems)}")
    return lines


def _rules(path: Path) -> FileReport:
    setup, _, notices, _ = recipe_for(path)
    rules = setup.rules
    lines = [
        f"the rule set {board_words(setup)}, at {rules.ticks_per_second:g} ticks a second.",
        f"Actions: {', '.join(rules.actions) or 'none'}",
        f"Dealt by {rules.deal.randomiser}, with {counted(rules.deal.previews, 'preview')}",
        *notices,
    ]
    return {"name": rules.name, "rules": rules.model_dump(mode="json")}, lines


def _mode(path: Path, settings: str, given: GameFlags) -> FileReport:
    """The report on a mode. One that has mods is also played, under its own rules."""
    mode, file, _ = chosen = choose_mode(named := f"{path.absolute()}{settings}")
    about = goal_words(mode.goal) or "It has no goal."
    if mode.round:
        about = f"It is a drill, and its {counted(len(mode.round), 'round')} can be built."
    given, lines = given.with_mode(named), [f"the mode {mode.name}. {about}"]
    setup, mods = given._replace(seed=0).recipe()[:2]
    if file.is_whole_game:
        names = "".join(f" · the mod {mod.name}" for mod, _ in mods)
        lines.append(f"It is played with: {board_words(setup)}{names}")
    lines += mode_lines(chosen)
    if mods:
        lines += play_through([], given, mode.name)
    return file.model_dump(mode="json") | mode.model_dump(), lines


def _campaign(path: Path) -> FileReport:
    campaign = load_campaign(path)
    campaign.check()
    file = campaign.file
    lines = [f"the campaign {file.name}, with {counted(len(file.level), 'level')}."]
    for number, (level, puzzle) in enumerate(zip(file.level, campaign.puzzles, strict=True), 1):
        marks = ", ".join(amount_words(level, each) for each in level.medals)
        par = f" Par is {amount_words(level, level.par)}." if level.par else ""
        medals = f" The medals take {marks}." if marks else ""
        lines.append(f"{number}. {load_puzzle(puzzle).setup.mode.name}.{par}{medals}")
    return file.model_dump(mode="json"), lines


def _theme(path: Path) -> FileReport:
    theme = load_theme(path)
    lines = [f"the theme {theme.name}, with {theme.blocks} blocks."]
    return theme.model_dump(), lines + compiled(BACKDROPS.find(theme.backdrop))


def _mod(path: Path, settings: str, given: GameFlags) -> FileReport:
    """The report on a mod, which is played to test it.

    One that a mode of its bundle names is played in that mode, unless a game has been given.
    """
    path = main_file(path)
    mod, bundle = choose_mod(named := f"{path.absolute()}{settings}").mod, bundle_of(path)
    if bundle and not given.options() and (mode := games_by_mod(bundle).get(mod.name)):
        given = given.with_mode(mode)
    systems = [each.run.__name__ for _, each in mod.systems]
    systems += [f"in place of {name}" for name in (mod.replaces, *mod.replacements) if name]
    facts = {"systems": systems, "settings": [*mod.settings], "actions": [*mod.actions]}
    facts["figures"] = [figure.label for figure in mod.figures]
    lines = [f"{key.capitalize()}: {', '.join(names)}" for key, names in facts.items() if names]
    lines = [f"the mod {mod.name}. {mod.about}", *lines, *play_through([named], given, mod.name)]
    return {"name": mod.name, "about": mod.about} | facts, lines


def _settings(path: Path) -> FileReport:
    found = read_settings(path)
    if found.problem is not None:
        raise found.problem
    changed = found.settings.model_dump(mode="json", exclude_unset=True)
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in changed.items()]
    return {"settings": changed}, [f"the settings of {found.settings.name}.", *lines]


def report_on_replay(path: Path, *, trust: bool) -> FileReport:
    """The report on a replay. Raises unless it plays as it was recorded."""
    playback = open_replay(path, (), trust=trust)
    for notice in playback.notices:
        complain(notice)
    ticks = verify_playback(playback)
    setup, boards = playback.replay.header.setup, playback.replay.header.boards
    summary = f"{counted(len(boards), 'board')} and {counted(ticks, 'tick')}"
    lines = [f"a replay of {setup.mode.name} ({board_words(setup)}).", f"Its {summary} are sound."]
    facts = {"file": str(path), "kind": "replay", "rules": setup.rules.name}
    return facts | {"boards": [each.model_dump() for each in boards], "notes": []}, lines


def _language(path: Path) -> FileReport:
    code, about, *_ = load_catalog(path)
    facts = {"file": str(path), "kind": "language", "language": code}
    return facts, [f"a translation into {english_name(code)}: {about}."]


_PLAYERS = {"mode": _mode, "mod": _mod}
_READERS: dict[str, Callable[[Path], FileReport]] = {
    "shapes": _shapes,
    "puzzle": _puzzle,
    "campaign": _campaign,
    "rules": _rules,
    "theme": _theme,
    "tune": tune_report,
    "backdrop": backdrop_report,
    "language": _language,
    "settings": _settings,
}


def kind_of(path: Path) -> str:
    """The kind of any file: a key of `FILE_TYPES`, "language", "replay" or "settings"."""
    if main_file(path).suffix.lower() == MODS.suffix:
        return "mod"
    if path.suffix.lower() == BACKDROPS.suffix:
        return "backdrop"
    if path.suffix.lower() == LANGUAGES.suffix:
        return "language"
    if path.suffix.lower() in (".ogg", ".wav"):
        raise TetrisError(f"{path}: this is a sound. Check the tune or the mod that names it.")
    if path.suffix.lower() == REPLAY_SUFFIX or looks_like_replay(path):
        return "replay"
    if path.name.lower() == SETTINGS_FILE and path.absolute().parent.name not in CONTENT_FOLDERS:
        return "settings"
    return kind_of_file(read_toml(path), path)
