"""Cuts, forfeits, stalling and pausing by agreement, in virtual time."""

import pytest

from shared.protocol import messages as say
from shared.protocol.framing import PREAMBLE, TO_SERVER, Reader
from shared.protocol.limits import GRACE_MS, MAX_AGREED_PAUSE_MS, SILENCE_MS, STALL_ALLOWANCE_MS
from tests.sim.checks import check_agreement
from tests.sim.network import Route
from tests.sim.test_promises import in_play, my_well
from tests.sim.world import World


def seat_of(person):
    return person.play.view().left_seat


def test_a_peer_that_vanishes_is_noticed_counted_down_and_forfeits():
    world, ann, bob = in_play(1, Route(40), Route(40))
    bob.cut(10**7, client_knows=False, server_knows=False)
    world.wait(2200)
    assert ann.play.view().pause.missing == (seat_of(bob),)
    world.wait(SILENCE_MS)
    left = ann.play.view().pause.ms_left
    assert GRACE_MS - 3000 < left <= GRACE_MS
    assert bob.play.room().retry_ms_left is not None
    world.wait(left - 300)
    assert not ann.done
    world.wait(600)
    view = ann.play.view()
    assert (view.outcome.reason, view.standing.winner) == ("disconnected", seat_of(ann))
    world.wait(10_000)
    assert "connection was lost" in bob.play.problem


def test_a_player_who_returns_within_the_grace_plays_on_from_the_same_tick():
    world, ann, bob = in_play(2, Route(40), Route(40))
    bob.cut(GRACE_MS - 2000)
    stopped_at = my_well(bob).tick
    world.run(lambda: (pause := bob.play.view().pause) and pause.reason == "resuming")
    assert my_well(bob).tick == stopped_at
    world.finish()
    (tape,) = check_agreement(world)
    assert (tape.outcome.reason, bob.play.reconnects, ann.play.reconnects) == ("top_out", 1, 0)


def test_a_player_who_returns_too_late_still_learns_the_result():
    world, ann, bob = in_play(3, Route(40), Route(40))
    bob.cut(GRACE_MS + 3000)
    world.finish()
    assert check_agreement(world)[-1].outcome.winner == seat_of(ann)
    world.wait(100)
    assert "no longer held" in bob.play.problem


def test_if_neither_player_returns_the_match_is_drawn():
    world, ann, bob = in_play(4, Route(40), Route(40))
    ann.cut(10**7)
    world.time.after(1000, bob.cut, 10**7)
    world.wait(GRACE_MS + 2000)
    ((_, (tape,)),) = world.house.unsaved.values()
    assert (tape.outcome.reason, tape.outcome.winner) == ("disconnected", None)


def test_a_cut_between_rounds_holds_the_next_one():
    world = World(5, first_to=2)
    ann, bob = world.add("Ann", stamina_ms=0), world.add("Bob")
    world.run(lambda: bob.play.match and bob.play.match.mirror.outcome)
    bob.cut(8000)
    world.wait(6000)
    assert ann.play.view().pause.missing == (seat_of(bob),)
    world.finish()
    assert len(check_agreement(world)) == 2


def test_an_honest_player_on_a_bad_line_never_forfeits_a_first_to_seven():
    world = World(6, first_to=7)
    world.add("Ann", Route(2), stamina_ms=25_000)
    world.add("Bob", Route(250, 30, 0.02), stamina_ms=25_000)
    world.finish()
    tapes = check_agreement(world)
    assert len(tapes) >= 7
    assert {tape.outcome.reason for tape in tapes} == {"top_out"}


def test_a_client_that_runs_slow_forfeits():
    world, ann, bob = in_play(7, Route(40), Route(40))
    for person in (ann, bob):
        person.idle = True
    bob.play.match.runner.origin_ms += 700  # It plays 700 ms in the past, to see further.
    world.finish()
    view = ann.play.view()
    assert (view.outcome.reason, view.standing.winner) == ("stalled", seat_of(ann))


@pytest.mark.parametrize("answers_pauses", [False, True])
def test_a_client_that_withholds_its_last_report_forfeits(answers_pauses):
    world, ann, bob = in_play(8, Route(40), Route(40))
    reader = Reader(TO_SERVER)
    list(reader.feed(PREAMBLE))
    allowed = (say.Ping, say.Stopped) if answers_pauses else say.Ping
    bob.outgoing_filter = lambda data: b"".join(
        TO_SERVER.frame(message) for message in reader.feed(data) if isinstance(message, allowed)
    )
    began = world.time.now
    world.run(lambda: ann.done)
    view = ann.play.view()
    assert (view.outcome.reason, view.standing.winner) == ("stalled", seat_of(ann))
    assert world.time.now - began <= STALL_ALLOWANCE_MS


def test_pulling_the_cable_again_and_again_runs_out():
    world, ann, bob = in_play(9, Route(40), Route(40))
    for person in (ann, bob):
        person.idle = True
    for start in range(0, 100_000, 25_000):
        world.time.after(start, bob.cut, 20_000)
    world.run(lambda: ann.done, limit_ms=75_000)
    assert ann.play.view().standing.winner == seat_of(ann)


def test_players_pause_and_resume_by_agreement_at_no_cost():
    world, ann, bob = in_play(10, Route(80), Route(80))
    ann.play.toggle_pause(ann.now)
    world.wait(500)
    assert bob.play.room().pause_askers == (seat_of(ann),)
    assert bob.play.view().pause is None
    bob.play.toggle_pause(bob.now)
    world.wait(500)
    tick = my_well(ann).tick
    world.wait(3 * STALL_ALLOWANCE_MS)
    assert (ann.play.view().pause.reason, my_well(ann).tick) == ("asked", tick)
    for person in (ann, bob):
        person.play.toggle_pause(person.now)
    world.finish()
    assert check_agreement(world)[-1].outcome.reason == "top_out"


def test_an_agreed_pause_cannot_be_held_for_ever():
    world, ann, bob = in_play(11, Route(80), Route(80))
    for person in (ann, bob):
        person.play.toggle_pause(person.now)
    world.wait(MAX_AGREED_PAUSE_MS + 5000)
    assert ann.play.view().pause is None


def test_a_third_arrival_joins_mid_round_and_sees_the_same_match():
    world, ann, _ = in_play(12, Route(80), Route(80))
    world.wait(4000)
    cat = world.add("Cat", Route(300), wish="watch")
    world.time.after(3000, cat.cut, 2000)
    world.finish()
    check_agreement(world)
    assert cat.play.room().seat is None
    assert not ann.saw_pause
