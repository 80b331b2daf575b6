"""Loads campaigns: puzzles in order, each with its par and its medals."""

import contextlib
import itertools
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from tetris_ecs.content.files.bundles import Bundle, bundle_of, bundles
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import CAMPAIGNS, PUZZLES, THEMES, Named, listed_name
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.references import find_for, references_in
from tetris_ecs.rules.errors import TetrisError, error_at, quote
from tetris_ecs.rules.limits import MAX_CAMPAIGN_LEVELS
from tetris_ecs.rules.table import (
    Name,
    OneOrMore,
    Prose,
    Real,
    ShownName,
    ShownProse,
    Table,
    Word,
    explained,
)
from tetris_ecs.rules.translatable import tr, tr_context

SHARED_KEYS = ("shapes", "rules")  # A campaign has these for its levels.
_Mark = Annotated[Real, Field(ge=0, le=86_400)]


class Level(Table):
    """`[[level]]`: one puzzle of a campaign."""

    puzzle: Annotated[Prose, Field(min_length=1)] = explained(
        ..., "The puzzle: a name, or a file beside the campaign"
    )
    by: Annotated[Literal["pieces", "seconds", "presses"], Word] = explained(
        "pieces", "What par and medals count: `pieces`, `seconds` or `presses` of keys"
    )
    par: _Mark = explained(
        0, "Gold takes no more than this. Any win is bronze, and one without undo or hints silver"
    )
    medals: Annotated[tuple[_Mark, ...], Field(max_length=3), OneOrMore] = explained(
        (), "The most that bronze, silver and gold may take, in place of that scheme"
    )

    @model_validator(mode="after")
    def _check_medals(self) -> Self:
        if len(self.medals) in (1, 2):
            raise ValueError(tr("give three medals, as in [12, 10, 8], or only a par."))
        if any(later > mark for mark, later in itertools.pairwise(self.medals)):
            raise ValueError(
                tr("medals go bronze, silver, gold. None may allow more than the last.")
            )
        return self


def as_level(typed: Any) -> Any:
    """A level as a table. One that has no par may be typed as only its puzzle's name."""
    return typed if isinstance(typed, dict | Level) else {"puzzle": typed}


class CampaignFile(Table):
    """A campaign as it is typed."""

    name: ShownName = explained(..., "Its title in the menus. Without it, the file's name")
    about: ShownProse = explained("", "A line about it, for the menus")
    author: Prose = explained("", "Who made it")
    version: Name = explained("1", "A bundle that is exported from it has this version")
    id: Prose = explained("", "Made by its first export, so that each later one upgrades that")
    # Each level names these too, so that it is the same puzzle when it is played alone.
    shapes: Prose | None = explained(None, "The pack that its levels share. New levels name it")
    rules: Prose | None = explained(None, "The rule set that its levels share. New levels name it")
    theme: Name | None = explained(None, "The theme that its levels are played in")
    level: Annotated[
        tuple[Annotated[Level, BeforeValidator(as_level)], ...],
        Field(max_length=MAX_CAMPAIGN_LEVELS),
        OneOrMore,
    ] = explained((), f"Its levels in order, up to {MAX_CAMPAIGN_LEVELS}")


class Campaign(NamedTuple):
    """A campaign, with the files that it names. A level's file may have gone, or be broken."""

    key: str  # What `--campaign` calls it.
    file: CampaignFile
    path: Path
    puzzles: tuple[Path, ...]

    @property
    def lasting_key(self) -> str:
        """The key that progress is stored under.

        A bundle's only campaign goes by that bundle, since a new title renames its file.
        """
        bundle = bundle_of(self.path)
        return bundle.key if bundle and len(CAMPAIGNS.files_of(bundle)) <= 1 else self.key

    @property
    def theme(self) -> str | None:
        """The campaign's theme, by a name that finds it from anywhere."""
        return self.file.theme and THEMES.full_name(self.file.theme, self.path)

    def check_shared(self) -> None:
        """Raise if its pack, its rules or its theme is missing."""
        for reference in references_in(self.file.model_dump(exclude={"level"})):
            find_for(self.path, str(reference.place[0]), reference.name)

    def check(self) -> None:
        """Raise unless every level, and all that the levels share, can be played."""
        if not self.file.level:
            raise error_at(self.path, tr("there are no levels. Add a [[level]] with a puzzle."))
        self.check_shared()
        for number, level in enumerate(self.file.level, 1):
            place = tr_context("of a campaign", "level {number}", number=number)
            found = find_for(self.path, "puzzle", level.puzzle, place)
            goal = load_puzzle(found).setup.mode.goal
            if not goal.has_target and not (goal.survive and (goal.pieces or goal.seconds)):
                problem = tr(
                    "{puzzle} has no goal, so nobody could get past it. Give it one.",
                    puzzle=quote(level.puzzle),
                )
                raise error_at(self.path, place, problem)


def campaign_from(tables: dict[str, Any], path: Path) -> Campaign:
    """A campaign from the tables of its file. None of its puzzles is read."""
    file = CampaignFile.read(model_fields_in("campaign", tables, path), str(path))
    puzzles = tuple(_puzzle_file(level.puzzle, path) for level in file.level)
    firsts: dict[Path, int] = {}
    for number, puzzle in enumerate(puzzles):
        if firsts.setdefault(puzzle, number) != number:
            name = quote(file.level[number].puzzle)
            problem = tr("the puzzle {name} is in it twice. Duplicate its file.", name=name)
            raise error_at(path, problem)
    bundle = bundle_of(path)
    return Campaign(f"{bundle.key}.{path.stem}" if bundle else path.stem, file, path, puzzles)


def _puzzle_file(name: str, campaign: Path) -> Path:
    with contextlib.suppress(TetrisError):
        if found := PUZZLES.search(name, campaign):
            return found
    # Whatever tries to read it says that it is missing.
    return PUZZLES.user_folder / f"{listed_name(name)}{PUZZLES.suffix}"


def load_campaign(named: Named) -> Campaign:
    """A campaign by its name or its path, or a bundle that lists its puzzles by its key."""
    if isinstance(named, str) and (bundle := _listing_bundles().get(named)):
        levels = listed_puzzles(bundle)[:MAX_CAMPAIGN_LEVELS]
        tables = bundle.manifest.model_dump(include={"name", "about", "author", "version"})
        place = bundle.folder / CAMPAIGNS.folder / MANIFEST
        return campaign_from(tables | {"level": levels}, place)._replace(key=named)
    path = CAMPAIGNS.find(named)
    return campaign_from(read_toml(path), path)


def listed_puzzles(bundle: Bundle) -> list[str]:
    """The levels of a bundle that lists its puzzles in place of having a campaign."""
    listed = {name.casefold(): name for name in map(listed_name, bundle.manifest.puzzles)}
    return [*listed.values()] if listed and not CAMPAIGNS.files_of(bundle) else []


def campaign_names() -> list[str]:
    """The name of each installed campaign, as `load_campaign` takes it."""
    return [*dict.fromkeys([*CAMPAIGNS.names(), *_listing_bundles()])]


def campaign_in(bundle_key: str) -> str:
    """The name of a bundle's first campaign, or "" if it has none."""
    return next((name for name in campaign_names() if name.split(".")[0] == bundle_key), "")


def campaign_beside(mode: str) -> str:
    """The name of the first campaign in the bundle of this mode, or ""."""
    bundle_key, is_in_a_bundle, _ = mode.partition(".")
    return campaign_in(bundle_key) if is_in_a_bundle else ""


def _listing_bundles() -> dict[str, Bundle]:
    return {
        key: bundle
        for key, bundle in bundles().items()
        if listed_puzzles(bundle) and key not in CAMPAIGNS.built_in
    }
