"""Writing to the terminal. Users' text is never read as markup or as control codes."""

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

QUIET_SECONDS = 30  # A run that is over sooner writes no progress to a log.


def plain(text: object) -> str:
    """The text with its control characters written out."""
    return "".join(
        each if each.isprintable() or each in "\u200c\u200d" else ascii(each)[1:-1]
        for each in str(text)
    )


def complain(message: object) -> None:
    """Print a message on standard error, as plain text."""
    print(plain(message), file=sys.stderr)


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table under a title. Long cells wrap, and are never cut short."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = Table(box=None, show_header=any(headings), header_style="dim", pad_edge=True)
    for heading in headings:
        shown.add_column(heading, overflow="fold")
    for row in rows:
        shown.add_row(*(Text(plain(value)) for value in row))
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    console.print(Text(plain(title), style="bold"), soft_wrap=True)
    with console.capture() as captured:
        console.print(shown)
    print(*(line.rstrip() for line in captured.get().splitlines()), "", sep="\n")


@contextlib.contextmanager
def progress(
    label: str, total: int, *, logged: bool = False, transient: bool = False
) -> Iterator[Callable[[int], None]]:
    """Show a progress bar on standard error. Yields a function to call with the amount done.

    With no terminal there is no bar. There is a line for each tenth instead, if it is `logged` or
    has gone on for long. A `transient` bar is rubbed out at the end.
    """
    if not sys.stderr.isatty():
        log_from = time.monotonic() + (0 if logged else QUIET_SECONDS)
        log_once = functools.cache(lambda tenths: complain(f"{label}: {10 * tenths}%"))
        yield lambda done: log_once(10 * done // total) if time.monotonic() >= log_from else None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=transient) as bar:
        task = bar.add_task(escape(plain(label)), total=total)
        yield lambda done: bar.update(task, completed=done)
