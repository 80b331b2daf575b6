"""The errors that input can cause, and the wording that they share."""

import contextlib
import difflib
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tetris_ecs.rules.translatable import Translatable, as_text, tr, tr_context, tr_join


class TetrisError(Exception):
    """The base of every error that input can cause.

    Its message names the file, the place in it and the remedy.
    """

    def __str__(self) -> str:
        """Its message, which stays translatable if it was."""
        return as_text(self.args[0]) if len(self.args) == 1 else super().__str__()


class NewerRelease(TetrisError):
    """A file is valid, but from a newer release than this one. It must be left as it is."""


class DiskError(TetrisError):
    """The system refused to read or write a file. The file is not at fault, so try again later."""


class ModError(TetrisError):
    """A mod failed to load, or failed while it ran."""

    def __init__(self, message: str, mod: str = "") -> None:
        super().__init__(message)
        self.mod = mod


class ReadOnlyError(TetrisError, AttributeError):
    """A mod wrote what only the board may write. The message names the `Board` method to use."""


def located(*parts: object) -> str:
    """A problem after its place, as in "FILE: KEY: problem". Each part stays translatable."""
    return tr_join(": ", map(as_text, parts))


def error_at(*parts: object) -> TetrisError:
    """The error for a problem, or for another error, that follows its place as in `located`."""
    return TetrisError(located(*parts))


def reworded(text: str, change: Callable[[str], str]) -> str:
    """A message with a change made to each plain value in it, so that it stays translatable."""
    if not isinstance(text, Translatable):
        return change(text)
    result = type(text)(change(text))
    values = {name: reworded(value, change) for name, value in text.values.items()}
    vars(result).update(vars(text), values=values)
    return result


@contextlib.contextmanager
def stand_in_path(words: str) -> Iterator[Path]:
    """A path for tables that have no file. Errors that name it show these words, translated."""
    try:
        yield Path(words)
    except TetrisError as error:
        error.args = (reworded(str(error), lambda part: words if part == words else part),)
        raise


def quote(value: object) -> str:
    """A user's value, short and with control characters escaped, for use in a message."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return tr("a huge number")
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(word: object, known: Iterable[str]) -> str:
    """A hint for an unknown word: the nearest known one, or else a list of the choices."""
    choices = {choice.casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(str(word)[:60].casefold(), choices, n=1)
    if nearest:
        return tr("Did you mean {word}?", word=repr(choices[nearest[0]]))
    if not choices:
        return tr("There are none to choose from.")
    shown = list(choices.values())
    if len(shown) > 24:
        return tr("Choose from: {words}, ...", words=", ".join(shown[:24]))
    return tr("Choose from: {words}.", words=", ".join(shown))


def with_suggestion(problem: str, word: object, known: Iterable[str]) -> str:
    """A sentence on an unknown word, followed by what `suggest` has for it."""
    return tr_join(" ", (problem, suggest(word, known)))


def either(choices: Iterable[str]) -> str:
    """Names with "or" between them."""
    return tr_join(tr_context("between names to choose from", " or "), choices)


def missing_extra(error: ImportError, extra: str = "ai") -> TetrisError:
    """The error for a command that needs an extra, with how to install it."""
    if getattr(sys, "frozen", False):
        return TetrisError(
            f"This needs the extra `{extra}`, which the downloaded game does not include. Get "
            f"Python and the game's source, and run `pip install '.[{extra}]'` in its folder."
        )
    return TetrisError(
        f"This needs the extra `{extra}`, and {error.name} is not installed. In a checkout, run "
        f"`pip install '.[{extra}]'`; elsewhere, install the game again as `tetris-ecs[{extra}]`."
    )
