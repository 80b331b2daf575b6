"""The bundles: playing the games in them, and installing, exporting and uninstalling them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tetris_ecs.app.screens.navigator import open_campaign, open_export, open_setup, play_screen
from tetris_ecs.app.screens.options.choices import chosen_game
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.keys import DELETE_KEYS
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.showcase import Showcase
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Heading, Widget, draw_button
from tetris_ecs.content.campaigns import campaign_in, load_campaign
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.bundles import Bundle, bundles
from tetris_ecs.content.files.manifest import Manifest
from tetris_ecs.content.files.places import MODES
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.sharing.archive import BundleArchive, read_archive
from tetris_ecs.content.sharing.contents import contents_words
from tetris_ecs.play.stored.installing import install, trust_words, uninstall
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.geometry import Box

_INSTALLING = tr(
    "Drop a bundle's zip on the window, or type its path here. A newer version takes the place of "
    "an older, and your scores, medals, replays and suspended games stay."
)
_YOUR_OWN = tr("“tetris-ecs new bundle NAME” starts a game of your own.")
_EXPORT = tr("Export")


def offer_to_install(stage: Stage, source: Path) -> None:
    """Install a bundle. If it has Python, ask first, before any of that has been run."""
    archive = read_archive(source)
    act = partial(_install, stage, archive, source)
    if not archive.python_files:
        act()
        return
    answers: Acts = {tr("Do not install it"): lambda: None, tr("I trust it: install"): act}
    title = tr("Do you trust this bundle?")
    stage.open(QuestionDialog, title, trust_words(archive, most=12), answers)


def _install(stage: Stage, archive: BundleArchive, source: Path) -> None:
    key, words = install(archive, source)
    stage.read_language()  # The bundle may have brought translations.
    stage.notices.add(words)
    screen = next((each for each in stage.screens if isinstance(each, GamesScreen)), None)
    if screen is not stage.top and len(stage.screens) > 1:
        stage.top.uncover()  # It may be a game in play, or a room, which must not be left.
        return
    (screen or stage.open(GamesScreen)).look_at(key)


def _it_has(bundle: Bundle) -> str:
    return tr("It has {contents}.", contents=contents_words(bundle))


def credit_words(manifest: Manifest) -> str:
    """A bundle's name, its version and any author, as one line."""
    name, version, author = manifest.name, manifest.version, manifest.author
    if not author:
        return tr("{name}, version {version}", name=name, version=version)
    return tr("{name}, version {version}, by {author}", name=name, version=version, author=author)


class BundleRow(Button):
    """A game's row. While it has the focus, it has a button that exports its bundle.

    The button is on the row, since a pointer on its way to any other place would move the focus.
    """

    def __init__(self, bundle: Bundle, label: str, act: Callable[[], object]) -> None:
        name = bundle.manifest.name
        super().__init__(label, act, note="" if name == label else name)
        self.bundle = bundle

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        if not focused:
            super().draw(stage, box, focused)
            return
        width = min(box.width / 2, stage.painter.measure(_EXPORT) + 24)
        Widget.draw(self, stage, box.trimmed(right=width), focused)
        button = box.trimmed(left=box.width - width - 14).inset(7)
        stage.painter.panel(button, stage.painter.skin.ground)
        draw_button(stage, button, _EXPORT, partial(open_export, stage, self.bundle))


class GamesScreen(Page):
    """A row for each game of each bundle, and for each bundle that has none."""

    title = tr("Bundles")
    menu_width = 400
    about_height = 0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.showcase = Showcase(stage)
        self.uncover()

    def uncover(self) -> None:
        self._modes = Catalogue(MODES)
        self.rows: dict[Widget, tuple[Bundle, str]] = {}  # Each row's bundle, and its mode if any.
        widgets: list[Widget] = []
        for bundle in sorted(bundles().values(), key=lambda each: not each.is_shipped):
            modes = [f"{bundle.key}.{name}" for name in MODES.files_of(bundle)]
            if bundle.is_shipped and all(mode_offer(mode).is_drill for mode in modes):
                continue  # Our drills and our themes have places of their own.
            if not bundle.is_shipped and not any(isinstance(each, Heading) for each in widgets):
                widgets.append(Heading(tr("Yours")))
            for mode in modes or [""]:
                widgets.append(self._row(bundle, mode))
                self.rows[widgets[-1]] = bundle, mode
        hint = tr("Drop a zip here")
        install_row = TextField(tr("Install"), "", self._install, most=1000, empty=hint)
        self.menu.fill([*widgets, Heading(tr("More")), install_row])

    @property
    def focused_bundle(self) -> Bundle | None:
        return self.rows.get(self.menu.focused, (None, ""))[0]

    def _row(self, bundle: Bundle, mode: str) -> Widget:
        if not mode:
            if not (campaign := campaign_in(bundle.key)):
                return Widget(bundle.manifest.name)
            return BundleRow(bundle, bundle.manifest.name, partial(self._open_campaign, campaign))
        row = BundleRow(bundle, self._modes[mode].title, partial(self._play, mode))
        row.verb = tr("play")
        return row

    def look_at(self, key: str) -> None:
        """Put the focus on this bundle, which has just arrived."""
        self.uncover()
        self.showcase.show(None, lambda: None)
        row = next(row for row, (bundle, _) in self.rows.items() if bundle.key == key)
        self.menu.fill(self.menu.widgets, self.menu.widgets.index(row))

    def _play(self, mode: str) -> None:
        stage, choice = self.stage, self.stage.settings.game
        recipe = chosen_game(stage, choice.model_copy(update={"mode": mode}))
        stage.open(play_screen, recipe, keep_seed=bool(choice.seed))
        stage.change(last_played=mode)

    def _open_campaign(self, name: str) -> None:
        open_campaign(self.stage, load_campaign(name))

    def _set_up(self, mode: str) -> None:
        self.stage.change(game=vars(self.stage.settings.game) | {"mode": mode})
        open_setup(self.stage)

    def _install(self, text: str) -> None:
        self.uncover()
        if path := text.strip().strip("\"'"):  # A file manager copies a path with its quotes.
            offer_to_install(self.stage, MODES.find(Path(path)))

    def _ask_to_uninstall(self, bundle: Bundle) -> None:
        def remove() -> None:
            self.stage.notices.add(uninstall(bundle.key))
            self.uncover()

        title = tr("Uninstall {name}?", name=bundle.manifest.name)
        words = tr_join(" ", (_it_has(bundle), tr("Your scores and progress will stay.")))
        answers: Acts = {tr("Keep it"): lambda: None, tr("Uninstall it"): remove}
        self.stage.open(QuestionDialog, title, words, answers)

    def more_legend(self) -> list[LegendEntry]:
        bundle, mode = self.rows.get(self.menu.focused, (None, ""))
        entries = []
        if mode:
            set_up = partial(self._set_up, mode)
            entries.append(shortcut(self.stage, ("o", "pad:y"), tr("options"), set_up))
        if bundle is not None:
            export = partial(open_export, self.stage, bundle)
            entries.append(shortcut(self.stage, ("e", "pad:back"), tr("export"), export))
        if bundle is not None and not bundle.is_shipped:
            ask = partial(self._ask_to_uninstall, bundle)
            entries.append(shortcut(self.stage, DELETE_KEYS, tr("uninstall"), ask))
        return entries

    def update(self, seconds: float) -> None:
        self.showcase.update(seconds)

    def draw_side(self, side: Box, seconds: float) -> None:
        bundle, mode = self.rows.get(self.menu.focused, (None, ""))
        self.showcase.show((bundle, mode), lambda: recipe_for(mode=mode) if mode else None)
        if bundle is None:
            self.showcase.draw(side, seconds, tr("Install a bundle"), _INSTALLING, [_YOUR_OWN])
            return
        manifest, game = bundle.manifest, self.showcase.game
        notes = [
            bundle.problem,
            game.board.setup.mode.how_to_play if game else _it_has(bundle),
            "" if bundle.is_shipped else credit_words(manifest),
        ]
        about = (mode and self._modes[mode].about) or manifest.about
        self.showcase.draw(side, seconds, self.menu.focused.label, about, notes)

    def close(self) -> None:
        super().close()
        self.showcase.close()
