"""Turns a board's events into effect entities, and lets them age."""

import math

import esper

from tetris_ecs.board import events
from tetris_ecs.board.blocks import Block
from tetris_ecs.board.board import Board
from tetris_ecs.board.intents import Move
from tetris_ecs.board.state import Result
from tetris_ecs.board.timing import Timing
from tetris_ecs.board.world import world_of
from tetris_ecs.render.components import Burst, Callout, Life, Pulse, Trail, Viewport
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.hud import shape_look
from tetris_ecs.render.skin import Skin
from tetris_ecs.rules.words import rows_word, spin_word

MOST_EFFECTS = 48  # A replay at high speed causes more than the eye could follow.
MOST_SHARDS = 80
ALARM_SHARE = 0.75  # Of the board's height.


class AgeSystem(esper.Processor):
    """Ends effects that have had their time, and eases each board's alarm and bump."""

    def process(self, frame: Frame) -> None:
        for entity, life in esper.get_component(Life)[:]:
            life.age += frame.seconds
            if life.age >= life.seconds:
                esper.delete_entity(entity, immediate=True)
        ease = math.exp(-12 * frame.seconds)
        for _, viewport in esper.get_component(Viewport):
            board = viewport.board
            high = viewport.picture.top > board.height * ALARM_SHARE and not board.over
            viewport.alarm = high + (viewport.alarm - high) * ease
            viewport.bump *= ease
            viewport.shown_for += frame.seconds
            viewport.over_for += frame.seconds if board.over else 0
            if viewport.won_for is not None or board[Result].won:
                viewport.won_for = (viewport.won_for or 0) + frame.seconds


class EffectSystem(esper.Processor):
    """Makes an effect for each event that a board has told since the last frame."""

    def process(self, frame: Frame) -> None:
        for _, viewport in list(esper.get_component(Viewport)):
            viewport.told = tuple(heard := viewport.heard)
            if not heard:
                continue
            # Rows that come down, or rise, would leave a lock's pulse behind.
            rows_move = any(isinstance(e, events.LinesCleared | events.GarbageRose) for e in heard)
            while heard:
                event = heard.popleft()
                if not (rows_move and isinstance(event, events.PieceLocked)):
                    _answer(viewport, event, frame)
            if world_of(viewport.board).steered or viewport.board.over:
                viewport.clearing = None


def clear_ticks_of(board: Board) -> int:
    """How long the game waits over a clear, in which the rows are shown going."""
    ticks, rules = board[Timing].clear_ticks, board.rules.delay
    return rules.clear_steps * rules.clear_step_ticks if ticks is None else ticks


def _answer(viewport: Viewport, event: object, frame: Frame) -> None:
    board, skin, bump = viewport.board, frame.painter.skin, 0.0
    match event:
        case events.PieceMoved() if event.intent.move in (Move.HARD_DROP, Move.FIRM_DROP):
            color, _ = shape_look(skin, board, event.name)
            if board.has(block := board.at(*event.cells[0]), Block):  # It may have been painted.
                color, _ = skin.block_look(board.get(block, Block), board.setup.pack)
            _add(viewport, 0.22, Trail(event.cells, -event.dy, color))
            bump = 3
        case events.PieceLocked():
            _add(viewport, 0.18, Pulse(event.cells))
        case events.LinesCleared() if clear_ticks_of(board):
            viewport.clearing, viewport.cleared_on = event, board.ticks
        case events.LinesCleared():
            _add(viewport, 0.6, _burst(board, skin, event.vanished, event.rows))
            bump = 3 + min(event.count, 4)
        case events.BombExploded() | events.StackWiped():
            _add(viewport, 0.8, _burst(board, skin, event.vanished))
            bump = 8
        case events.BlocksCleared():
            _add(viewport, 0.6, _burst(board, skin, event.vanished))
            bump = 4 if event.vanished else 0
            if event.points:
                _call_out(viewport, event, skin)
        case events.GarbageRose():
            bump = -5
        case events.Scored() | events.LevelReached() | events.Announced():
            _call_out(viewport, event, skin)
    if bump and not frame.calm:
        viewport.bump = bump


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


def _call_out(viewport: Viewport, event: object, skin: Skin) -> None:
    """What one frame says is shown together, in place of what was said before."""
    lines = []
    for entity, (life, callout) in list(esper.get_components(Life, Callout)):
        if life.viewport is viewport:
            lines += callout.lines if life.age == 0 else []
            esper.delete_entity(entity, immediate=True)
    if isinstance(event, events.LevelReached):
        lines = [*lines[:5], (f"level {event.level}", skin.accent, False)]
    elif isinstance(event, events.Announced):
        lines = [(event.words.upper(), skin.accent, True), *lines[:4]]
    elif isinstance(event, events.BlocksCleared):
        lines = [*lines[:4], (f"+{event.points:,}", skin.quiet, False)]
    elif isinstance(event, events.Scored):
        color = shape_look(skin, viewport.board, event.name)[0] if skin.glows else skin.text
        said = [
            (spin_word(event.name, event.spin).upper(), color, True),
            (rows_word(event.rows).upper(), skin.text, True),
        ]
        if event.perfect:
            said.append(("perfect clear", skin.accent, False))
        if event.back_to_back:
            said.append((f"back-to-back ×{event.back_to_back}", skin.accent, False))
        if event.combo:
            said.append((f"combo ×{event.combo}", skin.accent, False))
        said.append((f"+{event.points:,}", skin.quiet, False))
        kept = [line for line in lines if "level" in line[0] or line[1:] == (skin.accent, True)]
        lines = [line for line in said if line[0]] + kept[:2]
    _add(viewport, 1.8, Callout(lines))


def _add(viewport: Viewport, seconds: float, effect: object) -> None:
    if len(esper.get_component(Life)) < MOST_EFFECTS:
        esper.create_entity(Life(viewport, seconds), effect)
