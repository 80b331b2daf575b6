"""Today's game as one line of text, for a player to send to friends."""

from tetris_ecs.app.desktop.icon import TITLE
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import DAILY, assistance_of, performance_of
from tetris_ecs.play.stored.record_words import part_words
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural
from tetris_ecs.rules.words import clock_text


def day_of(setup: Setup) -> str:
    """The date of a game's daily deal, or "" if it is any other game."""
    return setup.known_deal.removeprefix(DAILY) if setup.known_deal.startswith(DAILY) else ""


def result_line(game: Game, tries: int) -> str:
    """The result of a daily game. It owns up to help, and to other tries at the same pieces."""
    setup = game.board.setup
    goal, time = setup.mode.goal.lines or 0, clock_text(game.ticks, game.board.ticks_per_second)
    if game.won:
        result = tr_plural("{count} line in {time}", "{count} lines in {time}", goal, time=time)
    else:
        result = tr_plural(
            "{cleared} of {count} line, not finished",
            "{cleared} of {count} lines, not finished",
            goal,
            cleared=game.lines,
        )
    attempt = tr("first try") if tries == 1 else tr("try {number}", number=tr_number(tries))
    parts = (
        tr("{game} Today {date}", game=TITLE, date=day_of(setup)),
        result,
        tr("{rate} PPS", rate=performance_of(game).as_text()["PPS"]),
        attempt if tries else "",
        part_words(assistance_of(game)),
    )
    return tr_join(" · ", parts)


def copy_result(stage: Stage, game: Game) -> None:
    """Put a daily game's result on the clipboard in the player's language, and show it."""
    line = result_line(game, stage.achievements.tries(day_of(game.board.setup)))
    stage.clipboard.text = stage.painter.translate(line)
    stage.notices.add(tr("Copied: {text}", text=line))
