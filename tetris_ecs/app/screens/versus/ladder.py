"""The bot ladder: twelve bots, each quicker or cleverer than the last. Any may be challenged."""

from functools import partial
from typing import NamedTuple

from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Tile
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.achievements import rung_name
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.stored.shown_names import name_for_key
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number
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
    Rung(tr_context("a bot's name", "Pebble"), "easy", 0.4),
    Rung(tr_context("a bot's name", "Brick"), "normal", 0.3),
    Rung(tr_context("a bot's name", "Slate"), "normal", 0.6),
    Rung(tr_context("a bot's name", "Flint"), "normal", 1.0),
    Rung(tr_context("a bot's name", "Granite"), "normal", 1.6),
    Rung(tr_context("a bot's name", "Copper"), "hard", 0.8),
    Rung(tr_context("a bot's name", "Iron"), "hard", 1.2),
    Rung(tr_context("a bot's name", "Steel"), "hard", 1.7),
    Rung(tr_context("a bot's name", "Obsidian"), "hard", 2.3),
    Rung(tr_context("a bot's name", "Diamond"), "hard", 3.0),
    Rung(tr_context("a bot's name", "Meteor"), "expert", 3.0),
    Rung(tr_context("a bot's name", "Pulsar"), "expert", 3.6),
)


def climb(stage: Stage, number: int) -> None:
    """Play the rung with this number, from 0. Mods and handicaps do not apply."""
    rung, under = RUNGS[number], stage.top

    def go_on() -> None:
        stage.back_to(under)
        climb(stage, number + 1)

    def decided(winner: int | None) -> Acts:
        if winner != 0:
            return {}
        stage.achievements.earn({rung_name(number): 1})
        above = RUNGS[number + 1 : number + 2]
        return {tr("On to {name}", name=each.name): go_on for each in above}

    # Validation would make the name plain text.
    rival = SeatChoice(bot=rung.bot, pace=rung.pace).model_copy(update={"name": rung.name})
    duel = recipe_for(mode="duel")
    # A shape of one's own making would be another contest.
    duel = duel.changed(mode=vars(duel.setup.mode) | {"hide": [ScreenPart.NEW_SHAPE]})
    stage.open(MatchScreen, duel, (SeatChoice(), rival), FIRST_TO).decided = decided


def next_rung(stage: Stage) -> int:
    """The rung above the highest that has been beaten, or the top one."""
    beaten = filter(stage.achievements.has_beaten, range(len(RUNGS)))
    return min(max(beaten, default=-1) + 1, len(RUNGS) - 1)


def rung_tiles(stage: Stage) -> list[Tile]:
    """A tile for each rung. Its emblem is only an outline until the rung has been beaten."""
    tiles = []
    for number, rung in enumerate(RUNGS):
        emblem, is_beaten = EMBLEMS[number % len(EMBLEMS)], stage.achievements.has_beaten(number)
        picture = emblem if is_beaten else [row.lower() for row in emblem]
        title = tr_join("  ", (str(number + 1), rung.name))
        about = tr_join(
            " · ", (name_for_key(rung.bot), tr("{pace} PPS", pace=tr_number(rung.pace)))
        )
        tile = Tile(title, partial(climb, stage, number), about, picture)
        tile.verb = tr("challenge")
        if is_beaten:
            tile.note = tr("Beaten")
        elif number == next_rung(stage):
            tile.note = tr_context("the opponent to play next", "Next")
        tiles.append(tile)
    return tiles
