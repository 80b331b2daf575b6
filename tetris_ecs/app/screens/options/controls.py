"""Rebinding keys and gamepad buttons."""

from tetris_ecs.app.ui.controls import COMMANDS, EVERYWHERE, PAUSE, Command, Controls
from tetris_ecs.app.ui.dialog import Dialog
from tetris_ecs.app.ui.keys import DELETE_KEYS, NAV, PAD
from tetris_ecs.app.ui.legend import LegendEntry, cap_width, draw_cap, draw_legend, shortcut
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import PADDING, Button, Widget
from tetris_ecs.content.files.toml_reader import fold_key
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM
from tetris_ecs.view.render.skin import faded

PATIENCE_SECONDS = 6  # A gamepad has no button that could mean "cancel" here.


class KeyBindings:
    """The key bindings that a `ControlsScreen` edits. This base is for the player's usual ones."""

    title = tr("Controls")

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @property
    def controls(self) -> Controls:
        return self.stage.controls

    def store(self, changes: dict[str, tuple[str, ...]]) -> None:
        self.stage.change(keys=self.stage.settings.keys | changes)

    def restore(self) -> None:
        self.stage.change(keys={})

    def refusal(self, command: str, key: str) -> str:
        """The reason why a command cannot have this key at all, or no text if it can."""
        if command in EVERYWHERE and key in NAV:
            return tr("The menus need {key}.", key=self.stage.keyboard.label(key))
        return ""


def _used_for(key: str, commands: list[str]) -> str:
    """A sentence on the one or two commands that have a key."""
    if len(commands) == 1:
        return tr("{key} is used for “{command}”.", key=key, command=commands[0])
    one, other = commands
    return tr("{key} is used for “{one}” and “{other}”.", key=key, one=one, other=other)


class RebindScreen(Dialog):
    """Waits a few seconds for the key or button that a command is to have."""

    repeats = False

    def __init__(
        self, stage: Stage, bindings: KeyBindings, command: str, *, add: bool = False
    ) -> None:
        super().__init__(stage)
        self.bindings, self.command = bindings, bindings.controls.commands[command]
        self.add = add
        self.words = (
            tr("Press another key or gamepad button.")
            if add
            else tr("Press a key or gamepad button.")
        )
        self._clashed = ""
        self._seconds_left: float = PATIENCE_SECONDS

    @property
    def takes_every_key(self) -> bool:
        return True

    def press(self, key: str) -> None:
        stage, name, controls = self.stage, self.command.name, self.bindings.controls
        rivals, self._seconds_left = controls.rivals(name, key), PATIENCE_SECONDS
        if key == "escape" and name != PAUSE:
            stage.pop()
        elif refusal := self.bindings.refusal(name, key):
            self.words = tr_join(" ", (refusal, tr("Press another.")))
        elif rivals and key != self._clashed:
            self._clashed = key
            uses = [controls.commands[rival].label for rival in rivals]
            advice = tr("Press it again to take it from there, or press another.")
            self.words = tr_join(" ", (_used_for(stage.keyboard.label(key), uses), advice))
        else:
            self.bindings.store(controls.rebound(name, key, add=self.add))
            stage.pop()

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, 0.1)
        if self._seconds_left <= 0:
            self.stage.pop()

    def draw(self, seconds: float) -> None:
        painter, skin, stage = self.painter, self.painter.skin, self.stage
        lines = max(3, len(painter.wrap(self.words, 440, MEDIUM)))
        body = self.draw_card(self.command.label, 440, 28 * lines + 12)
        painter.paragraph(self.words, body, skin.text, MEDIUM)
        width = body.width * self._seconds_left / PATIENCE_SECONDS
        painter.panel(Box(body.x, body.bottom - 4, width, 4), skin.accent, 2)
        stage.hit_areas.append(HitArea(painter.area, "cancel", stage.pop))
        draw_legend(
            stage, [LegendEntry("Click" if self.command.name == PAUSE else "Esc", tr("cancel"))]
        )


class CommandRow(Widget):
    """One command's row, with its keys and its gamepad buttons."""

    height = 30
    verb = tr("rebind")

    def __init__(self, bindings: KeyBindings, command: Command) -> None:
        super().__init__(command.label)
        self.stage, self.bindings = bindings.stage, bindings
        self.name = command.name

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box._replace(width=box.width * 0.3), focused)
        painter, controls = stage.painter, self.bindings.controls
        in_use, keys = controls.keys(self.name), controls.keys(self.name, lent=True)
        if click := controls.click_of(self.name):
            in_use, keys = [*in_use, click], [*keys, click]
        for on_pad, start in ((False, 0.3), (True, 0.62)):
            x = box.x + box.width * start
            for key in (key for key in keys if key.startswith(PAD) == on_pad):
                label = stage.keyboard.label(key)
                if x + cap_width(painter, label) < box.x + box.width * (start + 0.32):
                    cap = draw_cap(painter, label, x, box.mid_y)
                    if key not in in_use:  # This game has lent it to a mod.
                        painter.panel(cap, faded(painter.skin.ground, 0.6), 6)
                    x = cap.right + 6
        if not keys:
            painter.text(tr("No key"), box.x + box.width * 0.3, box.mid_y, painter.skin.danger)
        painter.text("+", box.right - PADDING, box.mid_y, painter.skin.quiet, MEDIUM, align="right")

    def activate(self) -> None:
        self.stage.open(RebindScreen, self.bindings, self.name)

    def add(self) -> None:
        self.stage.open(RebindScreen, self.bindings, self.name, add=True)

    def clear(self) -> None:
        self.bindings.store({fold_key(self.name): ()})

    def click(self, stage: Stage, box: Box) -> None:
        (self.add if stage.pointer[0] > box.right - 48 else self.activate)()

    def step(self, by: int) -> None:
        if by > 0:
            self.add()

    def legend(self, stage: Stage) -> list[LegendEntry]:
        clear = shortcut(stage, DELETE_KEYS, tr_context("remove its keys", "clear"), self.clear)
        return [LegendEntry("→", tr("add a key"), self.add), clear]


class ControlsScreen(Page):
    """A row for each command: the player's usual keys, unless a seat's are given."""

    menu_width = None
    about_height = 0

    def __init__(self, stage: Stage, bindings: KeyBindings | None = None) -> None:
        super().__init__(stage)
        self.bindings = own = bindings or KeyBindings(stage)
        self.title = own.title
        restore = Button(tr("Restore the defaults"), self._restore)
        restore.height = CommandRow.height
        controls = own.controls
        commands = list(controls.commands.values())
        if controls.roles:  # The mods steer this game, so what it lacks gives way to their rows.
            commands.sort(key=lambda each: (each.name in controls.lacking, each in COMMANDS))
        self.menu.fill([*(CommandRow(own, each) for each in commands), restore])

    def _restore(self) -> None:
        self.bindings.restore()
        self.stage.notices.add(tr("The keys are back to their defaults."))
