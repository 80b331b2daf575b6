"""The icon inside a Windows program, in a form that can be changed with no compiler.

A build holds each size as a plain bitmap, whose length depends only on its side. So another
picture fits exactly in its place, and nothing else in the program has to move.
"""

import struct

from PIL import Image

SIDES = (16, 24, 32, 48, 64, 256)
_CHECKSUM_AT = 88  # From the start of the PE header.


def ico_file(picture: Image.Image) -> bytes:
    """The `.ico` to build a program with. Pillow's own holds PNGs, whose lengths vary."""
    bitmaps = [_bitmap(picture, side) for side in SIDES]
    listing, offset = struct.pack("<3H", 0, 1, len(SIDES)), 6 + 16 * len(SIDES)
    for side, bitmap in zip(SIDES, bitmaps, strict=True):
        listing += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(bitmap), offset)
        offset += len(bitmap)
    return b"".join([listing, *bitmaps])


def has_changeable_icon(program: bytes) -> bool:
    """Whether a program was built with an icon from `ico_file`."""
    return all(program.count(_bitmap_header(side)) == 1 for side in SIDES)


def with_icon(program: bytes, picture: Image.Image) -> bytes:
    """A program that has a changeable icon, with this picture in its place."""
    changed = bytearray(program)
    for side in SIDES:
        start, bitmap = program.index(_bitmap_header(side)), _bitmap(picture, side)
        changed[start : start + len(bitmap)] = bitmap
    _correct_checksum(changed)
    return bytes(changed)


def pe_header_at(program: bytes | bytearray) -> int:
    """Where a Windows program's main header starts."""
    return int.from_bytes(program[60:64], "little")


def _bitmap_header(side: int) -> bytes:
    """A BITMAPINFOHEADER. An icon's height counts its mask as well as its colours."""
    return struct.pack("<I2i2H24x", 40, side, 2 * side, 1, 32)


def _bitmap(picture: Image.Image, side: int) -> bytes:
    """One size of an icon: its colours, and a mask of what is clear. Both start at the bottom."""
    scaled = picture.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
    is_clear = scaled.getchannel("A").point([255] + [0] * 255, "1")
    row_bytes = (side + 31) // 32 * 4
    colors, mask = scaled.tobytes("raw", "BGRA", 0, -1), is_clear.tobytes("raw", "1", row_bytes, -1)
    return _bitmap_header(side) + colors + mask


def _correct_checksum(program: bytearray) -> None:
    """Work out the header's checksum again, since virus scanners distrust a wrong one."""
    place = pe_header_at(program) + _CHECKSUM_AT
    program[place : place + 4] = bytes(4)
    # Adding up 16-bit words, with each carry added back in, is taking this remainder.
    total = int.from_bytes(program, "little") % 0xFFFF or 0xFFFF
    program[place : place + 4] = (total + len(program)).to_bytes(4, "little")
