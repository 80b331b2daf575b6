"""Today's game as one line of text, for a player to send to friends."""

from tetris_ecs.app.desktop.icon import TITLE
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import DAILY, assistance_of, performance_of
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.words import clock_text, counted


def day_of(setup: Setup) -> str:
    """The date of a game's daily deal, or "" if it is any other game."""
    return setup.known_deal.removeprefix(DAILY) if setup.known_deal.startswith(DAILY) else ""


def result_line(game: Game, tries: int) -> str:
    """The result of a daily game. It owns up to help, and to other tries at the same pieces."""
    setup = game.board.setup
    goal, time = setup.mode.goal.lines or 0, clock_text(game.ticks, game.board.ticks_per_second)
    lines = counted(goal, "line")
    parts = (
        f"{TITLE} Today {day_of(setup)}",
        f"{lines} in {time}" if game.won else f"{game.lines} of {lines}, not finished",
        f"{performance_of(game).as_text()['PPS']} PPS",
        "first try" if tries == 1 else f"try {tries:,}" if tries else "",
        assistance_of(game),
    )
    return " · ".join(filter(None, parts))


def copy_result(stage: Stage, game: Game) -> None:
    """Put a daily game's result on the clipboard, and show what was copied."""
    line = result_line(game, stage.achievements.tries(day_of(game.board.setup)))
    stage.clipboard.text = line
    stage.notices.add(f"Copied: {line}")
