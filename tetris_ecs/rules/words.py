"""The words and figures that describe a game."""

import re
from collections.abc import Callable, Mapping

from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import (
    Translatable,
    authored,
    tr,
    tr_context,
    tr_join,
    tr_list,
    tr_number,
    tr_plural,
)

_ROW_WORDS = (
    "",
    tr_context("a clear of rows", "Single"),
    tr_context("a clear of rows", "Double"),
    tr_context("a clear of rows", "Triple"),
    tr_context("a clear of rows", "Four"),
)
_OPTION_WORDS: dict[str, Callable[[str], str]] = {
    "lines": lambda value: tr_context("a mode's option", "lines {value}", value=value),
    "score": lambda value: tr_context("a mode's option", "score {value}", value=value),
    "seconds": lambda value: tr_context("a mode's option", "seconds {value}", value=value),
    "pieces": lambda value: tr_context("a mode's option", "pieces {value}", value=value),
    "rows": lambda value: tr_context("a mode's option", "rows {value}", value=value),
    "height": lambda value: tr_context("a mode's option", "height {value}", value=value),
    "fixed level": lambda value: tr_context("a mode's option", "fixed level {value}", value=value),
}


def clock_text(ticks: int, ticks_per_second: float) -> str:
    """Ticks as a clock shows them, such as 3:07.25, with hours only when there are some."""
    seconds, hundredths = divmod(int(ticks * 100 / ticks_per_second), 100)
    minutes, seconds = divmod(seconds, 60)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}.{hundredths:02}"


def time_text(seconds: float) -> str:
    """A time to the nearest second, such as 1:07."""
    return clock_text(round(seconds), 1).removesuffix(".00")


def duration_words(seconds: float) -> str:
    """A length of time in words, such as "3 h 07 min"."""
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=tr_number(hours), minutes=f"{minutes:02}")
    return tr("{minutes} min", minutes=minutes)


def rows_word(rows: int) -> str:
    """The players' name for a clear of so many rows, or just the count if it has none."""
    if rows < len(_ROW_WORDS):
        return _ROW_WORDS[rows]
    return tr_plural("{count} row", "{count} rows", rows)


def spin_word(shape: str, spin: Spin) -> str:
    """A spin's name, such as "Mini T-spin", or "" for none. A long shape name is left out."""
    if not spin:
        return ""
    is_named = 0 < len(shape) <= 2
    if spin is Spin.MINI:
        return tr("Mini {shape}-spin", shape=shape) if is_named else tr("Mini Spin")
    return tr("{shape}-spin", shape=shape) if is_named else tr("Spin")


def clear_word(shape: str, rows: int, spin: Spin) -> str:
    """The spin and the rows together, such as "T-spin double"."""
    if not spin or not rows:
        return spin_word(shape, spin) or rows_word(rows)
    name = spin_word(shape, spin)
    named = (
        tr("{spin} single", spin=name),
        tr("{spin} double", spin=name),
        tr("{spin} triple", spin=name),
        tr("{spin} four", spin=name),
    )
    return named[rows - 1] if rows <= len(named) else tr_join(" ", (name, rows_word(rows)))


def board_words(setup: Setup) -> str:
    """The rules and the size, such as "Modern · 10×20", with the shapes if they are unusual."""
    usual = setup.pack.name.casefold() in (setup.rules.shapes, bare_title(setup))
    size = f"{setup.width}×{setup.height}"
    board = tr("{size} ring", size=size) if setup.rules.board.wrap else size
    return tr_join(" · ", (setup.rules.name, board, "" if usual else setup.pack.name))


def mode_title(mode_name: str) -> str:
    """A mode's stored name, such as "Sprint (lines 20)", made translatable again."""
    if isinstance(mode_name, Translatable) and mode_name.values:
        return mode_name
    found = re.fullmatch(r"(.+?) \((.+)\)", mode_name)
    options = [each.rpartition(" ") for each in found[2].split(", ")] if found else []
    if not (found and all(key in _OPTION_WORDS for key, _, _ in options)):
        return authored(mode_name)
    return title_with_options(authored(found[1]), {key: value for key, _, value in options})


def title_with_options(name: str, options: Mapping[str, str]) -> str:
    """A mode's name with the options that it was given, such as "Sprint (lines 20)"."""
    words = (_OPTION_WORDS[key.replace("_", " ")](value) for key, value in options.items())
    return tr("{mode} ({options})", mode=name, options=tr_list(words))


def without_options(mode_name: str) -> str:
    """A mode's name less its options: "Sprint" for "Sprint (lines 20)"."""
    return mode_name.partition(" (")[0]


def bare_title(setup: Setup) -> str:
    """The mode's name without its options, in lower case for comparing."""
    return without_options(setup.mode.name).casefold()


def counted(count: float, noun: str) -> str:
    """A number with its noun, such as "1 line" or "1,200 lines", for what stays in English."""
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def goal_words(goal: Goal) -> str:
    """A goal in sentences, such as "Clear 2 lines. You have 1 piece." Empty if there is none."""
    tasks = [
        goal.lines and tr_plural("Clear {count} line.", "Clear {count} lines.", goal.lines),
        goal.garbage
        and tr_plural(
            "Dig out {count} row of garbage.", "Dig out {count} rows of garbage.", goal.garbage
        ),
        goal.score and tr_plural("Score {count} point.", "Score {count} points.", goal.score),
        goal.spin_rows and _spin_task(goal),
        goal.combo and tr("Make a combo of {combo}.", combo=tr_number(goal.combo)),
        goal.clear_board and tr("Leave no block on the board."),
    ]
    if not any(tasks) and not goal.survive:
        return ""
    return tr_join(" ", [*(task for task in tasks if isinstance(task, str)), *_limits(goal)])


def _spin_task(goal: Goal) -> str:
    if goal.spins <= 1:
        return tr_plural(
            "Make a spin that clears {count} row.",
            "Make a spin that clears {count} rows.",
            goal.spin_rows,
        )
    return tr_plural(
        "Make {spins} spins that each clear {count} row.",
        "Make {spins} spins that each clear {count} rows.",
        goal.spin_rows,
        spins=tr_number(goal.spins),
    )


def _limits(goal: Goal) -> list[str]:
    """The sentences for a goal's pieces and seconds, which are to be outlasted or else kept to."""
    if goal.survive:
        pieces = tr_plural("Survive for {count} piece.", "Survive for {count} pieces.", goal.pieces)
        time = tr_plural(
            "Survive for {count} second.", "Survive for {count} seconds.", goal.seconds
        )
    else:
        pieces = tr_plural("You have {count} piece.", "You have {count} pieces.", goal.pieces)
        time = tr_plural("You have {count} second.", "You have {count} seconds.", goal.seconds)
    limits = [words for words, limit in ((pieces, goal.pieces), (time, goal.seconds)) if limit]
    return [tr("Survive.")] if goal.survive and not limits else limits
