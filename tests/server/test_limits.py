"""A bad, broken or greedy connection gets the reason, and harms nobody else."""

import asyncio
import logging
import socket

import msgpack
import pytest

from server.door import Door
from server.house import House
from server.logs import Log
from shared.engine.keys import Action, pack_key
from shared.protocol import limits
from shared.protocol import messages as say
from shared.protocol.framing import PREAMBLE, TO_SERVER
from shared.rulesets import load_rules
from tests.players import taps_for


def framed(value):
    body = msgpack.packb(value)
    return PREAMBLE + len(body).to_bytes(2) + body


async def assert_plays_on(venue, ann, bob):
    await venue.top_out(ann, bob)
    assert (bob.mirror.outcome.reason, bob.count(say.Paused)) == ("top_out", 0)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "not a Tetris client"),
        (b"TETRIS\x00\x63", "protocol version 99, not 1"),
        (PREAMBLE + b"\xff\xff", "65535 bytes; the limit is 2048"),
        (PREAMBLE + b"\x00\x00", "malformed"),
        (PREAMBLE + b"\x00\x01\xc1", "malformed"),
        (PREAMBLE + b"\x00\x05\xdd\xff\xff\xff\xff", "malformed"),
        (PREAMBLE + b"\x00\x0a\x93\x02\xa4play\xa2\xff\xfe", "malformed"),
        (framed([99]), "malformed"),
        (framed({"wish": "play"}), "malformed"),
        (framed([2, "play", "x" * 25]), "length <= 24"),
        (framed([2, "play", "", "\ufdfa" * 32]), "at most 32 characters"),
        (framed([0, 0, 33]), "must say hello"),
    ],
)
async def test_junk_is_refused_in_plain_words_beside_a_match(venue, data, reason):
    ann, bob = await venue.match()
    wire = await venue.dial()
    wire.writer.write(data)
    assert reason in await wire.last_word()
    await assert_plays_on(venue, ann, bob)


@pytest.mark.parametrize(
    ("ticks", "keys", "reason"),
    [
        (limits.MAX_CLOCK_LEAD_MS + 1, [], "ahead of the match"),
        (33, [pack_key(0, Action.LEFT, True)], "outside the ticks"),
        (33, [pack_key(34, Action.LEFT, True)], "outside the ticks"),
        (33, [pack_key(9, Action.LEFT, True), pack_key(8, Action.LEFT, False)], "out of order"),
        (33, [pack_key(1, Action.PICK_1, True)], "does not exist in versus"),
        (33, [pack_key(1, Action.LEFT, True)] * 601, "key events a second"),
    ],
)
async def test_an_impossible_report_forfeits(venue, ticks, keys, reason):
    ann, bob = await venue.match()
    ann.send(say.Report(ann.round_id, ticks, tuple(keys)))
    assert reason in await ann.last_word()
    assert (await bob.expect(say.RoundOver)).outcome.winner == 1


async def test_reporting_early_does_not_put_off_garbage(venue):
    ann, bob = await venue.match()
    bob.report(2500)
    while not bob.well.incoming:
        await venue.play({ann: taps_for(ann.well), bob: []})
    ((_, ready_at, _),) = bob.well.incoming
    assert ready_at <= ann.reported + limits.CLIENT_LEAD_MS + 333


async def test_a_flood_of_messages_is_cut_off(venue):
    wire = await venue.join()
    wire.send(*[say.Ping(0)] * 1000)
    assert "messages a second" in await wire.last_word()


async def test_a_connection_that_never_says_hello_is_dropped(venue):
    wire = await venue.dial()
    await wire.expect(say.Challenge)
    venue.skip(limits.HANDSHAKE_MS + 1)
    assert "handshake took" in await wire.last_word()


async def test_a_full_server_refuses_newcomers_but_lets_a_player_return(venue):
    await venue.open(max_clients=2)
    ann, bob = await venue.match()
    assert "full" in await (await venue.knock()).last_word()
    again = await venue.join("rejoin", tokens=(bob.welcome.token,))
    assert again.room.code == ann.room.code


async def test_more_idlers_than_the_server_holds_push_out_only_each_other(venue):
    await venue.open(max_handshakes=20)
    ann, bob = await venue.match()
    idlers = [await venue.dial() for _ in range(60)]
    assert "too many new connections" in await idlers[0].last_word()
    assert (await venue.join()).welcome.seat == 0
    await assert_plays_on(venue, ann, bob)


async def test_rooms_and_spectators_have_limits(venue, monkeypatch):
    monkeypatch.setattr("server.lobby.MAX_ROOMS", 1)
    monkeypatch.setattr("server.room.MAX_SPECTATORS", 1)
    await venue.match(room="x")
    await venue.join(room="x")
    assert "limit of 1 spectators" in await (await venue.knock(room="x")).last_word()
    assert "limit of 1 rooms" in await (await venue.knock(room="y")).last_word()


@pytest.mark.parametrize(
    ("address", "limited"), [("192.0.2.1", True), ("2001:db8::{:x}", True), ("127.0.0.1", False)]
)
def test_one_address_cannot_take_every_connection(address, limited):
    door = Door(House(load_rules("modern")))
    count = limits.MAX_CONNECTIONS_PER_ADDRESS + 1
    callers = [door.connect(address.format(n), 0)[0] for n in range(count)]
    assert [caller.dismissed for caller in callers] == [False] * (count - 1) + [limited]
    door.disconnect(callers[0], 0)
    assert not door.connect(address.format(0), 0)[0].dismissed


async def test_a_spectator_that_stops_reading_is_aborted_and_nobody_waits(venue, monkeypatch):
    monkeypatch.setattr("server.tcp.MAX_BACKLOG_BYTES", 20_000)
    ann, bob = await venue.match()
    deaf = await venue.join("watch")
    deaf.writer.transport.pause_reading()
    peer = next(peer for peer in venue.server.links if peer.seat is None)
    for _ in range(1000):  # Far more than the kernel will hold for it.
        venue.server.deliver([(peer, bytes(65_536))])
    await assert_plays_on(venue, ann, bob)
    assert peer not in venue.server.links


async def test_a_spectator_that_leaves_just_before_a_broadcast_harms_nobody(venue):
    ann, bob = await venue.match()
    gone, staying = await venue.join("watch"), await venue.join("watch")
    gone.writer.transport.abort()
    await assert_plays_on(venue, ann, bob)
    assert (await staying.expect(say.RoundOver)).outcome.winner == 1


async def test_a_hostile_name_reaches_logs_and_opponents_as_plain_text(venue, caplog):
    caplog.set_level(logging.INFO)
    await venue.join(name="张伟\n\x1b[2J😀\u202e%s")
    assert (await venue.join()).room.seats[0].name == "张伟 [2J😀%s"
    assert "room 1: 张伟 [2J😀%s joined" in caplog.text


def test_the_log_has_a_rate_and_says_what_it_left_out(monkeypatch):
    now = 1000
    monkeypatch.setattr("server.logs.now_ms", lambda: now)
    log, line = Log(), logging.makeLogRecord({"msg": "joined"})
    burst = limits.LOG_LINES_PER_SECOND * limits.BURST_SECONDS
    for _ in range(burst + 7):
        log.emit(line)
    now += 1000
    log.emit(line)
    lines = [log.lines.get() for _ in range(log.lines.qsize())]
    assert lines == ["joined"] * burst + ["joined (7 earlier lines left out)"]


async def test_rooms_that_were_opened_and_deserted_make_way(venue, monkeypatch):
    monkeypatch.setattr("server.lobby.MAX_ROOMS", 1)
    (await venue.join(room="squat")).writer.transport.abort()
    await (await venue.knock("list")).expect(say.Listing)
    assert (await venue.join(room="real")).room.code == "REAL"


async def test_a_burst_of_messages_costs_a_spectator_one_write(venue):
    await venue.join(room="x")
    await venue.join("watch", room="x")
    owner = next(peer for peer in venue.server.links if peer.seat == 0)
    burst = b"".join(TO_SERVER.frame(say.ChangeTerms(first_to=2 + n % 2)) for n in range(100))
    assert len(venue.server.door.receive(owner, burst, venue.now)) == 2


async def test_a_failed_accept_does_not_end_listening(venue, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [ConnectionResetError()]

    async def flaky(sock):
        if failures:
            raise failures.pop()
        return await accept(sock)

    monkeypatch.setattr(loop, "sock_accept", flaky)
    assert (await venue.join()).welcome.seat == 0
    assert not failures


async def test_small_messages_are_not_held_back_by_nagle(venue):
    await venue.join()
    await asyncio.sleep(0)
    (link,) = venue.server.links.values()
    sock = link._transport.get_extra_info("socket")
    assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
