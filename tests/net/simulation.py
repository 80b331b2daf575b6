"""A whole room on a virtual clock, over a network whose every fault is drawn from one seed.

The host, the clients, the handshake and the sealing are the real ones. Only sockets are left out.
"""

import math
import random
from collections import Counter, deque
from functools import cache

from tetris_ecs import Handling
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.net.host import Host
from tetris_ecs.net.link import Link
from tetris_ecs.play.autoplay import AutoPlayer

SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6, 8, 2, 3, 16)  # By the seed, in turn.
GAMES = (
    ("modern", "versus"),
    ("modern", "versus"),
    ("party", "versus"),
    ("party", "versus"),
    ("modern", "sprint:lines=4"),
    ("party", "ultra:seconds=4"),
)
FAULTS = ("stall", "hold", "black hole", "one way", "reset", "tamper", "replay")
MOST_SECONDS = 400


@cache
def recipe_of(rules, mode):
    """On so narrow a board, nearly every piece clears a row."""
    return recipe_for(rules, mode=mode, size=(5, 12), seed=0)


class Pipe:
    """One direction of a connection. Like TCP's, it delivers in order or not at all."""

    def __init__(self, source, target):
        self.source, self.target = source, target
        self.frames, self.due, self.last = deque(), 0.0, None
        self.is_dead = self.has_ended = False
        self.spoil = ""

    def carry(self, now, guest):
        while (frame := self.source.outbox.take()) is not None:
            self.is_dead |= now < guest.dark_until
            self._post(frame, now, guest)
        if self.source.lost and not self.has_ended:
            self.has_ended = True
            self._post(None, now, guest)
        while self.frames and max(self.frames[0][0], guest.held_until) <= now:
            if (frame := self.frames.popleft()[1]) is None:
                self.target.close("the connection was lost")
            elif not self.target.lost:
                self.target.inbox.put(self._spoiled(frame, guest.dice))

    def _post(self, frame, now, guest):
        if not self.is_dead:
            self.due = max(self.due, now + guest.delay + guest.dice.uniform(0, guest.jitter))
            self.frames.append((self.due, frame))

    def _spoiled(self, frame, dice):
        spoil, last, self.last = self.spoil, self.last, frame
        if not (spoil and isinstance(frame, bytes) and isinstance(last, bytes)):
            return frame
        self.spoil, place = "", dice.randrange(len(frame))
        if spoil == "replay":
            return last
        return frame[:place] + bytes([frame[place] ^ 1]) + frame[place + 1 :]


class Guest:
    """A client, the network between it and the host, and someone who plays well for a while."""

    def __init__(self, world, name, *, watching=False, mirrored=True):
        self.world, self.name = world, name
        self.dice = dice = random.Random(f"{world.seed} {name}")
        self.delay, self.jitter = dice.choice((0, 0.01, 0.1, 0.2)), dice.choice((0, 0.02, 0.08))
        self.stalled_until = self.held_until = self.dark_until = 0.0
        self.pipes, self.rounds, self.faults = [], [], deque()
        self.is_lost_for_good = False
        self._game = self._answered = None
        handling = Handling(das=dice.randrange(12))
        join = wire.Join(name=name, handling=handling, watching=watching)
        self.client = Client(self.dial, "sesame", join, mirrored=mirrored, clock=world.clock)
        self.client.before_tick = self.play

    def dial(self):
        ours, theirs = Link(self.name), Link(self.name)
        if self.world.now >= self.dark_until:
            self.pipes += Pipe(ours, theirs), Pipe(theirs, ours)
            self.world.host.reception.greet(theirs, self.world.now)
        return ours

    def plan_faults(self, now):
        for _ in range(self.dice.choice((0, 1, 1, 2, 3))):
            now += self.dice.uniform(0, 7)
            seconds = self.dice.choice((0.2, 0.6, 1.2, 3, 3, 7, 20, self.dice.uniform(0, 20)))
            self.faults.append((now, self.dice.choice(FAULTS), seconds))
            now += seconds + 6  # Or two outages would be one, of more than 20 s.
        if self.dice.random() < 0.06:
            self.faults.append(
                (now + self.dice.uniform(0, 5), self.dice.choice(("leave", "die")), 0)
            )

    def suffer(self, fault, until):
        self.world.tally[fault] += 1
        if fault in ("leave", "die"):
            self.is_lost_for_good = True
            if fault == "leave":
                self.client.leave()
            else:
                self.stalled_until = math.inf
        elif fault == "stall":
            self.stalled_until = until
        elif fault == "hold":
            self.held_until = until
        elif fault == "black hole":
            self.dark_until = until
        elif fault == "reset":
            self.dark_until = until
            for pipe in self.pipes:
                pipe.is_dead = True
                pipe.frames.clear()
            for pipe in self.pipes[-2:]:
                if self.dice.random() < 0.7:  # Each end may be told, or not.
                    pipe.source.close("the connection was lost")
        elif self.pipes:
            pipe = self.dice.choice(self.pipes[-2:])
            pipe.is_dead, pipe.spoil = pipe.is_dead or fault == "one way", fault

    def step(self, now):
        while self.faults and self.faults[0][0] <= now:
            _, fault, seconds = self.faults.popleft()
            self.suffer(fault, now + seconds)
        if now >= self.stalled_until:
            self._poll()
        for pipe in self.pipes:
            pipe.carry(now, self)
        if len(self.pipes) > 8:
            del self.pipes[:2]

    def _poll(self):
        client = self.client
        client.poll()
        if client.round is not None and client.round not in self.rounds:
            self.rounds.append(client.round)
        question = client.round, client.welcome
        if (
            client.state is ClientState.LOBBY
            and self._answered != question
            and self.world.wants_a_round
        ):
            self._answered = question
            client.set_ready(True)

    def play(self):
        game = self.client.round.game
        if game is not self._game:
            self._game, self._player = game, AutoPlayer(self.dice.choice((3, 4, 6, 9)))
            self._tires_at = self.dice.randrange(60, 500)
        if game.ticks < self._tires_at:
            self._player.act(game)
        elif not game.ticks % 5:
            game.press("hard_drop")
            game.release("hard_drop")


class World:
    def __init__(self, seed):
        self.seed, self.now, self.tally = seed, 0.0, Counter()
        self.dice = dice = random.Random(seed)
        seats = SEATS[seed % len(SEATS)]
        self.rounds, self._rounds_wanted = [], dice.choice((1, 1, 2))
        self.host = Host(self._game(), "sesame", first_to=2, keep_seed=True, clock=self.clock)
        self.host.least = seats
        # Mirrors cost the square of the seats. Those who have none still check their own board.
        self.guests = [Guest(self, f"Guest {n}", mirrored=n < 4) for n in range(seats)]
        self._step_seconds = dice.choice((1 / 30, 1 / 15, 1 / 15))
        self._spectator_at = self._host_stalls_at = math.inf
        self._host_stalled_until = 0.0

    def _game(self):
        return recipe_of(*self.dice.choice(GAMES)).seeded(self.seed)

    def clock(self):
        return self.now

    @property
    def wants_a_round(self):
        return len(self.rounds) < self._rounds_wanted

    def run(self):
        while not self._is_over():
            assert self.now < MOST_SECONDS, "A round never ended, or someone never heard of it."
            self.now += self._step_seconds
            for guest in self.guests:
                guest.step(self.now)
            if self.now >= self._host_stalls_at:
                self._host_stalls_at, self.tally["host's stall"] = math.inf, 1
                self._host_stalled_until = self.now + self.dice.uniform(0, 4)
            if self.now >= self._host_stalled_until:
                self._poll_host()
        self._check()
        return self.tally

    def _poll_host(self):
        host, dice, was_playing = self.host, self.dice, self.host.is_playing
        host.poll()
        if host.round is None:
            for member in host.members[:2]:
                member.garbage, member.speed = (1, 0.5, 2)[self.seed % 3], (1, 2)[self.seed % 2]
        elif host.round not in self.rounds:
            self.rounds.append(host.round)
            if len(self.rounds) == 1:
                self._begin_faults()
        if was_playing and not host.is_playing and dice.random() < 0.5:
            host.change_game(self._game(), keep_seed=True)
        if self.now >= self._spectator_at:
            self._spectator_at = math.inf
            self.guests.append(Guest(self, "Spectator", watching=True))
            self.guests[-1].plan_faults(self.now + 7)

    def _begin_faults(self):
        self.host.least = 2
        for guest in self.guests:
            guest.plan_faults(self.now)
        if self.dice.random() < 0.4:
            self._spectator_at = self.now + self.dice.uniform(0, 8)
        if self.dice.random() < 0.2:
            self._host_stalls_at = self.now + self.dice.uniform(0, 10)

    def _is_over(self):
        host, kept = self.host, [each for each in self.guests if not each.is_lost_for_good]
        for guest in kept:
            assert not guest.client.problem, f"{guest.name}: {guest.client.problem}"
        if not self.rounds or host.is_playing or (self.wants_a_round and len(host.seated) > 1):
            return False
        return host.has_told_everyone

    def _check(self):
        for played in self.rounds:
            self._check_winner(played)
            self.tally["rounds"] += 1
            self.tally["letters"] += sum(each.letters_sent for each in played.referee.entrants)
            for guest in (each for each in self.guests if not each.is_lost_for_good):
                seen = [each for each in guest.rounds if each.start.round == played.start.round]
                assert seen or guest.name not in [member.name for member in played.players]
                for own in seen:
                    self._check_view(own, played)

    def _check_view(self, own, played):
        assert own.result == played.result
        assert own.checksums() == (list(played.result.checksums) if own.mirrors else [])
        if own.you is None:
            self.tally["rounds watched"] += 1
        elif played.referee.entrants[own.you].game.over:
            assert recorded_checksum(world_of(own.game)) == played.result.checksums[own.you]

    def _check_winner(self, played):
        """Whoever wins has played for as long as anyone whom they outlasted, or finished first."""
        result, entrants = played.result, played.referee.entrants
        assert not result.problem
        if result.winner is None:
            return
        winner = entrants[result.winner].game
        for rival in (each.game for each in entrants if not each.dropped):
            if winner.won:
                assert rival.ticks >= winner.ticks or (rival.over and not rival.won)
            else:
                assert rival is winner or (rival.over and rival.steps <= winner.steps)
