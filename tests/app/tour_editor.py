"""The tour's scenes in the editor."""

from tests.app.touring import back_to, loaded, own_file, pick, rows_of, until
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.screens.opening import editor_for
from tetris_ecs.content.files.places import CAMPAIGNS, PUZZLES

# Files with a fault each. Every name in them is one of the tour's own.
_FAULTS = [
    ("puzzles", 'queue = ["T", "Bo"]'),
    ("puzzles", 'shapes = "bo"\nqueue = "T"'),
    ("puzzles", 'queue = "T"\ngoal = {lines = -1}'),
    ("puzzles", 'queue = "T"\nbo = "X"'),
    ("puzzles", 'board = "XX?"'),
    ("puzzles", 'mods = ["bo"]'),
    ("shapes", '[[shape]]\nname = "Bo"\ncells = "#"\ncolor = "bo"'),
    ("shapes", '[[shape]]\nname = "Bo"'),
    ("rules", 'extends = "bo"'),
    ("rules", 'extends = "nes"\nboard.width = 1'),
    ("rules", 'extends = "nes"\nboard.floor = 1'),
    ("modes", '[[round]]\noutline = "IIII"\ntimes = 0'),
    ("themes", "[colors]\nground = 1979-05-27"),
    ("campaigns", 'level = ["05-tuck", "bo"]'),
]


def _editing(user, document=None):
    return user.open(editor_for(user.stage, document))


def _pages(user, editor):
    """Each page of a form, which the panel on the left lists."""
    for index in range(len(editor.pane.left.widgets)):
        page = editor.pane.left.widgets[index]
        if page.can_focus and page.key != "Built in" and not page.key.startswith("+"):
            page.activate()
            editor.fill()
            yield page.key


def _tools(user):
    for label in [each.label for each in user.stage.hit_areas if each.label.startswith("Tool: ")]:
        user.click(label)
        yield label


def editor_shapes(user):
    editor = _editing(user)
    yield "empty"
    user.tap("enter")
    yield "no blocks"
    user.stage.press("space")
    user.tap("right right up")
    user.stage.release("space")
    user.frame()
    yield from _tools(user)
    user.tap("f5")
    yield "test play"
    user.top.pause()
    yield "test play, paused"
    back_to(user, editor)
    editor.back()
    yield "unsaved"


def editor_puzzle(user):
    editor = _editing(user, Document.new("puzzle"))
    yield "new"
    yield from _tools(user)
    user.tap("f1")
    yield "its shapes"
    editor.edit(Document.open(PUZZLES.find("05-tuck")))
    yield "a shipped one"
    user.tap("f6")
    until(user, lambda: not user.top.is_searching)
    yield "solved"
    back_to(user, editor)
    editor.document.set(goal=editor.document.tables["goal"] | {"lines": 3})
    user.tap("f6")
    until(user, lambda: not user.top.is_searching)
    yield "no solution"
    back_to(user, editor)
    user.stage.clipboard.text = "v115@vhBRQJAgH"
    user.chord("lctrl", "v")
    yield "a fumen's pages"


def editor_form(user, which):
    yield from _pages(user, _editing(user, Document.new(which)))


def editor_campaign(user):
    editor = _editing(user, Document.new("campaign"))
    yield "new"
    editor.edit(Document.open(CAMPAIGNS.find("1-first-moves")))
    loaded(user)
    yield "a shipped one"
    path = own_file("campaigns/ana.toml", 'name = "Ana"\nlevel = ["01-first-line", "05-tuck"]')
    editor.edit(Document.open(path))
    user.frame()
    editor.pane.prove_all()
    until(user, lambda: not user.top.is_searching)
    yield "proved"
    back_to(user, editor)
    editor.share_menu.export()
    yield "exported"


def editor_library(user):
    own_file("puzzles/ana.toml", 'name = "Ana"\nqueue = "T"\ngoal.lines = 1')
    editor = _editing(user)
    user.tap("f9")
    user.click("Built in")
    for label in _pages(user, editor):
        loaded(user)
        yield label


def editor_file_menu(user):
    editor = _editing(user, Document.open(PUZZLES.find("05-tuck")))
    user.tap("f10")
    yield "open"
    for label in rows_of(user):
        if label not in ("Save", "Leave the editor"):
            pick(user, label)
            yield label
            back_to(user, editor)
            user.tap("f10")


def editor_faults(user):
    editor = _editing(user)
    for number, (folder, text) in enumerate(_FAULTS, 1):
        editor.edit(Document.open(own_file(f"{folder}/ana.toml", f'name = "Ana"\n{text}')))
        yield f"{number} in {folder}"
        user.chord("lctrl", "enter")
        yield f"{number} in {folder}, to be fixed"
        back_to(user, editor)


SCENES = {editor_form: ("rules", "mode", "theme")} | dict.fromkeys(
    (
        editor_shapes,
        editor_puzzle,
        editor_campaign,
        editor_library,
        editor_file_menu,
        editor_faults,
    ),
    (),
)
