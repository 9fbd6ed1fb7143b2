"""Each way in which `league` differs from `modern`. Its kicks are in test_turns."""

import pytest

from shared.engine.events import FULL_SPIN, MINI_SPIN, NO_SPIN
from shared.engine.well import PLAYING
from tests.shared.engine.table import CLEARS, DOWN_THE_RIGHT, ROW, UNDER, age, make, solo, versus

L_SLOT = """
XX........
X.........
X.XXXXXXXX
X.XXXXXXXX
X..XXXXXXX
"""


def attack(clear, **options):
    return make(clear, rules="league", **options).locks[0].attack


def test_locking_above_the_visible_rows_is_no_loss():
    game = solo("XXXXX..... " * 20, "OT", "league").play("wall_left hard_drop")
    assert (len(game.stack), game.well.fate) == (22, PLAYING)


@pytest.mark.parametrize(("rules", "spin"), [("league", MINI_SPIN), ("modern", NO_SPIN)])
def test_any_piece_turned_into_a_spot_it_cannot_leave_is_a_mini_whose_triple_sends_2(rules, spin):
    game = solo(L_SLOT, "L", rules).play("floor wall_left cw hard_drop")
    locked = game.locks[0]
    assert (len(locked.rows), locked.spin, locked.attack) == (3, spin, 2)
    assert game.well.chain == (spin == MINI_SPIN)


def test_a_piece_that_could_still_move_up_is_no_spin():
    game = solo("XXXX..XXXX " * 2 + UNDER, "O", "league").play("floor cw hard_drop")
    assert game.locks[0].spin == NO_SPIN


def test_a_t_spin_is_still_a_full_one():
    assert make("t-spin double", rules="league").locks[0].spin == FULL_SPIN


@pytest.mark.parametrize(
    ("clear", "chain", "base"),
    [("single", 0, 0), ("double", 0, 1), ("quad", 0, 4), ("quad", 1, 5), ("t-spin triple", 1, 7)],
)
def test_a_combo_multiplies_the_attack_and_sets_a_floor_under_it(clear, chain, base):
    for c in range(20):
        least = 3 if c >= 16 else 2 if c >= 6 else 1 if c >= 2 else 0
        assert attack(clear, combo=c, chain=chain) == max(int(base * (1 + c / 4)), least), c


def test_a_perfect_clear_adds_5():
    assert solo(ROW * 4, "I", "league").play(DOWN_THE_RIGHT).locks[0].attack == 4 + 5


@pytest.mark.parametrize(
    ("rules", "lines", "sent"), [("league", 4, 5), ("league", 3, 2), ("modern", 4, 4)]
)
def test_a_quad_that_clears_a_garbage_row_adds_1(rules, lines, sent):
    game = solo(ROW * (lines - 1) + "GGGGGGGGG. G.GGGGGGGG", "I", rules).play(DOWN_THE_RIGHT)
    assert (game.locks[0].attack, game.well.garbage_cleared) == (sent, 1)


def test_a_spin_that_clears_a_garbage_row_adds_1():
    _, piece, moves = CLEARS["t-spin double"]
    game = solo("XXXX...... XXX...XXXX GGGG.GGGGG", piece, "league").play(moves)
    assert game.locks[0].attack == 4 + 1


def test_a_quad_above_risen_garbage_adds_nothing_and_one_through_it_does():
    game = solo(ROW * 4 + UNDER, "OI", "league", incoming=(1,))
    assert game.play(f"hard_drop {DOWN_THE_RIGHT}").locks[1].attack == 4
    game = solo("", "OI", "league", incoming=(4,)).play("wall_left hard_drop cw wall_left")
    game.play("right " * game.stack[-1].index(".") + "hard_drop")
    assert game.locks[1].attack == 5


@pytest.mark.parametrize(("b", "more"), [(0, 0), (3, 0), (4, 4), (9, 9)])
def test_ending_a_long_back_to_back_chain_sends_its_length(b, more):
    assert attack("double", chain=b + 1) == 1 + more
    assert attack("quad", chain=b + 1) == 5


@pytest.mark.parametrize(
    ("played_ms", "rows_a_second"), [(0, 1.2), (119_999, 1.2), (120_000, 1.41), (129_000, 3.3)]
)
def test_versus_gravity_starts_at_1_2_rows_a_second_and_grows(played_ms, rows_a_second):
    me, _ = versus(rules="league")
    assert age(me, played_ms).well.fall_ms == int(1000 / rows_a_second)


def test_solo_games_follow_the_levels():
    assert solo(rules="league", level=5).well.fall_ms == 355


@pytest.mark.parametrize(
    ("played_ms", "sent"), [(179_999, 4), (210_999, 4), (211_000, 5), (304_000, 8)]
)
def test_from_three_minutes_attack_grows_by_0_8_percent_a_second(played_ms, sent):
    me, you = versus(CLEARS["quad"][:2], rules="league")
    age(me, played_ms).play(DOWN_THE_RIGHT)
    assert you.incoming == [sent]
