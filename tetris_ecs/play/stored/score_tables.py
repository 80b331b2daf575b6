"""Works out which table of high scores a game competes in."""

import hashlib
import json
from typing import Any

from tetris_ecs.content.setups import Recipe, added_mods
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.words import board_words, counted

ASSISTED = "assisted"  # The mark of a game that had help.
# The keys of a mode that change no play.
_ONLY_FOR_SHOW = {"about", "how_to_play", "hide", "tune", "backdrop"}


def key_of_facts(facts: object) -> str:
    """A short hash of plain data."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def score_table_of(recipe: Recipe, *marks: str) -> tuple[str, str]:
    """The key and the title of a game's table. Marks, such as "bot", give it a separate one.

    The title is stored, so it is English. `record_words` reads it back, and must know each part.
    """
    setup, mods = recipe[:2]
    marks = (setup.known_deal, *marks) if setup.known_deal else marks
    if setup.bots:  # So that a bot's help wins no medal.
        marks = (*marks, f"with {counted(len(setup.bots), 'bot')}")
    facts = [*(_named_facts(recipe) if setup.game else _spelt_facts(recipe)), marks]
    if ranks := sorted((f.label, f.rank) for mod, _ in mods for f in mod.figures if f.rank):
        facts.append(ranks)
    if setup.partners:
        facts.append(setup.players)
    key = key_of_facts(facts)
    words = [setup.mode.name, board_words(setup)]
    has_levels = not any(figure.replaces == "level" for mod, _ in mods for figure in mod.figures)
    is_level_told = has_levels or setup.start_level != setup.rules.level.first
    if setup.mode.fixed_level and is_level_told and not setup.is_puzzle:
        words.append(f"level {setup.start_level}")
    if setup.partners:
        words.append(f"{setup.players} players")
    if names := sorted(mod.name for mod in added_mods(setup, [mod for mod, _ in mods])):
        words.append(f"with {', '.join(names)}")
    words += [f"{name} {value}" for each in mods for name, value in each.changed_values]
    return key, " · ".join([*words, *marks])


def _spelt_facts(recipe: Recipe) -> list[object]:
    """The facts behind the key of a game that is not a bundle's.

    They are only what shapes the play, and no default, so that a key outlives new fields and words.
    """
    setup, mods = recipe[:2]
    return [
        _rules_facts(setup.rules),
        setup.mode.model_dump(mode="json", exclude_defaults=True, exclude=_ONLY_FOR_SHOW),
        [(shape.cells, shape.weight) for shape in setup.pack.shapes],
        (setup.width, setup.height, setup.board, setup.pattern or setup.queue, setup.held),
        setup.start_level if setup.mode.fixed_level else None,
        sorted((mod.name, sorted(values.items())) for mod, values in mods),
    ]


def _named_facts(recipe: Recipe) -> list[object]:
    """The facts behind the key of a bundle's game: its name and the player's choices.

    So an upgrade of the bundle keeps its table.
    """
    setup, choices = recipe.setup, []
    for each in recipe.mods:
        changed = each.changed_values
        if changed or each.mod.bundle != setup.game.partition(".")[0]:
            choices.append((each.mod.name, changed))
    return [
        (setup.game, setup.mode.name, setup.mode.rank_by),
        (setup.width, setup.height, setup.board, setup.queue),
        setup.start_level if setup.mode.fixed_level else None,
        sorted(choices),
        *(["wrap"] if setup.rules.board.wrap else []),  # Like its size, this makes another board.
    ]


def _rules_facts(rules: Rules) -> dict[str, Any]:
    facts = rules.model_dump(
        mode="json", exclude_defaults=True, exclude={"about", "theme", "shapes"}
    )
    # The NES's tables were keyed with four wrong figures. New games must still join those tables.
    if rules.level.first_up[24:] == (190, 200, 200, 200, 200, 200):
        facts["level"]["first_up"][26:] = 210, 220, 230, 240
    return facts
