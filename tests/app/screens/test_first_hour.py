"""What a newcomer is shown, told and offered, and what those who need none of it keep."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests import model_players as model
from tests.app.screens.test_portrait import faults_of_layout, reached_by_arrows
from tests.app.screens.test_versus import PERSON, matched
from tests.support import DATA
from tests.user import User, finished_by_bot, first_run
from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.ui.figure_gate import unexplained_figures
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.watching import read_results
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.profile_settings import add_profile
from tetris_ecs.play.stored.settings import SettingsFile

JARGON = {"PPS", "APM", "FINESSE", "PACE", "KEYS A PIECE", "PIECES A SECOND", "SPLITS"}
ALL = {"pps", "apm", "finesse", "pace", "keys"}


def begun(user, mode="marathon"):
    user.stage.change(countdown_seconds=0)
    return user.open(play_screen(user.stage, recipe_for(mode=mode, seed=1)))


def results_of(user, player, mode="marathon"):
    return results_after(user, begun(user, mode), player)


def results_after(user, screen, player):
    model.played_by(player, screen.game)
    screen.show_results()
    user.frame()
    return user.top


def jargon(user):
    return JARGON & set(user.texts)


def store(**figures):
    high_scores.add(record_of(Game(), "Ana", new_replay_path())._replace(**figures), [])


def test_a_beginner_meets_no_jargon_and_the_results_are_still_full(user, context):
    begun(user)
    assert jargon(user) == set()
    report = results_of(user, model.masher).report
    assert jargon(user) == set()
    assert [label for label, *_ in report.figures] == ["Pieces", "Time", "Lines", "Level"]
    assert {"Fullest row", "Pieces with no hole", "A hole"} <= set(user.texts)
    assert unexplained_figures(User(context).stage) == ALL


def test_the_coachs_button_opens_the_lesson_and_later_the_very_step(user):
    first_run(user)
    for title in ("Use the whole width", "Leave no holes"):
        results_of(user, model.masher)
        user.choose("Learn to stack")
        assert (user.top.step.title, len(user.stage.screens)) == (title, 2)
        user.stage.achievements.earn({"lesson stacking": 1})
        user.tap("escape")


def on_a_journey(user, way):
    screen = begun(user, "journey")
    user.click(way)
    return screen


def way_taken(user):
    user.frame(0.1)
    assert (user.top.recipe.setup.game, user.top.game.question) == ("journey.journey", None)
    return next(text for name, text, _ in read_results(user.top.game.board).cards if name == "Way")


def test_an_early_loss_offers_a_stroll_and_its_button_starts_one(user):
    first_run(user)
    results_of(user, model.middle_dropper)
    user.choose("Take a Stroll")
    assert (way_taken(user), len(user.stage.screens)) == ("Stroll", 2)
    assert user.stage.settings.last_played == "journey.journey"


def test_so_does_an_early_loss_on_a_harder_way_of_journey(user):
    screen = on_a_journey(user, "Hike")
    assert way_taken(user) == "Hike"
    assert results_after(user, screen, model.masher).tip.topic == "holes"
    user.choose("Take a Stroll")
    assert way_taken(user) == "Stroll"


def test_a_win_with_a_bad_stack_keeps_its_own_card_and_gets_a_small_tip(user, write):
    mode = write("home/modes/brief.toml", "[goal]\nseconds = 16\nsurvive = true")
    user.resize(800, 600)
    results = results_of(user, model.masher, mode)
    assert (results.play.game.won, results.tip.topic) == (True, "holes")
    assert {"HOW IT ENDED", "A row with a hole in it cannot clear."} <= set(user.texts)
    user.choose("Learn it")
    assert user.top.lesson.name == "stacking"


def test_a_strong_players_history_spares_them_the_coach(user):
    store(lines=40, pieces=102, ticks=60 * 50)
    for _ in range(3):
        store(lines=0, pieces=11, ticks=200)
    assert [each.lines for each in history.latest_games()] == [0, 0, 0, 40]
    results_of(user, model.middle_dropper)
    assert not {"WHAT TO PRACTISE", "Take a Stroll"} & set(user.texts)


def test_a_figure_appears_with_its_meaning_and_stays_for_that_profile_alone(user, context):
    results_of(user, model.wasteful_presser)
    assert (jargon(user), "NEW FIGURE" in user.texts) == ({"FINESSE"}, True)
    assert unexplained_figures(user.stage) == ALL  # Nobody reads so fast.
    user.wait(2.2)
    user.stage.close()
    begun(later := User(context))
    assert jargon(later) == {"FINESSE"}
    results_of(later, model.wasteful_presser)
    assert jargon(later) == {"FINESSE", "PPS", "PIECES A SECOND"}
    later.stage.back_to(None)
    later.stage.switch_profile(add_profile("Bo"))
    assert unexplained_figures(later.stage) == ALL


def test_a_skilled_newcomer_has_every_figure_before_the_first_game_ends(user, context):
    game = begun(user, "sprint").game
    pilot = Pilot(game, "normal", 3)
    while game.lines < 30:
        pilot.play()
        game.tick()
    user.frame(0)
    assert jargon(user) == {"PPS", "FINESSE"}
    finished_by_bot(user)
    assert jargon(user) == JARGON - {"APM", "PACE"}
    assert unexplained_figures(User(context).stage) == set()


@pytest.mark.parametrize(
    ("path", "left"),
    [
        ("Learn/Drills/Digging", ALL),
        ("Learn/How to play/The figures", set()),
        ("Learn/How to play/Finesse", ALL - {"finesse"}),
        ("Learn/How to play", ALL),
        ("Learn/Lesson", ALL),
    ],
)
def test_only_a_page_that_explains_them_brings_the_figures(user, context, path, left):
    first_run(user).visit(path)
    assert unexplained_figures(User(context).stage) == left


def test_a_match_has_its_figures_from_the_start(user):
    matched(user, PERSON, PERSON)
    assert (jargon(user), unexplained_figures(user.stage)) == ({"APM", "PPS"}, ALL)


def test_the_settings_give_every_figure_or_none_or_wait_again(user):
    first_run(user).visit("Settings")
    user.go_to("Live figures")
    for value, shown in ((True, {"PPS", "FINESSE"}), (False, set()), ("explained", set())):
        user.tap("right")
        user.stage.save_all()
        begun(user)
        assert (SettingsFile().settings.figures, jargon(user)) == (value, shown)
        user.stage.pop()


@pytest.mark.parametrize("folder", ["home", "two-profiles", "whole-home"])
def test_a_player_from_an_earlier_release_keeps_every_figure(home, context, folder):
    shutil.copytree(DATA / "stored" / folder, home, copy_function=shutil.copyfile)
    assert unexplained_figures(User(context).stage) == set()
    store()
    assert unexplained_figures(User(context).stage) == set()


def test_one_game_from_the_release_before_is_enough(home, context):
    store()
    with closing(sqlite3.connect(home / "scores.db")) as database, database:
        database.execute("DELETE FROM achievements")
    assert unexplained_figures(User(context).stage) == set()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (720, 1280)])
@pytest.mark.parametrize("player", [model.masher, model.row_hoarder, model.wasteful_presser])
def test_a_newcomers_results_fit_the_window(user, player, size):
    menu = results_of(user, player).menu
    user.resize(*size)
    assert faults_of_layout(user) == []
    assert reached_by_arrows(menu) == set(menu.widgets)
