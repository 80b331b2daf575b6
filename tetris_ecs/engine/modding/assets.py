"""A mod's pictures and sounds. Each is only the name of a file until it is drawn or played."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from tetris_ecs.engine.ecs.codecs import NOT_HASHED
from tetris_ecs.engine.modding.sound_files import check_sound
from tetris_ecs.rules.errors import TetrisError, quote

ASSETS = "assets"
MOST_IMAGE_SIDE = 4096
ASSET_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".ogg", ".wav")
_IMAGE_FORMATS = ("PNG", "JPEG", "GIF")

_are_left_behind = ContextVar("assets are left behind", default=False)


@contextlib.contextmanager
def allow_missing_assets() -> Iterator[None]:
    """A context for loading a mod whose pictures and sounds may be missing.

    Its game plays the same without them.
    """
    token = _are_left_behind.set(True)
    try:
        yield
    finally:
        _are_left_behind.reset(token)


@dataclass(frozen=True)
class Image:
    """A mod's picture file.

    It is made by `mod.image`, and drawn by `canvas.image`, in a `Look` or on a `Card`.
    """

    path: str = field(metadata=NOT_HASHED)

    def pixels(self) -> tuple[tuple[int, int], bytes]:
        """The picture's size, and its rows from the top as RGBA that is premultiplied by alpha."""
        import PIL.Image  # Slow to import, and only drawing needs it.

        try:
            with PIL.Image.open(self.path, formats=_IMAGE_FORMATS) as picture:
                if max(picture.size) > MOST_IMAGE_SIDE:
                    raise ValueError(f"it is past the limit of {MOST_IMAGE_SIDE} pixels each way")
                return picture.size, picture.convert("RGBA").convert("RGBa").tobytes()
        except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError) as error:
            is_unknown = isinstance(error, PIL.UnidentifiedImageError)
            cause = "it is not a PNG, a JPEG or a GIF" if is_unknown else error
            raise TetrisError(f"{self.path}: the picture cannot be drawn: {cause}.") from None


@dataclass(frozen=True)
class Sound:
    """A mod's sound file. It is made by `mod.sound`, and played by `board.play`."""

    path: str

    def check(self) -> None:
        """Refuse a file that the speaker could not play. It is not decoded."""
        if not _are_left_behind.get():
            check_sound(Path(self.path))


def check_pictures(assets: Iterable[Image | Sound]) -> None:
    """Raise for the first picture that cannot be drawn. Sounds are checked as they are declared."""
    for asset in assets:
        if isinstance(asset, Image):
            asset.pixels()


def asset_folders(mod_path: str) -> list[Path]:
    """The folders searched for assets: the mod's own, and up to the one that holds `mods`."""
    folders = list(Path(mod_path).absolute().parents) if mod_path else [Path.cwd()]
    names = [folder.name for folder in folders]
    return folders[: names.index("mods") + 2] if "mods" in names[:4] else folders[:1]


def find_asset(file: str | os.PathLike[str], mod_path: str) -> str:
    """The path of an asset. Each of `asset_folders` is searched, its `assets` folder first."""
    if not isinstance(file, str | os.PathLike):
        raise TetrisError(f"{quote(file)} is not a file's name")
    folders = asset_folders(mod_path)
    # Installing a bundle puts the name of that folder in lower case.
    bare = re.sub(rf"(?i)^{ASSETS}[/\\]", "", os.fspath(file))
    for folder in folders:
        for path in (folder / ASSETS / file, folder / file, folder / ASSETS / bare):
            if os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
                return str(path)
    if _are_left_behind.get():
        return str(folders[-1] / ASSETS / file)
    raise TetrisError(f"there is no file {quote(str(file))}. Put it in {folders[-1] / ASSETS}")
