"""Looking ahead in any game, by playing each placement on a copy and judging what is left.

Each generator here yields after a small piece of work, so that a frame can stop it there.
"""

import heapq
import math
from collections.abc import Generator, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from tetris_ecs.ai.bot import Bot, Plan, plan_for
from tetris_ecs.ai.judging import outcome_of, ranking_figure, worth_of
from tetris_ecs.ai.view import View, view_of
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.snapshot import take_snapshot
from tetris_ecs.engine.board.watching import predictions
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.fair_copy import fair_copy
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.placing import by_tick, queue_taps
from tetris_ecs.play.playable import changed_pieces
from tetris_ecs.play.search.placements import Placement, placement_at
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.rules.streams import Streams

MOST_TRIAL_SECONDS = 30  # Of the game's own time. Then the board is judged as it stands.
TICKS_IN_A_SLICE = 8
USUAL_PLACEMENTS = 18  # With fewer, a weak bot picks among fewer too, or it would play at random.


class TriedPlacement(NamedTuple):
    """A placement, and how well it turns out."""

    outcome: int  # 1 if it wins the game, and -1 if it loses it.
    worth: float
    placement: Placement
    after: Game | None = None  # The copy on which it was played, unless it was predicted.

    @property
    def merit(self) -> tuple[int, float]:
        return self.outcome, self.worth


def try_placements(view: View, *, holds: bool, tucks: bool) -> Iterator[TriedPlacement | None]:
    """Yield each placement of a view with its worth, and Nones in between."""
    placements = yield from _placements(view, holds, tucks)
    board = view.game.board
    if predicting := [mod for mod in world_of(board).schedule.mods if mod.predictors]:
        moves = view.moves
        worths = yield from predictions(board, predicting[0], placements)
        for each, worth in zip(placements, worths, strict=True):
            loses = moves.loses(moves.poses(each.name)[each.rotation], each._rest.place)
            yield TriedPlacement(-loses, worth, each)
        return
    start = fair_copy(view.game)
    yield None
    yield from _play_each(start, placements, view.player, ranking_figure(board))


def _placements(view: View, holds: bool, tucks: bool) -> Generator[None, None, list[Placement]]:
    """The placements that there is time for, at the game's speed."""
    found, starts = [], view.starts[: 2 if holds else 1]
    for start in starts + changed_pieces(view.game, starts, view.moves, fair_copy, view.player):
        # A trial taps all its keys on one tick, so its way is found without gravity.
        reach = Reach(view.moves, view.stack, *start[:3], colors=start.colors)
        for rest in view.rests(view.stack, *start[:3], tucks, start.colors):
            found.append(placement_at(start, reach, rest, view.game.ticks))
            if not len(found) % 8:
                yield None
    return found


def _play_each(
    start: Game, placements: Sequence[Placement], player: int, figure_before: float
) -> Iterator[TriedPlacement | None]:
    snapshot = take_snapshot(world_of(start))
    for placement in placements:
        copy = game_from(start.recipe, snapshot)
        yield None
        yield from _play(copy, placement, player)
        board = copy.board
        yield TriedPlacement(outcome_of(board), worth_of(board, figure_before), placement, copy)


def _play(game: Game, placement: Placement, player: int) -> Iterator[None]:
    """Play a placement, and run on through any chain until that player has their next piece."""
    board, steerer = game.board, game.board.players[player]
    *early, last = by_tick(game, placement.presses)
    for presses in early:
        queue_taps(game, presses, player)
        game.tick()
    pieces, piece = game.pieces, board.piece_of(steerer)
    queue_taps(game, last, player)
    for tick in range(1, round(MOST_TRIAL_SECONDS * board.ticks_per_second)):
        game.tick()
        if tick == 1 and placement.hold and game.pieces == pieces:
            piece = board.piece_of(steerer)
        has_next = board.piece_of(steerer) not in (None, piece) and game.pieces > pieces
        if has_next or game.over or game.question is not None:
            break
        if not tick % TICKS_IN_A_SLICE:
            yield None
    yield None


class Ranking:
    """A search for the best few placements of one view, which can be taken up again."""

    def __init__(self, view: View, bot: "LookAheadBot") -> None:
        self.view = view
        self.best: list[TriedPlacement] = []  # So far, and the best first.
        self.tried = 0
        self._count = bot.choices
        self._work = try_placements(view, holds=bot.holds, tucks=bot.tucks)

    def work(self) -> bool:
        """Do a small piece of the search. Returns False if there was none to do."""
        for tried in self._work:
            if tried is not None:
                self.tried += 1
                self.best = heapq.nlargest(self._count, [*self.best, tried], attrgetter("merit"))
            return True
        return False


def _moment_of(view: View) -> object:
    """What two views must share for one search to serve both."""
    board = view.game.board
    colors = [board.get(block, Block).color for block in board.stack]
    pieces = [start._replace(place=0) for start in view.starts]
    return view.moves, view.stack, colors, pieces, view.threat.waiting


class LookAheadBot(Bot):
    """A built-in bot in a game that is not about filling rows. It has that bot's pace.

    Trying every placement takes many frames, and a fast piece does not wait. So once it has
    chosen, it begins on the next piece, in the copy on which its choice was played.
    """

    def __init__(self, usual: Bot, choices: int) -> None:
        """It plays any one of its best `choices` placements, so that more make it weaker."""
        self.pieces_per_second, self.holds = usual.pieces_per_second, usual.holds
        self.tucks, self.choices = usual.tucks, choices
        self._next: Ranking | None = None

    def think(self, view: View) -> Iterator[Plan | None]:
        """Yield the best so far as a draft, and then the bot's choice."""
        ranking, self._next = self._next, None
        if ranking is None or _moment_of(ranking.view) != _moment_of(view):
            ranking = Ranking(view, self)
        while ranking.work():
            yield plan_for(ranking.best[0].placement, is_draft=True) if ranking.best else None
        if not ranking.best:
            return
        few = ranking.best[: math.ceil(self.choices * ranking.tried / USUAL_PLACEMENTS)]
        good = [each for each in few if each.outcome == ranking.best[0].outcome]
        chosen = good[Streams(view.game.seed).roll(f"bot {view.game.pieces}", len(good))]
        # Without a preview, the copy's next piece is only a guess.
        if view.previews and chosen.after is not None and not chosen.after.over:
            self._next = Ranking(view_of(chosen.after, view.player), self)
        yield plan_for(chosen.placement)

    def think_ahead(self) -> bool:
        return self._next is not None and self._next.work()
