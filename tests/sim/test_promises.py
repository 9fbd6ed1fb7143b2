"""The five promises of docs/netcode.md. Every simulated key also asserts the first."""

import pytest

from shared.engine.keys import Action, unpack_key
from shared.protocol.limits import CLIENT_WAITS_MS
from shared.rulesets import BUILT_IN
from tests.sim.checks import check_agreement, lively, troubled_match
from tests.sim.network import Route
from tests.sim.world import World


def in_play(seed, ann_route, bob_route, rules="modern", **traits):
    world = World(seed, lively(rules))
    ann, bob = world.add("Ann", ann_route, **traits), world.add("Bob", bob_route, **traits)
    world.run(lambda: ann.play.match and bob.play.match)
    world.wait(3500)
    return world, ann, bob


def my_well(person):
    view = person.play.view()
    return view.wells[view.left_seat]


@pytest.mark.parametrize("rtt", [0, 200, 1000])
def test_my_key_moves_my_piece_at_once_whatever_the_ping(rtt):
    _, ann, _ = in_play(1, Route(rtt), Route(rtt))
    ann.play.key(0, Action.HARD_DROP, False, ann.now)
    placed = my_well(ann).pieces
    ann.play.key(0, Action.HARD_DROP, True, ann.now)
    assert my_well(ann).pieces == placed + 1


def test_a_key_reaches_the_server_stamped_with_the_moment_that_it_was_pressed():
    world, ann, _ = in_play(2, Route(300), Route(0))
    world.time.after(100, ann.press, Action.HARD_DROP, True)
    world.time.after(101, ann.press, Action.HARD_DROP, False)
    pressed_at = world.time.now + 100 - ann.play.match.runner.origin_ms
    world.finish()
    (tape,) = check_agreement(world)
    keys = [unpack_key(key) for key in tape.keys[ann.play.view().left_seat]]
    assert (pressed_at, Action.HARD_DROP, True) in keys


@pytest.mark.parametrize("seed", [*range(40), 1331])
def test_no_key_is_lost_and_everyone_agrees_through_stalls_cuts_and_restarts(seed):
    tapes = check_agreement(troubled_match(seed))
    assert tapes[-1].outcome.reason == "top_out"


@pytest.mark.parametrize("direction", ["up", "down"])
def test_my_opponents_lag_under_two_seconds_neither_pauses_nor_rewrites_me(direction):
    world, ann, bob = in_play(3, Route(40), Route(100))
    for start in range(0, 12_000, 3000):
        world.time.after(start, bob.stall, direction, 1700)
    world.finish()
    (tape,) = check_agreement(world)
    assert len(tape.ready_ticks) >= 5
    assert not ann.saw_pause
    assert ann.play.match.corrections == 0


@pytest.mark.parametrize("seed", range(5))
def test_my_opponents_worst_lag_pauses_me_but_never_rewrites_me(seed):
    world, ann, bob = in_play(seed, Route(200, 30), Route(250, 60, 0.02))
    world.time.after(2000, bob.stall, "up", 4000)
    world.time.after(11_000, bob.cut, 6000, False, False)
    world.finish()
    check_agreement(world)
    assert ann.saw_pause
    assert ann.play.match.corrections == 0


def test_a_client_that_lies_to_itself_is_put_right_by_the_server():
    world, ann, _ = in_play(4, Route(100), Route(100))
    cheated = ann.play.match.runner.prediction.well
    cheated.paint, cheated.solid, cheated.attack = 0, cheated.grid.walls, 999
    world.finish()
    check_agreement(world)
    assert ann.play.match.corrections == 1
    assert my_well(ann).attack < 999


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("rtts", [(0, 0), (200, 200), (400, 400), (2, 400)])
def test_with_no_loss_nothing_is_ever_corrected_and_each_lock_sounds_once(rules, rtts):
    world, ann, bob = in_play(sum(rtts), Route(rtts[0], 30), Route(rtts[1], 30), rules)
    world.finish()
    assert check_agreement(world)[0].ready_ticks
    assert ann.play.match.corrections == bob.play.match.corrections == 0
    assert not ann.saw_pause
    seat = ann.play.view().left_seat
    mine, as_bob_saw = ([(k.piece, k.at) for s, k in p.locks if s == seat] for p in (ann, bob))
    assert mine[:20] == as_bob_saw[:20]


def test_attacks_that_cross_on_the_wire_cancel():
    crossed = 0
    for seed in range(4):
        world, ann, bob = in_play(seed, Route(400), Route(400), stamina_ms=25_000)
        world.finish()
        seat = ann.play.view().left_seat
        guessed, ruled = ([lock for s, lock in p.locks if s == seat] for p in (ann, bob))
        crossed += sum(mine.sent > true.sent for mine, true in zip(guessed, ruled, strict=False))
        assert ann.play.match.corrections == 0
    assert crossed > 0


def test_news_that_comes_too_late_corrects_my_well():
    world, ann, _ = in_play(5, Route(40), Route(40), stamina_ms=30_000)
    for start in range(0, 30_000, 2000):
        world.time.after(start, ann.stall, "down", 1900)
    world.finish()
    check_agreement(world)
    assert ann.play.match.corrections > 0


def test_a_client_that_hears_nothing_stops_at_its_limit():
    world, ann, _ = in_play(6, Route(40), Route(40))
    ann.stall("down", 4000)
    world.wait(3500)
    view = ann.play.view()
    assert view.pause
    assert my_well(ann).tick == view.wells[1 - view.left_seat].tick + CLIENT_WAITS_MS
