"""The real server and the real client logic, joined by the virtual network."""

from collections import defaultdict
from random import Random
from unittest import mock

from client.play.online import OnlinePlay
from client.play.prediction import Prediction
from server.door import TICK_EVERY_MS, Door
from server.house import House
from shared.engine.events import Locked
from shared.engine.keys import PIECE_ACTIONS, Action, first_key_after, pack_key
from shared.engine.rules import Handling
from shared.engine.well import NO_PIECE
from shared.protocol.limits import SILENCE_MS
from shared.protocol.messages import Hello
from shared.rulesets import load_rules
from tests.players import taps_for
from tests.sim.network import Pipe, Route, Timeline

RETRY_MS = 250


class World:
    def __init__(self, seed, rules="modern", first_to=1):
        self.random = Random(seed)
        self.time = Timeline()
        self.house = House(load_rules(rules) if isinstance(rules, str) else rules, first_to, seed)
        self.door = Door(self.house)
        self.downlinks = {}
        self.people = {}
        self._tick()

    def add(self, name, route=None, **traits):
        self.people[name] = Person(self, name, route or Route(), **traits)
        return self.people[name]

    def deliver(self, mail):
        for peer, data in mail:
            if peer in self.downlinks:
                self.downlinks[peer].send(data)

    def run(self, until, limit_ms=1_800_000):
        """Run until a condition holds. Reaching the limit is a hang."""
        press, deadline = Prediction.press, self.time.now + limit_ms

        def noted_press(prediction, action, pressed):
            self.people[prediction.well.player.name].note_key(prediction, action, pressed)
            return press(prediction, action, pressed)

        with mock.patch.object(Prediction, "press", noted_press):
            while not until():
                self.time.step()
                assert self.time.now <= deadline, "the match hangs"

    def wait(self, ms):
        end = self.time.now + ms
        self.run(lambda: self.time.now >= end)

    def finish(self):
        self.run(lambda: all(person.done for person in self.people.values()))

    def _tick(self):
        self.deliver(self.door.tick(self.time.now))
        self.time.after(TICK_EVERY_MS, self._tick)


class Person:
    """A client with its own clock, and someone at its keys who plays well for a while."""

    def __init__(self, world, name, route, drift=0.0, stamina_ms=15_000, wish="play"):
        self.world, self.name, self.route = world, name, route
        self.drift, self.stamina_ms, self._wish = drift, stamina_ms, wish
        self.random = random = Random(world.random.random())
        self.pressed = defaultdict(list)  # By round: every key that the engine was given.
        self.locks = []
        self.saw_pause = self.idle = False
        self.frozen_until = 0
        self.outgoing_filter = None
        self._epoch, self._skew = world.time.now, random.randrange(10**9)
        self._handling = Handling(random.choice((100, 167)), random.choice((0, 33)), 25, 0, 0)
        self._uplink = self._downlink = self._caller = None
        self._taps, self._timer, self._readied, self._restarted = [], 0, None, False
        self._launch(())
        self._think()

    @property
    def now(self):
        return self._skew + int((self.world.time.now - self._epoch) * (1 + self.drift))

    @property
    def done(self):
        match = self.play.match
        gone = self.play.link == "closed" and not self._will_rerun
        return gone or bool(match and match.mirror.standing.over)

    @property
    def _will_rerun(self):
        """Someone whose restarted client did not get in runs the command yet again."""
        return self._tokens and not self.play.token

    # Misfortunes.

    def stall(self, direction, ms):
        setattr(self.route, f"{direction}_stalled_until", self.world.time.now + ms)

    def cut(self, ms, client_knows=True, server_knows=True):
        self.route.unreachable_until = self.world.time.now + ms
        if self._uplink and not self._uplink.broken:
            self._uplink.broken = self._downlink.broken = True
            if server_knows:
                self.world.deliver(self.world.door.disconnect(self._caller, self.world.time.now))
            if client_knows:
                self._link_down()

    def crash(self, ms):
        """Lose everything but the token on disk, and run the same command again."""
        if self.play.token and self.play.link == "connected" and not self._uplink.broken:
            self.cut(ms, client_knows=False)
            self._uplink, self._restarted = None, True
            self._launch((self.play.token,))

    def freeze(self, ms):
        self.frozen_until = self.world.time.now + ms

    # The machine.

    def _launch(self, tokens):
        self._tokens = tokens
        hello = Hello(self._wish, self.name, "ROOM", tokens=tokens)
        self.play, self._readied = OnlinePlay(hello, self._handling), None
        self.world.time.at(self.route.unreachable_until, self._dial, self.play)

    def _dial(self, play):
        world, time = self.world, self.world.time
        if play is not self.play or play.link == "closed":
            return
        if time.now < self.route.unreachable_until and play.link == "reconnecting":
            self._link_down()
            return
        caller, mail = world.door.connect("127.0.0.1", time.now)

        def to_server(data):
            door = world.door
            world.deliver(
                door.receive(caller, data, time.now) if data else door.disconnect(caller, time.now)
            )

        def to_client(data):
            if uplink is not self._uplink:
                return
            if time.now < self.frozen_until or inbox:
                inbox.append(data)
                if len(inbox) == 1:
                    time.at(self.frozen_until, thaw)
            else:
                self._receive(data)

        def thaw():
            waiting, inbox[:] = inbox[:], []
            for data in waiting:
                to_client(data)

        inbox = []
        uplink = Pipe(time, self.random, self.route, "up_stalled_until", to_server)
        self._downlink = Pipe(time, self.random, self.route, "down_stalled_until", to_client)
        self._uplink, self._caller, world.downlinks[caller] = uplink, caller, self._downlink
        world.deliver(mail)
        play.link_up(self.now)
        self._pump()

    def _link_down(self):
        if self._uplink:
            self._uplink.send(None)
        self._uplink = None
        if self._will_rerun:
            self.world.time.after(SILENCE_MS + RETRY_MS, self._launch, self._tokens)
            return
        self.play.link_down(self.now, "no link")
        self.world.time.after(RETRY_MS, self._dial, self.play)

    def _receive(self, data):
        if data is None:
            self._link_down()
            return
        self.play.receive(data, self.now)
        match, here = self.play.match, self.play.room()
        if self._restarted and match and match.runner:
            self._restarted = False  # Only keys that never left the crashed client are forgiven.
            keys = self.pressed[self.play.view().round_number]
            keys[:] = [key for key in keys if key < first_key_after(match.runner.tick)]
        terms = here.room and (here.room.terms, self.play.reconnects)
        if not match and here.link == "connected" and terms != self._readied:
            self._readied = terms
            self.play.ready()
        self._pump()

    def _pump(self, timer=None):
        if timer not in (None, self._timer) or self._uplink is None:
            return
        self._timer += 1
        if self.world.time.now < self.frozen_until:
            self.world.time.at(self.frozen_until + 1, self._pump, self._timer)
            return
        self.play.advance_clock(self.now)
        data = self.play.take_outgoing()
        if data := self.outgoing_filter(data) if self.outgoing_filter else data:
            self._uplink.send(data)
        if self.play.is_silent(self.now):
            self._link_down()
        elif self.play.link != "closed":
            wait = (self.play.next_send_ms() or self.now + RETRY_MS) - self.now
            self.world.time.after(max(1, wait), self._pump, self._timer)

    # The player.

    def note_key(self, prediction, action, pressed):
        key = pack_key(prediction.well.tick, action, pressed)
        self.pressed[self.play.view().round_number].append(key)

    def _think(self):
        time, random = self.world.time, self.random
        time.after(random.randrange(15, 90), self._think)
        if time.now < self.frozen_until:
            return
        events = self.play.advance(self.now)
        view = self.play.view()
        if view is None:
            return
        self.locks += [(seat, event) for seat, event in events if type(event) is Locked]
        self.saw_pause |= view.pause is not None
        well = view.wells[view.left_seat]
        if self._wish == "watch" or self.idle or view.outcome:
            return
        if well.piece == NO_PIECE or view.pause or random.random() < 0.01:
            action = random.choice([a for a in PIECE_ACTIONS if a != Action.HARD_DROP])
            self.press(action, True)  # Held over countdowns, pauses and auto-shift.
            time.after(random.randrange(250), self.press, action, False)
            self._taps = []
            return
        if well.played_ms > self.stamina_ms:
            self._taps = [Action.HARD_DROP]
        self._taps = self._taps or taps_for(well)
        action = self._taps.pop(0)
        self.press(action, True)
        time.after(random.choice((0, 5, 14)), self.press, action, False)

    def press(self, action, pressed):
        if self.world.time.now < self.frozen_until:
            return
        self.play.key(0, action, pressed, self.now)
        runner = self.play.match and self.play.match.runner
        if runner and runner.listening:
            view = self.play.view()
            shown = view.wells[view.left_seat].keys_down >> action & 1
            assert shown == pressed, "a key did not act at once"
        if self.play.has_outgoing:
            self._pump()
