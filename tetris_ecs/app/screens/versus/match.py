"""A match that is run on this machine, between people, bots, or both."""

from collections.abc import Callable, Sequence
from functools import partial

from tetris_ecs.app.screens.opening import draw_shape_for
from tetris_ecs.app.screens.options.choices import switch_mod
from tetris_ecs.app.screens.versus.bot_seats import BotSeats, check_bots
from tetris_ecs.app.screens.versus.collector import put_off_full_collections
from tetris_ecs.app.screens.versus.match_pause import MatchPauseScreen
from tetris_ecs.app.screens.versus.round import Contestant, MatchRecord, Round, RoundResult
from tetris_ecs.app.screens.versus.round_drawing import draw_sign, draw_target
from tetris_ecs.app.screens.versus.round_screen import RoundScreen, RoundSource
from tetris_ecs.app.screens.versus.seating import shown_names, with_profiles
from tetris_ecs.app.ui.clock import next_speed
from tetris_ecs.app.ui.controls import PAUSE, RESTART, commands_lacking
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.hold import HoldToRestart
from tetris_ecs.app.ui.keys import NAV, OF_PAD, STEPS
from tetris_ecs.app.ui.legend import CachedLegend, LegendEntry
from tetris_ecs.app.ui.players import Player, check_clashes, players_of
from tetris_ecs.app.ui.progress import Progress, with_progress
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.play.match import Match, match_from, router_of, still_playing
from tetris_ecs.play.routing import Aim
from tetris_ecs.play.score_records import with_known_deal
from tetris_ecs.play.series import Series
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.setup import check_match_size
from tetris_ecs.rules.translatable import tr, tr_context, tr_join

SPEEDS = (1, 2, 4, 8, 16)  # For watching bots.


class MatchScreen(RoundScreen):
    """A round screen with a local source, which plays until one seat has `first_to` wins."""

    tells_pads_apart = True
    source: "LocalSource"

    def __init__(
        self,
        stage: Stage,
        recipe: Recipe,
        seats: Sequence[SeatChoice],
        first_to: int,
        *,
        keep_seed: bool = False,
    ) -> None:
        # Called with the winner of the match. It returns any further buttons for the standings.
        self.decided: Callable[[int | None], Acts] = lambda winner: {}
        super().__init__(stage, LocalSource(stage, self, recipe, seats, first_to, keep_seed))

    @property
    def match(self) -> Match:
        return self.source.match

    def leave(self) -> None:
        self.stage.leave(self)


class LocalSource(RoundSource):
    """Deals and runs round after round on this machine, with a pause and a restart."""

    def __init__(
        self,
        stage: Stage,
        screen: MatchScreen,
        recipe: Recipe,
        seats: Sequence[SeatChoice],
        first_to: int,
        keep_seed: bool,
    ) -> None:
        self.stage, self._screen, self.recipe, self.keep_seed = stage, screen, recipe, keep_seed
        self._chosen_seats, self._players = seats, list[Player]()
        self.seats, self.owners = with_profiles(stage, seats)
        self.first_to = first_to if len(seats) > 1 else 1  # Alone, there is nobody to beat.
        self.names, self.speed = shown_names(self.seats, stage.settings.name), 1
        self._hold = HoldToRestart(stage)
        self._legend = CachedLegend(stage, self._legend_entries)
        check_bots(self.seats, recipe)
        self._begin_match()

    def _begin_match(self) -> None:
        self.record, self._rounds_played = MatchRecord(Series(self.owners)), 0
        self._further_actions = Acts()
        self._begin_round()

    def _begin_round(self) -> None:
        stage, mods = self.stage, [mod for mod, _ in self.recipe.mods]
        stage.use_keys_of(mods, commands_lacking(self.recipe, in_match=True))
        players = self._seat_players()
        self.match = self._deal()
        games = self.match.games
        self.bots = BotSeats(games, self.seats, stage.bot_workers)
        self.round = Round(
            stage,
            self.record,
            games,
            players,
            [Contestant(n, name, self.record.wins_of(n)) for n, name in enumerate(self.names)],
            number=self._rounds_played + 1,
            first_to=self.first_to,
        )
        self.round.progress = [Progress(stage, games[seat]) for seat in self.round.arena.people]
        if not self.bots.starting:
            self.round.arena.set_countdown(stage.settings.countdown_seconds)
        stage.games_begun += 1

    def _seat_players(self) -> list[Player]:
        """Give out the keys and the handling afresh, since a pause may have changed them."""
        stage = self.stage
        self.seats = with_profiles(stage, self._chosen_seats)[0]
        players = players_of(self.seats, stage.controls, stage.settings.name)
        try:
            check_clashes(players)
        except TetrisError as error:
            if not self._players:
                raise
            meanwhile = tr("Until then, the keys stay as they were.")
            stage.notices.add(tr_join(" ", (str(error), meanwhile)), bad=True)
        else:
            self._players = players
        return self._players

    def _deal(self) -> Match:
        seed = self.recipe.setup.seed + self._rounds_played if self.keep_seed else new_seed()
        recipe = with_known_deal(self.recipe) if self.keep_seed else self.recipe
        recipe, usual = with_progress(self.stage, recipe), self.stage.settings.handling
        recipes = [
            recipe.changed(seed=seed, handling=seat.handling or usual, speed=seat.speed)
            for seat in self.seats
        ]
        return match_from(recipes, [seat.garbage for seat in self.seats])

    def rematch(self) -> None:
        self.stage.back_to(self._screen)
        self.close()
        self._begin_match()

    def _restart_round(self, recipe: Recipe) -> None:
        check_match_size(len(self.seats), recipe.setup)
        check_bots(self.seats, recipe)
        self.stage.back_to(self._screen)
        self.close()
        self.recipe = recipe
        self._begin_round()

    def pause(self) -> None:
        self.round.arena.release_all()
        self.bots.pause()
        draw_shape = partial(draw_shape_for, self.stage, self.recipe, self._restart_round)
        answers: Acts = {
            tr("Restart the match"): self.rematch,
            tr("Draw a new shape"): draw_shape,
            tr("Leave the match"): self._screen.leave,
        }
        if ScreenPart.NEW_SHAPE not in parts_shown(self.match.games[0]):
            del answers["Draw a new shape"]
        self.stage.open(MatchPauseScreen, answers)

    def blur(self) -> None:
        if self.round.arena.people and self.round.result is None:
            self.pause()

    def uncover(self) -> None:
        if self.round.arena.people and self.round.result is None:
            self.round.arena.resume()

    def press(self, key: str) -> None:
        button = key.partition(OF_PAD)[0]
        command, nav = self.stage.controls.command(button), NAV.get(button)
        if button == "escape" or command == PAUSE:
            self.pause()
        elif command == RESTART:
            self._hold.begin(key, self.rematch)
        elif nav in STEPS and not self.round.arena.people:
            self._change_speed(sum(STEPS[nav]))

    def _change_speed(self, by: int, *, wrap: bool = False) -> None:
        self.speed = next_speed(SPEEDS, self.speed, by, wrap=wrap)

    def aim(self, seat: int, aim: Aim) -> None:
        router_of(self.match).seats[seat].aim = aim

    def update(self, seconds: float) -> None:
        self._hold.update(seconds)
        if self.round.result is not None:
            return
        if self.bots.starting:
            self._wait_for_bots()
        elif self.round.arena.is_stopped:
            self.round.arena.count_down(seconds)
        else:
            self._play(seconds)

    def _wait_for_bots(self) -> None:
        """Begin the countdown once each outside bot has given its name and accepted the rules."""
        try:
            if not self.bots.are_ready():
                return
        except TetrisError as error:
            self._screen.leave()
            answers: Acts = {tr("Back"): lambda: None}
            self.stage.open(QuestionDialog, tr("The match cannot start"), str(error), answers)
            return
        self.names = self.bots.names(self.stage.settings.name)
        for contestant, name in zip(self.round.contestants, self.names, strict=True):
            contestant.name = name
        self.round.arena.set_countdown(self.stage.settings.countdown_seconds)

    def _play(self, seconds: float) -> None:
        put_off_full_collections(True)
        ticks = self.round.arena.ticks_due(seconds, self.speed)
        try:
            if self.speed > 1:
                self.bots.rush(self.match, ticks, self.speed)
            else:
                self.bots.play(self.match, ticks)
        except ModError as error:
            self._fail(error)
            return
        for seat, why in self.bots.forfeits().items():
            if not (contestant := self.round.contestants[seat]).forfeit:
                contestant.forfeit = tr(
                    "{name} forfeits: {reason}.", name=contestant.name, reason=why
                )
                self.stage.notices.add(contestant.forfeit, bad=True)
        if self.match.over:
            self._end_round()
        else:
            self.round.store_those_out()

    def _end_round(self) -> None:
        current, winner = self.round, self.match.winner
        wins = [each.wins + (seat == winner) for seat, each in enumerate(current.contestants)]
        ends_match = self.first_to == 1 or max(wins) >= self.first_to
        if not current.arena.people:  # Of bots alone, one score is stored.
            current.unscored = [winner or 0]
        current.end(RoundResult(winner, ends_match, is_decided=self.match.over))
        self._rounds_played += 1
        self._stop_bots()
        if ends_match:
            self._further_actions = self._screen.decided(winner)

    def _fail(self, error: ModError) -> None:
        self._end_round()

        def switch_off() -> None:
            switch_mod(self.stage, error.mod, False)
            self._screen.leave()

        answers: Acts = {tr("Leave"): self._screen.leave}
        if error.mod:
            answers[tr("Switch {mod} off and leave", mod=error.mod)] = switch_off
        self.stage.open(QuestionDialog, tr("A mod has stopped the round"), str(error), answers)

    def go_on(self, result: RoundResult) -> None:
        if not result.ends_match:
            self.round.close()
            self._begin_round()
            return
        # A bot's win over a person is nothing to cheer.
        cheers = result.winner in (self.round.arena.people or range(len(self.seats)))
        going_on = self._further_actions | {tr("Rematch"): self.rematch}
        self.round.show_standings(going_on, {tr("Leave"): self._screen.leave}, cheers=cheers)

    @property
    def hides_boards(self) -> bool:
        return self.stage.covered and bool(self.round.arena.people)

    def draw_signs(self) -> None:
        painter, arena = self.stage.painter, self.round.arena
        for seat in self.bots.starting:
            draw_sign(painter, arena.viewports[seat], tr_context("a bot's program", "Starting"))
        if self.round.can_aim and len(arena.people) == 1:
            playing, seat = still_playing(self.match.games), arena.people[0]
            target = router_of(self.match).target(seat, playing) if seat in playing else None
            if target is not None:
                draw_target(painter, arena.viewports[target])

    def draw_legend(self) -> None:
        self._legend.draw((self.speed, self.stage.covered))
        self._hold.draw()

    def _legend_entries(self) -> list[LegendEntry]:
        label = partial(self.stage.controls.label, pad=self.stage.using_pad)
        faster = partial(self._change_speed, 1, wrap=True)
        speed = tr("speed ×{speed}", speed=self.speed)
        return [
            LegendEntry("" if self.round.arena.people else "← →", speed, faster),
            LegendEntry(label(PAUSE), tr("pause"), self.pause),
            LegendEntry(label(RESTART), tr("hold to restart")),
        ]

    def _stop_bots(self) -> None:
        self.bots.close()
        put_off_full_collections(False)

    def close(self) -> None:
        self._stop_bots()
        self.round.close()
