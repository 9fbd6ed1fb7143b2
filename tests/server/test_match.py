"""A match over real sockets, from the handshake to a rematch."""

import asyncio

import msgpack
import pytest

from shared.engine.keys import Action
from shared.engine.rules import Handling
from shared.engine.well import checksum
from shared.protocol import messages as say
from shared.protocol.framing import PREAMBLE, TO_SERVER
from tests.players import taps_for


async def test_a_client_written_from_the_docs_with_plain_msgpack_is_welcomed(venue):
    wire = await venue.dial()
    hello = msgpack.packb([2, "play", "Ann"])
    wire.writer.write(b"TETRIS\x00\x01" + len(hello).to_bytes(2) + hello)
    assert await wire.reader.readexactly(8) == b"TETRIS\x00\x01"
    challenge, welcome, room = [
        msgpack.unpackb(
            await wire.reader.readexactly(int.from_bytes(await wire.reader.readexactly(4)))
        )
        for _ in range(3)
    ]
    assert challenge == [2, b"", b""]
    assert welcome[:3] == [3, venue.now, 0]
    assert room[7] == [["Ann", 100, False, True], None]


async def test_players_are_paired_as_they_arrive(venue):
    players = [await venue.join() for _ in range(5)]
    assert [(p.room.code, p.welcome.seat) for p in players] == [
        ("+1", 0), ("+1", 1), ("+2", 0), ("+2", 1), ("+3", 0),
    ]  # fmt: skip
    assert [seat.name for seat in players[1].room.seats] == ["Player 1", "Player 2"]


async def test_the_countdown_waits_for_both_to_be_ready(venue):
    ann, bob = await venue.join(), await venue.join()
    ann.ready()
    await ann.settle()
    assert ann.room.seats[0].ready
    assert ann.match is None
    bob.ready()
    assert (await ann.expect(say.Running)).origin_ms == venue.now
    assert ann.mirror.setup.countdown_ms == 3000


async def test_the_wells_move_only_as_far_as_both_have_reported(venue):
    ann, bob = await venue.match()
    ann.report(400, [Action.HARD_DROP])
    await ann.settle()
    assert (ann.well.tick, ann.well.pieces) == (3000, 0)
    bob.report(100)
    await ann.expect(say.Delta)
    assert (ann.well.tick, ann.well.pieces) == (3100, 1)


async def test_a_cleared_line_rises_as_garbage_in_the_other_well(venue):
    ann, bob = await venue.match()
    while not bob.well.incoming:
        await venue.play({ann: taps_for(ann.well), bob: []})
    sent = ann.well.attack
    await venue.play({ann: [], bob: []}, 400)
    await venue.play({ann: [], bob: [Action.HARD_DROP]})
    assert bob.well.garbage_received == sent > 0
    assert sorted(bob.well.rows[0]) == ["0", *"f" * 9]
    assert checksum(ann.mirror.wells) == checksum(bob.mirror.wells)


async def test_both_agree_on_the_result_and_a_rematch_needs_both(venue):
    ann, bob = await venue.match()
    await venue.top_out(ann, bob)
    assert ann.mirror.standing == bob.mirror.standing == ((0, 1), True, 1)
    assert checksum(ann.mirror.wells) == checksum(bob.mirror.wells)
    ann.ready()
    await ann.settle()
    assert ann.count(say.MatchStart) == 1
    await venue.start(ann, bob)
    assert ann.count(say.MatchStart) == 2
    assert ann.mirror.standing.wins == (0, 0)


async def test_a_match_runs_round_after_round(venue):
    ann, bob = await venue.match(first_to=2)
    for loser, winner in ((ann, bob), (bob, ann), (ann, bob)):
        await venue.top_out(loser, winner)
        venue.skip(2500)
        if not ann.mirror.standing.over:
            await venue.count_down(ann, bob)
    assert bob.mirror.standing == ((1, 2), True, 1)


async def test_messages_for_an_old_round_are_ignored(venue):
    ann, bob = await venue.match()
    old_round, old_terms = ann.round_id, ann.room.terms
    await venue.top_out(ann, bob)
    ann.send(say.Ready(old_terms, Handling()))
    await ann.settle()
    assert not ann.room.seats[0].ready
    await venue.start(ann, bob)
    ann.send(say.Report(old_round, 99_999), say.Stopped(old_round, 0), say.AskPause(old_round))
    await venue.play({ann: [], bob: []})
    assert (ann.well.tick, ann.count(say.Paused)) == (3200, 0)


async def test_leaving_forfeits(venue):
    ann, bob = await venue.match()
    ann.send(say.Leave())
    outcome = (await bob.expect(say.RoundOver)).outcome
    assert (outcome.reason, outcome.winner) == ("left", 1)
    await bob.settle()
    assert bob.room.seats[0] is None


async def test_leaving_on_the_deciding_tick_gives_exactly_one_result(venue):
    ann, bob = await venue.match()
    bob.report(100, [Action.HARD_DROP] * 30)
    await bob.settle()
    ann.report(100)
    ann.send(say.Leave())
    await bob.expect(say.RoundOver)
    await bob.settle()
    assert bob.count(say.RoundOver) == 1
    assert (bob.mirror.outcome.reason, bob.mirror.standing.winner) == ("top_out", 0)


async def test_leaving_between_rounds_forfeits_too(venue):
    ann, bob = await venue.match(first_to=3)
    await venue.top_out(bob, ann)
    ann.send(say.Leave())
    await bob.expect(say.RoundOver)
    assert bob.mirror.standing.winner == 1


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
async def test_messages_may_be_split_and_joined_at_any_byte(venue, size):
    wire = await venue.dial()
    messages = [say.Hello("play", "Ann"), say.Ready(0, Handling()), say.Ping(77)]
    data = PREAMBLE + b"".join(map(TO_SERVER.frame, messages))
    for start in range(0, len(data), size):
        wire.writer.write(data[start : start + size])
        for _ in range(3):
            await asyncio.sleep(0)
    assert (await wire.expect(say.Pong)).number == 77
    assert wire.room.seats[0] == say.Occupant("Ann", 100, True, True)
