"""`tetris-ecs play`."""

from typing import TYPE_CHECKING

from tetris_ecs.app.launch import launch
from tetris_ecs.cli import options

if TYPE_CHECKING:
    from tetris_ecs.ui.screen import Screen
    from tetris_ecs.ui.stage import Stage


def play(
    rules: options.Rules = None,
    mode: options.Mode = None,
    puzzle: options.Puzzle = None,
    shapes: options.Shapes = None,
    size: options.Size = None,
    start_level: options.StartLevel = None,
    mods: options.Mods = None,
    seed: options.Seed = None,
) -> None:
    """Go straight into a game."""
    recipe = options.recipe_from(
        puzzle,
        seed,
        mods,
        rules=rules,
        mode=mode,
        shapes=shapes,
        size=size,
        start_level=start_level,
    )

    def first_screen(stage: "Stage") -> "Screen":
        from tetris_ecs.app.play import PlayScreen

        return PlayScreen(stage, recipe, keep_seed=seed is not None)

    launch(first_screen)
