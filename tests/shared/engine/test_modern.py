"""The default rules: the well, pieces, locking, losses, spins, attack, score and gravity."""

import pytest

from shared.engine.events import FULL_SPIN, MINI_SPIN, NO_SPIN
from shared.engine.moves import landing
from shared.engine.well import BLOCKED_OUT, LOCKED_OUT, LOSS_CAUSES, PLAYING
from tests.shared.engine.table import CLEARS, DOWN_THE_RIGHT, ROW, UNDER, make, solo


def test_the_well_is_10_by_40_and_shows_20_rows_and_a_piece_above_them():
    rules = solo().well.rules
    assert (rules.well.width, rules.well.height, rules.well.visible) == (10, 40, 20)
    assert rules.look.show_hidden


@pytest.mark.parametrize(
    ("piece", "cells"),
    [
        ("I", [(3, 20), (4, 20), (5, 20), (6, 20)]),
        ("O", [(4, 20), (4, 21), (5, 20), (5, 21)]),
        ("T", [(3, 20), (4, 20), (4, 21), (5, 20)]),
        ("J", [(3, 20), (3, 21), (4, 20), (5, 20)]),
        ("L", [(3, 20), (4, 20), (5, 20), (5, 21)]),
        ("S", [(3, 20), (4, 20), (4, 21), (5, 21)]),
        ("Z", [(3, 21), (4, 20), (4, 21), (5, 20)]),
    ],
)
def test_a_piece_spawns_above_the_well_and_falls_a_row_if_it_can(piece, cells):
    assert solo("....X..... " * 20, piece).cells == cells
    assert solo("", piece).cells == [(x, y - 1) for x, y in cells]


def test_pieces_come_in_bags_of_seven_just_as_the_five_previews_said():
    game, dealt, promised = solo(), [], []
    for _ in range(140):
        dealt.append(game.piece)
        promised.append([game.name_of(deal) for deal in game.well.previews])
        game.play("hard_drop")
        game.well.solid, game.well.paint = game.well.grid.walls, 0
    bags = ["".join(dealt[start : start + 7]) for start in range(0, 140, 7)]
    assert all(sorted(bag) == sorted("IJLOSTZ") for bag in bags)
    assert len(set(bags)) > 15
    assert all(promised[n] == dealt[n + 1 : n + 6] for n in range(135))


def test_hold_works_once_a_piece_and_gives_the_piece_back_as_it_spawned():
    game = solo(pieces="TIO")
    spawned = game.cells
    assert game.play("cw left hold").piece == "I"
    assert game.play("hold").piece == "I"
    assert game.play("hard_drop hold").cells == spawned
    assert game.name_of(game.well.held) == "O"


def test_the_ghost_is_where_the_piece_lands():
    game = solo("...X...... .......... X.XXXXXXXX", "T")
    ghost = game.well.grid.cells(game.well.piece, landing(game.well))
    assert game.well.rules.look.ghost
    assert sorted(ghost) == [(3, 3), (4, 3), (4, 4), (5, 3)]


def test_a_piece_locks_500_ms_after_landing_and_the_next_comes_at_once():
    game = solo("XXX....XXX", "IT").play("floor")
    assert not game.wait(499).locks
    assert game.wait(1).locks[0].rows == (0,)
    assert game.piece == "T"


@pytest.mark.parametrize("keys", [("left", "right"), ("cw", "ccw")])
def test_a_move_or_turn_restarts_the_lock_15_times(keys):
    game = solo(pieces="O").play("floor")
    for count in range(16):
        game.wait(400).play(keys[count % 2])
    assert not game.wait(99).locks
    assert game.wait(1).locks


def test_a_blocked_move_restarts_nothing():
    game = solo(pieces="O").play("wall_left floor").wait(400).play("left")
    assert game.wait(100).locks


def test_a_new_lowest_row_renews_the_restarts():
    game = solo("XXXXX.....", "O").play("floor " + "left right " * 8 + "right floor")
    for count in range(15):
        game.wait(400).play("left" if count % 2 else "right")
    assert not game.wait(499).locks
    assert game.wait(1).locks


@pytest.mark.parametrize("keys", ["left right", "cw", "ccw", "flip", "cw ccw", "flip left right"])
@pytest.mark.parametrize("piece", "IJLOSTZ")
def test_a_grounded_piece_locks_however_it_is_wiggled(piece, keys):
    game = solo(pieces=piece).play("floor")
    while not game.locks and game.well.played_ms < 60_000:
        game.wait(150).play(keys)
    assert game.well.played_ms < 10_000


def test_a_new_piece_that_overlaps_is_a_loss():
    game = solo("....X..... " * 19, "OT").play("hard_drop")
    assert (game.well.fate, game.round.outcome.reason) == (BLOCKED_OUT, "top_out")


def test_holding_into_a_piece_that_overlaps_is_a_loss():
    assert solo("...X...... " * 21, "OT").play("hold").well.fate == BLOCKED_OUT


@pytest.mark.parametrize(("height", "fate"), [(19, PLAYING), (20, LOCKED_OUT)])
def test_a_piece_that_locks_wholly_out_of_sight_is_a_loss(height, fate):
    game = solo("XXXXX..... " * height, "OT").play("wall_left hard_drop")
    assert game.well.fate == fate


def test_clearing_a_line_with_a_piece_above_the_visible_rows_is_no_loss():
    game = solo("XXX....XXX " + UNDER * 20, "I").play("hard_drop")
    assert (game.locks[0].rows, game.well.fate) == ((20,), PLAYING)


def test_every_loss_has_a_cause_of_its_own():
    assert len(set(LOSS_CAUSES.values())) == 4


@pytest.mark.parametrize(
    ("clear", "lines", "spin", "attack", "points", "keeps_chain"),
    [
        ("single", 1, NO_SPIN, 0, 100, False),
        ("double", 2, NO_SPIN, 1, 300, False),
        ("triple", 3, NO_SPIN, 2, 500, False),
        ("quad", 4, NO_SPIN, 4, 800, True),
        ("t-spin single", 1, FULL_SPIN, 2, 800, True),
        ("t-spin double", 2, FULL_SPIN, 4, 1200, True),
        ("t-spin triple", 3, FULL_SPIN, 6, 1600, True),
        ("mini single", 1, MINI_SPIN, 0, 200, True),
        ("mini double", 2, MINI_SPIN, 1, 400, True),
    ],
)
def test_what_each_clear_is_worth(clear, lines, spin, attack, points, keeps_chain):
    game = make(clear, level=3)
    locked = game.locks[0]
    assert (len(locked.rows), locked.spin, locked.attack) == (lines, spin, attack)
    assert clear_points(clear, level=3) == 3 * points
    chained = make(clear, chain=1)
    assert chained.locks[0].attack == attack + keeps_chain
    assert chained.well.chain == (2 if keeps_chain else 0)
    assert clear_points(clear, chain=1) == points * (1.5 if keeps_chain else 1)


def clear_points(clear, **options):
    """Return the points for the lock alone, without those for dropping."""
    stack, piece, moves = CLEARS[clear]
    game = solo(stack, piece, **options).play(moves.removesuffix("hard_drop") + "floor")
    before = game.well.score
    return game.play("hard_drop").well.score - before


@pytest.mark.parametrize(
    ("clear", "spin", "points"), [("t-spin", FULL_SPIN, 400), ("mini", MINI_SPIN, 100)]
)
def test_a_spin_that_clears_nothing_scores_and_leaves_the_chain_alone(clear, spin, points):
    game = make(clear, chain=2)
    assert (game.locks[0].spin, game.locks[0].attack, game.well.chain) == (spin, 0, 2)
    assert clear_points(clear, chain=2, level=2) == 2 * points


def test_a_t_that_falls_after_its_last_turn_is_no_spin():
    game = solo(".XXXXXXXXX", "T").play("cw wall_left hard_drop")
    assert (game.locks[0].rows, game.locks[0].spin) == ((0,), NO_SPIN)


@pytest.mark.parametrize(
    ("run", "adds"), list(enumerate([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]))
)
def test_a_combo_adds_attack_and_50_points_a_step(run, adds):
    assert make("double", combo=run).locks[0].attack == 1 + adds
    assert clear_points("double", combo=run, level=2) == 2 * (300 + 50 * run)


def test_a_piece_that_clears_nothing_ends_the_combo_but_not_the_chain():
    game = solo(ROW * 12 + UNDER, "IIOI")
    game.play(f"{DOWN_THE_RIGHT} {DOWN_THE_RIGHT} hard_drop {DOWN_THE_RIGHT}")
    assert [(k.combo, k.back_to_back, k.attack) for k in game.locks] == [
        (0, 0, 4),
        (1, 1, 5),
        (0, 0, 0),
        (0, 2, 5),
    ]


def test_a_perfect_clear_is_10_in_all_and_3500_points_more():
    assert solo(ROW * 4, "I", chain=1, combo=5).play(DOWN_THE_RIGHT).locks[0].attack == 10
    game = solo("XXX....XXX", "I", level=2).play("hard_drop")
    assert (game.locks[0].perfect, game.locks[0].attack) == (True, 10)
    assert game.well.score == 2 * (100 + 3500) + 2 * 19


def test_dropping_scores_1_or_2_a_row_at_any_level_and_falling_scores_nothing():
    game = solo(pieces="O", level=2).wait(793)
    assert (game.y, game.well.score) == (18, 0)
    assert game.play("soft_drop soft_drop soft_drop").well.score == 3
    assert game.play("hard_drop").well.score == 3 + 2 * 15


@pytest.mark.parametrize("level", range(1, 20))
def test_gravity_follows_the_curve(level):
    row_ms = round(1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1))
    game = solo(pieces="O", level=level)
    assert game.wait(3 * row_ms - 1).y == 17
    assert game.wait(1).y == 16


def test_from_level_20_a_piece_is_on_the_floor_at_once_and_can_still_be_moved():
    game = solo(pieces="O", level=20)
    assert game.y == 0
    assert game.wait(499).play("left").x == 3


def test_every_ten_lines_is_a_level():
    game = solo(ROW * 10 + UNDER, "III").play(f"{DOWN_THE_RIGHT} {DOWN_THE_RIGHT}")
    assert (game.well.lines, game.well.level) == (8, 1)
    game.play(DOWN_THE_RIGHT)
    assert (game.well.lines, game.well.level, game.well.fall_ms) == (10, 2, 793)
