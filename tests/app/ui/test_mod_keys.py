"""Which keys a mod's actions get, on each device, and what becomes of saved bindings."""

import pytest

from tetris_ecs import Action, Mod
from tetris_ecs.app.ui.controls import Controls, commands_lacking
from tetris_ecs.app.ui.keyboard import Keyboard
from tetris_ecs.app.ui.players import check_clashes, players_of
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.settings import SeatChoice

EVERY_ACTION = frozenset(Action)
FLOORS = ("left", "top", "right")


def controls_for(keys, lacking=EVERY_ACTION, chosen=None):
    """Controls with one action of a mod for each key, named after it."""
    mod = Mod(name="m")
    for key in keys.split():
        mod.action(key, key=key)
    return Controls(Keyboard(), chosen or {}, [mod], lacking)


def seats_of(controls, *devices):
    players = players_of([SeatChoice(device=each) for each in devices], controls, "Ana")
    check_clashes(players)
    return players


def labels(holder, keys):
    return " ".join(holder.label(f"m.{key}") for key in keys.split())


def test_a_mod_gets_the_keys_that_the_rules_leave_free(write):
    recipe = recipe_for(write("two.toml", 'actions = ["left", "right"]'))
    keys = "up down space c b t left p r m"
    controls = controls_for(keys, commands_lacking(recipe))
    assert labels(controls, keys) == "↑ ↓ Space C B T E Q G Y"
    assert controls.keys("m.up") == ["up", "w", "pad:up", "pad:stick_up"]
    assert controls.keys("m.space") == ["space", "pad:a"]
    assert controls.keys("m.c") == ["c", "pad:leftshoulder", "pad:rightshoulder"]
    assert [*map(controls.command, ("left", "p"))] == ["left", "pause"]


def test_the_hint_the_bomb_and_the_target_are_free_only_where_they_do_nothing(write):
    assert commands_lacking(recipe_for("modern")) & {"hint", "bomb", "target"} == {"bomb", "target"}
    in_party = commands_lacking(recipe_for("party"), in_match=True)
    assert in_party & {"hint", "bomb", "target"} == {"hint"}
    assert "hint" in commands_lacking(recipe_for(write("none.toml", "actions = []")))


def test_a_key_that_is_asked_for_comes_before_one_that_goes_with_another():
    assert labels(controls := controls_for("up w"), "up w") == "↑ W"
    assert controls.command("w") == "m.w"


def test_each_seat_has_its_own_key_in_the_same_role():
    keys = "x left right up down space c"
    seats = seats_of(controls_for(keys), "left", "middle", "right", "pad 1")
    assert [labels(seat, keys[2:]) for seat in seats] == [
        "A D W S Tab E",
        "J L I K Space O",
        "← → ↑ ↓ Enter .",
        "Pad ← Pad → Pad ↑ Pad ↓ Pad A Pad LB",
    ]
    assert [labels(seat, "x") for seat in seats] == ["Q", "U", "/", "Pad B"]


def test_a_seat_that_has_changed_a_key_takes_the_mods_action_with_it():
    seat = SeatChoice(device="own", keys={"rotate_cw": ("place:t",), "left": ("place:f",)})
    own, _ = players_of([seat, SeatChoice(device="right")], controls_for("up left"), "Ana")
    assert labels(own, "up left") == "T F"


def test_a_saved_key_is_lent_for_one_game_and_is_never_lost():
    chosen = {"hold": ("place:j",), "hard_drop": ("space",)}
    controls = controls_for("j space", chosen=chosen)
    assert (labels(controls, "j space"), controls.clashes) == ("J Space", [])
    assert [*controls.rebound("m.space", "z", add=False)] == ["m.space"]
    assert controls.rebound("hold", "k", add=True) == {"hold": ("place:j", "place:k")}
    # Another command that takes a lent key takes it from the lender too, who is named first.
    assert controls.rivals("pause", "space") == ["m.space", "hard_drop"]
    assert controls.rebound("pause", "space", add=True)["hard_drop"] == ()
    assert controls_for("j", lacking=(), chosen=chosen).keys("hold") == ["j"]


def test_two_saved_keys_that_meet_in_one_game_are_named_and_both_commands_work():
    controls = controls_for("zap", (), {"hold": ("place:j",), "m.zap": ("place:j",)})
    assert controls.clashes == ["J is set for both “Hold” and “Zap”. “Hold” has it."]
    assert (controls.keys("hold"), controls.label("m.zap")) == (["j"], "E")


def test_an_action_that_is_only_a_click_takes_no_key():
    controls = controls_for("click right_click")
    assert labels(controls, "click right_click") == "Click Right click"
    assert controls.keys("m.click") == []


@pytest.mark.parametrize(
    ("floor", "arrows"), [("left", "↑ ↓ ← →"), ("top", "→ ← ↑ ↓"), ("right", "↓ ↑ → ←")]
)
def test_the_arrow_that_points_at_the_floor_is_soft_drop(floor, arrows):
    usual = Controls(Keyboard(), {}).turned(floor)
    assert " ".join(map(usual.label, ("left", "right", "soft_drop", "rotate_cw"))) == arrows
    keys = "left right down up"
    assert labels(controls_for(keys).turned(floor), keys) == arrows


def test_every_cross_of_keys_turns_and_no_other_key_does():
    usual = Controls(Keyboard(), {})
    turned = usual.turned("left")
    assert turned.keys("soft_drop") == ["left", "a", "pad:left", "pad:stick_left"]
    assert turned.keys("rotate_cw") == ["right", "d", "x", "pad:a"]
    assert turned.keys("hard_drop") == ["space", "pad:right"]
    seats = seats_of(usual, "left", "middle", "right")
    assert [seat._replace(floor="left").label("soft_drop") for seat in seats] == ["A", "J", "←"]


@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("changes", ["", "pause:w", "left:z", "hold:up", "left:f right:h hold:t"])
def test_turning_leaves_every_command_its_keys_and_moves_no_pause(floor, changes):
    pairs = (each.split(":") for each in changes.split())
    usual = Controls(Keyboard(), {name: (key,) for name, key in pairs})
    turned = usual.turned(floor)
    assert [len(turned.keys(name)) for name in usual.commands] == [
        len(usual.keys(name)) for name in usual.commands
    ]
    assert turned.keys("pause") == usual.keys("pause")
