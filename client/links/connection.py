"""Carries an online game over TCP, on a thread of its own so that reports never wait for drawing.

Both threads call the same `OnlinePlay`, one at a time. The connection is itself a `Play`.
"""

import asyncio
import contextlib
import functools
import ssl
import threading
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from client.links.errors import LinkError, explain
from client.plan import Join
from client.play.online import OnlinePlay
from client.play.room import RoomView
from client.play.view import View
from shared.clock import now_ms
from shared.engine.events import Event
from shared.engine.rules import Handling
from shared.protocol.address import Address
from shared.protocol.messages import Challenge, ChangeTerms, Hello
from shared.protocol.password import key_for, proof_of

CONNECT_TIMEOUT_S = 8
RECONNECT_TIMEOUT_S = 3
RETRY_EVERY_S = 0.25
IDLE_POLL_MS = 250
GOODBYE_S = 1


class Connection:
    def __init__(
        self,
        plan: Join,
        hello: Hello,
        handling: Handling,
        wake: Callable[[], None],
        start_server: Callable[[], Address] | None = None,
    ) -> None:
        """`start_server` may block or raise LinkError. What it returns replaces the address."""
        self._plan, self._wake, self._start_server = plan, wake, start_server
        self._key_for = functools.cache(functools.partial(key_for, plan.password))
        self._play = OnlinePlay(hello, handling, self._prove)
        self._lock = threading.Lock()
        # Windows' default loop would take over signals, and must be closed on the main thread.
        self._loop = asyncio.SelectorEventLoop()
        self._transport: asyncio.WriteTransport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    @contextlib.contextmanager
    def state(self) -> Iterator[OnlinePlay]:
        """Borrow the client's state. Whatever it then has to say is sent."""
        with self._lock:
            yield self._play
            if self._play.has_outgoing:
                self._on_network_thread(self._pump)

    def key(self, seat: int, action: int, pressed: bool, now_ms: int) -> None:
        with self.state() as play:
            play.key(seat, action, pressed, now_ms)

    def advance(self, now_ms: int) -> list[tuple[int, Event]]:
        with self.state() as play:
            return play.advance(now_ms)

    def view(self) -> View | None:
        with self._lock:
            return self._play.view()

    def wake_at(self) -> int | None:
        with self._lock:
            return self._play.wake_at()

    def toggle_pause(self, now_ms: int) -> None:
        with self.state() as play:
            play.toggle_pause(now_ms)

    def room(self) -> RoomView:
        with self._lock:
            return self._play.room()

    def ready(self, handling: Handling) -> None:
        with self.state() as play:
            play.handling = handling
            play.ready()

    def change_terms(self, change: ChangeTerms) -> None:
        with self.state() as play:
            play.change_terms(change)

    def close(self) -> None:
        """Tell the server that I am leaving, and wait a moment for its last word."""
        with self.state() as play:
            play.leave()
        self._on_network_thread(self._stop)
        self._thread.join(GOODBYE_S)
        self._on_network_thread(self._task.cancel)

    def _prove(self, challenge: Challenge) -> bytes:
        if not (challenge.nonce and self._plan.password):
            return b""
        return proof_of(self._key_for(challenge.salt), challenge.nonce)

    def _on_network_thread(self, call: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(call)

    # The rest runs on the network thread.

    def _run(self) -> None:
        try:
            with contextlib.suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        except Exception:
            with self._lock:
                self._play.close("A bug in the client broke the connection. Join again.")
            raise
        finally:
            self._loop.close()
            self._wake()

    def _stop(self) -> None:
        self._pump()
        if self._transport is None:
            self._task.cancel()

    async def _stay_connected(self) -> None:
        try:
            if self._start_server:
                self._plan = replace(self._plan, address=self._start_server())
            tls = _tls_context(self._plan)
        except LinkError as error:
            with self._lock:
                self._play.close(str(error))
            return
        while True:
            try:
                await self._converse(tls)
                cause: OSError = ConnectionResetError()
            except OSError as error:
                cause = error
            with self._lock:
                self._play.link_down(now_ms(), explain(cause, self._plan))
                if self._play.link == "closed":
                    return
            self._wake()
            await asyncio.sleep(RETRY_EVERY_S)

    async def _converse(self, tls: ssl.SSLContext | None) -> None:
        first_time = self._play.link == "connecting"
        async with asyncio.timeout(CONNECT_TIMEOUT_S if first_time else RECONNECT_TIMEOUT_S):
            reader, writer = await asyncio.open_connection(
                *self._plan.address, ssl=tls, happy_eyeballs_delay=0.25
            )
        self._transport = writer.transport
        try:
            with self._lock:
                self._play.link_up(now_ms())
            self._pump()
            while data := await reader.read(65_536):
                with self._lock:
                    self._play.receive(data, now_ms())
                self._pump()
                self._wake()
            if self._play.is_silent(now_ms()):
                raise TimeoutError
        finally:
            self._transport = None
            writer.transport.abort()
            await asyncio.sleep(0)  # The socket closes on the loop's next turn.

    def _pump(self) -> None:
        """Send what is due, and set the timer for whatever is due next."""
        if self._timer:
            self._timer.cancel()
        transport, now = self._transport, now_ms()
        if transport is None or transport.is_closing():
            return
        with self._lock:
            self._play.advance_clock(now)
            data, due_ms = self._play.take_outgoing(), self._play.next_send_ms()
            closed, silent = self._play.link == "closed", self._play.is_silent(now)
        transport.write(data)
        if closed:
            transport.close()
        elif silent:
            transport.abort()
        else:
            wait_ms = min(due_ms - now, IDLE_POLL_MS) if due_ms else IDLE_POLL_MS
            self._timer = self._loop.call_later(max(wait_ms, 1) / 1000, self._pump)


def _tls_context(plan: Join) -> ssl.SSLContext | None:
    if not plan.tls:
        return None
    try:
        return ssl.create_default_context(cafile=plan.tls_trust)
    except ssl.SSLError as error:
        raise LinkError(f"{plan.tls_trust} is not a PEM certificate.") from error
    except OSError as error:
        raise LinkError(f"Cannot read {plan.tls_trust}: {error.strerror}.") from error
