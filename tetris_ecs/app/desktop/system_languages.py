"""Asks the system which languages its user reads."""

import ctypes
import os
import sys

_BY_NAME = 8  # MUI_LANGUAGE_NAME, on Windows.


def system_languages() -> list[str]:
    """The user's languages as the system spells them, such as "de_AT.UTF-8", best first."""
    return [*os.environ.get("LANGUAGE", "").split(":"), *_chosen_on_the_desktop()]


def _chosen_on_the_desktop() -> list[str]:
    if sys.platform == "win32":
        count, names = ctypes.c_ulong(), ctypes.create_unicode_buffer(1024)
        size = ctypes.c_ulong(len(names))
        ctypes.windll.kernel32.GetUserPreferredUILanguages(
            _BY_NAME, ctypes.byref(count), names, ctypes.byref(size)
        )
        return "".join(names).replace("\0", " ").split()
    if sys.platform == "darwin":  # An app that Finder starts has no LANG.
        from pyglet.libs.darwin import cocoapy

        listed = cocoapy.ObjCClass("NSLocale").preferredLanguages()
        found = (listed.objectAtIndex_(index) for index in range(listed.count()))
        return [cocoapy.cfstring_to_string(each) for each in found]
    locales = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    return [next(locales, "")]
