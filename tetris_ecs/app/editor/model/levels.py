"""Changes to the list of a campaign's levels."""

from pathlib import Path

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kinds import BLANKS, untitled
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.model.propagation import Edit, name_from
from tetris_ecs.app.editor.model.shapes import free_name
from tetris_ecs.content.campaigns import SHARED_KEYS, Campaign, as_level, campaign_from
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.files.tables import Tables, as_list, changed, with_value
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.references import NO_PACK, as_if_at, references_in
from tetris_ecs.play.solver import Solver, Verdict, can_be_searched

_QUICK_LOOK = 100  # Positions.
# What else the next level starts with, of the one before it.
_CARRIED_OVER = ("author", "size", "start_level", "mods")


def campaign_of(document: Document) -> Campaign:
    """The campaign as it stands, saved or not."""
    return campaign_from(document.tables, document.place)


def with_level(
    campaign: TypedTables, puzzle: Path, name: str, replaces: Path | None = None
) -> Tables:
    """A campaign's tables with a puzzle at the end or in another's place, if it is not in yet."""
    tables = campaign.tables
    levels = [each for each in references_in(tables) if each.file_type is PUZZLES]
    stems = {path.stem.casefold() for path in (puzzle, replaces) if path}
    likely = (each for each in levels if any(stem in each.name.casefold() for stem in stems))
    places = {each.target(campaign.place): each.place for each in likely}
    if puzzle in places or name in (each.name for each in levels):
        return tables
    if replaces is not None and replaces in places:
        return with_value(tables, places[replaces], name)
    listed = as_list(tables.get("level"))
    is_bare = bool(listed) and not any(isinstance(each, dict) for each in listed)
    return changed(tables, level=[*listed, name if is_bare else as_level(name)])


def put_level(document: Document, puzzle: Path) -> int:
    """Add a puzzle to the open campaign, unless it is in already, and return its index."""
    source = TypedTables("campaign", document.path, document.tables)
    document.change(with_level(source, puzzle, name_from(document.place, PUZZLES, puzzle)))
    return document.puzzles.index(puzzle)


def joined(campaign: Document, puzzle: Path, replaces: Path | None) -> Edit:
    """The edit by which a level that is being saved joins its campaign, open or closed."""
    name = name_from(campaign.place, PUZZLES, puzzle)

    def edit(source: TypedTables) -> Tables:
        is_it = (source.kind, source.path) == ("campaign", campaign.path)
        return with_level(source, puzzle, name, replaces) if is_it else source.tables

    return edit


def unwinnable(campaign: Campaign) -> list[int]:
    """The number of each level that a short search proves to have no solution."""
    recipes = enumerate(map(load_puzzle, campaign.puzzles), 1)
    return [
        number
        for number, recipe in recipes
        if can_be_searched(recipe.setup) and Solver(recipe).work(_QUICK_LOOK) is Verdict.NONE
    ]


def move_level(document: Document, index: int, to: int) -> None:
    """Move a level. A drag is one step of undo, however many places it passes."""
    levels = as_list(document.tables["level"])
    levels.insert(to, levels.pop(index))
    document.set("move", level=levels)


def remove_level(document: Document, index: int) -> None:
    """Take a level out of the campaign. Its puzzle's file stays."""
    document.set(level=with_value(document.tables, ("level", index), None)["level"] or None)


def set_pars(document: Document, pars: dict[int, int]) -> None:
    """Give levels these pars, counted in pieces, as one step of undo."""
    levels = as_list(document.tables["level"])
    for index, par in pars.items():
        levels[index] = changed(as_level(levels[index]), by=None, medals=None, par=par)
    document.set(level=levels)


def next_level(campaign: Document, before: Document | None) -> Document:
    """An empty board that names the campaign's pack and rules, or else those of the level before.

    It has no copy of anything, so that it follows them when they change.
    """
    title = free_name(f"Level {len(campaign.puzzles) + 1}", [before.name] if before else [])
    tables, place = BLANKS["puzzle"] | {"name": title}, untitled("puzzle")
    for document, keys in (before, (*_CARRIED_OVER, *SHARED_KEYS)), (campaign, SHARED_KEYS):
        if document is not None:
            own = {key: document.tables[key] for key in keys if key in document.tables}
            tables |= as_if_at(own, document.place, place)
    is_bare = str(tables.get("shapes")).lower() == NO_PACK
    return Document("puzzle", changed(tables, shapes=None) if is_bare else tables)
