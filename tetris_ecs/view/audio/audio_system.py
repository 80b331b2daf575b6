"""The scene's system that plays a sound for each event of a board."""

from pathlib import Path

import esper

from tetris_ecs.engine.board import events
from tetris_ecs.engine.board.intents import Move
from tetris_ecs.engine.board.questions import CardChosen
from tetris_ecs.view.audio.speaker import Speaker
from tetris_ecs.view.render.components import EventQueue, Quiet
from tetris_ecs.view.render.frame import Frame

_MOVES = {Move.SHIFT: "shift", Move.TURN: "turn", Move.HARD_DROP: "drop"}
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
    """The name of the effect to play, or a mod's file, or None for an event that is silent."""
    match event:
        case events.SoundPlayed():
            return Path(event.sound.path)
        case CardChosen():
            return "menu"
        case events.PieceMoved():
            return _MOVES.get(event.intent.move)
        case events.LinesCleared():
            return f"clear{min(event.count, 4)}"
        case events.Scored() if event.spin or event.perfect:
            return "spin"
        case events.GameOver():
            return "win" if event.won else "game_over"
    return _EVENTS.get(type(event))


class AudioSystem(esper.Processor):
    """Plays what the boards on screen have done this frame, apart from the quiet ones."""

    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker

    def process(self, frame: Frame) -> None:
        queues = esper.get_component(EventQueue)
        if not any(queue.pending for _, queue in queues):
            return
        audible = [queue for entity, queue in queues if not esper.has_component(entity, Quiet)]
        heard = [event for queue in audible for event in queue.pending]
        for name in dict.fromkeys(map(sound_of, heard)):  # Each sound once, however many boards.
            if name is not None and (name != "attack" or len(queues) > 1):
                self.speaker.play(name)
