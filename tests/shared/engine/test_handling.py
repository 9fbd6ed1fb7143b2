"""How keys feel: auto-shift, soft drop, the cut, the guard, and keys held in the countdown."""

import msgspec
import pytest

from shared.engine.rules import Handling
from tests.shared.engine.table import solo


@pytest.mark.parametrize(
    ("setting", "default", "low", "high"),
    [
        ("das_ms", 167, 17, 500),
        ("arr_ms", 33, 0, 200),
        ("soft_drop_ms", 25, 0, 200),
        ("das_cut_ms", 0, 0, 333),
        ("drop_guard_ms", 100, 0, 300),
    ],
)
def test_each_setting_has_its_default_and_range(setting, default, low, high):
    assert getattr(Handling(), setting) == default
    for value in (low, high):
        assert getattr(msgspec.convert({setting: value}, Handling), setting) == value
    for value in (low - 1, high + 1):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert({setting: value}, Handling)


def test_a_held_direction_moves_once_waits_and_then_repeats():
    game = solo(pieces="O").press("left")
    assert [game.wait(ms).x for ms in (0, 166, 1, 32, 1)] == [3, 3, 2, 2, 1]
    assert game.release("left").wait(500).x == 1


def test_with_no_time_between_repeats_the_piece_goes_to_the_wall():
    game = solo(pieces="O", das_ms=100, arr_ms=0).press("right")
    assert (game.wait(99).x, game.wait(1).x) == (5, 8)


def test_holding_right_and_tapping_left_is_one_step_left_and_then_right_resumes():
    game = solo(pieces="O").press("right").wait(167)
    assert game.x == 6
    assert game.press("left").wait(50).release("left").x == 5
    assert game.wait(167 + 2 * 33).x == 8


def test_the_newer_direction_wins_and_letting_go_of_the_older_changes_nothing():
    game = solo(pieces="O").press("right").wait(10).press("left").wait(100).release("right")
    assert game.wait(67 + 33).x == 2


def test_a_second_press_with_no_release_between_is_no_new_tap():
    assert solo(pieces="O").press("left").press("left").x == 3


def test_das_stays_charged_from_piece_to_piece():
    game = solo(pieces="OO", arr_ms=0).press("left").wait(200).play("hard_drop")
    assert (game.x, game.y) == (0, 19)


def test_a_charged_piece_slides_on_as_soon_as_it_falls_past_what_blocked_it():
    game = solo("...X...... " * 3 + ".......... " * 17, "O", arr_ms=0, soft_drop_ms=10)
    assert game.press("left").wait(200).x == 4
    assert game.press("soft_drop").wait(30).x == 0


def test_das_charges_during_the_countdown():
    game = solo(pieces="O", started=False, arr_ms=0).wait(2000).press("right")
    assert game.wait(999).cells == []
    assert game.wait(1).x == 8


@pytest.mark.parametrize("key", ["cw", "ccw", "flip", "hold"])
def test_a_turn_or_hold_key_down_as_the_countdown_ends_acts_on_the_first_piece(key):
    early = solo(pieces="TL", started=False).wait(1000).press(key).wait(2000)
    assert early.cells == solo(pieces="TL").play(key).cells != solo(pieces="TL").cells


def test_other_keys_of_the_countdown_do_nothing():
    game = solo(pieces="T", started=False).play("cw hold left").press("hard_drop").wait(3000)
    assert (game.cells, game.locks) == (solo(pieces="T").cells, [])


def test_soft_drop_takes_a_row_at_once_and_one_every_25_ms():
    game = solo(pieces="O").press("soft_drop")
    assert [game.wait(ms).y for ms in (0, 24, 1, 25)] == [18, 18, 17, 16]
    assert game.release("soft_drop").wait(999).y == 16


def test_an_instant_soft_drop_reaches_the_floor_and_does_not_lock():
    game = solo(pieces="O", soft_drop_ms=0).press("soft_drop")
    assert (game.y, game.wait(499).locks) == (0, [])


def test_a_soft_drop_slower_than_gravity_falls_at_the_speed_of_gravity():
    game = solo(pieces="O", level=8, soft_drop_ms=200).press("soft_drop")
    assert game.wait(10 * 135).y == 18 - 10


@pytest.mark.parametrize("key", ["cw", "hard_drop", "hold"])
def test_the_das_cut_holds_repeats_back_after_a_turn_or_a_spawn(key):
    game = solo(pieces="OO", das_cut_ms=100).press("right").wait(170).play(key)
    x = game.x
    assert (game.wait(99).x, game.wait(1).x) == (x, x + 1)


@pytest.mark.parametrize(
    ("guard_ms", "late_ms", "pieces"), [(100, 30, 1), (100, 99, 1), (100, 100, 2), (0, 0, 2)]
)
def test_a_hard_drop_just_after_a_piece_locks_by_itself_is_ignored(guard_ms, late_ms, pieces):
    game = solo(pieces="OO", drop_guard_ms=guard_ms).play("floor").wait(500 + late_ms)
    assert game.play("hard_drop").well.pieces == pieces


def test_the_guard_never_slows_hard_drops_down():
    assert solo().play("hard_drop hard_drop").well.pieces == 2


def test_keys_in_one_millisecond_act_in_order_and_no_tap_is_lost():
    game = solo(pieces="OO")
    for key in ("hard_drop", "left", "left"):
        game.queue(key, True)
        game.queue(key, False)
    assert (game.wait(0).stack, game.x) == (["....XX...."] * 2, 2)
