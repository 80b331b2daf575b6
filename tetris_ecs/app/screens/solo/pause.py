"""The pause menu of a game on one board."""

from functools import partial

from tetris_ecs.app.screens.inspector.inspector import RELOAD_KEY
from tetris_ecs.app.screens.navigator import open_settings
from tetris_ecs.app.screens.opening import draw_shape_for
from tetris_ecs.app.screens.options.controls import KeyBindings, RebindScreen
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.controls import PAUSE, REDO, RESTART, TOOLS, UNDO
from tetris_ecs.app.ui.dialog import Dialog
from tetris_ecs.app.ui.inputs import Toggle
from tetris_ecs.app.ui.keys import NAV
from tetris_ecs.app.ui.legend import draw_legend
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box


class PauseScreen(Dialog):
    """The menu over a stopped game. Leaving from it suspends the game."""

    def __init__(self, stage: Stage, play: PlayScreen) -> None:
        super().__init__(stage)
        self.play = play
        self.uncover()

    def uncover(self) -> None:
        stage, play, shown = self.stage, self.play, parts_shown(self.play.game)
        draw_shape = partial(draw_shape_for, stage, play.recipe, play.start_again)
        self.menu.fill(
            [
                Button(tr("Resume"), stage.pop, note=stage.controls.label(PAUSE)),
                Button(tr("Restart"), play.restart, note=stage.controls.label(RESTART)),
                *(self._assists() if ScreenPart.PRACTICE in shown else []),
                *(
                    [Button(tr("Draw a new shape"), draw_shape)]
                    if ScreenPart.NEW_SHAPE in shown
                    else []
                ),
                Button(tr("Settings"), lambda: open_settings(stage)),
                Button(tr("End the game"), play.show_results),
                Button(
                    tr("Leave"),
                    play.leave,
                    note=tr("Suspends the game") if play.is_suspended_on_leaving else "",
                ),
            ]
        )

    def _assists(self) -> list[Widget]:
        """The rows for undo, redo and practice, for which a gamepad has too few buttons."""
        assistant = self.play.assistant
        if assistant.practice:
            return [
                Button(
                    tr("Practice tools"),
                    self.play.open_tools,
                    note=self.stage.controls.label(TOOLS),
                )
            ]
        rows: list[Widget] = [
            Button(tr("Practise from here"), self.play.open_tools, note=tr("Assisted"))
        ]
        if assistant.is_allowed:
            rows += [
                Button(tr("Undo a piece"), self.play.undo, note=self.stage.controls.label(UNDO)),
                Button(tr("Redo a piece"), self.play.redo, note=self.stage.controls.label(REDO)),
                Toggle(tr("Gravity off"), assistant.waits, assistant.set_waiting),
            ]
        return rows

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if command == PAUSE:
            self.stage.pop()
        elif command == RESTART and key not in NAV:
            self.play.restart_by(key)
        elif key == RELOAD_KEY:
            self.play.reload_by_key()
        else:
            super().press(key)

    def update(self, seconds: float) -> None:
        self.play.hold.update(seconds)

    def type(self, text: str) -> None:
        if text == "]" and self.play.game.board.rules.speed.cheat:
            self.play.game.cheat()
            self.stage.notices.add(tr("Top speed. This game counts as cheated."))

    def draw(self, seconds: float) -> None:
        stage, painter, area = self.stage, self.painter, self.painter.area
        self.menu.draw(self.draw_card(tr("Paused"), 304, self.menu.height))
        corner = Box(area.x + 24, area.bottom - 100, 152, 44)  # Clear of the clock and the legend.
        painter.paragraph(tr("Click a key below to change it"), corner, painter.skin.quiet)
        legend = self.play.legend().items()
        draw_legend(
            stage, [each._replace(click=partial(self._rebind, name)) for name, each in legend]
        )
        self.play.hold.draw()

    def _rebind(self, command: str) -> None:
        self.stage.open(RebindScreen, KeyBindings(self.stage), command)
