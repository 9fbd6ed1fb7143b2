"""The whole server without its sockets: bytes and the time go in, and mail comes out.

This module keeps each connection within its limits, and passes its messages on to the lobby.
A connection ends in one of three ways: it breaks or goes silent, and its seat is held; it leaves
or breaks a rule, and is dropped with its seat; or it is turned away before it has one.
"""

import ipaddress
import logging
from collections import Counter

from server.house import House
from server.lobby import Lobby
from server.lock import Lock
from server.peer import Mail, Peer, bundled, dismiss, mail_to
from shared.protocol import limits
from shared.protocol import messages as say
from shared.protocol.errors import PeerError
from shared.protocol.framing import PREAMBLE, TO_SERVER, Reader
from shared.protocol.limits import Allowance
from shared.protocol.messages import ClientMessage

TICK_EVERY_MS = 100

log = logging.getLogger(__name__)

_LOOPBACK = "loopback"


class Caller(Peer):
    __slots__ = (
        "admitted",
        "challenge",
        "deadline_ms",
        "hello",
        "keys",
        "messages",
        "origin",
        "reader",
    )

    def __init__(self, address: str, challenge: say.Challenge, now_ms: int) -> None:
        super().__init__(address)
        self.origin = _origin_of(address)
        self.challenge = challenge
        self.reader = Reader(TO_SERVER)
        self.hello: say.Hello | None = None
        self.admitted = False
        self.deadline_ms = now_ms + limits.HANDSHAKE_MS
        self.messages = Allowance(limits.MESSAGES_PER_SECOND)
        self.keys = Allowance(limits.KEYS_PER_SECOND)


class Door:
    def __init__(self, house: House) -> None:
        self.max_handshakes = house.max_handshakes
        self._lobby = Lobby(house)
        self._lock = Lock(house.password)
        # Sets that keep their order, oldest first.
        self._callers: dict[Caller, None] = {}
        self._handshakes: dict[Caller, None] = {}
        self._origins: Counter[str] = Counter()

    def connect(self, address: str, now_ms: int) -> tuple[Caller, Mail]:
        caller = Caller(address, self._lock.challenge(), now_ms)
        self._callers[caller] = self._handshakes[caller] = None
        self._origins[caller.origin] += 1
        mail: Mail = [(caller, PREAMBLE)]
        most = limits.MAX_CONNECTIONS_PER_ADDRESS
        if caller.origin != _LOOPBACK and self._origins[caller.origin] > most:
            reason = f"your address has its limit of {most} connections"
            return caller, mail + self._turn_away(caller, reason)
        if len(self._handshakes) > self.max_handshakes:
            # The oldest goes, so that idlers cannot keep a returning player out.
            oldest = next(iter(self._handshakes))
            mail += self._turn_away(oldest, "the server has too many new connections")
        return caller, mail + mail_to([caller], [caller.challenge])

    def receive(self, caller: Caller, data: bytes, now_ms: int) -> Mail:
        mail: Mail = []
        if caller.dismissed:
            return mail
        try:
            for message in (messages := caller.reader.feed(data)):
                if not caller.messages.spend(1, now_ms):
                    raise PeerError(f"over {limits.MESSAGES_PER_SECOND} messages a second")
                mail += self._handle(caller, message, now_ms)
                if caller.dismissed:
                    break
        except PeerError as error:
            return bundled(mail + self._drop(caller, str(error), now_ms))
        return bundled(mail) if len(messages) > 1 else mail

    def disconnect(self, caller: Caller, now_ms: int) -> Mail:
        """The link is gone, whichever end closed it."""
        caller.dismissed = True
        self._forget(caller)
        return self._lobby.lose(caller, now_ms)

    def tick(self, now_ms: int) -> Mail:
        """Call this every TICK_EVERY_MS."""
        self._lock.tick(now_ms)
        mail = self._lobby.tick(now_ms)
        for caller in [caller for caller in self._handshakes if caller.hello]:
            try:
                mail += self._admit(caller, now_ms)
            except PeerError as error:
                mail += self._drop(caller, str(error), now_ms)
        for caller in [caller for caller in self._callers if caller.deadline_ms < now_ms]:
            if caller.admitted:
                mail += dismiss(caller) + self.disconnect(caller, now_ms)
            else:
                reason = f"the handshake took over {limits.HANDSHAKE_MS // 1000} s"
                mail += self._turn_away(caller, reason)
        return mail

    def close(self, reason: str) -> Mail:
        return [letter for caller in self._callers for letter in dismiss(caller, reason)]

    def _handle(self, caller: Caller, message: ClientMessage, now_ms: int) -> Mail:
        if not caller.admitted:
            if type(message) is not say.Hello or caller.hello:
                raise PeerError("a client must say hello, once, and then wait to be welcomed")
            caller.hello = message
            return self._admit(caller, now_ms)
        caller.deadline_ms = now_ms + limits.SILENCE_MS
        if type(message) is say.Report:
            if message.keys and not caller.keys.spend(len(message.keys), now_ms):
                raise PeerError(f"over {limits.KEYS_PER_SECOND} key events a second")
        elif type(message) is say.Ping:
            return mail_to([caller], [say.Pong(message.number, now_ms)])
        elif type(message) is say.Leave:
            return self._drop(caller, "", now_ms)
        elif type(message) is say.Hello:
            raise PeerError("a second hello")
        return self._lobby.receive(caller, message, now_ms)

    def _admit(self, caller: Caller, now_ms: int) -> Mail:
        assert caller.hello
        if self._lock.is_jammed(caller.origin):
            return []
        self._lock.check(caller.origin, caller.challenge, caller.hello.proof, now_ms)
        del self._handshakes[caller]
        caller.admitted, caller.deadline_ms = True, now_ms + limits.SILENCE_MS
        return self._lobby.enter(caller, caller.hello, now_ms)

    def _drop(self, caller: Caller, reason: str, now_ms: int) -> Mail:
        if reason:
            log.info("dropped %s: %s", caller.address, reason)
        self._forget(caller)
        return self._lobby.leave(caller, now_ms) + dismiss(caller, reason)

    def _turn_away(self, caller: Caller, reason: str) -> Mail:
        log.info("turned %s away: %s", caller.address, reason)
        self._forget(caller)
        return dismiss(caller, reason, passing=True)

    def _forget(self, caller: Caller) -> None:
        if caller in self._callers:
            del self._callers[caller]
            self._handshakes.pop(caller, None)
            self._origins[caller.origin] -= 1
            if not self._origins[caller.origin]:
                del self._origins[caller.origin]


def _origin_of(address: str) -> str:
    """Return what limits count by. One household has a whole /64 of IPv6."""
    ip = ipaddress.ip_address(address)
    if ip.is_loopback:
        return _LOOPBACK
    return address if ip.version == 4 else f"{int(ip) >> 64:x}/64"
