"""Watching a replay: any moment is the same however it is reached."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.play.replay import LINGER_MS, ReplayPlay, Timeline
from shared.engine.events import Locked
from shared.engine.keys import Action
from shared.engine.round import Round
from shared.engine.well import checksum
from shared.replay.playback import play_through
from shared.rulesets import BUILT_IN
from tests.shared.replay.games import duel, scripted, setup_of, tapped

UNDOING = "left hard_drop garbage cw hard_drop undo hard_drop undo undo redo hold hard_drop "


def timeline_of(replay):
    timeline = Timeline(replay)
    for stretch in play_through(replay):
        timeline.add(stretch)
    return timeline


@cache
def recorded(name):
    practice = name == "practice"
    setup = setup_of(mode="practice", countdown_ms=1)
    return timeline_of(tapped(setup, UNDOING * 20) if practice else duel(name))


def playing(timeline):
    play = ReplayPlay(timeline)
    play.toggle_pause(0)
    return play


@given(st.sampled_from([*BUILT_IN, "practice"]), st.lists(st.floats(0, 1), min_size=1, max_size=3))
def test_seeking_anywhere_gives_the_state_that_playing_through_gives(name, shares):
    timeline = recorded(name)
    play, replay = ReplayPlay(timeline), timeline.replay
    for share in shares:
        play.seek(round(share * timeline.end))
    view = play.view()
    straight = Round(replay.setup, view.round_number, replay.tapes[view.round_number])
    straight.advance(play.moment - timeline.round_starts[view.round_number])
    assert (view.wells, view.outcome) == (straight.wells, straight.outcome)


@pytest.mark.parametrize("speed_steps", [-2, 0, 3])
def test_at_any_speed_every_lock_is_shown_once_and_the_match_ends_as_it_did(speed_steps):
    timeline = recorded("plain")
    play, locks = playing(timeline), 0
    play.change_speed(speed_steps)
    while (now := play.wake_at()) is not None:
        locks += sum(type(event) is Locked for _, event in play.advance(now + 16))
    ends = [s.round.wells for s in play_through(timeline.replay) if s.round.outcome]
    assert locks == sum(well.pieces for wells in ends for well in wells)
    assert checksum(play.view().wells) == timeline.replay.tapes[-1].checksum
    assert play.view().standing == timeline.replay.standing


def test_the_speed_goes_from_a_quarter_to_eight_times():
    play = playing(recorded("modern"))
    play.change_speed(-9)
    play.advance(1000)
    assert play.moment == 250
    play.change_speed(9)
    play.advance(2000)
    assert play.moment == 8250


def test_time_spent_paused_or_asleep_does_not_count():
    play = playing(recorded("modern"))
    play.advance(100)
    play.toggle_pause(100)
    play.advance(900)
    play.toggle_pause(1000)
    play.advance(1100)
    play.advance(600_000)
    assert play.moment == 200


def test_playing_on_from_the_end_starts_again():
    play = ReplayPlay(recorded("modern"))
    play.seek(10**9)
    play.toggle_pause(0)
    assert (play.moment, play.paused) == (0, False)


@pytest.mark.parametrize("seat", [0, 1])
def test_stepping_goes_one_piece_at_a_time_both_ways(seat):
    play, pieces = playing(recorded("modern")), []
    for forward in (True, True, True, True, False, False, False, False):
        play.step(seat, forward)
        pieces.append(play.view().wells[seat].pieces)
    assert pieces == [0, 1, 2, 3, 2, 1, 0, 0]
    assert play.paused


def test_stepping_back_crosses_into_the_round_before_and_takes_back_its_point():
    timeline = recorded("plain")
    play = ReplayPlay(timeline)
    play.seek(timeline.round_starts[1])
    play.step(0, forward=False)
    assert play.moment == timeline.round_starts[1] - LINGER_MS
    assert sum(play.view().standing.wins) == 1
    play.step(0, forward=False)
    assert (play.view().standing.wins, play.view().outcome) == ((0, 0), None)


def test_each_attack_is_marked_on_the_millisecond_that_it_was_made():
    play = ReplayPlay(recorded("modern"))
    assert len(play.timeline.attacks) > 10
    for moment, seat, lines in play.timeline.attacks:
        play.seek(moment - 1)
        before = play.view().wells[seat].attack
        play.seek(moment)
        assert play.view().wells[seat].attack == before + lines


def test_a_held_key_shows_and_so_does_a_tap_shorter_than_a_frame():
    keys = [(3000, 1, Action.LEFT, True), (10, 1, Action.CW, True), (1, 1, Action.CW, False)]
    play = ReplayPlay(timeline_of(scripted(setup_of(), [*keys, (500, 1, Action.LEFT, False)])))
    play.seek(3030)
    assert (play.keys_shown(0), play.keys_shown(1)) == (0, 1 << Action.LEFT | 1 << Action.CW)
    play.seek(3200)
    assert play.keys_shown(1) == 1 << Action.LEFT
