"""The words and figures that describe a game."""

from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.setup import Setup

_ROW_WORDS = ("", "Single", "Double", "Triple", "Four")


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
    return f"{hours:,} h {minutes:02} min" if hours else f"{minutes} min"


def rows_word(rows: int) -> str:
    """The players' name for a clear of so many rows, or just the count if it has none."""
    return _ROW_WORDS[rows] if rows < len(_ROW_WORDS) else f"{rows} rows"


def spin_word(shape: str, spin: Spin) -> str:
    """A spin's name, such as "Mini T-spin", or "" for none. A long shape name is left out."""
    if not spin:
        return ""
    name = f"{shape}-spin" if 0 < len(shape) <= 2 else "Spin"
    return f"Mini {name}" if spin is Spin.MINI else name


def clear_word(shape: str, rows: int, spin: Spin) -> str:
    """The spin and the rows together, such as "T-spin double"."""
    return (
        f"{spin_word(shape, spin)} {rows_word(rows).lower()}".strip() if spin else rows_word(rows)
    )


def board_words(setup: Setup) -> str:
    """The rules and the size, such as "Modern · 10×20", with the shapes if they are unusual."""
    usual = setup.pack.name.casefold() in (setup.rules.shapes, bare_title(setup))
    size = f"{setup.width}×{setup.height}{' ring' if setup.rules.board.wrap else ''}"
    parts = setup.rules.name, size, "" if usual else setup.pack.name
    return " · ".join(part for part in parts if part)


def without_options(mode_name: str) -> str:
    """A mode's name less its options: "Sprint" for "Sprint (lines 20)"."""
    return mode_name.partition(" (")[0]


def bare_title(setup: Setup) -> str:
    """The mode's name without its options, in lower case for comparing."""
    return without_options(setup.mode.name).casefold()


def counted(count: float, noun: str) -> str:
    """A number with its noun, such as "1 line" or "1,200 lines"."""
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def _spin_task(goal: Goal) -> str:
    spins = f"{goal.spins:,} spins that each clear" if goal.spins > 1 else "a spin that clears"
    return f"make {spins} {counted(goal.spin_rows, 'row')}"


def goal_words(goal: Goal) -> str:
    """A goal as a sentence, such as "Clear 2 lines with 1 piece." Empty if there is none."""
    tasks = [
        goal.lines and f"clear {counted(goal.lines, 'line')}",
        goal.garbage and f"dig out {counted(goal.garbage, 'row')} of garbage",
        goal.score and f"score {counted(goal.score, 'point')}",
        goal.spin_rows and _spin_task(goal),
        goal.combo and f"make a combo of {goal.combo:,}",
        goal.clear_board and "leave no block on the board",
        goal.survive and "survive",
    ]
    limits = [
        goal.pieces and f"{'for' if goal.survive else 'with'} {counted(goal.pieces, 'piece')}",
        goal.seconds and f"{'for' if goal.survive else 'in'} {counted(goal.seconds, 'second')}",
    ]
    if not (task := " and ".join(each for each in tasks if isinstance(each, str))):
        return ""
    return " ".join([task.capitalize(), *(each for each in limits if isinstance(each, str))]) + "."
