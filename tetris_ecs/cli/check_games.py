"""The part of `tetris-ecs check` that plays: for mods, and for modes that have some."""

from collections.abc import Sequence

from tetris_ecs.app.window.launch import hidden_context
from tetris_ecs.cli.check_presentation import presentation_lines
from tetris_ecs.cli.options import GameFlags
from tetris_ecs.cli.output import progress
from tetris_ecs.content.files.bundles import bundles_on_trial
from tetris_ecs.content.puzzles import recipe_with
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.assets import check_pictures
from tetris_ecs.rules.errors import TetrisError

_BAR_STEPS = 1000


def play_through(mods: Sequence[str], given: GameFlags, label: str) -> list[str]:
    """Test mods in real games, and return lines on what was tried. Raises at the first fault."""
    from tetris_ecs.play.checker.scripts import Subject
    from tetris_ecs.play.checker.verdict import audit

    mods, folders = [*(given.mods or ()), *mods], [*map(str, bundles_on_trial())]
    recipe = recipe_with(mods, 1, **given.options())
    check_pictures(asset for mod, _ in recipe.mods for asset in mod.assets)
    notes = [line for mod, _ in recipe.mods for line in presentation_lines(mod)]
    with progress(f"Checking {label}", _BAR_STEPS) as report:
        subject = Subject(mods, given.options(), given.seed or 0, folders)
        verdict = audit(subject, lambda share: report(round(share * _BAR_STEPS)))
    if any(mod.renders for mod, _ in recipe.mods):
        notes.append(_rehearsed(recipe))
    return [verdict, *notes]


def _rehearsed(recipe: Recipe) -> str:
    try:
        context = hidden_context()
    except TetrisError as error:
        return f"Note: its render systems were not run. {error}"
    from tetris_ecs.view.render.rehearsal import FRAMES, rehearse

    rehearse(context, recipe)
    return f"Its render systems drew {FRAMES} frames, and left the game as it was."
