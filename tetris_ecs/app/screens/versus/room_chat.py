"""A room's chat as the window shows it: its lines, its panel, and the notices of new ones."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING, Button
from tetris_ecs.net import messages as wire
from tetris_ecs.net.chat import MOST_REMEMBERED
from tetris_ecs.net.client import Client
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.art import emblem_color
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

PROMPT = tr("Say something…")
FIELD_HEIGHT = 44
_PITCH, _GAP, _INDENT = 20, 8, 12
_MOST_UNTOLD = 8  # Any earlier ones are left to be read in the chat.
_TOPIC = "chat"


def quoted(line: wire.Said) -> str:
    """A person's line as a sentence, for places where the room's own words appear too."""
    return tr("Chat · {name}: {text}", name=shown_player_name(line.name), text=line.text)


class ChatRow(NamedTuple):
    """One row of text in the chat: a speaker's name, or a part of a line."""

    text: str
    member: int | None  # None for the room's own words.
    is_name: bool
    height: float  # With any gap above it.


class RoomChat:
    """The chat of one room in this window, with what has been typed and what has not been read."""

    def __init__(self, stage: Stage, client: Client) -> None:
        self.stage, self.client = stage, client
        self.draft = ""  # It outlasts the field, which a round may close at any moment.
        self.unread = 0
        self._untold: deque[wire.Said] = deque(maxlen=_MOST_UNTOLD)
        # The room and the card over it each draw the chat, at a width of their own.
        self._wrap = lru_cache(2 * MOST_REMEMBERED)(
            lambda text, width, scale, language: stage.painter.wrap(text, width)
        )
        client.chat.on_line = self._hear

    @property
    def label(self) -> str:
        """The words of a button that opens the chat."""
        return tr("Chat ({unread})", unread=self.unread) if self.unread else tr("Chat")

    def _hear(self, line: wire.Said) -> None:
        if line.member is not None:
            self._untold.append(line)
            self.unread = min(MOST_REMEMBERED, self.unread + 1)

    def mark_read(self) -> None:
        self._untold.clear()
        self.unread = 0

    def hide_notice(self) -> None:
        notices = self.stage.notices
        notices.shown = [notice for notice in notices.shown if notice.topic != _TOPIC]

    def tell_next(self) -> None:
        """Show the oldest line that has not been seen as a notice, once the last has gone."""
        notices = self.stage.notices
        if self._untold and all(notice.topic != _TOPIC for notice in notices.shown):
            notices.add(quoted(self._untold.popleft()), topic=_TOPIC)

    def rows(self, width: float) -> list[ChatRow]:
        """The whole chat in rows of this width, the oldest first."""
        painter, rows, speaker = self.stage.painter, [], None
        for line in self.client.chat.lines:
            gap = _GAP if speaker != (line.member, line.name) else 2
            if line.member is not None and gap == _GAP:
                name = shown_player_name(line.name)
                rows.append(ChatRow(name, line.member, True, _PITCH + gap))
                gap = 0
            shown = painter.translate(line.text)  # Only the room's own words change.
            wrapped = self._wrap(shown, width - _INDENT, painter.scale, painter.language.code)
            for place, text in enumerate(wrapped):
                rows.append(ChatRow(text, line.member, False, _PITCH + (0 if place else gap)))
            speaker = line.member, line.name
        return rows

    def draw_lines(self, box: Box, rows_back: int = 0) -> int:
        """Draw the chat up from the bottom of a box, without its last `rows_back` rows.

        Returns how far it is really scrolled back, which is no further than to its first row.
        """
        painter, rows = self.stage.painter, self.rows(box.width)
        spare, fitting = box.height, 0
        while fitting < len(rows) and (spare := spare - rows[fitting].height) >= 0:
            fitting += 1
        rows_back, bottom = max(0, min(rows_back, len(rows) - fitting)), box.bottom
        for row in reversed(rows[: len(rows) - rows_back]):
            if bottom - _PITCH < box.y:
                break
            _draw_row(painter, row, Box(box.x, bottom - row.height, box.width, row.height))
            bottom -= row.height
        return rows_back


def _draw_row(painter: Painter, row: ChatRow, box: Box) -> None:
    """Draw a row. A person's words have a bar of their seat's colour, which no text can imitate."""
    skin, y = painter.skin, box.bottom - _PITCH / 2
    if row.member is None:
        painter.text(row.text, box.x, y, skin.quiet, room=box.width)
        return
    bar = box.trimmed(top=_GAP if row.is_name else 0)._replace(width=3)
    painter.panel(bar, emblem_color(skin, row.member - 1), 0)
    room = box.width - _INDENT
    painter.text(row.text, box.x + _INDENT, y, skin.text, bold=row.is_name, room=room)


def lines_box(panel: Box) -> Box:
    """The part of a chat's panel that its lines have, between the heading and the field."""
    return panel.inset(PADDING).trimmed(top=20, bottom=FIELD_HEIGHT)


class ChatPanel(Button):
    """The latest lines of the chat, on a card. Choosing it starts the typing."""

    verb = tr_context("on a keyboard", "type")
    radius = 12

    def __init__(self, chat: RoomChat, act: Callable[[], object]) -> None:
        super().__init__(tr("Chat"), act)
        self._chat = chat

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        draw_label(painter, self.label, inner.x, inner.y + 6)
        self._chat.draw_lines(lines_box(box))
        field = inner.trimmed(top=inner.height - 32)
        painter.panel(field, skin.well, 6)
        painter.outline(field, skin.line, 6, 1)
        words = self._chat.draft[:120] or PROMPT
        painter.text(words, field.x + 8, field.mid_y, skin.quiet, room=field.width - 16)
