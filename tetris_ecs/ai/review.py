"""Looks through a replay for the placements that the `expert` bot thinks cost most."""

import heapq
import math
import statistics
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from tetris_ecs.ai.beam.heuristic import ROW
from tetris_ecs.ai.beam.search import Node
from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.decisions import Decision, DecisionWatcher
from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.look_ahead import try_placements
from tetris_ecs.ai.review_words import garbage_words, stack_words, with_waiting
from tetris_ecs.ai.roster import Expert
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import View
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.play.journal import JournalEntry
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.translatable import tr, tr_number, tr_plural

MOST_MISTAKES = 5
MOST_CANDIDATES = 15  # This many of the worst at a glance are searched through the previews.
NODES = 60  # For following one placement. The bot's own choice is made with its whole budget.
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
    piece: int
    entry: JournalEntry
    decision: Decision
    played: Plan
    cost: float = 0  # At a glance.

    @property
    def view(self) -> View:
        return self.decision.view_at(self.entry.tick)


class Review:
    """A search of one board of a replay for its worst placements. Call `think` until `is_done`."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        """Review this seat, in the round that the playback has open. The playback is left alone."""
        self.playback, self.seat = playback.of_board(seat), seat
        self.mistakes: list[Mistake] = []  # In the order of play.
        self.is_done = self.has_failed = False
        self.share_done = 0.0
        self._bot = Expert()
        [self._game] = self.playback.games
        self._watcher = DecisionWatcher(self._game)
        is_about_rows = mod_that_decides(world_of(self._game).schedule.mods) is None
        self._work = self._look_through() if is_about_rows else self._try_each_piece()

    def think(self) -> bool:
        """Do a small piece of the work. Returns False once there is none left."""
        if not self.is_done:
            self.is_done = self.has_failed = True  # And they stay so if this raises.
            self.is_done, self.has_failed = next(self._work, True) is True, False
        return not self.is_done

    @property
    def _has_more_steps(self) -> bool:
        playback = self.playback
        return playback.tick < playback.length and playback.desync is None and not self._game.over

    def _look_through(self) -> Iterator[None]:
        candidates: list[_Candidate] = []
        for candidate in self._placements():
            if candidate is not None:
                cost, _ = yield from self._cost(candidate, nodes=0)
                candidates.append(candidate._replace(cost=cost))
                candidates = heapq.nlargest(MOST_CANDIDATES, candidates, key=lambda e: e.cost)
            yield None
        mistakes = []
        for count, candidate in enumerate(candidates):
            self.share_done = 0.7 + 0.3 * count / len(candidates)
            cost, better = yield from self._cost(candidate, NODES)
            if better is not None and cost >= LEAST_COST:
                mistakes.append(self._mistake(candidate, cost, better))
        self.mistakes = _worst_few(filter(None, mistakes))

    def _try_each_piece(self) -> Iterator[None]:
        """Review a game that is not about filling rows, by the judge that its bots go by."""
        playback, game, mistakes = self.playback, self._game, []

        def hear(event: object) -> None:
            if isinstance(event, PieceLocked) and (decision := self._watcher.behind_lock()):
                if mistake := _mistake_among(decision, game, event):
                    mistakes.append(mistake)
                decision.tried.clear()

        world_of(game).event_listeners.append(hear)
        while self._has_more_steps:
            if decision := self._watcher.look():
                for each in try_placements(decision.view, holds=True, tucks=True):
                    decision.tried.extend([each._replace(after=None)] if each else [])
                    yield None
            playback.step()
            self.share_done = playback.tick / playback.length
            yield None
        self.mistakes = _worst_few(mistakes)

    def _placements(self) -> Iterator[_Candidate | None]:
        """Yield each piece with what the player saw before it, and Nones to allow a pause."""
        playback, done = self.playback, 0
        while self._has_more_steps:
            self._watcher.look()
            playback.step()
            self.share_done = 0.7 * playback.tick / playback.length
            for entry in entries_of(self._game)[done:]:
                done += 1
                decision = self._watcher.behind_lock()
                if decision is not None and (played := _plan_of(decision.view, entry)):
                    yield _Candidate(done, entry, decision, played)
            if not playback.tick % 16:
                yield None

    def _cost(
        self, candidate: _Candidate, nodes: int
    ) -> Generator[None, None, tuple[float, Plan | None]]:
        """How much worse the bot rates this placement than its own choice, and that choice.

        It is the mean of the difference after each piece. A placement that only several pieces of
        the bot's own play could repair is still a mistake for a person.
        """
        choice = None
        for plan in self._bot.think(candidate.view) if nodes else self._at_a_glance(candidate):
            choice = plan or choice
            yield None
        if choice is None or choice.rest.bits == candidate.played.rest.bits:
            return 0, None
        better = yield from self._search(candidate, choice, nodes)
        own = yield from self._search(candidate, candidate.played, nodes)
        gaps = [one.worth - other.worth for one, other in zip(better, own, strict=False)]
        return min(MOST_COST, statistics.fmean(gaps or [0]) / ROW), choice

    def _at_a_glance(self, candidate: _Candidate) -> Iterator[Plan | None]:
        for beam in self._bot.search_for(candidate.view).beams(candidate.view, 0):
            yield beam[0].first if beam else None

    def _search(
        self, candidate: _Candidate, only: Plan, nodes: int
    ) -> Generator[None, None, list[Node]]:
        """The best node after each piece, if this placement is the first."""
        best = []
        for beam in self._bot.search_for(candidate.view).beams(candidate.view, nodes, only):
            best += beam[:1] if beam else []
            yield None
        return best

    def _threat_after(self, candidate: _Candidate, plan: Plan) -> Threat | None:
        *_, beam = self._bot.search_for(candidate.view).beams(candidate.view, 0, plan)
        return beam[0].threat if beam else None

    def _mistake(self, candidate: _Candidate, cost: float, better: Plan) -> Mistake | None:
        """The mistake that a costly placement was, or None if the game was lost either way."""
        decision, plans = candidate.decision, (candidate.played, better)
        view, cells = decision.view, candidate.entry.cells
        own, other = (Landing(view.moves, view.stack, view.blocked, plan.rest) for plan in plans)
        words = stack_words(own, other)
        own_threat, other_threat = (self._threat_after(candidate, plan) for plan in plans)
        if view.threat.waiting and own_threat is not None and other_threat is not None:
            if other_threat.is_fatal:
                return None
            # In a game that cannot be lost, or by a mod's doing, play may have gone on.
            was_last = self._game.over and candidate.piece == len(entries_of(self._game))
            has_lost = own_threat.is_fatal and was_last
            cost = math.inf if has_lost else cost
            reason = garbage_words(own_threat, other_threat, other.lines, has_lost=has_lost)
            words = with_waiting(view.threat.waiting, reason or words)
        piece = candidate.piece
        return Mistake(decision.step, piece, cost, cells, other.cells, better.hold, words)


def _plan_of(view: View, entry: JournalEntry) -> Plan | None:
    """The player's placement, unless a mod has changed the board since the view."""
    if any(y >= view.moves.grid.rows for _, y in entry.cells):
        return None
    bits = view.moves.grid.pack(entry.cells)
    for name, rotation, place, hold, *_ in view.starts:
        if name == entry.name:
            rests = view.rests(view.stack, name, rotation, place, True)
            return next((Plan(hold, rest) for rest in rests if rest.bits == bits), None)
    return None


def _mistake_among(decision: Decision, game: Game, lock: PieceLocked) -> Mistake | None:
    """The mistake that a lock was, if several of the placements that were tried turn out better.

    A mod's judge has units of its own, so it is the count of better ones that tells a mistake.
    """
    board, tried = game.board, decision.tried
    if not all(board.has(block, Block) for block in lock.blocks):
        return None
    colors = [board.get(block, Block).color for block in lock.blocks]
    made = tuple(zip(*sorted(zip(lock.cells, colors, strict=True)), strict=True))
    played = next((e for e in tried if (e.placement.cells, e.placement.colors) == made), None)
    better = [each for each in tried if played is not None and each.merit > played.merit]
    if played is None or len(better) < LEAST_BETTER:
        return None
    best = max(better, key=lambda each: each.merit)
    if best.outcome > played.outcome:
        cost = math.inf
        words = tr("It lost the game.") if played.outcome else tr("There was a win to take.")
    else:
        cost = best.worth - played.worth
        words = tr_plural(
            "{count} of {places} places was better.",
            "{count} of {places} places were better.",
            len(better),
            places=tr_number(len(tried)),
        )
    chosen = best.placement
    shown = chosen.colors if len(set(chosen.colors)) > 1 else ()
    cells, words = played.placement.cells, with_waiting(decision.view.threat.waiting, words)
    return Mistake(decision.step, game.pieces, cost, cells, chosen.cells, chosen.hold, words, shown)


def _worst_few(mistakes: Iterable[Mistake]) -> list[Mistake]:
    chosen: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda each: (-each.cost, each.piece)):
        if all(abs(mistake.piece - other.piece) >= PIECES_APART for other in chosen):
            chosen.append(mistake)
    return sorted(chosen[:MOST_MISTAKES])
