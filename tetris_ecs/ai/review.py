"""Looks through a replay for the placements that the `hard` bot thinks cost most."""

import heapq
import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.hard import BEAM_WIDTHS, Hard, Node
from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.look_ahead import TriedPlacement, try_placements
from tetris_ecs.ai.view import View, view_of
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.play.journal import JournalEntry
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.words import counted

MOST_MISTAKES = 5
MOST_CANDIDATES = 15  # This many of the worst at a glance are searched through the previews.
LEAST_COST = 1.5  # In rows of attack, which is what the bot counts in.
MOST_COST = 50  # So that the last moves of a lost game are not infinitely worse than the rest.
LEAST_BETTER = 3  # By a mod's judge, so many placements must be better than a mistake.
PIECES_APART = 3  # One mistake spoils the next few placements too.


class Mistake(NamedTuple):
    """One costly placement, and the bot's choice in its place."""

    step: int  # A step of the replay at which the piece was still to be placed.
    piece: int  # Its number in the game, from 1.
    cost: float
    played: Cells
    better: Cells
    hold: bool  # The bot would hold first.
    words: str
    better_colors: tuple[str, ...] = ()  # Of each of those cells, if the piece has several.


class _Candidate(NamedTuple):
    cost: float
    piece: int
    entry: JournalEntry
    view: View
    played: Plan


class Review:
    """A search of a replay's first board for its worst placements.

    Call `think` until `is_done`. It needs a playback of its own.
    """

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.mistakes: list[Mistake] = []  # In the order of play.
        self.is_done = self.has_failed = False
        self.share_done = 0.0
        self._bot = Hard()
        is_about_rows = mod_that_decides(world_of(playback.games[0]).schedule.mods) is None
        self._work = self._look_through() if is_about_rows else self._try_each_piece()

    def think(self) -> bool:
        """Do a small piece of the work. Returns False once there is none left."""
        if not self.is_done:
            self.is_done = self.has_failed = True  # And they stay so if this raises.
            self.is_done, self.has_failed = next(self._work, True) is True, False
        return not self.is_done

    def _look_through(self) -> Iterator[None]:
        candidates: list[_Candidate] = []
        for piece, entry, view in self._placements():
            if view is not None and entry is not None and (played := _plan_of(view, entry)):
                cost, _ = yield from self._cost(view, played, widths=())
                candidate = _Candidate(cost, piece, entry, view, played)
                candidates = heapq.nlargest(
                    MOST_CANDIDATES, [*candidates, candidate], key=lambda e: e.cost
                )
            yield None
        mistakes = []
        for count, candidate in enumerate(candidates):
            self.share_done = 0.7 + 0.3 * count / len(candidates)
            cost, better = yield from self._cost(candidate.view, candidate.played, BEAM_WIDTHS)
            if better is not None and cost >= LEAST_COST:
                mistakes.append(_mistake(candidate, cost, better))
        self.mistakes = _worst_few(mistakes)

    def _try_each_piece(self) -> Iterator[None]:
        """Review a game that is not about filling rows, by the judge that its bots go by."""
        playback, game = self.playback, self.playback.games[0]
        mistakes, tried, since = [], list[TriedPlacement](), 0

        def hear(event: object) -> None:
            if isinstance(event, PieceLocked):
                if mistake := _mistake_among(tried, game, event, since):
                    mistakes.append(mistake)
                tried.clear()

        world_of(game).event_listeners.append(hear)
        while playback.tick < playback.length and playback.desync is None and not game.over:
            if game.journal.since == playback.tick and game.piece is not None:
                tried.clear()
                since = playback.tick
                for each in try_placements(view_of(game), holds=True, tucks=True):
                    tried += [each._replace(after=None)] if each else []
                    yield None
            playback.step()
            self.share_done = playback.tick / playback.length
            yield None
        self.mistakes = _worst_few(mistakes)

    def _placements(self) -> Iterator[tuple[int, JournalEntry | None, View | None]]:
        """Yield each piece with what the player saw before it, and Nones to allow a pause."""
        playback = self.playback
        game = playback.games[0]
        journal, views, done = game.journal, dict[int, View](), 0
        while playback.tick < playback.length and playback.desync is None and not game.over:
            if journal.since == playback.tick and game.piece is not None:
                views = {journal.since: view_of(game)}
            playback.step()
            self.share_done = 0.7 * playback.tick / playback.length
            for entry in entries_of(game)[done:]:
                done += 1
                yield done, entry, views.get(entry.since)
            if not playback.tick % 16:
                yield done, None, None

    def _cost(
        self, view: View, played: Plan, widths: tuple[int, ...]
    ) -> Generator[None, None, tuple[float, Plan | None]]:
        """How much worse the bot rates this placement than its own choice, and that choice."""
        best = yield from self._search(view, None, widths)
        if best is None or best.first is None or best.first.rest.bits == played.rest.bits:
            return 0, None
        own = yield from self._search(view, played, widths)
        return (0 if own is None else min(MOST_COST, best.worth - own.worth)), best.first

    def _search(
        self, view: View, only: Plan | None, widths: tuple[int, ...]
    ) -> Generator[None, None, Node | None]:
        best = None
        for node in self._bot.search(view, only, widths):
            best = node
            yield None
        return best


def _plan_of(view: View, entry: JournalEntry) -> Plan | None:
    """The player's placement, unless garbage or a mod has changed the board since the view."""
    if any(y >= view.moves.grid.rows for _, y in entry.cells):
        return None
    bits = view.moves.grid.pack(entry.cells)
    for name, rotation, place, hold, *_ in view.starts:
        if name == entry.name:
            rests = view.rests(view.stack, name, rotation, place, True)
            return next((Plan(hold, rest) for rest in rests if rest.bits == bits), None)
    return None


def _mistake(candidate: _Candidate, cost: float, better: Plan) -> Mistake:
    view, entry = candidate.view, candidate.entry
    own, other = (
        Landing(view.moves, view.stack, view.blocked, plan.rest)
        for plan in (candidate.played, better)
    )
    if better.rest.spin and other.lines:
        words = "There was a spin to take."
    elif own.holes > other.holes:
        words = f"It left {counted(own.holes - other.holes, 'more hole')}."
    elif other.lines > own.lines:
        words = f"There was a clear of {counted(other.lines, 'row')}."
    elif own.bumpiness > other.bumpiness:
        words = "It left the stack rougher."
    else:
        words = "It left a worse stack for the next pieces."
    return Mistake(entry.since, candidate.piece, cost, entry.cells, other.cells, better.hold, words)


def _mistake_among(
    tried: list[TriedPlacement], game: Game, lock: PieceLocked, since: int
) -> Mistake | None:
    """The mistake that a lock was, if several of the placements that were tried turn out better.

    A mod's judge has units of its own, so it is the count of better ones that tells a mistake.
    """
    board = game.board
    if not all(board.has(block, Block) for block in lock.blocks):
        return None
    colors = [board.get(block, Block).color for block in lock.blocks]
    made = tuple(zip(*sorted(zip(lock.cells, colors, strict=True)), strict=True))
    played = next((e for e in tried if (e.placement.cells, e.placement.colors) == made), None)
    better = [each for each in tried if played is not None and each.merit > played.merit]
    if played is None or len(better) < LEAST_BETTER:
        return None
    best = max(better, key=lambda each: each.merit)
    cost, words = best.worth - played.worth, f"{len(better)} of {len(tried)} places were better."
    if best.outcome > played.outcome:
        cost, words = (
            math.inf,
            "It lost the game." if played.outcome else "There was a win to take.",
        )
    chosen = best.placement
    shown = chosen.colors if len(set(chosen.colors)) > 1 else ()
    cells = played.placement.cells
    return Mistake(since, game.pieces, cost, cells, chosen.cells, chosen.hold, words, shown)


def _worst_few(mistakes: list[Mistake]) -> list[Mistake]:
    chosen: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda each: (-each.cost, each.piece)):
        if all(abs(mistake.piece - other.piece) >= PIECES_APART for other in chosen):
            chosen.append(mistake)
    return sorted(chosen[:MOST_MISTAKES])
