"""The game that a room plays, as its host holds it."""

from collections.abc import Iterable
from pathlib import Path

from tetris_ecs.content.files.places import PACKAGE_FILE
from tetris_ecs.content.setups import Recipe, new_seed
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import OfferedBundle
from tetris_ecs.play.game import game_from
from tetris_ecs.play.make_replay import mod_notes, portable
from tetris_ecs.rules.translatable import cut_short


class HostedGame:
    """One choice of game in a room, with the message that describes it and its bundles."""

    def __init__(
        self, number: int, recipe: Recipe, *, keep_seed: bool, bundles: Iterable[OfferedBundle]
    ) -> None:
        game_from(recipe)  # A mod that cannot start is refused before anyone is told.
        self.number, self.recipe, self._keep_seed = number, recipe, keep_seed
        self.bundles = {each.offer.digest: each for each in bundles}
        self.welcome = wire.Welcome(
            game=number,
            setup=portable(recipe.setup),
            mods=mod_notes(recipe.mods),
            offers=tuple(each.offer for each in self.bundles.values()),
        )

    def seed_for(self, round_number: int) -> int:
        return self.recipe.setup.seed + round_number - 1 if self._keep_seed else new_seed()

    def redacted(self, words: str) -> str:
        """A message that is fit to send: short enough, and without the host's own folders."""
        safe = words
        for mod, _ in self.recipe.mods:
            path = Path(mod.path)
            own = path.parent if path.name == PACKAGE_FILE else path
            safe = safe.replace(str(own), own.name) if mod.path else safe
        return cut_short(words if safe == words else safe, 900)  # Only `words` is translatable.
