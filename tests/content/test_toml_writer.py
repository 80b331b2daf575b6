"""Saving a typed file leaves every comment where it was."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tetris_ecs.content.files.toml_edits import tables as toml_tables
from tetris_ecs.content.files.toml_reader import folded, parse_text
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped, rewritten


def read(text):
    return folded(parse_text(text), Path())


def saved(text, **changes):
    """The text with these top-level keys changed. None takes one out."""
    wanted = {key: value for key, value in (read(text) | changes).items() if value is not None}
    result = retyped(text, wanted)
    assert read(result) == wanted
    assert rewritten(text, wanted) == result
    return result


# Where a list may be typed, and the tables that hold it there.
PLACES = {
    "top": ("it = @\nz = 1\n", lambda it: {"it": it}),
    "table": ("[rules]\nit = @\n", lambda it: {"rules": {"it": it}}),
    "tables": ("[[shape]]\nit = @\n", lambda it: {"shape": [{"it": it}]}),
    "subtable": ("[[a]]\n[a.b]\nit = @\n", lambda it: {"a": [{"b": {"it": it}}]}),
    "dotted": ("a.z = 1\nz = 1\na.b.it = @\n", lambda it: {"a": {"z": 1, "b": {"it": it}}}),
    "inline": ("a = { it = @, z = 1 }\n", lambda it: {"a": {"it": it, "z": 1}}),
    "inline dotted": ("a = {b.it = @}\n", lambda it: {"a": {"b": {"it": it}}}),
    "nested": ("a = [[1], @]\n", lambda it: {"a": [[1], it]}),
    "list of tables": ("a = [{it = @}]\n", lambda it: {"a": [{"it": it}]}),
}


def tall(rows, comma):
    """A list with a row for each word: "aA" is the item "a" with the comment A."""
    rows = rows.split()
    lines = [
        f'  "{row[0]}"{"," if comma or row != rows[-1] else ""}' + (row[1:] and f"  # {row[1:]}")
        for row in rows
    ]
    return "\n".join(["[  # Opening.", "  # Title.", *lines, "  # Closing.", "]"])


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("comma", [True, False])
@pytest.mark.parametrize(
    "rows",
    [
        "aA xB cC",
        "aA cB cC",
        "x aA bB cC",
        "aA x bB cC",
        "aA bB cC x",
        "bB cC",
        "aA bB",
        "cC aA bB",
    ],
)
def test_each_comment_stays_by_its_item(place, comma, rows):
    text, tables = PLACES[place]
    result = saved(
        text.replace("@", tall("aA bB cC", comma)), **tables([r[0] for r in rows.split()])
    )
    assert result == text.replace("@", tall(rows, comma))


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("[1, 2, 3]  # C", [3, 1, 4], "[3, 1, 4]  # C"),
        ("[ 1, 2 ]", [0, 1, 2, 3], "[ 0, 1, 2, 3 ]"),
        ("[1,2,]", [2, 3, 1], "[2,3,1,]"),
        ("[]", [1, 2], "[1, 2]"),
        ("[1, 2]", [], "[]"),
        ("[0x10, 'a']", ["a", 16], "['a', 0x10]"),
        ("[1, # A\n  2] # B", [2, 1], "[2,\n  1 # A\n] # B"),
        ("[\n 1, 2, # A\n 3, 4, # B\n]", [1, 3, 4, 5], "[\n 1, # A\n 3, 4, 5, # B\n]"),
        ("[ 1 # A\n, 2 # B\n]", [1, 3], "[ 1 # A\n, 3 # B\n]"),
        ("[\n # A\n 1,\n # B\n 2,\n]", [0, 1, 2], "[\n 0,\n # A\n 1,\n # B\n 2,\n]"),
        ("[\n # A\n 1, # B\n]", [], "[\n # A\n]"),
        ("[\n [ # A\n 1],\n]", [2], "[\n # A\n 2,\n]"),
        (
            '[\n "a", # A\n "b", # B\n]',
            ["b", {"puzzle": "a", "par": 3}],
            '[\n "b", # B\n {puzzle = "a", par = 3}, # A\n]',
        ),
        (
            '[\n {Puzzle="a"}, # A\n {Puzzle="b"}, # B\n]',
            [{"puzzle": "b", "par": 3}, "a"],
            '[\n {Puzzle="b", par = 3}, # B\n "a", # A\n]',
        ),
        (
            '[\n "..", # A\n "..", # B\n "XX", # C\n]',
            ["..", "XX", "XX"],
            '[\n "..", # A\n "XX", # B\n "XX", # C\n]',
        ),
    ],
)
def test_a_list_keeps_its_layout(before, value, after):
    assert saved(f"it = {before}\n", it=value) == f"it = {after}\n"


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("it = [\n 1, # A\n] # B\nz = 1\n", "x", '# A\nit = "x" # B\nz = 1\n'),
        ('it = "x" # A\nz = 1\n', {"b": 1}, "it = {b = 1} # A\nz = 1\n"),
        ("it = [\n 1, # A\n]\nz = 1\n", {"b": [1]}, "# A\nit = {b = [1]}\nz = 1\n"),
        ("it.a = 1 # A\nit.b = 2 # B\nz = 1\n", "x", '# A\n# B\nit = "x"\nz = 1\n'),
        ("it.a = 1 # A\nz = 1\n", {}, "z = 1\n\n# A\n[it]\n"),
        (
            "z = 1\n\n# A\n[it] # B\n# C\nb = 1 # D\n\n# Y\n[y]\n",
            "x",
            'z = 1\n# A\n# B\n# C\n# D\nit = "x"\n\n# Y\n[y]\n',
        ),
        ('z = 1\n# A\nit = "x" # B\n', [{"b": 1}], "z = 1\n\n# A\n# B\n[[it]]\nb = 1\n"),
    ],
)
def test_a_value_that_changes_form_keeps_its_comments_at_its_key(before, value, after):
    assert saved(before, it=value) == after


def levels(names, top='# Top.\nname = "C"\n'):
    return top + "".join(f'\n# About {name}.\n[[level]]\npuzzle = "{name}"\n' for name in names)


@pytest.mark.parametrize("names", ["cab", "bc", "ac", "ba", ""])
def test_the_comment_over_a_heading_moves_and_goes_with_its_table(names):
    assert saved(levels("abc"), level=[{"puzzle": name} for name in names] or None) == levels(names)


def test_the_comment_that_opens_a_file_stays():
    text = "# Top.\n[[a]]\nn = 1\n\n[[a]]\nn = 2\n"
    assert saved(text, a=[{"n": 2}, {"n": 1}]) == "# Top.\n[[a]]\nn = 2\n\n[[a]]\nn = 1\n"


def test_a_new_key_does_not_part_a_comment_from_its_heading():
    result = saved(levels("ab"), id=1, level=[{"puzzle": "a", "par": 3}, {"puzzle": "b"}])
    assert result == levels("ab").replace('"C"\n', '"C"\nid = 1\n').replace('"a"', '"a"\npar = 3')


def test_tables_that_were_typed_apart_stay_apart():
    text = "z = 1\n# A\n[[a]]\nn = 1\n# Goal\n[goal]\n# B\n[[a]]\nn = 2\n"
    assert saved(text, z=2) == text.replace("z = 1", "z = 2")


SHAPES = [{"name": "V", "cells": "X.\nXX\n"}, {"name": "Dot", "cells": "X\n"}]


@pytest.mark.parametrize("end", ["", "\n", "\n\n", "\n# End.\n", "\n\n[goal]\nlines = 2  # Two.\n"])
@pytest.mark.parametrize(
    "change", [{"shape": SHAPES}, {"rules": {"extends": "nes"}}, {"queue": ["T"]}, {"hint": "H"}]
)
def test_a_change_that_is_taken_back_leaves_the_text_as_it_was(end, change):
    text = f'# Top.\nRules = "nes"  # Old.\nqueue = [ "T", "I" ]{end}'
    assert saved(text, **change) != text
    assert rewritten(saved(text, **change), read(text)) == text


def test_keys_keep_their_spelling_and_a_legend_its_case():
    text = "Colour = 'red'\n[Legend]\na = 1  # Small.\nA = 2  # Big.\n"
    result = saved(text, color="blue", legend={"a": 1, "A": 3})
    assert result == text.replace("red", "blue").replace("2", "3")


def test_a_new_file_is_laid_out_as_a_person_would():
    assert saved(NEW_FILE, goal={"lines": 2}, shape=SHAPES[:1], name="N") == (
        'format = 1\nname = "N"\n\n[goal]\nlines = 2\n\n'
        '[[shape]]\nname = "V"\ncells = """\nX.\nXX\n"""\n'
    )


@pytest.mark.parametrize("value", ["\x1b[0m\\e", "a\r\n", '"""\n', "\x7f", True, 1.0])
def test_an_awkward_value_reads_back(value):
    back = read(saved("it = 1\n", it=value))["it"]
    assert (back, type(back)) == (value, type(value))


def test_the_last_resort_reads_back_and_loses_no_comment(monkeypatch):
    edited_text = toml_tables.edited_text
    monkeypatch.setattr(
        toml_tables,
        "edited_text",
        lambda text, *tables: edited_text(text, *tables) if text == NEW_FILE else "[broken",
    )
    result = rewritten("it = 1  # Mine.\n", {"it": 2})
    assert read(result) == {"it": 2}
    assert "# Mine." in result


class Typist:
    """A maker of random files, in which each number is unique and is named by its comment."""

    def __init__(self, dice):
        self.dice, self.count = dice, 0

    def number(self):
        self.count += 1
        return self.count

    def value(self, depth=0):
        """A value's text, and the comment for the end of its line."""
        kind = self.dice.choice(["number"] * 2 + ["tall", "flat", "inline"] * (depth < 2))
        if kind == "number":
            return str(self.number()), f"  # is {self.count}."
        items = [self.value(depth + 1) for _ in range(self.dice.randint(0, 4))]
        if kind == "flat":
            return f"[{', '.join(text for text, _ in items)}]", ""
        if kind == "inline":
            keys = (f"{self.dice.choice(['', 'd.'])}k{i}" for i in range(len(items)))
            return "{" + ", ".join(f"{next(keys)} = {text}" for text, _ in items) + "}", ""
        commas = [","] * (len(items) - 1) + [self.dice.choice([",", ""])]
        rows = (f"{self.aside()}  {t}{commas[i]}{note}\n" for i, (t, note) in enumerate(items))
        return f"[\n{''.join(rows)}]", ""

    def aside(self):
        return self.dice.choice(["", "", "\n", "# Aside.\n"])

    def keys(self):
        return "".join(
            f"{self.aside()}{self.dice.choice(['', 'd.', 'd.e.'])}k{i} = {''.join(self.value())}\n"
            for i in range(self.dice.randint(0, 3))
        )

    def file(self):
        headings = ["[a]", "[a.b]", "[c.b]", "[c.f]", "[[t]]", "[[t]]", "[[c.u]]", "[[c.u]]"]
        chosen = self.dice.sample(headings, self.dice.randint(0, 5))
        if "[[t]]" in chosen:
            chosen += self.dice.choice([[], ["[t.sub]"], ["[[t.v]]"]])
        return self.keys() + "".join(f"{self.aside()}{each}\n{self.keys()}" for each in chosen)

    def edit(self, tables):
        """Make one random edit, at any depth."""
        holder = self.dice.choice([each for each in parts(tables) if isinstance(each, list | dict)])
        n = self.number()
        new = self.dice.choice([n, n, [n], {"n": n}, [{"n": n}], {}, [], {"n": "long" * 30}])
        if isinstance(holder, list) and all(isinstance(each, dict) for each in holder):
            new = {"n": n}  # Anything else would change the form of [[tables]].
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        action = self.dice.choice(["add", "change", "remove", "move"]) if keys else "add"
        if action == "change":
            holder[self.dice.choice(keys)] = new
        elif action == "remove":
            del holder[self.dice.choice(keys)]
        elif isinstance(holder, dict):
            holder[f"new{n}"] = new
        else:
            item = new if action == "add" else holder.pop(self.dice.choice(keys))
            holder.insert(self.dice.randint(0, len(holder)), item)


def parts(value):
    yield value
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from parts(each)


def check_random_edits(dice):
    typist = Typist(dice)
    text = typist.file()
    wanted = tomllib.loads(text)
    for _ in range(3):
        typist.edit(wanted)
        before, text = text, retyped(text, wanted)
        assert tomllib.loads(text) == wanted
        for number in parts(wanted):
            if isinstance(number, int) and (comment := f"  # is {number}.") in before:
                [line] = [line for line in text.splitlines() if line.endswith(comment)]
                assert str(number) in line.removesuffix(comment).replace(",", " ").split()


@pytest.mark.slow
@seed(1)
@settings(max_examples=100, deadline=None)
@given(st.randoms(use_true_random=True))
def test_random_edits_read_back_and_leave_comments_on_their_lines(dice):
    check_random_edits(dice)
