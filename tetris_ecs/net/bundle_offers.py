"""Sends the bundles that a room's game comes from to the guests who lack them.

The game itself needs none of this, since its rules and shapes are sent as data. A bundle brings its
look and sound, and lets the guest play it again at home. Both ends refuse one that has Python.
"""

import base64
import binascii
import contextlib
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from tetris_ecs.content.files.bundles import Bundle, bundle_of, bundles
from tetris_ecs.content.files.manifest import key_for
from tetris_ecs.content.files.places import (
    BACKDROPS,
    MODES,
    PUZZLES,
    RULES,
    SHAPES,
    THEMES,
    TUNES,
    Named,
)
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.sharing.archive import (
    ZIP_SUFFIX,
    BundleArchive,
    archive_in_zip,
    read_archive,
)
from tetris_ecs.content.sharing.matching import key_to_install
from tetris_ecs.net import messages as wire
from tetris_ecs.play.stored.installing import install
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

PART_BYTES = 48 << 10  # One part is sent at a time, so a round's messages never wait for long.
PART_SECONDS = 1 / 40  # Or a fast screen would ask for more than a guest takes from a host.


class OfferedBundle:
    """A bundle that the host has zipped, with the offer that describes it to guests."""

    def __init__(self, archive: BundleArchive) -> None:
        self.zip = archive.zipped()
        digest = hashlib.sha256(self.zip).hexdigest()
        self.offer = wire.Offer(name=archive.manifest.name, size=len(self.zip), digest=digest)


class Uploads:
    """The bundles that one guest has asked for, and how much of each it has been sent.

    A guest is never sent the same bundle twice.
    """

    def __init__(self) -> None:
        self.wanted: set[str] = set()  # Digests.
        self._bytes_sent: dict[str, int] = {}
        self._next_at = 0.0

    def next_part(self, offered: Mapping[str, OfferedBundle], now: float) -> wire.Part | None:
        """The next part to send, or None if none is wanted or it is too soon."""
        if not self.wanted or now < self._next_at:
            return None
        digest, self._next_at = self.wanted.pop(), now + PART_SECONDS
        start = self._bytes_sent.get(digest, 0)
        data = offered[digest].zip[start : start + PART_BYTES] if digest in offered else b""
        self._bytes_sent[digest] = start + len(data)
        return wire.Part(digest=digest, data=base64.b64encode(data).decode()) if data else None


def bundles_to_offer(
    recipe: Recipe,
    mode: Named | None = None,
    rules: Named | None = None,
    shapes: Named | None = None,
    puzzle: Named | None = None,
) -> list[OfferedBundle]:
    """The user's own bundles that hold any file of this game, apart from those with Python.

    The other arguments are the names by which the game's files were chosen.
    """
    ruleset, found = recipe.setup.rules, dict[str, Bundle]()
    named = (
        (MODES, mode and split_settings(mode)[0]),
        (RULES, rules),
        (SHAPES, shapes or ruleset.shapes),
        (PUZZLES, puzzle),
        (THEMES, ruleset.theme),
        (TUNES, recipe.setup.mode.tune),
        (BACKDROPS, recipe.setup.mode.backdrop),
    )
    for kind, name in named:
        with contextlib.suppress(TetrisError):  # A theme need not be installed.
            if name and (bundle := bundle_of(kind.find(name))) and not bundle.is_shipped:
                found[bundle.key] = bundle
    archives = []
    for bundle in found.values():
        with contextlib.suppress(TetrisError):  # One that cannot be packed can still be played.
            archives.append(read_archive(bundle.folder))
    return [OfferedBundle(archive) for archive in archives if not archive.python_files]


def lacking(offers: Iterable[wire.Offer]) -> list[wire.Offer]:
    """The offers of bundles that are not installed here, in any version."""
    return [offer for offer in offers if key_for(offer.name) not in bundles()]


class Download:
    """An offered bundle, as far as it has arrived."""

    def __init__(self, offer: wire.Offer) -> None:
        self.offer, self._zip = offer, bytearray()

    @property
    def share(self) -> float:
        return len(self._zip) / self.offer.size

    @property
    def is_whole(self) -> bool:
        return len(self._zip) >= self.offer.size

    def add(self, part: wire.Part) -> None:
        try:
            self._zip += base64.b64decode(part.data, validate=True)
        except (binascii.Error, ValueError):
            raise TetrisError(tr("A part of a bundle cannot be read.")) from None

    def install(self) -> str:
        """Install the bundle, and return a sentence that says what was done.

        The host is not trusted: it can add data, but no Python, and can replace nothing.
        """
        name, key = self.offer.name, key_for(self.offer.name)
        source = Path(f"{key}{ZIP_SUFFIX}")
        archive = archive_in_zip(bytes(self._zip), source)
        if hashlib.sha256(self._zip).hexdigest() != self.offer.digest or archive.key != key:
            raise TetrisError(
                tr("The host sent something other than {name}, so it is not installed.", name=name)
            )
        if archive.python_files:
            raise TetrisError(tr("{name} has Python, which is never taken from a room.", name=name))
        if key_to_install(archive) in bundles():
            raise TetrisError(tr("You have {name} already, so it was not replaced.", name=name))
        return install(archive, source).words
