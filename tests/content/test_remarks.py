"""A file that may not mean what its author thinks is read as it always was, with a note."""

import json

import pytest

from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.content.kinds import FILE_TYPES

SPACED = '[[shape]]\nname = "T"\ncells = """\n# # #\n. # .\n"""\n'


def checked(cli, path):
    return json.loads(cli("check", "--json", path).out)


def test_spaces_in_a_shape_are_gaps_and_are_remarked_on(cli, write, user):
    path = write("spaced.toml", SPACED)
    assert checked(cli, path)["shapes"][0]["cells"] == [[0, 1], [2, 0], [2, 1], [4, 1]]
    assert "Note: In the shape 'T', spaces count as gaps" in cli("check", path).out
    open_file(user.stage, path)
    assert "spaces count as gaps" in user.notices


def test_spaces_in_a_board_are_remarked_on_but_a_gap_in_a_shape_is_not(cli, write):
    text = 'queue = "T"\nboard = "X X . . X"\n' + SPACED.replace("# # #\n. # .", "# #\n###")
    [note] = checked(cli, write("p.toml", text))["notes"]
    assert note.startswith("In the board, spaces")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_check_names_an_encoding_that_is_not_unicode(cli, write, encoding):
    path = write("p.toml", 'name = "Первая линия"\nqueue = "T"\n'.encode(encoding))
    assert ("read as Windows-1251" in cli("check", path).out) == (encoding == "cp1251")


@pytest.mark.parametrize(
    ("text", "cause"), [("", "is empty"), ("# Soon\n", "is empty"), ('name = "A"', "only a name")]
)
def test_an_empty_file_is_refused_for_being_empty(cli, write, text, cause):
    assert cause in cli("check", write("dusk.toml", text), status=1).err


@pytest.mark.parametrize("kind", ["theme", "rules", "puzzle", "mode"])
def test_an_empty_file_in_its_own_folder_has_every_default(cli, write, kind):
    found = checked(cli, write(f"home/{FILE_TYPES[kind].folder}/blank.toml", ""))
    assert (found["kind"], found["notes"]) == (
        kind,
        ["It is empty, so everything has its default."],
    )


def test_a_theme_that_cannot_be_read_gets_a_note_on_contrast(cli, write, user):
    path = write("home/themes/pale.toml", '[colors]\nground = "white"')
    assert "text is hard to read on ground: their contrast is 1.2 to 1" in cli("check", path).out
    user.stage.change(theme="pale")
    user.frame()
    assert "hard to read" in user.notices


def test_a_colour_outside_its_table_is_told_where_to_go(cli, write):
    assert "[colors]" in cli("check", write("pale.toml", 'ground = "white"'), status=1).err


@pytest.mark.parametrize("kind", ["theme", "shapes", "puzzle", "rules", "mode"])
def test_no_built_in_file_needs_a_note(cli, kind):
    assert "Note:" not in cli("check", *FILE_TYPES[kind].built_in.values()).out


def test_check_expands_a_wildcard_that_the_shell_has_left(cli, write, tmp_path):
    for name in ("a", "b", "[c]"):
        write(f"rules/{name}.toml", 'extends = "nes"')
    assert cli("check", tmp_path / "rules" / "*.toml").out.count("the rule set") == 3
    assert cli("check", tmp_path / "rules" / "[c].toml").out.count("the rule set") == 1
