"""Small stand-ins for the builds of the three systems, and a way to run as what they export."""

import hashlib
import io
import plistlib
import stat
import struct
import sys
import tarfile
import zipfile

from PIL import Image

from tests.support import ROOT
from tetris_ecs.app.desktop.exe_icon import ico_file

APPENDED = b"PyInstaller's archive MEI\014\013\012\013\016"
LICENCES = "THIRD-PARTY-LICENCES.txt"
CORNERS = {
    "bundle.toml": 'id = "c1"\nname = "Corners"\nabout = "Fill them."\nauthor = "Ann"',
    "modes/rush.toml": 'name = "Rush"\nsize = [6, 9]\nmods = ["bonus"]',
    "mods/bonus.py": (
        "from tetris_ecs import *\nmod = Mod()\n"
        "@mod.on(PieceLocked)\ndef pay(board, event): board[Tally].score += 1000\n"
    ),
}


class Link(str):
    """The target of a symbolic link."""


class Program(bytes):
    """A file that can be run."""


def exe(subsystem, icon=None):
    icon = ico_file(Image.new("RGBA", (8, 8), "blue")) if icon is None else icon
    header = b"PE\0\0".ljust(92, b"\0") + struct.pack("<H", subsystem)
    return b"MZ".ljust(60, b"\0") + struct.pack("<I", 64) + header + icon + APPENDED


def _package(folder):
    return {
        f"{folder}/tetris_ecs/_resources/export.toml": (
            ROOT / "resources/export.toml"
        ).read_bytes(),
        f"{folder}/tetris_ecs/__init__.py": b"code",
    }


def _signed_app():
    files = _package("Resources") | {"Resources/icon.icns": b"ours"}
    files["Resources/lib"] = Link("../Frameworks/lib")
    plain = {name: data for name, data in files.items() if isinstance(data, bytes)}
    seal = {
        "files": {name: hashlib.sha1(data).digest() for name, data in plain.items()},
        "files2": {name: {"hash2": hashlib.sha256(data).digest()} for name, data in plain.items()},
    }
    seal["files2"] |= {"Resources/lib": {"symlink": "../Frameworks/lib"}}
    seal["files2"] |= {"Frameworks/lib": {"cdhash": b"signed apart"}}
    facts = {"CFBundleExecutable": "tetris-ecs", "CFBundleIconFile": "icon.icns", "Kept": True}
    signed = {"Info.plist": facts, "_CodeSignature/CodeResources": seal}
    signed = {name: plistlib.dumps(each) for name, each in signed.items()}
    signature = b"".join(hashlib.sha256(data).digest() for data in signed.values())
    files |= signed | {"MacOS/tetris-ecs": Program(APPENDED + signature)}
    files["Frameworks/lib"] = Program(b"library")
    return {f"Tetris ECS.app/Contents/{name}": data for name, data in files.items()}


def files_for(system):
    """The files in the top folder of a build."""
    if system == "macos":
        return _signed_app() | {LICENCES: b"theirs"}
    files = _package("_internal") | {LICENCES: b"theirs"}
    if system == "windows":
        return {"tetris-ecs.exe": exe(3), "Tetris ECS.exe": exe(2)} | files
    libraries = {"_internal/libs/a.so": Program(b"a"), "_internal/a.so": Link("libs/a.so")}
    return files | libraries | {"tetris-ecs": Program(b"\x7fELF" + APPENDED)}


def fake_build(folder, system="linux", changes=None):
    """Write a build's archive. A change to None leaves a file out."""
    top = f"tetris-ecs-1.0.0-{system}-x86_64"
    files = files_for(system) | (changes or {})
    files = {f"{top}/{name}": data for name, data in files.items() if data is not None}
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (top + (".tar.xz" if system == "linux" else ".zip"))
    (_write_tar if system == "linux" else _write_zip)(path, files)
    return path


def _mode_of(data):
    return 0o755 if isinstance(data, Program) else 0o644


def _write_tar(path, files):
    with tarfile.open(path, "w:xz", preset=0) as archive:
        archive.add(path.parent, path.name.removesuffix(".tar.xz"), recursive=False)
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(data, Link):
                entry.type, entry.linkname, data = tarfile.SYMTYPE, data, b""
            entry.size, entry.mode = len(data), _mode_of(data)
            archive.addfile(entry, io.BytesIO(data))


def _write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            kind = stat.S_IFLNK if isinstance(data, Link) else stat.S_IFREG
            entry.external_attr = (kind | _mode_of(data)) << 16
            archive.writestr(entry, data)


def _typed(data, mode):
    return Program(data) if mode & stat.S_IXUSR else data


def files_in(path):
    """An archive's files, as `files_for` would give them, but with the top folder."""
    if path.suffix != ".zip":
        with tarfile.open(path) as archive:
            return {
                each.name: Link(each.linkname)
                if each.issym()
                else _typed(archive.extractfile(each).read(), each.mode)
                for each in archive
                if not each.isdir()
            }
    with zipfile.ZipFile(path) as archive:
        found = [(e.filename, archive.read(e), e.external_attr >> 16) for e in archive.infolist()]
    return {
        name: Link(data.decode()) if stat.S_ISLNK(mode) else _typed(data, mode)
        for name, data, mode in found
    }


def unpack(archive, folder):
    """Unpack a build or an export, and return the file that `sys.executable` would name."""
    files = files_in(archive)
    for name, data in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(data) if isinstance(data, Link) else path.write_bytes(data)
    programs = (
        name for name, data in files.items() if isinstance(data, bytes) and APPENDED in data
    )
    return folder / next(programs)


def run_as(monkeypatch, executable):
    """Pretend that this process is that frozen program."""
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(executable))
