"""`tetris-ecs play`."""

from typing import TYPE_CHECKING

from tetris_ecs.app.launch import launch
from tetris_ecs.cli import options
from tetris_ecs.files.setups import recipe_for

if TYPE_CHECKING:
    from tetris_ecs.ui.screen import Screen
    from tetris_ecs.ui.stage import Stage


def play(
    rules: options.Rules = None,
    mode: options.Mode = None,
    shapes: options.Shapes = None,
    size: options.Size = None,
    start_level: options.StartLevel = None,
    mods: options.Mods = None,
    seed: options.Seed = None,
) -> None:
    """Go straight into a game."""
    recipe = recipe_for(
        rules or "modern",
        mode=mode,
        shapes=shapes,
        size=options.parse_size(size),
        start_level=start_level,
        mods=mods or (),
        seed=seed,
    )

    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.play import PlayScreen

        return PlayScreen(stage, recipe, keep_seed=seed is not None)

    launch(first_screen)
