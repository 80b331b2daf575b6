"""Finds the licences of Python and of the libraries that it brings, such as OpenSSL and SQLite.

Where they are depends on who built Python: python.org, conda, Homebrew or a Linux distribution.
"""

import functools
import json
import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_PYTHON = Path(sys.base_prefix).resolve()
# For libraries that are installed with no file of terms beside them, as by python.org.
_KNOWN_TERMS = {
    r"(lib)?sqlite3\b": "SQLite is in the public domain.",
    r"lib(ssl|crypto)(-3|\.3|\.so\.3)\b": "OpenSSL's licence is Apache-2.0, whose text is below.",
    r"(libffi-\d+|vcruntime140(_1)?|msvcp140)\.dll": "Python's entry gives its terms.",
}


class Licence(NamedTuple):
    """The name of a part of the archive, and its terms. `text` is empty if none were found."""

    title: str
    text: str


def read(*paths: Path) -> str:
    """The text of those files that exist."""
    texts = (path.read_text("utf-8", "replace") for path in paths if path.is_file())
    return "\n\n".join(texts)


def python_licence() -> Licence:
    standard_library = Path(sysconfig.get_path("stdlib"))
    text = read(standard_library / "LICENSE.txt", *sorted(_PYTHON.glob("LICENSE*.txt")))
    text = text or library_licence(standard_library / "os.py").text
    more = "The notices of what Python incorporates: https://docs.python.org/3/license.html"
    return Licence(f"Python {platform.python_version()}", text and f"{text}\n\n{more}")


def library_licence(library: Path) -> Licence:
    """The licence of a file that no Python package has installed."""
    for find in (_from_conda, _from_dpkg, _from_rpm, _from_pacman, _from_homebrew, _from_its_name):
        if (found := find(library)) and found.text:
            return found
    return Licence(str(library), "")


def _from_conda(library: Path) -> Licence | None:
    for record in sorted(_PYTHON.glob("conda-meta/*.json")):
        facts = _conda_facts(record)
        if library.resolve() in {_PYTHON / name for name in facts["files"]}:
            folder = Path(facts["extracted_package_dir"], "info", "licenses")
            # Microsoft gives the same terms as plain text too.
            files = [each for each in folder.rglob("*") if each.suffix not in (".DOCX", ".RTF")]
            return Licence(f"{facts['name']} {facts['version']}", read(*sorted(files)))
    return None


@functools.cache
def _conda_facts(record: Path) -> dict[str, str]:
    return dict(json.loads(record.read_bytes()))


def _from_dpkg(library: Path) -> Licence | None:
    # /lib is a link to /usr/lib, and dpkg knows a file by only one of its two names.
    real = str(library.resolve())
    answer = _ask("dpkg-query", "--search", real, real.removeprefix("/usr"))
    if not answer:
        return None
    package = answer[0].partition(":")[0]
    text = read(Path("/usr/share/doc", package, "copyright"))
    # Debian keeps one copy of each common licence, and its packages only refer to that.
    common = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)
    return Licence(package, "\n\n".join([text, read(*map(Path, sorted(set(common))))]).strip())


def _from_rpm(library: Path) -> Licence | None:
    files = _ask("rpm", "--query", "--licensefiles", "--file", str(library))
    return _licence_in(library, map(Path, files))


def _from_pacman(library: Path) -> Licence | None:
    owners = _ask("pacman", "--query", "--quiet", "--owns", str(library))
    return _licence_in(
        library, (f for o in owners for f in Path("/usr/share/licenses", o).glob("*"))
    )


def _licence_in(library: Path, files: Iterable[Path]) -> Licence:
    return Licence(library.name, read(*sorted(files)))


def _from_homebrew(library: Path) -> Licence | None:
    for keg in library.resolve().parents:  # Such as Cellar/openssl@3/3.4.0.
        if keg.parent.parent.name == "Cellar":
            return _licence_in(library, [*keg.glob("LICEN[CS]E*"), *keg.glob("COPYING*")])
    return None


def _from_its_name(library: Path) -> Licence | None:
    for pattern, terms in _KNOWN_TERMS.items():
        if re.match(pattern, library.name, re.IGNORECASE):
            return Licence(library.name, terms)
    return None


def _ask(*command: str) -> list[str]:
    """The lines that a program prints, or none if this system lacks it."""
    try:
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    except OSError:
        return []
