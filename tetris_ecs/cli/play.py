"""`tetris-ecs play`, which starts a game without the menus."""

from typing import TYPE_CHECKING, Annotated

import typer

from tetris_ecs.ai.roster import check_bot
from tetris_ecs.app.window.launch import launch
from tetris_ecs.cli import options
from tetris_ecs.content.campaigns import Campaign, load_campaign
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.setup import check_match_size

if TYPE_CHECKING:
    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage


@options.with_game_flags
def play(
    players: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="People who play: by default, as few as the mode takes. With 0, bots play alone.",
        ),
    ] = None,
    bots: Annotated[int | None, typer.Option(min=0, help="How many bots.")] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--bot", help="A bot's name or file, or tbp:COMMAND. Repeatable."),
    ] = None,
    first_to: options.FirstTo = 1,
    game: options.GameFlags = options.NO_FLAGS,
    campaign: Annotated[
        str | None, typer.Option(help="A campaign's name or file. It takes no other option.")
    ] = None,
) -> None:
    """Go straight into a game."""
    if campaign is not None:
        if any(each not in (None, []) for each in (players, bots, kinds, *game)):
            raise typer.BadParameter("its levels set up their own games.", param_hint="--campaign")
        chosen = load_campaign(campaign)
        launch(lambda stage: _campaign_screen(stage, chosen))
        return
    count = len(kinds or ()) if bots is None else bots
    sharing = choose_mode(game.mode).file.players if game.mode is not None else None
    if players is None:
        players = max(1, sharing.least - count) if sharing else 1
    if not 1 <= players + count <= MAX_BOARDS:
        raise TetrisError(f"A game has 1 to {MAX_BOARDS} boards, not {players + count}.")
    kinds = kinds or ["normal" if players else "hard"]
    if players + count > 1 and game.mode is None:
        game = game.with_mode("duel")
    recipe = game.recipe(players + count if sharing else None)
    keep_seed = game.seed is not None
    check_match_size(1 if recipe.setup.partners else players + count, recipe.setup)
    for kind in kinds if count else ():
        check_bot(kind, recipe)
    bot_seats = [SeatChoice(bot=kinds[number % len(kinds)]) for number in range(count)]

    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.screens.navigator import play_screen
        from tetris_ecs.app.screens.versus.match import MatchScreen

        if (players, count) == (1, 0) or recipe.setup.partners:
            return play_screen(stage, recipe, keep_seed=keep_seed, bots=bot_seats)
        known = [seat for seat in stage.settings.seats if not seat.bot]
        people = known[:players] if len(known) >= players > 1 else [SeatChoice()] * players
        return MatchScreen(stage, recipe, people + bot_seats, first_to, keep_seed=keep_seed)

    launch(first_screen)


def _campaign_screen(stage: "Stage", campaign: Campaign) -> "Screen":
    from tetris_ecs.app.screens.solo.campaign import CampaignScreen

    return CampaignScreen(stage, campaign)
