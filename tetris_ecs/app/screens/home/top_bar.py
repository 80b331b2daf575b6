"""The bar over the home screen's tiles: the one thing to do first, and who is playing."""

from functools import partial

from tetris_ecs.app.screens.home.profiles import ProfilesScreen
from tetris_ecs.app.screens.navigator import open_lesson, open_progress, open_suspended_games
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Button
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.achievements import KEYS_LESSON, STACKING_LESSON
from tetris_ecs.play.suspended_games import suspended_game_words, suspended_games
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_plural
from tetris_ecs.rules.words import duration_words
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM

LESSON_OFFER = tr("New here?")
_LESSON_NOTES = {
    KEYS_LESSON: tr("Learn the keys in two minutes"),
    STACKING_LESSON: tr("Learn to stack in two minutes"),
}


class BarButton(Button):
    """The wide button of the bar, with its label in bold and then its note."""

    radius = 12
    verb = tr("open")

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        is_offer = self.label == LESSON_OFFER
        ink, quiet = (skin.accent, skin.text) if is_offer else (skin.text, skin.quiet)
        room = 0.6 * inner.width
        used = painter.text(self.label, inner.x, box.mid_y, ink, MEDIUM, bold=True, room=room)
        x = inner.x + used + 12
        painter.text(self.note, x, box.mid_y + 1, quiet, room=inner.right - x)


class ProfileButton(Button):
    """The button that says who is playing. Its note is the profile's name."""

    radius = 12
    verb = tr("change")

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        room = 0.6 * inner.width
        x = inner.x + painter.text(self.label, inner.x, box.mid_y, skin.quiet, room=room) + 6
        painter.text(self.note, x, box.mid_y, skin.text, bold=True, room=inner.right - x)


def bar_button(stage: Stage) -> BarButton:
    """The button for a suspended game, or else for the next lesson, or else for the totals."""
    if suspended := suspended_games():
        note = tr_plural("{count} game", "{count} games", len(suspended))
        if len(suspended) == 1:
            note = suspended_game_words(suspended[0][1])
        return BarButton(tr("Continue"), partial(open_suspended_games, stage), note=note)
    try:
        totals = history.totals()
    except TetrisError:  # Reading the high scores has reported the same error.
        totals = history.Totals()
    for lesson, note in _LESSON_NOTES.items():
        if not totals.games and not stage.achievements.has_finished(lesson):
            return BarButton(LESSON_OFFER, partial(open_lesson, stage, lesson), note=note)
    games = tr_plural("{count} game", "{count} games", totals.games)
    lines = tr_plural("{count} line", "{count} lines", totals.lines)
    note = tr_join(" · ", (games, lines, duration_words(totals.seconds)))
    return BarButton(tr("Your totals"), partial(open_progress, stage), note=note)


def profile_button(stage: Stage) -> ProfileButton:
    """The button that opens the profiles screen."""
    return ProfileButton(
        tr_context("before the player's name", "Playing as"),
        partial(stage.open, ProfilesScreen),
        note=stage.settings.name,
    )
