"""Opens the window, or says in one sentence why it cannot."""

import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from tetris_ecs.content.files.folders import frozen_program
from tetris_ecs.rules.errors import TetrisError

if TYPE_CHECKING:
    import arcade.gl

    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage

_DEBIAN_PACKAGES = "libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libegl-mesa0 libxrender1 fontconfig"
_OLD_OPENGL = (
    "ConfigException",
    "ContextException",
    "GLXInfoException",
    "MissingFunctionException",  # With no driver, Windows opens a window that has OpenGL 1.1.
    "NoOpenGLException",
)


def launch(
    first_screen: Callable[["Stage"], "Screen"] | None = None, *, title: bool = True
) -> None:
    """Show the title screen, with `first_screen` over it, and return when the window has closed."""
    with graphics_errors():
        import pyglet

        gc.disable()  # Start-up makes no garbage, and collecting would take a tenth of its time.
        pyglet.options.debug_gl = False  # It would add an error check to every OpenGL call.
        from tetris_ecs.app.screens.home.first_screen import open_home
        from tetris_ecs.app.screens.housekeeping import tidy_up
        from tetris_ecs.app.window.window import Window

        window = Window()
    stage = window.stage
    window.desktop.on_forced_exit(window.end)
    for number in signal.Signals:
        # A log-out, or the terminal closing: save and quit. Under `nohup`, play on.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: window.quit())
    try:
        tidy_up(stage)
        if title:
            open_home(stage, may_play=first_screen is None)
        if first_screen is not None:
            stage.open(first_screen)
        stage.top.uncover()
        gc.freeze()  # A full collection over all that arcade has loaded would take two frames.
        gc.enable()
        window.run()
    finally:
        gc.enable()
        seen = list(stage.notices.shown)
        stage.close()
    if stage.retries.problem:  # There is no window left to show these in.
        raise TetrisError(stage.retries.problem)
    for notice in stage.notices.shown:
        if notice.bad and notice not in seen:
            raise TetrisError(notice.text)


def hidden_context() -> "arcade.gl.Context":
    """An OpenGL context for drawing without a visible window."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"
    with graphics_errors():
        import arcade

        with contextlib.suppress(RuntimeError):  # There is no window yet.
            return arcade.get_window().ctx
        return arcade.Window(64, 64, visible=False, antialiasing=False).ctx


@contextlib.contextmanager
def graphics_errors() -> Iterator[None]:
    """Turn a failure to import arcade or to open a window into an error that says what to do."""
    try:
        with _silenced():
            yield
    except ImportError as error:
        if error.name:
            remedy = "install the game again, with `pip install --force-reinstall` and its address"
            package = error.name.partition(".")[0]
            if package == "arcade":  # See pyproject.toml.
                remedy = "run `pip install --no-deps arcade==3.3.3`"
            if frozen_program():
                remedy = "unpack the whole archive again"
            raise TetrisError(f"The Python package {package} is missing: {remedy}.") from error
        raise _missing_library(str(error).rstrip(".")) from error
    except Exception as error:
        # pyglet takes this library for optional, and then uses it even if it is not there.
        if isinstance(error, AttributeError) and "XRender" in str(error):
            raise _missing_library("Xrender") from error
        # By name, since these classes cannot be imported where their libraries are missing.
        kind = type(error).__name__
        if kind == "NoSuchDisplayException":
            remedy = "run the game from a desktop, or set DISPLAY to one that is running"
            raise TetrisError(f"There is no display to open a window on: {remedy}.") from error
        if kind in _OLD_OPENGL:
            remedy = "update the graphics driver, or install Mesa for software drawing"
            raise TetrisError(f"The game needs OpenGL 3.3 or later: {remedy}.") from error
        raise


def _missing_library(which: str) -> TetrisError:
    return TetrisError(
        f"A system library is missing ({which}): on Debian or Ubuntu run "
        f"`sudo apt-get install {_DEBIAN_PACKAGES}`."
    )


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    """Discard standard error for a while, including what C libraries write to it.

    With no sound card, the audio libraries that pyglet tries print nine lines at each start.
    """
    if sys.__stderr__ is None:  # Started with no terminal, on Windows.
        yield
        return
    sys.stderr.flush()
    original = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        sys.stderr.flush()
        os.dup2(original, 2)
        os.close(original)
