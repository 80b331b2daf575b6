"""What the keys that a mod asks for mean on each device. `Controls` hands them out."""

from collections.abc import Container, Iterable

from tetris_ecs.app.ui.keys import PAD, STEPS
from tetris_ecs.engine.modding.action import ModAction
from tetris_ecs.rules.action import Action

CLICK, RIGHT_CLICK = CLICKS = "click", "right_click"

# The keys that every device has in some form, each with the action whose place it can take.
ROLES: dict[str, str] = {
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "down": Action.SOFT_DROP,
    "up": Action.ROTATE_CW,
    "space": Action.HARD_DROP,
    "enter": Action.HARD_DROP,
}
# The other keys that an action gets with one of those, if they are free: as in the menus.
COMPANIONS: dict[str, tuple[str, ...]] = {nav.value[0]: nav.value[1:] for nav in STEPS}
COMPANIONS |= dict.fromkeys(("space", "enter"), (f"{PAD}a",))

SPARE_KEYS = tuple("eqgyujkilon1234567890")
SPARE_BUTTONS = tuple(
    PAD + button
    for button in "a b x y leftshoulder rightshoulder lefttrigger righttrigger".split()  # noqa: SIM905
)


def roles_of(actions: Iterable[ModAction], lacking: Container[str]) -> dict[str, str]:
    """For each of the mods' actions that stands in for one that the game lacks, that one."""
    roles: dict[str, str] = {}
    for action in actions:
        for role in (ROLES[key] for key in action.keys if key in ROLES):
            if role in lacking and role not in roles.values():
                roles.setdefault(action.name, role)
    return roles


def clicks_of(actions: Iterable[ModAction]) -> dict[str, str]:
    """The action of each of the mouse's buttons: the first that asks for it."""
    clicks: dict[str, str] = {}
    for action in actions:
        for key in action.keys:
            if key in CLICKS:
                clicks.setdefault(key, action.name)
    return clicks
