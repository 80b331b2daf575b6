"""Switching mods on, and choosing their settings, beside a board that shows each at work."""

from functools import partial

from tetris_ecs.app.screens.options.choices import chosen_mods, configured, switch_mod
from tetris_ecs.app.screens.options.mod_settings import setting_rows
from tetris_ecs.app.ui.inputs import Toggle
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.showcase import Showcase
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import MODS
from tetris_ecs.content.mod_summaries import ModSummary, installed_summary
from tetris_ecs.content.mods import choose_mod, mod_names, with_needs
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.content.sharing.contents import games_by_mod
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_list
from tetris_ecs.view.render.geometry import Box

_INDENT = "    "
_YOUR_OWN = tr(
    "“tetris-ecs new mod NAME” starts one of your own. A mod is a program with your rights, so "
    "install only those that you trust."
)


class ModsScreen(Page):
    """A list of every mod that is installed or switched on, even one that does not load.

    Those that whole games are made of are left out, since their modes or puzzles bring them in.
    """

    title = tr("Mods")
    menu_width = 400
    about_height = 0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.showcase = Showcase(stage)
        self._load()

    def _load(self) -> None:
        of_games = {name for bundle in bundles().values() for name in games_by_mod(bundle)}
        shipped = (bundle for bundle in bundles().values() if bundle.is_shipped)
        of_games |= {f"{each.key}.{name}" for each in shipped for name in MODS.files_of(each)}
        names = {*mod_names()} - of_games | {*self.stage.settings.mods}
        found = {name: self._look_at(name) for name in names}
        titles = {name: self.painter.translate(_title(name, found[name])) for name in names}
        self.mods = dict(sorted(found.items(), key=lambda each: titles[each[0]].casefold()))
        self._fill()

    def _look_at(self, name: str) -> Mod | ModSummary | str:
        """The mod, or why it does not load. A user's mod is not run until it is switched on."""
        try:
            if name in self.stage.settings.mods or name in MODS.built_in:
                return choose_mod(name).mod
            return installed_summary(name) if name in mod_names() else ModSummary(name)
        except TetrisError as error:
            return str(error)

    def _fill(self) -> None:
        # Each row's mod, and the help for its setting.
        self.rows: dict[Widget, tuple[str, str]] = {}
        for name, mod in self.mods.items():
            on = name in self.stage.settings.mods
            if isinstance(mod, str):
                off = partial(self._switch, name, False)
                self.rows[Button(name, off, note=tr("Does not load"))] = name, ""
                continue
            self.rows[Toggle(mod.title, on, partial(self._switch, name))] = name, ""
            if on and isinstance(mod, Mod):
                chosen = configured(mod, self.stage.settings)
                for row in setting_rows(self.stage, chosen, self._fill, _INDENT):
                    self.rows[row], row.about = (name, row.about), ""
        self.menu.fill(list(self.rows))

    def _switch(self, name: str, on: bool) -> None:
        switch_mod(self.stage, name, on)
        self.mods[name] = self._look_at(name)
        chosen_mods(self.stage)  # So that a clash is reported at once.
        self._fill()

    def more_legend(self) -> list[LegendEntry]:
        return [shortcut(self.stage, ["f5"], tr("reload"), self._load)]

    def update(self, seconds: float) -> None:
        self.showcase.update(seconds)

    def _example(self, mod: Mod | ModSummary | str) -> Recipe | None:
        if isinstance(mod, str):
            raise TetrisError(mod)
        if isinstance(mod, ModSummary):
            return None
        mods = with_needs([configured(mod, self.stage.settings)])
        return recipe_for(mode="zen:rows=4", size=(8, 16), start_level=4).with_mods(mods)

    def draw_side(self, side: Box, seconds: float) -> None:
        name, about_setting = self.rows[self.menu.focused]
        mod, notes, about = self.mods[name], [about_setting], ""
        self.showcase.show((mod, self.stage.settings.mod_settings), partial(self._example, mod))
        if not isinstance(mod, str):
            about = mod.about
            needs = [_title(need, self.mods.get(need, "")) for need in mod.needs]
            notes += [tr("It brings in {mods}.", mods=tr_list(needs))] if needs else []
        if isinstance(mod, Mod):
            labels = [action.label for action in mod.actions.values()][:3]
            notes += [tr("It adds a key: {action}.", action=label) for label in labels]
        elif isinstance(mod, ModSummary):
            notes.append(tr("Switch it on to see it at work. Until then, none of its code runs."))
        self.showcase.draw(side, seconds, _title(name, mod), about, [*notes, _YOUR_OWN])

    def close(self) -> None:
        super().close()
        self.showcase.close()


def _title(name: str, mod: Mod | ModSummary | str) -> str:
    return name if isinstance(mod, str) else mod.title
