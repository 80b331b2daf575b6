"""The round screen with a source of the test's own, and what a local source adds to it."""

import pytest

from tests.app.screens.test_versus import BOT, PERSON, lose, matched
from tetris_ecs import Match
from tetris_ecs.app.screens.versus.round import Contestant, MatchRecord, Round, RoundResult
from tetris_ecs.app.screens.versus.round_screen import RoundScreen, RoundSource
from tetris_ecs.app.ui.players import Player
from tetris_ecs.play.routing import Aim
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.profile_settings import add_profile
from tetris_ecs.play.stored.settings import SeatChoice


class Scripted(RoundSource):
    """Ana plays Bo, who has won once, and Cy. It notes what the screen asks of it."""

    hides_boards = False

    def __init__(self, stage):
        self.asked = []
        games = Match(3).games
        for game in games:
            game.tick()
        others = [Player("Bo", None), Player("Cy", None)]
        players = [Player("Ana", stage.controls, alone=True), *others]
        contestants = [Contestant(7, "Ana", 0), Contestant(8, "Bo", 1), Contestant(9, "Cy", 0)]
        self.round = Round(stage, MatchRecord(), games, players, contestants, number=2, first_to=3)
        self.round.arena.start()

    def press(self, key):
        self.asked.append(key)

    def aim(self, seat, aim):
        self.asked.append(aim)

    def go_on(self, result):
        self.round.show_standings({"On": print}, {"Off": print}, cheers=False)

    def draw_signs(self):
        pass

    def draw_legend(self):
        pass


@pytest.fixture
def source(user):
    return user.open(RoundScreen(user.stage, Scripted(user.stage))).source


def test_a_source_gets_only_the_keys_that_no_seat_uses_and_each_change_of_aim(user, source):
    user.tap("left space escape " + "t " * len(Aim))
    assert source.asked == ["escape", *list(Aim)[1:], Aim.TURNS]


def test_a_result_is_stored_and_shown_and_then_the_standings_follow(user, source):
    source.round.end(RoundResult(1, ends_match=False))
    user.wait(2)
    assert {"Bo wins the round", "Bo · 2 wins", "Round 2 · first to 3"} <= set(user.texts)
    assert [each.verdict for each in high_scores.records()] == ["Lost to Bo, with Cy"]
    assert [source.round.record.wins_of(key) for key in (7, 8, 9)] == [0, 2, 0]
    user.wait(0.7)
    assert list(user.top.actions) == ["On", "Watch the replay", "Review", "Off"]


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_round_that_is_called_off_has_no_score_and_a_replay_only_if_it_began(source, has_begun):
    source.round.end(RoundResult(None, False, called_off="rain"), has_begun=has_begun)
    record = source.round.record
    assert (source.round.verdict, record.series.path.exists()) == ("No result: rain", has_begun)
    assert (high_scores.records(), record.totals) == ([], {})


def test_someone_who_has_gone_out_is_scored_once(source):
    source.round.recorded[0].tap(*["hard_drop"] * 30)
    for _ in range(2):
        source.round.store_those_out()
    source.round.store_unfinished()
    assert [each.verdict for each in high_scores.records()] == ["Against Bo, Cy"]


def test_a_mod_s_error_ends_a_local_round_and_its_score_names_no_winner(user, mod_file):
    mod_file("@mod.system(Phase.SCORE)\ndef fail(board): board.ticks < 9 or 1 / 0")
    screen = matched(user, PERSON, BOT, BOT, mods=["mine"])
    user.wait(0.5)
    assert user.top.title == "A mod has stopped the round"
    assert [each.verdict for each in high_scores.records()] == ["Against Normal, Normal 2"]
    user.choose("Leave")
    assert screen not in user.stage.screens


def test_of_bots_alone_the_winner_s_score_is_stored(user):
    screen = matched(user, BOT, SeatChoice(bot="easy"))
    screen.source.bots.pilots.clear()
    screen.match.games[0].tap(*["hard_drop"] * 30)
    user.wait(1)
    assert [each.name for each in high_scores.records()] == ["Easy"]


def test_each_round_of_a_local_match_has_its_number_and_the_wins_so_far(user):
    screen = matched(user, PERSON, PERSON, first_to=2, size=(6, 6))
    lose(user, screen.match.games[0], "tab")
    user.wait(2.8)
    assert {"Round 2 · first to 2", "Player · 0 wins", "Player 2 · 1 win"} <= set(user.texts)


@pytest.mark.parametrize("has_profile", [False, True])
def test_the_mute_key_switches_the_sound_off_and_on_in_a_match(user, has_profile):
    matched(user, SeatChoice(profile=add_profile("Bo")) if has_profile else PERSON, BOT)
    for is_muted in (True, False):
        user.tap("m")
        assert user.stage.settings.muted == is_muted


def test_a_mod_s_action_has_an_on_screen_button_in_a_match(user, mod_file):
    mod_file("mod.action('zap', key='e', label='Zap it')")
    user.stage.change(screen_buttons=True)
    matched(user, PERSON, BOT, mods=["mine"])
    assert "Zap it" in user.texts
