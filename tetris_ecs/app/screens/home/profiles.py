"""Choosing who is playing, and adding and removing profiles."""

from functools import partial

from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Tile, grid_shape, in_a_grid
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.profile_settings import add_profile, profiles, remove_profile
from tetris_ecs.play.stored.profiles import FIRST, using_profile
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_plural
from tetris_ecs.view.render.art import EMBLEMS
from tetris_ecs.view.render.geometry import Box

_ABOUT = tr("Each has its own name, keys, handling, theme and records.")


class ProfilesScreen(SpatialScreen):
    """A screen with a tile for each profile. Choosing one switches to it, and goes back."""

    title = tr("Who is playing?")
    fits_narrow = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        stage.save()  # So that a new name is read back.
        self.uncover()

    def uncover(self) -> None:
        self._keys: dict[object, str] = {}
        self._tiles = [self._tile(*each) for each in enumerate(profiles().items())]
        own = self.stage.settings.profile
        self.refresh(next((each.key for each in self._tiles if self._keys[each] == own), ""))

    def _tile(self, place: int, profile: tuple[str, Settings]) -> Tile:
        key, settings = profile
        try:
            with using_profile(key):
                about = tr_plural("{count} game", "{count} games", history.totals().games)
        except TetrisError:
            about = tr("Its scores cannot be read")
        tile = Tile(settings.name, partial(self._choose, key), about, EMBLEMS[place % len(EMBLEMS)])
        tile.note = (
            tr_context("the profile in use", "Playing")
            if key == self.stage.settings.profile
            else ""
        )
        self._keys[tile] = key
        return tile

    def lay_out(self) -> Placed:
        page, count = self.page, len(self._tiles)
        area = page.trimmed(top=88, bottom=72)
        shape = (4, 2) if count <= 8 else (6, -(-count // 6))
        if self.is_portrait:
            shape = grid_shape(area, count, least=6)
        placed = in_a_grid(self._tiles, area, *shape)
        field = TextField(tr("New profile"), "", self._add, empty=tr("Type a name"))
        return placed | {field: Box(page.x, page.bottom - 52, 480, 48)}

    def _choose(self, key: str) -> None:
        self.stage.switch_profile(key)
        tidy_up(self.stage)
        self.stage.pop()

    def _add(self, name: str) -> None:
        self.refresh()
        if name and self in self.stage.screens:
            self._choose(add_profile(name))

    def _ask_to_remove(self, key: str, name: str) -> None:
        def remove() -> None:
            if key == self.stage.settings.profile:
                self.stage.switch_profile(FIRST)
            self.stage.notices.add(
                tr("Its files are kept in {folder}.", folder=remove_profile(key))
            )
            self.uncover()

        words = tr("Its settings, scores and replays will be set aside, and not deleted.")
        answers: Acts = {
            tr_context("a profile", "Keep it"): lambda: None,
            tr_context("a profile", "Remove it"): remove,
        }
        self.stage.open(QuestionDialog, tr("Remove {name}?", name=name), words, answers)

    def more_legend(self) -> list[LegendEntry]:
        tile = self.menu.focused
        # The first profile cannot be removed, since its folder is the user's whole folder.
        if (key := self._keys.get(tile, FIRST)) == FIRST:
            return []
        ask = partial(self._ask_to_remove, key, tile.label)
        return [shortcut(self.stage, ("delete", "pad:x"), tr("remove"), ask)]

    def draw_page(self, seconds: float) -> None:
        painter, page = self.painter, self.page
        self.draw_title(self.title)
        painter.text(_ABOUT, page.x, page.y + 54, painter.skin.quiet, room=page.width)
