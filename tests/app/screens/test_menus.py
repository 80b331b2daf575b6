import pytest

from tests.user import User, at_title, near, playing
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores
from tetris_ecs.view.render.components import Bump


def lose(user):
    while not user.top.game.over:
        user.tap("space")


def open_settings(user, row):
    at_title(user).visit("Settings")
    user.choose(row)


def test_enter_on_the_title_starts_a_game_and_set_up_is_remembered(user, context):
    at_title(user).visit("Custom game/Set up a game")
    user.go_to("Width")
    user.tap("right right")
    user.go_to("Shapes")
    user.tap("right")
    user.fill_in("Seed", "7")
    user.stage.close()
    later = at_title(User(context))
    later.tap("enter")
    setup = later.top.game.board.setup
    assert (setup.width, setup.pack.name, setup.seed) == (12, "Pentominoes", 7)


def test_a_result_is_stored_at_once_under_the_last_name_and_can_be_renamed(user):
    screen = playing(user, seed=1)
    lose(user)
    [record] = high_scores.records()
    assert (user.screen, record.name, record.score) == ("PlayScreen", "Player", screen.game.score)
    user.tap("enter")
    user.fill_in("Name", "Мария")
    user.tap("r")
    lose(user)
    assert [each.name for each in high_scores.records()] == ["Мария", "Мария"]


def test_a_name_can_be_pasted(user):
    open_settings(user, "Name")
    user.stage.clipboard.text = "李雷\n"
    user.chord("lctrl", "v")
    user.tap("enter")
    assert user.stage.settings.name == "李雷"


def test_a_disk_that_takes_nothing_gives_a_notice_and_play_goes_on(user, home):
    home.write_text("A file where the folder should be.")
    screen = playing(user, seed=1)
    lose(user)
    assert "cannot be saved" in user.notices
    user.tap("enter enter")
    assert (user.top, screen.game.over) == (screen, False)


def test_a_clash_names_the_other_owner_and_defaults_come_back(user):
    open_settings(user, "Controls")
    user.choose("Move left")
    user.tap("c")
    assert "“Hold”" in " ".join(user.texts)
    user.tap("c")
    assert user.stage.controls.keys("left") == ["pad:left", "pad:stick_left", "c"]
    assert "c" not in user.stage.controls.keys("hold")
    user.choose("Restore the defaults")
    assert user.stage.controls.command("c") == "hold"


def test_on_screen_buttons_play_the_game(user):
    user.stage.change(screen_buttons=True)
    game = playing(user, queue="T").game
    for button in ("left", "rotate_cw", "hard_drop"):
        user.click(f"touch:{button}")
    assert game.rows()[-3:] == ("...T......", "...TT.....", "...T......")


@pytest.mark.parametrize("keys", ["b left up space", "pad:x pad:left pad:up pad:a"])
def test_a_bomb_is_aimed_by_keys_and_shows_its_reach_first(user, keys):
    screen = playing(user, rules="party", size=(8, 12), board=["XXXXXXX."] * 6)
    *aim, fire = keys.split()
    plain = user.cell_color(screen.viewport, 1, 5)
    user.tap(" ".join(aim))
    assert user.cell_color(screen.viewport, 1, 5)[0] > plain[0] + 40
    assert screen.game.rows()[-6] == "XXXXXXX."
    user.tap(fire)
    assert screen.game.rows()[-6:-2] == ("X.....X.", "XX...XX.", "XXX.XXX.", "XXXXXXX.")
    assert screen.game.pieces == 0


def test_a_continued_game_is_whole_and_its_replay_is_one_piece(user, home):
    at_title(user).tap("enter")
    user.tap("left space c x space")
    rows, held = user.top.game.rows(), user.top.game.held
    user.tap("escape")
    user.choose("Leave")
    user.choose("Continue")
    user.tap("escape")
    assert (user.top.game.rows(), user.top.game.held) == (rows, held)
    lose(user)
    playback = Playback(high_scores.records()[0].replay_path)
    playback.seek(playback.length)
    assert (playback.desync, playback.games[0].rows()) == (None, user.top.game.rows())
    assert not list(home.glob("kept/*"))


def test_the_rules_suggest_a_theme_and_the_players_own_wins(user, home, write):
    playing(user, rules="gameboy")
    assert near(user.color_at(4, 400), "#cfe08a", 1)
    write("home/themes/sea.toml", '[colours]\nground = "navy"')
    user.stage.change(theme="sea")
    user.frame()
    assert near(user.color_at(4, 400), "#000080", 1)


def test_a_broken_theme_is_named_and_the_default_is_used(user, write):
    write("home/themes/sea.toml", '[colors]\ngrund = "navy"')
    user.stage.change(theme="sea", backdrop=False)
    at_title(user)
    assert "Did you mean 'ground'" in user.notices
    assert near(user.color_at(4, 400), "#0e1018", 1)


@pytest.mark.parametrize("calm", [False, True])
def test_calm_effects_do_not_shake(user, calm):
    user.stage.change(calm=calm)
    screen = playing(user)
    user.tap("space")
    assert (screen.entity.get(Bump).depth == 0) == calm
