"""The button by which a guest installs a bundle that the room offers."""

import math
from functools import partial

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import lacking
from tetris_ecs.net.client import Client
from tetris_ecs.rules.translatable import tr, tr_number


def _size_words(size_bytes: int) -> str:
    if size_bytes >= 1e5:
        return tr("{size} MB", size=tr_number(size_bytes / 1e6, ".1f"))
    return tr("{size} KB", size=math.ceil(size_bytes / 1000))


class BundleOffers:
    """The bundles of a room's game that a guest lacks, and the one that is being fetched."""

    def __init__(self, stage: Stage, client: Client) -> None:
        self._stage, self._client = stage, client
        self._welcome: wire.Welcome | None = None
        self._offers: list[wire.Offer] = []
        self._fetching: wire.Offer | None = None

    def update(self) -> bool:
        """Follow the room's game, and install what has arrived. Returns whether `pills` changed."""
        client, was_fetching = self._client, self._fetching is not None
        if client.welcome is not self._welcome and client.welcome is not None:
            self._welcome, self._fetching = client.welcome, None
            self._offers = [] if client.session.is_local else lacking(client.welcome.offers)
        if self._fetching and (download := client.downloads[self._fetching.digest]).is_whole:
            self._offers.remove(self._fetching)
            self._fetching = None
            self._stage.notices.add(download.install())
            self._stage.read_language()
        return was_fetching

    def pills(self) -> list[Pill]:
        """A button for the first bundle that is lacking, if any is."""
        return [*map(self._pill, self._offers[:1])]

    def _pill(self, offer: wire.Offer) -> Pill:
        name = offer.name[:32]
        if offer == self._fetching:
            percent = round(100 * self._client.downloads[offer.digest].share)
            words = tr("Fetching {name}: {percent}%", name=name, percent=percent)
        else:
            size = _size_words(offer.size)
            words = tr("Install the bundle {name} ({size}, no Python)", name=name, size=size)
        pill = Pill(words, partial(self._fetch, offer))
        pill.key = "Install the bundle"
        return pill

    def _fetch(self, offer: wire.Offer) -> None:
        if self._fetching is None:
            self._fetching = offer
            self._client.fetch(offer)
