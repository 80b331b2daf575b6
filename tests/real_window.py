"""Drives the real program in a real window, with real keys and clicks."""

import contextlib
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from PIL import ImageGrab

PATIENCE_SECONDS = 30


@contextlib.contextmanager
def x_server(size):
    """Its display's name, and its process."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}", server
        finally:
            server.terminate()


class Desktop:
    def __init__(self, display, folder):
        self.display, self.env = display, os.environ | {"DISPLAY": display}
        self.layout = "us"
        self.report, self.log = folder / "stage.json", folder / "terminal.txt"
        self.process = None

    def start(self, *arguments, **env):
        self.report.unlink(missing_ok=True)
        env = os.environ | {"DISPLAY": self.display, "MESA_GL_VERSION_OVERRIDE": "3.3"} | env
        env["MESA_GLSL_VERSION_OVERRIDE"] = "330"
        del env["ARCADE_HEADLESS"], env["PYGLET_AUDIO"]
        command = [sys.executable, Path(__file__).with_name("probe.py"), self.report, *arguments]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(map(str, command), env=env, stdout=log, stderr=log)
        self.until(lambda state: True)
        self.find_window()
        self.xdotool("mousemove", 2, 2, "windowfocus", "--sync", self.window)

    def find_window(self):
        self.window = self.xdotool("search", "--sync", "--name", "^Tetris ECS").split()[0]

    def run(self, *words):
        command = [*map(str, words)]
        return subprocess.check_output(
            command, env=self.env, encoding="utf-8", timeout=PATIENCE_SECONDS
        )

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def use_layout(self, layout):
        if layout != self.layout:
            self.xdotool("key", "Shift_L")  # Its keyboard must exist before it can be changed.
            self.run("setxkbmap", layout)
            self.layout = layout

    def place(self):
        """Of the window's inside."""
        facts = self.run("xwininfo", "-id", self.window)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return tuple(int(re.search(rf"{name}: +(-?\d+)", facts)[1]) for name in names)

    def keys(self, keys):
        self.xdotool("key", "--delay", 30, *keys.split())

    def go_to(self, label, arrow="Down"):
        """Press the arrow until this widget has the focus."""
        state = self.until(lambda state: label in state["hit_areas"])
        while (focus := state["focus"]) != label:
            self.keys(arrow)
            state = self.until(lambda state, focus=focus: state["focus"] != focus)

    def choose(self, label, arrow="Down"):
        self.go_to(label, arrow)
        self.keys("Return")

    def click_at(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", 1)

    def click(self, label):
        self.click_at(*self.until(lambda state: label in state["hit_areas"])["hit_areas"][label])

    def visit(self, path):
        for label in path.split("/"):
            self.click(label)

    def place_of(self, x, y):
        """The middle of a cell, in pixels."""
        wall, floor, cell = self.until(lambda state: "floor" in state)["floor"]
        return wall + (x + 0.5) * cell, floor - (y + 0.5) * cell

    def until(self, holds=lambda state: True, **wanted):
        """Wait for a frame in which all this is so."""
        state, deadline = None, time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            if self.report.exists():
                state = json.loads(self.report.read_text())
                if all(state.get(key) == value for key, value in wanted.items()) and holds(state):
                    return state
            time.sleep(0.02)
        raise AssertionError(f"never saw {wanted}: {state}\n{self.log.read_text()}")

    def screenshot(self):
        """Of a frame that is painted after this call."""
        (request := self.report.with_suffix(".paint")).touch()
        self.until(lambda state: not request.exists())
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def ends_quietly(self):
        return (self.process.wait(PATIENCE_SECONDS), self.log.read_text()) == (0, "")

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()
