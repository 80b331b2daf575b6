import pytest

from tests.app.editor.support import save
from tests.app.editor.test_screens import editing
from tests.user import User, near
from tetris_ecs.app.editor.form import DocumentForm
from tetris_ecs.app.editor.model.bindings import Binding, RulesBinding
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.form_pages import keys_on, pages_in
from tetris_ecs.app.editor.model.kinds import BLANKS
from tetris_ecs.app.editor.model.library import works
from tetris_ecs.app.ui.model_keys import root_of
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import MODES, RULES, SHAPES, THEMES
from tetris_ecs.content.modes import ModeFile
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.themes import Theme
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.table import explained


def keys_under(table):
    for key in table.keys:
        if key.is_table or key.is_list_of_tables:
            yield from keys_under(key if key.is_table else key.nth(0))
        else:
            yield key


@pytest.mark.parametrize("model", [Rules, ModeFile, Theme])
def test_every_key_has_help(model):
    assert [key.place for key in keys_under(root_of(model)) if len(key.help) < 5] == []


def test_a_new_key_needs_no_screen_code():
    class Sparkling(Theme):
        sparkles: int = explained(3, "How many there are")

    document = Document.new("theme")
    document.model = Sparkling.read(dict(document.model))
    form = DocumentForm(Binding(document))
    [row] = [each for each in form.rows(form.binding.root.keys) if each.label == "Sparkles"]
    assert (row.text, form.key_of(row).help) == ("3", "How many there are.")


@pytest.mark.sampled(1)
@pytest.mark.parametrize("kind", ["rules", "mode", "theme"])
def test_every_value_of_a_shipped_file_reads_back_from_its_text(kind):
    for work in works(kind, built_in=True):
        binding = (RulesBinding if kind == "rules" else Binding)(Document.open(work.path))
        form = DocumentForm(binding)
        for table in pages_in(binding.root, binding.values):
            for row in form.rows(keys_on(table)):
                if (key := form.key_of(row)) and hasattr(row, "text") and row.text:
                    assert key.text_of(key.value_of(row.text)) == row.text, (work, key.place)


def test_a_rule_is_changed_beside_a_live_board_and_the_comments_stay(user, write):
    path = write(
        "home/rules/mine.toml", '# Top.\nextends = "modern"\n\n[board]\nwidth = 8  # Narrow.\n'
    )
    editor = editing(user, Document.open(path))
    user.click("Board")
    user.click("Width", 0.97)
    user.wait(0.4)
    assert editor.pane.showcase.game.width == 9
    assert "board.width" in user.texts
    user.tap("down right delete")
    user.chord("lctrl", "s")
    assert path.read_text() == '# Top.\nextends = "modern"\n\n[board]\nwidth = 9  # Narrow.\n'


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    ("file_type", "name", "pack"),
    [
        (RULES, "master.arcade", "master.master"),
        (RULES, "pairs.narrow", "pairs.pairs"),
        (RULES, "sand.fine", "sand.sand"),
        (MODES, "sand.sand", "sand.sand"),
    ],
)
def test_a_bundles_pack_is_shown_and_saved_by_its_name(user, file_type, name, pack):
    editor = editing(user, Document.open(file_type.find(name)))
    user.tap("f3")
    user.go_to("Shapes")
    row = editor.menu.focused
    assert (row.value, set(row.options) - {None, *SHAPES.names()}) == (pack, set())
    row.step(1)  # Both within one frame, so that the row is not made afresh.
    row.step(-1)
    save(editor.document, copy := file_type.user_folder / "mine.toml")
    assert str(resources()) not in copy.read_text()
    assert Document.open(copy).recipe.setup.pack.name == load_pack(pack).name


def test_a_pack_beside_its_rules_is_shown_by_its_path_from_them(write):
    write("work/toys.toml", '[[shape]]\nname = "Dot"\ncells = "#"\n')
    rules = write("work/mine.toml", 'extends = "modern"\nshapes = "toys.toml"\n')
    assert RulesBinding(Document.open(rules)).values["shapes"] == "toys.toml"


def test_no_hold_in_this_level_takes_one_switch(user):
    editor = editing(user, Document.new("puzzle"))
    user.tap("f4 f3")  # A look at the Mode tab does not make them the mode's rules.
    user.click("Actions")
    user.click("Hold")
    assert "hold" not in editor.workspace.get("puzzle").recipe.setup.rules.actions
    assert editor.workspace.get("rules") is None
    user.choose("Hold")
    assert editor.document.tables["rules"] == "modern"


def test_a_value_that_the_game_would_refuse_is_refused_and_does_not_stay(user):
    editor = editing(user, Document.new("rules"))
    user.fill_in("Ticks per second", "5")
    assert ("ticks_per_second" in user.notices, editor.document.unsaved) == (True, False)
    assert user.top.menu.focused.text == "60"


def test_a_theme_dresses_its_board_and_its_test_but_not_the_form(user):
    editor = editing(user, Document.new("theme"))
    user.click("Colours")
    user.click("Ground")
    user.fill_in("Hex", "#204060")
    box = editor.pane.boxes[2]
    assert near(user.color_at(box.x + 12, box.mid_y), "#204060", 8)
    assert not near(user.color_at(4, box.mid_y), "#204060", 8)
    user.tap("f5")
    assert near(user.color_at(4, box.mid_y), "#204060", 8)


def test_a_round_is_added_and_removed(user):
    editor = editing(user, Document.new("mode"))
    user.choose("+  Add a round")
    user.click("Round 1")
    user.tap("tab")
    user.wait(3)
    assert (len(editor.document.model.round), editor.pane.showcase.game.pieces) == (1, 0)
    user.choose("Remove this round")
    assert editor.document.model.round == ()


@pytest.mark.parametrize("file_type", [RULES, MODES, THEMES])
def test_a_built_in_file_is_saved_as_a_copy_that_means_the_same(file_type):
    for name, path in file_type.built_in.items():
        document = Document.open(path)
        before = document.model
        save(document, copy := file_type.user_folder / f"my-{name}.toml")
        assert Document.open(copy).model == before


def test_every_kind_is_undone_and_all_are_recovered_after_a_kill(user, context):
    editor = editing(user)
    for kind in reversed(BLANKS):
        editor.show(kind, kind)
        editor.document.set(name=f"Kept {kind}")
        editor.document.set(name="Undone")
        user.chord("lctrl", "z")
    user.wait(0.6)
    editor.workspace.release()
    second = editing(later := User(context))
    for _ in BLANKS:
        later.choose("Open it")
    assert {each.name for each in second.workspace.unsaved()} == {f"Kept {kind}" for kind in BLANKS}
    assert later.top is second
