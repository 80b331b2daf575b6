"""`tetris-ecs host` and `tetris-ecs join`."""

import json
import shlex
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tetris_ecs.app.window.launch import launch
from tetris_ecs.cli import options
from tetris_ecs.cli.output import complain, plain
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.mods import choose_mods
from tetris_ecs.files.stored.settings import SettingsFile
from tetris_ecs.rules.limits import DEFAULT_PORT, MAX_NETWORK_SEATS

if TYPE_CHECKING:
    from tetris_ecs.net.messages import Result
    from tetris_ecs.net.room import Room
    from tetris_ecs.ui.screen import Screen
    from tetris_ecs.ui.stage import Stage

Bot = Annotated[str | None, typer.Option(help="Seat this bot in your place.")]
Name = Annotated[str | None, typer.Option(help="What the others see you as.")]
Headless = Annotated[bool, typer.Option("--headless", help="Play one match, with no window.")]


def host(
    bind: Annotated[
        str, typer.Option(help="The address to listen on; all by default.")
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="0 takes a free one.")
    ] = DEFAULT_PORT,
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
    rules: options.Rules = None,
    mode: options.Mode = None,
    puzzle: options.Puzzle = None,
    shapes: options.Shapes = None,
    size: options.Size = None,
    start_level: options.StartLevel = None,
    mods: options.Mods = None,
    seed: options.Seed = None,
) -> None:
    """Open a room for others to join. The link is not encrypted."""
    from tetris_ecs.net.admission import new_code
    from tetris_ecs.net.host import Host, most_seats
    from tetris_ecs.net.room import Room

    mode = mode or (None if puzzle else "versus")
    recipe = options.recipe_from(
        puzzle,
        seed,
        mods,
        rules=rules,
        mode=mode,
        shapes=shapes,
        size=size,
        start_level=start_level,
    )
    capacity = most_seats(recipe) if seats is None else seats
    sits = bot is not None or not headless
    ours = bots + 1 if sits else bots
    room = Room(
        owner := Host(
            recipe, new_code() if code is None else code, capacity, keep_seed=seed is not None
        )
    )
    if ours > capacity:
        raise TetrisError(f"The room has {capacity} seats, and {ours} are needed. Seat fewer bots.")
    # With no window, wait for a guest.
    owner.least = seats or min(capacity, max(2, ours + 1 if headless else ours))
    if sits:
        _sit(room, name, bot)
    for _ in range(bots):
        room.add_bot("normal")
    room.open(bind, port)
    if headless:
        owner.news = complain
        command = shlex.join(["tetris-ecs", "join", room.address, "--code", owner.admission.code])
        complain(f"Listening on {bind}. Join with: {command}")
    _run(room, headless, as_json, forever)


def join(
    address: Annotated[str, typer.Argument(help="ADDRESS:PORT, or a ws:// or wss:// address.")],
    code: Annotated[str, typer.Option(help="The room's code, which the host can see.")],
    bot: Bot = None,
    name: Name = None,
    headless: Headless = False,
    as_json: options.Json = False,
    mods: options.Mods = None,
) -> None:
    """Take a seat in someone's room."""
    from tetris_ecs.net.room import Room

    if headless and bot is None:
        raise typer.BadParameter("with no window, a bot must play.", param_hint="--bot")
    own = [chosen.mod for chosen in choose_mods(mods or ())]
    _sit(room := Room(), name, bot, address=address, code=code, mods=own)
    _run(room, headless, as_json, forever=False)


def _sit(room: "Room", name: str | None, bot: str | None, **where: Any) -> None:
    settings = SettingsFile().settings
    room.sit(name or (Path(bot).stem if bot else settings.name), settings.handling, bot, **where)


def _run(room: "Room", headless: bool, as_json: bool, forever: bool) -> None:
    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.versus.room import RoomScreen

        return RoomScreen(stage, room)

    try:
        if not headless:
            launch(first_screen)
            return
        while True:
            result, names, checksums = _play_one(room)
            if not result.problem:
                _print(result.winner, names, checksums, as_json)
            elif forever:
                complain(result.problem)
            else:
                raise TetrisError(result.problem)
            if not forever:
                return
    finally:
        room.close()


def _play_one(room: "Room") -> tuple["Result", list[str], list[str]]:
    """The result, the names, and each board's checksum as this process has worked it out."""
    owner, client = room.host, room.client
    if owner is not None:
        owner.result = None
    while True:
        room.poll(0.004)
        if owner is not None and owner.result is not None:
            return owner.result, [each.name for each in owner.players], [*owner.result.checksums]
        if owner is None and client is not None:
            if client.round is not None and client.round.result is not None:
                names = [each.name for each in client.round.seats]
                return client.round.result, names, client.round.checksums()
            if client.problem:
                raise TetrisError(client.problem)
        time.sleep(0.004)


def _print(winner: int | None, names: list[str], checksums: list[str], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"winner": winner, "names": names, "checksums": checksums}), flush=True)
    else:
        print(plain("It is a draw." if winner is None else f"{names[winner]} wins."), flush=True)
