"""Framing, reports and deltas, sent through the wire so that a forgotten field shows."""

import contextlib
from copy import copy
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.lockstep import Lockstep
from shared.engine.keys import PIECE_ACTIONS, Action, pack_key
from shared.engine.round import Round, new_well
from shared.engine.setup import Player, Setup
from shared.engine.well import NO_PIECE, blank_well
from shared.protocol import messages as say
from shared.protocol.address import Address, parse_address
from shared.protocol.delta import NUMBERS, Patch, apply
from shared.protocol.errors import PeerError
from shared.protocol.framing import PREAMBLE, TO_CLIENT, TO_SERVER, Reader
from shared.protocol.reports import keys_in, report_of
from shared.rulesets import BUILT_IN
from tests.players import taps_for
from tests.sim.checks import lively

numbers = st.integers(0, 2**32 - 1)
client_messages = st.one_of(
    st.builds(say.Report, numbers, st.integers(0, 5000), st.lists(numbers).map(tuple)),
    st.builds(say.Hello, st.just("play"), st.text(max_size=24), st.text(max_size=32)),
    st.builds(say.Ping, numbers),
    st.builds(say.Leave),
)


def versus(rules="modern", seed=1):
    return Setup(lively(rules), "versus", seed, (Player(), Player()), countdown_ms=1)


def through_the_wire(message):
    (arrived,) = Reader(TO_CLIENT).feed(PREAMBLE + TO_CLIENT.frame(message))
    return arrived


@given(st.lists(client_messages), st.lists(st.integers(0, 300)))
def test_messages_survive_being_cut_anywhere(messages, cuts):
    data, reader = PREAMBLE + b"".join(map(TO_SERVER.frame, messages)), Reader(TO_SERVER)
    pieces = [data[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert [message for piece in pieces for message in reader.feed(piece)] == messages


@given(st.sampled_from([TO_SERVER, TO_CLIENT]), st.integers(0, 13), st.binary(max_size=40))
def test_any_bytes_are_a_message_or_the_peers_fault(direction, tag, tail):
    body = bytes([0x90 + len(tail) % 6, tag]) + tail
    data = PREAMBLE + len(body).to_bytes(direction.prefix_bytes) + body
    with contextlib.suppress(PeerError):
        (message,) = Reader(direction).feed(data)
        assert isinstance(message, say.Message)


@given(
    st.integers(0, 10**6),
    st.lists(st.tuples(st.integers(1, 99), st.sampled_from(PIECE_ACTIONS), st.booleans())),
)
def test_a_report_carries_exactly_the_keys_of_its_ticks(after, presses):
    presses.sort(key=lambda press: press[0])
    keys = [pack_key(after + ticks, action, pressed) for ticks, action, pressed in presses]
    within = sum(ticks <= 66 for ticks, _, _ in presses)
    assert keys_in(report_of(0, after, after + 66, keys), after) == keys[:within]


@given(st.sampled_from(BUILT_IN), st.integers(0, 1000))
def test_deltas_rebuild_every_field_of_both_wells_at_every_step(rules, seed):
    setup, random = versus(rules, seed), Random(seed)
    round_ = Round(setup, 0)
    lockstep, mirrored = Lockstep(round_), [blank_well(setup, seat) for seat in (0, 1)]

    def follow(wells, delta):
        delta = through_the_wire(delta)
        for well, patch in zip(wells, (delta.left, delta.right), strict=True):
            well.tick += delta.ticks
            if patch:
                apply(well, patch)
        assert wells == round_.wells

    follow(mirrored, lockstep.from_blank())
    while not round_.outcome and round_.tick < 12_000:
        lane = random.choice(round_.lanes)
        if lane.well.piece != NO_PIECE and random.random() < 0.9:
            keys = [(tap, pressed) for tap in taps_for(lane.well) for pressed in (True, False)]
        else:
            keys = [(random.choice(PIECE_ACTIONS), random.random() < 0.5)]
        for action, pressed in keys:
            lane.add(pack_key(round_.tick + 1, action, pressed))
        follow(mirrored, lockstep.step(round_.tick + random.randint(1, 200), [0, 0]))
    follow([blank_well(setup, seat) for seat in (0, 1)], lockstep.from_blank())


def test_a_delta_holds_only_what_changed():
    round_ = Round(versus(), 0)
    round_.advance(10)
    lockstep = Lockstep(round_)
    assert lockstep.step(20, [0, 0]) == say.Delta(10)
    round_.lanes[1].add(pack_key(21, Action.LEFT, True))
    delta = lockstep.step(30, [0, 0])
    assert (delta.left, delta.right.rows, delta.right.queue) == (None, None, None)
    changed = {NUMBERS[place] for place in delta.right.numbers[::2]}
    assert changed == {"at", "keys_down", "direction", "shift_at"}
    round_.lanes[1].add(pack_key(31, Action.HARD_DROP, True))
    y, rows = lockstep.step(40, [0, 0]).right.rows
    assert y == 0
    assert len(rows) <= 11  # Two rows of eleven hex digits.


@pytest.mark.parametrize(
    "patch",
    [
        Patch([99, 1]),
        Patch([0]),
        Patch([NUMBERS.index("at"), 2**60]),
        Patch([NUMBERS.index("piece"), 28]),
        Patch([NUMBERS.index("taken"), 500]),
        Patch([], rows=(39, b"\x11" * 50)),
        Patch([], queue=(0,)),
    ],
)
def test_a_delta_for_an_impossible_well_is_refused(patch):
    with pytest.raises(PeerError):
        apply(copy(new_well(versus())), patch)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("example.org", ("example.org", 7467)),
        (" 192.0.2.1:9 \n", ("192.0.2.1", 9)),
        ("[::1]:7000", ("::1", 7000)),
        ("::1", ("::1", 7467)),
        ('tetris-client "[2001:db8::1]:7467"', ("2001:db8::1", 7467)),
        ("tetris-client 192.0.2.1:7467 --password PASSWORD", ("192.0.2.1", 7467)),
    ],
)
def test_addresses_read_as_people_paste_them(text, address):
    assert parse_address(text) == address == parse_address(str(Address(*address)))


@pytest.mark.parametrize("text", ["", "a:b", "a:0", "a:70000", "http://a", "a b", "a..b", "[::1"])
def test_what_is_not_an_address_is_refused(text):
    with pytest.raises(ValueError, match="write HOST"):
        parse_address(text)
