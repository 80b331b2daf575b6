"""Checks and decodes sound files, which are Ogg Vorbis or WAV.

The decoder, miniaudio, takes up to 0.3 s to import, and is written in C that trusts its input. So
a file is checked here first, and a game with no speaker never imports it.
"""

import io
import struct
import wave
import zlib
from array import array
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

MOST_SOUND_BYTES = 64 << 20
MOST_SOUND_SECONDS = 600
MOST_RATE = 48_000  # A file with more samples a second is played with this many.
_CHUNK_FRAMES = 1 << 15  # Few enough that no frame notices the wait while a chunk is copied.
_REMEDY = tr("Save it as Ogg Vorbis or as a 16-bit WAV, in mono or stereo.")

# The start of each page of an Ogg file (RFC 3533): its mark, its flags, the frames so far, its
# number, its checksum, and how many segments it has.
_PAGE = struct.Struct("<4sxBq4xIIB")
_CHECKSUM_AT, _IS_LAST_PAGE = 22, 4
_VORBIS = struct.Struct("<7s4xBI")  # The start of the first page's contents.
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class SoundHeader(NamedTuple):
    """The form and the length of a sound. A frame is one sample for each channel."""

    channels: int
    rate: int  # Frames a second.
    frames: int

    @property
    def seconds(self) -> float:
        return self.frames / self.rate


class DecodedSound(NamedTuple):
    """A sound as samples of 16 bits, with those of its channels in turn."""

    channels: int
    rate: int
    samples: "array[int]"


def check_sound(path: Path) -> SoundHeader:
    """A sound's header. A file that is damaged, of another format or past a limit is refused."""
    return _read(path)[1]


def decode_sound(path: Path, like: DecodedSound | None = None) -> DecodedSound:
    """All of a sound's samples, with its own channels and rate or with those of `like`."""
    import miniaudio

    data, header = _read(path)
    channels, rate = like[:2] if like else (header.channels, min(header.rate, MOST_RATE))
    samples, wanted = array("h"), channels * (header.frames * rate // header.rate)
    try:
        # In chunks, so that a file which understates its length cannot fill the memory.
        for chunk in miniaudio.stream_memory(
            data, nchannels=channels, sample_rate=rate, frames_to_read=_CHUNK_FRAMES
        ):
            samples += chunk[: wanted - len(samples)]
            if len(samples) == wanted:
                break
    except miniaudio.MiniaudioError:
        samples = array("h")
    if not samples:
        raise _refusal(path, tr("it is damaged"))
    return DecodedSound(channels, rate, samples)


def repitched(sound: DecodedSound, semitones: int) -> DecodedSound:
    """A sound played faster or slower, so that it is higher or lower. Its rate stays the same."""
    import miniaudio

    channels, rate, samples = sound
    form, faster = miniaudio.SampleFormat.SIGNED16, max(1, round(rate * 2 ** (semitones / 12)))
    data = miniaudio.convert_frames(form, channels, faster, samples.tobytes(), form, channels, rate)
    return DecodedSound(channels, rate, array("h", data) or samples)


def _refusal(path: Path, cause: object, remedy: str = _REMEDY) -> TetrisError:
    problem = tr("{path} cannot be played: {reason}.", path=path, reason=cause)
    return TetrisError(tr_join(" ", (problem, remedy)))


def _read(path: Path) -> tuple[bytes, SoundHeader]:
    try:
        if path.stat().st_size > MOST_SOUND_BYTES:
            raise _refusal(
                path, tr("it is larger than the limit of {most} MiB", most=MOST_SOUND_BYTES >> 20)
            )
        header = _header_of(data := path.read_bytes())
    except OSError as error:
        raise _refusal(path, error.strerror, tr("Check the file.")) from None
    except ValueError as error:
        raise _refusal(path, error) from None
    if header.channels not in (1, 2):
        raise _refusal(path, tr("it has {channels} channels", channels=header.channels))
    if header.frames <= 0 or not header.rate:
        raise _refusal(path, tr("it is empty"))
    if header.seconds > MOST_SOUND_SECONDS:
        cause = tr("it is longer than the limit of {most} minutes", most=MOST_SOUND_SECONDS // 60)
        raise _refusal(path, cause, tr("Shorten it."))
    return data, header


def _header_of(data: bytes) -> SoundHeader:
    """A file's header, by what it holds and not by its name. A `ValueError` says what is amiss."""
    if data.startswith(b"OggS"):
        return _ogg_header(data)
    if data.startswith(b"RIFF"):
        return _wav_header(data)
    if data.startswith((b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")):
        raise ValueError(tr("it is an MP3, which cannot loop without a gap"))
    raise ValueError(tr("it is neither Ogg Vorbis nor WAV"))


def _wav_header(data: bytes) -> SoundHeader:
    try:
        with wave.open(io.BytesIO(data)) as file:
            channels, width, rate, frames, *_ = file.getparams()
    except (EOFError, RuntimeError, wave.Error):
        raise ValueError(tr("it is damaged, or is an unusual kind of WAV")) from None
    if width > 2:
        raise ValueError(tr("its samples have {bits} bits", bits=8 * width))
    # A program that writes as it records states the greatest length that there can be.
    return SoundHeader(channels, rate, min(frames, len(data) // (channels * width)))


def _ogg_header(data: bytes) -> SoundHeader:
    """The header of an Ogg file, once the checksum of each page is known to be right."""
    start = flags = frames = count = 0
    try:
        while not flags & _IS_LAST_PAGE:
            mark, flags, frames, number, checksum, segments = _PAGE.unpack_from(data, start)
            contents = start + _PAGE.size + segments
            end = contents + sum(data[start + _PAGE.size : contents])
            if (mark, number, checksum) != (b"OggS", count, _page_checksum(data[start:end])):
                raise ValueError(tr("it is damaged, or has been cut short"))
            if not count:
                codec, channels, rate = _VORBIS.unpack_from(data, contents)
                if codec != b"\x01vorbis":
                    raise ValueError(tr("it is Ogg Opus, or another Ogg that is not Vorbis"))
            start, count = end, count + 1
    except struct.error:
        raise ValueError(tr("it has been cut short")) from None
    return SoundHeader(channels, rate, frames)


def _page_checksum(page: bytes) -> int:
    """Ogg's CRC of a page. It is zlib's with every bit reversed, and with none inverted."""
    blanked = page[:_CHECKSUM_AT] + bytes(4) + page[_CHECKSUM_AT + 4 :]
    reversed_crc = zlib.crc32(blanked.translate(_REVERSED_BITS), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{reversed_crc:032b}"[::-1], 2)
