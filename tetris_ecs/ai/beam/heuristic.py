"""`Heuristic`: the weights by which the search values a stack and a move."""

from typing import NamedTuple

# The worth of one row of attack. Whole numbers add up alike in any order, here and in the lab.
ROW = 1000
LOSS = -1_000_000_000 * ROW


class Heuristic(NamedTuple):
    """A weight for each thing that the search counts. The defaults are `hard`'s, set by hand."""

    # Holes: empty cells with a block somewhere above.
    hole: int = -500
    open_hole: int = 200  # One with the sky beside it, so that a piece may slide in.
    roof: int = -600  # A block directly over one.
    row_with_hole: int = -1200
    cover: int = -80  # A block anywhere above one.
    top_cover: int = -100  # A block above one of the highest, which are the next to be dug out.

    # The surface. The main well is the lowest column, and is left out of the steps.
    row_transition: int = -60  # A change between filled and empty along a row. A wall is filled.
    step: int = -100  # Each row of a step between neighbouring columns.
    cliff: int = -150  # Each row of a step after its first.
    narrow_well: int = -50  # Each row of another well.
    deep_well: int = -250  # Each row of one after its first.
    ready_row: int = 300  # A row that lacks only the main well, up to a big clear.
    extra_ready_row: int = 0  # One beyond that.
    well_at_wall: int = 0
    well_by_wall: int = -200  # One column from a wall.

    # Heights, which count waiting garbage as if it had risen. The last three are of the square.
    height: int = -30
    over_quarter: int = -5  # The rows above a quarter of the board.
    over_half: int = -60
    middle_danger: int = -60  # The rows above three fifths, in the columns where pieces enter.

    # Slots into which a piece can spin. A stack is judged as if the spin had been played.
    empty_slot: int = 300  # One whose spin would clear nothing yet.
    single_slot: int = 1200
    double_slot: int = 2100
    slot_gap: int = -30  # An empty cell in its rows.
    second_slot_row: int = 500  # A row that a further slot would clear, after a double.
    notch: int = 200  # A slot that still lacks its roof.
    notch_row: int = 200

    # What is in hand.
    back_to_back: int = 1200
    combo: int = 100  # Each clear of an unbroken run.
    held_spinner: int = 400  # A piece that can spin, such as the T.
    held_spinner_row: int = 100  # Each row of a slot, while such a piece is held.
    held_long: int = 150  # A piece that can make a big clear, such as the I.

    # Moves, beside the rows that they send.
    single: int = -1100
    double: int = -1900
    triple: int = -2700
    big_clear: int = -800
    mini_spin: int = -600
    spin_single: int = -700
    wasted_spinner: int = -1200  # It is placed, and clears nothing by a full spin.
    spike: int = 0  # Each row that a clear sends, times how many it sends, up to `MOST_SPIKE`.
    delay: int = -20  # A row of attack, for each piece that comes before it.
    risen_row: int = -100


MOST_SPIKE = 8

# `hard` and `expert` both use these, in rules that lack the hold or the previews of `modern`.
# With no hold, it cannot save the piece that a well needs, so it keeps the well shallow.
WITHOUT_HOLD = Heuristic(
    over_quarter=-60, single=-300, double=-500, triple=-700, big_clear=0, back_to_back=600
)
# With no previews, or with partners who take them, it cannot count on the piece that a well needs.
WITHOUT_PREVIEWS = Heuristic(
    ready_row=-200,
    extra_ready_row=-200,
    back_to_back=0,
    single=300,
    double=600,
    triple=900,
    big_clear=1200,
    height=-200,
)
