"""The editor with 1,000 files in its library: its worst frames, and the time of a rename."""

import gc
import os
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import Library, LibraryFile
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.content.files.places import CAMPAIGNS, PUZZLES, SHAPES
from tetris_ecs.content.files.saving import save
from tetris_ecs.rules.limits import MAX_CAMPAIGN_LEVELS
from tools.benchmarks.measuring import Row, headless_window, seconds_for

FILES, PACKS = 1000, 5
_PACK = "".join(f'[[shape]]\nname = "S{n}"\ncells = "{"#" * n}"\n' for n in range(1, 5))
_LEVEL = '''format = 1
name = "Level {number}"  # Its title.
shapes = "pack-{pack}"
queue = ["S1", "S2", "S4", "S3"]
board = """
XX....XXXX
XXX..XXXXX
"""

[goal]
lines = 2
'''


def _fill_library(home: Path, packs: int) -> None:
    """Packs, levels that are shared out among them, and a full campaign of the first pack's."""
    os.environ["TETRIS_ECS_HOME"] = str(home)
    for pack in range(packs):
        save(SHAPES.user_folder / f"pack-{pack}.toml", _PACK.encode())
    numbers = range(FILES - packs - 1)
    for number in numbers:
        text = _LEVEL.format(number=number, pack=number % packs)
        save(PUZZLES.user_folder / f"level-{number}.toml", text.encode())
    levels = (f'[[level]]\npuzzle = "level-{n}"\n' for n in numbers[::packs][:MAX_CAMPAIGN_LEVELS])
    save(CAMPAIGNS.user_folder / "long.toml", "".join(levels).encode())


def _wall_seconds(step: Callable[[], object]) -> float:
    """Not CPU time, since waiting for the disk is much of it."""
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def _renames(home: Path, packs: int) -> Iterator[Row]:
    _fill_library(home, packs)
    pack = Document.open(SHAPES.user_folder / "pack-0.toml")
    library = Library(Workspace(pack))
    library.workspace.refresh()
    paths = [each.place for each in library.project.users_of(pack.place)]
    plain = sum(_wall_seconds(partial(save, path, path.read_bytes())) for path in paths)
    pack.set_shape(0, pack.shapes[0] | {"name": "Dot"})
    steps: dict[str, Callable[[], object]] = {
        f"a shape that {len(paths)} of them queue": partial(library.save, pack, pack.place),
        f"a pack that {len(paths)} of them name": partial(
            library.rename, LibraryFile("shapes", pack.place), "toys"
        ),
    }
    if packs == PACKS:
        steps["a level of a full campaign"] = partial(
            library.rename, LibraryFile("puzzle", paths[0]), "first"
        )
    for what, step in steps.items():
        library.workspace.refresh()  # As the editor has, between any two things that a person does.
        seconds = _wall_seconds(step)
        ratio = f": {seconds / plain:.1f}× only saving those" if "of them" in what else ""
        yield Row(f"With {FILES:,} files, renaming {what}", f"{seconds:.2f} s{ratio}")


def _tour(home: Path, window: Any) -> dict[str, float]:
    """Each thing that an author does, with the worst of its own frame and the thirty after it."""
    from tetris_ecs.app.screens.opening import editor_for
    from tetris_ecs.app.ui.stage import Stage

    def frame(act: Callable[[], object] = tuple) -> float:
        taken = seconds_for(act) + seconds_for(partial(stage.frame, 1 / 60, (1280, 720)))
        window.ctx.finish()  # Or the rasteriser's backlog would be charged to some later frame.
        return taken

    def tap(key: str) -> None:
        stage.press(key)
        stage.release(key)

    _fill_library(home, PACKS)
    editor: Any = editor_for(stage := Stage(window.ctx))
    pack, campaign = SHAPES.user_folder / "pack-0.toml", CAMPAIGNS.user_folder / "long.toml"
    steps: dict[str, Callable[[], object]] = {
        "opening the editor": partial(stage.push, editor),
        "opening the library": partial(tap, "f9"),
        "scrolling the library": partial(stage.scroll, 9),
        "duplicating a file": partial(tap, "c"),
        "deleting a file": partial(tap, "delete"),
        "opening a pack": partial(editor.file_menu.open, pack),
        "listing a pack's users": partial(editor.file_menu.show_users_of, "", pack),
        "closing that list": partial(tap, "escape"),
        "opening a full campaign": partial(editor.file_menu.open, campaign),
        "moving a level": partial(tap, "pagedown"),
        "saving a full campaign": editor.file_menu.save,
        "opening a level": partial(tap, "enter"),
        "saving a level": editor.file_menu.save,
        "giving a full campaign its pack": lambda: editor.pane.start_next_level(),
        "asking for a file's name": editor.file_menu.save,
        "saving a new level into a full campaign": partial(tap, "enter"),
        "going back to the campaign": partial(tap, "f8"),
        "listing puzzles to add": lambda: editor.pane.choose_puzzle(),
        "closing the puzzles": partial(tap, "escape"),
        "listing files to open": editor.file_menu.choose,
    }
    gc.freeze()  # As the game does once it has started.
    frame()
    worst = {what: max(frame(step), *(frame() for _ in range(30))) for what, step in steps.items()}
    stage.back_to(None)
    return worst


def _worst_frames(folder: Path) -> Iterator[Row]:
    window = headless_window()
    tours = [_tour(folder / str(number), window) for number in range(3)]
    worst = {what: 1000 * statistics.median(tour[what] for tour in tours) for what in tours[0]}
    slowest = sorted(worst, key=worst.__getitem__, reverse=True)[:3]
    measured = "; ".join(f"{worst[what]:.0f} ms on {what}" for what in slowest)
    yield Row(f"The editor's three worst frames, with {FILES:,} files", measured)


def library_rows(folder: Path) -> Iterator[Row]:
    """Each part has a user's folder of its own, inside this one."""
    yield from _worst_frames(folder / "frames")
    yield from _renames(folder / "several packs", PACKS)
    yield from _renames(folder / "one pack", 1)
