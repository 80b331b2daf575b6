"""A game's recipe and its bots as plain data, for a machine that has none of the user's files."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tetris_ecs.ai.beam.bot import BeamBot
from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.roster import (
    BUILT_IN,
    MadeBot,
    bot_for,
    bot_of_mod,
    command_for,
    make_bot,
)
from tetris_ecs.ai.tbp.command import Command
from tetris_ecs.ai.tbp.rules import check_rules
from tetris_ecs.ai.weights import Weighted
from tetris_ecs.content.mods import ChosenMod, packed_mod, unpacked_mod
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.assets import allow_missing_assets
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.setup import Setup


class PackedMod(NamedTuple):
    """A mod as plain data: its code and settings, but not its pictures or sounds."""

    packed: tuple[Any, ...]
    bundle: str

    def unpack(self) -> ChosenMod:
        with allow_missing_assets():
            chosen = unpacked_mod(self.packed)
        chosen.mod.bundle = self.bundle  # It decides which mod meets a need, and so their order.
        return chosen


def _pack_mod(chosen: ChosenMod) -> PackedMod:
    return PackedMod(packed_mod(chosen), chosen.mod.bundle)


class PackedRecipe(NamedTuple):
    """A recipe as plain data. Its setup holds the rules and the shapes, and names no file."""

    setup: dict[str, Any]
    mods: tuple[PackedMod, ...]

    def unpack(self) -> Recipe:
        return Recipe(Setup.read(self.setup), tuple(mod.unpack() for mod in self.mods))


def pack_recipe(recipe: Recipe) -> PackedRecipe:
    """The recipe as plain data, with all that decides its games."""
    return PackedRecipe(recipe.setup.model_dump(mode="json"), tuple(map(_pack_mod, recipe.mods)))


class PackedBot(NamedTuple):
    """A bot as plain data: an outside command, a mod and its bot's name, weights, or a built-in."""

    name: str  # As the user gave it.
    command: Command | None = None
    of_mod: tuple[PackedMod, str] | None = None
    weights: dict[str, float] | None = None
    heuristic: Heuristic | None = None

    def unpack(self, mods: Iterable[Mod]) -> MadeBot:
        """Make the bot, for a game with these mods. It must not be an outside bot."""
        if self.of_mod is not None:
            return bot_of_mod(self.of_mod[0].unpack().mod, self.of_mod[1])
        if self.heuristic is not None:
            return BeamBot(self.heuristic), None
        return make_bot(self.name, mods) if self.weights is None else (Weighted(self.weights), None)


def pack_bot(name: str, recipe: Recipe) -> PackedBot:
    """The named bot as plain data. Raises if it cannot play this game.

    An outside bot's program is looked for only where it is to run.
    """
    if (command := command_for(name)) is not None:
        check_rules(recipe)
        return PackedBot(name, command=command)
    return pack_made_bot(name, bot_for(name, recipe))


def pack_made_bot(name: str, made: MadeBot) -> PackedBot:
    """The plain data from which to make another bot like this one, which has this name."""
    bot, mod = made
    if mod is not None:
        own_name = next(each for each, kind in mod.bots.items() if kind is type(bot))
        return PackedBot(name, of_mod=(_pack_mod(ChosenMod(mod, {})), own_name))
    if name.strip().lower() in BUILT_IN:
        return PackedBot(name)
    if isinstance(bot, BeamBot):
        return PackedBot(name, heuristic=bot.heuristic)
    assert isinstance(bot, Weighted)
    return PackedBot(name, weights=dict(bot.weights))
