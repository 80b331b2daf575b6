"""The shared libraries: which to leave to the system, making them smaller, and what they need."""

import re
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

_OF_THE_SYSTEM = (
    # Linux. The graphics driver needs these too, and a new driver fails on an old copy of ours.
    *("libstdc++.so*", "libgcc_s.so*", "libz.so*", "libzstd.so*", "libuuid.so*"),
    *("libx11*.so*", "libxau.so*", "libxdmcp.so*", "libfontconfig.so*", "libfreetype.so*"),
    "libmvec.so*",  # A part of glibc, which works only with the rest of its own version.
    # Windows 10 and later have these, and ignore any copy.
    *("api-ms-win-*.dll", "ucrtbase.dll"),
)


def is_left_to_the_system(path: PurePath) -> bool:
    return any(fnmatchcase(path.name.lower(), pattern) for pattern in _OF_THE_SYSTEM)


def strip(folder: Path) -> None:
    """Remove the symbols for debugging, which are most of a Python that was built from source."""
    if sys.platform == "linux":
        # Pillow's files were patched after they were linked, and `strip` can break such a file.
        patched = {"PIL", "pillow.libs"}
        plain = [
            path
            for path in _libraries(folder)
            if patched.isdisjoint(path.relative_to(folder).parts)
        ]
        subprocess.run(["strip", "--strip-unneeded", *plain], check=True)


def oldest_glibc(folder: Path) -> str:
    """The oldest glibc that has all that the libraries ask for, such as "2.34"."""
    headers = subprocess.check_output(["objdump", "-p", *_libraries(folder)])
    wanted = re.findall(rb"GLIBC_(\d+)\.(\d+)", headers)
    return "{}.{}".format(*max((int(major), int(minor)) for major, minor in wanted))


def _libraries(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if ".so" in path.suffixes and not path.is_symlink())
