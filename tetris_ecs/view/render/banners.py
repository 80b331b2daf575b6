"""Draws the words over or above a board: its heading, the countdown, and GAME OVER."""

import math

import esper

from tetris_ecs.content.setups import added_mods
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.state import Ending
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.stored.record_words import part_words
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_list
from tetris_ecs.rules.words import board_words, goal_words, mode_title
from tetris_ecs.view.render.art import gold, usual_look
from tetris_ecs.view.render.components import ModProblem, NoBanner, Stopwatch, Victory, Viewport
from tetris_ecs.view.render.confetti import draw_confetti
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.lettering import ROWS, can_spell, columns_of, draw_word
from tetris_ecs.view.render.painter import LARGE, MEDIUM, Painter
from tetris_ecs.view.render.skin import Rgba, faded

BANNER_MARGIN = 272  # What a match's banner leaves at each side of the window.
_WON = tr_context("over a board that has won", "Nice")
_LOST = tr_context("over a board that has lost", "Game over")


class BannerSystem(esper.Processor):
    """Draws GAME OVER, a win's gold and confetti, and a mod's error. Screens draw the rest."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, (viewport, stopwatch) in esper.get_components(Viewport, Stopwatch):
            if viewport.board.over and not esper.has_component(entity, NoBanner):
                painter.use_layer(entity, viewport.layout.zoom)
                seconds = min(1, stopwatch.over_for)  # After that, it no longer changes.
                facts = viewport.layout, seconds
                painter.cached((viewport, "over"), facts, _game_over, painter, viewport, seconds)
        for entity, (viewport, victory) in esper.get_components(Viewport, Victory):
            if not esper.has_component(entity, NoBanner):
                painter.use_layer(entity, viewport.layout.zoom)
                _celebration(painter, viewport.layout.well, victory.seconds, frame.calm)
        for entity, (viewport, problem) in esper.get_components(Viewport, ModProblem):
            painter.use_layer(entity, viewport.layout.zoom)
            _problem(painter, viewport.layout.well, problem.message)


def has_corner(viewport: Viewport) -> bool:
    """Whether there is room for words to the left of the board's panels."""
    return viewport.layout.left.x * viewport.layout.zoom >= 224


def opening_goals(viewport: Viewport) -> list[str]:
    """The goals to announce as a game starts: its mods', and a puzzle's if no corner shows it."""
    setup, mods = viewport.board.setup, world_of(viewport.board).schedule.mods
    goals = [goal for mod in mods for goal in mod.goals]
    if setup.is_puzzle and not has_corner(viewport):
        goals.append(_puzzle_words(setup))
    return goals


def _puzzle_words(setup: Setup) -> str:
    return tr_join(" ", (goal_words(setup.mode.goal), setup.mode.about))


def draw_heading(
    painter: Painter, viewport: Viewport, note: str = "", *, alone: bool = True
) -> None:
    """Draw the mode, a note and the rules, in the corner if it is free or else over the board."""
    facts = (
        viewport.layout.left,
        viewport.layout.zoom,
        alone,
        note,
        viewport.board[Presenting].number,
    )
    painter.cached((viewport, "heading"), facts, _heading, painter, viewport, note, alone)


def _heading(painter: Painter, viewport: Viewport, note: str, alone: bool) -> None:
    setup, skin, layout = viewport.board.setup, painter.skin, viewport.layout
    shown, mode = viewport.presentation, mode_title(setup.mode.name)
    title, advice = shown.title or mode, shown.about or setup.mode.how_to_play
    game = mode if shown.title else board_words(setup)
    subheading = tr_join(" · ", (note, game, part_words(setup.known_deal)))
    viewport.heading_bottom = None
    if has_corner(viewport) and alone:
        room = layout.left.x * layout.zoom - 48
        painter.text(title, 32, 40, skin.text, MEDIUM, bold=True, room=room)
        lines = painter.wrap(subheading, room)[:4]
        if setup.is_puzzle:
            lines += ["", *painter.wrap(_puzzle_words(setup), room)]
        if advice:
            lines += ["", *painter.wrap(advice, room)]
        mods = world_of(viewport.board).schedule.mods
        if titles := [mod.title for mod in added_mods(setup, mods)]:
            lines += ["", *painter.wrap(tr("With {mods}", mods=tr_list(titles)), room)]
        lines += [line for mod in mods for goal in mod.goals for line in painter.wrap(goal, room)]
        for index, line in enumerate(lines[:24]):
            painter.text(line, 32, 64 + 20 * index, skin.quiet)
        viewport.heading_bottom = 56 + 20 * len(lines[:24])
    else:
        # A new piece pokes out of the middle of the board.
        room = (
            (layout.well.mid_x - 3 * layout.cell) * layout.zoom - 32
            if alone
            else BANNER_MARGIN - 24
        )
        x = 24 + painter.text(title, 16, 16, skin.text, bold=True, room=room / 2)
        painter.text(subheading, x, 16, skin.quiet, room=room - x + 16)


def draw_countdown(painter: Painter, viewport: Viewport, share_left: float) -> None:
    """Draw the 3, 2 or 1 over the board, for the share of the countdown that is left."""
    well = viewport.layout.well.scaled(viewport.layout.zoom)
    number = min(3, math.ceil(3 * share_left))
    cell = min(24, well.width / 5, well.height / 7)
    color = faded(painter.skin.accent, min(1, 0.25 + 3 * (3 * share_left - number + 1)))
    draw_word(painter, str(number), well.mid_x, well.mid_y - ROWS * cell / 2, cell, [color])


def _game_over(painter: Painter, viewport: Viewport, seconds: float) -> None:
    """Draw GAME OVER for a loss or NICE for a win, in blocks, with the reason under it."""
    well, skin, result = viewport.layout.well, painter.skin, viewport.board[Ending]
    opacity, verdict = min(1, seconds / 0.3), painter.capitals(_WON if result.won else _LOST)
    words = verdict.split() if can_spell(verdict.replace(" ", "")) else []
    columns = max(map(columns_of, words or ["GAME"]))
    cell = min(22, well.width / (columns + 2), well.height / (2 * ROWS + 6))
    band = well.centred(well.width, (max(1, len(words)) * (ROWS + 1) + 1) * cell + 40)
    painter.panel(band, faded(skin.well, 0.86 * opacity), 0)
    colors = [usual_look(skin, each)[0] for each in "OSIT"] if result.won else [skin.danger]
    for index, word in enumerate(words):
        top = band.y + cell + index * (ROWS + 1) * cell
        draw_word(painter, word, well.mid_x, top, cell, [faded(each, opacity) for each in colors])
    if not words:  # Its letters cannot be built from blocks.
        line = Box(band.x + cell, band.y + cell, band.width - 2 * cell, ROWS * cell)
        _draw_filling(painter, verdict, line, faded(colors[0], opacity))
    if not viewport.layout.compact:
        color, room = faded(skin.text, opacity), max(well.width, 200)
        painter.text(result.reason, well.mid_x, band.bottom - 28, color, align="centre", room=room)


def _draw_filling(painter: Painter, text: str, box: Box, color: Rgba) -> None:
    """Draw one bold line, as large as fits in a box."""
    size = min(box.height, LARGE * box.width / max(1, painter.measure(text, LARGE, True)))
    painter.text(text, box.mid_x, box.mid_y, color, size, bold=True, align="centre")


def _celebration(painter: Painter, well: Box, seconds: float, calm: bool) -> None:
    color = gold(painter.skin)
    painter.fade(well, color, 0, 0.2 * min(1, 3 * seconds))
    painter.outline(well.inset(-6), color, 10, 4)
    if not calm:
        draw_confetti(painter, well.trimmed(left=-well.width / 3, right=-well.width / 3), seconds)


def _problem(painter: Painter, well: Box, message: str) -> None:
    """Draw the error that has stopped a mod's drawing, over its board."""
    skin = painter.skin
    lines = painter.wrap(message, max(200, well.width) - 16)[:12]
    box = Box(well.x, well.y + 48, max(200, well.width), 20 * len(lines) + 16)
    painter.panel(box, faded(skin.panel, 0.9))
    painter.outline(box, skin.danger)
    painter.paragraph(message, box.inset(8), skin.text)
