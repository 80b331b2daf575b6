import dataclasses
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tetris_ecs import Handling
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.model_keys import ModelKey, root_of
from tetris_ecs.play.stored.settings import SeatChoice, Settings
from tetris_ecs.rules.table import Table, explained, form_hint

Percent = Annotated[float, form_hint(steps=(0, 0.5, 1), words="{:.0%}".format)]


class Lamp(Table):
    switched_on: bool = explained(True, "It gives light.")
    tint: Literal["warm_white", "blue"] = "blue"
    brightness: Annotated[Percent, form_hint(label="Glow")] = 0.5
    bulbs: Annotated[int, Field(ge=1, le=3)] = 3
    owner: Annotated[str, form_hint(empty="Nobody")] = ""


@pytest.fixture
def changes():
    return {}


@pytest.fixture
def form(changes):
    return ModelForm(Lamp(), changes.update)


def test_the_type_of_a_key_picks_its_widget_and_its_name_gives_the_label(form):
    assert [(type(row).__name__, row.label) for row in map(form.row, Lamp.model_fields)] == [
        ("Toggle", "Switched on"),
        ("Choice", "Tint"),
        ("Slider", "Glow"),
        ("Number", "Bulbs"),
        ("TextField", "Owner"),
    ]


def test_a_row_has_the_help_and_the_wording_that_the_model_declares(form):
    assert form.row("switched_on").about == "It gives light."
    assert form.row("tint").options == {"warm_white": "Warm white", "blue": "Blue"}
    assert form.row("brightness").options == {0: "0%", 0.5: "50%", 1: "100%"}
    assert form.row("owner").empty == "Nobody"


def test_each_change_is_passed_on_under_the_name_of_its_key(form, changes):
    for name in ("switched_on", "tint", "brightness", "bulbs"):
        form.row(name).step(-1)
    (owner := form.row("owner")).activate()
    owner.type("Ana")
    owner.finish()
    assert Lamp(**changes) == Lamp(
        switched_on=False, tint="warm_white", brightness=0, bulbs=2, owner="Ana"
    )


def test_a_screens_hints_win_over_the_models_for_that_row_alone(form):
    row = form.row("brightness", shown=0, label="Dimmer", steps=(0, 0.25))
    assert (row.label, row.value, row.options) == ("Dimmer", 0, {0: "0%", 0.25: "25%"})
    assert (form.row("brightness").label, form.row("brightness").value) == ("Glow", 0.5)


def test_a_value_past_the_end_of_a_slider_is_still_accepted_and_shown(changes):
    row = ModelForm(Handling(das=600), changes.update).row("das")
    assert (row.label, row.slider.options[600]) == ("DAS", "600 frames · 10000 ms")
    row.step(-1)
    assert changes == {"das": 30}


@pytest.mark.parametrize("values", [Settings(), SeatChoice(), Handling()])
def test_a_model_accepts_every_step_of_its_own_sliders(values):
    sliders = [key for key in root_of(type(values)).keys if "steps" in key.schema]
    assert len(sliders) >= 3
    for key in sliders:
        for step in key.schema["steps"]:
            if dataclasses.is_dataclass(values):
                dataclasses.replace(values, **{key.name: step})
            else:
                values.read({key.name: step})


@pytest.mark.parametrize(
    ("schema", "value", "by", "wanted"),
    [
        ({}, 99, 1, 100),
        ({}, 100, 1, 110),
        ({}, 100, -1, 99),
        ({"multiple_of": 0.5}, 1, 1, 1.5),
        ({"ge": 1, "le": 3}, 3, 1, 3),
        ({"ge": 1, "le": 3}, 1, -1, 1),
        ({"ge": 0, "none": "player"}, 0, -1, "player"),
        ({"ge": 0, "none": "player"}, None, 1, 0),
    ],
)
def test_a_number_steps_within_its_limits(schema, value, by, wanted):
    assert ModelKey(("size",), schema).stepped(value, by) == wanted
