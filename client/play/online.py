"""The whole online client without its socket: bytes and the time go in, and bytes come out.

This module owns the link: the handshake, the room, pings, and coming back after a cut.
"""

from collections.abc import Callable

from msgspec.structs import replace

from client.play.keyboard import Keyboard
from client.play.online_match import OnlineMatch
from client.play.room import LinkState, RoomView
from client.play.server_clock import ServerClock
from client.play.view import View
from shared.engine.events import Event
from shared.engine.keys import PIECE_ACTIONS
from shared.engine.rules import Handling
from shared.protocol import messages as say
from shared.protocol.errors import PeerError
from shared.protocol.framing import PREAMBLE, TO_CLIENT, TO_SERVER, Reader
from shared.protocol.limits import GRACE_MS, HANDSHAKE_MS, SILENCE_MS
from shared.protocol.messages import ClientMessage, ServerMessage
from shared.text import clean_name, printable

# The server may notice a cut this much later than I do, and its grace starts then.
RETRY_FOR_MS = GRACE_MS + SILENCE_MS


class OnlinePlay:
    def __init__(
        self,
        hello: say.Hello,
        handling: Handling,
        prove: Callable[[say.Challenge], bytes] = lambda _: b"",
    ) -> None:
        self.link: LinkState = "connecting"
        self.problem = ""
        self.token = b""
        self.listing: say.Listing | None = None
        self.match: OnlineMatch | None = None
        self.reconnects = self.bytes_sent = self.bytes_received = 0
        self.handling = handling  # For the next match that I say I am ready for.
        self._hello, self._prove = hello, prove
        self._leaving = False
        self._keyboard = Keyboard()
        self._reader = Reader(TO_CLIENT)
        self._outgoing = bytearray()
        self._clock: ServerClock | None = None
        self._room: say.Room | None = None
        self._seat: int | None = None
        self._next_match: OnlineMatch | None = None  # Announced, but with no wells to show yet.
        self._now_ms = self._heard_ms = self._hello_ms = self._cut_ms = 0

    # For whoever holds the socket.

    def link_up(self, now_ms: int) -> None:
        self._reader, self._outgoing = Reader(TO_CLIENT), bytearray(PREAMBLE)
        self._heard_ms = now_ms

    def link_down(self, now_ms: int, cause: str) -> None:
        """The link broke, or could not be made. Try again unless `link` is now "closed"."""
        if self._leaving:
            self.close("")
        elif self.link == "connected":
            self.advance_clock(now_ms)
            self.link, self._cut_ms = "reconnecting", now_ms
            if self.match and self.match.runner:
                self.match.runner.stand_still()
        elif self.link == "connecting":
            self.close(cause)
        elif self.link == "reconnecting" and now_ms - self._cut_ms >= RETRY_FOR_MS:
            self.close("The connection was lost. Check your network, and that the server runs.")

    def is_silent(self, now_ms: int) -> bool:
        patience_ms = HANDSHAKE_MS if self.link == "connecting" else SILENCE_MS
        return now_ms - self._heard_ms > patience_ms

    def receive(self, data: bytes, now_ms: int) -> None:
        self.advance_clock(now_ms)
        self._heard_ms = now_ms
        self.bytes_received += len(data)
        try:
            for message in self._reader.feed(data):
                if self.link != "closed":
                    self._handle(message, now_ms)
        except PeerError as error:
            self.close(f"Cannot play there: {error}. Check the address and the port.")
        self.advance_clock(now_ms)

    def advance_clock(self, now_ms: int) -> None:
        """Play my well on to now, and queue the reports and pings that are due."""
        self._now_ms = now_ms = max(now_ms, self._now_ms)  # Two threads may read the time.
        if self.link != "connected" or self._clock is None:
            return
        if self.match:
            self.match.advance(self._server_ms)
            self._collect_reports()
        if now_ms >= self._clock.next_ping_ms:
            self._send(self._clock.ping(now_ms))

    def next_send_ms(self) -> int | None:
        if self.link != "connected" or self._clock is None:
            return None
        runner = self.match and self.match.runner
        if not runner or (report_ms := runner.next_report_ms) is None:
            return self._clock.next_ping_ms
        return min(report_ms - self._clock.offset_ms, self._clock.next_ping_ms)

    @property
    def has_outgoing(self) -> bool:
        return bool(self._outgoing)

    def take_outgoing(self) -> bytes:
        data = bytes(self._outgoing)
        self._outgoing.clear()
        self.bytes_sent += len(data)
        return data

    def close(self, problem: str) -> None:
        if self.link != "closed":
            self.link, self.problem = "closed", problem
            if self.match and self.match.runner:
                self.match.runner.stand_still()

    # For the player.

    def key(self, seat: int, action: int, pressed: bool, now_ms: int) -> None:
        if action < len(PIECE_ACTIONS):
            self.advance_clock(now_ms)
            self._keyboard.note(action, pressed)
            if self.match:
                self.match.key(action, pressed)

    def advance(self, now_ms: int) -> list[tuple[int, Event]]:
        self.advance_clock(now_ms)
        if not self.match:
            return []
        events = list(self.match.events)
        self.match.events.clear()
        return events

    def view(self) -> View | None:
        return self.match.view(self._server_ms) if self.match else None

    def wake_at(self) -> int | None:
        runner = self.match and self.match.runner
        if not runner or runner.origin_ms is None or self._clock is None:
            return None
        tick = runner.prediction.lane.due if runner.listening else runner.tick + 1
        return runner.origin_ms + tick - self._clock.offset_ms

    def toggle_pause(self, now_ms: int) -> None:
        if self.match and self.match.runner:
            self._say(say.AskPause(self.match.runner.round_id))

    def ready(self) -> None:
        if self._room:
            self._say(say.Ready(self._room.terms, self.handling))

    def change_terms(self, change: say.ChangeTerms) -> None:
        self._say(change)

    def leave(self) -> None:
        """Give up my place. A forfeit's result arrives before the server hangs up."""
        self._leaving = True
        if self.link == "connected":
            self._send(say.Leave())
        else:
            self.close("")

    def room(self) -> RoomView:
        retrying = self.link == "reconnecting"
        return RoomView(
            link=self.link,
            problem=self.problem,
            room=self._room,
            seat=self._seat,
            ping_ms=self._clock.ping_ms if self._clock else None,
            retry_ms_left=max(0, self._cut_ms + GRACE_MS - self._now_ms) if retrying else None,
            pause_askers=self.match.pause_askers if self.match else (),
        )

    @property
    def _server_ms(self) -> int:
        return self._now_ms + (self._clock.offset_ms if self._clock else 0)

    def _handle(self, message: ServerMessage, now_ms: int) -> None:
        match message:
            case say.Challenge():
                self._hello_ms = now_ms
                self._send(replace(self._hello, proof=self._prove(message)))
            case say.Welcome():
                self._welcome(message, now_ms)
            case say.Bye(passing=True) if self.link == "reconnecting":
                pass
            case say.Bye():
                self.close(f"The server says: {printable(message.reason)}.")
            case say.Listing():
                self.listing = message
                self.close("")
            case _ if self._clock is None:
                raise PeerError("news came before the welcome")
            case say.Pong():
                self._clock.pong(message, now_ms, gently=self._piece_is_falling())
            case say.Room():
                self._enter(message)
            case say.MatchStart():
                if not self.match or self.match.mirror.match_id != message.match_id:
                    self._next_match = OnlineMatch(message, self._keyboard)
            case _:
                self._follow_match(message)

    def _welcome(self, welcome: say.Welcome, now_ms: int) -> None:
        if self.link != "connected":  # Otherwise I have only been moved to another room.
            self.reconnects += self.link == "reconnecting"
            self._clock = ServerClock(self._hello_ms, welcome.server_ms, now_ms)
        self.link, self._seat, self.token = "connected", welcome.seat, welcome.token
        if self.token:
            self._hello = say.Hello("rejoin", tokens=(self.token,))

    def _enter(self, room: say.Room) -> None:
        seats = [seat and replace(seat, name=clean_name(seat.name)) for seat in room.seats]
        self._room = replace(room, code=printable(room.code), seats=(seats[0], seats[1]))
        if self._seat is None:
            self._hello = say.Hello("watch", room=room.code)

    def _follow_match(self, message: ServerMessage) -> None:
        match = self._next_match or self.match
        if match is None:
            raise PeerError("news of a match that has not started")
        match.receive(message)
        if match.mirror.wells:
            self.match, self._next_match = match, None
            self._collect_reports()

    def _piece_is_falling(self) -> bool:
        runner = self.match and self.match.runner
        return bool(runner and runner.listening and runner.prediction.well.played_ms)

    def _collect_reports(self) -> None:
        if runner := self.match and self.match.runner:
            for message in runner.outbox:
                self._send(message)
            runner.outbox.clear()

    def _say(self, message: ClientMessage) -> None:
        if self.link == "connected" and self._seat is not None:
            self._send(message)

    def _send(self, message: ClientMessage) -> None:
        self._outgoing += TO_SERVER.frame(message)
