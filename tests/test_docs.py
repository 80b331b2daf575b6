"""The examples in the docs run."""

import re
import tomllib

import pytest

import tetris_ecs
from tests.support import ROOT, stack
from tetris_ecs import Game
from tetris_ecs.board.canvas import Canvas, draw_mods

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def all_examples(language):
    pages = [page for page in PAGES if page.name != "modding.md"]
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in pages
        for number, code in enumerate(examples(page, language), 1)
    ]


def test_the_tutorial_works_at_every_step(write, cli):
    steps = examples(ROOT / "docs" / "modding.md", "python")
    for count in range(1, len(steps) + 1):
        path = write("hurry.py", "\n\n".join(steps[:count]))
        game = Game(mods=[path])
        game.tick(200)
        assert len(stack(game)) == (count >= 4)
    draw_mods(game._board, canvas := Canvas())
    assert canvas.marks[0].numbers[2] == pytest.approx(10 * 20 / 180)
    assert "went the same way" in cli("check", path).out


@pytest.mark.parametrize("code", all_examples("python"))
def test_a_python_example_runs(code, write):
    if "Mod()" in code:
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
