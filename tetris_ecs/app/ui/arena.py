"""The part of a screen on which people play: one board or many, with their keys and their clock."""

from collections.abc import Sequence
from functools import partial

from tetris_ecs.app.ui import touch
from tetris_ecs.app.ui.answering import answer_by, offer_cards
from tetris_ecs.app.ui.bomb import BombSight
from tetris_ecs.app.ui.clock import Clock, Countdown
from tetris_ecs.app.ui.controls import BOMB, TARGET, Controls
from tetris_ecs.app.ui.figure_gate import FigureGate
from tetris_ecs.app.ui.keys import OF_PAD, PAD
from tetris_ecs.app.ui.live_figures import LiveFigures
from tetris_ecs.app.ui.mod_keys import CLICKS
from tetris_ecs.app.ui.players import Player, left_to_right
from tetris_ecs.app.ui.pointing import BoardPointer
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.turning import WAYS
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.questions import ANSWER_KEYS
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.records import Record
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.ruleset import ScreenSide
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.banners import draw_countdown
from tetris_ecs.view.render.components import Alarm, Hidden, Quiet, Waiting
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

RESUMING_SECONDS = 0.9
FAST_FRAME_TICKS = 0.87  # Between a display of 72 Hz, and one of 60 Hz that has no vsync.


class Arena:
    """Draws some boards, plays their sounds, counts them in, and sends each key to its seat.

    The screen that holds an arena calls `show`, passes its hooks on, and runs the ticks that are
    due. Seats are numbered by their place in `players`. Each seat has the board of the same
    number, unless they all share one.
    """

    def __init__(self, stage: Stage, *, is_preview: bool = False) -> None:
        """A preview stands beside a menu, with no live figures and no on-screen buttons."""
        self.stage, self.is_preview = stage, is_preview
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.countdown, self.figure_gate = Countdown(0, stage.speaker), FigureGate(stage)

    def show(
        self, games: Sequence[Game], players: Sequence[Player] = (), best: Record | None = None
    ) -> None:
        """Replace the games on show. With no `players`, one person plays with the usual keys.

        `best` is the record that a solo game's pace is measured against.
        """
        stage, self.games = self.stage, games
        # A preview may be opened over a game whose mods have borrowed the keys.
        usual = Controls(stage.keyboard, stage.settings.keys) if self.is_preview else stage.controls
        self.players = players or [Player(stage.settings.name, usual, alone=True)]
        self.is_shared = len(self.players) > len(games)
        self.waiting = False  # True from `wait_to_start` until play begins.
        self.clock = Clock(games[0].board.ticks_per_second)
        self.until_tick = self.clock.until_tick  # A room replaces it with its own clock's.
        self._seat_people()
        order = [0] if self.is_shared else left_to_right(self.players)
        played = [0] if self.is_shared else self.people
        self.scene.people = len(played)
        shown = self.scene.show(*(games[number].board for number in order))
        self.entities = [shown[order.index(number)] for number in range(len(games))]
        self.viewports = [entity.viewport for entity in self.entities]
        self.bombs = {n: BombSight(stage, games[n], self.viewports[n]) for n in played}
        pointing = {0 if self.is_shared else n: n for n in self.people if self.players[n].points}
        self._pointers = [
            BoardPointer(stage, self.seats[n], self.viewports[board], self._controls_of(n).clicks)
            for board, n in pointing.items()
        ]
        self._watched = played or [0]  # The boards that are heard, and that show the countdown.
        self._alarms = [self.entities[number].get(Alarm) for number in self._watched]
        self.figure_gate.watch(None if self._main_board is None else games[self._main_board])
        self._figures = []
        for number, (game, entity) in enumerate(zip(games, self.entities, strict=True)):
            entity.mark(Quiet, number not in self._watched)
            self._figures.append(LiveFigures(game, entity, best, in_match=len(games) > 1))

    def _seat_people(self) -> None:
        players, games = self.players, self.games
        self.people = [number for number, each in enumerate(players) if each.controls is not None]
        if self.is_shared:  # The one pointer goes to the person on the right, who is nearest to it.
            self.players = [
                e._replace(points=[n] == self.people[-1:]) for n, e in enumerate(players)
            ]
        self.seats = {
            number: Seat(games[0], number, self._moment)
            if self.is_shared
            else Seat(games[number], 0, self._moment)
            for number in self.people
        }
        alone = next((number for number in self.people if players[number].alone), None)
        self._has_usual_keys = alone is not None and players[alone].controls is self.stage.controls
        # The board that gets the on-screen buttons, and the keys that are nobody's.
        self._main_board = 0 if self.is_shared else alone
        self.stage.drop_ways = {}
        for number in self.people:
            self._note_drop_way(number)
            for clash in self._controls_of(number).clashes:
                self.stage.notices.add(clash, bad=True, topic=clash)
        self._follow_floors()

    @property
    def danger(self) -> float:
        """The highest alarm among the people's boards, or the first board's if only bots play."""
        return max(alarm.level for alarm in self._alarms)

    # Time.

    @property
    def is_stopped(self) -> bool:
        """Whether play has yet to begin or to resume. Meanwhile no key moves a piece."""
        return self.waiting or self.countdown.left > 0

    def wait_to_start(self) -> None:
        """Hold back the first pieces until `start` is called, or the countdown ends."""
        self.waiting = True
        for entity in self.entities:
            entity.add(Waiting())

    def set_countdown(self, seconds: float) -> None:
        self.countdown = Countdown(seconds, self.stage.speaker)

    def count_down(self, seconds: float) -> None:
        if self.countdown.advance(seconds):
            self.start()

    def resume(self) -> None:
        """Go on after a pause, with a short countdown unless the player has switched those off."""
        if not self.waiting:
            self.set_countdown(min(RESUMING_SECONDS, self.stage.settings.countdown_seconds))
            self.count_down(0)

    def start(self) -> None:
        """Begin or resume play at once. The keys that are already down take effect."""
        for number, seat in self.seats.items():
            self._note_drop_way(number)
            held = [(key, self.command(number, key)) for key in self.stage.held]
            if self.waiting:
                seat.start_with(held)
            elif self.is_shared or self.bombs[number].aim is None:
                seat.resume_with(held)
        self.waiting, self.countdown.left = False, 0
        for entity in self.entities:
            entity.remove(Waiting)

    def ticks_due(self, seconds: float, speed: float = 1) -> int:
        """The number of ticks to run in this frame. A new press gets one at once."""
        has_input = any(world_of(seat.game).inbox for seat in self.seats.values())
        return self.clock.due(seconds, speed=speed, eager=has_input)

    def _moment(self) -> float | None:
        """How long before its tick a key that is heard now has come, in ticks.

        Keys are heard once a frame, so that can be told only if frames come faster than ticks.
        """
        frame_ticks = self.stage.frame_seconds * self.clock.ticks_per_second
        return self.until_tick() if frame_ticks < FAST_FRAME_TICKS else None

    # Keys.

    def _controls_of(self, seat: int) -> Controls:
        """A person's controls, turned with their board."""
        player = self.players[seat]
        # The usual ones may have been changed since the game began.
        controls = self.stage.controls if self._has_usual_keys else player.controls
        assert controls is not None
        return controls.turned(player.floor)

    def _follow_floors(self) -> None:
        """Turn each person's keys with their board. A held key that changes its meaning is let go.

        A question's cards do not turn, so nor do the keys while one is open.
        """
        for number, seat in self.seats.items():
            floor = seat.game.board.floor if seat.game.question is None else "bottom"
            if floor != self.players[number].floor:
                turned = self.players[number]._replace(floor=floor)
                self.players = [*self.players[:number], turned, *self.players[number + 1 :]]
                seat.release_changed(partial(self.command, number))
                self._note_drop_way(number)

    def _note_drop_way(self, seat: int) -> None:
        """Tell the gamepads which way on this person's d-pad drops a piece, if any does."""
        player, controls = self.players[seat], self._controls_of(seat)
        drops = (way for way in WAYS if controls.command(PAD + way) == Action.HARD_DROP)
        if player.pad or player.alone:
            self.stage.drop_ways[0 if player.alone else player.pad] = next(drops, "")

    def command(self, seat: int, key: str) -> str | None:
        """The command that a key gives to this seat, if any."""
        if self._has_usual_keys or key in CLICKS:
            return self._controls_of(seat).command(key.partition(OF_PAD)[0])
        return self.players[seat].command(key)

    def claims(self, key: str) -> bool:
        """Whether someone plays with this key. It may lie where Mute usually does."""
        in_play = (*self.games[0].board.actions, BOMB, TARGET)
        return any(self.command(seat, key) in in_play for seat in self.people)

    def press(self, key: str) -> bool:
        """Steer a piece, aim a bomb or answer a mod's question. Returns whether the key did so."""
        self._follow_floors()
        button = key.partition(OF_PAD)[0]
        commands = {seat: command for seat in self.people if (command := self.command(seat, key))}
        if commands:
            used = [self._obey(seat, key, command) for seat, command in commands.items()]
            return any(used)
        if (board := self._main_board) is None:
            return False
        return self._aim_bomb(board, button, None) or answer_by(button, self.games[board])

    def _obey(self, seat: int, key: str, command: str) -> bool:
        player = self.players[seat]
        # On a shared keyboard the arrows and Space are someone's, so only commands can aim.
        button = key.partition(OF_PAD)[0] if player.alone or player.pad else ""
        role, game = self._controls_of(seat).role(command), self.seats[seat].game
        if not self.is_shared and self._aim_bomb(seat, button, role):
            return True
        if game.question is not None and role in ANSWER_KEYS and role not in game.board.actions:
            if not self.is_stopped:
                self.seats[seat].tap(role)
            return True
        if not self.is_stopped:
            self.seats[seat].press(key, command)
        return command in game.board.actions

    def _aim_bomb(self, board: int, button: str, command: str | None) -> bool:
        """Offer a key to a board's bomb. If it is taken, that board's keys are let go."""
        if self.is_stopped or not self.bombs[board].press(button, command):
            return False
        for seat in self.seats.values():
            if seat.game is self.games[board]:
                seat.release_all()
        return True

    def release(self, key: str) -> None:
        for seat in self.seats.values():
            seat.release(key)

    def release_all(self) -> None:
        for seat in self.seats.values():
            seat.release_all()

    # Drawing. A screen calls these three in order, and may draw its own things between them.

    @property
    def _has_buttons(self) -> bool:
        is_wanted = self.stage.settings.screen_buttons and not self.is_preview
        return is_wanted and self._main_board is not None

    @property
    def _button_facts(self) -> tuple[Board, Controls, ScreenSide]:
        seat = self._main_board or 0
        return self.games[seat].board, self._controls_of(seat), self.players[seat].floor

    def draw_boards(self, seconds: float, area: Box, *, hidden: bool = False) -> None:
        """Draw the boards in this area. Hidden ones show no blocks, and their effects wait."""
        settings, unexplained = self.stage.settings, self.figure_gate.unexplained()
        if self._has_buttons:
            area = touch.clear_of_buttons(area, *self._button_facts)
        with self.scene.world:  # Selected once, and not by each entity.
            for entity, figures in zip(self.entities, self._figures, strict=True):
                entity.mark(Hidden, hidden)
                if not (self.is_preview or entity.viewport.layout.compact):
                    figures.update(shown=settings.figures, unexplained=unexplained)
            self.scene.draw(0 if hidden else seconds, area, calm=settings.calm)
        self._follow_floors()
        # Offered first, so that a bomb, cards and buttons all lie over them.
        for pointer in () if self.is_stopped or self.stage.covered else self._pointers:
            pointer.offer()

    def draw_bombs(self) -> None:
        for bomb in self.bombs.values():
            bomb.draw()

    def draw_controls(self) -> None:
        """Draw the countdown and the on-screen buttons, and let a question's cards be clicked."""
        stage = self.stage
        if self.countdown.left > 0 and not self.entities[0].has(Hidden):
            for number in self._watched:
                draw_countdown(stage.painter, self.viewports[number], self.countdown.left)
        if self._has_buttons and not stage.covered:
            touch.draw_touch_buttons(stage, *self._button_facts)
        for number in self.bombs:
            offer_cards(stage, self.games[number], self.entities[number])

    def close(self) -> None:
        self.stage.drop_ways = {}
        self.figure_gate.save()
        self.scene.close()
