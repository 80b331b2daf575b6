"""The steps that the tour's scenes share."""

import time

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.app.ui.grid import LazyButton
from tetris_ecs.content.files.folders import home


def over_every_row(user, seen):
    """Draw the top screen with the focus on each row that is not in `seen`, and put it back."""
    screen = user.top
    if not hasattr(screen, "menu") or screen.takes_every_key:
        return
    if pane := getattr(screen, "pane", None):
        zone = pane.zone
        for each in range(pane.zones):
            pane.focus(each)
            _over_rows_of(user, pane.menus[each], seen)
        pane.focus(zone)
    else:
        _over_rows_of(user, screen.menu, seen)


def _over_rows_of(user, menu, seen):
    start = menu.index
    for index, widget in enumerate(menu.widgets):
        row = user.screen, widget.key, widget.about
        if widget.can_focus and row not in seen and index < len(menu.widgets):
            seen.add(row)
            menu.index = index
            user.frame(0)
    menu.index = start
    user.frame(0)


def until(user, holds, seconds=0.05):
    """Draw frames of this length until something holds."""
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, user.texts
        user.frame(seconds)


def loaded(user):
    """Wait until the rows in view have read their files."""
    user.frame(0)
    keys = {each.label for each in user.stage.hit_areas}

    def is_loaded():
        rows = (each for each in user.top.menu.widgets if isinstance(each, LazyButton))
        return all(each.is_loaded for each in rows if each.key in keys)

    until(user, is_loaded, 0)


def pick(user, key):
    """Put the focus on a row and press Enter. It takes fewer frames than the arrows would."""
    menu = user.top.menu
    menu.move_to([each.key for each in menu.widgets].index(key))
    user.tap("enter")


def rows_of(user):
    return [each.key for each in user.top.menu.widgets if each.can_focus]


def back_to(user, screen):
    user.stage.back_to(screen)
    user.frame(0)


def played_by_bot(game, pieces):
    """Place this many pieces, unless the game ends or asks a question first."""
    pilot, last = Pilot(game, "normal", 10), game.pieces + pieces
    while not (game.over or game.question) and game.pieces < last:
        pilot.play()
        game.tick()


def topped_out(game, most_ticks=600):
    """Drop pieces in a heap, and take any first card. Some games never end of that."""
    for _ in range(most_ticks):
        if game.over:
            return
        if game.question is not None:
            game.choose(0)
        game.tap("hard_drop")


def own_file(name, text):
    """Write a file in the user's folder."""
    path = home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
