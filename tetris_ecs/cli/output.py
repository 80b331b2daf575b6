"""Writing to the terminal. Users' text is never read as markup or as control codes."""

import sys


def plain(text: object) -> str:
    """The text with its control characters written out."""
    return "".join(
        each if each.isprintable() or each in "\u200c\u200d" else ascii(each)[1:-1]
        for each in str(text)
    )


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)
