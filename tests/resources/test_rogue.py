"""Rogue's stages, unlocks and results."""

import pytest

from tests.support import inside, play
from tests.user import playing
from tetris_ecs import Game, Tally, Timing
from tetris_ecs.play.stored.progress import read_progress

STARTERS = {"Feather", "Glue", "Broom", "Dam", "Ruler", "Crown", "Shovel", "Drum", "Anvil"}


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


def take_a_quiet_one(game, titles):
    game.choose(
        next(n for n, each in enumerate(titles) if each not in ("Broom", "Feather", "Anvil"))
    )
    game.tick()


def test_a_stage_ends_in_three_different_cards_and_the_next_is_harder():
    game = Game(mode="rogue", seed=1)
    before = game[Timing]
    assert game.figures == {"Stage": 1, "Lines to go": 4}
    titles = next_stage(game)
    assert titles[0] == "Plumb" and len(set(titles) & STARTERS) == 2
    take_a_quiet_one(game, titles)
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


def test_an_unlock_is_offered_at_once_and_in_later_runs_from_the_start(user):
    screen = playing(user, mode="rogue", seed=1)
    take_a_quiet_one(screen.game, next_stage(screen.game))
    assert next_stage(screen.game)[0] == "Heart"
    user.frame()
    assert "Heart is unlocked for good" in user.texts
    screen.show_results()
    assert (read_progress(), screen.outcome.record.merit) == (
        {"rogue.rogue.Record": {"best_stage": 3}},
        "Stage 3",
    )
    offered = set()
    for seed in range(16):
        screen.leave()
        screen = playing(user, mode="rogue", seed=seed)
        offered.update(next_stage(screen.game))
    assert offered == STARTERS | {"Plumb", "Heart"}
    assert screen.game[Tally].level == 2


def test_a_late_start_earns_no_rank_and_unlocks_nothing(user):
    screen = playing(user, mode="rogue", start_level=8, seed=1)
    assert set(next_stage(screen.game)) <= STARTERS
    screen.show_results()
    assert (screen.outcome.record.rank, user.top.report.medals, read_progress()) == (0, 0, {})


def test_the_results_list_the_build_and_what_it_added(user):
    screen = playing(user, mode="rogue", seed=1)
    with inside(taking(screen.game, "Anvil", "Feather")):
        screen.game.board.clear_rows([0])
    screen.game.tick()
    screen.show_results()
    assert user.top.report.figures == [
        ("Upgrades", "2", "1 with a price"),
        ("Synergies", "1", "1 of 6 known"),
        ("Extra lines", "1", "from upgrades"),
        ("Unlocked", "9 / 20", "next at stage 2"),
    ]
    anvil, feather, end = user.top.report.own.chart
    assert (anvil.value, end.remark) == ("Anvil", "You were 2 lines short.")
    assert feather.remark.startswith("Galileo!")
