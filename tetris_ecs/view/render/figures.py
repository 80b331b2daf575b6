"""Chooses the figures that are shown beside a board: the usual ones, and those of its mods."""

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Stats, Tally
from tetris_ecs.engine.board.watching import Reading, read_figures
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.figure import Figure
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number
from tetris_ecs.view.render.components import ModProblem

Figures = dict[str, tuple[str, str]]  # A heading and a text, by a key such as "score".


def readings_of(entity: int, board: Board) -> list[Reading]:
    """The mods' figures for a scene's board. An error stops their drawing, and not the game."""
    if not world_of(board).schedule.figures or esper.has_component(entity, ModProblem):
        return []
    try:
        return read_figures(board)
    except ModError as error:
        esper.add_component(entity, ModProblem(str(error)))
        return []


def key_of(figure: Figure) -> str:
    """The key of a mod's figure in `Figures`."""
    return figure.replaces or f"mod {figure.label}"


def with_readings(usual: Figures, readings: list[Reading], shown: set[ScreenPart]) -> Figures:
    """The usual figures that are shown, and the mods'. Each replaces one, or else comes first."""
    own = {key_of(each.figure): (each.figure.label, each.text) for each in readings}
    left_out = set(ScreenPart) - shown
    kept = {key: each for key, each in usual.items() if key in own or key not in left_out}
    return {key: own[key] for key in own if key not in usual} | kept | own


def board_figures(board: Board, readings: list[Reading]) -> Figures:
    """A board's figures, apart from the clock and the best."""
    tally, goal = board[Tally], board.setup.mode.goal
    usual = {"level": (tr("Level"), str(tally.level))}
    if goal.pieces:
        usual = {"pieces left": (tr("Pieces left"), str(goal.pieces - tally.pieces))}
    if goal.spins > 1:
        usual["spins"] = tr("Spins"), _out_of(board[Stats].spins(goal.spin_rows), goal.spins)
    if goal.combo:
        usual["combo"] = tr("Combo"), _out_of(max(0, tally.clears_in_a_row - 1), goal.combo)
    if goal.garbage:
        dug = tr_context("rows of garbage that have been cleared", "Dug")
        usual["dug"] = dug, _out_of(tally.garbage_lines, goal.garbage)
    else:
        usual["lines"] = tr("Lines"), _out_of(tally.lines, goal.lines)
    usual["score"] = tr("Score"), _out_of(tally.score, goal.score)
    return with_readings(usual, readings, parts_shown(board))


def _out_of(count: int, target: int) -> str:
    """A count with its target if it has one, such as "12 / 40"."""
    shown = tr_number(count, ",")
    return tr_join(" / ", (shown, tr_number(target, ","))) if target else shown
