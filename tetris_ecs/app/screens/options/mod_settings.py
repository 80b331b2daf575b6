"""The rows of a menu through which a mod's settings are chosen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tetris_ecs.app.ui.model_form import row_for
from tetris_ecs.app.ui.model_keys import ModelKey
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.content.mods import ChosenMod
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.setting import Scalar, Setting
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import as_text, tr, tr_join


def setting_rows(
    stage: Stage, chosen: ChosenMod, refill: Callable[[], object], indent: str = ""
) -> list[Widget]:
    """A row for each of a mod's settings. `refill` is called when a value has been refused."""
    rows = []
    for setting, value in chosen.settings.items():
        key, put = _key_for(setting, indent), partial(_set, stage, chosen.mod, setting, refill)
        rows.append(row_for(key, str(value) if key.is_text else value, put))
    return rows


def _key_for(setting: Setting[Any], indent: str) -> ModelKey:
    """A setting, described as a model's key would be. A number that lacks a limit is text."""
    schema: dict[str, Any] = {
        "label": tr_join("", (indent, setting.label)),
        "description": setting.about,
    }
    if isinstance(setting.default, bool):
        schema["type"] = "boolean"
    elif setting.choices:
        schema["options"] = {each: as_text(each) for each in setting.choices}
    elif not (isinstance(setting.default, str) or setting.min is None or setting.max is None):
        schema |= {"type": "number", "steps": _steps(setting.min, setting.max, setting.default)}
    return ModelKey((setting.name,), schema)


def _set(
    stage: Stage, mod: Mod, setting: Setting[Any], refill: Callable[[], object], given: Scalar
) -> None:
    prefix = f"{mod.name}:{setting.name}="
    try:
        stored = prefix + str(setting.parse(given))
    except TetrisError as error:
        refill()
        raise TetrisError(tr("The mod {name}: {problem}", name=mod.name, problem=error)) from None
    others = [each for each in stage.settings.mod_settings if not each.startswith(prefix)]
    stage.change(mod_settings=sorted([*others, stored]))


def _steps(least: float, most: float, default: float) -> list[float]:
    """The stops of a slider: round numbers between the limits, at most a couple of hundred."""
    step = next(
        each * 10**power
        for power in range(0 if isinstance(default, int) else -3, 400)
        for each in (1, 5)
        if (most - least) / (each * 10**power) <= (200 if isinstance(default, int) else 20)
    )
    inside = (round(n * step, 3) for n in range(int(least / step), int(most / step) + 1))
    return sorted(
        {default, *(type(default)(n) for n in (least, most, *inside) if least <= n <= most)}
    )
