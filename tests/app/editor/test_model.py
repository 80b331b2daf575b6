import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.editor.support import save
from tetris_ecs import Game, TetrisError
from tetris_ecs.app.editor.model import boards, shapes
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.recovery import Recovery, left_behind
from tetris_ecs.content.files.places import PUZZLES, SHAPES
from tetris_ecs.content.share_codes import import_text, share_code

TYPED = '''\
# My pack.
NAME = "Corners"  # Shown in menus.

[[shape]]  # The first.
name = "V"
Colour = "red"  # My favourite.
cells = """
    X__
    XXX
"""

[[shape]]
name = "Dot"  # Tiny.
cells = "#"
'''
CELL = st.tuples(st.integers(0, 5), st.integers(0, 5))
COLOR = st.sampled_from(["#123456", "#36c3dd", "#ffffff"])
NAME = st.sampled_from(["A", "T", 'Quo"te\\', "李", "Shape"])


def on_shape(edit):
    def apply(document):
        if document.shapes:
            document.set_shape(len(document.shapes) - 1, edit(document.shapes[-1]))

    return apply


def on_board(edit):
    return lambda document: document.paint(edit(boards.paints_of(document.recipe.setup)))


SHAPE_EDITS = st.one_of(
    st.sets(CELL).map(lambda cells: on_shape(lambda shape: shapes.with_cells(shape, cells))),
    COLOR.map(lambda color: on_shape(lambda shape: shape | {"color": color})),
    NAME.map(lambda name: on_shape(lambda shape: shape | {"name": name})),
    CELL.map(lambda cell: on_shape(lambda shape: shape | {"pivot": list(cell)})),
    st.sampled_from(
        [
            on_shape(shapes.turned),
            on_shape(shapes.mirrored),
            on_shape(lambda shape: shape | {"kicks": shapes.parse_kicks("0,0 -1,0")}),
            lambda document: document.add_shape({"name": "Dot", "cells": "#\n"}),
            lambda document: document.shapes and document.delete_shape(0),
        ]
    ),
)
PUZZLE_EDITS = st.one_of(
    SHAPE_EDITS,
    st.tuples(st.sets(CELL), COLOR | st.sampled_from(["X", "=", None])).map(
        lambda how: on_board(lambda paints: boards.painted(paints, *how))
    ),
    st.sampled_from(
        [
            on_board(lambda paints: boards.with_row_inserted(paints, 1, 20)),
            on_board(lambda paints: boards.with_row_deleted(paints, 0)),
            lambda document: document.set(size=[6, 8]),
            lambda document: document.set(rules="party"),
            lambda document: document.set(shapes="small"),
            lambda document: document.set(queue=["T", "Dot"], hold="Dot"),
            lambda document: document.set(hint="Two\nlines"),
            lambda document: document.set(goal={"clear_board": True}),
        ]
    ),
)
SESSIONS = st.one_of(
    st.tuples(st.sampled_from([*SHAPES.built_in.values()]), st.lists(SHAPE_EDITS, max_size=8)),
    st.tuples(st.sampled_from([*PUZZLES.built_in.values()]), st.lists(PUZZLE_EDITS, max_size=12)),
)


def edited(path, edits):
    """The document, and its tables and setup after each edit that changed it."""
    document = Document.open(path)
    states = [(document.tables, document.recipe.setup)]
    for edit in edits:
        with contextlib.suppress(TetrisError):
            edit(document)
        if document.tables != states[-1][0]:
            states.append((document.tables, document.recipe.setup))
    return document, states


@pytest.mark.slow
@given(SESSIONS)
def test_undo_restores_every_step_and_redo_returns(session):
    document, states = edited(*session)
    for state in reversed(states):
        assert (document.tables, document.recipe.setup) == state
        document.undo()
    assert not document.unsaved
    for state in states:
        assert (document.tables, document.recipe.setup) == state
        document.redo()


@pytest.mark.slow
@given(session=SESSIONS)
def test_what_is_saved_or_shared_loads_equal(tmp_path_factory, session):
    document, _ = edited(*session)
    path = tmp_path_factory.mktemp("saved") / "it.toml"
    if not all(map(shapes.cells_of, document.shapes)):
        with pytest.raises(TetrisError, match="no blocks"):
            save(document, path)
        return
    save(document, path)
    shared = Document(*import_text(share_code(document.kind, document.tables, path)))
    for loaded in (Document.open(path), shared):
        assert (loaded.tables, loaded.recipe.setup) == (document.tables, document.recipe.setup)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_typed_file_keeps_its_comments_and_spelling(write, encoding):
    path = write("corners.toml", TYPED.replace("\n", "\r\n").encode(encoding))
    document = Document.open(path)
    document.set_shape(1, shapes.with_cells(document.shapes[1], [(0, 0), (1, 0)]))
    document.set_shape(0, document.shapes[0] | {"name": "Vee"})
    save(document, path)
    assert path.read_text() == TYPED.replace('"V"', '"Vee"').replace('"#"', '"""\n##\n"""')
    document.delete_shape(0)
    save(document, path)
    assert "# Tiny." in path.read_text()
    assert "favourite" not in path.read_text()


def test_a_file_that_was_changed_elsewhere_is_not_lost(write):
    document = Document.open(path := write("corners.toml", TYPED))
    path.write_text(TYPED + "# More.\n")
    document.set(name="Other")
    assert "corners.toml.other-1" in save(document, path)
    assert path.with_suffix(".toml.other-1").read_text().endswith("# More.\n")


def test_a_puzzle_saved_elsewhere_or_shared_carries_its_rules_and_shapes(write, tmp_path):
    write("a/corners.toml", TYPED)
    write("a/slow.toml", 'extends = "gameboy"\nshapes = "corners.toml"\n[lock]\ndelay_ticks = 99')
    path = write("a/p.toml", 'rules = "slow.toml"\nqueue = "V"\nboard = "VV"')
    document = Document.open(path)
    shared = Document(*import_text(share_code("puzzle", document.tables, path)))
    save(document, tmp_path / "moved.toml")
    for setup in (shared.recipe.setup, Game.from_puzzle(tmp_path / "moved.toml").board.setup):
        assert (setup.rules.lock.delay_ticks, setup.height) == (99, 18)
        assert setup.pack.shapes[0].color == "#ff0000"


def test_renaming_or_deleting_a_shape_keeps_the_queue_and_the_boards_colours():
    document = Document.open(PUZZLES.find("06-plus"))
    document.paint({(0, 0): "#57c867"})
    document.set_shape(0, document.shapes[0] | {"name": "Star"})
    assert document.recipe.setup.queue == ("Star", "Dot")
    document.delete_shape(0)
    assert document.recipe.setup.queue == ("Dot",)
    assert boards.paints_of(document.recipe.setup) == {(0, 0): "#57c867"}


def test_the_pivot_stays_with_its_block():
    shape = {"name": "L", "cells": "#.\n##\n", "pivot": [1, 0]}
    assert shapes.turned(shape) == {"name": "L", "cells": "##\n#.\n", "pivot": [0, 0]}
    assert shapes.with_cells(shape, [(-1, 0), *shapes.cells_of(shape)])["pivot"] == [2, 0]


@pytest.mark.parametrize(
    ("art", "note"), [("#.#", "in parts"), ("###\n#.#\n###", "hole"), ("#\n#", "same shape as Two")]
)
def test_an_odd_shape_is_allowed_with_a_note(art, note):
    pack = [{"name": "Odd", "cells": art}, {"name": "Two", "cells": "##"}]
    [words] = shapes.notes_on(Document("shapes", {"shape": pack}).shapes, 0)
    assert note in words


def test_a_fill_of_empty_cells_rises_no_higher_than_where_it_is_poured():
    setup = Game(size=(4, 9)).board.setup
    assert boards.region({(1, 0): "X", (1, 1): "X"}, (0, 1), setup) == {(0, 0), (0, 1)}


def test_only_a_dead_editors_work_is_offered():
    document, recovery = Document.new("shapes"), Recovery()
    document.set(name="Lost")
    recovery.autosave(document)
    assert left_behind() is None
    recovery.release()
    _, found = left_behind()
    assert (found.tables, found.unsaved) == (document.tables, True)


def test_a_puzzle_with_nothing_but_shapes_opens_again_as_a_puzzle(tmp_path):
    save(Document("puzzle", {"shape": [{"name": "Dot", "cells": "#"}]}), tmp_path / "bare.toml")
    assert Document.open(tmp_path / "bare.toml").kind == "puzzle"
