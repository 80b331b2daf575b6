"""The seeded test games that the checker plays with a mod."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tetris_ecs.content.puzzles import recipe_with
from tetris_ecs.engine.board.messages import GarbageArrived, hears_pointer
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.autoplay import AutoPlayer
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match, match_from
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.streams import Streams

_FOUR = ["rotate_cw", *["right"] * 5, "hard_drop"]
_BOMB_TICK = 20
_ATTACK_EVERY_TICKS = 300
_MOD_INPUT_ONE_IN = 6  # Ticks to a random use of the pointer, or of a key that repeats.
_USUAL_CELLS = 500  # On a larger board the games are shorter, and are sampled less often.


class Subject(NamedTuple):
    """The mods and game options that are being checked, as plain data for another process."""

    mods: Sequence[str]  # Each a name or a path, with any settings.
    options: dict[str, Any]  # Of the game. With none, the usual scripts are played.
    seed: int = 0
    bundles: Sequence[str] = ()  # The folders of any bundles that are being checked.

    @property
    def name(self) -> str:
        return ", ".join(self.mods) or str(self.options.get("mode", "the game"))


class Script(NamedTuple):
    """One test match: its options, its length, and how its keys are pressed."""

    boards: int
    options: dict[str, Any]
    ticks: int
    one_press_in: int  # Ticks to a random press. With 0, pieces are placed with care, for clears.
    opening: Sequence[str] = ()  # The first seat's presses, one a tick, before the random ones.
    sample_every: int = 1  # Ticks between digests of the boards.
    is_attacked: bool = False  # It is sent garbage, since such simple play may earn no attack.
    plays_again: bool = False  # If the match ends early, another takes up the ticks that are left.

    def start(
        self, mods: Sequence[str | Mod], seed: int, hear: Callable[[object], None] | None = None
    ) -> Match:
        """A new match, whose events are all given to `hear`."""
        match = match_from([recipe_with(mods, seed, **self.options)] * self.boards)
        if hear is not None:
            for game in match.games:
                world_of(game).event_listeners.append(hear)
        return match

    def key_presser(self, seed: int) -> Callable[[Match, int], None]:
        """A function that presses the keys for each tick, in the same way for the same seed."""
        dice, players = Streams(seed), [AutoPlayer() for _ in range(self.boards)]

        def press(match: Match, tick: int) -> None:
            if self.is_attacked and tick % _ATTACK_EVERY_TICKS == 1:
                match.games[0].tell(GarbageArrived(1))
            for seat, game in enumerate(match.games):
                if self.one_press_in and (seat or self.opening or self.boards == 1):
                    self._press_at_random(match, seat, dice, tick)
                else:
                    players[seat].act(game)
                _point_and_hold(game, dice)

        return press

    def _press_at_random(self, match: Match, seat: int, dice: Streams, tick: int) -> None:
        game = match.games[seat]
        actions = [*Action, Action.HARD_DROP, *sorted(world_of(game).schedule.actions)]
        action, chance = actions[dice.roll("", len(actions))], dice.roll("", self.one_press_in)
        if not seat and tick <= len(self.opening):
            action, chance = self.opening[tick - 1], 0
        if tick == _BOMB_TICK:
            game.bomb(1, 1)  # Only under rules that have one.
        if not chance:
            game.press(action, player=tick % game.players)
            game.release(action, player=tick % game.players)


def _point_and_hold(game: Game, dice: Streams) -> None:
    """Now and then point at a cell and click, and hold or let go a key that repeats.

    Each is done only in a game whose mods use it, and has a random stream of its own.
    """
    schedule = world_of(game).schedule
    if hears_pointer(schedule) and not dice.roll("point", _MOD_INPUT_ONE_IN):
        player = dice.roll("point", game.players)
        # One in three is pushed to an edge or a corner, where a cursor goes wrong.
        x, y = (
            dice.roll("point", side)
            if dice.roll("point", 3)
            else (side - 1) * dice.roll("point", 2)
            for side in (game.width, game.height)
        )
        game.point(x, y, player=player)
        if actions := sorted(schedule.actions):
            action = actions[dice.roll("point", len(actions))]
            game.press(action, player=player)
            game.release(action, player=player)
    if schedule.repeating and not dice.roll("hold", _MOD_INPUT_ONE_IN):
        action = sorted(schedule.repeating)[dice.roll("hold", len(schedule.repeating))]
        change = game.release if dice.roll("hold", 3) else game.press
        change(action, player=dice.roll("hold", game.players))


# Between them they cause every event that the built-in systems emit.
SCRIPTS = (
    # Two fours, attacks and messages, on to a loss.
    Script(2, {"board": ["XXXXXXXXX."] * 8 + ["XX.XXX.XXX"], "queue": "II"}, 300, 2, _FOUR * 2),
    # A narrow board, on which random play clears rows and gains levels.
    Script(1, {"size": (4, 10), "mode": "zen:fixed_level=false"}, 700, 1),
    # A match under rules with a bomb, and one speed for all boards.
    Script(
        2,
        {"rules": "party", "size": (10, 10), "board": ["XXXXXXXXX."] * 4, "queue": "I"},
        40,
        4,
        _FOUR,
    ),
    # Slow play under rules with delays, for timers to run out in.
    Script(1, {"rules": "nes", "size": (6, 10), "mode": "zen", "start_level": 9}, 2000, 20),
)


def scripts_for(subject: Subject) -> Sequence[Script]:
    """The test games for a subject, which are `SCRIPTS` unless it has options of its own.

    A game with options is played carefully alone, and then against random keys.
    """
    if not subject.options:
        return SCRIPTS
    setup = recipe_with(subject.mods, 0, **subject.options).setup
    size = -(-setup.width * setup.height // _USUAL_CELLS)
    shorter = min(size, 2)
    return (
        Script(
            1,
            subject.options,
            900 // shorter,
            0,
            sample_every=size,
            is_attacked=True,
            plays_again=True,
        ),
        Script(2, subject.options, 400 // shorter, 8, sample_every=size),
    )
