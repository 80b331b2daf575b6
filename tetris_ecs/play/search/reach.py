"""Everywhere that one piece can get to on a bitboard, and the presses that take it there."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.play.search.grid import RingGrid, places_in, shifted
from tetris_ecs.play.search.moves import Moves, Pose, Turn
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Spin

Places = list[int]  # A set of places for each rotation.


class Rest(NamedTuple):
    """A place where a piece can lock, with the spin that it would earn there."""

    rotation: int
    place: int
    spin: Spin
    bits: int  # Its cells.


@functools.lru_cache(maxsize=256)
def _told_apart(poses: tuple[Pose, ...], colors: tuple[str, ...]) -> tuple[Pose, ...]:
    """The poses, each with the `outline` of the first that has the same colour in every cell."""
    looks = [sorted(zip(pose.offsets, colors, strict=True)) for pose in poses]
    return tuple(
        pose._replace(outline=looks.index(look)) for pose, look in zip(poses, looks, strict=True)
    )


class Reach:
    """The search for everywhere that one piece can get to from its start.

    With `sinks`, gravity is so fast that the piece lands after every move. Given the `colors` of
    its blocks, two rotations with the same cells count apart if those cells differ in colour.

    On a ring, `open` and `_fitting` are `repeated`, and whatever moves right is `folded`.
    """

    def __init__(
        self,
        moves: Moves,
        stack: int,
        name: str,
        rotation: int,
        place: int,
        *,
        sinks: bool = False,
        colors: tuple[str, ...] = (),
    ) -> None:
        self.moves, self.stack, self.sinks = moves, stack, sinks
        self.poses, self.stride = moves.poses(name), moves.grid.stride
        self._colors = colors if len(set(colors)) > 1 else ()
        if self._colors:
            self.poses = _told_apart(self.poses, colors)
        self.ring, empty = moves.ring, moves.grid.inside & ~stack
        self.open = empty = self.ring.repeated(empty) if self.ring else empty
        self.free: Places = []  # Where the piece fits.
        for pose in self.poses:
            fits = moves.grid.inside
            for offset in pose.offsets:
                fits &= empty >> offset
            self.free.append(fits)
        self._fitting = [*map(self.ring.repeated, self.free)] if self.ring else self.free
        self.start = rotation, self.landed(rotation, 1 << place) if sinks else 1 << place
        self._layers: list[Places] = []

    # The moves, each from a whole set of places.

    def _fallen(self, rotation: int, places: int) -> int:
        """The given places, and all that they can fall through."""
        free = self.free[rotation]
        for step in self.moves.grid.doublings:
            places |= places >> step & free
            free &= free >> step
        return places

    def landed(self, rotation: int, places: int) -> int:
        """The places where pieces at these places would come to rest."""
        return self._fallen(rotation, places) & ~(self.free[rotation] << self.stride)

    def slid(self, rotation: int, places: int) -> int:
        """The given places, and all that they can slide to."""
        if self.ring:
            return self._slid_round(self.ring, rotation, places)
        free, actions = self.free[rotation], self.moves.actions
        if Action.RIGHT in actions:  # The carry of an addition runs along a row of free places.
            places |= ((places << 1 & free) + free ^ free | places << 1) & free
        if Action.LEFT in actions:
            step = 1
            while free:
                places |= places >> step & free
                free &= free >> step
                step *= 2
        return places

    def _slid_round(self, ring: RingGrid, rotation: int, places: int) -> int:
        for action, dx in ((Action.RIGHT, 1), (Action.LEFT, -1)):
            free = self.free[rotation] if action in self.moves.actions else 0
            while free and abs(dx) < ring.width:
                offset = ring.offset(dx, 0)
                places |= ring.moved(places, offset) & free
                free &= ring.moved(free, offset)
                dx *= 2
        return places

    def _turned(self, turn: Turn, places: int) -> Iterator[tuple[int, int]]:
        """Yield the index of each kick that any of these places would use, and where they end."""
        free = self._fitting[turn.to]
        for index, kick in enumerate(turn.kicks):
            able = places & (free >> kick if kick >= 0 else free << -kick)
            if able and turn.sides and index:
                able &= self._kicks_away(turn, rightwards=2 * index <= len(turn.kicks))
            if able:
                ends = able << kick if kick >= 0 else able >> -kick
                yield index, self.ring.folded(ends) if self.ring else ends
                places ^= able
                if not places:
                    return

    def _kicks_away(self, turn: Turn, *, rightwards: bool) -> int:
        """The places from which only cells on the other side of the pivot would be in the way."""
        clear = self.moves.grid.inside
        for offset in turn.sides[1] + turn.sides[2 if rightwards else 0]:
            clear &= shifted(self.open, -offset)
        return clear

    def _beside(self, places: int) -> tuple[int, int]:
        """The places one column to the left of these, and one to the right."""
        if self.ring:
            return self.ring.moved_back(places, 1), self.ring.moved(places, 1)
        return places >> 1, places << 1

    def steps(self, rotation: int, places: int) -> Iterator[tuple[Action, int, int]]:
        """Yield each single press, with the rotation and the places that it leads to."""
        free, actions = self.free[rotation], self.moves.actions
        if not self.sinks:
            if Action.FIRM_DROP in actions:
                yield Action.FIRM_DROP, rotation, self.landed(rotation, places)
            if Action.SOFT_DROP in actions:
                yield Action.SOFT_DROP, rotation, places >> self.stride & free
        left, right = self._beside(places)
        ways = [(Action.LEFT, rotation, left & free), (Action.RIGHT, rotation, right & free)]
        for turn in self.poses[rotation].turns:
            ways += [(turn.action, turn.to, ends) for _, ends in self._turned(turn, places)]
        for action, to, ends in ways:
            if action in actions:
                yield action, to, self.landed(to, ends) if self.sinks else ends

    # Where it can come to rest.

    def _flood(self) -> Places:
        reached, waiting = [0] * 4, [0] * 4
        waiting[self.start[0]] = self.start[1]
        quick = Action.SOFT_DROP in self.moves.actions and not self.sinks
        while any(waiting):
            for rotation in range(4):
                new, waiting[rotation] = waiting[rotation] & ~reached[rotation], 0
                if not new:
                    continue
                if not quick:
                    reached[rotation] |= new
                    for _, to, ends in self.steps(rotation, new):
                        waiting[to] |= ends
                    continue
                new = self.slid(rotation, new)
                while (
                    grown := self.slid(rotation, fallen := self._fallen(rotation, new))
                ) != fallen:
                    new = grown
                new = grown & ~reached[rotation]
                reached[rotation] |= new
                for turn in self.poses[rotation].turns:
                    for _, ends in self._turned(turn, new):
                        waiting[turn.to] |= ends
        return reached

    def rests(self, within: int = -1) -> list[Rest]:
        """Every resting place `within` these cells: each set of cells once, with its best spin."""
        reached = self._flood()
        if self.poses[0].front and self.moves.rules.score.spin:
            rests = self._listed(reached, *self._spins(reached))
        else:
            rests = self._listed(reached)
        return rests if within == -1 else [each for each in rests if not each.bits & ~within]

    def slides(self) -> dict[int, tuple[list[Action], int, int]]:
        """The turns that make each rotation, the piece's place then, and where it can slide to."""
        found: dict[int, tuple[list[Action], int, int]] = {}
        waiting: list[tuple[int, int, list[Action]]] = [(*self.start, [])]
        for rotation, place, path in waiting:
            if rotation not in found:
                found[rotation] = path, place, self.slid(rotation, place)
                if len(found) == 4:
                    break
                for turn in self.poses[rotation].turns:
                    if turn.to not in found:
                        ends = self._turned(turn, place)
                        waiting += [(turn.to, end, [*path, turn.action]) for _, end in ends]
        return found

    def drops(self) -> list[Rest]:
        """The resting places that are reached by turning, then sliding, then dropping straight."""
        slides = self.slides()
        return self._listed([slides[each][2] if each in slides else 0 for each in range(4)])

    def spin_after(self, turns: list[Action]) -> Spin:
        """The spin that a lock would earn after these turns alone. The piece must be resting."""
        if not turns or not self.poses[0].front or not self.moves.rules.score.spin:
            return Spin.NONE
        rotation, place = self.start
        for action in turns:
            turn = next(each for each in self.poses[rotation].turns if each.action is action)
            index, place = next(self._turned(turn, place))
            rotation = turn.to
        tight, pointed = (places[rotation] & place for places in self._cornered())
        if not tight:
            return Spin.NONE
        return Spin.FULL if pointed or index in turn.far_kicks else Spin.MINI

    def _cornered(self) -> tuple[Places, Places]:
        """The resting places with three corners filled, and those with all front corners filled."""
        tight, pointed = [], []
        for pose, free in zip(self.poses, self.free, strict=True):
            one = two = three = 0
            both = resting = free & ~(free << self.stride)
            for offset in pose.front + pose.back:
                # On a narrow ring, a corner may come round to one of the piece's own blocks.
                empty = 0 if offset in pose.offsets else shifted(self.open, -offset)
                filled = resting & ~empty
                one, two, three = one | filled, two | one & filled, three | two & filled
                both &= filled if offset in pose.front else resting
            tight.append(three)
            pointed.append(both)
        return tight, pointed

    def _spins(self, reached: Places) -> tuple[Places, Places]:
        """The places that a turn can end in as a full spin, and as any spin."""
        full, some, (tight, pointed) = [0] * 4, [0] * 4, self._cornered()
        for pose, places in zip(self.poses, reached, strict=True):
            for turn in pose.turns:
                for index, ends in self._turned(turn, places) if tight[turn.to] else ():
                    ends &= tight[turn.to]
                    some[turn.to] |= ends
                    full[turn.to] |= ends if index in turn.far_kicks else ends & pointed[turn.to]
        return full, some

    def _listed(
        self, reached: Places, full: Places | None = None, some: Places | None = None
    ) -> list[Rest]:
        rests, listed = [], [0] * 4
        landed = [self.landed(rotation, places) for rotation, places in enumerate(reached)]
        for spin, group in ((Spin.FULL, full), (Spin.MINI, some), (Spin.NONE, landed)):
            for rotation, places in enumerate(group or ()):
                pose = self.poses[rotation]
                places &= ~listed[pose.outline]
                listed[pose.outline] |= places
                rests += [Rest(rotation, at, spin, pose.bits << at) for at in places_in(places)]
        return self._folded(self.ring, rests) if self.ring else rests

    def _folded(self, ring: RingGrid, rests: list[Rest]) -> list[Rest]:
        """The rests with their cells brought round the ring, and each look only once.

        A shape that reaches most of the way round can fill the same cells from several places.
        """
        by_look: dict[object, Rest] = {}
        for rest in rests:
            look: object = (bits := ring.folded(rest.bits))
            if self._colors:
                offsets = self.poses[rest.rotation].offsets
                blocks = [ring.moved(1 << rest.place, offset) for offset in offsets]
                look = frozenset(zip(blocks, self._colors, strict=True))
            by_look.setdefault(look, rest._replace(bits=bits))
        return list(by_look.values())

    # How it gets there.

    def path(self, rest: Rest) -> tuple[list[Action], int] | None:
        """The fewest presses after which the piece only has to fall, and how many rows it falls."""
        outline, target = self.poses[rest.rotation].outline, 1 << rest.place
        funnels = [
            self._above(rotation, target) if pose.outline == outline else 0
            for rotation, pose in enumerate(self.poses)
        ]
        for depth, layer in enumerate(self._explore()):
            for rotation, places in enumerate(layer):
                if rest.spin:
                    found = self._spin_into(rest, rotation, places)
                    if found:
                        return [*self._back(depth, rotation, found[1]), found[0]], 0
                elif start := (places & funnels[rotation]).bit_length():
                    rows = (start - 1 - rest.place) // self.stride
                    return self._back(depth, rotation, 1 << start - 1), rows
        return None

    def _spin_into(self, rest: Rest, rotation: int, places: int) -> tuple[Action, int] | None:
        pose, empty = self.poses[rest.rotation], self.open & ~rest.bits
        grid, target = self.moves.grid, 1 << rest.place
        pointed = not any(grid.moved(target, offset) & empty for offset in pose.front)
        for turn in self.poses[rotation].turns:
            for index, ends in self._turned(turn, places) if turn.to == rest.rotation else ():
                good = rest.spin is Spin.MINI or pointed or index in turn.far_kicks
                if good and ends >> rest.place & 1:
                    return turn.action, grid.moved_back(target, turn.kicks[index])
        return None

    def _above(self, rotation: int, places: int) -> int:
        """The given places, and all from which a fall would pass through one of them."""
        free = self.free[rotation]
        if not places & free:
            return places  # The piece entered overlapping the stack, and has not moved.
        for step in self.moves.grid.doublings:
            places |= (places << step) & free
            free &= free << step
        if rotation == self.start[0]:
            places |= places << self.stride & self.start[1]
        return places

    def _explore(self) -> Iterator[Places]:
        """Yield the places that are first reached by no press, by one, by two and so on."""
        layers = self._layers
        if not layers:
            layers.append(
                [self.start[1] if rotation == self.start[0] else 0 for rotation in range(4)]
            )
            self._seen = list(layers[0])
        for layer in layers:
            yield layer
            if layer is layers[-1]:
                new = [0] * 4
                for rotation, places in enumerate(layer):
                    for _, to, ends in self.steps(rotation, places) if places else ():
                        new[to] |= ends & ~self._seen[to]
                if any(new):
                    self._seen = [old | more for old, more in zip(self._seen, new, strict=True)]
                    layers.append(new)

    def _back(self, depth: int, rotation: int, place: int) -> list[Action]:
        path = []
        for layer in reversed(self._layers[:depth]):
            action, rotation, place = next(self._sources(layer, rotation, place))
            path.append(action)
        return path[::-1]

    def _sources(
        self, layer: Places, rotation: int, place: int
    ) -> Iterator[tuple[Action, int, int]]:
        """The presses that lead here from this layer. Falls come first, and so last in a path."""
        actions, own = self.moves.actions, layer[rotation]
        above = self._above(rotation, place)
        resting = not place >> self.stride & self.free[rotation]
        arrivals = above if self.sinks else place
        from_left, from_right = self._beside(arrivals)
        for action, starts in (
            (Action.FIRM_DROP, above if resting and not self.sinks else 0),
            (Action.SOFT_DROP, 0 if self.sinks else place << self.stride),
            (Action.LEFT, from_right),
            (Action.RIGHT, from_left),
        ):
            if action in actions and (starts := starts & own):
                yield action, rotation, starts & -starts
        for before, places in enumerate(layer):
            for turn in self.poses[before].turns:
                for index, ends in self._turned(turn, places) if turn.to == rotation else ():
                    if ends := ends & arrivals:
                        start = self.moves.grid.moved_back(ends & -ends, turn.kicks[index])
                        yield turn.action, before, start
