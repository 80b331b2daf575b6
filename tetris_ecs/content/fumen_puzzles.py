"""Turns a fumen's pages into puzzles and drills, and puzzles and their solutions into pages."""

import itertools
from collections.abc import Iterable, Sequence

from tetris_ecs.content import fumen
from tetris_ecs.content.drill_writer import drill_tables
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import BLOCKED, EMPTY, GARBAGE, normalised
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.goal_guess import guessed_goal, named_goal, with_spins
from tetris_ecs.rules.limits import MAX_CAMPAIGN_LEVELS
from tetris_ecs.rules.sequence import (
    Marks,
    Placed,
    as_art,
    full_rows,
    marks_of,
    rows_of,
    stages,
    without_rows,
)
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr

MOST_PAGES_TAKEN = 400  # As one sequence.
FUMEN_TITLE = "From a fumen"


def rules_without_half_turns() -> Tables:
    """The rules that the community's published counts of solutions are for."""
    actions = [each for each in load_rules("modern").actions if each != Action.ROTATE_180]
    return {"extends": "modern", "name": "Modern, no half turns", "actions": actions}


def sequence_in(pages: Iterable[fumen.FumenPage]) -> list[Placed]:
    """The pieces that the pages place, for as long as each board follows from the one before.

    A page places one as its action, or by having it drawn on the board.
    """
    pieces: list[Placed] = []
    stack = Marks()  # As the page before has left it.
    for number, page in enumerate(itertools.islice(pages, MOST_PAGES_TAKEN)):
        cleared = _without_full_rows(page)
        if number and marks_of(cleared.rows).keys() != stack.keys():
            if (drawn := _piece_added(stack, marks_of(page.rows))) is None:
                break
            pieces.append(drawn)
        if page.cells and page.locks:
            if len(page.cells) < 4 or not marks_of(page.rows).keys().isdisjoint(page.cells):
                break
            pieces.append(Placed(page.piece, cleared.cells, page.rotation))
        stack = marks_of(_once_played(page).rows)
    return pieces


def _without_full_rows(page: fumen.FumenPage) -> fumen.FumenPage:
    """The page with its full rows gone. Its piece comes down with the rows above them."""
    board, piece = marks_of(page.rows), dict.fromkeys(page.cells, page.piece)
    full = full_rows(board, fumen.WIDTH)
    rows = rows_of(without_rows(board, full), fumen.WIDTH)
    return page._replace(rows=rows, cells=tuple(without_rows(piece, full)))


def _once_played(page: fumen.FumenPage) -> fumen.FumenPage:
    """The page with its piece locked into its board, and then with its full rows gone."""
    piece = dict.fromkeys(page.cells if page.locks else (), page.piece)
    rows = rows_of(marks_of(page.rows) | piece, fumen.WIDTH)
    return _without_full_rows(page._replace(rows=rows, piece="", cells=()))


def _piece_added(stack: Marks, board: Marks) -> Placed | None:
    cells = tuple(sorted(board.keys() - stack.keys()))
    if len(board) - len(stack) != len(cells) or len(cells) != 4:
        return None
    for name, form in recipe_for(seed=0).setup.shape_set.forms.items():
        for rotation, state in enumerate(form.states):
            if normalised(state) == normalised(cells):
                return Placed(name, cells, rotation)
    return None


def _read(text: str, number: int) -> tuple[fumen.FumenPage, list[Placed]]:
    return _start_of(fumen.read_pages(text, number))


def _start_of(run: Iterable[fumen.FumenPage]) -> tuple[fumen.FumenPage, list[Placed]]:
    """The page that play starts from, and the pieces that are placed from there on.

    A fumen shows full rows before they clear. Kept, they would be in the first piece's way.
    """
    first = next(pages := iter(run))
    pieces = sequence_in(itertools.chain([first], pages))
    first = _without_full_rows(first)
    return first, with_spins(marks_of(first.rows), pieces, fumen.WIDTH)


def page_as_puzzle(text: str, number: int = 1) -> Tables:
    """One page's board just as it is drawn, full rows and all, to be edited or converted."""
    drawn, (cleared, pieces) = fumen.read_page(text, number), _read(text, number)
    return _with_its_own_pieces(drawn, pieces if drawn.rows == cleared.rows else [])


def page_to_solve(text: str, number: int = 1, *, other_queues: bool = False) -> Tables:
    """One page's board without its full rows.

    For `other_queues` it has no pieces, and is a perfect clear unless its comment names a goal. The
    piece that it locks is then part of its board. A quiz's is not, being the start of its answer.
    """
    page, pieces = _read(text, number)
    if not other_queues:
        return _with_its_own_pieces(page, pieces)
    start = page if page.queue or page.hold else _once_played(page)
    tables = _puzzle(start._replace(queue="", hold=""), [])
    return tables | {"goal": named_goal(page.comment) or {"clear_board": True}}


def _with_its_own_pieces(page: fumen.FumenPage, pieces: Sequence[Placed]) -> Tables:
    """A puzzle with the pieces that its page gives.

    The pages after a quiz are its answer, and so they show its goal.
    """
    if page.queue or page.hold:
        return _puzzle(page, pieces)
    return _puzzle(page._replace(queue=page.piece), pieces[: bool(page.piece)], then_random=True)


def pages_as_puzzle(text: str, number: int = 1) -> Tables:
    """One page's board, with the pieces that are placed from there on as its queue."""
    return _with_queue(*_sequence(text, number))


def _with_queue(page: fumen.FumenPage, pieces: Sequence[Placed]) -> Tables:
    is_quiz = len(page.queue + page.hold) >= len(pieces)
    names = "".join(piece.name for piece in pieces)
    return _puzzle(page if is_quiz else page._replace(queue=names, hold=""), pieces)


def pages_as_levels(text: str, number: int = 1) -> list[Tables]:
    """A puzzle for each page from that one on, with its comment as the hint.

    A page that only carries on from the one before, with no comment of its own, is part of that
    one's answer. The pieces of an answer are the level's queue.
    """
    runs: list[list[fumen.FumenPage]] = []
    for page in itertools.islice(
        fumen.read_pages(text, number), fumen.count_pages(text) - number + 1
    ):
        if runs and _carries_on(runs[-1][-1], page):
            runs[-1].append(page)
        elif len(runs) < MAX_CAMPAIGN_LEVELS:
            runs.append([page])
        else:
            raise TetrisError(
                tr(
                    "These pages make more than the limit of {limit} levels. "
                    "Start from a later page.",
                    limit=MAX_CAMPAIGN_LEVELS,
                )
            )
    return [_level(run) | {"name": f"Level {count}"} for count, run in enumerate(runs, 1)]


def _carries_on(before: fumen.FumenPage, page: fumen.FumenPage) -> bool:
    if page.comment not in ("", before.comment):
        return False
    stack, board = marks_of(_once_played(before).rows), marks_of(page.rows)
    is_same = marks_of(_without_full_rows(page).rows).keys() == stack.keys()
    return is_same or _piece_added(stack, board) is not None


def _level(run: list[fumen.FumenPage]) -> Tables:
    page, pieces = _start_of(run)
    tables = _with_queue(page, pieces) if len(pieces) > 1 else _with_its_own_pieces(page, pieces)
    return tables | {"goal": tables.get("goal", {"lines": 1})}  # Or nobody could get past it.


def pages_as_drill(text: str, number: int = 1) -> Tables:
    """A mode, whose outlines are the pieces that are placed from that page on."""
    page, pieces = _sequence(text, number)
    top = max(len(page.rows), *(y + 1 for piece in pieces for _, y in piece.cells))
    more = {"size": [fumen.WIDTH, fumen.ROWS + 4]} if top > 16 else {}
    setup = recipe_for(seed=0, size=(fumen.WIDTH, fumen.ROWS), board=page.rows).setup
    return drill_tables(setup, pieces, {"name": FUMEN_TITLE} | more, page.comment)


def _sequence(text: str, number: int) -> tuple[fumen.FumenPage, list[Placed]]:
    page, pieces = _read(text, number)
    if not pieces:
        raise TetrisError(
            tr("No piece is placed from page {number} on, so there is no sequence.", number=number)
        )
    return page, pieces


def _puzzle(
    page: fumen.FumenPage, pieces: Sequence[Placed], *, then_random: bool = False
) -> Tables:
    tables: Tables = {"name": FUMEN_TITLE, "hint": page.comment.strip()[:1000]}
    if len(page.rows) > 20:
        tables["size"] = [fumen.WIDTH, fumen.ROWS]
    queue, hold = (page.queue, page.hold) if page.queue else (page.hold, "")
    if queue and then_random:
        tables["then"] = "random"
    known = "" if then_random else queue + hold
    goal = guessed_goal(marks_of(page.rows), fumen.WIDTH, known, pieces, page.comment)
    tables |= {"queue": [*queue], "hold": hold, "board": as_art(page.rows), "goal": goal}
    return {key: value for key, value in tables.items() if value}


def page_to_practise(text: str, number: int, most_pieces: int) -> fumen.FumenPage:
    """One page's board without its full rows, and the pieces to play on it.

    They are its quiz's, or else the first of those that are placed from there on. It may have none.
    """
    page, pieces = _read(text, number)
    if page.queue:
        return page
    placed = "".join(piece.name for piece in pieces[:most_pieces])
    return page._replace(queue=page.hold or placed or page.piece, hold="")


def first_page(setup: Setup) -> fumen.FumenPage:
    """A puzzle as it starts, or an error that says why fumen cannot hold it."""
    if reason := why_not_fumen(setup):
        raise TetrisError(
            tr("Fumen cannot hold this puzzle: {reason}. Use a share code instead.", reason=reason)
        )
    return fumen.FumenPage([*setup.board], setup.held or "", "".join(setup.queue), setup.mode.about)


def why_not_fumen(setup: Setup) -> str:
    """The reason that fumen cannot hold a game's start, or "" if it can."""
    usual = {shape.name: shape.cells for shape in load_pack("tetrominoes").shapes}
    own = {shape.name for shape in setup.pack.shapes if usual.get(shape.name) != shape.cells}
    dealt = {*setup.queue, setup.held}
    if not setup.queue_only:
        dealt |= {shape.name for shape in setup.pack.shapes if shape.weight}
    marks = set("".join(setup.board)) - {EMPTY, GARBAGE}
    strange = marks - set(fumen.MARKS) | marks & setup.legend.keys()
    wrong_width = tr("its board is {width} wide, not {usual}", width=setup.width, usual=fumen.WIDTH)
    too_high = tr("it has more than {limit} rows of blocks", limit=fumen.ROWS)
    reasons = {
        wrong_width: setup.width != fumen.WIDTH,
        tr("its sides are joined (wrap = true)"): setup.rules.board.wrap,
        too_high: len(setup.board) > fumen.ROWS,
        tr("it has shapes other than the seven tetrominoes"): dealt & own,
        tr("it has blocked rows"): BLOCKED in marks,
        tr("it has blocks in colours other than the tetrominoes'"): strange,
        tr("it has a held piece and no queue"): setup.held and not setup.queue,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def solution_code(setup: Setup, pieces: Sequence[Placed]) -> str:
    """A fumen with a page for each piece. The first is a quiz, so it has the queue too."""
    first, pages = first_page(setup), list[fumen.FumenPage]()
    symbols = {piece.name: piece.name for piece in pieces}
    for board, piece, _ in stages(marks_of(setup.board), pieces, symbols, fumen.WIDTH):
        page = fumen.FumenPage(rows_of(board, fumen.WIDTH)) if pages else first
        pages.append(page._replace(piece=piece.name, cells=piece.cells, rotation=piece.rotation))
    return fumen.write_pages(pages)
