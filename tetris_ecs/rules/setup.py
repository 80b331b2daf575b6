"""Everything that decides a game, apart from its inputs."""

import dataclasses
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from tetris_ecs.rules.cells import read_board
from tetris_ecs.rules.color import Color
from tetris_ecs.rules.errors import TetrisError, located, quote, with_suggestion
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import MAX_MATCH_CELLS, MAX_QUEUE, MAX_SAVED_CHARACTERS, MAX_SHARING
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.ruleset import Level, Rules, Side
from tetris_ecs.rules.shape import Pack, Symbol
from tetris_ecs.rules.shape_set import ShapeSet, shape_set_for
from tetris_ecs.rules.table import Int, Name, Prose, Real, Table, omitted_if_default
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural

Handicap = Annotated[Real, Field(ge=0.1, le=10)]
HIDDEN_ROWS = 20  # How far above the visible rows a starting board may reach.


def room_for_rows(height: int, span: int) -> int:
    """The most rows that a mode may start with, leaving room for a piece to turn above them."""
    return max(1, height - span - 2)


class Setup(Table):
    """Everything that decides a game, apart from its inputs.

    It names no file, so a replay can carry it anywhere.
    """

    rules: Rules
    pack: Pack
    mode: Mode
    seed: Annotated[Int, Field(gt=-(1 << 256), lt=1 << 256)]
    width: Side
    height: Side
    start_level: Level
    handling: Handling
    speed: Handicap = 1  # Gravity is this many times as fast as the rules say.
    board: tuple[str, ...] = ()
    legend: dict[Symbol, Color] = Field(default_factory=dict)
    queue: Annotated[tuple[Name, ...], Field(max_length=MAX_QUEUE)] = ()
    queue_only: bool = False
    held: Name | None = None
    # The handling of each player after the first, where several share the board.
    partners: Annotated[tuple[Handling, ...], Field(max_length=MAX_SHARING - 1)] = (
        omitted_if_default(())
    )
    # The names of the bots that are the last of those players, as they are shown.
    bots: Annotated[tuple[Name, ...], Field(max_length=MAX_SHARING)] = omitted_if_default(())
    # BUNDLE.MODE, if this is a bundle's mode with the rules and the shapes that it names.
    game: Prose = omitted_if_default("")
    # What each saved state starts as, in JSON, by its mod's name and its own.
    saved: dict[Prose, Annotated[str, Field(max_length=MAX_SAVED_CHARACTERS)]] = omitted_if_default(
        {}
    )

    # Why its deal was known beforehand, such as "seed 7". Such a game ranks apart.
    known_deal: Prose = omitted_if_default("")
    # The pattern that the seed drew `queue` from, such as "*p4".
    pattern: Prose = omitted_if_default("")
    # The seed that a puzzle's file fixes, if it does. That deal is then part of the level.
    puzzle_seed: Prose = omitted_if_default("")
    # Made as a game starts in the window. However often that game then ends, it is counted once.
    game_id: Prose = omitted_if_default("")

    @property
    def players(self) -> int:
        return 1 + len(self.partners)

    @property
    def shape_set(self) -> ShapeSet:
        return shape_set_for(self.rules, self.pack)

    @property
    def is_puzzle(self) -> bool:
        return bool(self.board or self.queue)

    @property
    def room_for_rows(self) -> int:
        return room_for_rows(self.height, self.shape_set.span)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        shape_set, levels = self.shape_set, self.rules.level
        if shape_set.span > min(self.width, self.height):
            raise ValueError(
                tr("the shapes need a board of at least {side}×{side}.", side=shape_set.span)
            )
        if not levels.first <= self.start_level <= levels.last:
            raise ValueError(
                tr(
                    "the {rules} rules have no level {level}. "
                    "Start at a level from {first} to {last}.",
                    rules=self.rules.name,
                    level=self.start_level,
                    first=levels.first,
                    last=levels.last,
                )
            )
        if len(self.bots) > self.players:
            raise ValueError(
                tr_plural(
                    "{bots} bots are too many for {count} player.",
                    "{bots} bots are too many for {count} players.",
                    self.players,
                    bots=len(self.bots),
                )
            )
        for key, names in (("queue", self.queue), ("hold", [self.held] if self.held else [])):
            for name in names:
                if name not in shape_set.forms:
                    problem = tr("there is no shape {name}.", name=quote(name))
                    raise ValueError(located(key, with_suggestion(problem, name, shape_set.forms)))
        if len(self.board) > self.height + HIDDEN_ROWS:
            problem = tr_plural(
                "{count} row is too many for a board {height} high.",
                "{count} rows are too many for a board {height} high.",
                len(self.board),
                height=self.height,
            )
            remedy = tr("Remove some or set a larger size.")
            raise ValueError(located("board", tr_join(" ", (problem, remedy))))
        if self.board and self.board != read_board(
            self.board, self.width, {*shape_set.symbols, *self.legend}
        ):
            problem = tr_plural(
                "every row must have {count} cell.",
                "every row must have {count} cells.",
                self.width,
            )
            raise ValueError(located("board", problem))
        return self

    def played_handling(self, own: Handling | None = None) -> Handling:
        """A player's handling, by default the first's, with whatever the rules fix put over it."""
        keys, own = self.rules.keys, own or self.handling
        fixed: dict[str, Any] = {name: getattr(keys, name, None) for name in Handling.__slots__}
        fixed = {name: value for name, value in fixed.items() if value is not None}
        if "das" in fixed:  # How a direction charges is then the rules' affair.
            fixed["keep_charge"] = False
        if self.rules.board.wrap and fixed.get("arr", own.arr) == 0:  # There is no wall to go to.
            fixed["arr"] = Handling().arr
        return dataclasses.replace(own, **fixed) if fixed else own


def check_match_size(boards: int, setup: Setup) -> None:
    """Refuse boards that between them have more cells than a match may."""
    cells = boards * setup.width * setup.height
    if cells > MAX_MATCH_CELLS:
        problem = tr_plural(
            "These boards have {count} cell, past the limit of {limit} for a match.",
            "These boards have {count} cells, past the limit of {limit} for a match.",
            cells,
            limit=tr_number(MAX_MATCH_CELLS),
        )
        raise TetrisError(tr_join(" ", (problem, tr("Use fewer or smaller boards."))))
