"""Rogue's rules."""

import pytest

from tests.support import inside, play, stack
from tests.user import playing
from tetris_ecs import Game, Tally, Timing
from tetris_ecs.play.stored.progress import read_progress

STARTERS = {"Feather", "Glue", "Broom", "Dam", "Ruler"}


def next_stage(game):
    """Clear the stage's lines, and give the titles of the cards that are then offered."""
    with inside(game):
        game.board.clear_rows(range(game.figures["Lines to go"]))
    game.tick()
    return [card.title for card in game.question.cards]


def taking(game, *titles):
    for title in titles:
        with inside(game):
            game.board.ask("Take", [title])
        game.choose(0)
        game.tick()
    return game


def take_any_but_the_broom(game, titles):
    game.choose(next(n for n, title in enumerate(titles) if title not in ("Broom", "Feather")))
    game.tick()


def test_a_stage_ends_in_three_different_cards_and_the_next_is_harder():
    game = Game(mode="rogue", seed=1)
    before = game[Timing]
    assert game.figures == {"Stage": 1, "Lines to go": 4}
    titles = next_stage(game)
    assert len(set(titles) & STARTERS) == 3
    take_any_but_the_broom(game, titles)
    assert game.figures == {"Stage": 2, "Lines to go": 5}
    assert game[Timing].gravity == pytest.approx(before.gravity * 4 / 3)


@pytest.mark.parametrize(
    ("stage", "taken", "pieces"), [(2, [], None), (3, [], 11), (3, ["Dam"], 15)]
)
def test_junk_rises_from_the_third_stage(stage, taken, pieces):
    game, rose = taking(Game(mode="rogue", start_level=stage, size=(10, 60), seed=1), *taken), []
    for _ in range(16):
        rose.append("X" in play(game, "hard_drop").rows()[-1])
    assert (rose.index(True) + 1 if any(rose) else None) == pieces


def test_feather_glue_and_shortcut_change_the_numbers():
    usual, game = Game(mode="rogue"), taking(Game(mode="rogue"), "Feather", "Glue", "Shortcut")
    assert game[Timing].gravity == pytest.approx(usual[Timing].gravity * 2 / 3)
    assert (game[Timing].lock_ticks - usual[Timing].lock_ticks, game.figures["Lines to go"]) == (
        12,
        2,
    )


def test_the_broom_sweeps_three_rows_that_count():
    game = taking(Game(mode="rogue", board=["X........."] * 4), "Broom")
    assert (stack(game), game.lines, game.figures["Lines to go"]) == (["X........."], 3, 1)


def test_the_ruler_adds_a_long_piece():
    game = taking(Game(mode="rogue", queue="O" * 30, size=(10, 40)), "Ruler")
    assert "I" not in play(game, "hard_drop " * 11).next
    assert "I" in play(game, "hard_drop").next


def test_a_heart_saves_one_life():
    game = taking(Game(mode="rogue", queue="O" * 30), "Heart")
    assert len(stack(play(game, "hard_drop " * 9))) == 10
    assert play(game, "hard_drop " * 6).over


def test_a_piece_that_is_alight_burns_what_it_touches(write):
    shapes = write("o.toml", '[[shape]]\nname = "O"\ncells = """\n##\n##\n"""')
    # The given queue was dealt before the upgrades were taken. Ten of them light every later piece.
    game = taking(Game(mode="rogue", queue="O" * 6, shapes=shapes, seed=1), *["Ember"] * 10)
    assert stack(play(game, "hard_drop " * 6)) == ["....OO...."] * 12
    assert stack(play(game, "hard_drop")) == ["....OO...."] * 11


def test_an_unlock_is_offered_at_once_and_in_later_runs_from_the_start(user):
    screen = playing(user, mode="rogue", seed=1)
    take_any_but_the_broom(screen.game, next_stage(screen.game))
    assert next_stage(screen.game)[0] == "Heart"
    user.frame()
    assert "Heart is unlocked for good" in user.texts
    screen.show_results()
    assert (read_progress(), screen.outcome.record.merit) == (
        {"rogue.rogue.Record": {"best_stage": 3}},
        "Stage 3",
    )
    offered = set()
    for _ in range(8):
        screen.restart()
        offered.update(next_stage(screen.game))
    assert offered == STARTERS | {"Heart"}
    assert screen.game[Tally].level == 2
