"""Gathers the licence of each thing in the archive into one text, or names what has none."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path, PurePath

from tools.archive.contents import is_wanted_file
from tools.archive.python_licences import Licence, library_licence, python_licence, read

LICENCES_FILE = "THIRD-PARTY-LICENCES.txt"
_INTRODUCTION = """\
This game includes the work of others, listed below with their licences. Each licence covers only
the part that it is listed under. The packages are unchanged, apart from what is left out. Each is
in files of its own that you can replace. Their source is published under these names and versions.
"""
_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def licences_of(files: Mapping[str, Path]) -> str:
    """The text of `LICENCES_FILE`. `files` has each file's source, by its name in the archive."""
    owners = {
        path.as_posix(): package
        for package in metadata.distributions()
        for path in package.files or []
    }
    packages = {"pyinstaller": metadata.distribution("pyinstaller")}  # It starts the program.
    others = [python_licence()]
    for name, source in files.items():
        path = PurePath(name)
        # A compiled module is listed in its package under the name of its source.
        if package := owners.get(path.as_posix().replace(".pyc", ".py")) or _owner(source, owners):
            packages[package.name] = package
            if path.suffix == ".ttf":
                others.append(_font_licence(source))
        elif not _is_of_python(path):
            others.append(library_licence(source))
    licences = {*others, *map(_package_licence, packages.values())}
    if unknown := [each.title for each in licences if not each.text]:
        raise SystemExit(f"No licence was found for: {', '.join(sorted(unknown))}")
    ordered = sorted(licences, key=lambda each: each.title.lower())
    return _as_text([*ordered, *_standard_texts(packages.values())])


def _as_text(licences: list[Licence]) -> str:
    rule = "=" * 100
    titles = "".join(f"  {each.title}\n" for each in licences)
    texts = (f"{rule}\n{each.title}\n{rule}\n\n{each.text.strip()}\n" for each in licences)
    return "\n".join([_INTRODUCTION, titles, *texts])


def _owner(
    source: Path, owners: Mapping[str, metadata.Distribution]
) -> metadata.Distribution | None:
    """The package of a file that PyInstaller has put in another place."""
    return owners.get(source.as_posix().rpartition("/site-packages/")[2])


def _is_of_python(path: PurePath) -> bool:
    """Whether a file in the archive is Python itself, or a part of its standard library."""
    top = path.name if "lib-dynload" in path.parts else path.parts[0]
    name = top.partition(".")[0]
    is_module = name in sys.stdlib_module_names or name.startswith("_sysconfigdata")
    if path.suffix.lower() == ".dll":  # zlib.dll and sqlite3.dll only share a module's name.
        is_module = False
    return is_module or bool(re.fullmatch(r"(lib)?python\d*|base_library", name, re.IGNORECASE))


def _package_licence(package: metadata.Distribution) -> Licence:
    texts = [
        read(Path(str(path.locate())))
        for path in package.files or []
        if _LICENCE_NAME.match(path.name)
        and path.suffix not in (".py", ".pyc")
        and is_wanted_file(path)
    ]
    declared = "".join(package.metadata.get_all("License") or [])
    if not texts and "\n" in declared:  # arcade has the whole text there, and not in a file.
        texts = [declared]
    if texts and (parts := sorted(set(_parts_of(package)))):
        listed = (" ".join(filter(None, part)) for part in parts)
        texts.append("\n  ".join(["It is built from these, under the licences named:", *listed]))
    return Licence(f"{package.name} {package.version}", "\n\n".join(texts))


def _parts_of(package: metadata.Distribution) -> Iterator[tuple[str, str, str]]:
    """The name, licence and authors of what a package's bill of materials says is compiled in."""
    for path in package.files or []:
        if path.match("*.dist-info/sboms/*.json"):
            for part in json.loads(path.read_text("utf-8")).get("components", []):
                terms = " AND ".join(
                    each.get("expression") or each["license"].get("id", "")
                    for each in part.get("licenses", [])
                )
                name = f"{part['name']} {part.get('version', '')}"
                yield name, terms and f"[{terms}]", part.get("author", "")


def _font_licence(font: Path) -> Licence:
    """The licence of a font. arcade ships none, but a font's file names its own."""
    from fontTools.ttLib import TTFont  # Only the build's environment has it.

    with TTFont(font) as opened:
        notice, family, terms = (opened["name"].getDebugName(key) or "" for key in (0, 1, 13))
    is_known = "SIL Open Font License, Version 1.1" in terms
    text = f"{' '.join(notice.split())}\n\nIts licence is OFL-1.1, whose text is below."
    return Licence(f"The font {family}", text if is_known else "")


def _standard_texts(packages: Iterable[metadata.Distribution]) -> Iterator[Licence]:
    """The text of each standard licence that the parts above have only named."""
    names = {"Apache-2.0", "OFL-1.1"}  # Those of OpenSSL and of the fonts.
    for package in packages:
        for _, terms, _ in _parts_of(package):
            names.update(re.findall(r"[\w.-]+", terms))
    for path in sorted(metadata.files("spdx") or []):
        # The GPL and the LGPL are named only as one choice among others.
        if path.suffix == ".txt" and path.stem in names and "GPL" not in path.stem:
            yield Licence(f"The standard text of {path.stem}", read(Path(str(path.locate()))))
