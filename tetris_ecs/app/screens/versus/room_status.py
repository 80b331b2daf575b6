"""The words round a room's cards: its code, its game, and what it is waiting for."""

from tetris_ecs.app.screens.versus.room_cards import few_names, rematch_words, waiting_words
from tetris_ecs.content.setups import added_mods
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client
from tetris_ecs.net.discovery import EVERY_ADDRESS
from tetris_ecs.net.host import Host
from tetris_ecs.net.room import Room
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.rules.words import board_words, mode_title
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM, Painter


def draw_code(painter: Painter, page: Box, room: Room) -> float:
    """Draw the address and the code beside the title, if we are the host. Returns their width."""
    if room.host is None:
        return 0
    skin, x, y, width = painter.skin, page.right, page.y + 16, page.width / 4
    code = room.host.reception.code
    x -= painter.text(code, x, y, skin.accent, LARGE, bold=True, align="right", room=width) + 12
    words = tr_join(" · ", (room.address, tr_context("a room's password", "code")))
    x -= painter.text(words, x, y + 3, skin.quiet, MEDIUM, align="right", room=1.4 * width)
    return page.right - x


def draw_status(painter: Painter, page: Box, room: Room, lobby: wire.Lobby) -> None:
    """Draw the line under the cards: the game, and any trouble or else whom the round waits for."""
    assert room.client is not None
    skin, y = painter.skin, page.bottom - 88
    trouble, rematch = _trouble(room, room.client), rematch_words(room.client)
    words = trouble or tr_join(" ", (rematch, waiting_words(lobby)))
    color = skin.danger if trouble else skin.accent if rematch else skin.text
    used = painter.text(words, page.right, y, color, align="right", room=0.75 * page.width)
    game = _game_words(room.client, room.host, lobby)
    painter.text(game, page.x, y, skin.quiet, room=page.width - used - 24)


def _trouble(room: Room, client: Client) -> str:
    if client.session.is_away(client.clock()):
        return tr("The connection was lost. Reconnecting to the host…")
    if room.announcement is not None and room.announcement.problem:
        return tr("The room cannot be listed: {cause}.", cause=room.announcement.problem)
    return client.why_sitting_out


def _game_words(client: Client, host: Host | None, lobby: wire.Lobby) -> str:
    if client.welcome is None:
        return ""
    setup, mods = client.welcome.setup, client.recipe.mods if client.recipe else ()
    words = [mode_title(setup.mode.name), board_words(setup)]
    words += [mod.title for mod in added_mods(setup, [mod for mod, _ in mods])]
    if host is None:
        words.append(tr("first to {wins}", wins=lobby.first_to))
    if lobby.spectators:
        names = few_names([shown_player_name(name) for _, name in lobby.spectators])
        words.append(tr("watched by {names}", names=names))
    if host and host.listener and host.listener.bind == EVERY_ADDRESS:
        words.append(tr("open on every address of this machine"))
    return tr_join(" · ", words)
