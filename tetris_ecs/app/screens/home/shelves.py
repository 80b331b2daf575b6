"""What is on the home screen: its sections, each with shelves of tiles."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tetris_ecs.app.screens.home.game_tiles import CampaignTile, OfferTile, OwnGameTile, PuzzleTile
from tetris_ecs.app.screens.home.profiles import ProfilesScreen
from tetris_ecs.app.screens.navigator import (
    open_bundles,
    open_help,
    open_lesson,
    open_lobby,
    open_mods,
    open_network,
    open_progress,
    open_puzzles,
    open_replays,
    open_scores,
    open_setup,
)
from tetris_ecs.app.screens.opening import editor_for
from tetris_ecs.app.screens.options import offered
from tetris_ecs.app.screens.options.choices import mod_titles
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Tile
from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.offers import classic_offers, daily_offer, mode_offer, mode_offers
from tetris_ecs.play.coaching.first_game import JOURNEY, first_game
from tetris_ecs.play.stored.achievements import KEYS_LESSON, RUNG_COUNT, STACKING_LESSON
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context

Shelf = Callable[[Stage], Sequence[Tile]]


def _link(label: str, about: str, art: str, act: Callable[[], object], note: str = "") -> Tile:
    """A tile that leads to another screen."""
    tile = Tile(label, act, about, art.split())
    tile.verb, tile.note = tr("open"), note
    return tile


def _practice(stage: Stage) -> Tile:
    art = "...jjj.... .....j.... .......... XX..tXXXXX XXXtttXXXX"
    act = partial(offered.start_practice, stage)
    return _link(tr("Practice"), tr("Undo, paint, any queue"), art, act)


def _modes(stage: Stage) -> list[Tile]:
    names = dict.fromkeys((first_game(), "marathon", "sprint", "ultra", "dig"))
    offers = [*map(mode_offer, names), daily_offer(), *map(mode_offer, ("zen", "endless"))]
    return [OfferTile(stage, each) for each in offers]


def _classics(stage: Stage) -> list[Tile]:
    return [OfferTile(stage, each) for each in classic_offers()]


def _puzzles(stage: Stage) -> list[Tile]:
    names, levels = campaign_names(), set[Path]()
    for name in names:
        with contextlib.suppress(TetrisError):  # Its own tile reports the error.
            levels.update(load_campaign(name).puzzles)
    paths = [path for path in PUZZLES.names().values() if path not in levels]
    art = "tt.oo.ss tt.oo.ss ........ JJ.ll.zz JJ.ll.zz"
    every = _link(
        tr("All puzzles"), tr("Paste one, or edit one"), art, partial(open_puzzles, stage)
    )
    loose = (PuzzleTile(stage, paths, index) for index in range(len(paths)))
    return [*(CampaignTile(stage, name) for name in names), every, *loose]


def _bundles(stage: Stage) -> Tile:
    art = "..iiiiii.. ..i.OO.i.. ..i.OO.i.. ..iiiiii.."
    return _link(tr("Bundles"), tr("Install, and uninstall"), art, partial(open_bundles, stage))


def _mods(stage: Stage) -> Tile:
    art = "...T...... ..TTT..z.. ......zzz. XXXX.XXzXX"
    act, note = partial(open_mods, stage), mod_titles(stage)
    return _link(tr("Mods"), tr("Change how it plays"), art, act, note)


def _arcade(stage: Stage) -> list[Tile]:
    offers = (each for each in mode_offers() if not each.is_drill and each.key != JOURNEY)
    return [*(OfferTile(stage, each) for each in offers), _bundles(stage)]


def _custom(stage: Stage) -> list[Tile]:
    art = "JJJJoooooo .......... SSSSSSSlll .......... TTzzzzzzzz"
    act = partial(open_setup, stage)
    set_up = _link(tr("Set up a game"), tr("Rules, size and shapes"), art, act)
    return [OwnGameTile(stage), set_up, _mods(stage)]


def _lesson(stage: Stage, name: str, label: str, about: str, art: str) -> Tile:
    note = tr_context("a finished lesson", "Done") if stage.achievements.has_finished(name) else ""
    return _link(label, about, art, partial(open_lesson, stage, name), note)


def _first_steps(stage: Stage) -> list[Tile]:
    keys = "....OO.... ....OO.... .......... XXXXooXXXX XXXXooXXXX"
    stacking = ".......... .......... OOJJJXXll. OOXXJXXXl. XXXXXXXXl."
    question = "IIII ...I .III .... .O.."
    review = ".......... ..zz...... ...zz..oo. XXX.XX.ooX XXXXXX.XXX"
    return [
        _lesson(stage, KEYS_LESSON, tr("Lesson"), tr("The keys, in two minutes"), keys),
        _lesson(stage, STACKING_LESSON, tr("Stacking"), tr("Flat, and with no holes"), stacking),
        _practice(stage),
        _link(
            tr("Review a game"), tr("See what cost you most"), review, partial(open_replays, stage)
        ),
        _link(
            tr("How to play"), tr("Scoring, spins and keys"), question, partial(open_help, stage)
        ),
    ]


def _drills(stage: Stage) -> list[Tile]:
    return [OfferTile(stage, each) for each in mode_offers() if each.is_drill]


def _together(stage: Stage) -> list[Tile]:
    beaten = stage.achievements.ladder
    versus = "T.......J. TT......J. T.OO...JJ. SSOO..XXX. ZZZZ..X.XX"
    ladder = "........ZZ ......LLZZ ....OOLLZZ ..SSOOLLZZ IISSOOLLZZ"
    network = "III....OOO I.I.tt.O.O III....OOO"
    co_op = " ".join(mode_offer("co-op.co-op").picture)
    rung = tr("{beaten} of {bots} beaten", beaten=beaten, bots=RUNG_COUNT) if beaten else ""
    return [
        _link(tr("Versus"), tr("People and bots, here"), versus, partial(open_lobby, stage)),
        _link(
            tr("Co-op"), tr("One board, one score"), co_op, partial(open_lobby, stage, tr("Co-op"))
        ),
        _link(
            tr("Bot ladder"),
            tr("Challenge any of twelve"),
            ladder,
            partial(open_lobby, stage, tr("Bot ladder")),
            rung,
        ),
        _link(tr("Network"), tr("Host a room, or join one"), network, partial(open_network, stage)),
    ]


def _create(stage: Stage) -> list[Tile]:
    art, act = ".ZZ.ZZ. ZZZZZZZ .ZZZZZ. ..ZZZ.. ...z...", partial(stage.open, editor_for)
    return [
        _link(tr("Editor"), tr("Shapes, levels and rules"), art, act),
        _mods(stage),
        _bundles(stage),
    ]


def _progress(stage: Stage) -> list[Tile]:
    graph = "........I ......S.I ..J...S.I ..J.O.S.I T.J.O.S.I"
    podium = "...OOO... ...OOO... JJJOOO... JJJOOOLLL"
    arrow, people = "S.... SSS.. SSSSS SSS.. S....", ".O...I. ....... TTT.JJJ TTT.JJJ"
    return [
        _link(
            tr("Your progress"),
            tr("Totals, trends and rivals"),
            graph,
            partial(open_progress, stage),
        ),
        _link(tr("High scores"), tr("The best ten of each"), podium, partial(open_scores, stage)),
        _link(tr("Replays"), tr("Watch, review, take over"), arrow, partial(open_replays, stage)),
        _link(
            tr("Profiles"),
            tr("One for each of you"),
            people,
            partial(stage.open, ProfilesScreen),
            stage.settings.name,
        ),
    ]


SECTIONS: dict[str, dict[str, Shelf]] = {
    tr("Play"): {
        tr("Modes"): _modes,
        tr("Classics"): _classics,
        tr("Puzzles"): _puzzles,
        tr("Arcade"): _arcade,
        tr("Custom game"): _custom,
    },
    tr("Learn"): {tr("First steps"): _first_steps, tr("Drills"): _drills},
    tr("Together"): {tr("Together"): _together},
    tr("Create"): {tr("Create"): _create},
    tr("Progress"): {tr("Progress"): _progress},
}
