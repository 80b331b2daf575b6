"""One round of a match, wherever it is run: its boards, its result, and what is stored of it."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris_ecs.app.screens.versus.round_records import store_round
from tetris_ecs.app.screens.versus.standings import StandingsScreen
from tetris_ecs.app.screens.versus.summaries import PlayerTotals, RoundSummary
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.players import Player
from tetris_ecs.app.ui.progress import Progress
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.board_chart import BoardChart
from tetris_ecs.play.coaching import offers_review
from tetris_ecs.play.game import Game
from tetris_ecs.play.routing import Aim
from tetris_ecs.play.score_records import BOT
from tetris_ecs.play.series import Series
from tetris_ecs.play.stored.records import NOBODY
from tetris_ecs.rules.limits import MAX_ROUNDS
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_plural
from tetris_ecs.view.render.components import HowToPlay, Victory

KEYS_FOOTER = 44  # The room under each person's board for their keys.


@dataclass
class Contestant:
    """Whoever is in one seat of a round."""

    key: int  # The number of their card, from 0. It lasts through a match, if their seat moves.
    name: str
    wins: int  # Before this round.
    gone: str = ""  # Why they were dropped from a room's round, if they were.
    forfeit: str = ""  # Why an outside bot has forfeited, if it has.


class RoundResult(NamedTuple):
    """How a round ended."""

    winner: int | None
    ends_match: bool
    is_decided: bool = True  # If not, it was cut short, and its scores name no winner.
    called_off: str = ""  # Why it counts for nothing. Its replay is stored, and no score.
    problem: str = ""  # A mod's error, if that is to be the verdict.


@dataclass
class MatchRecord:
    """The replay, the totals and the summaries that the rounds of one match add to."""

    series: Series = field(default_factory=Series)
    totals: dict[int, PlayerTotals] = field(default_factory=dict)  # By each contestant's key.
    rounds: deque[RoundSummary] = field(default_factory=lambda: deque(maxlen=MAX_ROUNDS))
    mods: list[Mod] = field(default_factory=list)  # Of every round. They need not be installed.

    def wins_of(self, key: int) -> int:
        return self.totals[key].wins if key in self.totals else 0


class Round:
    """A round's arena and contestants, and its result once it has one.

    A `RoundSource` makes it, runs its games, and tells it when to store them and when it has ended.
    """

    def __init__(
        self,
        stage: Stage,
        record: MatchRecord,
        games: Sequence[Game],
        players: Sequence[Player],
        contestants: Sequence[Contestant],
        *,
        number: int,
        first_to: int,
    ) -> None:
        self.stage, self.record, self.contestants = stage, record, contestants
        self.number, self.first_to = number, first_to
        self.arena = arena = Arena(stage)
        arena.scene.footer = KEYS_FOOTER
        arena.show(games, players)
        arena.wait_to_start()
        for seat in arena.people:
            arena.entities[seat].add(HowToPlay())
        record.mods += [mod for mod in world_of(games[0]).schedule.mods if mod not in record.mods]
        self.aims = dict.fromkeys(arena.people, Aim.TURNS)  # Whom each person attacks.
        self.can_aim = len(games) > 2 and games[0].board.rules.attack.to == "one"
        self.result: RoundResult | None = None
        self.ended_for = 0.0  # Seconds.
        self._charts: list[BoardChart] = []
        self._recorded: Sequence[Game] = ()
        # The source may change these three before play begins.
        self.recorded = games
        self.unscored = list(arena.people)  # The seats whose scores have yet to be stored.
        self.progress: list[Progress] = []  # The mods' saved states, to be stored with the scores.

    @property
    def recorded(self) -> Sequence[Game]:
        """The games that the replay, the scores, the totals and the graphs come from."""
        return self._recorded

    @recorded.setter
    def recorded(self, games: Sequence[Game]) -> None:
        for chart, game in zip(self._charts, self._recorded, strict=True):
            chart.finish(game.board)
        self._recorded, self._charts = games, [BoardChart(game.board) for game in games]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.contestants]

    def label(self, seat: int) -> str:
        """The words over a seat's board: a name, and the wins if there is more than one round."""
        contestant = self.contestants[seat]
        if contestant.gone:
            return tr("{name} (gone)", name=contestant.name)
        if self.first_to == 1:
            return contestant.name
        has_won = self.result is not None and self.result.winner == seat
        wins = tr_plural("{count} win", "{count} wins", contestant.wins + has_won)
        return tr_join(" · ", (contestant.name, wins))

    @property
    def verdict(self) -> str:
        """The result in words, or "" while there is none."""
        if (result := self.result) is None:
            return ""
        if result.problem:
            return tr("A mod has stopped the round")
        if result.called_off:
            return tr("No result: {reason}", reason=result.called_off)
        if result.winner is None:
            return (
                tr("Game over")
                if len(self.contestants) == 1
                else tr_context("nobody has won", "A draw")
            )
        if result.ends_match:
            return tr("{name} wins", name=self.names[result.winner])
        return tr("{name} wins the round", name=self.names[result.winner])

    def store_those_out(self) -> None:
        """Store the score of anyone who has just gone out, while the others play on."""
        if out := [seat for seat in self.unscored if self.recorded[seat].over]:
            self._store(out, ended=False)

    def store_unfinished(self) -> None:
        """Store the round as it stands, with no winner."""
        self._store(self.unscored, ended=True)

    def end(self, result: RoundResult, *, has_begun: bool = True) -> None:
        """Take the result, store the round, and add it to the totals if it counts."""
        self.result, winner = result, result.winner
        if winner is not None:
            self._celebrate(winner)
        if not has_begun:
            return
        if result.called_off:
            self._store([], ended=True)
            return
        name = NOBODY if winner is None else self.names[winner]
        self._store(self.unscored, ended=True, winner=name if result.is_decided else "")
        self._add_to_record(winner)

    def _add_to_record(self, winner: int | None) -> None:
        """Add the round, which has just been stored, to the totals and the summaries."""
        record, totals, charts = self.record, {}, {}
        for seat, each in enumerate(self.contestants):
            game, key = self.recorded[seat], each.key
            totals[key], charts[key] = PlayerTotals(each.name), self._charts[seat]
            charts[key].finish(game.board)
            in_all = record.totals.setdefault(key, PlayerTotals(each.name))
            in_all.wins = each.wins  # In a room it is the host's count: we may have joined late.
            for figures in (totals[key], in_all):
                figures.gone, figures.forfeit = each.gone, each.forfeit or figures.forfeit
                figures.add(game, won=seat == winner)
        replay = record.series.path, len(record.series.rounds) - 1, record.mods
        can_review = offers_review(self.recorded[0])
        record.rounds.append(
            RoundSummary(self.number, totals, charts, self.arena.people, *replay, can_review)
        )

    def _celebrate(self, winner: int) -> None:
        arena = self.arena
        if not arena.entities[winner].has(Victory):  # One who reached the goal has it already.
            arena.entities[winner].add(Victory())
            if winner in (arena.people or [winner]) and not arena.games[winner].over:
                self.stage.speaker.play("win")

    def _store(self, seats: Sequence[int], *, ended: bool, winner: str = "") -> None:
        self._save_progress()  # First, since a game that has been counted earns no more.
        games = self.recorded
        self.unscored = [seat for seat in self.unscored if seat not in seats]
        gone = [seat for seat, each in enumerate(self.contestants) if each.gone]
        store_round(
            self.stage,
            self.record.series,
            games,
            self.names,
            seats,
            "with opponents" if self.arena.people else BOT,
            ended=ended,
            winner=winner,
            absent=[seat for seat in gone if not games[seat].ticks],
        )

    def _save_progress(self) -> None:
        for progress in self.progress:
            progress.save()

    def show_standings(
        self, going_on: Acts, leaving: Acts, *, cheers: bool, status: Callable[[], str] = str
    ) -> None:
        """Show the match's totals. The replay's button stands between the two sets of others."""
        given = self.verdict, self.record.totals, self.record.rounds, going_on, leaving
        self.stage.open(StandingsScreen, *given, cheers=cheers, status=status)

    def close(self) -> None:
        self._save_progress()
        self.arena.close()
