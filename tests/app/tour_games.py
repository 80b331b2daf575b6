"""The tour's scenes of one player's games: in play, paused, and at their results."""

from tests.app.touring import back_to, own_file, pick, played_by_bot, topped_out, until
from tests.resources.travellers import HIKE, NAMES, answer, at, journey, own
from tests.support import play
from tests.user import at_title, playing
from tetris_ecs.app.screens import navigator
from tetris_ecs.app.screens.options.offered import start_offer
from tetris_ecs.content.offers import classic_offers, daily_offer, mode_offer, mode_offers
from tetris_ecs.play.timeline import Timeline

_MODES = ("marathon", "sprint", "ultra", "dig", "zen", "endless")
_OFFERS = {
    each.key.rpartition(".")[2].replace(" ", "-"): each
    for each in (*map(mode_offer, _MODES), daily_offer(), *classic_offers(), *mode_offers())
    if each.title not in ("Journey", "Co-op")
}


def game(user, which):
    start_offer(user.stage, _OFFERS[which])
    yield from _to_the_results(user)


def _to_the_results(user):
    screen = user.top
    user.frame(0.1)
    yield "start"
    topped_out(screen.game, 4)
    user.frame(0.1)
    user.tap("escape")
    yield "paused"
    back_to(user, screen)
    topped_out(screen.game, 200)
    user.frame(0.1)
    yield "later"
    screen.show_results()
    user.frame(0.1)
    yield "results"


def a_race_against_the_best(user):
    for _ in range(2):
        screen = playing(user, mode="sprint:lines=4", seed=1)
        played_by_bot(screen.game, 8)
        user.frame(0.1)
        yield "in play"
        played_by_bot(screen.game, 99)
        user.wait(0.3)
        yield "won"
        screen.show_results()
        user.wait(0.5)
        yield "results"


def the_coach(user):
    screen = playing(user, seed=1)
    for _ in range(3):
        play(screen.game, "left " * 6 + "hard_drop")
    screen.show_results()
    user.wait(0.5)
    yield "a tip"
    pick(user, "Drill it")
    user.tap("left right left right space")
    yield "its drill"


def practice(user):
    user.stage.change(screen_buttons=True)
    screen = at_title(user).visit("Learn/Practice")
    user.tap("h")
    user.wait(0.3)
    yield "with a hint and buttons"
    user.tap("escape")
    yield "paused"
    pick(user, "Practice tools")
    yield "tools"
    pick(user, "Copy a fumen")
    pick(user, "Paint the board")
    yield "painting"
    back_to(user, screen)
    user.stage.clipboard.text = "v115@vhBRQJAgH"
    user.chord("lctrl", "v")
    yield "a fumen's pages"


def party_rules(user):
    playing(user, rules="party", seed=1)
    yield "start"
    user.top.bomb.toggle()
    yield "aiming a bomb"


def co_op(user):
    at_title(user).visit("Together/Co-op")
    yield "lobby"
    pick(user, "Start")
    yield from _to_the_results(user)


def _show(user, game):
    user.stage.back_to(None)
    return user.open(navigator.play_screen(user.stage, game.recipe, branch=lambda: Timeline(game)))


def journey_cards(user):
    playing(user, mode="journey")
    user.wait(0.8)
    yield "the ways"
    _show(user, answer(journey(furthest=3, stamps=[[0, 0], [0, 1]]), HIKE))
    user.wait(0.8)
    yield "the places"


def journey_places(user):
    for place in NAMES:
        screen = _show(user, answer(journey(furthest=7), HIKE, NAMES.index(place)))
        user.wait(0.8)
        yield f"{place}, its title"
        screen.game.tick(200)
        played_by_bot(screen.game, 5)
        user.frame(0.1)
        yield place
    topped_out(screen.game, 60)
    user.wait(0.8)
    yield "a tumble"


def journey_ending(user):
    screen = _show(user, game := at(NAMES[-1]))
    own(game, "Trip").lines_to_go = 1
    while not game.lines:
        played_by_bot(game, 1)
    for second in range(4, 120, 4):
        if game.over or game.question:
            break
        user.wait(4)
        yield f"after {second} seconds"
    screen.show_results()
    user.wait(0.5)
    yield "results"


def rogue_upgrades(user):
    game = playing(user, mode="rogue", seed=1).game
    for number in range(2):
        played_by_bot(game, 200)
        user.wait(0.8)
        yield f"question {number + 1}"
        game.choose(0)
        game.tick()
    yield "with upgrades"


def lesson(user, which):
    at_title(user)
    navigator.open_lesson(user.stage, which)
    screen, number = user.top, None
    user.tap("c")
    yield "a miss"
    user.tap("space")
    while user.top is screen:
        if screen.number != number:
            number = screen.number
            yield f"step {number + 1}"
        if "next key" in [each.label for each in user.stage.hit_areas]:
            user.click("next key")
        else:
            user.frame(0.25)
    yield "finished"


def a_campaign(user):
    at_title(user).visit("Puzzles/1-first-moves")
    user.tap("right enter")
    yield "a level is locked"
    user.tap("left enter")
    yield "a level"
    user.tap("right right right space enter")
    yield "won"
    pick(user, "Next puzzle")
    topped_out(user.top.game)
    user.top.show_results()
    yield "lost"


def the_inspector(user):
    screen = playing(user, mods=["wind"], seed=1)
    user.tap("f3 space f6")
    yield "open"
    user.tap("f8 f7 f5")
    yield "reloaded"
    screen.pause()
    yield "paused"


def a_broken_mod(user):
    code = "from tetris_ecs import *\nmod = Mod()\n@mod.system(Phase.SCORE)\ndef bo(board): 1 / 0"
    playing(user, mods=[own_file("mods/ana.py", code)])
    until(user, lambda: user.screen == "ModErrorScreen")
    yield "its error"


SCENES = {game: _OFFERS, lesson: ("keys", "stacking")} | dict.fromkeys(
    (
        *(a_race_against_the_best, the_coach, practice, party_rules, co_op, journey_cards),
        *(journey_places, journey_ending, rogue_upgrades, a_campaign, the_inspector, a_broken_mod),
    ),
    (),
)
