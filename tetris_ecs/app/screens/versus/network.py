"""The screen for finding a network room and joining it, or for opening one."""

from collections.abc import Callable, Sequence
from functools import partial
from zlib import crc32

from tetris_ecs.app.screens.options.choices import chosen_mods, versus_words
from tetris_ecs.app.screens.versus.room import RoomScreen, room_game
from tetris_ecs.app.screens.versus.room_setup import RoomSetupScreen
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import TextField, Toggle
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.spatial import GridScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, Tile, draw_label, in_a_row, with_unique_keys
from tetris_ecs.app.ui.widgets import PADDING, Button, Widget
from tetris_ecs.net.admission import new_code
from tetris_ecs.net.discovery import MOST_NAME_CHARACTERS, Finder, FoundRoom, room_name
from tetris_ecs.net.host import Host
from tetris_ecs.net.invitation import EXAMPLE, Invitation, read_invitation
from tetris_ecs.net.room import Room
from tetris_ecs.net.saved_seats import SavedSeat, saved_seats
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.art import EMBLEMS
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM
from tetris_ecs.view.render.skin import faded

_HOST_WIDTH, _PITCH, _TILE_HEIGHT = 368, 52, 200
_STACKED_HEIGHT = 992  # Of the page, with one row of rooms.


class CodeQuestion(QuestionDialog):
    """A dialog that asks for the code of a room that was found. Typing begins at once."""

    def __init__(self, stage: Stage, name: str, join: Callable[[str], object]) -> None:
        words = tr("Type the code that the host's screen shows.")
        super().__init__(stage, tr("Join {room}", room=name), words, {})
        self._join, self._field = (
            join,
            TextField(tr_context("a room's password", "Code"), "", lambda code: None, most=100),
        )
        self._field.activate()
        self.menu.fill([self._field, Button(tr("Join"), self._go)])

    def _go(self) -> None:
        self.answer(partial(self._join, self._field.text))

    def press(self, key: str) -> None:
        was_typing = self._field.busy
        super().press(key)
        if was_typing and not self._field.busy:  # By Enter, or by Esc, which empties it.
            (self._go if self._field.text.strip() else self.back)()


class NetworkScreen(GridScreen):
    """A screen with the ways to join a room, and beside or under them the form to host one."""

    title = tr("Network")
    fits_narrow = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.code, self.watching = "", False
        self.finder: Finder | None = None  # It looks only while this screen can be seen.
        self._rooms: list[FoundRoom] = []
        self._is_untouched = True  # Until a key is pressed, the focus goes to any room found.
        self._seats: list[SavedSeat] = []  # That a room may be holding, after a crash.
        self.refresh("Open a room")
        self.uncover()

    def uncover(self) -> None:
        self._seats = saved_seats()[:1]
        self._list_rooms(self._rooms)

    def update(self, seconds: float) -> None:
        self.finder = self.finder or Finder()
        if self._rooms != self.finder.rooms and not self.menu.focused.busy:
            self._list_rooms(self.finder.rooms)

    def _stop_looking(self) -> None:
        if self.finder is not None:
            self.finder.close()
        self.finder, self._rooms = None, []

    def _list_rooms(self, rooms: list[FoundRoom]) -> None:
        self._rooms = rooms
        tiles = with_unique_keys([*map(self._seat_tile, self._seats), *map(self._tile, rooms)])
        self.grid.fill(tiles)
        self.refresh(tiles[0].key if tiles and self._is_untouched else "")

    @property
    def _is_stacked(self) -> bool:
        """Whether the page is so high that the form to host a room goes under the rest."""
        return self.page.height >= max(_STACKED_HEIGHT, self.page.width)

    @property
    def _list_box(self) -> Box:
        page = self.page
        if not self._is_stacked:
            return page.trimmed(top=104, right=_HOST_WIDTH + 32)._replace(height=_TILE_HEIGHT)
        rows = min(3, 1 + (page.height - _STACKED_HEIGHT) // (_TILE_HEIGHT + PADDING))
        return page.trimmed(top=104)._replace(height=rows * (_TILE_HEIGHT + PADDING) - PADDING)

    @property
    def _hosting_row(self) -> Box:
        """The place of the first row of the form to host a room."""
        page = self.page
        if self._is_stacked:
            return page._replace(y=self._list_box.bottom + 4 * _PITCH + 112, height=44)
        return Box(page.right - _HOST_WIDTH, page.y + 104, _HOST_WIDTH, 44)

    def lay_out(self) -> Placed:
        stage, page = self.stage, self.page
        name = TextField(tr("Your name"), stage.settings.name, stage.rename)
        name.shown_as = shown_player_name
        placed = self._lay_out_rooms() | self._lay_out_typing()
        placed |= self._lay_out_hosting(self._hosting_row)
        return placed | {name: Box(page.right - _HOST_WIDTH, page.y - 6, _HOST_WIDTH, 44)}

    def _lay_out_rooms(self) -> Placed:
        box = self._list_box
        self.grid.columns = 3 if box.width > 600 else 2
        self.grid.rows = int(box.height // _TILE_HEIGHT)
        return self.grid.lay_out(box)

    def _seat_tile(self, seat: SavedSeat) -> Tile:
        tile = Tile(seat.room, partial(self._retake, seat), seat.address, _emblem(seat.room))
        tile.key = tile.note = tr("Retake your seat")
        tile.verb = tr("join")
        return tile

    def _retake(self, seat: SavedSeat) -> None:
        self._sit(seat.player, Invitation(seat.address, ""))

    def _tile(self, room: FoundRoom) -> Tile:
        tile = Tile(room.name, partial(self._ask_for_code, room), room.address, _emblem(room.name))
        tile.note, tile.verb = "" if room.is_our_release else tr("Different version"), tr("join")
        return tile

    def _lay_out_typing(self) -> Placed:
        row = self._list_box._replace(y=self._list_box.bottom + 56, height=44)
        about = tr(
            "As the host's screen shows it, or a whole invitation, such as {example}.",
            example=EXAMPLE,
        )
        self._address = address = TextField(
            tr("Address"),
            self.stage.settings.join_address,
            self._take_address,
            about,
            empty=tr("Such as {example}", example="192.168.1.20"),
            most=1000,
        )
        set_code, example = (
            partial(setattr, self, "code"),
            tr("Such as {example}", example="K7M2QX"),
        )
        self._code = code = TextField(
            tr_context("a room's password", "Code"), self.code, set_code, empty=example, most=100
        )
        about = tr("Take no seat. You can come in the middle of a round, and take a seat later.")
        watch = Toggle(tr("Only watch"), self.watching, partial(setattr, self, "watching"), about)
        address.share = code.share = 0.75
        pills = [Pill(tr("Join"), self._join_typed), Pill(tr("Paste an invitation"), self._paste)]
        pills[1].about = tr("Copy the line that the host has sent you, and then choose this.")
        placed = _in_a_column([address, code, watch], row)
        return placed | in_a_row(self.painter, pills, row._replace(y=row.y + 3 * _PITCH), 12)

    def _lay_out_hosting(self, row: Box) -> Placed:
        stage, now = self.stage, self.stage.settings
        rows: list[Widget] = [
            TextField(
                tr("Room name"),
                now.room_name,
                lambda text: stage.change(room_name=text),
                tr("Anyone on this network can read it."),
                empty=tr("A random name"),
                most=MOST_NAME_CHARACTERS,
            ),
            Button(
                tr("Game"),
                lambda: stage.open(RoomSetupScreen),
                tr("The mode, the rules, the size, the shapes and the mods."),
                versus_words(stage),
            ),
            Toggle(
                tr("Show in the room list"),
                now.announce,
                lambda on: stage.change(announce=on),
                tr("Others on this network see the room's name. They still need its code."),
            ),
            TextField(
                tr_context("a network address", "Listen on"),
                now.host_address,
                lambda text: stage.change(host_address=text or now.host_address),
                tr(
                    "0.0.0.0 is every network of this machine, and 127.0.0.1 is this machine alone."
                ),
            ),
            TextField(
                tr("Port"), str(now.host_port), lambda text: stage.change(host_port=text), most=5
            ),
        ]
        opener = Pill(tr("Open a room"), self._host, lit=True)
        opener.size, opener.about = MEDIUM, tr("Friends can join until you leave it.")
        under = row._replace(y=row.y + _PITCH * len(rows) + 8, height=56)
        return _in_a_column(rows, row) | {opener: under}

    def _take_address(self, text: str) -> None:
        """Store an address. A whole invitation fills in the code too, which is never stored."""
        if "#" in text:
            text, self.code = read_invitation(text)
        self.stage.change(join_address=text)
        # New fields would lose the click that has ended the typing.
        self._address.text, self._code.text = text, self.code

    def _paste(self) -> None:
        self._take_address(str(read_invitation(self.stage.clipboard.text)))
        self._join_typed()

    def _join_typed(self) -> None:
        self._join(self.stage.settings.join_address, self.code)

    def _ask_for_code(self, room: FoundRoom) -> None:
        self.stage.open(CodeQuestion, room.name, partial(self._join, room.address))

    def _join(self, address: str, code: str) -> None:
        if not address or not code.strip():
            raise TetrisError(tr("Type the address and the code that the host's screen shows."))
        self._sit(self.stage.settings.name, Invitation(address, code))

    def _sit(self, name: str, at: Invitation) -> None:
        room, mods = Room(), [mod for mod, _ in chosen_mods(self.stage)]
        room.sit(name, self.stage.settings.handling, at=at, mods=mods, watching=self.watching)
        self._enter(room)

    def _host(self) -> None:
        now, (recipe, keep_seed, bundles) = self.stage.settings, room_game(self.stage)
        host = Host(
            recipe,
            new_code(),
            name=room_name(now.room_name),
            first_to=now.first_to,
            keep_seed=keep_seed,
            bundles=bundles,
        )
        (room := Room(host)).sit(now.name, now.handling)
        room.open(now.host_address, now.host_port, announce=now.announce)
        self._enter(room)

    def _enter(self, room: Room) -> None:
        self._stop_looking()
        self.stage.open(RoomScreen, room)

    def press(self, key: str) -> None:
        self._is_untouched = False
        super().press(key)

    def more_legend(self) -> list[LegendEntry]:
        paste = shortcut(self.stage, ["ctrl+v"], tr("invitation"), self._paste)
        return [] if self.stage.using_pad else [paste]

    def draw_page(self, seconds: float) -> None:
        painter, skin, page, box = self.painter, self.painter.skin, self.page, self._list_box
        own = self._hosting_row
        self.draw_title(self.title)
        draw_label(painter, tr("Rooms on this network"), box.x, box.y - 20, box.width)
        draw_label(painter, tr("Or by invitation or address"), box.x, box.bottom + 36, box.width)
        draw_label(painter, tr("Your own room"), own.x, own.y - 20, own.width)
        if not self.grid.widgets:
            self._draw_empty_list(box)
        about = "" if isinstance(self.menu.focused, Tile) else self.menu.focused.about
        painter.paragraph(about, page.trimmed(top=page.height - 48), skin.quiet)

    def _draw_empty_list(self, box: Box) -> None:
        painter, skin = self.painter, self.painter.skin
        title, words = tr("Looking for rooms…"), tr("One that someone opens will appear here.")
        if self.finder is not None and self.finder.problem:
            title = tr("Cannot search for rooms")
            words = tr("The cause: {cause}.", cause=self.finder.problem)
        painter.outline(box, faded(skin.quiet, 0.4), 12)
        painter.text(
            title, box.mid_x, box.mid_y - 16, skin.text, MEDIUM, align="centre", room=box.width
        )
        painter.text(words, box.mid_x, box.mid_y + 16, skin.quiet, align="centre", room=box.width)

    def close(self) -> None:
        super().close()
        self._stop_looking()


def _emblem(name: str) -> Sequence[str]:
    return EMBLEMS[crc32(name.encode()) % len(EMBLEMS)]


def _in_a_column(widgets: list[Widget], first: Box) -> Placed:
    return {each: first._replace(y=first.y + _PITCH * place) for place, each in enumerate(widgets)}
