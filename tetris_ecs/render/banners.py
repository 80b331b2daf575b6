"""What is written over or above a board: its heading, the countdown, and GAME OVER."""

import math

from tetris_ecs.board.state import Result, Tally
from tetris_ecs.board.world import world_of
from tetris_ecs.render.art import usual_look
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.lettering import ROWS, columns_of, draw_word
from tetris_ecs.render.painter import MEDIUM, Painter
from tetris_ecs.render.skin import faded
from tetris_ecs.rules.words import added_mods, board_words, goal_words

BANNER_MARGIN = 272  # What a match's banner leaves at each side of the window.
_FIRST_PIECES = 3


def has_corner(viewport: Viewport) -> bool:
    """Whether there is room for words to the left of the board's panels."""
    return viewport.layout.left.x * viewport.layout.zoom >= 224


def draw_heading(painter: Painter, viewport: Viewport, *, alone: bool = True) -> None:
    """The mode and the rules, in the corner if it is free, or else in a line over the board."""
    facts = viewport.layout.left, viewport.layout.zoom, alone, viewport.note
    painter.keep((viewport, "heading"), facts, _heading, painter, viewport, alone)


def draw_how_to_play(painter: Painter, viewport: Viewport) -> None:
    """It is written on the board, behind the first few pieces."""
    board, well = viewport.board, viewport.layout.well
    words = board.setup.mode.how_to_play
    if not words or board[Tally].pieces >= _FIRST_PIECES or board.over:
        return
    lines = painter.wrap(words, min(420, well.width - 24))[:8]
    stack = well.bottom - (world_of(board).cells.top() + 2) * viewport.layout.cell
    # Under the countdown if it fits there, and otherwise over the stack and a ghost on it.
    top = max(well.y + 20, min(well.mid_y + 80, stack - 20 * len(lines)))
    for index, line in enumerate(lines):
        painter.text(line, well.mid_x, top + 20 * index, painter.skin.quiet, align="centre")


def _heading(painter: Painter, viewport: Viewport, alone: bool) -> None:
    setup, skin, layout = viewport.board.setup, painter.skin, viewport.layout
    if has_corner(viewport) and alone:
        room = layout.left.x * layout.zoom - 48
        painter.text(setup.mode.name, 32, 40, skin.text, MEDIUM, bold=True, room=room)
        lines = painter.wrap(_subheading(viewport), room)[:4]
        if setup.is_puzzle:
            lines += ["", *painter.wrap(f"{goal_words(setup.mode.goal)} {setup.mode.about}", room)]
        if setup.mode.how_to_play:
            lines += ["", *painter.wrap(setup.mode.how_to_play, room)]
        mods = world_of(viewport.board).schedule.mods
        if titles := [mod.title for mod in added_mods(setup, mods)]:
            lines += ["", *painter.wrap(f"With {', '.join(titles)}", room)]
        lines += [line for mod in mods for goal in mod.goals for line in painter.wrap(goal, room)]
        for index, line in enumerate(lines[:24]):
            painter.text(line, 32, 64 + 20 * index, skin.quiet)
    else:
        # A new piece pokes out of the middle of the board.
        room = (
            (layout.well.mid_x - 3 * layout.cell) * layout.zoom - 32
            if alone
            else BANNER_MARGIN - 24
        )
        x = 24 + painter.text(setup.mode.name, 16, 16, skin.text, bold=True, room=room / 2)
        painter.text(_subheading(viewport), x, 16, skin.quiet, room=room - x + 16)


def _subheading(viewport: Viewport) -> str:
    setup = viewport.board.setup
    return " · ".join(filter(None, (viewport.note, board_words(setup), setup.known_deal)))


def draw_countdown(painter: Painter, viewport: Viewport, share_left: float) -> None:
    """The 3, 2 or 1 over the board, for the share of the countdown that is left."""
    well = viewport.layout.well.scaled(viewport.layout.zoom)
    number = min(3, math.ceil(3 * share_left))
    cell = min(24, well.width / 5, well.height / 7)
    color = faded(painter.skin.accent, min(1, 0.25 + 3 * (3 * share_left - number + 1)))
    draw_word(painter, str(number), well.mid_x, well.mid_y - ROWS * cell / 2, cell, [color])


def draw_game_over(painter: Painter, viewport: Viewport) -> None:
    """In blocks, over the reason: GAME OVER for a loss, or NICE in colours for a win."""
    well, skin, result = viewport.layout.well, painter.skin, viewport.board[Result]
    opacity, words = min(1, viewport.over_for / 0.3), ["NICE"] if result.won else ["GAME", "OVER"]
    cell = min(22, well.width / (columns_of(words[0]) + 2), well.height / (2 * ROWS + 6))
    band = well.centred(well.width, (len(words) * (ROWS + 1) + 1) * cell + 40)
    painter.panel(band, faded(skin.well, 0.86 * opacity), 0)
    colors = [usual_look(skin, each)[0] for each in "OSIT"] if result.won else [skin.danger]
    for index, word in enumerate(words):
        top = band.y + cell + index * (ROWS + 1) * cell
        draw_word(painter, word, well.mid_x, top, cell, [faded(each, opacity) for each in colors])
    if not viewport.layout.compact:
        color, room = faded(skin.text, opacity), max(well.width, 200)
        painter.text(result.reason, well.mid_x, band.bottom - 28, color, align="centre", room=room)
