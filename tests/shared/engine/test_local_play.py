"""A match on one machine: frame rates, pausing, rounds and the tapes that it leaves."""

import random

import pytest

from client.play.local import LocalPlay
from shared.engine.keys import PIECE_ACTIONS, Action
from shared.engine.round import Round
from shared.engine.well import checksum
from shared.rulesets import BUILT_IN
from tests.shared.engine.table import setup_of

START_MS = 50_000


def started(**options):
    play = LocalPlay("0" * 16, setup_of(**options), START_MS)
    play.advance(START_MS + 3000)
    return play, START_MS + 3000


def lowest(play):
    return min(y for _, y in play.view().wells[0].piece_cells)


def mashed(rules, frames_a_second):
    """Play a hot-seat match of seeded keys, drawing at this rate, and return its view."""
    play, dice = LocalPlay("0" * 16, setup_of(rules, "versus"), START_MS), random.Random(1)
    frame, key_ms, down = 0, START_MS, set()
    while not play.view().standing.over:
        key_ms += dice.randrange(40)
        while (frame_ms := START_MS + frame * 1000 // frames_a_second) <= key_ms:
            play.advance(frame_ms)
            frame += 1
        key = (dice.randrange(2), dice.choice(PIECE_ACTIONS))
        down ^= {key}
        play.key(*key, key in down, key_ms)
    return play.view()


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_game_is_the_same_at_any_frame_rate_and_its_tapes_replay(rules):
    view, *others = (mashed(rules, rate) for rate in (30, 60, 144))
    assert all(other.tapes == view.tapes for other in others)
    assert max(view.standing.wins) == 2
    for number, tape in enumerate(view.tapes):
        again = Round(view.setup, number, tape)
        again.advance(tape.outcome.tick)
        assert (again.outcome, checksum(again.wells)) == (tape.outcome, tape.checksum)


def test_a_key_shows_at_once_and_is_reported_once():
    play, now = started()
    play.key(0, Action.HARD_DROP, True, now)
    assert play.view().wells[0].pieces == 1
    assert (len(play.advance(now)), play.advance(now + 5)) == (1, [])


def test_the_game_asks_to_be_woken_when_the_piece_next_falls():
    play, now = started()
    assert play.wake_at() == now + 1000


def test_a_pause_stops_the_clock_and_the_keys():
    play, now = started()
    play.toggle_pause(now + 400)
    for pressed in (True, False):
        play.key(0, Action.HARD_DROP, pressed, now + 500)
    play.advance(now + 60_000)
    assert (play.view().pause.reason, play.wake_at(), lowest(play)) == ("asked", None, 19)
    play.toggle_pause(now + 60_000)
    play.advance(now + 60_599)
    assert (play.view().pause, lowest(play)) == (None, 19)
    play.advance(now + 60_600)
    assert lowest(play) == 18


def test_a_key_let_go_during_a_pause_does_not_stick():
    play, now = started()
    play.key(0, Action.LEFT, True, now)
    cells = play.view().wells[0].piece_cells
    play.toggle_pause(now + 10)
    play.key(0, Action.LEFT, False, now + 20)
    play.toggle_pause(now + 30)
    play.advance(now + 900)
    assert play.view().wells[0].piece_cells == cells


def test_the_level_can_be_set_during_a_pause():
    play, now = started(rules="arcade")
    play.toggle_pause(now)
    for pressed in (True, False) * 2:
        play.key(0, Action.LEVEL_UP, pressed, now + 100)
    assert (play.view().wells[0].level, play.view().pause.reason) == (2, "asked")


def test_a_closed_lid_pauses_the_game_where_it_was():
    play, now = started()
    play.advance(now + 3_600_000)
    assert play.view().pause
    assert lowest(play) == 19


def test_a_game_that_is_ended_early_replays_to_that_point():
    play, now = started(mode="practice")
    for action in (Action.HARD_DROP, Action.GARBAGE, Action.UNDO, Action.REDO, Action.PICK_3):
        play.key(0, action, True, now)
    play.quit()
    view = play.view()
    again = Round(view.setup, 0, view.tapes[0])
    again.advance(1_000_000)
    assert (again.outcome.reason, view.standing.over) == ("quit", True)
    assert again.wells == view.wells
