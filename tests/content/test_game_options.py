"""The one list of a game's options, and everything that takes them from it."""

import inspect

import pytest
import typer

from tetris_ecs import Game, Handling, Match, TetrisError
from tetris_ecs.cli import app
from tetris_ecs.cli.options import GameFlags
from tetris_ecs.content.game_options import OPTION_NAMES
from tetris_ecs.content.setups import recipe_for

UNUSUAL = {
    "rules": "nes",
    "seed": 8,
    "mode": "sprint",
    "size": (8, 12),
    "start_level": 3,
    "shapes": "pentominoes",
    "mods": ["tide"],
    "board": ["XX........"],
    "legend": {"R": "red"},
    "queue": "T",
    "handling": Handling(das=3),
    "players": 2,
    "fixed_level": True,
}


def test_the_signature_of_a_game_lists_every_option_in_its_released_order():
    assert [*inspect.signature(Game).parameters] == [*OPTION_NAMES] == [*UNUSUAL]


@pytest.mark.parametrize("name", OPTION_NAMES)
def test_every_option_changes_the_game_unless_it_is_none(name):
    usual = recipe_for(seed=7)
    assert Game(**{"seed": 7} | {name: UNUSUAL[name]}).recipe != usual
    assert Game(**{name: None} | {"seed": 7}).recipe == usual


def test_a_misspelt_option_is_refused_with_the_nearest():
    with pytest.raises(TypeError, match=r"A game has no option 'sise'\. Did you mean 'size'"):
        Game(sise=(8, 12))
    with pytest.raises(TetrisError, match=r"A match has no option 'sed'\. Did you mean 'seed'"):
        Match(2, sed=1)


@pytest.mark.parametrize("command", ["play", "simulate", "host", "check"])
def test_a_command_that_starts_games_has_every_flag(command):
    names = {each.name for each in typer.main.get_command(app).commands[command].params}
    assert {*GameFlags._fields} <= names and "game" not in names


def test_flags_make_the_game_that_the_options_of_those_names_do():
    given = {name: UNUSUAL[name] for name in GameFlags._fields if name != "puzzle"}
    assert GameFlags(**given | {"size": "8x12"}).recipe() == recipe_for(**given)
