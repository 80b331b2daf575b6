"""The dialog that is shown when a mod's error has ended a game on one board."""

from tetris_ecs.app.screens.inspector.inspector import RELOAD_KEY
from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.screens.options.choices import switch_mod
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.dialog import Dialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.translatable import as_text, tr
from tetris_ecs.view.render.painter import MEDIUM

_WIDTH = 640


class ModErrorScreen(Dialog):
    """A mod's error, with offers to reload the mods, switch one off or watch the replay."""

    back_word = tr("leave")
    ignores_space = True

    def __init__(self, stage: Stage, play: PlayScreen, error: ModError) -> None:
        super().__init__(stage)
        self.play = play
        self.error = error
        switch_off = tr("Switch the mods off and restart")
        if error.mod:
            switch_off = tr("Switch {mod} off and restart", mod=error.mod)
        self.menu.fill(
            [
                Button(tr("Reload the mods and restart"), play.reload, note="F5"),
                Button(switch_off, self._switch_off),
                Button(tr("Watch the replay"), self._watch, note=tr("It has been pinned")),
                Button(tr("Leave"), play.leave),
            ]
        )

    def _switch_off(self) -> None:
        """Switch off the mod that failed, and any that need it, and start again."""
        recipe = self.play.recipe
        off: set[str] = set()
        for mod in world_of(self.play.game).schedule.mods:  # Each comes after those that it needs.
            if self.error.mod in (mod.name, "") or off.intersection(mod.needs):
                off.add(mod.name)
                switch_mod(self.stage, mod.name, False)
        self.play.start_again(
            recipe.with_mods(tuple(m for m in recipe.mods if m.mod.name not in off))
        )

    def _watch(self) -> None:
        if replay := self.play.finish().replay:
            open_viewer(self.stage, replay, world_of(self.play.game).schedule.mods)

    def back(self) -> None:
        self.play.leave()

    def press(self, key: str) -> None:
        if key == RELOAD_KEY:
            self.play.reload()
        else:
            super().press(key)

    def draw(self, seconds: float) -> None:
        painter, words = self.painter, as_text(self.error)
        height = 28 * min(9, len(painter.wrap(words, _WIDTH, MEDIUM))) + 16
        body = self.draw_card(tr("A mod has stopped the game"), _WIDTH, height + self.menu.height)
        painter.paragraph(words, body._replace(height=height), painter.skin.text, MEDIUM)
        self.menu.draw(body.trimmed(top=height))
        self.draw_legend()
