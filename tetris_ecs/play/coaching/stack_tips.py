"""The tips on stacking: use the whole width, leave no holes, build no towers, finish rows."""

from tetris_ecs.play.coaching.advice import Tip
from tetris_ecs.play.coaching.skill import MOST_HOLE_SHARE, hole_share
from tetris_ecs.play.coaching.stack_shape import StackShape, stack_shape_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.translatable import tr, tr_number, tr_plural

LEAST_PIECES = 6  # Fewer show no habit.
_MARKED_ROWS = 2
_DEEP_WELL = 4
_FINISH_ROWS = tr(
    "Your stack was tidy, but it grew. When it is half way up, stop waiting for the perfect "
    "piece, and finish any row that you can."
)


def stack_tip(game: Game) -> Tip | None:
    """A tip on the first thing that is wrong with a game's stacking, or None if nothing is."""
    if len(entries_of(game)) < LEAST_PIECES:
        return None
    stack = stack_shape_of(game)
    is_high = 2 * max(stack.heights) >= game.height
    if is_high and (tip := _width_tip(stack)):
        return tip
    if hole_share(game) > MOST_HOLE_SHARE:
        return _holes_tip(game, stack)
    if not is_high:
        return None
    # A well that was never filled comes first, since the towers and holes over it came of that.
    return (
        _well_tip(stack)
        or _towers_tip(stack, game.height)
        or _digging_tip(stack)
        or _nearest_row_tip(stack)
    )


def _are_many(columns: list[int], stack: StackShape) -> bool:
    """Whether these low columns are too many to be a well, which is kept on purpose."""
    return len(columns) >= 2 and 10 * len(columns) >= 3 * stack.width


def _width_tip(stack: StackShape) -> Tip | None:
    unused = [x for x, height in enumerate(stack.heights) if not height]
    if not _are_many(unused, stack):
        return None
    return Tip(
        tr(
            "Your stack used only {used} of the {columns} columns.",
            used=stack.width - len(unused),
            columns=stack.width,
        ),
        tr(
            "A row clears when it is full from wall to wall. Slide pieces out to the empty "
            "columns, and fill the floor first."
        ),
        topic="width",
        to_fill=tuple((x, y) for x in unused for y in range(_MARKED_ROWS)),
    )


def _holes_tip(game: Game, stack: StackShape) -> Tip:
    entries = entries_of(game)
    count = sum(entry.left_a_hole for entry in entries)
    return Tip(
        tr_plural(
            "{count} of your {pieces} pieces left a hole.",
            "{count} of your {pieces} pieces left a hole.",
            count,
            pieces=tr_number(len(entries)),
        ),
        tr(
            "A row with a hole in it cannot clear. Before you drop a piece, look at its outline, "
            "and move or turn it until no gap is left underneath."
        ),
        topic="holes",
        holes=stack.holes,
    )


def _towers_tip(stack: StackShape, board_height: int) -> Tip | None:
    heights = stack.heights
    top = min(max(heights), board_height)
    # The last few pieces of any lost game pile up in the middle, so a small step is no tower.
    low = [x for x, height in enumerate(heights) if 2 * height <= top]
    if not _are_many(low, stack):
        return None
    return Tip(
        tr_plural(
            "Your stack was {count} row higher in one place than in another.",
            "Your stack was {count} rows higher in one place than in another.",
            top - min(heights),
        ),
        tr(
            "A tower reaches the top while there is still room beside it. Put each piece in the "
            "lowest place where it fits."
        ),
        topic="flat",
        to_fill=tuple((x, heights[x] + y) for x in low for y in range(_MARKED_ROWS)),
    )


def _digging_tip(stack: StackShape) -> Tip | None:
    holes = stack.holes
    rows = len({y for _, y in holes})
    if 3 * rows < max(stack.heights):
        return None
    return Tip(
        tr_plural(
            "Holes kept {count} row from clearing.", "Holes kept {count} rows from clearing.", rows
        ),
        tr(
            "Clear the rows that lie over the highest hole, and it opens. Until then, put nothing "
            "more on top of it."
        ),
        topic="dig",
        holes=holes,
    )


def _open_rows(stack: StackShape) -> list[Cells]:
    """The gaps of each unfinished row that has no hole."""
    blocked = {y for _, y in stack.holes}
    rows = (stack.gaps_in(y) for y in range(max(stack.heights)) if y not in blocked)
    return [gaps for gaps in rows if gaps]


def _well_tip(stack: StackShape) -> Tip | None:
    gaps = tuple(row[0] for row in _open_rows(stack) if len(row) == 1)
    if len(gaps) < _DEEP_WELL:
        return None
    words = tr_plural(
        "{count} row needed only one more block.",
        "{count} rows each needed only one more block.",
        len(gaps),
    )
    return Tip(words, _FINISH_ROWS, topic="rows", to_fill=gaps)


def _nearest_row_tip(stack: StackShape) -> Tip | None:
    if not (gaps := min(_open_rows(stack), key=len, default=())):
        return None
    words = tr_plural(
        "One row needed only {count} more block.",
        "One row needed only {count} more blocks.",
        len(gaps),
    )
    return Tip(words, _FINISH_ROWS, topic="rows", to_fill=gaps)
