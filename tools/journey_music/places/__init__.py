"""The piece for each place, by the name of its file. Each key is near to the one before it."""

from tools.journey_music.places.cave import CAVE
from tools.journey_music.places.city import CITY
from tools.journey_music.places.daybreak import DAYBREAK
from tools.journey_music.places.deep import DEEP
from tools.journey_music.places.dunes import DUNES
from tools.journey_music.places.meadow import MEADOW
from tools.journey_music.places.ring import RING
from tools.journey_music.places.shore import SHORE
from tools.journey_music.places.volcano import VOLCANO

PLACES = {
    "meadow": MEADOW,
    "dunes": DUNES,
    "shore": SHORE,
    "deep": DEEP,
    "cave": CAVE,
    "volcano": VOLCANO,
    "city": CITY,
    "ring": RING,
    "daybreak": DAYBREAK,
}
