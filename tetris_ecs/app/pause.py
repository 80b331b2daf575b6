"""The pause."""

from tetris_ecs.app.play import PlayScreen
from tetris_ecs.ui.controls import PAUSE, RESTART
from tetris_ecs.ui.dialog import Dialog
from tetris_ecs.ui.legend import draw_legend
from tetris_ecs.ui.widgets import Button


class PauseScreen(Dialog):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.stage)
        self.play = play
        self.uncover()

    def uncover(self) -> None:
        stage, play = self.stage, self.play
        self.menu.fill(
            [
                Button("Resume", stage.pop, note=stage.controls.label(PAUSE)),
                Button("Restart", play.restart, note=stage.controls.label(RESTART)),
                Button("Leave", play.leave),
            ]
        )

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if command == PAUSE:
            self.stage.pop()
        elif command == RESTART:
            self.play.restart()
        else:
            super().press(key)

    def type(self, text: str) -> None:
        if text == "]" and self.play.game._board.rules.speed.cheat:
            self.play.game.cheat()
            self.stage.notices.add("Top speed. This game counts as cheated.")

    def draw(self, seconds: float) -> None:
        self.menu.draw(self.draw_card("Paused", 272, self.menu.height))
        draw_legend(self.stage, self.play.legend().values())
