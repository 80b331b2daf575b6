"""The steps of a build: python3 tools/run.py build [--quick]"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tools.archive.freezing import freeze
from tools.archive.libraries import oldest_glibc
from tools.archive.packing import pack
from tools.archive.target import DIST, archive_path, folder_name


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="tools/run.py build", description="Make this system's archive, in dist/."
    )
    parser.add_argument("--quick", action="store_true", help="compress less, and sooner")
    is_quick = parser.parse_args().quick
    archive, folder = archive_path(), DIST / folder_name()
    archive.unlink(missing_ok=True)  # So that a failed build never leaves the last one's archive.
    shutil.rmtree(folder, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=DIST) as work:
        print("Freezing the game.", flush=True)
        freeze(folder, Path(work))
    print("Compressing it.", flush=True)
    pack(folder, archive, is_quick=is_quick)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")
    if sys.platform == "linux":
        print(f"It needs glibc {oldest_glibc(folder)} or later.")


if __name__ == "__main__":
    main()
