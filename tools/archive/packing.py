"""Compresses the built folder into one file, and holds that to its limit of size."""

import lzma
import stat
import tarfile
import zipfile
from pathlib import Path

MOST_BYTES = 50_000_000


def pack(folder: Path, archive: Path, *, is_quick: bool = False) -> None:
    """Write a `.zip` or a `.tar.xz`, with the folder at its top. One that is too big is refused."""
    if archive.suffix == ".zip":
        _write_zip(folder, archive, 1 if is_quick else 9)
    else:
        _write_tar(folder, archive, 1 if is_quick else 6)
    if (size := archive.stat().st_size) > MOST_BYTES:
        archive.unlink()
        raise SystemExit(f"The archive came to {size:,} bytes, and the limit is {MOST_BYTES:,}.")


def _write_tar(folder: Path, archive: Path, level: int) -> None:
    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    with lzma.open(archive, "wb", preset=level) as xz, tarfile.open(fileobj=xz, mode="w") as tar:
        tar.add(folder, folder.name, filter=without_owner)


def _write_zip(folder: Path, archive: Path, level: int) -> None:
    with zipfile.ZipFile(
        archive, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as zipped:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                # zipfile would store what the link leads to, which breaks a Mac app's signature.
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                zipped.writestr(link, str(path.readlink()))
            else:
                zipped.write(path, name)
