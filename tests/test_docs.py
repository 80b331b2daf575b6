"""The examples in the docs run."""

import inspect
import re
import tomllib
from functools import cached_property
from pathlib import Path

import pytest

import tetris_ecs
from tests.support import ROOT, autoplayed, python, stack
from tests.user import at_title
from tetris_ecs import BlocksCleared, Game
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.engine.board.canvas import Canvas, draw_mods
from tetris_ecs.view.render.components import ModProblem

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
# The examples of these pages build on each other, so each page has a test of its own.
FIRST_MOD, WHOLE_GAME, ECS_LESSON = TUTORIALS = [
    ROOT / "docs" / "modders" / name for name in ("first-mod.md", "whole-game.md", "ecs.md")
]


def page_id(page):
    return page.relative_to(ROOT).with_suffix("").as_posix()


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def marks_for(example):
    """A drill is checked by playing it, and a batch must first be compiled."""
    return [pytest.mark.slow] if "[[round]]" in example or "make_vec" in example else []


def all_examples(language):
    pages = [page for page in PAGES if page not in TUTORIALS]
    return [
        pytest.param(code, id=f"{page_id(page)}-{number}", marks=marks_for(code))
        for page in pages
        for number, code in enumerate(examples(page, language), 1)
    ]


@pytest.mark.slow
def test_the_tutorial_works_at_every_step(write, cli):
    *steps, its_test = examples(FIRST_MOD, "python")
    for count in range(1, len(steps) + 1):
        path = write("hurry.py", "\n\n".join(steps[:count]))
        game = Game(mods=[path])
        game.tick(200)
        assert len(stack(game)) == (count >= 4)
    draw_mods(game.board, canvas := Canvas())
    assert canvas.marks[0].numbers[2] == pytest.approx(10 * 20 / 180)
    assert "went the same way" in cli("check", path).out
    write("test_hurry.py", its_test)
    assert "2 passed" in python("-m", "pytest", "-q", cwd=path.parent).stdout


@pytest.mark.slow
def test_the_second_tutorial_ends_in_a_zip_that_a_friend_plays(user, cli, tmp_path, monkeypatch):
    path = Path(cli("new", "bundle", "gold").out.strip()) / "mods" / "gold.py"
    *steps, test = examples(WHOLE_GAME, "python")
    for step in steps:
        path.write_text(f"{path.read_text()}\n\n{step}")
        assert autoplayed(Game(mode="gold", seed=1), 60).figures["Gold"] > 0
    assert "Its render systems drew" in cli("check", "gold").out
    (path.parents[1] / "test_gold.py").write_text(test)
    tested = python("-m", "pytest", "-q", "-o", "pythonpath=mods", cwd=path.parents[1])
    assert "1 passed" in tested.stdout
    cli("bundle", "gold", tmp_path / "gold.zip")
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    open_file(at_title(user).stage, tmp_path / "gold.zip")
    user.choose("I trust it: install")
    user.tap("enter")
    game, heard = user.top.game, []
    game._world.event_listeners.append(heard.append)
    autoplayed(game, 1200, every=6)
    user.frame()
    user.click("Save")
    assert (game.figures["In the bank"], user.top.entity.has(ModProblem)) == (3, False)
    assert any(isinstance(each, BlocksCleared) for each in heard)


def test_the_examples_of_the_lesson_run_in_order_and_its_gravity_is_the_real_one():
    exec("\n".join(examples(ECS_LESSON, "python")), {})
    real = (ROOT / "tetris_ecs/engine/systems/gravity.py").read_text("utf-8")
    [quoted] = examples(ECS_LESSON, "text")
    assert {line.strip() for line in quoted.splitlines()} <= set(map(str.strip, real.splitlines()))


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]


def test_each_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        file = waiting.pop()
        if file not in reached and file.suffix == ".md" and file.exists():
            links = re.findall(r"\]\((?!http)([^)#]+)", file.read_text("utf-8"))
            waiting += [(file.parent / link).resolve() for link in links]
        reached.add(file)
    assert {*PAGES, *(ROOT / "docs" / "images").iterdir()} - reached == set()


def test_each_source_file_that_a_page_names_exists():
    folders = ("tetris_ecs", "tests", "tools", "examples")
    files = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*.py")]
    for page in set(PAGES) - {WHOLE_GAME}:  # That one names the files of the reader's own bundle.
        for path in re.findall(r"`((?:[\w-]+/)+\w+\.py)`", page.read_text("utf-8")):
            assert any(file.endswith(f"/{path}") for file in files), (page_id(page), path)


@pytest.mark.parametrize("code", all_examples("python"))
def test_a_python_example_runs(code, write):
    if "mod = Mod(" in code:
        game = Game(mods=[write("example.py", code)])
        game.tick(600)
        assert game.ticks == 600
    else:
        assert "assert " in code
        exec(code, {})


@pytest.mark.parametrize("text", all_examples("toml"))
def test_a_toml_example_is_a_sound_file(text, write, cli):
    assert tomllib.loads(text)
    assert "example.toml: the " in cli("check", write("example.toml", text)).out


def test_every_public_name_is_in_the_docs():
    words = {word for page in PAGES for word in re.findall(r"\w+", page.read_text("utf-8"))}
    assert set(tetris_ecs.__all__) - words == set()


def test_every_public_name_and_member_has_a_docstring():
    bare = []
    for name in tetris_ecs.__all__:
        value = getattr(tetris_ecs, name)
        if not (inspect.isclass(value) or inspect.isfunction(value)):
            continue
        if not value.__doc__ or value.__doc__.startswith((f"{name}(", "An enumeration")):
            bare.append(name)
        for kind in getattr(value, "__mro__", ()):
            for member, found in vars(kind).items() if "tetris_ecs" in kind.__module__ else ():
                is_code = inspect.isfunction(found) or isinstance(found, property | cached_property)
                if is_code and member[0] != "_" and not found.__doc__:
                    bare.append(f"{name}.{member}")
    assert bare == []
