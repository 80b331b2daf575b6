"""The scene's system that plays a sound for each event of a board."""

from pathlib import Path

import esper

from tetris_ecs.content.tunes import SCALE_STEPS
from tetris_ecs.engine.board import events
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.intents import Move
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.questions import CardChosen
from tetris_ecs.view.audio.speaker import Speaker
from tetris_ecs.view.render.components import EventQueue, Quiet, Viewport
from tetris_ecs.view.render.frame import Frame

_EVENTS: dict[type, str] = {
    events.PieceHeld: "hold",
    events.PieceLocked: "lock",
    events.LevelReached: "level",
    events.AttackSent: "attack",
    events.GarbageRose: "garbage",
    events.BombExploded: "bomb",
    events.StackWiped: "bomb",
}


def sound_of(event: object) -> str | Path | None:
    """The name of the effect to play, or a mod's file, or None if the event has neither."""
    match event:
        case events.SoundPlayed():
            return Path(event.sound.path)
        case CardChosen():
            return "menu"
        case events.PieceMoved() if event.intent.move is Move.HARD_DROP:
            return "drop"
        case events.LinesCleared():
            return f"clear{min(event.count, 4)}"
        case events.Scored() if event.spin or event.perfect:
            return "spin"
        case events.GameOver():
            return "win" if event.won else "game_over"
    return _EVENTS.get(type(event))


def note_of(event: object, board: Board) -> tuple[str, int] | None:
    """The name of an effect that follows a tune's scale, and its step, if the event has one."""
    match event:
        case events.PieceMoved() if event.intent.move is Move.SHIFT:
            column = sorted(x for x, _ in event.cells)[len(event.cells) // 2]
            steps = SCALE_STEPS["shift"]  # On a wide board, neighbouring columns share a step.
            return "shift", steps.start + column * len(steps) // max(board.width, len(steps))
        case events.PieceMoved() if event.intent.move is Move.TURN:
            is_in_play = board.has(event.piece, Piece)  # It may have locked in this same frame.
            return "turn", board.get(event.piece, Piece).rotation if is_in_play else 0
        case events.Scored() if event.rows and event.combo > 0:
            return "combo", event.combo - 1
    return None


class AudioSystem(esper.Processor):
    """Plays what the boards on screen have done this frame, apart from the quiet ones."""

    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker

    def process(self, frame: Frame) -> None:
        boards = esper.get_components(EventQueue, Viewport)
        steps: dict[str | Path, int | None] = {}  # Each sound once, however many boards.
        for entity, (queue, viewport) in boards:
            if queue.pending and not esper.has_component(entity, Quiet):
                for event in queue.pending:
                    if sound := sound_of(event):
                        steps[sound] = None
                    if note := note_of(event, viewport.board):
                        steps[note[0]] = note[1]
        for name, step in steps.items():
            if step is not None:
                self.speaker.play_note(str(name), step)
            elif name != "attack" or len(boards) > 1:
                self.speaker.play(name)
