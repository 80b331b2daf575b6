"""The best few placements of a piece on a stack: the same as `ai/beam/tree.py` gives."""

from tetris_ecs.ai.beam.tree import MOST_BRANCHES
from tetris_ecs.ai.lab.compiling import bit_count, inlined, inner
from tetris_ecs.ai.lab.duels.cells import (
    Cells,
    beside,
    columns_with,
    count,
    others,
    put_cells,
    top_of,
    under,
)
from tetris_ecs.ai.lab.duels.judging import full_rows, height_worth, judge, without
from tetris_ecs.ai.lab.duels.records import LOW_ROWS, SPINNER, DuelMemory, Record
from tetris_ecs.ai.lab.duels.rests import list_rests, piece_cells


@inlined
def _is_tidy(piece: Cells, empty: Cells) -> bool:
    gaps = piece >> 1 & empty
    if not columns_with(gaps):
        return True
    is_shallow = count(gaps) == 1 and not columns_with(gaps >> 1 & empty)
    return is_shallow and columns_with(beside(gaps) & empty) != 0


@inner
def _try(memory: DuelMemory, weights: Record, stack: Cells, rests: int, tries_all: bool) -> int:
    """Fill in the branch of each sensible rest, and return their number. The others get -1 rows."""
    tables, tried = memory.tables[0], 0
    for number in range(rests):
        branch = memory.branches[number]
        piece = piece_cells(tables, branch.pose, branch.x, branch.y)
        after, branch.rows = stack | piece, -1
        full = full_rows(after)
        if tries_all or full or _is_tidy(piece, others(after)):
            after, branch.rows, tried = without(after, full), bit_count(full), tried + 1
            put_cells(branch.stack, 0, after)
            branch.worth, branch.top, branch.middle_top, branch.slot_rows = judge(
                tables, weights, after
            )
            branch.promise = branch.worth + height_worth(weights, branch.top, branch.middle_top)
    return tried


@inlined
def _list_best(memory: DuelMemory, rests: int, start: int, clearing: bool) -> int:
    """List the best branches that clear rows, or that do not, from `start`. Returns the end."""
    best, branches, end = memory.scratch[0].best_branches, memory.branches, start
    for number in range(rests):
        if branches[number].rows >= 0 and (branches[number].rows > 0) == clearing:
            at = end
            while at > start and branches[best[at - 1]].promise < branches[number].promise:
                best[at], at = best[at - 1], at - 1
            best[at], end = number, min(end + 1, start + MOST_BRANCHES)
    return end


@inner
def list_branches(
    memory: DuelMemory, weights: Record, stack: Cells, shape: int, is_first: bool
) -> int:
    """List the branches to follow as `best_branches`, and return their number.

    For the first piece of a search, that is all of them.
    """
    sky = others(under(stack))
    has_open_hole = columns_with(others(stack | sky) & beside(sky)) != 0
    tucks = is_first or shape == SPINNER or top_of(stack) > LOW_ROWS or has_open_hole
    rests = list_rests(memory, stack, shape, tucks)
    if is_first or not _try(memory, weights, stack, rests, False):
        _try(memory, weights, stack, rests, True)
    if not is_first:
        return _list_best(memory, rests, _list_best(memory, rests, 0, True), False)
    for number in range(rests):
        memory.scratch[0].best_branches[number] = number
    return rests
