"""A damaged or lying stream from a server ends the link with a message, never with a crash."""

from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from client.play.online import OnlinePlay
from shared.engine.keys import PIECE_ACTIONS
from shared.engine.rules import Handling
from shared.protocol.messages import Hello
from tests.sim.checks import lively
from tests.sim.world import World


@cache
def recorded_stream():
    world, heard = World(1, lively("modern")), []
    ann = world.add("Ann", stamina_ms=3000)
    world.add("Bob")
    receive = ann.play.receive
    ann.play.receive = lambda data, now: (heard.append((data, now)), receive(data, now))
    world.finish()
    return heard


def listen(stream, random):
    play = OnlinePlay(Hello("play"), Handling())
    play.link_up(stream[0][1])
    for data, now in stream:
        play.receive(data, now)
        play.key(0, random.choice(PIECE_ACTIONS), random.random() < 0.5, now)
        play.view(), play.room(), play.wake_at()
    return play


def test_the_undamaged_stream_plays_to_its_end():
    play = listen(recorded_stream(), Random(0))
    assert (play.link, play.view().standing.over) == ("connected", True)


@settings(max_examples=120)
@given(st.integers(0, 2**32))
def test_a_damaged_stream_is_played_or_refused(seed):
    random, stream = Random(seed), list(recorded_stream())
    for index in random.sample(range(len(stream)), 4):
        data = bytearray(stream[index][0])
        if len(data) > 16:
            data[random.randrange(6, len(data))] = random.choice((0, 1, 255, random.randrange(128)))
        stream[index] = (bytes(data), stream[index][1])
    play = listen(stream, random)
    assert (play.link == "closed") == bool(play.problem)
