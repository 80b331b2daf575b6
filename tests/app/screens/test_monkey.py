"""Every screen, driven by seeded random keys, clicks and resizes."""

import os
import random

import pytest

from tests.user import at_title
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.profile_settings import ProfileSettings
from tetris_ecs.play.stored.settings import SettingsFile

STEPS = int(os.environ.get("MONKEY_STEPS", 220))
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 1)))
KEYS = [*["down"] * 6, *["enter", "space", "right"] * 3, "left", "up", "escape", "tab", "delete"]
KEYS += [
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "lctrl",
    "lshift",
    "backspace",
]
KEYS += [
    *"abcefghiklnoprstuvxyz",
    "comma",
    "end",
    "pad:a",
    "pad:b",
    "pad:x",
    "pad:start",
    "pad:left",
]
KEYS += ["pad:y@1", "pad:a@2", "pad:rightshoulder@1"]
TEXTS = ["a", "7", "-1", " ", "李", "#f00", "../x", "\0", "9" * 99, "T, S", "v115@vhAAgH", "]"]
SIZES = [(160, 90), (80, 60), (1, 1), (2, 200), (300, 7), (64, 64), (90, 160)]
DOORS = [
    "Marathon",
    "Classics",
    "Learn/Practice",
    "Learn/Practice/legend: tools",
    "Custom game/Set up a game",
    "Arcade/Bundles",
    "Arcade/Co-op",
    "Puzzles/All puzzles",
    "Puzzles/1-first-moves",
    "Learn/Lesson",
    "Learn/Stacking",
    "Learn/How to play",
    "Together/Versus",
    "Together/Versus/Start",
    "Together/Versus/seat 1",
    "Together/Bot ladder",
    "Together/Network",
    "Together/Network/Open a room",
    "Create/Editor",
    "Create/Editor/Tool: Kicks",
    "Create/Editor/Puzzle tab",
    "Create/Editor/Rules tab",
    "Create/Editor/Campaign tab",
    "Create/Editor/Library tab/Built in",
    "Create/Mods",
    "Progress/Your progress",
    "Progress/High scores",
    "Progress/Replays",
    "Progress/Replays/Export",
    "Progress/Profiles",
    "Settings",
    "Settings/Controls",
    "Settings/Handling",
]


def poke(user, dice):
    stage, roll = user.stage, dice.random()
    if roll < 0.5:
        stage.press(key := dice.choice(KEYS))
        if dice.random() < 0.85:
            stage.release(key)
    elif roll < 0.58:
        stage.release_all()
    elif roll < 0.8 and stage.hit_areas:
        box = dice.choice(stage.hit_areas).box
        place = box.x + dice.random() * box.width, box.y + dice.random() * box.height
        stage.click(*place, second=dice.random() < 0.1)
    elif roll < 0.88:
        stage.point(dice.uniform(-50, 1300), dice.uniform(-50, 750))
    elif roll < 0.95:
        stage.clipboard.text = dice.choice([stage.clipboard.text, *TEXTS])
        stage.type(dice.choice(TEXTS))
    elif roll < 0.97:
        stage.scroll(dice.choice((-1, 1)))
    elif roll < 0.98:
        stage.top.blur()
    else:
        user.resize(*dice.choice(SIZES))


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("door", DOORS)
def test_no_screen_can_be_made_to_fail(user, on_loopback, door, seed):
    dice, stage = random.Random(f"{door} {seed}"), user.stage
    user.resize(*SIZES[0])
    at_title(user).tap("enter " + "space " * 14 + "enter escape")  # So that there is a score.
    user.stage.back_to(None)
    user.stage.change(last_played="marathon")
    user.resize(320, 180)  # At the smaller sizes, a legend leaves out its last keys.
    at_title(user).visit(door)  # It fails if a label is missing. Later visits take what they find.
    user.resize(*SIZES[0])
    for _ in range(STEPS):
        if len(stage.screens) <= 1:
            stage.back_to(None)
            stage.release_all()
            stage.change(last_played="marathon")
            at_title(user)
            for label in door.split("/"):
                for hit_area in (
                    [s for s in stage.hit_areas if s.label == label] or stage.hit_areas
                )[:1]:
                    stage.guarded(hit_area.click)
                user.frame()
        poke(user, dice)
        if dice.random() < 0.7:  # Several inputs may come between two frames.
            user.frame(dice.choice((0, 1 / 60, 0.1, 5)))
    stage.close()
    assert (SettingsFile().problem, ProfileSettings().problem) == (None, None)
    assert all(record.replay_path.exists() for record in high_scores.records())
