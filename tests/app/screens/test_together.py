"""The lobby's cards, the ladder, and what a match says of who won."""

import json

import pytest
from PIL import ImageChops

from tests.app.screens.test_versus import BOT, PERSON, lose, matched
from tests.support import left
from tests.user import User, at_title
from tetris_ecs import Handling
from tetris_ecs.app.screens.versus import round_screen
from tetris_ecs.app.screens.versus.ladder import RUNGS
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.achievements import RUNG_COUNT
from tetris_ecs.play.stored.profile_settings import add_profile
from tetris_ecs.play.stored.profiles import using_profile
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.view.render.components import LiveFigureList, Victory


def devices(user):
    return [seat.bot or seat.device for seat in user.stage.settings.seats]


@pytest.mark.parametrize(
    ("opener", "presses", "seated"),
    [
        ("enter", "q", ["right", "left"]),
        ("enter", "a a slash k", ["right", "left", "middle"]),
        ("enter", "period", ["left", "right"]),
        ("enter", "pad:a@1 pad:y@1 pad:start@2", ["keyboard", "pad 1", "pad 2"]),
        ("enter", "pad:a@1 q", ["right", "pad 1", "left"]),
        ("pad:a@1", "pad:y@1 pad:down@2", ["auto"]),
        ("pad:a@1", "pad:a@2 q", ["pad 1", "pad 2", "keyboard"]),
    ],
)
def test_a_person_joins_by_pressing_a_key_or_a_button(user, opener, presses, seated):
    at_title(user).visit("Together")
    user.tap(f"{opener} {presses}")
    assert (user.screen, devices(user)) == ("LobbyScreen", [*seated, "normal"])
    user.click("Start")
    assert len(user.top.arena.people) == len(seated)


def test_the_keyboard_keeps_its_usual_keys_beside_a_pad_and_all_comes_back_when_that_leaves(user):
    at_title(user).visit("Together/Versus")
    user.tap("pad:a@1 enter")
    games = user.top.match.games
    user.tap("space pad:leftshoulder@1")
    assert [(game.pieces, game.held is None) for game in games[:2]] == [(1, True), (0, False)]
    user.top.leave()
    user.go_to("seat 2")
    user.tap("delete")
    assert devices(user) == ["auto", "normal"]


@pytest.mark.parametrize("pixels", [(320, 180), (200, 150)])
def test_every_one_of_many_seats_can_be_reached(user, pixels):
    user.resize(*pixels)
    at_title(user).visit("Together/Versus")
    for _ in range(7):
        user.click("Add a bot")
    seen = {hit_area.label for hit_area in user.stage.hit_areas}
    for _ in range(2):
        user.click("Earlier seats")
        seen |= {hit_area.label for hit_area in user.stage.hit_areas}
    assert {"Later seats", *(f"seat {n}" for n in range(1, 10))} <= seen


def test_a_bot_s_pace_is_a_slider(user):
    at_title(user).visit("Together/Versus")
    user.go_to("seat 2: Pace")
    user.tap("right " * 4)
    assert "2 PPS" in user.texts
    screen = user.visit("Start")
    for _ in range(600):
        screen.source.bots.pilots[1].play()
        screen.match.tick()
    assert screen.match.games[1].pieces in (19, 20)


def test_co_op_has_no_rounds_no_handicap_and_needs_two(user):
    user.stage.change(seats=[PERSON])
    at_title(user).visit("Together/Co-op")
    assert not [text for text in user.texts if text.startswith(("First to", "Handicap"))]
    user.tap("enter")
    assert "2 to 4 players" in user.notices
    user.tap("q enter")
    assert (user.screen, user.top.game.players) == ("PlayScreen", 2)


def play_out(user, loser):
    for _ in range(2):
        while not user.top.match.games[loser].over:
            user.top.match.games[loser].tap("hard_drop")
        user.wait(2.8)


def beaten(stage):
    return [rung for rung in range(len(RUNGS)) if stage.achievements.has_beaten(rung)]


def test_the_ladder_is_a_duel_that_leads_on_to_the_next_rung(user):
    assert len(RUNGS) == RUNG_COUNT == 12
    at_title(user).visit("Together/Bot ladder")
    user.tap("enter")
    assert user.top.match.games[0].board.setup.mode.name == "Duel"
    user.tap("escape")
    assert ("Settings" in user.texts, "Draw a new shape" in user.texts) == (True, False)
    user.tap("escape")
    play_out(user, 1)
    assert (user.stage.achievements.ladder, user.top.cheers) == (1, True)
    user.choose("On to Brick")
    assert (user.top.round.names, len(user.stage.screens)) == (["Player", "Brick"], 3)


@pytest.mark.parametrize(("loser", "rungs", "focus"), [(1, [0, 1, 6], "8"), (0, [0, 1], "7")])
def test_any_rung_may_be_challenged_and_only_beating_it_earns_it(
    user, context, loser, rungs, focus
):
    user.stage.achievements.earn({"ladder": 2})  # As an earlier release counted.
    at_title(user).visit("Together/Bot ladder")
    user.choose("7  Iron")
    play_out(user, loser)
    user.tap("escape")
    assert beaten(user.stage) == beaten(User(context).stage) == rungs
    assert (user.texts.count("Beaten"), user.top.menu.focused.key[0]) == (len(rungs), focus)


def test_the_lobby_plays_a_duel_until_another_mode_is_chosen(user):
    at_title(user).visit("Together/Versus")
    assert "Duel · Modern · 10×20" in user.texts
    user.tap("enter")
    assert user.top.match.games[0].board.setup.mode.name == "Duel"


@pytest.mark.parametrize("profile", ["", "first"])
def test_settings_open_from_a_paused_match_and_apply_from_its_next_round(user, profile):
    screen = matched(user, SeatChoice(profile=profile), BOT, first_to=2)
    user.tap("escape")
    ticks = screen.match.games[0].ticks
    for label in ("Settings", "Handling"):
        user.choose(label)
    user.fill_in("DAS", "120 ms")
    user.tap("escape escape")
    user.wait(0.3)
    assert (user.screen, screen.match.games[0].ticks) == ("MatchPauseScreen", ticks)
    user.tap("p")
    while not screen.match.games[1].over:
        screen.match.games[1].tap("hard_drop")
    assert screen.match.games[0].board.handling.das == 10
    user.wait(2.8)
    assert (screen.round.number, screen.match.games[0].board.handling.das) == (2, 7.2)


@pytest.mark.parametrize("pixels", [(400, 300), (640, 360), (860, 360)])
def test_one_against_one_has_two_equal_boards_centred(user, pixels):
    user.resize(*pixels)
    arena = matched(user, PERSON, BOT).arena
    own, other = (each.layout.well.scaled(each.layout.zoom) for each in arena.viewports)
    assert own[1:] == other[1:]
    assert own.x == pytest.approx(user.stage.painter.area.width - other.right, abs=3)
    lists = [entity.get(LiveFigureList) for entity in arena.entities]
    assert [[each.label for each in live.figures] for live in lists] == [["APM", "PPS"]] * 2


def test_the_counts_are_right_under_the_banner_which_covers_no_board(user, monkeypatch):
    user.resize(400, 300)
    screen = matched(user, PERSON, PERSON, first_to=2)
    lose(user, screen.match.games[0], "tab")
    user.wait(1)
    wanted = {
        "Player 2 wins the round",
        "Round 1 · first to 2",
        "Player 2 · 1 win",
        "Player · 0 wins",
    }
    assert wanted <= set(user.texts)
    assert [each.has(Victory) for each in screen.arena.entities] == [False, True]
    user.stage.change(calm=True, backdrop=False)  # So that no confetti or star is in the way.
    user.frame(0)
    with_banner = user.picture()
    monkeypatch.setattr(round_screen, "draw_banner", lambda painter, words: None)
    user.frame(0)
    box = ImageChops.difference(with_banner, user.picture()).getbbox()
    assert len(user.picture().crop(box).getcolors(1 << 16)) == 1  # Only the ground was there.


def test_standings_have_time_attack_a_minute_and_keys_a_piece(user):
    screen = matched(user, PERSON, PERSON, size=(6, 8))
    lose(user, screen.match.games[0], "a tab")
    user.wait(2.8)
    headings = [column[0] for column in user.top._headings.columns]
    figures = dict(zip(headings, (column[0] for column in user.top._rows[0].columns), strict=True))
    assert (figures["TIME"], figures["APM"], figures["KEYS/PIECE"]) == ("0:00", "0.0", "2.00")
    assert user.top.menu.focused.label == "Rematch"


def test_a_record_says_who_won_even_of_someone_who_went_out_first(user, cli):
    screen = matched(user, PERSON, PERSON, PERSON, size=(6, 6))
    lose(user, screen.match.games[0], "tab")
    assert high_scores.records()[0].verdict == "Against Player 2, Player 3"
    lose(user, screen.match.games[1], "space")
    assert sorted(each.verdict for each in high_scores.records()) == [
        "Beat Player, Player 2",
        "Lost to Player 3, with Player",
        "Lost to Player 3, with Player 2",
    ]
    assert (history.rivals(), history.totals().games) == ([("Player 3", 0, 1)], 1)
    rows = json.loads(cli("scores", "--json").out)
    assert {row["winner"] for row in rows} == {"Player 3"}
    assert "Beat" in cli("scores").out


def test_a_seat_with_a_profile_has_its_handling_and_keeps_its_own_record(user):
    user.stage.switch_profile(bo := add_profile("Bo"))
    user.stage.change(handling=Handling(das=0, arr=0))
    user.stage.switch_profile("")
    screen = matched(user, PERSON, SeatChoice(profile=bo), queue="T")
    user.stage.press("left")
    user.frame()
    assert (screen.round.names, left(screen.match.games[1])) == (["Player", "Bo"], 0)
    lose(user, screen.match.games[0], "tab")
    assert ([e.verdict for e in high_scores.records()], history.rivals()) == (
        ["Lost to Bo"],
        [("Bo", 0, 1)],
    )
    with using_profile(bo):
        [record] = high_scores.records()
        assert (record.verdict, record.replay_path.exists()) == ("Beat Player", True)
    user.stage.back_to(None)
    at_title(user).visit("Progress/Your progress")
    assert {"Bo", "0 – 1", "Lost to Bo"} <= set(user.texts)


def test_a_seat_keeps_its_profile_through_a_switch_and_a_new_name(user):
    def seated(*tags):
        screen = matched(user, *(SeatChoice(profile=tag) for tag in tags))
        screen.leave()
        return list(zip(screen.round.names, screen.source.owners, strict=True))

    bo = add_profile("Bo")
    assert seated(bo, "") == [("Bo", bo), ("Player", "")]
    user.stage.switch_profile(bo)
    user.stage.change(name="Bob")
    assert seated("", bo) == [("Player 1", None), ("Bob", bo)]
    assert seated("first", "", "gone") == [("Player", ""), ("Bob", bo), ("Player 3", None)]


def test_co_op_is_stored_for_each_profile_at_the_board(user):
    user.stage.change(seats=[PERSON, SeatChoice(profile=(bo := add_profile("Bo")))])
    screen = at_title(user).visit("Together/Co-op/Start")
    user.tap("tab enter")
    screen.open_tools()
    user.tap("escape backspace")
    assert screen.game.pieces == 1
    screen.finish()
    with using_profile(bo):
        assert [(e.name, e.replay_path.exists()) for e in high_scores.records()] == [("Bo", True)]
    assert [each.name for each in high_scores.records()] == ["Player"]


def test_a_match_counts_down_as_it_resumes(user):
    screen = matched(user, PERSON, BOT)
    user.stage.change(countdown_seconds=1.5)
    user.tap("escape enter")
    ticks = screen.match.games[0].ticks
    user.tap("space")
    user.wait(0.7)
    assert screen.match.games[0].ticks == ticks
    user.wait(0.4)
    assert (screen.match.games[0].ticks > ticks, screen.match.games[0].pieces) == (True, 0)


def own_keys(left_key):
    return SeatChoice(device="own", keys={"left": [left_key]})


SEATINGS = [
    ([SeatChoice(device=each) for each in ("right", "left")], "a left"),
    ([SeatChoice(device=each) for each in ("right", "left", "middle")], "a j left"),
    ([SeatChoice(device=each) for each in ("right", "pad 1", "left")], "a pad:left@1 left"),
    ([own_keys("num_4"), SeatChoice(device="right"), own_keys("f")], "f left num_4"),
]


@pytest.mark.parametrize(("seats", "keys"), SEATINGS)
def test_cards_and_boards_stand_as_the_hands_do(user, seats, keys):
    user.resize(640, 360)
    user.stage.change(seats=seats)
    at_title(user).visit("Together/Versus")
    cards = sorted(range(len(seats)), key=lambda seat: user.hit_area(f"seat {seat + 1}").x)
    screen = user.visit("Start")
    wells = [each.layout.well.scaled(each.layout.zoom) for each in screen.arena.viewports]
    assert sorted(range(len(seats)), key=lambda seat: wells[seat].x) == cards
    for seat, key in zip(cards, keys.split(), strict=True):
        before = left(screen.match.games[seat])
        user.tap(key)
        assert left(screen.match.games[seat]) == before - 1


@pytest.mark.parametrize(("seats", "keys"), SEATINGS)
def test_so_do_the_lanes_of_co_op_with_their_names_and_handling(user, seats, keys):
    first = seats[0].model_copy(update={"handling": Handling(das=3)})
    user.stage.change(seats=[first, *seats[1:]])
    screen = at_title(user).visit("Together/Co-op/Start")
    lanes = range(len(seats))
    assert [screen.arena.players[n].command(keys.split()[n]) for n in lanes] == ["left"] * len(
        seats
    )
    assert f"Piece {len(seats)} · Player" in user.texts
    assert screen.recipe.setup.partners[-1].das == 3


def test_whoever_joins_at_the_left_is_in_view(user):
    user.stage.change(seats=[PERSON, BOT, BOT, BOT])
    at_title(user).visit("Together/Versus")
    user.tap("q")
    assert user.hit_area("seat 2").x < user.hit_area("seat 1").x


def test_in_co_op_the_restart_key_must_be_held_from_the_first_piece(user):
    user.stage.change(seats=[PERSON, PERSON])
    screen = at_title(user).visit("Together/Co-op/Start")
    game = screen.game
    user.tap("r")
    assert (screen.game is game, "hold to restart" in user.texts) == (True, True)
    user.stage.press("r")
    user.wait(1.2)
    assert screen.game is not game


def test_a_key_that_is_taken_from_a_rival_in_a_pause_does_not_stop_the_match(user):
    rival = SeatChoice(device="own", keys={"left": ["1"], "hard_drop": ["3"]})
    screen = matched(user, SeatChoice(device="keyboard"), rival, first_to=2, size=(6, 8))
    user.tap("escape")
    for label in ("Settings", "Controls", "Move left"):
        user.choose(label)
    user.tap("1 escape escape escape")
    lose(user, screen.match.games[0], "space")
    user.wait(2.8)
    assert (screen.round.number, "both have 1" in user.notices) == (2, True)
    assert [screen.arena.command(seat, "1") for seat in (0, 1)] == [None, "left"]
