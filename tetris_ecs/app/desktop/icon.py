"""The game's title, and its icon: a T whose middle block has eyes, since blocks see."""

from PIL import Image, ImageDraw

TITLE = "Tetris ECS"  # X11 matches the window to its menu entry by this.
_GROUND, _EDGE, _PIECE, _LIGHT = "#0e1018", "#2a2f45", "#b06cf0", "#d9b3ff"
_STACK = ("#5ad1e6", "#f0c93c")
_SIDE = 512  # It is drawn at this size, and scaled down.


def icon(*sides: int) -> list[Image.Image]:
    """The icon at each of these sizes, in pixels."""
    picture = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((8, 8, 503, 503), 104, _GROUND, _EDGE, 10)
    for left, color in zip((58, 328), _STACK, strict=True):
        pen.rounded_rectangle((left, 302, left + 126, 428), 26, color)
    for color, rise in ((_LIGHT, 12), (_PIECE, 0)):
        pen.rounded_rectangle((58, 104 - rise, 454, 230 - rise), 26, color)
        pen.rounded_rectangle((196, 160, 316, 362 - rise), 26, color)
    for x in (206, 306):
        pen.ellipse((x - 42, 124, x + 42, 208), "#ffffff")
        pen.ellipse((x - 22, 158, x + 22, 202), _GROUND)
    return [picture.resize((side, side), Image.Resampling.BOX) for side in sides]
