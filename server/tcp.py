"""The sockets: carries bytes between asyncio and the door, and drives its clock."""

import asyncio
import contextlib
import logging
import socket
import ssl
from typing import cast

from server.door import TICK_EVERY_MS, Caller, Door
from server.peer import Mail, Peer
from shared.clock import now_ms
from shared.protocol.limits import HANDSHAKE_MS, MAX_BACKLOG_BYTES

# After a last word, time for it to arrive. Closing on unread bytes would reset it away.
LINGER_S = 1.0
SHUTDOWN_S = 0.2
ACCEPT_RETRY_S = 0.05

log = logging.getLogger(__name__)


class TcpServer:
    def __init__(self, door: Door, tls: ssl.SSLContext | None = None) -> None:
        self.door, self.tls = door, tls
        self.links: dict[Peer, Link] = {}
        self.lingering: dict[Link, None] = {}  # Oldest first.
        # One read at a time is in hand, so all links share a buffer. TLS reads into slices of
        # it, so it must be a view: a slice of a bytearray would be a copy.
        self.buffer = memoryview(bytearray(16_384))
        self._listeners: list[asyncio.Task[None]] = []

    async def listen(self, sockets: list[socket.socket]) -> None:
        self._listeners = [asyncio.create_task(self._accept(sock)) for sock in sockets]
        self._tick()
        await asyncio.sleep(0)

    async def close(self) -> None:
        """Tell everyone, and do not wait on anyone."""
        self._timer.cancel()
        for listener in self._listeners:
            listener.cancel()
        self.deliver(self.door.close("the server has shut down"))
        for _ in range(20):
            if self.lingering:
                await asyncio.sleep(SHUTDOWN_S / 20)
        for link in list(self.lingering):
            link.abort()
        await asyncio.sleep(0)

    def deliver(self, mail: Mail) -> None:
        for peer, data in mail:
            if link := self.links.get(peer):
                if data is None:
                    link.hang_up()
                else:
                    link.write(data)

    async def _accept(self, listener: socket.socket) -> None:
        """Not `create_server`, which on Windows stops listening after one failed accept."""
        loop = asyncio.get_running_loop()
        with listener:
            listener.setblocking(False)
            while True:
                try:
                    sock, address = await loop.sock_accept(listener)
                except OSError as error:
                    log.info("could not accept a connection: %s", error)
                    await asyncio.sleep(ACCEPT_RETRY_S)
                    continue
                caller, mail = self.door.connect(address[0], now_ms())
                self.links[caller] = Link(self, caller, sock)
                self.deliver(mail)
                await asyncio.sleep(0)  # A flood of callers must not keep the matches waiting.

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(TICK_EVERY_MS / 1000, self._tick)
        self.deliver(self.door.tick(now_ms()))


class Link(asyncio.BufferedProtocol):
    """One connection. It is counted from the first moment, before any TLS handshake."""

    __slots__ = ("_caller", "_early", "_linger", "_opening", "_server", "_socket", "_transport")

    def __init__(self, server: TcpServer, caller: Caller, sock: socket.socket) -> None:
        self._server, self._caller, self._socket = server, caller, sock
        self._transport: asyncio.Transport | None = None  # Until it is open.
        self._early = b""  # What was written before then.
        self._linger: asyncio.TimerHandle | None = None
        self._opening = asyncio.create_task(self._open())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_BACKLOG_BYTES)
        self.write(self._early)
        if self._linger:
            self._finish_writing(self._transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._server.buffer

    def buffer_updated(self, nbytes: int) -> None:
        server = self._server
        if mail := server.door.receive(self._caller, server.buffer[:nbytes].tobytes(), now_ms()):
            server.deliver(mail)

    def pause_writing(self) -> None:
        """asyncio calls this once the backlog passes its limit."""
        log.info("dropped %s: over %d bytes unread", self._caller.address, MAX_BACKLOG_BYTES)
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        server = self._server
        server.links.pop(self._caller, None)
        server.lingering.pop(self, None)
        if self._linger:
            self._linger.cancel()
        server.deliver(server.door.disconnect(self._caller, now_ms()))

    def write(self, data: bytes) -> None:
        if self._transport is None:
            self._early += data
        elif not self._transport.is_closing():
            self._transport.write(data)

    def hang_up(self) -> None:
        server = self._server
        del server.links[self._caller]
        server.lingering[self] = None
        self._linger = asyncio.get_running_loop().call_later(LINGER_S, self.abort)
        if self._transport:
            self._finish_writing(self._transport)
        if len(server.lingering) > server.door.max_handshakes:
            next(iter(server.lingering)).abort()

    def abort(self) -> None:
        self._server.lingering.pop(self, None)
        if self._transport:
            self._transport.abort()
        else:
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)  # This fails the handshake.

    def _finish_writing(self, transport: asyncio.Transport) -> None:
        if transport.is_closing() or not transport.can_write_eof():
            transport.close()
            return
        try:
            transport.write_eof()
        except OSError:
            self.abort()

    async def _open(self) -> None:
        loop, tls = asyncio.get_running_loop(), self._server.tls
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(
                lambda: self,
                self._socket,
                ssl=tls,
                ssl_handshake_timeout=HANDSHAKE_MS / 1000 if tls else None,
            )
        except OSError as error:
            cause = f"{'TLS failed: ' if tls else ''}{str(error) or 'it hung up'}"
            log.info("dropped %s: %s", self._caller.address, cause)
            self.connection_lost(None)  # asyncio calls this only for a link that has opened.
            await asyncio.sleep(0)  # A transport that holds the socket closes it first.
            self._socket.close()
