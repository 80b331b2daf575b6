"""The order in which a name is looked for. Each place has a file of that name, which says where it
is, and the one that is found is taken away until none is left."""

import sys

import pytest

from tetris_ecs import TetrisError
from tetris_ecs.content.files.places import MODES, MODS, PUZZLES, SHAPES, THEMES
from tetris_ecs.content.mods import choose_mods


@pytest.fixture
def places(write):
    """Gives the file in each place, by that place."""

    def places(file_type, naming_file):
        for key in ("own", "other"):
            write(f"home/bundles/{key}/bundle.toml", f'name = "{key}"')
        stems = {
            "its bundle": f"home/bundles/own/{file_type.folder}/it",
            "beside": f"{naming_file.rpartition('/')[0]}/it",
            "yours": f"home/{file_type.folder}/it",
            "any bundle": f"home/bundles/other/{file_type.folder}/it",
        }
        if "/own/" not in naming_file:
            del stems["its bundle"]
        if stems["beside"] in (stems["yours"], stems.get("its bundle")):
            del stems["beside"]
        text = "from tetris_ecs import Mod\nmod = Mod(title={!r})\n"
        found = {
            place: write(stems[place] + file_type.suffix, text.format(place)) for place in stems
        }
        if file_type is MODS:
            write("site/offered.py", text.format("package"))
            write("site/it-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: it\nVersion: 1\n")
            found["package"] = write(
                "site/it-1.dist-info/entry_points.txt", "[tetris_ecs.mods]\nit = offered\n"
            )
        return found

    yield places
    sys.modules.pop("offered", None)


def in_turn(files, find):
    order = []
    try:
        while place := find():
            order.append(place)
            files[place].unlink()
    except TetrisError as error:
        assert "There is no" in str(error)
    return ", ".join(order)


@pytest.mark.parametrize(
    ("naming_file", "order"),
    [
        ("loose/a.toml", "beside, yours, any bundle"),
        ("home/puzzles/a.toml", "yours, beside, any bundle"),
        ("home/shapes/a.toml", "yours, any bundle"),
        ("home/modes/a.toml", "yours, any bundle"),
        ("home/campaigns/a.toml", "yours, any bundle"),
        ("home/bundles/own/puzzles/a.toml", "its bundle, yours, beside, any bundle"),
        ("home/bundles/own/modes/a.toml", "its bundle, yours, any bundle"),
    ],
)
def test_a_pack(places, tmp_path, naming_file, order):
    files = places(SHAPES, naming_file)
    names = {path: place for place, path in files.items()}
    assert in_turn(files, lambda: names[SHAPES.find("it", tmp_path / naming_file)]) == order


@pytest.mark.parametrize(
    ("naming_file", "order"),
    [
        ("loose/a.toml", "yours, package, any bundle"),  # Data never runs the Python beside it.
        ("home/bundles/own/modes/a.toml", "its bundle, yours, package, any bundle"),
        ("loose/a.py", "yours, package, beside, any bundle"),
        ("home/bundles/own/mods/a.py", "its bundle, yours, package, any bundle"),
    ],
)
def test_a_mod(places, write, monkeypatch, tmp_path, naming_file, order):
    files = places(MODS, naming_file)
    path = write(naming_file, "from tetris_ecs import Mod\nmod = Mod(needs=['it'])\n")

    def find():
        monkeypatch.syspath_prepend(tmp_path / "site")  # So that packages are listed afresh.
        chosen = choose_mods([path])[1:] if path.suffix == ".py" else choose_mods((), ["it"], path)
        return chosen[0].mod.title if chosen else None

    assert in_turn(files, find) == order


def test_a_built_in_name_comes_after_only_the_files_own_bundle(write, tmp_path):
    write("home/bundles/own/bundle.toml", "")
    own = write("home/bundles/own/shapes/small.toml", "")
    for folder in ("loose", "home/shapes"):
        write(f"{folder}/small.toml", "")
    assert SHAPES.find("small", tmp_path / "loose/a.toml") == SHAPES.built_in["small"]
    assert SHAPES.find("Small") == SHAPES.built_in["small"]
    assert SHAPES.find("small", tmp_path / "home/bundles/own/puzzles/a.toml") == own


def test_another_case_comes_after_every_exact_name_and_before_any_bundle(write, tmp_path):
    write("home/bundles/other/bundle.toml", "")
    theirs = write("home/bundles/other/shapes/it.toml", "")
    yours = write("home/shapes/It.toml", "")
    assert (SHAPES.find("it").samefile(yours), SHAPES.find("other.it")) == (True, theirs)
    beside = write("loose/it.toml", "")
    assert SHAPES.find("it", tmp_path / "loose/a.toml") == beside


def test_only_packs_are_offered_for_a_missing_pack(write):
    write("home/puzzles/toy-level.toml", "")
    write("home/shapes/blobs.toml", "")
    with pytest.raises(TetrisError, match=r"Choose from: .*blobs") as refusal:
        SHAPES.find("toy-levels", write("home/puzzles/zzz.toml", ""))
    assert "'toy-level'" not in str(refusal.value)


def test_what_a_release_brings_takes_no_bare_name_that_was_in_use(write):
    assert THEMES.find("dunes") == THEMES.find("looks.dunes") != THEMES.find("journey.dunes")
    for key, name in (("mine", "city"), ("mine", "nebula"), ("other", "nebula")):
        write(f"home/bundles/{key}/bundle.toml", "")
        write(f"home/bundles/{key}/themes/{name}.toml", "")
    assert THEMES.find("city") == THEMES.find("mine.city")
    with pytest.raises(TetrisError, match=r"Say 'mine\.nebula' or 'other\.nebula'\.$"):
        THEMES.find("nebula")


@pytest.mark.parametrize("kind", [MODES, PUZZLES, THEMES], ids=lambda kind: kind.folder)
def test_no_two_built_in_bundles_spoil_each_others_bare_names(kind):
    for bare in {name.rpartition(".")[2] for name in kind.names()}:
        assert kind.find(bare).stem == bare
