"""`BeamSearch`: looks through the previews, and follows only the best stacks after each piece."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from tetris_ecs.ai.beam.heuristic import LOSS, MOST_SPIKE, ROW, Heuristic
from tetris_ecs.ai.beam.judging import StackJudge
from tetris_ecs.ai.beam.tree import Branch, Tree
from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import View
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, Spin, attack_for

MOST_PREVIEWS = 5  # That it looks through. Each further one would narrow the beam.
USUAL_COLUMNS = 10  # A wider board has more placements to try, so its beam is narrower.

Dealt = tuple[str, int]  # A piece's name, and the rotation in which it enters.


class Node(NamedTuple):
    """A position that the search has reached, with its worth and the first move towards it."""

    worth: int
    earned: int  # By the moves that led here.
    stack: int
    blocked: int
    dealt: int  # How many of the previews have been used.
    held: Dealt | None
    back_to_back: bool
    combo: int
    threat: Threat
    first: Plan | None


def beam_width(nodes: int, previews: int, columns: int = USUAL_COLUMNS) -> int:
    """How many nodes survive each piece, if `nodes` may be expanded for the whole move."""
    return max(1, nodes * USUAL_COLUMNS // (max(columns, USUAL_COLUMNS) * max(1, previews)))


class BeamSearch:
    """The search for one board's moves, by one heuristic. It keeps its tree from move to move."""

    def __init__(self, moves: Moves, heuristic: Heuristic) -> None:
        self.moves, self.heuristic = moves, heuristic
        self.judge = StackJudge(moves, heuristic)
        self.tree = Tree(self.judge)

    def beams(
        self, view: View, nodes: int, only: Plan | None = None
    ) -> Iterator[list[Node] | None]:
        """Yield the best nodes after each piece, the best first, and Nones to allow a pause.

        It expands at most so many `nodes`, and with 0 it looks at the first piece alone. If
        `only` is given, no other first move is tried.
        """
        previews = view.previews[: MOST_PREVIEWS if nodes else 0]
        width, found = beam_width(nodes, len(previews), self.moves.grid.width), list[Node]()
        for children in self._first_nodes(view, only):
            found += children
            yield None
        best = None
        for depth in range(1, len(previews) + 2):
            if not (beam := _best_distinct(found, width)):
                return
            if best is not None and beam[0].threat.is_fatal:
                # Every way loses, so the answer is the one that was best before the last piece.
                yield [best._replace(worth=best.worth + LOSS)]
                return
            best = beam[0]
            yield beam
            found = []
            for parent in beam if depth <= len(previews) else ():
                for node, piece in self._next_pieces(parent, previews):
                    for branch in self.tree.branches(view, node.stack, node.blocked, piece):
                        found.append(self._child(view, node, piece[0], branch, depth))
                    yield None

    def _first_nodes(self, view: View, only: Plan | None) -> Iterator[list[Node]]:
        """Yield the nodes for each placement of the piece in play, and then of the one in hold."""
        stack, blocked, run = view.stack, view.blocked, view.difficult_in_a_row > 0
        root = Node(
            0, 0, stack, blocked, 0, view.held, run, view.clears_in_a_row, view.threat, None
        )
        for name, rotation, place, hold, *_ in view.starts:
            held = view.starts[0][:2] if hold else view.held
            node = root._replace(dealt=int(hold and view.held is None), held=held)
            if only is None:
                rests = view.rests(stack, name, rotation, place, tucks=True)
            else:
                rests = [only.rest] if only.hold == hold else []
            branches = [self.tree.branch(stack, blocked, rest) for rest in rests]
            children = [self._child(view, node, name, branch, 0) for branch in branches]
            yield [
                child._replace(first=Plan(hold, rest))
                for child, rest in zip(children, rests, strict=True)
            ]

    def _next_pieces(self, node: Node, previews: list[Dealt]) -> Iterator[tuple[Node, Dealt]]:
        """Yield the next piece and the one that hold would bring, each with the node to play it."""
        if node.threat.is_fatal:
            return
        if node.dealt >= len(previews):
            # Filling the hold has used a preview. That piece comes out now, for one not yet seen.
            if node.held is not None:
                yield node._replace(held=None), node.held
            return
        coming, dealt = previews[node.dealt], node.dealt + 1
        yield node._replace(dealt=dealt), coming
        swap = node.held
        if swap is None and dealt < len(previews):
            swap, dealt = previews[dealt], dealt + 1
        if swap is not None and swap != coming and Action.HOLD in self.moves.actions:
            yield node._replace(dealt=dealt, held=coming), swap

    def _child(self, view: View, node: Node, name: str, branch: Branch, depth: int) -> Node:
        """The node after one more placement: its attack cancels garbage, and the rest rises."""
        weights, judge, rules = self.heuristic, self.judge, self.moves.rules
        _, rest, rows, stack, blocked, judgement = branch
        earned, run, combo, threat, attack = node.earned, node.back_to_back, 0, node.threat, 0
        if rows:
            clear = Clear(rows, rest.spin, perfect=not stack and not threat.risen)
            clear, in_a_row, combo = clear.counted(rules.score, run, node.combo)
            attack, run = attack_for(rules.attack, clear), in_a_row > 0
            row_worth = ROW + weights.delay * depth + weights.spike * min(attack, MOST_SPIKE)
            earned += attack * row_worth + self._clear_worth(clear)
        if name in judge.spinners and not (rows and rest.spin is Spin.FULL):
            earned += weights.wasted_spinner
        if threat.waiting:
            threat = threat.after_lock(rules.attack, attack, has_cleared=rows > 0)
        coming = threat.waiting + threat.risen
        if judgement.top + rows + coming > judge.low_rows:
            threat = self._checked_for_loss(view, node, name, branch, threat)
        worth = (
            earned
            + judgement.worth
            + judge.height_worth(judgement.top + coming, judgement.middle_top + coming)
            + weights.back_to_back * run
            + weights.combo * combo
            + weights.risen_row * threat.risen
            + LOSS * threat.is_fatal
        )
        if node.held is not None:
            worth += judge.held_worth(node.held[0], judgement)
        return Node(
            worth, earned, stack, blocked, node.dealt, node.held, run, combo, threat, node.first
        )

    def _clear_worth(self, clear: Clear) -> int:
        """What a clear is worth beside its attack."""
        weights, rows = self.heuristic, clear.rows
        if clear.spin is Spin.FULL:
            return weights.spin_single if rows == 1 else 0
        if clear.spin is Spin.MINI:
            return weights.mini_spin
        if rows >= self.moves.rules.score.big_clear_rows:
            return weights.big_clear
        return (weights.single, weights.double, weights.triple)[min(rows, 3) - 1]

    def _checked_for_loss(
        self, view: View, node: Node, name: str, branch: Branch, threat: Threat
    ) -> Threat:
        """The threat, marked as fatal if this placement, or the rise after it, loses the game."""
        moves, rest = self.moves, branch.rest
        place = rest.place + node.threat.risen * moves.grid.stride
        if moves.loses(moves.poses(name)[rest.rotation], place):
            return threat._replace(is_fatal=True)
        return threat.against(moves, branch.stack, next(iter(view.previews[node.dealt :]), None))


def _best_distinct(nodes: list[Node], width: int) -> list[Node]:
    """The best nodes. Of those that stand for the same position, only the best is taken."""
    best: dict[object, Node] = {}
    for node in sorted(nodes, key=attrgetter("worth"), reverse=True):
        garbage = node.threat.waiting, node.threat.risen
        position = node.stack, node.dealt, node.held, node.back_to_back, node.combo, garbage
        best.setdefault(position, node)
        if len(best) == width:
            break
    return list(best.values())
