"""Turns a board's events into effect entities."""

import math

import esper

from tetris_ecs.engine.board import events
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.intents import Move
from tetris_ecs.engine.board.timing import Timing
from tetris_ecs.rules.translatable import tr, tr_number
from tetris_ecs.rules.words import rows_word, spin_word
from tetris_ecs.view.render.components import (
    Bump,
    Burst,
    Callout,
    ClearingRows,
    EventQueue,
    Life,
    Pulse,
    Trail,
    Viewport,
)
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.hud import shape_look, steered_pieces
from tetris_ecs.view.render.skin import Skin

MOST_EFFECTS = 48  # A replay at high speed causes more than the eye could follow.
MOST_SHARDS = 80


class EffectSystem(esper.Processor):
    """Makes an effect for each event that a board has emitted since the last frame."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, queue) in esper.get_components(Viewport, EventQueue):
            queue.this_frame = told = tuple(queue.pending)
            if not told:
                continue
            queue.pending.clear()
            board = viewport.board
            # Rows that come down, or rise, would leave a lock's pulse behind.
            rows_move = any(isinstance(e, events.LinesCleared | events.GarbageRose) for e in told)
            for event in told:
                if not (rows_move and isinstance(event, events.PieceLocked)):
                    _add_effects_for(entity, board, event, frame)
            if esper.has_component(entity, ClearingRows) and (steered_pieces(board) or board.over):
                esper.remove_component(entity, ClearingRows)


def clear_ticks_of(board: Board) -> int:
    """The ticks for which a game pauses at a clear, while the rows are shown vanishing."""
    ticks, rules = board[Timing].clear_ticks, board.rules.delay
    return rules.clear_steps * rules.clear_step_ticks if ticks is None else ticks


def _add_effects_for(owner: int, board: Board, event: object, frame: Frame) -> None:
    skin, bump = frame.painter.skin, 0.0
    match event:
        case events.PieceMoved() if event.intent.move in (Move.HARD_DROP, Move.FIRM_DROP):
            color, _ = shape_look(skin, board, event.name)
            if board.has(block := board.at(*event.cells[0]), Block):  # It may have been painted.
                color, _ = skin.block_look(board.get(block, Block), board.setup.pack)
            _add(owner, 0.22, Trail(event.cells, -event.dy, color))
            bump = 3
        case events.PieceLocked():
            _add(owner, 0.18, Pulse(event.cells))
        case events.LinesCleared() if clear_ticks_of(board):
            esper.add_component(owner, ClearingRows(event, board.ticks))
        case events.LinesCleared():
            _add(owner, 0.6, _burst(board, skin, event.vanished, event.rows))
            bump = 3 + min(event.count, 4)
        case events.BombExploded() | events.StackWiped():
            _add(owner, 0.8, _burst(board, skin, event.vanished))
            bump = 8
        case events.BlocksCleared():
            _add(owner, 0.6, _burst(board, skin, event.vanished))
            bump = 4 if event.vanished else 0
            if event.points:
                _call_out(owner, board, event, skin)
        case events.GarbageRose():
            bump = -5
        case events.Scored() | events.LevelReached() | events.Announced():
            _call_out(owner, board, event, skin)
    if bump and not frame.calm:
        esper.component_for_entity(owner, Bump).depth = bump


def _burst(
    board: Board, skin: Skin, vanished: events.Vanished, rows: tuple[int, ...] = ()
) -> Burst:
    chosen, shards = vanished[:: len(vanished) // MOST_SHARDS + 1], []
    middle = sum(x for (x, _), _ in chosen) / max(1, len(chosen))
    for (x, y), block in chosen:
        # A cell's own scatter, with no generator, so that a replay's export is always the same.
        scatter = math.sin(x * 12.9898 + y * 78.233) * 43758.5453 % 1
        across = math.tanh((x - middle) / 4) * 5 + 4 * (scatter * 7 % 1 - 0.5)
        shards.append((x, y, across, 2 + 7 * scatter, skin.block_look(block, board.setup.pack)[0]))
    return Burst(shards, rows)


def _call_out(owner: int, board: Board, event: object, skin: Skin) -> None:
    """Show an event's words beside the board. They join this frame's, and replace older ones."""
    lines = []
    for entity, (life, callout) in list(esper.get_components(Life, Callout)):
        if life.owner == owner:
            lines += callout.lines if life.age == 0 else []
            esper.delete_entity(entity, immediate=True)
    if isinstance(event, events.LevelReached):
        lines = [*lines[:5], (tr("level {level}", level=event.level), skin.accent, False)]
    elif isinstance(event, events.Announced):
        lines = [(event.words, skin.accent, True), *lines[:4]]
    elif isinstance(event, events.BlocksCleared):
        lines = [*lines[:4], (tr_number(event.points, "+,"), skin.quiet, False)]
    elif isinstance(event, events.Scored):
        color = shape_look(skin, board, event.name)[0] if skin.glows else skin.text
        said = [
            (spin_word(event.name, event.spin), color, True),
            (rows_word(event.rows), skin.text, True),
        ]
        if event.perfect:
            said.append((tr("perfect clear"), skin.accent, False))
        if event.back_to_back:
            run = tr("back-to-back ×{count}", count=event.back_to_back)
            said.append((run, skin.accent, False))
        if event.combo:
            said.append((tr("combo ×{count}", count=event.combo), skin.accent, False))
        said.append((tr_number(event.points, "+,"), skin.quiet, False))
        earlier = [line for line in lines if "level" in line[0] or line[1:] == (skin.accent, True)]
        lines = [line for line in said if line[0]] + earlier[:2]
    _add(owner, 1.8, Callout(lines))


def _add(owner: int, seconds: float, effect: object) -> None:
    if len(esper.get_component(Life)) < MOST_EFFECTS:
        esper.create_entity(Life(owner, seconds), effect)
