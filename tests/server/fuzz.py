"""Drives the server's decoder and rooms from arbitrary bytes, beside one honest player.

`python -m tests.server.fuzz -max_total_time=600` runs it under atheris (`pip install atheris`).
"""

import sys

if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["server", "shared.protocol"]):
        import server.door  # noqa: F401

from unittest import mock

from server.door import Door
from server.house import House
from server.lobby import Lobby
from shared.engine.keys import pack_key
from shared.engine.rules import Handling
from shared.protocol import messages as say
from shared.protocol.framing import PREAMBLE, TO_CLIENT, TO_SERVER, Reader
from shared.rulesets import BUILT_IN, load_rules

ROOMS = ("", "a", "+1", "b")
WISHES = ("play", "play", "watch", "rejoin", "list")


class Client:
    def __init__(self, caller):
        self.caller, self.reader = caller, Reader(TO_CLIENT)
        self.token, self.terms, self.round_id, self.pause, self.room = b"", 0, 0, 0, None


class Bench:
    def __init__(self):
        self.house = House(load_rules("modern"), first_to=2, seed=1)
        self.door, self.now, self.clients = Door(self.house), 10**6, {}
        self.honest = self.connect(say.Hello("play", "Honest", handicap_percent=90))
        self.others = [self.connect(say.Hello("play")), self.connect(None), self.connect(None)]
        for client in (self.honest, self.others[0]):
            self.send(client, say.Ready(0, Handling()))

    def connect(self, hello):
        caller, mail = self.door.connect("127.0.0.1", self.now)
        client = self.clients[caller] = Client(caller)
        self.deliver(mail + self.door.receive(caller, PREAMBLE, self.now))
        if hello:
            self.send(client, hello)
        return client

    def send(self, client, message):
        self.deliver(self.door.receive(client.caller, TO_SERVER.frame(message), self.now))

    def deliver(self, mail):
        for peer, data in mail:
            client = self.clients[peer]
            for message in client.reader.feed(data or b""):
                if isinstance(message, say.Welcome):
                    client.token = message.token
                elif isinstance(message, say.Room):
                    client.terms, client.room = message.terms, message
                elif isinstance(message, say.RoundStart):
                    client.round_id, client.pause = message.round_id, message.pause
                elif isinstance(message, say.Paused):
                    client.pause = message.pause

    def act(self, take):
        """Do one thing, chosen by the bytes that `take` hands out."""
        kind, index = divmod(take() % 39, 3)
        other, honest = self.others[index], self.honest
        if kind == 0:
            body = bytes(take() for _ in range(take() % 24))
            data = len(body).to_bytes(2) + body if take() else body
            self.deliver(self.door.receive(other.caller, data, self.now))
        elif kind == 1:
            tokens = (self.others[take() % 3].token,)
            hello = say.Hello(WISHES[take() % 5], "", ROOMS[take() % 4], tokens=tokens)
            self.others[index] = self.connect(hello)
        elif kind in (2, 3):
            keys = tuple(pack_key(n // 2 + 1, take() % 9, n % 2 == 0) for n in range(take() % 32))
            self.send(other, say.Report(other.round_id + (take() > 250), take() * 8 + 16, keys))
        elif kind == 4:
            self.send(honest, say.Report(honest.round_id, take() * 2))
        elif kind == 5:
            self.send(other, say.Ready(other.terms, Handling()))
            self.send(honest, say.Ready(honest.terms, Handling(das_ms=99)))
        elif kind == 6:
            self.send(other, say.ChangeTerms(BUILT_IN[take() % 5], 1 + take() % 3, 50))
        elif kind == 7:
            for client in (other, honest)[: 1 + take() % 2]:
                self.send(client, say.Stopped(client.round_id, client.pause))
        elif kind == 8:
            for client in (other, honest)[: 1 + take() % 2]:
                self.send(client, say.AskPause(client.round_id))
        elif kind == 9:
            self.send(other, say.Leave())
        elif kind == 10:
            self.deliver(self.door.disconnect(other.caller, self.now))
        else:
            self.now += take() * (4 if kind == 11 else 160)
            self.send(honest, say.Ping(0))
            self.deliver(self.door.tick(self.now))

    def check(self):
        """Nobody else may hold the honest seat, set its terms or press its keys."""
        honest = self.honest
        assert all(c.token != honest.token for c in self.clients.values() if c is not honest)
        me = honest.room.seats[honest.caller.seat]
        assert (me.name, me.handicap_percent) == ("Honest", 90)
        for setup, tapes in self.house.unsaved.values():
            for seat, player in enumerate(setup.players):
                if player.name == "Honest":
                    assert not any(tape.keys[seat] for tape in tapes)


def exercise(data):
    rest = list(reversed(data))

    def let_bugs_out(lobby, room):
        raise AssertionError("a bug closed a room")

    with mock.patch.object(Lobby, "_crash", let_bugs_out):
        bench = Bench()
        while rest:
            bench.act(lambda: rest.pop() if rest else 0)
            bench.check()
    return bench


if __name__ == "__main__":
    atheris.Setup(sys.argv, exercise)
    atheris.Fuzz()
