"""`tetris-ecs play`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.ai.roster import make_bot
from tetris_ecs.app.window.launch import launch
from tetris_ecs.cli import options
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.stored.settings import SeatChoice
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.setup import check_match_size

if TYPE_CHECKING:
    from tetris_ecs.ui.screen import Screen
    from tetris_ecs.ui.stage import Stage


def play(
    players: Annotated[int, typer.Option(min=0, help="People. With 0, bots play alone.")] = 1,
    bots: Annotated[int | None, typer.Option(min=0, help="How many bots.")] = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--bot", help="A bot's name or file. Repeatable.")
    ] = None,
    first_to: Annotated[int, typer.Option(min=1, max=9, help="Rounds to win a match.")] = 1,
    rules: options.Rules = None,
    mode: options.Mode = None,
    puzzle: options.Puzzle = None,
    shapes: options.Shapes = None,
    size: options.Size = None,
    start_level: options.StartLevel = None,
    mods: options.Mods = None,
    seed: options.Seed = None,
) -> None:
    """Go straight into a game."""
    count = len(kinds or ()) if bots is None else bots
    if not 1 <= players + count <= MAX_BOARDS:
        raise TetrisError(f"A game has 1 to {MAX_BOARDS} boards, not {players + count}.")
    kinds = kinds or ["normal" if players else "hard"]
    if players + count > 1 and mode is None and puzzle is None:
        mode = "versus"
    recipe = options.recipe_from(
        puzzle,
        seed,
        mods,
        rules=rules,
        mode=mode,
        shapes=shapes,
        size=size,
        start_level=start_level,
    )

    check_match_size(players + count, recipe.setup)
    for kind in kinds:
        make_bot(kind, [mod for mod, _ in recipe.mods])
    bot_seats = [SeatChoice(bot=kinds[number % len(kinds)]) for number in range(count)]

    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.solo.play import PlayScreen
        from tetris_ecs.app.versus.match import MatchScreen

        if (players, count) == (1, 0):
            return PlayScreen(stage, recipe, keep_seed=seed is not None)
        known = [seat for seat in stage.settings.seats if not seat.bot]
        people = known[:players] if len(known) >= players > 1 else [SeatChoice()] * players
        return MatchScreen(stage, recipe, people + bot_seats, first_to, keep_seed=seed is not None)

    launch(first_screen)
