"""A real host, with guests on real sockets behind a proxy that delays everything. All on loopback.

The guests share this process and keep no mirrors, or they would take the cores from the host.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tetris_ecs.ai.thinkers import think_for
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.net.link import dial
from tetris_ecs.rules.handling import Handling
from tools.benchmarks.measuring import Row
from tools.benchmarks.proxy import Proxy

ROUND_SECONDS = 60
DELAY_SECONDS, JITTER_SECONDS = 0.1, 0.04  # Each way.
# The host reports its own use of the machine at the round's start and end, on its standard output.
_HOST = """
import re, sys, time
from tetris_ecs.cli import main
from tetris_ecs.net.hosted_round import HostedRound
def noting(method):
    def noted(*given, **more):
        peak = int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
        print([time.monotonic(), time.process_time(), peak], flush=True)
        return method(*given, **more)
    return noted
HostedRound.__init__, HostedRound.end = noting(HostedRound.__init__), noting(HostedRound.end)
main(sys.argv[1:])
"""


class Usage(NamedTuple):
    core_share: float
    mebibytes: float
    kilobytes_a_second: float  # To one guest.
    ping_ms: float
    stops: int  # Of boards, for long enough that their players would be told.


def _played(seats: int) -> Usage:
    words = "host --headless --json --no-announce --bind 127.0.0.1 --port 0 --code a --seed 1 "
    words += f"--seats {seats} --mode ultra:seconds={ROUND_SECONDS}"
    command, pipe = [sys.executable, "-c", _HOST, *words.split()], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as host:
        assert host.stderr is not None
        proxy = Proxy(host.stderr.readline().split()[-3], DELAY_SECONDS, JITTER_SECONDS)
        try:
            ping_ms, stops, clients = _play(seats, proxy.address)
            before, after, result = map(json.loads, host.communicate(timeout=60)[0].splitlines())
        finally:
            host.kill()
            proxy.close()
    for client in clients:  # A board that has ended is in the very state that the host has it in.
        assert client.round and client.round.game and client.round.you is not None
        own = recorded_checksum(world_of(client.round.game))
        assert not client.round.game.over or own == result["checksums"][client.round.you]
    seconds = after[0] - before[0]
    sent = sum(len(stream) for stream, is_from_client in proxy.recording if not is_from_client)
    peak = after[2] / 1024
    return Usage(
        (after[1] - before[1]) / seconds, peak, sent / seats / seconds / 1000, ping_ms, stops
    )


def _play(seats: int, address: str) -> tuple[float, int, list[Client]]:
    join = wire.Join(name="Guest", handling=Handling(), bot=True)
    clients = [
        Client(partial(dial, f"ws://{address}"), "a", join, mirrored=False) for _ in range(seats)
    ]
    bots, pings, stopped = [BotSeat(client, "normal") for client in clients], [], set[Client]()
    while not all(client.round and client.round.result for client in clients):
        for bot, client in zip(bots, clients, strict=True):
            if not (client.round and client.round.result):
                bot.poll()
            assert not client.problem or (client.round and client.round.result), client.problem
            if (
                client.state is ClientState.PLAYING
                and client.round
                and client.round.live
                and client.seat
            ):
                pings.append(client.seat.ping_ms)
                stopped |= {client} if client.round.live.clock.resumes_at else set()
        think_for(bots, 0.004)
        time.sleep(0.008)
    for client in clients:
        client.leave()
    return statistics.median(pings), len(stopped), clients


def rows() -> Iterator[Row]:
    if sys.platform != "linux":
        print("The network's part needs Linux, and is left out.", file=sys.stderr)
        return
    used = {seats: _played(seats) for seats in (2, 16)}
    for seats, usage in used.items():
        yield Row(
            f"The host of {seats} seats, at a ping of {usage.ping_ms:.0f} ms",
            f"{usage.core_share:.0%} of a core, {usage.mebibytes:.0f} MiB, "
            f"{usage.kilobytes_a_second:.0f} KB/s to each guest, {usage.stops} boards stopped",
        )
    few, many = used.values()
    ratios = many.core_share / few.core_share, many.mebibytes / few.mebibytes
    yield Row("16 seats against 2", f"{ratios[0]:.1f}× the CPU, {ratios[1]:.2f}× the memory")
