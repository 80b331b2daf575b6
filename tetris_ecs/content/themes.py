"""Loads themes."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from tetris_ecs.content.backdrops import NO_BACKDROP, load_backdrop
from tetris_ecs.content.files.places import BACKDROPS, THEMES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.references import find_for
from tetris_ecs.rules.color import Color, contrast
from tetris_ecs.rules.errors import error_at
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.table import (
    OneOrMore,
    Prose,
    ShownName,
    ShownProse,
    Table,
    Word,
    explained,
)
from tetris_ecs.rules.translatable import tr, tr_number

DEFAULT_THEME = "default"
LEAST_CONTRAST = 3  # WCAG's, for large lettering.

# In the order of their numbers in block.glsl.
BlockStyle = Literal[
    "smooth",
    "pixel",
    "pattern",
    "lantern",
    "stone",
    "pearl",
    "glass",
    "gem",
    "ember",
    "neon",
    "star",
]
# These two are the player's choice, whatever the theme.
Ghost = Literal["outline", "solid", "off"]
Grid = Literal["lines", "dots", "columns", "off"]


class Palette(Table):
    """The colours of everything but the blocks, named by what each is for."""

    ground: Color = explained(..., "Behind everything")
    panel: Color = explained(..., "Cards and the rows of menus")
    well: Color = explained(..., "The inside of the board")
    line: Color = explained(..., "Edges, and the grid")
    text: Color = explained(..., "Lettering")
    quiet: Color = explained(..., "Lettering that matters less")
    accent: Color = explained(..., "The focus, and whatever is chosen")
    danger: Color = explained(..., "Warnings, and garbage that is on its way")


class Theme(Table):
    """How the game looks: a palette, a style of block, and perhaps colours for the shapes."""

    name: ShownName = explained(..., "Its title in the menus. Without it, the file's name")
    about: ShownProse = explained("", "A line about it, for the menus")
    blocks: Annotated[BlockStyle, Word] = explained("smooth", "How blocks are drawn")
    backdrop: Prose = explained(NO_BACKDROP, "A picture that moves behind everything")
    colors: Palette
    shape_colors: Annotated[tuple[Color, ...], Field(max_length=256), OneOrMore] = explained(
        (), "Shapes take these in turn, instead of their own colours"
    )
    garbage_color: Color | None = explained(None, "The colour of garbage")
    blocked_color: Color | None = explained(None, "The colour of blocked cells")
    edge_color: Color | None = explained(
        None, "The border of `pixel` blocks. Without it, they are bordered in `text`"
    )

    @property
    def is_high_contrast(self) -> bool:
        """Whether it is for players who cannot go by colour. No game takes such a theme away."""
        return self.blocks == "pattern"


def load_theme(named: Named) -> Theme:
    """A theme, by its name or its path."""
    path = THEMES.find(named)
    return theme_from(read_toml(path), path)


def theme_from(tables: dict[str, Any], path: Path) -> Theme:
    """A theme from the tables of its file. Colours that it leaves out are the default theme's."""
    data = model_fields_in("theme", {"colors": {}} | tables, path)
    for key in data.keys() & Palette.model_fields:
        raise error_at(path, tr("{key} is a colour. Put the line [colors] above it.", key=key))
    if isinstance(data["colors"], dict):
        data["colors"] = read_toml(THEMES.built_in[DEFAULT_THEME])["colors"] | data["colors"]
    theme = Theme.read(data, str(path))
    if theme.backdrop == NO_BACKDROP:
        return theme
    return _with_backdrop_at(theme, find_for(path, "backdrop", theme.backdrop))


def with_backdrop(theme: Theme, name: str) -> Theme:
    """A theme with the installed backdrop that a mode names, in place of its own."""
    return _with_backdrop_at(theme, BACKDROPS.installed(name))


def _with_backdrop_at(theme: Theme, path: Path) -> Theme:
    """A theme whose `backdrop` finds this file from anywhere. It is refused unless that loads."""
    load_backdrop(path)
    return theme.model_copy(update={"backdrop": BACKDROPS.name_for(path)})


def contrast_note(theme: Theme) -> str:
    """A sentence on the lettering that would be hardest to read, if any would be hard."""
    colors = vars(theme.colors)
    ratio, ink, paper = min(
        (contrast(colors[ink], colors[paper]), ink, paper)
        for ink in ("text", "quiet", "accent")
        for paper in ("ground", "panel")
    )
    if ratio >= LEAST_CONTRAST:
        return ""
    return tr(
        "The colour {ink} is hard to read on {paper}: their contrast is {ratio} to 1, and should "
        "be {least} or more. Set {ink} under [colors].",
        ink=ink,
        paper=paper,
        ratio=tr_number(ratio, ".1f"),
        least=LEAST_CONTRAST,
    )


def suggested_theme(rules: Rules) -> str:
    """The theme that the rules name, if it is installed, or else the default."""
    return rules.theme if rules.theme and rules.theme in THEMES.names() else DEFAULT_THEME
