"""Says what was wrong with a move in a lesson."""

from typing import NamedTuple

from tetris_ecs.play.coaching.lessons import LessonStep
from tetris_ecs.play.coaching.stack_shape import StackShape
from tetris_ecs.play.game import Game
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells, normalised
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

TOWER_ROWS = 2  # A piece whose top is so far over the outline's is too high.
_TURNS_NEEDED = {
    1: tr("It needed one more turn."),
    2: tr("It was the wrong way round, and needed two more turns."),
    3: tr("It needed one turn back."),
}


class Miss(NamedTuple):
    """Why a move was wrong, with the cells to mark on the board that it has left."""

    words: str
    holes: Cells = ()
    to_fill: Cells = ()


def miss_before_landing(game: Game, step: LessonStep) -> Miss:
    """The reason why the piece in play can no longer reach its outline."""
    if game.held == step.outline[0]:
        return Miss(tr("You put the piece aside in the hold, but it is the one that fits here."))
    words = tr("The piece went too low to get there. Move and turn it first, and lower it last.")
    return Miss(words)


def miss_in(game: Game, step: LessonStep, *, is_free: bool) -> Miss | None:
    """What was wrong with the piece that has been placed, or None if it was right."""
    placed, (name, wanted) = entries_of(game)[0], step.outline
    if placed.cells == wanted:
        return None
    if placed.name != name:
        if game.held == name:
            return miss_before_landing(game, step)
        words = tr("That piece does not fit here. Put it aside in the hold, and take the next.")
        return Miss(words)
    landed = step.stack.with_piece(placed.cells)
    old_holes = landed.after_clear(step.stack.holes)
    holes = tuple(cell for cell in landed.cleared().holes if cell not in old_holes)
    if is_free:
        return _fault_of_stacking(step, placed.cells, landed, holes)
    sentences = [_way_it_missed(game, step, placed.cells)]
    if holes:
        sentences.append(_holes_words(holes))
    if not set(wanted).isdisjoint(step.stack.holes):  # The outline is under a roof.
        sentences.append(tr("Lower it to the floor, and then slide it in."))
    return Miss(tr_join(" ", sentences), holes)


def _holes_words(holes: Cells) -> str:
    return tr_plural(
        "The cross marks a hole that it left.",
        "The crosses mark {count} holes that it left.",
        len(holes),
    )


def _cleared_words(rows: int) -> str:
    if not rows:
        return tr("It cleared no row.")
    return tr_plural("It cleared {count} row.", "It cleared {count} rows.", rows)


def _way_it_missed(game: Game, step: LessonStep, cells: Cells) -> str:
    """How a piece differs from its outline: in its turn, or else in its column, or else its row."""
    name, wanted = step.outline
    states = [normalised(each) for each in game.board.setup.shape_set.forms[name].states]
    state = states.index(normalised(wanted))
    if turns := (state - states.index(normalised(cells))) % len(states):
        if state == 0:
            return tr("It was turned, but it fits just as it comes in.")
        # Some shapes look the same after two turns, so either way round will do for them.
        return _TURNS_NEEDED[1 if states[0] == states[2] else turns]
    if (right := cells[0][0] - wanted[0][0]) > 0:
        return tr_plural(
            "It landed {count} column too far to the right.",
            "It landed {count} columns too far to the right.",
            right,
        )
    if right < 0:
        return tr_plural(
            "It landed {count} column too far to the left.",
            "It landed {count} columns too far to the left.",
            -right,
        )
    return tr("It landed on the roof.")


def _fault_of_stacking(
    step: LessonStep, cells: Cells, landed: StackShape, holes: Cells
) -> Miss | None:
    """The first way in which a place is worse than the outline's, if it is."""
    stack, wanted = step.stack, step.outline[1]
    if any(x + 1 == step.well for x, _ in cells):
        words = tr("It blocks the well, so a long piece could not clear four rows there.")
        return Miss(words, holes)
    if holes:
        sentences = _holes_words(holes), tr("A row with a hole cannot clear.")
        return Miss(tr_join(" ", sentences), holes)
    rows = stack.with_piece(wanted).full_rows
    if len(landed.full_rows) < len(rows):
        columns = {x for x, _ in cells}
        if buried := landed.after_clear(cell for cell in stack.holes if cell[0] in columns):
            return Miss(tr("It lies over the hole, so now there is more to dig through."), buried)
        gaps = landed.after_clear(cell for y in rows for cell in landed.gaps_in(y))
        cleared = _cleared_words(len(landed.full_rows))
        words = tr_join(" ", (cleared, tr("The dots show what was still to fill.")))
        return Miss(words, to_fill=gaps)
    if (over := max(y for _, y in cells) - max(y for _, y in wanted)) >= TOWER_ROWS:
        words = tr_plural(
            "It reaches {count} row higher than it needs to. The dots show a lower place.",
            "It reaches {count} rows higher than it needs to. The dots show a lower place.",
            over,
        )
        return Miss(words, to_fill=landed.after_clear(set(wanted).difference(cells)))
    return None
