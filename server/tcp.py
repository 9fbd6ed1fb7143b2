"""The sockets: carries bytes between asyncio and the door, and drives its clock."""

import asyncio
import contextlib
import logging
import socket
import ssl
from functools import partial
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
                    with contextlib.suppress(OSError):  # It may have been reset already.
                        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    await loop.connect_accepted_socket(partial(Link, self, address[0]), sock)
                except OSError as error:
                    log.info("could not accept a connection: %s", error)
                    await asyncio.sleep(ACCEPT_RETRY_S)

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(TICK_EVERY_MS / 1000, self._tick)
        self.deliver(self.door.tick(now_ms()))


class Link(asyncio.BufferedProtocol):
    """One connection. It is counted from the first moment, before any TLS handshake."""

    __slots__ = ("_address", "_caller", "_early", "_linger", "_securing", "_server", "_transport")

    _caller: Caller

    def __init__(self, server: TcpServer, address: str) -> None:
        self._server, self._address = server, address
        self._securing: asyncio.Task[None] | None = None
        self._early = b""  # What was written while TLS was being set up.
        self._linger: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        server = self._server
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_BACKLOG_BYTES)
        self._caller, mail = server.door.connect(self._address, now_ms())
        server.links[self._caller] = self
        if server.tls:
            self._transport.pause_reading()
            self._securing = asyncio.create_task(self._secure(server.tls))
        server.deliver(mail)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._server.buffer

    def buffer_updated(self, nbytes: int) -> None:
        server = self._server
        if mail := server.door.receive(self._caller, server.buffer[:nbytes].tobytes(), now_ms()):
            server.deliver(mail)

    def pause_writing(self) -> None:
        """asyncio calls this once the backlog passes its limit."""
        log.info("dropped %s: over %d bytes unread", self._address, MAX_BACKLOG_BYTES)
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        server = self._server
        server.links.pop(self._caller, None)
        server.lingering.pop(self, None)
        if self._linger:
            self._linger.cancel()
        server.deliver(server.door.disconnect(self._caller, now_ms()))

    def write(self, data: bytes) -> None:
        if self._securing:
            self._early += data
        elif not self._transport.is_closing():
            self._transport.write(data)

    def hang_up(self) -> None:
        server = self._server
        del server.links[self._caller]
        server.lingering[self] = None
        self._linger = asyncio.get_running_loop().call_later(LINGER_S, self.abort)
        if not self._securing:
            self._finish_writing()
        if len(server.lingering) > server.door.max_handshakes:
            next(iter(server.lingering)).abort()

    def abort(self) -> None:
        self._server.lingering.pop(self, None)
        self._transport.abort()

    def _finish_writing(self) -> None:
        if not self._transport.can_write_eof():
            self._transport.close()
            return
        try:
            self._transport.write_eof()
        except OSError:
            self.abort()

    async def _secure(self, tls: ssl.SSLContext) -> None:
        loop, secured = asyncio.get_running_loop(), None
        try:
            if not self._transport.is_closing():
                secured = await loop.start_tls(
                    self._transport,
                    self,
                    tls,
                    server_side=True,
                    ssl_handshake_timeout=HANDSHAKE_MS / 1000,
                )
        except OSError as error:
            log.info("dropped %s: TLS failed: %s", self._address, str(error) or "it hung up")
        if secured is None:
            self.abort()
            self.connection_lost(None)  # asyncio leaves this out when the handshake fails.
            return
        self._transport, self._securing = secured, None
        secured.set_write_buffer_limits(MAX_BACKLOG_BYTES)
        self.write(self._early)
        self._early = b""
        if self._linger:
            self._finish_writing()
