import datetime

import pytest

from tests.user import User, at_title, finished_by_bot, first_run, playing
from tetris_ecs import Game, Tally
from tetris_ecs.app.screens.home.shelves import SECTIONS
from tetris_ecs.app.screens.options.offered import medals_held
from tetris_ecs.app.ui.spatial import SpatialMenu
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.profile_settings import add_profile
from tetris_ecs.play.stored.records import replays_folder


def loaded(user):
    while not all(tile.is_loaded for tile in user.top.tiles if tile in user.top.menu.boxes):
        user.frame()
    return {tile.label: tile for tile in user.top.tiles}


def on_date(monkeypatch, day):
    for module in ("options.offered", "home.game_tiles"):
        monkeypatch.setattr(
            f"tetris_ecs.app.screens.{module}.today", lambda: datetime.date(2026, 5, day)
        )


def test_a_first_run_offers_the_lesson_and_enter_still_starts_a_game(user):
    assert "New here?" in at_title(user).texts
    user.tap("enter")
    assert user.top.recipe.setup.mode.name == "Marathon"
    user.tap("space " * 16 + "enter escape")
    assert ("New here?" in user.texts, "Your totals" in user.texts) == (False, True)


@pytest.mark.parametrize("remembered", ["", "practice", "More games", "gone.gone"])
def test_journey_is_the_first_tile_and_has_the_focus_unless_another_was_played(user, remembered):
    user.stage.change(last_played=remembered)
    home = first_run(user).top
    assert (home.shelf, len(home.tiles), user.notices) == ("Modes", 8, "")
    assert home.menu.focused is home.tiles[0]
    user.tap("enter")
    assert user.top.recipe.setup.game == "journey.journey"


def test_the_other_whole_games_are_in_the_arcade_and_are_remembered_there(user):
    user.stage.change(last_played="pairs.pairs")
    home = first_run(user).top
    labels = {tile.label for tile in home.tiles}
    assert (home.shelf, home.menu.focused.label, "Journey" in labels) == ("Arcade", "Pairs", False)


def test_the_last_tile_is_remembered_on_its_own_shelf(user, context):
    at_title(user).visit("Classics/NES")
    user.stage.close()
    later = at_title(User(context))
    later.tap("enter")
    assert (later.stage.screens[0].shelf, later.top.recipe.setup.rules.name) == ("Classics", "NES")


def test_a_game_that_was_set_up_before_there_were_tiles_is_still_on_enter(write, context):
    write("home/settings.toml", '[game]\nrules = "casual"')
    user = at_title(User(context))
    user.tap("enter")
    assert user.top.recipe.setup.rules.name == "Casual"


def test_a_tile_s_options_replace_the_custom_game_only_once_one_is_changed(user):
    user.stage.change(game={"rules": "party", "seed": "abc"}, last_played="sprint")
    at_title(user).tap("o escape o")
    assert (user.stage.settings.game.seed, user.top.choice.mode) == ("abc", "sprint")
    user.fill_in("Seed", "7")
    assert (user.stage.settings.game.seed, user.stage.settings.game.mode) == ("7", "sprint")


def test_every_tile_has_a_picture_and_fits_its_words_in_a_small_window(user):
    user.resize(800, 600)
    painter = at_title(user).stage.painter
    for section, shelves in SECTIONS.items():
        for shelf in shelves.keys() - {"Puzzles", "Custom game"}:
            user.top.open(section, shelf)
            room = user.top.menu.boxes[user.top.tiles[0]].width - 24
            for tile in user.top.tiles:
                assert tile.picture and painter.measure(tile.about) <= room, tile.label


def test_a_tile_shows_the_best_and_its_medals_even_from_the_released_sprint(user):
    record = record_of(Game(mode="sprint"), "Ana", new_replay_path())
    high_scores.add(record._replace(rank_by="time", ticks=60 * 89), [])
    tiles = loaded(at_title(user))
    assert (tiles["Sprint"].note, tiles["Sprint"].medals) == ("1:29.00", (2, 3))
    assert (tiles["Ultra"].note, tiles["Ultra"].medals) == ("Not played", (0, 3))


def test_sprint_from_the_menu_holds_one_speed_and_the_released_mode_does_not(user):
    user.stage.change(game={"mode": "sprint:lines=12"})
    at_title(user).tap("enter")
    assert finished_by_bot(user).play.game.level == 1
    playing(user, mode="sprint:lines=12")
    assert finished_by_bot(user).play.game.level == 2


def test_the_daily_deal_goes_by_the_date_alone(user, context, monkeypatch):
    def deal(day, **settings):
        on_date(monkeypatch, day)
        (other := User(context)).stage.change(**settings)
        game = at_title(other).visit("Modes/Today").game
        return game.seed, game.checksum()

    assert deal(1) == deal(1, mods=["gift"], game={"rules": "nes", "seed": "3"}) != deal(2)
    assert deal(1)[0] == 2994445262  # In every release, or two players would differ.


def test_a_finished_daily_deal_ranks_apart_and_counts_towards_a_run(user, monkeypatch):
    on_date(monkeypatch, 1)
    seed = at_title(user).visit("Today").game.seed
    results = finished_by_bot(user)
    assert (results.outcome.record.title.endswith("daily 2026-05-01"), results.report.medals) == (
        True,
        3,
    )
    user.tap("r")
    assert user.top.game.seed == seed
    user.top.leave()
    on_date(monkeypatch, 2)
    user.top.uncover()
    tiles = loaded(user)
    assert (tiles["Today"].about, tiles["Today"].note) == ("1 day running", "Not played")
    assert tiles["Sprint"].note == "Not played"


def test_a_chosen_seed_ranks_apart_even_after_being_kept(user):
    user.stage.change(game={"seed": "7"})
    at_title(user).tap("enter space escape")
    user.choose("Leave")
    user.tap("enter escape" + " space" * 16)
    assert [each.title for each in high_scores.records()] == ["Marathon · Modern · 10×20 · seed 7"]


def test_drills_come_in_their_bundle_s_order_and_its_own_mods_go_unnamed(user):
    tiles = at_title(user).visit("Learn/Drills").tiles
    assert [tile.label for tile in tiles[:3]] == ["Finesse", "Digging", "T-spins"]
    assert "with" not in user.visit("T-spins").finish().record.title


def test_a_long_shelf_scrolls_by_arrows_and_by_the_wheel(user, write):
    for number in range(14):
        write(f"home/puzzles/mine-{number}.toml", "goal.lines = 1")
    at_title(user).tap("tab tab" + " down" * 5)
    assert user.top.menu.focused is user.top.tiles[16]
    for _ in range(5):
        user.stage.scroll(-1)
    user.frame()
    assert "All puzzles" in user.texts


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "path",
    [
        "Play",
        "Together/Versus",
        "Together/Bot ladder",
        "Progress/Your progress",
        "Progress/Profiles",
    ],
)
def test_a_pad_reaches_all_that_a_pointer_does(user, path):
    user.resize(200, 150)
    high_scores.add(record_of(Game(), "Ana", new_replay_path()), [])
    screen = at_title(user).visit(path)
    assert isinstance(screen.menu, SpatialMenu)
    hit_areas = {
        hit_area.label
        for hit_area in user.stage.hit_areas
        if not hit_area.label.startswith("legend")
    }
    reached, routes = {screen.menu.focused.key}, [[]]
    start, tab = screen.menu.focused.key, vars(screen).copy()
    tiles = getattr(screen, "tiles", None)
    for route in routes:
        for arrow in ("pad:up", "pad:down", "pad:left", "pad:right"):
            vars(screen).update(tab)  # An arrow may have opened another tab.
            if tiles:
                screen.grid.fill(tiles)
            screen.refresh(start)
            for key in route:
                screen.press(key)
            if not (screen.menu.focused.steps and arrow in ("pad:left", "pad:right")):
                screen.press(arrow)
            if (key := screen.menu.focused.key) in hit_areas - reached:
                reached.add(key)
                routes.append([*route, arrow])
    assert reached == hit_areas


def test_a_profile_is_added_chosen_and_removed(user):
    at_title(user).tap("enter space escape")
    user.choose("Leave")
    user.visit("Playing as")
    user.fill_in("New profile", "Bo")
    assert (user.screen, {"Bo", "New here?"} <= set(user.texts)) == ("TitleScreen", True)
    user.visit("Playing as")
    user.tap("delete")
    user.choose("Remove it")
    user.tap("escape")
    assert {"Player", "Continue"} <= set(user.texts)


def test_a_name_typed_over_a_result_does_not_rename_one_of_several_profiles(user):
    add_profile("Bo")
    playing(user)
    user.tap("space " * 16 + "enter")
    user.fill_in("Name", "Guest")
    assert (high_scores.records()[0].name, user.stage.settings.name) == ("Guest", "Player")


def test_older_replays_are_read_as_the_focus_nears_them_and_a_stray_file_is_found(
    user, monkeypatch
):
    monkeypatch.setattr("tetris_ecs.app.screens.records.replays.RECORDS_A_READ", 2)
    for score in (11, 22, 33):
        high_scores.add(record_of(Game(), "Ana", new_replay_path())._replace(score=score), [])
    Game().save_replay(replays_folder() / "from a friend.replay")
    screen = at_title(user).visit("Progress/Replays")
    assert ({"33", "22", "from a friend"} <= set(user.texts), "11" in user.texts) == (True, False)
    user.tap("down")
    assert {"33", "22", "11", "from a friend"} <= set(user.texts)
    user.tap("down k")
    assert (screen.menu.focused.record.score, screen.menu.focused.record.pinned) == (11, True)


def test_the_tables_of_high_scores_go_round_from_the_last_played(user):
    for mode in ("ultra", "zen", "marathon"):
        high_scores.add(record_of(Game(mode=mode), "Ana", new_replay_path()), [])
    at_title(user).visit("Progress/High scores")
    for key, mode in (
        ("right", "Zen"),
        ("right", "Ultra"),
        ("right", "Marathon"),
        ("left", "Ultra"),
    ):
        user.tap(key)
        assert any(text.startswith(mode) for text in user.texts)


def test_a_bundle_of_the_users_that_has_journeys_key_leaves_marathon_first(user, write):
    write("home/bundles/journey/bundle.toml", 'name = "Journey"')
    write("home/bundles/journey/modes/trek.toml", 'name = "Trek"')
    assert first_run(user).top.menu.focused.label == "Marathon"
    assert "It does not load." not in user.texts
    user.tap("enter")
    while not user.top.game.over:
        user.top.game.tap("hard_drop")
    user.top.show_results()
    user.frame()
    assert ("Learn to stack" in user.texts, "Take a Stroll" in user.texts) == (True, False)


@pytest.mark.parametrize("players", [2, 4])
def test_co_op_has_its_medals_for_any_number_of_players(user, players):
    screen = playing(user, mode="co-op", players=players)
    screen.game.tap("hard_drop")
    screen.game.board[Tally].score = 100_000
    screen.show_results()
    assert user.top.report.medals == 2
    assert medals_held(mode_offer("co-op.co-op")) == 2
