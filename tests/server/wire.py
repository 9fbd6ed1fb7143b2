"""Scripted clients that speak the protocol over real sockets."""

import asyncio

from msgspec.structs import replace

from client.play.keyboard import Keyboard
from client.play.online_match import OnlineMatch
from server.door import Door
from server.house import House
from server.sockets import listening_sockets
from server.tcp import TcpServer
from shared.engine.keys import Action, pack_key
from shared.engine.rules import Handling
from shared.protocol import messages as say
from shared.protocol.framing import PREAMBLE, TO_CLIENT, TO_SERVER, Reader
from shared.protocol.password import key_for, proof_of
from shared.protocol.reports import report_of
from tests.sim.checks import lively

PATIENCE_S = 20
_OF_A_MATCH = say.Delta | say.RoundStart | say.RoundOver | say.RoundTape


class Venue:
    def __init__(self, port=None):
        """Given a port, this only dials a server that runs in another process."""
        self.now = 5_000_000
        self.port, self.server = port, None
        self._wires = []

    async def open(self, rules=None, tls=None, host="127.0.0.1", **choices):
        self.house = House(rules or lively("modern"), **{"first_to": 1, "seed": 1, **choices})
        self.server = TcpServer(Door(self.house), tls)
        sockets = listening_sockets(host, 0)
        self.port = sockets[0].getsockname()[1]
        await self.server.listen(sockets)

    async def close(self):
        for wire in self._wires:
            wire.writer.transport.abort()
        if self.server:
            await self.server.close()

    def skip(self, ms):
        self.now += ms
        self.server.deliver(self.server.door.tick(self.now))

    async def dial(self, host="127.0.0.1", **options):
        if not self.port:
            await self.open()
        self._wires.append(Wire(*await asyncio.open_connection(host, self.port, **options)))
        return self._wires[-1]

    async def knock(self, wish="play", password="", **hello):
        wire = await self.dial()
        wire.writer.write(PREAMBLE)
        challenge = await wire.expect(say.Challenge)
        proof = proof_of(key_for(password, challenge.salt), challenge.nonce) if password else b""
        wire.send(say.Hello(wish, proof=proof, **hello))
        return wire

    async def join(self, wish="play", **hello):
        wire = await self.knock(wish, **hello)
        await wire.expect(say.Room)
        return wire

    async def match(self, **hello):
        """Return two players, in seat order, at the end of their first countdown."""
        players = [await self.join(name=name, **hello) for name in ("Ann", "Bob")]
        await self.start(*players)
        return players

    async def start(self, *players):
        for wire in players:
            await wire.settle()
            wire.ready()
        await self.count_down(*players)

    async def count_down(self, *players):
        for wire in players:
            await wire.expect(say.Running)
        for _ in range(2):
            await self.play(dict.fromkeys(players, ()), 1500)

    async def play(self, taps, ms=200):
        """Have each player tap some keys and report, and wait for the server's answer."""
        for wire, actions in taps.items():
            wire.report(ms, actions)
        for wire in taps:
            await wire.settle()
        self.now += ms
        for wire in taps:
            await wire.settle()

    async def top_out(self, loser, winner, taps=(Action.HARD_DROP,) * 4, ms=200):
        while not loser.mirror.outcome:
            await self.play({loser: taps, winner: []}, ms)


class Wire:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.heard = []
        self.room = self.welcome = self.match = None
        self._frames = Reader(TO_CLIENT)
        self._unread = []

    @property
    def mirror(self):
        return self.match.mirror

    @property
    def well(self):
        return self.mirror.wells[self.welcome.seat]

    def send(self, *messages):
        self.writer.write(b"".join(map(TO_SERVER.frame, messages)))

    def ready(self):
        self.send(say.Ready(self.room.terms, Handling()))

    def report(self, ticks, actions=()):
        keys = [
            pack_key(self.reported + 1 + index, action, pressed)
            for index, action in enumerate(actions)
            for pressed in (True, False)
        ]
        self.send(report_of(self.round_id, self.reported, self.reported + ticks, keys))
        self.reported += ticks

    async def next(self):
        """Return the next message, or None once the server has hung up."""
        while not self._unread:
            async with asyncio.timeout(PATIENCE_S):
                data = await self.reader.read(65_536)
            if not data:
                return None
            self._unread += self._frames.feed(data)
        message = self._unread.pop(0)
        self._note(message)
        return message

    async def expect(self, kind):
        while not isinstance(message := await self.next(), kind):
            assert message is not None, f"the server hung up after {self.heard[-1:]}"
        return message

    async def settle(self):
        """Read all that the server has said so far."""
        self.send(say.Ping(0))
        await self.expect(say.Pong)

    async def last_word(self):
        reason = (await self.expect(say.Bye)).reason
        assert await self.next() is None
        return reason

    def count(self, kind):
        return sum(isinstance(message, kind) for message in self.heard)

    def _note(self, message):
        self.heard.append(message)
        if isinstance(message, say.Room):
            self.room = message
        elif isinstance(message, say.Welcome):
            self.welcome = message
        elif isinstance(message, say.MatchStart):
            self.match = OnlineMatch(replace(message, seat=None), Keyboard())
        elif isinstance(message, _OF_A_MATCH):
            self.match.receive(message)
        if isinstance(message, say.RoundStart):
            self.round_id, self.reported = message.round_id, message.reported
