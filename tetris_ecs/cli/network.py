"""`tetris-ecs host`, `join` and `rooms`, for play over a network."""

import json
import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tetris_ecs.app.window.launch import launch
from tetris_ecs.cli import options
from tetris_ecs.cli.output import complain, plain, table
from tetris_ecs.content.mods import choose_mods
from tetris_ecs.play.stored.profile_settings import ProfileSettings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_NETWORK_SEATS

if TYPE_CHECKING:
    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage
    from tetris_ecs.net.messages import Result, Said, Start
    from tetris_ecs.net.room import Room

Bot = Annotated[str | None, typer.Option(help="Seat this bot, or tbp:COMMAND, in your place.")]
Name = Annotated[str | None, typer.Option(help="What the others see you as.")]
Headless = Annotated[bool, typer.Option("--headless", help="Play one match, with no window.")]


@options.with_game_flags
def host(
    bind: Annotated[
        str | None, typer.Option(help="The address to listen on; as saved, or else all.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65_535, help="As saved by default. 0 takes a free one.")
    ] = None,
    code: Annotated[str | None, typer.Option(help="The room's code; random by default.")] = None,
    seats: Annotated[int | None, typer.Option(help="The room's size. All must be taken.")] = None,
    bots: Annotated[int, typer.Option(min=0, max=MAX_NETWORK_SEATS, help="Further bots.")] = 0,
    bot: Bot = None,
    name: Name = None,
    headless: Headless = False,
    forever: Annotated[
        bool, typer.Option("--forever", help="With --headless, keep hosting.")
    ] = False,
    as_json: options.Json = False,
    game: options.GameFlags = options.NO_FLAGS,
    first_to: options.FirstTo = 1,
    title: Annotated[
        str | None,
        typer.Option("--room", help="The room's name, which is public; as saved, or else made up."),
    ] = None,
    announce: Annotated[
        bool | None, typer.Option(help="List the room on the local network; as saved by default.")
    ] = None,
) -> None:
    """Open a room for others to join."""
    from tetris_ecs.net.admission import new_code
    from tetris_ecs.net.bundle_offers import bundles_to_offer
    from tetris_ecs.net.discovery import room_name
    from tetris_ecs.net.host import Host
    from tetris_ecs.net.room import Room

    saved = (file := ProfileSettings()).settings
    if file.problem is not None and None in (bind, announce):  # The defaults are the most open.
        raise TetrisError(f"{file.problem} Mend that, or give --bind and --no-announce.")
    bind = saved.host_address if bind is None else bind
    port = saved.host_port if port is None else port
    title = saved.room_name if title is None else title
    announce = saved.announce if announce is None else announce
    game = game if game.mode else game.with_mode("duel")
    recipe = game.recipe()
    sits = bot is not None or not headless
    ours = bots + 1 if sits else bots
    owner = Host(
        recipe,
        new_code() if code is None else code,
        seats,
        name=room_name(title),
        first_to=first_to,
        keep_seed=game.seed is not None,
        bundles=bundles_to_offer(recipe, game.mode, game.rules, game.shapes, game.puzzle),
    )
    room, capacity = Room(owner), owner.capacity
    if ours > capacity:
        raise TetrisError(f"The room has {capacity} seats, and {ours} are needed. Seat fewer bots.")
    # With no window, wait for a guest.
    owner.least = seats or min(capacity, max(2, ours + 1 if headless else ours))
    if sits:
        _sit(room, name, bot)
    for _ in range(bots):
        room.add_bot("normal")
    room.open(bind, port, announce=announce)
    if headless:
        owner.news = complain
        command = shlex.join(["tetris-ecs", "join", room.address, "--code", owner.reception.code])
        complain(f"Listening on {bind}. Join with: {command}")
        complain(f"The invitation to {owner.name} is {room.invitation}")
    _run(room, headless, as_json, forever)


def join(
    address: Annotated[
        str, typer.Argument(help="An invitation, ADDRESS:PORT, or a ws:// or wss:// address.")
    ],
    code: Annotated[str | None, typer.Option(help="The room's code, with an address.")] = None,
    bot: Bot = None,
    name: Name = None,
    headless: Headless = False,
    as_json: options.Json = False,
    mods: options.Mods = None,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat, and only watch.")] = False,
) -> None:
    """Take a seat in someone's room."""
    from tetris_ecs.net.invitation import Invitation, read_invitation
    from tetris_ecs.net.room import Room

    if headless and bot is None and not watch:
        raise typer.BadParameter("with no window, a bot must play.", param_hint="--bot")
    if watch and bot is not None:
        raise typer.BadParameter("a bot cannot play and only watch.", param_hint="--watch")
    if code is None and "#" not in address:
        raise typer.BadParameter("give it, or a whole invitation.", param_hint="--code")
    at = read_invitation(address) if "#" in address else Invitation(address, "")
    at = at if code is None else at._replace(code=code)
    own = [chosen.mod for chosen in choose_mods(mods)]
    _sit(room := Room(), name, bot, at=at, mods=own, watching=watch)
    _run(room, headless, as_json, forever=False)


def rooms(
    seconds: Annotated[float, typer.Option(min=0.1, max=60, help="How long to look for.")] = 2,
    as_json: options.Json = False,
) -> None:
    """List the rooms that are announced on the local network."""
    from tetris_ecs.net.discovery import Finder

    finder = Finder()
    time.sleep(seconds)
    finder.close()
    if finder.problem:
        raise TetrisError(f"Cannot search for rooms: {finder.problem}.")
    if as_json:
        print(json.dumps([room._asdict() for room in finder.rooms]))
    elif finder.rooms:
        notes = {True: "", False: "another release"}
        rows = [(room.name, room.address, notes[room.is_our_release]) for room in finder.rooms]
        table("Rooms", ("Name", "Address", ""), rows)
        print("Ask its host for a room's code, and then: tetris-ecs join ADDRESS --code CODE")
    else:
        print("No room was found. Ask its host for an invitation.")


def _sit(room: "Room", name: str | None, bot: str | None, **where: Any) -> None:
    settings = ProfileSettings().settings
    usual = _name_of(bot, room) if bot else settings.name
    room.sit(name or usual, settings.handling, bot, **where)


def _name_of(bot: str, room: "Room") -> str:
    """The name that a bot's seat shows.

    An outside bot is started and asked for it. That tests the bot before anyone waits for it, and
    keeps its command private.
    """
    from tetris_ecs.ai.roster import check_bot, command_for

    if (command := command_for(bot)) is None:
        return Path(bot).stem
    from tetris_ecs.ai.tbp.conversation import introduce

    if room.host is not None:
        check_bot(bot, room.host.recipe)
    return introduce(command)


def _run(room: "Room", headless: bool, as_json: bool, forever: bool) -> None:
    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.screens.versus.room import RoomScreen

        return RoomScreen(stage, room)

    try:
        if not headless:
            launch(first_screen)
            return
        if listener := room.host or room.client:
            listener.chat.on_line = _print_chat
        if room.host is None and room.client is not None and not as_json:
            while room.client.lobby is None and not room.client.problem:
                _poll(room)
            if room.client.lobby is not None:
                complain(f"Joined {room.client.lobby.name}. A round starts when all are ready.")
        for start, result, checksums in _rounds(room, forever):
            if result.called_off:
                complain(f"No result: {result.called_off}.")
            elif not result.problem:
                _print(start, result, checksums, as_json)
            elif forever:
                complain(result.problem)
            else:
                raise TetrisError(result.problem)
        if room.host is not None:
            room.host.wind_down()
            while not room.host.has_told_everyone:
                _poll(room)
    finally:
        room.close()


def _print_chat(line: "Said") -> None:
    """Print what a person has said. The quotes show where their name ends, whatever is in it."""
    if line.member is not None:
        complain(f"Chat from {line.name!r}: {line.text}")


def _poll(room: "Room") -> None:
    room.poll(0.004)
    time.sleep(0.004)


def _rounds(room: "Room", forever: bool) -> Iterator[tuple["Start", "Result", list[str]]]:
    """Yield each round of a match as it ends, with the checksums that this process computed."""
    owner, client, forfeit = room.host, room.client, ""
    last: Result | None = None
    while forever or last is None or not (last.ends_match or forfeit):
        _poll(room)
        told = forfeit
        if owner is not None:
            forfeit = owner.scoreboard.forfeit
            if owner.round and owner.result and owner.result is not last:
                last = owner.result
                yield owner.round.start, last, list(last.checksums)
        elif client is not None:
            forfeit = client.lobby.forfeit if client.lobby and last else ""
            if client.round and client.round.result and client.round.result is not last:
                last = client.round.result
                yield client.round.start, last, client.round.checksums()
            elif client.problem and not forfeit:
                raise TetrisError(client.problem)
        if forfeit and forfeit != told:
            complain(forfeit)


def _print(start: "Start", result: "Result", checksums: list[str], as_json: bool) -> None:
    names, winner = [seat.name for seat in start.seats], result.winner
    facts: dict[str, object] = {"winner": winner, "names": names, "checksums": checksums}
    if start.first_to > 1:
        facts["wins"] = [seat.wins + (place == winner) for place, seat in enumerate(start.seats)]
    won = "wins" if result.ends_match else "wins the round"
    words = "It is a draw." if winner is None else f"{names[winner]} {won}."
    print(json.dumps(facts) if as_json else plain(words), flush=True)
