"""The command that runs an outside bot, and the only two places that it may come from.

Those are a name that starts with "tbp:", as the user types it after `--bot`, and the table
`[outside_bots]` of the user's settings. No shell ever reads it.
"""

import os
import shlex
import shutil
import sys

from tetris_ecs.play.stored.settings import SettingsFile
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr, tr_join

PREFIX = "tbp:"
_MOST_CHARACTERS = 1000  # All that a seat can hold.
_USUAL_ENDINGS = ".COM;.EXE;.BAT;.CMD"  # The endings of programs on Windows, if PATHEXT is not set.

Command = tuple[str, ...]  # The program, and then its arguments.


class NoProgram(TetrisError):
    """The command cannot be run. The message names the user's files."""


def is_command(name: str) -> bool:
    """Whether a bot's name is a command line."""
    return name.lstrip().lower().startswith(PREFIX)


def named_commands() -> dict[str, str]:
    """The command lines of the user's settings, by their names in lower case."""
    return {name.lower(): text for name, text in SettingsFile().settings.outside_bots.items()}


def split_command(text: str) -> Command:
    """Split a command line into words, at spaces outside quotes. The prefix may be left out."""
    if len(text) > _MOST_CHARACTERS:
        raise TetrisError(f"A bot's command is at most {_MOST_CHARACTERS:,} characters long.")
    lexer = shlex.shlex(text.lstrip()[len(PREFIX) :] if is_command(text) else text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":  # There a backslash or an apostrophe is part of a path.
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = tuple(lexer)
    except ValueError as error:
        problem = tr(
            "The command {command} cannot be read: {cause}.", command=quote(text), cause=error
        )
        raise TetrisError(problem) from None
    if not words or "\0" in text:
        raise TetrisError(f'{quote(text)} is not a command. Give one, as in "{PREFIX}./my-bot".')
    return words


def find_program(command: Command) -> str:
    """The path of a command's program, which is looked for on the PATH if it has no folder."""
    wanted = os.path.expanduser(command[0])  # noqa: PTH111 (Path's raises on "~nobody")
    found = _with_windows_ending(wanted) or shutil.which(wanted)
    if found is None:
        remedy = tr("Check its path, and put one that has spaces in double quotes.")
        if os.path.isfile(wanted):  # noqa: PTH113 (Path's raises on a name that is too long)
            remedy = tr("Make it executable and give its folder, or put its interpreter before it.")
        problem = tr("There is no program {program} to run as a bot.", program=repr(command[0]))
        raise NoProgram(tr_join(" ", (problem, remedy)))
    if sys.platform == "win32" and found.lower().endswith((".bat", ".cmd")):
        raise NoProgram(
            tr(
                "{program} is a batch file, which needs a shell. Name the program that it starts.",
                program=repr(found),
            )
        )
    return found


def _with_windows_ending(path: str) -> str | None:
    """The "./bot.exe" that "./bot" stands for on Windows, if there is one.

    Python 3.11's `shutil.which` tries these endings only for a name that has no folder.
    """
    if sys.platform != "win32" or not os.path.dirname(path):  # noqa: PTH120 (Path drops a "./")
        return None
    listed = (os.environ.get("PATHEXT") or _USUAL_ENDINGS).lower()
    endings = tuple(filter(None, listed.split(";")))
    if path.lower().endswith(endings):
        return None
    return next(filter(os.path.isfile, (path + ending for ending in endings)), None)
