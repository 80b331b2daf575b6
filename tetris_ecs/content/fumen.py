"""Fumen v115, the community's format for boards.

A code is a run of numbers in base 64, lowest digit first. Each page has the changes to a field of
10×24 cells (23 rows from the top, and one of garbage that is waiting), an action, and maybe a
comment. A page's action is carried out between that page and the next.
"""

import contextlib
import itertools
import re
import string
import urllib.parse
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_FUMEN_PAGES, MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import tr, tr_number

WIDTH, ROWS = 10, 23
MARKS = ".ILOZTJSX"
_CELLS = WIDTH * (ROWS + 1)
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_UNCHANGED = 8 * _CELLS + _CELLS - 1
_MOST_COMMENT = 4095
_COLORED, _HAS_COMMENT, _HANGS = 4, 8, 16  # Flags of an action.

# Each piece's other three blocks as it spawns, from the one that it turns about.
_BLOCKS = {
    "I": ((-1, 0), (1, 0), (2, 0)),
    "L": ((-1, 0), (1, 0), (1, 1)),
    "O": ((1, 0), (0, 1), (1, 1)),
    "Z": ((1, 0), (0, 1), (-1, 1)),
    "T": ((-1, 0), (1, 0), (0, 1)),
    "J": ((-1, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 1), (1, 1)),
}
_QUARTERS = (2, 1, 0, 3)  # Clockwise, for each of the format's rotation numbers.
# A piece that looks the same in two rotations is stored at one cell for both. This undoes that.
_NUDGES = {
    ("O", 0): (0, -1),
    ("O", 2): (1, 0),
    ("O", 3): (1, -1),
    ("I", 2): (1, 0),
    ("I", 3): (0, -1),
    ("S", 0): (0, -1),
    ("S", 1): (-1, 0),
    ("Z", 0): (0, -1),
    ("Z", 3): (1, 0),
}
_START = re.compile(r"[vmd]\d\d\d@", re.I)
_CODE = re.compile(r"[vmdVMD](\d\d\d)@([A-Za-z0-9+/?\s]*)(.?)")
_FIRST_WORD = re.compile(r"[^a-z0-9+/?@]", re.I)
_QUIZ = re.compile(r"#Q=\s*\[([IOTSZJL]?)\]\s*\(([IOTSZJL]?)\)([IOTSZJL\s]*);?(.*)", re.I | re.S)


class FumenPage(NamedTuple):
    """One board of a fumen, with its comment and the pieces that a quiz gives."""

    rows: list[str]  # From the highest block down.
    hold: str = ""
    queue: str = ""
    comment: str = ""
    piece: str = ""  # The one that the page places.
    cells: Cells = ()  # Where it is, with y counted from the floor.
    rotation: int = 0
    locks: bool = True  # If not, the piece is only shown.


def looks_like_fumen(text: str) -> bool:
    """Whether a mark such as "v115@" is anywhere in the text, whatever its version."""
    return re.search(r"[vmd]1\d\d(@|%40)", text, re.IGNORECASE) is not None


def fumens_in(text: str) -> list[str]:
    """The different fumens in a text. A link in Markdown may have the same one twice."""
    text = urllib.parse.unquote(text)
    starts = [found.start() for found in _START.finditer(text)]
    parts = (text[start:end] for start, end in itertools.pairwise([*starts, len(text)]))
    different: dict[str, str] = {}
    for part in parts:
        different.setdefault(_FIRST_WORD.split(part, 1)[0].replace("?", ""), part)
    return [*different.values()]


class _Numbers:
    """The digits of the first fumen in a text. Words that follow it look like digits too."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_TYPED_BYTES:
            raise TetrisError(
                tr(
                    "This fumen is larger than the limit of {limit} MiB.",
                    limit=MAX_TYPED_BYTES >> 20,
                )
            )
        found = _CODE.match([*fumens_in(text), ""][0])
        if found is None:
            raise TetrisError(tr("This is not a fumen. Give a code or link that has v115@ in it."))
        if found[1] != "115":
            raise TetrisError(
                tr(
                    "This fumen is v{version}. Save it again as v115, in fumen itself.",
                    version=found[1],
                )
            )
        words = found[2].replace("?", "").split()
        self.text, self.at, self.stray = "".join(words), 0, found[3]
        self.word_ends = set(itertools.accumulate(map(len, words)))
        # A link may end in a slash.
        self.word_ends |= {end - 1 for end in self.word_ends if self.text[end - 1] == "/"}

    def take(self, digits: int) -> int:
        part, self.at = self.text[self.at : self.at + digits], self.at + digits
        if len(part) < digits:
            stray = tr("it has the character {character}", character=repr(self.stray))
            raise _damaged(stray if self.stray else tr("it is cut short"))
        return sum(_DIGITS.index(digit) << 6 * place for place, digit in enumerate(part))


class _Damaged(TetrisError):
    pass


def _damaged(how: str) -> TetrisError:
    return _Damaged(tr("This fumen is damaged: {reason}. Copy the whole of it again.", reason=how))


def read_page(text: str, number: int = 1) -> FumenPage:
    """One page of a fumen, counting from 1."""
    return next(read_pages(text, number))


def read_pages(text: str, first: int = 1) -> Iterator[FumenPage]:
    """Yield the pages from `first` on, up to any damage. `count_pages` counts the sound ones."""
    count = 0
    with contextlib.suppress(_Damaged):
        for count, (field, page) in enumerate(_pages(_Numbers(text)), 1):
            if count >= first >= 1:
                is_later_quiz = _QUIZ.fullmatch(page.comment)
                yield page._replace(
                    rows=_rows_of(field), comment="" if is_later_quiz else page.comment
                )
    if not count >= first >= 1:
        pages = count_pages(text)
        raise TetrisError(
            tr("This fumen has no page {page}. Its pages are 1 to {last}.", page=first, last=pages)
        )


def _rows_of(field: list[int]) -> list[str]:
    rows = [field[start : start + WIDTH] for start in range(0, WIDTH * ROWS, WIDTH)]
    drawn = ("".join(MARKS[cell] for cell in row) for row in rows)
    return [*itertools.dropwhile(lambda row: not row.strip("."), drawn)]


def count_pages(text: str) -> int:
    """The number of pages in a fumen.

    If what follows cannot be read as a page, the fumen stops at the last page that ends where a
    word does.
    """
    numbers, whole = _Numbers(text), 0
    try:
        for count, _ in enumerate(_pages(numbers), 1):
            if numbers.at in numbers.word_ends:
                whole = count
    except _Damaged:
        if not whole:
            raise
    return whole


def _pages(numbers: _Numbers) -> Iterator[tuple[list[int], FumenPage]]:
    field, words, repeats = [0] * _CELLS, FumenPage([]), 0
    for _ in range(MAX_FUMEN_PAGES):
        repeats = repeats - 1 if repeats else _change(field, numbers)
        flags, action = divmod(numbers.take(3), 32 * _CELLS)
        rises, mirrors, _, has_comment, hangs = (flags >> bit & 1 for bit in range(5))
        if has_comment:
            words = _words_of(_read_comment(numbers))
        name, quarters = MARKS[action % 8].strip("."), _QUARTERS[action // 8 % 4]
        if name not in ("", *_BLOCKS):
            raise _damaged(tr("a page has a piece that does not exist"))
        cells = _cells_of(name, quarters, action // 32) if name else ()
        rotation = quarters if name else 0
        yield field, words._replace(piece=name, cells=cells, rotation=rotation, locks=not hangs)
        if numbers.at == len(numbers.text):
            return
        if hangs:
            continue
        if name:
            _lock(field, name, cells)
            words = _played(words, name)
            if not words.queue and not words.hold:
                words = _words_of(words.comment)  # Another quiz may follow the one that is over.
        field = _settled(field, rises, mirrors)
    raise TetrisError(
        tr("This fumen has more pages than the limit of {limit}.", limit=tr_number(MAX_FUMEN_PAGES))
    )


def _change(field: list[int], numbers: _Numbers) -> int:
    """Apply a page's runs of changes. Gives how many more pages have none."""
    at = 0
    while at < _CELLS:
        if (run := numbers.take(2)) == _UNCHANGED and not at:
            return numbers.take(1)
        change, end = run // _CELLS - 8, at + run % _CELLS + 1
        if end > _CELLS or not all(0 <= cell + change <= 8 for cell in field[at:end] if change):
            raise _damaged(tr("a page does not fit its board"))
        field[at:end] = [cell + change for cell in field[at:end]] if change else field[at:end]
        at = end
    return 0


def _cells_of(name: str, quarters: int, place: int) -> Cells:
    """The cells of a piece that are on the board."""
    nudge, cells = _NUDGES.get((name, quarters), (0, 0)), []
    for dx, dy in ((0, 0), *_BLOCKS[name]):
        for _ in range(quarters):
            dx, dy = dy, -dx
        cells.append((place % WIDTH + nudge[0] + dx, ROWS - 1 - place // WIDTH + nudge[1] + dy))
    return tuple(sorted((x, y) for x, y in cells if 0 <= x < WIDTH and 0 <= y < ROWS))


def _lock(field: list[int], name: str, cells: Cells) -> None:
    for x, y in cells:
        field[(ROWS - 1 - y) * WIDTH + x] = MARKS.index(name)


def _settled(field: list[int], rises: int, mirrors: int) -> list[int]:
    if not any(field):
        return field
    *rows, waiting = (field[start : start + WIDTH] for start in range(0, _CELLS, WIDTH))
    rows = [row for row in rows if 0 in row]
    if rises:
        rows, waiting = [*rows, waiting][-ROWS:], [0] * WIDTH
    settled = [0] * WIDTH * (ROWS - len(rows))
    for row in rows:
        settled += row[::-1] if mirrors else row
    return settled + waiting


def _read_comment(numbers: _Numbers) -> str:
    """A comment is four characters to five digits, escaped as JavaScript's `escape` does it."""
    length = numbers.take(2)
    groups = [numbers.take(5) for _ in range(0, length, 4)]
    text = "".join(chr(32 + each // 96**place % 96) for each in groups for place in range(4))[
        :length
    ]
    text = re.sub(
        r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})", lambda m: chr(int(m[1] or m[2], 16)), text
    )
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _words_of(text: str) -> FumenPage:
    if quiz := _QUIZ.fullmatch(text):
        return FumenPage([], quiz[1].upper(), "".join((quiz[2] + quiz[3]).upper().split()), quiz[4])
    return FumenPage([], comment=text)


def _played(words: FumenPage, name: str) -> FumenPage:
    """A quiz's pieces after this one has been placed, by way of hold if need be."""
    queue = words.queue
    if queue[:1] == name:
        return words._replace(queue=queue[1:])
    if words.hold == name:
        return words._replace(hold=queue[:1], queue=queue[1:])
    if not words.hold and queue[1:2] == name:
        return words._replace(hold=queue[0], queue=queue[2:])
    return words


def write_page(page: FumenPage) -> str:
    """The code of one page, whose rows are already known to fit."""
    return write_pages([page])


def write_pages(pages: Iterable[FumenPage]) -> str:
    """The code of these pages.

    A page with no comment or queue of its own carries on with those of the one before.
    """
    code, field, repeats_at = "", [0] * _CELLS, 0
    for page in pages:
        flags = 0 if code else _COLORED
        wanted = [*map(MARKS.index, "".join(page.rows).rjust(WIDTH * ROWS, ".") + "." * WIDTH)]
        changes = itertools.groupby(new - old for new, old in zip(wanted, field, strict=True))
        runs = [(change + 8) * _CELLS + len([*run]) - 1 for change, run in changes]
        if runs != [_UNCHANGED]:
            code, repeats_at = code + "".join(_digits(run, 2) for run in runs), 0
        elif repeats_at and code[repeats_at] != _DIGITS[-1]:
            one_more = _DIGITS[_DIGITS.index(code[repeats_at]) + 1]
            code = code[:repeats_at] + one_more + code[repeats_at + 1 :]
        else:
            code, repeats_at = code + _digits(_UNCHANGED, 2) + _DIGITS[0], len(code) + 2
        comment = _comment_digits(page)
        flags += (_HAS_COMMENT if comment else 0) + (0 if page.locks else _HANGS)
        code += _digits(flags * 32 * _CELLS + _action_of(page), 3) + comment
        field = wanted
        if page.locks:
            _lock(field, page.piece, page.cells)
            field = _settled(field, 0, 0)
    return "?".join(re.findall(".{1,47}", "v115@" + code))


def _digits(number: int, count: int) -> str:
    return "".join(_DIGITS[number >> 6 * place & 63] for place in range(count))


def _action_of(page: FumenPage) -> int:
    """The number that encodes a page's piece and its place.

    Its own rotation is tried first. Under other rules, the same cells may have another.
    """
    if not page.cells:
        return 0
    for quarters, (x, y) in itertools.product((page.rotation, 0, 1, 2, 3), page.cells):
        nudge = _NUDGES.get((page.piece, quarters), (0, 0))
        place = (ROWS - 1 - y + nudge[1]) * WIDTH + x - nudge[0]
        if 0 <= place < _CELLS and {*_cells_of(page.piece, quarters, place)} == {*page.cells}:
            return MARKS.index(page.piece) + 8 * _QUARTERS.index(quarters) + 32 * place
    raise TetrisError(tr("Fumen has no place for a piece above its {rows} rows.", rows=ROWS))


def _comment_digits(page: FumenPage) -> str:
    text = page.comment
    if page.queue:
        text = f"#Q=[{page.hold}]({page.queue[0]}){page.queue[1:]}{';' if text else ''}{text}"
    if len(text := _escaped(text)) > _MOST_COMMENT:
        raise TetrisError(
            tr("The queue and the hint are too long for a fumen's comment. Shorten them.")
        )
    groups = (enumerate(text[start : start + 4]) for start in range(0, len(text), 4))
    numbers = (sum((ord(each) - 32) * 96**place for place, each in group) for group in groups)
    return _digits(len(text), 2) + "".join(_digits(each, 5) for each in numbers) if text else ""


def _escaped(text: str) -> str:
    raw = text.encode("utf-16-be", "replace")
    units = "".join(chr(int.from_bytes(raw[at : at + 2])) for at in range(0, len(raw), 2))
    return re.sub(
        r"[^A-Za-z0-9@*_+\-./]",
        lambda m: f"%{ord(m[0]):02X}" if ord(m[0]) < 256 else f"%u{ord(m[0]):04X}",
        units,
    )
