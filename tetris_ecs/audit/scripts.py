"""The seeded games that a mod is put through. Between them they cause every public event."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tetris_ecs.board.engine import engine_of
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.streams import Streams
from tetris_ecs.play.match import Match
from tetris_ecs.rules.action import Action

_FOUR = ["rotate_cw", *["right"] * 5, "hard_drop"]
_BOMB_TICK = 20


class Script(NamedTuple):
    """One test match: its options, its length, and how its keys are pressed."""

    players: int
    options: dict[str, Any]
    ticks: int
    one_press_in: int  # Ticks.
    opening: list[str]  # The first seat's presses, one a tick, before the random ones.

    def start(self, mods: Sequence[Mod], seed: int) -> Match:
        return Match(self.players, seed=seed, mods=mods, **self.options)

    def press(self, match: Match, dice: Streams, tick: int) -> None:
        for seat, game in enumerate(match.games):
            actions = [*Action, Action.HARD_DROP, *sorted(engine_of(game).schedule.actions)]
            action, chance = actions[dice.roll("", len(actions))], dice.roll("", self.one_press_in)
            if not seat and tick <= len(self.opening):
                action, chance = self.opening[tick - 1], 0
            if tick == _BOMB_TICK:
                game.bomb(1, 1)  # Only under rules that have one.
            if not chance:
                game.press(action)
                game.release(action)


SCRIPTS = (
    # Two fours, attacks and messages, on to a loss.
    Script(2, {"board": ["XXXXXXXXX."] * 8 + ["XX.XXX.XXX"], "queue": "II"}, 300, 2, _FOUR * 2),
    # A narrow board, on which random play clears rows and gains levels.
    Script(1, {"size": (4, 10), "mode": "zen:fixed_level=false"}, 700, 1, []),
    # A match under rules with a bomb, and one speed for all boards.
    Script(
        2,
        {"rules": "party", "size": (10, 10), "board": ["XXXXXXXXX."] * 4, "queue": "I"},
        40,
        4,
        _FOUR,
    ),
    # Slow play under rules with delays, for timers to run out in.
    Script(1, {"rules": "nes", "size": (6, 10), "mode": "zen", "start_level": 9}, 2000, 20, []),
)
