"""The scene's system that advances its timers and animations."""

import math

import esper

from tetris_ecs.engine.board.state import Ending
from tetris_ecs.view.render.components import Alarm, Bump, Life, Stopwatch, Victory, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.stack import StackPicture

ALARM_SHARE = 0.75  # Of the board's height.


class AgeSystem(esper.Processor):
    """Ends effects that have had their time, runs the stopwatches, and eases alarms and bumps."""

    def process(self, frame: Frame) -> None:
        for entity, life in esper.get_component(Life):
            life.age += frame.seconds
            if life.age >= life.seconds:
                esper.delete_entity(entity, immediate=True)
        for entity, (viewport, stopwatch) in esper.get_components(Viewport, Stopwatch):
            stopwatch.shown_for += frame.seconds
            stopwatch.over_for += frame.seconds if viewport.board.over else 0
            if viewport.board[Ending].won and not esper.has_component(entity, Victory):
                esper.add_component(entity, Victory())
        for _, victory in esper.get_component(Victory):
            victory.seconds += frame.seconds
        ease = math.exp(-12 * frame.seconds)
        for _, (viewport, picture, alarm) in esper.get_components(Viewport, StackPicture, Alarm):
            high = picture.top > viewport.board.height * ALARM_SHARE and not viewport.board.over
            alarm.level = high + (alarm.level - high) * ease
        for _, bump in esper.get_component(Bump):
            bump.depth *= ease
