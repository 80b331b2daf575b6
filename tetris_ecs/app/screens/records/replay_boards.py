"""The boards in the replay viewer, each with its name, its live figures and its keys."""

from collections.abc import Sequence

from tetris_ecs.app.ui.key_display import LINE_HEIGHT, KeyDisplay
from tetris_ecs.app.ui.live_figures import LiveFigures
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.shown_names import shown_seat_name
from tetris_ecs.rules.translatable import tr_join
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.banners import draw_heading
from tetris_ecs.view.render.components import BoardSlot, Labels, LiveFigureList
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import LIVE_TITLES
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.scene_entity import SceneEntity

MOST_WITH_KEYS = 8  # More boards than this need all the room for themselves.
_FIGURES_HEIGHT = 20  # Of the line under a board that is too small for panels.


class ReplayBoards:
    """Some of a playback's games, on a scene."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.keys: list[KeyDisplay] = []
        self._figures: list[LiveFigures] = []

    def show(self, games: Sequence[Game], names: Sequence[str]) -> None:
        """Show these games in place of those before. Only presses from now on are seen."""
        self.close()
        scene, has_keys = self.scene, len(games) <= MOST_WITH_KEYS
        # A lone board's keys go where a name would. Others get a footer, as people's do in play.
        is_plain = not names[0] and len(games[0].board.players) == 1
        scene.people = len(games) if has_keys and not is_plain else 0
        scene.footer = LINE_HEIGHT if len(games) <= 2 else 2 * LINE_HEIGHT + _FIGURES_HEIGHT
        entities = scene.show(*(game.board for game in games))
        for game, entity, name in zip(games, entities, names, strict=True):
            entity.get(Labels).name = shown_seat_name(name)
            if has_keys:
                self.keys.append(KeyDisplay(game.board))
                self._figures.append(LiveFigures(game, entity, in_replay=True))

    def draw(self, seconds: float, area: Box, step: int, played: int, *, still: bool) -> None:
        """Draw the boards at this step, which is `played` steps on from the last frame's."""
        settings, scene, painter = self.stage.settings, self.scene, self.stage.painter
        for live in self._figures:
            live.update(shown=settings.figures, exact=still)
        scene.draw(seconds, area, calm=settings.calm)
        draw_heading(painter, scene.entities[0].viewport, alone=len(scene.entities) == 1)
        for keys, entity in zip(self.keys, scene.entities, strict=False):
            box, figures = self._under(entity), entity.get(LiveFigureList).figures
            if entity.viewport.layout.compact and figures:
                parts = (tr_join(" ", (each.text, LIVE_TITLES[each.label])) for each in figures[:2])
                words = tr_join(" · ", parts)
                x, y, quiet = box.mid_x, box.y + 6, painter.skin.quiet
                painter.text(words, x, y, quiet, align="centre", room=box.width)
                box = box.trimmed(top=_FIGURES_HEIGHT)
            keys.draw(painter, box, step, max(1, played))

    def _under(self, entity: SceneEntity) -> Box:
        """The room under a board, its name and its panels. It keeps still when the board shakes."""
        layout = entity.get(BoardSlot).layout
        top = layout.caption_y + (16 if entity.get(Labels).name else -8)
        if not layout.compact:
            top = max(top, layout.left.bottom + 14)
        area, top = layout.area.scaled(layout.zoom), top * layout.zoom
        bottom = area.bottom + self.scene.footer * bool(self.scene.people)
        return area._replace(y=top, height=bottom - top)

    def close(self) -> None:
        for keys in self.keys:
            keys.close()
        self.keys, self._figures = [], []
        self.scene.close()
