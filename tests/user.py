"""Drives the screens with no window, drawing every frame for real."""

from PIL import Image

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.app.screens.home.title import TitleScreen
from tetris_ecs.app.screens.solo.campaign import CampaignScreen
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.keys import STEPS, Nav
from tetris_ecs.app.ui.spatial import SpatialMenu
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.settings import GameChoice


class User:
    def __init__(self, context, pixels=(320, 180)):
        self.context = context
        self.stage = Stage(context)
        self.texts = []  # Of the last frame.
        self.forgets = True  # So that every text is drawn afresh, and heard.
        draw_text = self.stage.painter.text
        self.stage.painter.text = lambda text, *a, **k: (
            self.texts.append(text) or draw_text(text, *a, **k)
        )
        self.resize(*pixels)

    def resize(self, *pixels):
        self.pixels = pixels
        self.target = self.context.framebuffer(color_attachments=[self.context.texture(pixels)])

    @property
    def top(self):
        return self.stage.top

    @property
    def screen(self):
        return type(self.top).__name__

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.stage.notices.shown)

    def open(self, screen):
        self.stage.push(screen)
        self.frame()
        return screen

    def frame(self, seconds=1 / 60):
        self.texts.clear()
        if self.forgets:
            self.stage.painter.forget()
        with self.target.activate():
            self.stage.frame(seconds, self.pixels)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.frame(0.1)

    def tap(self, keys):
        for key in keys.split():
            self.stage.press(key)
            self.stage.release(key)
            self.frame()

    def choose(self, label):
        """Move the focus to a row of the menu, and press Enter."""
        self.go_to(label)
        self.tap("enter")

    def go_to(self, label):
        """By arrows alone."""
        for _ in range(40):
            if self.top.menu.focused.key != label:
                self.tap(self._arrow_towards(label))
        assert self.top.menu.focused.key == label

    def _arrow_towards(self, label):
        menu = self.top.menu
        if not isinstance(menu, SpatialMenu):
            return "down"
        firsts = {menu.focused: None}
        for widget in (waiting := [menu.focused]):
            for nav in (Nav.UP, Nav.DOWN) if widget.steps else STEPS:
                if (other := menu.beside(widget, nav)) is not None and other not in firsts:
                    firsts[other] = firsts[widget] or nav.value[0]
                    waiting.append(other)
        return next(first for widget, first in firsts.items() if widget.key == label)

    def visit(self, path):
        """Click through the home screen, as in "Play/Custom game/Set up a game"."""
        for label in path.split("/"):
            self.click(label)
        return self.top

    def fill_in(self, label, text):
        self.choose(label)
        self.top.type(text)
        self.tap("enter")

    def chord(self, modifier, key):
        self.stage.press(modifier)
        self.tap(key)
        self.stage.release(modifier)

    def click_at(self, x, y):
        self.stage.click(x, y)
        self.stage.unclick()
        self.frame()

    def hit_area(self, label):
        [box] = [hit_area.box for hit_area in self.stage.hit_areas if hit_area.label == label]
        return box

    def click(self, label, across=0.5):
        box = self.hit_area(label)
        self.click_at(box.x + across * box.width, box.mid_y)

    def picture(self):
        image = Image.frombytes("RGB", self.pixels, self.target.read(components=3))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def color_at(self, x, y):
        scale = self.stage.painter.scale
        return self.picture().getpixel((int(x * scale), int(y * scale)))

    def cell_color(self, viewport, x, y):
        box = viewport.layout.cell_box(x, y)
        return self.color_at(box.mid_x, box.mid_y)


def playing(user, keep_seed=False, countdown=0, **options):
    """A game of someone who has asked for every figure. See `first_run` for a newcomer."""
    user.stage.change(countdown_seconds=countdown, figures=bool(user.stage.settings.figures))
    return user.open(PlayScreen(user.stage, recipe_for(**options), keep_seed=keep_seed))


def at_title(user):
    """The home screen of someone who plays Marathon, unless a test has chosen another game."""
    settings = user.stage.settings
    if not settings.last_played and settings.game == GameChoice():
        user.stage.change(last_played="marathon")
    return first_run(user)


def first_run(user):
    """The home screen as the user's folder has it, but with no countdown before a game."""
    user.stage.change(countdown_seconds=0)
    user.stage.push(TitleScreen(user.stage))
    user.top.uncover()
    user.frame()
    return user


def near(color, wanted, within=32):
    return all(abs(a - b) <= within for a, b in zip(color, bytes.fromhex(wanted[1:]), strict=True))


def finished_by_bot(user, pace=10):
    """Play the game on show to its end, and go on to its results."""
    game = user.top.game
    pilot = Pilot(game, "normal", pace)
    while not game.over:
        pilot.play()
        game.tick()
    user.tap("enter")
    return user.top


def medals_in(user, campaign):
    screen = user.stage.open(CampaignScreen, load_campaign(campaign))
    for _ in screen.cards:
        user.frame(0)
    held = [card.medals_held for card in screen.cards]
    user.tap("escape")
    return held
