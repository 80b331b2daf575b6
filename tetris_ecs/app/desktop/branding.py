"""The name and the icon that the desktop shows: ours, or those of an exported game."""

import re
import unicodedata

from PIL import Image

from tetris_ecs.app.desktop.icon import TITLE, icon
from tetris_ecs.content.files.bundles import exported_bundle
from tetris_ecs.content.files.folders import PORTABLE, exported_folder
from tetris_ecs.content.files.manifest import DEVICES

ICON_FILE = "icon.png"
LICENCES = re.compile(r"(third-party-)?licen[cs]es?(\.txt|\.md)?", re.IGNORECASE)
_MOST_NAME_BYTES = 100  # An archive's name has two of these, and most disks allow 255.


def program_title() -> str:
    """The title of the window."""
    bundle = exported_bundle()
    return bundle.manifest.name if bundle else TITLE


def program_name() -> str:
    """The name of the program's file, and of its entry in the applications menu."""
    return file_name_for(program_title())


def program_icon(*sides: int) -> list[Image.Image]:
    """The icon of the window at each of these sizes, in pixels."""
    if (folder := exported_folder()) is None:
        return icon(*sides)
    with Image.open(folder.with_name(ICON_FILE)) as picture:
        return [picture.resize((side, side), Image.Resampling.LANCZOS) for side in sides]


def program_id(usual: str = "tetris-ecs") -> str:
    """A plain name by which the desktop tells this program from any other exported game."""
    folder = exported_folder()
    return f"{usual}.game-{folder.name}" if folder else usual


def window_class() -> str:
    """The name by which X11 groups windows, and finds their menu entry. It must be ASCII."""
    return title if (title := program_title()).isascii() else program_id()


def file_name_for(title: str) -> str:
    """A title as the name of a program or a folder, which is valid on every system."""
    shown = (each if each.isprintable() else " " for each in unicodedata.normalize("NFC", title))
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", "".join(shown)).split())
    # A leading dot hides a file, a dash makes it an option, and `_internal` is taken.
    name = name.encode()[:_MOST_NAME_BYTES].decode(errors="ignore").lstrip(".-_ ").rstrip(". ")
    # To Windows, "Con.sole" and "COM¹" are devices too.
    is_device = DEVICES.fullmatch(unicodedata.normalize("NFKC", name).partition(".")[0].strip())
    is_taken = is_device or name.lower() == PORTABLE or LICENCES.fullmatch(name)
    return f"Game {name}".strip() if is_taken or not name else name
