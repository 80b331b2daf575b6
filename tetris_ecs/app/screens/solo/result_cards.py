"""The parts of the results screen: the headline, the figures, the splits and the graph."""

from tetris_ecs.app.screens.solo.chart_card import draw_chart
from tetris_ecs.app.screens.solo.report import Report
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_number
from tetris_ecs.rules.words import clock_text
from tetris_ecs.view.render.art import draw_medals, gold, verdict_color
from tetris_ecs.view.render.diagram import draw_blocks, draw_start, draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.graph import Curve, draw_graph
from tetris_ecs.view.render.painter import HERO, LARGE, MEDIUM, Painter

_SHORT_CHART, _BOARD_WIDTH = 5, 248  # A chart of so few rows shares its room with the board.


def draw_headline(painter: Painter, box: Box, report: Report) -> None:
    """Draw the result, how it compares, and its medals."""
    skin, room = painter.skin, box.width + 24
    draw_label(painter, report.heading, box.x, box.y + 10, room)
    size = next(
        n
        for n in (HERO, 56, 42, LARGE)
        if n == LARGE or painter.measure(report.merit, n, True) <= room
    )
    painter.text(report.merit, box.x, box.y + 62, skin.text, size, bold=True, room=room)
    color = gold(skin) if report.is_triumph else skin.quiet
    painter.text(report.standing, box.x, box.y + 116, color, MEDIUM, bold=True, room=room)
    x = box.x
    if report.medal_count:
        draw_medals(painter, x, box.y + 152, report.medals, report.medal_count, 16)
        x += 21 * report.medal_count + 6
    painter.text(report.next_medal, x, box.y + 152, skin.quiet, room=box.right + 24 - x)


def draw_details(painter: Painter, box: Box, report: Report) -> None:
    """Draw the splits, and under them as many other figures as there is room for."""
    if not (report.splits or report.others):
        return
    skin, inner = painter.skin, box.inset(PADDING)
    painter.card(box)
    y = box.y + 24
    if report.splits:
        draw_label(painter, tr("Splits"), inner.x, y, inner.width)
        for mark, own, change, lead in report.splits:
            y += 26
            column = 64 if any(each[2] for each in report.splits) else 0
            used = painter.text(own, inner.right - column, y, skin.text, bold=True, align="right")
            painter.text(mark, inner.x, y, skin.text, room=inner.width - column - used - 8)
            painter.text(change, inner.right, y, verdict_color(skin, lead), align="right", room=60)
        y += 34
    for label, text in report.others:
        if y < box.bottom - 12:
            used = painter.text(text, inner.right, y, skin.text, bold=True, align="right", room=160)
            painter.text(label, inner.x, y, skin.quiet, room=inner.width - used - 8)
            y += 22


def draw_pace(painter: Painter, box: Box, report: Report) -> None:
    """Draw a graph of pieces a second through the game, beside the earlier best's."""
    skin, inner, y = painter.skin, box.inset(PADDING), box.y + 24
    painter.card(box)
    x = inner.x + draw_label(painter, tr("Pieces a second"), inner.x, y, 0.4 * inner.width) + 20
    x += painter.text(tr("— this game"), x, y, skin.accent, room=inner.width / 4) + 16
    if len(report.speeds) < 2:
        words = tr("Too few pieces for a graph.")
        painter.text(words, box.mid_x, box.mid_y + 8, skin.quiet, align="centre", room=inner.width)
        return
    curves = [Curve(report.best_speeds, skin.quiet, 2), Curve(report.speeds, skin.accent)]
    if report.best_speeds:
        painter.text(tr("— your best before"), x, y, skin.quiet, room=inner.right - x)
    end = max(x for curve in curves for x, _ in curve.points)
    ends = "0:00", clock_text(round(end), 1).partition(".")[0]
    draw_graph(painter, inner.trimmed(top=28, bottom=-6), curves, tr_number, ends)


def draw_solution(painter: Painter, box: Box, report: Report) -> None:
    """Draw a puzzle's board with every piece that was played on it, numbered in order."""
    board, skin, inner = report.game.board, painter.skin, box.inset(PADDING)
    painter.card(box)
    title = tr("Your solution") if report.game.won else tr("Your try")
    draw_label(painter, title, inner.x, box.y + 24, inner.width)
    top = max(y for _, cells in report.solution for _, y in cells)
    rows = max(len(board.setup.board), top + 1, 4) + 1
    layout = draw_well(painter, inner.trimmed(top=40, bottom=8).inset(8), board.width, rows)
    draw_start(painter, layout, board.setup)
    pack, entries = board.setup.pack, entries_of(report.game)
    shapes = {shape.name: shape for shape in pack.shapes}
    for number, (name, cells) in enumerate(report.solution, 1):
        colors = entries[number - 1].colors or (shapes[name].color,)
        looks = (skin.block_look(Block(shapes[name].symbol, color), pack) for color in colors)
        draw_blocks(painter, layout, cells, looks)
        if layout.cell >= 24:
            badge = layout.cell_box(*min(cells)).centred(22, 22)
            painter.panel(badge, skin.well, 11)
            painter.text(str(number), badge.mid_x, badge.mid_y, skin.text, align="centre")


def draw_last_board(painter: Painter, box: Box, report: Report) -> None:
    """Draw the stack as the game left it."""
    board, skin, inner = report.game.board, painter.skin, box.inset(PADDING)
    painter.card(box)
    draw_label(painter, tr("How it ended"), inner.x, box.y + 24, inner.width)
    area = inner.trimmed(top=28).inset(8)
    layout = draw_well(painter, area, board.width, board.height)
    for cell, block in board.describe(board.stack):
        if cell.y < board.height:
            draw_blocks(painter, layout, (cell,), [skin.block_look(block, board.setup.pack)])


def draw_main_card(painter: Painter, box: Box, report: Report) -> None:
    """Draw the large card: the picture or the graph that tells most of this kind of game."""
    if report.mod_problem:
        painter.card(box)
        painter.paragraph(report.mod_problem, box.inset(PADDING), painter.skin.danger)
    elif chart := report.own.chart:
        has_room = len(chart) <= _SHORT_CHART and box.width >= 3 * _BOARD_WIDTH
        if has_room and report.game.board.stack:
            draw_last_board(painter, box.trimmed(left=box.width - _BOARD_WIDTH), report)
            box = box.trimmed(right=_BOARD_WIDTH + 12)
        draw_chart(painter, box, report.own.chart_title, chart)
    elif report.solution:
        draw_solution(painter, box, report)
    elif ScreenPart.PPS in report.shown:
        draw_pace(painter, box, report)
    else:
        draw_last_board(painter, box, report)
