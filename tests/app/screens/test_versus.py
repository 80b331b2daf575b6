import gc

import pytest

from tests.app.ui.test_pads import click, plug_in
from tests.support import left
from tests.user import User, at_title, playing
from tetris_ecs import Game, Match, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.screens.versus.standings import StandingsScreen
from tetris_ecs.app.screens.versus.summaries import PlayerTotals
from tetris_ecs.app.ui.controls import COMMANDS, SHARED
from tetris_ecs.app.ui.pads import Pads
from tetris_ecs.app.ui.players import LAYOUTS
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.match import still_playing
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.routing import Aim, Router
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.performance import Performance
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import arrange

PERSON, BOT = SeatChoice(), SeatChoice(bot="normal")


def matched(user, *seats, first_to=1, **options):
    user.stage.change(countdown_seconds=0)
    return user.open(MatchScreen(user.stage, recipe_for(**options), seats, first_to))


def lose(user, game, key):
    while not game.over:
        user.tap(key)


def test_the_three_layouts_are_clash_free_and_need_no_number_pad(user):
    keys = " ".join(LAYOUTS.values()).split()
    keys += [key for each in COMMANDS if each.name in SHARED for key in each.keys]
    assert len(set(keys)) == len(keys)
    assert not [key for key in keys if key.startswith("num")]
    games = matched(user, PERSON, PERSON, PERSON, queue="T").match.games
    user.tap("a j j right")
    assert [left(game) for game in games] == [2, 1, 4]


def test_the_lobby_is_remembered_and_a_seat_binds_its_own_keys(user, context):
    at_title(user).visit("Together/Versus")
    user.choose("Add a person")
    user.choose("seat 2")
    user.fill_in("Name", "Bo")
    user.go_to("Speed")
    user.tap("right")
    user.choose("Change the keys")
    user.choose("Move left")
    user.tap("a")
    assert "A belongs to Player" in " ".join(user.texts)
    user.tap("f")
    user.stage.close()
    later = at_title(User(context))
    later.visit("Together/Versus")
    later.choose("Start")
    games = later.top.match.games
    before = left(games[1])
    later.tap("f")
    assert (later.top.round.names, before - left(games[1])) == (["Player", "Bo", "Normal"], 1)
    assert [game.board.row_cost() for game in games] == [60_000_000, 48_000_000, 60_000_000]


@pytest.mark.parametrize(
    "kinds, ticks",
    [(["normal", "easy", "survivor"], [50, 51, 52]), (["normal"] * 3, [50, 53, 56])],
    ids=["due on one tick", "of one kind"],
)
def test_bots_at_one_pace_take_turns_to_drop(user, monkeypatch, kinds, ticks):
    # So that the machine's speed makes no odds.
    monkeypatch.setattr("tetris_ecs.app.screens.versus.bot_seats.BOTS_FRAME_SECONDS", 9)
    games = matched(user, *[SeatChoice(bot=kind, pace=1.2) for kind in kinds]).match.games
    locks = []
    while len(locks) < 3:
        user.frame()
        locks += [games[0].ticks] * (sum(game.pieces for game in games) - len(locks))
    assert locks == ticks


def test_a_bot_keeps_its_pace_though_it_is_late_to_think():
    def ticks_of_locks(lateness):
        game, found = Game(seed=1, queue="O" * 4), [0]
        pilot = Pilot(game, "normal", pace=0.5)
        while game.pieces < 3:
            (pilot.play if game.ticks >= found[-1] + lateness else pilot.act)()
            game.tick()
            if game.pieces == len(found):
                found.append(game.ticks)
        return found

    assert ticks_of_locks(4) == ticks_of_locks(0) == [0, 120, 240, 360]


@pytest.mark.parametrize("is_left", [False, True])
def test_full_collections_wait_for_the_end_of_a_round(user, is_left):
    screen = matched(user, PERSON, BOT, first_to=2)
    user.tap("left")
    assert gc.get_threshold()[1:] == (1, 10_000)
    if is_left:
        screen.leave()
    else:
        lose(user, screen.match.games[0], "space")
    assert gc.get_threshold()[1:] == (10, 10)


def test_two_seats_with_one_key_are_refused(user):
    with pytest.raises(TetrisError, match="both have A"):
        matched(user, SeatChoice(device="left"), SeatChoice(device="left"))


def test_the_keyboard_test_shows_what_is_held(user):
    at_title(user).visit("Together/Versus")
    user.choose("Test the keyboard")
    for key in ("a", "space", "up"):
        user.stage.press(key)
    user.frame()
    assert "Held now: A, Space, ↑" in user.texts


def test_each_pad_has_its_seat_and_retakes_it_when_plugged_in_again(user):
    pads = Pads(user.stage)
    first, second = plug_in(pads), plug_in(pads)
    screen = matched(user, SeatChoice(device="pad 1"), SeatChoice(device="pad 2"), queue="T")
    pads.on_disconnect(first.pad)
    assert user.top.title == "Paused"
    click(user, second.a)  # Resume.
    click(user, second.a)
    assert (user.top, [game.piece.rotation for game in screen.match.games]) == (screen, [0, 1])
    again = plug_in(pads)
    again.a.value = second.a.value = 1
    user.frame()
    assert [game.piece.rotation for game in screen.match.games] == [1, 2]


def test_first_to_two_records_each_score_and_is_one_replay(user, cli):
    screen = matched(user, PERSON, PERSON, first_to=2, size=(6, 6))
    for key, seat in (("tab", 0), ("enter", 1), ("tab", 0)):
        lose(user, screen.match.games[seat], key)
        user.wait(2.8)
    assert (user.screen, user.top.title) == ("StandingsScreen", "Player 2 wins")
    [path] = {record.replay_path for record in high_scores.records()}
    assert (len(high_scores.records()), len(Playback(path).rounds)) == (6, 3)
    assert "play as recorded" in cli("replay", path, "--verify").out
    user.tap("r")
    assert (user.top, [each.wins for each in screen.round.contestants]) == (screen, [0, 0])


def test_a_score_is_recorded_as_soon_as_its_person_goes_out(user):
    screen = matched(user, PERSON, BOT, BOT)
    lose(user, screen.match.games[0], "space")
    [record] = high_scores.records()
    assert (screen.match.over, record.name, record.replay_path.exists()) == (False, "Player", True)


def test_a_restart_needs_r_to_be_held(user):
    screen = matched(user, PERSON, BOT)
    match = screen.match
    user.tap("r")
    user.wait(1.5)
    assert screen.match is match
    user.stage.press("r")
    user.wait(1.2)
    assert screen.match is not match


def test_each_person_aims_their_own_bomb(user):
    games = matched(
        user, PERSON, PERSON, rules="party", size=(8, 12), board=["XXXXXXX."] * 4
    ).match.games
    user.tap("comma left a enter")
    assert [game.rows()[-3] for game in games] == ["XXXXXXX.", "X.....X."]


def test_a_person_chooses_a_target(user):
    screen = matched(user, PERSON, BOT, BOT, queue="I", board=["X"] + ["XXXXXXXXX."] * 4)
    screen.source.bots.pilots.clear()
    with world_of(board := screen.match.games[2].board):
        board.add_block(0, 9)
    user.tap("t t x right right right right space")
    user.frame()
    assert "attack the highest stack" in user.texts
    assert [len(game.board[Incoming].attacks) for game in screen.match.games] == [0, 0, 1]


def test_the_garbage_handicap_carries_its_remainder_and_an_attacker_can_be_answered():
    post, playing = Router([1, 0.5, 1]), still_playing(Match(3).games)
    post.seats[1].aim = post.seats[2].aim = Aim.ATTACKER
    sent = [post.route(0, "all", ("garbage", 1), playing) for _ in range(2)]
    assert sent == [[(2, ("garbage", 1))], [(1, ("garbage", 1)), (2, ("garbage", 1))]]
    assert [post.target(seat, playing) for seat in (1, 2)] == [0, 0]


@pytest.mark.parametrize(("people", "bots"), [(2, 0), (1, 2), (1, 31), (4, 12), (32, 0), (0, 32)])
def test_boards_tile_the_window_and_people_are_larger(people, bots):
    area = Box(0, 0, 1280, 660)
    wells = [each.well.scaled(each.zoom) for each in arrange(area, people, bots, 10, 20, 1, 44)]
    assert len(wells) == people + bots
    for index, well in enumerate(wells):
        assert area.holds(well.x, well.y) and area.holds(well.right, well.bottom)
        assert well.height == pytest.approx(2 * well.width)
        assert not any(other.holds(well.mid_x, well.mid_y) for other in wells[:index])
    assert not (people and bots) or wells[0].width > wells[-1].width


def test_bots_alone_can_be_watched_faster(user):
    screen = matched(user, SeatChoice(bot="easy"))
    user.tap("right " * 5)
    before = screen.match.games[0].ticks
    for _ in range(10):
        user.frame()
    assert (screen.source.speed, screen.match.games[0].ticks - before > 40) == (16, True)


def test_a_bot_plays_behind_the_title(user):
    at_title(user).wait(3)
    assert user.top.bot.pilot.game.pieces >= 2


def test_the_hint_shows_the_bots_move_and_marks_the_game(user):
    screen = playing(user, queue="I", board=["X"] + ["XXXXXXXXX."] * 4, rules="casual")
    plain = user.cell_color(screen.viewport, 9, 2)
    user.tap("h")
    for _ in range(60):
        user.frame(0.001)
    assert sum(user.cell_color(screen.viewport, 9, 2)) > sum(plain) + 100
    assert screen.finish().record.title.endswith("assisted")


def test_a_room_is_hosted_from_the_menu_and_closed_on_leaving(user):
    user.stage.change(host_address="127.0.0.1", host_port=0)
    at_title(user).visit("Together/Network")
    user.choose("Open a room")
    user.wait(0.2)
    host = user.top.room.host
    assert {f"127.0.0.1:{host.listener.port} · code", host.reception.code} <= set(user.texts)
    user.choose("Add a bot: easy")
    user.choose("Ready")
    user.wait(0.4)
    assert (user.screen, user.top.round.names) == ("RoundScreen", ["Player", "Easy"])
    user.tap("escape")
    user.choose("Leave the room")
    assert (user.screen, host.listener._thread.is_alive()) == ("NetworkScreen", False)


@pytest.mark.parametrize("first", "IOTSZJL")
def test_bots_of_one_kind_do_not_mirror_each_other(user, first):
    screen = matched(user, BOT, BOT, BOT, queue=first + "IOTSZJL".replace(first, ""))
    screen.arena.start()
    for _ in range(180):
        for pilot in screen.source.bots.pilots.values():
            pilot.play()
        screen.match.tick()
    assert len({game.rows() for game in screen.match.games}) == 3


def test_a_shape_drawn_in_the_pause_joins_every_players_pool(user):
    screen = matched(user, PERSON, BOT)
    user.tap("escape")
    user.choose("Draw a new shape")
    user.tap("space enter")
    user.choose("Don't save")
    assert user.top is screen
    assert ["Shape" in world_of(game).shape_set.pool for game in screen.match.games] == [
        True,
        True,
    ]


def test_a_host_has_the_room_in_its_first_frame_however_slow_that_is(user, monkeypatch):
    monkeypatch.setattr("tetris_ecs.net.client.READING_SECONDS", -1)
    user.stage.change(host_address="127.0.0.1", host_port=0)
    at_title(user).visit("Together/Network/Open a room")
    assert "Player (you)" in user.texts


def test_a_host_is_warned_that_leaving_closes_the_room(user):
    user.stage.change(host_address="127.0.0.1", host_port=0)
    at_title(user).visit("Together/Network")
    user.choose("Open a room")
    user.choose("Add a bot: easy")
    user.wait(0.2)
    user.top.room.host.seated[1].session.channel.link.address = "127.0.0.1"  # Now it is a guest.
    user.tap("escape")
    assert "closes for everyone" in " ".join(user.texts)
    user.choose("Leave the room")
    assert user.screen == "NetworkScreen"


def test_a_dropped_seat_is_marked_and_stands_last(user):
    totals = [
        PlayerTotals("Ana", performance=Performance(9), gone="Ana is out."),
        PlayerTotals("Bo", performance=Performance(1)),
    ]
    given = "Over", dict(enumerate(totals)), [], {}, {"Leave": print}
    user.open(StandingsScreen(user.stage, *given, cheers=False))
    assert user.texts.index("Bo") < user.texts.index("Ana (gone)")


def test_a_match_of_one_seat_ends_after_one_round(user):
    lose(user, matched(user, PERSON, first_to=3).match.games[0], "space")
    user.wait(3)
    assert user.screen == "StandingsScreen"


def test_directions_that_are_held_as_a_match_resumes_work(user):
    pads = Pads(user.stage)
    device = plug_in(pads)
    games = matched(
        user, SeatChoice(device="left"), SeatChoice(device="pad 1"), queue="T"
    ).match.games
    user.tap("escape")
    user.stage.press("a")
    device.x.value = 100
    user.tap("enter")
    user.wait(0.5)
    assert [left(game) for game in games] == [0, 7]
