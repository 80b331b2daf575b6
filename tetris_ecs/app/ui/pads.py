"""Gamepads: their buttons, d-pad, triggers and left stick all become keys."""

from typing import Any

import pyglet
from pyglet.math import Vec2

from tetris_ecs.app.ui.keys import OF_PAD, PAD
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.rules.translatable import tr


class Pads:
    """The open gamepads. It numbers them as they arrive, and passes their presses to the stage."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._down: dict[Any, dict[str, set[str]]] = {}  # For each pad, what each part is pressing.
        self._manager: Any = None
        self._numbers: dict[Any, int] = {}
        self._models: dict[int, str] = {}  # Of the pad that last had each number.

    def listen(self) -> None:
        """Open the pads that are plugged in, and any that are plugged in later."""
        try:
            self._manager = pyglet.input.ControllerManager()
        except (OSError, ImportError, AttributeError):  # No input devices, or no X to list them.
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for pad in self._manager.get_controllers():
            self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        try:
            pad.open()
        except (OSError, pyglet.input.DeviceException) as error:
            problem = tr(
                "The gamepad {name} cannot be opened ({reason}).", name=pad.name, reason=error
            )
            self.stage.notices.add(problem, bad=True)
            return
        self._down[pad] = {}
        self._numbers[pad] = number = self._number_for(f"{pad.guid} {pad.name}")
        self.stage.pads[number] = pad.name
        pad.push_handlers(
            self.on_button_press,
            self.on_button_release,
            self.on_dpad_motion,
            self.on_stick_motion,
            self.on_trigger_motion,
        )
        self.stage.notices.add(
            tr("Gamepad {number} is connected: {name}", number=number, name=pad.name)
        )

    def _number_for(self, model: str) -> int:
        """Choose a pad's number. One that returns has its old number, and so its old seat."""
        free = [
            n
            for n in range(1, len(self._numbers) + len(self._models) + 2)
            if n not in self.stage.pads
        ]
        number = next((n for n in free if self._models.get(n) == model), free[0])
        self._models[number] = model
        return number

    def on_disconnect(self, pad: Any) -> None:
        if pad in self._down:
            for part in list(self._down[pad]):
                self._set(pad, part, set())
            del self._down[pad]
            pad.pop_handlers()
            del self.stage.pads[number := self._numbers.pop(pad)]
            self.stage.notices.add(tr("Gamepad {number} was unplugged.", number=number), bad=True)
            self.stage.top.blur()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set(pad, button, {button})

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set(pad, button, set())

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._set(pad, trigger, {trigger} if self._is_past(pad, trigger, value) else set())

    def on_dpad_motion(self, pad: Any, vector: Vec2) -> None:
        # pyglet goes by the last button to change, so right to left in one poll reads as neither.
        if buttons := _dpad_buttons(pad):
            down = {way: 1 if button.value else 0 for way, button in buttons.items()}
            vector = Vec2(down["right"] - down["left"], down["up"] - down["down"])
        leans = {"left": -vector.x, "right": vector.x, "down": -vector.y, "up": vector.y}
        pushed, ways = {way for way, lean in leans.items() if lean > 0}, self.stage.drop_ways
        # A drop counts only by itself, because a thumb that rolls through it must not make it.
        drop = ways.get(self._numbers[pad], ways.get(0, "up"))
        if len(pushed) > 1 and drop not in self._down[pad].get("dpad", ()):
            pushed.discard(drop)
        self._set(pad, "dpad", pushed)

    def on_stick_motion(self, pad: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            leans = {"left": -vector.x, "right": vector.x, "down": -vector.y, "up": vector.y}
            way = max(leans, key=leans.__getitem__)
            self._set(
                pad, "stick", {f"stick_{way}"} if self._is_past(pad, "stick", leans[way]) else set()
            )

    def _is_past(self, pad: Any, part: str, value: float) -> bool:
        """Whether a stick or a trigger is pushed beyond the dead zone.

        It lets go a little nearer the middle than it takes hold, so that it cannot flutter.
        """
        return value > self.stage.settings.dead_zone * (0.8 if self._down[pad].get(part) else 1)

    def _set(self, pad: Any, part: str, buttons: set[str]) -> None:
        before, self._down[pad][part] = self._down[pad].get(part, set()), buttons
        tag = f"{OF_PAD}{self._numbers[pad]}"
        for button in sorted(before - buttons):
            self.stage.release(PAD + button + tag)
        if self.stage.has_focus:  # Pads report to every program, whichever is in front.
            for button in sorted(buttons - before):
                self.stage.press(PAD + button + tag)


def _dpad_buttons(pad: Any) -> dict[str, Any]:
    """The d-pad's four buttons by direction, or nothing if it is not made of buttons."""
    names = {f"dp{way}": way for way in ("left", "right", "down", "up")}
    found = {each.name: each for each in pad._button_controls if each.name in names}  # XInput.
    for name in names:
        relation = pad._mapping.get(name)
        if (
            relation
            and relation.control_type == "button"
            and relation.index < len(pad._button_controls)
        ):
            found[name] = pad._button_controls[relation.index]
    return {names[name]: button for name, button in found.items()} if len(found) == 4 else {}
