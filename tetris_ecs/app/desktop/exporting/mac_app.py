"""Gives a Mac app a game's name and icon, and keeps its ad-hoc signature true to its files.

That signature has no key, and is only a chain of hashes: the executable has those of `Info.plist`
and `CodeResources`, which has those of the other files. macOS calls a downloaded app "damaged" if
one of them is wrong, so each is replaced with the hash of the new file.
"""

import hashlib
import io
import plistlib
from xml.parsers.expat import ExpatError

from tetris_ecs.app.desktop.exporting.archives import BuildFile, BuildFiles
from tetris_ecs.app.desktop.exporting.game import GameToExport
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

_INFO, _SEAL = "Info.plist", "_CodeSignature/CodeResources"
_ICON = "icon.icns"


def as_game(old: BuildFiles, added: BuildFiles, game: GameToExport) -> BuildFiles:
    """An app's files, with some added, as this game's. All paths start inside `Contents`."""
    try:
        facts = plistlib.loads(old[_INFO].data)
        new = old | added
        executable = new.pop(f"MacOS/{facts['CFBundleExecutable']}").data
        new.pop(f"Resources/{facts.get('CFBundleIconFile')}", None)
        game.icon.save(icns := io.BytesIO(), "ICNS")
        new[f"Resources/{_ICON}"] = BuildFile(icns.getvalue())
        new[_INFO] = BuildFile(plistlib.dumps(facts | _facts_of(game)))
        if _SEAL in old:
            new[_SEAL] = BuildFile(_sealed(old[_SEAL].data, new))
            for name in (_INFO, _SEAL):
                executable = _with_new_hash(executable, old[name].data, new[name].data)
    except (KeyError, TypeError, ValueError, ExpatError):
        raise TetrisError(tr("The app in this build is damaged. Get another copy of it.")) from None
    return new | {f"MacOS/{game.name}": BuildFile(executable, is_executable=True)}


def _facts_of(game: GameToExport) -> dict[str, str]:
    return {
        "CFBundleName": game.name,
        "CFBundleDisplayName": game.name,
        "CFBundleExecutable": game.name,
        "CFBundleIconFile": _ICON,
        # The Dock, the permissions and the cache of icons all go by this.
        "CFBundleIdentifier": f"local.tetris-ecs.game-{game.identity}",
        "CFBundleShortVersionString": game.manifest.version,
    }


def _sealed(old_seal: bytes, files: BuildFiles) -> bytes:
    """`CodeResources`, with the hashes that the files in `Resources` have now.

    It lists each file twice, since old versions of macOS read only `files`.
    """
    seal = plistlib.loads(old_seal)
    for listing in (seal["files"], seal["files2"]):
        for name in [each for each in listing if each.startswith("Resources/")]:
            if name not in files:
                del listing[name]
    for name, (data, _, is_link) in files.items():
        if name.startswith("Resources/") and not is_link:
            sha1, sha256 = hashlib.sha1(data).digest(), hashlib.sha256(data).digest()
            if seal["files2"].get(name, {}).get("hash2") != sha256:
                seal["files"][name] = sha1
                seal["files2"][name] = {"hash": sha1, "hash2": sha256}
    return plistlib.dumps(seal)


def _with_new_hash(executable: bytes, old: bytes, new: bytes) -> bytes:
    """An executable whose signature has the hash of a new file in place of an old one's."""
    for hashed in (hashlib.sha1, hashlib.sha256):
        executable = executable.replace(hashed(old).digest(), hashed(new).digest())
    return executable
