"""The places, in their order. To add one, write its theme, tune, backdrop and twist, and list it.

While the player is at a place, an entity has its twist as a component. That wakes the twist's
systems, and they sleep again when the entity is deleted. So no system asks where the player is.
"""

from tetris_ecs import tr

from .trip import mod
from .twists.afloat import Afloat
from .twists.echo import Echoes
from .twists.fireflies import Fireflies
from .twists.lava import Lava
from .twists.rhythm import Rhythm
from .twists.ring import Ring
from .twists.tide import Tide
from .twists.wind import Wind


class Place:
    """One part of the journey. Its theme, its tune and its picture all have its `name`."""

    def __init__(
        self, name: str, title: str, about: str, *, tempo: int, pace: int, twist: type
    ) -> None:
        self.name, self.title, self.tempo, self.twist = name, title, tempo, twist
        self.pace = pace  # From 0 for the slowest place to 7 for the fastest.
        self.presentation = mod.presentation(title, about, theme=name, tune=name, tempo=tempo)
        self.postcard = mod.image(f"{name}.jpg")


PLACES = (
    Place(
        "meadow",
        tr("Firefly Meadow"),
        tr("Fill rows to go on. Land on a firefly to catch it, and gain a line."),
        tempo=80,
        pace=0,
        twist=Fireflies,
    ),
    Place(
        "dunes",
        tr("Whispering Dunes"),
        tr("Gusts push your piece sideways. The sand shows which way they blow."),
        tempo=96,
        pace=2,
        twist=Wind,
    ),
    Place(
        "shore",
        tr("Moonlit Shore"),
        tr("The tide lifts your stack, and then lets it down again. Leave room at the top."),
        tempo=72,
        pace=3,
        twist=Tide,
    ),
    Place(
        "deep",
        tr("The Deep"),
        tr("Down here, pieces float up. The up and down keys have changed places."),
        tempo=64,
        pace=1,
        twist=Afloat,
    ),
    Place(
        "cave",
        tr("Echo Cave"),
        tr("Every piece is followed by its echo, so make room for two."),
        tempo=100,
        pace=4,
        twist=Echoes,
    ),
    Place(
        "volcano",
        tr("Ember Mountain"),
        tr("A white-hot piece melts through the stack. Land it over a hole to fill that."),
        tempo=120,
        pace=6,
        twist=Lava,
    ),
    Place(
        "city",
        tr("Neon Rain"),
        tr("Drop as the outline lands, on the beat. Four in a row gain a line."),
        tempo=112,
        pace=5,
        twist=Rhythm,
    ),
    Place(
        "ring",
        tr("The Ring"),
        tr("The stack turns: out at the right, and back in at the left."),
        tempo=132,
        pace=7,
        twist=Ring,
    ),
)
