"""The bot ladder: ten bots to beat in turn, each quicker or cleverer than the last."""

from functools import partial
from typing import NamedTuple

from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Tile
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.achievements import LADDER
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.art import EMBLEMS

FIRST_TO = 2


class Rung(NamedTuple):
    """One opponent on the ladder."""

    name: str
    bot: str
    pace: float  # Pieces a second.


# Each sends more rows a minute than the last, and survives more. A quicker `easy` would not: it
# only tops itself out sooner.
RUNGS = (
    Rung("Pebble", "easy", 0.4),
    Rung("Brick", "normal", 0.3),
    Rung("Slate", "normal", 0.6),
    Rung("Flint", "normal", 1.0),
    Rung("Granite", "normal", 1.6),
    Rung("Copper", "hard", 0.8),
    Rung("Iron", "hard", 1.2),
    Rung("Steel", "hard", 1.7),
    Rung("Obsidian", "hard", 2.3),
    Rung("Diamond", "hard", 3.0),
)


def climb(stage: Stage, number: int) -> None:
    """Play the rung with this number, from 0. Mods and handicaps do not apply."""
    if number > stage.achievements.ladder:
        raise TetrisError(f"Beat {RUNGS[stage.achievements.ladder].name} first.")
    rung, under = RUNGS[number], stage.top

    def go_on() -> None:
        stage.back_to(under)
        climb(stage, number + 1)

    def decided(winner: int | None) -> Acts:
        if winner != 0:
            return {}
        stage.achievements.earn({LADDER: number + 1})
        return {f"On to {RUNGS[number + 1].name}": go_on} if RUNGS[number + 1 :] else {}

    seats = SeatChoice(), SeatChoice(name=rung.name, bot=rung.bot, pace=rung.pace)
    stage.open(MatchScreen, recipe_for(mode="versus"), seats, FIRST_TO).decided = decided


def rung_tiles(stage: Stage) -> list[Tile]:
    """A tile for each rung. The picture of one that is still out of reach is only an outline."""
    tiles, climbed = [], stage.achievements.ladder
    for number, rung in enumerate(RUNGS):
        emblem = EMBLEMS[number % len(EMBLEMS)]
        picture = emblem if number <= climbed else [row.lower() for row in emblem]
        about = f"{rung.bot.capitalize()} · {rung.pace:g} PPS"
        tile = Tile(f"{number + 1}  {rung.name}", partial(climb, stage, number), about, picture)
        tile.verb = "play"
        tile.note = "Beaten" if number < climbed else "Next" if number == climbed else ""
        tiles.append(tile)
    return tiles
