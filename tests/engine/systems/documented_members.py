"""Reads, from the reference's tables, which members of which class are public.

Two kinds of table count, and a name anywhere else on a page does not:

    | Field of `Fall` | Meaning |        | Component | Fields   | Meaning |
    | `progress`      | ...     |        | `Queued`  | `place`  | ...     |

The first may also say "Member of" or "Key of", and the second "Members". An owner is a public
class, an expression such as `board.setup`, or a table of a rule set or a mode.
"""

import re
from collections import defaultdict

from tests.engine.systems.attribute_reads import class_of_expression

TABLES_OF_FILES = {
    "a rule set": "board.rules",
    "a mode": "board.setup.mode",
    "`[goal]`": "board.setup.mode.goal",
}


def tables(text):
    """Each Markdown table, as rows of cells with the header first."""
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = table.splitlines()
        yield [[cell.strip() for cell in row.split("|")[1:-1]] for row in (header, *rows)]


def names_in(cell):
    """The member that each piece of code names: `system` for `@mod.system(phase)`."""
    return {re.match(r"@?(?:\w+\.)*(\w+)", code)[1] for code in re.findall(r"`([^`]+)`", cell)}


def documented_members(text):
    """The names that some Markdown documents, by their class."""
    members = defaultdict(set)
    for header, *rows in tables(text):
        if heading := re.fullmatch(r"(?:Field|Member|Key) of (.*)", header[0]):
            owner = TABLES_OF_FILES.get(heading[1], heading[1].strip("`"))
            if table := re.fullmatch(r"\[(\w+)\]", owner):
                owner = f"board.rules.{table[1]}"
            if heading[1].startswith("`["):  # A table is itself a key of its file.
                file, _, key = owner.rpartition(".")
                members[class_of_expression(file)].add(key)
            for row in rows:
                members[class_of_expression(owner)] |= names_in(row[0])
        elif header[1] in ("Fields", "Members"):
            for owner, cell, *_ in rows:
                members[class_of_expression(owner.strip("`"))] |= names_in(cell)
    return dict(members)
