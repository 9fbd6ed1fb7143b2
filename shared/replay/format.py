"""The bytes of a replay, and of one round's tape. Reading checks everything but the play itself."""

import struct
import zlib
from array import array
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from shared.engine.keys import MAX_TICK, TICK_SHIFT, Action, Key
from shared.engine.match import DRAWS_TO_END, Standing, standing_after
from shared.engine.round import Outcome, Tape, Tick, last_tick
from shared.engine.setup import MAX_FIRST_TO, Setup
from shared.text import default_name, printable

MAGIC = b"\x89VSTR\r\n\x1a"
VERSION = 1

MAX_FILE_BYTES = 4_000_000
MAX_BODY_BYTES = 8_000_000  # Once inflated.
MAX_INFLATION = 100  # Real play inflates 2 to 5 times.
MAX_KEYS = 2_000_000
MAX_KEYS_ON_A_TICK = 2000
MAX_ATTACKS = 100_000
MAX_ROUNDS = 2 * MAX_FIRST_TO * DRAWS_TO_END
_LAST_DATE = 2**32 - 1

_HEADER = struct.Struct(">8sHII")  # The magic, the version, and the body's length and CRC-32.
_CODE_MASK = (1 << TICK_SHIFT) - 1
_LAST_CODE = max(Action) << 1 | 1

_Hex16 = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
_T = TypeVar("_T")


class ReplayError(Exception):
    """A replay that cannot be used. The text names the cause."""


class Replay(Struct, frozen=True):
    match_id: str  # 16 hex digits.
    setup: Setup
    tapes: Sequence[Tape]
    played_at: int  # Unix seconds.

    @property
    def names(self) -> list[str]:
        return [player.name or default_name(seat) for seat, player in enumerate(self.setup.players)]

    @property
    def standing(self) -> Standing:
        return self.standing_after(len(self.tapes))

    @property
    def played_ms(self) -> int:
        """The length of the rounds, without their countdowns."""
        return sum(max(0, tape.outcome.tick - self.setup.countdown_ms) for tape in self.tapes)

    def standing_after(self, rounds: int) -> Standing:
        return standing_after(self.setup, [tape.outcome for tape in self.tapes[:rounds]])


class _Track(Struct, array_like=True, forbid_unknown_fields=True):
    """One seat's keys as two columns, which deflate far better than pairs do."""

    gaps: Annotated[list[Tick], Meta(max_length=MAX_KEYS)]
    codes: bytes

    def __post_init__(self) -> None:
        if len(self.gaps) != len(self.codes) or max(self.codes, default=0) > _LAST_CODE:
            raise ValueError("each key needs one gap and one known action")
        if sum(self.gaps) > MAX_TICK:
            raise ValueError(f"a key comes after the last tick, {MAX_TICK}")


class _Round(Struct, array_like=True, forbid_unknown_fields=True):
    tracks: Annotated[list[_Track], Meta(min_length=1, max_length=2)]
    ready_ticks: Annotated[list[Tick], Meta(max_length=MAX_ATTACKS)]
    outcome: Outcome
    checksum: _Hex16


class _Body(Struct, forbid_unknown_fields=True):
    match_id: _Hex16
    played_at: Annotated[int, Meta(ge=0, le=_LAST_DATE)]
    setup: Setup
    rounds: Annotated[list[_Round], Meta(min_length=1, max_length=MAX_ROUNDS)]


def pack_tape(tape: Tape) -> bytes:
    return _deflated(_round_of(tape))


def unpack_tape(data: bytes) -> Tape:
    """Raises ReplayError."""
    return _tapes_of([_inflated(data, _Round)])[0]


def encode_replay(replay: Replay) -> bytes:
    rounds = [_round_of(tape) for tape in replay.tapes]
    body = _deflated(_Body(replay.match_id, replay.played_at, replay.setup, rounds))
    return _HEADER.pack(MAGIC, VERSION, len(body), zlib.crc32(body)) + body


def decode_replay(data: bytes) -> Replay:
    """Raises ReplayError."""
    body = _inflated(_unwrapped(data), _Body)
    replay = Replay(body.match_id, body.setup, _tapes_of(body.rounds), body.played_at)
    _check_rounds(replay)
    return replay


def read_replay(path: Path) -> Replay:
    """Raises ReplayError, which leaves it to the caller to name the file."""
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise ReplayError("this is not a replay: it is not even a file")
        with path.open("rb") as file:
            return decode_replay(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise ReplayError(f"the replay cannot be read: {error.strerror}") from error


def _unwrapped(data: bytes) -> bytes:
    """Return the body of a file whose header vouches for it."""
    if not data:
        raise ReplayError("the file is empty: it is not a replay, or it was cut off")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ReplayError("this is not a replay of this game")
    if len(data) < _HEADER.size:
        raise ReplayError(f"the replay is cut off after {len(data)} bytes")
    _, version, length, crc = _HEADER.unpack_from(data)
    if version > VERSION:
        raise ReplayError(
            f"the replay is from a newer game (format {version}, and this one reads {VERSION}): "
            "upgrade to watch it"
        )
    if len(data) > MAX_FILE_BYTES:
        raise ReplayError(f"the replay is too large: the limit is {MAX_FILE_BYTES} bytes")
    body = data[_HEADER.size :]
    intact = zlib.crc32(body) == crc
    if len(body) < length and not intact:
        raise ReplayError(
            f"the replay is cut off: it has {len(data)} of its {_HEADER.size + length} bytes"
        )
    if not intact or len(body) != length or version != VERSION:
        raise ReplayError("the replay was altered or damaged: it does not match its own header")
    return body


def _deflated(value: Struct) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value))


def _inflated(data: bytes, kind: type[_T]) -> _T:
    inflater = zlib.decompressobj()
    most = min(MAX_BODY_BYTES, MAX_INFLATION * max(len(data), 1000))
    try:
        plain = inflater.decompress(data, most + 1)
        if len(plain) > most:
            raise ReplayError(f"the replay is too large: it inflates past {most} bytes")
        if not inflater.eof:
            raise ReplayError("the replay is cut off inside its compressed data")
        return msgspec.msgpack.decode(plain, type=kind)
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = printable(str(error)[:200])
        raise ReplayError(f"the replay was altered or damaged: {cause}") from error


def _round_of(tape: Tape) -> _Round:
    tracks = [_track_of(keys) for keys in tape.keys]
    return _Round(tracks, list(tape.ready_ticks), tape.outcome, tape.checksum)


def _track_of(keys: Sequence[Key]) -> _Track:
    ticks = [0, *(key >> TICK_SHIFT for key in keys)]
    gaps = [tick - previous for previous, tick in pairwise(ticks)]
    return _Track(gaps, bytes(key & _CODE_MASK for key in keys))


def _tapes_of(rounds: list[_Round]) -> list[Tape]:
    if sum(len(track.codes) for round_ in rounds for track in round_.tracks) > MAX_KEYS:
        raise ReplayError(f"the replay is too large: the limit is {MAX_KEYS} key events")
    return [
        Tape(tuple(map(_keys_of, r.tracks)), r.ready_ticks, r.outcome, r.checksum) for r in rounds
    ]


def _keys_of(track: _Track) -> Sequence[Key]:
    if bytes(MAX_KEYS_ON_A_TICK) in bytes(map(bool, track.gaps)):
        raise ReplayError(f"the replay has over {MAX_KEYS_ON_A_TICK} key events on one tick")
    keys = zip(accumulate(track.gaps), track.codes, strict=True)
    return array("I", (tick << TICK_SHIFT | code for tick, code in keys))


def _check_rounds(replay: Replay) -> None:
    seats = len(replay.setup.players)
    for number, tape in enumerate(replay.tapes):
        fits = len(tape.keys) == seats and (tape.outcome.winner or 0) < seats
        too_late = tape.outcome.tick > last_tick(replay.setup) or replay.standing_after(number).over
        if too_late or not fits:
            raise ReplayError(f"the replay was altered: round {number + 1} does not fit its match")
