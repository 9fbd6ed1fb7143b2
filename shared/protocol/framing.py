"""Turns messages into a byte stream and back: a preamble, then length-prefixed msgpack."""

from typing import Generic, TypeVar

import msgspec

from shared.protocol.errors import PeerError
from shared.protocol.limits import MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES
from shared.protocol.messages import ClientMessage, ServerMessage
from shared.text import printable

VERSION = 1
MAGIC = b"TETRIS"
# Both ends open with this. It never changes shape, so any two versions can tell each other apart.
PREAMBLE = MAGIC + VERSION.to_bytes(2)

M = TypeVar("M")

_encode = msgspec.msgpack.Encoder().encode
_from_bytes = int.from_bytes


class Direction(Generic[M]):
    """One way of a connection. Reports are tiny and frequent, so their prefix is shorter."""

    def __init__(self, sender: str, kind: object, prefix_bytes: int, limit: int) -> None:
        self.sender, self.prefix_bytes, self.limit = sender, prefix_bytes, limit
        self.decoder: msgspec.msgpack.Decoder[M] = msgspec.msgpack.Decoder(kind)

    def frame(self, message: M) -> bytes:
        body = _encode(message)
        return len(body).to_bytes(self.prefix_bytes) + body


TO_SERVER = Direction[ClientMessage]("client", ClientMessage, 2, MAX_CLIENT_MESSAGE_BYTES)
TO_CLIENT = Direction[ServerMessage]("server", ServerMessage, 4, MAX_SERVER_MESSAGE_BYTES)


class Reader(Generic[M]):
    """Takes bytes cut anywhere, and returns whole, checked messages."""

    __slots__ = ("_direction", "_greeted", "_pending")

    def __init__(self, direction: Direction[M]) -> None:
        self._direction = direction
        self._pending = bytearray()
        self._greeted = False

    def feed(self, data: bytes | bytearray) -> list[M]:
        """Raises PeerError, after which the stream cannot be read further."""
        direction, pending, start = self._direction, self._pending, 0
        if pending:  # Seldom: as a rule, messages arrive whole.
            pending += data
            data = pending
        if not self._greeted:
            self._greeted = self._has_preamble(data)
            start = len(PREAMBLE) if self._greeted else 0
        messages, available = [], len(data)
        while self._greeted and (body := start + direction.prefix_bytes) <= available:
            size = _from_bytes(data[start:body])
            if size > direction.limit:
                raise PeerError(f"a message of {size} bytes; the limit is {direction.limit}")
            if body + size > available:
                break
            start = body + size
            try:
                messages.append(direction.decoder.decode(data[body:start]))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise PeerError(f"a malformed message: {printable(str(error))[:200]}") from error
        if pending:
            del pending[:start]
        elif start < available:
            pending += data[start:]
        return messages

    def _has_preamble(self, data: bytes | bytearray) -> bool:
        head, sender = data[: len(PREAMBLE)], self._direction.sender
        if not MAGIC.startswith(head[: len(MAGIC)]):
            raise PeerError(f"this is not a Tetris {sender}")
        if len(head) == len(PREAMBLE) and head != PREAMBLE:
            raise PeerError(
                f"the {sender} speaks protocol version {_from_bytes(head[len(MAGIC) :])}, "
                f"not {VERSION}; install the same release on both machines"
            )
        return head == PREAMBLE
