"""Records what two real clients send while CPUs play them a round, in virtual time."""

from contextlib import ExitStack, closing
from functools import cache
from typing import NamedTuple

from client.cpu.levels import BOT_HANDLING
from client.links.bot import Cpu
from client.play.online import OnlinePlay
from server.door import TICK_EVERY_MS, Door
from server.house import House
from shared.engine.setup import COUNTDOWN_MS
from shared.protocol.messages import Hello
from shared.rulesets import load_rules

SEED = 7
LEVEL = 8  # The one nearest to 2.5 pieces a second.


class Recording(NamedTuple):
    hello: bytes
    sends: list[tuple[int, int, bytes]]  # When, from the moment both say ready; the seat; what.
    played_ms: int
    pieces: int  # This and the rest are for both seats, after the countdown.
    attack: int
    bytes_up: int
    bytes_down: int

    @property
    def pace(self):
        return f"{self.pieces / 2 / self.played_ms * 1000:.1f} pieces/s each"


class _Table:
    """Two clients joined straight to a server."""

    def __init__(self):
        self.door = Door(House(load_rules("modern"), seed=SEED))
        self.clients = [OnlinePlay(Hello("play"), BOT_HANDLING) for _ in range(2)]
        self.callers = []
        for client in self.clients:
            client.link_up(0)
            caller, mail = self.door.connect("127.0.0.1", 0)
            self.callers.append(caller)
            self.deliver(mail, 0)

    def deliver(self, mail, now):
        for caller, data in mail:
            self.clients[self.callers.index(caller)].receive(data, now)

    def exchange(self, now):
        """Pass on what the clients have to say, and return it."""
        sent = []
        for seat, client in enumerate(self.clients):
            client.advance(now)
            if data := client.take_outgoing():
                sent.append((now, seat, data))
                self.deliver(self.door.receive(self.callers[seat], data, now), now)
        if now % TICK_EVERY_MS == 0:
            self.deliver(self.door.tick(now), now)
        return sent


@cache
def record(quick):
    """Record the first pair of CPUs whose round lasts long enough."""
    tries = (_round(10 if quick else 30, seed) for seed in range(0, 40, 2))
    return next(filter(None, tries))


def _round(seconds, seed):
    table = _Table()
    clients, sends = table.clients, []
    hello = table.exchange(0)[0][2]
    table.exchange(0)  # The first pings.
    for client in clients:
        client.ready()
    with ExitStack() as stack:
        cpus = [
            stack.enter_context(closing(Cpu(LEVEL, None, seed + seat, lambda: None, patient=True)))
            for seat in range(2)
        ]
        for now in range(COUNTDOWN_MS + seconds * 1000 + 1):
            if now == COUNTDOWN_MS:
                for client in clients:
                    client.bytes_sent = client.bytes_received = 0
            sends += table.exchange(now)
            if clients[0].view().outcome:
                return None
            for seat, cpu in enumerate(cpus):
                cpu.act(clients[seat], seat, now)
                assert not cpu.problem, cpu.problem
    wells = clients[0].view().wells
    return Recording(
        hello,
        sends,
        played_ms=seconds * 1000,
        pieces=sum(well.pieces for well in wells),
        attack=sum(well.attack for well in wells),
        bytes_up=sum(client.bytes_sent for client in clients),
        bytes_down=sum(client.bytes_received for client in clients),
    )
