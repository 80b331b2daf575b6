"""The game and the mods that the settings have chosen."""

import contextlib
import hashlib

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.mods import ChosenMod, choose_mod, configure, with_needs
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import Recipe, added_mods, recipe_for
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.schedule import schedule_for
from tetris_ecs.engine.modding.setting import Scalar
from tetris_ecs.engine.systems import BUILT_INS
from tetris_ecs.play.stored.settings import GameChoice, Settings
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.translatable import tr, tr_join, tr_list, tr_plural
from tetris_ecs.rules.words import board_words, mode_title

OWN_GAME = "own game"  # What `Settings.last_played` is for the game that has been set up.


def chosen_game(stage: Stage, choice: GameChoice, players: int | None = None) -> Recipe:
    """The choice as a recipe, with its mode's mods and those that are switched on."""
    recipe = plain_game(choice, stage.settings, players)
    mods = {each.mod: each for each in (*chosen_mods(stage), *recipe.mods)}
    return recipe.with_mods(tuple(mods.values())) if mods else recipe


def plain_game(choice: GameChoice, settings: Settings, players: int | None = None) -> Recipe:
    """The choice as a recipe, with no mods but its mode's.

    A whole game has its own rules, shapes and size. If its board is shared, the `players` are by
    default the lobby's people. Any other game's start level is brought within its rules' range.
    """
    if (file := choose_mode(choice.mode).file).is_whole_game:
        people, sharing = sum(not seat.bot for seat in settings.seats), file.players
        if sharing and players is None:
            players = max(sharing.least, min(sharing.most, people))
        recipe = recipe_for(mode=choice.mode, seed=_seed(choice.seed), players=players)
        mods = tuple(configured(mod, settings, values) for mod, values in recipe.mods)
        return recipe._replace(mods=mods)
    rules = load_rules(choice.rules)
    recipe = recipe_for(
        choice.rules,
        mode=choice.mode,
        shapes=choice.shapes or None,
        size=(choice.width or rules.board.width, choice.height or rules.board.height),
        start_level=max(rules.level.first, min(rules.level.last, choice.start_level)),
        seed=_seed(choice.seed),
    )
    if file.fixed_level_in_menus:
        return recipe.changed(mode=vars(recipe.setup.mode) | {"fixed_level": True})
    return recipe


def versus_words(stage: Stage) -> str:
    """The game that versus and hosting share, in a few words."""
    try:
        setup, chosen = chosen_game(stage, stage.settings.versus)[:2]
        is_whole = choose_mode(stage.settings.versus.mode).file.is_whole_game
    except TetrisError:
        return tr("Does not load")
    words = [mode_title(setup.mode.name), "" if is_whole else board_words(setup)]
    if mods := added_mods(setup, [mod for mod, _ in chosen]):
        words.append(tr_plural("{count} mod", "{count} mods", len(mods)))
    return tr_join(" · ", words)


def _seed(text: str) -> int | None:
    """The seed that text stands for. A number is itself, as for `--seed`, and a word is hashed."""
    if not text:
        return None
    if text.isdecimal() and len(text) <= 60:
        return int(text)
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:4])


def configured(mod: Mod, settings: Settings, usual: dict[str, Scalar] | None = None) -> ChosenMod:
    """The mod with the values that the player has stored for its settings.

    A stored value that the mod no longer takes gives way to the `usual` one, or its default.
    """
    values = dict(usual or {})
    for name, setting in mod.settings.items():
        for stored in settings.mod_settings:
            if stored.startswith(prefix := f"{mod.name}:{name}="):
                with contextlib.suppress(TetrisError):
                    values[name] = setting.parse(stored.removeprefix(prefix))
    return configure(mod, values)


def mod_titles(stage: Stage) -> str:
    """The mods that are switched on, as a list. One that does not load goes by its name."""

    def title(name: str) -> str:
        try:
            return choose_mod(name).mod.title
        except TetrisError:
            return name

    return tr_list(map(title, stage.settings.mods))


def chosen_mods(stage: Stage) -> tuple[ChosenMod, ...]:
    """The mods that are switched on. One that cannot be used is named and left out."""
    loaded: dict[str, Mod] = {}
    for name in stage.settings.mods:
        try:
            loaded |= {mod.name: mod for mod, _ in with_needs([choose_mod(name)])}
        except TetrisError as error:
            stage.notices.add(str(error), bad=True)
    while True:
        try:
            schedule_for(BUILT_INS, tuple(loaded.values()))
            return tuple(configured(mod, stage.settings) for mod in loaded.values())
        except ModError as error:
            stage.notices.add(str(error), bad=True)
            del loaded[error.mod]


def switch_mod(stage: Stage, name: str, on: bool) -> None:
    """Switch a mod on or off in the settings."""
    others = [each for each in stage.settings.mods if each != name]
    stage.change(mods=sorted([*others, name] if on else others))
