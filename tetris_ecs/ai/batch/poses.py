"""Makes the tables of poses, kicks and outlines from a game's shapes."""

import numpy as np

from tetris_ecs.ai.batch import records
from tetris_ecs.ai.batch.records import UNROLLED_CELLS, Array
from tetris_ecs.ai.batch.refusals import limit
from tetris_ecs.ai.lab.features import outlines_of
from tetris_ecs.play.search.moves import QUARTERS
from tetris_ecs.rules import cells
from tetris_ecs.rules.rotation import IN_PLACE, Rotations
from tetris_ecs.rules.setup import Setup


def fill_poses(tables: Array, setup: Setup, shown_rows: int) -> None:
    """Fill `poses`, `kicks` and `outlines`."""
    kicks: list[tuple[int, int, int, int]] = []
    for shape, form in enumerate(setup.shape_set.forms.values()):
        limit(len(form.states[0]), records.MOST_CELLS, "a shape of {} blocks")
        for rotation in range(4):
            pose = tables["poses"][4 * shape + rotation]
            _fill_pose(pose, setup, form, rotation)
            xs, ys = (pose[axis][:UNROLLED_CELLS].astype(int) for axis in ("xs", "ys"))
            pose["offsets"] = xs + (shown_rows - 1 - ys) * setup.width
            is_small = pose["cell_count"] <= UNROLLED_CELLS
            pose["offsets_up_to"] = shown_rows - pose["height"] if is_small else -1
            for turn, quarters in enumerate(QUARTERS.values()):
                own = _kicks(setup, form, rotation, (rotation + quarters) % 4)
                limit(len(kicks) + len(own), records.MOST_KICKS, "shapes with {} kicks or more")
                pose["first_kick"][turn], pose["kick_count"][turn] = len(kicks), len(own)
                kicks += own
    tables["kicks"][: len(kicks)] = kicks
    shapes = setup.shape_set
    outlines = outlines_of(shapes.forms[name].states for name in dict.fromkeys(shapes.pool))
    tables["outlines"][: len(outlines)], tables["outline_count"] = outlines, len(outlines)


def _fill_pose(pose: Array, setup: Setup, form: Rotations, rotation: int) -> None:
    boxed = form.states[rotation]
    left, bottom = pose["left"], pose["bottom"] = cells.corner(boxed)
    pose["width"], pose["height"] = cells.extent(boxed)
    outlines = [cells.normalised(state) for state in form.states]
    pose["outline"] = outlines.index(outlines[rotation])
    x, y = setup.shape_set.entry(form.shape.name, rotation, setup.width, setup.height)
    pose["spawn_x"], pose["spawn_y"] = x + left, y + bottom

    def fill(prefix: str, some: cells.Cells) -> None:
        for at, (x, y) in enumerate(some):
            pose[f"{prefix}xs"][at], pose[f"{prefix}ys"][at] = x - left, y - bottom

    fill("", boxed + boxed[:1] * (UNROLLED_CELLS - len(boxed)))
    pose["cell_count"] = len(boxed)
    pose["sides"][: len(boxed)] = np.sign([2 * x - form.doubled_pivot[0] for x, _ in boxed])
    if setup.rules.score.spin:
        corners = form.front_corners[rotation] + form.back_corners[rotation]
        limit(len(corners), records.MOST_CORNERS, "a shape with {} corners")
        fill("corner_", corners)
        pose["corner_count"], pose["front_count"] = len(corners), len(form.front_corners[rotation])


def _kicks(setup: Setup, form: Rotations, start: int, end: int) -> list[tuple[int, int, int, int]]:
    """A turn's kicks as rows of `KICK`, in the order of `play/search/moves.py`."""
    (left, bottom), (new_left, new_bottom) = map(
        cells.corner, (form.states[start], form.states[end])
    )
    dx, dy, style = new_left - left, new_bottom - bottom, setup.rules.rotation.kicks
    offsets = form.kicks[start, end] if style == "shape" else IN_PLACE
    kicks = [(x + dx, y + dy, 0, number) for number, (x, y) in enumerate(offsets, 1)]
    if style == "sideways":
        steps = range(1, form.box // 2 + 1)
        kicks += [(way * step + dx, dy, way, 1 + step) for way in (1, -1) for step in steps]
    return kicks
