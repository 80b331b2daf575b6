"""Whole games and bundles in the window."""

import zipfile

import pytest

from tests.engine.modding.test_questions import ASKS
from tests.support import inside, play
from tests.user import at_title, playing
from tetris_ecs import Card
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.ui.keys import OF_PAD
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.settings import SeatChoice


@pytest.fixture
def archive(tmp_path):
    def archive(version=1, python=""):
        with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
            archive.writestr("bundle.toml", f'name = "Corners"\nversion = {version}')
            archive.writestr("modes/rush.toml", f'name = "Rush"\nsize = [{5 + version}, 9]')
            if python:
                archive.writestr("mods/more.py", python)
        return tmp_path / "c.zip"

    return archive


@pytest.mark.parametrize("keys", ["right enter", "left left space", "pad:right pad:a", "click"])
def test_a_card_is_taken_by_key_pad_or_mouse(user, mod_file, keys):
    game = playing(user, mods=[mod_file(ASKS)]).game
    user.wait(0.8)
    assert {"Which?", "Ten", "It is more.", "choose it"} <= set(user.texts)
    user.click("Ten") if keys == "click" else user.tap(keys)
    assert (game.score, game.pieces, game.question) == (10, 0, None)


def test_a_game_that_is_left_at_a_question_is_continued_there(user, mod_file):
    at_title(user)
    screen = playing(user, mods=[mod_file(ASKS)])
    user.wait(0.8)
    screen.leave()
    user.choose("Continue")
    assert "Which?" not in user.texts
    user.tap("escape enter")
    assert user.top.game.score == 1


def test_in_versus_each_seat_answers_with_its_own_keys(user, mod_file):
    user.stage.change(countdown_seconds=0)
    recipe = recipe_for(mods=[mod_file(ASKS)])
    match = user.open(MatchScreen(user.stage, recipe, [SeatChoice()] * 2, 1)).match
    user.wait(0.8)
    assert "Which? · 10" in user.texts
    user.tap("a right tab enter")
    assert [game.score for game in match.games] == [100, 10]


def test_a_dropped_bundle_installs_plays_upgrades_and_uninstalls(user, archive):
    open_file(at_title(user).stage, archive())
    user.frame()
    assert (user.screen, user.top.menu.focused.label) == ("GamesScreen", "Rush")
    user.tap("enter")
    assert (user.top.game.width, user.stage.settings.last_played) == (6, "corners.rush")
    user.top.leave()
    user.tap("o escape")
    user.fill_in("Install", f'"{archive(2)}"')
    assert (user.top.showcase.game.width, "version 2" in user.notices) == (7, True)
    user.tap("delete")
    user.choose("Uninstall it")
    assert "corners" not in bundles() and "Rush" not in user.texts
    user.tap("escape")
    user.visit("Custom game/Your game")
    assert user.screen == "SetupScreen"


def test_python_is_named_and_asked_about_before_it_runs(user, archive, tmp_path):
    code = (
        f"open({str(tmp_path / 'ran')!r}, 'w').close()\nimport tetris_ecs\nmod = tetris_ecs.Mod()"
    )
    open_file(at_title(user).stage, archive(python=code))
    user.frame()
    assert "mods/more.py" in " ".join(user.texts)
    user.tap("enter")
    assert ((tmp_path / "ran").exists(), "corners" in bundles()) == (False, False)
    open_file(user.stage, archive(python=code))
    user.choose("I trust it: install")
    assert "corners" in bundles()


def test_a_drop_in_the_middle_of_a_game_leaves_the_game_paused(user, archive):
    at_title(user).tap("enter")
    open_file(user.stage, archive())
    assert (user.screen, "Installed Corners" in user.notices) == ("PauseScreen", True)


def test_the_mods_screen_shows_titles_and_each_mod_at_work(user, mod_file, home):
    mod_file("mod = Mod(title='Big bang')\n@mod.system(Phase.SCORE)\ndef boom(board): 1 / 0")
    at_title(user).visit("Create/Mods")
    labels = [row.label for row in user.top.menu.widgets]
    assert labels[:4] == ["All spin", "Big bang", "Cascade", "Color match"]
    assert "Pairs" not in labels
    user.choose("Big bang")
    assert "ZeroDivisionError" in user.top.showcase.problem
    user.go_to("Wind")
    game = user.top.showcase.game
    assert ([mod.name for mod in game._world.schedule.mods], game.pieces >= 8) == (["wind"], True)
    assert not any(".py" in text or str(home) in text for text in user.texts)
    ticks = game.ticks
    user.wait(0.2)
    assert game.ticks > ticks


def test_a_whole_game_is_set_up_by_its_settings_and_keeps_its_own_rules(user):
    user.stage.change(game={"rules": "nes", "width": 20})
    at_title(user).visit("Arcade")
    user.go_to("Pairs")
    user.tap("o")
    assert [row.label for row in user.top.menu.widgets] == [
        "Start",
        "Mode",
        "Colors",
        "Puzzles",
        "Seed",
        "Mods",
    ]
    user.go_to("Colors")
    user.tap("right")
    user.choose("Start")
    assert (user.top.game.width, user.top.recipe.mods[0].values) == (6, {"colors": 5})
    assert "Four of a colour" in " ".join(user.texts)


def test_a_game_that_bots_cannot_play_says_why_it_has_no_hints(user, write):
    mod = write("own.py", 'from tetris_ecs import Mod\nmod = Mod(no_bots="it needs the mouse")')
    screen = playing(user, mods=[mod])
    user.tap("h")
    assert "no hints, since a bot cannot play this: it needs the mouse" in user.notices
    assert not screen.hint.used


def test_co_op_seats_the_lobbys_people_with_their_keys_and_pads(user):
    seats = [SeatChoice(name="Ann"), SeatChoice(name="Bo"), SeatChoice(name="Cy", device="pad 1")]
    user.stage.change(versus={"mode": "co-op"}, seats=[*seats, SeatChoice(bot="tbp:outside")])
    at_title(user).visit("Together/Versus")
    user.choose("Start")
    assert "It needs: a board of its own" in user.notices
    user.stage.change(seats=seats)
    user.choose("Start")
    game, board = user.top.game, user.top.game.board
    user.tap("e")
    user.tap(f"pad:leftshoulder{OF_PAD}1")
    assert [board.held_by(each) is not None for each in board.players] == [True, False, True]
    user.tap("space")
    assert (game.pieces, "Piece 2 · Bo" in user.texts) == (1, True)
    user.tap("escape")
    user.choose("Leave")
    user.tap("escape")
    user.choose("Continue")
    user.tap("escape tab")
    assert (user.screen, user.top.game.pieces) == ("PlayScreen", 2)


def test_standings_show_the_figure_that_the_game_ranks_by(user):
    user.stage.change(countdown_seconds=0)
    screen = user.open(MatchScreen(user.stage, recipe_for(mode="rogue"), [SeatChoice()] * 2, 1))
    while not screen.match.over:
        user.tap("tab")
    user.wait(3)
    assert (user.screen, "STAGE" in user.texts) == ("StandingsScreen", True)


def test_with_no_corner_how_to_play_is_on_the_board_under_any_cards_for_three_pieces(user):
    user.resize(400, 300)
    game = playing(user, mode="rogue", seed=1).game
    with inside(game):
        game.board.ask("Which?", ["This"])
    user.frame()
    [place] = [n for n, text in enumerate(user.texts) if text.startswith("Clear a stage")]
    assert place < user.texts.index("Which?")
    game.choose(0)
    play(game, "left hard_drop hard_drop hard_drop")
    user.frame()
    assert not any(text.startswith("Clear a stage") for text in user.texts)


@pytest.mark.parametrize("pixels", [(400, 300), (320, 180)])
def test_each_of_four_who_share_a_board_sees_all_of_their_keys(user, pixels):
    user.resize(*pixels)
    user.open(PlayScreen(user.stage, recipe_for(mode="co-op", players=4)))
    assert user.texts.count("hold") == 4


def test_a_line_break_in_a_card_starts_a_line(user):
    game = playing(user).game
    with inside(game):
        game.board.ask("Which?", [Card("Anvil", "More.\nPrice: less.")])
    user.wait(0.1)
    assert {"More.", "Price: less."} <= set(user.texts)
