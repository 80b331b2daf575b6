"""A match on one screen, between people, bots, or both."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from tetris_ecs.ai.pilot import think_for
from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.screens.opening import draw_shape_for
from tetris_ecs.app.screens.options.choices import switch_mod
from tetris_ecs.app.screens.versus.bot_seats import BotSeats, check_bots
from tetris_ecs.app.screens.versus.frame_time import FrameTime, put_off_full_collections
from tetris_ecs.app.screens.versus.round_records import store_round, winner_name
from tetris_ecs.app.screens.versus.seating import with_profiles
from tetris_ecs.app.screens.versus.standings import PlayerTotals, StandingsScreen
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.clock import Clock, Countdown, resuming_countdown
from tetris_ecs.app.ui.controls import PAUSE, RESTART
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.hold import HoldToRestart
from tetris_ecs.app.ui.keys import NAV, OF_PAD, STEPS
from tetris_ecs.app.ui.legend import CachedLegend, LegendEntry
from tetris_ecs.app.ui.players import check_clashes, players_of
from tetris_ecs.app.ui.progress import Progress, with_progress
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.match import match_from, router_of, still_playing
from tetris_ecs.play.routing import Aim
from tetris_ecs.play.score_records import BOT, with_known_deal
from tetris_ecs.play.series import Series
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.setup import check_match_size
from tetris_ecs.rules.words import counted
from tetris_ecs.view.render.components import Labels

SPEEDS = (1, 2, 4, 8, 16)
RUSHING_SECONDS = 0.012  # For thinking, when bots alone are watched at speed.
BETWEEN_SECONDS = 2.5


class MatchScreen(Screen):
    """Plays round after round, until one seat has `first_to` wins."""

    repeats = False
    tells_pads_apart = shows_boards = True

    def __init__(
        self,
        stage: Stage,
        recipe: Recipe,
        seats: Sequence[SeatChoice],
        first_to: int,
        *,
        keep_seed: bool = False,
    ) -> None:
        super().__init__(stage)
        seats, self.owners = with_profiles(stage, seats)
        self.recipe, self.seats, self.keep_seed = recipe, seats, keep_seed
        # Told who has won the match. It gives any further things to do next.
        self.decided: Callable[[int | None], Acts] = lambda winner: {}
        self.first_to = first_to if len(seats) > 1 else 1  # Alone, there is nobody to beat.
        self.theme, self.speed = suggested_theme(recipe.setup.rules), 1
        check_bots(seats, recipe)
        self.mods = [mod for mod, _ in recipe.mods]
        stage.use_keys_of(self.mods)
        self.players = players_of(seats, stage.controls, self.mods, stage.settings.name)
        check_clashes(self.players)
        self.names = [player.name for player in self.players]
        self._legend, self._frames = CachedLegend(stage, self._entries), FrameTime()
        self._hold = HoldToRestart(stage)
        self._begin_match()

    def _begin_match(self) -> None:
        self.totals, self.rounds = [PlayerTotals(name) for name in self.names], 0
        self.series, self._next = Series(self.owners), Acts()
        self._begin_round()

    def _begin_round(self) -> None:
        seed = self.recipe.setup.seed + self.rounds if self.keep_seed else new_seed()
        usual, seats = self.stage.settings.handling, self.seats
        recipe = with_progress(
            self.stage, with_known_deal(self.recipe) if self.keep_seed else self.recipe
        )
        recipes = [
            recipe.changed(seed=seed, handling=seat.handling or usual, speed=seat.speed)
            for seat in seats
        ]
        self.match = match = match_from(recipes, [seat.garbage for seat in seats])
        self._bots = BotSeats(match.games, seats)
        self.pilots = list(self._bots.pilots.values())
        self.arena = Arena(self.stage, match.games, self.players, self._aim)
        self.clock = Clock(self.recipe.setup.rules.ticks_per_second)
        self.countdown = Countdown(self.stage.settings.countdown_seconds, self.stage.speaker)
        self._unrecorded = list(self.arena.people)
        self._progress = [Progress(self.stage, match.games[seat]) for seat in self.arena.people]
        self._ended_for: float | None = None
        self.stage.games_begun += 1
        self._show_names()

    def _show_names(self) -> None:
        for name, entity, totals in zip(self.names, self.arena.entities, self.totals, strict=True):
            wins = f" · {counted(totals.wins, 'win')}" if self.first_to > 1 else ""
            entity.get(Labels).name, totals.name = name + wins, name

    def _bots_are_ready(self) -> bool:
        """An outside bot must first give its name, and accept the rules."""
        try:
            if self._bots.starting and self._bots.are_ready():
                self.names = self._bots.names(self.stage.settings.name)
                self._show_names()
        except TetrisError as error:
            self.leave()
            answers: Acts = {"Back": lambda: None}
            self.stage.push(
                QuestionDialog(self.stage, "The match cannot start", str(error), answers)
            )
        return not self._bots.starting

    def _tell_forfeits(self) -> None:
        for seat, why in self._bots.new_forfeits().items():
            self.totals[seat].forfeit = words = f"{self.names[seat]} forfeits: {why}."
            self.stage.notices.add(words, bad=True)

    def _aim(self, seat: int, aim: Aim) -> None:
        router_of(self.match).seats[seat].aim = aim

    def rematch(self) -> None:
        self.stage.back_to(self)
        self.close()
        self._begin_match()

    def _restart_round(self, recipe: Recipe) -> None:
        check_match_size(len(self.seats), recipe.setup)
        check_bots(self.seats, recipe)
        self.stage.back_to(self)
        self.close()
        self.recipe = recipe
        self._begin_round()

    def leave(self) -> None:
        self.stage.back_to(self)
        self.stage.pop()

    def pause(self) -> None:
        self.arena.release_all()
        self._bots.pause()
        answers: Acts = {
            "Resume": lambda: None,
            "Draw a new shape": lambda: draw_shape_for(
                self.stage, self.recipe, self._restart_round
            ),
            "Leave the match": self.leave,
        }
        self.stage.push(QuestionDialog(self.stage, "Paused", "", answers))

    def blur(self) -> None:
        if self.arena.people and self._ended_for is None:
            self.pause()

    def uncover(self) -> None:
        if self.arena.people and not self.arena.waiting and self._ended_for is None:
            self.countdown, self.arena.is_resuming = resuming_countdown(self.stage), True
            self._count_down(0)

    def _count_down(self, seconds: float) -> None:
        if self.countdown.is_over(seconds):
            (self.arena.start if self.arena.waiting else self.arena.resume)()

    def claims(self, key: str) -> bool:
        """A seat's key that was stored by its letter may lie where Mute does."""
        return any(
            each.controls is not self.stage.controls and each.command(key) for each in self.players
        )

    def press(self, key: str) -> None:
        button = key.partition(OF_PAD)[0]
        if self.arena.press(key):
            return
        if button == "escape" or self.stage.controls.command(button) == PAUSE:
            self.pause()
        elif self.stage.controls.command(button) == RESTART:
            self._hold.begin(key, self.rematch)
        elif not self.arena.people and (nav := NAV.get(button)) in STEPS and nav is not None:
            self.change_speed(sum(STEPS[nav]))

    def change_speed(self, by: int, *, wrap: bool = False) -> None:
        index = SPEEDS.index(self.speed) + by
        self.speed = SPEEDS[index % len(SPEEDS) if wrap else max(0, min(len(SPEEDS) - 1, index))]

    def release(self, key: str) -> None:
        self.arena.release(key)

    def update(self, seconds: float) -> None:
        self._hold.update(seconds)
        self.music, self.danger = self._ended_for is None, self.arena.danger
        if self._ended_for is not None:
            self._ended_for += min(seconds, 0.1)
            if self._ended_for > BETWEEN_SECONDS:
                self._go_on()
        elif self.arena.waiting or self.arena.is_resuming:
            if self._bots_are_ready():
                self._count_down(seconds)
        else:
            try:
                self._run(seconds)
            except ModError as error:
                self._fail(error)
            else:
                self._tell_forfeits()
                self._record()

    def _run(self, seconds: float) -> None:
        """At speed, the boards wait for the bots to think. Otherwise nothing ever waits."""
        put_off_full_collections(True)
        rushing, start = self.speed > 1, time.perf_counter()
        eager = any(world_of(self.match.games[seat]).inbox for seat in self.arena.people)
        for _ in range(self.clock.due(seconds, speed=self.speed, eager=eager)):
            if rushing and not self._have_thought(start + RUSHING_SECONDS - time.perf_counter()):
                break
            has_a_lock = False  # Several in one frame would make it late.
            for pilot in self.pilots:
                pilot.act(gives_way=has_a_lock and not rushing)
                has_a_lock |= pilot.is_dropping
            self.match.tick()
        if not rushing:
            pieces = sum(game.pieces for game in self.match.games)
            think_for(self.pilots, self._frames.for_thinking(time.perf_counter() - start, pieces))

    def _have_thought(self, seconds: float) -> bool:
        return think_for(self.pilots, seconds) and not any(p.is_waiting() for p in self.pilots)

    def _record(self, *, ended: bool = False) -> None:
        """Each person's score is stored as they go out."""
        games, ended = self.match.games, ended or self.match.over
        out = [seat for seat in self._unrecorded if ended or games[seat].over]
        self._unrecorded = [seat for seat in self._unrecorded if seat not in out]
        mark = "with opponents" if self.arena.people else BOT
        if ended and not self.arena.people:
            out = [self.match.winner or 0]
        if out or ended:
            for progress in self._progress:
                progress.save()
            winner = winner_name(self.names, self.match.winner) if self.match.over else ""
            store_round(
                self.stage, self.series, games, self.names, out, mark, ended=ended, winner=winner
            )
        if ended:
            self._ended_for, self.rounds = 0, self.rounds + 1
            self._bots.close()
            put_off_full_collections(False)
            for seat, game in enumerate(games):
                self.totals[seat].add(game, won=seat == self.match.winner)
            self._show_names()
            self.arena.celebrate(self.match.winner)
            if self._is_decided:
                self._next = self.decided(self.match.winner)

    def _fail(self, error: ModError) -> None:
        self._record(ended=True)

        def switch_off() -> None:
            switch_mod(self.stage, error.mod, False)
            self.leave()

        answers: Acts = {"Leave": self.leave}
        if error.mod:
            answers[f"Switch {error.mod} off and leave"] = switch_off
        self.stage.push(
            QuestionDialog(self.stage, "A mod has stopped the round", str(error), answers)
        )

    @property
    def _verdict(self) -> str:
        winner = self.match.winner
        if winner is None:
            return "Game over" if len(self.seats) == 1 else "A draw"
        return f"{self.names[winner]} wins{'' if self._is_decided else ' the round'}"

    @property
    def _is_decided(self) -> bool:
        return self.first_to == 1 or any(each.wins >= self.first_to for each in self.totals)

    def _go_on(self) -> None:
        if not self._is_decided:
            self.arena.close()
            self._begin_round()
            return
        replay = partial(open_viewer, self.stage, self.series.path, self.mods)
        actions: Acts = {"Rematch": self.rematch, "Watch the replay": replay, "Leave": self.leave}
        # A bot's win over a person is nothing to cheer.
        cheers = self.match.winner in (self.arena.people or range(len(self.seats)))
        self.stage.open(
            StandingsScreen,
            self._verdict,
            self.totals,
            self._next | actions,
            cheers=cheers,
        )

    def draw(self, seconds: float) -> None:
        stage, arena, painter = self.stage, self.arena, self.painter
        start = time.thread_time()
        countdown = 0 if self._bots.starting else self.countdown.left
        arena.draw(seconds, countdown, hidden=stage.covered and bool(arena.people))
        self._frames.drawing_seconds = time.thread_time() - start
        for seat in self._bots.starting:
            arena.draw_sign(seat, "Starting")
        if self._ended_for is not None:
            arena.draw_banner(self._verdict)
        elif arena.can_aim and len(arena.people) == 1:
            playing, seat = still_playing(self.match.games), arena.people[0]
            if (
                seat in playing
                and (target := router_of(self.match).target(seat, playing)) is not None
            ):
                arena.draw_mark(target)
        number = self.rounds + 1 if self._ended_for is None else self.rounds
        score = f"Round {number} · first to {self.first_to}"
        painter.text(
            score if self.first_to > 1 else "",
            painter.area.right - 16,
            16,
            painter.skin.quiet,
            align="right",
        )
        self._legend.draw((self.speed, stage.covered))
        self._hold.draw()

    def _entries(self) -> list[LegendEntry]:
        label = partial(self.stage.controls.label, pad=self.stage.using_pad)
        faster = partial(self.change_speed, 1, wrap=True)
        return [
            LegendEntry("" if self.arena.people else "← →", f"speed ×{self.speed}", faster),
            LegendEntry(label(PAUSE), "pause", self.pause),
            LegendEntry(label(RESTART), "hold to restart"),
        ]

    def close(self) -> None:
        self._bots.close()
        put_off_full_collections(False)
        for progress in self._progress:
            progress.save()
        self.arena.close()
