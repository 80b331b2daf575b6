"""The standings: the rounds' tabs, the graphs, and the way to the replay and the review."""

import pytest

from tests.app.screens.test_versus import BOT, PERSON, lose, matched
from tetris_ecs import Match
from tetris_ecs.app.screens.versus.round import Contestant, MatchRecord, Round, RoundResult
from tetris_ecs.app.ui.players import Player
from tetris_ecs.play import series
from tetris_ecs.rules.screen_parts import ScreenPart


def after_rounds(user, winners, *, seats=2, own=(0,), first=1, **options):
    """Show the standings of rounds of which the first lasts a second, the next two, and so on."""
    stage, record = user.stage, MatchRecord()
    names = ["Ana", "Bo", *(f"Guest {n}" for n in range(2, seats))]
    players = [Player(name, stage.controls if n in own else None) for n, name in enumerate(names)]
    for seconds, winner in enumerate(winners, 1):
        match = Match(seats, seed=seconds, **options)
        contestants = [Contestant(n, name, record.wins_of(n)) for n, name in enumerate(names)]
        number = first + seconds - 1
        played = Round(stage, record, match.games, players, contestants, number=number, first_to=9)
        for game in match.games:
            game.receive(("press", "hard_drop"))
        match.tick(60 * seconds)
        played.end(RoundResult(winner, ends_match=False))
        played.close()
    played.show_standings({"On": print}, {"Off": print}, cheers=False, status=lambda: "Bo is ready")
    user.frame()
    return user.top


def row_of(user, name, cells=2):
    start = user.texts.index(name) + 1
    return user.texts[start : start + cells]


def test_tab_and_clicks_go_between_the_match_and_its_rounds(user):
    after_rounds(user, [0, None, 1])
    assert {"0:06 · 3 rounds", "ATTACK", "STACK HEIGHT", "R3", "Bo is ready"} <= set(user.texts)
    assert row_of(user, "Ana") == ["1", "0:06"]
    user.tap("tab")
    assert (row_of(user, "Ana"), row_of(user, "Bo")) == (["Won", "0:01"], ["", "0:01"])
    assert "0:01 · Ana won" in user.texts and "R3" not in user.texts
    user.tap("pad:rightshoulder")
    assert "0:02 · Nobody won" in user.texts
    user.click("tab 3")
    assert user.texts.index("Bo") < user.texts.index("Ana") and "0:03 · Bo won" in user.texts
    user.tap("tab")
    assert "0:06 · 3 rounds" in user.texts


def test_each_player_s_curve_has_the_colour_that_is_beside_their_name(user):
    user.resize(960, 720)
    screen = after_rounds(user, [0], board=["XXXXXXXXX."] * 5)
    row = screen.menu.boxes[screen._rows[1]]
    color, box = user.color_at(row.x + 24, row.mid_y), screen._graph_boxes[1]
    plot = user.picture().crop((box.x, box.y, box.right, box.bottom))
    ys = [index // plot.width for index, pixel in enumerate(plot.getdata()) if pixel == color]
    assert len(ys) > 100 and plot.height / 2 < min(ys) < max(ys) < plot.height * 0.8


def test_review_opens_our_own_board_in_the_chosen_round_of_a_real_match(user):
    screen = matched(user, BOT, PERSON, first_to=2, size=(6, 8))
    for _ in range(2):
        lose(user, screen.match.games[1], "space")
        user.wait(2.8)
    user.tap("tab")
    user.choose("Review")
    viewer = user.top
    assert (viewer.playback.round, viewer.review.seat) == (0, 1)
    assert viewer.scene.boards == [viewer.playback.games[1].board]
    user.tap("escape tab tab v")
    assert (user.top.playback.round, user.top.review.seat) == (1, 1)


@pytest.mark.parametrize(("own", "offered"), [((0, 2), 2), ((), 3)])
def test_several_people_or_a_watcher_are_asked_whose_board(user, own, offered):
    after_rounds(user, [0], seats=3, own=own)
    user.tap("pad:y")
    assert (user.top.title, len(user.top.menu.widgets)) == ("Review whose board?", offered)
    user.choose("3 · Guest 2")
    assert user.top.review.seat == 2


def test_each_round_is_found_after_a_late_join_and_in_a_replay_of_several_files(user, monkeypatch):
    monkeypatch.setattr(series, "MAX_ROUNDS", 2)
    after_rounds(user, [0, 1, 0], first=4)
    assert {"0:06 · From round 4", "Round 4", "Round 6"} <= set(user.texts)
    opened = []
    for _ in range(3):
        user.tap("tab")
        user.choose("Watch the replay")
        opened.append((user.top.playback.path, user.top.playback.length))
        user.tap("escape")
    paths, lengths = zip(*opened, strict=True)
    assert lengths == (60, 120, 180) and paths[0] == paths[1] != paths[2]


def test_a_round_whose_replay_has_gone_gives_a_notice(user):
    after_rounds(user, [0])._rounds[0].replay.unlink()
    user.choose("Review")
    assert user.screen == "StandingsScreen" and ".replay" in user.notices


def test_a_mode_that_hides_its_parts_has_no_attack_no_time_and_no_review(user, write):
    mode = write("home/modes/bare.toml", f"hide = {[each.value for each in ScreenPart]}")
    screen = after_rounds(user, [0, 1], mode=mode)
    assert list(screen.actions) == ["On", "Watch the replay", "Off"]
    assert not [text for text in user.texts if "0:0" in text or text == "ATTACK"]


@pytest.mark.parametrize("pixels", [(400, 300), (270, 480), (300, 330), (480, 270)])
def test_a_large_match_of_many_rounds_fits_the_window(user, pixels):
    user.resize(*pixels)
    screen = after_rounds(user, [0] * 8, seats=8, size=(4, 6))
    for _ in range(10):
        boxes, page = [*screen.menu.boxes.values(), *screen._graph_boxes], screen.page.inset(-1)
        assert all(page.holds(box.x, box.y) and page.holds(box.right, box.bottom) for box in boxes)
        assert len(screen.grid.in_view) >= 4
        user.tap("tab")
