"""A round of a drill: outlines drawn as text, and the orders in which they can be built."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from tetris_ecs.rules.cells import Cell, Cells, art_lines, corner, normalised, read_board
from tetris_ecs.rules.errors import TetrisError, error_at, quote, with_suggestion
from tetris_ecs.rules.outlines import cut_into_pieces, lowered, mirror_symbols
from tetris_ecs.rules.rotation import IN_PLACE
from tetris_ecs.rules.sequence import as_art, marks_of
from tetris_ecs.rules.shape_set import ShapeSet
from tetris_ecs.rules.table import (
    AS_DRAWING,
    Int,
    OneOrMore,
    Prose,
    ShownProse,
    Table,
    Word,
    explained,
)
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

MOST_ROUNDS = 200
MOST_OUTLINES = 32  # In one round.
MOST_PIECES = 12  # In one outline, since every order of them may have to be tried.


def _as_drawing(art: Any) -> str:
    return as_art(art_lines(art))


def _as_drawings(art: Any) -> Any:
    """A list of drawings. A list of single lines is the rows of just one, as it is for a board."""
    items = art if isinstance(art, list | tuple) else [art]
    return [art] if all(isinstance(each, str) and "\n" not in each for each in items) else items


Drawing = Annotated[str, Field(max_length=10_000), BeforeValidator(_as_drawing), AS_DRAWING]
Drawings = Annotated[tuple[Drawing, ...], Field(max_length=MOST_OUTLINES)]


class DrillRound(Table):
    """`[[round]]`: something to build. docs/authors/drills.md explains each key."""

    name: Annotated[ShownProse, Field(max_length=24)] = explained(
        "", "Written on the board, in up to 24 characters"
    )
    hint: Annotated[ShownProse, Field(max_length=160)] = explained(
        "", "Written on the board, in up to 160 characters"
    )
    board: Drawing = explained(
        "", "The starting board. Without it, that is each `X` of the first outline"
    )
    queue: Annotated[tuple[Prose, ...], Field(max_length=400), OneOrMore] = explained(
        (), "The pieces, as `TZ` or a list of names. No others are dealt. Without it, bags are"
    )
    outline: Annotated[Drawings, BeforeValidator(_as_drawings)] = explained(
        ...,
        "A drawing, or a list of up to 32 that are built in turn, each of up to 12 pieces",
        examples=["IIII\n"],
    )
    goal: Annotated[Literal["build", "spin", "perfect_clear"], Word] = explained(
        "build",
        "`build`; `spin`, where a T must clear its outline's full rows with one spin; "
        "`perfect clear`",
    )
    task: Annotated[Literal["follow", "recall", "solve"], Word] = explained(
        "follow",
        "`follow` shows the outlines. `recall` shows only the first piece's. `solve` shows "
        "none, and takes any way to the `goal`",
    )
    mirror: Annotated[Literal["needed", "random", "never"], Word] = explained(
        "needed", "`needed`, for bags that need it; `random`, which also mirrors a queue; `never`"
    )
    times: Annotated[Int, Field(ge=1, le=100)] = explained(1, "How often it is played, up to 100")
    one_of: Prose = explained("", "A word. Of the rounds that share it, each game plays one")

    def plans(self, setup: Any) -> tuple["DrillLayout", ...]:
        """The round's layouts under a `Setup`: as drawn, and mirrored if that can be built too."""
        return _plans(self, setup.shape_set, setup.width, setup.room_for_rows)


class Target(NamedTuple):
    """The place of one piece in an outline."""

    name: str
    cells: Cells  # As drawn, before any row of its outline has cleared.
    outline: int
    spin_rows: int = 0  # If there are any, it must clear them all with one spin.


class DrillLayout:
    """A round's outlines cut into pieces, either as drawn or mirrored.

    In every method, `placed` lists the indexes of the `targets` that have been filled.
    """

    def __init__(
        self, drawn: DrillRound, shapes: ShapeSet, width: int, mirror_images: dict[str, str]
    ) -> None:
        """Lay the round out, mirrored if `mirror_images` maps each symbol to its mirror image's."""
        self._shapes, self._width, self._mirror_images = shapes, width, mirror_images
        self._wraps = shapes.rules.board.wrap
        self._ready: dict[frozenset[int], list[int]] = {}
        self._stacks: list[set[Cell]] = []  # The filled cells as each outline is first shown.
        symbols = [shapes.forms[name].shape.symbol for name in drawn.queue]
        self.queue = [shapes.symbols[mirror_images.get(each, each)].name for each in symbols]
        self.targets: list[Target] = []
        self.start = self._read(drawn.board, "board")  # The symbol in each cell.
        stack = set(self.start)
        for number, art in enumerate(drawn.outline):
            marks = self._read(art, where := tr("outline {number}", number=number + 1))
            if not number and not drawn.board:
                self.start = {cell: mark for cell, mark in marks.items() if mark == "X"}
                stack = set(self.start)
            if self._full_rows(stack):
                raise TetrisError(tr("the board starts with a full row. Leave a gap in it."))
            new = {cell: mark for cell, mark in marks.items() if cell not in stack}
            self._stacks.append(stack)
            full = self._full_rows(stack := stack | new.keys())
            self._add_targets(new, full, where, spins=drawn.goal == "spin")
            stack = set(lowered(stack, full))
        if drawn.goal == "perfect_clear" and stack:
            raise TetrisError(
                tr_plural(
                    "the goal is a perfect clear, but {count} block is left.",
                    "the goal is a perfect clear, but {count} blocks are left.",
                    len(stack),
                )
            )
        if drawn.goal == "spin" and not any(each.spin_rows for each in self.targets):
            raise TetrisError(
                tr("the goal is a spin, but no piece that can spin fills the full rows.")
            )

    def _read(self, art: str, where: str) -> dict[Cell, str]:
        symbols = self._shapes.symbols
        try:
            rows = read_board(art, self._width, {*symbols, *map(str.lower, symbols)})
        except ValueError as error:
            raise error_at(where, error) from None
        marks = marks_of([row[::-1] for row in rows] if self._mirror_images else rows)
        return {cell: self._mirror_images.get(mark, mark) for cell, mark in marks.items()}

    def _add_targets(self, new: dict[Cell, str], full: list[int], where: str, spins: bool) -> None:
        found, symbols = list[Target](), self._shapes.symbols
        for mark in sorted(set(new.values())):
            cells = sorted(cell for cell in new if new[cell] == mark)
            if (shape := symbols.get(mark) or symbols.get(mark.upper())) is None:
                raise TetrisError(
                    tr(
                        "{drawing} has {mark} in column {column}, row {row} from the floor, "
                        "where the board has no block. Draw it as it is after any clears.",
                        drawing=where,
                        mark=mark,
                        column=cells[0][0] + 1,
                        row=cells[0][1] + 1,
                    )
                )
            if len(found) + len(cells) // len(shape.cells) > MOST_PIECES:
                raise error_at(
                    where, tr("it is past the limit of {most} pieces. Split it.", most=MOST_PIECES)
                )
            form = self._shapes.forms[shape.name]
            turns = set(map(normalised, form.states))
            if (
                pieces := next(cut_into_pieces(set(cells), turns, full, self._column), None)
            ) is None:
                problem = tr(
                    "the cells marked {mark} do not make whole {shape} pieces. "
                    "There are {cells}, and each piece has {size}.",
                    mark=mark,
                    shape=shape.name,
                    cells=len(cells),
                    size=len(shape.cells),
                )
                raise error_at(where, problem)
            for piece in pieces:
                is_spin = spins and shape.corners and {y for _, y in piece}.issuperset(full)
                rows = len(full) if is_spin and not any(each.spin_rows for each in found) else 0
                found.append(Target(shape.name, piece, len(self._stacks) - 1, rows))
        if not found:
            raise error_at(where, tr("it has no new piece. Draw one with its shape's letter."))
        self.targets += found

    def _column(self, x: int) -> int:
        return x % self._width if self._wraps else x

    def _moved(self, cells: Cells, dx: int, dy: int) -> Cells:
        """The cells shifted, and on a ring brought round the seam."""
        return tuple([(self._column(x + dx), y + dy) for x, y in cells])

    def _full_rows(self, stack: Iterable[Cell]) -> list[int]:
        return [y for y, count in Counter(y for _, y in stack).items() if count == self._width]

    def scene(self, placed: Iterable[int]) -> tuple[set[Cell], dict[int, Cells]]:
        """The stack, and the targets left in the current outline, after any rows have cleared."""
        done = set(placed)
        outline = self.targets[len(done)].outline
        own = {n: each.cells for n, each in enumerate(self.targets) if each.outline == outline}
        stack = self._stacks[outline].union(*(own[n] for n in own if n in done))
        full = self._full_rows(stack)
        return set(lowered(stack, full)), {n: lowered(own[n], full) for n in own if n not in done}

    def ready(self, placed: Iterable[int]) -> list[int]:
        """The targets that a piece can be brought to rest in now."""
        if (done := frozenset(placed)) not in self._ready:
            stack, left = self.scene(done)
            self._ready[done] = [n for n in left if self._is_ready(stack, self.targets[n], left[n])]
        return self._ready[done]

    def _is_ready(self, stack: set[Cell], target: Target, cells: Cells) -> bool:
        states = self._shapes.forms[target.name].states
        rests = any(y == 0 or (x, y - 1) in stack for x, y in cells)
        # On a ring, a piece on the seam has its own outline only once it is moved off it.
        outlines = {normalised(self._moved(cells, -x, 0)) for x, _ in cells}
        if not rests or outlines.isdisjoint(map(normalised, states)):
            return False
        if target.spin_rows and len(self._full_rows(stack.union(cells))) != target.spin_rows:
            return False
        is_open = not any(x == column and y > row for x, y in stack for column, row in cells)
        return (is_open and not target.spin_rows) or self._can_reach(stack, target, cells)

    def _can_reach(self, stack: set[Cell], target: Target, cells: Cells) -> bool:
        """Whether shifts, soft drops and quarter turns can bring a piece to these cells.

        Half turns are left out, since many players have no key for one.
        """
        form, rules = self._shapes.forms[target.name], self._shapes.rules
        top = max(y for _, y in (*stack, *cells)) + 1
        free = set(itertools.product(range(self._width), range(top + form.box))) - stack
        moved, columns = self._moved, {*map(self._column, range(-form.box, self._width))}
        boxes = itertools.product(range(4), columns, range(-form.box, top + 1))
        fits = {(r, x, y) for r, x, y in boxes if free.issuperset(moved(form.states[r], x, y))}
        ends = {(r, x, y) for r, x, y in fits if set(moved(form.states[r], x, y)) == set(cells)}
        waiting = [pose for pose in fits if pose[2] == top]
        seen, turned_into = set(waiting), set()
        for r, x, y in waiting:
            steps = [(r, *at) for at in moved(((-1, 0), (1, 0), (0, -1)), x, y)]
            for to in (r + 1) % 4, (r - 1) % 4:
                kicks = form.kicks[r, to] if rules.rotation.kicks == "shape" else IN_PLACE
                steps += [(to, *at) for at in moved(kicks, x, y) if (to, *at) in fits][:1]
            turned_into.update(steps[3:])
            waiting += (new := fits.intersection(steps) - seen)
            seen |= new
        if not target.spin_rows:
            return bool(ends & seen)
        corners = [form.front_corners[r] + form.back_corners[r] for r in range(4)]
        blocked = [len(set(moved(corners[r], x, y)) - free) for r, x, y in ends & turned_into]
        return bool(rules.score.spin) and max(blocked, default=0) >= 3

    def missing(
        self, queue: Sequence[str], placed: Iterable[int] = (), held: str = "", bags: bool = False
    ) -> list[Target]:
        """The targets that the best play of this queue leaves unbuilt.

        With `bags`, the queue is followed by bags, which may come in any order.
        """
        pool, can_hold = tuple(sorted(self._shapes.pool)), "hold" in self._shapes.actions
        bag = Counter(pool) - Counter(queue[len(queue) - len(queue) % len(pool) :])
        best = frozenset(placed)
        waiting, seen = [(best, held, 0, tuple(bag.elements()))], set()
        while waiting and len(best) < len(self.targets):
            done, held, at, rest = waiting.pop()
            coming = queue[at : at + 1] or (sorted(set(rest)) if bags else [""])
            for name in coming:
                after = (at + 1, rest) if at < len(queue) else (at, _less(rest, name) or pool)
                for played, now_held in [(name, held), (held, name)][: 2 if can_hold else 1]:
                    steps = [done | {n} for n in self.ready(done) if self.targets[n].name == played]
                    for step in [done] if name and not played else steps:
                        best = max(best, step, key=len)
                        if (state := (step, now_held, *after)) not in seen:
                            seen.add(state)
                            waiting.append(state)
        return [each for n, each in enumerate(self.targets) if n not in best]


def _less(bag: tuple[str, ...], name: str) -> tuple[str, ...]:
    return bag[: bag.index(name)] + bag[bag.index(name) + 1 :] if name else bag


@functools.lru_cache(maxsize=2 * MOST_ROUNDS)
def _plans(drawn: DrillRound, shapes: ShapeSet, width: int, room: int) -> tuple[DrillLayout, ...]:
    for name in drawn.queue:
        if name not in shapes.forms:
            problem = tr("there is no shape {name}.", name=quote(name))
            raise error_at("queue", with_suggestion(problem, name, shapes.forms))
    if (rows := max(art.count("\n") for art in (drawn.board, *drawn.outline))) > room:
        raise TetrisError(
            tr(
                "a drawing has {rows} rows, and this board has room for {room}.",
                rows=rows,
                room=room,
            )
        )
    if drawn.task == "solve" and drawn.goal == "build":
        raise TetrisError(tr('task = "solve" needs a goal. Give "spin" or "perfect clear".'))
    plan = DrillLayout(drawn, shapes, width, {})
    if left := plan.missing(plan.queue, bags=not plan.queue):
        raise TetrisError(_why_not(plan, left, shapes))
    try:
        mirror = DrillLayout(drawn, shapes, width, mirror_symbols(shapes))
    except TetrisError:  # One of its shapes has no mirror image.
        return (plan,)
    is_wanted = drawn.mirror != "never" and not mirror.missing(mirror.queue, bags=not mirror.queue)
    return (plan, mirror) if is_wanted else (plan,)


def _why_not(plan: DrillLayout, left: list[Target], shapes: ShapeSet) -> str:
    ready = plan.ready(n for n, each in enumerate(plan.targets) if each not in left)
    first = min(left, key=lambda each: (each.outline, each.spin_rows))
    stuck = plan.targets[ready[0]] if ready else first
    facts = {"shape": stuck.name, "column": corner(stuck.cells)[0] + 1, "rules": shapes.rules.name}
    if ready and plan.queue:
        why = tr("the {shape} in column {column} never comes in time from the queue.", **facts)
    elif ready:
        why = tr(
            "the {shape} in column {column} never comes in time from bags. Give a queue.", **facts
        )
    elif stuck.spin_rows:
        why = tr(
            "the {shape} in column {column} cannot be spun into its place under the {rules} rules.",
            **facts,
        )
    else:
        why = tr(
            "the {shape} in column {column} cannot come to rest in its place "
            "under the {rules} rules.",
            **facts,
        )
    return tr_join(": ", (tr("outline {number} cannot be built", number=stuck.outline + 1), why))
