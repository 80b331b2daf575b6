"""Changes to the list of a campaign's levels."""

from pathlib import Path
from typing import Any

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.kinds import BLANKS
from tetris_ecs.editor.model.references import name_for
from tetris_ecs.editor.model.shapes import Table, changed, free_name
from tetris_ecs.files.authored.campaigns import Campaign, as_level, campaign_from, load_campaign
from tetris_ecs.files.authored.puzzles import load_puzzle
from tetris_ecs.files.places import PUZZLES
from tetris_ecs.play.solver import Solver, Verdict, can_be_searched

_QUICK_LOOK = 100  # Positions.
# What the next level starts with, of the one before it.
_CARRIED_OVER = ("author", "rules", "shapes", "size", "start_level", "mods", "kicks", "shape")


def campaign_of(document: Document) -> Campaign:
    """The campaign as it stands, saved or not."""
    return campaign_from(document.tables, document.place)


def levels_of(document: Document) -> list[Table]:
    """Each as a table, even if it was typed as only a name."""
    typed: Any = document.tables.get("level", [])
    return [*map(as_level, typed if isinstance(typed, list) else [typed])]


def puzzles_in(campaign: Path) -> tuple[Path, ...]:
    """The levels of a campaign's file. One that does not load has none."""
    try:
        return load_campaign(campaign).puzzles
    except TetrisError:
        return ()


def put_level(document: Document, puzzle: Path, replaces: Path | None = None) -> int:
    """At the end, or in another's place, unless it is in already. Gives its index."""
    puzzles, levels = campaign_of(document).puzzles, [*levels_of(document), {}]
    if puzzle in puzzles:
        return puzzles.index(puzzle)
    index = puzzles.index(replaces) if replaces in puzzles else len(puzzles)
    levels[index] = levels[index] | {"puzzle": name_for(PUZZLES, puzzle)}
    document.set(level=[*filter(None, levels)])
    return index


def unwinnable(campaign: Campaign) -> list[int]:
    """The number of each level that a short search proves to have no solution."""
    recipes = enumerate(map(load_puzzle, campaign.puzzles), 1)
    return [
        number
        for number, recipe in recipes
        if can_be_searched(recipe.setup) and Solver(recipe).work(_QUICK_LOOK) is Verdict.NONE
    ]


def move_level(document: Document, index: int, to: int) -> None:
    """A drag is one step of undo, however many places it passes."""
    levels = levels_of(document)
    levels.insert(to, levels.pop(index))
    document.set("move", level=levels)


def remove_level(document: Document, index: int) -> None:
    """Its puzzle's file stays."""
    levels = levels_of(document)
    del levels[index]
    document.set(level=levels or None)


def next_level(before: Document | None, number: int) -> Document:
    """An empty board, with the rules and the shapes of the level before."""
    tables = BLANKS["puzzle"] | {
        "name": free_name(f"Level {number}", [before.name] if before else [])
    }
    if before is not None:
        whole = before.as_if_in(PUZZLES.user_folder)
        tables = changed(tables, **{key: whole.get(key) for key in _CARRIED_OVER})
    return Document("puzzle", tables)
