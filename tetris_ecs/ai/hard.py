"""The `hard` bot: a beam search through the previews, which plays for attack."""

import functools
import heapq
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from tetris_ecs.ai.bot import Bot, Plan
from tetris_ecs.ai.landing import steps_between, well_cells
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import View
from tetris_ecs.play.search.moves import Moves, Pose
from tetris_ecs.play.search.reach import Rest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, attack_for

BEAM_WIDTHS = (8, 6, 5, 4)  # Nodes that survive each piece. One more piece is tried after the last.
LOSS = -1000  # The worth of a move that loses the game, or may.


class Heuristic(NamedTuple):
    """The weights by which the bot values a stack and a move, in rows of attack."""

    hole: float = -1.0
    row_with_hole: float = -2.2
    cover: float = -0.12  # A block above a hole.
    step: float = -0.16  # Between neighbouring columns, leaving out the main well.
    cliff: float = -0.22  # Each row of a step after its first.
    second_well: float = -0.3
    ready_row: float = 0.3  # One that lacks only the main well, up to a big clear.
    edge_well: float = 0.1
    height: float = -0.05
    safe: float = 0.5  # The share of the board's height that may be filled without danger.
    danger: float = -0.12  # Times the square of the rows above that.
    slot: float = 0.3  # A place for a spin that would clear nothing yet.
    slot_row: float = 0.9
    back_to_back: float = 0.8  # A back-to-back run is unbroken.
    plain_row: float = -0.55  # A row that is cleared with no spin and no big clear.
    wasted_spinner: float = -1.0
    held_spinner: float = 0.3


# With no hold, it cannot save the piece that a well needs, so it keeps the well shallow.
WITHOUT_HOLD = Heuristic(safe=0.35, plain_row=0)
# With no previews, it cannot count on the piece that a well is waiting for.
WITHOUT_PREVIEWS = Heuristic(ready_row=-0.2, back_to_back=0, plain_row=0.3, height=-0.2)


class Node(NamedTuple):
    """A stack that the search has reached, with its worth and the first move towards it."""

    worth: float
    earned: float  # By the moves that led here.
    stack: int
    blocked: int
    dealt: int  # How many of the previews have been used.
    held: tuple[str, int] | None
    back_to_back: int
    combo: int
    first: Plan | None
    threat: Threat | None  # If the search follows the garbage.


class Hard(Bot):
    """The bot that looks ahead through the previews, and builds for spins and big clears."""

    pieces_per_second = 2.5

    def think(self, view: View) -> Iterator[Plan | None]:
        for node in self.search(view):
            yield None if node is None else node.first

    def search(
        self,
        view: View,
        only: Plan | None = None,
        widths: tuple[int, ...] = BEAM_WIDTHS,
    ) -> Iterator[Node | None]:
        """Yield the best node so far, after each small piece of work.

        If `only` is given, no other first move is tried. Clears cancel waiting garbage, and the
        rest rises.
        """
        heuristic = Heuristic() if Action.HOLD in view.moves.actions else WITHOUT_HOLD
        evaluator = _evaluator_for(view.moves, heuristic if view.previews else WITHOUT_PREVIEWS)
        root = Node(
            0,
            0,
            view.stack,
            view.blocked,
            0,
            view.held,
            view.difficult_in_a_row,
            view.clears_in_a_row,
            None,
            view.threat if view.threat.waiting else None,
        )
        found: dict[object, Node] = {}
        for name, rotation, place, hold, *_ in view.starts:
            held = view.starts[0][:2] if hold else view.held
            node = root._replace(dealt=int(hold and view.held is None), held=held)
            if only is None:
                rests = view.rests(view.stack, name, rotation, place, True)
            else:
                rests = [only.rest] if only.hold == hold else []
            self._expand(view, evaluator, node, name, rests, found, hold)
            yield None
        best = None
        for depth, width in enumerate((*widths, 1)):
            if not (beam := heapq.nlargest(width, found.values(), key=attrgetter("worth"))):
                break
            yield (best := beam[0])
            found = {}
            for parent in beam if depth < len(widths) else ():
                for node, name, rotation, place in self._next_pieces(view, parent):
                    has_overhang = view.moves.grid.under(node.stack) != node.stack
                    tucks = has_overhang or name in evaluator.spinners
                    rests = view.rests(node.stack, name, rotation, place, tucks)
                    self._expand(view, evaluator, node, name, rests, found)
                    yield best

    def _next_pieces(self, view: View, node: Node) -> Iterator[tuple[Node, str, int, int]]:
        """Yield the next piece and the one that hold would bring, each with its node and entry."""
        coming = view.previews[node.dealt : node.dealt + 2]
        if not coming or view.moves.entry(node.stack, *coming[0]) is None:
            return
        options = [(node._replace(dealt=node.dealt + 1), coming[0])]
        if Action.HOLD in view.moves.actions and (swap := node.held or [*coming, None][1]):
            dealt = node.dealt + (1 if node.held else 2)
            if swap != coming[0]:
                options.append((node._replace(dealt=dealt, held=coming[0]), swap))
        for after, piece in options:
            if (place := view.moves.entry(node.stack, *piece)) is not None:
                yield after, *piece, place

    def _expand(
        self,
        view: View,
        evaluator: "Evaluator",
        node: Node,
        name: str,
        rests: list[Rest],
        found: dict[object, Node],
        hold: bool = False,
    ) -> None:
        """Add a node to `found` for each of these rests, unless a better one has the same stack."""
        moves, heuristic = view.moves, evaluator.heuristic
        grid, rules = moves.grid, moves.rules
        poses, spinner = moves.poses(name), name in evaluator.spinners
        holds_spinner = node.held is not None and node.held[0] in evaluator.spinners
        hold_bonus = heuristic.held_spinner if holds_spinner else 0.0
        next_piece = view.previews[node.dealt] if node.dealt < len(view.previews) else None
        lift = node.threat.risen * grid.stride if node.threat else 0
        for rest in rests:
            stack, blocked, earned, attack = node.stack | rest.bits, node.blocked, node.earned, 0
            back_to_back, combo = node.back_to_back, 0  # For speed, only a clear calls `counted`.
            if full := grid.full_rows(stack & ~blocked):
                rows = full.bit_count()
                stack, blocked = grid.without(stack, full), blocked and grid.without(blocked, full)
                clear = Clear(rows, rest.spin, perfect=not stack)
                clear, back_to_back, combo = clear.counted(
                    rules.score, node.back_to_back, node.combo
                )
                plain = 0.0 if back_to_back else heuristic.plain_row * rows
                attack = attack_for(rules.attack, clear)
                earned += attack + plain
            if spinner and not (full and rest.spin):
                earned += heuristic.wasted_spinner
            threat, lifted, incoming = node.threat, stack, 0
            if threat is not None:
                threat = threat.after_lock(rules.attack, attack, has_cleared=bool(full))
                threat = threat.against(moves, stack, next_piece)
                lifted, incoming = threat.lifted(moves, stack), threat.waiting + threat.risen
                earned += LOSS * threat.is_fatal  # For each later piece too, so sooner is worse.
            if lifted >> evaluator.high and (
                moves.loses(poses[rest.rotation], rest.place + lift)
                or lifted & evaluator.spawn_cells
            ):
                earned += LOSS
            run_bonus = heuristic.back_to_back if back_to_back else 0.0
            worth = earned + hold_bonus + run_bonus + evaluator.judge(stack, incoming)
            key = stack, node.held, threat
            if key not in found or found[key].worth < worth:
                first = node.first or Plan(hold, rest)
                found[key] = Node(
                    worth,
                    earned,
                    stack,
                    blocked,
                    node.dealt,
                    node.held,
                    back_to_back,
                    combo,
                    first,
                    threat,
                )


class Evaluator:
    """Scores a stack. A slot that is ready for a spin is scored as if it had been played."""

    def __init__(self, moves: Moves, heuristic: Heuristic) -> None:
        self.heuristic, self.height = heuristic, moves.height
        self.big_clear_rows = moves.rules.score.big_clear_rows
        self.grid = grid = moves.grid
        dealt = dict.fromkeys(moves.shape_set.pool)
        self.spinners = {n for n in dealt if moves.rules.attack.spin and moves.poses(n)[0].front}
        poses = [pose for name in sorted(self.spinners)[:1] for pose in moves.poses(name)]
        self.slot = min(poses, key=lambda pose: max(pose.front), default=None)  # It points down.
        self.high = max(0, moves.height - 2 * moves.shape_set.span) * grid.stride
        self.spawn_cells = 0  # Where new pieces enter.
        for name in dealt:
            self.spawn_cells |= moves.poses(name)[0].bits << (moves.entry(0, name) or 0)
        self.by_walls = () if moves.ring else (0, grid.width - 1)  # Those columns.

    def judge(self, stack: int, incoming: int) -> float:
        heuristic, grid, stride = self.heuristic, self.grid, self.grid.stride
        top, worth, skyline = -(-stack.bit_length() // stride), 0.0, grid.under(stack)
        if (
            skyline != stack
            and self.slot is not None
            and (spun := self._after_spin(self.slot, stack, skyline))
        ):
            stack, rows = spun
            worth, skyline = heuristic.slot + heuristic.slot_row * rows, grid.under(stack)
        if holes := skyline ^ stack:
            worth += (
                heuristic.hole * holes.bit_count()
                + heuristic.row_with_hole * grid.rows_with(holes).bit_count()
            )
            worth += heuristic.cover * (grid.over(holes) & stack).bit_count()
        sky = grid.inside ^ skyline
        x = ((sky & -sky).bit_length() - 1) % stride
        well = grid.left << x
        ready = grid.full_rows(stack | well & sky).bit_count()
        # The main well is left out, by filling it to the height of its lower side.
        level = skyline | well_cells(grid, skyline) & well
        steps = steps_between(grid, level)
        narrow = well_cells(grid, level)
        over = top + incoming - self.height * heuristic.safe
        return (
            worth
            + heuristic.step * steps.bit_count()
            + heuristic.cliff * (steps & steps >> stride).bit_count()
            + heuristic.second_well * (narrow & narrow >> stride).bit_count()
            + heuristic.ready_row * (ready if ready < self.big_clear_rows else self.big_clear_rows)
            + (heuristic.edge_well if x in self.by_walls else 0.0)
            + heuristic.height * top
            + (heuristic.danger * over * over if over > 0 else 0)
        )

    def _after_spin(self, pose: Pose, stack: int, skyline: int) -> tuple[int, int] | None:
        """The stack after a spin into its lowest slot, and the rows cleared. None with no slot."""
        grid = self.grid
        empty, places = grid.inside ^ stack, grid.inside
        for offset in pose.offsets:
            places &= grid.moved_back(empty, offset)
        for offset in pose.front:
            places &= ~grid.moved_back(empty, offset)
        roofed = open_above = 0
        for offset in pose.back if places else ():
            roofed |= grid.moved_back(stack, offset)
            open_above |= ~grid.moved_back(skyline, offset)
        buried = grid.moved_back(skyline, min(pose.offsets))
        if not (places := places & roofed & open_above & ~buried):
            return None
        stack |= grid.moved(pose.bits, (places & -places).bit_length() - 1)
        full = grid.full_rows(stack)
        return grid.without(stack, full), full.bit_count()


_evaluator_for = functools.lru_cache(maxsize=16)(Evaluator)
