"""Where each part of the home screen goes, in landscape and in portrait."""

from typing import NamedTuple

from tetris_ecs.view.render.geometry import Box

_SIDE_WIDTH, _SCORES_HEIGHT = 232, 160
_HEAD_HEIGHT, _BOT_WIDTH = 136, 96


class HomeRegions(NamedTuple):
    """The boxes of the home screen's parts."""

    logo: Box
    bot: Box
    scores: Box
    sections: Box
    bar: Box
    tabs: Box
    tiles: Box


def landscape_regions(page: Box, *, has_tabs: bool) -> HomeRegions:
    """The sections in a column at the left, over the bot's game, and the tiles beside them."""
    side = page._replace(width=_SIDE_WIDTH)
    main = page.trimmed(left=_SIDE_WIDTH + (40 if page.width > 1000 else 24))
    tabs, tiles = main._replace(y=main.y + 72, height=36), main.trimmed(top=124)
    return HomeRegions(
        logo=side.inset(4),
        bot=side.trimmed(top=84, bottom=_SCORES_HEIGHT + 8),
        scores=side.trimmed(top=side.height - _SCORES_HEIGHT),
        sections=side.trimmed(top=112),
        bar=main._replace(height=56),
        tabs=tabs,
        tiles=tiles if has_tabs else tiles._replace(y=tabs.y),
    )


def portrait_regions(page: Box, *, has_tabs: bool) -> HomeRegions:
    """The logo, the bot and the scores at the head, the rest in rows, and the tiles under all."""
    head = page._replace(height=_HEAD_HEIGHT)
    width = (head.width - _BOT_WIDTH) / 2  # On each side of the bot.
    bar = page._replace(y=head.bottom + 12, height=56)
    sections = page._replace(y=bar.bottom + 16, height=44)
    tabs = page._replace(y=sections.bottom + 12, height=36)
    return HomeRegions(
        logo=head._replace(width=min(width - 12, 320)).trimmed(left=4, top=20),
        bot=head.centred(_BOT_WIDTH, head.height).trimmed(top=-16, bottom=12),
        scores=head.trimmed(left=head.width - width + 8),
        sections=sections,
        bar=bar,
        tabs=tabs,
        tiles=page.trimmed(top=(tabs if has_tabs else sections).bottom + 16 - page.y),
    )
