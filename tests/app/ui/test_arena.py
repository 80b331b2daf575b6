"""The arena by itself: which board each key reaches, and when."""

import pytest

from tests.support import inside, left
from tetris_ecs import Game, Match
from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.players import players_of
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.view.render.components import Quiet, Waiting

PERSON, BOT = SeatChoice(), SeatChoice(bot="easy")


class Holder(Screen):
    """The least that a screen must do to hold an arena."""

    def __init__(self, stage, games, seats=(), **options):
        super().__init__(stage)
        self.arena = Arena(stage, **options)
        self.arena.show(games, players_of(seats, stage.controls, "Ana"))
        self.press, self.release = self.arena.press, self.arena.release

    def update(self, seconds):
        if self.arena.is_stopped:
            self.arena.count_down(seconds)
            return
        ticks = self.arena.ticks_due(seconds)
        for game in self.arena.games:
            game.tick(ticks)

    def draw(self, seconds):
        self.arena.draw_boards(seconds, self.painter.area)
        self.arena.draw_bombs()
        self.arena.draw_controls()


def arena_of(user, games, *seats, **options):
    return user.open(Holder(user.stage, games, seats, **options)).arena


def test_one_person_has_the_usual_keys_even_after_they_are_changed(user):
    arena_of(user, [game := Game(queue="T")])
    user.tap("left")
    user.stage.change(keys=user.stage.controls.rebound("left", "j", add=False))
    user.tap("left j j")
    assert left(game) == 0


def test_each_person_steers_their_own_board_and_only_theirs_are_heard(user):
    games = Match(3, queue="T").games
    arena = arena_of(user, games, PERSON, BOT, PERSON)
    user.tap("a right right")
    assert [left(game) for game in games] == [2, 3, 5]
    assert [entity.has(Quiet) for entity in arena.entities] == [False, True, False]
    assert [arena.press(key) for key in ("d", "escape")] == [True, False]


def test_people_who_share_a_board_each_steer_their_own_piece(user):
    game = Game(mode="co-op")
    arena_of(user, [game], PERSON, PERSON)
    user.tap("period")
    assert [game.board.held_by(each) is not None for each in game.board.players] == [False, True]


def test_no_key_moves_a_piece_in_the_countdown_but_one_that_is_held_through_it_does(user):
    arena = arena_of(user, [game := Game(queue="T")])
    arena.wait_to_start()
    arena.set_countdown(1)
    ticks = game.ticks
    user.tap("space")
    user.stage.press("left")
    user.wait(0.5)
    assert (game.ticks, arena.entities[0].has(Waiting)) == (ticks, True)
    user.wait(1.2)
    assert (game.pieces, left(game), arena.entities[0].has(Waiting)) == (0, 0, False)


def test_a_held_drop_is_not_made_as_play_resumes(user):
    arena = arena_of(user, [game := Game(queue="T")])
    arena.resume()
    for key in ("space", "left"):
        user.stage.press(key)
    user.wait(1.6)
    assert (game.pieces, left(game)) == (0, 0)


def test_a_press_gets_a_tick_in_a_frame_that_is_too_short_for_one(user):
    arena = arena_of(user, [Game()])
    assert arena.ticks_due(0.001) == 0
    arena.press("left")
    assert arena.ticks_due(0.001) == 1


@pytest.mark.parametrize(
    ("other", "is_answered"), [(BOT, True), (SeatChoice(device="pad 1"), False)]
)
def test_enter_answers_a_question_only_for_someone_who_plays_alone(user, other, is_answered):
    games = Match(2).games
    arena_of(user, games, PERSON, other)
    with inside(games[0]):
        games[0].board.ask("Which?", ["This"])
    user.wait(1)
    user.tap("enter")
    assert (games[0].question is None) == is_answered


@pytest.mark.parametrize("is_preview", [False, True])
def test_a_preview_has_no_figures_and_no_buttons(user, is_preview):
    user.stage.change(screen_buttons=True, figures=True)
    arena_of(user, [Game()], is_preview=is_preview)
    assert ("PPS" in user.texts, "Drop" in user.texts) == (not is_preview, not is_preview)


def test_a_game_that_is_replaced_or_closed_is_no_longer_listened_to(user):
    games = Game(), Game()
    own = len(world_of(games[0]).event_listeners)
    arena = arena_of(user, games[:1])
    arena.show(games[1:])
    assert [len(world_of(game).event_listeners) for game in games] == [own, own + 1]
    arena.close()
    assert len(world_of(games[1]).event_listeners) == own
