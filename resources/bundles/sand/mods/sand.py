"""Pieces crumble into grains, and a band of one colour from wall to wall clears.

A lesson in thousands of blocks that each move by what they see, and in helping the bots with a game
that is too large to copy.
"""

import math
from collections.abc import Iterator

from tetris_ecs import (
    GARBAGE_BLOCK,
    WALL,
    Block,
    Board,
    ChartRow,
    Entity,
    GameStarted,
    GarbageRose,
    Incoming,
    Look,
    Mod,
    Neighbours,
    Paint,
    PieceDealt,
    PieceLocked,
    Placement,
    Position,
    Tally,
    tr,
    tr_context,
    tr_number,
    tr_plural,
)

mod = Mod()
colors = mod.setting("colors", 4, min=2, max=5, about="Fewer make bands easier.")
hiss, chime = mod.sound("crumble.wav"), mod.sound("band.wav")

# Each colour has a light shade and a dark, which give the sand its grain.
SHADES = [
    ("#f0c93c", "#d9ae24"),
    ("#ea5560", "#cf3f4c"),
    ("#4f8df0", "#3a73d4"),
    ("#57c867", "#3fae52"),
    ("#b572e8", "#9b57d1"),
]
COLOR_NAMES = [tr("Yellow"), tr("Red"), tr("Blue"), tr("Green"), tr("Purple")]
LIGHT = {dark: light for light, dark in SHADES}
LOOK_EVERY_TICKS = 8  # For a band, while sand is moving.
FLASH_TICKS = 24
SPILL = 2  # A piece's sand runs about so many columns to each side.


@mod.state
class Dune:
    moving: bool = False  # Once every grain is at rest, a tick costs nothing.
    flash_ticks: int = 0
    streak: int = 0  # Bands since a piece last landed.
    grains: int = 0


@mod.state
class History:
    dealt_color: int = -1  # That of the latest piece to be dealt, as a place in SHADES.
    bands: dict[str, list[int]] = {}  # The grains of each band, by its colour.
    slides: int = 0  # Bands that followed another, with no piece between them.


@mod.component
class Banded:
    pass


@mod.on(PieceDealt)
def paint(board: Board, event: PieceDealt) -> None:
    """No colour comes twice in a row, or dropping blindly would lay bands by itself."""
    history = board[History]
    others = [color for color in range(board[colors]) if color != history.dealt_color]
    history.dealt_color = others[board.roll(len(others))]
    light, dark = SHADES[history.dealt_color]
    cells = board.shape_of(event.piece).cells
    board.add(event.piece, Paint(dark if (x // 2 + y // 2) % 2 else light for x, y in cells))


@mod.on(GameStarted)
def loosen(board: Board, event: GameStarted) -> None:
    """Any rows that the game starts with are sand too."""
    board.join(board.stack, 0)
    board[Dune].moving = True


@mod.on(PieceLocked)
def crumble(board: Board, event: PieceLocked) -> None:
    board.join([block for block in event.blocks if board.has(block, Block)], 0)
    board[Dune].moving, board[Dune].streak = True, 0
    board.play(hiss)


@mod.replace("line_clear")
def flow(board: Board) -> None:
    """The sand stands still while a band flashes."""
    dune = board[Dune]
    if dune.flash_ticks:
        dune.flash_ticks -= 1
        if not dune.flash_ticks:
            clear_band(board, dune)
    elif dune.moving:
        # From the floor up, so that a grain sees the gap that the one under it has just left.
        dune.moving = sum(slide(board, grain) for grain in board.stack) > 0
        if not dune.moving or board.ticks % LOOK_EVERY_TICKS == 0:
            for grain in find_band(board):
                board.add(grain, Banded())
                board.add(grain, Look(color="white"))
                dune.flash_ticks = FLASH_TICKS


def slide(board: Board, grain: Entity) -> bool:
    """A grain falls if it sees nothing under it, or else rolls off the one that it sees there."""
    sees = board.get(grain, Neighbours)
    if sees.down is None:
        board.move_block(grain, 0, -1)
        return True
    if sees.down is WALL or (sees.left is not None and sees.right is not None):
        return False
    under = board.get(sees.down, Neighbours)
    ways = [(-1, sees.left, under.left), (1, sees.right, under.right)]
    if board.ticks % 2:  # Or every heap would lean to the left.
        ways.reverse()
    for dx, beside, beyond in ways:
        if beside is None and beyond is None:
            board.move_block(grain, dx, -1)
            return True
    return False


def find_band(board: Board) -> list[Entity]:
    """Follow each colour from the first column, and see if it reaches all the others."""
    seen = set[Entity]()
    for y in range(board.height):
        start = board.at(0, y)
        if start is not None and start is not WALL and start not in seen:
            band = same_color(board, start)
            if len({board.get(grain, Position).x for grain in band}) == board.width:
                return band
            seen.update(band)
    return []


def color_of(board: Board, grain: Entity) -> str:
    color = board.get(grain, Block).color
    return LIGHT.get(color, color)


def same_color(board: Board, grain: Entity) -> list[Entity]:
    wanted = color_of(board, grain)
    return board.group(grain, where=lambda other: color_of(board, other) == wanted)


def clear_band(board: Board, dune: Dune) -> None:
    band = [grain for grain, _ in board.query(Banded)]
    dune.moving, dune.streak, dune.grains = True, dune.streak + 1, dune.grains + len(band)
    if band:  # Another mod may have taken it away as it flashed.
        board[History].bands.setdefault(color_of(board, band[0]), []).append(len(band))
    points = len(band) * dune.streak * board[Tally].level
    board.clear_blocks(band, points=points, lines=1, attack=len(band) // (2 * board.width))
    board.play(chime)
    if dune.streak > 1:
        board[History].slides += 1
        board.announce(tr_context("a landslide", "Slide ×{streak}", streak=dune.streak))


@mod.replace("garbage")
def silt(board: Board) -> None:
    """An attack rises under the dune, in stripes that a band of your own can take away."""
    attacks = board[Incoming].attacks
    if attacks and attacks[0].ready_on <= board.ticks:
        attack = attacks.pop(0)
        stripes = [SHADES[(x + attack.gap) // 5 % board[colors]][1] for x in range(board.width)]
        rows = min(attack.rows, board.rules.attack.most_rows)
        if all(board.at(x, board.height) is None for x in range(board.width)):
            board.lay_rows([[Block(GARBAGE_BLOCK.symbol, color) for color in stripes]] * rows)
            board.emit(GarbageRose(rows))
            board[Dune].moving = True


@mod.figure(tr("Grains"), rank="highest")
def grains(board: Board) -> int:
    return board[Dune].grains


@mod.figure(tr_context("of sand", "Bands"), replaces="lines")
def bands(board: Board) -> int:
    return board[Tally].lines


@mod.result(tr_context("of sand", "Bands"))
def bands_and_slides(board: Board) -> tuple[int, str]:
    slides = board[History].slides
    return bands(board), tr_context("a landslide", "{bands} by a slide", bands=slides)


@mod.result(tr("Best band"))
def best_band(board: Board) -> tuple[int, str]:
    return max(map(max, board[History].bands.values()), default=0), tr("grains")


@mod.result(tr_context("of sand", "Cleared"))
def share_cleared(board: Board) -> tuple[str, str]:
    poured = grains(board) + len(board.stack)
    return tr_number(grains(board) / max(1, poured), ".0%"), tr("of all the sand")


@mod.chart(tr("Grains cleared, by colour"))
def bands_by_color(board: Board) -> Iterator[ChartRow]:
    for name, (light, _) in zip(COLOR_NAMES[: board[colors]], SHADES, strict=False):
        sizes = board[History].bands.get(light, [])
        remark = tr_plural("in {count} band", "in {count} bands", len(sizes)) if sizes else ""
        yield ChartRow(name, sum(sizes), remark, bar=sum(sizes), color=light)


@mod.predict
def predict(board: Board, placements: list[Placement]) -> Iterator[float | None]:
    """Guess at each placement: it should widen a patch of its colour, reach a wall, and stay low.

    Pouring the sand on a copy would take seconds. Each `yield` also lets a frame be drawn.
    """
    patches = []
    for patch in surface_patches(board):
        patches.append(patch)
        yield None
    for placement in placements:
        color = LIGHT.get(placement.colors[0], placement.colors[0])
        left = max(0, placement.cells[0][0] - SPILL)
        right = min(board.width - 1, placement.cells[-1][0] + SPILL)
        met = [span for shade, span in patches[left : right + 1] if shade == color]
        first = min([left, *(span.start for span in met)])
        last = max([right, *(span.stop - 1 for span in met)])
        widest = max(map(len, met), default=0)
        walls = (first == 0) + (last == board.width - 1)
        worth = ((last + 1 - first) ** 2 - widest**2) / board.width + (0, 4, 48)[walls]
        is_split = len({x for x, _ in placement.cells}) < right - left - 2 * SPILL  # By a seam.
        yield -math.inf if is_split else worth - 0.6 * min(y for _, y in placement.cells)


def surface_patches(board: Board) -> Iterator[tuple[str, range]]:
    """For each column, its top grain's colour, and the columns that this grain's patch spans."""
    spans = dict[Entity, range]()
    for x in range(board.width):
        column = (board.at(x, y) for y in reversed(range(board.height)))
        top = next((seen for seen in column if seen is not None and seen is not WALL), None)
        if top is None:
            yield "", range(0)
            continue
        if top not in spans:
            patch = same_color(board, top)
            xs = [board.get(grain, Position).x for grain in patch]
            spans |= dict.fromkeys(patch, range(min(xs), max(xs) + 1))
        yield color_of(board, top), spans[top]
