"""The sockets: carries bytes between asyncio and the door, and drives its clock."""

import asyncio
import logging
import socket
import ssl
from typing import cast

from server.door import TICK_EVERY_MS, Caller, Door
from server.peer import Mail, Peer
from shared.clock import now_ms
from shared.protocol.limits import HANDSHAKE_MS, MAX_BACKLOG_BYTES, MAX_HANDSHAKES

# After a last word, time for it to arrive. Closing on unread bytes would reset it away.
LINGER_S = 1.0
SHUTDOWN_S = 0.2
ACCEPT_BACKLOG = 128

log = logging.getLogger(__name__)


class TcpServer:
    def __init__(self, door: Door, tls: ssl.SSLContext | None = None) -> None:
        self.door, self.tls = door, tls
        self.links: dict[Peer, Link] = {}
        self.lingering: dict[Link, None] = {}  # Oldest first.
        # One read at a time is in hand, so all links share a buffer.
        self.buffer = bytearray(16_384)
        self._listeners: list[asyncio.Server] = []

    async def listen(self, sockets: list[socket.socket]) -> None:
        loop = asyncio.get_running_loop()
        for sock in sockets:
            listener = loop.create_server(lambda: Link(self), sock=sock, backlog=ACCEPT_BACKLOG)
            self._listeners.append(await listener)
        self._timer = loop.call_later(TICK_EVERY_MS / 1000, self._tick)

    async def close(self) -> None:
        """Tell everyone, and do not wait on anyone."""
        self._timer.cancel()
        for listener in self._listeners:
            listener.close()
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

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(TICK_EVERY_MS / 1000, self._tick)
        self.deliver(self.door.tick(now_ms()))


class Link(asyncio.BufferedProtocol):
    """One connection. It is counted from the first moment, before any TLS handshake."""

    __slots__ = ("_caller", "_early", "_linger", "_securing", "_server", "_transport")

    _caller: Caller

    def __init__(self, server: TcpServer) -> None:
        self._server = server
        self._securing: asyncio.Task[None] | None = None
        self._early = b""  # What was written while TLS was being set up.
        self._linger: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        server = self._server
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_BACKLOG_BYTES)
        # A connection that is reset as it is accepted has no address.
        address = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._caller, mail = server.door.connect(address, now_ms())
        server.links[self._caller] = self
        if server.tls:
            self._transport.pause_reading()
            self._securing = asyncio.create_task(self._secure(server.tls))
        server.deliver(mail)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._server.buffer

    def buffer_updated(self, nbytes: int) -> None:
        server = self._server
        if mail := server.door.receive(self._caller, server.buffer[:nbytes], now_ms()):
            server.deliver(mail)

    def pause_writing(self) -> None:
        """asyncio calls this once the backlog passes its limit."""
        log.info("dropped %s: over %d bytes unread", self._caller.address, MAX_BACKLOG_BYTES)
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
        if len(server.lingering) > MAX_HANDSHAKES:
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
            log.info("dropped %s: TLS failed: %s", self._caller.address, error)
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
