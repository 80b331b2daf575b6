"""Loads puzzles: a board, some pieces and a goal."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from tetris_ecs.content.files.places import PUZZLES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.mods import choose_mods
from tetris_ecs.content.references import NO_PACK, find_for
from tetris_ecs.content.rulesets import rules_for
from tetris_ecs.content.setups import (
    Recipe,
    assemble,
    recipe_for,
    with_shapes_of,
)
from tetris_ecs.content.shapes import ShapeTables, extended, load_pack
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.color import Color
from tetris_ecs.rules.errors import TetrisError, error_at
from tetris_ecs.rules.limits import MAX_QUEUE
from tetris_ecs.rules.mode import Goal, Mode
from tetris_ecs.rules.queues import QueuePattern, is_pattern, shape_names
from tetris_ecs.rules.ruleset import Level, Rules, Side
from tetris_ecs.rules.shape import Pack, Symbol
from tetris_ecs.rules.table import Int, Name, OneOrMore, Prose, ShownProse, Word


class PuzzleFile(ShapeTables):
    """A puzzle as it is typed, before the rules, shapes and mods that it names are loaded."""

    rules: Any = "modern"  # A name, or a table that holds a rule set.
    shapes: str | None = None  # A pack to which its own shapes are added, or "none".
    size: tuple[Side, Side] | None = None
    start_level: Level | None = None
    seed: Int | None = None
    mods: Annotated[tuple[Prose, ...], Field(max_length=64), OneOrMore] = ()
    hint: ShownProse = ""
    board: Any = ()
    legend: dict[Symbol, Color] = Field(default_factory=dict)
    queue: Any = ()
    hold: Name | None = None
    then: Annotated[Literal["stop", "random"], Word] = "stop"
    goal: Goal = Field(default_factory=Goal)
    # How its author means it to be won: a line of presses for each piece. Play never reads it.
    solution: Annotated[tuple[Prose, ...], Field(max_length=MAX_QUEUE), OneOrMore] = ()


def puzzle_file_from(tables: dict[str, Any], path: Path) -> PuzzleFile:
    """The checked keys of a puzzle's file. Nothing that it names is loaded, and no mod is run."""
    return PuzzleFile.read(model_fields_in("puzzle", tables, path), str(path))


def load_puzzle(named: Named, *, seed: int | None = None) -> Recipe:
    """The recipe for a puzzle, by its name or its path."""
    path = PUZZLES.find(named)
    return puzzle_from(read_toml(path), path, seed=seed)


def puzzle_words(path: Path) -> Mode:
    """A puzzle's title and hint. One with mods cannot be loaded in full without running them."""
    data = read_toml(path)
    if not data.get("mods"):
        return puzzle_from(data, path).setup.mode
    puzzle = puzzle_file_from(data, path)
    return Mode(name=puzzle.name, about=puzzle.hint)


def recipe_with(
    mods: Sequence[Named | Mod], seed: int | None, puzzle: Named | None = None, **options: Any
) -> Recipe:
    """The recipe for a puzzle, or else for the options of `Game`, with these mods added."""
    if puzzle is None:
        return recipe_for(seed=seed, mods=mods, **options)
    recipe = load_puzzle(puzzle, seed=seed)
    chosen = {each.mod.name: each for each in (*recipe.mods, *choose_mods(mods))}
    return recipe.with_mods(tuple(chosen.values())) if mods else recipe


def puzzle_from(data: dict[str, Any], path: Path, *, seed: int | None = None) -> Recipe:
    """The recipe for a puzzle, from the tables of its file.

    `path` is named in errors, and the files that the puzzle names are looked for beside it.
    """
    puzzle = puzzle_file_from(data, path)
    rules = rules_for(path, puzzle.rules)
    pack = _pack(puzzle, rules, path)
    mods = choose_mods((), puzzle.mods, path)
    known = with_shapes_of(mods, pack)
    queue, goal = shape_names(puzzle.queue, known), puzzle.goal
    pattern = _pattern(puzzle, known, path)
    if pattern is not None:
        queue = list(pattern.deal(0))  # Until the seed is known.
    queue_only = isinstance(queue, list) and bool(queue) and puzzle.then == "stop"
    if queue_only:
        dealt = (len(queue) if pattern is None else pattern.longest) + (puzzle.hold is not None)
        goal = goal.model_copy(update={"pieces": min(goal.pieces or dealt, dealt)})
    recipe = assemble(
        rules,
        pack,
        Mode(name=puzzle.name, about=puzzle.hint, goal=goal, fixed_level=True),
        mods,
        size=puzzle.size,
        board=puzzle.board,
        queue=queue,
        seed=puzzle.seed if seed is None else seed,
        start_level=puzzle.start_level,
        source=str(path),
        legend=puzzle.legend,
        queue_only=queue_only,
        held=None if puzzle.hold is None else shape_names([puzzle.hold], known)[0],
        pattern="" if pattern is None else pattern.text,
        puzzle_seed="" if puzzle.seed is None or queue_only else str(puzzle.seed),
    )
    return recipe if pattern is None else recipe.seeded(recipe.setup.seed)


def _pattern(puzzle: PuzzleFile, pack: Pack, path: Path) -> QueuePattern | None:
    try:
        return QueuePattern(puzzle.queue, pack) if is_pattern(puzzle.queue, pack) else None
    except TetrisError as error:
        raise error_at(path, "queue", error) from None


def _pack(puzzle: PuzzleFile, rules: Rules, path: Path) -> Pack:
    """A puzzle's shapes: the usual ones and its own, which replace any of the same name."""
    named = rules.shapes if puzzle.shapes is None else puzzle.shapes
    base = None if named.lower() == NO_PACK else load_pack(find_for(path, "shapes", named))
    if base is not None and not puzzle.shape:
        return base
    return extended(base, puzzle, str(path), puzzle.legend)
