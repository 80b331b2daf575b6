"""The presses that take a bot's piece, from wherever it now is, to the place that it planned."""

from tetris_ecs.ai.view import View
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.play.search.placements import starts_of
from tetris_ecs.play.search.reach import Reach, Rest


def path_to(rest: Rest, view: View) -> list[str] | None:
    """The presses after which the piece only has to drop, or None if it cannot get there.

    `view` is the one that was planned from. If the stack has moved since, as sand does, the piece
    goes to the same columns.
    """
    board, moves = view.game.board, view.moves
    stack = view.game.reader.read(moves.grid.stride)[0]
    [start] = starts_of(board, moves, stack, hold=False, player=view.player)
    cells = moves.block_cells(start.name, rest.rotation, rest.place)
    if moves.grid.pack(cells) != rest.bits:
        return None  # It is not the piece that was planned for.
    piece = board.piece_of(board.players[view.player])
    has_turned = piece is not None and board.get(piece, Piece).turn
    if rest.spin and has_turned and (start.rotation, start.place) == rest[:2]:
        return []
    reach = Reach(moves, stack, *start[:3], sinks=view.sinks, colors=start.colors)
    target = rest if stack == view.stack else _in_the_same_columns(reach, rest)
    found = None if target is None else reach.path(target)
    return None if found is None else [*found[0]]


def _in_the_same_columns(reach: Reach, rest: Rest) -> Rest | None:
    """The resting place that is straight above or below another, and nearest to it."""
    outline = reach.poses[rest.rotation].outline
    alike = [
        each
        for each in reach.rests()
        if reach.poses[each.rotation].outline == outline
        and not (each.place - rest.place) % reach.stride
    ]
    return min(alike, key=lambda each: abs(each.place - rest.place), default=None)
