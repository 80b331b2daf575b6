"""A campaign's shared pack and rules, its proof, and its import from a fumen."""

import shutil

import pytest

from tests.app.editor.support import library_with
from tests.app.editor.test_carrying import TOYS, on_disk, rename_shape
from tests.app.editor.test_screens import editing
from tests.support import DATA
from tetris_ecs import TetrisError
from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content import fumen
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.files.toml_writer import NEW_FILE, rewritten
from tetris_ecs.content.fumen_puzzles import pages_as_levels
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.share_codes import import_text, self_contained, share_code
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.play.stored.level_keys import level_key

OWN = TOYS.partition("\n")[2]
NO_HOLD = 'rules = {name = "House rules", extends = "modern", actions = ["left", "hard_drop"]}\n'


def keys_of(campaign):
    return [level_key(load_puzzle(path)) for path in load_campaign(campaign).puzzles]


def next_level(user):
    user.click("Add 1")
    user.click("Start the next level")
    user.choose("Save")


@pytest.mark.parametrize("is_saved", [True, False])
def test_levels_follow_the_pack_that_they_were_made_with(user, write, home, is_saved):
    pack = Document.open(write("home/shapes/toys.toml", TOYS))
    if not is_saved:
        pack.path.unlink()
        pack = Document("shapes", pack.tables)
    editor = editing(user, pack)
    user.tap("f2")
    for _ in range(3):
        next_level(user)
    user.tap("f1")
    editor.pane.tool.pick("#123456")
    user.tap("f2")
    user.click("Save it")
    levels = [*home.glob("puzzles/*.toml")]
    assert [load_puzzle(each).setup.pack.shapes[0].color for each in levels] == ["#123456"] * 3
    assert (editor.tab, editor.document.recipe.setup.pack.shapes[0].color) == ("puzzle", "#123456")
    assert (len([*home.glob("shapes/*.toml")]), len(editor.workspace.get("campaign").puzzles)) == (
        1,
        3,
    )


def test_the_first_levels_rules_become_the_campaigns(user, home):
    editor = editing(user, Document.new("puzzle"))
    editor.document.set(rules={"extends": "modern", "deal": {"previews": 1}})
    next_level(user)
    names = [editor.workspace.get(kind).tables["rules"] for kind in ("campaign", "puzzle")]
    assert names == [read_toml(home / "puzzles/my-puzzle.toml")["rules"]] * 2
    assert load_rules(names[0]).deal.previews == 1


@pytest.fixture
def with_copies(folder_of):
    """As an editor that gave each level a copy left them."""
    top = f'shapes = "none"\n{NO_HOLD}goal.lines = 1\n'
    files = {
        "puzzles/a.toml": f'# Mine.\n{top}queue = ["Dot"]\nboard = "DDU"\n{OWN}',
        "puzzles/b.toml": f'{top}queue = "[Dot, Trio]!"\n{OWN}',
        "campaigns/course.toml": 'level = ["a", "b"]\n',
    }
    return folder_of(files, "home")


@pytest.mark.parametrize("pack", [None, TOYS, TOYS.replace("Dot", "Pip").replace("red", "pink")])
def test_one_click_links_levels_that_have_copies_and_they_stay_the_same(
    user, with_copies, write, pack
):
    if pack:
        write("home/shapes/toys.toml", pack)
    before, files = keys_of("course"), on_disk(with_copies)
    editing(user, Document.open(with_copies / "campaigns/course.toml"))
    user.wait(0.2)
    user.click("Link them")
    shared = {"shapes": "toys" if pack else "course-shapes", "rules": "course-rules"}
    for path in (*with_copies.glob("puzzles/*"), with_copies / "campaigns/course.toml"):
        assert (read_toml(path).items() >= shared.items(), "shape" in read_toml(path)) == (1, 0)
    dot, duo, _ = (shape.color for shape in load_pack(shared["shapes"]).shapes)
    assert [*boards.paints_of(load_puzzle("a").setup).values()] == [dot, dot, duo]
    assert (keys_of("course"), "Link them" in user.texts) == (before, False)
    user.chord("lctrl", "z")
    assert on_disk(with_copies) == files


def test_a_level_that_would_play_differently_is_linked_only_if_the_author_says_so(
    user, with_copies, write
):
    write("home/shapes/toys.toml", TOYS.replace('"###"', '"#.#"'))
    before = keys_of("course")
    editing(user, Document.open(with_copies / "campaigns/course.toml"))
    user.click("Link the levels")
    assert (keys_of("course"), "would play differently" in user.top.words) == (before, True)
    user.choose("Link those too")
    assert [now == then for now, then in zip(keys_of("course"), before, strict=True)] == [1, 0]


def test_a_lone_puzzle_drops_its_copies_of_its_packs_shapes(user, write):
    write("home/shapes/toys.toml", TOYS)
    editor = editing(user, Document.open(write("p.toml", f'shapes = "toys"\nqueue = "Dot"\n{OWN}')))
    user.click("Use the pack's")
    assert editor.document.tables == {"shapes": "toys", "queue": "Dot"}


def test_a_stored_campaign_is_linked_and_plays_as_before(cli, home):
    cli("install", DATA / "stored/studio/campaign.zip")
    [path] = home.glob("bundles/*/campaigns/*.toml")
    before = keys_of(path)
    library_with().link(Document.open(path))
    assert keys_of(path) == before


def test_an_export_has_the_pack_and_the_rules_as_files_with_the_same_levels(
    cli, folder_of, tmp_path, monkeypatch
):
    level = 'shapes = "{}"\nrules = "calm"\nqueue = "Dot"\ngoal.lines = 1\n'
    home = folder_of(
        {
            "shapes/toys.toml": TOYS,
            "other/toys.toml": TOYS.replace('"#"', '"#.#"'),
            "rules/calm.toml": 'extends = "../other/modern.toml"',
            "other/modern.toml": 'extends = "nes"',
            "puzzles/a.toml": level.format("toys"),
            "puzzles/b.toml": level.format("../other/toys.toml"),
            "campaigns/course.toml": 'shapes = "toys"\nrules = "calm"\nlevel = ["a", "b"]',
        },
        "home",
    )
    before = keys_of("course")
    for key, path in zip(before, load_campaign("course").puzzles, strict=True):  # As once exported.
        (copy := tmp_path / "copy.toml").write_text(
            rewritten(NEW_FILE, self_contained(read_toml(path), path))
        )
        assert level_key(load_puzzle(copy)) == key
    cli("bundle", "course", out := tmp_path / "course.zip")
    shared = {name for name in read_archive(out).files if name.startswith(("shapes", "rules"))}
    assert shared == {
        "shapes/toys.toml",
        "shapes/toys-2.toml",
        "rules/calm.toml",
        "rules/modern-2.toml",
    }
    shutil.rmtree(home)
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    cli("install", out)
    assert (keys_of("course.course"), load_pack("course.toys").name) == (before, "Toys")
    assert "# The least." in (tmp_path / "friend/bundles/course/shapes/toys.toml").read_text()


def test_check_tells_of_a_level_that_does_not_name_what_its_campaign_shares(
    cli, with_copies, write
):
    write("home/shapes/toys.toml", TOYS)
    path = write("home/campaigns/course.toml", 'shapes = "toys"\nlevel = ["a"]')
    assert "Level 1 does not name the campaign's shapes" in cli("check", path).out
    assert "It uses the shape pack toys" in cli("check", path).out


TWO_WAYS = 'queue = "OOI"\nboard = "XXXXXX...."\ngoal.lines = 1\n'


def finished(user):
    while user.top.is_searching:
        user.frame()
    return user.top


def test_prove_all_finds_each_levels_fewest_and_offers_them_as_par(user, folder_of):
    levels = '{puzzle = "a", par = 1}, "b", {puzzle = "c", by = "presses", par = 9}, "d", "gone"'
    files = {f"puzzles/{name}.toml": TWO_WAYS for name in "ac"}
    files |= {
        "puzzles/b.toml": TWO_WAYS.replace("OOI", "IO"),
        "puzzles/d.toml": TWO_WAYS.replace("OOI", "S"),
    }
    home = folder_of(files | {"campaigns/c.toml": f"level = [{levels}]"}, "home")
    editor = editing(user, Document.open(home / "campaigns/c.toml"))
    user.tap("tab tab")
    user.choose("Prove all")
    screen = finished(user)
    assert [case.fewest for case in screen.cases] == [2, 1, 2, 0, 0]
    assert [row.label[0] for row in screen.menu.widgets if row.is_faulty] == ["1", "4", "5"]
    assert "the fewest that wins is 2" in " ".join(user.texts)
    user.choose("Use the fewest as par")
    assert [each.par for each in editor.document.model.level] == [2, 1, 9, 0, 0]
    user.tap("escape")
    user.chord("lctrl", "z")
    assert not editor.document.unsaved


def test_proving_shows_its_progress_and_can_be_stopped(user, folder_of):
    long = 'queue = "IOTSZJLIOTSZJL"\ngoal = {lines = 5, clear_board = true}'
    files = {
        "puzzles/a.toml": TWO_WAYS,
        "puzzles/b.toml": long,
        "campaigns/c.toml": 'level = ["a", "b"]',
    }
    editing(user, Document.open(folder_of(files, "home") / "campaigns/c.toml"))
    user.click("Prove all")
    while not user.top.done:
        user.frame()
    assert ("2 of 2: b" in user.texts, 0.5 <= user.top.progress < 1) == (True, True)
    user.choose("Stop")
    assert (user.top.title, user.top.offered) == ("Stopped", {0: 2})


def test_a_won_test_play_is_kept_as_the_solution_and_a_shorter_one_is_told_of(user, write):
    path = write("home/puzzles/p.toml", TWO_WAYS.replace("OOI", "IOO"))
    editor = editing(user, Document.open(path))
    user.tap("f5 escape")
    assert "Keep as the solution" not in user.texts
    user.tap("f5 left left left space right right space right right right right space escape")
    user.click("Keep as the solution")
    assert "takes 3 pieces, but the solver found one with 1" in finished(user).words
    user.tap("escape")
    user.chord("lctrl", "s")
    assert (len(read_toml(path)["solution"]), "Keep as the solution" in user.texts) == (3, False)
    assert "solution" not in import_text(share_code("puzzle", editor.document.tables, path)).tables


def test_a_solution_outlasts_the_renaming_of_its_shapes(write, cli):
    pack = Document.open(write("home/shapes/toys.toml", TOYS))
    text = 'shapes = "toys"\nqueue = "Duo"\nboard = "XXXX..XXXX"\ngoal.lines = 1\n'
    text += 'solution = ["hard_drop"]'
    rename_shape(pack, 1, "Pair")
    path = write("home/puzzles/p.toml", text)
    library_with(pack).save(pack, pack.path)
    assert "1 of its pieces" in cli("check", "--solve", path).out


def test_the_pages_of_a_fumen_become_levels_with_their_comments_as_hints(user):
    flat = {"piece": "I", "cells": tuple((x, 0) for x in range(4))}
    pages = [
        fumen.FumenPage(["....XXXXXX"], comment="One line"),
        fumen.FumenPage(["........XX"], comment="Two pieces", **flat),
        fumen.FumenPage(
            ["IIII....XX"],
            comment="Two pieces",
            piece="I",
            cells=tuple((x, 0) for x in range(4, 8)),
        ),
        fumen.FumenPage(["XXXX..XXXX"] * 2, queue="O", comment="A quiz"),
    ]
    editor = editing(user)
    user.stage.clipboard.text = fumen.write_pages(pages)
    user.chord("lctrl", "v")
    user.choose("Make a campaign of the pages")
    (campaign := load_campaign(editor.document.path)).check()
    setups = [load_puzzle(path).setup for path in campaign.puzzles]
    assert [(each.mode.about, each.queue) for each in setups] == [
        ("One line", ()),
        ("Two pieces", ("I", "I")),
        ("A quiz", ("O",)),
    ]
    user.tap("f9")
    user.chord("lctrl", "z")
    assert [*PUZZLES.user_folder.iterdir()] == []


def test_more_pages_than_a_campaign_holds_are_refused():
    code = fumen.write_pages([fumen.FumenPage(["X........."], comment=str(n)) for n in range(201)])
    assert len(pages_as_levels(code, 2)) == 200
    with pytest.raises(TetrisError, match="limit of 200 levels"):
        pages_as_levels(code)
