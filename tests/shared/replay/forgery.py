"""Writes replay files from plain values with the `msgpack` package, as docs/replays.md says to."""

import struct
import zlib

import msgpack

from shared.replay.format import encode_replay

HEADER_BYTES = 18


def wrapped(body, version=1):
    return b"\x89VSTR\r\n\x1a" + struct.pack(">HII", version, len(body), zlib.crc32(body)) + body


def file_of(values):
    return wrapped(zlib.compress(msgpack.packb(values)))


def values_of(replay):
    return msgpack.unpackb(zlib.decompress(encode_replay(replay)[HEADER_BYTES:]))


def forged(replay, path, value):
    """Return a well-formed file in which the value at `path` has been changed."""
    values = inner = values_of(replay)
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return file_of(values)


def paths_in(values, path=()):
    """Yield the path to every value, and to the first few items of every list."""
    if isinstance(values, dict | list):
        for step in values if isinstance(values, dict) else range(min(4, len(values))):
            yield (*path, step)
            yield from paths_in(values[step], (*path, step))
