"""The screens on which a line of a room's chat is typed."""

from collections.abc import Callable

from tetris_ecs.app.screens.versus.room_chat import (
    FIELD_HEIGHT,
    PROMPT,
    RoomChat,
    lines_box,
    quoted,
)
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.keys import NAV, Nav, key_label
from tetris_ecs.app.ui.legend import LegendEntry, cap_width, draw_cap, draw_legend
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.notices import FOOT_HEIGHT
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.net.messages import MOST_CHAT_CHARACTERS
from tetris_ecs.net.text import chat_line
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import SMALL
from tetris_ecs.view.render.skin import faded

_LEAST_WIDTH = 440
_COUNT_WIDTH = 96  # In the bar.
_MOST_TYPED = 1000  # More than can be sent, so that a long line is reported and not cut.
_ROWS_BACK = {"up": 1, "down": -1, "pageup": 8, "pagedown": -8}
_ROWS_BACK |= {"pad:leftshoulder": 4, "pad:rightshoulder": -4}


class ChatTyping(MenuScreen):
    """The base of a screen with a field for the chat, which takes every key until it is closed."""

    overlay = True

    def __init__(self, stage: Stage, chat: RoomChat) -> None:
        super().__init__(stage)
        self.chat, self._was_refused = chat, False
        self.field = TextField(tr("Say"), "", lambda text: None, most=_MOST_TYPED)
        self.field.share, self.field.size = 1, SMALL
        self.field.join_lines = lambda text: " ".join(text.split())
        self.field.activate()
        self.field.text = chat.draft  # Only now, or the first key would replace it.
        self.menu.fill([self.field])
        self._is_opening = True
        chat.hide_notice()  # It could cover the field, and this screen shows its line.

    def update(self, seconds: float) -> None:
        self._is_opening = False

    def type(self, text: str) -> None:
        if self._is_opening:  # The key that opened it arrives as text too.
            self._is_opening = False
        else:
            super().type(text)

    def press(self, key: str) -> None:
        self._is_opening = False
        if NAV.get(key) is Nav.ACCEPT and key != "space":
            self.send()
        elif NAV.get(key) is Nav.BACK:
            self.back()
        elif key != "tab":  # That would end the typing.
            super().press(key)

    def send(self) -> None:
        """Send the line, or keep it and say why not. With nothing typed, close."""
        if not chat_line(self.field.text):
            self.back()
            return
        self._was_refused = bool(self.chat.client.why_not_say(self.field.text))
        if not self._was_refused:
            self.chat.client.say(self.field.text)
            self.field.text = ""

    @property
    def refusal(self) -> str:
        """Why the line was not sent, for as long as that is still so."""
        return self.chat.client.why_not_say(self.field.text) if self._was_refused else ""

    def close(self) -> None:
        self.chat.draft = self.field.text

    def _send_and_close(self) -> tuple[LegendEntry, LegendEntry]:
        send, close = ("pad:a", "pad:b") if self.stage.using_pad else ("enter", "escape")
        return (
            LegendEntry(key_label(send), tr("send"), self.send),
            LegendEntry(key_label(close), tr("close"), self.back),
        )

    def draw_field(self, box: Box) -> None:
        self.field.draw(self.stage, Box(box.x, box.y, box.width + 8, FIELD_HEIGHT), focused=True)
        if not self.field.text:
            painter, y = self.painter, box.y + FIELD_HEIGHT / 2
            painter.text(PROMPT, box.x + 16, y, painter.skin.quiet, room=box.width - 24)

    def draw_count(self, right: float, y: float) -> None:
        """Draw how much of a line has been used, once that is over half."""
        skin, used = self.painter.skin, len(chat_line(self.field.text))
        if used > MOST_CHAT_CHARACTERS / 2:
            color = skin.danger if used > MOST_CHAT_CHARACTERS else skin.quiet
            self.painter.text(f"{used} / {MOST_CHAT_CHARACTERS}", right, y, color, align="right")


class ChatScreen(ChatTyping):
    """The whole chat over its field, on a card that lies over the screen below."""

    def __init__(
        self, stage: Stage, chat: RoomChat, panel: Callable[[], Box | None] = lambda: None
    ) -> None:
        """`panel` gives the place of the chat on the screen below, if it has one there."""
        super().__init__(stage, chat)
        self._panel, self._rows_back = panel, 0

    def press(self, key: str) -> None:
        if key in _ROWS_BACK:
            self._rows_back += _ROWS_BACK[key]
        else:
            super().press(key)

    def scroll(self, steps: int) -> None:
        self._rows_back -= 2 * steps

    def send(self) -> None:
        self._rows_back = 0
        super().send()

    @property
    def _card(self) -> Box:
        if (panel := self._panel()) is None:
            return self.painter.area.centred(560, 520)
        return panel.trimmed(left=min(0, panel.width - _LEAST_WIDTH))

    def draw(self, seconds: float) -> None:
        stage, painter, skin, card = self.stage, self.painter, self.painter.skin, self._card
        self.chat.mark_read()
        painter.panel(painter.area, faded(skin.ground, 0.5), 0)
        painter.panel(card, skin.ground, 12)  # A theme's panels may let what is under them show.
        painter.card(card)
        painter.outline(card, skin.accent, 12)
        stage.hit_areas.append(HitArea(painter.area, "outside the chat", self.back))
        stage.hit_areas.append(HitArea(card, "chat", lambda: None))
        inner, lines = card.inset(PADDING), lines_box(card)
        draw_label(painter, tr("Chat"), inner.x, inner.y + 6)
        self.draw_count(inner.right, inner.y + 6)
        if self.refusal:
            painter.text(self.refusal, lines.x, lines.bottom - 8, skin.danger, room=lines.width)
            lines = lines.trimmed(bottom=28)
        self._rows_back = self.chat.draw_lines(lines, self._rows_back)
        self.draw_field(inner.trimmed(top=inner.height - FIELD_HEIGHT + 6))
        self.draw_legend()

    def draw_legend(self, *more: LegendEntry) -> None:
        send, close = self._send_and_close()
        entries = [
            *(entry for entry in self.field.legend(self.stage) if entry.click is None),
            send,
            LegendEntry("LB RB" if self.stage.using_pad else "↑ ↓", tr("earlier, later")),
            close,
        ]
        draw_legend(self.stage, entries)


class ChatBar(ChatTyping):
    """The latest line and the field, at the foot of a round, where they cover no board."""

    shows_boards = True

    def __init__(self, stage: Stage, chat: RoomChat) -> None:
        super().__init__(stage, chat)
        self.music, self.leading_board = stage.top.music, stage.top.leading_board  # It plays on.

    def send(self) -> None:
        super().send()
        if self.stage.top is self and not self.refusal:
            self.back()

    def draw(self, seconds: float) -> None:
        stage, painter, skin, area = self.stage, self.painter, self.painter.skin, self.painter.area
        bar = Box(8, area.bottom - FOOT_HEIGHT, area.width - 16, FIELD_HEIGHT)
        painter.panel(bar, skin.panel)
        painter.outline(bar, skin.accent)
        stage.hit_areas.append(HitArea(area.trimmed(bottom=FOOT_HEIGHT), "boards", self.back))
        entries = self._send_and_close()
        widths = [cap_width(painter, e.key) + painter.measure(e.meaning) + 20 for e in entries]
        taken = _COUNT_WIDTH + sum(widths)
        field = bar.trimmed(left=(bar.width - taken) / 2, right=taken)
        said = [quoted(line) for line in self.chat.client.chat.lines if line.member is not None]
        words = self.refusal or (said[-1] if said else "")
        color = skin.danger if self.refusal else skin.text
        painter.text(words, bar.x + 12, bar.mid_y, color, room=field.x - bar.x - 20)
        self.draw_field(field)
        self.draw_count(field.right + 84, bar.mid_y)
        x = field.right + _COUNT_WIDTH
        for entry, width in zip(entries, widths, strict=True):
            cap = draw_cap(painter, entry.key, x, bar.mid_y)
            painter.text(entry.meaning, cap.right + 8, bar.mid_y, skin.quiet)
            assert entry.click is not None
            stage.hit_areas.append(HitArea(cap._replace(width=width), entry.meaning, entry.click))
            x += width
